//! The one error of the solver and of all that builds on it.

use std::path::PathBuf;

use crate::quantities::format_bytes;
use crate::{GoalMismatch, IllegalMove, MovesError, Size, Unsolvable};

/// Why the solver has no answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No moves reach the goal.
    #[error("the board is unsolvable. {0}")]
    Unsolvable(Unsolvable),
    /// The goal and the board differ in size.
    #[error(transparent)]
    Goal(#[from] GoalMismatch),
    /// A given move cannot be made.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// Given text is not a sequence of moves.
    #[error(transparent)]
    Moves(#[from] MovesError),
    /// The work was cancelled or ran out of time, and has no partial answer to give.
    #[error("stopped before the work was complete")]
    Stopped,
    /// The work does not fit in the memory allowed.
    #[error("this needs at least {} of memory, and {} are allowed", format_bytes(*needed), format_bytes(*allowed))]
    #[non_exhaustive]
    Memory {
        /// The bytes needed.
        needed: u64,
        /// The bytes allowed.
        allowed: u64,
    },
    /// Tables were asked for on a size that has none.
    #[error("{0} boards are solved without tables in this metric")]
    NoTables(Size),
    /// Tables were asked for, and one that belongs in the cache could not be written there.
    #[error("cannot store the tables in {}: {reason}", folder.display())]
    #[non_exhaustive]
    NotStored {
        /// The cache's folder.
        folder: PathBuf,
        /// Why the write failed.
        reason: String,
    },
    /// Something that needs one solved board was asked for with a [`Target`](crate::Target).
    #[error("{0} needs one solved board, so its goal cannot ignore cells or repeat tiles")]
    NotForTargets(&'static str),
    /// A stage of the user's own [order](crate::StageOrder) does not fit the goal.
    #[error("stage {number}: {reason}")]
    #[non_exhaustive]
    Stages {
        /// Which stage, counted from 1.
        number: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// A [`Unit`](crate::Unit) cannot be searched, for this reason.
    #[error("cannot search the unit of proof: {0}")]
    Unit(&'static str),
    /// The checkpoint cannot be used. It has been left as it was.
    #[error("checkpoint {}: {reason}", path.display())]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
}
