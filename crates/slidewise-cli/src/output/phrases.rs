//! Numbers, moves and verdicts as a person reads them.

use std::io::Write;
use std::time::Duration;

use indicatif::HumanCount;
use slidewise::{Board, Metric, Move, Notation, Solution, Tile, WrittenMoves};

use crate::error::CommandError;
use crate::output::moves::MoveStyle;
use crate::output::stdout::Out;

/// Fits a terminal of 80 columns.
pub const LINE_WIDTH: usize = 78;

/// `1 move`, `2 moves`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An estimate of a time.
pub fn roughly(time: Duration) -> String {
    const UNITS: [(u64, &str); 4] =
        [(31_557_600, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    let seconds = time.as_secs().max(1);
    let (size, unit) =
        UNITS.into_iter().find(|&(size, _)| seconds >= 2 * size).unwrap_or((1, "second"));
    match (seconds as f64 / size as f64).round() as usize {
        1000.. => "over a thousand years".into(),
        number => format!("about {}", count(number, unit)),
    }
}

/// A count with separators of thousands.
pub fn grouped(number: u64) -> String {
    HumanCount(number).to_string()
}

/// A board as a judge gives it to a program: a line for each row.
pub fn rows(board: &Board) -> String {
    let line = |row: &[Tile]| {
        row.iter().map(|&tile| board.label(tile).to_string()).collect::<Vec<_>>().join(" ") + "\n"
    };
    board.rows().map(line).collect()
}

/// `3 moves, optimal`, or `104 moves; no solution is shorter than 92`.
pub fn summary(solution: &Solution) -> String {
    MoveStyle::of_tiles(Notation::Tile, solution.metric)
        .summary(solution.length, solution.lower_bound)
}

/// A push of one or more tiles on `board`: `tile 2 up`, `tiles 5, 6 left`.
pub fn push(board: &Board, steps: &[Move]) -> String {
    let mut board = board.clone();
    let tiles: Vec<_> = steps
        .iter()
        .filter_map(|&step| board.slide(step).map(|tile| board.label(tile).to_string()))
        .collect();
    let direction = match steps[0] {
        Move::Up => "up",
        Move::Down => "down",
        Move::Left => "left",
        Move::Right => "right",
    };
    format!("tile{} {} {direction}", if tiles.len() == 1 { "" } else { "s" }, tiles.join(", "))
}

/// Moves in a notation, with one item for each that the metric counts. They take no memory until they are formatted.
pub fn spell<'a>(
    board: &'a Board,
    moves: &'a [Move],
    notation: Notation,
    metric: Metric,
) -> Result<WrittenMoves<'a>, CommandError> {
    Ok(notation.display(board, moves, metric).map_err(CommandError::bad)?.join_pushes())
}

/// Writes the summary, the legend and the moves.
pub fn write_solution(
    out: &mut Out,
    board: &Board,
    solution: &Solution,
    notation: Notation,
) -> Result<(), CommandError> {
    let moves = spell(board, &solution.moves, notation, solution.metric)?;
    MoveStyle::of_tiles(notation, solution.metric).write_solution(
        out,
        solution.length,
        solution.lower_bound,
        moves,
    )
}

/// Writes sentences, broken into lines between words.
pub fn write_paragraph(out: &mut Out, text: &str) -> Result<(), CommandError> {
    let mut column = 0;
    for word in text.split(' ') {
        let width = console::measure_text_width(word);
        if column > 0 {
            let fits = column + 1 + width <= LINE_WIDTH;
            out.write_all(if fits { b" " } else { b"\n" })?;
            column = if fits { column + 1 } else { 0 };
        }
        out.write_all(word.as_bytes())?;
        column += width;
    }
    Ok(writeln!(out)?)
}
