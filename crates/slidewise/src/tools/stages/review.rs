//! Where someone's solve lost its moves: stage by stage, and move by move.

use std::ops::Range;
use std::time::Duration;

use super::limit::{SharedLimit, least_moves};
use super::order::{Part, StageOrder, cut};
use crate::{Board, Distance, Error, Goal, Metric, Move, Moves, Options, Solver, Stage, Waste};

/// How one stage of someone's solve went.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JudgedStage {
    /// What it brings home.
    pub stage: Stage,
    /// The board at which it began.
    pub start: Board,
    /// Which of the solve's single-tile moves belong to it.
    pub span: Range<usize>,
    /// The moves from the end of the stage before until its target first held, or else to their end.
    pub used: usize,
    /// Whether its target ever held.
    pub finished: bool,
    /// The fewest moves that would have done it, from where it began.
    pub fewest: Distance,
    /// The best moves found from where it began, if they are fewer or the stage was not finished.
    pub better: Option<Moves>,
    /// The distance to its target at the start and after each of its moves, if
    /// [`ReviewRequest::stage_steps`] asks for that.
    pub steps: Option<Vec<Distance>>,
}

/// What a [`Solver::review`] should find out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReviewRequest {
    /// The stages to judge the moves by.
    pub order: Option<StageOrder>,
    /// Whether to give the distance to the stage's target after each move. It needs an `order`.
    pub stage_steps: bool,
    /// Whether to give the distance to the goal after each move.
    pub steps: bool,
}

impl ReviewRequest {
    /// Whether it asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.order.is_none() && !self.steps
    }

    /// The options for the verdict that goes with the review. It gets the same part of the time
    /// limit as each thing that is asked for, so that all together keep the limit.
    pub fn share(&self, options: &Options) -> Options {
        let parts =
            [true, self.order.is_some(), self.order.is_some() && self.stage_steps, self.steps];
        let parts: u32 = parts.into_iter().map(u32::from).sum();
        let part = |limit| if limit == Duration::MAX { limit } else { limit / parts };
        Options { time_limit: options.time_limit.map(part), ..options.clone() }
    }
}

/// The answer to a [`ReviewRequest`]. What was not asked for is `None`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Review {
    /// The order of the stages, which is never [`StageOrder::Auto`].
    pub order: Option<StageOrder>,
    /// The stages, up to the first that is not finished.
    pub stages: Option<Vec<JudgedStage>>,
    /// The first move that brought the board no nearer to the target of its stage. A solve in stages
    /// is rightly longer than an optimal one, so this should replace the verdict's.
    pub first_waste: Option<Waste>,
    /// As [`Solver::distances_along`] gives them.
    pub steps: Option<Vec<Distance>>,
}

