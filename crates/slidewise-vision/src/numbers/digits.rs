//! Reads the number at a place, with a network that sees it straightened and at one size.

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

/// What a place shows, as probabilities.
#[derive(Clone, Debug)]
pub(super) struct Digits {
    /// That it is a number at all.
    pub is_number: f32,
    tens: [f32; 10],
    units: [f32; 10],
}

impl Digits {
    /// The probability that the place shows `number`.
    pub fn shows(&self, number: usize) -> f32 {
        self.tens
            .get(number / 10)
            .map_or(0.0, |tens| self.is_number * tens * self.units[number % 10])
    }

    /// The probability of the likeliest number.
    pub fn clarity(&self) -> f32 {
        let most = |digit: &[f32; 10]| digit.iter().copied().fold(0.0, f32::max);
        self.is_number * most(&self.tens) * most(&self.units)
    }
}

/// Reads numbers, each as the consensus of its `variations`. A number's frame takes (0, 0) to its
/// centre, and unit steps to one digit height along and across its line.
pub(super) fn read(
    image: &Pyramid,
    frames: &[Homography],
    variations: &[Variation],
) -> Vec<Digits> {
    // The network is fastest on a multiple of four crops, and more would only take memory.
    frames.chunks(4).flat_map(|frames| read_together(image, frames, variations)).collect()
}

fn read_together(image: &Pyramid, frames: &[Homography], variations: &[Variation]) -> Vec<Digits> {
    let mut values = Vec::new();
    for frame in frames {
        for &(x, y, zoom) in variations {
            let step = zoom / CROP_DIGIT;
            let origin = point(x, y) - point(CROP_WIDTH as f32, CROP_HEIGHT as f32) * (step / 2.0);
            let map = frame.after(&Homography::affine(origin, point(step, 0.0), point(0.0, step)));
            values.extend(standardised(image.view(&map, CROP_WIDTH, CROP_HEIGHT).pixels()));
        }
    }
    let said = READER.run(&Tensor { width: CROP_WIDTH, height: CROP_HEIGHT, channels: 3, values });
    let digits = |answers: &[f32]| {
        let logit = |at: usize| {
            answers[at..].iter().step_by(said.channels).sum::<f32>() / variations.len() as f32
        };
        let digit = |first: usize| softmax(std::array::from_fn(|digit| logit(first + digit)));
        Digits { is_number: sigmoid(logit(0)), tens: digit(1), units: digit(11) }
    };
    said.values.chunks(said.channels * variations.len()).map(digits).collect()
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

fn softmax(logits: [f32; 10]) -> [f32; 10] {
    let most = logits.into_iter().fold(f32::MIN, f32::max);
    let odds = logits.map(|logit| (logit - most).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
