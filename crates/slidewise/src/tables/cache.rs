//! The folder in which costly tables are kept between runs.
//!
//! Table `NAME` is built under the lock `slidewise-NAME.lock`, written to `slidewise-NAME.partial`,
//! and renamed to `slidewise-NAME.table`. No other file is ever touched.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::file::{self, Bytes, Damage};
use crate::budget::Budget;

const PREFIX: &str = "slidewise-";
const TABLE: &str = "table";
const PARTIAL: &str = "partial";
const LOCK: &str = "lock";

/// How long to wait for another process's build. It may have been suspended.
const PATIENCE: Duration = Duration::from_secs(60);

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

    /// Deletes what builds that were killed have left behind.
    pub(crate) fn tidy(&self) -> io::Result<()> {
        for name in self.names(PARTIAL)?.iter().chain(&self.names(LOCK)?) {
            drop(self.try_lock(name)?);
        }
        Ok(())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.file(name, TABLE).is_file()
    }

    pub(crate) fn read(&self, name: &str, threads: usize) -> Result<Bytes, Damage> {
        file::read(&self.file(name, TABLE), name, threads)
    }

    /// The right to write a table, or `None` if another process keeps it for too long.
    pub(crate) fn lock<'a>(
        &'a self,
        name: &'a str,
        budget: &Budget,
    ) -> io::Result<Option<Lock<'a>>> {
        fs::create_dir_all(&self.folder)?;
        let budget = budget.within(PATIENCE);
        loop {
            match self.try_lock(name)? {
                None if !budget.expired() => std::thread::sleep(Duration::from_millis(5)),
                lock => return Ok(lock),
            }
        }
    }

    fn try_lock<'a>(&'a self, name: &'a str) -> io::Result<Option<Lock<'a>>> {
        let path = self.file(name, LOCK);
        let file = File::options().append(true).create(true).open(&path)?;
        match file.try_lock() {
            // The last holder deleted the file before it let go, so this may be a file of the past.
            Ok(()) => Ok(is_same(&file, &path).then(|| Lock { cache: self, name, _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}

#[cfg(unix)]
fn is_same(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    matches!((file.metadata(), path.metadata()), (Ok(open), Ok(named)) if open.ino() == named.ino())
}

/// Elsewhere two processes may, rarely, both write a table. They write the same bytes.
#[cfg(not(unix))]
fn is_same(_: &File, path: &Path) -> bool {
    path.exists()
}

/// The right to write one table. Dropping it leaves nothing but a finished table behind.
pub(crate) struct Lock<'a> {
    cache: &'a Cache,
    name: &'a str,
    _file: File,
}

impl Lock<'_> {
    pub fn store(self, contents: &[u8], budget: &Budget) -> io::Result<()> {
        let partial = self.cache.file(self.name, PARTIAL);
        file::write(&partial, self.name, contents, budget)?;
        fs::rename(partial, self.cache.file(self.name, TABLE))
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        for extension in [PARTIAL, LOCK] {
            let _ = fs::remove_file(self.cache.file(self.name, extension));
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
