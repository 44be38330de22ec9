//! What a record is about. Each record's first fields, and all its moves, are written here.

use std::borrow::Cow;

use serde::ser::Error;
use serde::{Serialize, Serializer};

use crate::{Board, Goal, Metric, Move, Notation, Options};

/// A board and its goal, and how its moves are counted and written. Its methods make the records.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub(super) board: &'a Board,
    pub(super) goal: &'a Goal,
    pub(super) metric: Metric,
    pub(super) notation: Notation,
    /// Whether the records of a search list its iterations.
    pub(super) reports: bool,
    /// Whether moves name tiles by their labels, even where the board is renumbered.
    labelled_moves: bool,
    counts_runs: bool,
}

#[derive(Serialize)]
struct Record<'a, F> {
    board: &'a Board,
    goal: &'a Goal,
    /// What the input calls the blank and each tile from 1 on, if the record renumbers them.
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<&'a [String]>,
    #[serde(flatten)]
    fields: F,
}

impl<'a> Subject<'a> {
    /// A board with the goal and the metric of `options`, in the default notation.
    pub fn new(board: &'a Board, options: &'a Options) -> Self {
        Self {
            board,
            goal: &options.goal,
            metric: options.metric,
            notation: Notation::default(),
            reports: options.reports(),
            labelled_moves: false,
            counts_runs: false,
        }
    }

    /// Sets the notation of moves.
    #[must_use]
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    /// Writes a run of one letter with its count in either metric: `R3` for `RRR`.
    #[must_use]
    pub fn count_runs(self, counts_runs: bool) -> Self {
        Self { counts_runs, ..self }
    }

    /// Lets moves name tiles by any [labels](Board::labels) of the board, for a record that people
    /// see. Otherwise they are renumbered along with the board.
    #[must_use]
    pub fn labelled_moves(self) -> Self {
        Self { labelled_moves: true, ..self }
    }

    /// A record of `board`, `goal`, perhaps `labels`, and then `fields`, which is a struct or a map.
    pub fn record<F: Serialize>(self, fields: F) -> impl Serialize + use<'a, F> {
        let labels = self.board.labels().filter(|_| self.board.own_labels().is_none());
        Record { board: self.board, goal: self.goal, labels, fields }
    }

    /// The same subject at another board, such as one on the way to the goal.
    pub(super) fn at(self, board: &'a Board) -> Self {
        Self { board, ..self }
    }

    /// A field for moves that start from the board.
    pub(super) fn moves<M: AsRef<[Move]>>(self, moves: M) -> MovesField<'a, M> {
        MovesField { subject: self, moves }
    }
}

/// Moves as a string, which is streamed. It fails to serialize if they are not legal on the board.
pub(super) struct MovesField<'a, M> {
    subject: Subject<'a>,
    moves: M,
}

impl<M: AsRef<[Move]>> Serialize for MovesField<'_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Subject { board, metric, notation, .. } = self.subject;
        let board =
            if self.subject.labelled_moves { Cow::Borrowed(board) } else { board.renumbered() };
        let text = notation.display(&board, self.moves.as_ref(), metric);
        serializer
            .collect_str(&text.map_err(S::Error::custom)?.count_runs(self.subject.counts_runs))
    }
}
