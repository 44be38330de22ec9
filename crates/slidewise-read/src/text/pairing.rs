//! Gives each grid its goal, as their names or their turns say.
//!
//! A goal belongs to the board before it. If the input opens with a goal, each goal belongs to the
//! boards after it instead. So the newest puzzle is held back while a goal may follow.

use std::collections::VecDeque;

use super::names::{Name, Role};
use crate::{Error, Goal, Grid, GridResult, Hints, Note, Options, Puzzle, Record, Remedy, quoted};

const LATE_GOAL: &str =
    "this goal came after its board was answered; put \"Start:\" above the board";

#[derive(Default)]
pub(super) struct Pairing {
    /// The puzzles that are complete.
    ready: VecDeque<Result<Puzzle, Error>>,
    /// The newest start until it is handed on, and its name.
    held: Option<Result<Puzzle, Error>>,
    name: Name,
    /// The name of the start before it.
    earlier_name: Name,
    /// Whether the newest start could still take a goal, be it held or not.
    is_open: bool,
    /// The starts so far, good and bad, and those up to the last goal that followed its board.
    pub starts: usize,
    starts_with_goal: usize,
    /// Why the first two boards may be a start and its goal. It lasts while their names take turns.
    doubt: Option<Error>,
    /// The goal of the boards to come, in an input that opened with one.
    leading: Option<Result<Goal, Error>>,
    /// That goal's grid, until a board has followed it.
    unused: Option<GridResult>,
    /// The line of a name that speaks of a start, whether or not a grid followed it.
    pub start_line: Option<usize>,
}

pub(crate) fn unpaired(line: usize) -> Error {
    Error::at(line, "boards come in pairs, but this one has no goal")
}

/// The error for two boards that have no names of their own, but may belong together.
pub(super) fn unplaced(line: usize) -> Error {
    Error::ambiguous(line, "the two boards here may be a start and its goal", Remedy::Pairs)
}

impl Pairing {
    /// Adds a start or a goal.
    pub fn push(&mut self, name: Name, grid: GridResult, hints: Hints<'_>) {
        let as_goal = |grid: GridResult| grid.map(Goal::Grid).map_err(Error::in_goal);
        let is_goal = match name.role {
            Some(Role::End) if self.is_open && self.name.role == Some(Role::Start) => true,
            Some(Role::End) | None => self.is_open && hints.options.pairs,
            role => role == Some(Role::Goal),
        };
        let is_start = name.role == Some(Role::Start) || (is_goal && name.role.is_none());
        let is_after_end = is_start && self.is_open && self.name.role == Some(Role::End);
        if let Some(end) = self.held.take_if(|_| is_after_end) {
            self.held = Some(grid.map(Puzzle::from));
            self.push_goal(name.line, as_goal(end.map(|puzzle| puzzle.start)), hints.options);
        } else if !is_goal {
            self.push_start(name, grid.map(Puzzle::from), hints);
        } else if self.starts > 0 && self.leading.is_none() {
            let line = grid.as_ref().map_or_else(|error| error.line.unwrap_or(1), Grid::line);
            self.push_goal(line, as_goal(grid), hints.options);
        } else {
            self.use_up_leading(hints.options);
            (self.leading, self.unused) = (Some(as_goal(grid.clone())), Some(grid));
        }
    }

    /// Adds a start, which may have a goal of its own.
    pub fn push_start(&mut self, name: Name, mut puzzle: Result<Puzzle, Error>, hints: Hints<'_>) {
        let is_second = self.starts == 1 && self.is_open && hints.may_find_goal();
        let takes_turns = |stem| stem == self.earlier_name.stem() && stem != self.name.stem();
        let lasting = self.doubt.take().filter(|_| takes_turns(name.stem()));
        self.doubt = if is_second { self.doubt_about(&name, &puzzle) } else { lasting };
        self.end_pair(hints.options);
        self.release();
        self.is_open = self.leading.is_none();
        if let Ok(puzzle) = &mut puzzle {
            self.is_open &= puzzle.goal.is_none();
            puzzle.goal = puzzle.goal.take().or_else(|| self.leading.clone());
        }
        self.earlier_name = std::mem::replace(&mut self.name, name);
        (self.held, self.unused) = (Some(puzzle), None);
        self.starts += 1;
    }

    /// Only a language could say whether `src` and `dst` are two boards, or a start and its goal.
    fn doubt_about(&self, name: &Name, second: &Result<Puzzle, Error>) -> Option<Error> {
        let both = self.newest().zip(second.as_ref().ok());
        let are_unrelated = both.is_some_and(|(first, second)| first.size != second.start.size)
            || [self.name.role, name.role] == [Some(Role::Start); 2];
        let [before, stem] = [&self.name, name].map(Name::stem);
        let first = if before.is_empty() { "the first board".into() } else { quoted(&before) };
        let reason =
            format!("{first} and {} may be a start and its goal, or two boards", quoted(&stem));
        let are_apart = !stem.is_empty() && stem != before;
        let may_have_goal = self.name.speaks_of_both()
            || (self.name.role == Some(Role::Start) && !self.name.is_aside);
        match &self.held {
            _ if are_unrelated => None,
            Some(Err(error)) if are_apart => Some(error.clone()),
            _ if are_apart => Some(Error::ambiguous(name.line, reason, Remedy::Pairs)),
            _ => (stem.is_empty() && may_have_goal).then(|| unplaced(self.name.line)),
        }
    }

