//! The files that a command writes, none of which may be one that it reads.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::error::CommandError;

/// What a command reads: these files, and standard input.
pub struct InputFiles {
    pub paths: Vec<PathBuf>,
    /// The last image that was read. One that came through a pipe is known only by its bytes.
    pub image: Option<Fingerprint>,
}

/// The length and a hash of a file's bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint(u64, u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(bytes.len() as u64, BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes))
    }
}

impl InputFiles {
    /// Adds the file of an argument that may be `@FILE`.
    pub fn with_at_file(mut self, argument: Option<&str>) -> Self {
        self.paths.extend(argument.and_then(|text| text.strip_prefix('@')).map(PathBuf::from));
        self
    }

    /// Opens a file to write and empties it, unless it is an input under any name or link.
    pub fn create(&self, path: &Path) -> Result<File, CommandError> {
        if self.includes(path) {
            return Err(unwritable(path, "it is an input"));
        }
        File::create(path).map_err(|error| unwritable(path, error))
    }

    /// Writes a whole file, unless it is an input.
    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), CommandError> {
        self.create(path)?.write_all(bytes).map_err(|error| unwritable(path, error))
    }

    fn includes(&self, path: &Path) -> bool {
        // A device or a pipe holds nothing to lose, and to open a pipe is to wait.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(output) = open(path) else { return false };
        let mut inputs =
            self.paths.iter().filter_map(|path| open(path)).chain(Handle::stdin().ok());
        let is_the_image = |image: Fingerprint| {
            fs::metadata(path).is_ok_and(|file| file.len() == image.0)
                && fs::read(path).is_ok_and(|bytes| Fingerprint::of(&bytes) == image)
        };
        inputs.any(|input| input == output) || self.image.is_some_and(is_the_image)
    }
}

pub fn unwritable(path: &Path, reason: impl ToString) -> CommandError {
    CommandError::Fatal(format!("cannot write {}: {}", path.display(), reason.to_string()))
}

/// The ending of a file's name, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
