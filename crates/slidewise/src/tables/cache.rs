//! The folder in which costly tables are kept between runs.
//!
//! Table `NAME` is built under the lock `slidewise-NAME.lock`, and takes its place as
//! `slidewise-NAME.table` once it is whole. No other file is ever touched. A table's modification
//! time is that of its last use, and the least recently used tables make room for new ones.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::file::{self, Bytes, Damage};
use crate::budget::{Budget, Control};
use crate::platform::files::{self, LockFile};

const PREFIX: &str = "slidewise-";
const TABLE: &str = "table";
const LOCK: &str = "lock";
/// The first release wrote a table under this extension before it renamed it.
const OLD_PARTIAL: &str = "partial";

/// How long to wait for another build that reports no progress. It may have been suspended, or be
/// inside the very progress callback that now wants the table.
const LONGEST_STALL: Duration = Duration::from_secs(5);
/// The most bytes that all tables take together.
const CAPACITY: u64 = 4_000_000_000;
const POLL: Duration = Duration::from_millis(5);

/// A table in a [`Cache`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableFile {
    /// The file.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
    /// What it holds, in a few words.
    pub description: String,
    name: String,
}

impl TableFile {
    /// Reads the whole file and checks it.
    pub fn verify(&self) -> Result<(), Damage> {
        file::read(&self.path, &self.name, 1).map(drop)
    }
}

/// What the table called `name` holds, if slidewise gives such names.
fn describe(name: &str) -> Option<String> {
    let numbers =
        |text: &str, separator| text.split(separator).all(|number| number.parse::<u8>().is_ok());
    match name.split('-').collect::<Vec<_>>()[..] {
        [size, "paths", depth] if numbers(size, 'x') && numbers(depth, '.') => {
            Some(format!("{size}, duplicate paths of up to {depth} moves"))
        }
        [size, metric @ ("single" | "multi"), homes, "blank", blank]
            if numbers(size, 'x') && numbers(homes, '.') && numbers(blank, '.') =>
        {
            Some(format!("{size}, {metric}-tile moves, {} tiles", homes.split('.').count()))
        }
        [size, "target", metric @ ("single" | "multi"), hash]
            if numbers(size, 'x') && u128::from_str_radix(hash, 16).is_ok() =>
        {
            Some(format!("{size}, {metric}-tile moves, part of a target"))
        }
        _ => None,
    }
}

/// A folder of tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// The folder that `SLIDEWISE_CACHE` names, or else `slidewise` in the platform's cache folder.
    pub fn standard() -> Option<Self> {
        let named = std::env::var_os("SLIDEWISE_CACHE").filter(|folder| !folder.is_empty());
        named.map(PathBuf::from).or_else(platform_folder).map(Self::at)
    }

    /// A folder of your choice. It is created when the first table is stored.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// The tables in the folder, by name.
    pub fn list(&self) -> io::Result<Vec<TableFile>> {
        let tables = self.names(TABLE)?.into_iter().filter_map(|name| {
            let path = self.file(&name, TABLE);
            Some(TableFile {
                bytes: path.metadata().ok()?.len(),
                description: describe(&name)?,
                path,
                name,
            })
        });
        Ok(tables.collect())
    }

    /// Deletes the tables, and returns them. Files that slidewise did not write stay.
    pub fn remove(&self) -> io::Result<Vec<TableFile>> {
        let tables = self.list()?;
        tables.iter().try_for_each(|table| fs::remove_file(&table.path))?;
        self.tidy()?;
        Ok(tables)
    }

    fn file(&self, name: &str, extension: &str) -> PathBuf {
        self.folder.join(format!("{PREFIX}{name}.{extension}"))
    }

    /// The names of our files with an extension, in order.
    fn names(&self, extension: &str) -> io::Result<Vec<String>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?.collect::<io::Result<Vec<_>>>()?,
        };
        let name = |entry: &fs::DirEntry| {
            let file = entry.file_name();
            let name =
                file.to_str()?.strip_prefix(PREFIX)?.strip_suffix(extension)?.strip_suffix('.')?;
            describe(name).map(|_| name.to_owned())
        };
        let mut names: Vec<_> = entries.iter().filter_map(name).collect();
        names.sort();
        Ok(names)
    }

    /// Deletes what builds that were killed have left behind. Each left its lock file too.
    pub(crate) fn tidy(&self) -> io::Result<()> {
        for name in self.names(LOCK)?.iter().chain(&self.names(OLD_PARTIAL)?) {
            if let Ok(Some(_lock)) = LockFile::try_acquire(&self.file(name, LOCK)) {
                files::remove_partials(&self.file(name, TABLE));
                let _ = fs::remove_file(self.file(name, OLD_PARTIAL));
            }
        }
        Ok(())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.file(name, TABLE).is_file()
    }

    pub(crate) fn version(&self, name: &str) -> Option<u64> {
        file::version(&self.file(name, TABLE))
    }

    pub(crate) fn read(&self, name: &str, threads: usize) -> Result<Bytes, Damage> {
        let path = self.file(name, TABLE);
        file::read(&path, name, threads).inspect(|_| files::touch(&path))
    }

    pub(crate) fn write(&self, name: &str, contents: &[u8], budget: &Budget) -> io::Result<()> {
        let bytes = (file::HEADER + contents.len()) as u64;
        files::check_size_limit(bytes)?;
        fs::create_dir_all(&self.folder)?;
        files::replace(&self.file(name, TABLE), |out| file::write(out, name, contents, budget))?;
        // This comes second, so that a write that fails costs no table.
        self.evict_for(name)
    }

    /// Deletes the least recently used tables, other than `newest`, until all fit the capacity.
    fn evict_for(&self, newest: &str) -> io::Result<()> {
        let tables = self.list()?;
        let mut total: u64 = tables.iter().map(|table| table.bytes).sum();
        let last_use = |table: &TableFile| table.path.metadata().and_then(|it| it.modified()).ok();
        let others = tables.iter().filter(|table| table.name != newest);
        let by_last_use: BTreeSet<_> =
            others.map(|it| (last_use(it), &it.path, it.bytes)).collect();
        for (_, path, bytes) in by_last_use {
            // A table that another process has just deleted is gone too. Another user's may stay.
            if total > CAPACITY && (fs::remove_file(path).is_ok() || !path.exists()) {
                total -= bytes;
            }
        }
        Ok(())
    }

    /// Waits for another build of a table to end, and returns the lock that makes others wait.
    ///
    /// The lock only saves work, since a table is written safely without it. So there is none if
    /// the other build stalls, if time runs out, or if the file system has no locks.
    pub(crate) fn lock(&self, name: &str, control: &Control) -> Option<LockFile> {
        fs::create_dir_all(&self.folder).ok()?;
        let path = self.file(name, LOCK);
        let (mut last_touched, mut wait) = (None, control.within(LONGEST_STALL));
        loop {
            match LockFile::try_acquire(&path).ok()? {
                None if !wait.expired() => std::thread::sleep(POLL),
                lock => return lock,
            }
            let touched = path.metadata().and_then(|lock| lock.modified()).ok();
            if std::mem::replace(&mut last_touched, touched) != touched {
                wait = control.within(LONGEST_STALL);
            }
        }
    }
}

#[cfg(not(target_family = "wasm"))]
fn platform_folder() -> Option<PathBuf> {
    use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
    Some(choose_native_strategy().ok()?.cache_dir().join("slidewise"))
}

#[cfg(target_family = "wasm")]
fn platform_folder() -> Option<PathBuf> {
    None
}
