//! The memory that a reading takes, so that it is refused before an allocation can abort it.

use crate::Error;

/// The bytes that the search takes beside an image of so many `pixels`, at three bytes each.
pub(crate) fn search_bytes(pixels: u64) -> u64 {
    /// The networks and their work on the cells of the largest board.
    const FIXED: u64 = 6 << 20;
    /// Views take so much for each pixel, until their own limits on size bound them.
    const VIEWS_PER_PIXEL: u64 = 80;
    const LARGEST_VIEWS: u64 = 42 << 20;
    // The halves, quarters and so on are a third of the image.
    FIXED + pixels + (VIEWS_PER_PIXEL * pixels).min(LARGEST_VIEWS)
}

/// Fails unless the system would give so many more `bytes`. None of them is touched.
pub(crate) fn ensure_room(bytes: u64) -> Result<(), Error> {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    // The compiler may remove an allocation that is never used.
    std::hint::black_box(probe);
    reserved.map_err(|_| Error::OutOfMemory { bytes })
}
