//! Shapes: the cells that a pattern holds, and as much of the blank's place as costs moves.
//!
//! In the single-tile metric only the pattern's own tiles are counted, so the blank roams its
//! *region* for free (Clausecker and Reinefeld 2019). In the multi-tile metric a table counts only
//! vertical pushes, of any tiles, so the blank roams its row for free.

use rand_core::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::order::{self, SORTED};
use super::subset::{CHOOSE, NARROW_CELLS, Ranks, bits, subsets};
use crate::platform::memory::Buffer;
use crate::puzzle::{Metric, Move, Size};

/// Where a pattern's tiles are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    /// A bit for each cell that holds one of them.
    pub cells: u32,
    pub order: u32,
}

impl Placement {
    /// After whatever tile is in cell `source` slides into `blank`.
    #[inline(always)]
    pub fn after(self, blank: u32, source: u32) -> Self {
        if self.cells >> source & 1 == 0 {
            return self;
        }
        let others = self.cells ^ 1 << source;
        let place = |cell: u32| (others & ((1 << cell) - 1)).count_ones();
        let order = match blank.abs_diff(source) {
            1 => self.order,
            _ => order::moved(self.order, place(source), place(blank)),
        };
        Self { cells: others | 1 << blank, order }
    }
}

/// A board of up to 25 cells, as bit sets.
pub(crate) struct BitGrid {
    pub size: Size,
    /// The row and the column of each cell.
    pub places: [[u8; 2]; 32],
    pub all: u32,
    /// The cells of the other colour than cell 0, as on a chessboard.
    pub odd: u32,
    first_column: u32,
}

