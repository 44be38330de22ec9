//! Splits the text of moves into tokens, and drops its punctuation, comments and Markdown.

use std::sync::Arc;

use crate::{Board, Move};

/// For each move, the ways to spell its direction. A word stands before its initial.
const SPELLINGS: [[&str; 3]; 4] = [
    ["upwards", "up", "u"],
    ["downwards", "down", "d"],
    ["leftwards", "left", "l"],
    ["rightwards", "right", "r"],
];
const ARROWS: [&str; 4] = ["↑⬆⇧", "↓⬇⇩", "←⬅⇦", "→➡⇨"];
/// Words that add nothing to a move.
#[rustfmt::skip]
pub(super) const FILLERS: &[&str] = &[
    "move", "moves", "moved", "slide", "slides", "push", "step", "steps", "tile", "tiles", "the",
    "to", "then", "and", "go", "goes", "finally", "next", "in", "direction",
];
/// Words that introduce the moves or their total.
pub(super) const TITLES: &[&str] = &[
    "solution", "answer", "final", "path", "sequence", "actions", "action", "optimal", "minimum",
    "min", "minimal", "shortest", "total", "of", "number", "length", "is", "are",
];
pub(super) const BLANKS: &[&str] = &["blank", "empty", "space", "gap", "hole"];
pub(super) const SWAPS: &[&str] = &["swap", "swaps", "exchange", "switch"];
/// Marks that only part or decorate moves.
const PUNCTUATION: &str = ",;.:![](){}\"“”‘*_`-–—>=+⇒⟶|/•\u{feff}\u{fe0f}";
const PRIMES: &str = "'’′";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A run of letters and digits, or a tile's label.
    Word(&'a str),
    Arrow(Move),
    /// A prime, which undoes a move in other puzzles.
    Prime,
    /// A character that has no meaning in moves.
    Other,
}

/// The tokens of a text, each with the text from it on.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    is_line_start: bool,
    /// Whether a single quote is open, so that the next one is no prime.
    is_quoted: bool,
    follows_word: bool,
    /// The last word on this line.
    last_word: &'a str,
    /// The board's labels that are not made of letters and digits, such as emoji.
    symbols: Arc<[String]>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, board: &Board) -> Self {
        let labels = board.labels().unwrap_or_default().iter().skip(1);
        Self {
            symbols: labels.filter(|label| !label.chars().all(is_in_word)).cloned().collect(),
            rest: after_case_number(text).unwrap_or(text),
            is_line_start: true,
            is_quoted: false,
            follows_word: false,
            last_word: "",
        }
    }

    /// The text after the last token.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next().map(|(token, _)| token)
    }

    /// The next token, if it is on the same line and no comma comes first.
    pub fn peek_in_phrase(&self) -> Option<Token<'a>> {
        let (token, start) = self.clone().next()?;
        (!self.rest[..self.rest.len() - start.len()].contains(['\n', '\r', ',', ';']))
            .then_some(token)
    }

    /// Skips a code fence or a heading of Markdown at the start of a line.
    fn skip_markup(&mut self) {
        let start = self.rest.trim_start_matches([' ', '\t']);
        let is_heading = start.starts_with('#') && start.trim_start_matches('#').starts_with(' ');
        if let Some(fenced) = start.strip_prefix("```") {
            let language =
                fenced.split(|c: char| !c.is_ascii_lowercase()).next().unwrap_or_default();
            self.rest = if is_directions(language) { fenced } else { &fenced[language.len()..] };
        } else if is_heading {
            let line = start.lines().next().unwrap_or(start);
            let has_moves = line
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| is_directions(word) || word.starts_with(char::is_numeric));
            self.rest =
                if has_moves { start.trim_start_matches('#') } else { &start[line.len()..] };
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if std::mem::take(&mut self.is_line_start) {
                self.last_word = "";
                self.skip_markup();
            }
            let start = self.rest;
            let c = start.chars().next()?;
            self.rest = &start[c.len_utf8()..];
            let follows_word = std::mem::take(&mut self.follows_word);
            let arrow = Move::ALL
                .into_iter()
                .find(|&step| !c.is_ascii() && ARROWS[step as usize].contains(c));
            let symbols = self.symbols.iter().filter(|label| start.starts_with(label.as_str()));
            let token = if let Some(length) = symbols.map(String::len).max() {
                self.rest = &start[length..];
                Token::Word(&start[..length])
            } else if start.starts_with("//") {
                self.rest = &start[start.find(['\n', '\r']).unwrap_or(start.len())..];
                continue;
            } else if let Some(step) = arrow {
                Token::Arrow(step)
            } else if is_in_word(c) {
                let word;
                (word, self.rest) =
                    start.split_at(start.find(|c| !is_in_word(c)).unwrap_or(start.len()));
                self.last_word = word;
                Token::Word(word)
            } else if PRIMES.contains(c) || c == '‘' {
                if !follows_word || self.is_quoted {
                    self.is_quoted = !self.is_quoted;
                    continue;
                }
                Token::Prime
            } else if let Some(rest) =
                after_markup(start).or_else(|| after_remark(self.last_word, start))
            {
                self.rest = rest;
                continue;
            } else if c.is_whitespace() || PUNCTUATION.contains(c) {
                self.is_line_start = matches!(c, '\n' | '\r');
                continue;
            } else {
                Token::Other
            };
            self.follows_word = true;
            return Some((token, start));
        }
    }
}

