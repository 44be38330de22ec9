//! `hint`: each legal move, and how far from the goal it leaves the board.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use console::{Alignment, measure_text_width, pad_str, style};
use slidewise_blocks::Distance;

use super::teach::{self, Extent};
use crate::engines::{Advice, Puzzle, Puzzles, Setting};
use crate::error::CommandError;
use crate::input::args::{NotationArg, SearchArgs};
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::input::{InputArgs, Wanted};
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
        let (notation, layout) = (self.notation.notation, AnswerLayout::Paragraphs);
        if self.teach {
            return self.input.each_board(screen, options, layout, |batch, index| {
                teach::answer(batch, index, Extent::NextStep, notation, self.input.json)
            });
        }
        self.input.each_batch_with(Wanted::ANY_PUZZLE, screen, options, layout, |batch| {
            let setting = Setting::new(&solver, &batch.options, notation);
            match batch.by_engine(self.search.metric)? {
                Puzzles::Boards(boards) => self.advise(batch, boards, setting),
                Puzzles::Layouts(layouts) => self.advise(batch, &layouts, setting),
            }
        })
    }

    fn advise(
        &self,
        batch: &InputBatch,
        puzzles: &[impl Puzzle],
        setting: Setting,
    ) -> Result<(), CommandError> {
        batch.answer_all(|_, index| {
            puzzles[index].hint(setting, |answer| {
                if let Err(none) = answer.found {
                    batch.raise_if_undecided(none);
                }
                let tip = batch.table_advice(index);
                batch.screen.print(|out| match &answer.found {
                    _ if self.input.json => answer.record.write(out),
                    Ok(advice) => {
                        write_advice(out, &puzzles[index], advice, setting)?;
                        let tip = tip.filter(|_| !advice.is_proven);
                        Ok(tip.map_or(Ok(()), |tip| writeln!(out, "Tip: {tip}."))?)
                    }
                    Err(none) => none.write(out, setting.options.metric),
                })
            })
        })
    }
}

fn write_advice<P: Puzzle>(
    out: &mut Out,
    puzzle: &P,
    Advice { best, opening, choices, .. }: &Advice<P::Slide>,
    setting: Setting,
) -> Result<(), CommandError> {
    if best.length == 0 {
        return Ok(writeln!(out, "The board is already solved.")?);
    }
    let moves = puzzle.style(setting);
    writeln!(out, "{}. {}:", moves.summary(best.length, best.lower_bound), moves.legend())?;
    let mut rows = Vec::new();
    for (slides, after, _) in choices {
        let left = match *after {
            Distance::Exact(length) => length.to_string(),
            Distance::Unproven { lower_bound, upper_bound: Some(most) } => {
                format!("{lower_bound} to {most}")
            }
            Distance::Unproven { lower_bound, .. } => format!("{lower_bound} or more"),
            Distance::Unsolvable => unreachable!("every move of a solvable puzzle can be undone"),
        };
        rows.push([puzzle.spell(slides, setting)?.to_string(), puzzle.describe(slides), left]);
    }
    let width =
        |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let [a, b, c] = [0, 1, 2].map(width);
    for (rank, ([spelled, meaning, left], (.., is_best))) in rows.iter().zip(choices).enumerate() {
        let [spelled, meaning] = [(spelled, a), (meaning, b)]
            .map(|(text, width)| pad_str(text, width, Alignment::Left, None));
        let line = format!("  {spelled}  {meaning}  {left:>c$} to go");
        match (is_best, rank) {
            (true, _) => writeln!(out, "{}", style(line + "  best").green().bold())?,
            (false, 0) => writeln!(out, "{}", style(line + "  best found, unproven").bold())?,
            _ => writeln!(out, "{line}")?,
        }
    }
    if !best.is_optimal() {
        writeln!(out, "The best solution found begins {}.", puzzle.spell(opening, setting)?)?;
    }
    Ok(())
}
