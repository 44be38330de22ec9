//! The cache of tables, and what happens when something is wrong with it.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use slidewise::{
    Board, Cache, Cancel, Damage, Distance, Error, Event, Metric, Options, Resources, Size, Solver,
    TableFile,
};

/// The farthest 7x2 board. Its size is about the smallest whose tables are worth storing.
const BOARD: &str = "7 6 12 4 3 9 1/0 13 5 11 10 2 8";
const DISTANCE: Distance = Distance::Exact(108);

fn solver(folder: &Path) -> Solver {
    Solver::with(Resources::new().threads(2).cache(Some(Cache::at(folder))))
}

/// Takes the top tables of [`BOARD`] and solves it with them. Returns the warnings.
fn build_and_solve(folder: &Path) -> Vec<String> {
    let (board, solver): (Board, _) = (BOARD.parse().unwrap(), solver(folder));
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let heard = warnings.clone();
    let options = Options::new().observe(move |event| {
        if let Event::Warning(text) = event {
            heard.lock().unwrap().push(text.to_owned());
        }
    });
    solver.build_tables(board.size(), &options).unwrap();
    assert_eq!(solver.distance(&board, &options).unwrap(), DISTANCE);
    warnings.lock().unwrap().clone()
}

fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Writes other bytes into a table's file, as `cp` does.
fn replace(table: &Path, bytes: &[u8]) {
    fs::write(table, bytes).unwrap();
}

#[test]
fn a_damaged_table_is_noticed_and_built_again() {
    type Case = (fn(&mut Vec<u8>), fn(&Damage) -> bool);
    let cases: [Case; 7] = [
        (|bytes| bytes.truncate(bytes.len() / 2), |damage| matches!(damage, Damage::Length)),
        (|bytes| bytes.clear(), |damage| matches!(damage, Damage::Length)),
        (|bytes| *bytes.last_mut().unwrap() ^= 1, |damage| matches!(damage, Damage::Checksum)),
        (|bytes| bytes[50] ^= 1, |damage| matches!(damage, Damage::Checksum)),
        (|bytes| bytes[16] = 3, |damage| matches!(damage, Damage::Version(3))),
        (|bytes| bytes[16] = 1, |damage| matches!(damage, Damage::Checksum)),
        (|bytes| bytes[0] ^= 1, |damage| matches!(damage, Damage::Header)),
    ];
    let folder = tempfile::tempdir().unwrap();
    build_and_solve(folder.path());
    let tables = Cache::at(folder.path()).list().unwrap();
    let intact: Vec<_> = tables.iter().map(|table| fs::read(&table.path).unwrap()).collect();
    assert!(tables.len() >= 2);
    for (damage, is_expected) in cases {
        for (table, mut bytes) in tables.iter().zip(intact.clone()) {
            damage(&mut bytes);
            replace(&table.path, &bytes);
            assert!(is_expected(&table.verify().unwrap_err()));
        }
        assert_eq!(build_and_solve(folder.path()), [""; 0]);
        assert!(
            tables
                .iter()
                .zip(&intact)
                .all(|(table, bytes)| fs::read(&table.path).unwrap() == *bytes)
        );
    }
    replace(&tables[1].path, &intact[0]);
    assert!(matches!(tables[1].verify(), Err(Damage::Checksum)));
}

