//! A long proof, iteration by iteration. Sampling says what the next ones will cost, and that says
//! how much is worth spending on a beam search, on more tables and on choosing a
//! [route](super::route).

use std::sync::Arc;
use std::time::Duration;

use super::cluster::ClusterSearch;
use super::iteration_search::IterationSearch;
use super::machine::Machine;
use super::prover::prove;
use super::route::{End, Sampler, TwoEndedPlan, node_cost_with, usual_tables};
use super::table_policy::Tables;
use super::tuning::*;
use crate::budget::{Budget, Control, Event};
use crate::optimal::{Search, TwoEnded};
use crate::platform::parallel;
use crate::proof::{Bounds, Checkpoint, Cluster, Counts, Direction, Route};
use crate::puzzle::{Metric, Move};
use crate::short;
use crate::tables::{Family, PatternHeuristic};

/// Where a board's progress is saved.
pub(super) struct Save<'a> {
    pub checkpoint: &'a mut Checkpoint,
    /// The board's place in the run.
    pub index: usize,
}

pub(super) struct LongProof<'a, 'b> {
    machine: &'a Machine,
    bounds: &'a mut Bounds,
    budget: Budget<'a>,
    save: Option<&'a mut Save<'b>>,
    cluster: Option<&'a dyn Cluster>,
    /// For each [`Direction`], where it starts, and the best tables that it has.
    ends: [End; 2],
    pub tables: [Option<Arc<PatternHeuristic>>; 2],
    /// The [cost](super::route) that all threads get through in a second.
    pub rate: f64,
    /// The seconds of the longest beam search so far.
    pub longest_beam: f64,
    /// The seconds of search that lay ahead when tables were last chosen.
    pub planned_for: f64,
    /// The threshold of the iteration in hand. It is the lower bound, unless it [skips](Self::may_skip).
    threshold: usize,
    /// The time spent in turns that were not sampled.
    unsampled: Duration,
}

/// The cost of an iteration, the part of it that is done, and the cost of those to follow.
struct Forecast {
    cost: f64,
    done: f64,
    later: f64,
}

const NOT_SPLIT: &str =
    "only single-tile proofs of up to 25 cells are split, so this one does not use the cluster";

fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

impl<'a, 'b> LongProof<'a, 'b> {
    /// The bounds have a solution.
    pub fn new(
        machine: &'a Machine,
        bounds: &'a mut Bounds,
        control: &Control<'a>,
        save: Option<&'a mut Save<'b>>,
    ) -> Self {
        let (budget, ends) = (machine.budget(control), End::both(&bounds.position));
        Self {
            threshold: bounds.lower(),
            unsampled: bounds.elapsed,
            machine,
            bounds,
            budget,
            save,
            cluster: None,
            ends,
            tables: [None, None],
            rate: FIRST_RATE * budget.threads as f64,
            longest_beam: 0.0,
            planned_for: 0.0,
        }
    }

    /// Has its iterations searched by a cluster, if there is one.
    pub fn on(self, cluster: Option<&'a dyn Cluster>) -> Self {
        let Some(cluster) = cluster.filter(|_| cfg!(feature = "native")) else { return self };
        if self.bounds.metric == Metric::Multi || self.ends[0].family().tiers().is_empty() {
            self.budget.report(Event::Warning(NOT_SPLIT));
        }
        Self { cluster: Some(cluster), rate: FIRST_RATE * cluster.threads().max(1) as f64, ..self }
    }

    /// Proves until the bounds meet or the budget expires, by `route` if one is given and can be
    /// taken. Returns the route of each iteration that it began with tables.
    pub fn run(mut self, route: Option<Route>) -> Vec<Route> {
        let mut taken = Vec::new();
        if let Some(route) = route.filter(|_| self.bounds.metric == Metric::Single) {
            self.tables = Direction::BOTH.map(|direction| self.best_tables(direction));
            self.bounds.turn(route.direction);
        }
        while !self.bounds.is_settled() && !self.budget.expired() {
            self.save();
            match self.present_tables() {
                Some(tables) => taken.extend(self.iteration(&tables, route)),
                None => self.prove_unsampled(),
            }
        }
        self.save();
        taken
    }

