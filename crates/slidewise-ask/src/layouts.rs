//! The answers about a puzzle with walls, several blanks or blocks.

use serde::Serialize;
use serde_json::Value;
use slidewise::{LayoutPuzzle, Notation, PuzzleKind};
use slidewise_blocks::records::Subject;
use slidewise_blocks::{
    Engine, Metric, MovesError, NoSolution, Puzzle, Scramble, ScrambleError, Scrambles, Selection,
    Slide,
};

use crate::answer::{self, Answer, Applied, Replayed, Turn, json, letter, with_field};
use crate::call::Call;
use crate::failure::{Code, Failure};
use crate::question::{Ask, Question, wrong};
use crate::scrambles::{self, DistanceFields, ScrambleFields};

/// The keys that only an ordinary board can have.
const BOARD_KEYS: [&str; 6] = ["stages", "steps", "labels", "blank_at", "unsolvable", "drill"];
/// A Rush Hour has 36 cells, and a Klotski fewer.
const LEVEL_CELLS: usize = 36;

/// The fields of `read`.
#[derive(Serialize)]
struct Contents<'a> {
    width: usize,
    height: usize,
    rows: Vec<Vec<Value>>,
    metric: Metric,
    solved: bool,
    walls: Vec<usize>,
    pieces: Vec<PieceFields<'a>>,
    exit: Option<ExitFields>,
}

#[derive(Serialize)]
struct PieceFields<'a> {
    label: &'a str,
    cells: Vec<usize>,
    has_home: bool,
    is_home: bool,
}

#[derive(Serialize)]
struct ExitFields {
    side: char,
    cells: Vec<usize>,
}

pub fn answer(call: &Call<'_>, layout: &LayoutPuzzle) -> Answer {
    let Call { question, solver, options, .. } = call;
    refuse_board_keys(question)?;
    let puzzle = Puzzle::new(layout).map_err(|error| Failure::invalid(error).at("board"))?;
    let metric = question.parsed("metric")?.unwrap_or(puzzle.metric());
    let (puzzle, engine) = (&puzzle.with_metric(metric), Engine::new(solver));
    let notation = question.parsed("notation")?.unwrap_or_default();
    let subject = Subject::new(puzzle).notation(notation);
    let slides = || Ok::<_, Failure>(puzzle.read_moves(&question.moves()?, notation)?);
    Ok(match question.ask {
        Ask::Read | Ask::Link => json(&subject.record(contents(puzzle))),
        Ask::Check => json(&subject.check(engine.check(puzzle, options).err().as_ref())),
        Ask::Apply => {
            let inverts = question.flag("invert")?;
            let slides = if inverts {
                puzzle.read_inverse(&question.moves()?, notation)?
            } else {
                slides()?
            };
            let inverse = inverts.then(|| puzzle.write_moves(&slides, notation)).transpose()?;
            let end = puzzle.after(&slides)?;
            let (start, solved) = (puzzle.to_string(), end.is_solved());
            json(&Subject::new(&end).record(Applied { start, solved, inverse, rows: rows(&end) }))
        }
        Ask::Replay => {
            let notation = question.parsed("write")?.unwrap_or(notation);
            json(&subject.record(replay(puzzle, &slides()?, notation)?))
        }
        Ask::Grade => answer::grade(question, solver, puzzle, options)?,
        Ask::Distance => json(&subject.distance(engine.prove(puzzle, options).as_ref())),
        Ask::Solve => json(&subject.solution(engine.solve(puzzle, options).as_ref())),
        Ask::Hint => json(&subject.hint(engine.hint(puzzle, options).as_ref())),
        Ask::Verify => json(&subject.verdict(&engine.verify_text(
            puzzle,
            &question.moves()?,
            notation,
            options,
        )?)),
        Ask::Teach => {
            return Err(wrong("board", "an ordinary one for a lesson, with no walls or blocks"));
        }
        Ask::Scramble => {
            let selection = selection(question, puzzle.width() * puzzle.height())?;
            let seed = scrambles::seed(question)?;
            gather(call, seed, engine.scrambles(puzzle, &selection, seed, options)?)?
        }
        Ask::Render => {
            let svg = match (question.wants_solution()?, question.get("moves")) {
                (true, _) => puzzle.to_animated_svg(&engine.solve(puzzle, options)?.moves)?,
                (false, Some(_)) => puzzle.to_animated_svg(&slides()?)?,
                (false, None) => puzzle.to_svg(),
            };
            with_field(json(&subject.record(())), "svg", &svg.into())
        }
    })
}

