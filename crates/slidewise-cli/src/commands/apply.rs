//! `apply`: the board after some moves, a line a board.

use std::io::Write;
use std::sync::Arc;

use clap::Args;
use slidewise::Options;

use crate::Stop;
use crate::args::NotationArg;
use crate::batch::Layout;
use crate::given_moves::{self, GivenMoves};
use crate::input::Input;
use crate::json::Object;
use crate::screen::Screen;

pub const EXAMPLES: &str = r#"Examples:
  slidewise apply --moves "R2 D" "1 2 3/4 5 6/7 8 0"
  slidewise apply --moves @so-far.txt board.txt | slidewise hint"#;

#[derive(Args)]
pub struct Apply {
    #[arg(long, help = given_moves::HELP)]
    moves: String,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    input: Input,
}

impl Apply {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        let given = GivenMoves::load(&self.moves, self.notation.notation, screen)?;
        self.input.each_board(screen, Options::new(), Layout::Lines, |batch, index| {
            let (start, goal) = (&batch.boards[index], &batch.options.goal);
            let solved = goal.board(start.size()).map_err(Stop::bad)?;
            let (_, end) = given.play(start)?;
            screen.print(|out| {
                if self.input.json {
                    Object::about(out, &end, goal)
                        .text("start", start)
                        .field("solved", end == solved)
                        .end()
                } else {
                    Ok(writeln!(out, "{end}")?)
                }
            })
        })
    }
}
