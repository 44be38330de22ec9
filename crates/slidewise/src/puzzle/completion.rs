//! The *completions* of a target: the boards that match it. Each is an ordinary goal.

use pathfinding::prelude::{Matrix, kuhn_munkres_min};

use super::{Board, Move, Position, Size, Target, Tile};

/// Up to this many homes get their tiles by the Hungarian method, which takes cubic time.
const MOST_MATCHED: usize = 64;

impl Target {
    /// Whether moves can make `board` match, which has the target's size. It does not search.
    ///
    /// Except in a single line, half of all boards can be reached, and a swap of two tiles changes
    /// the half. So two tiles that may change places make any board solvable.
    pub(crate) fn is_reachable(&self, board: &Board) -> bool {
        let groups = self.groups();
        let ignored =
            self.size().cells() - 1 - groups.iter().map(|it| it.tiles.len()).sum::<usize>();
        let has_twins = ignored > 1 || groups.iter().any(|group| group.tiles.len() > 1);
        (has_twins && !self.size().is_line()) || self.near_completion(board).is_some()
    }

    /// At least as many as there are completions.
    pub(crate) fn most_completions(&self) -> usize {
        let arrangements = |of: usize, taken| (of + 1 - taken..=of).fold(1, usize::saturating_mul);
        let free = self.free_cells().count();
        let groups = self.groups().into_iter();
        let ways = groups.map(|group| arrangements(group.tiles.len(), group.homes.len()));
        ways.fold(arrangements(free, free), usize::saturating_mul)
    }

    /// Every completion that `board` can reach. It is for small boards that have few.
    pub(crate) fn completions(&self, board: &Board) -> Vec<Board> {
        let (mut tiles, mut all) = (self.example().tiles().to_vec(), Vec::new());
        // The cells that matter choose first, so that no choice is a dead end.
        let mut cells: Vec<_> = (0..tiles.len()).collect();
        tiny_sort::stable::sort_by_key(&mut cells, |&cell| !self.matters(cell));
        self.permute(&mut tiles, &cells, &mut all);
        all.retain(|goal| Position::new(board, goal).is_solvable());
        all
    }

    /// Adds each board that has the tiles of `cells` in an order that they accept.
    fn permute(&self, tiles: &mut [Tile], cells: &[usize], all: &mut Vec<Board>) {
        let [cell, later @ ..] = cells else { return all.push(board_of(self.size(), tiles)) };
        for &other in cells {
            if self.accepts(*cell, tiles[other]) {
                tiles.swap(*cell, other);
                self.permute(tiles, later, all);
                tiles.swap(*cell, other);
            }
        }
    }

    /// A completion that `board` can reach, with homes near its tiles; or `None` if there is none.
    /// In a single line it is the nearest.
    pub(crate) fn near_completion(&self, board: &Board) -> Option<Board> {
        if self.size().is_line() {
            return self.nearest_in_line(board);
        }
        let (size, mut cells) = (self.size(), vec![0; self.size().cells()]);
        board.tiles().iter().enumerate().for_each(|(cell, tile)| cells[tile.index()] = cell);
        let mut homes = vec![usize::MAX; size.cells()];
        homes[board.blank().index()] = self.blank_home().unwrap_or(usize::MAX);
        // Each list holds the cells of tiles that may take each other's homes.
        let mut alike: Vec<Vec<usize>> = Vec::new();
        for group in self.groups() {
            let tiles: Vec<_> = group.tiles.iter().map(|tile| cells[tile.index()]).collect();
            alike.extend((tiles.len() > 1).then(|| tiles.clone()));
            assign(size, tiles, group.homes, &mut homes);
        }
        let rest: Vec<_> = (0..size.cells()).filter(|&cell| homes[cell] == usize::MAX).collect();
        assign(size, rest.clone(), self.free_cells().collect(), &mut homes);
        alike.push(rest);

        let goal = |homes: &[usize]| {
            let mut tiles = board.tiles().to_vec();
            homes.iter().zip(board.tiles()).for_each(|(&home, &tile)| tiles[home] = tile);
            board_of(size, &tiles)
        };
        let unswapped = goal(&homes);
        if Position::new(board, &unswapped).is_solvable() {
            return Some(unswapped);
        }
        let (a, b) = cheapest_swap(board, &alike, &homes)?;
        homes.swap(a, b);
        Some(goal(&homes))
    }

