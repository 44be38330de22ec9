//! Random positions of a given puzzle. They are drawn from a census if the positions can be listed,
//! and otherwise they come from random walks.

use std::ops::RangeInclusive;
use std::time::Duration;

use rustc_hash::FxHashSet;
use slidewise::{Move, Options};
use web_time::Instant;

use crate::levels::Designer;
use crate::random::Random;
use crate::shapes::Census;
use crate::work::{DEFAULT_PROOF_TIME, Means};
use crate::{Distance, Engine, Limit, NoSolution, Puzzle, Slide, tiles};

/// A census is tried up to this many positions: few where any position will do, since a long walk is
/// nearly as good, and more where it spares the proofs of distances.
const LISTED_FOR_ANY: usize = 1 << 20;
const LISTED_FOR_DISTANCE: usize = 1 << 23;
/// A walk tries this many slides for each pair of cells, which mixes tiles well.
const TRIES_PER_PAIR: usize = 64;

/// Which positions to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// How many. The default is one.
    pub count: usize,
    /// The lengths of their shortest solutions, over which they are spread evenly.
    pub distances: Option<RangeInclusive<usize>>,
    /// Whether none may come twice.
    pub distinct: bool,
}

impl Default for Selection {
    fn default() -> Self {
        Self { count: 1, distances: None, distinct: false }
    }
}

/// A solvable position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// The position.
    pub puzzle: Puzzle,
    /// Its proven distance, if that is known.
    pub distance: Option<usize>,
    /// Whether all positions that fit were equally likely.
    pub uniform: bool,
}

/// Why a position cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum ScrambleError {
    #[error(transparent)]
    NoSolution(#[from] NoSolution),
    #[error("only klotski and rush-hour have levels; the other puzzles need a board to scramble")]
    NoLevels,
    #[error("the range of distances is empty")]
    NoDistances,
    #[error("no position is {distance} moves from the goal; the farthest is {farthest}")]
    TooFar { distance: usize, farthest: usize },
    #[error("{wanted} distinct positions were asked for, and only {fitting} fit")]
    TooFew { wanted: usize, fitting: usize },
    #[error("no new position was found within the time limit{}",
        farthest.map(|it| format!("; the farthest one took {it} moves")).unwrap_or_default())]
    NotFound { farthest: Option<usize> },
    #[error("stopped before the work was complete")]
    Stopped,
}

/// Random positions. The seed fixes them, and an error is the last item.
pub struct Scrambles<'a> {
    source: Source,
    chance: Chance<'a>,
    selection: Selection,
    made: usize,
    /// The positions so far, if they must be distinct.
    seen: FxHashSet<String>,
}

pub(crate) enum Source {
    /// A census, and the indices that are left to draw in each of the sets that take turns.
    Listed(Census, Vec<Vec<u32>>),
    /// Walks from this position, which is a solved one if distances are asked for.
    Walked(Puzzle),
    Designed(Designer),
}

/// The random numbers, and the limits of the search for one position.
pub(crate) struct Chance<'a> {
    pub random: Random,
    pub means: Means<'a>,
    start: Instant,
    /// The greatest distance that this search has met.
    pub farthest: Option<usize>,
}

impl Chance<'_> {
    fn time_left(&self) -> Duration {
        self.means
            .options
            .time_limit
            .unwrap_or(DEFAULT_PROOF_TIME)
            .saturating_sub(self.start.elapsed())
    }

    pub fn check(&self) -> Result<(), ScrambleError> {
        if self.means.is_cancelled() {
            Err(ScrambleError::Stopped)
        } else if self.time_left().is_zero() {
            Err(ScrambleError::NotFound { farthest: self.farthest })
        } else {
            Ok(())
        }
    }

    /// The census of a puzzle, unless it has over `most` positions.
    pub fn census(&self, puzzle: &Puzzle, most: usize) -> Result<Option<Census>, ScrambleError> {
        let mut poll = |_| self.check().map_err(|_| Limit::Time);
        let census = Census::new(puzzle, most, self.means.memory(), &mut poll);
        self.check().map(|()| census.ok())
    }

    fn walk(&mut self, from: &Puzzle) -> Puzzle {
        let (mut puzzle, grid) = (from.clone(), from.rules.grid);
        let mut blanks: Vec<usize> = puzzle.blanks().collect();
        // An odd and an even number of slides must both occur.
        for _ in 0..TRIES_PER_PAIR * puzzle.open_cells().len().pow(2) + self.random.below(2) {
            let (blank, step) = (self.random.below(blanks.len()), Move::ALL[self.random.below(4)]);
            let Some(cell) = grid.beside(blanks[blank], step.opposite()) else { continue };
            if puzzle.piece_at(cell).is_some_and(|piece| puzzle.slide(Slide { piece, step })) {
                match blanks.len() {
                    1 => blanks[0] = cell,
                    _ => blanks = puzzle.blanks().collect(),
                }
            }
        }
        puzzle
    }

    /// Walks from a solved position, and proves the distance after each move. It goes to a farther
    /// neighbour if there is one, and else to any.
    fn climb(&mut self, solved: &Puzzle, wanted: usize) -> Result<Puzzle, ScrambleError> {
        let (engine, mut options) =
            (Engine::new(self.means.solver), self.means.options.clone().observe(|_| {}));
        let mut at = (solved.clone(), 0);
        loop {
            let (puzzle, distance) = at.clone();
            let mut moves = puzzle.legal_moves();
            self.random.shuffle(&mut moves);
            for slides in moves {
                let next = puzzle.after(&slides).expect("the move is legal");
                options.time_limit = Some(self.time_left());
                if let Distance::Exact(after) = engine.distance(&next, &options) {
                    at = (next, after);
                }
                self.check()?;
                if at.1 > distance || at.1 == wanted {
                    break;
                }
            }
            self.farthest = self.farthest.max(Some(at.1));
            if at.1 == wanted {
                return Ok(at.0);
            }
            self.check()?;
        }
    }
}

