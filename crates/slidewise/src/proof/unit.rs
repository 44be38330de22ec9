//! Units of proof, as they travel to a worker and back. `docs/proofs.md` describes the format.

use std::hash::Hasher;
use std::time::Duration;

use twox_hash::XxHash3_64;

use super::bounds::Bounds;
use super::branch::{Branch, read_moves, write_moves};
use super::report::Counts;
use crate::Error;
use crate::puzzle::{Board, Metric, Position, Size};

/// It stands for the fields, and for all that gives a branch its meaning.
const VERSION: u64 = 2;

/// Workers that search the units of a proof. See [`Options::cluster`](crate::Options::cluster).
///
/// It only carries units to [`Solver::search_unit`](crate::Solver::search_unit), and the outcomes
/// back. They may come in any order, late or twice. A unit that it loses holds the proof up, so it
/// should try that one again, or else cancel the work.
pub trait Cluster: Send + Sync {
    /// How many units it can search at once just now. It guides only their size.
    fn threads(&self) -> usize;

    /// Starts the search of some units, and returns without waiting for it.
    fn submit(&self, units: Vec<Unit>);

    /// The next outcome, if one comes within `timeout`.
    fn receive(&self, timeout: Duration) -> Option<UnitOutcome>;

    /// Gives up the units whose outcomes have not come. They are no longer needed.
    fn withdraw(&self);
}

/// Some subtrees of one iteration of one board's proof. Any solver on any machine can search it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Unit {
    version: u64,
    /// The position: its size, the blank's cell, and the home of what stands in each cell.
    width: usize,
    height: usize,
    blank: usize,
    homes: Vec<u16>,
    threshold: usize,
    branches: Vec<String>,
    pub(crate) plan: UnitPlan,
}

/// Advice on how to search a unit. Its outcome is as true if a worker does otherwise.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct UnitPlan {
    pub tables: TableChoice,
    /// After so many nodes, what is left of it should go back to be split.
    pub node_limit: u64,
}

/// Some of the [views](crate::tables::Family::views) with so many tiles in a pattern.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TableChoice {
    pub tiles: usize,
    pub views: Vec<usize>,
}

/// What the search of a [`Unit`] has shown. It counts for no other unit.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct UnitOutcome {
    /// The unit's [key](Unit::key).
    pub(super) unit: u64,
    finding: Finding,
    pub(crate) nodes: u64,
    pub(super) generated: u64,
    /// The time of the search, without that for its tables.
    pub(crate) seconds: f64,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
enum Finding {
    Refuted,
    Solved(String),
    /// All is refuted but these branches.
    Open(Vec<String>),
}

impl Unit {
    pub(super) fn new(root: &Position, threshold: usize, open: &[Branch], plan: UnitPlan) -> Self {
        Self {
            version: VERSION,
            width: root.size.width(),
            height: root.size.height(),
            blank: root.blank,
            homes: root.homes.to_vec(),
            threshold,
            branches: open.iter().map(Branch::to_string).collect(),
            plan,
        }
    }

    /// A hash of all that an outcome speaks of. A worker takes it from the unit as that arrived.
    pub(super) fn key(&self) -> u64 {
        let mut hasher = XxHash3_64::with_seed(self.version);
        let numbers = [self.width, self.height, self.blank, self.threshold].map(|it| it as u64);
        let numbers = numbers.into_iter().chain(self.homes.iter().map(|&home| home.into()));
        numbers.for_each(|number| hasher.write(&number.to_le_bytes()));
        hasher.write(self.branches.join("\n").as_bytes());
        hasher.finish()
    }

    /// Bounds at its threshold, of which its branches are open.
    pub(crate) fn bounds(&self) -> Result<Bounds, Error> {
        if self.version != VERSION {
            return Err(Error::Unit("another release of slidewise made it"));
        }
        let read = || {
            let size = Size::new(self.width, self.height).ok()?;
            Board::new(size, self.homes.iter().copied()).ok()?;
            self.homes.get(self.blank)?;
            let root = Position { size, homes: self.homes[..].into(), blank: self.blank };
            let is_searchable = root.reduced().0 == root && self.threshold < u16::MAX.into();
            let open = read_branches(&self.branches, &root, self.threshold)?;
            let mut bounds = Bounds::at_threshold(root, Metric::Single, self.threshold);
            bounds.open = open;
            is_searchable.then_some(bounds)
        };
        read().ok_or(Error::Unit("it is damaged"))
    }

    /// The outcome of a search that began with its [`bounds`](Self::bounds), and has left these.
    pub(crate) fn outcome(&self, bounds: &Bounds, elapsed: Duration) -> UnitOutcome {
        let finding = match bounds.moves() {
            Some(moves) => Finding::Solved(write_moves(moves.iter().copied())),
            None if bounds.lower() > self.threshold => Finding::Refuted,
            None if bounds.open.is_empty() => Finding::Open(self.branches.clone()),
            None => Finding::Open(bounds.open.iter().map(Branch::to_string).collect()),
        };
        let (Counts { nodes, generated }, seconds) = (bounds.counts(), elapsed.as_secs_f64());
        UnitOutcome { unit: self.key(), finding, nodes, generated, seconds }
    }
}

impl UnitOutcome {
    /// Offers its solution, if any, to the bounds of its iteration. Returns the branches that it
    /// leaves open, or `None` if it is damaged.
    pub(super) fn apply(&self, iteration: &mut Bounds) -> Option<Vec<Branch>> {
        match &self.finding {
            Finding::Refuted => Some(Vec::new()),
            Finding::Open(open) => read_branches(open, &iteration.position, iteration.lower()),
            Finding::Solved(moves) => {
                let moves = read_moves(moves)?;
                let solves = iteration.position.after(&moves)?.is_solved();
                (solves && iteration.offer(moves)).then(Vec::new)
            }
        }
    }
}

/// One branch or more. An empty list is damage, and must pass neither for nothing nor for everything.
fn read_branches(texts: &[String], root: &Position, threshold: usize) -> Option<Vec<Branch>> {
    let read = |text: &String| Branch::read(text, root, Metric::Single, threshold);
    texts.iter().map(read).collect::<Option<Vec<_>>>().filter(|branches| !branches.is_empty())
}
