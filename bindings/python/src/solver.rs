//! The questions that Python's `Solver` passes on. Their documentation is there.

use std::ops::ControlFlow;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pythonize::pythonize;
use slidewise::records::Subject;
use slidewise::{Board, Distance, Metric, Options, Solver, Staging};

use crate::board::{MovesArg, PyBoard};
use crate::bulk::BulkCall;
use crate::bulk_answers::{self, BoundRows, Labels, Trajectories, directions};
use crate::errors::{self, CancelledError, bad, guard, of_solver};
use crate::settings::{self, Settings};
use crate::solution::PySolution;
use crate::{cluster, input, work};

/// The library's solver, which holds the tables, and the settings for questions to it.
#[pyclass(name = "Solver", module = "slidewise._native", frozen)]
pub struct PySolver {
    pub solver: Arc<Solver>,
    pub settings: Settings,
}

/// A stage's name, target and solution.
type StageParts = (String, String, PySolution);
type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pymethods]
impl PySolver {
    #[new]
    fn new(options: &Bound<'_, PyDict>) -> PyResult<Self> {
        guard(|| {
            let solver = Arc::new(Solver::with(settings::resources(options)?));
            Ok(Self { solver, settings: Settings::default().with(options)? })
        })
    }

    /// A solver with the same tables and resources, and some other settings.
    fn with_options(&self, options: &Bound<'_, PyDict>) -> PyResult<Self> {
        guard(|| Ok(Self { solver: self.solver.clone(), settings: self.settings.with(options)? }))
    }

    fn is_solvable(&self, board: &Bound<'_, PyAny>) -> PyResult<bool> {
        guard(|| {
            let (board, options) = self.settings.question(board)?;
            Ok(board.why_unsolvable(&options.goal).map_err(bad)?.is_none())
        })
    }

    fn distance(&self, board: &Bound<'_, PyAny>) -> PyResult<i32> {
        guard(|| match self.ask(board, Solver::distance)?.2 {
            Distance::Unproven { lower_bound, upper_bound } => {
                Err(errors::unproven(lower_bound, upper_bound))
            }
            distance => Ok(bulk_answers::number(distance)),
        })
    }

    /// A `cluster` searches the iterations of a long proof.
    #[pyo3(signature = (board, cluster = None))]
    fn solve(
        &self,
        board: &Bound<'_, PyAny>,
        cluster: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PySolution> {
        let py = board.py();
        guard(|| {
            let ((board, options), mut found) = (self.settings.question(board)?, None);
            let solve = |options: &Options| found = Some(self.solver.solve(&board, options));
            let ended = match cluster {
                Some(cluster) => cluster::run(cluster, &options, solve),
                None => work::ask(py, board.size(), &options, solve),
            };
            let cancelled = match ended {
                Err(error) if !error.is_instance_of::<CancelledError>(py) => return Err(error),
                ended => ended.err(),
            };
            let found = found.expect("the work has ended").map_err(of_solver)?;
            let (lower_bound, length) = (found.lower_bound, found.length);
            let solution = PySolution::new(board, found, self.settings.notation);
            let is_unproven = (options.optimal || options.reproducible) && !solution.optimal();
            let unproven = || is_unproven.then(|| errors::unproven(lower_bound, length));
            let Some(error) = cancelled.or_else(unproven) else { return Ok(solution) };
            error.value(py).setattr("lower_bound", lower_bound)?;
            error.value(py).setattr("upper_bound", length)?;
            error.value(py).setattr("solution", solution)?;
            Err(error)
        })
    }

    /// The outcome of a unit of proof. Both are JSON.
    fn search_unit(&self, py: Python<'_>, unit: &str) -> PyResult<String> {
        let unit = serde_json::from_str(unit).map_err(bad)?;
        let search = |options: &Options| self.solver.search_unit(&unit, options);
        let outcome = work::run(py, &self.settings.options, search)?.map_err(of_solver)?;
        serde_json::to_string(&outcome).map_err(bad)
    }

    fn solve_all(&self, board: &Bound<'_, PyAny>, limit: usize) -> PyResult<Vec<PySolution>> {
        guard(|| {
            let (board, _, found) = self.ask(board, |solver, board, options| {
                let mut found = Vec::new();
                solver.solve_all(board, options, |solution| {
                    found.push(solution.clone());
                    match found.len() < limit {
                        true => ControlFlow::Continue(()),
                        false => ControlFlow::Break(()),
                    }
                })?;
                Ok(found)
            })?;
            let wrap = |solution| PySolution::new(board.clone(), solution, self.settings.notation);
            Ok(found.into_iter().take(limit).map(wrap).collect())
        })
    }

    /// The whole solution, and each stage's name, target and solution.
    fn solve_in_stages(
        &self,
        board: &Bound<'_, PyAny>,
        order: &str,
    ) -> PyResult<(PySolution, Vec<StageParts>)> {
        guard(|| {
            let staging: Staging = order.parse().map_err(bad)?;
            let (board, options, staged) = self.ask(board, |solver, board, options| {
                solver.solve_in_stages(board, staging, options)
            })?;
            let mut solutions = staged.stages.iter().map(|solved| &solved.solution);
            if let Some(unproven) = solutions.find(|it| options.optimal && !it.is_optimal()) {
                return Err(errors::unproven(unproven.lower_bound, unproven.length));
            }
            let wrap = |board, solution| PySolution::new(board, solution, self.settings.notation);
            let stages = staged.stages.into_iter().map(|solved| {
                let (name, target) =
                    (solved.stage.to_string(), format!("{:#}", solved.stage.target));
                (name, target, wrap(solved.start, solved.solution))
            });
            Ok((wrap(board, staged.solution), stages.collect()))
        })
    }

    /// The best solution, and the hint's record.
    fn hint<'py>(&self, board: &Bound<'py, PyAny>) -> PyResult<(PySolution, Bound<'py, PyAny>)> {
        let (py, notation) = (board.py(), self.settings.notation);
        guard(|| {
            let (board, options, hint) = self.ask(board, Solver::hint)?;
            let subject = Subject::new(&board, &options).notation(notation).labelled_moves();
            let record = pythonize(py, &subject.hint(Ok(&hint)))?;
            Ok((PySolution::new(board, hint.solution, notation), record))
        })
    }

