//! The flags of an extended WebP file.

use std::borrow::Cow;

use crate::Error;
use crate::memory::ensure_room;

/// Where the first chunk starts, and where an extended file has its flags.
const FIRST_CHUNK: usize = 12;
const FLAGS: usize = 20;
const ANIMATED: u8 = 0x02;
/// The flags that announce metadata, with the names of their chunks.
const METADATA: [(u8, &[u8]); 2] = [(0x04, b"XMP "), (0x08, b"EXIF")];

fn flags(file: &[u8]) -> u8 {
    file.get(FLAGS).filter(|_| file[8..].starts_with(b"WEBPVP8X")).copied().unwrap_or(0)
}

pub(super) fn is_animated(file: &[u8]) -> bool {
    flags(file) & ANIMATED != 0
}

/// Any file, less the flags for metadata that it lacks. Tools that strip metadata leave them set,
/// and the decoder would refuse the file.
pub(super) fn mended(file: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let has_chunk = |name| {
        let mut chunks = std::iter::successors(file.get(FIRST_CHUNK..), |chunk| {
            let length = u32::from_le_bytes(*chunk.get(4..)?.first_chunk()?) as usize;
            chunk[8..].get(length.checked_next_multiple_of(2)?..)
        });
        chunks.any(|chunk| chunk.starts_with(name))
    };
    let mut mended = Cow::Borrowed(file);
    for (flag, name) in METADATA {
        if flags(file) & flag != 0 && !has_chunk(name) {
            ensure_room(file.len() as u64)?;
            mended.to_mut()[FLAGS] &= !flag;
        }
    }
    Ok(mended)
}
