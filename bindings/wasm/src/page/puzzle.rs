//! Goals, scrambles, solvability and moves. None of these searches, so the page calls them directly.

use slidewise::{Goal, Metric, Scrambles, Size, Staging};
use wasm_bindgen::prelude::*;

use crate::goal::PageGoal;
use crate::{Thrown, board_of, letters_of, moves_of, numbers_of};

/// The solved board of a standard goal.
#[wasm_bindgen]
pub fn goal_tiles(name: &str, width: usize, height: usize) -> Thrown<Vec<u16>> {
    Ok(numbers_of(&name.parse::<Goal>()?.board(Size::new(width, height)?)?))
}

/// A random board that can reach `goal`.
#[wasm_bindgen]
pub fn scramble(width: usize, goal: &[u16], seed: u64) -> Thrown<Vec<u16>> {
    let goal = board_of(width, goal)?;
    let mut boards = Scrambles::new(goal.size(), &goal.into(), seed)?;
    Ok(numbers_of(&boards.next().expect("scrambles never end")))
}

/// The ways out for a board that cannot reach its goal.
#[wasm_bindgen(getter_with_clone)]
pub struct PageObstacle {
    /// A standard goal that it does reach.
    #[wasm_bindgen(readonly)]
    pub reaches: Option<String>,
    /// Two tiles to swap.
    #[wasm_bindgen(readonly)]
    pub swap: Vec<u16>,
}

/// Nothing, if the board can reach `goal`.
#[wasm_bindgen]
pub fn why_unsolvable(width: usize, tiles: &[u16], goal: PageGoal) -> Thrown<Option<PageObstacle>> {
    Ok(board_of(width, tiles)?.why_unsolvable(&goal.into())?.map(|why| PageObstacle {
        reaches: why.reaches.map(|goal| goal.to_string()),
        swap: why.swap.iter().flat_map(|(a, b)| [a.number(), b.number()]).collect(),
    }))
}

/// The board after some moves.
#[wasm_bindgen]
pub fn after(width: usize, tiles: &[u16], moves: &str) -> Thrown<Vec<u16>> {
    Ok(numbers_of(&board_of(width, tiles)?.after(&moves_of(moves)?)?))
}

/// The moves that undo these.
#[wasm_bindgen]
pub fn inverted(moves: &str) -> Thrown<String> {
    Ok(letters_of(&moves_of(moves)?.inverted()))
}

/// The same moves, without any that the next one undoes.
#[wasm_bindgen]
pub fn simplified(moves: &str) -> Thrown<String> {
    Ok(letters_of(&moves_of(moves)?.simplified()))
}

/// The number of moves, as `metric` counts them.
#[wasm_bindgen]
pub fn count_moves(moves: &str, metric: &str) -> Thrown<usize> {
    Ok(moves_of(moves)?.length(metric.parse()?))
}

/// The number of tiles in each of the pushes that `metric` counts as one move.
#[wasm_bindgen]
pub fn push_lengths(moves: &str, metric: &str) -> Thrown<Vec<usize>> {
    Ok(metric.parse::<Metric>()?.pushes(&moves_of(moves)?).map(<[_]>::len).collect())
}

/// A stage of a solution that goes row by row.
#[wasm_bindgen(getter_with_clone)]
pub struct PageStage {
    #[wasm_bindgen(readonly)]
    pub name: String,
    /// How many tiles have slid, since the start, when it is first complete.
    #[wasm_bindgen(readonly)]
    pub end: usize,
}

/// The stages that `moves` complete, in order.
#[wasm_bindgen]
pub fn stages(width: usize, tiles: &[u16], goal: PageGoal, moves: &str) -> Thrown<Vec<PageStage>> {
    let (mut board, moves) = (board_of(width, tiles)?, moves_of(moves)?);
    let (stages, mut end) = (Staging::Rows.stages(&board, &goal.into())?, 0);
    let completed = stages.iter().map_while(|stage| {
        while !stage.target.matches(&board) {
            board.slide(*moves.get(end)?)?;
            end += 1;
        }
        Some(PageStage { name: stage.to_string(), end })
    });
    Ok(completed.collect())
}
