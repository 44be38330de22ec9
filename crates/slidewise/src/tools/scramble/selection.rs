//! Sets of scrambles for data and levels: over a range of distances, distinct, or complete.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::exact::{QUICK_CENSUS_CELLS, SLOW_CENSUS_CELLS, check_distance};
use super::listing::{Lister, Listing};
use super::unlisted::{self, Filter};
use super::{ScrambleError, Scrambles, SeededRng};
use crate::{Board, Cell, Error, Options, Size, Solver};

/// A layer is listed for the sake of uniform draws if it takes at most this much, which is a few
/// tenths of a second. It is no share of the machine's memory, so that a seed repeats elsewhere.
const LISTED_BYTES: u64 = 48 << 20;
/// The same for a single board, which should take about a millisecond.
const LISTED_BYTES_FOR_ONE: u64 = 128 << 10;
/// Distinct boards come from a list unless the bound on their layer is this many times their
/// number. Only a list can tell that there are too few.
const DISTINCT_MARGIN: f64 = 4.0;
/// Each distance of a range has a state of its own, so a range has a limit.
const MAX_DISTANCES: usize = 100_000;

/// Which boards [`Solver::select_scrambles`] gives. The default is all solvable ones but the goal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// How many boards to draw. With none, each board that fits is given once, the nearest first.
    pub count: Option<usize>,
    /// The distances, over which the boards are spread as evenly as their numbers allow.
    pub distances: Option<RangeInclusive<usize>>,
    /// Whether no board may be drawn twice.
    pub distinct: bool,
    /// Whether to give boards that cannot reach the goal, in place of those that can.
    pub unsolvable: bool,
    /// Where the blank must be.
    pub blank_at: Option<Cell>,
}

/// One board of a [`Selection`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scramble {
    /// The board, with the goal's labels.
    pub board: Board,
    /// Its distance, if the selection has distances.
    pub distance: Option<usize>,
    /// Whether each board that fits, at that distance, was as likely as any other.
    pub uniform: bool,
}

/// The boards of one distance, or of any.
type Pool<'a> = Box<dyn Iterator<Item = Result<Scramble, ScrambleError>> + 'a>;

impl Solver {
    /// The boards of a selection. It fails at once if too few exist.
    ///
    /// Draws are uniform wherever the boards at a distance can be listed: up to 12 cells, up to 20
    /// moves on 4x4, and up to 15 on 5x5. The others are those of [`scrambles_at`](Self::scrambles_at),
    /// as is a single board that would take long to list. Without distances and filters, the boards
    /// are those of [`Scrambles`].
    ///
    /// ```
    /// use slidewise::{Options, Selection, Size, Solver};
    ///
    /// let mut selection = Selection::default();
    /// selection.distances = Some(5..=5);
    /// let solver = Solver::new();
    /// let all = solver.select_scrambles(Size::new(4, 4)?, &selection, 0, &Options::new())?;
    /// assert_eq!(all.count(), 54);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn select_scrambles(
        &self,
        size: Size,
        selection: &Selection,
        seed: u64,
        options: &Options,
    ) -> Result<impl Iterator<Item = Result<Scramble, ScrambleError>> + use<'_>, ScrambleError>
    {
        let mut scrambles = Scrambles::new(size, &options.goal, seed)?;
        selection.check(&scrambles)?;
        let (goal, filter) = (scrambles.goal.clone(), Filter::new(size, selection, options));
        let boards: Pool<'_> = match (selection.distances.clone(), selection.count) {
            (None, None) => Box::new(unlisted::every_board(scrambles.goal, filter)?),
            (None, Some(count)) => {
                Box::new(unlisted::shuffled(scrambles, filter, count)?.take(count))
            }
            (Some(distances), count) => {
                let pools = self.pools(&mut scrambles, selection, distances, options, filter)?;
                match count {
                    Some(count) => Box::new(in_turns(pools, scrambles.rng).take(count)),
                    None => Box::new(pools.into_iter().flatten()),
                }
            }
        };
        Ok(boards.map(move |scramble| {
            scramble.map(|it| Scramble { board: it.board.labelled_as(&goal), ..it })
        }))
    }

    /// The boards of each distance that has any: listed near the goal, and walked to beyond.
    fn pools(
        &self,
        Scrambles { goal, target, rng }: &mut Scrambles,
        selection: &Selection,
        distances: RangeInclusive<usize>,
        options: &Options,
        filter: Filter,
    ) -> Result<Vec<Pool<'_>>, ScrambleError> {
        let (budget, blank_at) = (self.budget(options), selection.blank_at);
        let lister = Lister { goal, metric: options.metric, blank_at, budget };
        let (mut pools, mut available, mut held) = (Vec::new(), 0, 0);
        let mut take = |listing: Listing| {
            available += listing.len;
            let (pool, bytes) = listed(listing, selection, SeededRng::new(rng.seed()));
            pools.push(pool);
            held += bytes;
            match held <= budget.memory {
                true => Ok(()),
                false => Err(Error::Memory { needed: held, allowed: budget.memory }.into()),
            }
        };
        // A list starts from one solved board.
        let first_walked = match target {
            None => list(&lister, selection, distances.clone(), &mut take)?,
            Some(_) => 0,
        };
        check_distance(goal, options.metric, *distances.end())?;
        let listed = pools.len();
        for distance in first_walked.max(*distances.start())..=*distances.end() {
            if filter.may_admit(goal, distance) {
                pools.push(Box::new(unlisted::walked(
                    self,
                    distance,
                    filter.clone(),
                    SeededRng::new(rng.seed()),
                )));
            }
        }
        if pools.len() == listed {
            ScrambleError::unless_enough(selection.count, selection.distinct, available)?;
        }
        Ok(pools)
    }
}

