//! Boards, sizes, goals and moves from Python's values.
//!
//! Plain integers with 0 for the blank become a board at once. Anything else becomes text for the
//! library's reader, so that Python takes the same forms as the command line, with the same errors.

use std::borrow::Cow;
use std::ffi::CString;

use pyo3::exceptions::PyUserWarning;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList, PyString, PyTuple};
use slidewise::{AnyEntry, Board, Entry, Move, Notation, Note, ReadError, ReadOptions, Size};
use slidewise_blocks::Puzzle;

use crate::classes::{PyBoard, PyLayout, PySolution};
use crate::errors::{bad, with_remedy, worded, wrong_type};
use crate::play::Play;

/// What a value holds. A layout has its goal in it.
pub enum Found {
    Board(Entry),
    Layout(Puzzle),
}

/// An ordinary board, and its goal if `reading` or the value gives one.
pub fn entry(value: &Bound<'_, PyAny>, reading: &ReadOptions) -> PyResult<Entry> {
    match puzzle(value, reading)? {
        Found::Board(entry) => Ok(entry),
        Found::Layout(puzzle) => Err(bad(format!(
            "this takes only an ordinary board, and that is a Layout with puzzle=\"{}\"",
            puzzle.kind()
        ))),
    }
}

/// A puzzle of any kind.
pub fn puzzle(value: &Bound<'_, PyAny>, reading: &ReadOptions) -> PyResult<Found> {
    let matched = |board| reading.match_board(board).map_err(|error| of_reading(&error, false));
    let read = |text: &[u8], reading: &ReadOptions| {
        reading.read_any(text).map_err(|error| of_reading(&error, has_lines(text)))
    };
    let entry = if let Ok(board) = value.cast::<PyBoard>() {
        let board = &board.get().0;
        check_size(board.size(), reading)?;
        if !wants_layout(reading) {
            return matched(board.clone()).map(Found::Board);
        }
        read(format!("{board:#}").as_bytes(), reading)?
    } else if let Ok(layout) = value.cast::<PyLayout>() {
        // It is read anew, since the options may name other rules or another goal.
        let (own, mut reading) = (&layout.get().0, reading.clone());
        let kind = *reading.puzzle.get_or_insert(own.kind());
        if reading.goal.is_none() && reading.layout_goal.is_none() {
            let puzzle = Puzzle::parse(kind, &own.to_string(), Some(&own.goal()));
            return puzzle.map(Found::Layout).map_err(bad);
        }
        read(own.to_string().as_bytes(), &reading)?
    } else if let Ok(text) = value.cast::<PyString>() {
        read(text.to_string_lossy().as_bytes(), reading)?
    } else if is_bytes(value) {
        read(&value.extract::<Cow<'_, [u8]>>()?, reading)?
    } else if reading.blank.is_none()
        && !wants_layout(reading)
        && let Some(board) = plain(value, reading.size)
    {
        return matched(board).map(Found::Board);
    } else {
        read(as_text(value)?.as_bytes(), reading)?
    };
    let (note, found) = match entry {
        AnyEntry::Board(entry) => (entry.note, Found::Board(entry)),
        AnyEntry::Layout(entry) => {
            (entry.note, Found::Layout(Puzzle::new(&entry.puzzle).map_err(bad)?))
        }
    };
    note.map_or(Ok(()), |note| warn(value.py(), note))?;
    Ok(found)
}

/// Whether the options are for walls, several blanks or blocks, so that only the reader can take a board.
pub fn wants_layout(reading: &ReadOptions) -> bool {
    reading.puzzle.is_some() || (reading.layout_goal.is_some() && reading.goal.is_none())
}

fn warn(py: Python<'_>, note: Note) -> PyResult<()> {
    let message = CString::new(worded(note, note.remedy().as_ref()))?;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 2)
}

/// The ordinary board whose cells have these labels.
pub fn read_cells(cells: &[String], size: Size, reading: &ReadOptions) -> PyResult<Entry> {
    let entry = reading.read_cells(cells, Some(size.width())).and_then(AnyEntry::into_board);
    entry.map_err(|error| of_reading(&error, false))
}

fn is_bytes(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>()
}

fn has_lines(text: &[u8]) -> bool {
    text.trim_ascii_end().iter().any(|byte| b"\n\r".contains(byte))
}

fn of_reading(error: &ReadError, has_lines: bool) -> PyErr {
    let reason = if has_lines { error.to_string() } else { error.reason().into() };
    with_remedy(worded(reason, error.remedy()), error.other_remedy())
}

/// Lists, an array or a dictionary as text for the reader.
fn as_text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    let text = value.py().import("slidewise._text")?.call_method1("board_text", (value,))?;
    Ok(text.cast::<PyString>()?.to_string_lossy().into())
}

