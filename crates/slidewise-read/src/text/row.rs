//! One row of cells, and the ways to spell one.

use crate::token::{has_word, whole_number};
use crate::{Hints, Token};

/// Between two of these with nothing else, there is an empty cell. Spaces and quotes only part cells.
pub(super) const SEPARATORS: [char; 5] = [',', ';', '|', '&', '\t'];
/// Digits and letters can write no more tiles than this with one character each.
const MAX_CHARACTERS: usize = 36;

/// How a row parts its cells. All rows of a grid have the same spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// `1 0 3` or `1,,3`.
    Words,
    /// `1-0-3`.
    Dashes,
    /// `010003`.
    Pairs,
    /// `103`, or `1 3` with a space for the blank.
    Characters,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    pub text: String,
    pub spelling: Spelling,
    pub cells: Vec<Token>,
    /// The whole line, where this row ends at a `#` that may be a wall and not a comment.
    pub with_walls: Option<Box<Row>>,
}

impl Row {
    /// A row in the spelling that it suggests by itself.
    pub fn new(line: usize, text: &str, hints: Hints<'_>) -> Self {
        let (row, word) = (Self::of_words(line, text, hints), bare(text));
        let is_long_number =
            (word.len() > 2 && whole_number(word).is_some()) || word.starts_with("0x");
        let is_spelled = matches!(&row.cells[..], [cell] if cell.is_word() || is_long_number);
        let spelled = |spelling| row.spelled(spelling, hints);
        let dashes = (word.matches('-').count() > 1).then(|| spelled(Spelling::Dashes)).flatten();
        let one_word = || spelled(Spelling::Pairs).or_else(|| spelled(Spelling::Characters));
        dashes.or_else(|| is_spelled.then(one_word)?).unwrap_or(row)
    }

    /// A row in which each word is one cell.
    pub fn of_words(line: usize, text: &str, hints: Hints<'_>) -> Self {
        let inner = text.trim_matches(' ');
        let inner = inner.strip_prefix('|').unwrap_or(inner);
        let mut cells = Vec::new();
        for piece in inner.strip_suffix('|').unwrap_or(inner).split(SEPARATORS) {
            let words = piece.split([' ', '\n', '"', '\'']);
            let count = cells.len();
            cells.extend(
                words.filter(|it| !it.is_empty() && !is_arrow(it)).map(|it| hints.token(it)),
            );
            if cells.len() == count && text.contains(SEPARATORS) {
                cells.push(Token::Empty);
            }
        }
        Self { line, text: text.into(), spelling: Spelling::Words, cells, with_walls: None }
    }

    /// The same text in some spelling, if it can be read so.
    pub fn spelled(&self, spelling: Spelling, hints: Hints<'_>) -> Option<Self> {
        let word = bare(&self.text);
        let word = word.strip_prefix("0x").filter(|it| [9, 16].contains(&it.len())).unwrap_or(word);
        let pieces: Vec<&str> = match spelling {
            _ if spelling == self.spelling => return Some(self.clone()),
            Spelling::Words => return Some(Self::of_words(self.line, &self.text, hints)),
            Spelling::Dashes if word.split('-').all(|it| !it.trim().is_empty()) => {
                word.split('-').collect()
            }
            Spelling::Pairs if is_digit_pairs(word) => {
                (0..word.len()).step_by(2).map(|start| &word[start..start + 2]).collect()
            }
            Spelling::Characters
                if word.chars().nth(MAX_CHARACTERS).is_none() && word.matches(' ').count() <= 1 =>
            {
                word.split_inclusive(|_| true).collect()
            }
            _ => return None,
        };
        // Klotski draws its dominoes with `<>` and `^v`.
        let cell = |piece: &str| {
            Some(hints.token(piece.trim())).filter(|cell| !cell.is_word() || "<>^".contains(piece))
        };
        let cells = pieces.into_iter().map(cell).collect::<Option<_>>()?;
        Some(Self { line: self.line, text: self.text.clone(), spelling, cells, with_walls: None })
    }

    pub fn is_spelled(&self) -> bool {
        self.spelling != Spelling::Words
    }

    /// The one or two numbers that are all of this row, if it could be a size or a count.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        const MAX_DIGITS: usize = 7;
        let words = self.text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let number = |word: &str| whole_number(word).filter(|_| word.len() <= MAX_DIGITS);
        let numbers: Vec<_> = words.take(3).map(number).collect::<Option<_>>()?;
        (1..=2).contains(&numbers.len()).then_some(numbers)
    }

    /// The row in which every doubtful `#` is a wall.
    pub fn whole(&self) -> &Self {
        self.with_walls.as_deref().unwrap_or(self)
    }

    /// The cells without the empty ones at the sides.
    pub fn filled(&self) -> &[Token] {
        let is_filled = |cell: &Token| *cell != Token::Empty;
        let start = self.cells.iter().position(is_filled).unwrap_or(0);
        &self.cells[start..self.cells.iter().rposition(is_filled).map_or(0, |last| last + 1)]
    }

    /// Whether the row is spelled with letters, and so may just as well be a title.
    pub fn may_be_title(&self) -> bool {
        self.is_spelled() && has_word(&self.text)
    }
}

/// Whether some cells are tiles, perhaps with a slip, and are not prose or punctuation.
pub(super) fn are_tiles<'a>(cells: impl IntoIterator<Item = &'a Token>, hints: Hints<'_>) -> bool {
    let (mut words, mut labels, mut has_cell) = (0, 0, false);
    for cell in cells {
        words += usize::from(hints.is_prose(cell));
        labels += usize::from(cell.is_label() && !hints.is_prose(cell));
        has_cell |= !cell.is_slip() || cell.to_string().contains(char::is_alphanumeric);
    }
    labels > words || (words == 0 && has_cell)
}

/// Whether a word is an arrow, such as `-->` or `⇒`.
pub(super) fn is_arrow(word: &str) -> bool {
    let shaft = word.strip_suffix('>').filter(|shaft| !shaft.is_empty());
    shaft.is_some_and(|shaft| shaft.chars().all(|c| "-=".contains(c)))
        || ["→", "⇒", "⟶", "⟹", "➡"].contains(&word)
}

fn bare(text: &str) -> &str {
    text.trim_matches([' ', '\t', '"', '\'', '`', ',', ';'])
}

/// Whether a run of digits is too long for one digit a tile, or has tens in every other place.
fn is_digit_pairs(word: &str) -> bool {
    let has_tens = word.len() >= 8 && word.bytes().step_by(2).all(|digit| digit <= b'2');
    word.len().is_multiple_of(2) && whole_number(word).is_some() && (word.len() > 16 || has_tens)
}
