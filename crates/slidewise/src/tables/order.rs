//! The order of a pattern's tiles: which is first, second, ... when the board is read row by row.
//!
//! An order is a `u32` whose nibble `t` is the *place* of tile `t` in that reading. Tiles beyond the
//! pattern's size keep their own number as their place. A sideways move keeps the order.
//!
//! A table gives the orders of one shape a few *blocks* of 128 bits. The bit within the block is the
//! order of tiles 0 to 4 among themselves (120 ways), and the block says where the other tiles
//! stand between them. So a move takes whole blocks to whole blocks, and shuffles their bits.

use crate::lanes::{Scalar, Word};

/// The most tiles in a pattern.
pub(crate) const MAX_TILES: usize = 8;
/// The order at the goal.
pub(crate) const SORTED: u32 = 0x7654_3210;
/// The tiles whose order picks the bit within a block.
pub(crate) const BLOCK_TILES: usize = 5;

const ONES: u32 = 0x1111_1111;
const EIGHTS: u32 = 0x8888_8888;

/// The number of blocks that hold the orders of so many tiles.
pub(crate) fn blocks(tiles: usize) -> usize {
    [1, 6, 6 * 7, 6 * 7 * 8][tiles.saturating_sub(BLOCK_TILES)]
}

/// The number of bits in use in each of those blocks.
pub(crate) fn bits_in_block(tiles: usize) -> usize {
    (1..=tiles.min(BLOCK_TILES)).product()
}

/// 1 in each nibble of `order` that is at least the same nibble of `least`.
#[inline(always)]
fn at_least<W: Word>(order: W, least: W) -> W {
    ((order | EIGHTS) - least) >> 3 & ONES
}

/// The order after the tile in place `from` goes to place `to`, past those in between.
#[inline(always)]
pub(crate) fn moved<W: Word>(order: W, from: W, to: W) -> W {
    let every_from = from * ONES;
    let later = at_least(order, every_from + ONES);
    let mover = at_least(order, every_from) ^ later;
    let closed_up = order - later;
    let pushed_back = at_least(closed_up, to * ONES) & (mover ^ ONES);
    closed_up + pushed_back + mover * (to - from)
}

/// The block and the bit of an order of at most `tiles` tiles.
#[inline(always)]
pub(crate) fn locate<W: Word>(order: W, tiles: usize) -> (W, W) {
    // Digit `t` counts the lower tiles that stand after tile `t`, and is worth `t!`.
    let (mut digits, mut lower) = (W::splat(0), order);
    for _ in 1..tiles {
        lower = lower << 4;
        digits = digits + (at_least(order, lower) ^ ONES);
    }
    let (even, odd) = (digits & 0x0F0F_0F0F, digits >> 4 & 0x0F0F_0F0F);
    // The top byte of each product is a weighted sum: 2 d2 + 24 d4, and d1 + 6 d3.
    let bit = (even * 0x0002_1800 + odd * 0x0106_0000) >> 24;
    let block = (odd >> 16 & 15) + (even >> 24) * 6 + (odd >> 24) * 42;
    (block, bit)
}

/// The order at a block and a bit.
pub(crate) fn at(block: usize, bit: usize) -> u32 {
    let (mut rank, mut order) = (block * bits_in_block(BLOCK_TILES) + bit, Scalar(SORTED));
    for tile in 1..MAX_TILES as u32 {
        let digit = rank as u32 % (tile + 1);
        order = moved(order, Scalar(tile), Scalar(tile - digit));
        rank /= tile as usize + 1;
    }
    order.0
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
        tiles.sort_by_key(|tile| order >> (4 * tile) & 15);
        tiles
    }

    #[test]
    fn every_order_has_its_own_block_and_bit() {
        for tiles in 1..=MAX_TILES {
            for block in 0..blocks(tiles) {
                for bit in 0..bits_in_block(tiles) {
                    let found = locate(Scalar(at(block, bit)), tiles);
                    assert_eq!(found, (Scalar(block as u32), Scalar(bit as u32)));
                }
            }
        }
    }

    #[test]
    fn a_move_takes_one_tile_past_those_in_between() {
        for order in (0..336).map(|block| at(block, block * 7 % 120)) {
            for (from, to) in (0..64).map(|pair| (pair / 8, pair % 8)) {
                let mut expected = reading(order);
                let tile = expected.remove(from as usize);
                expected.insert(to as usize, tile);
                let after = |order| moved(Scalar(order), Scalar(from), Scalar(to)).0;
                assert_eq!(reading(after(order)), expected);
                assert_eq!(changed(order, after(SORTED)), after(order));
            }
        }
    }
}
