//! Lanes as a plain array, for any processor. The compiler vectorises what it can.

use super::{BitShuffle, Lanes, Scalar, Small, Sources, WIDTH, Word, operators};

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Portable(pub [u32; WIDTH]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, each: impl Fn(Scalar, Scalar) -> Scalar) -> Self {
        for lane in 0..WIDTH {
            self.0[lane] = each(Scalar(self.0[lane]), Scalar(other.0[lane])).0;
        }
        self
    }

    #[inline(always)]
    fn map(self, each: impl Fn(Scalar) -> Scalar) -> Self {
        self.zip(self, |word, _| each(word))
    }
}

#[inline(always)]
fn all_or_none(truth: bool) -> Scalar {
    Scalar(u32::from(truth).wrapping_neg())
}

operators!([] Portable, |a, b|
    Add add a.zip(b, |a, b| a + b),
    Sub sub a.zip(b, |a, b| a - b),
    Mul mul a.zip(b, |a, b| a * b),
    BitAnd bitand a.zip(b, |a, b| a & b),
    BitOr bitor a.zip(b, |a, b| a | b),
    BitXor bitxor a.zip(b, |a, b| a ^ b),
);

impl Word for Portable {
    type Mask = Self;
    type Request<'a> = [&'a u32; WIDTH];

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([value; WIDTH])
    }

    #[inline(always)]
    fn shift_left(self, by: Self) -> Self {
        self.zip(by, Scalar::shift_left)
    }

    #[inline(always)]
    fn shift_right(self, by: Self) -> Self {
        self.zip(by, Scalar::shift_right)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(Scalar::count_ones)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| all_or_none(a.equals(b)))
    }

    #[inline(always)]
    fn below(self, other: Self) -> Self {
        self.zip(other, |a, b| all_or_none(a.below(b)))
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        no ^ (mask & (yes ^ no))
    }

    #[inline(always)]
    fn look_up(self, table: &Small) -> Self {
        self.map(|index| index.look_up(table))
    }

    #[inline(always)]
    fn subset_rank(self, most: usize) -> Self {
        self.map(|bits| bits.subset_rank(most))
    }

    #[inline(always)]
    fn request<'a>(sources: &Sources<'a>, which: Self, index: Self) -> [&'a u32; WIDTH] {
        std::array::from_fn(|lane| {
            Scalar::request(sources, Scalar(which.0[lane]), Scalar(index.0[lane]))
        })
    }

    #[inline(always)]
    fn prefetch(request: &[&u32; WIDTH]) {
        request.iter().for_each(Scalar::prefetch);
    }

    #[inline(always)]
    fn receive(request: &[&u32; WIDTH]) -> Self {
        Self(std::array::from_fn(|lane| *request[lane]))
    }
}

impl Lanes for Portable {
    #[inline(always)]
    fn load(from: &[u32; WIDTH]) -> Self {
        Self(*from)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; WIDTH] {
        self.0
    }

    #[inline(always)]
    fn pick(self, from: &[u32; WIDTH]) -> Self {
        self.map(|lane| Scalar(from[lane.0 as usize % WIDTH]))
    }

    #[inline(always)]
    fn bits(mask: Self) -> u16 {
        (0..WIDTH).fold(0, |bits, lane| bits | mask.0[lane] & 1 << lane) as u16
    }

    #[inline(always)]
    fn nibbles(self) -> u64 {
        (0..WIDTH).fold(0, |bits, lane| bits | u64::from(self.0[lane] & 15) << (4 * lane))
    }

    #[inline(always)]
    fn take_bits(bits: u64) -> (Self, u64) {
        let mut taken = bits;
        for _ in WIDTH as u32..bits.count_ones() {
            taken &= taken - 1;
        }
        let (left, first) = (bits ^ taken, taken.trailing_zeros());
        let indices = std::array::from_fn(|_| {
            let index = if taken == 0 { first } else { taken.trailing_zeros() };
            taken &= taken.wrapping_sub(1);
            index
        });
        (Self(indices), left)
    }

    #[inline(always)]
    fn shuffle_bits(bits: u128, shuffle: &BitShuffle) -> u128 {
        if bits == 0 {
            return 0;
        }
        let bytes = bits.to_le_bytes().into_iter().zip(shuffle.by_nibble.as_chunks().0);
        bytes.fold(0, |result, (byte, [low, high])| {
            result | low[usize::from(byte & 15)] | high[usize::from(byte >> 4)]
        })
    }
}
