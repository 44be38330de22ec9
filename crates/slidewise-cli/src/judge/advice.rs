//! The likely cause of a failure. Advice is given only where the runs show one of the usual faults,
//! since the judge never sees how a program works.

use std::collections::HashSet;
use std::time::Duration;

use slidewise::quantities::format_bytes;
use slidewise::{Board, Distance, Goal, Metric, Solver};

use super::answer::{Mistake, Task};
use super::program::RunLimits;
use super::result::{Fault, TestResult};
use crate::output::phrases;

/// The time to find a board's distance from another goal. Small boards take a millisecond.
const OTHER_GOAL_TIME: Duration = Duration::from_secs(1);
/// The search with moves that wrap round gives up beyond this many boards, which is all of 3x3.
const WRAPPING_BOARDS: usize = 400_000;
/// An output of up to this many bytes may be a program's word for an unsolvable board.
const LONGEST_WORD: usize = 40;
/// What standard error has when recursion went too deep, in Python, Java, Rust and JavaScript.
const TOO_DEEP: [&str; 4] =
    ["RecursionError", "StackOverflow", "stack overflow", "call stack size"];

const SOLVED_BOARD: &str = "The board is already solved. Test for the goal before the first move, \
    and not only after each.";
const EXHAUSTED: &str = "No moves solve this board, so a search ends only when it runs out of \
    boards. A test of parity tells such a board with no search.";
const NEAR_BOARD: &str = "A board this near the goal needs a search of only a few boards, and the \
    solved board took far less. The search may be depth-first, or may not stop at the goal.";
const DEPTH_FIRST: &str = "This is not the fewest moves. Depth-first search, with a stack or \
    recursion, stops at the first way that it finds. Use breadth-first search: take the oldest board \
    from a queue.";
const OVERESTIMATE: &str = "This is not the fewest moves. Depth-first and greedy search miss them, \
    and so does A* if its estimate can be too high, as when it counts the blank, or if it never \
    replaces a way to a board by a shorter one.";
const WRAPPING: &str = "So few moves are enough only if they wrap round: the blank steps off the \
    end of a row or a column, and comes in at the other side. Check its row and its column before each move.";

/// The runs from which advice is drawn.
pub struct Evidence<'a> {
    pub failed: &'a TestResult,
    /// The run on the solved board. It is there after a limit.
    pub solved: Option<&'a TestResult>,
    /// A run one move from the goal. It is there if the solved board failed.
    pub next: Option<&'a TestResult>,
    /// The run with a generous time on the hardest board. It is there after a limit.
    pub hardest: Option<&'a TestResult>,
    /// How many boards a search can reach, if the puzzle is small enough to count them.
    pub solvable_boards: Option<u64>,
    pub limits: RunLimits,
    pub task: &'a Task,
}

