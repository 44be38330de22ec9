//! One table on disk. `docs/tables.md` describes the format.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use twox_hash::XxHash3_64;

use crate::budget::Budget;
use crate::platform::memory::Buffer;
use crate::platform::parallel;

const _: () =
    assert!(cfg!(target_endian = "little"), "tables are laid out for little-endian processors");

const MAGIC: &[u8; 16] = b"slidewise table\n";
/// Format 1 differs only in the layout of single-tile tables.
pub(super) const VERSION: u64 = 2;
pub(super) const HEADER: usize = 64;
/// The bytes that are hashed, read or written in one go.
const BLOCK: usize = 4 << 20;

/// The contents of a table. They are always a copy in this process's memory, never a mapping, so
/// nothing that happens to the file later can change an answer.
pub(crate) struct Bytes {
    buffer: Buffer,
    /// The number of 32-bit words in use. The buffer may end with some padding.
    words: usize,
    /// The format that they are in.
    pub(super) version: u64,
}

impl Bytes {
    pub fn built(buffer: Buffer) -> Self {
        Self { words: buffer.as_ref().len() / size_of::<u32>(), buffer, version: VERSION }
    }

    #[inline]
    pub fn words(&self) -> &[u32] {
        &bytemuck::cast_slice(&self.buffer)[..self.words]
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
fn header(version: u64, name: &str, length: u64, block_hashes: &[u64]) -> [u8; HEADER] {
    let hashed = [name.as_bytes(), bytemuck::cast_slice(block_hashes)].concat();
    let checksum = XxHash3_64::oneshot_with_seed(version - 1, &hashed);
    let fields = [version, length, checksum].map(u64::to_le_bytes);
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

/// Reads the table called `name` into memory, and checks that copy in full.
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
    let bytes = usize::try_from(length).unwrap_or(usize::MAX);
    let mut buffer = Buffer::zeroed(bytes.div_ceil(size_of::<u128>()))
        .ok_or(io::Error::from(io::ErrorKind::OutOfMemory))?;
    let blocks = bytemuck::cast_slice_mut::<_, u8>(&mut buffer)[..bytes].chunks_mut(BLOCK);
    // Each block has a handle of its own, so that threads share no position in the file.
    let hashes = parallel::map(threads, blocks.enumerate(), |(index, block)| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start((HEADER + index * BLOCK) as u64))?;
        file.read_exact(block)?;
        Ok(XxHash3_64::oneshot(block))
    });
    let hashes = hashes.into_iter().collect::<io::Result<Vec<_>>>()?;
    if header(version, name, length, &hashes) != stored {
        return Err(Damage::Checksum);
    }
    Ok(Bytes { buffer, words: bytes / size_of::<u32>(), version })
}

/// Writes the table called `name`. It needs no sync: after a crash, the checksum tells.
pub(crate) fn write(
    file: &mut File,
    name: &str,
    contents: &[u8],
    budget: &Budget,
) -> io::Result<()> {
    let hashes = parallel::map(budget.threads, contents.chunks(BLOCK), XxHash3_64::oneshot);
    file.write_all(&header(VERSION, name, contents.len() as u64, &hashes))?;
    contents.chunks(BLOCK).try_for_each(|block| match budget.cancelled() {
        true => Err(io::ErrorKind::Interrupted.into()),
        false => file.write_all(block),
    })
}
