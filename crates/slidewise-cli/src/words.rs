//! Numbers, moves and verdicts as a person reads them.

use std::io::Write;
use std::time::Duration;

use console::style;
use indicatif::HumanCount;
use slidewise::{Board, Metric, Move, Notation, Solution};

use crate::Stop;
use crate::screen::Out;

const LINE_WIDTH: usize = 78;
/// What stands in place of an empty solution.
pub const NO_MOVES: &str = "The board is already there.";

/// `1 move`, `2 moves`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A number of moves, and how they are counted where that is not the usual way.
pub fn length(number: usize, metric: Metric) -> String {
    count(number, if metric == Metric::Single { "move" } else { "multi-tile move" })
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

/// What a notation means. Text output always says so, and is read back by it.
pub fn legend(notation: Notation) -> &'static str {
    match notation {
        Notation::Blank => "Letters say where the blank goes",
        Notation::Number => "Numbers say which tile slides",
        _ => "Letters say where the tile goes",
    }
}

/// `3 moves, optimal`, or `104 moves; no solution is shorter than 92`.
pub fn summary(solution: &Solution) -> String {
    let moves = style(length(solution.length, solution.metric)).bold();
    if solution.is_optimal() {
        format!("{moves}, {}", style("optimal").green())
    } else {
        format!("{moves}; no solution is shorter than {}", solution.lower_bound)
    }
}

/// A push of one or more tiles on `board`: `tile 2 up`, `tiles 5, 6 left`.
pub fn push(board: &Board, steps: &[Move]) -> String {
    let mut board = board.clone();
    let tiles: Vec<_> =
        steps.iter().filter_map(|&step| Some(board.slide(step)?.to_string())).collect();
    let direction = match steps[0] {
        Move::Up => "up",
        Move::Down => "down",
        Move::Left => "left",
        Move::Right => "right",
    };
    format!("tile{} {} {direction}", if tiles.len() == 1 { "" } else { "s" }, tiles.join(", "))
}

/// Moves in a notation, as scripts get them.
pub fn spell(
    board: &Board,
    moves: &[Move],
    notation: Notation,
    metric: Metric,
) -> Result<String, Stop> {
    notation.write(board, moves, metric).map_err(Stop::bad)
}

/// Writes the legend and the moves, in small groups on short lines, so that one keeps one's place.
pub fn write_moves(
    out: &mut Out,
    text: &str,
    notation: Notation,
    metric: Metric,
) -> Result<(), Stop> {
    write!(out, " {}:", legend(notation))?;
    let (mut rest, mut column) = (text, LINE_WIDTH);
    while !rest.is_empty() {
        let end = match (notation, metric) {
            (Notation::Number, _) => rest.find(' '),
            (_, Metric::Single) => Some(rest.len().min(5)),
            _ => rest[1..].find(char::is_alphabetic).map(|next| next + 1),
        };
        let (group, after) = rest.split_at(end.unwrap_or(rest.len()));
        let fits = column + 1 + group.len() <= LINE_WIDTH;
        out.write_all(if fits { b" " } else { b"\n" })?;
        out.write_all(group.as_bytes())?;
        column = if fits { column + 1 } else { 0 } + group.len();
        rest = after.trim_start();
    }
    Ok(writeln!(out)?)
}

/// Writes sentences, broken into lines between words.
pub fn write_paragraph(out: &mut Out, text: &str) -> Result<(), Stop> {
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
