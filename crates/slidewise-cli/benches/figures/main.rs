//! The figures of `docs/performance.md`, on boards generated from fixed seeds. Every answer is checked.
//!
//! `cargo bench` runs the quick sections; `cargo bench -- NAME...` runs the named ones.

mod lengths;
mod limit;
mod proofs;
mod small;
mod targets;

use std::ops::ControlFlow;
use std::time::Instant;

use slidewise::{Board, Cache, Goal, Options, Resources, Scrambles, Size, Solution, Solver};

/// Each section's name, whether it takes under a minute, and its code.
const SECTIONS: [(&str, bool, fn()); 9] = [
    ("eight", true, small::eight),
    ("grading", true, small::grading),
    ("census", true, small::census),
    ("fifteen", true, proofs::fifteen),
    ("limit", true, limit::search_beside_reads),
    ("multi", true, proofs::multi),
    ("targets", true, targets::targets),
    ("twenty-four", false, proofs::twenty_four),
    ("short", false, lengths::short),
];

fn main() {
    let names: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let Some(unknown) =
        names.iter().find(|&name| SECTIONS.iter().all(|section| section.0 != name))
    {
        eprintln!(
            "there is no section {unknown}; choose from {}",
            SECTIONS.map(|section| section.0).join(", ")
        );
        std::process::exit(2);
    }
    for (name, is_quick, run) in SECTIONS {
        if names.iter().any(|wanted| wanted == name) || (names.is_empty() && is_quick) {
            println!("\n## {name}");
            run();
        }
    }
}

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

/// The boards that `slidewise scramble --seed 1` prints.
fn boards(size: Size, count: usize) -> Vec<Board> {
    Scrambles::new(size, &Goal::Last, 1).unwrap().take(count).collect()
}

fn solver(threads: usize, cache: Option<&std::path::Path>) -> Solver {
    Solver::with(Resources::new().threads(threads).cache(cache.map(Cache::at)))
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// The least time of several runs, since a busy machine only ever adds to it.
fn fastest(runs: usize, mut run: impl FnMut() -> f64) -> f64 {
    (0..runs).map(|_| run()).fold(f64::INFINITY, f64::min)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Solves a batch, and then replays each solution. Returns them with the seconds that solving took.
fn solve(solver: &Solver, boards: &[Board], options: &Options) -> (Vec<Solution>, f64) {
    let mut solutions = Vec::with_capacity(boards.len());
    let ((), seconds) = timed(|| {
        solver.solve_each(boards, options, |_, solution| {
            solutions.push(solution.unwrap());
            ControlFlow::Continue(())
        });
    });
    assert_eq!(solutions.len(), boards.len());
    for (board, solution) in boards.iter().zip(&solutions) {
        assert!(options.goal.is_reached_by(&board.after(&solution.moves).unwrap()));
        assert!(solution.is_optimal() || !options.optimal);
    }
    (solutions, seconds)
}

fn lengths(solutions: &[Solution]) -> Vec<usize> {
    solutions.iter().map(|solution| solution.length).collect()
}

/// Runs a program on some input, and returns what it printed and the seconds that it took.
fn run(program: &str, arguments: &[&str], input: &str, cache: &std::path::Path) -> (String, f64) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("input");
    std::fs::write(&file, input).unwrap();
    let mut command = std::process::Command::new(program);
    command.args(arguments).env("SLIDEWISE_CACHE", cache).stdin(std::fs::File::open(file).unwrap());
    let (output, seconds) = timed(|| command.output().unwrap());
    // The status 1 is an answer too: that some moves are no solution.
    assert!(matches!(output.status.code(), Some(0 | 1)));
    (String::from_utf8(output.stdout).unwrap(), seconds)
}

const SLIDEWISE: &str = env!("CARGO_BIN_EXE_slidewise");
