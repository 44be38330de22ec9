//! Shortens a solution by cutting it into *spans* of consecutive moves, and solving each again.
//!
//! A span's moves touch only a small rectangle, and the permutation that they make there is a
//! puzzle of its own. A *sweep* treats every span once. Spans do not overlap, so they are searched
//! on all threads, and the cuts shift from sweep to sweep.

use std::time::Duration;

use super::frame::{Frame, FramePoint, STEPS};
use super::pace::Pace;
use super::pipeline::solve_from_either_end;
use super::run::Run;
use super::windowed::WindowSearch;
use crate::budget::Budget;
use crate::platform::parallel;
use crate::proof::Bounds;
use crate::puzzle::{Metric, Move, Moves, Position, Size};

/// Spans of up to this many moves get a single window search. Longer ones go through the whole
/// pipeline.
const SHORT: usize = 64;
/// The beam widths. The next is tried when two rounds of sweeps have gained nothing.
const WIDTHS: [usize; 3] = [256, 2048, 16_384];
/// A thread takes spans of about this many moves in all at a time, to keep the overhead low.
const BATCH: usize = 512;
/// A generous guess at the time that each move of a span takes to prepare.
const REPLAY_TIME: Duration = Duration::from_nanos(40);

/// Shortens the solution in `bounds`, until nothing more is found or the budget has expired.
pub(crate) fn shorten(bounds: &mut Bounds, budget: &Budget) {
    let Some(moves) = bounds.moves() else { return };
    bounds.offer(Moves::from(moves.to_vec()).simplified().into());
    let quarters = |&span: &usize| Some(span / 4).filter(|&span| span > SHORT);
    let long = std::iter::successors(Some(bounds.upper()).filter(|&all| all > SHORT), quarters);
    sweeps(bounds, budget, &long.chain([SHORT, 40, 24, 12]).collect::<Vec<_>>());
}

/// Shortens a solution that the pipeline has just made. Long spans would only repeat its work.
pub(super) fn polish(bounds: &mut Bounds, budget: &Budget) {
    let spans = if bounds.metric == Metric::Single { [40, SHORT] } else { [8, 16] };
    sweeps(bounds, budget, &spans);
}

fn sweeps(bounds: &mut Bounds, budget: &Budget, spans: &[usize]) {
    let per_bucket = WindowSearch::bytes_per_bucket(bounds.metric, bounds.upper()) as u64;
    let affordable = budget.memory / 2 / per_bucket / budget.threads as u64;
    let mut round = 0;
    for width in WIDTHS.into_iter().filter(|&width| width as u64 <= affordable.max(256)) {
        let mut idle_rounds = 0;
        while idle_rounds < 2 {
            idle_rounds += 1;
            for &span in spans {
                if bounds.is_settled() || budget.expired() {
                    return;
                }
                let sweep = Sweep {
                    size: bounds.position.size,
                    metric: bounds.metric,
                    budget,
                    width,
                    round,
                };
                if sweep.shorten(bounds, span) {
                    idle_rounds = 0;
                }
            }
            round += 1;
        }
    }
}

/// One pass over a solution.
pub(super) struct Sweep<'a> {
    pub size: Size,
    pub metric: Metric,
    pub budget: &'a Budget<'a>,
    pub width: usize,
    /// The sweep's number. It decides where the cuts fall, and from which end long spans are
    /// solved.
    pub round: u64,
}

