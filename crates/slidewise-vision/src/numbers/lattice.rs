//! Finds marks that stand in rows and columns, under any perspective. Titles and timers do not.

use std::collections::HashSet;
use std::ops::Range;

use super::marks::{Mark, are_alike};
use crate::MAX_SIDE;
use crate::geometry::{Homography, Point, median, point};

/// How far apart neighbours may be, in digit heights.
const SPACING: Range<f32> = 0.75..16.0;
/// The cosine of the widest angle between a row or a column and its expected direction.
const LEAST_ALIGNMENT: f32 = 0.77;
/// Lattices start only from so many of the likeliest marks.
const MAX_SEEDS: usize = 150;
/// This keeps the first few marks from implying a wild perspective.
const STIFFNESS: f64 = 0.15;
/// A lattice may take in a line of clutter on each side of the largest board.
const MAX_SPAN: i32 = MAX_SIDE as i32 + 2;
/// A number is read at most so many digit heights from its mark, towards its node.
const MOST_PULL: f32 = 0.25;

/// A column and a row.
pub(super) type LatticeIndex = (i32, i32);

/// Marks at the nodes of a grid.
pub(super) struct Lattice {
    /// Takes nodes to pixels.
    pub map: Homography,
    /// The height of a digit, as a share of the step between rows.
    pub digit_share: f32,
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    pub marks: Vec<(LatticeIndex, Mark)>,
}

pub(super) fn place((column, row): LatticeIndex) -> Point {
    point(column as f32, row as f32)
}

/// The nodes of a rectangle, in reading order.
pub(super) fn nodes(columns: Range<i32>, rows: Range<i32>) -> impl Iterator<Item = LatticeIndex> {
    rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
}

/// The lattices among `marks` whose rows run roughly towards `right`, the fullest first.
pub(super) fn find(marks: &[Mark], right: Point) -> Vec<Lattice> {
    let mut lattices = Vec::new();
    // Pairs of marks that are already side by side, and one above the other, in some lattice.
    let mut joined = HashSet::new();
    for seed in 0..marks.len().min(MAX_SEEDS) {
        let below = neighbours(marks, seed, right.turned());
        for (beside, column) in neighbours(marks, seed, right) {
            for &(under, row) in &below {
                if joined.contains(&(seed, beside, (column, 0)))
                    && joined.contains(&(seed, under, (0, row)))
                {
                    continue;
                }
                let mut members = vec![((0, 0), seed), ((column, 0), beside), ((0, row), under)];
                let Some(lattice) = grow(marks, &mut members) else { continue };
                for &(from, a) in &members {
                    let steps =
                        members.iter().map(|&(to, b)| (a, b, (to.0 - from.0, to.1 - from.1)));
                    joined.extend(steps.filter(|(_, _, (x, y))| x.abs() + y.abs() == 1));
                }
                lattices.push((lattice.fullness(), lattice));
            }
        }
    }
    tiny_sort::stable::sort_by(&mut lattices, |a, b| b.0.total_cmp(&a.0));
    lattices.into_iter().map(|(_, lattice)| lattice).collect()
}

/// The two marks that lie most nearly next to `seed` along an axis, each with its side: 1 or -1.
fn neighbours(marks: &[Mark], seed: usize, axis: Point) -> Vec<(usize, i32)> {
    let Mark { centre, height, .. } = marks[seed];
    let mut near = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        let step = mark.centre - centre;
        let (distance, along) = (step.length(), step.dot(axis));
        if are_alike(height, mark.height)
            && SPACING.contains(&(distance / height))
            && along.abs() > LEAST_ALIGNMENT * distance
        {
            let remoteness = (distance + step.cross(axis).abs()) / mark.score.sqrt();
            near.push((remoteness, index, along.signum() as i32));
        }
    }
    tiny_sort::stable::sort_by(&mut near, |a, b| a.0.total_cmp(&b.0));
    near.into_iter().take(2).map(|(_, index, side)| (index, side)).collect()
}

/// Adds the marks that stand where the `members` so far predict, until there are no more.
fn grow(marks: &[Mark], members: &mut Vec<(LatticeIndex, usize)>) -> Option<Lattice> {
    loop {
        let lattice =
            Lattice::through(members.iter().map(|&(node, index)| (node, marks[index])).collect())?;
        let known = members.len();
        for node in nodes(widened(&lattice.columns), widened(&lattice.rows)) {
            let reach = |&(other, _): &(LatticeIndex, usize)| {
                (other.0 - node.0).abs().max((other.1 - node.1).abs())
            };
            if members[..known].iter().map(reach).min() != Some(1) {
                continue;
            }
            if let Some(index) = lattice.mark_at(node, marks)
                && members.iter().all(|&(_, member)| member != index)
            {
                members.push((node, index));
            }
        }
        if members.len() == known {
            return Some(lattice);
        }
    }
}

/// The range with one more on each side, unless it is as long as any board needs.
pub(super) fn widened(range: &Range<i32>) -> Range<i32> {
    if range.end - range.start < MAX_SPAN { range.start - 1..range.end + 1 } else { range.clone() }
}

