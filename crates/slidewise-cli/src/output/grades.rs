//! Grades in words: a verdict in full or on one line, and the summaries of many.

use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str, style};
use slidewise::grading::{Breakdown, Outcome, Score, Summary};

use crate::output::phrases::grouped;
use crate::output::screen::printable;

/// A value of `--by` is cut to this many columns.
const GROUP_WIDTH: usize = 60;

/// What is said of an attempt at any kind of puzzle.
pub struct VerdictWords<D> {
    pub score: Score,
    /// Why the answer is no solution, unless it is one.
    pub rejection: Option<String>,
    /// Puts a number of moves in words.
    pub describe: D,
}

/// Writes a verdict in sentences. `wasted` is the number and the description of the first wasted move.
pub fn write_verdict(
    out: &mut impl Write,
    VerdictWords { score, rejection, describe }: &VerdictWords<impl Fn(usize) -> String>,
    lengths: &str,
    wasted: Option<(usize, String)>,
) -> io::Result<()> {
    let word = if score.is_correct() { style("Yes:").green() } else { style("No:").red() };
    match rejection {
        None => writeln!(out, "{} solved in {lengths}.", word.bold())?,
        Some(reason) => writeln!(out, "{} {}.", word.bold(), printable(reason))?,
    }
    if let Some(other) = score.solves_in_notation {
        let meaning = other.legend().to_lowercase();
        return writeln!(out, "They do solve it if {meaning}: use --notation {other}.");
    }
    if score.outcome == Outcome::StoppedShort {
        writeln!(out, "They are {lengths}.")?;
    }
    match (score.lower_bound.zip(score.upper_bound), score.excess) {
        (None, _) => {}
        (_, Some(0)) => writeln!(out, "That is optimal.")?,
        (Some((fewest, _)), Some(excess)) => {
            writeln!(out, "That is {excess} more than the optimum of {}.", describe(fewest))?;
        }
        (Some((lower, upper)), None) if lower == upper => {
            writeln!(out, "The optimum is {}.", describe(upper))?;
        }
        (Some((lower, upper)), None) => {
            writeln!(out, "The optimum is not proven; it is from {lower} to {}.", describe(upper))?;
        }
    }
    wasted.map_or(Ok(()), |(number, words)| {
        writeln!(out, "The first wasted move is move {number}: {words}.")
    })
}

/// Writes a verdict on one line.
pub fn write_line(
    out: &mut impl Write,
    VerdictWords { score, rejection, describe }: &VerdictWords<impl Fn(usize) -> String>,
) -> io::Result<()> {
    let word = if score.is_correct() { style("yes:").green() } else { style("no:").red() };
    let Some(reason) = rejection else {
        write!(out, "{word} {}", describe(score.length))?;
        return match score.excess {
            Some(0) => writeln!(out, ", optimal"),
            Some(excess) => writeln!(out, ", {excess} more than the optimum"),
            None => writeln!(out),
        };
    };
    write!(out, "{word} {}", printable(reason))?;
    if let Some(remaining) = score.remaining {
        write!(out, " ({remaining} to go)")?;
    }
    // Reversed directions are mostly the fault of a whole file, so the summary tells of those.
    match score.solves_in_notation.filter(|&other| Some(other) != score.notation.flipped()) {
        Some(other) => writeln!(out, "; with --notation {other} it solves the board"),
        None => writeln!(out),
    }
}

/// A count of a summary, and whether it is shown even where it is 0.
type Count = (&'static str, fn(&Summary) -> u64, bool);

const COUNTS: [Count; 10] = [
    ("attempts", |it| it.attempts, true),
    ("solved", |it| it.solved, true),
    ("  optimally", |it| it.optimal, true),
    ("stopped short", |it| it.stopped_short, true),
    ("illegal move", |it| it.illegal, true),
    ("unreadable", |it| it.unreadable, true),
    ("gave up", |it| it.gave_up, false),
    ("unsolvable board", |it| it.unsolvable, false),
    ("  said so", |it| it.correct - it.solved, false),
    ("bad line", |it| it.bad, false),
];

fn shown_counts(total: &Summary) -> impl Iterator<Item = Count> {
    COUNTS.into_iter().filter(|(_, count, is_always)| *is_always || count(total) > 0)
}

fn percent(count: u64, summary: &Summary) -> String {
    format!("{:.1}%", 100.0 * count as f64 / summary.attempts.max(1) as f64)
}

pub fn write_summary(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let width = grouped(summary.attempts).len();
    let correct = (summary.correct > summary.solved).then_some(("correct in all", summary.correct));
    let counts = shown_counts(summary).map(|(name, count, _)| (name, count(summary)));
    for (name, count) in counts.chain(correct) {
        writeln!(out, "{name:16} {:>width$}  {:>6}", grouped(count), percent(count, summary))?;
    }
    if let Some(mean) = summary.mean_excess {
        writeln!(out, "The solutions are {mean:.2} moves above the optimum on average.")?;
    }
    write_other_notations(out, summary)
}

/// Writes a table with a row for each group, and one for the `total`.
pub fn write_breakdown(
    out: &mut impl Write,
    breakdown: &Breakdown,
    total: &Summary,
) -> io::Result<()> {
    let counts: Vec<_> = shown_counts(total).collect();
    let row = |name: &str, summary: &Summary| -> Vec<String> {
        let name = console::truncate_str(&printable(name), GROUP_WIDTH, "...").into_owned();
        let excess = summary.mean_excess.map_or("-".into(), |mean| format!("{mean:.2}"));
        let counts = counts.iter().map(|(_, count, _)| grouped(count(summary)));
        [name, percent(summary.correct, summary)]
            .into_iter()
            .chain(counts)
            .chain([excess])
            .collect()
    };
    let names = counts.iter().map(|(name, ..)| name.trim());
    let headings = [breakdown.field(), "correct"].into_iter().chain(names).chain(["excess"]);
    let mut rows = vec![headings.map(printable).collect()];
    for (group, summary) in breakdown.groups() {
        rows.push(row(group.text().as_deref().unwrap_or("(none)"), summary));
    }
    rows.push(row("(all)", total));

    let width = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max();
    let widths: Vec<_> = (0..rows[0].len()).filter_map(width).collect();
    for row in &rows {
        write!(out, "{}", pad_str(&row[0], widths[0], Alignment::Left, None))?;
        row.iter()
            .zip(&widths)
            .skip(1)
            .try_for_each(|(cell, width)| write!(out, "  {cell:>width$}"))?;
        writeln!(out)?;
    }
    write_other_notations(out, total)
}

fn write_other_notations(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    let readings = [
        ("With each direction reversed", summary.other_notation),
        ("As the numbers of tiles", summary.tile_numbers),
    ];
    for (reading, count) in readings.into_iter().filter(|&(_, count)| count > 0) {
        writeln!(out, "{reading}, {} more would solve: see --notation.", grouped(count))?;
    }
    Ok(())
}
