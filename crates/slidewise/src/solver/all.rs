//! Every optimal solution. It asks the provers which moves keep to an optimal path, so no pruning
//! inside the engines can hide one.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::answer::checked_solution;
use super::machine::Machine;
use super::prover::Prover;
use super::reduced_goal::ReducedGoal;
use super::schedule::Schedule;
use super::target_prover::TargetProver;
use super::{Options, Solution, Solver};
use crate::Error;
use crate::budget::Control;
use crate::proof::Bounds;
use crate::puzzle::{Board, Instance, Move, TargetPosition};

/// The most cells, over all boards, whose optimal moves are remembered.
const REMEMBERED_CELLS: usize = 1 << 20;

impl Solver {
    /// Gives `each` every optimal solution of `board` in turn, until it breaks.
    ///
    /// The error is [`Error::Stopped`] if time runs out or the work is cancelled before that.
    pub fn solve_all(
        &self,
        board: &Board,
        options: &Options,
        mut each: impl FnMut(&Solution) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (machine, metric) = (self.machine(), options.metric);
        let goal = ReducedGoal::new(options.goal.board(board.size())?, metric);
        let control = options.control().within(Schedule::new(options, board.size(), true).limit);
        let start = control.now();
        let first = self.solve(board, &options.clone().optimal(true))?;
        if !first.is_optimal() {
            return Err(Error::Stopped);
        }
        let (mut known, mut nodes) =
            (HashMap::<Board, Vec<(Move, usize, Board)>>::new(), first.nodes);
        let mut stack = vec![(board.clone(), Vec::new(), first.length)];
        while let Some((at, moves, distance)) = stack.pop() {
            if distance == 0 {
                let is_goal = |end: &Board| options.goal.is_reached_by(end);
                let checked = checked_solution(board, is_goal, moves.into(), metric, first.length);
                match each(&Solution { nodes, elapsed: control.since(start), ..checked }) {
                    ControlFlow::Break(()) => break,
                    ControlFlow::Continue(()) => continue,
                }
            }
            if known.len() * board.size().cells() > REMEMBERED_CELLS {
                known.clear();
            }
            if !known.contains_key(&at) {
                let mut pushes: Vec<_> = at.neighbours(metric).collect();
                pushes.sort_by_key(|&(step, ..)| goal.reduction.reduce(&[step]));
                let boards = pushes.iter().map(|(.., next)| next);
                let outcomes = at_distance(machine, &goal, options, boards, distance - 1, &control)
                    .ok_or(Error::Stopped)?;
                nodes += outcomes.iter().map(|&(_, nodes)| nodes).sum::<u64>();
                let optimal = pushes.into_iter().zip(outcomes).filter(|(_, (is_at, _))| *is_at);
                known.insert(at.clone(), optimal.map(|(push, _)| push).collect());
            }
            if control.expired() {
                return Err(Error::Stopped);
            }
            for (step, tiles, next) in known[&at].iter().rev() {
                let moves =
                    moves.iter().copied().chain(std::iter::repeat_n(*step, *tiles)).collect();
                stack.push((next.clone(), moves, distance - 1));
            }
        }
        Ok(())
    }
}

/// For each of some boards that are no nearer than `distance`: whether it is just so far, and the
/// nodes that it took to tell. It is `None` unless all are proven.
fn at_distance<'a>(
    machine: &Machine,
    goal: &ReducedGoal,
    options: &Options,
    boards: impl Iterator<Item = &'a Board>,
    distance: usize,
    control: &Control,
) -> Option<Vec<(bool, u64)>> {
    fn outcome(bounds: Bounds<impl Instance>) -> Option<(bool, u64)> {
        bounds.is_settled().then(|| (bounds.moves().is_some(), bounds.nodes))
    }
    if let Some(target) = options.goal.target() {
        let prover = TargetProver::new(machine, target, options.metric);
        let search = |board: &Board| {
            let position = TargetPosition { board: board.clone(), target: target.clone() };
            let mut bounds = Bounds::at_threshold(position, options.metric, distance);
            prover.prove(&mut bounds, control, control, |_| ());
            outcome(bounds)
        };
        return boards.map(search).collect();
    }
    let bounds =
        |board| Bounds::at_threshold(goal.reduction.position(board), options.metric, distance);
    let mut prover = Prover::new(machine, goal.family, boards.map(bounds).collect(), u64::MAX, 0);
    while prover.running() > 0 && !control.expired() {
        prover.step(control, control);
    }
    prover.all_bounds().into_iter().map(outcome).collect()
}
