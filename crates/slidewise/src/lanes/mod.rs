//! Arithmetic on one number or on sixteen at once, so that each kernel is written only once.
//!
//! A kernel is generic over [`Word`] or [`Lanes`], and [`Level::run`] compiles it for each
//! instruction set. Everything that it calls must be `#[inline(always)]`, or it would be compiled
//! without that set. The interface is safe: indices are clamped to their tables.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod scalar;
#[cfg(test)]
mod tests;

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr, Sub};

pub(crate) use scalar::Scalar;

/// How many numbers [`Lanes`] hold.
pub(crate) const WIDTH: usize = 16;

/// A table small enough for registers, indexed by a cell or a pattern.
pub(crate) type Small = [u32; 32];

/// `CHOOSE[k][n]` is the number of ways to choose `k` of `n`.
pub(crate) const CHOOSE: [Small; 9] = {
    let (mut table, mut at) = ([[1; 32]; 9], 32);
    while at < 9 * 32 {
        let (k, n) = (at / 32, at % 32);
        table[k][n] = if n == 0 { 0 } else { table[k][n - 1] + table[k - 1][n - 1] };
        at += 1;
    }
    table
};

/// Up to eight large tables, of which each lane reads one.
pub(crate) struct Sources<'a> {
    tables: [&'a [u32]; 8],
    #[cfg(target_arch = "x86_64")]
    raw: Raw,
}

/// [`Sources`] for vector code: each table's address, whole and in halves, and its last index.
#[cfg(target_arch = "x86_64")]
struct Raw {
    starts: [*const u32; 8],
    low: [u32; 8],
    high: [u32; 8],
    lasts: Small,
}

impl<'a> Sources<'a> {
    pub fn new(given: impl IntoIterator<Item = &'a [u32]>) -> Self {
        let mut given = given.into_iter();
        let tables =
            [(); 8].map(|()| given.next().filter(|table| !table.is_empty()).unwrap_or(&[0]));
        Self {
            tables,
            #[cfg(target_arch = "x86_64")]
            raw: Raw {
                starts: tables.map(<[u32]>::as_ptr),
                low: tables.map(|table| table.as_ptr() as usize as u32),
                high: tables.map(|table| (table.as_ptr() as usize >> 32) as u32),
                lasts: std::array::from_fn(|which| {
                    (tables[which % 8].len() - 1).min(i32::MAX as usize) as u32
                }),
            },
        }
    }

    /// The number of entries in a table.
    pub fn len(&self, which: usize) -> usize {
        self.tables[which].len()
    }

    #[inline(always)]
    fn entry(&self, which: u32, index: u32) -> &'a u32 {
        let table = self.tables[which as usize % 8];
        &table[(index as usize).min(table.len() - 1)]
    }
}

/// One `u32`, or several. Arithmetic wraps around.
pub(crate) trait Word:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<u32, Output = Self>
    + Sub<u32, Output = Self>
    + Mul<u32, Output = Self>
    + BitAnd<u32, Output = Self>
    + BitOr<u32, Output = Self>
    + BitXor<u32, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// A truth value for each lane.
    type Mask: Copy + BitAnd<Output = Self::Mask> + BitOr<Output = Self::Mask>;
    /// The addresses of table entries.
    type Request<'a>: Copy;

    fn splat(value: u32) -> Self;
    /// A shift by 32 or more gives 0, here and in [`shift_right`](Self::shift_right).
    fn shift_left(self, by: Self) -> Self;
    fn shift_right(self, by: Self) -> Self;
    fn count_ones(self) -> Self;
    fn equals(self, other: Self) -> Self::Mask;
    /// Compares as signed numbers.
    fn below(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// `table[self % 32]`.
    fn look_up(self, table: &Small) -> Self;
    /// The rank of a set among the sets of as many bits, in numerical order. It has at most `most`
    /// bits, which is at most 8, and they are among the lowest 25.
    fn subset_rank(self, most: usize) -> Self;
    /// Finds entry `index` of table `which`.
    fn request<'a>(sources: &Sources<'a>, which: Self, index: Self) -> Self::Request<'a>;
    fn prefetch(request: &Self::Request<'_>);
    fn receive(request: &Self::Request<'_>) -> Self;
}

/// [`WIDTH`] words.
pub(crate) trait Lanes: Word {
    fn load(from: &[u32; WIDTH]) -> Self;
    fn to_array(self) -> [u32; WIDTH];
    /// Lane `i` becomes `from[self[i] % WIDTH]`.
    fn pick(self, from: &[u32; WIDTH]) -> Self;
    /// Bit `i` is the truth of lane `i`.
    fn bits(mask: Self::Mask) -> u16;
    /// Bits `4 * i..4 * i + 4` are the low four of lane `i`.
    fn nibbles(self) -> u64;
    /// The indices of the highest [`WIDTH`] bits of `bits`, lowest first, and the bits that are
    /// left. Spare lanes repeat the first. `bits` is not 0.
    fn take_bits(bits: u64) -> (Self, u64);
    /// Bit `i` of the result is bit `shuffle.sources[i]` of `bits`.
    fn shuffle_bits(bits: u128, shuffle: &BitShuffle) -> u128;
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
}

/// Work that can run on any [`Lanes`].
pub(crate) trait Kernel {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx512Recent,
}

impl Level {
    /// Those of this processor, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let sets = [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::is_available().then_some(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::is_available().then_some(Set::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx512::is_recent().then_some(Set::Avx512Recent),
        ];
        sets.into_iter().flatten().map(Self)
    }

    /// The fastest, unless `SLIDEWISE_SIMD` names another for a benchmark.
    pub fn best() -> Self {
        let wanted = std::env::var("SLIDEWISE_SIMD").unwrap_or_default();
        let named =
            Self::all().find(|level| format!("{:?}", level.0).eq_ignore_ascii_case(&wanted));
        named.or(Self::all().last()).unwrap_or(Self(Set::Portable))
    }

    /// Roughly how many times longer a table takes to build than with the widest vectors.
    pub fn slowness(self) -> f64 {
        match self.0 {
            Set::Portable => 3.0,
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => 1.3,
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 | Set::Avx512Recent => 1.0,
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Set::Portable => kernel.run::<portable::Portable>(),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: only `all` makes a level, and only one that the processor has.
            Set::Avx2 => unsafe { avx2::run(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Set::Avx512 => unsafe { avx512::run(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Set::Avx512Recent => unsafe { avx512::run_recent(kernel) },
        }
    }
}

/// Implements the operators of [`Word`], given the type's generics in brackets, and each
/// operator's result on two values of the type.
macro_rules! operators {
    (@one [$($generics:tt)*] $type:ty, $operator:ident $method:ident($other:ty) |$a:ident, $b:ident| $result:expr) => {
        impl<$($generics)*> std::ops::$operator<$other> for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $other) -> Self {
                let $a = self;
                $result
            }
        }
    };
    ($generics:tt $type:ty, |$a:ident, $b:ident| $($operator:ident $method:ident $result:expr),* $(,)?) => {
        $(
            operators!(@one $generics $type, $operator $method(Self) |$a, $b| $result);
            operators!(@one $generics $type, $operator $method(u32) |a, b| std::ops::$operator::$method(a, Self::splat(b)));
        )*
        operators!(@one $generics $type, Shl shl(u32) |a, by| a.shift_left(Self::splat(by)));
        operators!(@one $generics $type, Shr shr(u32) |a, by| a.shift_right(Self::splat(by)));
    };
}
use operators;
