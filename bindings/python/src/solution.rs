//! The methods of the class `Solution`.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidewise::{Board, Metric, Notation, Solution};

use crate::classes::{PyBoard, PyLayout, PyPuzzle, PySolution};
use crate::errors::{bad, guard};
use crate::play::{AnyPuzzle, Play};

/// How many characters of the moves `repr` shows.
const SHOWN: usize = 240;

impl PySolution {
    pub fn new(board: Board, solution: Solution, notation: Notation) -> Self {
        let Solution { moves, metric, lower_bound, nodes, elapsed, iterations, .. } = solution;
        let (seconds, iterations) =
            (elapsed.as_secs_f64(), Some(iterations).filter(|it| !it.is_empty()));
        let iterations = iterations.map(|it| serde_json::to_string(&it).expect("a plain record"));
        let play = Play::Board(board, moves, metric);
        Self { play, notation, lower_bound, nodes, seconds, iterations }
    }

    fn identity(&self) -> PyResult<impl Hash + Eq> {
        let (board, layout) = match &self.play {
            Play::Board(board, moves, _) => (Some((board, moves)), None),
            Play::Layout(puzzle, _) => {
                (None, Some((PyLayout(puzzle.clone()).identity(), self.moves()?)))
            }
        };
        Ok((board, layout, self.metric(), self.notation, self.lower_bound))
    }
}

#[pymethods]
impl PySolution {
    /// The board before the moves.
    #[getter]
    fn board(&self) -> PyPuzzle {
        self.play.start().into()
    }

    /// The board after the moves.
    #[getter]
    fn goal(&self) -> PyPuzzle {
        self.play.end().into()
    }

    /// The moves, written in `notation`.
    #[getter]
    fn moves(&self) -> PyResult<String> {
        self.play.write(self.play.slides(), self.notation)
    }

    /// The number of moves, as `metric` counts them.
    #[getter]
    pub fn length(&self) -> usize {
        self.play.length()
    }

    /// Whether it is proven that no solution is shorter.
    #[getter]
    pub fn optimal(&self) -> bool {
        self.length() == self.lower_bound
    }

    /// How the moves are counted: "single", "multi" or "piece".
    #[getter]
    fn metric(&self) -> String {
        self.play.metric()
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
        PySteps { next: Some(this.get().play.start()), solution: this, played: 0 }
    }

    /// A picture that plays the moves in a loop, as SVG.
    fn to_svg(&self) -> PyResult<String> {
        guard(|| self.play.to_svg())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.to_svg()
    }

    fn __eq__(&self, other: &Self) -> PyResult<bool> {
        Ok(self.identity()? == other.identity()?)
    }

    fn __hash__(&self) -> PyResult<u64> {
        let mut hasher = DefaultHasher::new();
        self.identity()?.hash(&mut hasher);
        Ok(hasher.finish())
    }

    fn __str__(&self) -> PyResult<String> {
        self.moves()
    }

    fn __repr__(&self) -> PyResult<String> {
        // Each push takes at least a character, so the rest need not be written.
        let mut moves = self.play.write(self.play.turns(0).take(SHOWN + 1).sum(), self.notation)?;
        if let Some((end, _)) = moves.char_indices().nth(SHOWN) {
            moves.replace_range(end.., "...");
        }
        let proof = match self.optimal() {
            true => "optimal".into(),
            false => format!("lower bound {}", self.lower_bound),
        };
        let metric = if let Play::Board(.., metric) = self.play { metric } else { Metric::Single };
        let (length, notation) = (metric.describe(self.length()), self.notation);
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
    board: &Bound<'_, PyAny>,
    moves: &str,
    metric: &str,
    notation: &str,
    lower_bound: usize,
    nodes: u64,
    seconds: f64,
) -> PyResult<PySolution> {
    let notation: Notation = notation.parse().map_err(bad)?;
    let play = if let Ok(layout) = board.cast::<PyLayout>() {
        let puzzle = layout.get().0.clone().with_metric(metric.parse().map_err(bad)?);
        let slides = puzzle.read_moves(moves, notation).map_err(bad)?;
        Play::Layout(puzzle, slides)
    } else {
        let board = board.cast::<PyBoard>()?.get().0.clone();
        let moves = notation.read(&board, moves).map_err(bad)?;
        board.after(&moves).map_err(bad)?;
        Play::Board(board, moves, metric.parse().map_err(bad)?)
    };
    Ok(PySolution { play, notation, lower_bound, nodes, seconds, iterations: None })
}

/// Unpickles a solution that has iterations.
#[pyfunction]
pub fn reported_solution_v1(rest: &PySolution, iterations: String) -> PySolution {
    PySolution { play: rest.play.clone(), iterations: Some(iterations), ..*rest }
}

/// The boards on the way of a solution, one at a time, since all may not fit in memory.
#[pyclass(name = "Steps", module = "slidewise._native")]
struct PySteps {
    solution: Py<PySolution>,
    next: Option<AnyPuzzle>,
    /// The number of slides that lead to `next`.
    played: usize,
}

#[pymethods]
impl PySteps {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<PyPuzzle> {
        let (board, play) = (self.next.take()?, &self.solution.get().play);
        if let Some(slides) = play.turns(self.played).next() {
            self.next = Some(play.after(&board, self.played..self.played + slides));
            self.played += slides;
        }
        Some(board.into())
    }
}
