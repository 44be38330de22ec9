//! Chooses the solver for a [`Target`](crate::Target).
//!
//! Each tile gets a home in a [near completion](crate::Target::near_completion). If few tiles are
//! ignored, that is solved as any goal is. If many are, the windowed solver leaves them alone.
//! Either way the moves are cut at the first board that matches. A pattern of
//! [colours](super::colours) also gets a search that needs no homes.

use std::time::Duration;

use super::colours::ColourProblem;
use super::construct::construct as construct_whole;
use super::rounds::Rounds;
use super::windowed::solve_part;
use super::{learned, strategy};
use crate::budget::Budget;
use crate::platform::parallel;
use crate::proof::Bounds;
use crate::puzzle::{Board, Move, Position, Reduction, TargetPosition};

/// From this many `?` cells, placing only the wanted tiles beats solving a whole completion with
/// the stronger engines.
const MANY_FREE_CELLS: usize = 6;
/// The time of the first round, for each tile that is not home.
const FIRST_RUN_PER_TILE: Duration = Duration::from_micros(300);
/// On a pattern of colours, the engines for ordinary goals first get the time divided by this, and at
/// most so long. The search by colours then has to beat their solution.
const FIRST_TRY: (u32, Duration) = (16, Duration::from_secs(1));
/// The search by colours starts with this width, and multiplies it by this much in each round.
const FIRST_WIDTH: usize = 8;
const GROWTH: usize = 3;
/// Unless it has the best solution, it gets no further round after this width, or after the time
/// divided by this.
const TRIAL: (usize, u32) = (200, 3);

type TargetBounds = Bounds<TargetPosition>;

/// Offers the bounds a solution, without a search. In a single line it is optimal.
pub(crate) fn construct(bounds: &mut TargetBounds) {
    let goal = near_completion(&bounds.position);
    let part = PartialPosition::of(&bounds.position, &goal)
        .and_then(|it| solve_part(&it.position, &it.ignored, None));
    let moves =
        part.unwrap_or_else(|| construct_whole(&Position::new(&bounds.position.board, &goal)));
    offer_until_match(bounds, moves);
}

/// Offers the bounds ever shorter solutions, until one is optimal or the budget has expired.
pub(crate) fn improve(bounds: &mut TargetBounds, budget: &Budget) {
    if let Some(problems) = ColourProblem::from_both_ends(&bounds.position) {
        let first_try = (budget.remaining() / FIRST_TRY.0).min(FIRST_TRY.1);
        improve_with_homes(bounds, &budget.within(first_try));
        improve_by_colours(&problems, bounds, budget);
    }
    if !bounds.is_settled() && !budget.expired() {
        improve_with_homes(bounds, budget);
    }
}

/// Runs ever wider searches by colours, from both ends, for as long as they promise the best solution.
/// They do on a shuffled board, but not on a large random one.
fn improve_by_colours(problems: &[ColourProblem; 2], bounds: &mut TargetBounds, budget: &Budget) {
    let trial = budget.within(budget.remaining() / TRIAL.1);
    let (mut width, mut is_best) = (FIRST_WIDTH, false);
    while is_best || width <= TRIAL.0 {
        let budget = if is_best { budget } else { &trial };
        let (metric, most) = (bounds.metric, bounds.moves().map_or(usize::MAX, <[_]>::len));
        if bounds.is_settled() || budget.expired() || !problems[0].fits(width, budget.memory / 2) {
            return;
        }
        let search = |problem: &ColourProblem| problem.search(metric, width, most, budget);
        for (moves, nodes) in parallel::map(budget.threads, problems, search) {
            let before = bounds.upper();
            moves.into_iter().for_each(|moves| offer_until_match(bounds, moves));
            (bounds.nodes, is_best) = (bounds.nodes + nodes, is_best || bounds.upper() < before);
        }
        width *= GROWTH;
    }
}

/// Gives each tile a home, and improves the solution towards those.
fn improve_with_homes(bounds: &mut TargetBounds, budget: &Budget) {
    let goal = near_completion(&bounds.position);
    let has_many = bounds.position.target.free_cells().count() >= MANY_FREE_CELLS;
    match PartialPosition::of(&bounds.position, &goal).filter(|_| has_many) {
        Some(part) => part.improve(bounds, budget),
        None => towards(&goal, strategy::improve, bounds, budget),
    }
}

