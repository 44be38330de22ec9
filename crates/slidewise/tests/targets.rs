//! Goals that ignore cells or repeat tiles, against an obvious breadth-first search.

#[allow(dead_code, reason = "each test file needs a part of it")]
mod obvious;

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::ControlFlow;
use std::time::Duration;

use obvious::{METRICS, pushes, size, solver};
use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;
use slidewise::{
    Board, Cache, Distance, Error, Goal, Metric, Move, Options, Resources, Scrambles, Size, Solver,
    Staging, Target,
};

struct Dice(SplitMix64);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// Any order of the tiles, solvable or not.
    fn board(&mut self, size: Size) -> Board {
        let mut numbers: Vec<_> = (0..size.cells() as u16).collect();
        (1..numbers.len()).for_each(|cell| numbers.swap(cell, self.below(cell + 1)));
        Board::new(size, numbers).unwrap()
    }

    /// Any share of identical tiles and of cells that do not matter, the blank's among them or not.
    fn puzzle(&mut self, size: Size) -> Puzzle {
        let cells = size.cells();
        let (kinds, free) = ([2, 3, cells, 1 << 20][self.below(4)], self.below(4));
        let colours =
            (0..cells).map(|tile| if tile == 0 { 0 } else { 1 + self.below(kinds) }).collect();
        Puzzle::new(self.board(size), colours, (0..cells).map(|_| self.below(5) >= free).collect())
    }
}

/// A target, and the same in a form that owes nothing to the library.
struct Puzzle {
    target: Target,
    colours: Vec<usize>,
    wanted: Vec<Option<usize>>,
}

impl Puzzle {
    fn new(example: Board, colours: Vec<usize>, matters: Vec<bool>) -> Self {
        let colour = |tile: slidewise::Tile| colours[usize::from(tile.number())];
        let wanted =
            example.tiles().iter().zip(&matters).map(|(&it, &matters)| matters.then(|| colour(it)));
        let wanted = wanted.collect();
        Self { target: Target::new(example, colour, |cell| matters[cell.index()]), colours, wanted }
    }

    /// A board's colours. Those that no cell wants are all one, which keeps the search small.
    fn seen(&self, board: &Board) -> Vec<usize> {
        let colours = board.tiles().iter().map(|tile| self.colours[usize::from(tile.number())]);
        colours
            .map(|it| if it == 0 || self.wanted.contains(&Some(it)) { it } else { usize::MAX })
            .collect()
    }

    fn is_solved(&self, board: &Board) -> bool {
        self.seen(board)
            .iter()
            .zip(&self.wanted)
            .all(|(&it, wanted)| wanted.is_none_or(|wanted| wanted == it))
    }

    fn distance(&self, board: &Board, metric: Metric) -> Distance {
        let (mut known, mut queue) =
            (HashMap::from([(self.seen(board), 0)]), VecDeque::from([board.clone()]));
        while let Some(board) = queue.pop_front() {
            let distance = known[&self.seen(&board)];
            if self.is_solved(&board) {
                return Distance::Exact(distance);
            }
            for (_, _, next) in pushes(&board, metric) {
                known.entry(self.seen(&next)).or_insert_with(|| {
                    queue.push_back(next);
                    distance + 1
                });
            }
        }
        Distance::Unsolvable
    }

    fn options(&self, metric: Metric) -> Options {
        Options::new().goal(self.target.clone()).metric(metric)
    }
}

fn first_rows(side: usize, cells: usize) -> Target {
    Target::new(
        Goal::Last.board(size(side, side)).unwrap(),
        |tile| tile,
        |cell| cell.index() < cells,
    )
}

