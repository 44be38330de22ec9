//! IDA* towards a [`Target`], with its tables if it has any.
//!
//! The bound without tables generalises Manhattan distance. A *cut* is the line between two rows or
//! two columns. Each kind of tile must end with a number of tiles before each cut that lies in a
//! known range, and a move takes one tile over one cut.

use super::deepening::{self, Effort, SearchBoard, bound_from_needs};
use super::transpositions::KEY_BITS;
use crate::proof::Bounds;
use crate::puzzle::{Board, Group, Metric, Move, Size, Target, TargetPosition, Tile};
use crate::tables::targets::{MAX_CELLS, TargetHeuristic, rank, subsets};

/// There is no search if kinds times cuts exceed this, since setting it up would outlast a proof.
const MOST_COUNTS: usize = 1 << 18;

/// What all searches towards one target share. A *kind* is a group's number, or the next number for
/// the ignored tiles.
pub(crate) struct TargetSearch {
    size: Size,
    metric: Metric,
    groups: Vec<Group>,
    /// For each tile, its kind. The blank's is [`BLANK`].
    kinds: Vec<u32>,
    /// For each cell, the kind that it wants, or [`ANY`].
    wanted: Vec<u32>,
    /// For each cell and move, the cell whose tile slides and the cut that it crosses.
    slides: Vec<[Option<(u16, u16)>; 4]>,
    /// For each cut, the cells before it that do not matter; and the number of those cells.
    free: (Vec<usize>, usize),
    /// For each kind and cut, the fewest and the most tiles that may end before it.
    ranges: Vec<[u16; 2]>,
    /// For each group, how many ways its tiles can stand, if those of all groups fit in a key.
    radices: Option<Vec<u128>>,
}

const BLANK: u32 = u32::MAX;
const ANY: u32 = u32::MAX - 1;

impl TargetSearch {
    pub fn new(target: &Target, metric: Metric) -> Self {
        let (size, mut groups) = (target.size(), target.groups());
        let (mut kinds, mut wanted) =
            (vec![groups.len() as u32; size.cells()], vec![ANY; size.cells()]);
        for (kind, group) in (0..).zip(&groups) {
            group.tiles.iter().for_each(|tile| kinds[tile.index()] = kind);
            group.homes.iter().for_each(|&home| wanted[home] = kind);
        }
        kinds[0] = BLANK;
        target.blank_home().inspect(|&home| wanted[home] = BLANK);

        let ways = |group: &Group| match group.tiles.len() {
            1 => Some(size.cells() as u128),
            tiles => (size.cells() <= MAX_CELLS).then(|| subsets(size.cells(), tiles).into()),
        };
        let radices = groups.iter().map(ways).collect::<Option<Vec<_>>>().filter(|radices| {
            let keys =
                radices.iter().try_fold(size.cells() as u128, |keys, &it| keys.checked_mul(it));
            keys.is_some_and(|keys| keys >> KEY_BITS == 0)
        });
        let is_ignored = |tile: &&Tile| kinds[tile.index()] as usize == groups.len();
        let ignored = target.example().tiles().iter().filter(is_ignored).copied().collect();
        groups.push(Group { homes: Vec::new(), tiles: ignored });

        let free = (before_cuts(size, target.free_cells()), target.free_cells().count());
        let (slides, ranges) = (Vec::new(), Vec::new());
        let mut search =
            Self { size, metric, groups, kinds, wanted, slides, free, ranges, radices };
        if search.is_possible() {
            search.ranges =
                search.groups.iter().flat_map(|group| search.ranges_of(group)).collect();
            let slide = |blank: usize, step: Move| {
                let source = size.source(blank, step)?;
                let (row, column) = size.row_column(source.min(blank));
                let cut = if step.is_vertical() { row } else { size.height() - 1 + column };
                Some((source as u16, cut as u16))
            };
            search.slides =
                (0..size.cells()).map(|cell| Move::ALL.map(|it| slide(cell, it))).collect();
        }
        search
    }

    fn cuts(&self) -> usize {
        self.free.0.len()
    }

    fn is_possible(&self) -> bool {
        self.groups.len() * self.cuts() <= MOST_COUNTS
    }

