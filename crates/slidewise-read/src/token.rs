//! One word of a row, as what it may stand for in a cell.

use std::fmt;

use rustc_hash::FxHashSet;

/// A row of so many tiles that is a board by itself is unlikely to be a part of a larger one.
pub(crate) const FLAT_BOARD: usize = 9;
/// A row of so many tiles that hardly repeats one is likely to be such a board with a slip.
pub(crate) const NEARLY_FLAT_BOARD: usize = 7;

/// What a cell holds. The order of the variants, and then of their values, is the order in which
/// labels are numbered.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Token {
    /// A mark that can only be the blank.
    Blank,
    /// A whole number. 0 may be the blank.
    Number(u32),
    /// A single letter. `x` may be the blank.
    Letter(char),
    /// Any other text: a label, a slip or prose.
    Word(Box<str>),
    /// `?`: a cell of a goal that does not matter.
    Any,
    /// `#` or `=`.
    Wall,
    /// Nothing between two separators: the blank, or padding.
    Empty,
}

impl Token {
    /// Reads a word, where `blank` is the blank's token if the caller named one.
    pub fn new(word: &str, blank: Option<&str>) -> Self {
        let word = without_emphasis(word);
        let hex = || usize::from_str_radix(word.strip_prefix("0x")?, 16).ok();
        let number = whole_number(word).or_else(|| whole_decimal(word)).or_else(hex);
        let named = |blank| blank == word || (number.is_some() && whole_number(blank) == number);
        let mut chars = word.chars();
        match (number.map(u32::try_from), chars.next(), chars.next()) {
            _ if blank.is_some_and(named) => Self::Blank,
            (Some(Ok(number)), ..) => Self::Number(number),
            (_, None, _) => Self::Empty,
            _ if is_blank_mark(word) => Self::Blank,
            (_, Some('?'), None) => Self::Any,
            (_, Some('#' | '='), None) => Self::Wall,
            (_, Some(letter), None) if letter.is_alphabetic() => Self::Letter(letter),
            _ => Self::Word(word.into()),
        }
    }

    /// Whether this is `x`, which is the blank except among letters.
    pub(crate) fn is_cross(&self) -> bool {
        matches!(self, Self::Letter('x' | 'X'))
    }

    pub(crate) fn is_word(&self) -> bool {
        matches!(self, Self::Word(_))
    }

    /// Whether this is a word that cannot be a label.
    pub(crate) fn is_slip(&self) -> bool {
        self.is_word() && !self.is_label()
    }

    pub(crate) fn may_be_blank(&self) -> bool {
        matches!(self, Self::Blank | Self::Empty | Self::Number(0)) || self.is_cross()
    }

    /// Whether this is at home in a board of numbers.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Any) || self.may_be_blank()
    }

    /// Whether this is a number or a blank, which no word of a language has.
    pub(crate) fn is_tile(&self) -> bool {
        self.is_plain() && !self.is_cross()
    }

    pub(crate) fn number(&self) -> Option<usize> {
        match *self {
            Self::Number(number) => Some(number as usize),
            _ => None,
        }
    }

    /// The value of a number, or of a letter as a digit, where A is 10 and Z is 35.
    pub(crate) fn digit(&self) -> Option<usize> {
        match *self {
            Self::Letter(letter) => letter.to_digit(36).map(|digit| digit as usize),
            _ => self.number(),
        }
    }

    /// Whether this may label a tile, and be written back: not a slip such as `-13`, `1.5` or `n/a`.
    pub fn is_label(&self) -> bool {
        let is_fit = |c: char| c.is_alphanumeric() || !(c.is_ascii() || c.is_control());
        match self {
            Self::Word(word) => word.chars().all(is_fit) && whole_number(word).is_none(),
            token => matches!(token, Self::Number(_) | Self::Letter(_)),
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank | Self::Empty => f.write_str("the blank"),
            Self::Number(number) => number.fmt(f),
            Self::Letter(letter) => letter.fmt(f),
            Self::Word(word) => f.write_str(word),
            Self::Any => f.write_str("?"),
            Self::Wall => f.write_str("#"),
        }
    }
}

/// A cell without the marks that make it bold, italic or code in Markdown.
fn without_emphasis(word: &str) -> &str {
    let inner = |mark| word.strip_prefix(mark)?.strip_suffix(mark).filter(|it| !it.is_empty());
    ["**", "__", "*", "`"].into_iter().find_map(inner).unwrap_or(word)
}

