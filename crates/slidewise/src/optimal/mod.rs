//! The searches that prove: iterative-deepening A* (Korf 1985) in either metric.
//!
//! [`Search`] is guided by tables and is the one that matters for speed. [`plain`] needs no table
//! and takes any size, which suits first answers and shallow boards. Both narrow a position's
//! [`Bounds`](crate::proof::Bounds).
//! A long single-tile search hands nearly all of its nodes to a [`refuter`], which reads the tables
//! through a [`move_cache`]. A [`scout`] looks for its solution first. For a hard board, [`TwoEnded`] runs one search from each end.

mod atomic_words;
mod deepening;
mod downhill;
pub(crate) mod estimate;
mod expand;
mod filter;
mod frontier;
mod move_cache;
mod node;
pub(crate) mod plain;
mod refuter;
mod refuter_node;
mod scout;
mod search;
mod split;
#[cfg(test)]
mod tests;
mod to_target;
mod transitions;
mod transpositions;
mod tree;
mod two_ended;
mod worker;

pub(crate) use deepening::Effort;
pub(crate) use search::Search;
pub(crate) use split::split;
pub(crate) use to_target::TargetSearch;
pub(crate) use two_ended::{TwoEnded, WeightSplit};
