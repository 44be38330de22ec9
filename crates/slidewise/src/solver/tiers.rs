//! The tiers of tables for ordinary goals and for targets, behind one interface for the
//! [policy](super::table_policy). The searches and the formats of the two stay apart.

use std::io;
use std::sync::Arc;

use super::tuning::{COMPLETE_TABLE_PER_ORDER, TARGET_SEARCH_WEIGHT};
use crate::budget::Budget;
use crate::tables::complete::{self, Complete};
use crate::tables::targets::{TargetHeuristic, TargetPlan, TargetTier};
use crate::tables::{Cost, Family, FetchError, PatternHeuristic, Plan, Store, TableId};

/// Names one sequence of tiers, from cheap and weak to costly and strong. All boards that can share
/// their tables have the same ladder.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Ladder {
    Family(Family),
    Target(Arc<TargetPlan>),
}

impl From<Family> for Ladder {
    fn from(family: Family) -> Self {
        Self::Family(family)
    }
}

impl From<&Self> for Ladder {
    fn from(ladder: &Self) -> Self {
        ladder.clone()
    }
}

impl Ladder {
    pub fn tiers(&self) -> Arc<[Tier]> {
        match *self {
            Self::Family(family) => {
                let plans = family.tiers().iter().map(|&tiles| Tier::Patterns(family.plan(tiles)));
                let is_small = family.size.cells() <= complete::MAX_CELLS && !family.size.is_line();
                plans.chain(is_small.then_some(Tier::Complete(family))).collect()
            }
            Self::Target(ref plan) => plan.tiers.iter().cloned().map(Tier::Target).collect(),
        }
    }

    /// The seconds of building that one second of search pays for.
    pub fn search_weight(&self) -> u32 {
        if matches!(self, Self::Target(_)) { TARGET_SEARCH_WEIGHT } else { 1 }
    }
}

/// The tables of one tier, before they are built or read.
pub(super) enum Tier {
    Patterns(Plan),
    /// The distance of every board of a small family.
    Complete(Family),
    Target(TargetTier),
}

/// The tables of one tier, ready for use.
#[derive(Clone, Default)]
pub(super) enum Tables {
    #[default]
    None,
    Patterns(Arc<PatternHeuristic>),
    Complete(Arc<Complete>),
    Target(Arc<TargetHeuristic>),
}

impl Tier {
    /// About what [`fetch`](Self::fetch) would take.
    pub fn cost(&self, store: &Store, threads: usize) -> Cost {
        match self {
            Self::Patterns(plan) => store.cost(plan, threads),
            Self::Complete(family) => {
                let orders: u32 = (1..=family.size.cells() as u32).product();
                Cost { time: COMPLETE_TABLE_PER_ORDER * orders, memory: 0 }
            }
            Self::Target(tier) => tier.cost(store, threads),
        }
    }

    /// Those of its tables that the store holds once they are fetched.
    pub fn table_ids(&self) -> Vec<TableId> {
        match self {
            Self::Patterns(plan) => plan.patterns().into_iter().map(TableId::Pattern).collect(),
            Self::Complete(_) => Vec::new(),
            Self::Target(tier) => tier.abstractions().cloned().map(TableId::Target).collect(),
        }
    }

    pub fn fetch(&self, store: &Store, budget: &Budget) -> Result<Tables, FetchError> {
        Ok(match self {
            Self::Patterns(plan) => Tables::Patterns(store.fetch(plan, budget)?.into()),
            &Self::Complete(Family { size, blank_home, metric }) => {
                Tables::Complete(Complete::build(size, blank_home, metric).into())
            }
            Self::Target(tier) => Tables::Target(tier.fetch(store, budget)?.into()),
        })
    }

    /// Whether any of its tables belongs in a cache.
    pub fn is_stored(&self) -> bool {
        match self {
            Self::Patterns(plan) => Store::stores_any(plan),
            Self::Complete(_) => false,
            Self::Target(tier) => tier.abstractions().any(|it| it.is_stored()),
        }
    }

    /// Writes those of its fetched tables that belong in the cache and are not there.
    pub fn save(&self, store: &Store, budget: &Budget) -> io::Result<()> {
        match self {
            Self::Patterns(plan) => store.save(plan, budget),
            Self::Complete(_) => Ok(()),
            Self::Target(tier) => tier.save(store, budget),
        }
    }
}
