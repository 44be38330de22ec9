//! Sets of scrambles. `Solver` documents them.

use numpy::PyArray1;
use pyo3::prelude::*;
use slidewise::lessons::{Drills, Technique};
use slidewise::{Options, PuzzleKind, Selection, Size};
use slidewise_blocks::{Engine, Metric, Puzzle};

use crate::bulk_answers::too_large;
use crate::classes::PyLayout;
use crate::errors::{bad, guard, of_layout_scramble, of_scramble};
use crate::play::AnyPuzzle;
use crate::solver::PySolver;
use crate::{input, work};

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

/// The tiles of the boards of a selection, one board after another.
#[pyfunction]
pub fn scramble<'py>(
    solver: &PySolver,
    size: &Bound<'py, PyAny>,
    selection: SelectionArg,
    drill: Option<&str>,
    seed: u64,
) -> PyResult<Bound<'py, PyArray1<u16>>> {
    let (py, size) = (size.py(), input::size(size)?);
    let drill: Option<Technique> = drill.map(str::parse).transpose().map_err(bad)?;
    let is_plain =
        selection.is_for_layouts() && selection.distances.is_none() && !selection.distinct;
    if drill.is_some() && !is_plain {
        return Err(bad("a drill takes only a count of boards and a seed"));
    }
    let selection = selection.on(size)?;
    let scramble = |options: &Options| {
        let (mut tiles, count) = (Vec::new(), selection.count.unwrap_or(0));
        let scrambles: Box<dyn Iterator<Item = _>> = match drill {
            Some(technique) => {
                let drills =
                    Drills::new(size, &options.goal, technique, seed).map_err(of_scramble)?;
                Box::new(drills.scrambles().take(count).map(Ok))
            }
            None => Box::new(
                solver
                    .solver
                    .select_scrambles(size, &selection, seed, options)
                    .map_err(of_scramble)?,
            ),
        };
        tiles.try_reserve_exact(count.saturating_mul(size.cells())).map_err(|_| too_large())?;
        for scramble in scrambles.take_while(|_| !work::is_cancelled(options)) {
            tiles.try_reserve(size.cells()).map_err(|_| too_large())?;
            tiles.extend(
                scramble.map_err(of_scramble)?.board.tiles().iter().map(|tile| tile.number()),
            );
        }
        PyResult::Ok(tiles)
    };
    Ok(PyArray1::from_vec(py, work::run(py, solver.settings.board_options()?, scramble)??))
}

enum Source {
    Levels(PuzzleKind, Option<Metric>),
    Positions(Puzzle),
}

/// Positions of a layout, or else levels of the puzzle that `source` names.
#[pyfunction]
pub fn scramble_layouts(
    solver: &PySolver,
    source: &Bound<'_, PyAny>,
    selection: SelectionArg,
    seed: u64,
) -> PyResult<Vec<PyLayout>> {
    guard(|| {
        if !selection.is_for_layouts() {
            return Err(bad(
                r#"count="all", unsolvable and blank_at are only for ordinary boards"#,
            ));
        }
        let mut wanted = slidewise_blocks::Selection::default();
        (wanted.count, wanted.distinct) = (selection.count.unwrap_or(1), selection.distinct);
        wanted.distances = selection.distances.map(|(first, last)| first..=last);
        let (settings, engine) = (&solver.settings, Engine::new(&solver.solver));
        let kind = source.extract::<String>().ok().and_then(|name| name.parse::<PuzzleKind>().ok());
        let chosen = match kind {
            Some(_)
                if settings.reading.goal.is_some() || settings.reading.layout_goal.is_some() =>
            {
                return Err(bad("goal: a level has its puzzle's own"));
            }
            Some(kind) => Source::Levels(kind, settings.layout_metric()?),
            None => match settings.any_question(source)?.0 {
                AnyPuzzle::Layout(puzzle) => Source::Positions(puzzle),
                AnyPuzzle::Board(_) => {
                    return Err(bad("to scramble an ordinary board, give its size, and goal="));
                }
            },
        };
        let scramble = |options: &Options| {
            let scrambles = match &chosen {
                Source::Positions(puzzle) => engine.scrambles(puzzle, &wanted, seed, options)?,
                &Source::Levels(kind, metric) => {
                    engine.levels(kind, metric, &wanted, seed, options)?
                }
            };
            let scrambles = scrambles.take_while(|_| !work::is_cancelled(options));
            scrambles.map(|scramble| Ok(PyLayout(scramble?.puzzle))).collect::<Result<_, _>>()
        };
        work::run(source.py(), &settings.options, scramble)?.map_err(of_layout_scramble)
    })
}

impl SelectionArg {
    fn is_for_layouts(&self) -> bool {
        self.count.is_some() && !self.unsolvable && self.blank_at.is_none()
    }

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
