//! A student's A* for a square board, with the fault that its argument names. The judge's tests
//! compile it on its own.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hint::black_box;

/// The blank's moves to the goal, if there are any.
fn solve(start: Vec<usize>, fault: &str) -> Option<String> {
    let (cells, side) = (start.len(), start.len().isqrt());
    let estimate = |tiles: &[usize]| -> usize {
        let counted = (0..cells).filter(|&cell| tiles[cell] != 0 || fault == "counts-the-blank");
        let homes = counted.map(|cell| (cell, (tiles[cell] + cells - 1) % cells));
        homes.map(|(a, b)| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side)).sum()
    };
    let mut fewest = HashMap::from([(start.clone(), 0)]);
    let mut open = BinaryHeap::from([Reverse((0, String::new(), start))]);
    while let Some(Reverse((_, path, tiles))) = open.pop() {
        if estimate(&tiles) == 0 {
            return Some(path);
        }
        let blank = tiles.iter().position(|&tile| tile == 0)?;
        let steps = [blank.wrapping_sub(side), blank + side, blank.wrapping_sub(1), blank + 1];
        for (letter, cell) in "UDLR".chars().zip(steps).filter(|&(_, cell)| cell < cells) {
            if cell / side != blank / side && cell % side != blank % side && fault != "wraps" {
                continue;
            }
            let (mut next, path) = (tiles.clone(), format!("{path}{letter}"));
            next.swap(blank, cell);
            if fewest.get(&next).is_none_or(|&known| path.len() < known) {
                fewest.insert(next.clone(), path.len());
                open.push(Reverse((path.len() + estimate(&next), path, next)));
            }
        }
    }
    None
}

fn compute(rounds: u64) {
    (0..rounds).fold(1_u64, |product, round| black_box(product.wrapping_mul(round | 1)));
}

fn main() {
    let fault = std::env::args().nth(1).unwrap_or_default();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let path = solve(input.split_whitespace().map(|word| word.parse().unwrap()).collect(), &fault);
    let Some(path) = path else {
        if fault == "slow-if-unsolvable" {
            compute(u64::MAX);
        }
        return println!("-1");
    };
    match (&fault[..], path.len()) {
        ("counts-the-blank" | "wraps" | "moves", _) => return println!("{path}"),
        ("slow-then-large" | "slow-then-wrong", 5..31) => compute(u64::MAX),
        ("slow-then-large", 31) => drop(black_box(vec![1_u8; 100 << 20])),
        ("slow-then-wrong", 31) => return println!("33"),
        _ => {}
    }
    println!("{}", path.len());
}
