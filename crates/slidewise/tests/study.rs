//! The census and the textbook algorithms, against an obvious search and published figures.

mod obvious;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use obvious::{METRICS, distances, size, solver};
use slidewise::study::{
    Algorithm, DepthRow, Heuristic, Outcome, Trial, bounds, census, compare, compare_depths, trace,
};
use slidewise::{
    Board, Cancel, Error, Event, Goal, Metric, Options, Resources, Scrambles, Selection, Solver,
};

#[test]
fn a_census_agrees_with_breadth_first_search_for_any_goal() {
    for (width, height) in [(2, 1), (1, 5), (30, 1), (2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3)]
    {
        let size = size(width, height);
        let goals = Scrambles::new(size, &Goal::Spiral, 3).unwrap();
        for goal in goals.take(if size.cells() == 9 { 2 } else { 5 }) {
            for metric in METRICS {
                let known = distances(&goal, metric);
                let options = Options::new().goal(goal.clone()).metric(metric);
                let found = census(&solver(), size, &options).unwrap();
                let mut counts = vec![0; known.values().max().unwrap() + 1];
                known.values().for_each(|&distance| counts[distance] += 1);
                assert_eq!(found.counts, counts, "{goal:?} {metric:?}");
                assert_eq!(found.farthest.len() as u64, counts[counts.len() - 1]);
                assert!(found.farthest.is_sorted_by(|a, b| a.tiles() < b.tiles()));
                assert!(found.farthest.iter().all(|board| known[board] == counts.len() - 1));
            }
        }
    }
    assert_eq!(census(&solver(), size(1, 1), &Options::new()).unwrap().counts, [1]);
}

#[test]
fn the_census_of_twelve_cells_has_the_published_ends() {
    for (metric, greatest, farthest) in [(Metric::Single, 53, 18), (Metric::Multi, 33, 5)] {
        let done = Arc::new(Mutex::new(Vec::new()));
        let log = done.clone();
        let options = Options::new().metric(metric).observe(move |event| {
            if let Event::Building { done, .. } = event {
                log.lock().unwrap().push(done);
            }
        });
        let found = census(&solver(), size(4, 3), &options).unwrap();
        assert_eq!(found.counts.iter().sum::<u64>(), 239_500_800);
        assert_eq!((found.counts.len() - 1, found.farthest.len()), (greatest, farthest));
        let done = done.lock().unwrap();
        assert!(done.is_sorted() && done.last() == Some(&1.0));
    }
}

#[test]
fn a_census_keeps_its_limits() {
    let small = Solver::with(Resources::new().cache(None).memory(50 << 20));
    for (width, height) in [(4, 3), (4, 4), (256, 256)] {
        let refused = census(&small, size(width, height), &Options::new());
        assert!(matches!(refused, Err(Error::Memory { needed, .. }) if needed > 90 << 20));
    }
    let cancel = Cancel::new();
    let options = Options::new().cancel(cancel.clone()).observe(move |_| cancel.cancel());
    assert!(matches!(census(&small, size(3, 3), &options), Err(Error::Stopped)));
}

fn trials(solver: &Solver, board: &Board, rows: &[Algorithm], options: &Options) -> Vec<Trial> {
    compare(solver, board, rows, options).unwrap().collect()
}

#[test]
fn every_algorithm_solves_and_is_called_optimal_only_when_it_is() {
    let solver = solver();
    for (width, height, farthest) in [(3, 2, 12), (2, 4, 9), (3, 3, 8), (20, 1, 19)] {
        let goal = Goal::Spiral.board(size(width, height)).unwrap();
        for metric in METRICS {
            let options =
                Options::new().goal(Goal::Spiral).metric(metric).time_limit(Duration::MAX);
            for distance in 0..=farthest {
                let Ok(mut boards) = solver.scrambles_at(goal.size(), distance, 5, &options) else {
                    continue;
                };
                let board = boards.next().unwrap().unwrap();
                for trial in trials(&solver, &board, &Algorithm::all(), &options) {
                    let Outcome::Solved { moves, length, optimal, .. } = &trial.outcome else {
                        panic!("{trial:?}");
                    };
                    assert_eq!(board.after(moves).unwrap(), goal);
                    assert_eq!(*length, moves.length(metric));
                    assert_eq!(*optimal, Some(*length == distance), "{trial:?}");
                    if let Algorithm::WeightedAStar(_) = trial.algorithm {
                        assert!(*length <= 2 * distance);
                    }
                }
            }
        }
    }
}

