//! Gives each grid its goal, and queues the entries that result.
//!
//! A goal belongs to the board before it. If the input opens with a goal, each goal belongs to the
//! boards after it instead. So the newest entry is held back while a goal may follow.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use super::assemble::GridResult;
use super::error::{Note, ReadError};
use super::grid::LabelGrid;
use super::matching::{self, Entry};
use super::options::ReadOptions;
use super::title::Role;
use crate::{Board, Goal, Remedy};

pub(super) type EntryResult = Result<Entry, ReadError>;
pub(super) type GoalReading = Result<Goal, ReadError>;

pub(super) fn goal_of(reading: GridResult) -> GoalReading {
    reading.and_then(matching::goal).map_err(ReadError::in_goal)
}

#[derive(Default)]
pub(super) struct Pairing {
    /// The caller's goal, which overrides all others.
    given: Option<Goal>,
    pairs: bool,
    /// Whether a board of plain numbers is an entry as it stands.
    is_simple: bool,
    ready: VecDeque<EntryResult>,
    /// Whether the newest entry is held back.
    is_held: bool,
    /// Whether the newest entry has had no goal from the input.
    is_open: bool,
    /// The grid of the newest entry, unless that is in plain numbers or has no shape.
    newest: Option<LabelGrid>,
    newest_role: Option<Role>,
    /// The boards since the last goal.
    without_goal: usize,
    /// The last goal that followed its board.
    trailing: Option<GoalReading>,
    /// The goal of the boards to come, in an input that opened with one.
    leading: Option<GoalReading>,
    /// That goal's grid, until a board has followed it.
    unused: Option<GridResult>,
    any_board: bool,
    any_sound: bool,
    noted: Vec<Discriminant<Note>>,
}

impl Pairing {
    pub fn new(options: &ReadOptions) -> Self {
        let is_simple = !options.pairs && options.goal.as_ref().is_none_or(matching::takes_numbers);
        Self { given: options.goal.clone(), pairs: options.pairs, is_simple, ..Self::default() }
    }