pub(super) fn is_any(word: &str, list: &[&str]) -> bool {
    list.iter().any(|other| other.eq_ignore_ascii_case(word))
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '×'
}

/// The text after a judge's heading at its start: `Case 3:` or `Puzzle #3:`.
fn after_case_number(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic())?);
    let (digits, rest) = split_digits(rest.trim_start_matches([' ', '#']));
    let is_about_moves =
        is_directions(word) || [FILLERS, BLANKS, SWAPS].iter().any(|list| is_any(word, list));
    rest.strip_prefix(':').filter(|_| word.len() > 1 && !digits.is_empty() && !is_about_moves)
}

/// The text after a tag such as `<answer>`, or LaTeX's markup, at its start.
fn after_markup(text: &str) -> Option<&str> {
    if let Some(rest) =
        ["\\boxed", "\\text", "$"].iter().find_map(|markup| text.strip_prefix(markup))
    {
        return Some(rest);
    }
    let inner = text.strip_prefix('<')?.trim_start_matches('/');
    let (name, rest) = inner.split_at(inner.find(|c: char| !c.is_ascii_alphabetic())?);
    rest.strip_prefix('>').filter(|_| !is_directions(name))
}

/// The text after brackets at its start that only explain the direction `word` before them:
/// `Up (U)`, or `Up (tile 2 slides up)`.
fn after_remark<'a>(word: &str, text: &'a str) -> Option<&'a str> {
    let inner = text.strip_prefix('(')?;
    let (remark, rest) = inner.split_at(inner.find(['(', ')', '\n'])?);
    let (step, _) = split_direction(word).filter(|(_, rest)| rest.is_empty())?;
    let is_same = split_direction(remark) == Some((step, "")) && remark.len() != word.len();
    let explains = ["tile", "blank", "empty", "swap", "slide"]
        .iter()
        .any(|word| remark.to_lowercase().contains(word));
    rest.strip_prefix(')').filter(|_| is_same || explains)
}

/// The direction that `word` starts with, and the rest of the word.
pub(super) fn split_direction(word: &str) -> Option<(Move, &str)> {
    let after = |spelling: &str| {
        let (start, rest) = word.split_at_checked(spelling.len())?;
        start.eq_ignore_ascii_case(spelling).then_some(rest)
    };
    let step = of_letter(word.bytes().next()?.to_ascii_uppercase())?;
    Some((step, SPELLINGS[step as usize].into_iter().find_map(after)?))
}

/// The direction that has a capital initial.
#[inline]
pub(super) fn of_letter(letter: u8) -> Option<Move> {
    b"UDLR".iter().position(|&initial| initial == letter).map(Move::from_bits)
}

pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Whether a word is directions from end to end, perhaps with counts: `Up`, `RRD`, `R2D`.
pub(super) fn is_directions(mut word: &str) -> bool {
    while let Some((_, rest)) = split_direction(word) {
        word = split_digits(rest).1;
        if word.is_empty() {
            return true;
        }
    }
    false
}
