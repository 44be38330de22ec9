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

    /// Makes one pair cheaper.
    pub fn lower(&mut self, row: usize, column: usize, by: f32) {
        self.0[(row, column)] -= (by * UNITS) as i64;
    }

    pub fn total(&self, columns: &[usize]) -> f32 {
        columns.iter().enumerate().map(|(row, &column)| self.get(row, column)).sum()
    }

    /// For each row, how much dearer than `columns`, the cheapest assignment, are the cheapest that
    /// give it a column with another `label`. A swap changes whether a board can be solved, unless it
    /// moves the blank by an odd distance: `keeps_parity(row, from)` says whether `row` taking the
    /// column of `from` does that.
    ///
    /// Any other assignment passes columns around cycles of rows, so these are the shortest cycles
    /// through the row, by Floyd and Warshall's algorithm. Each row is two nodes, one for each
    /// parity. A path may pass a row twice, so a margin may be too low, but the lesser is exact.
    pub fn margins(
        &self,
        columns: &[usize],
        label: impl Fn(usize) -> usize,
        keeps_parity: impl Fn(usize, usize) -> bool,
    ) -> Vec<Margin> {
        let nodes = 2 * self.0.rows;
        let step = |start: usize, end: usize| {
            let (row, from) = (start / 2, end / 2);
            if row == from || (start % 2 == end % 2) != keeps_parity(row, from) {
                return f32::INFINITY;
            }
            self.get(row, columns[from]) - self.get(row, columns[row])
        };
        let mut paths: Vec<f32> =
            (0..nodes * nodes).map(|at| step(at / nodes, at % nodes)).collect();
        for via in 0..nodes {
            let onward = paths[via * nodes..][..nodes].to_vec();
            for row in paths.chunks_mut(nodes) {
                let first = row[via];
                row.iter_mut().zip(&onward).for_each(|(path, rest)| *path = path.min(first + rest));
            }
        }
        let shortest = |start: usize, end: usize| {
            let others =
                (0..nodes).filter(|via| label(columns[via / 2]) != label(columns[end / 2]));
            others.map(|via| step(start, via) + paths[via * nodes + end]).fold(f32::MAX, f32::min)
        };
        // A cycle of so many steps is one swap fewer, so one that returns to its node flips parity.
        let margin = |node: usize| Margin {
            same_parity: shortest(node, node + 1),
            other_parity: shortest(node, node),
        };
        (0..nodes).step_by(2).map(margin).collect()
    }
}

/// How much dearer the best boards with another tile in a cell are: those that can be solved just if
/// the cheapest can, and the others.
#[derive(Clone, Copy, Default)]
pub(crate) struct Margin {
    pub same_parity: f32,
    pub other_parity: f32,
}

impl Margin {
    pub fn least(self) -> f32 {
        self.same_parity.min(self.other_parity)
    }

    /// The margin where parity tells nothing.
    pub fn both(margin: f32) -> Self {
        Self { same_parity: margin, other_parity: margin }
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
            for (row, margin) in costs.margins(&best, label, |_, _| false).into_iter().enumerate() {
                let is_barred = |r, c| r == row && label(c) == label(best[row]);
                let barred =
                    Costs::from_fn(side, |r, c| if is_barred(r, c) { 1e5 } else { cost(r, c) });
                let dearer = barred.total(&barred.assign()) - costs.total(&best);
                assert!((dearer - margin.least()).abs() < 0.01);
            }
        }
    }

    #[test]
    fn margins_tell_a_swap_from_a_cycle_of_three_and_from_a_move_of_the_blank() {
        let costs = Costs::from_fn(3, |row, column| [0.0, 1.0, 5.0][(column + 3 - row) % 3]);
        let first = |keeps_parity: fn(usize, usize) -> bool| {
            let margin = costs.margins(&[0, 1, 2], |column| column, keeps_parity)[0];
            (margin.same_parity, margin.other_parity)
        };
        assert_eq!(first(|_, _| false), (3.0, 6.0));
        // The three cells lie in a row, and the blank is in the middle one.
        assert_eq!(first(|_, from| from == 1), (6.0, 3.0));
    }
}
