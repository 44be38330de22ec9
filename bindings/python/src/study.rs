//! Comparisons of algorithms, the census, and sets of scrambles. `Solver` documents them.

use numpy::PyArray1;
use pyo3::prelude::*;
use pythonize::pythonize;
use slidewise::records::Subject;
use slidewise::study::{self, Algorithm, Heuristic};
use slidewise::{Options, Selection, Size};

use crate::board::PyBoard;
use crate::bulk_answers::too_large;
use crate::errors::{bad, guard, of_scramble, of_solver};
use crate::solver::PySolver;
use crate::{input, work};

/// The names of some algorithms, and of some heuristics.
type Names = (Vec<String>, Vec<String>);

/// A [`Selection`], whose `blank_at` is a row and a column from 1.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SelectionArg {
    count: Option<usize>,
    distances: Option<(usize, usize)>,
    distinct: bool,
    unsolvable: bool,
    blank_at: Option<(usize, usize)>,
}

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
        let table = work::run(py, &solver.settings.options, compare)?.map_err(of_scramble)?;
        Ok(pythonize(py, &table.concat())?)
    })
}

/// The number of boards at each distance, and the farthest.
#[pyfunction]
pub fn census(solver: &PySolver, size: &Bound<'_, PyAny>) -> PyResult<(Vec<u64>, Vec<PyBoard>)> {
    let (py, size) = (size.py(), input::size(size)?);
    let census = |options: &Options| study::census(&solver.solver, size, options);
    let census = work::run(py, &solver.settings.options, census)?.map_err(of_solver)?;
    Ok((census.counts, census.farthest.into_iter().map(PyBoard).collect()))
}

/// The tiles of the boards of a selection, one board after another.
#[pyfunction]
pub fn scramble<'py>(
    solver: &PySolver,
    size: &Bound<'py, PyAny>,
    selection: SelectionArg,
    seed: u64,
) -> PyResult<Bound<'py, PyArray1<u16>>> {
    let (py, size) = (size.py(), input::size(size)?);
    let selection = selection.on(size)?;
    let scramble = |options: &Options| {
        let scrambles =
            solver.solver.select_scrambles(size, &selection, seed, options).map_err(of_scramble)?;
        let (mut tiles, count) = (Vec::new(), selection.count.unwrap_or(0));
        tiles.try_reserve_exact(count.saturating_mul(size.cells())).map_err(|_| too_large())?;
        for scramble in scrambles.take_while(|_| !work::is_cancelled(options)) {
            tiles.try_reserve(size.cells()).map_err(|_| too_large())?;
            tiles.extend(
                scramble.map_err(of_scramble)?.board.tiles().iter().map(|tile| tile.number()),
            );
        }
        PyResult::Ok(tiles)
    };
    Ok(PyArray1::from_vec(py, work::run(py, &solver.settings.options, scramble)??))
}

impl SelectionArg {
    fn on(self, size: Size) -> PyResult<Selection> {
        let cell = |(row, column): (usize, usize)| {
            size.cell(row.wrapping_sub(1), column.wrapping_sub(1)).ok_or_else(|| {
                bad(format!(
                    "blank_at is a row from 1 to {} and a column from 1 to {}",
                    size.height(),
                    size.width()
                ))
            })
        };
        let mut selection = Selection::default();
        selection.count = self.count;
        selection.distances = self.distances.map(|(first, last)| first..=last);
        (selection.distinct, selection.unsolvable) = (self.distinct, self.unsolvable);
        selection.blank_at = self.blank_at.map(cell).transpose()?;
        Ok(selection)
    }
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
