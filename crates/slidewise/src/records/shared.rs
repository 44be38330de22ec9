//! The fields of the records that `slidewise-blocks` writes too, so that both engines give the same
//! JSON. They are written in the order of their declaration.
//!
//! Each engine brings its own types: `M` for moves, `F` for why there is no solution, and `B` for a
//! board. This module is no part of the library's interface for other programs.

#![allow(missing_docs, reason = "docs/command-line.md describes the fields")]

use std::time::Duration;

use serde::Serialize;

use super::Seconds;
use crate::{Distance, Iteration, Notation};

/// What is known of a distance. It serializes as the proven `distance` and its bounds.
#[derive(Clone, Copy, Serialize)]
pub struct Bounds {
    distance: Option<usize>,
    lower_bound: Option<usize>,
    upper_bound: Option<usize>,
}

impl Bounds {
    /// An unsolvable board has no lower bound, and a board with no known solution no upper bound.
    pub fn new(lower_bound: Option<usize>, upper_bound: Option<usize>) -> Self {
        let distance = lower_bound.filter(|_| lower_bound == upper_bound);
        Self { distance, lower_bound, upper_bound }
    }

    /// Whether moves reach the goal, if that is known.
    fn solvable(self) -> Option<bool> {
        if self.lower_bound.is_some() { self.upper_bound.map(|_| true) } else { Some(false) }
    }
}

impl From<Distance> for Bounds {
    fn from(distance: Distance) -> Self {
        let (lower_bound, upper_bound) = distance.bounds().unzip();
        Self::new(lower_bound, upper_bound)
    }
}

/// What a search cost.
#[derive(Serialize)]
pub struct Search {
    nodes: u64,
    /// The nodes that the iterations generated, if they are listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    generated: Option<u64>,
    seconds: Seconds,
    #[serde(skip_serializing_if = "Option::is_none")]
    iterations: Option<Vec<Iteration>>,
}

impl Search {
    pub fn new(nodes: u64, elapsed: Duration, iterations: Option<&[Iteration]>) -> Self {
        let generated = iterations.map(|all| all.iter().map(|it| it.generated).sum());
        Self { nodes, generated, seconds: Seconds(elapsed), iterations: iterations.map(Vec::from) }
    }
}

/// How a record counts and writes moves.
#[derive(Clone, Copy, Serialize)]
pub struct Counting {
    pub metric: &'static str,
    pub notation: Notation,
}

#[derive(Serialize)]
pub struct Check<F> {
    pub solvable: Option<bool>,
    #[serde(flatten)]
    pub failure: Option<F>,
}

#[derive(Serialize)]
pub struct Proof {
    solvable: Option<bool>,
    metric: &'static str,
    length: Option<usize>,
    lower_bound: Option<usize>,
    upper_bound: Option<usize>,
    optimal: bool,
    #[serde(flatten)]
    search: Search,
}

impl Proof {
    pub fn new(bounds: Bounds, metric: &'static str, search: Search) -> Self {
        let Bounds { distance: length, lower_bound, upper_bound } = bounds;
        let (solvable, optimal) = (bounds.solvable(), length.is_some());
        Self { solvable, metric, length, lower_bound, upper_bound, optimal, search }
    }
}

#[derive(Serialize)]
pub struct Solution<M, F> {
    solvable: Option<bool>,
    #[serde(flatten)]
    counting: Counting,
    length: Option<usize>,
    lower_bound: Option<usize>,
    optimal: bool,
    moves: Option<M>,
    #[serde(flatten)]
    search: Search,
    #[serde(flatten)]
    failure: Option<F>,
}

impl<M, F> Solution<M, F> {
    pub fn new(bounds: Bounds, counting: Counting, search: Search, moves: Result<M, F>) -> Self {
        let Bounds { distance, lower_bound, upper_bound: length } = bounds;
        let (solvable, optimal) = (bounds.solvable(), distance.is_some());
        let (moves, failure) = moves.map_or_else(|why| (None, Some(why)), |it| (Some(it), None));
        Self { solvable, counting, length, lower_bound, optimal, moves, search, failure }
    }
}

#[derive(Serialize)]
pub struct Hint<M, F> {
    pub solvable: Option<bool>,
    #[serde(flatten)]
    pub counting: Counting,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub proven: bool,
    pub opening: Option<M>,
    pub choices: Vec<Choice<M>>,
    #[serde(flatten)]
    pub failure: Option<F>,
}

#[derive(Serialize)]
pub struct Choice<M> {
    pub r#move: M,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub optimal: bool,
}

#[derive(Serialize)]
pub struct Verdict<B> {
    pub solvable: Option<bool>,
    pub solves: bool,
    pub illegal_move: Option<usize>,
    pub reason: Option<String>,
    pub solves_in_notation: Option<Notation>,
    pub end: B,
    #[serde(flatten)]
    pub counting: Counting,
    pub length: usize,
    pub single_length: usize,
    pub multi_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece_length: Option<usize>,
    #[serde(flatten)]
    pub bounds: Bounds,
    pub optimal: bool,
    pub excess: Option<usize>,
    pub first_wasted_move: Option<usize>,
    pub remaining: Option<usize>,
}
