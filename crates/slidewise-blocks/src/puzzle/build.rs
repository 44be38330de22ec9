//! Finds the pieces of a layout, and checks them against the rules of its kind.

use std::sync::Arc;

use slidewise::{Layout, LayoutGoal, LayoutPuzzle, Move, PuzzleKind, Square};

use super::{Content, Grid, Metric, Puzzle, PuzzleError, Rules, Shape};

impl Puzzle {
    /// Checks a puzzle as the reader found it.
    pub fn new(layout: &LayoutPuzzle) -> Result<Self, PuzzleError> {
        let (kind, grid) = (layout.kind, checked_grid(&layout.start)?);
        check_size(kind, grid, &layout.start)?;
        let (mut cells, mut anchors) = (Vec::with_capacity(layout.start.squares.len()), Vec::new());
        let mut shapes: Vec<Shape> = Vec::new();
        for (cell, square) in layout.start.squares.iter().enumerate() {
            cells.push(match square {
                Square::Empty => Content::Empty,
                Square::Wall => Content::Wall,
                Square::Any => return Err(PuzzleError::AnyInStart(grid.place(cell))),
                Square::Piece(label) => {
                    let first = shapes.iter().position(|shape| shape.label == *label);
                    let piece = first.filter(|_| kind != PuzzleKind::Tiles).unwrap_or(shapes.len());
                    if piece == shapes.len() {
                        let (label, label_id) = (label.clone(), first.unwrap_or(piece) as u16);
                        shapes.push(Shape {
                            label,
                            label_id,
                            offsets: Vec::new(),
                            steps: &Move::ALL,
                        });
                        anchors.push(cell);
                    }
                    shapes[piece].offsets.push(cell - anchors[piece]);
                    Content::Piece(piece as u16)
                }
            });
        }
        for (shape, &anchor) in shapes.iter_mut().zip(&anchors) {
            check_joined(grid, shape, anchor)?;
            if kind == PuzzleKind::RushHour {
                shape.steps = steps_of_car(grid, shape, anchor)?;
            }
        }
        let blanks = cells.iter().filter(|&&cell| cell == Content::Empty).count();
        if blanks == 0 {
            return Err(PuzzleError::NoBlank);
        }
        let has_one_blank = blanks == 1 && shapes.iter().all(|shape| shape.offsets.len() == 1);
        if !(has_one_blank && matches!(layout.goal, LayoutGoal::Given(_))) {
            check_no_repeats(grid, &shapes, &anchors)?;
        }
        let metric = if kind == PuzzleKind::Tiles { Metric::Single } else { Metric::Piece };
        let rules = Rules { kind, grid, shapes, goal: Vec::new(), goal_name: None, has_one_blank };
        Self { rules: Arc::new(rules), metric, cells, anchors }.with_goal(&layout.goal)
    }
}

/// The size of a layout, if it is a rectangle and its labels can be written in boards and moves.
pub(super) fn checked_grid(layout: &Layout) -> Result<Grid, PuzzleError> {
    let (width, cells) = (layout.width, layout.squares.len());
    if cells == 0 || !cells.is_multiple_of(width) {
        return Err(PuzzleError::NoRectangle);
    }
    let grid = Grid { width, height: cells / width };
    let is_separator =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '/' | ',' | ';' | ':');
    let is_bad = |square: &Square| match square {
        Square::Piece(label) => {
            matches!(label.as_str(), "" | "." | "_" | "0" | "#" | "=" | "?")
                || label.contains(is_separator)
        }
        _ => false,
    };
    match layout.squares.iter().position(is_bad) {
        Some(cell) => Err(PuzzleError::BadLabel(grid.place(cell))),
        None => Ok(grid),
    }
}

fn check_size(kind: PuzzleKind, grid: Grid, layout: &Layout) -> Result<(), PuzzleError> {
    let Grid { width, height } = grid;
    if width.max(height) > Puzzle::MAX_SIDE {
        return Err(PuzzleError::LongSide { width, height });
    }
    let open: Vec<usize> =
        (0..width * height).filter(|&cell| layout.squares[cell] != Square::Wall).collect();
    let (cells, most) = if kind == PuzzleKind::Tiles {
        (open.len(), Puzzle::MAX_TILE_CELLS)
    } else {
        let (rows, columns) = grid.extent(&open);
        (rows.len() * columns.len(), Puzzle::MAX_BLOCK_CELLS)
    };
    if cells > most { Err(PuzzleError::TooManyCells { cells, most }) } else { Ok(()) }
}

fn check_joined(grid: Grid, shape: &Shape, anchor: usize) -> Result<(), PuzzleError> {
    let mut apart: Vec<usize> = shape.offsets[1..].iter().map(|offset| anchor + offset).collect();
    let mut joined = vec![anchor];
    while let Some(cell) = joined.pop() {
        let beside = Move::ALL.map(|step| grid.beside(cell, step));
        joined.extend(apart.extract_if(.., |other| beside.contains(&Some(*other))));
    }
    apart.first().map_or(Ok(()), |&cell| {
        let (place, other) = (grid.place(cell), grid.place(anchor));
        Err(PuzzleError::InTwoParts { label: shape.label.clone(), place, other })
    })
}

/// The two ways that a car may slide.
fn steps_of_car(grid: Grid, shape: &Shape, anchor: usize) -> Result<&'static [Move], PuzzleError> {
    let label = || shape.label.clone();
    let Some(&stride) = shape.offsets.get(1) else {
        return Err(PuzzleError::ShortCar { label: label(), place: grid.place(anchor) });
    };
    let is_upright = stride == grid.width;
    let lane = |cell: usize| if is_upright { cell % grid.width } else { cell / grid.width };
    match shape.offsets.iter().find(|&offset| lane(anchor + offset) != lane(anchor)) {
        Some(offset) => {
            Err(PuzzleError::BentCar { label: label(), place: grid.place(anchor + offset) })
        }
        None if is_upright => Ok(&[Move::Up, Move::Down]),
        None => Ok(&[Move::Left, Move::Right]),
    }
}

fn check_no_repeats(grid: Grid, shapes: &[Shape], anchors: &[usize]) -> Result<(), PuzzleError> {
    let first = |piece: usize| usize::from(shapes[piece].label_id);
    (0..shapes.len()).find(|&piece| first(piece) != piece).map_or(Ok(()), |piece| {
        let (place, other) = (grid.place(anchors[piece]), grid.place(anchors[first(piece)]));
        Err(PuzzleError::RepeatedTile { label: shapes[piece].label.clone(), place, other })
    })
}
