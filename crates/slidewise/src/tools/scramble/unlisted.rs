//! The boards of a selection that has no distances: candidates are made, and filtered.

use super::filter::Filter;
use super::listing::SLOW_CENSUS_CELLS;
use super::{Scramble, ScrambleError, Scrambles, board_of};
use crate::{Board, Cell, Metric, Move};

/// Uniform boards of any distance.
pub(super) fn shuffled(
    mut scrambles: Scrambles,
    mut filter: Filter,
    count: usize,
) -> Result<impl Iterator<Item = Result<Scramble, ScrambleError>>, ScrambleError> {
    if let Some(available) = filter.available(&scrambles.goal) {
        ScrambleError::unless_enough(Some(count), filter.is_distinct(), available)?;
    }
    let is_plain = !filter.unsolvable && filter.blank_at.is_none();
    let mut candidate = move |filter: &Filter| {
        if is_plain {
            return Ok(scrambles.next().map(|board| board.labelled_as(&scrambles.goal)));
        }
        let mut position =
            if filter.unsolvable { scrambles.any_position() } else { scrambles.shuffle() };
        // Moves pair the boards of two cells of the blank one to one, so they add no bias.
        let (size, wanted) = (position.size, filter.blank_at.map_or(position.blank, Cell::index));
        let nearest = |&(_, cell): &(Move, usize)| size.steps(cell, wanted);
        while position.blank != wanted {
            position.slide(size.moves(position.blank).min_by_key(nearest).expect("two cells").0);
        }
        let board = board_of(&position, &scrambles.goal).labelled_as(&scrambles.goal);
        Ok(filter.is_of_kind(&board).then_some(board))
    };
    Ok(std::iter::repeat_with(move || {
        let board = match is_plain && !filter.is_distinct() {
            true => candidate(&filter)?.expect("scrambles never end"),
            false => filter.first_of(&mut candidate)?,
        };
        Ok(Scramble { board, distance: None, uniform: true })
    }))
}

/// Each board that fits.
pub(super) fn every_board(
    goal: Board,
    filter: Filter,
) -> Result<impl Iterator<Item = Result<Scramble, ScrambleError>>, ScrambleError> {
    let size = goal.size();
    let boards: Box<dyn Iterator<Item = Board>> = if size.is_line() && !filter.unsolvable {
        Box::new(
            goal.neighbours(Metric::Multi).map(|(.., board)| board).collect::<Vec<_>>().into_iter(),
        )
    } else if size.cells() <= SLOW_CENSUS_CELLS {
        Box::new(std::iter::successors(
            Board::new(size, 0..size.cells() as u16).ok(),
            next_in_order,
        ))
    } else {
        return Err(ScrambleError::TooMany { size });
    };
    Ok(boards
        .filter(move |board| filter.has_blank(board) && filter.is_of_kind(board))
        .map(|board| Ok(Scramble { board, distance: None, uniform: true })))
}

/// The next permutation in lexicographic order.
fn next_in_order(board: &Board) -> Option<Board> {
    let mut tiles = board.tiles().to_vec();
    let pivot = tiles.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let successor = tiles.iter().rposition(|&tile| tile > tiles[pivot])?;
    tiles.swap(pivot, successor);
    tiles[pivot + 1..].reverse();
    Board::new(board.size(), tiles.into_iter().map(|tile| tile.number())).ok()
}
