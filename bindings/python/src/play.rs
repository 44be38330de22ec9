//! A puzzle of either engine, and legal moves from it.

use std::ops::Range;

use pyo3::prelude::*;
use slidewise::{Board, Metric, Moves, Notation};
use slidewise_blocks::{Puzzle, Slide};

use crate::errors::bad;

#[derive(Clone)]
pub enum AnyPuzzle {
    Board(Board),
    Layout(Puzzle),
}

/// A start, the slides of one cell each that follow, and how they are counted.
#[derive(Clone)]
pub enum Play {
    Board(Board, Moves, Metric),
    Layout(Puzzle, Vec<Slide>),
}

impl Play {
    pub fn start(&self) -> AnyPuzzle {
        match self {
            Self::Board(board, ..) => AnyPuzzle::Board(board.clone()),
            Self::Layout(puzzle, _) => AnyPuzzle::Layout(puzzle.clone()),
        }
    }

    pub fn end(&self) -> AnyPuzzle {
        self.after(&self.start(), 0..self.slides())
    }

    /// The position after some of the slides, given the one before them.
    pub fn after(&self, before: &AnyPuzzle, slides: Range<usize>) -> AnyPuzzle {
        let after = match (self, before) {
            (Self::Board(_, moves, _), AnyPuzzle::Board(board)) => {
                board.after(&moves[slides]).ok().map(AnyPuzzle::Board)
            }
            (Self::Layout(_, moves), AnyPuzzle::Layout(puzzle)) => {
                puzzle.after(&moves[slides]).ok().map(AnyPuzzle::Layout)
            }
            _ => None,
        };
        after.expect("the slides are legal from there")
    }

    pub fn slides(&self) -> usize {
        match self {
            Self::Board(_, moves, _) => moves.len(),
            Self::Layout(_, slides) => slides.len(),
        }
    }

    /// The number of slides in each move, from the slide with the index `first` on.
    pub fn turns(&self, first: usize) -> Box<dyn Iterator<Item = usize> + '_> {
        match self {
            Self::Board(_, moves, metric) => {
                Box::new(metric.pushes(&moves[first..]).map(<[_]>::len))
            }
            Self::Layout(puzzle, slides) => {
                Box::new(puzzle.metric().moves(&slides[first..]).map(<[_]>::len))
            }
        }
    }

    pub fn length(&self) -> usize {
        match self {
            Self::Board(_, moves, metric) => moves.length(*metric),
            Self::Layout(puzzle, slides) => puzzle.metric().length(slides),
        }
    }

    pub fn metric(&self) -> String {
        match self {
            Self::Board(.., metric) => metric.to_string(),
            Self::Layout(puzzle, _) => puzzle.metric().to_string(),
        }
    }

    /// The first so many slides as text.
    pub fn write(&self, count: usize, notation: Notation) -> PyResult<String> {
        match self {
            Self::Board(board, moves, metric) => {
                notation.write(board, &moves[..count], *metric).map_err(bad)
            }
            Self::Layout(puzzle, slides) => {
                puzzle.write_moves(&slides[..count], notation).map_err(bad)
            }
        }
    }

    pub fn to_svg(&self) -> PyResult<String> {
        match self {
            Self::Board(board, moves, _) => {
                let goal = board.after(moves).map_err(bad)?.into();
                board.to_animated_svg(moves, &goal).map_err(bad)
            }
            Self::Layout(puzzle, slides) => puzzle.to_animated_svg(slides).map_err(bad),
        }
    }
}