impl<'a> Engine<'a> {
    /// Random positions that the pieces of a solvable puzzle can reach.
    ///
    /// The time limit is for each position, and is a minute by default.
    ///
    /// ```
    /// use slidewise::{Options, PuzzleKind, Solver};
    /// use slidewise_blocks::{Distance, Engine, Puzzle, Selection};
    ///
    /// let (solver, options, mut selection) = (Solver::new(), Options::new(), Selection::default());
    /// let (engine, layout) = (Engine::new(&solver), Puzzle::parse(PuzzleKind::Tiles, "1 2 #/3 4 5/6 7 0", None)?);
    /// selection.distances = Some(12..=12);
    /// for scramble in engine.scrambles(&layout, &selection, 7, &options)? {
    ///     assert_eq!(engine.distance(&scramble?.puzzle, &options), Distance::Exact(12));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scrambles(
        self,
        puzzle: &Puzzle,
        selection: &Selection,
        seed: u64,
        options: &'a Options,
    ) -> Result<Scrambles<'a>, ScrambleError> {
        let mut scrambles =
            Scrambles::new(self, Source::Walked(puzzle.clone()), selection, seed, options)?;
        let solution = self.first_solution(puzzle, options)?;
        let most = if selection.distances.is_some() { LISTED_FOR_DISTANCE } else { LISTED_FOR_ANY };
        if !tiles::is_vast(puzzle)
            && let Some(census) = scrambles.chance.census(puzzle, most)?
        {
            let sets = fitting(&census, selection)?;
            scrambles.source = Source::Listed(census, sets);
        } else if selection.distances.is_some() {
            scrambles.source =
                Source::Walked(puzzle.after(&solution.moves).expect("a solution is legal"));
        }
        Ok(scrambles)
    }
}

/// The indices of the positions that fit: a set for each distance asked for, or else one set.
fn fitting(census: &Census, selection: &Selection) -> Result<Vec<Vec<u32>>, ScrambleError> {
    let farthest = census.layers.len() - 1;
    // A solved position is no scramble, unless there is no other.
    let unsolved = census.layers[farthest.min(1)].start..census.layers[farthest].end;
    let layers = match selection.distances.clone() {
        Some(distances) => {
            let too_far = ScrambleError::TooFar { distance: *distances.end(), farthest };
            census.layers.get(distances).ok_or(too_far)?
        }
        None => std::slice::from_ref(&unsolved),
    };
    let fitting = layers.iter().map(ExactSizeIterator::len).sum();
    if selection.distinct && fitting < selection.count {
        return Err(ScrambleError::TooFew { wanted: selection.count, fitting });
    }
    Ok(layers.iter().map(|layer| (layer.start as u32..layer.end as u32).collect()).collect())
}

impl<'a> Scrambles<'a> {
    pub(crate) fn new(
        engine: Engine<'a>,
        source: Source,
        selection: &Selection,
        seed: u64,
        options: &'a Options,
    ) -> Result<Self, ScrambleError> {
        if selection.distances.as_ref().is_some_and(RangeInclusive::is_empty) {
            return Err(ScrambleError::NoDistances);
        }
        let (random, means) = (Random::new(seed), Means::new(engine.solver, options));
        let chance = Chance { random, means, start: Instant::now(), farthest: None };
        Ok(Self {
            source,
            chance,
            selection: selection.clone(),
            made: 0,
            seen: FxHashSet::default(),
        })
    }

    fn make(&mut self) -> Result<Scramble, ScrambleError> {
        let Self { source, chance, selection, made, seen } = self;
        (chance.start, chance.farthest) = (Instant::now(), None);
        // The distances take turns.
        let distance = selection
            .distances
            .as_ref()
            .map(|range| range.start() + *made % (range.end() - range.start()).saturating_add(1));
        loop {
            let (puzzle, distance) = match (&mut *source, distance) {
                (Source::Listed(census, sets), _) => {
                    let turns = (0..sets.len()).map(|skipped| (*made + skipped) % sets.len());
                    let turn = { turns }
                        .find(|&turn| !sets[turn].is_empty())
                        .expect("enough positions fit");
                    let (drawn, set) = (chance.random.below(sets[turn].len()), &mut sets[turn]);
                    let index = if selection.distinct { set.swap_remove(drawn) } else { set[drawn] }
                        as usize;
                    let distance = census.layers.iter().position(|layer| layer.contains(&index));
                    return Ok(Scramble {
                        puzzle: census.position(index),
                        distance,
                        uniform: true,
                    });
                }
                (Source::Walked(from), None) => (chance.walk(from), None),
                (Source::Walked(solved), Some(wanted)) => (chance.climb(solved, wanted)?, distance),
                (Source::Designed(designer), _) => {
                    let (puzzle, distance) = designer.design(distance, chance)?;
                    (puzzle, Some(distance))
                }
            };
            if !selection.distinct || seen.insert(puzzle.to_string()) {
                return Ok(Scramble { puzzle, distance, uniform: false });
            }
            chance.check()?;
        }
    }
}

impl Iterator for Scrambles<'_> {
    type Item = Result<Scramble, ScrambleError>;

    fn next(&mut self) -> Option<Self::Item> {
        let scramble = (self.made < self.selection.count).then(|| self.make())?;
        self.made = if scramble.is_ok() { self.made + 1 } else { self.selection.count };
        Some(scramble)
    }
}