    /// For each cut, the fewest and the most tiles of a group that may end before it.
    fn ranges_of(&self, Group { homes, tiles }: &Group) -> impl Iterator<Item = [u16; 2]> {
        let (spare, (free, all_free)) = (tiles.len() - homes.len(), &self.free);
        before_cuts(self.size, homes.iter().copied()).into_iter().zip(free).map(
            move |(homes, &free)| {
                [homes + spare.saturating_sub(all_free - free), homes + spare.min(free)]
                    .map(|n| n as u16)
            },
        )
    }

    /// For each tile, its cell.
    fn cells(board: &Board) -> Vec<usize> {
        let mut cells = vec![0; board.tiles().len()];
        board.tiles().iter().enumerate().for_each(|(cell, tile)| cells[tile.index()] = cell);
        cells
    }

    /// For each [`Move`], the least number of them in any solution.
    fn needs(&self, board: &Board) -> [usize; 4] {
        let (size, cells, mut needs) = (self.size, Self::cells(board), [0; 4]);
        for group in &self.groups {
            // This is the same sum, without a look at every cut for every tile of a large board.
            if let ([home], [tile]) = (&group.homes[..], &group.tiles[..]) {
                let [at, home] =
                    [cells[tile.index()], *home].map(|it| <[usize; 2]>::from(size.row_column(it)));
                (0..2).for_each(|axis| {
                    needs[2 * axis + usize::from(at[axis] < home[axis])] +=
                        at[axis].abs_diff(home[axis]);
                });
                continue;
            }
            let counts = before_cuts(size, group.tiles.iter().map(|tile| cells[tile.index()]));
            for (cut, ([fewest, most], count)) in self.ranges_of(group).zip(counts).enumerate() {
                let towards_start = if cut < size.height() - 1 { Move::Up } else { Move::Left };
                needs[towards_start as usize] += usize::from(fewest).saturating_sub(count);
                needs[towards_start.opposite() as usize] += count.saturating_sub(most.into());
            }
        }
        needs
    }

    /// No solution is shorter than this. It needs no table, and takes any size.
    pub fn lower_bound(&self, position: &TargetPosition) -> usize {
        let sides = [self.size.height(), self.size.width()];
        let bound = bound_from_needs(self.needs(&position.board), sides, self.metric, None);
        position
            .round_up(bound.max((!position.target.matches(&position.board)).into()), self.metric)
    }

    /// Searches until the bounds meet or the effort is spent. Says whether a search is possible.
    pub fn run(
        &self,
        bounds: &mut Bounds<TargetPosition>,
        tables: &TargetHeuristic,
        effort: Effort,
    ) -> bool {
        if self.is_possible() && !bounds.is_settled() {
            let root = KindBoard::new(self, tables, &bounds.position);
            bounds.raise(bounds.position.round_up(root.bound(None).max(1), self.metric));
            deepening::search(&root, bounds, effort);
        }
        self.is_possible()
    }
}

/// For each cut, those between rows first, how many of `cells` lie above it or to its left.
fn before_cuts(size: Size, cells: impl Iterator<Item = usize>) -> Vec<usize> {
    let (mut rows, mut columns) = (vec![0; size.height()], vec![0; size.width()]);
    for (row, column) in cells.map(|cell| size.row_column(cell)) {
        rows[row] += 1;
        columns[column] += 1;
    }
    let sums = |mut lines: Vec<usize>| {
        lines.pop();
        lines.into_iter().scan(0, |sum, count| {
            *sum += count;
            Some(*sum)
        })
    };
    sums(rows).chain(sums(columns)).collect()
}

/// A board as a target sees it: the kind of tile in each cell.
#[derive(Clone)]
struct KindBoard<'a> {
    search: &'a TargetSearch,
    tables: &'a TargetHeuristic,
    kinds: Vec<u32>,
    blank: usize,
    /// The cells that want another kind.
    mismatches: usize,
    /// For each kind and cut, the tiles before it.
    counts: Vec<u16>,
    needs: [usize; 4],
    /// For each kind, a bit for each of its cells, and the [`rank`] of that set. The rank of a
    /// single tile is its cell on any board; all else holds only up to [`MAX_CELLS`].
    sets: Vec<u64>,
    ranks: Vec<u64>,
}

