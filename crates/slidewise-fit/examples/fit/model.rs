//! The network's weights in floating point, and their file.

use bytemuck::{Pod, Zeroable};

use slidewise::fitting::features::{CHANNELS, MAX_WEIGHT, OUTPUT, ROWS, TERM_FACTOR, TERM_TABLES};

/// What a weight of 1 becomes in the file: in an output row, in any other row, and as a term.
const OUTPUT_ONE: f32 = 128.0;
const ROW_ONE: f32 = 32.0;
pub const TERM_ONE: f32 = ROW_ONE * OUTPUT_ONE / TERM_FACTOR as f32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct WeightRow(pub [f32; CHANNELS]);

impl WeightRow {
    pub const ZERO: Self = Self([0.0; CHANNELS]);

    #[inline(always)]
    pub fn zip(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for channel in 0..CHANNELS {
            self.0[channel] = combine(self.0[channel], other.0[channel]);
        }
        self
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        *self = self.zip(other, |ours, theirs| ours + theirs);
    }
}

/// A number for each weight, in the order of the file. The terms are packed into further rows.
#[derive(Clone)]
pub struct Model(Vec<WeightRow>);

impl Model {
    pub fn zero() -> Self {
        Self(vec![WeightRow::ZERO; 2 * ROWS + TERM_TABLES.iter().sum::<usize>().div_ceil(CHANNELS)])
    }

    /// `rows^1.5 + columns^1.5` for each tile, which is enough to make headway on any board.
    pub fn first() -> Self {
        let mut model = Self::zero();
        let (rows, terms) = model.parts_mut();
        let output = std::array::from_fn(|channel| if channel / 8 % 2 == 0 { 0.1 } else { -0.1 });
        (rows[OUTPUT], rows[ROWS + OUTPUT]) = (WeightRow(output), WeightRow(output));
        for (term, steps) in terms.iter_mut().zip((0..TERM_TABLES[0]).chain(0..TERM_TABLES[1])) {
            *term = 0.3 * steps as f32 * (steps as f32).sqrt();
        }
        model
    }

    pub fn read(file: &[u8]) -> Result<Self, &'static str> {
        let mut model = Self::zero();
        if file.len() != 2 * model.all().len() {
            return Err("the weights to start from are for another network");
        }
        for (index, &bytes) in file.as_chunks().0.iter().enumerate() {
            model.all_mut()[index] = f32::from(i16::from_le_bytes(bytes)) / one(index);
        }
        Ok(model)
    }

    /// The weights, rounded, as the library reads them.
    pub fn file(&self) -> Vec<u8> {
        let rounded = |(index, weight): (usize, &f32)| {
            let whole = (weight * one(index)).round() as i16;
            if index < 2 * ROWS * CHANNELS { whole.clamp(-MAX_WEIGHT, MAX_WEIGHT) } else { whole }
        };
        self.all().iter().enumerate().map(rounded).flat_map(i16::to_le_bytes).collect()
    }

    pub fn all(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn all_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    /// The rows of both views, and the terms.
    pub fn parts(&self) -> (&[WeightRow], &[f32]) {
        let (rows, terms) = self.0.split_at(2 * ROWS);
        (rows, bytemuck::cast_slice(terms))
    }

    pub fn parts_mut(&mut self) -> (&mut [WeightRow], &mut [f32]) {
        let (rows, terms) = self.0.split_at_mut(2 * ROWS);
        (rows, bytemuck::cast_slice_mut(terms))
    }
}

fn one(index: usize) -> f32 {
    match index / CHANNELS {
        row if row >= 2 * ROWS => TERM_ONE,
        row if row % ROWS == OUTPUT => OUTPUT_ONE,
        _ => ROW_ONE,
    }
}
