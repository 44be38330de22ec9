//! Baekjoon problem 1525: the fewest moves that solve an 8-puzzle, or -1.
//!
//! This file uses only the standard library and compiles in every edition of Rust, so it can be
//! pasted into the judge. It checks parity, and then runs IDA* with Manhattan distance.

use std::io::{self, Read};

/// The tiles in reading order, with 0 for the blank.
type Board = [usize; 9];

/// No move changes whether the number of reversed pairs is even: a tile that moves sideways passes
/// no other in reading order, and one that moves up or down passes two. The goal has no such pair.
fn is_solvable(board: &Board) -> bool {
    let mut reversed = 0;
    for (cell, &tile) in board.iter().enumerate() {
        reversed += board[cell..].iter().filter(|&&later| later != 0 && later < tile).count();
    }
    reversed & 1 == 0
}

/// The rows plus the columns between two cells.
fn steps(a: usize, b: usize) -> usize {
    let gap = |x: usize, y: usize| x.max(y) - x.min(y);
    gap(a / 3, b / 3) + gap(a % 3, b % 3)
}

/// A move takes one tile one step, so the board needs at least this many moves.
fn manhattan(board: &Board) -> usize {
    (0..9).filter(|&cell| board[cell] != 0).map(|cell| steps(cell, board[cell] - 1)).sum()
}

/// Whether `moves` are enough, when the blank has just come from `previous` and must not go back.
fn can_solve(board: Board, blank: usize, previous: usize, moves: usize) -> bool {
    match manhattan(&board) {
        0 => true,
        needed if needed > moves => false,
        _ => (0..9).filter(|&cell| steps(cell, blank) == 1 && cell != previous).any(|cell| {
            let mut next = board;
            next.swap(blank, cell);
            can_solve(next, cell, blank, moves - 1)
        }),
    }
}

/// The fewest moves that solve the board, if any do.
pub fn fewest_moves(board: Board) -> Option<usize> {
    if !is_solvable(&board) {
        return None;
    }
    let blank = board.iter().position(|&tile| tile == 0)?;
    // Each move changes the Manhattan distance by exactly 1, so every other length is impossible.
    (manhattan(&board)..).step_by(2).find(|&moves| can_solve(board, blank, blank, moves))
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).expect("the input is text");
    let mut numbers = input.split_whitespace().map(|word| word.parse().expect("a tile's number"));
    let mut board = [0; 9];
    for tile in &mut board {
        *tile = numbers.next().expect("nine numbers");
    }
    match fewest_moves(board) {
        Some(moves) => println!("{}", moves),
        None => println!("-1"),
    }
}
