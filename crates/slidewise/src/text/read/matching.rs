//! The one place where a board's labels are matched to its goal's, and both are numbered.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};
use slidewise_read::{self as read, Alphabet, Error, Grid, Remedy, Tiles, Token};

use super::entry::{Entry, Note, to_sides, to_size};
use crate::{Board, Cell, Goal, Target, Tile};

/// An error lists no more extra or missing labels than this.
const MAX_LISTED: usize = 5;

/// The goal that was written, with its tiles numbered in the order of their labels.
pub(super) fn goal(written: read::Goal, blank: Option<&str>) -> Result<Goal, Error> {
    match written {
        read::Goal::Last => Ok(Goal::Last),
        read::Goal::First => Ok(Goal::First),
        read::Goal::Spiral => Ok(Goal::Spiral),
        read::Goal::Grid(grid) => {
            // A goal may write its blank in the usual way although boards do not.
            let mut tiles = Tiles::new(grid, blank);
            tiles.absent_blank = None;
            arrangement(&tiles).map_err(Error::in_goal)
        }
    }
}

fn arrangement(tiles: &Tiles) -> Result<Goal, Error> {
    let (cells, labels) = (&tiles.grid.cells, sorted(tiles.labels()));
    let is_target = cells.contains(&Token::Any) || labels.windows(2).any(|pair| pair[0] == pair[1]);
    if !is_target {
        let board = in_natural_order(tiles).or_else(|error| numbered(tiles, &labels).ok_or(error));
        return board.map(Goal::Board);
    }
    tiles.check_labels()?;
    tiles.check_blank()?;
    // Until there is a board, the other cells hold the first letters or numbers that are free.
    let wanted: FxHashSet<_> = labels.iter().collect();
    let has_letters = tiles.alphabet == Alphabet::Letters;
    let letters = ('a'..='z').map(Token::Letter).filter(|_| has_letters);
    let free = letters.chain((1..).map(Token::Number)).filter(|label| !wanted.contains(label));
    let free: Vec<_> = free.take(cells.len() - 1 - labels.len()).collect();
    let labels = sorted(labels.iter().chain(&free));
    Ok(target(cells, tiles, &labels).expect("the labels are the target's own, and fill it").into())
}

/// Whether a goal takes boards of consecutive numbers as they are.
pub(super) fn takes_numbers(goal: &Goal) -> bool {
    match goal {
        Goal::Board(board) => board.own_labels().is_none(),
        Goal::Target(target) => {
            let example = target.example();
            // A target that was not read from text may hold tiles alike whose labels differ.
            let label = |tile| example.label(tile).to_string();
            let is_by_label =
                |&tile: &Tile| target.kind(tile) == tile || label(target.kind(tile)) == label(tile);
            !example.tiles().iter().all(is_by_label)
        }
        _ => true,
    }
}

/// The cells that a goal wants, if boards are matched to it by their labels.
pub(super) fn wanted_cells(goal: &Goal) -> Vec<Token> {
    match goal {
        _ if takes_numbers(goal) => Vec::new(),
        Goal::Board(board) => tiles_of(board).grid.cells,
        Goal::Target(target) => {
            let wanted = |cell| match target.wanted(Cell::new(cell)) {
                Some(Tile::BLANK) => Token::Blank,
                Some(tile) => token(target.example(), tile),
                None => Token::Any,
            };
            (0..target.size().cells()).map(wanted).collect()
        }
        _ => Vec::new(),
    }
}

/// The board that `tiles` are, with its goal if it has one.
///
/// Consecutive numbers are matched by rank, so a board with tiles from 0 may have a goal with
/// tiles from 1. Any other labels must be the goal's own, and a target's `?` takes any.
pub(super) fn entry(tiles: &Tiles, goal: Option<&Goal>) -> Result<Entry, Error> {
    let (board, goal) = match goal {
        Some(goal @ Goal::Target(target)) if !takes_numbers(goal) => {
            let (board, target) = for_target(tiles, target.size(), &wanted_cells(goal))?;
            (board, Some(target.into()))
        }
        Some(goal @ Goal::Board(solved))
            if !takes_numbers(goal) || tiles.alphabet != Alphabet::Numbers =>
        {
            tiles.check_cells()?;
            let mut order = solved.tiles().to_vec();
            tiny_sort::stable::sort(&mut order);
            let labels: Vec<_> = order[1..].iter().map(|&tile| token(solved, tile)).collect();
            let board = numbered(tiles, &labels).filter(|board| board.size() == solved.size());
            let cells = || [&labels[..], &[Token::Blank]].concat();
            (board.ok_or_else(|| difference(tiles, solved.size(), cells()))?, Some(goal.clone()))
        }
        _ => (in_natural_order(tiles)?, goal.cloned()),
    };
    Ok(Entry { board, goal, line: tiles.grid.line(), note: Note::of(&tiles.grid), json: None })
}

/// The board whose tiles are numbered in the natural order of their labels.
pub(super) fn in_natural_order(tiles: &Tiles) -> Result<Board, Error> {
    let (numbers, labels) = tiles.in_natural_order()?;
    Ok(board(tiles, numbers).expect("they are each number once").with_labels(labels))
}

