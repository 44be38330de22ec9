//! What each step says to a beginner: what to do and why, but not the moves again.

use super::method::{Action, Case};
use super::technique::Technique;
use crate::puzzle::{Board, Move};
use crate::short::frame::{DOWN, LEFT};

/// The words for an action, with the labels of `goal`.
pub(super) fn advice(action: &Action, goal: &Board) -> String {
    let Action { case, technique, frame, ref tiles, .. } = *action;
    let label = |index: usize| goal.label(goal.tiles()[tiles[index.min(tiles.len() - 1)]]);
    let (a, b, c) = (label(0), label(1), label(2));
    // Which way a tile slides when the blank makes a step of the frame, and where that step leads.
    let slides = |step| ["up", "down", "left", "right"][frame.step(step).1 as usize];
    let behind =
        ["below", "above", "to the right of", "to the left of"][frame.step(DOWN).1 as usize];
    let line = if technique == Technique::LastRows { "column" } else { "row" };
    let advice = match case {
        Case::Walk => {
            let (row, column) = goal.size().row_column(tiles[0]);
            format!(
                "Walk tile {a} home, to row {}, column {}. Lead the blank round it to the cell that it \
                 should enter next, slide it in, and repeat.",
                row + 1,
                column + 1
            )
        }
        Case::ParkLast if technique == Technique::LastRows => format!(
            "The last two rows go in a column at a time, like the end of a row on its side: now tiles \
             {a} and {b}. First park tile {b} in the home of tile {a}."
        ),
        Case::ParkLast => format!(
            "Tiles {a} and {b} go in together, since with tile {a} home there is no room to bring tile \
             {b} in. First park tile {b} in the home of tile {a}."
        ),
        Case::ParkOther => format!(
            "Leave tile {b} parked, and walk tile {a} to the cell just {behind} it. From there it can \
             follow tile {b} in."
        ),
        Case::TurnIn => format!(
            "Both are parked, so lead the blank round them to the home of tile {b}. Slide tile {b} {} \
             into it and tile {a} {} after it, and the {line} is finished.",
            slides(LEFT),
            slides(DOWN)
        ),
        Case::Shortcut => format!(
            "Tiles {a} and {b} are next to their homes and in the right order, so they need no parking. \
             Just turn them in, and the {line} is finished."
        ),
        Case::Corner => format!(
            "Tiles {a} and {b} are the wrong way round, and turning cannot swap them. Part them: put \
             tile {b} in its home and tile {a} two cells {behind} it, and then park tile {b} again."
        ),
        Case::Square => format!(
            "Only a 2x2 square is left, in which tiles can only go round. Lead the blank {} until \
             tiles {a}, {b} and {c} are home.",
            if is_clockwise(action) { "clockwise" } else { "anticlockwise" }
        ),
        Case::Line => {
            "In a single line, tiles cannot pass each other. Slide them along until all are home."
                .into()
        }
    };
    if action.is_partial { advice + " This is a part of the way." } else { advice }
}

/// Whether the blank starts clockwise round the last square, whose frame is upright.
fn is_clockwise(action: &Action) -> bool {
    // A tile slides against the blank: for the blank to go right, one goes left.
    let (x, y) = action.frame.point(action.blank);
    action.moves[0] == [[Move::Left, Move::Up], [Move::Down, Move::Right]][y as usize][x as usize]
}
