//! The one place where a board's labels are matched to its goal's, and both are numbered.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::error::{Note, ReadError};
use super::grid::{Alphabet, LabelGrid};
use super::token::Token;
use crate::{Board, Cell, Goal, Remedy, Size, Target, Tile};

/// An error lists no more extra or missing labels than this.
const MAX_LISTED: usize = 5;

/// A board as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board, with the [labels](Board::labels) that the text gives its tiles.
    pub board: Board,
    /// Its goal, if the options or the input give one.
    pub goal: Option<Goal>,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// A remark for the user. An input gets each kind of note once.
    pub note: Option<Note>,
    /// The JSON object that held the board, if the options
    /// [keep it](crate::ReadOptions::keep_json).
    pub json: Option<Box<str>>,
}

/// The goal that has this name.
pub(super) fn named_goal(name: &str) -> Option<Goal> {
    let name = name.trim().trim_matches(['"', '\'']);
    Goal::STANDARD.iter().find(|goal| goal.to_string().eq_ignore_ascii_case(name)).cloned()
}

/// The goal that `grid` is, with its tiles numbered in the order of their labels.
pub(super) fn goal(grid: LabelGrid) -> Result<Goal, ReadError> {
    let grid = grid.into_goal();
    let labels = sorted(grid.labels());
    let is_target =
        grid.cells.contains(&Token::Any) || labels.windows(2).any(|pair| pair[0] == pair[1]);
    if !is_target {
        return grid
            .in_natural_order()
            .or_else(|error| numbered(&grid, &labels).ok_or(error))
            .map(Goal::Board);
    }
    grid.check_labels()?;
    check_blank(&grid)?;
    // Until there is a board, the other cells hold the first letters or numbers that are free.
    let wanted: FxHashSet<_> = labels.iter().collect();
    let letters = ('a'..='z').map(Token::Letter).filter(|_| grid.alphabet() == Alphabet::Letters);
    let free = letters.chain((1..).map(Token::Number)).filter(|label| !wanted.contains(label));
    let free: Vec<_> = free.take(grid.cells.len() - 1 - labels.len()).collect();
    let labels = sorted(labels.iter().chain(&free));
    let target = target(&grid.cells, &grid, &labels);
    Ok(target.expect("the labels are the target's own, and fill it").into())
}

/// Whether a goal takes boards of consecutive numbers as they are.
pub(super) fn takes_numbers(goal: &Goal) -> bool {
    example(goal).is_none()
}

/// A board that reaches a goal, if boards are matched to that goal by their labels.
pub(super) fn example(goal: &Goal) -> Option<&Board> {
    match goal {
        Goal::Board(board) => board.own_labels().map(|_| board),
        Goal::Target(target) => {
            let example = target.example();
            // A target that was not read from text may hold tiles alike whose labels differ.
            let label = |tile| example.label(tile).to_string();
            let is_by_label =
                |&tile: &Tile| target.kind(tile) == tile || label(target.kind(tile)) == label(tile);
            example.tiles().iter().all(is_by_label).then_some(example)
        }
        _ => None,
    }
}

/// The board that `grid` is, with its goal if it has one.
///
/// Consecutive numbers are matched by rank, so a board with tiles from 0 may have a goal with
/// tiles from 1. Any other labels must be the goal's own, and a target's `?` takes any.
pub(super) fn entry(grid: &LabelGrid, goal: Option<&Goal>) -> Result<Entry, ReadError> {
    let (board, goal) = match goal {
        Some(goal @ Goal::Target(target)) if !takes_numbers(goal) => {
            let (board, target) = for_target(grid, target)?;
            (board, Some(target.into()))
        }
        Some(goal @ Goal::Board(solved))
            if !takes_numbers(goal) || grid.alphabet() != Alphabet::Numbers =>
        {
            grid.check_cells()?;
            let labels = tokens(solved);
            let board = numbered(grid, &labels).filter(|_| grid.size == solved.size());
            let cells = || [&labels[..], &[Token::Blank]].concat();
            (board.ok_or_else(|| difference(grid, solved.size(), &cells()))?, Some(goal.clone()))
        }
        _ => (grid.in_natural_order()?, goal.cloned()),
    };
    Ok(Entry { board, goal, line: grid.line(), note: grid.note, json: None })
}

/// A board, and the target over its labels. Boards with the same labels get equal targets.
fn for_target(grid: &LabelGrid, written: &Target) -> Result<(Board, Target), ReadError> {
    grid.check_cells()?;
    let (example, labels) = (written.example(), sorted(grid.labels()));
    let wanted = |cell| match written.wanted(Cell::new(cell)) {
        Some(Tile::BLANK) => Token::Blank,
        Some(tile) => Token::new(&example.label(tile).to_string(), None),
        None => Token::Any,
    };
    let cells: Vec<_> = (0..example.size().cells()).map(wanted).collect();
    if grid.has_unnamed_zero()
        && cells.contains(&Token::Blank)
        && !cells.contains(&Token::Number(0))
    {
        let reason = "0 is a tile of this board, but may be the blank in its goal";
        return Err(ReadError::ambiguous(grid.line(), reason).mended_by(Remedy::Blank(None)));
    }
    if grid.size == written.size() {
        check_blank(grid)?;
    }
    let both = (grid.size == written.size())
        .then(|| numbered(grid, &labels).zip(target(&cells, grid, &labels)));
    both.flatten().ok_or_else(|| difference(grid, written.size(), &cells))
}

