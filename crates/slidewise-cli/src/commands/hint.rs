//! `hint`: each legal move, and how far from the goal it leaves the board.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use console::style;
use slidewise::{Board, Distance, Hint, Notation};

use super::teach::{self, Extent};
use crate::error::{CommandError, solvable};
use crate::input::InputArgs;
use crate::input::args::{NotationArg, SearchArgs};
use crate::input::batch::AnswerLayout;
use crate::output::phrases;
use crate::output::screen::Screen;
use crate::output::stdout::Out;

pub const EXAMPLES: &str = r#"Examples:
  slidewise hint "8 6 7/2 5 4/3 0 1"
  slidewise hint --notation number --time-limit 5s board.txt"#;

#[derive(Args)]
pub struct HintCommand {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    search: SearchArgs,
    /// Give the next step of the method that `teach` shows, in place of the best moves
    #[arg(long)]
    teach: bool,
}

impl HintCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        self.input.each_board(screen, options, AnswerLayout::Paragraphs, |batch, index| {
            if self.teach {
                let (notation, is_json) = (self.notation.notation, self.input.json);
                return teach::answer(batch, index, Extent::NextStep, notation, is_json);
            }
            let (board, options) = (&batch.boards[index], &batch.options);
            let hint = solvable(solver.hint(board, options))?;
            let is_unproven = hint.as_ref().is_ok_and(|hint| !hint.is_proven());
            let advice = is_unproven.then(|| batch.table_advice(index)).flatten();
            let notation = self.notation.notation;
            if self.input.json {
                return screen
                    .print_json(batch.subject(index).notation(notation).hint(hint.as_ref()));
            }
            screen.print(|out| match &hint {
                Ok(hint) => {
                    write_hint(out, board, hint, notation)?;
                    Ok(advice.map_or(Ok(()), |advice| writeln!(out, "Tip: {advice}."))?)
                }
                Err(why) => phrases::write_unsolvable(out, board, why, options.metric),
            })
        })
    }
}

fn write_hint(
    out: &mut Out,
    board: &Board,
    hint: &Hint,
    notation: Notation,
) -> Result<(), CommandError> {
    let metric = hint.solution.metric;
    if hint.solution.length == 0 {
        return Ok(writeln!(out, "The board is already solved.")?);
    }
    writeln!(out, "{}. {}:", phrases::summary(&hint.solution), phrases::legend(notation))?;
    let mut rows = Vec::new();
    for choice in &hint.choices {
        let left = match choice.after {
            Distance::Unproven { lower_bound, upper_bound } => {
                format!("{lower_bound} to {upper_bound}")
            }
            exact => exact.exact().unwrap_or_default().to_string(),
        };
        let push = choice.moves();
        let spelled = phrases::spell(board, &push, notation, metric)?.to_string();
        rows.push([spelled, phrases::push(board, &push), left]);
    }
    let [a, b, c] = [0, 1, 2]
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for (rank, ([spelled, meaning, left], choice)) in rows.iter().zip(&hint.choices).enumerate() {
        let line = format!("  {spelled:a$}  {meaning:b$}  {left:>c$} to go");
        match (choice.optimal, rank) {
            (true, _) => writeln!(out, "{}", style(line + "  best").green().bold())?,
            (false, 0) => writeln!(out, "{}", style(line + "  best found, unproven").bold())?,
            _ => writeln!(out, "{line}")?,
        }
    }
    if !hint.solution.is_optimal() {
        let opening = phrases::spell(board, hint.opening(), notation, metric)?;
        writeln!(out, "The best solution found begins {opening}.")?;
    }
    Ok(())
}
