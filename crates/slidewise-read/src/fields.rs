//! The named fields of a JSON object or of a table's row, and which of them are board and goal.

use std::borrow::Cow;

use crate::options::Hints;
use crate::records::goal_in;
use crate::text::{self, Role};
use crate::token::whole_number;
use crate::{Error, Goal, Grid, Note, Puzzle, Remedy, Size, Tiles, quoted};

/// The most text that a cell takes, with its indentation and a call around it. A field with more for
/// each cell of the board is prose, even if it quotes a board.
const MAX_CELL_TEXT: usize = 40;

/// A top-level value as text. Nested objects and nulls are empty.
pub(crate) struct Field<'a> {
    pub name: &'a str,
    pub text: Cow<'a, str>,
    /// Whether it may be a quantity, whose digits only happen to be a board.
    pub is_number: bool,
}

/// Whether a name says that its field is the board.
pub(crate) fn names_board(name: &str) -> bool {
    name.eq_ignore_ascii_case("board") || Role::of_field(name) == Some(Role::Start)
}

/// Whether a name says that its field is the goal.
pub(crate) fn names_goal(name: &str, hints: Hints<'_>) -> bool {
    match &hints.options.goal_column {
        Some(column) => name.eq_ignore_ascii_case(column),
        None => Role::of_field(name) == Some(Role::Goal),
    }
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
    hints: Hints<'a>,
}

