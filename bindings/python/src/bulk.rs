//! Reads an array or a list of boards, and has them answered a part at a time.

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use numpy::{Element, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;
use slidewise::{Board, Entry, Goal, Options, ReadOptions, Size, Solver};
use slidewise_blocks::Engine;

use crate::bulk_answers::{BulkAnswers, BulkFailure, BulkPart, reserve};
use crate::errors::{at, bad, wrong_type};
use crate::play::AnyPuzzle;
use crate::settings::Settings;
use crate::{input, work};

/// Small boards are looked up in a table in less time than it takes to fetch them from memory. So
/// they are read this many at a time, which stay in the processor's cache. Others are all read
/// first: the solver plans its tables for the whole batch, and a bad board is found before hours
/// are spent on those before it.
const WINDOW: usize = 1 << 15;
const WINDOW_CELLS: usize = 10;

pub struct BulkCall<'a, 'py> {
    pub solver: &'a Solver,
    pub settings: &'a Settings,
    /// The index that errors give to the first board.
    pub first: usize,
    /// Is called with the number of boards that are done, and of all.
    pub progress: Option<&'a Bound<'py, PyAny>>,
}

impl<'py> BulkCall<'_, 'py> {
    /// Answers a list, or an aligned array in C order and the machine's byte order.
    pub fn answer(
        &self,
        boards: &Bound<'py, PyAny>,
        answers: &mut dyn BulkAnswers,
    ) -> PyResult<()> {
        if let Ok(list) = boards.cast::<PyList>() {
            return self.answer_list(list, answers);
        }
        macro_rules! try_types {
            ($($integer:ty)*) => {$(
                if let Ok(array) = boards.cast::<PyArrayDyn<$integer>>() {
                    return self.answer_array(array, answers);
                }
            )*};
        }
        try_types!(u8 i8 u16 i16 u32 i32 u64 i64);
        Err(wrong_type("a list, or an array of integers", boards))
    }

    fn answer_list(
        &self,
        list: &Bound<'py, PyList>,
        answers: &mut dyn BulkAnswers,
    ) -> PyResult<()> {
        let (py, settings) = (list.py(), self.settings);
        let (mut boards, mut options) = (Vec::with_capacity(list.len()), settings.options.clone());
        let mut layouts = Vec::new();
        for (index, item) in list.iter().enumerate() {
            py.check_signals()?;
            let blame = |error| self.blame(py, (Some(index), error));
            match settings.any_question(&item).map_err(blame)? {
                (AnyPuzzle::Board(_), own) if !boards.is_empty() && own.goal != options.goal => {
                    return Err(blame(bad(
                        "its goal is not that of the boards before it; give goal=",
                    )));
                }
                (AnyPuzzle::Board(board), own) => {
                    options.goal = own.goal;
                    boards.push(board);
                }
                (AnyPuzzle::Layout(puzzle), _) => layouts.push(puzzle),
            }
            if !boards.is_empty() && !layouts.is_empty() {
                return Err(blame(bad("ordinary boards and Layouts need a call each")));
            }
        }
        if layouts.is_empty() {
            return self.run(py, boards.len(), &options, answers, |_, answer| answer(&boards));
        }
        let engine = Engine::new(self.solver);
        self.watch(py, layouts.len(), &options, |options, done| {
            answers.extend_with_layouts(engine, &layouts, options, done)
        })
    }

    /// Answers a copy of the array, which is made under the GIL. The work runs without it, while
    /// another thread or the progress callback may write to the array, or resize it.
    fn answer_array<T: Integer>(
        &self,
        array: &Bound<'py, PyArrayDyn<T>>,
        answers: &mut dyn BulkAnswers,
    ) -> PyResult<()> {
        let py = array.py();
        let size = size_of_each(array.shape(), &self.settings.reading)?;
        self.settings.board_options()?.goal.board(size).map_err(bad)?;
        let array = array.try_readonly()?;
        // The narrowest copy is the quickest, and of numpy's usual integers it takes an eighth.
        if let Some(copy) = copy_as::<T, u8>(array.as_slice()?)? {
            drop(array);
            return self.answer_numbers(py, &copy, size, answers);
        }
        let copy = copy_as::<T, T>(array.as_slice()?)?.expect("each number fits its own type");
        drop(array);
        self.answer_numbers(py, &copy, size, answers)
    }

    fn answer_numbers<T: Integer>(
        &self,
        py: Python<'py>,
        numbers: &[T],
        size: Size,
        answers: &mut dyn BulkAnswers,
    ) -> PyResult<()> {
        let (settings, count) = (self.settings, numbers.len() / size.cells());
        let mut rows = numbers.chunks_exact(size.cells()).enumerate();
        let reading = settings.reading.clone().size(size);
        let mut options = settings.options.clone();
        let is_labelled = reading.blank.is_some()
            || matches!(options.goal, Goal::Target(_))
            || options.goal.board(size).map_err(bad)?.labels().is_some();
        if is_labelled && let Some(first) = numbers.get(..size.cells()) {
            // A target's `?` cells take their labels from the boards.
            let first = as_labels(first, size, &reading)
                .map_err(|error| self.blame(py, (Some(0), error)))?;
            options.goal = first.goal.unwrap_or_default();
        }
        let is_small = size.cells() <= WINDOW_CELLS && settings.options.checkpoint.is_none();
        let window = if is_small { count.min(WINDOW) } else { count };
        self.run(py, count, &options, answers, |options, answer| {
            let mut boards = Vec::new();
            reserve(&mut boards, window)?;
            while rows.len() > 0 {
                boards.clear();
                for (index, numbers) in rows.by_ref().take(window) {
                    if work::is_cancelled(options) {
                        return Ok(());
                    }
                    match plain(numbers, size).filter(|_| !is_labelled) {
                        Some(board) => boards.push(board),
                        None => boards.push(
                            not_plain(
                                numbers,
                                size,
                                is_labelled.then_some(&reading),
                                &options.goal,
                            )
                            .map_err(|error| (Some(index), error))?,
                        ),
                    }
                }
                answer(&boards)?;
            }
            Ok(())
        })
    }

    /// Answers the `count` boards that `feed` gives to its second argument, a part at a time.
    fn run(
        &self,
        py: Python<'py>,
        count: usize,
        options: &Options,
        answers: &mut dyn BulkAnswers,
        feed: impl FnOnce(&Options, &mut BoardSink<'_>) -> Result<(), BulkFailure> + Send,
    ) -> PyResult<()> {
        let solver = self.solver;
        self.watch(py, count, options, |options, done| {
            answers.reserve(count)?;
            feed(options, &mut |boards| answers.extend(&BulkPart { solver, boards, options, done }))
        })
    }

    /// Runs work on `count` boards, and reports how many of them it has counted as done.
    fn watch(
        &self,
        py: Python<'py>,
        count: usize,
        options: &Options,
        work: impl FnOnce(&Options, &AtomicUsize) -> Result<(), BulkFailure> + Send,
    ) -> PyResult<()> {
        let done = AtomicUsize::new(0);
        let work = |options: &Options| work(options, &done);
        let report = || match self.progress {
            Some(progress) => progress.call1((done.load(Relaxed), count)).map(drop),
            None => Ok(()),
        };
        work::watch(py, options, work, report)?.map_err(|failure| self.blame(py, failure))?;
        report()
    }

    fn blame(&self, py: Python<'_>, (index, error): BulkFailure) -> PyErr {
        match index {
            Some(index) => at(py, format!("board {}", self.first + index), error),
            None => error,
        }
    }
}

type BoardSink<'a> = dyn FnMut(&[Board]) -> Result<(), BulkFailure> + 'a;

/// An integer type of numpy.
trait Integer: Element + Copy + Default + Display + TryInto<u8> + TryInto<u16> {}
impl<T: Element + Copy + Default + Display + TryInto<u8> + TryInto<u16>> Integer for T {}

pub fn size_of_each(shape: &[usize], reading: &ReadOptions) -> PyResult<Size> {
    let size = match *shape {
        [_, height, width] => Some(Size::new(width, height).map_err(bad)?),
        [_, cells] => input::flat_size(cells, reading.size),
        _ => None,
    };
    let size = size.ok_or_else(|| {
        bad(format!(
            "an array of boards has the shape (n, height, width), or (n, cells) if they are square \
             or size is given; this one has {shape:?}"
        ))
    })?;
    input::check_size(size, reading).map(|()| size)
}

/// A copy of `numbers` in another type, if they all fit it.
fn copy_as<T: Copy + TryInto<U>, U: Default>(numbers: &[T]) -> PyResult<Option<Vec<U>>> {
    let (mut copy, mut fits) = (Vec::new(), true);
    reserve(&mut copy, numbers.len()).map_err(|(_, error)| error)?;
    copy.extend(numbers.iter().map(|&number| {
        let converted = number.try_into();
        fits &= converted.is_ok();
        converted.unwrap_or_default()
    }));
    Ok(fits.then_some(copy))
}

#[inline]
fn plain<T: Integer>(numbers: &[T], size: Size) -> Option<Board> {
    let fits =
        numbers.iter().fold(true, |fits, &number| fits & TryInto::<u16>::try_into(number).is_ok());
    Board::new(size, narrowed(numbers)).ok().filter(|_| fits)
}

fn narrowed<T: Integer>(numbers: &[T]) -> impl Iterator<Item = u16> {
    numbers.iter().map(|&number| number.try_into().unwrap_or(0))
}

/// A board with a named blank or with the labels of its goal, if there is a `reading` of those, or
/// why the numbers are no board. Unlike the reader, this does not take -1 or the highest number for
/// the blank unasked: among many boards, that would hide damage.
#[cold]
fn not_plain<T: Integer>(
    numbers: &[T],
    size: Size,
    reading: Option<&ReadOptions>,
    goal: &Goal,
) -> PyResult<Board> {
    if let Some(reading) = reading {
        let entry = as_labels(numbers, size, reading)?;
        let is_alike = entry.goal.unwrap_or_default() == *goal;
        return if is_alike {
            Ok(entry.board)
        } else {
            Err(bad("its labels are not those of the first board"))
        };
    }
    match numbers.iter().find(|&&number| TryInto::<u16>::try_into(number).is_err()) {
        Some(number) => Err(bad(format!("{number} is not a tile of a {size} board"))),
        None => Board::new(size, narrowed(numbers)).map_err(bad),
    }
}

fn as_labels<T: Integer>(numbers: &[T], size: Size, reading: &ReadOptions) -> PyResult<Entry> {
    let words: Vec<_> = numbers.iter().map(T::to_string).collect();
    input::read_cells(&words, size, reading)
}