impl Selection {
    fn check(&self, Scrambles { goal, target, .. }: &Scrambles) -> Result<(), ScrambleError> {
        let invalid = |reason| Err(ScrambleError::Selection(reason));
        match &self.distances {
            _ if self.blank_at.is_some_and(|cell| cell.index() >= goal.size().cells()) => {
                invalid("the blank's cell is not on the board")
            }
            _ if target.is_some() && self.count.is_none() => {
                Err(Error::NotForTargets("a list of all boards").into())
            }
            _ if target.is_some() && self.unsolvable => {
                Err(Error::NotForTargets("an unsolvable scramble").into())
            }
            Some(_) if self.unsolvable => invalid("an unsolvable board has no distance"),
            Some(range) if range.is_empty() => invalid("the range of distances is empty"),
            Some(range) if range.end() - range.start() >= MAX_DISTANCES => {
                invalid("a range may have at most 100,000 distances")
            }
            _ => Ok(()),
        }
    }
}

/// Lists those of `distances` that must be listed or are worth it, and returns the first that is not.
fn list(
    lister: &Lister<'_>,
    selection: &Selection,
    distances: RangeInclusive<usize>,
    take: &mut dyn FnMut(Listing) -> Result<(), ScrambleError>,
) -> Result<usize, ScrambleError> {
    let (size, (first, last)) = (lister.goal.size(), distances.clone().into_inner());
    if size.cells() <= QUICK_CENSUS_CELLS || size.is_line() {
        return lister.by_census(distances, take).map(|()| last + 1);
    }
    let is_single = selection.count.is_some_and(|count| count <= 1);
    let bytes = if is_single { LISTED_BYTES_FOR_ONE } else { LISTED_BYTES };
    let worthwhile = lister.capacity().min((bytes / lister.board_bytes()) as f64);
    let required = match selection.count {
        Some(count) if selection.distinct => count as f64 * DISTINCT_MARGIN,
        Some(_) => 0.0,
        None => f64::INFINITY,
    };
    let limit = worthwhile.max(required.min(lister.capacity()));
    let (end, most) = (0..=last)
        .zip(lister.most_boards())
        .find(|&(_, most)| most > limit)
        .unwrap_or((last.saturating_add(1), f64::INFINITY));
    if end <= last && size.cells() <= SLOW_CENSUS_CELLS && !is_single && lister.has_census_room() {
        return lister.by_census(distances, take).map(|()| last + 1);
    }
    check_distance(lister.goal, lister.metric, last)?;
    if end <= last && most <= required {
        return Err(ScrambleError::TooMany { size });
    }
    if first < end {
        lister.by_search(first..=end - 1, take)?;
    }
    Ok(end)
}

/// The pool of a listing, and the bytes that it holds.
fn listed(listing: Listing, selection: &Selection, mut rng: SeededRng) -> (Pool<'static>, u64) {
    let Listing { distance, len, bytes, board } = listing;
    let scramble = move |number| {
        Ok(Scramble { board: board(number), distance: Some(distance), uniform: true })
    };
    let Some(count) = selection.count.filter(|_| len > 0) else {
        return (Box::new((0..len).map(scramble)), bytes);
    };
    let (distinct, mut drawn) = (selection.distinct, FxHashSet::default());
    let draws = std::iter::repeat_with(move || rng.below(len as usize) as u64)
        .filter(move |&number| !distinct || drawn.insert(number))
        .take(if distinct { count.min(len as usize) } else { count })
        .map(scramble);
    // All that may be drawn from a large layer can take less room than the layer.
    match (count as u64).saturating_mul(size_of::<Scramble>() as u64) {
        ahead if ahead < bytes => (Box::new(draws.collect::<Vec<_>>().into_iter()), ahead),
        _ => (Box::new(draws), bytes),
    }
}

/// Takes a board from each pool in every round, so that any first part of the output is spread
/// evenly too. Each round has a new order, lest every fifth board be of one distance.
fn in_turns<'a>(
    mut pools: Vec<Pool<'a>>,
    mut rng: SeededRng,
) -> impl Iterator<Item = Result<Scramble, ScrambleError>> + use<'a> {
    // The pools before this index have not had their turn.
    let mut waiting = 0;
    std::iter::from_fn(move || {
        while !pools.is_empty() {
            waiting = if waiting == 0 { pools.len() } else { waiting } - 1;
            pools.swap(rng.below(waiting + 1), waiting);
            match pools[waiting].next() {
                None => drop(pools.swap_remove(waiting)),
                scramble => return scramble,
            }
        }
        None
    })
}