impl Solver {
    /// Finds where `moves` lost length. It stops at the first illegal move, and leaves a
    /// [share](ReviewRequest::share) of the time limit for the verdict.
    ///
    /// ```
    /// use slidewise::{Board, Notation, Options, ReviewRequest, Solver, StageOrder};
    ///
    /// let board: Board = "4 1 3/7 0 6/5 2 8".parse()?;
    /// let moves = Notation::Tile.read(&board, "URDDLU DU UL")?;
    /// let mut request = ReviewRequest::default();
    /// request.order = Some(StageOrder::Auto);
    /// let stages = Solver::new().review(&board, &moves, &request, &Options::new())?.stages.unwrap();
    /// let last = stages.last().unwrap();
    /// assert_eq!((last.used, last.better.as_ref().unwrap().len()), (4, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &self,
        board: &Board,
        moves: &[Move],
        request: &ReviewRequest,
        options: &Options,
    ) -> Result<Review, Error> {
        let (moves, options) = (legal_part(board, moves), &request.share(options));
        let mut review = Review::default();
        if let Some(order) = &request.order {
            let limit = SharedLimit::new(options, board.size());
            let order = order.resolve(board, moves, &options.goal)?;
            let mut stages = self.judge_stages(board, moves, &order, &limit, options)?;
            review.first_waste =
                Some(self.first_waste_in(&stages, moves, &limit, options.metric)?);
            if request.stage_steps {
                self.add_steps(&mut stages, moves, options)?;
            }
            (review.order, review.stages) = (Some(order), Some(stages));
        }
        if request.steps {
            review.steps = Some(self.distances_along(board, moves, options)?);
        }
        Ok(review)
    }

    /// For each stage that `moves` begin: the moves that it took, beside the fewest that it needed.
    ///
    /// It stops at the first illegal move. Time is shared as in [`solve_in_stages`](Self::solve_in_stages).
    pub fn verify_stages(
        &self,
        board: &Board,
        moves: &[Move],
        order: impl Into<StageOrder>,
        options: &Options,
    ) -> Result<Vec<JudgedStage>, Error> {
        let (limit, moves) = (SharedLimit::new(options, board.size()), legal_part(board, moves));
        let order = order.into().resolve(board, moves, &options.goal)?;
        self.judge_stages(board, moves, &order, &limit, options)
    }

    /// The distance of `board`, and then that after each move, as the metric counts moves.
    ///
    /// It stops at the first illegal move. Time is shared as in [`solve_in_stages`](Self::solve_in_stages).
    pub fn distances_along(
        &self,
        board: &Board,
        moves: &[Move],
        options: &Options,
    ) -> Result<Vec<Distance>, Error> {
        let (limit, moves) = (SharedLimit::new(options, board.size()), legal_part(board, moves));
        let metric = options.metric;
        let mut all = vec![Distance::Unsolvable; metric.length(moves) + 1];
        if board.why_unsolvable(&options.goal)?.is_none() {
            all.fill(Distance::between(0, usize::MAX / 2));
            let end = board.after(moves)?;
            // Two searches are always made, so that every board gets both bounds.
            for (board, index) in [(&end, all.len() - 1), (board, 0)] {
                let options = limit.next_or_instant(options.goal.clone(), all.len());
                all[index] = self.solve(board, &options)?.distance();
            }
            self.narrow(&mut all, end, moves, &options.goal, (&limit, 0), metric)?;
        }
        Ok(all)
    }

    fn judge_stages(
        &self,
        board: &Board,
        moves: &[Move],
        order: &StageOrder,
        limit: &SharedLimit,
        options @ Options { goal, metric, .. }: &Options,
    ) -> Result<Vec<JudgedStage>, Error> {
        self.check_room(order.bytes(board.size()) + moves.len(), options)?;
        let parts: Vec<_> = cut(board, moves, order.stages(board, goal)?).collect();
        let mut searches =
            parts.iter().filter(|part| !part.finished || !part.span.is_empty()).count();
        let judge = |Part { stage, start, span, finished }| {
            let (used, target) = (metric.length(&moves[span.clone()]), stage.target.clone().into());
            let options = match (finished, used) {
                (true, 0) => None,
                (true, _) => limit.next(target, searches, Duration::ZERO),
                (false, _) => Some(limit.next_or_instant(target, searches)),
            };
            searches -= usize::from(!finished || used > 0);
            let (fewest, better) = match options.map(|options| self.solve(&start, &options)) {
                None => (Distance::between(least_moves(&stage, &start, *metric), used), None),
                Some(Err(Error::Unsolvable(_))) => (Distance::Unsolvable, None),
                Some(Err(error)) => return Err(error),
                Some(Ok(best)) if finished && used <= best.length => {
                    (Distance::between(best.lower_bound, used), None)
                }
                Some(Ok(best)) => (best.distance(), Some(best.moves)),
            };
            Ok(JudgedStage { stage, start, span, used, finished, fewest, better, steps: None })
        };
        parts.into_iter().map(judge).collect()
    }

    /// The first wasted move of the first stage that is not known to have taken the fewest.
    fn first_waste_in(
        &self,
        stages: &[JudgedStage],
        moves: &[Move],
        limit: &SharedLimit,
        metric: Metric,
    ) -> Result<Waste, Error> {
        let is_perfect = |it: &&JudgedStage| it.finished && it.fewest.exact() == Some(it.used);
        let index = match stages.iter().find(|it| !is_perfect(it)) {
            // Any move after the last stage is wasted.
            None => stages.last().map_or(0, |last| last.span.end),
            Some(JudgedStage { stage, start, span, fewest, .. }) => {
                let options = limit.next(stage.target.clone().into(), 1, Duration::ZERO);
                let Some(options) = options.filter(|_| fewest.exact().is_some()) else {
                    return Ok(Waste::Unknown);
                };
                match self.verify(start, &moves[span.clone()], &options)?.first_waste {
                    Waste::At { index, .. } => span.start + index,
                    other => return Ok(other),
                }
            }
        };
        Ok(metric.pushes(&moves[index..]).next().map_or(Waste::None, |push| Waste::At {
            index,
            turn: metric.length(&moves[..=index]) - 1,
            step: push[0],
            tiles: push.len(),
        }))
    }

    /// Gives each stage the distances to its target.
    fn add_steps(
        &self,
        stages: &mut [JudgedStage],
        moves: &[Move],
        options: &Options,
    ) -> Result<(), Error> {
        let limit = SharedLimit::new(options, stages[0].start.size());
        let mut later: usize = stages.iter().map(|it| it.used).sum();
        for JudgedStage { stage, start, span, used, finished, fewest, steps, .. } in stages {
            later -= *used;
            let all = steps.insert(vec![*fewest; *used + 1]);
            if *fewest != Distance::Unsolvable && *used > 0 {
                let (own, goal) = (&moves[span.clone()], stage.target.clone().into());
                all[1..].fill(Distance::between(1, usize::MAX / 2));
                if *finished {
                    all[*used] = Distance::Exact(0);
                }
                self.narrow(all, start.after(own)?, own, &goal, (&limit, later), options.metric)?;
            }
        }
        Ok(())
    }

    /// Narrows `all` the distances to `goal` along `moves`, which lead to `end`. The searches share
    /// the limit with so many `later` ones.
    fn narrow(
        &self,
        all: &mut [Distance],
        mut end: Board,
        moves: &[Move],
        goal: &Goal,
        (limit, later): (&SharedLimit, usize),
        metric: Metric,
    ) -> Result<(), Error> {
        spread_bounds(all);
        // From the end, since boards near the goal are quick, and leave their time to the others.
        let pushes = moves.chunk_by(|a, b| metric == Metric::Multi && a == b).rev();
        for (index, push) in (1..all.len()).rev().zip(pushes) {
            if all[index].exact().is_none()
                && let Some(options) = limit.next(goal.clone(), index + later, Duration::ZERO)
            {
                all[index] = within(self.solve(&end, &options)?.distance(), all[index], 0);
            }
            push.iter().for_each(|step| _ = end.slide(step.opposite()));
        }
        spread_bounds(all);
        Ok(())
    }
}

/// A move changes a distance by at most 1, so each pair of bounds narrows its neighbours'.
fn spread_bounds(all: &mut [Distance]) {
    for _ in 0..2 {
        (1..all.len()).for_each(|index| all[index] = within(all[index], all[index - 1], 1));
        all.reverse();
    }
}

/// What is known of a distance, given that it differs from `other` by at most `slack`.
fn within(own: Distance, other: Distance, slack: usize) -> Distance {
    own.bounds().zip(other.bounds()).map_or(own, |(own, (lower, upper))| {
        Distance::between(own.0.max(lower.saturating_sub(slack)), own.1.min(upper + slack))
    })
}

fn legal_part<'a>(board: &Board, moves: &'a [Move]) -> &'a [Move] {
    &moves[..board.after(moves).map_or_else(|illegal| illegal.index, |_| moves.len())]
}
