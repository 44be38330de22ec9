//! New levels of Rush Hour and Klotski.
//!
//! A design is a solved position. Its census gives the distance of every position that its pieces can
//! reach, the farthest included. While that is too near, a piece or two are replaced at random, and a
//! change is kept unless it makes the design much easier. Each level has a design of its own.

use slidewise::{Layout, LayoutGoal, LayoutPuzzle, Options, PuzzleKind, Square};

use crate::puzzle::Grid;
use crate::random::Random;
use crate::scramble::{Chance, Source};
use crate::{Engine, Metric, Puzzle, ScrambleError, Scrambles, Selection};

/// A design that has not gained in this many changes is given up.
const PATIENCE: usize = 400;
/// Where no distance is asked for, a level is the farthest position of a design, and at least this far.
const LEAST_DISTANCE: usize = 10;

/// What the levels of one kind are made of.
struct Recipe {
    kind: PuzzleKind,
    grid: Grid,
    /// The piece that must get out, at its home.
    hero: Block,
    /// The widths and heights of the other pieces, each as often as it is likely.
    sizes: &'static [(usize, usize)],
    /// Pieces are added while at least this many cells stay empty. One of these is picked each time.
    blanks: &'static [usize],
    /// A design with more positions than this, for each move that is wanted, is passed over. A loose
    /// Rush Hour is slow to list and seldom hard, but a hard Klotski has many positions.
    positions_per_move: usize,
}

const RUSH_HOUR: Recipe = Recipe {
    kind: PuzzleKind::RushHour,
    grid: Grid { width: 6, height: 6 },
    hero: Block { row: 2, column: 4, width: 2, height: 1 },
    sizes: &[(2, 1), (2, 1), (2, 1), (1, 2), (1, 2), (1, 2), (3, 1), (1, 3)],
    blanks: &[6, 8, 9, 10, 12],
    positions_per_move: 120,
};

const KLOTSKI: Recipe = Recipe {
    kind: PuzzleKind::Klotski,
    grid: Grid { width: 4, height: 5 },
    hero: Block { row: 3, column: 1, width: 2, height: 2 },
    sizes: &[(1, 1), (2, 1), (2, 1), (1, 2), (1, 2)],
    blanks: &[2],
    positions_per_move: 3000,
};

/// A rectangular piece in its place.
#[derive(Clone, Copy)]
struct Block {
    row: usize,
    column: usize,
    width: usize,
    height: usize,
}

impl Block {
    fn cells(self, grid: Grid) -> impl Iterator<Item = usize> {
        let in_row = move |row| {
            (self.column..self.column + self.width).map(move |column| row * grid.width + column)
        };
        (self.row..self.row + self.height).flat_map(in_row)
    }
}

pub(crate) struct Designer {
    recipe: &'static Recipe,
    metric: Metric,
}

impl<'a> Engine<'a> {
    /// New levels: Rush Hour on 6x6, or Klotski on 4x5 with two empty cells. Without a metric, a
    /// piece counts once. The time limit is for each level, and is a minute by default.
    pub fn levels(
        self,
        kind: PuzzleKind,
        metric: Option<Metric>,
        selection: &Selection,
        seed: u64,
        options: &'a Options,
    ) -> Result<Scrambles<'a>, ScrambleError> {
        let recipe = [&RUSH_HOUR, &KLOTSKI].into_iter().find(|recipe| recipe.kind == kind);
        let designer = Designer {
            recipe: recipe.ok_or(ScrambleError::NoLevels)?,
            metric: metric.unwrap_or(Metric::Piece),
        };
        Scrambles::new(self, Source::Designed(designer), selection, seed, options)
    }
}

