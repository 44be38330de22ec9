//! Reads the number or the letter at a place, with a network that sees it straightened and at one size.

use std::array::from_fn;
use std::sync::LazyLock;

use super::marks::{LEAST_CONTRAST, sigmoid};
use super::network::{DigitNetwork, Tensor};
use crate::geometry::{Homography, point};
use crate::raster::Pyramid;

static READER: LazyLock<DigitNetwork> =
    LazyLock::new(|| DigitNetwork::parse(include_bytes!("../../weights/reader.bin")));

/// The size of what the network sees, and of a digit in it, in pixels.
const CROP_WIDTH: usize = 48;
const CROP_HEIGHT: usize = 32;
const CROP_DIGIT: f32 = 18.0;

/// A way to cut out a number: a shift to the right and down in digit heights, and a zoom.
pub(super) type Variation = (f32, f32, f32);

/// What the tiles of a board bear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Numbers,
    /// A stands for 1, and Z for 26.
    Letters,
}

/// What a place shows in one script, as probabilities.
#[derive(Clone, Debug)]
pub(super) struct Label {
    /// That it is a label at all.
    pub presence: f32,
    /// That it is each value from 0, if it is a label.
    values: Vec<f32>,
}

impl Label {
    /// The probability that the place shows `value`.
    pub fn shows(&self, value: usize) -> f32 {
        self.values.get(value).map_or(0.0, |share| self.presence * share)
    }

    /// The label that shows `a` where this one shows `b`, and the reverse.
    pub fn exchanged(mut self, a: usize, b: usize) -> Self {
        self.values.resize(self.values.len().max(a.max(b) + 1), 0.0);
        self.values.swap(a, b);
        self
    }

    /// The likeliest value, if its probability is above `least`.
    pub fn value(&self, least: f32) -> Option<usize> {
        let likeliest =
            (0..self.values.len()).max_by(|&a, &b| self.values[a].total_cmp(&self.values[b]));
        likeliest.filter(|&value| self.shows(value) > least)
    }
}

/// Reads labels, each as the consensus of its `variations`, and in each [`Script`]. A label's frame
/// takes (0, 0) to its centre, and unit steps to one digit height along and across its line.
pub(super) fn read(
    image: &Pyramid,
    frames: &[Homography],
    variations: &[Variation],
) -> Vec<[Label; 2]> {
    // The network is fastest on a multiple of four crops, and more would only take memory.
    frames.chunks(4).flat_map(|frames| read_together(image, frames, variations)).collect()
}

fn read_together(
    image: &Pyramid,
    frames: &[Homography],
    variations: &[Variation],
) -> Vec<[Label; 2]> {
    let mut values = Vec::new();
    for frame in frames {
        for (index, &(x, y, zoom)) in variations.iter().enumerate() {
            let step = zoom / CROP_DIGIT;
            let origin = point(x, y) - point(CROP_WIDTH as f32, CROP_HEIGHT as f32) * (step / 2.0);
            let map = frame.after(&Homography::affine(origin, point(step, 0.0), point(0.0, step)));
            // The network learnt on negatives and on shuffled channels too, and errs differently
            // on each.
            let recoloured = |&pixel: &[u8; 3]| {
                let turned: [u8; 3] = from_fn(|at| pixel[(at + index) % 3]);
                if index % 2 == 0 { turned } else { turned.map(|value| u8::MAX - value) }
            };
            let crop = image.view(&map, CROP_WIDTH, CROP_HEIGHT);
            values.extend(standardised(&crop.pixels().iter().map(recoloured).collect::<Vec<_>>()));
        }
    }
    let said = READER.run(&Tensor { width: CROP_WIDTH, height: CROP_HEIGHT, channels: 3, values });
    let labels = |answers: &[f32]| {
        let logit = |at: usize| {
            answers[at..].iter().step_by(said.channels).sum::<f32>() / variations.len() as f32
        };
        // The outputs are: is it a number, its tens, its units, is it a letter, and which.
        let [tens, units] = [1, 11].map(|first| softmax::<10>(from_fn(|at| logit(first + at))));
        let numbers = tens.iter().flat_map(|tens| units.map(|units| tens * units)).collect();
        let letters = [0.0].into_iter().chain(softmax::<26>(from_fn(|at| logit(22 + at))));
        [
            Label { presence: sigmoid(logit(0)), values: numbers },
            Label { presence: sigmoid(logit(21)), values: letters.collect() },
        ]
    };
    said.values.chunks(said.channels * variations.len()).map(labels).collect()
}

/// The pixels less their mean colour, as multiples of their spread.
fn standardised(pixels: &[[u8; 3]]) -> Vec<f32> {
    let count = pixels.len() as f32;
    let mean =
        [0, 1, 2].map(|at| pixels.iter().map(|pixel| f32::from(pixel[at])).sum::<f32>() / count);
    let centred = pixels.iter().map(|pixel| [0, 1, 2].map(|at| f32::from(pixel[at]) - mean[at]));
    let mut values = centred.collect::<Vec<_>>().into_flattened();
    let energy = values.iter().map(|value| value * value).sum::<f32>() / (3.0 * count);
    let gain = (energy + LEAST_CONTRAST.powi(2)).sqrt().recip();
    values.iter_mut().for_each(|value| *value *= gain);
    values
}

fn softmax<const N: usize>(logits: [f32; N]) -> [f32; N] {
    let most = logits.into_iter().fold(f32::MIN, f32::max);
    let odds = logits.map(|logit| (logit - most).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
