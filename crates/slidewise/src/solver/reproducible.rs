//! A proof whose finished iterations have the same nodes in every run, on any number of threads.
//!
//! It is textbook IDA*: each iteration goes forward from the root, with the same tables. Its nodes
//! are then the paths that the tables and the automaton allow, in whatever order threads come to them.

use std::time::Duration;

use super::machine::Machine;
use super::route::usual_tables;
use super::tuning::REPORT_INTERVAL;
use crate::budget::{Control, Event};
use crate::optimal::{Search, plain};
use crate::proof::{Bounds, Direction};
use crate::tables::Family;

const OTHER_TABLES: &str = "the best tables do not fit the memory or the time limit, so the counts \
     of nodes hold only for the tables that the report names";

/// Raises the lower bound until it meets the upper one or `control` expires.
pub(super) fn prove(machine: &Machine, bounds: &mut Bounds, control: &Control) {
    bounds.log_only_finished();
    let (family, budget) = (Family::of(&bounds.position, bounds.metric), machine.budget(control));
    let (tiles, tables) = usual_tables(&machine.tables, family, Duration::MAX, &budget).unzip();
    if control.expired() {
        return;
    }
    if tiles.as_ref() != family.tiers().last() {
        control.report(Event::Warning(OTHER_TABLES));
    }
    // The part of an iteration that a checkpoint holds is searched again, to be counted.
    bounds.turn(Direction::Forward);
    bounds.open.clear();
    let Some(tables) = tables else {
        return plain::search(bounds, u64::MAX, control, budget.threads);
    };
    let mut search = Search::new(tables, vec![bounds.clone()], u64::MAX).without_frontier();
    while search.running() > 0 && !control.expired() {
        search.run(&control.within(REPORT_INTERVAL), budget.threads);
        let so_far = search.bounds(0);
        let (lower_bound, nodes) = (so_far.lower(), so_far.nodes);
        search.expect_nodes(nodes as f64, &machine.search_budget(control));
        control.report(Event::Searching { lower_bound, nodes, remaining: None });
    }
    *bounds = search.all_bounds().remove(0);
}
