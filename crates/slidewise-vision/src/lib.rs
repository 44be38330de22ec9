//! Reads a sliding-tile puzzle from a screenshot or a photo.
//!
//! It finds numbered boards of any design, and picture puzzles with or without their finished
//! picture. Everything runs locally, on the calling thread.
//!
//! ```no_run
//! use slidewise_vision::{Hints, Image, read};
//!
//! let image = Image::decode(&std::fs::read("shot.png")?)?;
//! let reading = read(&image, &Hints::default())?;
//! if reading.is_sure() {
//!     println!("{}", reading.board_text());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assignment;
#[cfg(feature = "files")]
mod drawing;
mod error;
#[cfg(feature = "files")]
mod files;
mod geometry;
mod memory;
mod numbers;
mod pictures;
mod raster;
mod reading;
mod search;
mod spare;

#[cfg(feature = "files")]
pub use drawing::{Drawing, Face};
pub use error::Error;
#[cfg(feature = "files")]
pub use files::{is_image, memory_to_read};
pub use raster::{Image, MAX_PIXELS};
pub use reading::{Doubt, MAX_SIDE, Method, Reading};
pub use search::{Hints, read};
pub use spare::SpareSlot;
