//! One line of text as a row of tokens.

use smallvec::SmallVec;

use super::header::Claim;
use crate::Board;
use crate::text::names::{quoted, whole_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Token {
    Number(u32),
    /// A mark that can only be the blank.
    Blank,
    /// Nothing between two separators: the blank, or padding.
    Empty,
    Unreadable,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: usize,
    pub tokens: SmallVec<[Token; 8]>,
    /// The number of tokens that are not empty.
    pub filled: usize,
    /// What is wrong with the first unreadable token.
    pub fault: Option<String>,
    /// The line's only word, if it has no separators. Its characters may each be a tile.
    pub bare: Option<String>,
    /// What the line says if it turns out to be a header.
    pub claim: Option<Claim>,
}

impl Row {
    /// Splits `text` into tiles. A word such as `103` that stands alone is split into digits.
    pub fn new(line: usize, text: &str, blank: Option<&str>) -> Self {
        let mut row = Self::of_words(line, text, blank);
        if row.bare.as_ref().is_some_and(|word| word.len() > 2) {
            row.split_digits(blank);
        }
        row
    }

    /// Splits `text` at its separators alone.
    pub fn of_words(line: usize, text: &str, blank: Option<&str>) -> Self {
        let mut row = Self { line, ..Self::default() };
        let trimmed = text.trim();
        let framed = trimmed.strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
        // Tabs beside other separators only align them.
        let marks: &[char] =
            if text.contains([',', ';', '|']) { &[',', ';', '|'] } else { &['\t'] };
        let mut words = SmallVec::<[&str; 2]>::new();
        for cell in framed.unwrap_or(text).split(marks) {
            let before = row.filled;
            for word in cell.split([' ', '\t', '\n', '"', '\'']).filter(|word| !word.is_empty()) {
                row.push(word, blank);
                words.extend((row.filled <= 2).then_some(word));
            }
            if row.filled == before {
                row.tokens.push(Token::Empty);
            }
        }
        if framed.is_none() {
            // An empty cell may be a spreadsheet's padding, but also the blank.
            row.claim = Claim::of(&words).filter(|claim| match claim {
                Claim::Pair(a, b) => row.filled == 2 && (a == b || !row.has_empty()),
                _ => row.tokens.len() != 2,
            });
            row.bare = (row.tokens.len() == 1 && row.filled == 1).then(|| words[0].into());
        }
        row
    }

    /// The row that `board` was, if it was read from a flat line.
    pub fn of_board(line: usize, board: &Board) -> Self {
        let tokens = board.tiles().iter().map(|tile| Token::Number(tile.number().into()));
        Self { line, tokens: tokens.collect(), filled: board.tiles().len(), ..Self::default() }
    }

    /// Makes a tile of each character of a bare word, if each can be one.
    pub fn split_digits(&mut self, blank: Option<&str>) {
        // With more characters than that, some digit would be there twice.
        let Some(word) = self.bare.as_ref().filter(|word| word.len() <= 16) else { return };
        let mut digits = Self::default();
        word.chars().for_each(|c| digits.push(c.encode_utf8(&mut [0; 4]), blank));
        if digits.fault.is_none() {
            (self.tokens, self.filled, self.fault) = (digits.tokens, digits.filled, None);
        }
    }

    fn push(&mut self, word: &str, blank: Option<&str>) {
        let token = token(word, blank);
        if token == Token::Unreadable && self.fault.is_none() {
            self.fault = Some(match word {
                "?" => "\"?\" is reserved for goals with cells that do not matter".into(),
                _ if whole_number(word).is_some() => {
                    format!("{} is too high for a tile", quoted(word))
                }
                _ => format!("{} is neither a tile's number nor a blank", quoted(word)),
            });
        }
        self.tokens.push(token);
        self.filled += 1;
    }

    pub fn has_empty(&self) -> bool {
        self.filled < self.tokens.len()
    }

    /// The tokens that are numbers or blanks.
    pub fn tiles(&self) -> impl Iterator<Item = Token> {
        self.tokens.iter().copied().filter(|token| matches!(token, Token::Number(_) | Token::Blank))
    }

    /// Whether the row, which was read from `text`, is prose. A damaged row has mostly tiles, or
    /// no word at all.
    pub fn is_prose(&self, text: &str) -> bool {
        let count = |class: fn(char) -> bool| text.chars().filter(|&c| class(c)).count();
        self.fault.is_some()
            && self.tiles().count() * 2 <= self.filled
            && text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1)
            && (self.filled > 1 || count(char::is_alphabetic) >= count(char::is_numeric))
    }
}

fn token(word: &str, blank: Option<&str>) -> Token {
    const BLANKS: [&str; 14] =
        ["x", "X", "_", "__", "___", ".", "..", "*", "-", "--", "-1", "null", "None", "□"];
    // Spreadsheets and numpy write whole numbers as `3.0`, `3.` and `3.00e+00`.
    let decimal = || word.parse::<f64>().ok().filter(|_| word.contains(['.', '+']));
    let is_whole = |number: &f64| *number >= 0.0 && number.fract() == 0.0;
    let number = whole_number(word).or_else(|| Some(decimal().filter(is_whole)? as usize));
    let named = |blank: &str| blank == word || (number.is_some() && whole_number(blank) == number);
    match number {
        _ if blank.is_some_and(named) => Token::Blank,
        Some(number) => u32::try_from(number).map_or(Token::Unreadable, Token::Number),
        None if BLANKS.contains(&word) || decimal() == Some(-1.0) => Token::Blank,
        None => Token::Unreadable,
    }
}
