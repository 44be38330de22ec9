//! Pieces on a grid. Cells are numbered row by row from 0.

use std::ops::Range;

use crate::colours::{self, Rgb};

/// A puzzle as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// Everything that can move.
    pub pieces: Vec<Piece>,
    /// The cells that no piece may enter.
    pub walls: Vec<usize>,
    /// Where the key piece leaves.
    pub exit: Option<Exit>,
}

/// A tile or a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// What is written on it.
    pub label: String,
    /// Its cells, in ascending order. The first is its *anchor*, which says where the piece is.
    pub cells: Vec<usize>,
    /// What gives it its colour.
    pub paint: Paint,
}

/// How a piece is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// As the tile that belongs in this cell, so that a solved board is a smooth blend.
    Home(usize),
    /// As the piece that has to get out.
    Key,
    /// With one of a few colours, which is the same for equal numbers.
    Group(usize),
}

/// An opening in the rim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exit {
    /// The edge that it is in.
    pub side: Side,
    /// Its rows or columns.
    pub span: Range<usize>,
}

/// An edge that can have an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// As in Rush Hour.
    Right,
    /// As in Klotski.
    Bottom,
}

/// A piece's arrival in a new place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// An index into [`Scene::pieces`].
    pub piece: usize,
    /// The cell of its anchor from then on.
    pub to: usize,
}

/// A rectangle of a piece's cells, counted from the piece's anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The first column, which is negative to the left of the anchor.
    pub left: isize,
    /// The first row.
    pub top: isize,
    /// The number of columns.
    pub width: isize,
    /// The number of rows.
    pub height: isize,
}

impl Scene {
    /// An empty grid.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pieces: Vec::new(), walls: Vec::new(), exit: None }
    }

    /// A board of tiles, from the label and the home of the tile in each cell that has one.
    pub fn of_tiles(
        width: usize,
        cells: impl ExactSizeIterator<Item = Option<(String, usize)>>,
    ) -> Self {
        let mut scene = Self::new(width, cells.len() / width);
        for (cell, tile) in cells.enumerate() {
            let piece =
                |(label, home)| Piece { label, cells: vec![cell], paint: Paint::Home(home) };
            scene.pieces.extend(tile.map(piece));
        }
        scene
    }

    /// For a board of tiles with one blank: a function that slides the tile in a cell into the blank,
    /// and keeps track of the board. It gives `None` for a cell that is not beside the blank.
    pub fn tile_slider(&self) -> impl FnMut(usize) -> Option<Slide> + use<> {
        let mut occupants = vec![None; self.width * self.height];
        for (index, piece) in self.pieces.iter().enumerate() {
            occupants[piece.cells[0]] = Some(index);
        }
        let (width, mut blank) = (self.width, occupants.iter().position(Option::is_none));
        move |from| {
            let to = blank?;
            let apart = (from % width).abs_diff(to % width) + (from / width).abs_diff(to / width);
            let piece = occupants.get(from).copied().flatten().filter(|_| apart == 1)?;
            occupants.swap(from, to);
            blank = Some(from);
            Some(Slide { piece, to })
        }
    }

    /// The colour of a piece.
    pub fn colour(&self, piece: &Piece) -> Rgb {
        match piece.paint {
            Paint::Home(home) => colours::of_home(home, self.width, self.height),
            Paint::Key => colours::KEY,
            Paint::Group(group) => colours::BLOCKS[group % colours::BLOCKS.len()],
        }
    }

    /// The smallest rectangle around a piece.
    pub fn bounds(&self, piece: &Piece) -> Patch {
        let offsets = self.offsets(piece);
        let columns = offsets.iter().map(|&(column, _)| column);
        let (left, right) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(0));
        let bottom = offsets.last().map_or(0, |&(_, row)| row);
        Patch { left, top: 0, width: right - left + 1, height: bottom + 1 }
    }

    /// Rectangles that cover a piece, the largest first. They overlap wherever they meet, so that
    /// they look like one shape even if each has a margin and round corners.
    pub fn patches(&self, piece: &Piece) -> Vec<Patch> {
        let (bounds, offsets) = (self.bounds(piece), self.offsets(piece));
        if (bounds.width * bounds.height) as usize == offsets.len() {
            return vec![bounds];
        }
        let mut patches = Vec::new();
        for (width, height) in [(2, 2), (2, 1), (1, 2)] {
            for &(left, top) in &offsets {
                let (right, bottom) = (left + width - 1, top + height - 1);
                let corners = [(right, top), (left, bottom), (right, bottom)];
                if corners.iter().all(|corner| offsets.contains(corner)) {
                    patches.push(Patch { left, top, width, height });
                }
            }
        }
        patches
    }

    /// The column and row of each cell of a piece, counted from its anchor.
    fn offsets(&self, piece: &Piece) -> Vec<(isize, isize)> {
        let place = |cell: usize| ((cell % self.width) as isize, (cell / self.width) as isize);
        let (left, top) = place(piece.cells[0]);
        piece.cells.iter().map(|&cell| place(cell)).map(|(x, y)| (x - left, y - top)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_cover_a_bent_piece_and_nothing_else() {
        // . A .
        // A A A
        // A A .
        let piece = Piece { label: "A".into(), cells: vec![1, 3, 4, 5, 6, 7], paint: Paint::Key };
        let mut covered = Vec::new();
        for Patch { left, top, width, height } in Scene::new(3, 3).patches(&piece) {
            for row in top..top + height {
                covered.extend((left..left + width).map(|column| (row * 3 + column + 1) as usize));
            }
        }
        covered.sort();
        covered.dedup();
        assert_eq!(covered, piece.cells);
    }

    #[test]
    fn only_a_tile_beside_the_blank_slides() {
        let tiles =
            [Some(0), None, Some(1), Some(2)].map(|home| home.map(|home| (String::new(), home)));
        let mut slide = Scene::of_tiles(2, tiles.into_iter()).tile_slider();
        assert_eq!([slide(2), slide(1), slide(9)], [None; 3]);
        assert_eq!(slide(3), Some(Slide { piece: 2, to: 1 }));
        assert_eq!(slide(2), Some(Slide { piece: 1, to: 3 }));
    }
}
