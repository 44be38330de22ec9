//! Why some text is not a sequence of moves.

use crate::{Move, Remedy};

/// Why some text is not a sequence of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// Something is not a move in this notation.
    #[error("cannot read move {}, at character {}: {reason}", index + 1, offset + 1)]
    #[non_exhaustive]
    Unreadable {
        /// How many single-tile moves came before it.
        index: usize,
        /// How many characters came before it.
        offset: usize,
        /// What is wrong.
        reason: String,
        /// The setting that may mend it.
        remedy: Option<Remedy>,
    },
    /// A tile is named that cannot slide, or cannot slide in the direction that is named with it.
    #[error("move {} is illegal: tile {label} {}", index + 1, match only_way {
        Some(step) => format!("can only slide {}", format!("{step:?}").to_lowercase()),
        None => "is not next to the blank".into(),
    })]
    #[non_exhaustive]
    Stuck {
        /// How many moves came before it.
        index: usize,
        /// The tile's number on the board.
        number: u16,
        /// What the text calls the tile.
        label: String,
        /// The way that it can slide, if it is next to the blank.
        only_way: Option<Move>,
    },
}

impl MovesError {
    /// The setting that may mend it.
    pub fn remedy(&self) -> Option<&Remedy> {
        match self {
            Self::Unreadable { remedy, .. } => remedy.as_ref(),
            Self::Stuck { .. } => None,
        }
    }
}