#[test]
fn thousands_of_random_targets_get_the_distances_of_breadth_first_search() {
    let sizes =
        [(2, 2, 600), (1, 5, 300), (6, 1, 300), (3, 2, 1200), (2, 3, 600), (4, 2, 100), (3, 3, 24)];
    let (mut dice, shared, mut unsolvable) = (Dice::new(1), solver(), 0);
    for (width, height, count) in sizes {
        for round in 0..count {
            let (puzzle, metric) = (dice.puzzle(size(width, height)), METRICS[round % 2]);
            let (board, options) = (dice.board(size(width, height)), puzzle.options(metric));
            let (expected, case) =
                (puzzle.distance(&board, metric), format!("{board} to {}", puzzle.target));
            assert_eq!(
                board.is_solvable(&options.goal),
                expected != Distance::Unsolvable,
                "{case}"
            );
            // Small boards are done before any table pays, so half of them get theirs ahead.
            let _ = (round % 4 < 2).then(|| shared.build_tables(board.size(), &options));
            assert_eq!(shared.distance(&board, &options).unwrap(), expected, "{case} {metric}");
            match (shared.solve(&board, &options.time_limit(Duration::ZERO)), expected) {
                (Ok(hurried), Distance::Exact(fewest)) => {
                    assert!(puzzle.is_solved(&board.after(&hurried.moves).unwrap()), "{case}");
                    assert!((hurried.lower_bound..=hurried.length).contains(&fewest), "{case}");
                }
                (Err(Error::Unsolvable(_)), Distance::Unsolvable) => unsolvable += 1,
                other => panic!("{case}: {other:?}"),
            }
        }
    }
    assert!(unsolvable > 100);
}

#[test]
fn batches_with_tables_of_parts_agree_with_breadth_first_search() {
    let mut dice = Dice::new(2);
    // Pairs on 3x3 get tables that add up; a few tiles on a larger board get tables that overlap.
    let pairs = Puzzle::new(
        dice.board(size(3, 3)),
        vec![0, 1, 1, 2, 2, 3, 3, 4, 5],
        (0..9).map(|it| it > 3 || it == 0).collect(),
    );
    let stripes = Puzzle::new(
        dice.board(size(4, 3)),
        (0..12).map(|it| usize::div_ceil(it, 5)).collect(),
        vec![true; 12],
    );
    let few = Puzzle::new(
        dice.board(size(5, 4)),
        (0..20).collect(),
        (0..20).map(|it| it % 9 == 1).collect(),
    );
    for (puzzle, threads) in [(pairs, 1), (stripes, 2), (few, 3)] {
        for metric in METRICS {
            let boards: Vec<_> = (0..3).map(|_| dice.board(puzzle.target.size())).collect();
            let (solver, mut answers) =
                (Solver::with(Resources::new().cache(None).threads(threads)), Vec::new());
            solver.distance_each(&boards, &puzzle.options(metric), |_, distance| {
                answers.push(distance.unwrap());
                ControlFlow::Continue(())
            });
            assert_eq!(
                answers,
                Vec::from_iter(boards.iter().map(|board| puzzle.distance(board, metric)))
            );
        }
    }
}

#[test]
fn any_size_and_target_gets_a_solution_in_any_time() {
    let (mut dice, solver) = (Dice::new(3), solver());
    for round in 0..150 {
        let size = size(2 + dice.below(11), 2 + dice.below(11));
        let size = if round % 50 == 0 { self::size(70, 40) } else { size };
        let (puzzle, board) = (dice.puzzle(size), dice.board(size));
        let options = puzzle
            .options(METRICS[round % 2])
            .time_limit(Duration::from_millis(round as u64 % 3 * 6));
        if board.is_solvable(&options.goal) {
            let solution = solver.solve(&board, &options).unwrap();
            let (last, before) = solution.moves.split_last().unwrap_or((&Move::Up, &[]));
            assert!(puzzle.is_solved(&board.after(&solution.moves).unwrap()));
            assert!(
                solution.length == 0 || !puzzle.is_solved(&board.after(before).unwrap()),
                "{last:?}"
            );
        }
    }
}

