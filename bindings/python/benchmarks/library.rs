//! The Rust side of `speed.py`: the bulk calls of the library, on the same boards.
//!
//! Its arguments are a size and a file of `u16` tiles. For each line of input, `distances` or
//! `label`, it prints the seconds to make the boards, the seconds to answer them, and the sum of
//! the distances.

use std::error::Error;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::Instant;

use slidewise::{Board, Options, Size, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, size, path] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: library SIZE FILE".into());
    };
    let (size, bytes): (Size, _) = (size.parse()?, std::fs::read(path)?);
    let tiles: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_ne_bytes).collect();
    let (solver, options) = (Solver::new(), Options::new());
    solver.build_tables(size, &options)?;
    for call in std::io::stdin().lines() {
        let start = Instant::now();
        let mut boards = Vec::with_capacity(tiles.len() / size.cells());
        for tiles in tiles.chunks_exact(size.cells()) {
            boards.push(Board::new(size, tiles.iter().copied())?);
        }
        let made = start.elapsed();
        let (mut distances, mut masks) = (Vec::with_capacity(boards.len()), Vec::new());
        if call? == "label" {
            masks.reserve(boards.len());
            solver.best_moves_each(&boards, &options, |_, best| {
                let best = best.expect("the goal fits");
                distances.push(best.distance.exact().unwrap_or(0) as u32);
                masks.push(best.optimal);
                ControlFlow::Continue(())
            });
        } else {
            solver.distance_each(&boards, &options, |_, distance| {
                distances.push(distance.expect("the goal fits").exact().unwrap_or(0) as u32);
                ControlFlow::Continue(())
            });
        }
        let answered = start.elapsed() - made;
        black_box(masks);
        let sum: u64 = distances.into_iter().map(u64::from).sum();
        println!("{} {} {sum}", made.as_secs_f64(), answered.as_secs_f64());
    }
    Ok(())
}
