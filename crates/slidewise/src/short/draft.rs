//! A solution in the making: the moves so far, and the board that they lead to.

use super::frame::{Frame, FramePoint, route};
use crate::puzzle::{Move, Position, Size};

/// A position and the moves that led to it. As in [`Position`], a tile is named by its home.
#[derive(Clone)]
pub(crate) struct Draft {
    pub size: Size,
    pub blank_home: usize,
    /// The moves so far. A move that undoes the last one cancels it, and neither is kept.
    pub moves: Vec<Move>,
    /// For each cell but the blank's, its tile.
    homes: Vec<u16>,
    /// For each tile, its cell.
    cells: Vec<u16>,
    blank: usize,
}

impl Draft {
    pub fn new(position: &Position) -> Self {
        Self {
            size: position.size,
            blank_home: position.blank_home(),
            moves: Vec::new(),
            homes: position.homes.to_vec(),
            cells: position.reversed().homes.into_vec(),
            blank: position.blank,
        }
    }

    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The home of what stands in a cell.
    pub fn home(&self, cell: usize) -> usize {
        if cell == self.blank { self.blank_home } else { self.homes[cell].into() }
    }

    /// The cell of the tile with this home.
    pub fn cell_of(&self, home: usize) -> usize {
        self.cells[home].into()
    }

    /// Makes two tiles take each other's names, and so each other's homes.
    pub fn swap_names(&mut self, a: usize, b: usize) {
        self.homes.swap(self.cells[a].into(), self.cells[b].into());
        self.cells.swap(a, b);
    }

    /// The smallest part of `frame` that holds the blank and every misplaced tile, with a margin of
    /// one cell.
    pub fn disorder(&self, frame: Frame) -> Frame {
        let cell = |point| frame.cell(point);
        let astray = |&at: &FramePoint| cell(at) == self.blank || self.home(cell(at)) != cell(at);
        frame.around(frame.points().filter(astray), 1)
    }

    /// The sum of the distances from home of the tiles in a frame.
    pub fn manhattan(&self, frame: &Frame) -> usize {
        let cells = frame.points().map(|point| frame.cell(point));
        let tiles = cells.filter(|&cell| cell != self.blank);
        tiles.map(|cell| self.size.steps(cell, self.home(cell))).sum()
    }

    /// The tiles of `frame` as a board of their own. It must hold the blank and every misplaced
    /// tile.
    pub fn position(&self, frame: &Frame) -> Position {
        let index = |cell| {
            let (x, y) = frame.point(cell);
            (y * frame.width + x) as usize
        };
        let size = Size::new(frame.width as usize, frame.height as usize).expect("it is a part");
        let homes = frame.points().map(|point| index(self.home(frame.cell(point))) as u16);
        Position { size, homes: homes.collect(), blank: index(self.blank) }
    }

    /// Moves the blank by one of a frame's steps.
    #[inline]
    pub fn step(&mut self, frame: &Frame, step: usize) {
        let (offset, step) = frame.step(step);
        let source = self.blank.wrapping_add_signed(offset as isize);
        let tile = self.homes[source];
        self.homes[self.blank] = tile;
        self.cells[usize::from(tile)] = self.blank as u16;
        self.blank = source;
        if self.moves.last() == Some(&step.opposite()) {
            self.moves.pop();
        } else {
            self.moves.push(step);
        }
    }

    /// Makes many steps, faster than [`step`](Self::step): only the first ones can cancel earlier
    /// moves.
    pub fn follow(&mut self, frame: &Frame, mut steps: &[u8]) {
        while let [step, rest @ ..] = steps
            && self.moves.last() == Some(&frame.step((*step).into()).1.opposite())
        {
            self.step(frame, (*step).into());
            steps = rest;
        }
        let (homes, cells, mut blank) = (&mut self.homes[..], &mut self.cells[..], self.blank);
        self.moves.extend(steps.iter().map(|&step| {
            let (offset, step) = frame.step(usize::from(step & 3));
            let source = blank.wrapping_add_signed(offset as isize);
            homes[blank] = homes[source];
            cells[usize::from(homes[blank])] = blank as u16;
            blank = source;
            step
        }));
        self.blank = blank;
    }

    /// Takes the blank to a point of a frame: first to its row, and then along that.
    pub fn walk(&mut self, frame: &Frame, to: FramePoint) {
        route(frame.point(self.blank), to).for_each(|step| self.step(frame, step.into()));
    }
}