impl<'a> KindBoard<'a> {
    fn new(
        search: &'a TargetSearch,
        tables: &'a TargetHeuristic,
        position: &TargetPosition,
    ) -> Self {
        let (board, cells) = (&position.board, TargetSearch::cells(&position.board));
        let cells_of = |group: &'a Group| group.tiles.iter().map(|tile| cells[tile.index()]);
        let counts =
            search.groups.iter().flat_map(|group| before_cuts(search.size, cells_of(group)));
        let set = |group| cells_of(group).fold(0, |set, cell| set | 1 << (cell % MAX_CELLS));
        let sets: Vec<u64> = search.groups.iter().map(set).collect();
        let ranks = search.groups.iter().zip(&sets).map(|(group, &set)| match group.tiles[..] {
            [tile] => cells[tile.index()] as u64,
            _ => rank(set),
        });
        Self {
            search,
            tables,
            kinds: board.tiles().iter().map(|tile| search.kinds[tile.index()]).collect(),
            blank: board.blank().index(),
            mismatches: position.target.mismatches(board),
            counts: counts.map(|count| count as u16).collect(),
            needs: search.needs(board),
            ranks: ranks.collect(),
            sets,
        }
    }
}

impl SearchBoard for KindBoard<'_> {
    type Undo = Move;

    #[inline]
    fn onward(&self, last: Option<Move>, _: bool) -> u8 {
        let slides = self.search.slides[self.blank].iter().enumerate();
        let legal =
            slides.fold(0, |legal, (step, slide)| legal | u8::from(slide.is_some()) << step);
        legal & !last.map_or(0, |last| 1 << last.opposite() as u8)
    }

    #[inline]
    fn slide(&mut self, step: Move) -> Move {
        let (search, to) = (self.search, self.blank);
        let (from, cut) = search.slides[to][step as usize].expect("the move is legal");
        let (from, kind) = (usize::from(from), self.kinds[usize::from(from)]);
        (self.kinds[to], self.blank) = (kind, from);
        let fits = |cell: usize, kind| usize::from(search.wanted[cell] == kind);
        self.mismatches += fits(from, kind) + fits(to, BLANK);
        self.mismatches -= fits(to, kind) + fits(from, BLANK);

        let (kind, back) = (kind as usize, step.opposite());
        let at = kind * search.cuts() + usize::from(cut);
        let (count, [fewest, most]) = (self.counts[at], search.ranges[at]);
        let (was_needed, goes_too_far);
        (self.counts[at], was_needed, goes_too_far) = match from > to {
            true => (count + 1, count < fewest, count >= most),
            false => (count - 1, count > most, count <= fewest),
        };
        self.needs[step as usize] -= usize::from(was_needed);
        self.needs[back as usize] += usize::from(goes_too_far);

        if search.groups[kind].tiles.len() == 1 {
            self.ranks[kind] = to as u64;
        } else if kind + 1 < search.groups.len() {
            self.sets[kind] ^= 1 << (from % MAX_CELLS) | 1 << (to % MAX_CELLS);
            self.ranks[kind] = rank(self.sets[kind]);
        }
        back
    }

    #[inline]
    fn undo(&mut self, &back: &Move) {
        self.slide(back);
    }

    #[inline]
    fn bound(&self, last: Option<Move>) -> usize {
        let TargetSearch { size, metric, .. } = *self.search;
        // A table counts the push that is under way as one still to make.
        let is_pushing = metric == Metric::Multi && last.is_some();
        let by_tables =
            self.tables.bound(&self.ranks, self.blank).saturating_sub(is_pushing.into());
        by_tables.max(bound_from_needs(self.needs, [size.height(), size.width()], metric, last))
    }

    fn table_names(&self) -> Vec<String> {
        self.tables.names()
    }

    fn is_goal(&self) -> bool {
        self.mismatches == 0
    }

    #[inline]
    fn key(&self) -> Option<u128> {
        let digits = self.search.radices.as_ref()?.iter().zip(&self.ranks);
        Some(digits.fold(self.blank as u128, |key, (radix, &rank)| key * radix + u128::from(rank)))
    }
}
