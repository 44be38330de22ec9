//! Searches that find short solutions on any board, without a proof.
//!
//! The modules form layers. Each uses only those in its own row or further down, with no circle.
//!
//! | Layer | Modules |
//! |---|---|
//! | Choosing a solver | [`to_target`] for a target, [`strategy`] for an ordinary goal |
//! | Spending a time limit | [`rounds`] on a random board, [`retrace`] on a shuffled one, [`shorten`](mod@shorten) on given moves |
//! | Making one solution | [`pipeline`], phase by phase; [`colours`] for identical tiles |
//! | The phases | [`descend`], [`cycles`], [`swaps`], [`windowed`], [`construct`](mod@construct) |
//! | Their tools | The [`learned`] beam search, [`carry`], [`insertion`], [`run`], [`draft`], [`frame`] |
//!
//! A *random* board is any permutation, so its tiles are far from home. A *shuffled* board is the
//! goal after a random walk of the blank, so its tiles are near home.

#![allow(missing_docs, reason = "only the fitting tools can see any item here")]

pub(crate) mod carry;
mod colours;
pub(crate) mod construct;
mod cycles;
mod descend;
pub(crate) mod draft;
#[cfg(feature = "unstable-fitting")]
pub mod fitting;
pub(crate) mod frame;
mod insertion;
pub(crate) mod learned;
mod pace;
mod pipeline;
mod retrace;
mod rounds;
mod run;
mod shorten;
mod strategy;
mod swaps;
#[cfg(test)]
mod tests;
pub(crate) mod to_target;
mod weights;
mod windowed;

pub(crate) use construct::construct;
pub(crate) use retrace::{has_long_walks, retrace_long_walk};
pub(crate) use shorten::shorten;
pub(crate) use strategy::improve;
