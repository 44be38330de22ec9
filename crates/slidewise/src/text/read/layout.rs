//! Grids that are puzzles with walls, several blanks or blocks.

use slidewise_read::{self as read, Error, Family, Grid, Puzzle, Remedy, Tiles, Token};

use super::{LayoutEntry, Note, ReadOptions};
use crate::{Goal, Layout, LayoutGoal, LayoutPuzzle, PuzzleKind, Square};

/// The puzzle that a grid is, unless it is to be read as tiles around one blank.
pub(super) fn entry(puzzle: &Puzzle, options: &ReadOptions) -> Result<Option<LayoutEntry>, Error> {
    let (grid, line) = (&puzzle.start, puzzle.start.line());
    let named = options.puzzle.or_else(|| puzzle.rules.as_ref()?.parse().ok());
    let family = Family::of(grid);
    let kind = match (named, family) {
        (Some(kind), _) => kind,
        (None, Some(Family::Klotski)) => PuzzleKind::Klotski,
        (None, Some(Family::RushHour)) => PuzzleKind::RushHour,
        (None, _) if grid.cells.contains(&Token::Wall) => PuzzleKind::Tiles,
        (None, _) if options.goal.is_none() && options.layout_goal.is_some() => {
            let reason =
                "the goal has walls or several blanks, but this board is read as plain tiles";
            return Err(Error::at(line, reason).mended_by(Remedy::Puzzle("tiles")));
        }
        (None, _) => return Ok(None),
    };
    let goal = goal(puzzle, kind, options);
    let start = layout(grid, Some(kind));
    let count =
        |square| start.iter().flat_map(|it| &it.squares).filter(|it| **it == square).count();
    let has_walls = |layout: &Layout| layout.squares.contains(&Square::Wall);
    let is_confirmed = matches!(&goal, Ok(LayoutGoal::Given(goal)) if has_walls(goal));
    let is_plain =
        kind == PuzzleKind::Tiles && count(Square::Wall) == 0 && count(Square::Empty) < 2;
    // A `#` is a typo, unless the other labels or the goal show that it is a wall.
    let is_typo =
        named.is_none() && family.is_none() && !(is_confirmed && count(Square::Empty) == 1);
    if is_plain || is_typo {
        return Ok(None);
    }
    grid.check_is_start()?;
    let may_be_slip = named.is_none()
        && !is_confirmed
        && count(Square::Wall) == 1
        && Tiles::new(grid.clone(), None).is_consecutive();
    let note = may_be_slip.then_some(Note::Wall).or(Note::of(grid));
    let puzzle = LayoutPuzzle { kind, start: start?, goal: goal? };
    Ok(Some(LayoutEntry { puzzle, line, note, json: None }))
}

/// Whether a goal that no ordinary board can have is meant for a layout, and is not a typo.
pub(super) fn is_meant(goal: &Layout, kind: Option<PuzzleKind>) -> bool {
    let blanks = goal.squares.iter().filter(|square| **square == Square::Empty).count();
    let is_for_blocks =
        [(4, 20), (6, 36)].contains(&(goal.width, goal.squares.len())) && blanks > 1;
    kind.is_some() || goal.squares.contains(&Square::Wall) || is_for_blocks
}

fn goal(puzzle: &Puzzle, kind: PuzzleKind, options: &ReadOptions) -> Result<LayoutGoal, Error> {
    let written = match (&options.layout_goal, &options.goal, &puzzle.goal) {
        (Some(layout), ..) => return Ok(LayoutGoal::Given(layout.clone())),
        (_, Some(goal), _) => read::read_goal(&Goal::to_string(goal), &read::Options::default())?,
        (.., Some(goal)) => goal.clone()?,
        _ => return Ok(LayoutGoal::Usual),
    };
    match written {
        read::Goal::Last => Ok(LayoutGoal::Last),
        read::Goal::First => Ok(LayoutGoal::First),
        read::Goal::Grid(grid) => {
            layout(&grid, Some(kind)).map(LayoutGoal::Given).map_err(Error::in_goal)
        }
        read::Goal::Spiral => {
            let reason = "the goal spiral is only for tiles with one blank and no walls";
            Err(Error::at(puzzle.start.line(), reason).mended_by(Remedy::Goal))
        }
    }
}

pub(super) fn layout(grid: &Grid, kind: Option<PuzzleKind>) -> Result<Layout, Error> {
    let family = match kind {
        Some(PuzzleKind::RushHour) => Some(Family::RushHour),
        Some(PuzzleKind::Klotski | PuzzleKind::Blocks) => None,
        _ => Family::of(grid),
    };
    let square = |token| match token {
        Token::Blank => Square::Empty,
        Token::Wall => Square::Wall,
        Token::Any => Square::Any,
        label => Square::Piece(label.to_string()),
    };
    let squares = read::squares(grid, family)?.into_iter().map(square).collect();
    Ok(Layout { width: grid.size.width, squares })
}
