//! The class `Solution`.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidewise::{Board, Goal, Metric, Moves, Notation, Solution};

use crate::board::PyBoard;
use crate::errors::{bad, guard};

/// How many characters of the moves `repr` shows.
const SHOWN: usize = 240;

/// Moves that take a board to its goal, with a proven bound on how few could.
///
/// Solutions that differ only in `nodes`, `seconds` and `iterations` are equal. A notebook plays the moves.
#[pyclass(name = "Solution", module = "slidewise", frozen)]
pub struct PySolution {
    board: Board,
    pub moves: Moves,
    metric: Metric,
    notation: Notation,
    /// No solution is shorter than this.
    #[pyo3(get)]
    lower_bound: usize,
    /// The number of boards that the search expanded.
    #[pyo3(get)]
    nodes: u64,
    /// The time spent on this board.
    #[pyo3(get)]
    seconds: f64,
    /// The iterations of its proof as JSON, unless it has none.
    iterations: Option<String>,
}

impl PySolution {
    pub fn new(board: Board, solution: Solution, notation: Notation) -> Self {
        let Solution { moves, metric, lower_bound, nodes, elapsed, iterations, .. } = solution;
        let (seconds, iterations) =
            (elapsed.as_secs_f64(), Some(iterations).filter(|it| !it.is_empty()));
        let iterations = iterations.map(|it| serde_json::to_string(&it).expect("a plain record"));
        Self { board, moves, metric, notation, lower_bound, nodes, seconds, iterations }
    }

    fn identity(&self) -> impl Hash + Eq {
        (&self.board, &self.moves, self.metric, self.notation, self.lower_bound)
    }
}

#[pymethods]
impl PySolution {
    /// The board before the moves.
    #[getter]
    fn board(&self) -> PyBoard {
        PyBoard(self.board.clone())
    }

    /// The board after the moves.
    #[getter]
    fn goal(&self) -> PyResult<PyBoard> {
        self.board.after(&self.moves).map(PyBoard).map_err(bad)
    }

    /// The moves, written in `notation`.
    #[getter]
    fn moves(&self) -> PyResult<String> {
        self.notation.write(&self.board, &self.moves, self.metric).map_err(bad)
    }

    /// The number of moves, as `metric` counts them.
    #[getter]
    fn length(&self) -> usize {
        self.moves.length(self.metric)
    }

    /// Whether it is proven that no solution is shorter.
    #[getter]
    pub fn optimal(&self) -> bool {
        self.length() == self.lower_bound
    }

    /// How the moves are counted: "single" or "multi".
    #[getter]
    fn metric(&self) -> String {
        self.metric.to_string()
    }

    /// How the moves are written: "tile", "blank" or "number".
    #[getter]
    fn notation(&self) -> String {
        self.notation.to_string()
    }

    /// With `report=True`, a dictionary for each iteration of the proof, as in the command's JSON.
    #[getter]
    fn iterations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("json")?.call_method1("loads", (self.iterations.as_deref().unwrap_or("[]"),))
    }

    /// Each board on the way, from `board` to `goal`: `length + 1` of them.
    fn steps(this: Py<Self>) -> PySteps {
        PySteps { next: Some(this.get().board.clone()), solution: this, played: 0 }
    }

    /// A picture that plays the moves in a loop, as SVG.
    fn to_svg(&self) -> PyResult<String> {
        guard(|| self.board.to_animated_svg(&self.moves, &Goal::from(self.goal()?.0)).map_err(bad))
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

    fn __str__(&self) -> PyResult<String> {
        self.moves()
    }

    fn __repr__(&self) -> PyResult<String> {
        // Each push takes at least a character, so the rest need not be written.
        let shown = self.metric.pushes(&self.moves).take(SHOWN + 1).map(<[_]>::len).sum();
        let mut moves =
            self.notation.write(&self.board, &self.moves[..shown], self.metric).map_err(bad)?;
        if moves.len() > SHOWN {
            moves.replace_range(SHOWN.., "...");
        }
        let proof = match self.optimal() {
            true => "optimal".into(),
            false => format!("lower bound {}", self.lower_bound),
        };
        let (length, notation) = (self.metric.describe(self.length()), self.notation);
        Ok(format!("<Solution '{moves}' ({notation} notation): {length}, {proof}>"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let Self { lower_bound, nodes, seconds, .. } = *self;
        let (moves, metric, notation) = (self.moves()?, self.metric(), self.notation());
        let fields = (self.board(), moves, metric, notation, lower_bound, nodes, seconds);
        let native = py.import("slidewise._native")?;
        match &self.iterations {
            None => (native.getattr("solution_v1")?, fields).into_pyobject(py),
            Some(iterations) => {
                let rest = native.getattr("solution_v1")?.call1(fields)?;
                (native.getattr("reported_solution_v1")?, (rest, iterations)).into_pyobject(py)
            }
        }
    }
}

/// Unpickles a solution. Stored pickles name this function, so a new format needs a new one.
#[pyfunction]
pub fn solution_v1(
    board: &PyBoard,
    moves: &str,
    metric: &str,
    notation: &str,
    lower_bound: usize,
    nodes: u64,
    seconds: f64,
) -> PyResult<PySolution> {
    let (board, metric) = (board.0.clone(), metric.parse().map_err(bad)?);
    let notation: Notation = notation.parse().map_err(bad)?;
    let moves = notation.read(&board, moves).map_err(bad)?;
    Ok(PySolution { board, moves, metric, notation, lower_bound, nodes, seconds, iterations: None })
}

/// Unpickles a solution that has iterations.
#[pyfunction]
pub fn reported_solution_v1(rest: &PySolution, iterations: String) -> PySolution {
    let (board, moves) = (rest.board.clone(), rest.moves.clone());
    PySolution { board, moves, iterations: Some(iterations), ..*rest }
}

/// The boards on the way of a solution, one at a time, since all may not fit in memory.
#[pyclass(name = "Steps", module = "slidewise._native")]
struct PySteps {
    solution: Py<PySolution>,
    next: Option<Board>,
    /// The number of single-tile moves that lead to `next`.
    played: usize,
}

#[pymethods]
impl PySteps {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<PyBoard> {
        let (board, solution) = (self.next.take()?, self.solution.get());
        if let Some(push) = solution.metric.pushes(&solution.moves[self.played..]).next() {
            (self.next, self.played) = (board.after(push).ok(), self.played + push.len());
        }
        Some(PyBoard(board))
    }
}
