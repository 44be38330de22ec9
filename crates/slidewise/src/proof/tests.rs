//! Units of proof against complete tables, and the log of iterations against single ones.

use std::sync::Arc;
use std::time::Duration;

use serde_json::json;

use super::*;
use crate::Error;
use crate::budget::{Budget, Control};
use crate::optimal::{Search, plain, split};
use crate::puzzle::{Metric, Position};
use crate::simd::Level;
use crate::tables::complete::Complete;
use crate::tables::{Family, PatternHeuristic, Plan, Store};
use crate::testing::{Random, heuristic, size, solves};

fn coverage(position: &Position, threshold: usize) -> Coverage {
    Coverage::new(Bounds::at_threshold(position.clone(), Metric::Single, threshold))
}

fn issue(coverage: &mut Coverage, tables: &PatternHeuristic, count: usize) -> Vec<Unit> {
    let plan = UnitPlan { tables: TableChoice { tiles: 0, views: Vec::new() }, node_limit: 0 };
    coverage.issue(&plan, |open| split(tables, open, count))
}

/// The outcome of a search for at most so long. With no time, it ends at its first pause.
fn search(unit: &Unit, tables: &Arc<PatternHeuristic>, time: Duration) -> UnitOutcome {
    let mut search = Search::new(tables.clone(), vec![unit.bounds().unwrap()], u64::MAX);
    search.run(&Control::UNLIMITED.within(time), 1);
    unit.outcome(&search.all_bounds()[0], Duration::ZERO)
}

fn outcomes(
    position: &Position,
    threshold: usize,
    tables: &Arc<PatternHeuristic>,
) -> Vec<UnitOutcome> {
    let units = issue(&mut coverage(position, threshold), tables, 4);
    units.iter().map(|unit| search(unit, tables, Duration::MAX)).collect()
}

fn changed<T: serde::Serialize + serde::de::DeserializeOwned>(
    message: &T,
    field: &str,
    value: serde_json::Value,
) -> T {
    let mut json = serde_json::to_value(message).unwrap();
    json[field] = value;
    serde_json::from_value(json).unwrap()
}

#[test]
fn units_that_are_split_again_and_searched_with_any_tables_give_the_distance() {
    let (mut random, mut split_again) = (Random::new(1), 0);
    for (size, blank_home) in [(size(2, 2), 0), (size(3, 3), 1), (size(2, 5), 2)] {
        let family = Family { size, blank_home, metric: Metric::Single };
        let table = Complete::build(size, blank_home, Metric::Single);
        let tables = [(1, 2), (2, 12), (3, 6)].map(|(tiles, pruning)| {
            let plan = Plan { pruning, ..family.plan(tiles) };
            Arc::new(Store::new(None, Level::best()).fetch(&plan, &Budget::unlimited(1)).unwrap())
        });
        for _ in 0..30 {
            let position = random.position(size, blank_home);
            let distance = table.find(&position).distance();
            for threshold in [distance.saturating_sub(2), distance].into_iter().filter(|&it| it > 0)
            {
                let (mut coverage, mut units) = (coverage(&position, threshold), Vec::new());
                while !coverage.is_settled() {
                    let new = issue(&mut coverage, &tables[random.below(3)], 1 + random.below(6));
                    split_again += usize::from(!units.is_empty() && !new.is_empty());
                    units.extend(new);
                    if !coverage.is_settled() {
                        let unit = units.swap_remove(random.below(units.len()));
                        coverage.merge(&search(&unit, &tables[random.below(3)], Duration::ZERO));
                    }
                }
                let bounds = coverage.bounds();
                assert_eq!(bounds.lower(), distance, "{position:?}");
                assert_eq!(bounds.moves().is_some(), threshold == distance);
                assert!(bounds.moves().is_none_or(|moves| solves(&position, moves)));
            }
        }
    }
    assert!(split_again > 0);
}

