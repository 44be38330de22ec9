//! Where boards come from, and how they are gathered into batches.
//!
//! A batch is as large as can be had without waiting, since the solver picks its tables by the
//! boards in sight. Yet no board waits for input that has not come.

pub mod args;
pub mod at_file;
pub mod batch;
pub mod given_moves;
pub mod images;
pub mod memory_cap;
pub mod source;

use std::cell::OnceCell;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use slidewise::{
    AnyEntry, Board, Columns, Entry, Format, Goal, LayoutEntry, Options, PuzzleKind, ReadError,
    ReadErrorKind, ReadOptions, Reader, Size,
};

use crate::error::{CommandError, with_remedy};
use crate::input::args::GoalArgs;
use crate::input::batch::{AnswerLayout, InputBatch, InputPlace};
use crate::input::images::{ImageArgs, ImageFilter};
use crate::input::source::InputSource;
use crate::output::screen::Screen;
use crate::system::files::InputFiles;
use crate::system::poll::is_readable;

/// How long a batch waits in all for a writer that is evidently still at it.
const GRACE: Duration = Duration::from_millis(40);
const PROMPT: &str =
    "Type a board row by row, with 0 for the blank, then an empty line (or see --help).";

#[derive(Args, Default)]
pub struct InputArgs {
    /// A file of text, an image, - for standard input, or a board in quotes [default: standard input]
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    goal: GoalArgs,
    /// The size of the boards, width first, where their shape is ambiguous
    #[arg(long, short, value_name = "WxH")]
    size: Option<Size>,
    /// Read the boards as start, goal, start, goal
    #[arg(long)]
    pairs: bool,
    /// The columns that hold the board, such as 2-17, or their name in a header or in JSON
    #[arg(long, value_name = "COLUMNS", allow_hyphen_values = true)]
    columns: Option<Columns>,
    /// The column or the JSON key that holds each board's goal
    #[arg(long, value_name = "NAME")]
    goal_column: Option<String>,
    /// The format of the input [default: as its first records suggest]
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Option<Format>,
    /// The rules of the puzzle [default: as it looks; several blanks and blocks need this]
    #[arg(long, ignore_case = true, value_parser = args::puzzles())]
    pub puzzle: Option<PuzzleKind>,
    /// Write JSON Lines, one object a board
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub images: ImageArgs,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(["json", "table", "text"]).try_map(|name| name.parse::<Format>())
}

/// What a command wants from its input, beside ordinary boards.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    /// Puzzles with walls, several blanks or blocks, which are otherwise refused by name. A batch
    /// holds either `boards` or `layouts`.
    pub layouts: bool,
    /// The fields of each record as JSON, and a call for a batch that has only bad records.
    pub objects: bool,
}

impl Wanted {
    /// Puzzles of every kind, without their records.
    pub const ANY_PUZZLE: Self = Self { layouts: true, objects: false };
}

impl InputArgs {
    /// Calls `answer` with each batch of boards, whose options are `options` with their goal.
    pub fn each_batch(
        &self,
        screen: &Arc<Screen>,
        options: Options,
        layout: AnswerLayout,
        answer: impl FnMut(&InputBatch) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        self.each_batch_with(Wanted::default(), screen, options, layout, answer)
    }

    /// As [`each_batch`](Self::each_batch), for a command that wants more than boards.
    pub fn each_batch_with(
        &self,
        wanted: Wanted,
        screen: &Arc<Screen>,
        options: Options,
        layout: AnswerLayout,
        mut answer: impl FnMut(&InputBatch) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let mut reading = self.goal.reading_any(self.size, self.puzzle, screen)?;
        (reading.pairs, reading.columns) = (self.pairs, self.columns.clone());
        (reading.format, reading.goal_column) = (self.format, self.goal_column.clone());
        reading.keep_json = wanted.objects;
        let has_goal = reading.layout_goal.is_some() || self.puzzle.is_some();
        let sources = InputSource::all(&self.inputs, has_goal);
        let layout =
            if self.json && layout != AnswerLayout::Nothing { AnswerLayout::Json } else { layout };
        let names = sources.iter().map(InputSource::name).collect();
        let batch = InputBatch::new(screen.clone(), options, layout, names);
        let mut batcher = Batcher {
            screen,
            batch,
            answer: &mut answer,
            reading,
            wanted,
            images: &self.images,
            has_lines: true,
        };
        for (index, source) in sources.iter().enumerate() {
            batcher.has_lines = source.has_lines();
            batcher.source(index, source)?;
        }
        batcher.batch.is_last = true;
        batcher.drain()
    }

