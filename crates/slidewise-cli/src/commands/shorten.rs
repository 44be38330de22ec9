//! `shorten`: fewer moves that end where the given ones do.

use std::io::Write;
use std::sync::Arc;

use clap::Args;

use super::solve::{fields, write_solution};
use crate::args::{NotationArg, Search};
use crate::batch::Layout;
use crate::given_moves::{self, GivenMoves};
use crate::input::Input;
use crate::screen::Screen;
use crate::{Stop, words};

pub const EXAMPLES: &str = r#"Examples:
  slidewise shorten --moves UUDLU "1 0 3/4 2 5/7 8 6"
  slidewise shorten --time-limit 10s --moves @solution.txt board.txt

The moves need not solve the board: the shorter ones end at the same place."#;

#[derive(Args)]
pub struct Shorten {
    #[arg(long, help = given_moves::HELP)]
    moves: String,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    search: Search,
}

impl Shorten {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        let given = GivenMoves::load(&self.moves, self.notation.notation, screen)?;
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        self.input.each_board(screen, options, Layout::Paragraphs, |batch, index| {
            let (board, options) = (&batch.boards[index], &batch.options);
            let (moves, end) = given.play(board)?;
            let solves = end == options.goal.board(board.size()).map_err(Stop::bad)?;
            let (before, solution) =
                (moves.length(options.metric), solver.shorten(board, &moves, options)?);
            screen.print(|out| {
                if self.input.json {
                    // The length and its bound are for reaching the place where the moves end.
                    let options = if solves { options } else { &options.clone().goal(end) };
                    let object = fields(out, board, options, given.notation, Ok(&solution))?;
                    return object.field("original_length", before).field("solves", solves).end();
                }
                if !solves {
                    writeln!(out, "The moves do not reach the goal; these end at the same place.")?;
                }
                match before - solution.length {
                    0 => writeln!(out, "Found nothing shorter.")?,
                    saved => writeln!(
                        out,
                        "Saved {saved} of {}.",
                        words::length(before, options.metric)
                    )?,
                }
                write_solution(out, board, &solution, given.notation)
            })
        })
    }
}
