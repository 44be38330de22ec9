//! Turns the goal of a layout into what is wanted in each cell.

use std::sync::Arc;

use slidewise::{Layout, LayoutGoal, Move, PuzzleKind, Square};

use super::build::checked_grid;
use super::{Grid, Puzzle, PuzzleError};

/// What a goal wants in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Any,
    Empty,
    /// A piece with this [`label_id`](super::Shape::label_id).
    Label(u16),
}

impl Want {
    /// Whether a cell that holds this label, or none, is as wanted.
    pub fn admits(self, label_id: Option<u16>) -> bool {
        self == Self::Any || self == label_id.map_or(Self::Empty, Self::Label)
    }
}

impl Puzzle {
    /// The same position with another goal.
    pub fn with_goal(mut self, goal: &LayoutGoal) -> Result<Self, PuzzleError> {
        let (wants, name) = match (goal, self.kind()) {
            (LayoutGoal::Given(layout), _) => (self.written_goal(layout)?, None),
            (LayoutGoal::Last | LayoutGoal::First, _) if !self.has_only_tiles() => {
                return Err(PuzzleError::NeedsGoal("only single cells can be put in order"));
            }
            (LayoutGoal::Last, _) | (LayoutGoal::Usual, PuzzleKind::Tiles) => {
                (self.ascending_goal(self.anchors.len()), Some("last"))
            }
            (LayoutGoal::First, _) => (self.ascending_goal(0), Some("first")),
            (LayoutGoal::Usual, PuzzleKind::Klotski) => (self.klotski_goal()?, None),
            (LayoutGoal::Usual, PuzzleKind::RushHour) => (self.rush_hour_goal()?, None),
            (LayoutGoal::Usual, _) => {
                return Err(PuzzleError::NeedsGoal("blocks have no usual one"));
            }
        };
        let rules = Arc::make_mut(&mut self.rules);
        (rules.goal, rules.goal_name) = (wants, name);
        Ok(self)
    }

    /// The tiles in ascending order over the open cells, with all blanks after so many of them.
    /// Numbers come before other labels.
    pub(crate) fn ascending_goal(&self, tiles_before_blanks: usize) -> Vec<Want> {
        let mut labels: Vec<u16> = self.rules.shapes.iter().map(|shape| shape.label_id).collect();
        tiny_sort::stable::sort_by_key(&mut labels, |&id| {
            (self.label(id).parse().unwrap_or(u64::MAX), self.label(id))
        });
        let mut wants: Vec<Want> = labels.into_iter().map(Want::Label).collect();
        for _ in self.blanks() {
            wants.insert(tiles_before_blanks, Want::Empty);
        }
        let mut goal = vec![Want::Any; self.cells.len()];
        for (cell, want) in self.open_cells().into_iter().zip(wants) {
            goal[cell] = want;
        }
        goal
    }

    fn klotski_goal(&self) -> Result<Vec<Want>, PuzzleError> {
        let Grid { width, height } = self.rules.grid;
        let is_square = |&piece: &usize| {
            let (rows, columns) = self.rules.grid.extent(&self.cells_of(piece).collect::<Vec<_>>());
            (rows.len(), columns.len(), self.cells_of(piece).count()) == (2, 2, 4)
        };
        let mut squares = (0..self.anchors.len()).filter(is_square);
        let (Some(piece), None) = (squares.next(), squares.next()) else {
            return Err(PuzzleError::NeedsGoal("it does not have exactly one 2x2 block"));
        };
        if !width.is_multiple_of(2) {
            return Err(PuzzleError::NeedsGoal("an odd width has no centre for the 2x2 block"));
        }
        self.goal_for_one(piece, (height - 2) * width + width / 2 - 1)
    }

    fn rush_hour_goal(&self) -> Result<Vec<Want>, PuzzleError> {
        let (shapes, width) = (&self.rules.shapes, self.width());
        let named = |label| shapes.iter().position(|shape| shape.label == label);
        let car = ["A", "X", "a"].into_iter().find_map(named);
        let car = car.ok_or(PuzzleError::NeedsGoal("it has no car A or X"))?;
        if !shapes[car].steps.contains(&Move::Right) {
            return Err(PuzzleError::NeedsGoal(
                "its car A, or else X, is upright and cannot leave on the right",
            ));
        }
        self.goal_for_one(car, (self.anchors[car] / width + 1) * width - shapes[car].offsets.len())
    }

    fn goal_for_one(&self, piece: usize, home: usize) -> Result<Vec<Want>, PuzzleError> {
        let mut goal = vec![Want::Any; self.cells.len()];
        for offset in &self.rules.shapes[piece].offsets {
            if self.is_wall(home + offset) {
                return Err(PuzzleError::NeedsGoal("a wall stands in the usual exit"));
            }
            goal[home + offset] = Want::Label(piece as u16);
        }
        Ok(goal)
    }

    fn written_goal(&self, layout: &Layout) -> Result<Vec<Want>, PuzzleError> {
        let grid = checked_grid(layout)?;
        if grid != self.rules.grid {
            let board = (self.width(), self.height());
            return Err(PuzzleError::GoalSize { goal: (grid.width, grid.height), board });
        }
        let mut goal = Vec::with_capacity(layout.squares.len());
        for (cell, square) in layout.squares.iter().enumerate() {
            let place = grid.place(cell);
            goal.push(match (square, self.is_wall(cell)) {
                (Square::Any, _) | (Square::Wall, true) => Want::Any,
                (Square::Empty, false) => Want::Empty,
                (Square::Piece(label), false) => {
                    let shape = self.rules.shapes.iter().find(|shape| shape.label == *label);
                    let unknown = || PuzzleError::UnknownInGoal { label: label.clone(), place };
                    Want::Label(shape.ok_or_else(unknown)?.label_id)
                }
                (_, board_has_wall) => return Err(PuzzleError::GoalWall { place, board_has_wall }),
            });
        }
        for label_id in 0..self.anchors.len() as u16 {
            self.check_home(&goal, label_id)?;
        }
        let wanted_blanks = goal.iter().filter(|&&want| want == Want::Empty).count();
        match self.blanks().count() {
            board if board < wanted_blanks => {
                Err(PuzzleError::GoalBlanks { goal: wanted_blanks, board })
            }
            _ => Ok(goal),
        }
    }

    /// Checks that the pieces with a label can cover the cells that want it.
    fn check_home(&self, goal: &[Want], label_id: u16) -> Result<(), PuzzleError> {
        let home: Vec<usize> =
            (0..goal.len()).filter(|&cell| goal[cell] == Want::Label(label_id)).collect();
        let Some(&anchor) = home.first() else { return Ok(()) };
        let (grid, label) = (self.rules.grid, self.label(label_id).to_owned());
        if self.kind() == PuzzleKind::Tiles {
            let tiles = self.rules.shapes.iter().filter(|shape| shape.label_id == label_id).count();
            let surplus =
                |&cell| Err(PuzzleError::SurplusInGoal { label, place: grid.place(cell) });
            return home.get(tiles).map_or(Ok(()), surplus);
        }
        // Offsets alone would take a piece that wraps round the edge for one of the same shape.
        let outline = |cells: &[usize]| -> Vec<(usize, usize)> {
            let (rows, columns) = grid.extent(cells);
            let within = |(row, column)| (row - rows.start, column - columns.start);
            cells.iter().map(|&cell| within(grid.locate(cell))).collect()
        };
        if outline(&home) == outline(&self.cells_of(label_id.into()).collect::<Vec<_>>()) {
            Ok(())
        } else {
            Err(PuzzleError::GoalShape { label, place: grid.place(anchor) })
        }
    }
}