impl<'a> Fields<'a> {
    pub fn new(line: usize, fields: &'a [Field<'a>], hints: Hints<'a>) -> Self {
        let mut this = Self { line, fields, hints };
        // A stated size keeps a flat rectangle from being read as a square.
        let side = |names: &[&str]| names.iter().find_map(|name| whole_number(this.text(name)?));
        let sides = side(&["width", "cols", "columns", "w"]).zip(side(&["height", "rows", "h"]));
        this.hints = hints.or_size(sides.map(|(width, height)| Size::new(width, height)));
        this
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        let find =
            |is_it: fn(&str, &str) -> bool| self.fields.iter().position(|it| is_it(it.name, name));
        find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case))
    }

    fn text(&self, name: &str) -> Option<&'a str> {
        Some(&self.fields[self.position(name)?].text)
    }

    /// The field of the board: `board`, the one that says start, or the only one that holds a board.
    pub fn find_board(&self) -> Result<Option<(usize, Option<Note>)>, Error> {
        if let Some(index) = self.position("board") {
            return Ok(Some((index, None)));
        }
        let those = |is_fit: &dyn Fn(&Field<'_>) -> bool| -> Vec<usize> {
            (0..self.fields.len()).filter(|&index| is_fit(&self.fields[index])).collect()
        };
        // A damaged start must not give way to another field's board.
        if let [index] = those(&|it| names_board(it.name) && cell_count(&it.text) >= 4)[..] {
            return Ok(Some((index, None)));
        }
        let is_free = |field: &Field<'_>| !names_goal(field.name, self.hints);
        let boards = those(&|it| is_free(it) && board_in(&it.text, self.hints).is_some());
        let Some(&first) = boards.first() else { return Ok(None) };
        let (text, count) = (&self.fields[first].text, cell_count(&self.fields[first].text));
        let is_alike = |other: &str| {
            whole_number(other).is_some() == whole_number(text).is_some()
                && cell_count(other).abs_diff(count) <= 1
                && other.len().abs_diff(text.len()) <= 3
        };
        let rivals = those(&|it| is_free(it) && is_alike(&it.text));
        match rivals.into_iter().chain(boards.clone()).find(|&index| index != first) {
            None => Ok(Some((first, Some(Note::OnlyKey)))),
            Some(_) if self.hints.options.pairs && boards.len() == 2 => Ok(Some((first, None))),
            Some(other) => {
                let [first, other] =
                    [first.min(other), first.max(other)].map(|it| self.fields[it].name);
                let is_unnamed = whole_number(first).is_some();
                let name = |it| if is_unnamed { format!("column {it}") } else { quoted(it) };
                let reason = format!("both {} and {} may be the board", name(first), name(other));
                let remedy =
                    if is_unnamed { Remedy::Pairs } else { Remedy::Columns(Some(first.into())) };
                Err(Error::ambiguous(self.line, reason, remedy))
            }
        }
    }

    /// The puzzle whose start is in the field at `index`.
    pub fn puzzle(&self, index: usize, note: Option<Note>) -> Result<Puzzle, Error> {
        let Field { name, text, .. } = &self.fields[index];
        if text.trim().is_empty() {
            let place =
                whole_number(name).map_or_else(|| quoted(name), |it| format!("column {it}"));
            return Err(Error::at(self.line, format!("there is no board in {place}")));
        }
        let mut puzzle = text::read_field(self.line, text, self.hints)?;
        puzzle.start.note = note.or(puzzle.start.note);
        puzzle.rules = self
            .position("puzzle")
            .filter(|&it| it != index)
            .map(|it| self.fields[it].text.to_string());
        if self.hints.options.goal.is_none() {
            let goal = self.find_goal(index, &puzzle.start)?;
            puzzle.goal = goal.map(|text| self.goal(text, &puzzle.start)).or(puzzle.goal);
        }
        Ok(puzzle)
    }

    fn goal(&self, text: &str, start: &Grid) -> Result<Goal, Error> {
        let hints = self.hints.or_size(Some(start.size).filter(|size| !size.is_square()));
        goal_in(self.line, text, || text::read_field(self.line, text, hints))
    }

    /// The text of the goal of the board in the field at `index`.
    fn find_goal(&self, index: usize, start: &Grid) -> Result<Option<&'a str>, Error> {
        let filled = |text: &'a str| Some(text).filter(|text| !text.trim().is_empty());
        if let Some(name) = &self.hints.options.goal_column {
            let reason = || format!("there is no goal in {}", quoted(name));
            return self
                .text(name)
                .and_then(filled)
                .map(Some)
                .ok_or_else(|| Error::at(self.line, reason()));
        }
        if let Some(goal) = self.position("goal").filter(|&goal| goal != index) {
            return Ok(filled(&self.fields[goal].text));
        }
        let others =
            self.fields.iter().enumerate().filter(|(it, _)| *it != index).map(|(_, it)| it);
        // A field such as `goal_distance` only speaks of the goal.
        let is_goal = |field: &&Field<'_>| {
            (cell_count(&field.text) * 2 > start.cells.len() || Goal::named(&field.text).is_some())
                && names_goal(field.name, self.hints)
        };
        let mut goals = others.clone().filter(is_goal);
        if let Some(first) = goals.next() {
            let Some(second) = goals.find(|it| it.text != first.text) else {
                return Ok(Some(&first.text));
            };
            let reason =
                format!("both {} and {} may be the goal", quoted(first.name), quoted(second.name));
            return Err(Error::ambiguous(self.line, reason, Remedy::GoalColumn(first.name.into())));
        }
        match others.clone().find(|it| self.is_second_board(it, &self.fields[index], start)) {
            None if self.hints.options.pairs => Err(text::unpaired(self.line)),
            None => Ok(None),
            Some(second) if self.hints.options.pairs => Ok(Some(&second.text)),
            Some(Field { name, .. }) => {
                let reason =
                    format!("{} holds a second board, which may be the goal", quoted(name));
                Err(Error::ambiguous(self.line, reason, Remedy::GoalColumn(name.to_string())))
            }
        }
    }

    /// Whether `field` is another arrangement of the tiles of `start`, which is in `board`.
    fn is_second_board(&self, field: &Field<'_>, board: &Field<'_>, start: &Grid) -> bool {
        let (text, written) = (&*field.text, &*board.text);
        if text.len() < start.cells.len() || (field.is_number && !board.is_number) {
            return false;
        }
        let tiles = |grid| Tiles::new(grid, self.hints.blank());
        let read = || text::read_field(self.line, text, self.hints.or_size(Some(start.size)));
        text.len() <= MAX_CELL_TEXT * start.cells.len()
            && text != written
            && read().is_ok_and(|other| {
                tiles(other.start).lacks(&tiles(start.clone()).grid.cells).is_empty()
            })
    }
}

/// Roughly how many cells a field has. Prose, moves and fractions have none.
pub(crate) fn cell_count(text: &str) -> usize {
    let is_inner = |c: char| c.is_alphanumeric() || "?_.#".contains(c);
    let words: Vec<_> = text.split(|c| !is_inner(c)).filter(|word| !word.is_empty()).collect();
    let is_mark = |c: char| c.is_ascii_digit() || "?_".contains(c);
    let is_prose = !text.contains(['[', '/'])
        && words.iter().filter(|it| crate::token::has_word(it)).count() > 2;
    match words[..] {
        _ if is_prose || !(text.contains(is_mark) || words.contains(&".")) => 0,
        [word] if word.len() < 8 || word.starts_with("0.") => 0,
        [word] => word.len(),
        _ if words.iter().all(|word| word.len() > 2) => words.concat().len(),
        _ => words.len(),
    }
}
