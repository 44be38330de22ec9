//! The named fields of a JSON object or of a table's row, and which of them are board and goal.

use std::borrow::Cow;

use crate::records::goal_in;
use crate::sides::Sides;
use crate::text::{self, Role};
use crate::token::{cell_count, is_quantity, numbers_in, whole_number};
use crate::{Error, Goal, Grid, Hints, Note, Puzzle, Remedy, Tiles, Token, quoted};

/// The most text that a cell takes, with its indentation and a call around it. A field with more for
/// each cell of the board is prose, even if it quotes a board.
const MAX_CELL_TEXT: usize = 40;

/// The text of a value with objects in it, which are never looked at.
pub(crate) const NESTED: &str = "{...}";

/// A top-level value as text. A null is empty.
pub(crate) struct Field<'a> {
    pub name: &'a str,
    pub text: Cow<'a, str>,
    /// Whether it may be a quantity, whose digits only happen to be a board.
    is_number: bool,
}

impl<'a> Field<'a> {
    pub fn new(name: &'a str, text: Cow<'a, str>, may_be_number: bool) -> Self {
        Self { name, is_number: may_be_number && is_quantity(&text), text }
    }
}

/// Whether a name says that its field is the board.
pub(crate) fn names_board(name: &str) -> bool {
    name.eq_ignore_ascii_case("board") || Role::of(name) == Some(Role::Start)
}

/// The board that a field is, if it is sound and could not just as well be a small number or a word.
pub(crate) fn board_in(text: &str, hints: Hints<'_>) -> Option<Grid> {
    let is_shaped = text.contains(['/', '[', '(', ' ', ',', '\n']) || hints.size.is_some();
    let is_long = text.len() >= if is_shaped { 4 } else { 9 };
    let grid = is_long.then(|| text::read_field(1, text, hints).ok()).flatten()?.start;
    ((grid.size.height > 1 || grid.is_sized) && hints.accepts(&grid)).then_some(grid)
}

/// The fields of one record.
pub(crate) struct Fields<'a> {
    line: usize,
    fields: &'a [Field<'a>],
    pub hints: Hints<'a>,
}