impl Lattice {
    /// The lattice that fits `marks` best, unless it is too skewed to be a board.
    pub fn through(marks: Vec<(LatticeIndex, Mark)>) -> Option<Self> {
        let pairs: Vec<_> = marks.iter().map(|&(node, mark)| (place(node), mark.centre)).collect();
        let map = Homography::fit(&pairs, STIFFNESS)?;
        let span = |axis: fn(LatticeIndex) -> i32| {
            let values = || marks.iter().map(|&(node, _)| axis(node));
            Some(values().min()?..values().max()? + 1)
        };
        let (columns, rows) = (span(|node| node.0)?, span(|node| node.1)?);
        let share =
            |&(node, mark): &(LatticeIndex, Mark)| mark.height / map.steps(place(node))[1].length();
        let digit_share = median(marks.iter().map(share));
        let [right, down] = map.steps(place(marks[0].0));
        let is_square_enough = right.unit().cross(down.unit()) > 0.65
            && (0.25..6.0).contains(&(right.length() / down.length()));
        is_square_enough.then_some(Self { map, digit_share, columns, rows, marks })
    }

    /// The lattice with a line between every two, if that makes its cells square. The finder may
    /// have missed a whole row or column.
    pub fn halved(&self) -> Option<Self> {
        let [right, down] = self.map.steps(place(self.marks[0].0)).map(Point::length);
        let (columns, rows) = if right > down { (2, 1) } else { (1, 2) };
        let fits = columns * self.columns.len() as i32 <= MAX_SPAN
            && rows * self.rows.len() as i32 <= MAX_SPAN;
        if !fits || !(1.8..2.25).contains(&(right.max(down) / right.min(down))) {
            return None;
        }
        Self::through(
            self.marks.iter().map(|&((x, y), mark)| ((x * columns, y * rows), mark)).collect(),
        )
    }

    /// Whether all of another lattice's marks are in this one, in the same arrangement.
    pub fn contains(&self, other: &Self) -> bool {
        let shift = |&((column, row), mark): &(LatticeIndex, Mark)| {
            let (node, _) = self.marks.iter().find(|(_, own)| own.centre == mark.centre)?;
            Some((node.0 - column, node.1 - row))
        };
        shift(&other.marks[0])
            .is_some_and(|first| other.marks.iter().all(|mark| shift(mark) == Some(first)))
    }

    /// The mark that stands nearest to a node, if any is near enough.
    fn mark_at(&self, node: LatticeIndex, marks: &[Mark]) -> Option<usize> {
        let (centre, [right, down]) = (self.map.apply(place(node)), self.map.steps(place(node)));
        let height = self.digit_share * down.length();
        // In cells. Numbers that are set flush left or right stray further along a row.
        let slack_x = (0.1 + 0.5 * height / right.length()).min(0.35);
        let slack_y = (0.1 + 0.3 * self.digit_share).min(0.3);
        let area = right.cross(down);
        let miss = |mark: &Mark| {
            let off = mark.centre - centre;
            point(off.cross(down) / slack_x, right.cross(off) / slack_y).length() / area
        };
        // Most marks are far away, which is quick to see.
        let reach = slack_x * right.length() + slack_y * down.length();
        let near = (0..marks.len()).filter(|&at| {
            let (mark, off) = (&marks[at], marks[at].centre - centre);
            off.dot(off) <= reach * reach
                && are_alike(height, mark.height)
                && (0.0..1.0).contains(&miss(mark))
        });
        let rank = |&at: &usize| miss(&marks[at]) - marks[at].score;
        near.min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    /// The marks' scores, less something for each gap. A slanted lattice through the same marks has
    /// more gaps.
    fn fullness(&self) -> f32 {
        let gaps = self.columns.len() * self.rows.len() - self.marks.len();
        self.marks.iter().map(|(_, mark)| mark.score).sum::<f32>() - 0.15 * gaps as f32
    }

    /// Where the number at a node stands, as [`labels::read`](super::labels::read) takes it.
    pub fn frame(&self, node: LatticeIndex) -> Homography {
        let mark = self.marks.iter().find(|(other, _)| *other == node);
        let [right, down] = self.map.steps(place(node));
        let (on_node, height) = (self.map.apply(place(node)), self.digit_share * down.length());
        // A mark that is a little off its node was mostly found inexactly. One that is far off was
        // written there.
        let centre = mark.map_or(on_node, |(_, mark)| {
            let off = on_node - mark.centre;
            mark.centre + off * (MOST_PULL * height / off.length()).min(0.7)
        });
        // On a screen, oblong cells have ordinary digits. In a photo they are mostly square cells
        // seen at a slant, whose digits are squeezed as much.
        let is_photo = right.unit().y.abs() + down.unit().x.abs() > 0.06;
        let squeeze = if is_photo { (right.length() / down.length()).clamp(0.6, 1.5) } else { 1.0 };
        Homography::affine(centre, right.unit() * (height * squeeze), down.unit() * height)
    }
}