/// The target that wants `cells`, for boards like `grid` whose tiles from 1 on have `labels`.
fn target(cells: &[Token], grid: &LabelGrid, labels: &[Token]) -> Option<Target> {
    let mut tiles = tiles_by_label(labels);
    let mut take = |label: &Token| tiles.get_mut(label)?.next();
    let wanted: Vec<_> = cells
        .iter()
        .map(|cell| if *cell == Token::Any { Some(None) } else { take(cell).map(Some) })
        .collect::<Option<_>>()?;
    let mut others = labels.iter().chain([&Token::Blank]).filter_map(take);
    let numbers: Option<Vec<_>> =
        wanted.iter().map(|tile| tile.or_else(|| others.next())).collect();
    let example = grid.labelled(Board::new(grid.size, numbers?).ok()?, labels, None);
    let kind = |tile: Tile| labels.get(tile.index().wrapping_sub(1));
    Some(Target::new(example, kind, |cell| wanted[cell.index()].is_some()))
}

/// Refuses a grid that has several blanks, or none and no `?` to hold it.
fn check_blank(grid: &LabelGrid) -> Result<(), ReadError> {
    match grid.cells.iter().filter(|cell| **cell == Token::Blank).count() {
        0 if !grid.cells.contains(&Token::Any) => {
            Err(ReadError::at(grid.line(), "it has no blank").mended_by(Remedy::Blank(None)))
        }
        0 | 1 => Ok(()),
        _ => Err(ReadError::unsupported(grid.line(), "several blanks are not supported")),
    }
}

fn sorted<'a>(labels: impl Iterator<Item = &'a Token>) -> Vec<Token> {
    let mut labels: Vec<_> = labels.cloned().collect();
    tiny_sort::stable::sort(&mut labels);
    labels
}

/// The numbers of the tiles that have each label, where those from 1 on have `labels`.
fn tiles_by_label(labels: &[Token]) -> FxHashMap<&Token, RangeInclusive<u16>> {
    let mut tiles = FxHashMap::default();
    for (label, number) in [&Token::Blank].into_iter().chain(labels).zip(0..=u16::MAX) {
        let numbers: &mut RangeInclusive<_> = tiles.entry(label).or_insert(number..=number);
        *numbers = *numbers.start()..=number;
    }
    tiles
}

/// The labels of a board's tiles from 1 on.
fn tokens(board: &Board) -> Vec<Token> {
    let mut tiles = board.tiles().to_vec();
    tiny_sort::stable::sort(&mut tiles);
    tiles[1..].iter().map(|&tile| Token::new(&board.label(tile).to_string(), None)).collect()
}

/// The board whose tiles from 1 on have these labels, if `grid` has just those and a blank.
fn numbered(grid: &LabelGrid, labels: &[Token]) -> Option<Board> {
    grid.check_cells().ok()?;
    let mut numbers = tiles_by_label(labels);
    let tiles: Option<Vec<_>> =
        grid.cells.iter().map(|label| numbers.get_mut(label)?.next()).collect();
    Some(grid.labelled(Board::new(grid.size, tiles?).ok()?, labels, None))
}

/// Says how a board differs from a goal of some size, with some cells.
fn difference(board: &LabelGrid, size: Size, goal: &[Token]) -> ReadError {
    if board.size != size {
        return ReadError::at(
            board.line(),
            format!("the board is {}, but the goal is {size}", board.size),
        );
    }
    let missing = list(&surplus(goal, &board.cells));
    // A `?` takes any label, so none is extra for certain.
    let reason = match goal.contains(&Token::Any) {
        true => format!("the board lacks labels that the goal has: missing {missing}"),
        false => format!(
            "the board's labels differ from the goal's: extra {}; missing {missing}",
            list(&surplus(&board.cells, goal))
        ),
    };
    ReadError::at(board.line(), reason)
}

/// The cells of `these` that are left when each of `those` takes its like away.
fn surplus<'a>(these: &'a [Token], those: &'a [Token]) -> Vec<&'a Token> {
    let mut counts = FxHashMap::<&Token, isize>::default();
    those.iter().for_each(|token| *counts.entry(token).or_default() += 1);
    let is_left = |token: &&'a Token| {
        let count = counts.entry(token).or_default();
        *count -= 1;
        *count < 0 && **token != Token::Any
    };
    let mut left: Vec<_> = these.iter().filter(is_left).collect();
    tiny_sort::stable::sort(&mut left);
    left
}

fn list(labels: &[&Token]) -> String {
    let names: Vec<_> = labels.iter().take(MAX_LISTED).map(|label| label.to_string()).collect();
    match labels.len() {
        0 => "none".into(),
        1..=MAX_LISTED => names.join(", "),
        count => format!("{} and {} more", names.join(", "), count - MAX_LISTED),
    }
}
