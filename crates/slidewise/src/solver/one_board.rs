//! Gives one board all threads, runs the engines as its [`Schedule`] says, and makes its answer.

use super::answer::{Solution, checked_solution};
use super::engines::Engines;
use super::machine::Machine;
use super::options::Options;
use super::schedule::{Schedule, Work};
use super::tuning::CELLS_OF_SMALL_SOLUTIONS;
use crate::Error;
use crate::budget::Event;
use crate::proof::{Bounds, Checkpoint};
use crate::puzzle::{Board, Instance, Move, Moves, Reduction};

pub(super) struct OneBoard<'a, E: Engines> {
    pub machine: &'a Machine,
    pub options: &'a Options,
    pub engines: &'a E,
    pub schedule: Schedule,
    /// The checkpoint of the run, and this board's index in it.
    pub checkpoint: Option<(&'a mut Checkpoint<E::Position>, usize)>,
}

impl<E: Engines> OneBoard<'_, E> {
    /// Narrows the bounds, which end with a solution, and adds the time that this took to theirs.
    ///
    /// It fails only if the system has no memory for a first solution.
    pub fn solve(self, bounds: &mut Bounds<E::Position>) -> Result<(), Error> {
        if bounds.is_settled() {
            return Ok(());
        }
        let Self { machine, options, engines, schedule, checkpoint } = self;
        let control = options.control();
        let (start, elapsed_before) = (control.now(), bounds.elapsed);
        let is_resumed = checkpoint.as_ref().is_some_and(|(it, index)| it.recall(*index).is_some());
        bounds.raise(engines.lower_bound(&bounds.position));
        report_improvements(bounds, machine, options, engines.reduction());
        if options.reports() {
            bounds.keep_log();
        }
        let (mut worker, mut has_room) = (engines.worker(checkpoint), Ok(()));
        schedule.run(bounds, is_resumed, control, |work, bounds, control| {
            if work == Work::Construct {
                let moves = engines.most_constructed(&bounds.position);
                has_room = machine.check_room_for_answer(moves, control);
            }
            if has_room.is_ok() || (work != Work::Construct && bounds.moves().is_some()) {
                worker(work, bounds, control);
            }
        });
        // The user has no way to name the target of a stage, and so to build its tables.
        let is_stage = options.goal.target().is_some_and(|target| !target.new_cells().is_empty());
        if !bounds.is_settled()
            && !is_stage
            && !control.cancelled()
            && machine.tables.would_gain_from_building(&engines.ladder(), &machine.budget(&control))
        {
            control.report(Event::TableWanted);
        }
        bounds.elapsed = elapsed_before + control.since(start);
        if bounds.moves().is_some() { Ok(()) } else { has_room }
    }
}

/// The answer for a board whose bounds have a solution.
pub(super) fn solution<E: Engines>(
    engines: &E,
    board: &Board,
    mut bounds: Bounds<E::Position>,
) -> Solution {
    let (metric, lower_bound, elapsed) = (bounds.metric, bounds.lower(), bounds.elapsed);
    let (nodes, iterations) = bounds.take_report();
    let moves = bounds.into_moves().expect("the constructive solver always succeeds");
    let moves = on_board(engines.reduction(), moves);
    let checked = checked_solution(board, |end| engines.is_goal(end), moves, metric, lower_bound);
    Solution { nodes, elapsed, iterations, ..checked }
}

/// The moves on the caller's board that match moves on its position.
fn on_board(reduction: Option<&Reduction>, moves: Vec<Move>) -> Moves {
    match reduction {
        Some(reduction) => reduction.restore(moves),
        None => moves.into(),
    }
}

/// Tells the observer of the solution that the bounds have, if any, and of each shorter one.
///
/// An event holds a copy of the moves. So there is none for a solution that leaves no memory to look
/// for a shorter one: that solution is the answer.
fn report_improvements<P: Instance>(
    bounds: &mut Bounds<P>,
    machine: &Machine,
    options: &Options,
    reduction: Option<&Reduction>,
) {
    let Some(observer) = options.observer.clone() else { return };
    let (reduction, metric) = (reduction.cloned(), bounds.metric);
    let longest = match bounds.position.size().cells() {
        ..=CELLS_OF_SMALL_SOLUTIONS => usize::MAX,
        _ => machine.longest_to_shorten(&options.control()),
    };
    let report = move |moves: &[Move], lower_bound| {
        if moves.len() <= longest {
            let moves = &on_board(reduction.as_ref(), moves.to_vec());
            observer(Event::Improved { moves, length: moves.length(metric), lower_bound });
        }
    };
    bounds.moves().inspect(|moves| report(moves, bounds.lower()));
    bounds.listen(report);
}
