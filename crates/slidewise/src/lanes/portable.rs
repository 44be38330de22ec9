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

/// For each byte, the indices of its bits, lowest first, a byte each.
static BIT_INDICES: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        table[byte] = table[byte & (byte - 1)] << 8 | byte.trailing_zeros() as u64;
        byte += 1;
    }
    table
};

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
        let mut entries = [&0; WIDTH];
        for (lane, entry) in entries.iter_mut().enumerate() {
            *entry = Scalar::request(sources, Scalar(which.0[lane]), Scalar(index.0[lane]));
        }
        entries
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
        let (mut indices, mut count) = ([0; 64 + WIDTH], 0);
        for (at, byte) in (0..).zip(bits.to_le_bytes()) {
            let more = BIT_INDICES[usize::from(byte)] + at * 0x0808_0808_0808_0808;
            indices[count % 64..][..8].copy_from_slice(&more.to_le_bytes());
            count += byte.count_ones() as usize;
        }
        let start = count.saturating_sub(WIDTH) % 64;
        let first = indices[start];
        indices[count.min(64)..][..WIDTH].fill(first);
        let mut taken = [0; WIDTH];
        for lane in 0..WIDTH {
            taken[lane] = indices[start + lane].into();
        }
        (Self(taken), bits & ((1 << first) - 1))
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
