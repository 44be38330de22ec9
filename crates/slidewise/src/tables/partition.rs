//! Splits the tiles into patterns, for any size and any home of the blank.
//!
//! Tiles whose homes are close get in each other's way most, so compact groups make strong tables.
//! The result depends on nothing but the arguments, which keeps cached tables in use.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::puzzle::Size;

/// For each pattern, a bit for the home of each of its tiles; in ascending order.
pub(crate) type Partition = Vec<u32>;

/// Random starts for the local search. More find no better partition of up to 25 cells.
const STARTS_PER_PATTERN: usize = 24;

/// Distinct partitions into groups of the given sizes, the most compact first.
pub(crate) fn compact(size: Size, blank_home: usize, groups: &[usize]) -> Vec<Partition> {
    let homes: Vec<usize> = (0..size.cells()).filter(|&cell| cell != blank_home).collect();
    let places: Vec<_> = homes.iter().map(|&home| size.row_column(home)).collect();
    let squared = |a: (usize, usize), b: (usize, usize)| {
        (a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2)) as i32
    };
    let apart: Vec<Vec<i32>> =
        places.iter().map(|&a| places.iter().map(|&b| squared(a, b)).collect()).collect();
    let mut labels: Vec<usize> =
        (0..groups.len()).flat_map(|group| vec![group; groups[group]]).collect();
    let mut random = SplitMix64::seed_from_u64(0);
    let mut found = Vec::new();
    for _ in 0..STARTS_PER_PATTERN * groups.len() {
        for tile in 1..labels.len() {
            labels.swap(tile, random.next_u32() as usize % (tile + 1));
        }
        let spread = tighten(&mut labels, &apart, groups.len());
        let mut partition = vec![0; groups.len()];
        homes.iter().zip(&labels).for_each(|(home, &group)| partition[group] |= 1 << home);
        tiny_sort::stable::sort(&mut partition);
        found.push((spread, partition));
    }
    tiny_sort::stable::sort(&mut found);
    found.dedup();
    found.into_iter().map(|(_, partition)| partition).collect()
}

/// Swaps tiles between groups while that lowers the sum of squared distances within groups, and
/// returns that sum.
fn tighten(labels: &mut [usize], apart: &[Vec<i32>], groups: usize) -> i32 {
    // For each group and tile, the sum of the tile's squared distances to the group's members.
    let mut pull = vec![vec![0; labels.len()]; groups];
    for (tile, &group) in labels.iter().enumerate() {
        pull[group].iter_mut().zip(&apart[tile]).for_each(|(sum, apart)| *sum += apart);
    }
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for (a, b) in (0..apart.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let (of_a, of_b) = (labels[a], labels[b]);
            if of_a != of_b
                && pull[of_b][a] + pull[of_a][b] - 2 * apart[a][b] < pull[of_a][a] + pull[of_b][b]
            {
                for (tile, (to_a, to_b)) in apart[a].iter().zip(&apart[b]).enumerate() {
                    pull[of_a][tile] += to_b - to_a;
                    pull[of_b][tile] += to_a - to_b;
                }
                labels.swap(a, b);
                improved = true;
            }
        }
    }
    labels.iter().enumerate().map(|(tile, &group)| pull[group][tile]).sum()
}
