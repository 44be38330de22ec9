//! Which stages a solve has: those of a named order, the user's own, or those that some moves follow.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use rustc_hash::FxHashSet;

use crate::puzzle::StageList;
use crate::{Board, Cell, Error, Goal, Move, ParseError, Size, Stage, Staging, Target, Tile};

/// A stage with more tiles than this is named by its number.
const MOST_NAMED_TILES: usize = 8;

/// The order of the stages of a solve.
///
/// It parses from `rows`, `fringe`, `columns`, `auto`, or a list with `;` between its stages. Each
/// of those is a target, or the labels of its tiles. A last stage is added for whatever is left.
///
/// ```
/// use slidewise::{Board, Goal, StageOrder};
///
/// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let order: StageOrder = "1 2 ?/? ? ?/? ? ?; 4 7".parse()?;
/// let names: Vec<_> = order.stages(&board, &Goal::Last)?.iter().map(|it| it.to_string()).collect();
/// assert_eq!(names, ["tiles 1 2", "tiles 4 7", "the rest"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StageOrder {
    /// One of the usual orders.
    Named(Staging),
    /// The user's own list.
    Own(OwnStages),
    /// The usual order that some moves follow best. Without moves, it is by rows.
    Auto,
}

/// A list of stages as it was written, which a goal gives its meaning. See [`StageOrder`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnStages(Vec<String>);

impl From<Staging> for StageOrder {
    fn from(staging: Staging) -> Self {
        Self::Named(staging)
    }
}

impl FromStr for StageOrder {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.contains([';', '?']) {
            let stages = text.split(';').map(str::trim).filter(|stage| !stage.is_empty());
            Ok(Self::Own(OwnStages(stages.map(String::from).collect())))
        } else if text.trim().eq_ignore_ascii_case("auto") {
            Ok(Self::Auto)
        } else {
            text.parse().map(Self::Named)
        }
    }
}

impl fmt::Display for StageOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(staging) => staging.fmt(f),
            Self::Own(OwnStages(stages)) if stages.len() < 2 => write!(f, "{};", stages.concat()),
            Self::Own(OwnStages(stages)) => f.pad(&stages.join("; ")),
            Self::Auto => f.pad("auto"),
        }
    }
}

impl StageOrder {
    /// The stages of a board. An own list that does not fit the goal is an [`Error::Stages`].
    pub fn stages(&self, board: &Board, goal: &Goal) -> Result<Vec<Stage>, Error> {
        let Self::Own(OwnStages(texts)) = self else {
            return Ok(self.staging().unwrap_or(Staging::Rows).stages(board, goal)?);
        };
        let mut list = StageList::new(board, goal)?;
        let mut is_listed = vec![false; board.size().cells()];
        for (number, text) in (1..).zip(texts) {
            let mut cells =
                cells_of(text, &list.whole).map_err(|reason| Error::Stages { number, reason })?;
            cells.retain(|&cell| !std::mem::replace(&mut is_listed[cell], true));
            let labels: Vec<_> =
                cells.iter().filter_map(|&cell| label(&list.whole, cell)).collect();
            let name = match &labels[..] {
                [label] => format!("tile {label}"),
                _ if (1..=MOST_NAMED_TILES).contains(&labels.len()) => {
                    format!("tiles {}", labels.join(" "))
                }
                _ => format!("target {number}"),
            };
            list.push(name, cells);
        }
        Ok(list.finish())
    }

    /// The most memory for the stages of a board. Each holds its target and the board at its start.
    pub(super) fn bytes(&self, size: Size) -> usize {
        let stages = match self {
            Self::Own(OwnStages(stages)) => stages.len() + 1,
            _ => size.width() + size.height(),
        };
        stages * size.cells() * (size_of::<bool>() + size_of::<Tile>())
    }

    /// The usual order that this is, unless it is the user's own.
    pub(super) fn staging(&self) -> Option<Staging> {
        match self {
            Self::Named(staging) => Some(*staging),
            Self::Auto => Some(Staging::Rows),
            Self::Own(_) => None,
        }
    }