    /// Takes a line under the boards that speaks of a start and a goal.
    pub fn push_caption(&mut self, caption: &Name, hints: Hints<'_>) {
        if self.starts == 2 && self.starts_with_goal == 0 && hints.may_find_goal() {
            self.doubt = Some(unplaced(caption.line));
        }
    }

    /// Adds a goal, which stands on `line`.
    pub fn push_goal(&mut self, line: usize, goal: Result<Goal, Error>, options: &Options) {
        if self.starts == 0 || self.leading.is_some() {
            self.leading = Some(goal);
            return;
        }
        let has_others = self.starts > self.starts_with_goal + 1 && options.goal.is_none();
        (self.starts_with_goal, self.doubt) = (self.starts, None);
        let reason = match (&mut self.held, std::mem::take(&mut self.is_open)) {
            (Some(Ok(puzzle)), true) => {
                puzzle.goal = Some(goal);
                puzzle.start.note = has_others.then_some(Note::GoalForOne).or(puzzle.start.note);
                return;
            }
            (Some(Err(_)), true) => return,
            (None, true) => LATE_GOAL,
            (_, false) => "this goal has no board of its own before it",
        };
        if options.goal.is_none() {
            self.fail(Error::at(line, reason));
        }
    }

    /// Adds an error that stands for no board.
    pub fn fail(&mut self, error: Error) {
        self.release();
        self.ready.push_back(Err(error));
        (self.is_open, self.doubt) = (false, None);
    }

    /// Puts an error in the place of the newest puzzle, if that is held back.
    pub fn refuse_newest(&mut self, error: Error) {
        self.held = None;
        self.fail(error);
    }

    /// The newest start, if it is held back and has no goal.
    pub fn newest(&self) -> Option<&Grid> {
        self.held.iter().flatten().next().filter(|_| self.is_open).map(|puzzle| &puzzle.start)
    }

    /// Refuses a start that was to be the first of a pair.
    fn end_pair(&mut self, options: &Options) {
        if let Some(start) = self.newest().filter(|_| options.pairs) {
            self.refuse_newest(unpaired(start.line()));
        }
    }

    /// A grid that was taken for a goal, but that no board followed, is a board after all, unless
    /// it is the goal of a start that could not be read.
    fn use_up_leading(&mut self, options: &Options) {
        match self.unused.take() {
            Some(Ok(grid)) if self.starts > 0 => {
                let reason = "goals stand before their boards here, but no board follows this one";
                self.fail(Error::ambiguous(grid.line(), reason, Remedy::Goal));
            }
            Some(Ok(_)) if self.start_line.is_some() => {
                let reason = "a start is named here, but only its goal is a board";
                self.fail(Error::at(self.start_line.unwrap_or(1), reason));
            }
            Some(Ok(grid)) if options.pairs => self.fail(unpaired(grid.line())),
            unused => self.ready.extend(unused.map(|grid| grid.map(Puzzle::from))),
        }
    }

    /// Whether the input so far suggests that more about the newest start will follow.
    pub fn expects_more(&self, options: &Options) -> bool {
        let has_goals = options.pairs || self.starts_with_goal > 0 || self.name.role.is_some();
        self.doubt.is_some() || (self.is_open && has_goals)
    }

    /// Whether a board without a name is a puzzle as it stands.
    pub fn is_simple(&self, options: &Options) -> bool {
        self.starts > 1 && !options.pairs && self.leading.is_none() && self.doubt.is_none()
    }

    /// Lets the newest puzzle go, and says whether any is waiting to be taken.
    pub fn release(&mut self) -> bool {
        self.ready.extend(self.held.take());
        !self.ready.is_empty()
    }

    /// Ends the input.
    pub fn finish(&mut self, options: &Options) {
        self.use_up_leading(options);
        self.end_pair(options);
        if let Some(doubt) = self.doubt.take().filter(|_| self.starts.is_multiple_of(2)) {
            self.ready.clear();
            self.refuse_newest(doubt);
        }
        self.release();
    }

    /// The next puzzle that is complete.
    pub fn pop(&mut self) -> Option<Record> {
        self.has_ready().then(|| self.ready.pop_front())?.map(Record::from)
    }

    pub fn has_ready(&self) -> bool {
        self.doubt.is_none() && !self.ready.is_empty()
    }
}
