//! Answers as [serde] records, with the fields of [`slidewise::records`] and `puzzle`.
//!
//! What is unknown or does not apply is null. That includes `solvable`, if a search met a limit
//! before it could tell; `reason` then names the limit.
//!
//! ```
//! use slidewise::{Options, PuzzleKind, Solver};
//! use slidewise_blocks::records::Subject;
//! use slidewise_blocks::{Engine, Puzzle};
//!
//! let puzzle = Puzzle::parse(PuzzleKind::RushHour, "A A . .", None)?;
//! let answer = Engine::new(&Solver::new()).solve(&puzzle, &Options::new());
//! let json = serde_json::to_value(Subject::new(&puzzle).solution(answer.as_ref()))?;
//! assert_eq!((&json["puzzle"], &json["moves"]), (&"rush-hour".into(), &"A:R2".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::{Serialize, Serializer};
use slidewise::Notation;
use slidewise::records::shared::{self, Bounds, Counting, Search};

use crate::{
    Distance, Hint, Metric, MovesError, NoSolution, Puzzle, Slide, Solution, Verdict, Waste,
};

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Metric {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A puzzle, and how its moves are written. Its methods make the records.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    puzzle: &'a Puzzle,
    notation: Notation,
    counts_runs: bool,
}

#[derive(Serialize)]
struct Record<'a, F> {
    board: &'a Puzzle,
    goal: String,
    puzzle: String,
    #[serde(flatten)]
    fields: F,
}

/// Why there is no solution, and the ways out.
#[derive(Serialize)]
struct FailureFields<'a> {
    reason: String,
    reaches: Option<&'a str>,
    swap: Option<[Label<'a>; 2]>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Label<'a> {
    Number(u32),
    Text(&'a str),
}

type Answer<'a, T> = Result<&'a T, &'a NoSolution>;

impl<'a> Subject<'a> {
    /// A puzzle in the default notation.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, notation: Notation::default(), counts_runs: false }
    }

    /// Sets the notation of moves, which counts only [with one blank](Puzzle::has_one_blank).
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        if self.puzzle.has_one_blank() { Self { notation, ..self } } else { self }
    }

    /// Writes a run of one letter with its count, with one blank too: `R3` for `RRR`.
    #[must_use]
    pub fn count_runs(self, counts_runs: bool) -> Self {
        Self { counts_runs, ..self }
    }

    /// A record of `board`, `goal`, `puzzle`, and then `fields`, which is a struct or a map.
    pub fn record<F: Serialize>(self, fields: F) -> impl Serialize + use<'a, F> {
        let puzzle = self.puzzle.kind().to_string();
        Record { board: self.puzzle, goal: self.puzzle.goal(), puzzle, fields }
    }

    /// The record of [`Engine::check`](crate::Engine::check), given its error.
    pub fn check(self, failure: Option<&'a NoSolution>) -> impl Serialize + use<'a> {
        let solvable = failure.map_or(Some(true), |failure| failure.distance().is_solvable());
        self.record(shared::Check { solvable, failure: failure.map(FailureFields::new) })
    }

    /// The record of a proof, with no moves. `length` is null unless it is proven.
    pub fn distance(self, answer: Answer<'_, Solution>) -> impl Serialize + use<'a> {
        let (bounds, search) = search(answer);
        self.record(shared::Proof::new(bounds, self.puzzle.metric().name(), search))
    }

    /// The record of [`Engine::solve`](crate::Engine::solve).
    pub fn solution(self, answer: Answer<'a, Solution>) -> impl Serialize + use<'a> {
        let (bounds, search) = search(answer);
        let moves = answer.map(|solution| self.moves(&solution.moves)).map_err(FailureFields::new);
        self.record(shared::Solution::new(bounds, self.counting(), search, moves))
    }

    /// The record of [`Engine::hint`](crate::Engine::hint).
    pub fn hint(self, answer: Answer<'a, Hint>) -> impl Serialize + use<'a> {
        let distance = answer.map_or_else(NoSolution::distance, |hint| hint.solution.distance());
        let choices = answer.iter().flat_map(|hint| &hint.choices).map(|choice| shared::Choice {
            r#move: self.moves(&choice.moves),
            bounds: bounds(choice.after),
            optimal: choice.optimal,
        });
        self.record(shared::Hint {
            solvable: distance.is_solvable(),
            counting: self.counting(),
            bounds: bounds(distance),
            proven: answer.map_or(distance == Distance::Unsolvable, Hint::is_proven),
            opening: answer.ok().map(|hint| self.moves(hint.opening())),
            choices: choices.collect(),
            failure: answer.err().map(FailureFields::new),
        })
    }

    /// The record of [`Engine::verify`](crate::Engine::verify).
    pub fn verdict(self, verdict: &'a Verdict) -> impl Serialize + use<'a> {
        self.record(shared::Verdict {
            solvable: verdict.distance.is_solvable(),
            solves: verdict.solves,
            illegal_move: match verdict.fault {
                Some(MovesError::Illegal { index, .. }) => Some(index + 1),
                _ => None,
            },
            reason: verdict.rejection(),
            solves_in_notation: verdict.other_notation(self.notation),
            end: &verdict.end,
            counting: self.counting(),
            length: verdict.length,
            single_length: verdict.single_length,
            multi_length: None,
            piece_length: Some(verdict.piece_length),
            bounds: bounds(verdict.distance),
            optimal: verdict.excess == Some(0),
            excess: verdict.excess,
            first_wasted_move: match verdict.first_waste {
                Waste::At { turn, .. } => Some(turn + 1),
                Waste::None | Waste::Unknown => None,
            },
            remaining: verdict.remaining,
        })
    }

    fn counting(self) -> Counting {
        Counting { metric: self.puzzle.metric().name(), notation: self.notation }
    }

    /// The text of moves, unless they are another puzzle's and illegal on this one.
    fn moves(self, slides: &[Slide]) -> Option<String> {
        self.puzzle.spell(slides, self.notation, self.counts_runs).ok()
    }
}

impl<'a> FailureFields<'a> {
    fn new(failure: &'a NoSolution) -> Self {
        let label = |text: &'a String| text.parse().map_or(Label::Text(text), Label::Number);
        match failure {
            NoSolution::Unsolvable(why) => Self {
                reason: why.to_string(),
                reaches: why.reaches.as_deref(),
                swap: why.swap.as_ref().map(|swap| swap.each_ref().map(label)),
            },
            NoSolution::Undecided(why) => {
                Self { reason: why.to_string(), reaches: None, swap: None }
            }
        }
    }
}

/// What a search proved, and what it cost.
fn search(answer: Answer<'_, Solution>) -> (Bounds, Search) {
    let (nodes, elapsed) = match answer {
        Ok(solution) => (solution.nodes, solution.elapsed),
        Err(NoSolution::Undecided(undecided)) => (undecided.nodes, undecided.elapsed),
        Err(NoSolution::Unsolvable(_)) => Default::default(),
    };
    let distance = answer.map_or_else(NoSolution::distance, Solution::distance);
    (bounds(distance), Search::new(nodes, elapsed, None))
}

fn bounds(distance: Distance) -> Bounds {
    Bounds::new(distance.lower_bound(), distance.upper_bound())
}
