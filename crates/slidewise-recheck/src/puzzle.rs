//! The rules of the puzzle. Cells are numbered from 0 in reading order.

/// The ways that a tile can go: up, down, left and right.
pub const MOVES: [char; 4] = ['U', 'D', 'L', 'R'];

/// The size of a board, and the cell in which its goal has the blank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Geometry {
    pub width: usize,
    pub height: usize,
    pub blank_home: usize,
}

impl Geometry {
    pub fn cells(self) -> usize {
        self.width * self.height
    }

    pub fn row_column(self, cell: usize) -> (usize, usize) {
        (cell / self.width, cell % self.width)
    }

    /// The cell of the tile that can go into `blank` by a move, if there is one.
    pub fn source(self, blank: usize, letter: char) -> Option<usize> {
        let (row, column) = self.row_column(blank);
        match letter {
            'U' if row + 1 < self.height => Some(blank + self.width),
            'D' if row > 0 => Some(blank - self.width),
            'L' if column + 1 < self.width => Some(blank + 1),
            'R' if column > 0 => Some(blank - 1),
            _ => None,
        }
    }

    /// For each cell of the blank, the legal moves and their sources.
    pub fn moves(self) -> Vec<Vec<(char, usize)>> {
        let legal = |blank| MOVES.iter().filter_map(move |&it| Some((it, self.source(blank, it)?)));
        (0..self.cells()).map(|blank| legal(blank).collect()).collect()
    }
}

/// A board on the way to its goal. A tile is known by its *home*, the cell that it has in the goal.
#[derive(Clone)]
pub struct Puzzle {
    pub geometry: Geometry,
    /// For each cell, the home of the tile or the blank that is in it.
    pub homes: Vec<usize>,
    pub blank: usize,
}

impl Puzzle {
    pub fn is_solved(&self) -> bool {
        self.homes.iter().enumerate().all(|(cell, &home)| cell == home)
    }

    /// Takes the tile in `source`, which is next to the blank, into the blank's cell.
    pub fn slide(&mut self, source: usize) {
        self.homes.swap(self.blank, source);
        self.blank = source;
    }

    /// On one line, tiles cannot pass each other. Elsewhere a board is solvable if the swaps that
    /// sort it and the blank's steps to its home are both even or both odd (Johnson and Story 1879).
    pub fn is_solvable(&self) -> bool {
        let Geometry { width, height, blank_home } = self.geometry;
        if width == 1 || height == 1 {
            return self.homes.iter().filter(|&&home| home != blank_home).is_sorted();
        }
        let (mut homes, mut swaps) = (self.homes.clone(), 0);
        for cell in 0..homes.len() {
            while homes[cell] != cell {
                let home = homes[cell];
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        let (from, to) =
            (self.geometry.row_column(self.blank), self.geometry.row_column(blank_home));
        swaps % 2 == (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) % 2
    }
}
