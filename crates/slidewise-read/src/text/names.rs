//! The words before a grid, and the few of them that say what it is for.

use super::one_line::check_shape;
use super::row::is_arrow;
use crate::token::has_word;
use crate::{Error, Grid, GridResult, PlainBoard, Size};

/// What a title, a variable, a key or a column's name calls a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
    /// The goal, but only beside a board that is called the start.
    End,
}

const START: &[&str] = &["start", "starting", "initial", "init", "scramble", "scrambled"];
const GOAL: &[&str] = &["goal", "target"];
const END: &[&str] = &["final", "end", "solved"];
/// After one of these, a name only speaks of the goal: "3 moves from the goal", `not_goal`.
const QUALIFIERS: &[&str] = &["to", "from", "of", "not", "non"];

/// The words of a name in lower case. Those of `goalState` and `GOAL_STATE` are two.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_ascii_lowercase).collect()
}

impl Role {
    /// The role of the board that `name` introduces. "Start and goal" gives none.
    pub fn of(name: &str) -> Option<Self> {
        // In `final int[] other =`, "final" is a keyword.
        let declared = name
            .split_once("final ")
            .filter(|(_, rest)| rest.split_once('=').is_some_and(|(it, _)| has_word(it)));
        let words = words(declared.map_or(name, |(_, rest)| rest));
        let subject = words.iter().map(|word| word.trim_end_matches("state"));
        let subject = subject.take_while(|word| !QUALIFIERS.contains(word));
        match [START, GOAL, END].map(|known| subject.clone().any(|word| known.contains(&word))) {
            [true, false, false] => Some(Self::Start),
            [false, true, _] => Some(Self::Goal),
            [false, false, true] => Some(Self::End),
            _ => (words.is_empty() && name.split([' ', '[', '(', ']', ')']).any(is_arrow))
                .then_some(Self::Goal),
        }
    }
}

/// Whether a name is "goal" or "target" and says nothing else, as `goal_distance` does.
pub(crate) fn is_just_goal(name: &str) -> bool {
    let is_noun = |word: &str| ["", "board"].contains(&word.trim_end_matches("state"));
    matches!(&words(name)[..], [first, rest @ ..]
        if GOAL.contains(&first.trim_end_matches("state")) && rest.iter().all(|it| is_noun(it)))
}

/// The words that stand before a grid, on its line or above it.
#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    pub text: String,
    pub line: usize,
    pub role: Option<Role>,
    /// Whether it is a comment or the like, which needs no board.
    pub is_aside: bool,
}

impl Name {
    pub fn new(line: usize, text: &str) -> Self {
        // In `start = None, goal =`, only the last key names the grid.
        let keys = || text.rsplit([':', '=']);
        let last_key = keys().nth(2).and(keys().nth(1)).and_then(Role::of);
        Self { text: text.into(), line, role: Role::of(text).or(last_key), is_aside: false }
    }

    /// A line by itself. One such as "Goal: sort the tiles" is complete, and introduces nothing.
    pub fn of_title(line: usize, text: &str) -> Self {
        let mut name = Self::new(line, text);
        let value = text.split_once([':', '=']).map_or("", |(_, value)| value);
        if value.contains(char::is_alphanumeric) || (words(text).len() > 5 && !name.has_colon()) {
            name.role = None;
        }
        Self { is_aside: is_closing(text) || !text.contains(char::is_alphanumeric), ..name }
    }

    /// The names of so many grids side by side under this title, if its parts or its words can be dealt out.
    pub fn split(&self, count: usize) -> Vec<Self> {
        let text = self.text.replace(['\t', '|'], "  ");
        let split = |gap: &str| {
            let parts = text.split(gap).filter(|part| part.contains(char::is_alphanumeric));
            let parts: Vec<_> = parts.collect();
            let names = parts.chunks(parts.len().div_ceil(count).max(1));
            let names = names.map(|words| Self::new(self.line, &words.join(" ")));
            Some(names.collect::<Vec<_>>()).filter(|names| names.len() == count)
        };
        split("  ").or_else(|| split(" ")).unwrap_or_default()
    }

    /// Whether it has a word for the start anywhere.
    pub fn speaks_of_start(&self) -> bool {
        self.has_any(START)
    }

    /// Whether it has such a word and one for the goal: "From start to goal".
    pub fn speaks_of_both(&self) -> bool {
        self.has_any(START) && (self.has_any(GOAL) || self.has_any(END))
    }

    fn has_any(&self, known: &[&str]) -> bool {
        words(&self.text).iter().any(|word| known.contains(&word.trim_end_matches("state")))
    }

    /// A board among its words, which must not be overlooked.
    pub fn hidden_board(&self) -> Option<&str> {
        let mut words = self.text.split(|c: char| !c.is_alphanumeric());
        words.find(|word| PlainBoard::read(word.as_bytes(), None).is_some())
    }

    pub fn has_colon(&self) -> bool {
        self.text.trim_end_matches([' ', '*']).ends_with(':')
    }

    pub fn word_count(&self) -> usize {
        words(&self.text).len()
    }

    /// The name without its numbers and marks.
    pub fn stem(&self) -> String {
        words(&self.text).join(" ")
    }

    /// Refuses a grid that it contradicts, as "Size: 8x2" may, or that has another board on its line.
    pub fn check(&self, grid: Grid) -> GridResult {
        if let Some(board) = self.hidden_board().filter(|_| self.line == grid.line()) {
            let reason = format!("{board} may be a board too; give each board a line of its own");
            return Err(Error::at(self.line, reason));
        }
        let size = self.text.split(|c: char| !c.is_alphanumeric()).find_map(Size::parse);
        size.map_or(Ok(()), |it| check_shape(&grid, &[it.width, it.height])).map(|()| grid)
    }

    /// Whether it only numbers a row of a board.
    pub fn is_row_number(&self) -> bool {
        self.stem() == "row"
    }
}

/// Whether a line closes an input.
pub(crate) fn is_closing(text: &str) -> bool {
    ["END", "EOF", "END OF FILE"].iter().any(|closing| text.trim().eq_ignore_ascii_case(closing))
}

/// The format that a line shows the input to be in, if its numbers would be misread.
pub(super) fn foreign_format(text: &str) -> Option<&'static str> {
    let has = |phrases: [&str; 2]| phrases.iter().any(|it| text.to_ascii_lowercase().contains(it));
    if text.trim_start().starts_with("(define (") {
        return Some("PDDL");
    }
    (text.trim_end().ends_with(':')
        && has(["each tile", "every tile"])
        && has(["position", "location"]))
    .then_some("a list of each tile's position")
}