/// Offers the bounds the solution of one narrow beam search.
pub(crate) fn narrow_pass(bounds: &mut TargetBounds, budget: &Budget) {
    towards(&near_completion(&bounds.position), learned::narrow_pass, bounds, budget);
}

/// Solves spans of the best solution again.
pub(crate) fn shorten(bounds: &mut TargetBounds, budget: &Budget) {
    if let Some(Ok(end)) = bounds.moves().map(|moves| bounds.position.board.after(moves)) {
        towards(&end, super::shorten::shorten, bounds, budget);
    }
}

fn near_completion(TargetPosition { board, target }: &TargetPosition) -> Board {
    target.near_completion(board).expect("the board is solvable")
}

/// Offers as many of `moves` as it takes to match the target.
pub(crate) fn offer_until_match(bounds: &mut TargetBounds, mut moves: Vec<Move>) {
    let TargetPosition { board, target } = &bounds.position;
    moves
        .truncate(target.first_match(board, moves.iter().copied()).expect("they reach the target"));
    bounds.offer(moves);
}

/// Runs an engine for ordinary goals towards one completion.
fn towards(
    goal: &Board,
    engine: fn(&mut Bounds, &Budget),
    bounds: &mut TargetBounds,
    budget: &Budget,
) {
    let (reduction, board) = (Reduction::new(goal), &bounds.position.board);
    let mut inner = Bounds::new(reduction.position(board), bounds.metric);
    if let Some(moves) =
        bounds.moves().filter(|moves| board.after(moves).is_ok_and(|end| end == *goal))
    {
        inner.offer(reduction.reduce(moves));
    }
    // The target's lower bound lets the engine stop early. The engine's own bound holds only for
    // this completion, so it is never passed back.
    inner.raise(bounds.lower());
    engine(&mut inner, budget);
    bounds.nodes += inner.nodes;
    if let Some(moves) = inner.into_moves() {
        offer_until_match(bounds, reduction.restore(moves).into());
    }
}

/// A position of which only a part is to be solved.
struct PartialPosition {
    position: Position,
    /// For each home, whether it does not matter.
    ignored: Vec<bool>,
}

impl PartialPosition {
    /// Returns `None` for a single line, or if all cells matter.
    fn of(TargetPosition { board, target }: &TargetPosition, goal: &Board) -> Option<Self> {
        let (size, mut position) = (board.size(), Position::new(board, goal));
        let ignored: Vec<_> = (0..size.cells()).map(|cell| !target.matters(cell)).collect();
        // The 2x2 square at the blank's home is solved last. So a blank that may end anywhere gets
        // a home far from the wanted cells.
        let wanted =
            || (0..size.cells()).filter(|&cell| !ignored[cell]).map(|it| size.row_column(it));
        let (rows, columns) = wanted().fold((0, 0), |sums, at| (sums.0 + at.0, sums.1 + at.1));
        let count = wanted().count().max(1);
        let centre = rows / count * size.width() + columns / count;
        let far = target.free_cells().max_by_key(|&cell| size.steps(cell, centre))?;
        if target.blank_home().is_none() {
            let other = position.homes.iter().position(|&home| usize::from(home) == far)?;
            position.homes.swap(position.blank, other);
        }
        (!size.is_line()).then_some(Self { position, ignored })
    }

    /// Plays ever longer rounds, with a run of its own on each thread.
    fn improve(&self, bounds: &mut TargetBounds, budget: &Budget) {
        let astray = bounds.position.target.mismatches(&bounds.position.board);
        let (position, first) = (&self.position, FIRST_RUN_PER_TILE * astray as u32);
        Rounds { position, first, teams: budget.threads }.play(
            bounds,
            budget,
            |run| solve_part(position, &self.ignored, Some(run)),
            |bounds, all, _| all.into_iter().for_each(|moves| offer_until_match(bounds, moves)),
        );
    }
}
