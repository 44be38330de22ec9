//! Why an image gave no board.

use std::fmt::{self, Display, Formatter};

use crate::{MAX_PIXELS, MAX_SIDE};

/// Why an image could not be opened, read or drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The image shows no board that could be found.
    NoBoard,
    /// The image shows a grid of numbers that is no board, such as a sudoku or a calendar.
    NotAPuzzle,
    /// The image shows no board whose pieces are those of the finished picture.
    NoMatch,
    /// The image clearly shows a board, whose pieces are not those of the finished picture.
    WrongPicture,
    /// The file is not PNG, JPEG, WebP or GIF.
    Unsupported {
        /// The name of its format, if it is a known one.
        format: Option<&'static str>,
    },
    /// The file is cut short or damaged.
    Damaged {
        /// What the decoder found.
        reason: String,
    },
    /// The image has more than [`MAX_PIXELS`].
    TooLarge {
        /// Its pixels across.
        width: u64,
        /// Its pixels down.
        height: u64,
    },
    /// The system does not give the memory that the image needs.
    OutOfMemory {
        /// How much more it needs.
        bytes: u64,
    },
    /// The bytes do not make up an image of the size.
    BadPixels {
        /// The pixels across.
        width: usize,
        /// The pixels down.
        height: usize,
        /// The number of bytes.
        bytes: usize,
    },
    /// The corners do not go clockwise around a part of the image.
    BadCorners,
    /// The cell that was named as the blank is not on the board.
    BadBlank {
        /// The board's columns.
        width: usize,
        /// The board's rows.
        height: usize,
    },
    /// A side of the board is not from 2 to [`MAX_SIDE`] cells.
    BadSize,
    /// A board to draw is no rectangle with one blank, or a move is not of a tile beside the blank.
    BadBoard,
    /// A board to draw has more cells along a side than the image has room for.
    TooManyCells {
        /// The most that there may be.
        limit: usize,
    },
}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const FORMATS: &str = "PNG, JPEG, WebP or GIF";
        match self {
            Self::NoBoard => write!(f, "no board was found in the image"),
            Self::NotAPuzzle => write!(f, "this does not look like a sliding puzzle"),
            Self::NoMatch => write!(f, "no board with the pieces of that picture was found"),
            Self::WrongPicture => write!(f, "that is not this puzzle's picture"),
            Self::BadBlank { width, height } => {
                write!(f, "the blank must be within the board's {height} rows and {width} columns")
            }
            Self::Unsupported { format: Some(format) } => {
                write!(f, "{format} images cannot be read; save it as {FORMATS}")
            }
            Self::Unsupported { format: None } => write!(f, "this is not a {FORMATS} image"),
            Self::Damaged { reason } => write!(f, "the image is damaged: {reason}"),
            Self::TooLarge { width, height } => {
                let limit = MAX_PIXELS / 1_000_000;
                write!(f, "the image is {width}x{height}, past the limit of {limit} megapixels")
            }
            Self::OutOfMemory { bytes } => write!(
                f,
                "the image needs {} MiB of memory, which the system does not give; scale it down",
                bytes.div_ceil(1 << 20)
            ),
            Self::BadPixels { width, height, bytes } => {
                write!(f, "{bytes} bytes are not {width}x{height} pixels of one to four bytes")
            }
            Self::BadCorners => {
                write!(f, "the corners must go clockwise around the board, within the image")
            }
            Self::BadSize => write!(f, "a board in an image has 2 to {MAX_SIDE} cells a side"),
            Self::BadBoard => write!(f, "the board is malformed, or a move is illegal"),
            Self::TooManyCells { limit } => {
                write!(f, "a drawing in pixels shows at most {limit} cells a side")
            }
        }
    }
}

impl std::error::Error for Error {}
