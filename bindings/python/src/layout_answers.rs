//! The questions to `Solver` that are about walls, several blanks or blocks.

use pyo3::prelude::*;
use pythonize::pythonize;
use slidewise::{Notation, Options, Solver};
use slidewise_blocks::records::Subject;
use slidewise_blocks::{Engine, NoSolution, Puzzle, Solution};

use crate::bulk_answers::UNSOLVABLE;
use crate::classes::{PyLayout, PySolution};
use crate::errors::{bad, of_layout, unproven};
use crate::play::Play;
use crate::{input, work};

pub struct LayoutQuestion<'a, 'py> {
    pub py: Python<'py>,
    pub solver: &'a Solver,
    pub puzzle: Puzzle,
    pub options: Options,
    pub notation: Notation,
}

impl<'py> LayoutQuestion<'_, 'py> {
    pub fn is_solvable(&self) -> PyResult<bool> {
        match self.ask(|engine, puzzle, options| engine.check(puzzle, options))? {
            Ok(()) => Ok(true),
            Err(NoSolution::Unsolvable(_)) => Ok(false),
            Err(undecided) => Err(of_layout(undecided)),
        }
    }

    pub fn distance(&self) -> PyResult<i32> {
        match self.ask(|engine, puzzle, options| engine.prove(puzzle, options))? {
            Ok(found) if found.is_optimal() => Ok(found.length as i32),
            Ok(found) => Err(unproven(found.lower_bound, found.length)),
            Err(NoSolution::Unsolvable(_)) => Ok(UNSOLVABLE),
            Err(undecided) => Err(of_layout(undecided)),
        }
    }

    /// The best solution, and the hint's record.
    pub fn hint(&self) -> PyResult<(PySolution, Bound<'py, PyAny>)> {
        let hint =
            self.ask(|engine, puzzle, options| engine.hint(puzzle, options))?.map_err(of_layout)?;
        let record = pythonize(self.py, &self.subject().hint(Ok(&hint)))?;
        Ok((solution(&self.puzzle, hint.solution, self.notation), record))
    }

    /// The verdict's record.
    pub fn verify(&self, moves: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (text, notation) = input::moves_text(moves, self.notation)?;
        let verdict = self
            .ask(|engine, puzzle, options| engine.verify_text(puzzle, &text, notation, options))?;
        let verdict = verdict.map_err(bad)?;
        let record = pythonize(self.py, &self.subject().notation(notation).verdict(&verdict))?;
        record.set_item("end", PyLayout(verdict.end))?;
        Ok(record)
    }

    fn subject(&self) -> Subject<'_> {
        Subject::new(&self.puzzle).notation(self.notation)
    }

    fn ask<T: Send>(
        &self,
        question: impl FnOnce(Engine<'_>, &Puzzle, &Options) -> T + Send,
    ) -> PyResult<T> {
        let (engine, puzzle) = (Engine::new(self.solver), &self.puzzle);
        work::run(self.py, &self.options, |options| question(engine, puzzle, options))
    }
}

pub fn solution(puzzle: &Puzzle, found: Solution, notation: Notation) -> PySolution {
    PySolution {
        play: Play::Layout(puzzle.clone(), found.moves),
        notation: if puzzle.has_one_blank() { notation } else { Notation::default() },
        lower_bound: found.lower_bound,
        nodes: found.nodes,
        seconds: found.elapsed.as_secs_f64(),
        iterations: None,
    }
}
