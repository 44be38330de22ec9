//! The records of solutions and verdicts that go stage by stage, or move by move.

use serde::Serialize;

use super::fields::Message;
use super::shared::Bounds;
use super::subject::{MovesField, Subject};
use crate::{
    Distance, JudgedStage, Move, Review, SolvedStage, Stage, StageOrder, StagedSolution, Target,
    Unsolvable, Verdict,
};

#[derive(Serialize)]
struct StagedRecord<'a, S> {
    #[serde(flatten)]
    solution: S,
    stages: Option<Vec<SolvedStageRecord<'a>>>,
}

#[derive(Serialize)]
struct SolvedStageRecord<'a> {
    name: Message<&'a Stage>,
    target: &'a Target,
    length: usize,
    lower_bound: usize,
    optimal: bool,
    moves: MovesField<'a, &'a [Move]>,
}

#[derive(Serialize)]
struct ReviewRecord<'a, V> {
    #[serde(flatten)]
    verdict: V,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Message<&'a StageOrder>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stages: Option<Vec<JudgedStageRecord<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Bounds>>,
}

#[derive(Serialize)]
struct JudgedStageRecord<'a> {
    name: Message<&'a Stage>,
    target: &'a Target,
    used: usize,
    finished: bool,
    /// The length of the best solution found, which is the fewest if it is `proven`.
    fewest: Option<usize>,
    lower_bound: Option<usize>,
    proven: bool,
    better: Option<MovesField<'a, &'a [Move]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Bounds>>,
}

impl<'a> Subject<'a> {
    /// The record of [`Solver::solve_in_stages`](crate::Solver::solve_in_stages): that of its
    /// solution, with `stages`.
    pub fn staged_solution(
        self,
        answer: Result<&'a StagedSolution, &'a Unsolvable>,
    ) -> impl Serialize + use<'a> {
        let record = |SolvedStage { stage, start, solution }: &'a SolvedStage| SolvedStageRecord {
            name: Message(stage),
            target: &stage.target,
            length: solution.length,
            lower_bound: solution.lower_bound,
            optimal: solution.is_optimal(),
            moves: self.at(start).moves(&solution.moves[..]),
        };
        let stages = answer.ok().map(|staged| staged.stages.iter().map(record).collect());
        StagedRecord { solution: self.solution(answer.map(|staged| &staged.solution)), stages }
    }

    /// The record of a verdict, with the `order`, the `stages` and the `steps` of a
    /// [`Solver::review`](crate::Solver::review), where it has them.
    pub fn review(self, verdict: &'a Verdict, review: &'a Review) -> impl Serialize + use<'a> {
        let Review { order, stages, steps, .. } = review;
        self.review_record(verdict, order.as_ref(), stages.as_deref(), steps.as_deref())
    }

    /// The record of a verdict, with the `stages` of
    /// [`Solver::verify_stages`](crate::Solver::verify_stages) and the `steps` of
    /// [`Solver::distances_along`](crate::Solver::distances_along), where they are given.
    pub fn detailed_verdict(
        self,
        verdict: &'a Verdict,
        stages: Option<&'a [JudgedStage]>,
        steps: Option<&'a [Distance]>,
    ) -> impl Serialize + use<'a> {
        self.review_record(verdict, None, stages, steps)
    }

    fn review_record(
        self,
        verdict: &'a Verdict,
        order: Option<&'a StageOrder>,
        stages: Option<&'a [JudgedStage]>,
        steps: Option<&'a [Distance]>,
    ) -> impl Serialize + use<'a> {
        let fields = |steps: &[Distance]| steps.iter().map(|&distance| distance.into()).collect();
        let record = |judged: &'a JudgedStage| {
            let (lower_bound, fewest) = judged.fewest.bounds().unzip();
            JudgedStageRecord {
                name: Message(&judged.stage),
                target: &judged.stage.target,
                used: judged.used,
                finished: judged.finished,
                fewest,
                lower_bound,
                proven: judged.fewest.exact().is_some(),
                better: judged.better.as_deref().map(|moves| self.at(&judged.start).moves(moves)),
                steps: judged.steps.as_deref().map(fields),
            }
        };
        ReviewRecord {
            verdict: self.verdict(verdict),
            order: order.map(Message),
            stages: stages.map(|stages| stages.iter().map(record).collect()),
            steps: steps.map(fields),
        }
    }
}
