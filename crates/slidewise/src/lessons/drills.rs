//! Boards on which to practise one technique.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::method::Method;
use super::technique::Technique;
use crate::puzzle::{Move, Position};
use crate::{Board, Error, Goal, Scramble, ScrambleError, Scrambles, Size};

/// An endless stream of boards whose next step uses one technique, with all before it finished.
///
/// Each is a moment from the lesson for a random board, so the cases come about as often as they do
/// in play. Except in a drill of [`Technique::Corner`], the technique alone finishes the next tile.
///
/// ```
/// use slidewise::lessons::{Drills, Technique, next_step};
/// use slidewise::{Goal, Size};
///
/// for board in Drills::new(Size::new(4, 4)?, &Goal::Last, Technique::RowEnd, 7)?.take(3) {
///     assert_eq!(next_step(&board, &Goal::Last)?.unwrap().technique, Technique::RowEnd);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drills {
    scrambles: Scrambles,
    goal: Board,
    technique: Technique,
    random: SplitMix64,
}

impl Drills {
    /// The boards of a seed. It is an error if no board of the size needs the technique.
    pub fn new(
        size: Size,
        goal: &Goal,
        technique: Technique,
        seed: u64,
    ) -> Result<Self, ScrambleError> {
        if goal.target().is_some() {
            return Err(Error::NotForTargets("a drill").into());
        }
        let (scrambles, goal) = (Scrambles::new(size, goal, seed)?, goal.board(size)?);
        if !Method::new(&Position::new(&goal, &goal)).uses(technique) {
            return Err(ScrambleError::Selection("no board of this size needs that technique"));
        }
        Ok(Self { scrambles, goal, technique, random: SplitMix64::seed_from_u64(seed) })
    }

    /// The same boards, in the form of [`Solver::select_scrambles`](crate::Solver::select_scrambles).
    pub fn scrambles(self) -> impl Iterator<Item = Scramble> {
        self.map(|board| Scramble { board, distance: None, uniform: false })
    }

    /// The moves of a board's lesson, and after how many of them a drill could begin.
    fn starts(&self, board: &Board) -> (Vec<Move>, Vec<usize>) {
        let mut method = Method::new(&Position::new(board, &self.goal));
        let (mut moves, mut starts) = (Vec::new(), Vec::new());
        // Where the steps for the next tile began, as long as all of them have used the technique.
        let mut start = Some(0);
        method.lock();
        while let Some(action) = method.act() {
            let is_wanted = action.technique == self.technique;
            if is_wanted && self.technique == Technique::Corner {
                starts.push(moves.len());
            }
            start = start.filter(|_| is_wanted);
            moves.extend(action.moves);
            if !method.lock().is_empty() {
                starts.extend(start.replace(moves.len()));
            }
        }
        (moves, starts)
    }
}

impl Iterator for Drills {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        loop {
            let board = self.scrambles.next()?;
            let (moves, starts) = self.starts(&board);
            if let Some(index) = self.random.next_u64().checked_rem(starts.len() as u64) {
                let drill = board.after(&moves[..starts[index as usize]]).ok()?;
                return Some(drill.labelled_as(&self.goal));
            }
        }
    }
}
