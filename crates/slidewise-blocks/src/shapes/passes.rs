//! The search for a solution: one plain breadth-first pass, and then beams of growing width.
//!
//! The plain pass settles every Klotski and Rush Hour of the usual size. A beam keeps only the best
//! nodes of each layer. A solution that it misses goes through a node that it dropped, so the least
//! depth plus estimate among those is a lower bound, and a beam that is wide enough is a proof.

use std::time::Duration;

use super::tree::Tree;
use super::{Estimate, Key, Space};
use crate::cutoff::Cutoff;
use crate::work::{Halt, Work};
use crate::{Limit, Puzzle, Slide, Unsolvable};

/// The plain pass gives up at this many nodes, or after this share of the time.
const PLAIN_NODES: usize = 1 << 20;
const PLAIN_TIME_SHARE: u32 = 4;
const FIRST_WIDTH: usize = 64;
const WIDTH_GROWTH: usize = 4;
/// A beam that has gone this many layers deep is lost, and makes way for a wider one.
const DEEPEST_BEAM: usize = 1000;
/// The nodes that are estimated between two looks at the limits.
const CHUNK: usize = 8192;

#[derive(Clone, Copy)]
struct Pass {
    width: usize,
    most_nodes: usize,
    until: Duration,
}

pub(super) fn search<const N: usize>(
    space: &dyn Space<N>,
    work: &mut Work<'_>,
) -> Result<(), Halt> {
    let (most_nodes, start) = (Tree::<N>::capacity(work.means.memory()), space.key(work.puzzle));
    if let Some(piece) = space.stranded() {
        let label = work.puzzle.label(piece as u16);
        let cause =
            format!("Piece {label} could not get to its place even if it were alone on the board.");
        return Err(Halt::Unsolvable(Unsolvable::because(cause)));
    }
    work.raise(space.estimate(start).bound);
    if work.upper_bound == usize::MAX {
        let until = work.time_limit() / PLAIN_TIME_SHARE;
        let plain = Pass { width: usize::MAX, most_nodes: most_nodes.min(PLAIN_NODES), until };
        if let Err(Halt::Unsolvable(why)) = plain.run(space, start, work) {
            return Err(Halt::Unsolvable(why));
        }
    }
    let mut beam = Pass { width: FIRST_WIDTH, most_nodes, until: Duration::MAX };
    while !work.is_settled() {
        beam.run(space, start, work)?;
        beam.width = beam.width.saturating_mul(WIDTH_GROWTH);
    }
    Ok(())
}

impl Pass {
    fn run<const N: usize>(
        self,
        space: &dyn Space<N>,
        start: Key<N>,
        work: &mut Work<'_>,
    ) -> Result<(), Halt> {
        let mut tree = Tree::new(space, vec![start.min(space.mirror(start))], self.most_nodes);
        // No solution through a dropped node is shorter than this.
        let mut missed = usize::MAX;
        while !tree.layer.is_empty() && !work.is_settled() {
            work.raise(missed.min(tree.depth + 1));
            if missed < usize::MAX && tree.depth >= DEEPEST_BEAM.max(self.width) {
                return Ok(());
            }
            tree.grow(space, &mut |nodes| work.poll(nodes, self.until))?;
            if let Some(goal) = space.find_goal(tree.layer_keys()) {
                work.offer(slides(space, work.puzzle, &tree.path(goal)));
                break;
            }
            if tree.layer.len() > self.width || work.upper_bound < usize::MAX {
                missed = missed.min(self.narrow(space, &mut tree, work)?);
            } else if self.width == usize::MAX {
                tree.forget_old_layers();
            }
        }
        if missed == usize::MAX && work.upper_bound == usize::MAX {
            let cause =
                "A search went through every position that moves can reach, and none is the goal.";
            return Err(Halt::Unsolvable(Unsolvable::because(cause.into())));
        }
        work.raise(missed);
        Ok(())
    }

    /// Drops the nodes of the deepest layer that cannot beat the best solution, and then all but the
    /// most promising. Returns the least length of a better solution through one that was dropped.
    fn narrow<const N: usize>(
        self,
        space: &dyn Space<N>,
        tree: &mut Tree<N>,
        work: &mut Work<'_>,
    ) -> Result<usize, Limit> {
        let mut estimates: Vec<Estimate> = Vec::with_capacity(tree.layer.len());
        for keys in tree.layer_keys().chunks(CHUNK) {
            estimates.extend(keys.iter().map(|&key| space.estimate(key)));
            work.poll(0, self.until)?;
        }
        let (depth, best) = (tree.depth, work.upper_bound);
        let least_length = |estimate: &Estimate| depth + estimate.bound.max(1);
        let hopeful = estimates.iter().filter(|estimate| least_length(estimate) < best);
        let mut cutoff = Cutoff::new(hopeful.map(|estimate| estimate.rank), self.width);
        let mut missed = usize::MAX;
        tree.retain(&mut |index| {
            let length = least_length(&estimates[index]);
            let is_kept = length < best && cutoff.admits(estimates[index].rank);
            if length < best && !is_kept {
                missed = missed.min(length);
            }
            is_kept
        });
        Ok(missed)
    }
}

/// The slides along a path of keys, any of which may be a mirror image.
fn slides<const N: usize>(space: &dyn Space<N>, puzzle: &Puzzle, path: &[Key<N>]) -> Vec<Slide> {
    let (mut position, mut slides) = (puzzle.clone(), Vec::new());
    for &key in path {
        let move_to = |key| {
            let anchors = space.anchors(key, &position);
            let mut moved =
                (0..anchors.len()).filter(|&piece| anchors[piece] != position.anchors[piece]);
            let piece = moved.next().filter(|_| moved.next().is_none())?;
            position.move_to(piece as u16, anchors[piece])
        };
        for slide in
            move_to(key).or_else(|| move_to(space.mirror(key))).expect("a child is one move away")
        {
            position.slide(slide);
            slides.push(slide);
        }
    }
    slides
}
