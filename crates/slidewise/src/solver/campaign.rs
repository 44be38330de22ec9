//! A long proof, iteration by iteration. Sampling says what the next ones will cost, and that says
//! how much is worth spending on a beam search, on the other direction and on more tables.

use std::sync::Arc;
use std::time::Duration;

use super::checkpoint::Progress;
use super::ladder::Guide;
use super::policy::{Policy, absorb};
use crate::best::Best;
use crate::budget::{Budget, Event};
use crate::optimal::{Claim, Search, sample};
use crate::platform::{Instant, parallel};
use crate::puzzle::{Metric, Move, Moves, Position, Reduction};
use crate::tables::{Family, Heuristic, ViewPlan};

/// How often progress is reported.
const SLICE: Duration = Duration::from_millis(200);
/// The share of an iteration's time that the beam gets first. If it finds a solution of that
/// iteration's length, the iteration is never run.
const BEAM_SHARE: f64 = 0.08;
/// The share of the time to come that may go to each further set of tables, and to sampling.
const TABLE_SHARE: f64 = 0.1;
const SAMPLING_SHARE: f64 = 0.03;
/// The most views that are tried from each end.
const MOST_VIEWS: usize = 8;
/// Nodes a second on one thread with two views, until the search has measured its own rate.
const FIRST_RATE: f64 = 4e7;

/// The search from one end: from the board to the goal, or from the goal to the board.
#[derive(Clone)]
struct End {
    position: Position,
    /// From the goal, the way back to the reversed position.
    reversed: Option<Reduction>,
}

impl End {
    fn new(position: &Position, is_reversed: bool) -> Self {
        let reversed = is_reversed.then(|| position.reversed().reduced());
        let (position, reversed) =
            reversed.map_or((position.clone(), None), |(position, back)| (position, Some(back)));
        Self { position, reversed }
    }

    fn family(&self) -> Family {
        Family::of(&self.position, Metric::Single)
    }

    /// The board's solution, from this end's.
    fn solution(&self, moves: Vec<Move>) -> Vec<Move> {
        match &self.reversed {
            Some(back) => Moves::inverted(&back.restore(moves)).into(),
            None => moves,
        }
    }
}

/// An end, and the tables to search it with.
#[derive(Clone)]
struct Route {
    end: End,
    heuristic: Arc<Heuristic>,
}

impl Route {
    /// The time of a node, as a multiple of that with two views.
    fn node_cost(&self) -> f64 {
        (self.heuristic.views.len() as f64 + 0.5) / 2.5
    }

    /// The cost of refuting `bound`, in nodes with two views.
    fn cost(&self, bound: usize, width: usize, budget: &Budget) -> Option<f64> {
        Some(
            sample::tree_size(&self.heuristic, &self.end.position, bound, width, budget)?
                * self.node_cost(),
        )
    }
}

struct Campaign<'a, 'b> {
    policy: &'a mut Policy<'b>,
    budget: Budget<'a>,
    position: Position,
    /// The cost that all threads get through in a second.
    rate: f64,
    /// The longest beam search so far, and the time to come when the route was last chosen.
    beam_time: f64,
    planned_for: f64,
}

impl Policy<'_> {
    /// Proves until the bounds meet or the budget expires.
    pub fn prove_at_length(&mut self, mut claim: Claim, best: &mut Best, budget: &Budget) {
        let budget = self.solver.equip(budget);
        let (family, position) = (self.frame.family, claim.position.clone());
        let mut end = End::new(&position, false);
        if let Some(saved) =
            self.record.as_ref().and_then(|(checkpoint, index)| checkpoint.progress(*index))
        {
            best.offer(saved.moves.clone());
            if saved.lower_bound >= best.lower_bound {
                end = End::new(&position, saved.is_reversed);
                best.lower_bound = saved.lower_bound;
                claim = Claim {
                    position: end.position.clone(),
                    lower_bound: saved.lower_bound,
                    open: saved.open.clone(),
                    ..claim
                };
            }
        }
        let rate = FIRST_RATE * budget.threads as f64;
        let mut campaign =
            Campaign { policy: self, budget, position, rate, beam_time: 0.0, planned_for: 0.0 };
        let mut route = None;
        while !best.is_optimal() && !budget.expired() {
            route = route.or_else(|| campaign.first_route(family, &end));
            claim = match &mut route {
                Some(route) => campaign.iteration(route, claim, best),
                None => campaign.unsampled(&mut end, claim, best),
            };
        }
        let is_reversed = route.map_or(end, |route| route.end).reversed.is_some();
        campaign.note(is_reversed, &claim, best);
    }
}

impl Campaign<'_, '_> {
    /// A route with the tables at hand, where sampling can guide the search.
    fn first_route(&self, family: Family, end: &End) -> Option<Route> {
        let ladder = &self.policy.solver.ladder;
        let heuristic = match ladder.guide(family).0 {
            _ if family.metric != Metric::Single => None,
            _ if end.reversed.is_some() => {
                let plans =
                    end.family().rungs().iter().rev().map(|&tiles| end.family().plan(tiles));
                plans.filter_map(|plan| ladder.fetch(&plan, Duration::MAX, &self.budget)).next()
            }
            Guide::Patterns(heuristic) => Some(heuristic),
            _ => None,
        };
        Some(Route { end: end.clone(), heuristic: heuristic? })
    }

