//! `scramble`: random solvable boards, a line each.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::sync::Arc;

use clap::Args;
use slidewise::{Board, ScrambleError, Scrambles};

use crate::args::{Search, Shape};
use crate::json::Object;
use crate::screen::Screen;
use crate::{Status, Stop};

pub const EXAMPLES: &str = "Examples:
  slidewise scramble --size 4
  slidewise scramble --size 5x4 --count 100 --seed 7
  slidewise scramble --size 3 --distance 31";

#[derive(Args)]
pub struct Scramble {
    #[command(flatten)]
    shape: Shape,
    /// How many boards to print
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    count: usize,
    /// A number that fixes the boards, on every platform [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Only boards whose shortest solution has exactly this many moves
    #[arg(long, short, value_name = "D")]
    distance: Option<usize>,
    #[command(flatten)]
    search: Search,
}

impl Scramble {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        let (solver, size) = (self.search.solver(), self.shape.size);
        let options = self.search.options(screen, false).goal(self.shape.goal()?);
        // Short enough to type, and for JavaScript's numbers.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 16);
        screen.watch();
        screen.progress.expect(self.count as u64);
        let boards: Box<dyn Iterator<Item = Result<Board, ScrambleError>>> = match self.distance {
            Some(distance) => Box::new(solver.scrambles_at(size, distance, seed, &options)?),
            None => Box::new(Scrambles::new(size, &options.goal, seed)?.map(Ok)),
        };
        for board in boards.take(self.count) {
            let board = board?;
            screen.print(|out| {
                if !self.shape.json {
                    return Ok(writeln!(out, "{board}")?);
                }
                let object = Object::about(out, &board, &options.goal).field("seed", seed);
                match self.distance {
                    Some(distance) => {
                        object.text("metric", options.metric).field("distance", distance).end()
                    }
                    None => object.end(),
                }
            })?;
            screen.progress.advance(1);
            screen.check()?;
        }
        Ok(())
    }
}

impl From<ScrambleError> for Stop {
    fn from(error: ScrambleError) -> Self {
        match error {
            ScrambleError::Solver(error) => error.into(),
            ScrambleError::NotFound { .. } => {
                Self::Failed(Status::No, format!("{error}; see --time-limit"))
            }
            _ => Self::bad(error),
        }
    }
}
