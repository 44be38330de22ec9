//! One row of cells, with the place of each in its line.

use std::ops::Range;

use super::block::NEARLY_FLAT_BOARD;
use crate::Token;
use crate::options::Hints;
use crate::token::{are_nearly_distinct, has_word, whole_number};

/// Digits and letters can write no more tiles than this with one character each.
const MAX_SPELLED: usize = 36;
/// The columns from one tab stop to the next.
const TAB: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: usize,
    pub text: String,
    pub cells: Vec<Token>,
    /// The columns of each cell in the line.
    pub places: Vec<Range<usize>>,
    /// Whether the row is one word, with a cell for each character or pair of digits.
    pub is_spelled: bool,
    /// Whether an arrow stood between its cells.
    pub has_arrow: bool,
    /// The whole line, where this row ends at a `#` that may be a cell and not a comment.
    pub with_hashes: Option<Box<Row>>,
}

impl Row {
    /// The cells of a line. Spaces and quotes only part them. Between two other separators with
    /// nothing else, there is an empty cell.
    pub fn new(line: usize, text: &str, hints: Hints<'_>) -> Self {
        let mut row = Self::of_words(line, text, hints);
        let word = text.trim_matches([' ', '\t', '"', '\'', ',', ';']);
        let is_one_tile = |token: &Token| {
            (word.len() <= 2 && !token.is_word())
                || word.ends_with(".0")
                || !(token.is_word() || word.is_ascii())
        };
        match &row.cells[..] {
            [token] if !is_one_tile(token) => row.spelled(hints).unwrap_or(row),
            [_, dash, _, _, _, ..] if text.contains(" - ") && *dash == Token::Blank => {
                if row.cells.iter().skip(1).step_by(2).all(|cell| *cell == Token::Blank) {
                    row.retain(|index| index % 2 == 0);
                }
                row
            }
            _ => row,
        }
    }

    /// The same, where each word is one cell.
    pub fn of_words(line: usize, text: &str, hints: Hints<'_>) -> Self {
        let mut row = Self { line, text: text.into(), ..Self::default() };
        let (mut word, mut column) = (None, 0);
        // The last separator, and whether a cell has come since.
        let (mut last, mut is_filled) = (None, false);
        let end = [(text.len(), ' ')];
        for (at, c) in text.char_indices().chain(end) {
            let is_separator = matches!(c, ',' | ';' | '|' | '&' | '\t');
            if !is_separator && !matches!(c, ' ' | '"' | '\'') {
                word.get_or_insert((at, column));
            } else if let Some((start, first)) = word.take() {
                if is_arrow(&text[start..at]) {
                    row.has_arrow = true;
                } else {
                    row.push(hints.token(&text[start..at]), first..column);
                    is_filled = true;
                }
            }
            if is_separator {
                if !is_filled && (last.is_some() || c != '|') {
                    row.push(Token::Empty, column..column);
                }
                (last, is_filled) = (Some(c), false);
            }
            column = if c == '\t' { (column / TAB + 1) * TAB } else { column + 1 };
        }
        if !is_filled && last.is_some_and(|last| last != '|') {
            row.push(Token::Empty, column..column);
        }
        row
    }

    /// A row whose cells have no places of their own.
    pub fn of_cells(line: usize, cells: Vec<Token>) -> Self {
        Self {
            line,
            places: (0..cells.len()).map(|at| at..at + 1).collect(),
            cells,
            ..Self::default()
        }
    }

    fn push(&mut self, token: Token, place: Range<usize>) {
        self.cells.push(token);
        self.places.push(place);
    }

    /// Whether the cells have places in the line.
    pub fn is_placed(&self) -> bool {
        self.places.len() == self.cells.len()
    }

    /// Keeps the cells at some indices.
    pub fn retain(&mut self, keeps: impl Fn(usize) -> bool) {
        self.places.resize(self.cells.len(), 0..0);
        let cells =
            std::mem::take(&mut self.cells).into_iter().zip(std::mem::take(&mut self.places));
        (self.cells, self.places) =
            cells.enumerate().filter(|(index, _)| keeps(*index)).map(|(_, cell)| cell).unzip();
    }

    /// The row as one word: tiles between dashes, pairs of digits, or one a character. A single
    /// space in it is the blank.
    pub fn spelled(&self, hints: Hints<'_>) -> Option<Self> {
        let word = self.text.trim_matches([' ', '\t', '"', '\'', ',', ';']);
        let indent = self.text.len() - self.text.trim_start().len();
        let word = word
            .strip_prefix("0x")
            .filter(|digits| digits.len() == 16 || digits.len() == 9)
            .unwrap_or(word);
        let parts: Vec<&str> = if word.matches('-').count() > 1 {
            word.split('-').collect()
        } else if is_digit_pairs(word) {
            (0..word.len()).step_by(2).map(|start| &word[start..start + 2]).collect()
        } else if word.chars().nth(MAX_SPELLED).is_none() && word.matches(' ').count() <= 1 {
            word.split_inclusive(|_| true).collect()
        } else {
            return None;
        };
        let tile = |part: &str| {
            Some(hints.token(part.trim())).filter(|it| !it.is_word() || "<>^".contains(part))
        };
        let cells: Vec<_> = parts.into_iter().map(tile).collect::<Option<_>>()?;
        // Only single characters line up with those of other rows.
        let placed = if cells.len() == word.chars().count() { cells.len() } else { 0 };
        let places = (indent..indent + placed).map(|at| at..at + 1).collect();
        Some(Self {
            line: self.line,
            text: self.text.clone(),
            cells,
            places,
            is_spelled: true,
            ..Self::default()
        })
    }

