//! Comparisons of algorithms, and the census. `Solver` documents them.

use pyo3::prelude::*;
use pythonize::pythonize;
use slidewise::Options;
use slidewise::records::Subject;
use slidewise::study::{self, Algorithm, Heuristic};

use crate::classes::PyBoard;
use crate::errors::{bad, guard, of_scramble, of_solver};
use crate::solver::PySolver;
use crate::{input, work};

/// The names of some algorithms, and of some heuristics.
type Names = (Vec<String>, Vec<String>);

/// The record of the comparison on one board.
#[pyfunction]
pub fn compare<'py>(
    solver: &PySolver,
    board: &Bound<'py, PyAny>,
    names: Names,
) -> PyResult<Bound<'py, PyAny>> {
    let py = board.py();
    guard(|| {
        let (algorithms, (board, options)) = (algorithms(names)?, solver.settings.question(board)?);
        let compare = |options: &Options| {
            study::compare(&solver.solver, &board, &algorithms, options).map(Vec::from_iter)
        };
        let trials = work::run(py, &options, compare)?.map_err(of_solver)?;
        Ok(pythonize(py, &Subject::new(&board, &options).comparison(Ok(&trials)))?)
    })
}

/// The record of each algorithm at each depth.
#[pyfunction]
pub fn compare_depths<'py>(
    solver: &PySolver,
    size: &Bound<'py, PyAny>,
    depths: (usize, usize),
    count: usize,
    seed: u64,
    names: Names,
) -> PyResult<Bound<'py, PyAny>> {
    let py = size.py();
    guard(|| {
        let (size, depths, algorithms) =
            (input::size(size)?, depths.0..=depths.1, algorithms(names)?);
        let compare = |options: &Options| {
            study::compare_depths(&solver.solver, size, depths, count, seed, &algorithms, options)?
                .collect::<Result<Vec<_>, _>>()
        };
        let table =
            work::run(py, solver.settings.board_options()?, compare)?.map_err(of_scramble)?;
        Ok(pythonize(py, &table.concat())?)
    })
}

/// The number of boards at each distance, and the farthest.
#[pyfunction]
pub fn census(solver: &PySolver, size: &Bound<'_, PyAny>) -> PyResult<(Vec<u64>, Vec<PyBoard>)> {
    let (py, size) = (size.py(), input::size(size)?);
    let census = |options: &Options| study::census(&solver.solver, size, options);
    let census = work::run(py, solver.settings.board_options()?, census)?.map_err(of_solver)?;
    Ok((census.counts, census.farthest.into_iter().map(PyBoard).collect()))
}

fn algorithms((algorithms, heuristics): Names) -> PyResult<Vec<Algorithm>> {
    let check = |kind: &str, names: &[String], mut known: Vec<&str>| {
        known.dedup();
        match names.iter().find(|name| !known.contains(&name.as_str())) {
            Some(name) => {
                Err(bad(format!("{name:?} is not one of the {kind}: {}", known.join(", "))))
            }
            None => Ok(()),
        }
    };
    check("algorithms", &algorithms, Algorithm::all().into_iter().map(Algorithm::name).collect())?;
    check("heuristics", &heuristics, Heuristic::ALL.iter().map(|it| it.name()).collect())?;
    Ok(Algorithm::named(&algorithms, &heuristics))
}
