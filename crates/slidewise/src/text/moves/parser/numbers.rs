//! The numbers among moves that are no tiles: the total, and those of the items in a list.

use super::MoveReader;
use crate::Notation;
use crate::text::moves::tokens::{Token, is_any, is_directions, split_digits};
use crate::text::names::whole_number;

fn is_spacing(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

impl MoveReader<'_> {
    /// Takes the first number for the total if it is alone on its line, or if it counts the bare
    /// directions after it: `3 U L U`. Among tiles' numbers, it must also count the others, and
    /// they cannot all be tiles that slide.
    pub(super) fn past_total(self) -> Self {
        let (digits, rest) = split_digits(self.tokens.rest().trim_start_matches(is_spacing));
        let Some(total) = whole_number(digits) else { return self };
        let mut past = Self { total: Some((total, self.text)), ..self.clone() };
        past.tokens.next();
        let line = rest.lines().next().unwrap_or_default().trim_start();
        let is_alone = line.is_empty() || line.starts_with("//");
        let is_no_tile = || self.clone().read_to_end().is_err();
        let is_total = match self.notation {
            Notation::Number => is_alone && past.tokens.clone().count() == total && is_no_tile(),
            _ if is_alone => true,
            _ => {
                let is_bare =
                    |(token, _)| matches!(token, Token::Word(word) if is_directions(word));
                let is_parted = rest.starts_with([' ', '\t']);
                (is_parted || rest.starts_with(':'))
                    && past.tokens.clone().all(is_bare)
                    && past.clone().read_to_end().is_ok()
                    && ((total > 1 && is_parted) || is_no_tile())
            }
        };
        if is_total { past } else { self }
    }

    /// Takes bare numbers for those of a list, if they count from 1 and cannot be the moves' tiles.
    pub(super) fn with_numbering(self) -> Self {
        let number =
            |(token, _)| if let Token::Word(word) = token { whole_number(word) } else { None };
        let mut numbers = self.tokens.clone().filter_map(number).zip(1..).peekable();
        let counts = self.notation != Notation::Number
            && self.tokens.rest().contains('2')
            && numbers.peek().is_some()
            && numbers.all(|(number, place)| number == place);
        Self { is_numbered: counts && self.clone().read_to_end().is_err(), ..self }
    }

    /// Whether the number at hand is followed by "moves", and is no tile as in "5 moves left".
    pub(super) fn counts_moves(&self) -> bool {
        let rest = self.tokens.rest().trim_start_matches([' ', '*']);
        let (noun, after) =
            rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        is_any(noun, &["move", "moves", "step", "steps"])
            && !(after.starts_with(' ') && self.is_direction_next())
    }

    /// Whether a number, after the text `before`, is that of an item in a list.
    pub(super) fn numbers_a_step(&self, number: &str, before: &str) -> bool {
        let after = self.tokens.rest().trim_start_matches('*');
        let before = before.trim_end_matches([' ', '\t', '*', '-', '#', '(']);
        let ends_with = |word: &str| {
            before
                .get(before.len().saturating_sub(word.len())..)
                .is_some_and(|end| end.eq_ignore_ascii_case(word))
        };
        let is_line_start = before.is_empty() || before.ends_with(['\n', '\r']);
        let is_marked =
            after.starts_with(['.', ')', ':']) && self.tokens.peek_in_phrase().is_some();
        match self.notation {
            _ if self.is_numbered || ends_with("step") => true,
            _ if ends_with("tile") => false,
            _ if ends_with("move") => is_marked && after.starts_with(':'),
            // `5. 6.` may be tiles that a program wrote as decimals.
            Notation::Number if !after.starts_with(':') || !self.is_direction_next() => {
                is_marked && (is_line_start || !after.starts_with('.'))
            }
            // `5: left` names a tile.
            _ if after.starts_with(':') => {
                is_marked
                    && whole_number(number)
                        .is_some_and(|number| number == self.item + 1 || number == 0)
            }
            _ => is_marked,
        }
    }
}
