//! One table on disk. `docs/tables.md` describes the format.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;

use twox_hash::XxHash3_64;

use crate::budget::Budget;
use crate::platform::{memory, parallel};

const _: () =
    assert!(cfg!(target_endian = "little"), "tables are laid out for little-endian processors");

const MAGIC: &[u8; 16] = b"slidewise table\n";
/// Format 1 differs only in the layout of single-tile tables.
pub(super) const VERSION: u64 = 2;
const HEADER: usize = 64;
/// The bytes that are hashed, or written, in one go.
const BLOCK: usize = 4 << 20;

/// The contents of a table, in memory or mapped from a file.
pub(crate) struct Bytes {
    holder: memory::Loaded,
    contents: Range<usize>,
    /// The format that they are in.
    pub(super) version: u64,
}

impl Bytes {
    pub fn built(buffer: memory::Buffer) -> Self {
        Self { contents: 0..buffer.as_ref().len(), holder: Box::new(buffer), version: VERSION }
    }

    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&(*self.holder).as_ref()[self.contents.clone()])
    }
}

/// Why a file in the cache cannot be used. The solver builds such a table again.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The file could not be opened or read.
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    /// The file does not begin as a table does.
    #[error("it does not begin as a table does")]
    Header,
    /// The file is in a format that this release does not know.
    #[error("it has format version {0}, and this release reads versions up to {VERSION}")]
    Version(u64),
    /// The file is shorter or longer than its header says.
    #[error("it is shorter or longer than its header says")]
    Length,
    /// The contents do not match their checksum.
    #[error("its contents do not match their checksum")]
    Checksum,
}

/// The checksum covers the name and the version too, so that a table never stands in for another.
fn header(version: u64, name: &str, contents: &[u8], threads: usize) -> [u8; HEADER] {
    let blocks = parallel::map(threads, contents.chunks(BLOCK), |block| {
        XxHash3_64::oneshot(block).to_le_bytes()
    });
    let checksum = XxHash3_64::oneshot_with_seed(
        version - 1,
        &[name.as_bytes(), blocks.as_flattened()].concat(),
    );
    let fields = [version, contents.len() as u64, checksum].map(u64::to_le_bytes);
    let mut header = [0; HEADER];
    header[..16].copy_from_slice(MAGIC);
    header[16..40].copy_from_slice(fields.as_flattened());
    header
}

/// The format version that a file claims to have.
pub(crate) fn version(path: &Path) -> Option<u64> {
    let mut start = [[0; 8]; 3];
    File::open(path).ok()?.read_exact(start.as_flattened_mut()).ok()?;
    Some(u64::from_le_bytes(start[2]))
}

/// Loads the table called `name`, and checks all of it.
pub(crate) fn read(path: &Path, name: &str, threads: usize) -> Result<Bytes, Damage> {
    let (mut file, mut stored) = (File::open(path)?, [0; HEADER]);
    let found = file.metadata()?.len().checked_sub(HEADER as u64).ok_or(Damage::Length)?;
    file.read_exact(&mut stored)?;
    let [version, length] =
        [0, 1].map(|index| u64::from_le_bytes(stored[MAGIC.len()..].as_chunks().0[index]));
    if !stored.starts_with(MAGIC) {
        return Err(Damage::Header);
    } else if !(1..=VERSION).contains(&version) {
        return Err(Damage::Version(version));
    } else if length != found || length % size_of::<u32>() as u64 != 0 {
        return Err(Damage::Length);
    }
    let (holder, contents) = (memory::load(&file)?, HEADER..HEADER + length as usize);
    let bytes = (*holder).as_ref().get(contents.clone()).ok_or(Damage::Length)?;
    if header(version, name, bytes, threads) != stored {
        return Err(Damage::Checksum);
    }
    Ok(Bytes { holder, contents, version })
}

/// Writes the table called `name`. It needs no sync: after a crash, the checksum tells.
pub(crate) fn write(
    file: &mut File,
    name: &str,
    contents: &[u8],
    budget: &Budget,
) -> io::Result<()> {
    // Writes of whole, aligned blocks let Linux keep the file on huge pages.
    let (first, rest) = contents.split_at(contents.len().min(BLOCK - HEADER));
    file.write_all(&[&header(VERSION, name, contents, budget.threads), first].concat())?;
    rest.chunks(BLOCK).try_for_each(|block| match budget.cancelled() {
        true => Err(io::ErrorKind::Interrupted.into()),
        false => file.write_all(block),
    })
}
