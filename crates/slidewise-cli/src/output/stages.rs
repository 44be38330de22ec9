//! Stages and steps in words, for `solve --stages`, `verify --stages` and `verify --steps`.

use std::io::Write;

use console::style;
use slidewise::{Board, Distance, JudgedStage, Metric, Move, Notation, Review, SolvedStage};

use crate::error::CommandError;
use crate::output::phrases;
use crate::output::screen::printable;
use crate::output::stdout::Out;

/// Larger boards are not drawn after each stage: they fit no screen, and have hundreds of stages.
pub const MOST_DRAWN_CELLS: usize = 1024;

/// Each stage's moves, and the board after them.
pub fn write_solved(
    out: &mut Out,
    stages: &[SolvedStage],
    notation: Notation,
) -> Result<(), CommandError> {
    for (number, SolvedStage { stage, start, solution, .. }) in (1..).zip(stages) {
        let title = style(printable(&format!("Stage {number}, {stage}:"))).bold();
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

/// What a review found out about `moves`, which start from `board`.
pub fn write_review(
    out: &mut Out,
    board: &Board,
    moves: &[Move],
    review: &Review,
    notation: Notation,
    metric: Metric,
) -> Result<(), CommandError> {
    let stages = review.stages.as_deref().unwrap_or_default();
    if let Some(order) = &review.order {
        writeln!(out, "\nOrder: {}", printable(&order.to_string()))?;
        write_judged(out, stages)?;
        write_better(out, stages, notation, metric)?;
    }
    let mut table = StepTable { out, notation, metric, rows: None };
    for JudgedStage { stage, start, span, steps, .. } in stages.iter().filter(|it| it.used > 0) {
        let name = format!("  {}", printable(&stage.to_string()));
        steps.iter().try_for_each(|steps| table.add(&name, start, &moves[span.clone()], steps))?;
    }
    review.steps.iter().try_for_each(|steps| table.add("", board, moves, steps))
}

/// A table of the moves that each stage took, beside the fewest that it needed.
fn write_judged(out: &mut Out, stages: &[JudgedStage]) -> Result<(), CommandError> {
    let names: Vec<_> = stages.iter().map(|it| printable(&it.stage.to_string())).collect();
    let width = names.iter().map(|name| name.chars().count()).fold("Stage".len(), usize::max);
    writeln!(out, "{:width$}  {:>5}  {:>6}  {:>5}", "Stage", "Used", "Fewest", "Lost")?;
    for (name, JudgedStage { used, finished, fewest, .. }) in names.iter().zip(stages) {
        let lost = match fewest.bounds() {
            Some((lower, upper)) if *finished => span(used - upper, used - lower),
            _ => "unfinished".into(),
        };
        writeln!(out, "{name:width$}  {used:>5}  {:>6}  {lost:>5}", range(*fewest))?;
    }
    Ok(())
}

/// The better moves of each stage that has any.
fn write_better(
    out: &mut Out,
    stages: &[JudgedStage],
    notation: Notation,
    metric: Metric,
) -> Result<(), CommandError> {
    let improved = stages.iter().filter_map(|it| Some((it, it.better.as_ref()?)));
    for (index, (JudgedStage { stage, start, .. }, better)) in improved.enumerate() {
        if index == 0 {
            writeln!(out, "\nBetter, from where each stage began:")?;
        }
        let moves = phrases::spell(start, better, notation, metric)?;
        writeln!(out, "{}: {moves}", printable(&stage.to_string()))?;
    }
    Ok(())
}

/// A table of moves, each with the distance after it.
struct StepTable<'a> {
    out: &'a mut Out,
    notation: Notation,
    metric: Metric,
    /// The moves so far, once the heading is written.
    rows: Option<usize>,
}

impl StepTable<'_> {
    /// Adds the moves from `board`. `distances` begin with its own, beside which `name` stands.
    fn add(
        &mut self,
        name: &str,
        board: &Board,
        moves: &[Move],
        distances: &[Distance],
    ) -> Result<(), CommandError> {
        let Self { out, notation, metric, rows } = self;
        if rows.is_none() {
            writeln!(out, "\nMove  Played  To go")?;
        }
        writeln!(out, "{:12}  {:>5}{name}", "", range(distances[0]))?;
        let (number, mut before) = (rows.get_or_insert(0), board.clone());
        for (push, pair) in metric.pushes(moves).zip(distances.windows(2)) {
            let spelled = phrases::spell(&before, push, *notation, *metric)?.to_string();
            // Only bounds that leave no room for a step nearer prove that a move was wasted.
            let remark = match pair[0].bounds().zip(pair[1].bounds()) {
                Some(((_, most_before), (least_after, _))) if least_after >= most_before => {
                    "  wasted"
                }
                _ => "",
            };
            *number += 1;
            writeln!(out, "{number:>4}  {spelled:6}  {:>5}{remark}", range(pair[1]))?;
            push.iter().for_each(|&step| _ = before.slide(step));
        }
        Ok(())
    }
}

fn range(distance: Distance) -> String {
    distance.bounds().map_or_else(|| "-".into(), |(lower, upper)| span(lower, upper))
}

/// `12` if the bounds meet, and otherwise `12-16`.
fn span(lower: usize, upper: usize) -> String {
    if lower == upper { lower.to_string() } else { format!("{lower}-{upper}") }
}
