//! Single moves on arrays of boards. Only the blank matters, so the other numbers are not checked.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1};
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use slidewise::{Move, ReadOptions, Size};

use crate::bulk::size_of_each;
use crate::bulk_answers::{NONE, directions, reserve};
use crate::errors::{bad, guard, wrong_type};
use crate::input;

/// For each cell of the blank and each action, the cell whose tile slides. That is the blank's own
/// if the action is illegal.
type Sources = Vec<[usize; 4]>;

/// Runs `$body` on an array of unsigned integers, whatever their width.
macro_rules! with_array {
    ($boards:expr, |$array:ident| $body:expr) => {
        with_array!($boards, |$array| $body, u8 u16 u32 u64)
    };
    ($boards:expr, |$array:ident| $body:expr, $($integer:ty)*) => {
        $(if let Ok($array) = $boards.cast::<PyArrayDyn<$integer>>() { $body } else)* {
            Err(wrong_type("an array of integers", $boards))
        }
    };
}

/// Four flags for each board: whether U, D, L and R are legal.
#[pyfunction]
pub fn legal_moves<'py>(
    boards: &Bound<'py, PyUntypedArray>,
    size: Option<&Bound<'py, PyAny>>,
    notation: &str,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    guard(|| {
        let sources = sources(boards, size, notation)?;
        let flags =
            with_array!(boards, |array| flags(array.try_readonly()?.as_slice()?, &sources))?;
        Ok(PyArray1::from_vec(boards.py(), flags.into_flattened()))
    })
}

/// Makes one move on each board, in place.
#[pyfunction]
pub fn step<'py>(
    boards: &Bound<'py, PyUntypedArray>,
    actions: PyReadonlyArray1<'py, i64>,
    size: Option<&Bound<'py, PyAny>>,
    notation: &str,
) -> PyResult<()> {
    guard(|| {
        let (sources, actions) = (sources(boards, size, notation)?, actions.as_slice()?);
        with_array!(boards, |array| slide(
            array.try_readwrite()?.as_slice_mut()?,
            actions,
            &sources
        ))
    })
}

fn flags<T: Element + Copy + Into<u64>>(
    tiles: &[T],
    sources: &Sources,
) -> PyResult<Vec<[bool; 4]>> {
    let mut flags = Vec::new();
    reserve(&mut flags, tiles.len() / sources.len()).map_err(|(_, error)| error)?;
    for (index, board) in tiles.chunks_exact(sources.len()).enumerate() {
        let blank = blank(board, index)?;
        flags.push(sources[blank].map(|source| source != blank));
    }
    Ok(flags)
}

fn slide<T: Element + Copy + Into<u64>>(
    tiles: &mut [T],
    actions: &[i64],
    sources: &Sources,
) -> PyResult<()> {
    for (index, (board, &action)) in tiles.chunks_exact_mut(sources.len()).zip(actions).enumerate()
    {
        let blank = blank(board, index)?;
        match action {
            0..4 => board.swap(blank, sources[blank][action as usize]),
            _ if action == i64::from(NONE) => {}
            _ => {
                return Err(bad(format!(
                    "board {index}: the action {action} is not from 0 to 3, or -1"
                )));
            }
        }
    }
    Ok(())
}

/// The cell of the one blank. It is found with no branch, which would be mispredicted on each board.
#[inline]
fn blank<T: Copy + Into<u64>>(board: &[T], index: usize) -> PyResult<usize> {
    let (mut count, mut blank) = (0_u32, 0_u32);
    for (&tile, cell) in board.iter().zip(0..) {
        let is_blank = u32::from(tile.into() == 0);
        (count, blank) = (count + is_blank, blank | (is_blank * cell));
    }
    match count {
        1 => Ok(blank as usize),
        _ => Err(bad(format!("board {index}: it must have one 0, for the blank, but has {count}"))),
    }
}

fn sources(
    boards: &Bound<'_, PyUntypedArray>,
    size: Option<&Bound<'_, PyAny>>,
    notation: &str,
) -> PyResult<Sources> {
    let mut reading = ReadOptions::new();
    reading.size = size.map(input::size).transpose()?;
    let size = size_of_each(boards.shape(), &reading)?;
    let directions = directions(notation.parse().map_err(bad)?)?;
    let of_blank = |blank| directions.map(|step| source(size, blank, step).unwrap_or(blank));
    Ok((0..size.cells()).map(of_blank).collect())
}

fn source(size: Size, blank: usize, step: Move) -> Option<usize> {
    let (row, column) = (blank / size.width(), blank % size.width());
    let cell = match step {
        Move::Up => size.cell(row + 1, column),
        Move::Down => size.cell(row.checked_sub(1)?, column),
        Move::Left => size.cell(row, column + 1),
        Move::Right => size.cell(row, column.checked_sub(1)?),
    };
    Some(cell?.index())
}
