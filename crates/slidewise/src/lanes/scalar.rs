//! A single word. It defines what every operation means.

use super::{CHOOSE, Small, Sources, Word, operators};
use crate::platform::prefetch;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scalar(pub u32);

operators!([] Scalar, |a, b|
    Add add Self(a.0.wrapping_add(b.0)),
    Sub sub Self(a.0.wrapping_sub(b.0)),
    Mul mul Self(a.0.wrapping_mul(b.0)),
    BitAnd bitand Self(a.0 & b.0),
    BitOr bitor Self(a.0 | b.0),
    BitXor bitxor Self(a.0 ^ b.0),
);

/// For bits 0-7, 8-15 and 16-24 of a set, and for each number of lower bits in it: what they add to
/// the rank, above four bits for what they add to that number.
static RANKS: [[[u32; 512]; 16]; 3] = {
    let (mut table, mut at) = ([[[0; 512]; 16]; 3], 0_usize);
    while at < 3 * 9 * 512 {
        let (part, lower, bits) = (at / (9 * 512), at / 512 % 9, at % 512);
        let count = lower + bits.count_ones() as usize;
        if bits > 0 && count <= 8 {
            let highest = bits.ilog2() as usize;
            let others = table[part][lower][bits ^ 1 << highest];
            table[part][lower][bits] = others + (CHOOSE[count][8 * part + highest] << 4) + 1;
        }
        at += 1;
    }
    table
};

impl Word for Scalar {
    type Mask = bool;
    type Request<'a> = &'a u32;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn shift_left(self, by: Self) -> Self {
        Self(self.0.unbounded_shl(by.0))
    }

    #[inline(always)]
    fn shift_right(self, by: Self) -> Self {
        Self(self.0.unbounded_shr(by.0))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones())
    }

    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }

    #[inline(always)]
    fn below(self, other: Self) -> bool {
        self.0.cast_signed() < other.0.cast_signed()
    }

    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(mask, yes, no)
    }

    #[inline(always)]
    fn look_up(self, table: &Small) -> Self {
        Self(table[self.0 as usize % 32])
    }

    #[inline(always)]
    fn subset_rank(self, _: usize) -> Self {
        let mut sum = RANKS[0][0][self.0 as usize & 255];
        sum += RANKS[1][sum as usize & 15][self.0 as usize >> 8 & 255];
        sum += RANKS[2][sum as usize & 15][self.0 as usize >> 16 & 511];
        Self(sum >> 4)
    }

    #[inline(always)]
    fn request<'a>(sources: &Sources<'a>, which: Self, index: Self) -> &'a u32 {
        sources.entry(which.0, index.0)
    }

    #[inline(always)]
    fn prefetch(request: &&u32) {
        prefetch(*request);
    }

    #[inline(always)]
    fn receive(request: &&u32) -> Self {
        Self(**request)
    }
}
