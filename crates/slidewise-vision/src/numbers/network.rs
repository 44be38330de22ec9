//! Runs the small convolutional networks that `training/train.py` writes.
//!
//! A file is the line in [`FORMAT`], and then its layers. Every layer but the last ends in a ReLU.
//!
//! ```text
//! u8 x 6          kernel height, kernel width, inputs, outputs, stride, padding
//! f32 x outputs   the scale of each output's weights
//! f32 x outputs   biases
//! i8 x ...        weights, by kernel row, kernel column, input and output
//! ```
//!
//! Values pass between the layers as 16-bit fixed-point numbers. Every processor has an instruction
//! that multiplies eight pairs of those, WebAssembly included, where floats go four at a time.

use wide::bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

const FORMAT: &[u8] = b"slidewise network 1\n";

/// The fixed-point number that stands for 1. Its steps are finer than those of the weights, and
/// values saturate at 128, far beyond those that the networks give.
const ONE: f32 = 256.0;
/// So many outputs at so many neighbouring places are summed at once, which fills the registers.
const OUTPUTS: usize = 8;
const PLACES: usize = 4;

/// A stack of equally large images, by image, row, column and channel.
pub(super) struct Tensor<Value = f32> {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub values: Vec<Value>,
}

pub(super) struct DigitNetwork(Vec<Convolution>);

struct Convolution {
    kernel_height: usize,
    kernel_width: usize,
    stride: usize,
    padding: usize,
    outputs: usize,
    groups: Vec<OutputGroup>,
}

/// [`OUTPUTS`] outputs of a layer, in two vectors of four. The last group is filled up with zeros.
struct OutputGroup {
    scales: [f32x4; 2],
    biases: [f32x4; 2],
    /// For each pair of values in a window, each output's pair of weights.
    weights: Vec<[i16x8; 2]>,
}

impl DigitNetwork {
    /// Panics unless `file` is well formed, as the built-in ones are.
    pub fn parse(file: &[u8]) -> Self {
        let mut rest = file.strip_prefix(FORMAT).expect("the weights are of this version");
        let floats = |bytes: &[u8]| -> Vec<f32> {
            bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect()
        };
        let mut layers = Vec::new();
        while let Some((shape, body)) = rest.split_first_chunk() {
            let shape @ [kernel_height, kernel_width, inputs, outputs, _, _] =
                shape.map(usize::from);
            let (scales, body) = body.split_at(4 * outputs);
            let (biases, body) = body.split_at(4 * outputs);
            let (weights, body) = body.split_at(kernel_height * kernel_width * inputs * outputs);
            layers.push(Convolution::new(shape, &floats(scales), &floats(biases), weights));
            rest = body;
        }
        Self(layers)
    }

    pub fn run(&self, input: &Tensor) -> Tensor {
        let mut tensor = input.map(|value| (value * ONE).round_ties_even() as i16);
        for (index, layer) in self.0.iter().enumerate() {
            let is_last = index + 1 == self.0.len();
            tensor = layer.convolve(&tensor, if is_last { i16::MIN } else { 0 });
        }
        tensor.map(|value| f32::from(value) / ONE)
    }
}

impl<Value: Copy> Tensor<Value> {
    fn map<Other>(&self, convert: impl Fn(Value) -> Other) -> Tensor<Other> {
        let values = self.values.iter().copied().map(convert).collect();
        Tensor { width: self.width, height: self.height, channels: self.channels, values }
    }
}

impl Convolution {
    /// The arguments are the parts of a layer in a file.
    fn new(shape: [usize; 6], scales: &[f32], biases: &[f32], weights: &[u8]) -> Self {
        let [kernel_height, kernel_width, inputs, outputs, stride, padding] = shape;
        assert!((kernel_width * inputs).is_multiple_of(2), "a row of a window is made of pairs");
        let group = |first: usize| {
            let vectors = |values: &[f32], unit: f32| {
                let value = |at| values.get(first + at).map_or(0.0, |value| value * unit);
                cast::<[f32; OUTPUTS], _>(std::array::from_fn(value))
            };
            let interleaved = |pair: &[u8]| {
                let (left, right) = pair.split_at(outputs);
                let weight =
                    |row: &[u8], at| row.get(first + at).map_or(0, |&it| i16::from(it as i8));
                cast::<[[i16; 2]; OUTPUTS], _>(std::array::from_fn(|at| {
                    [weight(left, at), weight(right, at)]
                }))
            };
            let weights = weights.chunks(2 * outputs).map(interleaved).collect();
            OutputGroup { scales: vectors(scales, 1.0), biases: vectors(biases, ONE), weights }
        };
        let groups = (0..outputs).step_by(OUTPUTS).map(group).collect();
        Self { kernel_height, kernel_width, stride, padding, outputs, groups }
    }

