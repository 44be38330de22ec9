//! `slidewise._native`, the compiled half of the Python package. It only translates.
//!
//! Python's values come in through `input` and `settings`, the `solver` and `bulk` calls hand them
//! to the library as `work` that Ctrl-C can stop, and one of the `classes` or of the `errors` goes
//! back.

mod board;
mod bulk;
mod bulk_answers;
mod classes;
mod cluster;
mod errors;
mod images;
mod input;
mod layout;
mod layout_answers;
mod play;
mod scrambles;
mod settings;
mod solution;
mod solver;
mod steps;
mod study;
mod work;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        classes::{PyBoard, PyLayout, PySolution},
        images::read_image,
        layout::layout_v1,
        scrambles::{scramble, scramble_layouts},
        solution::{reported_solution_v1, solution_v1},
        solver::PySolver,
        steps::{legal_moves, step},
        study::{census, compare, compare_depths},
        work::PyCancel,
    };

    #[pymodule_export]
    const UNPROVEN: i32 = crate::bulk_answers::UNPROVEN;
    #[pymodule_export]
    const UNSOLVABLE: i32 = crate::bulk_answers::UNSOLVABLE;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, whose first item is the program's name, and returns the exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, args: Vec<OsString>) -> PyResult<u8> {
        crate::errors::guard(|| Ok(py.detach(|| slidewise_cli::run(args))))
    }
}
