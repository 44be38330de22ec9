//! The likely cause of a failure, where the evidence fits one of the usual faults.

use std::collections::HashSet;
use std::time::Duration;

use slidewise::{Board, Distance, Goal, Metric, Solver};

use super::answer::{Mistake, Task};
use super::result::{Fault, TestResult};
use crate::output::phrases;

/// The time to find a board's distance from another goal. Small boards take a millisecond.
const OTHER_GOAL_TIME: Duration = Duration::from_secs(1);
/// The search with moves that wrap round gives up beyond this many boards, which is all of 3x3.
const WRAPPING_BOARDS: usize = 400_000;
/// A program that computes for less than this part of its time, and for little more than an
/// interpreter takes to start, is waiting for something. The share alone may be a busy machine's.
const BUSY_SHARE: f64 = 0.1;
const STARTING_TIME: Duration = Duration::from_millis(200);

const SOLVED_BOARD: &str = "The board is already solved. Test for the goal before the first move, \
    and not only after each.";
const NO_MINUS_ONE: &str = "No moves solve this board. Print -1 when the search runs out of boards, \
    or test the parity first, which takes no search.";
const DEPTH_FIRST: &str = "This is not the fewest moves. Depth-first search, with a stack or \
    recursion, stops at the first way that it finds. Use breadth-first search: take the oldest board \
    from a queue.";
const OVERESTIMATE: &str = "This is not the fewest moves. Depth-first and greedy search miss them, \
    and so does A* if its estimate can be too high, as when it counts the blank, or if it never \
    replaces a way to a board by a shorter one.";
const WRAPPING: &str = "So few moves are enough only if they wrap round: the blank steps off the \
    end of a row or a column, and comes in at the other side. Check its row and its column before each move.";
const LARGE_BOARDS: &str = "The boards take too much memory. Keep each as one integer rather than \
    a list or a tuple, and keep no path with it. A search from both ends, or IDA*, holds far fewer.";

/// The advice on `failed`. If its board is the goal, `next` is the result one move from there.
pub fn likely_cause(failed: &TestResult, next: Option<&TestResult>, task: &Task) -> Option<String> {
    let TestResult { case, run, fault } = failed;
    let is_too_deep = ["RecursionError", "StackOverflow", "stack overflow", "call stack size"]
        .iter()
        .any(|sign| run.errors.contains(sign));
    let is_waiting = run.processor_time < run.elapsed.mul_f64(BUSY_SHARE).min(STARTING_TIME);
    let advice = match fault.as_ref()? {
        _ if next.is_some_and(|next| next.fault.is_none()) => SOLVED_BOARD,
        Fault::WrongAnswer(mistake) => return of_mistake(mistake, failed, next, task),
        Fault::MemoryLimit if next.is_some() => {
            "Even a solved board takes this much. Either the program stores every board before it \
             answers, or its language and libraries need this much to start; then raise --memory."
        }
        Fault::MemoryLimit if case.distance.is_none() => {
            return Some([NO_MINUS_ONE, LARGE_BOARDS].join(" "));
        }
        Fault::MemoryLimit | Fault::TimeLimit if case.is_near() && !is_waiting => {
            "A board this near the goal needs a search of only a few boards. This one may be \
             depth-first, or may not stop at the goal."
        }
        Fault::MemoryLimit => LARGE_BOARDS,
        _ if case.distance.is_none() => NO_MINUS_ONE,
        Fault::RuntimeError if is_too_deep => DEPTH_FIRST,
        Fault::RuntimeError => return None,
        Fault::TimeLimit if is_waiting => {
            "The program was waiting rather than computing. It gets one board, and then its input ends."
        }
        Fault::TimeLimit if next.is_some() => {
            "Even a solved board takes this long. The program may never end, or may wait for more \
             than one board."
        }
        Fault::TimeLimit => {
            "The search is too slow. Keep the boards that it has seen in a set, not a list, and mark \
             each when it enters the queue. A search from both ends, or A*, visits far fewer."
        }
    };
    Some(advice.into())
}

