//! The methods of the class `Layout`.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use slidewise::PuzzleKind;
use slidewise_blocks::Puzzle;

use crate::classes::PyLayout;
use crate::errors::{bad, guard};
use crate::input;
use crate::play::AnyPuzzle;
use crate::settings::Settings;

#[pymethods]
impl PyLayout {
    #[new]
    #[pyo3(signature = (board, *, goal = None, puzzle = None, size = None, blank = None))]
    fn new(
        board: &Bound<'_, PyAny>,
        goal: Option<&Bound<'_, PyAny>>,
        puzzle: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
        blank: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let keywords = PyDict::new(board.py());
        for (keyword, value) in
            [("goal", goal), ("puzzle", puzzle), ("size", size), ("blank", blank)]
        {
            keywords.set_item(keyword, value)?;
        }
        guard(|| match Settings::default().with(&keywords)?.any_question(board)?.0 {
            AnyPuzzle::Layout(puzzle) => Ok(Self(puzzle)),
            AnyPuzzle::Board(_) => {
                Err(bad("this is an ordinary board; call Board, or give puzzle="))
            }
        })
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.height()
    }

    /// The rules: "tiles", "klotski", "rush-hour" or "blocks".
    #[getter]
    fn puzzle(&self) -> String {
        self.0.kind().to_string()
    }

    /// The goal as text, with "?" for a cell that does not matter.
    #[getter]
    fn goal(&self) -> String {
        self.0.goal()
    }

    /// Whether the goal is reached.
    #[getter]
    fn solved(&self) -> bool {
        self.0.is_solved()
    }

    /// The rows of labels, top first, with "#" for a wall and None for an empty cell.
    fn tolist(&self) -> Vec<Vec<Option<&str>>> {
        let cells = 0..self.0.width() * self.0.height();
        let mut labels: Vec<_> = cells.map(|cell| self.0.is_wall(cell).then_some("#")).collect();
        for piece in self.0.pieces() {
            piece.cells.iter().for_each(|&cell| labels[cell] = Some(piece.label));
        }
        labels.chunks(self.0.width()).map(<[_]>::to_vec).collect()
    }

    /// The position after some moves. An illegal move raises `ValueError`.
    #[pyo3(signature = (moves, *, notation = "tile"))]
    fn after(&self, moves: &Bound<'_, PyAny>, notation: &str) -> PyResult<Self> {
        guard(|| {
            let (text, notation) = input::moves_text(moves, notation.parse().map_err(bad)?)?;
            let slides = self.0.read_moves(&text, notation).map_err(bad)?;
            self.0.after(&slides).map(Self).map_err(bad)
        })
    }

    /// The position drawn as text, with a block as one piece.
    fn grid(&self) -> String {
        self.0.grid().to_string()
    }

    /// A picture of the position, as SVG.
    fn to_svg(&self) -> PyResult<String> {
        guard(|| Ok(self.0.to_svg()))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.to_svg()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let (kind, board, goal) = self.identity();
        format!("Layout('{board}', goal='{goal}', puzzle='{kind}')")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.import("slidewise._native")?.getattr("layout_v1")?, self.identity()).into_pyobject(py)
    }
}

impl PyLayout {
    /// The rules, the position and the goal, as text.
    pub fn identity(&self) -> (String, String, String) {
        (self.puzzle(), self.0.to_string(), self.0.goal())
    }
}

/// Unpickles a layout. Stored pickles name this function, so a new format needs a new one.
#[pyfunction]
pub fn layout_v1(puzzle: &str, board: &str, goal: &str) -> PyResult<PyLayout> {
    let kind: PuzzleKind = puzzle.parse().map_err(bad)?;
    Puzzle::parse(kind, board, Some(goal)).map(PyLayout).map_err(bad)
}
