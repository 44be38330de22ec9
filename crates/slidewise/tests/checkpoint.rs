//! Long runs that are interrupted, and resume from a checkpoint.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use slidewise::{
    Board, Cancel, Distance, Error, Event, Goal, Metric, Options, Resources, Solution, Solver,
};

/// Stored by the first release in the middle of the second of [`boards`].
const FORMAT_1: &str = include_str!("data/checkpoint-1.txt");

fn boards() -> Vec<Board> {
    ["15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "1 2/0 3"]
        .map(|text| text.parse().unwrap())
        .to_vec()
}

fn run(boards: &[Board], options: &Options) -> Vec<Result<Solution, Error>> {
    let mut answers = Vec::new();
    Solver::with(Resources::new().cache(None).threads(2)).solve_each(
        boards,
        options,
        |_, answer| {
            answers.push(answer);
            ControlFlow::Continue(())
        },
    );
    answers
}

fn options(file: &Path) -> Options {
    Options::new().optimal(true).checkpoint(file)
}

fn proven(answers: &[Result<Solution, Error>]) -> Vec<Option<usize>> {
    answers
        .iter()
        .map(|answer| {
            answer
                .as_ref()
                .ok()
                .filter(|solution| solution.is_optimal())
                .map(|solution| solution.length)
        })
        .collect()
}

#[test]
fn a_checkpoint_of_format_1_resumes_and_finished_boards_are_skipped() {
    // It is closed, since not every Windows can replace an open file.
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&file, FORMAT_1).unwrap();
    assert!(FORMAT_1.contains("\nopen "));
    let first = run(&boards(), &options(&file));
    assert_eq!(proven(&first), [Some(52), Some(80), Some(1)]);

    // With no time at all, only the file can prove them.
    let again = run(&boards(), &options(&file).time_limit(std::time::Duration::ZERO));
    assert_eq!(proven(&again), proven(&first));
}