    /// Proves for a while with whatever the ladder gives, and guesses the rest from the growth.
    fn unsampled(&mut self, end: &mut End, mut claim: Claim, best: &mut Best) -> Claim {
        if end.reversed.take().is_some() {
            end.position = self.position.clone();
            claim = Claim { position: self.position.clone(), open: Vec::new(), ..claim };
        }
        let turn = claim.elapsed.max(SLICE).mul_f64(2.0);
        claim = self.policy.prove(claim, best, &self.budget.within(turn), &self.budget);
        self.note(false, &claim, best);
        self.beam(claim.elapsed.as_secs_f64(), best);
        // A beam's solution may be well above the optimum, so count on half of the gap.
        let iterations =
            (best.length() - best.lower_bound) / Position::length_step(best.metric) / 2;
        let remaining = Duration::try_from_secs_f64(
            claim.elapsed.as_secs_f64() * 3_f64.powi(iterations.min(20) as i32),
        );
        self.budget.report(Event::Searching {
            lower_bound: best.lower_bound,
            nodes: best.nodes,
            remaining: remaining.ok(),
        });
        claim
    }

    /// Gives the beam its share of `seconds`, unless it has had nearly as much in one go.
    fn beam(&mut self, seconds: f64, best: &mut Best) {
        let share = (seconds.min(self.budget.remaining().as_secs_f64()) * BEAM_SHARE).min(600.0);
        if share > (2.0 * self.beam_time).max(0.02) {
            self.beam_time = share;
            self.policy.improve(
                &self.position,
                best,
                &self.budget.within(Duration::from_secs_f64(share)),
            );
        }
    }

    /// The seconds that a route takes for the iteration at the lower bound, and for the later ones.
    fn forecast(&self, route: &Route, best: &Best) -> Option<(f64, f64)> {
        const WIDTH: usize = 400;
        let next = route.cost(best.lower_bound, WIDTH, &self.budget)? / self.rate;
        let last = last_bound(best);
        // The iterations before the last add about a sixth.
        let later = if last > best.lower_bound {
            route.cost(last, WIDTH, &self.budget)? / self.rate * 7.0 / 6.0
        } else {
            0.0
        };
        Some((next, (later - next).max(0.0)))
    }

    /// Prepares for the iteration at the lower bound, and runs it.
    fn iteration(&mut self, route: &mut Route, mut claim: Claim, best: &mut Best) -> Claim {
        let Some((next, later)) = self.forecast(route, best) else { return claim };
        // The beam's length may be too high, and then `later` is far too high.
        let to_come = next + later.min(10.0 * next);
        if to_come > 2.0 * self.planned_for {
            self.planned_for = to_come;
            // Open branches belong to one end.
            let ends = if claim.open.is_empty() || next < 1.0 {
                vec![false, true]
            } else {
                vec![route.end.reversed.is_some()]
            };
            let bound = last_bound(best).min(best.lower_bound + 4);
            if let Some(better) = self.choose(route, &ends, bound, to_come) {
                if better.end.reversed.is_some() != route.end.reversed.is_some() {
                    claim =
                        Claim { position: better.end.position.clone(), open: Vec::new(), ..claim };
                }
                *route = better;
            }
        }
        let Some((next, _)) = self.forecast(route, best) else { return claim };
        self.beam(next, best);
        if std::env::var("TRACE").is_ok() {
            eprintln!(
                "bound {} upper {} next {next:.2}s later {later:.1} views {} rev {} tiles {} rate {:.0}M",
                best.lower_bound,
                best.length(),
                route.heuristic.views.len(),
                route.end.reversed.is_some(),
                route.heuristic.tiles,
                self.rate / 1e6
            );
        }
        match self.forecast(route, best).filter(|_| !best.is_optimal()) {
            Some((next, later)) => {
                self.search(route, claim, best, next * self.rate, later * self.rate)
            }
            None => claim,
        }
    }

