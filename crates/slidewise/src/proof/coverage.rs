//! The account of an iteration that is searched in units.
//!
//! **Why it is exact.** No solution is shorter than the threshold. Suppose that one is as long, and
//! take the alphabetically first, which no search cuts from a [`Branch`]. At first it lies in an open
//! branch. A branch leaves the account only by a split, or by the outcome of the very unit that holds
//! it, and each of those gives a solution or branches in which that one still lies. So the account
//! becomes empty only if there is none. An outcome that is lost leaves its unit in the account, and
//! one that comes twice, or is of another board, direction or threshold, matches no unit there.

use std::collections::BTreeMap;

use super::bounds::Bounds;
use super::branch::Branch;
use super::report::Counts;
use super::unit::{Unit, UnitOutcome, UnitPlan};
use crate::puzzle::Move;

pub(crate) struct Coverage {
    /// The iteration's bounds. Their open branches are those that no unit holds.
    iteration: Bounds,
    /// The branches of each unit whose outcome has not come, by its key.
    units: BTreeMap<u64, Vec<Branch>>,
}

/// What is left of some branches after a split.
#[derive(Default)]
pub(crate) struct Pieces {
    /// The branches for each unit.
    pub units: Vec<Vec<Branch>>,
    /// A solution within the threshold, if the split came upon one.
    pub solution: Option<Vec<Move>>,
    /// The work that it took.
    pub counts: Counts,
}

impl Coverage {
    /// The bounds are [at a threshold](Bounds::at_threshold), in the single-tile metric.
    pub fn new(mut iteration: Bounds) -> Self {
        if iteration.open.is_empty() {
            iteration.open.push(Branch::ROOT);
        }
        Self { iteration, units: BTreeMap::new() }
    }

    /// Whether the iteration is solved or refuted.
    pub fn is_settled(&self) -> bool {
        self.iteration.is_settled()
    }

    pub fn counts(&self) -> Counts {
        self.iteration.counts()
    }

    /// How many units await their outcome.
    pub fn waiting(&self) -> usize {
        self.units.len()
    }

    /// Makes units of the branches that none holds. `split` gets them as the open ones of bounds.
    pub fn issue(&mut self, plan: &UnitPlan, split: impl FnOnce(&Bounds) -> Pieces) -> Vec<Unit> {
        if self.is_settled() || self.iteration.open.is_empty() {
            return Vec::new();
        }
        let Pieces { units, solution, counts } = split(&self.iteration);
        self.iteration.count(counts);
        if let Some(moves) = solution {
            self.iteration.offer(moves);
            return Vec::new();
        }
        self.iteration.open.clear();
        let enter = |branches: Vec<Branch>| {
            let (root, threshold) = (&self.iteration.position, self.iteration.lower());
            let unit = Unit::new(root, threshold, &branches, plan.clone());
            self.units.insert(unit.key(), branches);
            unit
        };
        let units = units.into_iter().map(enter).collect();
        self.refute_if_empty();
        units
    }

    /// Takes in an outcome, and says whether it was awaited. If it is damaged, its unit is open again.
    pub fn merge(&mut self, outcome: &UnitOutcome) -> bool {
        let Some(branches) = self.units.remove(&outcome.unit) else { return false };
        let open = outcome.apply(&mut self.iteration).unwrap_or(branches);
        self.iteration.open.extend(open);
        self.iteration.count(Counts { nodes: outcome.nodes, generated: outcome.generated });
        self.refute_if_empty();
        true
    }

    fn refute_if_empty(&mut self) {
        if !self.is_settled() && self.units.is_empty() && self.iteration.open.is_empty() {
            self.iteration.refute();
        }
    }

    /// The iteration's bounds, with all branches that are not refuted. Any search can go on from them.
    pub fn bounds(&self) -> Bounds {
        let mut bounds = self.iteration.clone();
        match self.is_settled() {
            true => bounds.open.clear(),
            false => bounds.open.extend(self.units.values().flatten().cloned()),
        }
        bounds
    }
}
