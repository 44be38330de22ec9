//! The cheapest way to give each cell a tile of its own, and how close the other ways come.

use pathfinding::{kuhn_munkres::kuhn_munkres_min, matrix::Matrix};

/// The solver takes whole numbers, so costs are kept in these fractions.
const UNITS: f32 = 4096.0;

/// The cost of each row taking each column, of which there are equally many.
pub(crate) struct Costs(Matrix<i64>);

impl Costs {
    /// The cost of a pair that is ruled out.
    pub const IMPOSSIBLE: f32 = 1000.0;

    pub fn from_fn(side: usize, cost: impl Fn(usize, usize) -> f32) -> Self {
        Self(Matrix::from_fn(side, side, |(row, column)| {
            i64::from((cost(row, column) * UNITS) as i32)
        }))
    }

    fn get(&self, row: usize, column: usize) -> f32 {
        self.0[(row, column)] as f32 / UNITS
    }

    /// The column of each row in the cheapest assignment.
    pub fn assign(&self) -> Vec<usize> {
        kuhn_munkres_min(&self.0).1
    }

    pub fn total(&self, columns: &[usize]) -> f32 {
        columns.iter().enumerate().map(|(row, &column)| self.get(row, column)).sum()
    }

    /// For each row, how much dearer than `columns`, the cheapest assignment, is the cheapest that
    /// gives it a column with another `label`.
    ///
    /// Any other assignment passes columns around cycles of rows, so this is the shortest cycle
    /// through the row, by Floyd and Warshall's algorithm.
    pub fn margins(&self, columns: &[usize], label: impl Fn(usize) -> usize) -> Vec<f32> {
        let side = self.0.rows;
        let take = |row, from: usize| self.get(row, columns[from]) - self.get(row, columns[row]);
        let mut paths: Vec<f32> = (0..side * side).map(|at| take(at / side, at % side)).collect();
        for via in 0..side {
            let onward = paths[via * side..][..side].to_vec();
            for row in paths.chunks_mut(side) {
                let first = row[via];
                row.iter_mut().zip(&onward).for_each(|(path, rest)| *path = path.min(first + rest));
            }
        }
        let margin = |row: usize| {
            let others = (0..side).filter(|&from| label(columns[from]) != label(columns[row]));
            others.map(|from| take(row, from) + paths[from * side + row]).fold(f32::MAX, f32::min)
        };
        (0..side).map(margin).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn margins_agree_with_solving_again_without_the_chosen_label() {
        for seed in 0..40 {
            let side = 3 + seed % 6;
            let cost = |row: usize, column: usize| {
                ((seed + 7 * row + 3).pow(2) * (column + 5).pow(3) % 101) as f32
            };
            let label = |column: usize| column.max(1);
            let costs = Costs::from_fn(side, cost);
            let best = costs.assign();
            for (row, margin) in costs.margins(&best, label).into_iter().enumerate() {
                let is_barred = |r, c| r == row && label(c) == label(best[row]);
                let barred =
                    Costs::from_fn(side, |r, c| if is_barred(r, c) { 1e5 } else { cost(r, c) });
                assert!(
                    (barred.total(&barred.assign()) - costs.total(&best) - margin).abs() < 0.01
                );
            }
        }
    }
}