impl Evidence<'_> {
    pub fn likely_cause(&self) -> Option<String> {
        let TestResult { case, run, mistake, .. } = self.failed;
        let advice = match self.failed.first_fault()? {
            _ if run.usage.has_waited_too_long(self.limits) => {
                "The program was waiting rather than computing. It gets one board, and then its \
                 input ends."
            }
            Fault::MemoryLimit => return self.of_memory(),
            Fault::TimeLimit => return self.of_time(),
            _ if self.next.is_some_and(|next| next.faults.is_empty()) => SOLVED_BOARD,
            Fault::WrongAnswer => return self.of_mistake(mistake.as_ref()?),
            Fault::RuntimeError if case.distance.is_none() => EXHAUSTED,
            Fault::RuntimeError if TOO_DEEP.iter().any(|sign| run.errors.contains(sign)) => {
                "The recursion goes too deep. Depth-first search does that, and does not find the \
                 fewest moves either. Breadth-first search needs no recursion."
            }
            Fault::RuntimeError => return None,
        };
        Some(advice.into())
    }

    /// The likely cause of a limit that the solved board keeps with ease, if the board shows it.
    fn of_board(&self) -> Option<String> {
        match &self.failed.case {
            case if case.distance.is_none() => Some(EXHAUSTED.into()),
            case => case.is_near().then(|| NEAR_BOARD.into()),
        }
    }

    /// Whether only the solved board fails, as when the search overlooks that it starts at the goal.
    fn overlooks_solved_board(&self, used: impl Fn(&TestResult) -> f64) -> bool {
        self.next.is_some_and(|next| next.faults.is_empty() && 2.0 * used(next) < used(self.failed))
    }

    fn of_memory(&self) -> Option<String> {
        let peak = |result: &TestResult| result.run.usage.peak_bytes;
        let at_start = peak(self.solved?);
        if self.overlooks_solved_board(|result| peak(result) as f64) {
            return Some(SOLVED_BOARD.into());
        }
        if at_start > self.limits.memory / 4 * 3 {
            return Some(format!(
                "Even a solved board takes {}. Either the program sets that much aside before it \
                 searches, or its language and libraries need it to start; then raise --memory.",
                format_bytes(at_start)
            ));
        }
        self.of_board().or_else(|| {
            let most = peak(self.failed).max(self.hardest.map_or(0, peak));
            let growth = format!(
                "The memory grows with the search, from {} on the solved board to {}.",
                format_bytes(at_start),
                format_bytes(most)
            );
            Some(match self.solvable_boards {
                None => growth,
                Some(boards) => format!(
                    "{growth} That is {} bytes for each of the puzzle's {} boards, and a board \
                     packed into an integer takes 8. So keep less for each board, or fewer boards.",
                    (most - at_start) / boards,
                    phrases::grouped(boards)
                ),
            })
        })
    }

    fn of_time(&self) -> Option<String> {
        let seconds = |result: &TestResult| result.run.usage.processor_time.as_secs_f64();
        let (at_start, limit) = (seconds(self.solved?), self.limits.time.as_secs_f64());
        if self.overlooks_solved_board(seconds) {
            return Some(SOLVED_BOARD.into());
        }
        if at_start > limit / 2.0 {
            return Some(format!(
                "Even a solved board takes {at_start:.2} s, so the time does not go into the search \
                 for one board."
            ));
        }
        self.of_board().or_else(|| {
            let hardest = self.hardest?;
            let time = seconds(hardest);
            if hardest.was_stopped() {
                let boards = self.solvable_boards.filter(|_| time > seconds(self.failed))?;
                return Some(format!(
                    "The hardest board was not done after {time:.0} s, though the puzzle has only {} \
                     boards. So the search meets boards many times over, or spends more than {:.0} \
                     microseconds on each.",
                    phrases::grouped(boards),
                    time * 1e6 / boards as f64
                ));
            }
            let is_right = hardest.mistake.is_none() && !hardest.faults.contains(&Fault::RuntimeError);
            (is_right && time > limit).then(|| {
                format!(
                    "Given more time, the program gets the hardest board right in {time:.1} s. It \
                     must become {:.1} times as fast.",
                    time / limit
                )
            })
        })
    }

    fn of_mistake(&self, mistake: &Mistake) -> Option<String> {
        let Self { failed, next, task, .. } = *self;
        let (case, output) = (&failed.case, failed.run.output.trim());
        if let Some(goal) = next.and_then(|next| other_goal([failed, next], task)) {
            let or =
                if *mistake == Mistake::GaveUp { ", or of a reversed test of parity" } else { "" };
            return Some(format!(
                "These are the answers for another goal{or}. If that goal is meant, add --goal {goal}."
            ));
        }
        let is_one_more = |result: &TestResult| {
            result.mistake == result.case.distance.map(|distance| Mistake::TooMany(distance + 1))
        };
        let advice = match *mistake {
            Mistake::OtherNotation(notation) => {
                let meaning = notation.legend().to_lowercase();
                return Some(format!(
                    "The moves solve the board if {meaning}: add --notation {notation}."
                ));
            }
            Mistake::BadMoves(ref reason) => {
                return Some(format!("The moves are no solution: {reason}."));
            }
            Mistake::Flood => "The program prints without end. Remove stray output from its loops.",
            _ if case.distance.is_none() => return Some(self.of_unsolvable(output)),
            Mistake::NoNumber
                if task.length_of_solution(&case.board, output).is_ok_and(|it| it > 0) =>
            {
                "The program prints moves rather than their number. If that is meant, add --moves."
            }
            Mistake::NoNumber if output.contains(&case.distance?.to_string()) => {
                "This is stray output. Print one whole number and nothing else: no prompt, label or \
                 debugging line. Those may go to standard error."
            }
            Mistake::Silence if next.is_some_and(|next| next.mistake == Some(Mistake::Silence)) => {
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

    /// The advice on a wrong `output` for an unsolvable board.
    fn of_unsolvable(&self, output: &str) -> String {
        let word = &self.task.unsolvable_word;
        if !word.is_empty() && output.contains(word) {
            return format!("This is stray output. Print {word} and nothing else.");
        }
        let advice = format!("No moves solve this board, so the program must print {word}.");
        let is_word = (1..=LONGEST_WORD).contains(&output.len())
            && output.chars().all(|c| c.is_alphabetic() || " .-".contains(c))
            && self.task.notation.replay(&self.failed.case.board, output).is_err();
        match is_word {
            true => format!("{advice} If its own word is meant, add --unsolvable-word {output:?}."),
            false => advice,
        }
    }
}

/// A standard goal for which all these outputs would be right.
fn other_goal(results: [&TestResult; 2], task: &Task) -> Option<&'static Goal> {
    let solver = Solver::new();
    let fits = |goal: &Goal, TestResult { case, run, .. }: &TestResult| {
        let options = task.options.clone().goal(goal.clone()).time_limit(OTHER_GOAL_TIME);
        match solver.distance(&case.board, &options) {
            Ok(Distance::Exact(length)) => run.output.trim() == length.to_string(),
            Ok(Distance::Unsolvable) => run.output.trim() == task.unsolvable_word,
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
