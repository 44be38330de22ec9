//! `shorten`: fewer moves that end where the given ones do.

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use serde::Serialize;
use slidewise::records::Subject;

use crate::error::CommandError;
use crate::input::InputArgs;
use crate::input::args::{NotationArg, SearchArgs};
use crate::input::batch::AnswerLayout;
use crate::input::given_moves::{self, GivenMoves};
use crate::output::phrases;
use crate::output::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise shorten --moves UUDLU "1 0 3/4 2 5/7 8 6"
  slidewise shorten --time-limit 10s --moves @solution.txt board.txt

The moves need not solve the board: the shorter ones end at the same place."#;

/// The copies of the moves that exist at once: the given ones, and those that the solver works on.
const COPIES: usize = 3;

#[derive(Args)]
pub struct ShortenCommand {
    #[arg(long, help = given_moves::HELP)]
    moves: String,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct ShortenRecord<S> {
    #[serde(flatten)]
    solution: S,
    original_length: usize,
    solves: bool,
}

impl ShortenCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let given =
            GivenMoves::load(&self.moves, self.notation.notation, self.search.memory, screen)?;
        let solver = self.search.solver_within(given.spare_memory());
        let options = self.search.options(screen, false);
        self.input.each_board(screen, options, AnswerLayout::Paragraphs, |batch, index| {
            let (board, start) = (&batch.boards[index], Instant::now());
            let (moves, end) = given.collect(board, COPIES, screen)?;
            let options = &given_moves::less_time(&batch.options, start.elapsed());
            options.goal.board(board.size()).map_err(CommandError::bad)?;
            let solves = options.goal.is_reached_by(&end);
            let (before, solution) =
                (moves.length(options.metric), solver.shorten(board, &moves, options)?);
            if self.input.json {
                // The length and its bound are for reaching the place where the moves end.
                let options = if solves { options } else { &options.clone().goal(end) };
                let subject = Subject::new(board, options).notation(given.notation);
                let solution = subject.solution(Ok(&solution));
                return screen.print_json(ShortenRecord {
                    solution,
                    original_length: before,
                    solves,
                });
            }
            screen.print(|out| {
                if !solves {
                    writeln!(out, "The moves do not reach the goal; these end at the same place.")?;
                }
                match before - solution.length {
                    0 => writeln!(out, "Found nothing shorter.")?,
                    saved => {
                        writeln!(out, "Saved {saved} of {}.", options.metric.describe(before))?
                    }
                }
                phrases::write_solution(out, board, &solution, given.notation)
            })
        })
    }
}
