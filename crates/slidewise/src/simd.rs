//! Chooses among instruction sets at run time.
//!
//! [`Level::run`] compiles a [`Kernel`] once for any processor, and once for x86-64 with AVX2.
//! Everything that a kernel calls must be `#[inline(always)]`, or it would be compiled without AVX2.

/// Work that is compiled for each [`Level`].
pub(crate) trait Kernel {
    type Output;

    /// `level` is a constant in each compiled copy.
    fn run(self, level: Level) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    /// Only [`Level::all`] sets this, once it has seen the features of [`run_avx2`].
    avx2: bool,
}

impl Level {
    const PORTABLE: Self = Self { avx2: false };

    /// Those of this processor, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        #[cfg(not(target_arch = "x86_64"))]
        let avx2 = false;
        [Self::PORTABLE, Self { avx2 }].into_iter().take(1 + usize::from(avx2))
    }

    /// The fastest, unless `SLIDEWISE_SIMD` is `portable`.
    pub fn best() -> Self {
        let setting = std::env::var_os("SLIDEWISE_SIMD").unwrap_or_default();
        let is_allowed = !setting.eq_ignore_ascii_case("portable");
        Self::all().last().filter(|_| is_allowed).unwrap_or(Self::PORTABLE)
    }

    /// Roughly how many times longer a table takes to build than with AVX2.
    pub fn slowness(self) -> f64 {
        if self.avx2 { 1.0 } else { 2.5 }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: the processor has these features, by the invariant of `avx2`.
            return unsafe { run_avx2(kernel) };
        }
        kernel.run(Self::PORTABLE)
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run(Level { avx2: true })
}

/// A rearrangement of the bits of a `u128`, in the form that each instruction set needs.
#[repr(align(64))]
pub(crate) struct BitShuffle {
    /// For each bit of the result, the byte that holds its source, and its mask in that byte.
    #[cfg(target_arch = "x86_64")]
    bytes_and_masks: [[u8; 128]; 2],
    /// For each nibble of the input and each of its values, the bits of the result.
    by_nibble: [[u128; 16]; 32],
}

impl BitShuffle {
    /// Bit `i` of the result comes from bit `sources[i]`. Any further bits are 0.
    pub fn new(sources: &[u8]) -> Self {
        let mut by_nibble = [[0; 16]; 32];
        for (bit, &source) in sources.iter().enumerate() {
            for value in (0..16).filter(|value| value >> (source % 4) & 1 == 1) {
                by_nibble[usize::from(source / 4)][value] |= 1 << bit;
            }
        }
        Self {
            #[cfg(target_arch = "x86_64")]
            bytes_and_masks: [
                std::array::from_fn(|bit| sources.get(bit).map_or(0, |source| source / 8)),
                std::array::from_fn(|bit| sources.get(bit).map_or(0, |source| 1 << (source % 8))),
            ],
            by_nibble,
        }
    }

    #[inline(always)]
    pub fn apply(&self, bits: u128, level: Level) -> u128 {
        match level.avx2 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: the processor has AVX2, by the invariant of `avx2`. Tables build twice as fast.
            true => unsafe { self.apply_avx2(bits) },
            _ if bits == 0 => 0,
            _ => {
                let bytes = bits.to_le_bytes().into_iter().zip(self.by_nibble.as_chunks().0);
                bytes.fold(0, |result, (byte, [low, high])| {
                    result | low[usize::from(byte & 15)] | high[usize::from(byte >> 4)]
                })
            }
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn apply_avx2(&self, bits: u128) -> u128 {
        use std::arch::x86_64::*;

        let [bytes, masks]: [[__m256i; 4]; 2] = bytemuck::must_cast(self.bytes_and_masks);
        let (bits, mut clear) = (bytemuck::must_cast([bits; 2]), [0; 4]);
        for quarter in 0..4 {
            let picked =
                _mm256_and_si256(_mm256_shuffle_epi8(bits, bytes[quarter]), masks[quarter]);
            clear[quarter] =
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(picked, _mm256_setzero_si256()));
        }
        !bytemuck::must_cast::<[i32; 4], u128>(clear)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Random;

    #[test]
    fn every_instruction_set_shuffles_bits_as_asked() {
        let mut random = Random::new(1);
        for round in 0..200 {
            let sources: Vec<_> = (0..120).map(|_| random.below(128) as u8).collect();
            let bits = (0..round).fold(0_u128, |bits, _| bits | 1 << random.below(128));
            let expected: u128 = (0..120).map(|bit| (bits >> sources[bit] & 1) << bit).sum();
            for level in Level::all() {
                assert_eq!(BitShuffle::new(&sources).apply(bits, level), expected, "{level:?}");
            }
        }
    }
}