    /// A sampler whose samples are worth taking before a search of so many seconds.
    fn sampler(&self, threshold: usize, seconds: f64) -> Sampler<'_> {
        // On a slow or busy machine, samples take longer too.
        let speed = (self.rate / (FIRST_RATE * self.budget.threads as f64)).min(1.0);
        let width =
            ((seconds * speed).sqrt() * SAMPLE_WIDTH).clamp(NARROWEST_SAMPLE, WIDEST_SAMPLE);
        let (policy, budget) = (&self.machine.tables, &self.budget);
        Sampler { policy, budget, threshold, width: width as usize }
    }

    /// The highest tier of a direction's usual tables that fits the budget.
    fn best_tables(&self, direction: Direction) -> Option<Arc<PatternHeuristic>> {
        self.tables_within(direction, Duration::MAX)
    }

    /// The same among those that take at most `worth` to get.
    fn tables_within(
        &self,
        direction: Direction,
        worth: Duration,
    ) -> Option<Arc<PatternHeuristic>> {
        let (policy, family) = (&self.machine.tables, self.ends[direction as usize].family());
        Some(usual_tables(policy, family, worth.max(LOAD_TIME), &self.budget)?.1)
    }

    /// The tables of the present direction, if sampling can guide the search.
    fn present_tables(&mut self) -> Option<Arc<PatternHeuristic>> {
        let direction = self.bounds.direction();
        if self.bounds.metric == Metric::Single && self.tables[direction as usize].is_none() {
            self.tables[direction as usize] = match direction {
                Direction::Forward => self.current_tables(),
                // It resumes a proof that had come far enough to pay for them.
                Direction::Backward => self.best_tables(direction),
            };
        }
        self.tables[direction as usize].clone()
    }

    /// The pattern databases that the board's family has already.
    fn current_tables(&self) -> Option<Arc<PatternHeuristic>> {
        let family = Family::of(&self.bounds.position, self.bounds.metric);
        match self.machine.tables.current(family).0 {
            Tables::Patterns(heuristic) => Some(heuristic),
            _ => None,
        }
    }

    /// Proves for a while with whatever tables pay, and guesses the rest from the usual growth.
    fn prove_unsampled(&mut self) {
        // Turns begin short, so that the beam search soon has its share.
        let turn = (2 * self.unsampled.max(REPORT_INTERVAL)).min(UNSAMPLED_TURN);
        let start = self.budget.now();
        prove(self.machine, self.bounds, &self.budget.within(turn), &self.budget);
        self.unsampled += self.budget.since(start);
        self.beam(self.unsampled.as_secs_f64());
        // The best solution may be well above the optimum, so count on half of the gap.
        let iterations = (self.bounds.iterations_left() / 2).min(MOST_ITERATIONS_GUESSED);
        self.report(self.unsampled.as_secs_f64() * UNSAMPLED_GROWTH.powi(iterations as i32));
    }

    /// Gives the beam search its share of so many seconds, unless it has had nearly as much before.
    /// It says whether it found a shorter solution, and then stops, as the proof now looks far shorter.
    fn beam(&mut self, of_seconds: f64) -> bool {
        let of_seconds = of_seconds.min(self.budget.remaining().as_secs_f64());
        let share = (of_seconds * BEAM_SHARE).min(MOST_UNSAVED_SECONDS);
        let upper = self.bounds.upper();
        loop {
            let longest = self.longest_beam.max(BRIEF_SEARCH.as_secs_f64());
            if self.bounds.upper() < upper
                || share <= LEAST_BEAM_GROWTH * longest
                || self.budget.expired()
            {
                return self.bounds.upper() < upper;
            }
            self.longest_beam = share;
            while self.longest_beam > LEAST_BEAM_GROWTH * BEAM_GROWTH * longest {
                self.longest_beam /= BEAM_GROWTH;
            }
            let budget = self.budget.within(seconds(self.longest_beam));
            self.machine.shorten_with(short::improve, self.bounds, &budget);
        }
    }

    /// Prepares for the next iteration, and runs it. Returns its route, if it began. A shorter solution
    /// ends the preparations, since it changes what is worth doing.
    fn iteration(&mut self, tables: &PatternHeuristic, route: Option<Route>) -> Option<Route> {
        // 1. Estimate the seconds of the last iteration, which depend on a nearly optimal solution.
        let (threshold, last) = (self.bounds.lower(), self.bounds.upper() - 2);
        let estimate = |proof: &Self, threshold| {
            let end = &proof.ends[proof.bounds.direction() as usize];
            proof.sampler(threshold, 0.0).cost(end, tables) / proof.rate
        };
        let costliest = estimate(self, last);
        if self.budget.expired() || self.beam(costliest.min(TRUSTED_BEAM_SECONDS / BEAM_SHARE)) {
            return None;
        }

        // 2. Choose this iteration, and estimate it and the later ones.
        let skips =
            route.is_none() && last <= threshold + 2 * MOST_SKIPPED && self.may_skip(costliest);
        self.threshold = if skips { last } else { threshold };
        let (next, later) = if self.threshold == last {
            (costliest, 0.0)
        } else {
            let next = estimate(self, threshold);
            (next, (costliest * ALL_OVER_LAST - next).max(0.0))
        };

        // 3. Spend a share of that on better tables, a better route and a shorter solution.
        self.choose_tables(next + later.min(MOST_LATER_PLANNED * next));
        let (cost, plan) = match route {
            Some(Route { is_two_ended: true, .. }) => (next * self.rate, self.two_ended(next)),
            Some(_) => (next * self.rate, None),
            None => self.choose_route(next),
        };
        if self.beam(cost / self.rate) || self.budget.expired() {
            return None;
        }
        let mut one_ended = self.one_ended(cost);
        if self.threshold == last && self.scout(&mut one_ended, cost / self.rate) {
            return None;
        }

        // 4. Search.
        Some(self.search(one_ended, plan, Forecast { cost, done: 0.0, later: later / next * cost }))
    }

    /// What is open of the iteration in hand, in the present direction.
    fn open_iteration(&self) -> Bounds {
        let position = self.ends[self.bounds.direction() as usize].position.clone();
        let mut iteration = Bounds::at_threshold(position, Metric::Single, self.threshold);
        iteration.open = self.bounds.open.clone();
        iteration
    }

    /// The search of that from one end on this machine, with a cache that suits its cost.
    fn one_ended(&self, cost: f64) -> Search {
        let tables = self.tables[self.bounds.direction() as usize].clone();
        let (tables, iteration) =
            (tables.expect("the direction has tables"), self.open_iteration());
        let nodes = cost / node_cost_with(&tables);
        let mut search = Search::new(tables, vec![iteration], u64::MAX);
        if self.cluster.is_none() {
            search.expect_nodes(nodes, &self.machine.search_budget(&self.budget));
        }
        search
    }

    /// Scouts an iteration of about so many seconds, unless it has begun or its nodes are to be
    /// reported. Says whether that found a shorter solution.
    fn scout(&mut self, search: &mut Search, of_seconds: f64) -> bool {
        if !cfg!(feature = "native") || !self.bounds.open.is_empty() || self.bounds.has_log() {
            return false;
        }
        let of_seconds = of_seconds.min(self.budget.remaining().as_secs_f64());
        let time = seconds((of_seconds * MOST_SCOUT_SHARE).min(MOST_UNSAVED_SECONDS));
        let (moves, nodes) = search.scout(&self.budget.within(time));
        self.bounds.nodes += nodes;
        moves.is_some_and(|moves| self.offer(moves))
    }

    /// Offers a solution from the present direction, and says whether it is the shortest so far.
    fn offer(&mut self, moves: Vec<Move>) -> bool {
        self.bounds.offer(self.ends[self.bounds.direction() as usize].solution(moves))
    }

    /// Whether to go straight to the last iteration, of about so many seconds. That one covers those
    /// before it, which take a sixth as long. But until it ends it has proven nothing, and has no
    /// progress that a checkpoint, a cluster or a report could hold.
    fn may_skip(&self, seconds: f64) -> bool {
        let is_plain = self.save.is_none() && self.cluster.is_none() && !self.bounds.has_log();
        is_plain
            && self.bounds.open.is_empty()
            && seconds * self.rate <= COSTLIEST_SKIP
            && seconds * SKIP_MARGIN <= self.budget.remaining().as_secs_f64()
    }

    fn is_skipping(&self) -> bool {
        self.threshold > self.bounds.lower()
    }

    /// Looks for a higher tier of tables for each direction, whenever the seconds ahead have grown enough.
    fn choose_tables(&mut self, ahead: f64) {
        if ahead > (REPLAN_GROWTH * self.planned_for).max(WORTH_SAMPLING_SECONDS) {
            self.planned_for = ahead;
            for direction in Direction::BOTH {
                let chosen = self.tables_within(direction, seconds(USUAL_TABLES_SHARE * ahead));
                let tables = &mut self.tables[direction as usize];
                *tables = chosen.or(tables.take());
            }
        }
    }

    /// Turns to the cheaper direction, with the views that suit the board best, for an iteration of
    /// about so many seconds. Returns its cost, and a two-ended search if that is cheaper still.
    fn choose_route(&mut self, of_seconds: f64) -> (f64, Option<TwoEndedPlan>) {
        if of_seconds < WORTH_SAMPLING_SECONDS {
            return (of_seconds * self.rate, None);
        }
        // Open branches belong to one direction, and may be all that is left of a long iteration.
        let may_turn = self.bounds.open.is_empty() || of_seconds < WORTH_FINISHING_SECONDS;
        let (sampler, present) =
            (self.sampler(self.threshold, of_seconds), self.bounds.direction());
        let cost = |direction: Direction| match &self.tables[direction as usize] {
            Some(tables) if may_turn || direction == present => {
                sampler.cost(&self.ends[direction as usize], tables)
            }
            _ => f64::INFINITY,
        };
        let usual = parallel::map(self.budget.threads, Direction::BOTH, cost);
        let least = usual[0].min(usual[1]);
        let [own, other] = [present, present.opposite()].map(|direction| {
            let cost = usual[direction as usize];
            if cost < RIVAL_DIRECTION * least { self.vary(direction, cost) } else { cost }
        });
        if other < own {
            self.bounds.turn(present.opposite());
        }
        let cost = own.min(other);
        match self.two_ended(cost / self.rate).filter(|plan| plan.cost < cost) {
            Some(plan) => (plan.cost, Some(plan)),
            None => (cost, None),
        }
    }

    /// Tries other views for a direction of some cost, if that is high enough. Returns its new cost.
    fn vary(&mut self, direction: Direction, cost: f64) -> f64 {
        let of_seconds = cost / self.rate;
        if !cfg!(feature = "native") || of_seconds < WORTH_VARYING_SECONDS {
            return cost;
        }
        let sampler = self.sampler(self.threshold, of_seconds);
        let varied =
            sampler.varied(&self.ends[direction as usize], seconds(VARIANTS_SHARE * of_seconds));
        let Some((lower, tables)) = varied.filter(|&(lower, _)| lower < cost) else { return cost };
        self.tables[direction as usize] = Some(tables);
        lower
    }

    /// The cheapest two-ended search whose second half goes in the present direction.
    fn two_ended(&self, seconds: f64) -> Option<TwoEndedPlan> {
        // It is exact only if no solution is shorter than its threshold.
        if self.cluster.is_some() || self.is_skipping() {
            return None;
        }
        let direction = self.bounds.direction();
        let [own, other] = [direction, direction.opposite()].map(|it| &self.tables[it as usize]);
        let position = &self.ends[direction as usize].position;
        self.sampler(self.threshold, seconds / TWO_ENDED_DISCOUNT).two_ended(
            TwoEnded::new(position, own.as_ref()?, other.as_ref()?),
            self.machine.search_budget(&self.budget).memory,
            MOST_UNSAVED_SECONDS * self.rate,
        )
    }

    /// Searches what is open of the iteration in hand. Returns the route that it took.
    fn search(
        &mut self,
        mut one_ended: Search,
        plan: Option<TwoEndedPlan>,
        mut forecast: Forecast,
    ) -> Route {
        let (iteration, tables) = (self.open_iteration(), one_ended.heuristic.clone());
        let first_half = plan.and_then(|plan| {
            one_ended.drop_cache();
            Some((plan.search.backward(plan.split, plan.filter_bytes)?, plan))
        });
        let route =
            Route { direction: self.bounds.direction(), is_two_ended: first_half.is_some() };
        let heuristic = first_half.as_ref().map_or(&tables, |(search, _)| &search.heuristic);
        self.bounds.log_start(route.is_two_ended, || Search::table_names(heuristic));
        let node_cost = node_cost_with(heuristic);
        let (nodes, seconds) = (forecast.cost / node_cost, forecast.cost / self.rate);
        let mut drive = |proof: &mut Self, search: &mut dyn IterationSearch, is_last| {
            proof.drive(search, node_cost, &mut forecast, is_last)
        };
        if let Some(cluster) = self.cluster.filter(|_| cfg!(feature = "native")) {
            drive(
                self,
                &mut ClusterSearch::start(cluster, tables, iteration, nodes, seconds),
                true,
            );
        } else if let Some((mut first_half, plan)) = first_half {
            let mut budget = self.machine.search_budget(&self.budget);
            budget.memory = budget.memory.saturating_sub(plan.filter_bytes as u64);
            first_half.expect_nodes(nodes / 2.0, &budget);
            drive(self, &mut first_half, false);
            if first_half.running() == 0 {
                let mut second_half = plan.search.forward(plan.split, first_half, iteration);
                second_half.expect_nodes(nodes / 2.0, &budget);
                drive(self, &mut second_half, true);
            }
        } else {
            drive(self, &mut one_ended, true);
        }
        self.bounds.log_stop();
        route
    }

    /// Takes in what a search in the present direction has found, refuted and left open.
    fn take_in(&mut self, mut iteration: Bounds) {
        // A search above the lower bound says something of that bound only if it is refuted.
        if !self.is_skipping() || iteration.lower() > self.threshold {
            self.bounds.raise(iteration.lower());
            self.bounds.open = std::mem::take(&mut iteration.open);
        }
        if let Some(moves) = iteration.into_moves() {
            self.offer(moves);
        }
    }

    /// Runs a search to its end or the budget's. If it `is_last` of its iteration, its progress is
    /// taken in before each checkpoint and at the end. That of a first half proves nothing.
    fn drive(
        &mut self,
        search: &mut dyn IterationSearch,
        node_cost: f64,
        forecast: &mut Forecast,
        is_last: bool,
    ) {
        let (start, mut counted) = (self.budget.now(), Counts::default());
        loop {
            search.advance(&self.budget.within(REPORT_INTERVAL));
            let work = search.counts() - counted;
            counted += work;
            self.bounds.count(work);
            forecast.done += work.nodes as f64 * node_cost;
            if let Some(speed) = search.speed(self.budget.since(start)) {
                self.rate = (speed * node_cost).max(LEAST_RATE);
            }
            let left = (forecast.cost - forecast.done).max(forecast.done * OVERRUN_SHARE);
            self.report((left + forecast.later) / self.rate);
            let ends = search.is_over() || self.budget.expired();
            if ends || self.save.as_ref().is_some_and(|it| it.checkpoint.is_due(&self.budget)) {
                if is_last {
                    self.take_in(search.progress());
                }
                self.save();
            }
            if ends {
                return;
            }
        }
    }

    fn report(&self, seconds_left: f64) {
        let (lower_bound, nodes) = (self.bounds.lower(), self.bounds.nodes);
        let remaining = Some(seconds(seconds_left));
        self.budget.report(Event::Searching { lower_bound, nodes, remaining });
    }

    fn save(&mut self) {
        if let Some(Save { checkpoint, index }) = &mut self.save {
            checkpoint.note(*index, self.bounds, &self.budget);
        }
    }
}
