//! The ways in which people solve a board bit by bit, as a list of growing targets.

use std::fmt;
use std::ops::Range;

use super::{Board, Goal, GoalMismatch, Size, Target};

/// An order in which to solve a board. Each ends with the 2x2 square around the blank's home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Staging {
    /// Row by row, and the last two rows column by column.
    Rows,
    /// A row and a column at a time, for as long as more than two of each are left.
    Fringe,
    /// Column by column, and the last two columns row by row.
    Columns,
}

/// A side of the rectangle that is still unsolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

/// One stage of a solve. It displays as its name, such as `row 1 and column 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What holds at its end: its own tiles are home, and so are those of all earlier stages.
    pub target: Target,
    /// The row that it completes, counted from 0.
    pub row: Option<usize>,
    /// The column that it completes. The last stage has neither, nor has one of the user's own.
    pub column: Option<usize>,
    name: String,
    /// The cells that it adds to those of the earlier stages.
    pub(crate) cells: Vec<usize>,
    /// How many of its order's [sides](Staging::sides) are solved at its end, unless it is the rest.
    pub(crate) sides: Option<usize>,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl Stage {
    /// The stage's own cells that do not yet hold what they should.
    pub(crate) fn wrong_cells(&self, board: &Board) -> impl Iterator<Item = usize> {
        self.cells.iter().copied().filter(|&cell| !self.target.accepts(cell, board.tiles()[cell]))
    }

    /// Whether the stage's own cells are solved, whatever those of earlier stages hold.
    pub(crate) fn is_home(&self, board: &Board) -> bool {
        self.wrong_cells(board).next().is_none()
    }
}

/// Collects the stages towards one goal.
pub(crate) struct StageList {
    /// The goal, as a target.
    pub whole: Target,
    /// The target of the last stage so far.
    solved: Target,
    stages: Vec<Stage>,
}

impl StageList {
    pub fn new(board: &Board, goal: &Goal) -> Result<Self, GoalMismatch> {
        let example = goal.board(board.size())?.labelled_as(board);
        let whole = match goal {
            Goal::Target(target) => target.clone(),
            _ => Target::new(example, |tile| tile, |_| true),
        };
        Ok(Self { solved: whole.emptied(), whole, stages: Vec::new() })
    }

    /// Adds a stage for those of `cells` that matter and are in no earlier stage, if there are any.
    pub fn push(&mut self, name: String, mut cells: Vec<usize>) -> Option<&mut Stage> {
        cells.retain(|&cell| self.whole.matters(cell) && !self.solved.matters(cell));
        tiny_sort::stable::sort(&mut cells);
        cells.dedup();
        (!cells.is_empty()).then(|| self.add(name, cells))?;
        self.stages.last_mut()
    }

    fn add(&mut self, name: String, cells: Vec<usize>) {
        self.solved = self.solved.extended(&cells);
        let target = self.solved.clone();
        self.stages.push(Stage { target, row: None, column: None, name, cells, sides: None });
    }

    /// The stages, with a last one for any cells that are left. There is at least one.
    pub fn finish(mut self) -> Vec<Stage> {
        self.push("the rest".into(), (0..self.whole.size().cells()).collect());
        if self.stages.is_empty() {
            self.add("the rest".into(), Vec::new());
        }
        self.stages
    }
}

/// A side, and the number of its row or column on the board.
type Line = (Side, usize);

impl Staging {
    /// Every order. Where a solve fits several equally well, it counts as following the first.
    pub const ALL: &[Self] = &[Self::Rows, Self::Columns, Self::Fringe];

    /// The stages of a board. They go from the top and from the left, until the blank's
    /// home is in the way, and then from the other side. Of a target, those that add no cell are left out.
    pub fn stages(self, board: &Board, goal: &Goal) -> Result<Vec<Stage>, GoalMismatch> {
        let (size, mut list, mut sides) = (board.size(), StageList::new(board, goal)?, 0);
        for lines in self.lines(size, list.whole.example().blank().index()) {
            let [row, column] = lines.map(|line| line.map(|(_, number)| number));
            let (mut names, mut cells) = (Vec::new(), Vec::new());
            if let Some(row) = row {
                names.push(format!("row {}", row + 1));
                cells.extend(row * size.width()..(row + 1) * size.width());
            }
            if let Some(column) = column {
                names.push(format!("column {}", column + 1));
                cells.extend((column..size.cells()).step_by(size.width()));
            }
            sides += names.len();
            if let Some(stage) = list.push(names.join(" and "), cells) {
                (stage.row, stage.column, stage.sides) = (row, column, Some(sides));
            }
        }
        Ok(list.finish())
    }

    /// The sides that this order solves, one after another, until a 2x2 square is left.
    pub(crate) fn sides(self, size: Size, blank_home: usize) -> impl Iterator<Item = Side> {
        self.lines(size, blank_home).flatten().flatten().map(|(side, _)| side)
    }

    /// The row and the column of each stage but the last.
    fn lines(self, size: Size, blank_home: usize) -> impl Iterator<Item = [Option<Line>; 2]> {
        let (mut rows, mut columns) = (0..size.height(), 0..size.width());
        let blank = size.row_column(blank_home);
        std::iter::from_fn(move || {
            let (has_row, has_column) = (rows.len() > 2, columns.len() > 2);
            let takes_row = has_row && (self != Self::Columns || !has_column);
            let takes_column = has_column && (self != Self::Rows || !has_row);
            let row = takes_row.then(|| peel(&mut rows, blank.0, [Side::Top, Side::Bottom]));
            let column =
                takes_column.then(|| peel(&mut columns, blank.1, [Side::Left, Side::Right]));
            ((takes_row || takes_column) && !size.is_line()).then_some([row, column])
        })
    }
}

/// Takes the first of some rows or columns, or the last if the first holds the blank's home.
fn peel(lines: &mut Range<usize>, blank: usize, [first, last]: [Side; 2]) -> Line {
    match lines.start == blank {
        true => (last, lines.next_back().unwrap_or(0)),
        false => (first, lines.next().unwrap_or(0)),
    }
}
