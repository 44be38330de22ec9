//! The windowed solver, for boards of any size. It runs a narrow beam [`search`] in one window of
//! the board at a time.
//!
//! An [`Attempt`] first [`sort`]s the tiles to near their homes, and then [`settle`]s them row by
//! row. On a lightly shuffled board, or with time enough, the learned beam does the work of either
//! stage or both: see [`descend`].

mod attempt;
mod descend;
mod pace;
mod partial;
mod paths;
mod search;
mod settle;
mod sort;
pub(crate) mod weights;

pub(crate) use attempt::Attempt;
pub(super) use attempt::looks_shuffled;
pub(super) use descend::BUCKETS_PER_NODE;
pub(crate) use pace::Pace;
pub(super) use partial::solve_part;
pub(super) use search::WindowSearch;
