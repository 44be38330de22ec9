//! Makes boards, solves them with the weights so far, and draws lessons from the searches.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use slidewise::fitting::{BeamGrid, Player, SMALL_CELLS};

/// The boards of a lesson.
pub const CHOICES: usize = 4;

/// Boards from one layer of a search. The first led to the solution; the others are drawn by lot.
pub struct Lesson {
    pub grid: BeamGrid,
    /// For each cell, the home of what stands there on each board.
    pub homes: Vec<[u16; CHOICES]>,
}

/// A seeded source of grids and boards.
pub struct Dealer(Xoshiro256PlusPlus);

impl Dealer {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// A grid, most often one of those that people play: square, with the blank's home in a corner.
    fn grid(&mut self) -> BeamGrid {
        let (width, height) = if self.below(6) > 0 {
            let side = [4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8][self.below(12)];
            (side, side)
        } else {
            let width = 2 + self.below(6);
            let extra = SMALL_CELLS / width - width;
            (width, width + 1 + self.below(extra).min(self.below(extra)))
        };
        let (mut row, mut column) = (0, 0);
        if self.below(3) == 0 {
            (row, column) = (self.below(height.div_ceil(2)), self.below(width.div_ceil(2)));
        }
        if width == height && row > column {
            (row, column) = (column, row);
        }
        BeamGrid { width, height, blank_home: row * width + column }
    }

    /// A uniformly random solvable board.
    fn board(&mut self, grid: BeamGrid) -> Vec<u16> {
        loop {
            let (mut homes, mut swaps) = (Vec::new(), 0);
            for cell in 0..grid.cells() {
                let other = self.below(cell + 1);
                homes.push(cell as u16);
                homes.swap(cell, other);
                swaps += usize::from(other != cell);
            }
            if swaps % 2 == grid.steps(grid.blank(&homes), grid.blank_home) % 2 {
                return homes;
            }
        }
    }
}

/// The board after the blank has visited the cells of `path`.
fn after(grid: BeamGrid, root: &[u16], path: &[u16]) -> Vec<u16> {
    let (mut homes, mut blank) = (root.to_vec(), grid.blank(root));
    for &to in path {
        grid.push(std::mem::replace(&mut blank, to.into()), to.into(), |from, to| {
            homes.swap(from, to)
        });
    }
    homes
}

/// Solves a random board, and gives a lesson for each layer that offered a choice.
pub fn lessons(player: &Player, random: &mut Dealer) -> Vec<Lesson> {
    let grid = random.grid();
    let (root, mut layers) = (&random.board(grid), Vec::new());
    let path = player.play(grid, root, |nodes, path| {
        layers.push(std::array::from_fn(|_| after(grid, root, &path(random.below(nodes)))));
    });
    let lesson = |(depth, rivals): (usize, [Vec<u16>; CHOICES - 1])| {
        let right = after(grid, root, &path[..depth]);
        let boards = [&right, &rivals[0], &rivals[1], &rivals[2]];
        Lesson { grid, homes: (0..root.len()).map(|cell| boards.map(|it| it[cell])).collect() }
    };
    (1..=path.len()).zip(layers).map(lesson).filter(|it| it.homes.iter().any(differ)).collect()
}

pub fn differ(choices: &[u16; CHOICES]) -> bool {
    *choices != [choices[0]; CHOICES]
}

/// The mean length of the paths for a fixed set of square boards.
pub fn mean_length(player: &Player, side: usize) -> f32 {
    let (grid, mut random) =
        (BeamGrid { width: side, height: side, blank_home: 0 }, Dealer::new(0));
    let play = |_| player.play(grid, &random.board(grid), |_, _| {}).len();
    (0..100).map(play).sum::<usize>() as f32 / 100.0
}