pub fn check_size(found: Size, reading: &ReadOptions) -> PyResult<()> {
    match reading.size {
        Some(size) if size != found => {
            Err(bad(format!("the board is {found}, but size is {size} (width first)")))
        }
        _ => Ok(()),
    }
}

/// The size of a flat list of `cells` numbers: the one that is given, or else a square.
pub fn flat_size(cells: usize, given: Option<Size>) -> Option<Size> {
    let size = given.or_else(|| Size::new(cells.isqrt(), cells.isqrt()).ok());
    size.filter(|size| size.cells() == cells)
}

/// The board in flat or nested integers, if they are a valid one.
fn plain(value: &Bound<'_, PyAny>, given: Option<Size>) -> Option<Board> {
    let is_sequence = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    let value = match is_sequence {
        true => value,
        false => &value.call_method0(intern!(value.py(), "tolist")).ok()?,
    };
    let (mut numbers, mut rows, mut width) = (Vec::<u16>::with_capacity(25), 0, None);
    let count = each_item(value, |item| {
        if !item.is_instance_of::<PyList>() && !item.is_instance_of::<PyTuple>() {
            return item.extract().map(|number| numbers.push(number)).ok();
        }
        let found = each_item(item, |tile| tile.extract().map(|number| numbers.push(number)).ok())?;
        rows += 1;
        (*width.get_or_insert(found) == found).then_some(())
    })?;
    let size = match width {
        None => flat_size(count, given)?,
        Some(width) => Size::new(width, rows).ok().filter(|_| rows == count)?,
    };
    Board::new(size, numbers).ok().filter(|_| given.is_none_or(|given| given == size))
}

/// Visits the items of a list or a tuple, and counts them.
fn each_item<'py>(
    value: &Bound<'py, PyAny>,
    mut visit: impl FnMut(&Bound<'py, PyAny>) -> Option<()>,
) -> Option<usize> {
    let mut count = |count: usize, item| visit(&item).map(|()| count + 1);
    match value.cast::<PyList>() {
        Ok(list) => list.iter().try_fold(0, &mut count),
        Err(_) => value.cast::<PyTuple>().ok()?.iter().try_fold(0, &mut count),
    }
}

/// `4`, `"4x3"` or `(4, 3)`, width first.
pub fn size(value: &Bound<'_, PyAny>) -> PyResult<Size> {
    let text = if let Ok(text) = value.extract::<String>() {
        text
    } else if let Ok(side) = value.extract::<i64>() {
        side.to_string()
    } else if let Ok([width, height]) = value.extract::<[i64; 2]>() {
        format!("{width}x{height}")
    } else {
        return Err(wrong_type(r#"a size such as 4, "4x3" or (4, 3)"#, value));
    };
    text.parse().map_err(bad)
}

/// `reading` with another goal: a name, or a board that is read as the others are, where it can be.
pub fn with_goal(value: &Bound<'_, PyAny>, reading: &ReadOptions) -> PyResult<ReadOptions> {
    let mut reading = reading.clone();
    (reading.goal, reading.layout_goal) = (None, None);
    let text = if let Ok(text) = value.cast::<PyString>() {
        text.to_string_lossy().into()
    } else if let Ok(layout) = value.cast::<PyLayout>() {
        layout.get().0.to_string()
    } else if value.is_instance_of::<PyBoard>() || is_bytes(value) {
        let mut alone = ReadOptions::new();
        (alone.size, alone.blank) = (reading.size, reading.blank.clone());
        return Ok(reading.goal(entry(value, &alone)?.board.into()));
    } else {
        as_text(value)?
    };
    reading.with_goal_text(&text).map_err(|error| of_reading(&error, has_lines(text.as_bytes())))
}

/// The moves of an ordinary board's solution, or those in text or in a sequence, which are not yet read.
pub enum MovesArg<'a> {
    Moves(&'a [Move]),
    Text(String),
}

impl<'a> MovesArg<'a> {
    pub fn new(moves: &'a Bound<'_, PyAny>) -> PyResult<Self> {
        match moves.cast::<PySolution>().map(|solution| &solution.get().play) {
            Ok(Play::Board(_, moves, _)) => Ok(Self::Moves(moves)),
            Ok(Play::Layout(..)) => Err(bad("the solution is not that of an ordinary board")),
            Err(_) => Ok(Self::Text(moves_text(moves, Notation::default())?.0)),
        }
    }
}

/// Moves as text, and its notation. That is the given one, unless they are a solution's.
pub fn moves_text(moves: &Bound<'_, PyAny>, notation: Notation) -> PyResult<(String, Notation)> {
    if let Ok(solution) = moves.cast::<PySolution>() {
        let PySolution { play, notation, .. } = solution.get();
        return Ok((play.write(play.slides(), *notation)?, *notation));
    }
    let text = moves.py().import("slidewise._text")?.call_method1("moves_text", (moves,))?;
    Ok((text.extract()?, notation))
}
