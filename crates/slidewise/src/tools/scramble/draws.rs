//! The one source of random boards at given distances.
//!
//! How a distance is served depends only on the size, the goal and the metric: see [`Method`]. Memory,
//! threads and the number of boards asked for decide when lists are made, but never which boards come.
//! If a list is needed and does not fit, that is an error.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::exact::check_distance;
use super::filter::{DEFAULT_LIMIT, Filter};
use super::listing::{Boards, Lister, QUICK_CENSUS_CELLS, SLOW_CENSUS_CELLS};
use super::near::NearSampler;
use super::paths::Paths;
use super::walk::ScrambleWalk;
use super::{Scramble, ScrambleError, Scrambles, SeededRng, Selection, board_of};
use crate::puzzle::Position;
use crate::tools::oracle::DistanceOracle;
use crate::{Board, Cell, Metric, Options, Solver};

/// A distance with up to this many paths is *near*. That is 20 moves on 4x4, and 15 on 5x5.
const MOST_NEAR_PATHS: u64 = 6 << 20;
/// After this many candidates in a row that are rejected or repeats, few boards can be left.
const MOST_FAILURES: usize = 1000;
/// So many shuffles are proven before a census is taken, which costs about as much as they do.
const MOST_SHUFFLES: usize = 20_000;
/// Only a list can tell that there are too few distinct boards. So one is made at the start unless
/// the paths outnumber the boards wanted by this factor.
const LIST_MARGIN: u64 = 16;
/// If that list does not fit, the request is refused unless they do so by this one.
const REFUSAL_MARGIN: u64 = 4;

/// How the boards at one distance are drawn. All but walks are uniform. Each method gives way to a
/// list once it stops finding new boards.
enum Method {
    /// From a list of them all: up to 10 cells, and on a single line.
    List,
    /// By [rejection sampling](super::near) of paths from the goal: at a near distance.
    Near,
    /// By proving random boards until one has the distance: beyond that, up to 12 cells.
    Shuffles(Box<Scrambles>),
    /// By a [walk](super::walk): on larger boards, and for targets.
    Walks,
}

/// The state of the draws at one distance.
struct Pool {
    distance: usize,
    method: Method,
    is_uniform: bool,
    rng: SeededRng,
}

/// The boards of a [`Selection`] that has distances. With a count, it does not end by itself.
pub(super) struct Draws<'a> {
    solver: &'a Solver,
    options: Options,
    goal: Board,
    selection: Selection,
    filter: Filter,
    distances: RangeInclusive<usize>,
    /// The last of the near distances, if there are any.
    last_near: Option<usize>,
    paths: Paths,
    near: NearSampler,
    shuffles_left: usize,
    /// The seed of each distance, and what is still to come from its list, once that is made.
    seeds: Vec<u64>,
    lists: FxHashMap<usize, Boards>,
    pools: Vec<Pool>,
    /// The pools before this index have not had their turn in this round.
    waiting: usize,
    rng: SeededRng,
    given: u64,
}

impl<'a> Draws<'a> {
    /// It fails at once if it can tell that the selection cannot be had.
    pub fn new(
        solver: &'a Solver,
        Scrambles { goal, target, mut rng }: Scrambles,
        selection: &Selection,
        distances: RangeInclusive<usize>,
        options: &Options,
    ) -> Result<Self, ScrambleError> {
        let (size, blank_home, last) = (goal.size(), goal.blank().index(), *distances.end());
        let is_tiny = target.is_none() && (size.cells() <= QUICK_CENSUS_CELLS || size.is_line());
        let mut paths = Paths::new(size, blank_home, options.metric);
        // A census of a tiny board finds the exact limit by itself.
        if !is_tiny {
            check_distance(&goal, options.metric, last)?;
        }
        let last_near = (target.is_none() && !is_tiny).then(|| {
            paths.first_beyond(MOST_NEAR_PATHS, last).map_or(last, |(distance, _)| distance - 1)
        });
        let (solved, memory) = (Position::solved(size, blank_home), solver.budget(options).memory);
        let mut draws = Self {
            solver,
            options: options.clone().time_limit(options.time_limit.unwrap_or(DEFAULT_LIMIT)),
            goal,
            selection: selection.clone(),
            filter: Filter::new(size, selection, options),
            seeds: distances.clone().map(|_| rng.seed()).collect(),
            distances,
            last_near,
            paths,
            near: NearSampler::new(solved, options.metric, memory),
            shuffles_left: MOST_SHUFFLES,
            lists: FxHashMap::default(),
            pools: Vec::new(),
            waiting: 0,
            rng,
            given: 0,
        };
        draws.pools = draws.distances.clone().filter_map(|it| draws.pool(it, is_tiny)).collect();
        if is_tiny || selection.count.is_none() || draws.may_run_out()? {
            let available = draws.list(draws.distances.clone())?;
            ScrambleError::unless_enough(selection.count, selection.distinct, available)?;
        } else if draws.pools.is_empty() {
            ScrambleError::unless_enough(selection.count, selection.distinct, 0)?;
        }
        Ok(draws)
    }

