//! Lessons and their steps, in the user's tiles and cells.

use std::sync::Arc;

use super::advice::advice;
use super::method::{Case, Method};
use super::technique::Technique;
use crate::platform::{self, memory};
use crate::puzzle::Position;
use crate::short::construct::most_constructed;
use crate::{Board, Cell, Error, Goal, Moves, Tile};

/// The bytes of a tile's step beside its moves. Most are its words.
const STEP_BYTES: usize = 512;
/// The system is not asked about a lesson that takes fewer bytes than this.
const SLIGHT_BYTES: u64 = 1 << 20;

/// The steps that solve one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// The board before the first step.
    pub board: Board,
    /// The tiles that are already finished there. The first step's [`locks`](Step::locks) has them too.
    pub finished: Vec<Tile>,
    /// The steps, in order. A solved board has none.
    pub steps: Vec<Step>,
}

/// One use of a technique, or one part of that.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The technique that it uses.
    pub technique: Technique,
    /// The tiles that it is about.
    pub tiles: Vec<Tile>,
    /// For each of those, the cell in which it stands after the step. That need not be its home yet.
    pub heading: Vec<Cell>,
    /// The moves. There is at least one.
    pub moves: Moves,
    /// What to do and why, in a sentence or two for a beginner, with the board's labels.
    pub says: String,
    /// The tiles that count as finished after it, and never move again. No other step has them.
    pub locks: Vec<Tile>,
}

/// A step, with what a picture of it needs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene<'a> {
    /// The board before the step.
    pub board: Board,
    /// The step.
    pub step: &'a Step,
    /// The number of steps before it.
    pub index: usize,
    /// For each tile, the number of steps after which it is finished.
    finished_after: Arc<[usize]>,
}

/// What a tile is to a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The step is about it.
    Marked,
    /// It is finished, and does not move.
    Finished,
    /// It may move, but does not matter yet. This is the blank's role too.
    Other,
}

impl Scene<'_> {
    /// What a tile is to the step.
    pub fn role(&self, tile: Tile) -> Role {
        match self.finished_after.get(tile.index()) {
            _ if self.step.tiles.contains(&tile) => Role::Marked,
            Some(&steps) if steps <= self.index => Role::Finished,
            _ => Role::Other,
        }
    }
}

impl Lesson {
    /// The moves of all steps.
    pub fn moves(&self) -> Moves {
        self.steps.iter().map(|step| &step.moves[..]).collect::<Vec<_>>().concat().into()
    }

    /// Each step, with the board before it.
    pub fn scenes(&self) -> impl Iterator<Item = Scene<'_>> {
        let mut finished_after = vec![usize::MAX; self.board.size().cells()];
        for (count, step) in (1..).zip(&self.steps) {
            step.locks.iter().for_each(|tile| finished_after[tile.index()] = count);
        }
        self.finished.iter().for_each(|tile| finished_after[tile.index()] = 0);
        let finished_after = Arc::<[usize]>::from(finished_after);
        self.steps.iter().enumerate().scan(self.board.clone(), move |board, (index, step)| {
            let after = board.after(&step.moves).ok()?;
            let board = std::mem::replace(board, after);
            Some(Scene { board, step, index, finished_after: finished_after.clone() })
        })
    }
}

/// The whole lesson for a board, in time linear in its moves.
///
/// The errors are [`Error::Unsolvable`], [`Error::Goal`], [`Error::NotForTargets`], and
/// [`Error::Memory`] if the system would not give the [memory that it takes](memory_to_teach).
pub fn teach(board: &Board, goal: &Goal) -> Result<Lesson, Error> {
    let needed = memory_to_teach(board, goal)?;
    if needed > SLIGHT_BYTES && !memory::is_obtainable(needed) {
        let allowed = platform::free_memory().min(platform::allocatable(1).unwrap_or(u64::MAX));
        return Err(Error::Memory { needed, allowed });
    }
    first_steps(board, goal, usize::MAX)
}

/// A generous estimate of the bytes that a board's lesson takes, with one copy of its
/// [moves](Lesson::moves). It matters from about 100x100.
pub fn memory_to_teach(board: &Board, goal: &Goal) -> Result<u64, Error> {
    let (size, position) = (board.size(), Position::new(board, &goal_board(board, goal)?));
    Ok((2 * most_constructed(size, position.manhattan()) + STEP_BYTES * size.cells()) as u64)
}

/// The lesson for a board, cut off after its first step.
pub fn hint(board: &Board, goal: &Goal) -> Result<Lesson, Error> {
    first_steps(board, goal, 1)
}

/// The first step of the lesson for a board, unless it is solved.
pub fn next_step(board: &Board, goal: &Goal) -> Result<Option<Step>, Error> {
    Ok(hint(board, goal)?.steps.pop())
}

/// The arrangement at which a board's lesson ends, with the board's labels.
fn goal_board(board: &Board, goal: &Goal) -> Result<Board, Error> {
    if goal.target().is_some() {
        return Err(Error::NotForTargets("a lesson"));
    }
    if let Some(why) = board.why_unsolvable(goal)? {
        return Err(Error::Unsolvable(why));
    }
    Ok(goal.board(board.size())?.labelled_as(board))
}

fn first_steps(board: &Board, goal: &Goal, most: usize) -> Result<Lesson, Error> {
    let goal = &goal_board(board, goal)?;
    let tiles = |homes: &[usize]| homes.iter().map(|&home| goal.tiles()[home]).collect::<Vec<_>>();
    let mut method = Method::new(&Position::new(board, goal));
    let finished = tiles(&method.lock());
    let (mut unannounced, mut steps) = (finished.clone(), Vec::new());
    while steps.len() < most
        && let Some(action) = method.act()
    {
        // The other tile of a pair may drift while the last is parked, but is not yet in question.
        let marked = &action.tiles[usize::from(action.case == Case::ParkLast)..];
        steps.push(Step {
            technique: action.technique,
            tiles: tiles(marked),
            heading: marked.iter().map(|&tile| Cell::new(method.draft.cell_of(tile))).collect(),
            says: advice(&action, goal),
            moves: action.moves.into(),
            locks: [std::mem::take(&mut unannounced), tiles(&method.lock())].concat(),
        });
    }
    Ok(Lesson { board: board.clone(), finished, steps })
}