/// Tables that users have stored must keep their meaning. A change here needs a new format version.
#[test]
fn format_2_has_fixed_names_and_contents() {
    let folder = tempfile::tempdir().unwrap();
    let solver = solver(folder.path());
    for metric in [Metric::Single, Metric::Multi] {
        solver.build_tables(Size::new(7, 2).unwrap(), &Options::new().metric(metric)).unwrap();
    }
    let checksum = |name: &str| {
        u64::from_le_bytes(fs::read(folder.path().join(name)).unwrap()[32..40].try_into().unwrap())
    };
    let found: Vec<_> =
        files(folder.path()).iter().map(|name| format!("{name} {:016x}", checksum(name))).collect();
    let stored = [
        "slidewise-2x7-multi-1.2.3.4.5.6.7-blank-0.table a96bfc2177aea9f8",
        "slidewise-2x7-multi-8.9.10.11.12.13-blank-0.table 3614e467da2b43b3",
        "slidewise-2x7-paths-10.table 2f93b414f5de4581",
        "slidewise-2x7-single-1.2.3.4.5.6.7-blank-0.table a19452871b818544",
        "slidewise-2x7-single-1.2.3.4.5.7-blank-0.table 392a91bf34726408",
        "slidewise-2x7-single-6.8.9.10.11.12.13-blank-0.table aa4fdd6f573246bd",
        "slidewise-2x7-single-8.9.10.11.12.13-blank-0.table e29f455937c494be",
        "slidewise-7x2-multi-1.2.3.7.8.9.10-blank-0.table fd6e20ee6b3a5f38",
        "slidewise-7x2-multi-4.5.6.11.12.13-blank-0.table 9525692f69b7b85b",
    ];
    assert_eq!(found, stored);

    // These have the same contents as in format 1, whose files are used as they are.
    let in_format_1 = [
        ("2x7-multi-1.2.3.4.5.6.7-blank-0", 0x1914_c560_5f63_8aae_u64),
        ("7x2-multi-4.5.6.11.12.13-blank-0", 0xf1ff_a2d0_e2ae_fd49),
        ("2x7-paths-10", 0xed13_4ec0_cf23_abbc),
    ];
    for (name, checksum) in in_format_1 {
        let path = folder.path().join(format!("slidewise-{name}.table"));
        let mut bytes = fs::read(&path).unwrap();
        bytes[16] = 1;
        bytes[32..40].copy_from_slice(&checksum.to_le_bytes());
        replace(&path, &bytes);
        assert_eq!(
            building_events(folder.path(), Metric::Multi)
                + building_events(folder.path(), Metric::Single),
            0
        );
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

/// Takes the top tables of [`BOARD`], and counts the reports of a build.
fn building_events(folder: &Path, metric: Metric) -> usize {
    let events = Arc::new(Mutex::new(0));
    let heard = events.clone();
    let options = Options::new().metric(metric).observe(move |event| {
        *heard.lock().unwrap() += usize::from(matches!(event, Event::Building { .. }));
    });
    solver(folder).build_tables(Size::new(7, 2).unwrap(), &options).unwrap();
    *events.lock().unwrap()
}

#[test]
fn a_table_of_format_1_is_converted_and_not_built_again() {
    let folder = tempfile::tempdir().unwrap();
    assert!(building_events(folder.path(), Metric::Single) > 0);
    let path = folder.path().join("slidewise-2x7-single-1.2.3.4.5.7-blank-0.table");
    let built = fs::read(&path).unwrap();
    replace(&path, include_bytes!("data/table-1.bin"));
    assert!(Cache::at(folder.path()).list().unwrap().iter().all(|table| table.verify().is_ok()));
    assert_eq!(building_events(folder.path(), Metric::Single), 0);
    assert!(fs::read(&path).unwrap() == built);
}

#[test]
fn what_a_killed_build_left_is_cleaned_up_and_never_trusted() {
    let folder = tempfile::tempdir().unwrap();
    build_and_solve(folder.path());
    let finished = files(folder.path());
    for name in &finished {
        let path = folder.path().join(name);
        fs::write(path.with_extension("partial"), b"slidewise table\nand no more").unwrap();
        fs::write(path.with_extension("table.a1b2c3.slidewise-partial"), b"slidewise").unwrap();
        fs::write(path.with_extension("lock"), b"").unwrap();
        fs::remove_file(path).unwrap();
    }
    fs::write(folder.path().join("slidewise-5x5-paths-14.partial"), b"of another size").unwrap();
    build_and_solve(folder.path());
    assert_eq!(files(folder.path()), finished);
}

#[test]
fn solvers_that_need_the_same_table_at_once_all_succeed() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(build_and_solve(folder.path()), [""; 0]));
        }
    });
    let tables = Cache::at(folder.path()).list().unwrap();
    assert!(tables.iter().all(|table| table.verify().is_ok()));
    assert_eq!(tables.len(), files(folder.path()).len());
}

#[test]
fn tables_are_stored_where_no_lock_can_be_had() {
    let folder = tempfile::tempdir().unwrap();
    build_and_solve(folder.path());
    let cache = Cache::at(folder.path());
    let tables = cache.remove().unwrap();
    // A folder cannot be opened as a lock file.
    tables.iter().for_each(|table| fs::create_dir(table.path.with_extension("lock")).unwrap());
    assert_eq!(build_and_solve(folder.path()), [""; 0]);
    assert_eq!(cache.remove().unwrap(), tables);
}

#[test]
fn nothing_that_happens_to_the_files_changes_the_answers_of_tables_in_use() {
    let (folder, board) = (tempfile::tempdir().unwrap(), BOARD.parse::<Board>().unwrap());
    build_and_solve(folder.path());
    let (user, cache) = (solver(folder.path()), Cache::at(folder.path()));
    user.build_tables(board.size(), &Options::new()).unwrap();
    let harms: [fn(&TableFile); 3] = [
        |table| replace(&table.path, &vec![0xA5; table.bytes as usize]),
        |table| replace(&table.path, b""),
        |table| fs::remove_file(&table.path).unwrap(),
    ];
    for harm in harms {
        cache.list().unwrap().iter().for_each(harm);
        assert_eq!(user.distance(&board, &Options::new()).unwrap(), DISTANCE);
    }
}

