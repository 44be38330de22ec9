//! The slash form of a puzzle and of its goal.

use std::fmt;

use slidewise::{Layout, LayoutGoal, LayoutPuzzle, PuzzleKind, Square};

use crate::puzzle::Want;
use crate::{Puzzle, PuzzleError};

impl Puzzle {
    /// A puzzle from the slash form, with spaces between its cells. The goal is `last`, `first`, a
    /// slash form, or else the usual one. [`slidewise::Reader`] takes all other forms.
    pub fn parse(kind: PuzzleKind, board: &str, goal: Option<&str>) -> Result<Self, PuzzleError> {
        let goal = match goal {
            None => LayoutGoal::Usual,
            Some("last") => LayoutGoal::Last,
            Some("first") => LayoutGoal::First,
            Some(text) => LayoutGoal::Given(parse_layout(text)?),
        };
        Self::new(&LayoutPuzzle { kind, start: parse_layout(board)?, goal })
    }

    /// The goal as text: `last`, `first`, or its slash form.
    pub fn goal(&self) -> String {
        self.rules.goal_name.map_or_else(|| self.slash_form(&self.rules.goal), String::from)
    }

    /// The slash form of a goal, or of a position in the form of one.
    pub(crate) fn slash_form(&self, wants: &[Want]) -> String {
        let square = |(cell, &want): (usize, &Want)| match want {
            _ if self.is_wall(cell) => Square::Wall,
            Want::Any => Square::Any,
            Want::Empty => Square::Empty,
            Want::Label(id) => Square::Piece(self.label(id).into()),
        };
        Layout { width: self.width(), squares: wants.iter().enumerate().map(square).collect() }
            .to_string()
    }
}

/// The slash form of the position: `1 2 3/4 # 5/6 . 7`.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = |cell| self.label_id_at(cell).map_or(Want::Empty, Want::Label);
        f.write_str(&self.slash_form(&(0..self.cells.len()).map(held).collect::<Vec<_>>()))
    }
}

fn parse_layout(text: &str) -> Result<Layout, PuzzleError> {
    let mut layout = Layout { width: 0, squares: Vec::new() };
    for (rows_before, row) in text.split('/').enumerate() {
        layout.squares.extend(row.split_whitespace().map(|word| match word {
            "." | "0" | "_" => Square::Empty,
            "#" | "=" => Square::Wall,
            "?" => Square::Any,
            label => Square::Piece(label.into()),
        }));
        if rows_before == 0 {
            layout.width = layout.squares.len();
        } else if layout.squares.len() != (rows_before + 1) * layout.width {
            return Err(PuzzleError::NoRectangle);
        }
    }
    Ok(layout)
}