    /// The number of entries that can be popped.
    #[inline]
    pub fn ready(&self) -> usize {
        self.ready.len() - usize::from(self.is_held)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<EntryResult> {
        if self.ready() == 0 {
            return None;
        }
        if let Some(Ok(Entry { note: note @ Some(_), .. })) = self.ready.front_mut() {
            *note = note.filter(|note| !self.noted.contains(&discriminant(note)));
            self.noted.extend(note.as_ref().map(discriminant));
        }
        self.ready.pop_front()
    }

    /// Whether the input so far suggests that a goal will follow the newest entry.
    pub fn expects_goal(&self) -> bool {
        self.is_open
            && (self.pairs || self.trailing.is_some() || self.newest_role == Some(Role::Start))
    }

    pub fn has_sound_board(&self) -> bool {
        self.any_sound
    }

    /// Lets the newest entry go.
    pub fn release(&mut self) {
        self.is_held = false;
    }

    /// Whether a grid under a title of this role would be a goal.
    pub fn is_goal(&self, role: Option<Role>) -> bool {
        match role {
            Some(Role::Goal) => true,
            Some(Role::Start) => false,
            Some(Role::End) if self.newest_role == Some(Role::Start) => true,
            _ => self.pairs && self.is_open,
        }
    }

    /// Adds an untitled board of plain numbers.
    #[inline(always)]
    pub fn plain(&mut self, board: Board, line: usize) {
        if !self.is_simple {
            return self.grid(Ok(LabelGrid::of_board(line, &board)), None);
        }
        self.ready.push_back(Ok(Entry {
            board,
            goal: self.given.clone(),
            line,
            note: None,
            json: None,
        }));
        if self.newest.is_some() {
            self.newest = None;
        }
        (self.is_held, self.is_open, self.any_board, self.newest_role) = (true, true, true, None);
        (self.without_goal, self.any_sound) = (self.without_goal + 1, true);
    }

    /// Adds a board or a goal, as its title or its turn says.
    pub fn grid(&mut self, reading: GridResult, role: Option<Role>) {
        if !self.is_goal(role) {
            self.board(reading, None);
            (self.is_open, self.newest_role) = (self.leading.is_none(), role);
        } else if self.any_board && self.leading.is_none() {
            let line =
                reading.as_ref().map_or_else(|error| error.line().unwrap_or(1), LabelGrid::line);
            self.goal(line, goal_of(reading));
        } else {
            self.use_up_leading();
            self.lead(goal_of(reading.clone()));
            self.unused = Some(reading);
        }
    }

    /// Adds a board that comes with its goal, if it has one, and takes no other.
    pub fn board(&mut self, reading: GridResult, goal: Option<GoalReading>) {
        self.end_pair();
        let outcome = self.entry(&reading, goal.as_ref().or(self.leading.as_ref()));
        self.any_sound |= outcome.is_ok();
        self.ready.push_back(outcome);
        (self.newest, self.newest_role, self.unused) = (reading.ok(), None, None);
        (self.is_held, self.is_open, self.any_board) = (true, false, true);
        self.without_goal = if goal.is_some() { 0 } else { self.without_goal + 1 };
    }

    /// Gives the newest entry, or its error, the JSON object that it came from.
    pub fn attach_json(&mut self, text: String) {
        if let Some(Ok(Entry { json, .. }) | Err(ReadError { json, .. })) = self.ready.back_mut() {
            *json = Some(text.into());
        }
    }

    /// Adds a goal, which stands on `line`.
    pub fn goal(&mut self, line: usize, goal: GoalReading) {
        if !self.any_board || self.leading.is_some() {
            return self.lead(goal);
        }
        let (was_open, others) = (self.is_open, self.without_goal > 1);
        (self.is_open, self.without_goal, self.newest_role) = (false, 0, None);
        self.trailing = Some(goal.clone());
        if self.given.is_some() {
            return;
        }
        if !(was_open && self.is_held) {
            let reason = match was_open {
                true => {
                    "this goal came after its board was answered; put \"Start:\" above the board"
                }
                false => "this goal has no board of its own before it",
            };
            return self.fail(ReadError::at(line, reason));
        }
        let reading = match (self.newest.take(), self.ready.pop_back().expect("an entry is held")) {
            (Some(grid), _) => Ok(grid),
            (None, entry) => entry.map(|entry| LabelGrid::of_board(entry.line, &entry.board)),
        };
        let mut outcome = self.entry(&reading, Some(&goal));
        if let (Ok(entry), true) = (&mut outcome, others) {
            entry.note = Some(Note::GoalForOne);
        }
        self.ready.push_back(outcome);
    }

    fn lead(&mut self, goal: GoalReading) {
        (self.leading, self.is_simple) = (Some(goal), false);
    }

    fn entry(&self, board: &GridResult, goal: Option<&GoalReading>) -> EntryResult {
        let board = board.as_ref().map_err(Clone::clone)?;
        match (&self.given, goal) {
            (Some(goal), _) | (None, Some(Ok(goal))) => matching::entry(board, Some(goal)),
            (None, Some(Err(error))) => Err(error.clone()),
            (None, None) => matching::entry(board, None),
        }
    }

    /// Adds an error that stands for no board.
    pub fn fail(&mut self, error: ReadError) {
        self.ready.push_back(Err(error));
        (self.is_held, self.is_open, self.newest) = (false, false, None);
    }

    /// Puts an error in the place of the newest entry, if that is held back.
    pub fn refuse_newest(&mut self, error: ReadError) {
        self.ready.truncate(self.ready());
        self.fail(error);
    }

    /// Refuses a start that was to be the first of a pair.
    fn end_pair(&mut self) {
        if self.pairs
            && self.is_open
            && let Some(start) = self.newest.take()
        {
            self.refuse_newest(ReadError::at(
                start.line(),
                "boards come in pairs, but this one has no goal",
            ));
        }
    }

    /// A grid that was taken for a goal, but that no board followed, is a board after all.
    fn use_up_leading(&mut self) {
        let Some(reading) = self.unused.take() else { return };
        match reading {
            Ok(grid) if self.without_goal > 0 => {
                let reason = "goals stand before their boards here, but no board follows this one";
                self.fail(ReadError::ambiguous(grid.line(), reason).mended_by(Remedy::Goal));
            }
            reading => {
                self.leading = None;
                self.board(reading, None);
                (self.any_board, self.without_goal) = (false, 0);
            }
        }
    }

    /// Ends the input.
    pub fn finish(&mut self) {
        self.use_up_leading();
        self.end_pair();
        self.release();
    }

    /// The only grid of an input that has ended, with its labels unchecked.
    pub fn into_grid(mut self) -> GridResult {
        let first = self.ready.pop_front().unwrap_or_else(|| Err(ReadError::no_board()));
        match (self.ready.pop_front(), self.newest) {
            (Some(second), _) => Err(first
                .and(second)
                .map_or_else(|error| error, |second| ReadError::second_board(second.line))),
            (None, Some(grid)) => Ok(grid),
            (None, None) => first.map(|entry| LabelGrid::of_board(entry.line, &entry.board)),
        }
    }

    /// The goal that an input which has ended gives for its only board, or else that board.
    pub fn into_goal(mut self) -> GoalReading {
        match self.trailing.take().or(self.leading.take()) {
            Some(goal) if self.ready.len() <= 1 => goal,
            _ => goal_of(self.into_grid()),
        }
    }
}
