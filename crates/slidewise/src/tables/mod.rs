//! Tables of distances: indexing, building, and the cache on disk.
//!
//! A [`Family`] of boards has a [`Plan`] for each rung of its ladder. The [`Shelf`] turns a plan
//! into a [`Heuristic`]. Boards of up to 10 cells have a [`complete`] table instead.

mod automaton;
mod build;
mod cache;
pub(crate) mod complete;
mod file;
mod heuristic;
mod order;
mod partition;
mod pattern;
mod plan;
mod shape;
mod shelf;
#[cfg(test)]
mod tests;

pub(crate) use automaton::Automaton;
pub use cache::{Cache, TableFile};
pub use file::Damage;
pub(crate) use heuristic::{Heuristic, Probe, Reader, alternating};
pub(crate) use plan::{Family, MAX_CELLS, Plan, ViewPlan};
pub(crate) use shelf::Shelf;
