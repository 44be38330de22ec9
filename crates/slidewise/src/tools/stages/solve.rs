//! Solves a board stage by stage.

use std::time::Duration;

use super::limit::{SharedLimit, least_moves};
use super::order::StageOrder;
use crate::puzzle::Position;
use crate::short::construct::{finish, most_constructed, place_row, time_needed};
use crate::short::draft::Draft;
use crate::short::frame::Frame;
use crate::{Board, Error, Goal, Metric, Moves, Options, Solution, Solver, Stage, Staging};

/// A solution that a person can follow: each stage brings some tiles home in the fewest moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StagedSolution {
    /// All the moves. Its lower bound is for any solution, staged or not, so it is rarely optimal.
    pub solution: Solution,
    /// The stages, in order.
    pub stages: Vec<SolvedStage>,
}

/// One stage of a [`StagedSolution`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolvedStage {
    /// What it brings home.
    pub stage: Stage,
    /// The board at which the stage before ended.
    pub start: Board,
    /// Its moves, and whether they are the fewest from there.
    pub solution: Solution,
}

impl Solver {
    /// Solves `board` stage by stage, each optimally where that can be proven in time.
    ///
    /// A time limit is for all stages together. Without one, each has a second, and all have ten;
    /// or, with [`optimal`](Options::optimal), each has as long as a proof has. When time runs out or
    /// the work is cancelled, the remaining stages are solved without a search.
    ///
    /// ```
    /// use slidewise::{Board, Options, Solver, Staging};
    ///
    /// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
    /// let staged = Solver::new().solve_in_stages(&board, Staging::Rows, &Options::new().optimal(true))?;
    /// let first = &staged.stages[0];
    /// assert_eq!(first.stage.target.to_string(), "1 2 3/? ? ?/? ? ?");
    /// assert!(first.solution.is_optimal() && staged.solution.length >= 31);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_in_stages(
        &self,
        board: &Board,
        order: impl Into<StageOrder>,
        options: &Options,
    ) -> Result<StagedSolution, Error> {
        let (order, size, control) = (order.into(), board.size(), options.control());
        let (start, limit) = (control.now(), SharedLimit::new(options, size));
        if let Some(why) = board.why_unsolvable(&options.goal)? {
            return Err(Error::Unsolvable(why));
        }
        let (goal, metric) = (&options.goal, options.metric);
        let manhattan = Position::new(board, &goal.board(size)?).manhattan();
        // Constructed moves must also be replayed and copied, which takes about as long again.
        let reserve = 2 * time_needed(manhattan, size.cells());
        // The moves are held by their stages, and once more as a whole.
        self.check_room(order.bytes(size) + 2 * most_constructed(size, manhattan), options)?;

        let mut stages = order.stages(board, goal)?.into_iter();
        let (mut at, mut solved, mut constructor) = (board.clone(), Vec::new(), None);
        while let Some(stage) = stages.next() {
            // This stage, each later one that has work to do, and the bound of the whole.
            let searches = || 2 + stages.as_slice().iter().filter(|it| !it.is_home(&at)).count();
            let unsearched = |moves| unsearched(moves, least_moves(&stage, &at, metric), metric);
            let solution = if stage.is_home(&at) {
                unsearched(Moves::default())
            } else if constructor.is_none()
                && let Some(options) = limit.next(stage.target.clone().into(), searches(), reserve)
            {
                self.solve(&at, &options)?
            } else {
                constructor = constructor.or_else(|| Constructor::new(&at, goal, order.staging()?));
                unsearched(match &mut constructor {
                    Some(constructor) => constructor.solve(&stage),
                    // A solution of the whole board ends this stage and all later ones.
                    None => self.solve(&at, &limit.instant(goal.clone()))?.moves,
                })
            };
            let end = at.after(&solution.moves)?;
            solved.push(SolvedStage { stage, start: std::mem::replace(&mut at, end), solution });
        }
        assert!(goal.is_reached_by(&at), "slidewise has a fault: its stages do not solve {board}");

        let (lower_bound, nodes) = match limit.next(goal.clone(), 1, reserve) {
            Some(options) => {
                let whole = self.solve(board, &options.optimal(false))?;
                (whole.lower_bound, whole.nodes)
            }
            None if goal.target().is_none() && metric == Metric::Single => (manhattan, 0),
            None => (solved[0].solution.lower_bound, 0),
        };
        let moves = solved.iter().map(|it| &it.solution.moves[..]).collect::<Vec<_>>().concat();
        let solution = Solution {
            nodes: nodes + solved.iter().map(|it| it.solution.nodes).sum::<u64>(),
            elapsed: control.since(start),
            ..unsearched(moves.into(), lower_bound, metric)
        };
        Ok(StagedSolution { solution, stages: solved })
    }
}

fn unsearched(moves: Moves, lower_bound: usize, metric: Metric) -> Solution {
    let (length, elapsed) = (moves.length(metric), Duration::ZERO);
    Solution { moves, metric, length, lower_bound, nodes: 0, elapsed, iterations: Vec::new() }
}

/// The constructive solver, made to take the rows and columns in the order of a [`Staging`].
struct Constructor {
    draft: Draft,
    frames: Vec<Frame>,
    /// The number of frames whose top rows are solved.
    solved: usize,
}

impl Constructor {
    /// There is none for a single line, or if the blank cannot end where the order leaves it.
    fn new(board: &Board, goal: &Goal, staging: Staging) -> Option<Self> {
        let size = Some(board.size()).filter(|size| !size.is_line())?;
        let example = goal.board(size).ok()?;
        let blank_home = example.blank().index();
        let end = match goal.target() {
            Some(target) => target.extended(&[blank_home]).near_completion(board)?,
            None => example,
        };
        let frames = Frame::whole(size).peel_sides(staging.sides(size, blank_home));
        Some(Self { draft: Draft::new(&Position::new(board, &end)), frames, solved: 0 })
    }

    /// The moves from the end of the last stage that it solved to the end of `stage`.
    fn solve(&mut self, stage: &Stage) -> Moves {
        let Self { draft, frames, solved } = self;
        match stage.sides {
            Some(sides) => {
                let first = std::mem::replace(solved, sides);
                frames[first..sides].iter().for_each(|&frame| place_row(draft, frame));
            }
            None => finish(draft, &frames[*solved..]),
        }
        std::mem::take(&mut draft.moves).into()
    }
}
