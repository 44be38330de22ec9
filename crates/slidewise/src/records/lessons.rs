//! The record of a lesson.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::fields::UnsolvableFields;
use super::subject::{MovesField, Subject};
use crate::lessons::{Lesson, Scene};
use crate::{Board, Metric, Move, Notation, Tile, Unsolvable};

#[derive(Serialize)]
struct LessonRecord<'a> {
    solvable: bool,
    metric: Metric,
    notation: Notation,
    length: Option<usize>,
    moves: Option<MovesField<'a, Vec<Move>>>,
    finished: Option<Vec<Value>>,
    steps: Option<StepsField<'a>>,
    #[serde(flatten)]
    unsolvable: Option<UnsolvableFields<'a>>,
}

#[derive(Serialize)]
struct StepRecord<'a> {
    technique: &'static str,
    title: &'static str,
    tiles: Vec<Value>,
    /// Cells, counted from 0 in reading order.
    heading: Vec<usize>,
    moves: MovesField<'a, &'a [Move]>,
    says: &'a str,
    locks: Vec<Value>,
}

/// The steps, which are written one at a time, since the moves of each need the board before it.
struct StepsField<'a>(Subject<'a>, &'a Lesson);

impl Serialize for StepsField<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.scenes().map(|scene| SceneField(self.0, scene)))
    }
}

struct SceneField<'a>(Subject<'a>, Scene<'a>);

impl Serialize for SceneField<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(subject, Scene { board, step, .. }) = self;
        let record = StepRecord {
            technique: step.technique.name(),
            title: step.technique.title(),
            tiles: tiles(board, &step.tiles),
            heading: step.heading.iter().map(|cell| cell.index()).collect(),
            moves: subject.at(board).moves(&step.moves[..]),
            says: &step.says,
            locks: tiles(board, &step.locks),
        };
        record.serialize(serializer)
    }
}

/// Tiles as the record's `board` has them: each a number, or a string if its label is no number.
fn tiles(board: &Board, tiles: &[Tile]) -> Vec<Value> {
    let value = |tile: &Tile| match board.own_labels().map(|labels| &labels[tile.index()]) {
        Some(label) => label.parse::<u32>().map_or_else(|_| label.clone().into(), Value::from),
        None => tile.number().into(),
    };
    tiles.iter().map(value).collect()
}

impl<'a> Subject<'a> {
    /// The record of [`lessons::teach`](crate::lessons::teach) or [`lessons::hint`](crate::lessons::hint):
    /// `length`, `moves`, the tiles that are `finished` at the start, and the `steps`.
    pub fn lesson(self, answer: Result<&'a Lesson, &'a Unsolvable>) -> impl Serialize + use<'a> {
        let lesson = answer.ok();
        let moves = lesson.map(Lesson::moves);
        self.record(LessonRecord {
            solvable: lesson.is_some(),
            metric: self.metric,
            notation: self.notation,
            length: moves.as_ref().map(|moves| moves.length(self.metric)),
            moves: moves.map(|moves| self.moves(moves.into())),
            finished: lesson.map(|lesson| tiles(self.board, &lesson.finished)),
            steps: lesson.map(|lesson| StepsField(self, lesson)),
            unsolvable: self.unsolvable(answer.err()),
        })
    }
}
