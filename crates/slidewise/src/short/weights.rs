//! The numbers that steer the windowed solver. `crates/slidewise-fit` searches for better ones.
//!
//! Lengths depend little on any of them, so they are rounded.

use crate::puzzle::Metric;

/// All are in units of squared distance from home. The *front* is the next tile that settling
/// places.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    /// Sorting ends when a move gains less than this.
    pub last_price: f32,
    /// The most moves that a sweep of sorting spends in a window, for each cell of the window.
    pub stay: f32,
    /// The weights of a tile that is already placed, of the front tile, and of the one after it.
    pub placed: f32,
    pub first: f32,
    pub second: f32,
    /// The weight of any other tile is `base + row * decay.powi(n)`, if its home is `n` rows below
    /// the front tile's.
    pub base: f32,
    pub row: f32,
    pub decay: f32,
    /// The penalty for each step between the blank and the front tile.
    pub pull: f32,
    /// After this many moves with no progress, `first` and `pull` have doubled.
    pub patience: f32,
}

impl Weights {
    pub fn of(metric: Metric) -> Self {
        match metric {
            Metric::Single => Self {
                last_price: 2.5,
                stay: 1.5,
                placed: 30.0,
                first: 17.0,
                second: 7.0,
                base: 0.4,
                row: 1.8,
                decay: 0.6,
                pull: 7.0,
                patience: 20.0,
            },
            Metric::Multi => Self {
                last_price: 8.0,
                stay: 0.5,
                placed: 35.0,
                first: 12.0,
                second: 4.0,
                base: 0.3,
                row: 3.0,
                decay: 0.45,
                pull: 3.5,
                patience: 9.0,
            },
        }
    }
}