    /// The row's words as the rows of a board, if they are equally long: `103 425 786`.
    pub fn groups(&self, hints: Hints<'_>) -> Option<Vec<Self>> {
        let words: Vec<_> = self
            .text
            .split([' ', ',', '\t'])
            .filter(|word| !word.is_empty() && !is_arrow(word))
            .collect();
        let is_even = words.len() > 1 && words.iter().all(|word| word.len() == words[0].len());
        let row = |word: &&str| {
            Self { line: self.line, text: (*word).into(), ..Self::default() }.spelled(hints)
        };
        (is_even && words[0].len() > 1).then(|| words.iter().map(row).collect()).flatten()
    }

    /// The one or two numbers that are all of this row, if it could be a size or a count.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        const MAX_DIGITS: usize = 7;
        let words = self.text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let number = |word: &str| whole_number(word).filter(|_| word.len() <= MAX_DIGITS);
        let numbers: Vec<_> = words.take(3).map(number).collect::<Option<_>>()?;
        (1..=2).contains(&numbers.len()).then_some(numbers)
    }

    /// The row in which every doubtful `#` is a cell.
    pub fn whole(&self) -> &Self {
        self.with_hashes.as_deref().unwrap_or(self)
    }

    /// The cells without the empty ones at the sides.
    pub fn filled(&self) -> &[Token] {
        let is_filled = |cell: &Token| *cell != Token::Empty;
        let start = self.cells.iter().position(is_filled).unwrap_or(0);
        &self.cells[start..self.cells.iter().rposition(is_filled).map_or(0, |last| last + 1)]
    }

    /// Whether the line has more tiles than words.
    pub fn is_mostly_cells(&self, hints: Hints<'_>) -> bool {
        let words = self.cells.iter().filter(|cell| hints.is_prose(cell)).count();
        let tiles =
            self.cells.iter().filter(|cell| cell.is_label() && !hints.is_prose(cell)).count();
        let is_punctuation = |cell: &Token| {
            cell.is_word()
                && !cell.to_string().contains(|c: char| c.is_alphanumeric() || !c.is_ascii())
        };
        if words == 0 {
            !self.cells.iter().all(is_punctuation) || self.is_spelled
        } else {
            tiles > words
        }
    }

    /// Whether the row is spelled with letters, and so may just as well be a title.
    pub fn may_be_title(&self) -> bool {
        self.is_spelled && has_word(&self.text)
    }

    /// Whether such a word is a whole board, or looks like one with a slip.
    pub fn may_be_board(&self, hints: Hints<'_>) -> bool {
        /// No word of a title is as long as a 5x5 board.
        const LONG: usize = 25;
        let is_damaged = self.cells.len() > NEARLY_FLAT_BOARD
            && self.has_tiles()
            && are_nearly_distinct(self.cells.iter());
        is_damaged || self.cells.len() >= LONG || hints.is_whole(&self.cells)
    }

    /// Whether it has a number or a blank, which no word has.
    pub fn has_tiles(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_plain() && !cell.is_cross())
    }

    /// The row with a blank where the `full` row has a cell and this one has only spaces.
    pub fn with_gap(&self, full: &Self) -> Option<Self> {
        let overlaps = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        let is_free = |lane: &Range<usize>| !self.places.iter().any(|place| overlaps(place, lane));
        let gap = full
            .places
            .iter()
            .position(is_free)
            .filter(|_| self.places.len() + 1 == full.cells.len() && self.is_placed())?;
        let mut row = self.clone();
        row.cells.insert(gap, Token::Empty);
        row.places.insert(gap, full.places[gap].clone());
        let is_aligned = row.places.iter().zip(&full.places).all(|(a, b)| overlaps(a, b));
        // The single space that parts two tiles is no gap.
        let (lane, margin) = (&full.places[gap], usize::from(!full.is_spelled));
        let has_room = is_free(&(lane.start.saturating_sub(margin)..lane.end + margin));
        (is_aligned && has_room && self.text.chars().count() >= lane.end).then_some(row)
    }
}

/// Whether a word is an arrow, such as `-->` or `⇒`.
pub(super) fn is_arrow(word: &str) -> bool {
    let shaft = word.strip_suffix('>').filter(|shaft| !shaft.is_empty());
    shaft.is_some_and(|shaft| shaft.chars().all(|c| "-=".contains(c)))
        || ["→", "⇒", "⟶", "⟹", "➡"].contains(&word)
}

/// Whether a run of digits is too long for one digit a tile, or has tens in every other place.
fn is_digit_pairs(word: &str) -> bool {
    let has_tens = word.len() >= 8 && word.bytes().step_by(2).all(|digit| digit <= b'2');
    word.len().is_multiple_of(2)
        && word.bytes().all(|byte| byte.is_ascii_digit())
        && (word.len() > 16 || has_tens)
}
