//! Goals, solvability, moves and stages.

use slidewise::{Goal, Metric, Size, Staging};
use wasm_bindgen::prelude::*;

use super::{board_of, letters_of, moves_of, numbers_of};
use crate::Thrown;
use crate::question::Question;

/// The solved board of a standard goal.
#[wasm_bindgen]
pub fn goal_tiles(name: &str, width: usize, height: usize) -> Thrown<Vec<u16>> {
    Ok(numbers_of(&name.parse::<Goal>()?.board(Size::new(width, height)?)?))
}

/// The cells of two tiles whose swap lets a board reach its goal; nothing, if it can already.
#[wasm_bindgen]
pub fn why_unsolvable(question: &Question) -> Thrown<Option<Vec<usize>>> {
    let (board, options) = question.read()?;
    let cell_of = |tile| board.tiles().iter().position(|&other| other == tile);
    let why = board.why_unsolvable(&options.goal)?;
    Ok(why.map(|why| why.swap.into_iter().flat_map(<[_; 2]>::from).filter_map(cell_of).collect()))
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
pub fn stages(question: &Question, moves: &str) -> Thrown<Vec<PageStage>> {
    let ((mut board, options), moves) = (question.read()?, moves_of(moves)?);
    let (stages, mut end) = (Staging::Rows.stages(&board, &options.goal)?, 0);
    let completed = stages.iter().map_while(|stage| {
        while !stage.target.matches(&board) {
            board.slide(*moves.get(end)?)?;
            end += 1;
        }
        Some(PageStage { name: stage.to_string(), end })
    });
    Ok(completed.collect())
}