    /// The layer's outputs, each raised to at least `least`.
    fn convolve(&self, input: &Tensor<i16>, least: i16) -> Tensor<i16> {
        let side =
            |side: usize, kernel: usize| (side + 2 * self.padding - kernel) / self.stride + 1;
        let (width, height) =
            (side(input.width, self.kernel_width), side(input.height, self.kernel_height));
        let images = input.values.len() / (input.width * input.height * input.channels);
        let padded = self.padded(input);
        let (row_length, step) = (padded.width * input.channels, self.stride * input.channels);
        let mut corners = (0..images * height).flat_map(|row| {
            let top = row / height * padded.height + row % height * self.stride;
            (0..width).map(move |x| top * row_length + x * step)
        });
        let mut values = vec![0; images * height * width * self.outputs];
        let pairs_in_row = self.kernel_width * input.channels / 2;
        let mut windows = vec![[[0; 2]; PLACES]; self.kernel_height * pairs_in_row];
        for places in values.chunks_mut(PLACES * self.outputs) {
            let corners = [(); PLACES].map(|()| corners.next().unwrap_or(0));
            for (y, row) in windows.chunks_exact_mut(pairs_in_row).enumerate() {
                let pairs = |at: usize| padded.values[corners[at] + y * row_length..].as_chunks().0;
                let side_by_side = pairs(0).iter().zip(pairs(1)).zip(pairs(2)).zip(pairs(3));
                for (pairs, (((&a, &b), &c), &d)) in row.iter_mut().zip(side_by_side) {
                    *pairs = [a, b, c, d];
                }
            }
            for (group, first) in self.groups.iter().zip((0..).step_by(OUTPUTS)) {
                let results = group.apply(&windows);
                for (place, result) in places.chunks_exact_mut(self.outputs).zip(results) {
                    let result = result.max(i16x8::splat(least)).to_array();
                    match place[first..].first_chunk_mut() {
                        Some(whole) => *whole = result,
                        None => place[first..].copy_from_slice(&result[..self.outputs - first]),
                    }
                }
            }
        }
        Tensor { width, height, channels: self.outputs, values }
    }

    /// The input with zeros around each image.
    fn padded(&self, input: &Tensor<i16>) -> Tensor<i16> {
        let (channels, margin) = (input.channels, self.padding);
        let (width, height) = (input.width + 2 * margin, input.height + 2 * margin);
        let images = input.values.len() / (input.width * input.height * channels);
        let mut values = vec![0; images * height * width * channels];
        for (index, row) in input.values.chunks(input.width * channels).enumerate() {
            let y = index / input.height * height + index % input.height + margin;
            values[(y * width + margin) * channels..][..row.len()].copy_from_slice(row);
        }
        Tensor { width, height, channels, values }
    }
}

impl OutputGroup {
    /// The outputs at each place, given each pair of values in the places' windows.
    fn apply(&self, windows: &[[[i16; 2]; PLACES]]) -> [i16x8; PLACES] {
        let mut sums = [[i32x4::ZERO; 2]; PLACES];
        for (pairs, weights) in windows.iter().zip(&self.weights) {
            for (sums, &pair) in sums.iter_mut().zip(pairs) {
                let pair: i16x8 = cast(i32x4::splat(cast(pair)));
                sums[0] += pair.dot(weights[0]);
                sums[1] += pair.dot(weights[1]);
            }
        }
        sums.map(|sums| {
            let scaled =
                |half: usize| sums[half].round_float() * self.scales[half] + self.biases[half];
            i16x8::from_i32x8_saturate(cast([
                scaled(0).fast_round_int(),
                scaled(1).fast_round_int(),
            ]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_convolution_is_the_sum_over_its_window() {
        let noise =
            |count: usize| (0..count).map(|at| (at * at % 23) as i16 - 11).collect::<Vec<_>>();
        let (inputs, outputs) = (6, 11);
        for (kernel, stride, padding) in [(3, 1, 1), (4, 2, 1), (3, 2, 1), (1, 1, 0)] {
            let biases: Vec<_> = noise(outputs).into_iter().map(f32::from).collect();
            let scales: Vec<_> = (1..=outputs).map(|at| at as f32 / 4.0).collect();
            let weights = noise(kernel * kernel * inputs * outputs);
            let bytes: Vec<_> = weights.iter().map(|&weight| weight as u8).collect();
            let shape = [kernel, kernel, inputs, outputs, stride, padding];
            let layer = Convolution::new(shape, &scales, &biases, &bytes);
            let input = Tensor {
                width: 19,
                height: 13,
                channels: inputs,
                values: noise(3 * 19 * 13 * inputs),
            };
            let Tensor { width, height, values, .. } = layer.convolve(&input, -999);
            assert_eq!(values.len(), 3 * width * height * outputs);
            for (at, &value) in values.iter().enumerate() {
                let (place, output) = (at / outputs, at % outputs);
                let (image, y, x) = (place / width / height, place / width % height, place % width);
                let mut sum = 0.0;
                for term in 0..kernel * kernel * inputs {
                    let y = (y * stride + term / inputs / kernel).wrapping_sub(padding);
                    let x = (x * stride + term / inputs % kernel).wrapping_sub(padding);
                    if y < 13 && x < 19 {
                        let from = ((image * 13 + y) * 19 + x) * inputs + term % inputs;
                        sum += f32::from(input.values[from] * weights[term * outputs + output]);
                    }
                }
                let exact = (sum * scales[output] + biases[output] * ONE).clamp(-999.0, 32767.0);
                assert!((f32::from(value) - exact).abs() <= 0.5, "{value} for {exact}");
            }
        }
    }
}
