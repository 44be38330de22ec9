//! The note for answers of -1, which more often mean the wrong goal than a bad board.

use std::io::{self, IsTerminal};

use slidewise::Goal;

use crate::input::batch::InputBatch;
use crate::output::screen::Screen;

/// What the unsolvable boards of an input have in common.
pub struct MissedGoal {
    /// Whether a person reads the answers, so that a single -1 is worth a note.
    is_terminal: bool,
    unsolvable: usize,
    has_solvable: bool,
    /// The standard goals that all the unsolvable boards reach.
    reached: Vec<Goal>,
}

impl MissedGoal {
    pub fn new() -> Self {
        let (is_terminal, reached) = (io::stdout().is_terminal(), Goal::STANDARD.into());
        Self { is_terminal, unsolvable: 0, has_solvable: false, reached }
    }

    pub fn watch(&mut self, batch: &InputBatch) {
        for board in &batch.boards {
            if self.has_solvable && !self.is_terminal {
                return;
            }
            if matches!(board.why_unsolvable(&batch.options.goal), Ok(Some(_))) {
                self.unsolvable += 1;
                self.reached.retain(|goal| board.is_solvable(goal));
            } else {
                self.has_solvable = true;
            }
        }
    }

    pub fn note(&self, screen: &Screen) {
        let (these, reach) = match self.unsolvable {
            1 if self.is_terminal => ("the board of -1 cannot reach its goal".into(), "it reaches"),
            count @ 2.. if self.is_terminal || !self.has_solvable => {
                (format!("{count} boards cannot reach their goal"), "they all reach")
            }
            _ => return,
        };
        match self.reached.first() {
            Some(goal) => screen.note(format_args!("{these}, but {reach} --goal {goal}")),
            None => screen.note(format_args!("{these}; `slidewise check` says why")),
        }
    }
}
