//! What is known about a board's distance, and the forms in which that leaves the process: a
//! checkpoint for a later run, units for other machines, and a report for the user.

mod bounds;
mod branch;
mod checkpoint;
mod coverage;
mod report;
mod resumable;
#[cfg(test)]
mod tests;
mod unit;

pub(crate) use bounds::Bounds;
pub(crate) use branch::Branch;
pub(crate) use checkpoint::Checkpoint;
pub(crate) use coverage::{Coverage, Pieces};
pub(crate) use report::{Counts, Route};
pub use report::{Direction, Iteration};
pub(crate) use resumable::Resumable;
pub use unit::{Cluster, Unit, UnitOutcome};
pub(crate) use unit::{TableChoice, UnitPlan};