#[test]
fn an_outcome_that_is_lost_repeated_damaged_or_of_another_iteration_raises_no_bound() {
    let (mut random, mut checked) = (Random::new(2), 0);
    let family = Family { size: size(3, 3), blank_home: 0, metric: Metric::Single };
    let (table, tables) =
        (Complete::build(family.size, 0, Metric::Single), heuristic(family, 1, Level::best()));
    for _ in 0..100 {
        let position = random.position(family.size, 0);
        let distance = table.find(&position).distance();
        let mut coverage = coverage(&position, distance);
        let units = issue(&mut coverage, &tables, 4);
        // Each outcome with a solution is lost, so that only a fault can end the iteration.
        let (lost, refuted): (Vec<_>, Vec<_>) = (units.iter())
            .map(|unit| search(unit, &tables, Duration::MAX))
            .partition(|it| serde_json::to_value(it).unwrap()["finding"] != "refuted");
        assert!(refuted.iter().all(|outcome| coverage.merge(outcome)));

        let mut strays = [refuted, outcomes(&position, distance - 2, &tables)].concat();
        // The same branches, refuted at a lower threshold and from another board.
        let mut other = position.homes.to_vec();
        let tiles: Vec<_> = position.tiles().map(|(cell, _)| cell).collect();
        other.swap(tiles[0], tiles[1]);
        for (field, value) in [("threshold", json!(distance - 2)), ("homes", json!(other))] {
            let altered = units.iter().map(|unit| changed(unit, field, value.clone()));
            let readable = altered.filter(|unit| unit.bounds().is_ok());
            strays.extend(readable.map(|unit| search(&unit, &tables, Duration::MAX)));
        }
        assert!(!strays.iter().any(|outcome| coverage.merge(outcome)));
        let damages = [json!({"open": []}), json!({"open": ["UUU U"]}), json!({"solved": "UD"})];
        for outcome in &lost {
            assert!(coverage.merge(&changed(outcome, "finding", damages[random.below(3)].clone())));
            checked += 1;
        }

        // What a checkpoint would hold now still leads to the optimum.
        assert_eq!(coverage.bounds().lower(), distance);
        assert_eq!(coverage.is_settled(), units.is_empty());
        let mut rest = Search::new(tables.clone(), vec![coverage.bounds()], u64::MAX);
        rest.run(&Control::UNLIMITED, 1);
        assert_eq!(rest.bounds(0).upper(), distance);
    }
    assert!(checked > 50, "{checked}");
}

#[test]
fn the_units_of_a_refutation_have_each_of_its_nodes_once() {
    let family = Family { size: size(4, 4), blank_home: 0, metric: Metric::Single };
    let (tables, position) =
        (heuristic(family, 3, Level::best()), Random::new(6).position(family.size, 0));
    let mut bounds = Bounds::new(position.clone(), Metric::Single);
    bounds.keep_log();
    let mut whole = Search::new(tables.clone(), vec![bounds], u64::MAX).without_frontier();
    whole.run(&Control::UNLIMITED, 3);
    let iterations = whole.bounds(0).take_report().1;
    assert!(iterations.len() > 2 && !iterations.last().unwrap().is_finished, "{iterations:?}");

    for Iteration { threshold, nodes, .. } in iterations.into_iter().filter(|it| it.is_finished) {
        let mut coverage = coverage(&position, threshold);
        let units = issue(&mut coverage, &tables, 20);
        assert!(units.iter().all(|unit| coverage.merge(&search(unit, &tables, Duration::MAX))));
        // Each unit counts the root, and the split does not.
        assert_eq!(coverage.counts().nodes + 1, nodes + units.len() as u64);
        assert_eq!(coverage.bounds().lower(), threshold + 2);
    }
}

#[test]
fn a_search_without_tables_logs_the_same_nodes_on_any_number_of_threads() {
    for (metric, walk) in [(Metric::Single, 50), (Metric::Multi, 24)] {
        let position = Random::new(3).walk(size(4, 4), 0, walk);
        let [one, three] = [1, 3].map(|threads| {
            let mut bounds = Bounds::new(position.clone(), metric);
            // As many nodes as make it share its iterations among threads.
            bounds.nodes = 1 << 20;
            bounds.keep_log();
            plain::search(&mut bounds, u64::MAX, &Control::UNLIMITED, threads);
            let iterations = bounds.take_report().1;
            assert_eq!(iterations.iter().map(|it| it.nodes).sum::<u64>(), bounds.nodes - (1 << 20));
            let finished = iterations.iter().filter(|it| it.is_finished);
            finished.map(|it| (it.threshold, it.nodes)).collect::<Vec<_>>()
        });
        assert!(one == three && one.last().unwrap().1 > 1000, "{one:?} {three:?}");
    }
}

#[test]
fn a_unit_of_format_1_is_read_and_any_other_is_refused() {
    let unit: Unit = serde_json::from_value(json!({
        "version": 2, "width": 2, "height": 2, "blank": 1, "homes": [1, 0, 2, 3], "threshold": 1,
        "branches": ["- UR"], "plan": {"tables": {"tiles": 3, "views": [0]}, "node_limit": 9},
    }))
    .unwrap();
    let outcome = |unit: &Unit| {
        let solver = crate::Solver::with(crate::Resources::new().cache(None));
        solver.search_unit(unit, &crate::Options::new()).map(serde_json::to_value)
    };
    assert_eq!(outcome(&unit).unwrap().unwrap()["finding"], json!({"solved": "R"}));
    let faults = [
        ("version", json!(1)),
        ("width", json!(3)),
        ("blank", json!(4)),
        ("blank", json!(3)),
        ("homes", json!([1, 0, 2, 2])),
        ("branches", json!([])),
        ("branches", json!(["D U"])),
        ("branches", json!(["UR D"])),
    ];
    for (field, value) in faults {
        assert!(matches!(outcome(&changed(&unit, field, value)), Err(Error::Unit(_))), "{field}");
    }
}
