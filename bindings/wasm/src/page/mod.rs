//! What the page in `web/` needs besides the package's interface. None of it searches.
//!
//! A board crosses over as its width and its numbers in reading order, moves as a string of
//! `U D L R` in tile notation, and metrics and notations as the names that the library reads.

mod puzzle;
mod text;

use slidewise::{Board, Move, Moves, Size};
use wasm_bindgen::JsError;

use crate::Thrown;

/// In the order of [`Move::ALL`].
const LETTERS: [char; 4] = ['U', 'D', 'L', 'R'];

fn board_of(width: usize, numbers: &[u16]) -> Thrown<Board> {
    let size = Size::new(width, numbers.len().checked_div(width).unwrap_or(0))?;
    Ok(Board::new(size, numbers.iter().copied())?)
}

fn numbers_of(board: &Board) -> Vec<u16> {
    board.tiles().iter().map(|tile| tile.number()).collect()
}

fn moves_of(letters: &str) -> Thrown<Moves> {
    let read = |letter| Some(Move::ALL[LETTERS.iter().position(|&known| known == letter)?]);
    let moves: Option<Moves> = letters.chars().map(read).collect();
    moves.ok_or_else(|| JsError::new("moves are a string of U, D, L and R"))
}

fn letters_of(moves: &[Move]) -> String {
    moves.iter().map(|&step| LETTERS[step as usize]).collect()
}
