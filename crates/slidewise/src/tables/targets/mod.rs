//! Pattern databases for targets (Culberson and Schaeffer 1998), with the blank's cell in the index.
//!
//! A table follows some of a target's groups and takes all other tiles to be alike. Where few tiles
//! matter, most moves are of other tiles, so a table counts every move, and the highest table is the
//! bound. Where most tiles matter, tables that count only their own tiles' moves add up to more.
//!
//! An entry is a byte: the distance plus 1, or 0 if it is not known. Its index is the [`rank`] of
//! each group's cells, and last the blank's cell, as the digits of one number. That wastes the
//! entries in which two tiles share a cell, but takes no time to work out.

mod abstraction;
mod build;
mod heuristic;
mod plan;
mod sets;
mod tier;

pub(crate) use abstraction::Abstraction;
pub(crate) use heuristic::TargetHeuristic;
pub(crate) use plan::TargetPlan;
pub(crate) use sets::{MAX_CELLS, rank, subsets};
pub(crate) use tier::TargetTier;
