//! Goals that several boards reach: some cells do not matter, or some tiles are identical.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Board, Cell, Move, Size, Tile};

/// A goal in which some cells do not matter, or some tiles are identical. It is cheap to clone.
///
/// Boards still number each tile differently. The target says which of those numbers are alike.
///
/// ```
/// use slidewise::{Board, Goal, Options, Solver, Target};
///
/// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let first_row = Target::new(Goal::Last.board(board.size())?, |tile| tile, |cell| cell.index() < 3);
/// assert_eq!(first_row.to_string(), "1 2 3/? ? ?/? ? ?");
///
/// let solution = Solver::new().solve(&board, &Options::new().goal(first_row.clone()).optimal(true))?;
/// assert!(first_row.matches(&board.after(&solution.moves)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    tiles: Arc<TileKinds>,
    /// For each cell, whether it matters.
    matters: Arc<[bool]>,
    /// The cells that a stage adds to those that are solved already. Tables need cover only these.
    new_cells: Arc<[u16]>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct TileKinds {
    example: Board,
    /// For each tile, the lowest one that is identical to it.
    kinds: Vec<Tile>,
}

/// Identical tiles that a target wants in some cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    /// The cells that want one of them, in reading order.
    pub homes: Vec<usize>,
    /// The tiles. Any beyond the number of homes end in cells that do not matter.
    pub tiles: Vec<Tile>,
}

impl Target {
    /// The target that `example` matches, where tiles of an equal `kind` are identical, and only
    /// the cells for which `matters` is true count.
    ///
    /// If the blank's cell does not matter, the blank may end in any such cell.
    pub fn new<K: Hash + Eq>(
        example: Board,
        kind: impl Fn(Tile) -> K,
        matters: impl Fn(Cell) -> bool,
    ) -> Self {
        let (mut kinds, mut lowest) = (example.tiles().to_vec(), FxHashMap::default());
        tiny_sort::stable::sort(&mut kinds);
        kinds[1..].iter_mut().for_each(|tile| *tile = *lowest.entry(kind(*tile)).or_insert(*tile));
        let matters = (0..kinds.len()).map(|cell| matters(Cell::new(cell))).collect();
        Self { tiles: Arc::new(TileKinds { example, kinds }), matters, new_cells: Arc::default() }
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.example().size()
    }

    /// One of the boards that match.
    pub fn example(&self) -> &Board {
        &self.tiles.example
    }

    /// What a cell must hold, if it matters. Of identical tiles, it is the lowest.
    pub fn wanted(&self, cell: Cell) -> Option<Tile> {
        let matters = *self.matters.get(cell.index())?;
        matters.then(|| self.kind(self.example().tiles()[cell.index()]))
    }

    /// Whether a board has the right kind of tile in every cell that matters.
    pub fn matches(&self, board: &Board) -> bool {
        board.size() == self.size() && self.mismatches(board) == 0
    }

    /// The lowest tile that is identical to `tile`.
    pub(crate) fn kind(&self, tile: Tile) -> Tile {
        self.tiles.kinds[tile.index()]
    }

    pub(crate) fn matters(&self, cell: usize) -> bool {
        self.matters[cell]
    }

    /// Whether `tile` may end in `cell`.
    pub(crate) fn accepts(&self, cell: usize, tile: Tile) -> bool {
        self.wanted(Cell::new(cell)).is_none_or(|wanted| wanted == self.kind(tile))
    }

    /// The number of cells that do not accept what stands in them.
    pub(crate) fn mismatches(&self, board: &Board) -> usize {
        board.tiles().iter().enumerate().filter(|&(cell, &tile)| !self.accepts(cell, tile)).count()
    }

    /// How many of `moves` it takes until `board` first matches, unless they are illegal before.
    pub(crate) fn first_match(
        &self,
        board: &Board,
        moves: impl IntoIterator<Item = Move>,
    ) -> Option<usize> {
        let (mut board, mut made) = (board.clone(), 0);
        let (mut wrong, mut moves) = (self.mismatches(&board), moves.into_iter());
        while wrong > 0 {
            let to = board.blank().index();
            let tile = board.slide(moves.next()?)?;
            let from = board.blank().index();
            let faults = |cell, tile| usize::from(!self.accepts(cell, tile));
            wrong += faults(to, tile) + faults(from, Tile::BLANK);
            wrong -= faults(from, tile) + faults(to, Tile::BLANK);
            made += 1;
        }
        Some(made)
    }

    /// The blank's cell, unless it may end in any that does not matter.
    pub(crate) fn blank_home(&self) -> Option<usize> {
        Some(self.example().blank().index()).filter(|&cell| self.matters(cell))
    }

    /// The cells that do not matter.
    pub(crate) fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.matters.len()).filter(|&cell| !self.matters(cell))
    }

    /// The kinds of tile that are wanted somewhere, in the order of their first homes. Any other
    /// tiles are *ignored*, and as good as identical to each other.
    pub(crate) fn groups(&self) -> Vec<Group> {
        let (mut groups, mut numbers) = (Vec::new(), vec![usize::MAX; self.matters.len()]);
        for cell in 0..self.matters.len() {
            if let Some(kind) = self.wanted(Cell::new(cell)).filter(|kind| !kind.is_blank()) {
                if numbers[kind.index()] == usize::MAX {
                    numbers[kind.index()] = groups.len();
                    groups.push(Group { homes: Vec::new(), tiles: Vec::new() });
                }
                groups[numbers[kind.index()]].homes.push(cell);
            }
        }
        for &tile in self.example().tiles() {
            if let Some(group) = groups.get_mut(numbers[self.kind(tile).index()]) {
                group.tiles.push(tile);
            }
        }
        groups
    }

    /// Whether only the example matches, so that this is an ordinary goal.
    pub(crate) fn is_one_board(&self) -> bool {
        let mut kinds = self.tiles.kinds.iter().enumerate();
        self.free_cells().count() <= 1 && kinds.all(|(tile, kind)| kind.index() == tile)
    }

    /// This target, with no cell that matters.
    pub(crate) fn emptied(&self) -> Self {
        Self { matters: vec![false; self.matters.len()].into(), ..self.clone() }
    }

    /// The next stage after this one, in which `cells` matter too.
    pub(crate) fn extended(&self, cells: &[usize]) -> Self {
        let mut matters = self.matters.to_vec();
        cells.iter().for_each(|&cell| matters[cell] = true);
        // A first stage has nothing solved, and so shares the tables of the same plain target.
        let is_first = !self.matters.contains(&true);
        let new_cells = cells.iter().filter(|_| !is_first).map(|&cell| cell as u16).collect();
        Self { tiles: self.tiles.clone(), matters: matters.into(), new_cells }
    }

    /// The cells that a later stage adds. There are none in any other target.
    pub(crate) fn new_cells(&self) -> &[u16] {
        &self.new_cells
    }
}
