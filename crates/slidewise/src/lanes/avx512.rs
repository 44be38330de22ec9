//! Lanes in one AVX-512 register. `docs/performance.md` has the gain over the portable lanes.
//!
//! The invariant of this module: `Avx512` is private, and only [`run`] and [`run_recent`] hand it to
//! a kernel, so its methods run only on a processor with the features that [`is_available`] checks,
//! and with `RECENT` those of [`is_recent`].

use std::arch::x86_64::*;
use std::mem::transmute;

use super::portable::Portable;
use super::{BitShuffle, CHOOSE, Kernel, Lanes, Raw, Small, Sources, WIDTH, Word, operators};

pub(super) fn is_available() -> bool {
    super::avx2::is_available()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512vl")
}

/// Whether it can also count bits and compress bytes, as it can since Ice Lake and Zen 4.
pub(super) fn is_recent() -> bool {
    is_available()
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512cd,avx512vl")]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512<false>>()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512cd,avx512vl")]
#[target_feature(enable = "avx512vbmi2,avx512vpopcntdq")]
pub(super) fn run_recent<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512<true>>()
}

#[derive(Clone, Copy)]
struct Avx512<const RECENT: bool>(__m512i);

/// Calls intrinsics that touch no memory.
macro_rules! registers {
    ($call:expr) => {
        // SAFETY: the processor has them, by the module's invariant.
        unsafe { $call }
    };
}

operators!([const RECENT: bool] Avx512<RECENT>, |a, b|
    Add add Self(registers!(_mm512_add_epi32(a.0, b.0))),
    Sub sub Self(registers!(_mm512_sub_epi32(a.0, b.0))),
    Mul mul Self(registers!(_mm512_mullo_epi32(a.0, b.0))),
    BitAnd bitand Self(registers!(_mm512_and_si512(a.0, b.0))),
    BitOr bitor Self(registers!(_mm512_or_si512(a.0, b.0))),
    BitXor bitxor Self(registers!(_mm512_xor_si512(a.0, b.0))),
);

/// [`CHOOSE`] by the leading zeros of a bit. An empty set has 32 of them, which gives entry 0.
const CHOOSE_FROM_TOP: [Small; 9] = {
    let (mut table, mut at) = ([[0; 32]; 9], 0);
    while at < 9 * 32 {
        table[at / 32][at % 32] = if at % 32 == 0 { 0 } else { CHOOSE[at / 32][31 - at % 32] };
        at += 1;
    }
    table
};

const BYTE_INDICES: [u8; 64] = {
    let (mut indices, mut at) = ([0; 64], 0);
    while at < 64 {
        indices[at] = at as u8;
        at += 1;
    }
    indices
};

/// The number of bits in each number below 16.
const NIBBLE_ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// For each binary digit, the numbers below 64 that have it.
const DIGITS: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

impl<const RECENT: bool> Avx512<RECENT> {
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(registers!(_mm512_min_epu32(self.0, other.0)))
    }
}

impl<const RECENT: bool> Word for Avx512<RECENT> {
    type Mask = u16;
    type Request<'a> = [&'a u32; WIDTH];

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(registers!(_mm512_set1_epi32(value.cast_signed())))
    }

    #[inline(always)]
    fn shift_left(self, by: Self) -> Self {
        Self(registers!(_mm512_sllv_epi32(self.0, by.0)))
    }

    #[inline(always)]
    fn shift_right(self, by: Self) -> Self {
        Self(registers!(_mm512_srlv_epi32(self.0, by.0)))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        if RECENT {
            return Self(registers!(_mm512_popcnt_epi32(self.0)));
        }
        let (low, high) = (self & 0x0F0F_0F0F, self >> 4 & 0x0F0F_0F0F);
        Self(registers!({
            let ones = bytemuck::must_cast([NIBBLE_ONES; 4]);
            let bytes = _mm512_add_epi8(
                _mm512_shuffle_epi8(ones, low.0),
                _mm512_shuffle_epi8(ones, high.0),
            );
            _mm512_madd_epi16(
                _mm512_maddubs_epi16(bytes, _mm512_set1_epi8(1)),
                _mm512_set1_epi16(1),
            )
        }))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> u16 {
        registers!(_mm512_cmpeq_epi32_mask(self.0, other.0))
    }

    #[inline(always)]
    fn below(self, other: Self) -> u16 {
        registers!(_mm512_cmplt_epi32_mask(self.0, other.0))
    }

    #[inline(always)]
    fn select(mask: u16, yes: Self, no: Self) -> Self {
        Self(registers!(_mm512_mask_blend_epi32(mask, no.0, yes.0)))
    }

    #[inline(always)]
    fn look_up(self, table: &Small) -> Self {
        let halves = table.as_chunks().0;
        let (low, high) = (Self::load(&halves[0]), Self::load(&halves[1]));
        Self(registers!(_mm512_permutex2var_epi32(low.0, self.0, high.0)))
    }

    #[inline(always)]
    fn subset_rank(self, most: usize) -> Self {
        let (mut bits, mut rank) = (self, Self::splat(0));
        for choose in &CHOOSE_FROM_TOP[1..=most] {
            let rest = bits & (bits - 1);
            rank = rank + Self(registers!(_mm512_lzcnt_epi32((bits ^ rest).0))).look_up(choose);
            bits = rest;
        }
        rank
    }

    #[inline(always)]
    fn request<'a>(sources: &Sources<'a>, which: Self, index: Self) -> Self::Request<'a> {
        let Raw { starts, lasts, .. } = &sources.raw;
        // Both permutations take `which` modulo 8, so each index is clamped to its own table.
        let index = index.min(which.look_up(lasts));
        let (which, index) = (widen(which.0), widen(index.0));
        // SAFETY: each address is that of an entry of a table in `sources`, so it is a valid reference.
        unsafe {
            let starts = transmute::<[*const u32; 8], __m512i>(*starts);
            transmute::<[__m512i; 2], [&u32; WIDTH]>([
                _mm512_add_epi64(
                    _mm512_permutexvar_epi64(which[0], starts),
                    _mm512_slli_epi64::<2>(index[0]),
                ),
                _mm512_add_epi64(
                    _mm512_permutexvar_epi64(which[1], starts),
                    _mm512_slli_epi64::<2>(index[1]),
                ),
            ])
        }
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

