//! For students: how many boards lie at each distance.

mod census;
pub(crate) mod layers;
mod orders;

pub use census::{Census, census};
