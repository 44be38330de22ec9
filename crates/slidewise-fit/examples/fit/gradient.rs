//! The gradient of the loss: the surprise that a lesson's first board won, if each board's chance
//! goes with `exp(-score)`.
//!
//! The boards of a lesson agree in most cells. Windows in which they agree cancel out and are
//! skipped, and the common part of the others is summed once.

use std::ops::Range;

use crate::model::{Model, TERM_ONE, WeightRow};
use crate::play::{CHOICES, Lesson, differ};
use slidewise::fitting::BeamGrid;
use slidewise::fitting::features::{self, OUTPUT, PLACES, ROWS};

/// Calls `visit` with each cell of the window around `centre`, and its place there.
#[inline(always)]
fn around(grid: &BeamGrid, centre: usize, mut visit: impl FnMut(usize, usize)) {
    let [above, below, left, right] = grid.room(centre).map(|room| room.min(1));
    for row in 1 - above..2 + below {
        for column in 1 - left..2 + right {
            let place = PLACES - 1 - (row * 3 + column);
            visit(centre + row * grid.width + column - grid.width - 1, place);
        }
    }
}

/// A window in which the boards differ.
struct TracedWindow {
    /// Its parts of [`Trace::common`] and [`Trace::own`].
    common: Range<usize>,
    own: Range<usize>,
    sums: [WeightRow; CHOICES],
}

/// One view of the boards of a lesson, on their way through the network and back.
#[derive(Default)]
struct Trace {
    windows: Vec<TracedWindow>,
    /// The rows that a window adds for every board, and those that it adds for one.
    common: Vec<usize>,
    own: Vec<(usize, usize)>,
}

impl Trace {
    /// Finds the windows and their sums. `others` has for each cell the homes of what stands there
    /// or, `by_home`, for each home the cells of its tile.
    fn forward(
        &mut self,
        Lesson { grid, .. }: &Lesson,
        others: &[[u16; CHOICES]],
        by_home: bool,
        rows: &[WeightRow],
    ) {
        let Self { windows, common, own } = self;
        windows.clear();
        common.clear();
        own.clear();
        // The tokens around every changed window, each worked out once.
        let mut tokens = vec![None; others.len()];
        let mut is_changed = vec![false; others.len()];
        for index in (0..others.len()).filter(|&index| differ(&others[index])) {
            around(grid, index, |centre, _| is_changed[centre] = true);
        }
        let token = |index: usize, other: u16| {
            let (cell, home) = if by_home { (other.into(), index) } else { (index, other.into()) };
            (home != grid.blank_home).then(|| features::token(grid.offset(cell, home)) as u8)
        };
        for centre in (0..others.len()).filter(|&centre| is_changed[centre]) {
            let starts = (common.len(), own.len());
            common.extend(features::biases(*grid, centre));
            around(grid, centre, |index, place| {
                let tokens: &[Option<u8>; CHOICES] =
                    tokens[index].get_or_insert_with(|| others[index].map(|it| token(index, it)));
                let row = |choice: usize| Some(usize::from(tokens[choice]?) * PLACES + place);
                match differ(&others[index]) {
                    true => own.extend((0..CHOICES).filter_map(|it| Some((it, row(it)?)))),
                    false => common.extend(row(0)),
                }
            });
            let mut sum = WeightRow::ZERO;
            common[starts.0..].iter().for_each(|&row| sum.add(&rows[row]));
            let mut sums = [sum; CHOICES];
            own[starts.1..].iter().for_each(|&(choice, row)| sums[choice].add(&rows[row]));
            let (common, own) = (starts.0..common.len(), starts.1..own.len());
            windows.push(TracedWindow { common, own, sums });
        }
    }

    /// The hidden units of each board, summed over the windows.
    fn pooled(&self) -> [WeightRow; CHOICES] {
        let mut pooled = [WeightRow::ZERO; CHOICES];
        for window in &self.windows {
            for (pooled, sums) in pooled.iter_mut().zip(&window.sums) {
                *pooled =
                    pooled.zip(sums, |pooled, sum| pooled + if sum > 0.0 { sum } else { 0.0 });
            }
        }
        pooled
    }

    /// Adds to `rows` the gradient for the given slope of the loss in each score.
    fn backward(&self, output: &WeightRow, slopes: [f32; CHOICES], rows: &mut [WeightRow]) {
        for (pooled, slope) in self.pooled().iter().zip(slopes) {
            rows[OUTPUT] = rows[OUTPUT].zip(pooled, |sum, unit| sum + unit * slope);
        }
        for window in &self.windows {
            let (mut sums, mut common) = (window.sums, WeightRow::ZERO);
            for (sums, slope) in sums.iter_mut().zip(slopes) {
                *sums =
                    sums.zip(output, |sum, weight| if sum > 0.0 { weight * slope } else { 0.0 });
                common.add(sums);
            }
            self.common[window.common.clone()].iter().for_each(|&row| rows[row].add(&common));
            for &(choice, row) in &self.own[window.own.clone()] {
                rows[row].add(&sums[choice]);
            }
        }
    }
}

/// The sum of the lessons' gradients.
pub fn gradient(model: &Model, lessons: &[&Lesson]) -> Model {
    let mut gradient = Model::zero();
    let (rows, weights) = model.parts();
    let (row_slopes, term_slopes) = gradient.parts_mut();
    let (mut traces, mut terms) = (<[Trace; 2]>::default(), Vec::new());
    for &lesson @ Lesson { grid, homes } in lessons {
        let (mut cells, mut scores) = (homes.clone(), [0.0; CHOICES]);
        terms.clear();
        for (cell, homes) in homes.iter().enumerate() {
            cells[usize::from(homes[0])] = [cell as u16; CHOICES];
        }
        for (cell, homes) in homes.iter().enumerate().filter(|(_, homes)| differ(homes)) {
            for (choice, &home) in homes.iter().enumerate() {
                cells[usize::from(home)][choice] = cell as u16;
                if usize::from(home) == grid.blank_home {
                    terms.push((choice, features::blank_term(*grid, cell)));
                } else {
                    let (rows, columns) = grid.offset(cell, home.into());
                    let far = features::far_cost(*grid, rows) + features::far_cost(*grid, columns);
                    scores[choice] += far as f32 / TERM_ONE;
                    terms.extend(features::terms(*grid, cell, home.into()).map(|it| (choice, it)));
                }
            }
        }
        terms.iter().for_each(|&(choice, term)| scores[choice] += weights[term]);
        for (view, (trace, rows)) in traces.iter_mut().zip(rows.chunks(ROWS)).enumerate() {
            trace.forward(lesson, [homes, &cells][view], view == 1, rows);
            for (score, pooled) in scores.iter_mut().zip(trace.pooled()) {
                let weighted = pooled.zip(&rows[OUTPUT], |unit, weight| unit * weight);
                *score += weighted.0.iter().sum::<f32>();
            }
        }

        let least = scores.into_iter().fold(f32::MAX, f32::min);
        let odds = scores.map(|score| (least - score).max(-30.0).exp());
        let mut slopes = odds.map(|own| -own / odds.iter().sum::<f32>());
        slopes[0] += 1.0;
        for (view, trace) in traces.iter().enumerate() {
            let first = view * ROWS;
            trace.backward(&rows[first + OUTPUT], slopes, &mut row_slopes[first..]);
        }
        terms.iter().for_each(|&(choice, term)| term_slopes[term] += slopes[choice]);
    }
    gradient
}
