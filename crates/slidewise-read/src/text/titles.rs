//! The names of grids, from titles, comments and the words on their own lines.

use super::names::{Name, Role};
use super::one_line::not_a_board;
use super::row::Row;
use crate::options::Hints;
use crate::{Error, Token, quoted};

/// A name keeps the role that a title gave within so many lines above it.
const ROLE_LINES: usize = 2;
/// A longer comment is no name, unless it says start or goal.
const COMMENT_WORDS: usize = 3;

#[derive(Default)]
pub(super) struct Titles {
    /// The name of the next grid.
    pub next: Option<Name>,
    /// Whether that name is a comment, which needs no board.
    pub is_comment: bool,
    /// The name of the last grid. Titles are expected only where it had one.
    last: Option<Name>,
}

impl Titles {
    pub fn set(&mut self, mut name: Name, is_comment: bool) {
        let above = self.next.take().filter(|above| above.line + ROLE_LINES >= name.line);
        name.role = name.role.or(above.and_then(|above| above.role));
        (self.next, self.is_comment) = (Some(name), is_comment);
    }

    pub fn set_comment(&mut self, comment: Name) {
        let is_short = comment.stem().split(' ').count() <= COMMENT_WORDS;
        if comment.role.is_some() || (is_short && (self.next.is_none() || self.is_comment)) {
            self.set(comment, true);
        }
    }

    /// Whether a line of words after some boards stands in the place of one.
    pub fn is_stray(&self, title: &Name) -> bool {
        let introduces =
            title.role.is_some() || title.text.trim_end_matches([' ', '*']).ends_with(':');
        self.last.is_none() && self.next.is_none() && !introduces
    }

    /// The name for a grid that has come.
    pub fn take(&mut self) -> Name {
        self.last = self.next.clone().filter(|_| !std::mem::take(&mut self.is_comment));
        self.next.take().unwrap_or_default()
    }

    /// Takes a title that no grid followed, if it promised one: it is like the last board's, or it
    /// says no more than "goal".
    pub fn take_unused(&mut self) -> Option<(Option<Role>, Error)> {
        let name = self.next.take().filter(|_| !self.is_comment)?;
        let role = name.role.filter(|_| name.stem().split(' ').count() <= 2);
        let is_like_last = self.last.as_ref().is_none_or(|last| last.stem() == name.stem());
        (is_like_last || role == Some(Role::Goal))
            .then(|| (role, not_a_board(name.line, &name.text)))
    }

    /// The names of grids that stand side by side: start and goal, or the parts of their title.
    pub fn side_by_side(&self, count: usize, has_arrow: bool) -> Vec<Name> {
        let title = self.next.clone().unwrap_or_default();
        if has_arrow {
            let role = |index| Some(if index == 0 { Role::Start } else { Role::Goal });
            return (0..count).map(|index| Name { role: role(index), ..title.clone() }).collect();
        }
        let text = title.text.replace(['\t', '|'], "  ");
        let split = |gap: &str| -> Vec<_> {
            let parts = text.split(gap).filter(|part| part.contains(char::is_alphanumeric));
            parts.map(|part| Name::new(title.line, part)).collect()
        };
        ["  ", " "].map(split).into_iter().find(|names| names.len() == count).unwrap_or_default()
    }
}

/// Refuses a title that may be the missing row of a square of this width.
pub(super) fn check_not_a_row(title: &Name, width: usize, hints: Hints<'_>) -> Result<(), Error> {
    let words = Row::of_words(title.line, &title.text, hints).cells;
    let words = words.iter().filter(|word| **word != Token::Empty).count();
    let last = title.text.split([' ', ':']).next_back().unwrap_or_default();
    let is_spelled = last.len() == width && last.contains(char::is_numeric);
    if last.is_empty() || (words != width && !is_spelled) {
        return Ok(());
    }
    let reason =
        format!("{} may be a damaged row of the board beside it", quoted(title.text.trim()));
    Err(Error::at(title.line, reason))
}