#[test]
fn a_better_heuristic_saves_work_on_the_hardest_board() {
    let board = Board::from_rows(&[[8, 6, 7], [2, 5, 4], [3, 0, 1]]).unwrap();
    let mut rows = vec![Algorithm::BreadthFirst];
    rows.extend(Heuristic::ALL.iter().copied().map(Algorithm::AStar));
    let trials = trials(&solver(), &board, &rows, &Options::new().time_limit(Duration::MAX));
    assert!(trials.iter().all(|trial| matches!(trial.outcome, Outcome::Solved { length: 31, .. })));
    assert!(trials.is_sorted_by(|a, b| a.expanded > b.expanded));
    // It has seen every board but, perhaps, the one other that is as far away.
    assert!(matches!(trials[0].peak_states, Some(181_439 | 181_440)));
}

#[test]
fn the_counters_are_as_defined() {
    // The blank has three neighbours here, and the goal is among them.
    let board = Board::from_rows(&[[1, 2, 3], [4, 5, 6], [7, 0, 8]]).unwrap();
    let trial = &trials(&solver(), &board, &[Algorithm::BreadthFirst], &Options::new())[0];
    assert_eq!((trial.expanded, trial.generated, trial.peak_states), (1, Some(3), Some(4)));
}

#[test]
fn a_row_that_reaches_a_limit_says_so_and_the_others_go_on() {
    let board = Board::from_rows(&[[8, 6, 7], [2, 5, 4], [3, 0, 1]]).unwrap();
    let rows = [Algorithm::BreadthFirst, Algorithm::IdaStar(Heuristic::Manhattan)];
    let small = Solver::with(Resources::new().cache(None).memory(1 << 20));
    let cramped = trials(&small, &board, &rows, &Options::new().time_limit(Duration::MAX));
    assert_eq!(cramped[0].outcome, Outcome::OutOfMemory);
    assert!(cramped[0].peak_bytes.unwrap() <= 1 << 20);
    assert!(matches!(cramped[1].outcome, Outcome::Solved { length: 31, .. }));

    let hurried = trials(&solver(), &board, &rows, &Options::new().time_limit(Duration::ZERO));
    assert!(hurried.iter().all(|trial| trial.outcome == Outcome::OutOfTime));

    let to_spiral = Options::new().goal(Goal::Spiral);
    assert!(matches!(compare(&small, &board, &rows, &to_spiral).err(), Some(Error::Unsolvable(_))));
}

#[test]
fn the_table_for_students_is_what_the_algorithms_count() {
    // A packaged crate has no pages.
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/students.md");
    let Ok(page) = std::fs::read_to_string(page) else { return };
    let shown = page.lines().skip_while(|line| !line.starts_with("| Algorithm")).skip(2);
    let shown: Vec<_> = shown
        .take_while(|line| !line.is_empty())
        .map(|line| line.replace([',', '\\'], ""))
        .collect();
    let (board, mut rows) = ("8 6 7/2 5 4/3 0 1".parse().unwrap(), Algorithm::all());
    rows.retain(|row| *row != Algorithm::Slidewise);
    let line = |trial: Trial| {
        let Outcome::Solved { length, optimal, .. } = trial.outcome else { panic!("{trial:?}") };
        let heuristic = trial.algorithm.heuristic().map(|it| format!("{it} ")).unwrap_or_default();
        let optimal = if optimal.unwrap() { "yes" } else { "no" };
        let counts = [Some(trial.expanded), trial.generated, trial.peak_states, trial.peak_bytes];
        let counts = counts.map(|count| count.unwrap().to_string()).join(" | ");
        format!("| {} | {heuristic}| {length} | {optimal} | {counts} |", trial.algorithm)
    };
    let counted = trials(&solver(), &board, &rows, &Options::new().time_limit(Duration::MAX));
    assert_eq!(shown, counted.into_iter().map(line).collect::<Vec<_>>());
}