impl Designer {
    /// A level, and its distance.
    pub fn design(
        &self,
        wanted: Option<usize>,
        chance: &mut Chance<'_>,
    ) -> Result<(Puzzle, usize), ScrambleError> {
        let (mut design, mut record, mut idle) = (vec![self.recipe.hero], 0, 0);
        loop {
            idle += 1;
            if idle > PATIENCE {
                (design, record, idle) = (vec![self.recipe.hero], 0, 0);
            }
            let most =
                self.recipe.positions_per_move * wanted.unwrap_or(0).clamp(LEAST_DISTANCE, 200);
            let changed = self.changed(design.clone(), &mut chance.random);
            let Some(census) = chance.census(&self.puzzle(&changed), most)? else {
                continue;
            };
            let farthest = census.layers.len() - 1;
            let distance = wanted.unwrap_or(farthest.max(LEAST_DISTANCE));
            if let Some(layer) = census.layers.get(distance) {
                let level = census.position(layer.start + chance.random.below(layer.len()));
                return Ok((self.puzzle(&self.blocks(&level)), distance));
            }
            chance.farthest = chance.farthest.max(Some(farthest));
            if farthest > record {
                (record, idle) = (farthest, 0);
            }
            if 8 * farthest >= 7 * record {
                design = changed;
            }
        }
    }

    /// Takes out up to two pieces, and adds pieces where they fit.
    fn changed(&self, mut design: Vec<Block>, random: &mut Random) -> Vec<Block> {
        let Recipe { kind, grid, hero, sizes, blanks, .. } = *self.recipe;
        for _ in 0..(1 + random.below(2)).min(design.len() - 1) {
            design.swap_remove(1 + random.below(design.len() - 1));
        }
        let set = |block: &Block| block.cells(grid).fold(0u64, |set, cell| set | 1 << cell);
        let mut taken = design.iter().fold(0, |taken, block| taken | set(block));
        let most_taken = (grid.width * grid.height - blanks[random.below(blanks.len())]) as u32;
        // A Klotski can always be filled. A Rush Hour may have no room for another car.
        let tries = if kind == PuzzleKind::Klotski { usize::MAX } else { 200 };
        for _ in 0..tries {
            if taken.count_ones() >= most_taken {
                break;
            }
            let (width, height) = sizes[random.below(sizes.len())];
            let (row, column) =
                (random.below(grid.height - height + 1), random.below(grid.width - width + 1));
            let block = Block { row, column, width, height };
            let shares_lane = kind == PuzzleKind::RushHour && (row, height) == (hero.row, 1);
            if taken & set(&block) == 0
                && (taken | set(&block)).count_ones() <= most_taken
                && !shares_lane
            {
                taken |= set(&block);
                design.push(block);
            }
        }
        design
    }

    /// The puzzle of some pieces, which are lettered from `A` in their order.
    fn puzzle(&self, blocks: &[Block]) -> Puzzle {
        let Recipe { kind, grid, .. } = *self.recipe;
        let mut squares = vec![Square::Empty; grid.width * grid.height];
        for (label, block) in ('A'..).zip(blocks) {
            block.cells(grid).for_each(|cell| squares[cell] = Square::Piece(label.into()));
        }
        let layout = LayoutPuzzle {
            kind,
            start: Layout { width: grid.width, squares },
            goal: LayoutGoal::Usual,
        };
        Puzzle::new(&layout).expect("a design keeps the rules").with_metric(self.metric)
    }

    /// The pieces of a level: `A`, and then the others by their places. Levels that differ only in
    /// their letters thus become equal.
    fn blocks(&self, level: &Puzzle) -> Vec<Block> {
        let mut pieces: Vec<_> = level.pieces().collect();
        tiny_sort::stable::sort_by_key(&mut pieces, |piece| (!piece.has_home, piece.cells[0]));
        let block = |piece: &crate::Piece<'_>| {
            let (rows, columns) = self.recipe.grid.extent(&piece.cells);
            Block {
                row: rows.start,
                column: columns.start,
                width: columns.len(),
                height: rows.len(),
            }
        };
        pieces.iter().map(block).collect()
    }
}