impl Sweep<'_> {
    /// Solves the best solution's spans of `span` moves again, and says whether that made it shorter.
    pub fn shorten(&self, bounds: &mut Bounds, span: usize) -> bool {
        let Some(moves) = bounds.moves() else { return false };
        let (moves, nodes) = self.run(bounds.position.blank, moves, span);
        bounds.nodes += nodes;
        moves.is_some_and(|moves| bounds.offer(Moves::from(moves).simplified().into()))
    }

    /// The moves with each span of `span` moves made shorter, if any was, and the nodes expanded.
    fn run(&self, blank: usize, moves: &[Move], span: usize) -> (Option<Vec<Move>>, u64) {
        let whole = Frame::whole(self.size);
        // Multiples of the golden ratio keep each cut far from those just before it.
        let shift = ((self.round as f64 * 0.618_034).fract() * span as f64) as usize;
        let batches = self.spans(moves, shift, span * BATCH.div_ceil(span));
        let batches = batches.take_while(|_| !self.budget.expired());
        let batches = batches.scan(whole.point(blank), |blank, batch| {
            Some((std::mem::replace(blank, end_of(*blank, batch)), batch))
        });
        let done = parallel::map(self.budget.threads, batches, |(mut blank, batch)| {
            let mut search = WindowSearch::new(self.metric, whole, self.round);
            let mut shorter = Vec::with_capacity(batch.len());
            for moves in self.spans(batch, 0, span) {
                let shortcut = self.shortcut(&mut search, blank, moves);
                shorter.extend_from_slice(shortcut.as_deref().unwrap_or(moves));
                blank = end_of(blank, moves);
            }
            (batch, (shorter != batch).then_some(shorter), search.expanded)
        });
        let nodes = done.iter().map(|&(.., nodes)| nodes).sum();
        if done.iter().all(|(_, shorter, _)| shorter.is_none()) {
            return (None, nodes);
        }
        let rest = &moves[done.iter().map(|(batch, ..)| batch.len()).sum()..];
        let parts = done.iter().map(|(batch, shorter, _)| shorter.as_deref().unwrap_or(batch));
        (Some(parts.chain([rest]).collect::<Vec<_>>().concat()), nodes)
    }

    /// Cuts `moves` into spans of `span` moves, as the metric counts them. The first span has
    /// `first` moves instead, unless that is 0.
    fn spans<'m>(
        &self,
        mut moves: &'m [Move],
        first: usize,
        span: usize,
    ) -> impl Iterator<Item = &'m [Move]> + Send {
        let lengths = (first > 0).then_some(first).into_iter().chain(std::iter::repeat(span));
        let metric = self.metric;
        lengths.map_while(move |length| {
            let end = match metric {
                Metric::Single => length.min(moves.len()),
                Metric::Multi => moves.chunk_by(PartialEq::eq).take(length).map(<[_]>::len).sum(),
            };
            moves.split_off(..end).filter(|span| !span.is_empty())
        })
    }

    /// Fewer moves that do what `moves` do from a blank at `blank`.
    fn shortcut(
        &self,
        search: &mut WindowSearch,
        blank: FramePoint,
        moves: &[Move],
    ) -> Option<Vec<Move>> {
        let replay = REPLAY_TIME * moves.len() as u32;
        if self.size.is_line() || self.budget.cancelled() || self.budget.remaining() < replay {
            return None;
        }
        let (whole, length) = (Frame::whole(self.size), self.metric.length(moves));
        let visited = moves.iter().scan(blank, |at, step| {
            *at = end_of(*at, &[*step]);
            Some(*at)
        });
        let area = whole.around(visited.chain([blank]), 1);
        let size = Size::new(area.width as usize, area.height as usize).ok()?;
        let inner = Frame::whole(size);
        let mut end = Position::solved(size, inner.cell(area.point(whole.cell(blank))));
        moves.iter().for_each(|&step| end.slide(step));
        let position = end.reversed();
        let found = if position.is_solved() {
            Vec::new()
        } else if self.metric == Metric::Single && position.manhattan() == length {
            return None;
        } else if length <= SHORT {
            self.search_directly(search, &position, length)?
        } else {
            // Aim at a part of the time, since the shorter spans are still to come.
            let pace = Pace::for_half_of(self.budget, self.width);
            let memory = self.budget.memory / self.budget.threads as u64;
            let budget = Budget { threads: 1, memory, ..*self.budget };
            let mut run = Run::new(self.metric, budget, pace, self.round);
            let found = solve_from_either_end(&mut run, &position);
            search.expanded += run.nodes;
            found?
        };
        (self.metric.length(&found) < length).then_some(found)
    }

    /// A solution of fewer than `length` moves, by a beam search that prunes with the Manhattan
    /// distance.
    fn search_directly(
        &self,
        search: &mut WindowSearch,
        position: &Position,
        length: usize,
    ) -> Option<Vec<Move>> {
        let frame = Frame::whole(position.size);
        if !WindowSearch::fits(&frame) {
            return None;
        }
        let home = |point| frame.point(position.home(frame.cell(point)));
        search.start(frame, frame.point(position.blank), (0, 1), home);
        let lanes = self.width.div_ceil(search.niches());
        let most = length.saturating_sub(Position::length_step(self.metric));
        let longest_push = match self.metric {
            Metric::Single => 1,
            Metric::Multi => frame.width.max(frame.height) as usize - 1,
        };
        for depth in 1..=most {
            let limit = ((most - depth) * longest_push + 1) as u32;
            search.advance(lanes * search.niches(), lanes, limit);
            if search.nodes().is_empty() || self.budget.expired() {
                return None;
            }
            if let Some(path) = search.solved() {
                let steps = search.steps(path, depth).into_iter();
                return Some(steps.map(|step| frame.step(step.into()).1).collect());
            }
        }
        None
    }
}

/// Where `moves` take a blank on an upright board.
fn end_of(blank: FramePoint, moves: &[Move]) -> FramePoint {
    moves.iter().map(|&step| STEPS[step as usize]).fold(blank, |(x, y), (dx, dy)| (x + dx, y + dy))
}