/// The low and the high eight lanes, as 64-bit numbers.
#[inline(always)]
fn widen(lanes: __m512i) -> [__m512i; 2] {
    registers!([
        _mm512_cvtepu32_epi64(_mm512_castsi512_si256(lanes)),
        _mm512_cvtepu32_epi64(_mm512_extracti64x4_epi64::<1>(lanes)),
    ])
}

impl<const RECENT: bool> Lanes for Avx512<RECENT> {
    #[inline(always)]
    fn load(from: &[u32; WIDTH]) -> Self {
        Self(bytemuck::must_cast(*from))
    }

    #[inline(always)]
    fn to_array(self) -> [u32; WIDTH] {
        bytemuck::must_cast(self.0)
    }

    #[inline(always)]
    fn pick(self, from: &[u32; WIDTH]) -> Self {
        Self(registers!(_mm512_permutexvar_epi32(self.0, Self::load(from).0)))
    }

    #[inline(always)]
    fn bits(mask: u16) -> u16 {
        mask
    }

    #[inline(always)]
    fn nibbles(self) -> u64 {
        let in_every_byte = (self & 15) * 0x0101_0101;
        registers!(_mm512_test_epi8_mask(in_every_byte.0, Self::splat(0x0804_0201).0))
    }

    #[inline(always)]
    fn take_bits(bits: u64) -> (Self, u64) {
        let spare = bits.count_ones().saturating_sub(WIDTH as u32);
        let left = registers!(_pdep_u64((1 << spare) - 1, bits));
        let taken = bits ^ left;
        if !RECENT {
            // Each digit of the indices is gathered for all lanes at once.
            let first = taken.trailing_zeros();
            let mut indices = Self::splat(0);
            for (place, digits) in DIGITS.into_iter().enumerate() {
                let lanes = registers!(_pext_u64(digits, taken)) as u16;
                indices = Self::select(lanes, indices | 1 << place, indices);
            }
            let in_use = registers!(_pext_u64(u64::MAX, taken)) as u16;
            return (Self::select(in_use, indices, Self::splat(first)), left);
        }
        let indices = registers!({
            let first = _mm512_set1_epi8(taken.trailing_zeros() as i8);
            let bytes = _mm512_mask_compress_epi8(first, taken, bytemuck::must_cast(BYTE_INDICES));
            _mm512_cvtepu8_epi32(_mm512_castsi512_si128(bytes))
        });
        (Self(indices), left)
    }

    #[inline(always)]
    fn shuffle_bits(bits: u128, shuffle: &BitShuffle) -> u128 {
        let [bytes, masks]: [[__m512i; 2]; 2] = bytemuck::must_cast(shuffle.bytes_and_masks);
        registers!({
            let bits = _mm512_broadcast_i32x4(bytemuck::must_cast(bits));
            let low = _mm512_test_epi8_mask(_mm512_shuffle_epi8(bits, bytes[0]), masks[0]);
            let high = _mm512_test_epi8_mask(_mm512_shuffle_epi8(bits, bytes[1]), masks[1]);
            u128::from(low) | u128::from(high) << 64
        })
    }
}
