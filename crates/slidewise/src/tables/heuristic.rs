//! Lower bounds from pattern databases.
//!
//! A *view* looks at the board, perhaps mirrored, and its *value* is the sum of its patterns'
//! distances there.

use std::sync::Arc;

use super::automaton::Automaton;
use super::pattern::Table;
use super::plan::{CellMap, Family, Plan};
use crate::puzzle::{Metric, Position};

/// The tables of a [`Plan`], ready for use.
pub(crate) struct PatternHeuristic {
    pub family: Family,
    pub automaton: Arc<Automaton>,
    pub views: Vec<View>,
}

#[derive(Clone)]
pub(crate) struct View {
    /// Views form two groups, and the highest value of each counts. The second holds those that count
    /// horizontal pushes or, in the single-tile metric, those that look back to the search's root.
    pub is_second: bool,
    /// For each cell, and for each tile's home, the cell that it is in this view.
    pub cells: CellMap,
    pub homes: CellMap,
    pub tables: Vec<Arc<Table>>,
}

impl View {
    /// A position as this view sees it: the home of what stands in each cell, and the blank's cell.
    pub fn sees(&self, position: &Position) -> (CellMap, u32) {
        let mut homes = [0; _];
        for (cell, &home) in position.homes.iter().enumerate() {
            homes[usize::from(self.cells[cell])] = self.homes[usize::from(home)];
        }
        (homes, self.cells[position.blank].into())
    }

    pub fn value(&self, position: &Position) -> usize {
        let (homes, blank) = self.sees(position);
        let homes = &homes[..position.size.cells()];
        self.tables.iter().map(|table| table.distance(homes, blank) as usize).sum()
    }
}

impl PatternHeuristic {
    /// `tables` holds those of the plan, in any order.
    pub fn new(plan: &Plan, tables: &[Arc<Table>], automaton: Arc<Automaton>) -> Self {
        let find = |&pattern| {
            tables.iter().find(|table| table.pattern == pattern).expect("a planned table").clone()
        };
        let views = plan.views.iter().map(|view| View {
            is_second: view.transposed && plan.family.metric == Metric::Multi,
            cells: view.cells,
            homes: view.cells,
            tables: view.patterns.iter().map(find).collect(),
        });
        Self { family: plan.family, automaton, views: views.collect() }
    }

    /// The heuristics that search from `position` to the goal, and from the goal back to it, with the
    /// same views. `other` is for the family of the position's reduced reverse.
    pub fn two_ended(position: &Position, own: &Self, other: &Self) -> [Self; 2] {
        let reversed = position.reversed();
        let (reduced, reduction) = reversed.reduced();
        assert!(
            own.family.metric == Metric::Single
                && other.family == Family::of(&reduced, Metric::Single)
        );
        let looking_back = other.views.iter().map(|view| {
            let cell = |cell: usize| view.cells[reduction.cell(cell % position.size.cells())];
            let homes =
                std::array::from_fn(|home| cell(reversed.home(home % position.size.cells())));
            View { is_second: true, cells: std::array::from_fn(cell), homes, ..view.clone() }
        });
        let views: Vec<_> = own.views.iter().cloned().chain(looking_back).collect();
        [false, true].map(|is_backward| Self {
            automaton: own.automaton.clone(),
            views: views
                .iter()
                .map(|view| View { is_second: view.is_second != is_backward, ..view.clone() })
                .collect(),
            family: own.family,
        })
    }

    /// The highest value in each group of views, given the value of each.
    #[inline(always)]
    pub fn highest(&self, values: impl Iterator<Item = usize>) -> [usize; 2] {
        let (mut first, mut second) = (0, 0);
        for (view, value) in self.views.iter().zip(values) {
            match view.is_second {
                false => first = first.max(value),
                true => second = second.max(value),
            }
        }
        [first, second]
    }

    /// No solution is shorter than this, given the value of each view.
    pub fn combine(&self, values: impl Iterator<Item = usize>) -> usize {
        match (self.family.metric, self.highest(values)) {
            (Metric::Single, [ahead, _]) => ahead,
            (Metric::Multi, [vertical, horizontal]) => alternating(vertical, horizontal),
        }
    }

    /// No solution of `position` is shorter than this.
    pub fn bound(&self, position: &Position) -> usize {
        self.combine(self.views.iter().map(|view| view.value(position)))
    }
}

/// The fewest pushes that hold so many along each axis, given that the axes take turns.
pub(crate) fn alternating(one: usize, other: usize) -> usize {
    (one + other).max((2 * one.max(other)).saturating_sub(1))
}