fn is_blank_mark(word: &str) -> bool {
    const WORDS: [&str; 8] = ["-1", "null", "None", "nil", "xx", "XX", "\\_", "\\*"];
    // A mark is repeated to fill the width of a cell.
    let fills = |mark| word.trim_start_matches(mark).is_empty() && word.chars().count() <= 3;
    WORDS.contains(&word)
        || "_.*-□■█░⬜⬛".chars().any(fills)
        || word.strip_prefix('-').and_then(whole_decimal) == Some(1)
}

/// A run of digits as a number, or as the highest number if it has too many.
pub(crate) fn whole_number(text: &str) -> Option<usize> {
    let text = text.trim();
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(usize::MAX))
}

/// A whole number as spreadsheets and numpy write it: `12.0`, `12.` or `1.20e+01`. The standard
/// parser of floats would add its tables to the web page's download.
fn whole_decimal(text: &str) -> Option<usize> {
    let (mantissa, exponent) = match text.split_once("e+").or_else(|| text.split_once("E+")) {
        Some((mantissa, exponent)) => (mantissa, whole_number(exponent).filter(|&it| it < 6)?),
        None => (text, text.find('.').map(|_| 0)?),
    };
    let (integer, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (shifted, rest) = fraction.split_at_checked(exponent).unwrap_or((fraction, ""));
    let number = whole_number(&[integer, shifted, &"0".repeat(exponent - shifted.len())].concat());
    number.filter(|_| !integer.is_empty() && rest.bytes().all(|digit| digit == b'0'))
}

/// Whether a text is a number with any sign and fraction.
pub(crate) fn is_quantity(text: &str) -> bool {
    whole_number(&text.trim().trim_start_matches('-').replacen('.', "", 1)).is_some()
}

/// The runs of digits in any text.
pub(crate) fn numbers_in(text: &str) -> impl Iterator<Item = usize> + Clone {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(whole_number)
}

/// Whether a text starts with a date, such as `2024-05-12` or `12/5/2024`.
pub(crate) fn is_date(text: &str) -> bool {
    let mut parts = text.split([' ', 'T']).next().unwrap_or(text).split(['-', '/', '.']);
    let digits = [(); 4].map(|()| parts.next().map(|it| whole_number(it).map_or(0, |_| it.len())));
    matches!(
        digits,
        [Some(1 | 2), Some(1 | 2), Some(4), None] | [Some(4), Some(1 | 2), Some(1 | 2), None]
    )
}

/// Whether a text has two letters in a row.
pub(crate) fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
}

/// Whether some cells could be one board with a slip or two: hardly any repeats another.
pub(crate) fn are_nearly_distinct<'a>(cells: impl Iterator<Item = &'a Token> + Clone) -> bool {
    let count = cells.clone().count();
    cells.collect::<FxHashSet<_>>().len() + 1 + count / 9 >= count
}

/// Whether most of `later` repeats `earlier`, so that the two cannot be parts of one board.
pub(crate) fn repeats(earlier: &[Token], later: &[Token]) -> bool {
    let earlier: FxHashSet<_> = earlier.iter().collect();
    later.iter().filter(|it| earlier.contains(it)).count() * 2 > later.len().min(earlier.len())
}

/// Whether the numbers around a board of some cells go on counting its tiles. The board is then
/// likely to be a part of a larger, damaged one.
pub(crate) fn count_on(cells: usize, around: impl Iterator<Item = usize> + Clone) -> bool {
    (cells..cells + 3).filter(|&next| around.clone().any(|number| number == next)).count() >= 2
}

/// Roughly how many cells a text has. Prose, moves, dates and fractions have none.
pub(crate) fn cell_count(text: &str) -> usize {
    let is_inner = |c: char| c.is_alphanumeric() || "?_.#".contains(c);
    let words: Vec<_> = text.split(|c| !is_inner(c)).filter(|word| !word.is_empty()).collect();
    let is_mark = |c: char| c.is_ascii_digit() || "?_".contains(c);
    let is_prose = !text.contains(['[', '/']) && words.iter().filter(|it| has_word(it)).count() > 2;
    match words[..] {
        _ if is_prose || is_date(text) || !(text.contains(is_mark) || words.contains(&".")) => 0,
        [word] if word.len() < 8 || word.starts_with("0.") => 0,
        _ if words.iter().all(|word| word.len() > 2) => words.concat().len(),
        _ => words.len(),
    }
}
