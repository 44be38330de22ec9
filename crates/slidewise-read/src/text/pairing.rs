//! Gives each grid its goal, as their names or their turns say.
//!
//! A goal belongs to the board before it. If the input opens with a goal, each goal belongs to the
//! boards after it instead. So the newest puzzle is held back while a goal may follow.

use std::collections::VecDeque;

use super::names::{Name, Role};
use crate::grid::GridResult;
use crate::{Error, Goal, Note, Options, Puzzle, Record, Remedy, quoted};

type GoalResult = Result<Goal, Error>;

/// A start that has not been handed on.
struct Held {
    puzzle: Result<Puzzle, Error>,
    name: Name,
}

#[derive(Default)]
pub(super) struct Pairing {
    /// The puzzles that are complete.
    ready: Vec<Result<Puzzle, Error>>,
    newest: Option<Held>,
    /// Whether the newest start could still take a goal, be it held or not.
    is_open: bool,
    /// The starts so far, good and bad, and those since the last goal.
    pub starts: usize,
    without_goal: usize,
    first_name: Name,
    /// Why the first two boards may be a start and its goal, until a third shows that they are not.
    doubt: Option<Error>,
    /// Whether a goal has followed its board.
    has_trailing_goal: bool,
    /// The goal of the boards to come, in an input that opened with one.
    leading: Option<GoalResult>,
    /// That goal's grid, until a board has followed it.
    unused: Option<GridResult>,
}

pub(crate) fn unpaired(line: usize) -> Error {
    Error::at(line, "boards come in pairs, but this one has no goal")
}

impl Pairing {
    /// Whether a grid with this name would be a goal.
    pub fn is_goal(&self, name: &Name, options: &Options) -> bool {
        let newest = self.newest.as_ref().and_then(|held| held.name.role);
        match name.role {
            Some(Role::Goal) => true,
            Some(Role::Start) => false,
            Some(Role::End) if self.is_open && newest == Some(Role::Start) => true,
            _ => options.pairs && self.is_open,
        }
    }

    /// Adds a start or a goal.
    pub fn push(&mut self, name: Name, grid: GridResult, options: &Options) {
        let is_goal = self.is_goal(&name, options);
        let follows_end = self.is_open
            && self.newest.as_ref().is_some_and(|held| held.name.role == Some(Role::End));
        if follows_end && (name.role == Some(Role::Start) || (is_goal && name.role.is_none())) {
            let newest = self.newest.as_mut().expect("it has a name");
            let end = std::mem::replace(&mut newest.puzzle, grid.map(Puzzle::from));
            self.push_goal(name.line, goal_of(end.map(|puzzle| puzzle.start)), options);
        } else if !is_goal {
            self.push_start(name, grid.map(Puzzle::from), options);
        } else if self.starts > 0 && self.leading.is_none() {
            let line =
                grid.as_ref().map_or_else(|error| error.line.unwrap_or(1), |grid| grid.line());
            self.push_goal(line, goal_of(grid), options);
        } else {
            self.use_up_leading(options);
            (self.leading, self.unused) = (Some(goal_of(grid.clone())), Some(grid));
        }
    }

    /// Adds a start, which may have a goal of its own.
    pub fn push_start(&mut self, name: Name, mut puzzle: Result<Puzzle, Error>, options: &Options) {
        let is_second =
            self.starts == 1 && self.is_open && options.goal.is_none() && !options.pairs;
        let doubt = is_second.then(|| self.doubt_about(&name, &puzzle)).flatten();
        self.end_pair(options);
        self.ready.extend(self.newest.take().map(|held| held.puzzle));
        self.doubt = doubt;
        self.is_open = self.leading.is_none();
        if let Ok(puzzle) = &mut puzzle {
            self.is_open &= puzzle.goal.is_none();
            puzzle.goal = puzzle.goal.take().or_else(|| self.leading.clone());
        }
        if self.starts == 0 {
            self.first_name = name.clone();
        }
        (self.starts, self.without_goal, self.unused) =
            (self.starts + 1, self.without_goal + 1, None);
        self.newest = Some(Held { puzzle, name });
    }