    /// Calls `answer` with each board and its index in its batch.
    pub fn each_board(
        &self,
        screen: &Arc<Screen>,
        options: Options,
        layout: AnswerLayout,
        mut answer: impl FnMut(&InputBatch, usize) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        self.each_batch(screen, options, layout, |batch| batch.answer_all(&mut answer))
    }

    /// The size, which is 3x3 unless one is given, and the goal, for boards that are not read.
    pub fn shape(&self, screen: &Screen) -> Result<(Size, Goal), CommandError> {
        let goal = self.goal.reading(self.size, screen)?.goal.unwrap_or_default();
        let size = match &goal {
            Goal::Board(board) => board.size(),
            _ => Size::new(3, 3).expect("it is a size"),
        };
        Ok((self.size.unwrap_or(size), goal))
    }

    /// The files that boards, goals and pictures come from, which must not be overwritten.
    pub fn files(&self) -> InputFiles {
        self.images.files(&self.inputs).with_at_file(self.goal.goal.as_deref())
    }

    /// The first input, if it should be a file and there is none.
    pub fn missing_file(&self) -> Option<PathBuf> {
        match InputSource::all(&self.inputs, false).into_iter().next()? {
            InputSource::File(path) if !path.exists() => Some(path),
            _ => None,
        }
    }
}

struct Batcher<'a> {
    screen: &'a Arc<Screen>,
    batch: InputBatch,
    answer: &'a mut dyn FnMut(&InputBatch) -> Result<(), CommandError>,
    reading: ReadOptions,
    wanted: Wanted,
    images: &'a ImageArgs,
    /// Whether the numbers of lines help to find a place in the source at hand.
    has_lines: bool,
}

