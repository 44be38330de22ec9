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
    fn subset_rank(self, most: usize) -> Self {
        let (mut bits, mut rank) = (self.0, 0);
        for choose in &CHOOSE[1..=most] {
            // An empty set has 32 trailing zeros, and nothing can be chosen from 0.
            rank += choose[bits.trailing_zeros() as usize % 32];
            bits &= bits.wrapping_sub(1);
        }
        Self(rank)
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
