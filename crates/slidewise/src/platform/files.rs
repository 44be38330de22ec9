//! Files that processes share: one way to replace a file in a single step, and one way to lock it.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// A file is written as `NAME.RANDOM` with this ending, and then renamed to `NAME`.
pub(crate) const PARTIAL: &str = ".slidewise-partial";

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn partial_prefix(path: &Path) -> OsString {
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(".");
    prefix
}

/// Replaces the file at `path` with what `write` writes. A reader, or a kill, finds the old file or
/// the new one, never a part.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    // Made this way, it gets the permissions of any new file rather than those of a secret.
    let mut partial = tempfile::Builder::new()
        .prefix(&partial_prefix(path))
        .suffix(PARTIAL)
        .make_in(folder_of(path), |partial| File::create_new(partial))?;
    if let Ok(old) = fs::metadata(path) {
        let _ = partial.as_file().set_permissions(old.permissions());
    }
    write(partial.as_file_mut())?;
    // Closed first, it is whole on an NFS server before it has its name. And on Windows this rename
    // replaces a file that someone has open, which `tempfile`'s own does not.
    fs::rename(partial.into_temp_path(), path)
}

/// Fails if a file of so many bytes would pass `ulimit -f`. Writing it would kill the process with
/// SIGXFSZ, and a library may not handle signals.
pub(crate) fn check_size_limit(bytes: u64) -> io::Result<()> {
    #[cfg(unix)]
    let limit = rustix::process::getrlimit(rustix::process::Resource::Fsize).current;
    #[cfg(not(unix))]
    let limit: Option<u64> = None;
    match limit {
        Some(limit) if bytes > limit => Err(io::Error::new(
            io::ErrorKind::FileTooLarge,
            format!("files are limited to {limit} bytes (ulimit -f)"),
        )),
        _ => Ok(()),
    }
}

/// Sets a file's modification time to now, if this user may.
pub(crate) fn touch(path: &Path) {
    // Unix sets the time of a read-only file too. Windows needs the file open for writing.
    if let Ok(file) = File::options().read(true).write(cfg!(windows)).open(path) {
        let _ = file.set_modified(std::time::SystemTime::now());
    }
}

/// Deletes what a [`replace`] of `path` left when it was killed. The caller holds the file's lock.
pub(crate) fn remove_partials(path: &Path) {
    let prefix = partial_prefix(path);
    for entry in fs::read_dir(folder_of(path)).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let rest = name.as_encoded_bytes().strip_prefix(prefix.as_encoded_bytes());
        let random = rest.and_then(|rest| rest.strip_suffix(PARTIAL.as_bytes()));
        if random.is_some_and(|random| !random.contains(&b'.')) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A file that one holder at a time has locked. It is deleted when it is dropped.
pub(crate) struct LockFile {
    path: PathBuf,
    file: File,
}

impl LockFile {
    /// Takes the lock, unless another process or thread holds it.
    pub fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        for _ in 0..3 {
            // Windows locks only a file that is open for reading or writing, not for appending.
            let file = File::options().write(true).create(true).truncate(false).open(path)?;
            match file.try_lock() {
                Ok(()) if is_same(&file, path) => {
                    return Ok(Some(Self { path: path.into(), file }));
                }
                // The last holder deleted this file just before it let go.
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(error)) => {
                    let _ = fs::remove_file(path);
                    return Err(error);
                }
            }
        }
        Ok(None)
    }

    /// Sets the file's time of change, which tells those who wait that its holder is at work.
    pub fn touch(&self) {
        let _ = self.file.set_modified(std::time::SystemTime::now());
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(unix)]
fn is_same(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    matches!((file.metadata(), path.metadata()), (Ok(open), Ok(named)) if open.ino() == named.ino())
}

/// Elsewhere two processes may, rarely, both hold a lock. Each still writes a whole file.
#[cfg(not(unix))]
fn is_same(_: &File, path: &Path) -> bool {
    path.exists()
}