    /// In a line the tiles keep their order, so each cell of the blank gives one board.
    fn nearest_in_line(&self, board: &Board) -> Option<Board> {
        let ahead = |step| {
            let moves = self.first_match(board, std::iter::repeat(step))?;
            Some((moves, board.after(&vec![step; moves]).ok()?))
        };
        Move::ALL
            .into_iter()
            .filter_map(ahead)
            .min_by_key(|&(moves, _)| moves)
            .map(|(_, goal)| goal)
    }
}

fn board_of(size: Size, tiles: &[Tile]) -> Board {
    Board::new(size, tiles.iter().map(|tile| tile.number())).expect("it holds each tile once")
}

/// Two cells whose tiles make an unsolvable board solvable by taking each other's homes.
fn cheapest_swap(board: &Board, alike: &[Vec<usize>], homes: &[usize]) -> Option<(usize, usize)> {
    let (size, blank) = (board.size(), board.blank().index());
    let pairs = alike.iter().flat_map(|cells| {
        let later = move |at: usize| cells[at + 1..].iter().take(MOST_MATCHED);
        (0..cells.len()).flat_map(move |at| later(at).map(move |&other| (cells[at], other)))
    });
    // Giving the blank a home of the other colour changes the parity that is needed too.
    let changes_parity = |&(a, b): &(usize, usize)| {
        (a != blank && b != blank) || size.steps(homes[a], homes[b]) % 2 == 0
    };
    let way = |from, tile: usize| size.steps(from, homes[tile]) as isize;
    pairs.filter(changes_parity).min_by_key(|&(a, b)| way(a, b) + way(b, a) - way(a, a) - way(b, b))
}

/// Gives each of `wanting` to one of the tiles in `cells`, of which there are at least as many, so
/// that the sum of their distances is small. `homes` has each cell's result.
fn assign(size: Size, mut cells: Vec<usize>, mut wanting: Vec<usize>, homes: &mut [usize]) {
    // No assignment is shorter than one that leaves a tile where it is.
    tiny_sort::stable::sort(&mut cells);
    wanting.retain(|home| {
        let stays = cells.binary_search(home).is_ok();
        homes[*home] = if stays { *home } else { homes[*home] };
        !stays
    });
    cells.retain(|&cell| homes[cell] == usize::MAX);
    match_halves(size, &mut cells, &mut wanting, homes);
}

/// Matches few exactly. It cuts more into halves, across the way in which they spread most.
fn match_halves(size: Size, cells: &mut [usize], wanting: &mut [usize], homes: &mut [usize]) {
    if let ([cell], [home]) = (&*cells, &*wanting) {
        homes[*cell] = *home;
    } else if wanting.len() > MOST_MATCHED {
        let place = |cell: usize| <[usize; 2]>::from(size.row_column(cell));
        let spread = |axis: usize| {
            let places = || wanting.iter().map(|&home| place(home)[axis]);
            places().max().unwrap_or(0) - places().min().unwrap_or(0)
        };
        let axis = usize::from(spread(1) > spread(0));
        tiny_sort::stable::sort_by_key(cells, |&cell| (place(cell)[axis], cell));
        tiny_sort::stable::sort_by_key(wanting, |&home| (place(home)[axis], home));
        let half = wanting.len() / 2;
        let share = cells.len() as u64 * half as u64 / wanting.len() as u64;
        let (cells, wanting) = (cells.split_at_mut(share as usize), wanting.split_at_mut(half));
        match_halves(size, cells.0, wanting.0, homes);
        match_halves(size, cells.1, wanting.1, homes);
    } else if !wanting.is_empty() {
        // Squares share the way out evenly among tiles, which is quicker than one going far.
        let cost =
            |(home, cell): (usize, usize)| size.steps(wanting[home], cells[cell]).pow(2) as i64;
        let (_, chosen) = kuhn_munkres_min(&Matrix::from_fn(wanting.len(), cells.len(), cost));
        wanting.iter().zip(chosen).for_each(|(&home, cell)| homes[cells[cell]] = home);
    }
}