fn of_mistake(
    mistake: &Mistake,
    failed: &TestResult,
    next: Option<&TestResult>,
    task: &Task,
) -> Option<String> {
    let (case, output) = (&failed.case, failed.run.output.trim());
    if let Some(goal) = next.and_then(|next| other_goal([failed, next], task)) {
        let or = if *mistake == Mistake::GaveUp { ", or of a reversed test of parity" } else { "" };
        return Some(format!(
            "These are the answers for another goal{or}. If that goal is meant, add --goal {goal}."
        ));
    }
    let is_one_more = |result: &TestResult| {
        result.fault == result.case.distance.map(|it| Fault::WrongAnswer(Mistake::TooMany(it + 1)))
    };
    let advice = match *mistake {
        Mistake::OtherNotation(notation) => {
            let meaning = phrases::legend(notation).to_lowercase();
            return Some(format!(
                "The moves solve the board if {meaning}: add --notation {notation}."
            ));
        }
        Mistake::BadMoves(ref reason) => {
            return Some(format!("The moves are no solution: {reason}."));
        }
        Mistake::Flood => "The program prints without end. Remove stray output from its loops.",
        Mistake::NoNumber
            if task.length_of_solution(&case.board, output).is_ok_and(|it| it > 0) =>
        {
            "The program prints moves rather than their number. If that is meant, add --moves."
        }
        Mistake::NoNumber if case.distance.is_some() || output.contains("-1") => {
            "This is stray output. Print one whole number and nothing else: no prompt, label or \
             debugging line. Those may go to standard error."
        }
        _ if case.distance.is_none() => NO_MINUS_ONE,
        Mistake::Silence => {
            "The program prints nothing. It must read standard input, and write to standard output."
        }
        Mistake::GaveUp if next.is_none() => {
            "This board is solvable. A test of parity must leave the blank out of its count, and needs \
             the blank's row only if the width is even. Or the search lacks a move, or stops too soon."
        }
        Mistake::TooMany(_) if next.is_some_and(is_one_more) && is_one_more(failed) => {
            "Each answer is one too high. Count the moves, not the boards on the way."
        }
        // Any two solutions differ by an even number of single moves.
        Mistake::TooMany(length) if next.is_none() && (length + case.distance?) % 2 == 0 => {
            if length > 2 * case.distance? {
                DEPTH_FIRST
            } else {
                OVERESTIMATE
            }
        }
        Mistake::TooFew(length) if is_solved_by_wrapping(&case.board, length, task) => WRAPPING,
        _ => return None,
    };
    Some(advice.into())
}

/// A standard goal for which all these outputs would be right.
fn other_goal(results: [&TestResult; 2], task: &Task) -> Option<&'static Goal> {
    let solver = Solver::new();
    let fits = |goal: &Goal, TestResult { case, run, .. }: &TestResult| {
        let options = task.options.clone().goal(goal.clone()).time_limit(OTHER_GOAL_TIME);
        match solver.distance(&case.board, &options) {
            Ok(Distance::Exact(length)) => run.output.trim() == length.to_string(),
            Ok(Distance::Unsolvable) => run.output.trim() == "-1",
            _ => false,
        }
    };
    Goal::STANDARD.iter().find(|goal| results.iter().all(|result| fits(goal, result)))
}

/// Whether `moves` are enough if the blank may leave the board: as in a flat list, where the end of
/// a row touches the start of the next, or as with the index -1 in Python's lists of rows.
fn is_solved_by_wrapping(board: &Board, moves: usize, task: &Task) -> bool {
    let (width, cells) = (board.size().width(), board.size().cells());
    let Ok(goal) = task.options.goal.board(board.size()) else { return false };
    let is_solved_within = |row_length: usize| {
        let mut seen = HashSet::from([board.tiles().to_vec()]);
        let mut layer = vec![(board.tiles().to_vec(), board.blank().index())];
        for _ in 0..moves {
            for (tiles, blank) in std::mem::take(&mut layer) {
                let sideways = |by| blank - blank % row_length + (blank + by) % row_length;
                let vertical = |by| (blank + by) % cells;
                for to in [
                    sideways(1),
                    sideways(row_length - 1),
                    vertical(width),
                    vertical(cells - width),
                ] {
                    let mut next = tiles.clone();
                    next.swap(blank, to);
                    if seen.len() < WRAPPING_BOARDS && seen.insert(next.clone()) {
                        layer.push((next, to));
                    }
                }
            }
        }
        seen.contains(goal.tiles())
    };
    task.options.metric == Metric::Single && [cells, width].into_iter().any(is_solved_within)
}