/// A board as the reader would have found it.
pub(super) fn tiles_of(board: &Board) -> Tiles {
    let cell = |&tile: &Tile| match board.own_labels() {
        Some(_) if tile.is_blank() => Token::Blank,
        Some(_) => token(board, tile),
        None => Token::Number(tile.number().into()),
    };
    Tiles::new(Grid::new(to_sides(board.size()), board.tiles().iter().map(cell).collect(), 1), None)
}

fn token(board: &Board, tile: Tile) -> Token {
    Token::new(&board.label(tile).to_string(), None)
}

fn board(tiles: &Tiles, numbers: Vec<u16>) -> Option<Board> {
    Board::new(to_size(tiles.grid.size)?, numbers).ok()
}

/// A board of the size of `tiles`, whose tiles from 1 on have `labels`.
fn labelled(tiles: &Tiles, numbers: Vec<u16>, labels: &[Token]) -> Option<Board> {
    let labels = [tiles.blank_label()].into_iter().chain(labels.iter().map(Token::to_string));
    Some(board(tiles, numbers)?.with_labels(labels.collect()))
}

/// A board, and the target over its labels that wants `cells`. Boards with the same labels get
/// equal targets.
fn for_target(tiles: &Tiles, size: crate::Size, cells: &[Token]) -> Result<(Board, Target), Error> {
    tiles.check_cells()?;
    let has_unnamed_zero = tiles.blank_number.is_none() && tiles.has(Token::Number(0));
    if has_unnamed_zero && cells.contains(&Token::Blank) && !cells.contains(&Token::Number(0)) {
        let reason = "0 is a tile of this board, but may be the blank in its goal";
        return Err(Error::ambiguous(tiles.grid.line(), reason, Remedy::Blank(None)));
    }
    let (is_same_size, labels) = (tiles.grid.size == to_sides(size), sorted(tiles.labels()));
    if is_same_size {
        tiles.check_blank()?;
    }
    let both = is_same_size.then(|| numbered(tiles, &labels).zip(target(cells, tiles, &labels)));
    both.flatten().ok_or_else(|| difference(tiles, size, cells.to_vec()))
}

/// The target that wants `cells`, for boards like `tiles` whose tiles from 1 on have `labels`.
fn target(cells: &[Token], tiles: &Tiles, labels: &[Token]) -> Option<Target> {
    let mut numbers = numbers_by_label(labels);
    let mut take = |label: &Token| numbers.get_mut(label)?.next();
    let wanted: Vec<_> = cells
        .iter()
        .map(|cell| if *cell == Token::Any { Some(None) } else { take(cell).map(Some) })
        .collect::<Option<_>>()?;
    let mut others = labels.iter().chain([&Token::Blank]).filter_map(take);
    let numbers =
        wanted.iter().map(|tile| tile.or_else(|| others.next())).collect::<Option<_>>()?;
    let kind = |tile: Tile| labels.get(tile.index().wrapping_sub(1));
    Some(Target::new(labelled(tiles, numbers, labels)?, kind, |cell| {
        wanted[cell.index()].is_some()
    }))
}

fn sorted<'a>(labels: impl IntoIterator<Item = &'a Token>) -> Vec<Token> {
    let mut labels: Vec<_> = labels.into_iter().cloned().collect();
    tiny_sort::stable::sort(&mut labels);
    labels
}

/// The numbers of the tiles that have each label, where those from 1 on have `labels`.
fn numbers_by_label(labels: &[Token]) -> FxHashMap<&Token, RangeInclusive<u16>> {
    let mut tiles = FxHashMap::default();
    for (label, number) in [&Token::Blank].into_iter().chain(labels).zip(0..=u16::MAX) {
        let numbers: &mut RangeInclusive<_> = tiles.entry(label).or_insert(number..=number);
        *numbers = *numbers.start()..=number;
    }
    tiles
}

/// The board whose tiles from 1 on have these labels, if `tiles` are just those and a blank.
fn numbered(tiles: &Tiles, labels: &[Token]) -> Option<Board> {
    tiles.check_cells().ok()?;
    let mut numbers = numbers_by_label(labels);
    let numbers = tiles.grid.cells.iter().map(|label| numbers.get_mut(label)?.next());
    labelled(tiles, numbers.collect::<Option<_>>()?, labels)
}

/// Says how a board differs from a goal of some size, with some cells.
fn difference(board: &Tiles, size: crate::Size, goal: Vec<Token>) -> Error {
    let (grid, missing) = (&board.grid, list(board.lacks(&goal)));
    let reason = if grid.size != to_sides(size) {
        format!("the board is {}, but the goal is {size}", grid.size)
    } else if goal.contains(&Token::Any) {
        // A `?` takes any label, so none is extra for certain.
        format!("the board lacks labels that the goal has: missing {missing}")
    } else {
        let extra = list(Tiles::new(Grid::new(grid.size, goal, 1), None).lacks(&grid.cells));
        format!("the board's labels differ from the goal's: extra {extra}; missing {missing}")
    };
    Error::at(grid.line(), reason)
}

fn list(labels: Vec<&Token>) -> String {
    let names: Vec<_> = sorted(labels).iter().map(Token::to_string).collect();
    match names.len() {
        0 => "none".into(),
        1..=MAX_LISTED => names.join(", "),
        count => format!("{} and {} more", names[..MAX_LISTED].join(", "), count - MAX_LISTED),
    }
}
