//! Numbers, moves and verdicts as a person reads them.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use console::style;
use indicatif::HumanCount;
use slidewise::{Board, Metric, Move, Notation, Options, Solution, Solver, Tile, Unsolvable};

use crate::error::CommandError;
use crate::output::stdout::Out;

/// Fits a terminal of 80 columns.
const LINE_WIDTH: usize = 78;
/// Letters are written in groups of this many, which one takes in at a glance.
const GROUP: usize = 5;
/// Up to this many cells, the distance to another goal is to be had at once.
const INSTANT_CELLS: usize = 9;
/// What stands in place of an empty solution.
pub const NO_MOVES: &str = "The board is already there.";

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
    let moves = style(solution.metric.describe(solution.length)).bold();
    if solution.is_optimal() {
        format!("{moves}, {}", style("optimal").green())
    } else {
        format!("{moves}; no solution is shorter than {}", solution.lower_bound)
    }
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

/// Moves in a notation, as scripts get them. They take no memory until they are formatted.
pub fn spell<'a>(
    board: &'a Board,
    moves: &'a [Move],
    notation: Notation,
    metric: Metric,
) -> Result<impl Display + use<'a>, CommandError> {
    notation.display(board, moves, metric).map_err(CommandError::bad)
}

/// Writes the summary, the legend and the moves.
pub fn write_solution(
    out: &mut Out,
    board: &Board,
    solution: &Solution,
    notation: Notation,
) -> Result<(), CommandError> {
    let metric = solution.metric;
    let moves = spell(board, &solution.moves, notation, metric)?;
    write!(out, "{}.", summary(solution))?;
    if solution.moves.is_empty() {
        return Ok(writeln!(out, " {NO_MOVES}")?);
    }
    write!(out, " {}:", legend(notation))?;
    let mut lines = MoveLines { out, notation, metric, group: Vec::new(), column: LINE_WIDTH };
    write!(lines, "{moves}")?;
    lines.end_group()?;
    Ok(writeln!(out)?)
}

/// Breaks a stream of moves into small groups on short lines, so that one keeps one's place.
struct MoveLines<'a> {
    out: &'a mut Out,
    notation: Notation,
    metric: Metric,
    /// The group that is not yet complete.
    group: Vec<u8>,
    column: usize,
}

impl MoveLines<'_> {
    fn end_group(&mut self) -> io::Result<()> {
        let fits = self.column + 1 + self.group.len() <= LINE_WIDTH;
        self.out.write_all(if fits { b" " } else { b"\n" })?;
        self.out.write_all(&self.group)?;
        self.column = if fits { self.column + 1 } else { 0 } + self.group.len();
        self.group.clear();
        Ok(())
    }
}

impl Write for MoveLines<'_> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        for &byte in text {
            let is_complete = match (self.notation, self.metric) {
                (Notation::Number, _) => byte == b' ',
                (_, Metric::Single) => self.group.len() == GROUP,
                _ => byte.is_ascii_alphabetic() && !self.group.is_empty(),
            };
            if is_complete {
                self.end_group()?;
            }
            if byte != b' ' {
                self.group.push(byte);
            }
        }
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes why a board is unsolvable, and the flag for a goal that it does reach.
pub fn write_unsolvable(
    out: &mut Out,
    board: &Board,
    why: &Unsolvable,
    metric: Metric,
) -> Result<(), CommandError> {
    write_paragraph(out, &format!("{} {why:#}", style("Unsolvable.").red().bold()))?;
    let Some(goal) = &why.reaches else { return Ok(()) };
    let options = Options::new().goal(goal.clone()).metric(metric);
    let distance =
        (board.size().cells() <= INSTANT_CELLS).then(|| Solver::new().distance(board, &options));
    match distance.transpose()?.and_then(slidewise::Distance::exact) {
        Some(length) => writeln!(out, "With --goal {goal} it takes {}.", metric.describe(length))?,
        None => writeln!(out, "If that goal is the one meant, add --goal {goal}.")?,
    }
    Ok(())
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
