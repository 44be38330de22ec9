use super::*;
use crate::testing::Random;

/// Every operation on the same inputs.
#[derive(Clone, Copy)]
struct Operations<'a> {
    inputs: [[u32; WIDTH]; 3],
    bits: u128,
    shuffle: &'a BitShuffle,
}

const TABLE: Small = CHOOSE[3];

#[inline(always)]
fn on_words<W: Word>(a: W, b: W, set: W) -> [W; 14] {
    let sources = Sources::new([&TABLE[..], &TABLE[4..9]]);
    let smaller = W::select(a.below(b), a, b);
    let fetched = W::receive(&W::request(&sources, a, b >> 27));
    let chosen = W::select(a.equals(b) | (a & 3).equals(b & 3), a, b);
    let shifts = [a.shift_left(b >> 26), a.shift_right(b >> 26)];
    [
        a + b,
        a - b,
        a * b,
        a & b,
        a | b,
        a ^ b,
        shifts[0],
        shifts[1],
        a.count_ones(),
        smaller,
        chosen,
        a.look_up(&TABLE),
        set.subset_rank(8),
        fetched,
    ]
}

impl Kernel for Operations<'_> {
    type Output = (Vec<[u32; WIDTH]>, [u128; 4]);

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        let [a, b, set] =
            [L::load(&self.inputs[0]), L::load(&self.inputs[1]), L::load(&self.inputs[2])];
        let (taken, left) = L::take_bits(self.bits as u64 | 1);
        let mut lanes = Vec::new();
        for result in on_words(a, b, set).into_iter().chain([a.pick(&self.inputs[1]), taken]) {
            lanes.push(result.to_array());
        }
        (
            lanes,
            [
                left.into(),
                a.nibbles().into(),
                L::bits(a.below(b)).into(),
                L::shuffle_bits(self.bits, self.shuffle),
            ],
        )
    }
}

#[test]
fn every_instruction_set_agrees_with_single_words() {
    let mut random = Random::new(1);
    for round in 0..200 {
        let sources: Vec<_> = (0..120).map(|_| random.below(128) as u8).collect();
        let mut inputs =
            [[0; WIDTH]; 3].map(|lanes| lanes.map(|_| random.below(usize::MAX) as u32));
        inputs[2] =
            inputs[2].map(|_| (0..random.below(9)).fold(0, |set, _| set | 1 << random.below(25)));
        let bits = (0..round).fold(0_u128, |bits, _| bits | 1 << random.below(128));
        let operations = Operations { inputs, bits, shuffle: &BitShuffle::new(&sources) };
        let (lanes, numbers) = Level(Set::Portable).run(operations);
        for lane in 0..WIDTH {
            let [a, b, set] = inputs.map(|input| Scalar(input[lane]));
            assert!(
                on_words(a, b, set).iter().zip(&lanes).all(|(word, lanes)| word.0 == lanes[lane])
            );
        }
        assert_eq!(numbers[3], (0..120).map(|bit| (bits >> sources[bit] & 1) << bit).sum());
        for level in Level::all() {
            assert_eq!(level.run(operations), (lanes.clone(), numbers), "{level:?}");
        }
    }
}

#[test]
fn a_subset_rank_is_a_sum_of_binomials() {
    let mut random = Random::new(2);
    for _ in 0..5000 {
        let set = (0..random.below(9)).fold(0, |set, _| set | 1 << random.below(25));
        let members = (0..25).filter(|bit| set >> bit & 1 == 1);
        let rank: u32 = members.zip(&CHOOSE[1..]).map(|(bit, choose)| choose[bit]).sum();
        assert_eq!(Scalar(set).subset_rank(8).0, rank);
    }
}
