//! `hint`: each legal move, and how far from the goal it leaves the board.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use console::style;
use serde_json::json;
use slidewise::{Board, Choice, Distance, Metric, Notation, Options};

use super::solve::{solvable, write_unsolvable};
use crate::args::{NotationArg, Search};
use crate::batch::Layout;
use crate::input::Input;
use crate::json::{Object, bounds};
use crate::screen::{Out, Screen};
use crate::{Stop, words};

pub const EXAMPLES: &str = r#"Examples:
  slidewise hint "8 6 7/2 5 4/3 0 1"
  slidewise hint --notation number --time-limit 5s board.txt"#;

/// How many single-tile moves of the best solution found are shown.
const OPENING: usize = 10;

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    search: Search,
}

impl Hint {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        self.input.each_board(screen, options, Layout::Paragraphs, |batch, index| {
            let (board, options) = (&batch.boards[index], &batch.options);
            let hint = solvable(solver.hint(board, options))?;
            let advice = hint
                .as_ref()
                .is_ok_and(|hint| !hint.is_proven())
                .then(|| batch.table_advice(index));
            let view = View { board, notation: self.notation.notation, metric: options.metric };
            screen.print(|out| match &hint {
                _ if self.input.json => view.write_json(out, options, hint.as_ref()),
                Ok(hint) => {
                    view.write_text(out, hint)?;
                    Ok(advice.flatten().map_or(Ok(()), |advice| writeln!(out, "Tip: {advice}."))?)
                }
                Err(why) => write_unsolvable(out, board, why, options.metric),
            })
        })
    }
}

struct View<'a> {
    board: &'a Board,
    notation: Notation,
    metric: Metric,
}

impl View<'_> {
    fn spell(&self, choice: &Choice) -> Result<String, Stop> {
        words::spell(self.board, &vec![choice.step; choice.tiles], self.notation, self.metric)
    }

    fn opening(&self, hint: &slidewise::Hint) -> Result<String, Stop> {
        let moves = &hint.solution.moves;
        words::spell(self.board, &moves[..moves.len().min(OPENING)], self.notation, self.metric)
    }

    fn write_text(&self, out: &mut Out, hint: &slidewise::Hint) -> Result<(), Stop> {
        if hint.solution.length == 0 {
            return Ok(writeln!(out, "The board is already solved.")?);
        }
        writeln!(out, "{}. {}:", words::summary(&hint.solution), words::legend(self.notation))?;
        let mut rows = Vec::new();
        for choice in &hint.choices {
            let left = match choice.after {
                Distance::Unproven { lower_bound, upper_bound } => {
                    format!("{lower_bound} to {upper_bound}")
                }
                exact => exact.exact().unwrap_or_default().to_string(),
            };
            rows.push([
                self.spell(choice)?,
                words::push(self.board, &vec![choice.step; choice.tiles]),
                left,
            ]);
        }
        let [a, b, c] =
            [0, 1, 2].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
        for (rank, ([spelled, meaning, left], choice)) in rows.iter().zip(&hint.choices).enumerate()
        {
            let line = format!("  {spelled:a$}  {meaning:b$}  {left:>c$} to go");
            match (choice.optimal, rank) {
                (true, _) => writeln!(out, "{}", style(line + "  best").green().bold())?,
                (false, 0) => writeln!(out, "{}", style(line + "  best found, unproven").bold())?,
                _ => writeln!(out, "{line}")?,
            }
        }
        if !hint.solution.is_optimal() {
            writeln!(out, "The best solution found begins {}.", self.opening(hint)?)?;
        }
        Ok(())
    }

    fn write_json(
        &self,
        out: &mut Out,
        options: &Options,
        result: Result<&slidewise::Hint, &slidewise::Unsolvable>,
    ) -> Result<(), Stop> {
        let hint = result.ok();
        let mut choices = Vec::new();
        for choice in hint.iter().flat_map(|hint| &hint.choices) {
            let (lower, upper) = bounds(choice.after).unzip();
            choices.push(json!({
                "move": self.spell(choice)?,
                "distance": choice.after.exact(),
                "lower_bound": lower,
                "upper_bound": upper,
                "optimal": choice.optimal,
            }));
        }
        let distance = hint.map_or(Distance::Unsolvable, |hint| match &hint.solution {
            solution if solution.is_optimal() => Distance::Exact(solution.length),
            solution => Distance::Unproven {
                lower_bound: solution.lower_bound,
                upper_bound: solution.length,
            },
        });
        let opening = hint.map(|hint| self.opening(hint)).transpose()?;
        let object = Object::about(out, self.board, &options.goal)
            .field("solvable", hint.is_some())
            .text("metric", self.metric)
            .text("notation", self.notation)
            .distance(distance)
            .field("proven", hint.is_none_or(slidewise::Hint::is_proven))
            .field("opening", opening)
            .field("choices", choices);
        super::check::reason(object, result.err()).end()
    }
}
