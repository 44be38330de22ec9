//! Fits the network of slidewise's beam search, from boards that it makes and solves itself.
//!
//! ```text
//! export RUSTFLAGS=-Ctarget-cpu=native
//! cargo run --release -p slidewise-fit --example fit -- single SINGLE.bin
//! cargo run --release -p slidewise-fit --example fit -- multi MULTI.bin SINGLE.bin
//! ```
//!
//! The library's files are in `crates/slidewise/src/short/learned/weights`. A third argument names weights
//! to start from. Every choice is seeded, and all runs on one thread.
//!
//! Each round solves fresh boards with the weights so far. The network then learns to tell, among
//! the boards of a layer, the one that led to the solution. The search has seen further than the
//! network, so the network gains, and with it the next round's search.

mod gradient;
mod model;
mod optimiser;
mod play;

use std::collections::VecDeque;

use gradient::gradient;
use model::Model;
use optimiser::Optimiser;
use play::{Dealer, lessons, mean_length};
use slidewise::Metric;
use slidewise::fitting::Player;

/// The lessons that a round adds, and the rounds for which they are kept. The lessons of one
/// search are much alike, so a small pool would be learnt by heart.
const FRESH: usize = 10_000;
const KEPT_ROUNDS: usize = 30;
/// The lessons in a step, and the steps in a round.
const BATCH: usize = 256;
const STEPS: usize = 48;

/// How long to fit, and the width of the searches in the first round and in the last.
struct Curriculum {
    rounds: usize,
    widths: (f32, f32),
    rate: f32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (metric, curriculum) = match (arguments.first().map(String::as_str), arguments.len()) {
        (Some("single"), 2 | 3) => {
            (Metric::Single, Curriculum { rounds: 1000, widths: (32.0, 200.0), rate: 0.004 })
        }
        (Some("multi"), 2 | 3) => {
            (Metric::Multi, Curriculum { rounds: 150, widths: (16.0, 64.0), rate: 0.004 })
        }
        _ => return Err("usage: fit single|multi OUTPUT [START]".into()),
    };
    let mut random = Dealer::new(1);
    let optimiser = match arguments.get(2) {
        Some(path) => Optimiser::new(Model::read(&std::fs::read(path)?)?, || 0.0),
        None => Optimiser::new(Model::first(), || (random.below(201) as f32 - 100.0) / 1500.0),
    };
    Ok(fit(metric, &curriculum, optimiser, random, &arguments[1])?)
}

/// Writes the weights to `path` now and then, and last at the end.
fn fit(
    metric: Metric,
    curriculum: &Curriculum,
    mut optimiser: Optimiser,
    mut random: Dealer,
    path: &str,
) -> std::io::Result<()> {
    let Curriculum { rounds, widths: (narrow, wide), rate } = *curriculum;
    let mut pool = VecDeque::new();
    for round in 1..=rounds {
        let done = round as f32 / rounds as f32;
        let width = (narrow + (wide - narrow) * done * done) as usize;
        let player = Player { weights: optimiser.average.file(), metric, width };
        let wanted = pool.len() + FRESH;
        while pool.len() < wanted {
            pool.extend(lessons(&player, &mut random));
        }
        pool.drain(..pool.len().saturating_sub(FRESH * KEPT_ROUNDS));
        for _ in 0..STEPS {
            let batch: Vec<_> = (0..BATCH).map(|_| &pool[random.below(pool.len())]).collect();
            let gradient = gradient(&optimiser.model, &batch);
            optimiser.step(&gradient, rate * (1.02 - done));
        }
        if round % (rounds / 10) == 0 {
            let player = Player { weights: optimiser.average.file(), metric, width: 100 };
            std::fs::write(path, &player.weights)?;
            let [small, large] = [5, 7].map(|side| mean_length(&player, side));
            println!(
                "round {round} of {rounds}: at width 100, 5x5 takes {small:.1} and 7x7 {large:.1}"
            );
        }
    }
    Ok(())
}
