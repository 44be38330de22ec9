//! The questions that Python's `Solver` passes on. Their documentation is there.

use std::ops::ControlFlow;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pythonize::pythonize;
use slidewise::grading::{Grade, RecordFields};
use slidewise::records::Subject;
use slidewise::{Board, Distance, Metric, Options, ReviewRequest, Solver, StageOrder, lessons};
use slidewise_blocks::{Engine, Puzzle};

use crate::bulk::BulkCall;
use crate::bulk_answers::{self, BoundRows, Labels, Trajectories, directions};
use crate::classes::{PyBoard, PyPuzzle, PySolution};
use crate::errors::{self, CancelledError, bad, guard, of_layout, of_solver};
use crate::input::{self, MovesArg};
use crate::layout_answers::{self, LayoutQuestion};
use crate::play::AnyPuzzle;
use crate::settings::{self, Settings};
use crate::{cluster, work};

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
        guard(|| match self.settings.any_question(board)? {
            (AnyPuzzle::Board(board), options) => {
                Ok(board.why_unsolvable(&options.goal).map_err(bad)?.is_none())
            }
            (AnyPuzzle::Layout(puzzle), options) => {
                self.about(board.py(), puzzle, options).is_solvable()
            }
        })
    }

    fn distance(&self, board: &Bound<'_, PyAny>) -> PyResult<i32> {
        let py = board.py();
        guard(|| match self.settings.any_question(board)? {
            (AnyPuzzle::Board(board), options) => {
                match self.search(py, &board, &options, Solver::distance)? {
                    Distance::Unproven { lower_bound, upper_bound } => {
                        Err(errors::unproven(lower_bound, upper_bound))
                    }
                    distance => Ok(bulk_answers::number(distance)),
                }
            }
            (AnyPuzzle::Layout(puzzle), options) => self.about(py, puzzle, options).distance(),
        })
    }

    /// A `cluster` searches the iterations of a long proof.
    #[pyo3(signature = (board, cluster = None))]
    fn solve(
        &self,
        board: &Bound<'_, PyAny>,
        cluster: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PySolution> {
        let (py, notation) = (board.py(), self.settings.notation);
        guard(|| {
            let ((puzzle, options), mut found) = (self.settings.any_question(board)?, None);
            let solve = |options: &Options| {
                found = Some(match &puzzle {
                    AnyPuzzle::Board(board) => {
                        (self.solver.solve(board, options).map_err(of_solver))
                            .map(|found| PySolution::new(board.clone(), found, notation))
                    }
                    AnyPuzzle::Layout(puzzle) => {
                        (Engine::new(&self.solver).solve(puzzle, options).map_err(of_layout))
                            .map(|found| layout_answers::solution(puzzle, found, notation))
                    }
                });
            };
            let ended = match (&puzzle, cluster) {
                (AnyPuzzle::Board(_), Some(cluster)) => cluster::run(cluster, &options, solve),
                (AnyPuzzle::Board(board), None) => work::ask(py, board.size(), &options, solve),
                (AnyPuzzle::Layout(_), Some(_)) => Err(bad("a cluster takes only ordinary boards")),
                (AnyPuzzle::Layout(_), None) => work::run(py, &options, solve),
            };
            let cancelled = match ended {
                Err(error) if !error.is_instance_of::<CancelledError>(py) => return Err(error),
                ended => ended.err(),
            };
            let solution = match found.expect("the work has ended") {
                Ok(solution) => solution,
                Err(error) => return Err(cancelled.unwrap_or(error)),
            };
            let (lower_bound, length) = (solution.lower_bound, solution.length());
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
            let staging: StageOrder = order.parse().map_err(bad)?;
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
            let (board, options) = match self.settings.any_question(board)? {
                (AnyPuzzle::Board(board), options) => (board, options),
                (AnyPuzzle::Layout(puzzle), options) => {
                    return self.about(py, puzzle, options).hint();
                }
            };
            let hint = self.search(py, &board, &options, Solver::hint)?;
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
            let mut request = ReviewRequest::default();
            (request.order, request.steps) =
                (order.map(str::parse).transpose().map_err(bad)?, with_steps);
            let (board, options) = match self.settings.any_question(board)? {
                (AnyPuzzle::Board(board), options) => (board, options),
                (AnyPuzzle::Layout(puzzle), options) if request.is_empty() => {
                    return self.about(py, puzzle, options).verify(moves);
                }
                _ => return Err(bad("stages and steps are only for ordinary boards")),
            };
            let moves = MovesArg::new(moves)?;
            let (verdict, review) =
                self.search(py, &board, &options, |solver, board, options| {
                    let share = &request.share(options);
                    let mut verdict = match &moves {
                        MovesArg::Moves(moves) => solver.verify(board, moves, share),
                        MovesArg::Text(text) => solver.verify_text(board, text, notation, share),
                    }?;
                    let held = match &moves {
                        _ if request.is_empty() => Vec::new(),
                        MovesArg::Moves(moves) => moves.to_vec(),
                        MovesArg::Text(text) => {
                            notation.read_each(board, text).map_while(Result::ok).collect()
                        }
                    };
                    let review = solver.review(board, &held, &request, options)?;
                    verdict.first_waste = review.first_waste.unwrap_or(verdict.first_waste);
                    Ok((verdict, review))
                })?;
            let subject = Subject::new(&board, &options).notation(notation).labelled_moves();
            let record = pythonize(py, &subject.review(&verdict, &review))?;
            // As text, the board would lose its labels.
            record.set_item("end", PyBoard(verdict.end))?;
            Ok(record)
        })
    }

    /// The record of the grade of some free text.
    fn grade<'py>(&self, board: &Bound<'py, PyAny>, text: &str) -> PyResult<Bound<'py, PyAny>> {
        let (py, notation, fields) = (board.py(), self.settings.notation, RecordFields::new("{}"));
        guard(|| {
            let (record, end) = match self.settings.any_question(board)? {
                (AnyPuzzle::Board(board), options) => {
                    self.search(py, &board, &options, |solver, board, options| {
                        let grade = Grade::new(solver, board, text, notation, options)?;
                        let record = serde_json::to_value(grade.record(&fields));
                        Ok((record, AnyPuzzle::Board(grade.verdict.end)))
                    })?
                }
                (AnyPuzzle::Layout(puzzle), options) => work::run(py, &options, |options| {
                    let grade = Grade::new(&self.solver, &puzzle, text, notation, options)?;
                    let record = serde_json::to_value(grade.record(&fields));
                    Ok((record, AnyPuzzle::Layout(grade.verdict.end)))
                })?
                .map_err(of_solver)?,
            };
            let record = pythonize(py, &record.map_err(bad)?)?;
            record.set_item("end", PyPuzzle::from(end))?;
            Ok(record)
        })
    }

    /// The record of a board's lesson, or of that lesson's first step.
    fn teach<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        only_next: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, teach) = (board.py(), if only_next { lessons::hint } else { lessons::teach });
        guard(|| {
            let (board, options, lesson) =
                self.ask(board, |_, board, options| teach(board, &options.goal))?;
            let subject = Subject::new(&board, &options).notation(self.settings.notation);
            Ok(pythonize(py, &subject.labelled_moves().lesson(Ok(&lesson)))?)
        })
    }

    /// The solved board of a size.
    fn goal(&self, size: &Bound<'_, PyAny>) -> PyResult<PyBoard> {
        self.settings.board_options()?.goal.board(input::size(size)?).map(PyBoard).map_err(bad)
    }

    fn build_tables(&self, size: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, size) = (size.py(), input::size(size)?);
        let build = |options: &Options| self.solver.build_tables(size, options);
        work::run(py, self.settings.board_options()?, build)?.map_err(of_solver)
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

    fn about<'py>(
        &self,
        py: Python<'py>,
        puzzle: Puzzle,
        options: Options,
    ) -> LayoutQuestion<'_, 'py> {
        LayoutQuestion {
            py,
            solver: &self.solver,
            puzzle,
            options,
            notation: self.settings.notation,
        }
    }

    /// Reads an ordinary board, and puts a question about it to the library.
    fn ask<T: Send>(
        &self,
        board: &Bound<'_, PyAny>,
        question: impl FnOnce(&Solver, &Board, &Options) -> Result<T, slidewise::Error> + Send,
    ) -> PyResult<(Board, Options, T)> {
        let (py, (board, options)) = (board.py(), self.settings.question(board)?);
        let answer = self.search(py, &board, &options, question)?;
        Ok((board, options, answer))
    }

    fn search<T: Send>(
        &self,
        py: Python<'_>,
        board: &Board,
        options: &Options,
        question: impl FnOnce(&Solver, &Board, &Options) -> Result<T, slidewise::Error> + Send,
    ) -> PyResult<T> {
        let work = |options: &Options| question(&self.solver, board, options);
        work::ask(py, board.size(), options, work)?.map_err(of_solver)
    }
}
