//! `verify`: whether some moves solve a board, and how good they are.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use console::style;
use slidewise::{Board, Distance, Metric, Moves, MovesError, Verdict, Waste};

use crate::args::{NotationArg, Search};
use crate::batch::{Batch, Layout};
use crate::given_moves::{self, GivenMoves};
use crate::input::Input;
use crate::json::Object;
use crate::screen::{Out, Screen};
use crate::{Status, Stop, words};

pub const EXAMPLES: &str = r#"Examples:
  slidewise verify --moves UUDLU "1 0 3/4 2 5/7 8 6"
  slidewise verify --notation blank --moves @answer.txt board.txt

The exit status is 1 if the moves do not solve the board."#;

#[derive(Args)]
pub struct Verify {
    #[arg(long, help = given_moves::HELP)]
    moves: String,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    search: Search,
}

impl Verify {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        let given = GivenMoves::load(&self.moves, self.notation.notation, screen)?;
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        self.input.each_board(screen, options, Layout::Paragraphs, |batch, index| {
            let board = &batch.boards[index];
            let moves = match given.on(board) {
                Err(stuck @ MovesError::Stuck { index, .. }) => {
                    return self.print_stuck(batch, board, index, &stuck);
                }
                moves => moves.map_err(Stop::bad)?,
            };
            let verdict = solver.verify(board, &moves, &batch.options)?;
            if !verdict.solves {
                screen.raise(Status::No);
            }
            let report = Report { batch, board, moves: &moves, verdict: &verdict, given: &given };
            screen.print(|out| {
                if self.input.json { report.write_json(out) } else { report.write_text(out) }
            })
        })
    }

    /// A tile that cannot slide has no direction, so such moves never reach the solver.
    fn print_stuck(
        &self,
        batch: &Batch,
        board: &Board,
        index: usize,
        stuck: &MovesError,
    ) -> Result<(), Stop> {
        batch.screen.raise(Status::No);
        batch.screen.print(|out| {
            if !self.input.json {
                return Ok(writeln!(out, "{} {stuck}.", style("No:").red().bold())?);
            }
            Object::about(out, board, &batch.options.goal)
                .field("solves", false)
                .field("illegal_move", index + 1)
                .text("reason", stuck)
                .end()
        })
    }
}

struct Report<'a> {
    batch: &'a Batch,
    board: &'a Board,
    moves: &'a Moves,
    verdict: &'a Verdict,
    given: &'a GivenMoves,
}

impl Report<'_> {
    fn length(&self) -> usize {
        self.moves.length(self.batch.options.metric)
    }

    /// Why the moves are no solution.
    fn reason(&self) -> Option<String> {
        let Verdict { solves, illegal, end, distance, .. } = self.verdict;
        (!solves).then(|| match illegal {
            Some(illegal) => illegal.to_string(),
            None if *distance == Distance::Unsolvable => "the board is unsolvable".into(),
            None if end.size().cells() <= 36 => format!("the moves end at {end}, not at the goal"),
            None => "the moves do not end at the goal".into(),
        })
    }

    fn write_text(&self, out: &mut Out) -> Result<(), Stop> {
        let (verdict, metric) = (self.verdict, self.batch.options.metric);
        let lengths = format!(
            "{} ({})",
            words::length(verdict.single_length, Metric::Single),
            words::length(verdict.multi_length, Metric::Multi)
        );
        match self.reason() {
            None => writeln!(out, "{} solved in {lengths}.", style("Yes:").green().bold())?,
            Some(reason) => writeln!(out, "{} {reason}.", style("No:").red().bold())?,
        }
        if verdict.solves_if_flipped {
            let flipped = self.given.flipped();
            let meaning = words::legend(flipped).to_lowercase();
            return Ok(writeln!(out, "They do solve it if {meaning}: use --notation {flipped}.")?);
        }
        if !verdict.solves && verdict.illegal.is_none() {
            writeln!(out, "They are {lengths}.")?;
        }
        match (verdict.distance, verdict.excess) {
            (_, Some(0)) => writeln!(out, "That is optimal.")?,
            (Distance::Exact(fewest), Some(excess)) => {
                writeln!(
                    out,
                    "That is {excess} more than the optimum of {}.",
                    words::length(fewest, metric)
                )?;
            }
            (Distance::Exact(fewest), None) => {
                writeln!(out, "The optimum is {}.", words::length(fewest, metric))?
            }
            (Distance::Unproven { lower_bound, upper_bound }, _) => writeln!(
                out,
                "The optimum is not proven; it is from {lower_bound} to {}.",
                words::length(upper_bound, metric)
            )?,
            (Distance::Unsolvable, _) => {}
        }
        if let Waste::At { index, turn, .. } = verdict.first_waste {
            let before = self.board.after(&self.moves[..index]).map_err(Stop::bad)?;
            let mut pushes = self.moves[index..].chunk_by(|a, b| a == b && metric == Metric::Multi);
            let push = pushes.next().unwrap_or_default();
            // The push may run on into the illegal move.
            let push =
                &push[..before.after(push).err().map_or(push.len(), |illegal| illegal.index)];
            let spelled = words::spell(&before, push, self.given.notation, metric)?;
            let meaning = words::push(&before, push);
            writeln!(out, "The first wasted move is move {}: {spelled} ({meaning}).", turn + 1)?;
        }
        Ok(())
    }

    fn write_json(&self, out: &mut Out) -> Result<(), Stop> {
        let verdict = self.verdict;
        let wasted = match verdict.first_waste {
            Waste::At { turn, .. } => Some(turn + 1),
            Waste::None | Waste::Unknown => None,
        };
        Object::about(out, self.board, &self.batch.options.goal)
            .field("solvable", verdict.distance != Distance::Unsolvable)
            .field("solves", verdict.solves)
            .field("illegal_move", verdict.illegal.as_ref().map(|illegal| illegal.index + 1))
            .field("reason", self.reason())
            .field(
                "solves_in_notation",
                verdict.solves_if_flipped.then(|| self.given.flipped().to_string()),
            )
            .text("end", &verdict.end)
            .text("metric", self.batch.options.metric)
            .text("notation", self.given.notation)
            .field("length", self.length())
            .field("single_length", verdict.single_length)
            .field("multi_length", verdict.multi_length)
            .distance(verdict.distance)
            .field("optimal", verdict.excess == Some(0))
            .field("excess", verdict.excess)
            .field("first_wasted_move", wasted)
            .end()
    }
}