#[test]
fn the_tools_for_players_speak_of_the_nearest_matching_board() {
    let (mut dice, solver) = (Dice::new(4), solver());
    for round in 0..120 {
        let (puzzle, metric) = (dice.puzzle(size(3, 2)), METRICS[round % 2]);
        let (board, options) = (dice.board(size(3, 2)), puzzle.options(metric).optimal(true));
        let Some(fewest) = puzzle.distance(&board, metric).exact() else { continue };
        let hint = solver.hint(&board, &options).unwrap();
        for choice in &hint.choices {
            let after = puzzle.distance(&board.after(&choice.moves()).unwrap(), metric);
            assert_eq!((choice.after, choice.optimal), (after, after.exact().unwrap() < fewest));
        }
        let mut firsts = BTreeSet::new();
        let listed = solver.solve_all(&board, &options, |solution| {
            firsts.extend(metric.pushes(&solution.moves).next().map(<[_]>::to_vec));
            ControlFlow::Continue(())
        });
        listed.unwrap();
        assert_eq!(
            firsts,
            hint.choices.iter().filter(|it| it.optimal).map(|it| it.moves().into()).collect()
        );

        let there = hint.choices.last().unwrap().moves();
        let detour = [&there[..], &there.inverted(), &hint.solution.moves].concat();
        let verdict = solver.verify(&board, &detour, &options).unwrap();
        assert!(verdict.solves && verdict.distance == Distance::Exact(fewest));
        assert_eq!(solver.shorten(&board, &detour, &options).unwrap().length, fewest);
        let along = solver.distances_along(&board, &detour, &options).unwrap();
        let mut at = board.clone();
        let expected = metric.pushes(&detour).map(|push| {
            at = at.after(push).unwrap();
            puzzle.distance(&at, metric)
        });
        assert_eq!(
            along,
            [Distance::Exact(fewest)].into_iter().chain(expected).collect::<Vec<_>>()
        );
        if fewest > 0 {
            let scramble = Scrambles::new(board.size(), &options.goal, 1).unwrap().next().unwrap();
            assert!(puzzle.distance(&scramble, metric).exact().unwrap() > 0);
        }
    }
    let options = Options::new().goal(first_rows(3, 3));
    for board in solver.scrambles_at(size(3, 3), 12, 1, &options).unwrap().take(3) {
        assert_eq!(solver.distance(&board.unwrap(), &options).unwrap(), Distance::Exact(12));
    }
}

#[test]
fn each_stage_is_the_shortest_way_to_its_target_and_is_judged_so() {
    let (mut dice, solver) = (Dice::new(5), solver());
    for (round, (width, height)) in
        [(3, 3), (4, 2), (2, 4), (2, 2), (5, 1)].repeat(4).into_iter().enumerate()
    {
        let goal = dice.board(size(width, height));
        let (staging, metric) = ([Staging::Rows, Staging::Fringe][round / 10], METRICS[round % 2]);
        let options = Options::new().goal(goal.clone()).metric(metric).optimal(true);
        let board =
            Scrambles::new(goal.size(), &options.goal, round as u64).unwrap().next().unwrap();
        let staged = solver.solve_in_stages(&board, staging, &options).unwrap();
        let judged =
            solver.verify_stages(&board, &staged.solution.moves, staging, &options).unwrap();
        let mut at = board.clone();
        for (solved, judged) in staged.stages.iter().zip(&judged) {
            let cells =
                (0..height).flat_map(|y| (0..width).map(move |x| size(width, height).cell(y, x)));
            let matters =
                cells.map(|cell| solved.stage.target.wanted(cell.unwrap()).is_some()).collect();
            let fewest = Puzzle::new(goal.clone(), (0..width * height).collect(), matters)
                .distance(&at, metric);
            assert_eq!(
                [solved.solution.distance(), judged.fewest, Distance::Exact(judged.used)],
                [fewest; 3]
            );
            at = at.after(&solved.solution.moves).unwrap();
        }
        assert_eq!((&at, judged.len()), (&goal, staged.stages.len()));
        assert!(
            staged.solution.lower_bound
                <= solver.distance(&board, &options).unwrap().exact().unwrap()
        );
    }
}

#[test]
fn stages_have_the_order_and_names_that_people_use_on_any_size() {
    let names = |staging: Staging, goal, side| -> Vec<String> {
        staging
            .stages(&Goal::Last.board(size(side, side)).unwrap(), goal)
            .unwrap()
            .iter()
            .map(ToString::to_string)
            .collect()
    };
    assert_eq!(
        names(Staging::Rows, &Goal::Last, 4),
        ["row 1", "row 2", "column 1", "column 2", "the rest"]
    );
    assert_eq!(
        names(Staging::Fringe, &Goal::First, 4),
        ["row 4 and column 4", "row 3 and column 3", "the rest"]
    );
    let row_and_a_half = first_rows(4, 6).into();
    assert_eq!(names(Staging::Rows, &row_and_a_half, 4), ["row 1", "row 2"]);
    for (staging, goal) in [(Staging::Rows, Goal::Spiral), (Staging::Fringe, Goal::Last)] {
        let board = Scrambles::new(size(23, 17), &goal, 1).unwrap().next().unwrap();
        let options = Options::new().goal(goal).time_limit(Duration::from_millis(200));
        let staged = solver().solve_in_stages(&board, staging, &options).unwrap();
        assert!(options.goal.is_reached_by(&board.after(&staged.solution.moves).unwrap()));
    }
}

