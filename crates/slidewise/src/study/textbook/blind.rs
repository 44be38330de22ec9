//! The searches that remember every board and know nothing of where the goal lies.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::meter::HeapSize;
use super::{Meter, Outcome, Problem, SearchState, ancestors, path_to};

/// Takes the oldest board, so it meets boards in the order of their distance from the start.
pub(super) fn breadth_first<S: SearchState>(
    problem: &Problem<S>,
    meter: &mut Meter<'_>,
) -> Result<Vec<S>, Outcome> {
    search(problem, meter, VecDeque::pop_front)
}

/// Takes the newest board, so it wanders on for as long as it can. Nothing else differs.
pub(super) fn depth_first<S: SearchState>(
    problem: &Problem<S>,
    meter: &mut Meter<'_>,
) -> Result<Vec<S>, Outcome> {
    search(problem, meter, VecDeque::pop_back)
}

fn search<S: SearchState>(
    problem: &Problem<S>,
    meter: &mut Meter<'_>,
    take: fn(&mut VecDeque<S>) -> Option<S>,
) -> Result<Vec<S>, Outcome> {
    let mut tree = SearchTree::new(&problem.start);
    while !tree.parents.contains_key(&problem.goal) {
        let state = take(&mut tree.frontier).expect("the board is solvable");
        for next in meter.expand(problem, &state, || tree.depth(&state))? {
            tree.add(next, &state);
        }
        meter.hold::<S>(tree.parents.len(), tree.copies(), tree.bytes())?;
    }
    Ok(path_to(&problem.goal, |state| &tree.parents[state]))
}

/// Grows one tree from the start and one from the goal, a whole level at a time, until they touch.
/// Two trees of half the depth are far smaller than one.
pub(super) fn bidirectional<S: SearchState>(
    problem: &Problem<S>,
    meter: &mut Meter<'_>,
) -> Result<Vec<S>, Outcome> {
    let (mut forward, mut backward) =
        (SearchTree::new(&problem.start), SearchTree::new(&problem.goal));
    let mut meeting = (problem.start == problem.goal).then(|| problem.start.clone());
    let meeting = loop {
        if let Some(meeting) = meeting {
            break meeting;
        }
        meeting = if forward.frontier.len() <= backward.frontier.len() {
            grow_level(problem, meter, &mut forward, &backward)?
        } else {
            grow_level(problem, meter, &mut backward, &forward)?
        };
    };
    let mut path = path_to(&meeting, |state| &forward.parents[state]);
    path.extend_from_slice(&ancestors(&meeting, |state| &backward.parents[state])[1..]);
    Ok(path)
}

/// Expands the deepest level of `tree`, and returns the first board that `other` has too.
fn grow_level<S: SearchState>(
    problem: &Problem<S>,
    meter: &mut Meter<'_>,
    tree: &mut SearchTree<S>,
    other: &SearchTree<S>,
) -> Result<Option<S>, Outcome> {
    for _ in 0..tree.frontier.len() {
        let state = tree.frontier.pop_front().expect("the level is not used up");
        let mut meeting = None;
        for next in meter.expand(problem, &state, || tree.depth(&state))? {
            if other.parents.contains_key(&next) {
                meeting = Some(next.clone());
            }
            tree.add(next, &state);
        }
        let states = tree.parents.len() + other.parents.len();
        meter.hold::<S>(states, tree.copies() + other.copies(), tree.bytes() + other.bytes())?;
        if meeting.is_some() {
            return Ok(meeting);
        }
    }
    Ok(None)
}

/// The boards that a search has seen.
struct SearchTree<S> {
    /// The board from which each was first reached. The root is its own parent.
    parents: FxHashMap<S, S>,
    /// Those that are not yet expanded, oldest first.
    frontier: VecDeque<S>,
}

impl<S: SearchState> SearchTree<S> {
    fn new(root: &S) -> Self {
        let mut tree = Self { parents: FxHashMap::default(), frontier: VecDeque::new() };
        tree.add(root.clone(), root);
        tree
    }

    /// Adds a board, unless it has been seen before.
    fn add(&mut self, state: S, parent: &S) {
        if let Entry::Vacant(entry) = self.parents.entry(state) {
            self.frontier.push_back(entry.key().clone());
            entry.insert(parent.clone());
        }
    }

    /// The moves from the root to a board.
    fn depth(&self, state: &S) -> usize {
        ancestors(state, |state| &self.parents[state]).len() - 1
    }

    fn copies(&self) -> usize {
        2 * self.parents.len() + self.frontier.len()
    }

    fn bytes(&self) -> usize {
        self.parents.bytes() + self.frontier.bytes()
    }
}
