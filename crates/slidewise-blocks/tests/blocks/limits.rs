//! Limits end a search with what is known, and never with a false verdict.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use slidewise::{Cancel, Event, Options, PuzzleKind, Resources, Solver};
use slidewise_blocks::{Distance, Engine, Limit, NoSolution, Puzzle};

use crate::{KLOTSKI, engine, puzzle, tiles};

fn limit_of(answer: Result<slidewise_blocks::Solution, NoSolution>) -> Limit {
    match answer {
        Err(NoSolution::Undecided(undecided)) if (1..=81).contains(&undecided.lower_bound) => {
            undecided.limit
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_search_that_meets_a_limit_ends_with_its_bound() {
    let (klotski, cancel) = (puzzle(PuzzleKind::Klotski, KLOTSKI), Cancel::new());
    cancel.cancel();
    assert_eq!(limit_of(engine().solve(&klotski, &Options::new().cancel(cancel))), Limit::Cancel);
    assert_eq!(
        limit_of(engine().solve(&klotski, &Options::new().time_limit(Duration::ZERO))),
        Limit::Time
    );
    // With every piece named, there are millions of positions.
    let named = Puzzle::parse(
        PuzzleKind::Klotski,
        KLOTSKI,
        Some("E D C B/E D C B/F F J I/H A A ./G A A ."),
    )
    .unwrap();
    let solver = Solver::with(Resources::new().memory(1 << 20).cache(None));
    assert_eq!(limit_of(Engine::new(&solver).prove(&named, &Options::new())), Limit::Memory);
}

#[test]
fn a_cancelled_search_gives_the_best_so_far() {
    let board = "24 23 22 21 20/19 # 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 1 2 0";
    let puzzle =
        [board.into(), board.replace("1 2 0", "2 1 0")].map(|board: String| tiles(&board, "last"));
    let puzzle =
        puzzle.iter().find(|puzzle| engine().check(puzzle, &Options::new()).is_ok()).unwrap();
    let (cancel, lengths) = (Cancel::new(), Arc::new(Mutex::new(Vec::new())));
    let (token, heard) = (cancel.clone(), lengths.clone());
    let options = Options::new().cancel(cancel).observe(move |event| {
        if let Event::Improved { length, .. } = event {
            let mut heard = heard.lock().unwrap();
            heard.push(length);
            if heard.len() == 2 {
                token.cancel();
            }
        }
    });
    let solution = engine().prove(puzzle, &options).unwrap();
    assert!(!solution.is_optimal() && puzzle.after(&solution.moves).unwrap().is_solved());
    assert_eq!(lengths.lock().unwrap().last(), Some(&solution.length));
}

#[test]
fn several_blanks_get_a_solution_on_a_board_too_large_to_search() {
    for first in ["1 2", "2 1"] {
        let board = format!("{first} 23 22 21/20 19 18 17 16/15 14 0 13 12/11 10 9 8 7/6 5 4 3 0");
        let puzzle = tiles(&board, "last");
        let solution = engine().solve(&puzzle, &Options::new().time_limit(Duration::ZERO)).unwrap();
        assert!(puzzle.after(&solution.moves).unwrap().is_solved() && solution.lower_bound > 30);
    }
}

#[test]
fn a_batch_is_answered_in_order_until_a_break() {
    let cars = |gap: usize| puzzle(PuzzleKind::RushHour, &format!("A A{}", " .".repeat(gap)));
    let puzzles: Vec<Puzzle> =
        (1..20).map(|gap| cars(gap).with_metric(slidewise_blocks::Metric::Single)).collect();
    let mut answers = Vec::new();
    engine().solve_each(&puzzles, &Options::new(), |index, answer| {
        answers.push((index, Distance::of(&answer)));
        if index == 14 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(answers, Vec::from_iter((0..15).map(|index| (index, Distance::Exact(index + 1)))));
}