#[test]
fn the_means_of_a_depth_are_those_of_its_boards() {
    let (solver, options) = (solver(), Options::new().time_limit(Duration::MAX));
    let rows = [Algorithm::UniformCost, Algorithm::IdaStar(Heuristic::Misplaced)];
    for line in compare_depths(&solver, size(3, 3), 1..=9, 10, 3, &rows, &options).unwrap() {
        for DepthRow { depth, algorithm, means, .. } in line.unwrap() {
            let mut selection = Selection::default();
            (selection.count, selection.distances) = (Some(10), Some(depth..=depth));
            let boards = solver.select_scrambles(size(3, 3), &selection, 3, &options).unwrap();
            let each =
                boards.flat_map(|it| trials(&solver, &it.unwrap().board, &[algorithm], &options));
            let generated = each.map(|trial| trial.generated.unwrap()).sum::<u64>() as f64 / 10.0;
            let means = means.unwrap();
            assert_eq!((means.length, means.generated), (depth as f64, Some(generated)));
            let tree = (1..=depth as i32).map(|level| means.branching_factor.unwrap().powi(level));
            assert!((tree.sum::<f64>() / generated - 1.0).abs() < 1e-9);
        }
    }
}

#[test]
fn an_algorithm_that_reaches_a_limit_has_no_mean() {
    let small = Solver::with(Resources::new().cache(None).memory(1 << 20));
    let (rows, options) = (
        [Algorithm::BreadthFirst, Algorithm::IdaStar(Heuristic::Manhattan)],
        Options::new().time_limit(Duration::MAX),
    );
    for line in compare_depths(&small, size(3, 3), 25..=26, 2, 3, &rows, &options).unwrap() {
        let line = line.unwrap();
        assert!(line[0].means == Err(Outcome::OutOfMemory) && line[1].means.is_ok());
    }
}

#[test]
fn a_trace_has_the_boards_that_are_counted_as_expanded() {
    let (solver, options) = (solver(), Options::new().time_limit(Duration::MAX));
    let board: Board = "4 1 3/7 0 6/5 2 8".parse().unwrap();
    let from_start = distances(&board, Metric::Single);
    for algorithm in Algorithm::named(&["bfs", "ucs", "astar", "idastar"], &["manhattan"]) {
        let whole = trace(&solver, &board, algorithm, usize::MAX, &options).unwrap();
        assert_eq!(whole.len() as u64, trials(&solver, &board, &[algorithm], &options)[0].expanded);
        assert!(whole.iter().all(|step| step.moves == from_start[&step.board]));
        assert_eq!(whole[0].estimate, algorithm.heuristic().map(|_| 8));
        assert_eq!(trace(&solver, &board, algorithm, 3, &options).unwrap(), whole[..3]);
    }
}

#[test]
fn no_bound_is_above_the_distance() {
    let solver = solver();
    for (size, metric) in
        [size(4, 2), size(2, 3)].into_iter().flat_map(|size| METRICS.map(|it| (size, it)))
    {
        let known = distances(&Goal::Spiral.board(size).unwrap(), metric);
        let (boards, options) = (
            Vec::from_iter(known.keys().cloned()),
            Options::new().goal(Goal::Spiral).metric(metric),
        );
        let all: Vec<_> =
            bounds(&solver, &boards, &options).into_iter().map(Result::unwrap).collect();
        for (board, it) in boards.iter().zip(&all) {
            assert!([it.misplaced, it.manhattan, it.linear_conflict, known[board]].is_sorted());
            assert!(it.tables.unwrap() <= known[board]);
        }
        assert!(all.iter().any(|it| it.tables > Some(it.linear_conflict)));
    }
    let others = ["2 1/3 0", "3x1:1,0,2"].map(|board| board.parse().unwrap());
    let others = bounds(&solver, &others, &Options::new()).into_iter().map(Result::unwrap);
    assert!(
        others
            .map(|it| (it.solvable, it.manhattan, it.tables))
            .eq([(false, 2, None), (true, 1, None)])
    );
}