/// Its tables of gigabytes are sparse files, which other systems may not make.
#[cfg(target_os = "linux")]
#[test]
fn the_least_recently_used_tables_make_room_in_a_full_cache() {
    use std::time::{Duration, SystemTime};

    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::at(folder.path());
    let age = |path: &Path, days: u64| {
        let then = SystemTime::now() - Duration::from_secs(days * 86_400);
        fs::File::open(path).unwrap().set_modified(then).unwrap();
    };
    // These are the oldest files, but they are used again.
    build_and_solve(folder.path());
    let used = cache.list().unwrap();
    used.iter().for_each(|table| age(&table.path, 9));
    let room = 4_000_000_000 - used.iter().map(|table| table.bytes).sum::<u64>();
    let others = [(20, 2), (21, 3), (22, 1)].map(|(depth, days)| {
        let path = folder.path().join(format!("slidewise-5x5-paths-{depth}.table"));
        fs::File::create(&path).unwrap().set_len(room / 3).unwrap();
        age(&path, days);
        path
    });
    build_and_solve(folder.path());
    assert!(others.iter().all(|path| path.exists()));

    assert!(building_events(folder.path(), Metric::Multi) > 0);
    assert_eq!(others.map(|path| path.exists()), [true, false, true]);
    let stored = |metric| building_events(folder.path(), metric) == 0;
    assert!(stored(Metric::Multi) && stored(Metric::Single));
}

#[test]
fn a_cache_that_cannot_be_written_gives_one_warning_and_the_answer() {
    // A folder below a file is unwritable even for root.
    let (file, warnings) =
        (tempfile::NamedTempFile::new().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let (solver, heard) = (solver(&file.path().join("cache")), warnings.clone());
    let options = Options::new().observe(move |event| {
        if let Event::Warning(text) = event {
            heard.lock().unwrap().push(text.to_owned());
        }
    });
    assert_eq!(solver.distance(&BOARD.parse().unwrap(), &options).unwrap(), DISTANCE);
    let built = solver.build_tables(Size::new(7, 2).unwrap(), &options);
    assert!(matches!(built, Err(Error::NotStored { .. })));
    let warnings = warnings.lock().unwrap();
    assert!(
        matches!(&warnings[..], [warning] if warning.starts_with("cannot store tables in")),
        "{warnings:?}"
    );
}

#[test]
fn building_ahead_fails_until_every_table_is_stored_and_leaves_no_litter() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(7, 2).unwrap());
    build_and_solve(folder.path());
    let (finished, cache) = (files(folder.path()), Cache::at(folder.path()));
    // No file can take the place of a folder.
    let blocked = cache.remove().unwrap().pop().unwrap().path;
    fs::create_dir(&blocked).unwrap();
    let solver = solver(folder.path());
    let built = solver.build_tables(size, &Options::new());
    assert!(matches!(built, Err(Error::NotStored { folder, .. }) if folder == cache.path()));
    assert!(files(folder.path()).iter().all(|name| finished.contains(name)));
    fs::remove_dir(blocked).unwrap();
    solver.build_tables(size, &Options::new()).unwrap();
    assert_eq!(files(folder.path()), finished);
    let stores =
        |side| solver.stores_tables(Size::new(side, side).unwrap(), &Options::new()).unwrap();
    assert!(stores(4) && !stores(3));
}

#[test]
fn removing_tables_leaves_other_files_alone() {
    let folder = tempfile::tempdir().unwrap();
    let others = ["notes.txt", "slidewise-mine.table", "slidewise-notes.lock", "wooden.table"];
    others.iter().for_each(|name| fs::write(folder.path().join(name), "mine").unwrap());
    build_and_solve(folder.path());
    assert!(!Cache::at(folder.path()).remove().unwrap().is_empty());
    assert_eq!(files(folder.path()), others);
}

#[test]
fn building_ahead_says_why_it_cannot() {
    let (size, cancel) = (Size::new(4, 4).unwrap(), Cancel::new());
    let solver = Solver::with(Resources::new().cache(None).memory(64 << 20));
    assert!(matches!(solver.build_tables(size, &Options::new()), Err(Error::Memory { .. })));
    assert!(matches!(
        solver.build_tables(Size::new(6, 6).unwrap(), &Options::new()),
        Err(Error::NoTables(_))
    ));
    cancel.cancel();
    assert!(matches!(
        solver.build_tables(Size::new(4, 3).unwrap(), &Options::new().cancel(cancel)),
        Err(Error::Stopped)
    ));
}
