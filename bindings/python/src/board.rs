//! The methods of the class `Board`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use slidewise::{Board, Entry, Goal, Moves, Notation, ReadOptions, Tile};

use crate::classes::PyBoard;
use crate::errors::{bad, guard, of_moves, of_solver};
use crate::input::{self, MovesArg};

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (board, *, size = None, blank = None))]
    fn new(
        board: &Bound<'_, PyAny>,
        size: Option<&Bound<'_, PyAny>>,
        blank: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let mut reading = ReadOptions::new();
        reading.size = size.map(input::size).transpose()?;
        reading.blank = blank.map(|blank| blank.str()?.extract()).transpose()?;
        guard(|| Ok(Self(input::entry(board, &reading)?.board)))
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.size().height()
    }

    /// The numbers in reading order.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.tiles().iter().map(|tile| tile.number()))
    }

    /// What the input calls the blank and each tile from 1 on, or None if that is their numbers.
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        self.0.labels().map(|labels| PyTuple::new(py, labels)).transpose()
    }

    /// The rows, top first.
    fn tolist(&self) -> Vec<Vec<u16>> {
        self.0.rows().map(|row| row.iter().copied().map(Tile::number).collect()).collect()
    }

    /// The board after some moves. An illegal move raises `ValueError`.
    #[pyo3(signature = (moves, *, notation = "tile"))]
    fn after(&self, moves: &Bound<'_, PyAny>, notation: &str) -> PyResult<Self> {
        let notation: Notation = notation.parse().map_err(bad)?;
        guard(|| match MovesArg::new(moves)? {
            MovesArg::Moves(moves) => self.0.after(moves).map(Self).map_err(bad),
            MovesArg::Text(text) => {
                let replay = notation.replay(&self.0, &text).map_err(of_moves)?;
                replay.illegal.map_or(Ok(Self(replay.end)), |illegal| Err(bad(illegal)))
            }
        })
    }

    /// The board before some moves: from the goal and a solution, the board that was solved.
    #[pyo3(signature = (moves, *, notation = "tile"))]
    fn before(&self, moves: &Bound<'_, PyAny>, notation: &str) -> PyResult<Self> {
        let notation: Notation = notation.parse().map_err(bad)?;
        guard(|| {
            let inverse = match MovesArg::new(moves)? {
                MovesArg::Moves(moves) => Moves::from(moves.to_vec()).inverted(),
                MovesArg::Text(text) => notation.read_inverse(&self.0, &text).map_err(of_solver)?,
            };
            self.0.after(&inverse).map(Self).map_err(|_| bad("the moves cannot end at this board"))
        })
    }

    /// The board drawn as a grid of text.
    fn grid(&self) -> String {
        self.0.grid().to_string()
    }

    /// A picture of the board, as SVG. Tiles are coloured by their places in `goal`.
    #[pyo3(signature = (*, goal = None))]
    fn to_svg(&self, goal: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
        guard(|| {
            let reading = ReadOptions::new().size(self.0.size());
            let Some(goal) = goal else { return self.0.to_svg(&Goal::Last).map_err(bad) };
            let goal = input::with_goal(goal, &reading)?.goal;
            let goal = goal.ok_or_else(|| bad("the goal is not that of an ordinary board"))?;
            let Entry { board, goal, .. } = match Goal::STANDARD.contains(&goal) {
                true => return self.0.to_svg(&goal).map_err(bad),
                false => reading
                    .goal(goal)
                    .match_board(self.0.clone())
                    .map_err(|error| bad(error.reason()))?,
            };
            board.to_svg(&goal.unwrap_or_default()).map_err(bad)
        })
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.to_svg(None)
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(bad("a Board cannot be an array without a copy"));
        }
        let keywords = PyDict::new(py);
        keywords.set_item("dtype", dtype)?;
        py.import("numpy")?.call_method("array", (self.tolist(),), Some(&keywords))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (class, numbers) =
            (py.get_type::<Self>(), self.0.clone().with_labels(Vec::new()).to_string());
        match self.0.labels() {
            Some(labels) => (class.getattr("_labelled")?, (numbers, labels)).into_pyobject(py),
            None => (class, (numbers,)).into_pyobject(py),
        }
    }

    /// A board of plain numbers with labels, as pickles and scrambles need it.
    #[classmethod]
    fn _labelled(_class: &Bound<'_, PyType>, numbers: &str, labels: Vec<String>) -> PyResult<Self> {
        Ok(Self(numbers.parse::<Board>().map_err(bad)?.with_labels(labels)))
    }
}