/// New levels of a kind of puzzle.
pub fn levels(call: &Call<'_>, kind: PuzzleKind) -> Answer {
    let Call { question, solver, options, .. } = call;
    refuse_board_keys(question)?;
    if let Some(key) = ["goal", "size"].into_iter().find(|key| question.get(key).is_some()) {
        return Err(wrong(key, "left out for a level, which has its puzzle's own"));
    }
    let (selection, seed) = (selection(question, LEVEL_CELLS)?, scrambles::seed(question)?);
    let metric = question.parsed("metric")?;
    gather(call, seed, Engine::new(solver).levels(kind, metric, &selection, seed, options)?)
}

fn refuse_board_keys(question: &Question) -> Result<(), Failure> {
    let is_given = |key: &&str| question.get(key).is_some_and(|value| *value != false);
    match BOARD_KEYS.into_iter().find(is_given) {
        Some(key) => Err(wrong(key, "left out with walls, several blanks or blocks")),
        None => Ok(()),
    }
}

fn rows(puzzle: &Puzzle) -> Vec<Vec<Value>> {
    let text = puzzle.to_string();
    answer::rows(puzzle.width(), &mut text.split([' ', '/']).map(str::to_owned))
}

fn contents(puzzle: &Puzzle) -> Contents<'_> {
    let (width, height) = (puzzle.width(), puzzle.height());
    let pieces = puzzle.pieces().map(|piece| PieceFields {
        label: piece.label,
        cells: piece.cells,
        has_home: piece.has_home,
        is_home: piece.is_home,
    });
    Contents {
        width,
        height,
        rows: rows(puzzle),
        metric: puzzle.metric(),
        solved: puzzle.is_solved(),
        walls: (0..width * height).filter(|&cell| puzzle.is_wall(cell)).collect(),
        pieces: pieces.collect(),
        exit: puzzle.exit().map(|exit| ExitFields { side: letter(exit.side), cells: exit.cells }),
    }
}

fn replay(start: &Puzzle, slides: &[Slide], notation: Notation) -> Result<Replayed, MovesError> {
    let (mut puzzle, mut turns) = (start.clone(), Vec::new());
    for run in start.metric().moves(slides) {
        let piece = puzzle.pieces().nth(run[0].piece.into()).expect("the slides are legal");
        let path = run.iter().map(|slide| letter(slide.step)).collect();
        turns.push(Turn { cell: piece.cells[0], label: piece.label.into(), path });
        puzzle = puzzle.after(run)?;
    }
    let moves = start.write_moves(slides, notation)?;
    Ok(Replayed {
        length: turns.len(),
        moves,
        end: puzzle.to_string(),
        solved: puzzle.is_solved(),
        turns,
        stages: None,
    })
}

fn selection(question: &Question, cells: usize) -> Result<Selection, Failure> {
    let mut selection = Selection::default();
    selection.count = scrambles::count(question, cells)?;
    selection.distances = question.range("distance")?;
    selection.distinct = question.flag("distinct")?;
    Ok(selection)
}

fn gather(call: &Call<'_>, seed: u64, scrambles: Scrambles<'_>) -> Answer {
    let records = &mut scrambles.map(|scramble| {
        let Scramble { puzzle, distance, uniform, .. } = scramble?;
        let metric = puzzle.metric().to_string();
        let distance = distance.map(|distance| DistanceFields { metric, distance, uniform });
        Ok(json(&Subject::new(&puzzle).record(ScrambleFields {
            seed,
            distance,
            rows: rows(&puzzle),
        })))
    });
    scrambles::gather(call.question, &call.options, records)
}

impl From<MovesError> for Failure {
    fn from(error: MovesError) -> Self {
        Self::invalid(error).at("moves")
    }
}

impl From<NoSolution> for Failure {
    fn from(error: NoSolution) -> Self {
        match error {
            NoSolution::Unsolvable(_) => Self::invalid(error),
            NoSolution::Undecided(_) => Self::new(Code::Unproven, &error),
        }
    }
}

impl From<ScrambleError> for Failure {
    fn from(error: ScrambleError) -> Self {
        match error {
            ScrambleError::NoSolution(error) => error.into(),
            ScrambleError::NotFound { .. } | ScrambleError::Stopped => {
                Self::new(Code::Unproven, &error)
            }
            _ => Self::invalid(error),
        }
    }
}
