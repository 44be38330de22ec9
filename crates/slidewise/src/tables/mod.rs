//! Tables of distances: indexing, building, and the cache on disk.
//!
//! A [`Family`] of boards has a [`Plan`] for each tier of tables, from small to large. The [`Store`]
//! turns a plan into a [`PatternHeuristic`]. Boards of up to 10 cells have a [`complete`] table instead.

mod automaton;
mod build;
mod cache;
pub(crate) mod census;
pub(crate) mod complete;
mod cost;
mod descent;
mod file;
mod heuristic;
pub(crate) mod order;
mod partition;
mod pattern;
mod plan;
mod shape;
mod store;
mod subset;
pub(crate) mod targets;
#[cfg(test)]
mod tests;
mod transpose;

pub(crate) use automaton::Automaton;
pub use cache::{Cache, TableFile};
pub(crate) use cost::Cost;
pub use file::Damage;
pub(crate) use heuristic::{PatternHeuristic, View, alternating};
pub(crate) use pattern::{Indexing, Table, decode};
pub(crate) use plan::{CellMap, Family, MAX_CELLS, Plan, ViewPlan};
pub(crate) use shape::{RegionField, without_blank};
pub(crate) use store::{FetchError, Store, TableId};
pub(crate) use subset::{NARROW_CELLS, Ranks, bits};
