//! Lanes in two AVX2 registers. `docs/performance.md` has the gain over the portable lanes.
//!
//! The invariant of this module: `Avx2` is private, and only [`run`] hands it to a kernel, so its
//! methods run only on a processor with the features that [`is_available`] checks.

use std::arch::x86_64::*;

use bytemuck::must_cast;

use super::portable::Portable;
use super::{BitShuffle, Kernel, Lanes, Raw, Small, Sources, WIDTH, Word, operators};

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

/// Calls an intrinsic that touches no memory on each half of its operands.
macro_rules! halves {
    ($intrinsic:expr, $($operand:expr),+) => {
        // SAFETY: the processor has it, by the module's invariant.
        unsafe { Avx2([$intrinsic($($operand.0[0]),+), $intrinsic($($operand.0[1]),+)]) }
    };
}

operators!([] Avx2, |a, b|
    Add add halves!(_mm256_add_epi32, a, b),
    Sub sub halves!(_mm256_sub_epi32, a, b),
    Mul mul halves!(_mm256_mullo_epi32, a, b),
    BitAnd bitand halves!(_mm256_and_si256, a, b),
    BitOr bitor halves!(_mm256_or_si256, a, b),
    BitXor bitxor halves!(_mm256_xor_si256, a, b),
);

impl Avx2 {
    /// For the operations that AVX2 has no quick instruction for.
    #[inline(always)]
    fn portable(self) -> Portable {
        Portable(must_cast(self.0))
    }

    /// Lane `i` becomes `from[self[i] % 8]`.
    #[inline(always)]
    fn pick_of_eight(self, from: &[u32; 8]) -> Self {
        let from = Self([must_cast(*from); 2]);
        halves!(_mm256_permutevar8x32_epi32, from, self)
    }

    /// The top bit of each byte.
    #[inline(always)]
    fn signs(self) -> u64 {
        // SAFETY: the processor has it, by the module's invariant.
        let [low, high] =
            unsafe { [_mm256_movemask_epi8(self.0[0]), _mm256_movemask_epi8(self.0[1])] };
        u64::from(low.cast_unsigned()) | u64::from(high.cast_unsigned()) << 32
    }

    /// 0xFF in each byte that has none of the bits of `masks`.
    #[inline(always)]
    fn lacks(self, masks: Self) -> Self {
        let (common, zero) = (self & masks, Self::splat(0));
        halves!(_mm256_cmpeq_epi8, common, zero)
    }
}

impl Word for Avx2 {
    type Mask = Self;
    type Request<'a> = [&'a u32; WIDTH];

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self::load(&[value; WIDTH])
    }

    #[inline(always)]
    fn shift_left(self, by: Self) -> Self {
        halves!(_mm256_sllv_epi32, self, by)
    }

    #[inline(always)]
    fn shift_right(self, by: Self) -> Self {
        halves!(_mm256_srlv_epi32, self, by)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self::load(&self.portable().count_ones().0)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        halves!(_mm256_cmpeq_epi32, self, other)
    }

    #[inline(always)]
    fn below(self, other: Self) -> Self {
        halves!(_mm256_cmpgt_epi32, other, self)
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        halves!(_mm256_blendv_epi8, no, yes, mask)
    }

    #[inline(always)]
    fn look_up(self, table: &Small) -> Self {
        let table = table.as_chunks().0;
        Self::select((self << 27).below(Self::splat(0)), self.pick(&table[1]), self.pick(&table[0]))
    }

    #[inline(always)]
    fn subset_rank(self, most: usize) -> Self {
        Self::load(&self.portable().subset_rank(most).0)
    }

    #[inline(always)]
    fn request<'a>(sources: &Sources<'a>, which: Self, index: Self) -> [&'a u32; WIDTH] {
        let Raw { low, high, lasts, .. } = &sources.raw;
        // Each permutation takes `which` modulo 8, so each index is clamped to its own table.
        let last = which.pick_of_eight(&lasts.as_chunks().0[0]);
        let index = halves!(_mm256_min_epu32, index, last);
        // Unpacking interleaves the quarters of a register, so they are first put the other way.
        let order = Self::load(&[0, 1, 4, 5, 2, 3, 6, 7, 0, 1, 4, 5, 2, 3, 6, 7]);
        let which = halves!(_mm256_permutevar8x32_epi32, which, order);
        let index = halves!(_mm256_permutevar8x32_epi32, index, order);
        let (low, high) = (which.pick_of_eight(low), which.pick_of_eight(high));
        let starts =
            [halves!(_mm256_unpacklo_epi32, low, high), halves!(_mm256_unpackhi_epi32, low, high)];
        let (low, high) = (index << 2, index >> 30);
        let offsets =
            [halves!(_mm256_unpacklo_epi32, low, high), halves!(_mm256_unpackhi_epi32, low, high)];
        let Self([a, c]) = halves!(_mm256_add_epi64, starts[0], offsets[0]);
        let Self([b, d]) = halves!(_mm256_add_epi64, starts[1], offsets[1]);
        // SAFETY: each address is that of an entry of a table in `sources`, so it is a valid reference.
        unsafe { std::mem::transmute::<[__m256i; 4], [&u32; WIDTH]>([a, b, c, d]) }
    }

    #[inline(always)]
    fn prefetch(request: &[&u32; WIDTH]) {
        Portable::prefetch(request);
    }

    #[inline(always)]
    fn receive(request: &[&u32; WIDTH]) -> Self {
        Self::load(&Portable::receive(request).0)
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn load(from: &[u32; WIDTH]) -> Self {
        Self(must_cast(*from))
    }

    #[inline(always)]
    fn to_array(self) -> [u32; WIDTH] {
        must_cast(self.0)
    }

    #[inline(always)]
    fn pick(self, from: &[u32; WIDTH]) -> Self {
        let from = from.as_chunks().0;
        let (low, high) = (self.pick_of_eight(&from[0]), self.pick_of_eight(&from[1]));
        Self::select((self << 28).below(Self::splat(0)), high, low)
    }

    #[inline(always)]
    fn bits(Self([low, high]): Self) -> u16 {
        // SAFETY: the processor has it, by the module's invariant.
        unsafe {
            (_mm256_movemask_ps(must_cast(low)) | _mm256_movemask_ps(must_cast(high)) << 8) as u16
        }
    }

    #[inline(always)]
    fn nibbles(self) -> u64 {
        !((self & 15) * 0x0101_0101).lacks(Self::splat(0x0804_0201)).signs()
    }

    #[inline(always)]
    fn take_bits(bits: u64) -> (Self, u64) {
        let (indices, left) = Portable::take_bits(bits);
        (Self::load(&indices.0), left)
    }

    #[inline(always)]
    fn shuffle_bits(bits: u128, shuffle: &BitShuffle) -> u128 {
        let [bytes, masks]: [[[__m256i; 2]; 2]; 2] = must_cast(shuffle.bytes_and_masks);
        let (bits, bytes) = (Self(must_cast([bits; 4])), [Self(bytes[0]), Self(bytes[1])]);
        let low = halves!(_mm256_shuffle_epi8, bits, bytes[0]).lacks(Self(masks[0])).signs();
        let high = halves!(_mm256_shuffle_epi8, bits, bytes[1]).lacks(Self(masks[1])).signs();
        !(u128::from(low) | u128::from(high) << 64)
    }
}