    /// Runs one iteration, whose cost is about `cost`, with about `later` to follow.
    fn search(
        &mut self,
        route: &Route,
        mut claim: Claim,
        best: &mut Best,
        cost: f64,
        later: f64,
    ) -> Claim {
        claim.raise(best.lower_bound);
        claim.ceiling = claim.lower_bound + 1;
        let (start, first_nodes, mut nodes) = (Instant::now(), claim.nodes, claim.nodes);
        let mut search = Search::new(route.heuristic.clone(), vec![claim], u64::MAX);
        while search.running() > 0 && !self.budget.expired() {
            search.run(&self.budget.within(SLICE));
            let mut claim = search.claim(0);
            claim.solution = claim.solution.map(|moves| route.end.solution(moves));
            absorb(best, &claim, &mut nodes);
            let done = (nodes - first_nodes) as f64 * route.node_cost();
            if start.elapsed() >= SLICE {
                self.rate = (done / start.elapsed().as_secs_f64()).max(1e5);
            }
            let remaining =
                Duration::try_from_secs_f64(((cost - done).max(done / 10.0) + later) / self.rate)
                    .ok();
            self.budget.report(Event::Searching {
                lower_bound: best.lower_bound,
                nodes: best.nodes,
                remaining,
            });
            if self.policy.record.as_ref().is_some_and(|(checkpoint, _)| checkpoint.is_due()) {
                self.note(route.end.reversed.is_some(), &search.claims()[0], best);
            }
        }
        search.claims().remove(0)
    }

    fn note(&mut self, is_reversed: bool, claim: &Claim, best: &Best) {
        if let Some(((checkpoint, index), moves)) = self.policy.record.as_mut().zip(best.moves()) {
            let (lower_bound, open) = (claim.lower_bound, claim.open.clone());
            let progress = Progress {
                moves: moves.to_vec(),
                lower_bound,
                nodes: best.nodes,
                is_reversed,
                open,
            };
            checkpoint.note_progress(*index, progress, &self.budget);
        }
    }

    /// The cheapest route for `bound` among the tables that `to_come` seconds pay for, if it beats
    /// the present one.
    fn choose(&self, present: &Route, ends: &[bool], bound: usize, to_come: f64) -> Option<Route> {
        let worth = Duration::try_from_secs_f64(to_come * TABLE_SHARE).unwrap_or(Duration::MAX);
        // A sample takes about 15 microseconds for each node of width, and there are a few dozen.
        let width = (to_come * SAMPLING_SHARE * self.budget.threads as f64 / 5e-4)
            .clamp(300.0, 20_000.0) as usize;
        let mut cheapest = (present.cost(bound, width, &self.budget)?, None);
        for &is_reversed in ends {
            let end = End::new(&self.position, is_reversed);
            let forward = if is_reversed { worth } else { worth.saturating_mul(4) };
            let Some((tiles, views)) = self.affordable_views(end.family(), forward, worth) else {
                continue;
            };
            if let Some((cost, route)) = self
                .combine(&end, tiles, views, bound, width)
                .filter(|(cost, _)| *cost < cheapest.0)
            {
                cheapest = (cost, Some(route));
            }
        }
        cheapest.1
    }

    /// The highest rung that costs no more than `first`, and those of its views that cost no more
    /// than `further` each.
    fn affordable_views(
        &self,
        family: Family,
        first: Duration,
        further: Duration,
    ) -> Option<(usize, Vec<ViewPlan>)> {
        let ladder = &self.policy.solver.ladder;
        let &tiles = family
            .rungs()
            .iter()
            .rfind(|&&tiles| ladder.fetch(&family.plan(tiles), first, &self.budget).is_some())?;
        let (mut views, start) = (family.views(tiles), Instant::now());
        views.truncate(MOST_VIEWS);
        views.retain(|view| {
            let plan = family.plan_of(vec![view.clone()], tiles);
            ladder
                .fetch(
                    &plan,
                    (further / 2).saturating_sub(start.elapsed()).max(SLICE / 20),
                    &self.budget,
                )
                .is_some()
        });
        Some((tiles, views))
    }

    /// Adds the view that helps most, for as long as that lowers the cost.
    fn combine(
        &self,
        end: &End,
        tiles: usize,
        mut spare: Vec<ViewPlan>,
        bound: usize,
        width: usize,
    ) -> Option<(f64, Route)> {
        let (mut chosen, mut cheapest) = (Vec::new(), None::<(f64, Route)>);
        while !spare.is_empty() {
            let route = |view: &ViewPlan| {
                let plan =
                    end.family().plan_of([&chosen[..], std::slice::from_ref(view)].concat(), tiles);
                Some(Route {
                    end: end.clone(),
                    heuristic: self.policy.solver.ladder.fetch(&plan, SLICE, &self.budget)?,
                })
            };
            let (routes, budget) = (spare.iter().map(route).collect::<Vec<_>>(), &self.budget);
            let costs = parallel::map(budget.threads, routes, |route| {
                route.and_then(|route| Some((route.cost(bound, width, budget)?, route)))
            });
            let costs =
                costs.into_iter().enumerate().filter_map(|(index, cost)| Some((index, cost?)));
            let Some((index, next)) = costs.min_by(|a, b| a.1.0.total_cmp(&b.1.0)) else { break };
            if cheapest.as_ref().is_some_and(|(cost, _)| *cost <= next.0) {
                break;
            }
            chosen.push(spare.swap_remove(index));
            cheapest = Some(next);
        }
        cheapest
    }
}

/// The last bound that must be refuted if the best solution is optimal.
fn last_bound(best: &Best) -> usize {
    best.length().saturating_sub(2).max(best.lower_bound)
}