#[test]
fn tables_of_targets_are_cached_with_fixed_names_and_contents() {
    let (folder, options) = (tempfile::tempdir().unwrap(), Options::new().goal(first_rows(4, 4)));
    let cache = Cache::at(folder.path());
    let solver = |memory| Solver::with(Resources::new().cache(Some(cache.clone())).memory(memory));
    assert!(matches!(solver(0).build_tables(size(4, 4), &options), Err(Error::Memory { .. })));
    solver(1 << 30).build_tables(size(4, 4), &options).unwrap();
    let [table] = &cache.list().unwrap()[..] else { panic!("one table holds the first row") };
    let bytes = std::fs::read(&table.path).unwrap();
    let found = format!(
        "{} {:016x}",
        table.path.file_name().unwrap().display(),
        twox_hash::XxHash3_64::oneshot(&bytes[64..])
    );
    // Tables that users have stored must keep their meaning. A change here needs a new name.
    assert_eq!(
        found,
        "slidewise-4x4-target-single-789768f1d250d62b1ae1dedbe3b7bbc3.table e5d03bfc62133d89"
    );
    let refused = solver(1 << 30).solve(first_rows(4, 4).example(), &options.reproducible(true));
    assert!(matches!(refused, Err(Error::NotForTargets(_))));
}

#[test]
fn a_proof_towards_a_target_resumes_from_its_checkpoint() {
    let (folder, solver) =
        (tempfile::tempdir().unwrap(), Solver::with(Resources::new().cache(None)));
    let boards: Vec<_> = (0..2).map(|seed| Dice::new(seed).board(size(4, 4))).collect();
    let plain = Options::new().goal(first_rows(4, 4)).optimal(true);
    let saved = plain.clone().checkpoint(folder.path().join("run"));
    let solve = |options: &Options| {
        let mut all = Vec::new();
        solver.solve_each(&boards, options, |_, solution| {
            all.push(solution.map(|solution| solution.distance()));
            std::ops::ControlFlow::Continue(())
        });
        all.into_iter().collect::<Result<Vec<_>, _>>()
    };
    let (hurried, expected) = (saved.clone().time_limit(Duration::ZERO), solve(&plain).unwrap());
    assert_ne!(solve(&hurried).unwrap(), expected);
    assert_eq!(solve(&saved).unwrap(), expected);
    // With no time, only the file can hold the proofs.
    assert_eq!(solve(&hurried).unwrap(), expected);
    for other in [Goal::from(first_rows(4, 3)), Goal::Last] {
        assert!(matches!(solve(&saved.clone().goal(other)), Err(Error::Checkpoint { .. })));
    }
}

#[test]
fn a_report_lists_the_iterations_towards_a_target() {
    let solver = Solver::with(Resources::new().cache(None));
    let board: Board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    // The first target has tables of its own, and the second is proven through its completions.
    for cells in [3, 7] {
        let options = Options::new().goal(first_rows(3, cells)).optimal(true).report(true);
        let solution = solver.solve(&board, &options).unwrap();
        let thresholds: Vec<_> = solution.iterations.iter().map(|it| it.threshold).collect();
        assert!(solution.is_optimal() && !thresholds.is_empty());
        assert!(thresholds.is_sorted() && thresholds.last() <= Some(&solution.length));
    }
}

#[test]
fn a_proof_that_is_cancelled_while_it_builds_claims_nothing() {
    let (cancel, target) = (slidewise::Cancel::new(), first_rows(6, 6));
    let board = Scrambles::new(size(6, 6), &Goal::Last, 1).unwrap().next().unwrap();
    let options = Options::new().goal(target).cancel(cancel.clone()).observe(move |event| {
        if let slidewise::Event::Building { .. } = event {
            cancel.cancel();
        }
    });
    assert!(matches!(solver().distance(&board, &options), Ok(Distance::Unproven { .. })));
}