    /// Only a language could say whether `src` and `dst` are two boards, or a start and its goal.
    fn doubt_about(&self, name: &Name, second: &Result<Puzzle, Error>) -> Option<Error> {
        let first = self.newest.as_ref().and_then(|held| held.puzzle.as_ref().ok());
        let differ_in_size =
            first.zip(second.as_ref().ok()).is_some_and(|(a, b)| a.start.size != b.start.size);
        let are_starts =
            name.role == Some(Role::Start) && self.first_name.role == Some(Role::Start);
        let [before, stem] = [&self.first_name, name].map(Name::stem);
        (!stem.is_empty() && stem != before && !differ_in_size && !are_starts).then(|| {
            let first = if before.is_empty() { "the first board".into() } else { quoted(&before) };
            let reason =
                format!("{first} and {} may be a start and its goal, or two boards", quoted(&stem));
            Error::ambiguous(name.line, reason, Remedy::Pairs)
        })
    }

    /// Adds a goal, which stands on `line`.
    pub fn push_goal(&mut self, line: usize, goal: GoalResult, options: &Options) {
        if self.starts == 0 || self.leading.is_some() {
            self.leading = Some(goal);
            return;
        }
        let (was_open, others) =
            (std::mem::take(&mut self.is_open), std::mem::take(&mut self.without_goal) > 1);
        (self.has_trailing_goal, self.doubt) = (true, None);
        match &mut self.newest {
            Some(Held { puzzle: Ok(puzzle), .. }) if was_open => {
                puzzle.goal = Some(goal);
                puzzle.start.note = (others && options.goal.is_none())
                    .then_some(Note::GoalForOne)
                    .or(puzzle.start.note);
            }
            Some(_) if was_open => {}
            _ if options.goal.is_some() => {}
            _ if was_open => {
                self.fail(Error::at(
                    line,
                    "this goal came after its board was answered; put \"Start:\" above the board",
                ));
            }
            _ => self.fail(Error::at(line, "this goal has no board of its own before it")),
        }
    }

    /// Adds an error that stands for no board.
    pub fn fail(&mut self, error: Error) {
        self.release();
        self.ready.push(Err(error));
        (self.is_open, self.doubt) = (false, None);
    }

    /// Puts an error in the place of the newest puzzle, if that is held back.
    pub fn refuse_newest(&mut self, error: Error) {
        self.newest = None;
        self.fail(error);
    }

    /// The newest start, if it is held back and has no goal.
    pub fn newest(&self) -> Option<&Puzzle> {
        self.newest.as_ref()?.puzzle.as_ref().ok().filter(|_| self.is_open)
    }

    /// Refuses a start that was to be the first of a pair.
    fn end_pair(&mut self, options: &Options) {
        if let Some(puzzle) = self.newest().filter(|_| options.pairs) {
            self.refuse_newest(unpaired(puzzle.start.line()));
        }
    }

    /// A grid that was taken for a goal, but that no board followed, is a board after all.
    fn use_up_leading(&mut self, options: &Options) {
        match self.unused.take() {
            Some(Ok(grid)) if self.starts > 0 => {
                let reason = "goals stand before their boards here, but no board follows this one";
                self.fail(Error::ambiguous(grid.line(), reason, Remedy::Goal));
            }
            Some(grid) if options.pairs => {
                self.fail(grid.map_or_else(|error| error, |grid| unpaired(grid.line())))
            }
            Some(grid) => self.ready.push(grid.map(Puzzle::from)),
            None => {}
        }
    }

    /// Whether the input so far suggests that more about the newest start will follow.
    pub fn expects_more(&self, options: &Options) -> bool {
        let role = self.newest.as_ref().and_then(|held| held.name.role);
        self.doubt.is_some()
            || (self.is_open && (options.pairs || self.has_trailing_goal || role.is_some()))
    }

    /// Whether a board without a name is a puzzle as it stands.
    pub fn is_simple(&self, options: &Options) -> bool {
        self.starts > 1 && !options.pairs && self.leading.is_none() && self.doubt.is_none()
    }

    /// Counts boards that went past on the fast path.
    pub fn skip(&mut self, count: usize) {
        (self.starts, self.without_goal) = (self.starts + count, self.without_goal + count);
    }

    /// Lets the newest puzzle go.
    pub fn release(&mut self) {
        self.ready.extend(self.newest.take().map(|held| held.puzzle));
    }

    /// Ends the input.
    pub fn finish(&mut self, options: &Options) {
        self.use_up_leading(options);
        self.end_pair(options);
        if let Some(doubt) = self.doubt.take() {
            self.ready.clear();
            self.refuse_newest(doubt);
        }
        self.release();
    }

    /// Hands on the puzzles that are complete.
    pub fn drain(&mut self, out: &mut VecDeque<Record>) {
        if self.doubt.is_none() {
            out.extend(self.ready.drain(..).map(Record::from));
        }
    }
}

fn goal_of(grid: GridResult) -> GoalResult {
    grid.map(Goal::Grid).map_err(Error::in_goal)
}