    /// This order, or for [`Auto`](Self::Auto) the one that the legal `moves` follow.
    pub(super) fn resolve(
        &self,
        board: &Board,
        moves: &[Move],
        goal: &Goal,
    ) -> Result<Self, Error> {
        if *self != Self::Auto {
            return Ok(self.clone());
        }
        let mut best = (0, Staging::Rows);
        for &staging in Staging::ALL {
            let parts = cut(board, moves, staging.stages(board, goal)?);
            let score = parts.map(|part| part.cells_solved_in_turn()).sum();
            best = if score > best.0 { (score, staging) } else { best };
        }
        Ok(best.1.into())
    }
}

/// The label of the tile that a goal wants in a cell, unless that is the blank or any.
fn label(goal: &Target, cell: usize) -> Option<String> {
    let tile = goal.wanted(Cell::new(cell)).filter(|tile| !tile.is_blank())?;
    Some(goal.example().label(tile).to_string())
}

/// The cells that one stage of an own list asks for, in reading order; or what is wrong with it.
fn cells_of(text: &str, goal: &Target) -> Result<Vec<usize>, String> {
    let is_separator = |c: char| c.is_whitespace() || c == '/' || c == ',';
    let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let size = goal.size();
    if !text.contains(['?', '/']) {
        let listed: FxHashSet<_> = words.iter().copied().collect();
        let labelled = (0..size.cells()).filter_map(|cell| Some((cell, label(goal, cell)?)));
        let (cells, found): (Vec<_>, FxHashSet<_>) =
            labelled.filter(|(_, label)| listed.contains(&label[..])).unzip();
        return match words.iter().find(|&&word| !found.contains(word)) {
            Some(word) => Err(format!("the goal has no tile {word:?}")),
            None => Ok(cells),
        };
    }
    if words.len() != size.cells() {
        return Err(format!("it has {} cells, but the board is {size}", words.len()));
    }
    let blank = goal.example().label(Tile::BLANK).to_string();
    let checked =
        words.iter().enumerate().filter(|&(_, &word)| word != "?").map(|(cell, &word)| {
            let is_blank =
                goal.blank_home() == Some(cell) && [&blank[..], "0", "_"].contains(&word);
            if is_blank || label(goal, cell).is_some_and(|label| label == word) {
                return Ok(cell);
            }
            let (row, column) = size.row_column(cell);
            Err(format!(
                "the goal does not have {word:?} in row {}, column {}",
                row + 1,
                column + 1
            ))
        });
    checked.collect()
}

/// The moves that one stage of a solve took.
pub(super) struct Part {
    pub stage: Stage,
    pub start: Board,
    pub span: Range<usize>,
    /// Whether its target holds at the end of the span. If not, the span ends with the moves.
    pub finished: bool,
}

impl Part {
    /// The cells that it solves, but for a row or a column that was complete before it began. That
    /// is what gives a wrong order away: judged by rows, a solve by columns has its columns for free.
    fn cells_solved_in_turn(&self) -> usize {
        let Self { stage, start, .. } = self;
        let is_in_row = |cell: &usize| Some(start.size().row_column(*cell).0) == stage.row;
        let in_turn = [true, false].into_iter().filter_map(|in_row| {
            let is_in_line = |cell: &usize| is_in_row(cell) == in_row;
            let was_open = stage.wrong_cells(start).any(|cell| is_in_line(&cell));
            (self.finished && was_open)
                .then(|| stage.cells.iter().copied().filter(is_in_line).count())
        });
        in_turn.sum()
    }
}

/// Cuts legal `moves` into stages, each up to the first move after which its target holds. They end
/// with the first stage that is not finished.
pub(super) fn cut(board: &Board, moves: &[Move], stages: Vec<Stage>) -> impl Iterator<Item = Part> {
    let mut next = Some((board.clone(), 0));
    stages.into_iter().map_while(move |stage| {
        let (start, first) = next.take()?;
        let length = match stage.is_home(&start) {
            true => Some(0),
            false => stage.target.first_match(&start, moves[first..].iter().copied()),
        };
        let span = first..length.map_or(moves.len(), |length| first + length);
        next = length.and_then(|_| Some((start.after(&moves[span.clone()]).ok()?, span.end)));
        Some(Part { stage, start, span, finished: length.is_some() })
    })
}