    fn blank_at(&self) -> Option<usize> {
        self.selection.blank_at.map(Cell::index)
    }

    /// The pool of a distance, unless it is plain that no board there fits.
    fn pool(&self, distance: usize, is_tiny: bool) -> Option<Pool> {
        // The list of this distance draws with the seed itself.
        let rng = SeededRng::new(!self.seeds[distance - self.distances.start()]);
        let method = match self.last_near {
            _ if is_tiny || self.selection.count.is_none() => Method::List,
            Some(last) if distance <= last => {
                (self.paths.count(distance, self.blank_at()) > 0).then_some(Method::Near)?
            }
            _ if !self.filter.may_admit(&self.goal, distance) => return None,
            Some(_) if self.goal.size().cells() <= SLOW_CENSUS_CELLS => {
                let (goal, rng) = (self.goal.clone(), rng.clone());
                Method::Shuffles(Scrambles { goal, target: None, rng }.into())
            }
            _ => Method::Walks,
        };
        Some(Pool { distance, is_uniform: !matches!(method, Method::Walks), method, rng })
    }

    fn lister(&self) -> Lister<'_> {
        let budget = self.solver.budget(&self.options);
        Lister { goal: &self.goal, metric: self.options.metric, selection: &self.selection, budget }
    }

    /// Whether there may be too few distinct boards, and there is room for the lists that would tell.
    fn may_run_out(&mut self) -> Result<bool, ScrambleError> {
        let (Some(count), Some(last_near)) = (self.selection.count, self.last_near) else {
            return Ok(false);
        };
        let (size, last) = (self.goal.size(), *self.distances.end());
        if !self.selection.distinct {
            return Ok(false);
        } else if last > last_near && size.cells() <= SLOW_CENSUS_CELLS {
            return Ok(self.lister().has_census_room());
        }
        let wanted = |margin: u64| margin.saturating_mul(count as u64);
        let limit = self.lister().capacity().min(wanted(LIST_MARGIN));
        match self.paths.first_beyond(limit, last) {
            None => Ok(true),
            Some((_, paths)) if paths > wanted(REFUSAL_MARGIN) => Ok(false),
            Some(_) => Err(ScrambleError::TooMany { size }),
        }
    }

    /// Makes the lists of some distances, and returns the number of boards in them.
    fn list(&mut self, distances: RangeInclusive<usize>) -> Result<u64, ScrambleError> {
        let (size, (first, last)) = (self.goal.size(), distances.into_inner());
        let last_searched = match self.last_near {
            Some(_) if size.cells() > SLOW_CENSUS_CELLS => Some(last),
            last_near => last_near.map(|near| near.min(last)).filter(|&near| near >= first),
        };
        let capacity = self.lister().capacity();
        if last_searched.is_some_and(|last| self.paths.first_beyond(capacity, last).is_some()) {
            return Err(ScrambleError::TooMany { size });
        }
        let rng = |distance: usize| SeededRng::new(self.seeds[distance - self.distances.start()]);
        let (lists, available) = self.lister().list(first..=last, last_searched, rng)?;
        self.lists.extend((first..=last).zip(lists));
        Ok(available)
    }

    /// The next board of a pool, unless it has no more.
    fn draw(&mut self, index: usize) -> Result<Option<Board>, ScrambleError> {
        let distance = self.pools[index].distance;
        if let Some(board) = self.draw_without_list(index)? {
            return Ok(Some(board));
        }
        let method = std::mem::replace(&mut self.pools[index].method, Method::List);
        if !self.lists.contains_key(&distance) {
            // One census serves all the distances that are not near.
            self.list(match (method, self.last_near) {
                (Method::Shuffles(_), Some(last_near)) => {
                    (last_near + 1).max(*self.distances.start())..=*self.distances.end()
                }
                _ => distance..=distance,
            })?;
        }
        let list = self.lists.get_mut(&distance).expect("it has just been made");
        Ok(list.find(|board| self.selection.count.is_none() || self.filter.is_new(board)))
    }

    /// The next board by a pool's own method, unless it is time for a list.
    fn draw_without_list(&mut self, index: usize) -> Result<Option<Board>, ScrambleError> {
        let blank_at = self.blank_at();
        let Self { solver, options, goal, filter, paths, near, shuffles_left, pools, .. } = self;
        let Pool { distance, ref mut method, ref mut rng, .. } = pools[index];
        let (metric, has_one_goal) = (options.metric, options.goal.target().is_none());
        let not_found = || ScrambleError::NotFound { size: goal.size(), distance };
        let (mut oracle, mut failures) = (None, 0);
        // A target has no list, so its walks go on until the time is up.
        while failures < MOST_FAILURES || !has_one_goal {
            let new_oracle = || DistanceOracle::new(solver, options);
            let candidate = match method {
                Method::List => break,
                Method::Near => near.candidate(paths, distance, blank_at, rng),
                Method::Shuffles(_) if *shuffles_left == 0 => break,
                Method::Shuffles(scrambles) => {
                    let position = scrambles.shuffle();
                    if blank_at.is_some_and(|cell| cell != position.blank)
                        || (metric == Metric::Single && position.manhattan() % 2 != distance % 2)
                    {
                        continue;
                    }
                    *shuffles_left -= 1;
                    let proven =
                        oracle.get_or_insert_with(new_oracle).prove(&board_of(&position, goal))?;
                    if proven.ok_or_else(not_found)? != distance {
                        continue;
                    }
                    Some(position)
                }
                Method::Walks => {
                    let oracle = oracle.get_or_insert_with(new_oracle);
                    if failures > 0 && oracle.expired() {
                        return Err(not_found());
                    }
                    let walk = ScrambleWalk::new(goal, metric, distance, has_one_goal);
                    let position = walk.finish(rng, oracle)?.ok_or_else(not_found)?;
                    if blank_at.is_some_and(|cell| cell != position.blank) {
                        failures = failures.max(1);
                        continue;
                    }
                    Some(position)
                }
            };
            let board = candidate.map(|position| board_of(&position, goal).labelled_as(goal));
            match board.filter(|board| filter.is_new(board)) {
                None => failures += 1,
                board => return Ok(board),
            }
        }
        Ok(None)
    }
}

impl Iterator for Draws<'_> {
    type Item = Result<Scramble, ScrambleError>;

    /// Without a count, the pools are emptied in order. With one, each pool gives a board in every
    /// round, so that any first part of the output is spread evenly too. Each round has a new order,
    /// lest every fifth board be of one distance.
    fn next(&mut self) -> Option<Self::Item> {
        let is_in_order = self.selection.count.is_none();
        while !self.pools.is_empty() {
            if !is_in_order {
                self.waiting = if self.waiting == 0 { self.pools.len() } else { self.waiting } - 1;
                self.pools.swap(self.rng.below(self.waiting + 1), self.waiting);
            }
            let Pool { distance, is_uniform: uniform, .. } = self.pools[self.waiting];
            match self.draw(self.waiting).transpose() {
                Some(board) => {
                    self.given += 1;
                    return Some(board.map(|board| Scramble {
                        board,
                        distance: Some(distance),
                        uniform,
                    }));
                }
                None if is_in_order => drop(self.pools.remove(0)),
                None => drop(self.pools.swap_remove(self.waiting)),
            }
        }
        (!is_in_order).then_some(Err(ScrambleError::TooFew { available: self.given }))
    }
}
