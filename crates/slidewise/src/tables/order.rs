//! The order of a pattern's tiles: which is first, second, ... when the board is read row by row.
//!
//! An order is a `u32` whose nibble `t` is the *place* of tile `t` in that reading. Tiles beyond the
//! pattern's size keep their own number as their place. A sideways move keeps the order.
//!
//! Its *rank* has a digit for each tile `t`, which counts the lower tiles that stand after it and is
//! worth `t!`. A *block* is a run of 120 ranks, which differ only in the order of tiles 0 to 4 among
//! themselves. So a move takes whole blocks to whole blocks, and shuffles each one's members.

/// The most tiles in a pattern.
pub(crate) const MAX_TILES: usize = 8;
/// The order at the goal.
pub(crate) const SORTED: u32 = 0x7654_3210;
/// The orders in a block, which are kept as the low bits of a `u128`.
pub(crate) const BLOCK: usize = 120;

const ONES: u32 = 0x1111_1111;
const EIGHTS: u32 = 0x8888_8888;

/// The number of orders of so many tiles.
pub(crate) fn count(tiles: usize) -> usize {
    (1..=tiles).product()
}

/// The number of blocks that hold the orders of so many tiles.
pub(crate) fn blocks(tiles: usize) -> usize {
    count(tiles).div_ceil(BLOCK)
}

/// 1 in each nibble of `order` that is at least the same nibble of `least`.
#[inline(always)]
fn at_least(order: u32, least: u32) -> u32 {
    ((order | EIGHTS) - least) >> 3 & ONES
}

/// The order after the tile in place `from` goes to place `to`, past those in between.
#[inline(always)]
pub(crate) fn moved(order: u32, from: u32, to: u32) -> u32 {
    let later = at_least(order, (from + 1) * ONES);
    let mover = at_least(order, from * ONES) ^ later;
    let closed_up = order - later;
    let pushed_back = at_least(closed_up, to * ONES) & (mover ^ ONES);
    closed_up + pushed_back + mover * to - mover * from
}

#[inline(always)]
pub(crate) fn rank(order: u32) -> usize {
    let digits: u32 = (1..MAX_TILES).map(|by| at_least(order, order << (4 * by)) ^ ONES).sum();
    (1..MAX_TILES)
        .rev()
        .fold(0, |rank, tile| rank * (tile + 1) + (digits >> (4 * tile) & 15) as usize)
}

/// What the rank gains when a tile goes from just before another to just after it, by the numbers of
/// the two. Those from [`MAX_TILES`] on stand for another pattern's tiles.
const RANK_CHANGES: [[i16; 16]; MAX_TILES] = {
    let (mut changes, mut higher, mut worth) = ([[0; 16]; MAX_TILES], 1, 1);
    while higher < MAX_TILES {
        worth *= higher as i16;
        let mut lower = 0;
        while lower < higher {
            (changes[lower][higher], changes[higher][lower]) = (worth, -worth);
            lower += 1;
        }
        higher += 1;
    }
    changes
};

#[inline(always)]
pub(crate) fn rank_change(tile: usize, other: usize) -> i16 {
    RANK_CHANGES[tile % MAX_TILES][other % 16]
}

/// The order that has a rank.
pub(crate) fn unrank(mut rank: usize) -> u32 {
    let mut order = SORTED;
    for tile in 1..MAX_TILES {
        order = moved(order, tile as u32, (tile - rank % (tile + 1)) as u32);
        rank /= tile + 1;
    }
    order
}

/// The order after the moves that would take [`SORTED`] to `change`.
pub(crate) fn changed(order: u32, change: u32) -> u32 {
    (0..32)
        .step_by(4)
        .fold(0, |result, at| result | (change >> (4 * (order >> at & 15)) & 15) << at)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tiles in reading order.
    fn reading(order: u32) -> Vec<u32> {
        let mut tiles: Vec<u32> = (0..8).collect();
        tiny_sort::stable::sort_by_key(&mut tiles, |tile| order >> (4 * tile) & 15);
        tiles
    }

    #[test]
    fn every_order_has_its_own_rank() {
        assert!((0..count(MAX_TILES)).all(|number| rank(unrank(number)) == number));
    }

    #[test]
    fn a_move_takes_one_tile_past_those_in_between() {
        for order in (0..count(MAX_TILES)).step_by(127).map(unrank) {
            for (from, to) in (0..64).map(|pair| (pair / 8, pair % 8)) {
                let mut expected = reading(order);
                let tile = expected.remove(from as usize);
                expected.insert(to as usize, tile);
                let after = moved(order, from, to);
                assert_eq!(reading(after), expected);
                assert_eq!(changed(order, moved(SORTED, from, to)), after);
                if to == from + 1 {
                    let change = rank_change(tile as usize, expected[from as usize] as usize);
                    assert_eq!(rank(after) as isize - rank(order) as isize, isize::from(change));
                }
            }
        }
    }
}
