//! Stages and steps in words, for `solve --stages`, `verify --stages` and `verify --steps`.

use std::io::Write;

use console::style;
use slidewise::{Board, Distance, JudgedStage, Metric, Move, Notation, SolvedStage};

use crate::error::CommandError;
use crate::output::phrases;
use crate::output::stdout::Out;

/// Larger boards are not drawn after each stage: they fit no screen, and have hundreds of stages.
const MOST_DRAWN_CELLS: usize = 1024;

/// Each stage's moves, and the board after them.
pub fn write_solved(
    out: &mut Out,
    stages: &[SolvedStage],
    notation: Notation,
) -> Result<(), CommandError> {
    for (number, SolvedStage { stage, start, solution, .. }) in (1..).zip(stages) {
        let title = style(format!("Stage {number}, {stage}:")).bold();
        if solution.moves.is_empty() {
            writeln!(out, "\n{title} done already.")?;
            continue;
        }
        writeln!(out, "\n{title} {}.", phrases::summary(solution))?;
        writeln!(out, "{}", phrases::spell(start, &solution.moves, notation, solution.metric)?)?;
        if start.size().cells() <= MOST_DRAWN_CELLS {
            writeln!(out, "{}", start.after(&solution.moves).map_err(CommandError::bad)?.grid())?;
        }
    }
    Ok(())
}

/// A table of the moves that each stage took, beside the fewest that it needed.
pub fn write_judged(out: &mut Out, stages: &[JudgedStage]) -> Result<(), CommandError> {
    let width = stages.iter().map(|it| it.stage.to_string().len()).fold("Stage".len(), usize::max);
    writeln!(out, "\n{:width$}  {:>5}  {:>6}  {:>5}", "Stage", "Used", "Fewest", "Lost")?;
    for JudgedStage { stage, used, finished, fewest, .. } in stages {
        let lost = match fewest.bounds() {
            Some((lower, upper)) if *finished => span(used - upper, used - lower),
            _ => "unfinished".into(),
        };
        writeln!(out, "{stage:width$}  {used:>5}  {:>6}  {lost:>5}", range(*fewest))?;
    }
    Ok(())
}

/// A table of the moves, each with the distance after it. `distances` begin with the board's.
pub fn write_steps(
    out: &mut Out,
    board: &Board,
    moves: &[Move],
    distances: &[Distance],
    notation: Notation,
    metric: Metric,
) -> Result<(), CommandError> {
    writeln!(out, "\nMove  Played  To go\n{:12}  {:>5}", "", range(distances[0]))?;
    let mut before = board.clone();
    for ((number, push), pair) in (1..).zip(metric.pushes(moves)).zip(distances.windows(2)) {
        let spelled = phrases::spell(&before, push, notation, metric)?.to_string();
        // Only bounds that leave no room for a step nearer prove that a move was wasted.
        let remark = match pair[0].bounds().zip(pair[1].bounds()) {
            Some(((_, most_before), (least_after, _))) if least_after >= most_before => "  wasted",
            _ => "",
        };
        writeln!(out, "{number:>4}  {spelled:6}  {:>5}{remark}", range(pair[1]))?;
        before = before.after(push).map_err(CommandError::bad)?;
    }
    Ok(())
}

fn range(distance: Distance) -> String {
    distance.bounds().map_or_else(|| "-".into(), |(lower, upper)| span(lower, upper))
}

/// `12` if the bounds meet, and otherwise `12-16`.
fn span(lower: usize, upper: usize) -> String {
    if lower == upper { lower.to_string() } else { format!("{lower}-{upper}") }
}
