//! Large blocks of memory, on huge pages where the system offers them.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::{Deref, DerefMut};

#[cfg(not(target_family = "wasm"))]
const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory, aligned for `u128`.
pub(crate) struct Buffer {
    memory: Allocation,
    words: usize,
}

enum Allocation {
    Heap(Vec<u128>),
    #[cfg(not(target_family = "wasm"))]
    Pages(memmap2::MmapMut),
}

impl Buffer {
    /// `words` zeros, or `None` if the system has no room.
    pub fn zeroed(words: usize) -> Option<Self> {
        #[cfg(not(target_family = "wasm"))]
        if let bytes @ HUGE_PAGE.. = words.checked_mul(size_of::<u128>())? {
            // Linux aligns a mapping to huge pages only if its size is a whole number of them.
            let pages =
                memmap2::MmapMut::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
            #[cfg(target_os = "linux")]
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Some(Self { memory: Allocation::Pages(pages), words });
        }
        let mut heap = Vec::new();
        heap.try_reserve_exact(words).ok()?;
        heap.resize(words, 0);
        Some(Self { memory: Allocation::Heap(heap), words })
    }

    /// Keeps only the first `words`, though it frees no memory.
    pub fn truncate(&mut self, words: usize) {
        self.words = self.words.min(words);
    }
}

impl Deref for Buffer {
    type Target = [u128];

    #[inline]
    fn deref(&self) -> &[u128] {
        match &self.memory {
            Allocation::Heap(words) => &words[..self.words],
            #[cfg(not(target_family = "wasm"))]
            Allocation::Pages(pages) => &bytemuck::cast_slice(pages)[..self.words],
        }
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u128] {
        match &mut self.memory {
            Allocation::Heap(words) => &mut words[..self.words],
            #[cfg(not(target_family = "wasm"))]
            Allocation::Pages(pages) => &mut bytemuck::cast_slice_mut(pages)[..self.words],
        }
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(self)
    }
}

/// The bytes of a file, aligned for `u128`, and perhaps some zeros after them.
pub(crate) type Loaded = Box<dyn AsRef<[u8]> + Send + Sync>;

/// Maps a file on a local disk, and reads any other.
///
/// A mapped file on a network file system kills the process with SIGBUS when another machine replaces
/// it, and on Windows it could be neither replaced nor deleted.
pub(crate) fn load(file: &File) -> io::Result<Loaded> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    if is_local(file) {
        // SAFETY: a finished table is read-only, and slidewise never writes to it: it renames a new
        // file over it, and the mapping keeps the old one. Mapping takes a fifth of the time of
        // reading, and processes share it.
        let pages = unsafe { memmap2::Mmap::map(file) }?;
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        return Ok(Box::new(pages));
    }
    Ok(Box::new(read_whole(file)?))
}

fn read_whole(mut file: &File) -> io::Result<Buffer> {
    let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let mut buffer =
        Buffer::zeroed(length.div_ceil(size_of::<u128>())).ok_or(io::ErrorKind::OutOfMemory)?;
    file.rewind()?;
    file.read_exact(&mut bytemuck::cast_slice_mut(&mut buffer)[..length])?;
    Ok(buffer)
}

/// Linux has no flag for this, and there are fewer usual local file systems than networked ones.
#[cfg(target_os = "linux")]
fn is_local(file: &File) -> bool {
    const LOCAL: [u32; 10] = [
        0xEF53,      // ext2 to ext4
        0x5846_5342, // XFS
        0x9123_683E, // Btrfs
        0x2FC1_2FC1, // ZFS
        0xF2F5_2010, // F2FS
        0xCA45_1A4E, // bcachefs
        0x0102_1994, // tmpfs
        0x794C_7630, // overlayfs
        0x7371_7368, // SquashFS
        0xE0F5_E1E2, // EROFS
    ];
    rustix::fs::fstatfs(file).is_ok_and(|system| LOCAL.contains(&(system.f_type as u32)))
}

#[cfg(target_os = "macos")]
fn is_local(file: &File) -> bool {
    const MNT_LOCAL: u32 = 0x1000;
    rustix::fs::fstatfs(file).is_ok_and(|system| system.f_flags & MNT_LOCAL != 0)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_file_that_was_read_outlives_its_contents() {
        for length in [0, 21, HUGE_PAGE + 4] {
            let bytes: Vec<_> = (1..=251).cycle().take(length).collect();
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(&bytes).unwrap();
            let read = read_whole(&file).unwrap();
            file.set_len(0).unwrap();
            assert!(read.as_ref().starts_with(&bytes));
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn only_known_file_systems_are_mapped() {
        assert!(is_local(&File::open("/dev/shm").unwrap()));
        assert!(!is_local(&File::open("/proc").unwrap()));
    }
}
