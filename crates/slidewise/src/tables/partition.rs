//! Splits the tiles into patterns, for any size and any home of the blank.
//!
//! Tiles whose homes are close get in each other's way most, so compact groups make strong tables.
//! The result depends on nothing but the arguments, which keeps cached tables in use.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::subset::{bits, subsets};
use crate::puzzle::Size;

/// For each pattern, a bit for the home of each of its tiles; in ascending order.
pub(crate) type Partition = Vec<u32>;

/// Random starts for the local search. More find no better partition of up to 25 cells.
const STARTS_PER_PATTERN: usize = 24;
/// What a pair of neighbours in one pattern is worth to a variant, in squared distances.
const BOND: i32 = 50;

/// The square of the straight distance between two cells.
fn squared(size: Size, a: usize, b: usize) -> i32 {
    let (a, b) = (size.row_column(a), size.row_column(b));
    (a.0.abs_diff(b.0).pow(2) + a.1.abs_diff(b.1).pow(2)) as i32
}

/// The partitions that split the tiles of two of a partition's patterns in another way, the most
/// promising first. Each needs just two more tables.
///
/// The best keep most pairs of neighbours together, and the tiles beside the blank's home, one of
/// which makes the last move. Other compact partitions make trees several times as large.
pub(crate) fn variants(size: Size, blank_home: usize, partition: &[u32]) -> Vec<Partition> {
    let beside_blank = |home| size.steps(home, blank_home) == 1;
    let last_move_bond = 2 * BOND / (size.moves(blank_home).count() as i32 - 1);
    let weakness = |homes: u32| -> i32 {
        let of_pair = |a: usize, b: usize| match squared(size, a, b) {
            1 => 1 - BOND,
            apart if beside_blank(a) && beside_blank(b) => apart - last_move_bond,
            apart => apart,
        };
        bits(homes)
            .flat_map(|a| bits(homes % (1 << a)).map(move |b| of_pair(a as usize, b as usize)))
            .sum()
    };
    let mut found = Vec::new();
    for (a, b) in (0..partition.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let both = partition[a] | partition[b];
        let homes = Vec::from_iter(bits(both));
        let before = weakness(partition[a]) + weakness(partition[b]);
        for chosen in subsets(homes.len(), partition[a].count_ones() as usize) {
            let mut variant = partition.to_vec();
            variant[a] = bits(chosen).map(|index| 1 << homes[index as usize]).sum();
            variant[b] = both ^ variant[a];
            if !partition.contains(&variant[a]) {
                let change = weakness(variant[a]) + weakness(variant[b]) - before;
                tiny_sort::stable::sort(&mut variant);
                found.push((change, variant));
            }
        }
    }
    tiny_sort::stable::sort(&mut found);
    found.dedup();
    found.into_iter().map(|(_, variant)| variant).collect()
}

/// Distinct partitions into groups of the given sizes, the most compact first.
pub(crate) fn compact(size: Size, blank_home: usize, groups: &[usize]) -> Vec<Partition> {
    let homes: Vec<usize> = (0..size.cells()).filter(|&cell| cell != blank_home).collect();
    let apart: Vec<Vec<i32>> =
        homes.iter().map(|&a| homes.iter().map(|&b| squared(size, a, b)).collect()).collect();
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::size;

    #[test]
    fn variants_are_all_other_ways_to_split_two_patterns() {
        let (size, blank_home) = (size(3, 4), 4);
        let first = &compact(size, blank_home, &[4, 4, 3])[0];
        let all = variants(size, blank_home, first);
        // Two groups of four split in 35 ways, and so does either with the group of three.
        assert_eq!(all.len(), 3 * (35 - 1));
        for variant in all {
            assert_eq!(variant.iter().fold(0, |all, homes| all ^ homes), 0xFFF ^ 1 << blank_home);
            assert_eq!(variant.iter().map(|homes| homes.count_ones()).product::<u32>(), 4 * 4 * 3);
            assert_eq!(variant.iter().filter(|homes| first.contains(homes)).count(), 1);
        }
    }
}
