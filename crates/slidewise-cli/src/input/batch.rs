//! Boards of one goal that go to the solver together, and the bad ones between them, which are
//! owed their places in the output.

use std::cell::Cell;
use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use console::style;
use serde::Serialize;
use slidewise::grading::RecordFields;
use slidewise::records::Subject;
use slidewise::{Board, Goal, Metric, Note, Options};
use slidewise_blocks::{Distance, Puzzle as Layout};

use crate::engines::{Answer, Puzzle, Puzzles, RecordKind, Route, Setting};
use crate::error::{CommandError, Status, with_remedy};
use crate::input::args::MetricName;
use crate::output::no_solution::NoSolution;
use crate::output::screen::{Screen, printable};
use crate::output::stdout::write_json;

/// Enough boards to spread the cost of a call to the solver, and few enough to stay in the
/// processor's cache.
const MAX_BOARDS: usize = 16 << 10;
/// Keeps a batch of large boards to 4 MiB.
const MAX_CELLS: usize = 2 << 20;
/// Keeps the JSON objects of a batch to 4 MiB too.
const MAX_JSON_BYTES: usize = 4 << 20;
/// A board of up to this many cells is answered at once.
const SMALL: usize = 9;
/// So many boards at once come from a program, which is likely to write more, not from a person.
const BURST: usize = 16;
/// A heading quotes a board of up to this many cells, which fits on about a line.
const HEADING_CELLS: usize = 36;

/// How a command's answers stand in the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AnswerLayout {
    Lines,
    /// Several lines a board. Where there are many boards, each is named above its answer.
    Paragraphs,
    Json,
    /// Boards get no answers of their own.
    Nothing,
}

#[derive(Clone, Copy)]
pub struct InputPlace {
    pub source: usize,
    pub line: Option<usize>,
}

struct BadBoard {
    /// The number of boards before it.
    after: usize,
    place: InputPlace,
    reason: String,
    json: Option<Box<str>>,
}

/// What stands in JSON in place of an answer.
#[derive(Serialize)]
struct ErrorRecord<'a> {
    error: &'a str,
    input: &'a str,
    line: Option<usize>,
}

pub struct InputBatch {
    pub screen: Arc<Screen>,
    pub options: Options,
    pub boards: Vec<Board>,
    /// Puzzles with walls, several blanks or blocks. A batch that has these has no boards.
    pub layouts: Vec<Layout>,
    /// Whether the input ends with this batch.
    pub is_last: bool,
    layout: AnswerLayout,
    source_names: Vec<String>,
    places: Vec<InputPlace>,
    /// The JSON objects of the boards, if they are kept, up to the last board that has one.
    objects: Vec<Option<Box<str>>>,
    json_bytes: usize,
    cells: usize,
    /// The cells of the largest board.
    largest: usize,
    faults: Vec<BadBoard>,
    faults_reported: Cell<usize>,
    /// The boards, good and bad, in earlier batches.
    earlier: usize,
}

impl InputBatch {
    pub fn new(
        screen: Arc<Screen>,
        options: Options,
        layout: AnswerLayout,
        source_names: Vec<String>,
    ) -> Self {
        Self {
            screen,
            options,
            boards: Vec::new(),
            layouts: Vec::new(),
            is_last: false,
            layout,
            source_names,
            places: Vec::new(),
            objects: Vec::new(),
            json_bytes: 0,
            cells: 0,
            largest: 0,
            faults: Vec::new(),
            faults_reported: Cell::new(0),
            earlier: 0,
        }
    }

    #[inline]
    pub fn push(&mut self, place: InputPlace, board: Board) {
        self.cells += board.size().cells();
        self.largest = self.largest.max(board.size().cells());
        self.boards.push(board);
        self.places.push(place);
    }

    pub fn push_layout(&mut self, place: InputPlace, puzzle: Layout) {
        // A square takes as much memory as a dozen tiles.
        self.cells += 12 * puzzle.width() * puzzle.height();
        self.largest = usize::MAX;
        self.layouts.push(puzzle);
        self.places.push(place);
    }

    /// Takes the reader's note and the JSON object of the puzzle that is pushed next. Each kind of
    /// note is passed on once.
    pub fn describe_next(&mut self, place: InputPlace, note: Option<Note>, json: Option<Box<str>>) {
        if let Some(note) = note
            && self.screen.is_first(&format!("{:?}", std::mem::discriminant(&note)))
        {
            let note = with_remedy(note, note.remedy().as_ref());
            self.screen.note(format_args!("{}: {note}", self.name(place)));
        }
        if let Some(json) = json {
            self.json_bytes += json.len();
            self.objects.resize(self.puzzles(), None);
            self.objects.push(Some(json));
        }
    }