#[test]
fn an_interrupted_proof_keeps_its_bound_and_its_best_solution() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run");
    let board = slidewise::Scrambles::new(slidewise::Size::new(7, 7).unwrap(), &Goal::Last, 1)
        .unwrap()
        .next()
        .unwrap();
    let cancel = Cancel::new();
    let (switch, solver) = (cancel.clone(), Solver::with(Resources::new().cache(None)));
    let options = options(&file).cancel(cancel).observe(move |event| {
        if let Event::Searching { remaining: Some(_), .. } = event {
            switch.cancel();
        }
    });
    let bounds = |options: &Options| match solver.distance(&board, options).unwrap() {
        Distance::Unproven { lower_bound, upper_bound } => (lower_bound, upper_bound),
        distance => panic!("a random 7x7 board cannot be {distance:?}"),
    };
    // With no time at all, a run knows no more than the file does.
    assert_eq!(bounds(&options), bounds(&options.time_limit(std::time::Duration::ZERO)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_proof_with_no_memory_for_tables_keeps_its_place_within_an_iteration() {
    let (folder, board) = (tempfile::tempdir().unwrap(), &boards()[1]);
    let file = folder.path().join("run");
    let open_after_one_turn = || {
        let cancel = Cancel::new();
        let options = options(&file).cancel(cancel.clone()).observe(move |event| {
            if let Event::Searching { remaining: Some(_), .. } = event {
                cancel.cancel();
            }
        });
        let solver = Solver::with(Resources::new().cache(None).memory(8 << 20));
        assert!(solver.distance(board, &options).unwrap().exact().is_none());
        let text = fs::read_to_string(&file).unwrap();
        text.lines().filter(|line| line.starts_with("open ")).map(String::from).collect::<Vec<_>>()
    };
    let (first, second) = (open_after_one_turn(), open_after_one_turn());
    assert!(!first.is_empty() && !second.is_empty() && first != second);
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_left_as_it_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let usual = options(file.path());
    let cases = [
        (FORMAT_1.to_owned(), &boards()[..2], usual.clone(), "other boards"),
        (FORMAT_1.to_owned(), &boards(), usual.clone().goal(Goal::First), "another goal"),
        (FORMAT_1.to_owned(), &boards(), usual.clone().metric(Metric::Multi), "another metric"),
        (FORMAT_1[..FORMAT_1.len() / 2].to_owned(), &boards(), usual.clone(), "damaged"),
        (FORMAT_1.replacen("board 0 52", "board 0 54", 1), &boards(), usual.clone(), "damaged"),
        (
            FORMAT_1.replacen("checkpoint 1", "checkpoint 2", 1),
            &boards(),
            usual.clone(),
            "format version 2",
        ),
        ("my notes\n".to_owned(), &boards(), usual.clone(), "not a slidewise checkpoint"),
    ];
    for (text, boards, options, reason) in cases {
        fs::write(&file, &text).unwrap();
        let answers = run(boards, &options);
        assert!(
            matches!(&answers[..], [Err(error @ Error::Checkpoint { .. })] if error.to_string().contains(reason)),
            "{reason}"
        );
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
    let nowhere = run(&boards(), &options(&file.path().join("below a file")));
    assert!(matches!(nowhere[..], [Err(Error::Checkpoint { .. })]));
}

/// A checkpoint with a line changed, and a checksum that fits.
fn forged(change: impl Fn(&str) -> String) -> String {
    let body = FORMAT_1.lines().filter(|line| !line.starts_with("checksum"));
    let body: String = body.map(|line| change(line) + "\n").collect();
    format!("{body}checksum {:016x}\n", twox_hash::XxHash3_64::oneshot(body.as_bytes()))
}

#[test]
fn wrong_contents_under_a_right_checksum_are_refused() {
    assert_eq!(forged(str::to_owned), FORMAT_1);
    let first = FORMAT_1.lines().find(|line| line.starts_with("board 0 52 ")).unwrap();
    let (head, moves) = first.rsplit_once(' ').unwrap();
    let detour = format!("{}{moves}", if moves.starts_with('U') { "UD" } else { "DU" });
    let lines = [
        format!("{head} {}", &moves[2..]),
        format!("{head} UUUUUU"),
        format!("{head} -"),
        first.replace(" 52 ", " 51 "),
        first.replace(" 52 ", " 54 "),
        first.replace("board 0", "board 7"),
        first.replace("board 0", "board 2"),
        format!("{}\nopen UUUUUU L", first.replace(" 52 ", " 50 ")),
        format!("{}\nopen {} L", first.replace(" 52 ", " 50 "), detour),
        // Only a shorter solution shows that this bound is false.
        format!("{} {}{moves}", head.replace(" 52 ", " 252 "), detour[..2].repeat(101)),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for wrong in lines {
        let text = forged(|line| if line == first { wrong.clone() } else { line.into() });
        fs::write(&file, &text).unwrap();
        let answers = run(&boards(), &options(file.path()));
        assert!(matches!(answers[..], [Err(Error::Checkpoint { .. })]), "{wrong}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_run_with_no_time_keeps_every_open_branch() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, FORMAT_1.replace('\n', "\r\n")).unwrap();
    run(&boards(), &options(file.path()).time_limit(std::time::Duration::ZERO));
    let second_board = |text: &str| -> Vec<String> {
        let lines =
            text.lines().filter(|line| line.starts_with("open") || line.starts_with("board 1"));
        lines.map(String::from).collect()
    };
    assert_eq!(second_board(&fs::read_to_string(&file).unwrap()), second_board(FORMAT_1));
}

#[test]
fn a_second_run_on_one_checkpoint_is_refused_while_the_first_lasts() {
    let folder = tempfile::tempdir().unwrap();
    let (boards, options) = (&boards()[2..], options(&folder.path().join("run")));
    Solver::with(Resources::new().cache(None)).solve_each(boards, &options, |_, answer| {
        assert!(answer.is_ok());
        let second = run(boards, &options);
        assert!(matches!(&second[..], [Err(error)] if error.to_string().contains("another run")));
        ControlFlow::Continue(())
    });
    assert_eq!(proven(&run(boards, &options)), [Some(1)]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_other_special_files_are_refused() {
    let (folder, boards) = (tempfile::tempdir().unwrap(), &boards()[2..]);
    let [link, real, pipe, huge] =
        ["link", "real", "pipe", "huge"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("real", &link).unwrap();
    assert_eq!(proven(&run(boards, &options(&link))), [Some(1)]);
    assert!(link.is_symlink() && fs::read_to_string(&real).unwrap().contains("board 0 1 "));

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    // A terabyte of holes after a true beginning, which no machine could read whole.
    let beginning: Vec<_> =
        fs::read_to_string(&real).unwrap().lines().take(4).map(String::from).collect();
    fs::write(&huge, beginning.join("\n") + "\n").unwrap();
    fs::File::options().write(true).open(&huge).unwrap().set_len(1 << 40).unwrap();
    for (path, reason) in
        [(&*pipe, "not a regular"), (folder.path(), "not a regular"), (&huge, "damaged")]
    {
        let before = fs::metadata(path).unwrap().file_type();
        let answers = run(boards, &options(path));
        assert!(matches!(&answers[..], [Err(error)] if error.to_string().contains(reason)));
        assert_eq!(fs::metadata(path).unwrap().file_type(), before);
    }
}
