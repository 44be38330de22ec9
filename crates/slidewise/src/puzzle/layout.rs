//! Puzzles that a [`Board`](crate::Board) cannot hold: walls, several blanks and blocks. The reader
//! makes these values, and the crate `slidewise-blocks` solves them.

/// The rules by which the pieces of a [`Layout`] move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Each cell is a tile of its own, also where labels repeat.
    Tiles,
    /// The joined cells of one label are a block. The 2x2 block must reach the bottom centre.
    Klotski,
    /// Pieces are straight, and move only along themselves. Car `A`, or else `X`, must reach the
    /// right edge.
    RushHour,
    /// The joined cells of one label are a block of any shape. A goal must be given.
    Blocks,
}

/// What one cell of a [`Layout`] holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Square {
    /// Nothing. Written `.`, `0` or `_`.
    Empty,
    /// A cell that no piece may enter. Written `#` or `=`.
    Wall,
    /// In a goal, a cell whose content does not matter. Written `?`.
    Any,
    /// A piece, or a part of one, with its label.
    Piece(String),
}

/// A rectangle of squares, as it was written. Whether its pieces make sense is not yet checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The number of columns.
    pub width: usize,
    /// The squares, row by row.
    pub squares: Vec<Square>,
}

/// Where the pieces of a [`Layout`] must end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum LayoutGoal {
    /// The goal of the [`PuzzleKind`].
    #[default]
    Usual,
    /// The labels in ascending order over the open cells, and then the blanks.
    Last,
    /// The blanks, and then the labels in ascending order.
    First,
    /// This arrangement. A piece that it does not name may end anywhere.
    Given(Layout),
}

/// A puzzle as the reader found it: its rules, its start and its goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LayoutPuzzle {
    /// The rules.
    pub kind: PuzzleKind,
    /// The starting arrangement.
    pub start: Layout,
    /// The goal.
    pub goal: LayoutGoal,
}