    /// The good puzzles. Layouts take the metric, if one is given.
    pub fn by_engine(&self, metric: Option<MetricName>) -> Result<Puzzles<'_>, CommandError> {
        if self.layouts.is_empty() {
            return Ok(Puzzles::Boards(&self.boards));
        }
        let metric = MetricName::of_layouts(metric)?;
        let counted =
            |layout: &Layout| layout.clone().with_metric(metric.unwrap_or(layout.metric()));
        Ok(Puzzles::Layouts(self.layouts.iter().map(counted).collect()))
    }

    /// The number of boards or layouts.
    pub fn puzzles(&self) -> usize {
        self.places.len()
    }

    /// The JSON object of each bad record, if it is kept.
    pub fn bad_records(&self) -> impl Iterator<Item = Option<&str>> {
        self.faults.iter().map(|fault| fault.json.as_deref())
    }

    /// The JSON object of a board, if it is kept.
    pub fn json(&self, index: usize) -> Option<&str> {
        self.objects.get(index)?.as_deref()
    }

    /// Whether the batch's goal is `goal`, which came with `board`, down to its labels.
    #[inline]
    pub fn has_goal(&self, goal: &Goal, board: &Board) -> bool {
        let has_labels = |board: &Board| board.labels().is_some();
        *goal == self.options.goal
            && (!(has_labels(board) || self.boards.last().is_none_or(has_labels))
                || goal.to_string() == self.options.goal.to_string())
    }

    pub fn push_fault(&mut self, place: InputPlace, reason: String) {
        self.push_fault_in(place, reason, None);
    }

    /// Adds a bad board, with its JSON object if that is kept.
    pub fn push_fault_in(&mut self, place: InputPlace, reason: String, json: Option<&str>) {
        self.json_bytes += json.map_or(0, str::len);
        self.faults.push(BadBoard {
            after: self.puzzles(),
            place,
            reason,
            json: json.map(Box::from),
        });
    }

    pub fn clear(&mut self) {
        self.earlier += self.len();
        self.boards.clear();
        self.layouts.clear();
        self.places.clear();
        self.objects.clear();
        self.faults.clear();
        self.faults_reported.set(0);
        (self.cells, self.largest, self.json_bytes) = (0, 0, 0);
    }

    fn len(&self) -> usize {
        self.puzzles() + self.faults.len()
    }

    /// Whether the input has had no other board, good or bad, so far.
    pub fn is_single(&self) -> bool {
        self.earlier + self.len() == 1
    }

    /// A checkpoint knows its run by the boards of one call to the solver.
    pub fn is_whole_input(&self) -> bool {
        self.options.checkpoint.is_some()
    }

    /// Whether all boards could be read, and none is larger than the 8-puzzle.
    pub fn is_small_and_valid(&self) -> bool {
        self.faults.is_empty() && self.largest <= SMALL
    }

    /// How many more small boards it takes.
    pub fn room(&self) -> usize {
        if self.is_full() { 0 } else { MAX_BOARDS.saturating_sub(self.len()).max(1) }
    }

    pub fn is_full(&self) -> bool {
        (self.len() >= MAX_BOARDS || self.cells >= MAX_CELLS || self.json_bytes >= MAX_JSON_BYTES)
            && !self.is_whole_input()
    }

    /// Whether a moment's wait for more input is likely to pay: many boards have come at once, or
    /// one bad board has, which is no batch if the input ends there.
    pub fn expects_more(&self) -> bool {
        self.len() >= BURST || (self.is_single() && self.puzzles() == 0)
    }

    /// Prepares the screen for the answers.
    pub fn begin(&self) -> Result<(), CommandError> {
        // One small board is answered in less time than a thread takes to start.
        if self.cells > SMALL {
            self.screen.watch();
        }
        if self.is_last {
            self.screen.progress.expect(self.puzzles() as u64);
        }
        self.report_faults(0)
    }

    /// Runs `answer`, which prints the answer for a board. If it fails for this board alone, the
    /// failure takes the answer's place.
    #[inline]
    pub fn answer(
        &self,
        index: usize,
        answer: impl FnOnce() -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        if self.layout == AnswerLayout::Paragraphs && !self.is_single() {
            self.print_heading(index)?;
        }
        match answer() {
            Err(CommandError::Failed(status, reason)) => {
                self.screen.check()?;
                self.report(self.places[index], status, &reason, self.json(index))?;
            }
            other => other?,
        }
        self.screen.progress.advance(1);
        self.report_faults(index + 1)
    }

    /// Runs `answer` with the index of each board.
    pub fn answer_all(
        &self,
        mut answer: impl FnMut(&Self, usize) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        (0..self.puzzles()).try_for_each(|index| {
            self.screen.check()?;
            self.answer(index, || answer(self, index))
        })
    }

    /// Adapts `answer` to the callback of the solver's `each` functions, which `each` calls.
    pub fn answer_each<T>(
        &self,
        each: impl FnOnce(&mut dyn FnMut(usize, T) -> ControlFlow<()>),
        mut answer: impl FnMut(usize, T) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let mut outcome = Ok(());
        each(&mut |index, result| match self.answer(index, || answer(index, result)) {
            Ok(()) => ControlFlow::Continue(()),
            stop => {
                outcome = stop;
                ControlFlow::Break(())
            }
        });
        outcome
    }

    /// Solves the batch's `puzzles` on all threads, and runs `print` with each answer, in order.
    pub fn solve_each<P: Puzzle>(
        &self,
        puzzles: &[P],
        setting: Setting,
        record: RecordKind,
        mut print: impl FnMut(usize, Answer<Route<P::Slide>>) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let mut outcome = Ok(());
        P::solve_each(puzzles, setting, record, &mut |index, answer| {
            outcome = self.answer(index, || print(index, answer?));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }

    fn print_heading(&self, index: usize) -> Result<(), CommandError> {
        let (quoted, width, height) = match self.layouts.get(index) {
            Some(layout) => (layout as &dyn Display, layout.width(), layout.height()),
            None => {
                let board = &self.boards[index];
                (board as &dyn Display, board.size().width(), board.size().height())
            }
        };
        let heading = match width * height {
            ..=HEADING_CELLS => format!("{quoted:#}"),
            _ => format!("{} ({width}x{height})", printable(&self.place(index))),
        };
        let gap = if self.earlier + index + self.faults_reported.get() > 0 { "\n" } else { "" };
        self.screen.print(|out| Ok(writeln!(out, "{gap}{}", style(heading).underlined())?))
    }

    #[inline]
    fn report_faults(&self, after: usize) -> Result<(), CommandError> {
        while let Some(fault) =
            self.faults.get(self.faults_reported.get()).filter(|f| f.after == after)
        {
            if self.layout == AnswerLayout::Paragraphs
                && self.earlier + after + self.faults_reported.get() > 0
            {
                self.screen.print(|out| Ok(writeln!(out)?))?;
            }
            self.report(fault.place, Status::Bad, &fault.reason, fault.json.as_deref())?;
            self.faults_reported.set(self.faults_reported.get() + 1);
        }
        Ok(())
    }

    #[cold]
    fn report(
        &self,
        place: InputPlace,
        status: Status,
        reason: &str,
        json: Option<&str>,
    ) -> Result<(), CommandError> {
        self.screen.error(status, format_args!("{}: {reason}", self.name(place)));
        self.screen.print(|out| match self.layout {
            AnswerLayout::Json => {
                let input = &self.source_names[place.source];
                let record = ErrorRecord { error: reason, input, line: place.line };
                write_json(
                    out,
                    RecordFields::new(json.unwrap_or("{}"))
                        .extend(record, |name| matches!(name, "error" | "input" | "line")),
                )
            }
            AnswerLayout::Nothing => Ok(()),
            _ if self.is_single() && self.is_last && status == Status::Bad => Ok(()),
            _ => Ok(writeln!(out, "?")?),
        })
    }

    /// What the records of a board are about.
    pub fn subject(&self, index: usize) -> Subject<'_> {
        Subject::new(&self.boards[index], &self.options)
    }

    /// Says what is known of a board, if its proof was cut short.
    #[inline]
    pub fn note_unproven(&self, index: usize, distance: Distance) -> Result<(), CommandError> {
        let Distance::Unproven { lower_bound, upper_bound } = distance else { return Ok(()) };
        // It may have been cut short because nobody reads the output.
        self.screen.flush()?;
        let is_interrupted = self.screen.check().is_err();
        let why = if is_interrupted { "interrupted" } else { "not proven within the limits" };
        self.screen.raise(Status::No);
        let bounds = match upper_bound {
            Some(most) => format!("it takes at least {lower_bound} and at most {most} moves"),
            None => format!("if it can be solved, it takes at least {lower_bound} moves"),
        };
        self.screen.note(format_args!("{}: {why}; {bounds}", self.place(index)));
        Ok(())
    }

    /// Whether a limit left it open if there is any solution, which raises the exit status.
    pub fn raise_if_undecided(&self, none: NoSolution) -> bool {
        let is_undecided = none.distance() != Distance::Unsolvable;
        if is_undecided {
            self.screen.raise(Status::No);
        }
        is_undecided
    }

    /// Where a board was read.
    pub fn place(&self, index: usize) -> String {
        self.name(self.places[index])
    }

    pub fn name(&self, place: InputPlace) -> String {
        let name = &self.source_names[place.source];
        place.line.map_or_else(|| name.clone(), |line| format!("{name}, line {line}"))
    }

    /// The command that builds a table which the solver missed, the first time that it did.
    pub fn table_advice(&self, index: usize) -> Option<String> {
        let board = self.boards.get(index).filter(|_| self.screen.take_table_wanted())?;
        let mut command = format!("slidewise tables build --size {}", board.size());
        if self.options.metric != Metric::Single {
            command += &format!(" --metric {}", self.options.metric);
        }
        match &self.options.goal {
            Goal::Last => {}
            Goal::Board(goal) => {
                command += &format!(" --goal \"{}\"", goal.clone().with_labels(Vec::new()))
            }
            // Labels have no quotes.
            Goal::Target(target) => command += &format!(" --goal '{target}'"),
            goal => command += &format!(" --goal {goal}"),
        }
        self.screen
            .is_first(&command)
            .then(|| format!("`{command}` builds a table that would help"))
    }
}