impl<'a> Fields<'a> {
    pub fn new(line: usize, fields: &'a [Field<'a>], hints: Hints<'a>) -> Self {
        // A stated size keeps a flat rectangle from being read as a square. Of two words for one
        // side the first counts.
        let mut sides = Sides::default();
        fields.iter().rev().for_each(|field| sides.note(field.name, &field.text));
        Self { line, fields, hints: hints.or_size(sides.size()) }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name.eq_ignore_ascii_case(name))
    }

    fn named(&self, name: &str) -> Result<usize, Error> {
        let reason = || format!("no field is called {}", quoted(name));
        self.position(name).ok_or_else(|| Error::at(self.line, reason()))
    }

    fn names_goal(&self, field: &Field<'_>) -> bool {
        match &self.hints.options.goal_column {
            Some(column) => field.name.eq_ignore_ascii_case(column),
            None => Role::of(field.name) == Some(Role::Goal),
        }
    }

    /// The field of the board: the one that was asked for, `board`, the one that says start, or the
    /// only one that holds a board.
    pub fn find_board(&self, holds_board: impl Fn(usize) -> bool) -> Result<usize, Error> {
        let asked = self.hints.options.columns.as_ref();
        if asked.is_some() || self.position("board").is_some() {
            return self.named(asked.map_or("board", |columns| &columns.name));
        }
        let those = |is_fit: &dyn Fn(usize, &Field<'_>) -> bool| -> Vec<usize> {
            let free = (0..self.fields.len()).filter(|&at| !self.names_goal(&self.fields[at]));
            free.filter(|&at| is_fit(at, &self.fields[at])).collect()
        };
        // A damaged board must not give way to another field's sound one.
        if let [start] = those(&|_, it| names_board(it.name) && cell_count(&it.text) >= 4)[..] {
            return Ok(start);
        }
        let Some(&sound) = those(&|at, _| holds_board(at)).first() else {
            return self.named("board").map_err(|error| error.mended_by(Remedy::Columns(None)));
        };
        let (text, cells) = (&self.fields[sound].text, cell_count(&self.fields[sound].text));
        let is_alike =
            |it: &str| cell_count(it).abs_diff(cells) <= 1 && it.len().abs_diff(text.len()) <= 3;
        match those(&|at, it| holds_board(at) || (!it.is_number && is_alike(&it.text)))[..] {
            [first, _] if self.hints.options.pairs => Ok(first),
            [first, second, ..] => {
                let [first, second] = [first, second].map(|at| self.fields[at].name);
                let reason =
                    format!("both {} and {} may be the board", place(first), place(second));
                let by_name = (!is_unnamed(first)).then(|| Remedy::Columns(Some(first.into())));
                Err(Error::ambiguous(self.line, reason, by_name.unwrap_or(Remedy::Pairs)))
            }
            _ => Ok(sound),
        }
    }

    /// The puzzle whose start is in the field at `index`. `goal_name` remembers the field of the goal
    /// from one record to the next.
    pub fn puzzle(
        &self,
        index: usize,
        goal_name: &mut Option<String>,
        note: Option<Note>,
    ) -> Result<Puzzle, Error> {
        let Field { name, text, .. } = &self.fields[index];
        if text.trim().is_empty() {
            return Err(Error::at(self.line, format!("there is no board in {}", place(name))));
        }
        let mut puzzle = self.read(text, self.hints)?;
        if let Some(size) = ["size", "shape"].into_iter().find_map(|name| self.position(name)) {
            text::check_shape(
                &puzzle.start,
                &numbers_in(&self.fields[size].text).collect::<Vec<_>>(),
            )?;
        }
        self.check_blank(&puzzle.start)?;
        puzzle.start.note = note.or(puzzle.start.note);
        let rules = self.position("puzzle").filter(|&at| at != index);
        puzzle.rules = rules.map(|at| self.fields[at].text.to_string());
        if self.hints.options.goal.is_none()
            && let Some(Field { name, text: goal, .. }) =
                self.find_goal(index, &puzzle.start, goal_name.as_deref())?
        {
            goal_name.get_or_insert_with(|| name.to_string());
            let hints =
                self.hints.or_size(Some(puzzle.start.size).filter(|size| !size.is_square()));
            puzzle.goal = Some(goal_in(self.line, goal, || self.read(goal, hints)));
        }
        Ok(puzzle)
    }

    /// Refuses a field `blank` whose number is neither that of the blank of `start` nor its place.
    fn check_blank(&self, start: &Grid) -> Result<(), Error> {
        let field = self.position("blank").filter(|_| self.hints.blank().is_none());
        let Some(named) = field.and_then(|at| whole_number(&self.fields[at].text)) else {
            return Ok(());
        };
        let tiles = Tiles::new(start.clone(), None);
        let mut from_either_base = tiles.grid.cells.iter().skip(named.saturating_sub(1)).take(2);
        if tiles.blank_number.is_none_or(|number| number == named)
            || from_either_base.any(|cell| *cell == Token::Blank)
        {
            return Ok(());
        }
        let reason = format!("\"blank\" may mean that {named} stands for the blank");
        Err(Error::ambiguous(self.line, reason, Remedy::Blank(Some(named.to_string()))))
    }

    fn read(&self, text: &str, hints: Hints<'_>) -> Result<Puzzle, Error> {
        match text {
            NESTED => Err(Error::at(self.line, "nested objects are not searched for a board")),
            _ => text::read_field(self.line, text, hints),
        }
    }

    /// The field with the goal of `start`, which is in the field at `index`. The goal of an earlier
    /// record was in the field called `known`.
    fn find_goal(
        &self,
        index: usize,
        start: &Grid,
        known: Option<&str>,
    ) -> Result<Option<&'a Field<'a>>, Error> {
        let options = self.hints.options;
        if let Some(name) = &options.goal_column {
            return Ok(Some(&self.fields[self.named(name)?]));
        }
        let others = || self.fields[..index].iter().chain(&self.fields[index + 1..]);
        if let Some(goal) = others().find(|it| it.name.eq_ignore_ascii_case("goal")) {
            return Ok(Some(goal).filter(|goal| !goal.text.trim().is_empty()));
        }
        // A field such as `goal_distance` only speaks of the goal, and `target` may hold an answer.
        let is_goal = |it: &&Field<'_>| {
            let is_sure = known == Some(it.name)
                || (text::is_just_goal(it.name) && !it.name.eq_ignore_ascii_case("target"));
            let is_like =
                || cell_count(&it.text) * 2 > start.cells.len() || Goal::named(&it.text).is_some();
            self.names_goal(it) && !it.text.trim().is_empty() && (is_sure || is_like())
        };
        let mut goals: Vec<_> = others().filter(is_goal).collect();
        goals.dedup_by(|one, other| one.text == other.text);
        let is_said = options.pairs || !goals.is_empty();
        if goals.is_empty() {
            goals
                .extend(others().filter(|it| self.is_second_board(it, &self.fields[index], start)));
        }
        let (name, reason) = match goals[..] {
            [] if options.pairs => return Err(text::unpaired(self.line)),
            [] => return Ok(None),
            [goal] if is_said => return Ok(Some(goal)),
            [one, other, ..] if is_said => {
                (one.name, format!("and {} may both be the goal", place(other.name)))
            }
            [one, ..] => (one.name, "holds a second board, which may be the goal".into()),
        };
        let reason = format!("{} {reason}", place(name));
        Err(Error::ambiguous(self.line, reason, Remedy::GoalColumn(name.into())))
    }

    /// Whether `field` is another arrangement of the tiles of `start`, which is in `board`.
    fn is_second_board(&self, field: &Field<'_>, board: &Field<'_>, start: &Grid) -> bool {
        let (cells, tiles) = (start.cells.len(), |grid| Tiles::new(grid, self.hints.blank()));
        let read =
            || text::read_field(self.line, &field.text, self.hints.or_size(Some(start.size)));
        // Of two different numbers, one is a tile. Most fields are then ruled out without reading them.
        let mut numbers = start.cells.iter().filter_map(Token::number);
        let is_numbered = numbers.next().is_some_and(|first| numbers.any(|it| it != first));
        (cells..=MAX_CELL_TEXT * cells).contains(&field.text.len())
            && (!is_numbered || field.text.contains(char::is_numeric))
            && (board.is_number || !field.is_number)
            && (field.text != board.text || self.hints.options.pairs)
            && read()
                .is_ok_and(|it| tiles(it.start).lacks(&tiles(start.clone()).grid.cells).is_empty())
    }
}

/// Without a header, the columns of a table go by their numbers.
fn is_unnamed(name: &str) -> bool {
    name.starts_with(char::is_numeric)
}

fn place(name: &str) -> String {
    match name {
        "" => "an extra column".into(),
        _ if is_unnamed(name) => format!("column {name}"),
        _ => quoted(name),
    }
}