impl BitGrid {
    pub fn new(size: Size) -> Self {
        let first_column = (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        let places = std::array::from_fn(|cell| {
            [cell / size.width(), cell % size.width()].map(|at| at as u8)
        });
        let odd = (0..size.cells()).map(|cell| (size.steps(0, cell) as u32 % 2) << cell).sum();
        Self { size, places, all: (1 << size.cells()) - 1, odd, first_column }
    }

    /// The cells next to any of `cells`.
    #[inline(always)]
    pub fn around(&self, cells: u32) -> u32 {
        let width = self.size.width();
        let sideways = (cells << 1 & !self.first_column) | (cells & !self.first_column) >> 1;
        (sideways | cells << width | cells >> width) & self.all
    }

    /// For each [`Move`], those of `cells` that it would slide into one of `targets`.
    #[inline(always)]
    pub fn sliding_into(&self, cells: u32, targets: u32) -> [u32; 4] {
        let (width, first) = (self.size.width(), self.first_column);
        [targets << width, targets >> width, targets << 1 & !first, (targets & !first) >> 1]
            .map(|near| near & cells)
    }

    /// The cells that the blank can reach without moving a tile in `walls`.
    #[inline(always)]
    pub fn region(&self, walls: u32, blank: u32) -> u32 {
        let mut region = 1 << blank;
        loop {
            let grown = region | self.around(region) & !walls;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    fn regions(&self, walls: u32) -> impl Iterator<Item = u32> {
        let mut left = self.all & !walls;
        std::iter::from_fn(move || {
            let region = (left != 0).then(|| self.region(walls, left.trailing_zeros()))?;
            left ^= region;
            Some(region)
        })
    }

    /// Calls `each` with the placement and the blank after every move that a table counts.
    #[inline(always)]
    pub fn each_move(
        &self,
        metric: Metric,
        from: Placement,
        blank: u32,
        mut each: impl FnMut(Placement, u32),
    ) {
        match metric {
            Metric::Single => {
                let region = self.region(from.cells, blank);
                for source in bits(self.around(region) & from.cells) {
                    for blank in bits(self.around(1 << source) & region) {
                        each(from.after(blank, source), source);
                    }
                }
            }
            Metric::Multi => {
                let sideways = [Move::Left, Move::Right].map(|step| self.pushes(from, blank, step));
                for (from, blank) in sideways.into_iter().flatten().chain([(from, blank)]) {
                    for step in [Move::Up, Move::Down] {
                        self.pushes(from, blank, step).for_each(|(to, blank)| each(to, blank));
                    }
                }
            }
        }
    }

    fn pushes(
        &self,
        from: Placement,
        blank: u32,
        step: Move,
    ) -> impl Iterator<Item = (Placement, u32)> {
        let further = move |&(from, blank): &(Placement, u32)| {
            let source = self.size.source(blank as usize, step)? as u32;
            Some((from.after(blank, source), source))
        };
        std::iter::successors(further(&(from, blank)), further)
    }
}

/// The mean number of regions that so many tiles leave, from a few hundred sets of cells.
pub(crate) fn mean_regions(size: Size, tiles: usize) -> f64 {
    const SAMPLES: usize = 256;
    let (grid, mut random) = (BitGrid::new(size), SplitMix64::seed_from_u64(0));
    let sample = |_| {
        let mut cells = 0_u32;
        while (cells.count_ones() as usize) < tiles {
            cells |= 1 << (random.next_u32() % size.cells() as u32);
        }
        grid.regions(cells).count()
    };
    (0..SAMPLES).map(sample).sum::<usize>() as f64 / SAMPLES as f64
}

/// How single-tile shapes are sorted into classes. Within a class they go by their set of cells, and
/// then by region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sorting {
    /// By the parity of the tiles' cells, which every counted move changes. Builds need this.
    Colour,
    /// By the number of tiles in each row, which a sideways move keeps. Searches need this.
    Rows,
}

/// Numbers the shapes of patterns with a given number of tiles.
///
/// Multi-tile shapes always go by the blank's row, which every counted move changes, and then by
/// their [`without_blank`] set.
pub(crate) struct Shapes {
    pub grid: BitGrid,
    pub metric: Metric,
    pub tiles: usize,
    pub ranks: Box<Ranks>,
    /// See [`Self::directory`].
    directory: Buffer,
    /// The number of shapes in each class that has any.
    pub classes: Vec<usize>,
}

/// A word of a directory holds the regions of so many cells, in three bits each.
const REGIONS_IN_WORD: u32 = 15;
const REGION_BITS: u32 = 3 * REGIONS_IN_WORD;

/// Where the region of a cell is among the directory's words for one set.
#[derive(Clone, Copy, Default)]
pub(crate) struct RegionField {
    word: u8,
    pub shift: u8,
}

impl RegionField {
    /// Cells 0 and 1 can only be in the first region. They share a field, so a narrow board needs one
    /// word for each set, and a wide one two.
    #[inline(always)]
    pub fn of(cell: u32) -> Self {
        let field = cell.saturating_sub(1);
        Self { word: (field / REGIONS_IN_WORD) as u8, shift: (field % REGIONS_IN_WORD * 3) as u8 }
    }

    pub fn words(size: Size) -> usize {
        1 + usize::from(size.cells() > NARROW_CELLS)
    }

    /// The index of its word for the set that has `rank`.
    #[inline(always)]
    pub fn word(self, is_wide: bool, rank: usize) -> usize {
        if is_wide { 2 * rank + usize::from(self.word) } else { rank }
    }

    /// The number of the shape that has the blank in a field's cell, from its word and its shift.
    #[inline(always)]
    pub fn shape(word: u64, shift: u8) -> usize {
        Self::first(word) + (word.wrapping_shr(shift.into()) & 7) as usize
    }

    /// The number of a set's first shape, from any of its words.
    #[inline(always)]
    pub fn first(word: u64) -> usize {
        (word >> REGION_BITS) as usize
    }

    /// The number of its cell's region, from a set's first and last word.
    #[inline(always)]
    pub fn region(self, words: [u64; 2]) -> u64 {
        words[usize::from(self.word) % 2].wrapping_shr(self.shift.into()) & 7
    }
}

/// A set of cells, numbered as if the blank's cell were not there. Sideways pushes keep it.
#[inline(always)]
pub(crate) fn without_blank(cells: u32, blank: u32) -> u32 {
    let before = cells & ((1 << blank) - 1);
    before | (cells ^ before) >> 1
}

impl Shapes {
    /// `None` if there is no memory for them.
    pub fn new(size: Size, metric: Metric, tiles: usize, sorting: Sorting) -> Option<Self> {
        let (grid, ranks) = (BitGrid::new(size), Ranks::new(size.cells(), tiles));
        let (directory, classes) = match metric {
            Metric::Single => number_regions(&grid, tiles, sorting)?,
            Metric::Multi => {
                (Buffer::zeroed(0)?, vec![CHOOSE[tiles][size.cells() - 1] as usize; size.height()])
            }
        };
        Some(Self { grid, metric, tiles, ranks, directory, classes })
    }

    /// For each set of cells, by rank, some words. Each holds the number of the set's first shape
    /// above some [`RegionField`]s. Single-tile only.
    #[inline(always)]
    pub fn directory(&self) -> &[u64] {
        bytemuck::cast_slice(&self.directory)
    }

    pub fn count(&self) -> usize {
        self.classes.iter().sum()
    }

    /// The number of a shape.
    #[inline(always)]
    pub fn number(&self, cells: u32, blank: u32) -> usize {
        match self.metric {
            Metric::Single => {
                let field = RegionField::of(blank);
                let word = field.word(self.grid.size.cells() > NARROW_CELLS, self.ranks.of(cells));
                RegionField::shape(self.directory()[word], field.shift)
            }
            Metric::Multi => self.first_of_row(blank) + self.ranks.of(without_blank(cells, blank)),
        }
    }

    /// The first shape that has the blank in the same row. Multi-tile only.
    pub fn first_of_row(&self, blank: u32) -> usize {
        self.grid.size.row_column(blank as usize).0 * self.classes[0]
    }

    /// For each shape, its tiles in sorted order and one cell that the blank may be in.
    pub fn examples(&self) -> Vec<(Placement, u32)> {
        let sorted = |cells| Placement { cells, order: SORTED };
        let mut examples = vec![(sorted(0), 0); self.count()];
        for cells in subsets(self.grid.size.cells(), self.tiles) {
            let mut note = |blank| examples[self.number(cells, blank)] = (sorted(cells), blank);
            match self.metric {
                Metric::Single => {
                    self.grid.regions(cells).map(u32::trailing_zeros).for_each(&mut note)
                }
                Metric::Multi => bits(self.grid.first_column & !cells).for_each(&mut note),
            }
        }
        examples
    }
}

/// The [directory](Shapes::directory) and the classes of single-tile shapes.
fn number_regions(grid: &BitGrid, tiles: usize, sorting: Sorting) -> Option<(Buffer, Vec<usize>)> {
    let (size, words) = (grid.size, RegionField::words(grid.size));
    let row_value = |row: usize| (size.width() + 1).pow(row as u32);
    let (class_count, cell_values): (_, Vec<_>) = match sorting {
        Sorting::Colour => (2, (0..size.cells()).map(|cell| size.steps(0, cell) % 2).collect()),
        Sorting::Rows => (
            row_value(size.height()),
            (0..size.cells()).map(|cell| row_value(cell / size.width())).collect(),
        ),
    };
    let sets: Vec<_> = subsets(size.cells(), tiles)
        .map(|cells| {
            let sum: usize = bits(cells).map(|cell| cell_values[cell as usize]).sum();
            (cells, sum as u32 % class_count as u32)
        })
        .collect();
    let mut buffer = Buffer::zeroed((sets.len() * words).div_ceil(2))?;
    let directory: &mut [u64] = bytemuck::cast_slice_mut(&mut buffer);
    let mut counts = vec![0_u32; class_count];
    for (&(cells, class), entry) in sets.iter().zip(directory.chunks_mut(words)) {
        let count = &mut counts[class as usize];
        entry.fill(u64::from(*count) << REGION_BITS);
        *count += 1;
        for (number, region) in (1..).zip(grid.regions(cells).skip(1)) {
            assert!(number < 8, "a region's number has three bits");
            for field in bits(region).map(RegionField::of) {
                entry[usize::from(field.word)] |= number << field.shift;
            }
            *count += 1;
        }
    }
    let classes = counts.iter().filter(|&&count| count > 0).map(|&count| count as usize).collect();
    let mut total = 0;
    for count in &mut counts {
        total += std::mem::replace(count, total);
    }
    assert!(u64::from(total) <= u64::MAX >> REGION_BITS, "a shape's number fits above the regions");
    for (&(_, class), entry) in sets.iter().zip(directory.chunks_mut(words)) {
        entry.iter_mut().for_each(|word| *word += u64::from(counts[class as usize]) << REGION_BITS);
    }
    Some((buffer, classes))
}
