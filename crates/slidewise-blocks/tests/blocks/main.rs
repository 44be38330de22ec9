//! The engine, through its public interface.

mod input;
mod limits;
mod obvious;
mod scrambles;
mod searches;
mod tools;

use std::sync::LazyLock;

use slidewise::{PuzzleKind, Resources, Solver};
use slidewise_blocks::{Engine, Puzzle};

const KLOTSKI: &str = "B A A C/B A A C/D F F E/D G H E/I . . J";

fn engine() -> Engine<'static> {
    static SOLVER: LazyLock<Solver> =
        LazyLock::new(|| Solver::with(Resources::new().threads(2).cache(None)));
    Engine::new(&SOLVER)
}

fn puzzle(kind: PuzzleKind, board: &str) -> Puzzle {
    Puzzle::parse(kind, board, None).unwrap()
}

fn tiles(board: &str, goal: &str) -> Puzzle {
    Puzzle::parse(PuzzleKind::Tiles, board, Some(goal)).unwrap()
}
