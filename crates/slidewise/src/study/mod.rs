//! For students: textbook algorithms and heuristics side by side, and how many boards lie at each distance.

mod bounds;
mod census;
mod compare;
mod means;
mod textbook;
mod trace;

pub use bounds::{LowerBounds, bounds};
pub use census::{Census, census};
pub use compare::{Algorithm, Outcome, Trial, compare};
pub use means::{DepthRow, Means, compare_depths};
pub use textbook::Heuristic;
pub use trace::{Expansion, trace};