    /// The verdict's record, with its `stages` in some order and its `steps` if they are asked for.
    fn verify<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        moves: &Bound<'py, PyAny>,
        order: Option<&str>,
        with_steps: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, notation) = (board.py(), self.settings.notation);
        guard(|| {
            let staging: Option<Staging> = order.map(str::parse).transpose().map_err(bad)?;
            let moves = MovesArg::new(moves)?;
            let (board, options, (verdict, stages, steps)) =
                self.ask(board, |solver, board, options| {
                    let verdict = match &moves {
                        MovesArg::Moves(moves) => solver.verify(board, moves, options),
                        MovesArg::Text(text) => solver.verify_text(board, text, notation, options),
                    }?;
                    let held = || match &moves {
                        MovesArg::Moves(moves) => moves.to_vec(),
                        MovesArg::Text(text) => {
                            notation.read_each(board, text).map_while(Result::ok).collect()
                        }
                    };
                    let stages =
                        staging.map(|it| solver.verify_stages(board, &held(), it, options));
                    let steps = with_steps.then(|| solver.distances_along(board, &held(), options));
                    Ok((verdict, stages.transpose()?, steps.transpose()?))
                })?;
            let subject = Subject::new(&board, &options).notation(notation);
            let record = pythonize(
                py,
                &subject.detailed_verdict(&verdict, stages.as_deref(), steps.as_deref()),
            )?;
            // As text, the board would lose its labels.
            record.set_item("end", PyBoard(verdict.end))?;
            Ok(record)
        })
    }

    /// The solved board of a size.
    fn goal(&self, size: &Bound<'_, PyAny>) -> PyResult<PyBoard> {
        self.settings.options.goal.board(input::size(size)?).map(PyBoard).map_err(bad)
    }

    fn build_tables(&self, size: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, size) = (size.py(), input::size(size)?);
        let build = |options: &Options| self.solver.build_tables(size, options);
        work::run(py, &self.settings.options, build)?.map_err(of_solver)
    }

    /// The distances and, if asked for, four flags a board. Errors count the boards from `first`.
    fn label<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        with_moves: bool,
        first: usize,
        progress: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<(Array<'py, i32>, Array<'py, bool>)> {
        let py = boards.py();
        guard(|| {
            let directions = with_moves.then(|| directions(self.settings.notation)).transpose()?;
            let mut labels = Labels { directions, ..Labels::default() };
            self.bulk_call(first, progress).answer(boards, &mut labels)?;
            Ok((PyArray1::from_vec(py, labels.distances), PyArray1::from_vec(py, labels.moves)))
        })
    }

    /// The height and width of the boards, and the flat arrays of their trajectories.
    fn trajectories<'py>(
        &self,
        boards: &Bound<'py, PyAny>,
        progress: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let py = boards.py();
        guard(|| {
            if self.settings.options.metric != Metric::Single {
                return Err(bad(r#"an action slides one tile, so this needs metric="single""#));
            }
            let mut ways = Trajectories::new(directions(self.settings.notation)?);
            self.bulk_call(0, progress).answer(boards, &mut ways)?;
            let shape = ways.size.map(|size| (size.height(), size.width()));
            let (tiles, actions) = (ways.tiles.into_pyarray(py), ways.actions.into_pyarray(py));
            let (distances, offsets) =
                (ways.distances.into_pyarray(py), ways.offsets.into_pyarray(py));
            (shape, tiles, actions, distances, offsets).into_pyobject(py)
        })
    }

    /// Four lower bounds a board.
    fn bounds<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Array<'py, i32>> {
        guard(|| {
            let mut rows = BoundRows::default();
            self.bulk_call(0, None).answer(boards, &mut rows)?;
            Ok(rows.0.into_pyarray(boards.py()))
        })
    }
}

impl PySolver {
    fn bulk_call<'a, 'py>(
        &'a self,
        first: usize,
        progress: Option<&'a Bound<'py, PyAny>>,
    ) -> BulkCall<'a, 'py> {
        BulkCall { solver: &self.solver, settings: &self.settings, first, progress }
    }

    /// Reads a board, and puts a question about it to the library.
    fn ask<T: Send>(
        &self,
        board: &Bound<'_, PyAny>,
        question: impl FnOnce(&Solver, &Board, &Options) -> Result<T, slidewise::Error> + Send,
    ) -> PyResult<(Board, Options, T)> {
        let (py, (board, options)) = (board.py(), self.settings.question(board)?);
        let work = |options: &Options| question(&self.solver, &board, options);
        let answer = work::ask(py, board.size(), &options, work)?.map_err(of_solver)?;
        Ok((board, options, answer))
    }
}