impl Batcher<'_> {
    fn source(&mut self, index: usize, source: &InputSource) -> Result<(), CommandError> {
        match source {
            InputSource::Text(text) => self.read(index, &mut text.as_bytes(), false, &|_| true),
            InputSource::Standard => {
                let (stdin, terminal) = (io::stdin(), io::stdin().is_terminal());
                if terminal {
                    let _ = writeln!(io::stderr(), "{}", console::style(PROMPT).dim().for_stderr());
                }
                self.read(index, &mut &stdin, terminal, &|time| is_readable(&stdin, time))
            }
            InputSource::File(path) if path.is_file() || !path.exists() => match File::open(path) {
                Ok(file) => self.read(index, &mut &file, false, &|_| true),
                Err(error) => self.unreadable(index, &error),
            },
            // Even to open a named pipe is to wait.
            InputSource::File(path) => match self.wait(|| File::open(path))? {
                Ok(file) => self
                    .read(index, &mut &file, file.is_terminal(), &|time| is_readable(&file, time)),
                Err(error) => self.unreadable(index, &error),
            },
        }
    }

    fn unreadable(&mut self, source: usize, error: &io::Error) -> Result<(), CommandError> {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "no such file, and it is not a board".into(),
            _ => error.to_string(),
        };
        self.batch.push_fault(InputPlace { source, line: None }, reason);
        Ok(())
    }

    fn push_error(&mut self, source: usize, error: &ReadError) {
        let has_line = self.has_lines && error.kind() != ReadErrorKind::NotText;
        let mut reason = with_remedy(error.reason(), error.remedy());
        if let Some(other) = error.other_remedy() {
            reason += &format!(", or --{} {}", other.setting(), other.value().unwrap_or_default());
        }
        let place = InputPlace { source, line: error.line().filter(|_| has_line) };
        self.batch.push_fault_in(place, reason, error.json());
    }

    /// Takes the board in an image file, if it is sure, and says what was read.
    fn image(&mut self, source: usize, file: &[u8]) -> Result<(), CommandError> {
        self.has_lines = false;
        let place = InputPlace { source, line: None };
        let (images, size) = (self.images, self.reading.size);
        let picture = images.picture(self.screen)?;
        images.warn_unless_room(file, picture.as_ref(), self.screen);
        let read = self.wait(|| images.read_for_sure(file, picture.as_ref(), size))?;
        let entry = read.map(|reading| {
            let text = images::as_input(&reading);
            self.screen.note(format_args!(
                "{}: read {}",
                self.batch.name(place),
                text.replace('\n', ", ")
            ));
            let mut options = ReadOptions::new();
            options.goal = self.reading.goal.clone();
            options.layout_goal = self.reading.layout_goal.clone();
            options.read_any(&text)
        });
        match entry {
            Ok(entry) => self.push_any(source, entry)?,
            Err(reason) => self.batch.push_fault(place, reason),
        }
        Ok(())
    }

    /// Reads one source. `is_ready` waits at most a given time for a read to be possible.
    fn read(
        &mut self,
        source: usize,
        bytes: &mut dyn Read,
        terminal: bool,
        is_ready: &dyn Fn(Duration) -> bool,
    ) -> Result<(), CommandError> {
        let image = OnceCell::new();
        let mut reader =
            Reader::with(ImageFilter::new(bytes, &image), self.reading.clone().terminal(terminal));
        let mut grace = GRACE;
        loop {
            if let Some(file) = image.get() {
                return self.image(source, file);
            }
            loop {
                self.take_plain(source, &mut reader);
                let Some(entry) = reader.next_any_buffered() else { break };
                if self.batch.is_full() {
                    self.drain()?;
                    grace = GRACE;
                }
                self.push_any(source, entry)?;
            }
            if reader.is_finished() {
                return Ok(());
            }
            self.screen.check()?;
            let start = Instant::now();
            if is_ready(if self.batch.expects_more() { grace } else { Duration::ZERO }) {
                grace = grace.saturating_sub(start.elapsed());
                reader.refill();
            } else {
                self.wait(|| reader.refill())?;
                grace = GRACE;
            }
        }
    }

    /// Takes the plain boards at hand that fit the batch. They come by the million.
    fn take_plain(&mut self, source: usize, reader: &mut Reader<impl Read>) {
        let (batch, has_lines) = (&mut self.batch, self.has_lines);
        let goal = self.reading.goal.as_ref().unwrap_or(&Goal::Last);
        if batch.boards.last().is_some_and(|last| last.labels().is_none())
            && batch.options.goal == *goal
        {
            reader.take_plain(batch.room(), |board, line| {
                batch.push(InputPlace { source, line: has_lines.then_some(line) }, board);
            });
        }
    }

    fn push_any(
        &mut self,
        source: usize,
        entry: Result<AnyEntry, ReadError>,
    ) -> Result<(), CommandError> {
        match entry {
            Ok(AnyEntry::Layout(entry)) if self.wanted.layouts => {
                self.push_layout(source, entry)?
            }
            entry => match entry.and_then(AnyEntry::into_board) {
                Ok(entry) => self.push(source, entry)?,
                Err(error) => self.push_error(source, &error),
            },
        }
        Ok(())
    }

    fn push_layout(&mut self, source: usize, entry: LayoutEntry) -> Result<(), CommandError> {
        let place = InputPlace { source, line: self.has_lines.then_some(entry.line) };
        if !self.batch.boards.is_empty() {
            self.drain()?;
        }
        match slidewise_blocks::Puzzle::new(&entry.puzzle) {
            Ok(puzzle) => {
                self.batch.describe_next(place, entry.note, entry.json);
                self.batch.push_layout(place, puzzle);
            }
            Err(error) => self.batch.push_fault_in(place, error.to_string(), entry.json.as_deref()),
        }
        Ok(())
    }

    fn push(&mut self, source: usize, entry: Entry) -> Result<(), CommandError> {
        let Entry { board, goal, line, note, json, .. } = entry;
        let place = InputPlace { source, line: self.has_lines.then_some(line) };
        if !self.batch.layouts.is_empty() {
            self.drain()?;
        }
        self.take_goal(goal.unwrap_or_default(), &board)?;
        self.batch.describe_next(place, note, json);
        self.batch.push(place, board);
        Ok(())
    }

    /// Starts a new batch if the next board's goal is not that of the present one.
    fn take_goal(&mut self, goal: Goal, board: &Board) -> Result<(), CommandError> {
        if !self.batch.has_goal(&goal, board) {
            if self.batch.is_whole_input() && !self.batch.boards.is_empty() {
                return Err(CommandError::bad(
                    "the boards have different goals, but a checkpoint is for one",
                ));
            }
            if !self.batch.boards.is_empty() {
                self.drain_early()?;
            }
            self.batch.options.goal = goal;
        }
        Ok(())
    }

    fn wait<T>(&mut self, read: impl FnOnce() -> T) -> Result<T, CommandError> {
        self.drain_early()?;
        self.screen.wait(read)
    }

    fn drain_early(&mut self) -> Result<(), CommandError> {
        if self.batch.is_whole_input() { Ok(()) } else { self.drain() }
    }

    fn drain(&mut self) -> Result<(), CommandError> {
        self.batch.begin()?;
        if self.batch.puzzles() > 0
            || (self.wanted.objects && self.batch.bad_records().next().is_some())
        {
            (self.answer)(&self.batch)?;
        }
        self.batch.clear();
        self.screen.check()
    }
}
