//! A grid as tiles around one blank, and the natural order of labels that numbers them.

use rustc_hash::FxHashMap;

use crate::token::whole_number;
use crate::{Error, ErrorKind, Grid, Note, Remedy, Token, quoted};

/// The value of A as a digit.
const FIRST_LETTER: usize = 10;

/// A grid whose blank has been found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    /// The grid, in which whatever stood for the blank is [`Token::Blank`].
    pub grid: Grid,
    /// The number that stood for the blank. The tiles' numbers skip it.
    blank_number: Option<usize>,
    /// The token that the caller named for the blank, if the grid has none such.
    absent_blank: Option<String>,
}

/// The numbers of a grid's tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    /// For each cell, 0 for the blank or else the rank of its label, from 1.
    pub numbers: Vec<u16>,
    /// The label of each number. There are none if the text has just these numbers.
    pub labels: Vec<String>,
}

/// The ways to label tiles that put them in an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alphabet {
    Numbers,
    /// Digits that go on with letters, as hex digits do.
    Digits,
    Letters,
}

impl Tiles {
    /// Finds the blank of a grid. `named` is the caller's token for it.
    pub fn new(mut grid: Grid, named: Option<&str>) -> Self {
        let (cells, count) = (&grid.cells, grid.cells.len());
        let is_mark = |token: &Token| matches!(token, Token::Blank | Token::Empty);
        let has_zero = cells.contains(&Token::Number(0));
        let has_other_blank = has_zero || cells.iter().any(is_mark);
        // Where an alphabet is long enough to reach X, X is one of its letters. A wall may stand for W.
        let has_w = cells.iter().any(|it| matches!(it, Token::Letter('w' | 'W')));
        let runs_through_x =
            count >= 24 && (has_w || (has_other_blank && cells.contains(&Token::Wall)));
        let has_numbers = cells.iter().any(|token| matches!(token, Token::Number(1..)));
        let cross_is_blank = !runs_through_x && (has_numbers || !has_other_blank);
        let is_mark = |token: &Token| is_mark(token) || (cross_is_blank && token.is_cross());
        let is_marked = cells.iter().any(is_mark);
        // A rectangle without a blank may be a square that has lost the row with it.
        let highest_is_blank = !(is_marked || has_zero || cells.contains(&Token::Any))
            && count > 1
            && (grid.is_sized || grid.size.is_square())
            && cells.contains(&Token::Number(count as u32));
        let blank_number = match named {
            // A target needs no blank, so its 0 is a tile where another token is named for that.
            Some(_) if !is_marked && cells.contains(&Token::Any) => None,
            _ if !is_marked => Some(if highest_is_blank { count } else { 0 }),
            named => named.and_then(whole_number),
        };
        for cell in &mut grid.cells {
            if is_mark(cell)
                || (!is_marked && blank_number.is_some() && cell.number() == blank_number)
            {
                *cell = Token::Blank;
            }
        }
        if highest_is_blank {
            grid.note = Some(Note::HighestIsBlank(count));
        }
        Self { grid, blank_number, absent_blank: named.filter(|_| !is_marked).map(String::from) }
    }

    /// The same as a goal, which may write its blank in the usual way although boards do not.
    #[must_use]
    pub fn into_goal(self) -> Self {
        Self { absent_blank: None, ..self }
    }

    /// Whether 0 is a tile although no number has been named for the blank.
    pub fn has_unnamed_zero(&self) -> bool {
        self.blank_number.is_none() && self.grid.cells.contains(&Token::Number(0))
    }

    pub(crate) fn has_blank(&self) -> bool {
        self.grid.cells.contains(&Token::Blank)
    }

    /// The cells that hold a tile.
    pub fn labels(&self) -> impl Iterator<Item = &Token> + Clone {
        self.grid.cells.iter().filter(|it| !matches!(it, Token::Blank | Token::Any | Token::Wall))
    }

    /// Whether all labels are single letters.
    pub fn has_letters(&self) -> bool {
        self.alphabet() == Alphabet::Letters
    }

    /// Whether the labels are to be ordered as plain numbers.
    pub fn has_numbers(&self) -> bool {
        self.alphabet() == Alphabet::Numbers
    }

    pub(crate) fn alphabet(&self) -> Alphabet {
        let has_letters = self.labels().any(|label| matches!(label, Token::Letter(_)));
        match self.labels().filter_map(Token::number).max() {
            None if has_letters => Alphabet::Letters,
            Some(..FIRST_LETTER) if has_letters && self.grid.cells.len() > FIRST_LETTER => {
                Alphabet::Digits
            }
            _ => Alphabet::Numbers,
        }
    }

    /// The cells of `wanted` that are left when each of the grid's takes its like away.
    pub fn lacks<'a>(&self, wanted: &'a [Token]) -> Vec<&'a Token> {
        let mut counts = FxHashMap::<&Token, usize>::default();
        self.grid.cells.iter().for_each(|token| *counts.entry(token).or_default() += 1);
        let is_left = |token: &&'a Token| match counts.get_mut(*token) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => **token != Token::Any,
        };
        wanted.iter().filter(is_left).collect()
    }

    /// Whether the labels are consecutive in their alphabet, with one blank.
    pub(crate) fn is_natural(&self) -> bool {
        self.absent_blank.is_none() && self.are_consecutive(self.grid.cells.iter())
    }

    /// Whether some of the cells are the blank and the first labels of the alphabet, each once.
    pub(crate) fn are_consecutive<'a>(
        &self,
        mut cells: impl Iterator<Item = &'a Token> + Clone,
    ) -> bool {
        let (order, mut seen) = (LabelOrder::of(self), vec![false; cells.clone().count()]);
        let mut is_new =
            |rank| seen.get_mut(rank).is_some_and(|seen| !std::mem::replace(seen, true));
        cells.all(|token| order.rank(token).is_some_and(&mut is_new))
    }

    /// Numbers the tiles in the natural order of their labels.
    pub fn in_natural_order(&self) -> Result<Numbering, Error> {
        self.check_cells()?;
        let (order, cells) = (LabelOrder::of(self), &self.grid.cells);
        let ranks = cells.iter().enumerate().map(|(cell, token)| {
            let rank = order.rank(token).ok_or_else(|| self.not_a_tile(cell))?;
            Ok(u16::try_from(rank).unwrap_or(u16::MAX))
        });
        let numbers = ranks.collect::<Result<Vec<_>, Error>>()?;
        if !self.is_natural() {
            return Err(self.out_of_order(&order));
        }
        let is_numbers = order.alphabet == Alphabet::Numbers;
        let skips = self.blank_number.is_some_and(|blank| (1..cells.len()).contains(&blank));
        // Digits that skip the blank's would not be read back as labels.
        if (is_numbers && order.first == 1 && !skips) || (!is_numbers && skips) {
            return Ok(Numbering { numbers, labels: Vec::new() });
        }
        let mut labels = vec![String::new(); cells.len()];
        cells
            .iter()
            .zip(&numbers)
            .for_each(|(it, &rank)| labels[usize::from(rank)] = it.to_string());
        let blank_number = self.blank_number.filter(|_| is_numbers);
        labels[0] = blank_number.map_or_else(|| self.blank_label(), |number| number.to_string());
        Ok(Numbering { numbers, labels })
    }

    /// A name for the blank that no tile has.
    pub fn blank_label(&self) -> String {
        if self.grid.cells.contains(&Token::Number(0)) { "_" } else { "0" }.into()
    }

    /// Refuses cells that no board has, whatever its goal.
    pub fn check_cells(&self) -> Result<(), Error> {
        if let Some(cell) = self.grid.cells.iter().position(|token| *token == Token::Any) {
            let reason = "\"?\" is for a goal's cells that do not matter, not for a board";
            return Err(Error::at(self.grid.line_of(cell), reason));
        }
        self.check_labels()?;
        let Some(named) = &self.absent_blank else { return Ok(()) };
        let reason = format!("the blank, {}, is not on this board", quoted(named));
        Err(Error::at(self.grid.line(), reason))
    }

    /// Refuses walls, and words that cannot be labels.
    pub fn check_labels(&self) -> Result<(), Error> {
        let is_slip = |token: &Token| *token == Token::Wall || token.is_slip();
        self.grid.cells.iter().position(is_slip).map_or(Ok(()), |cell| Err(self.not_a_tile(cell)))
    }

    /// Refuses a grid that has several blanks, or none and no `?` to hold it.
    pub fn check_blank(&self) -> Result<(), Error> {
        match self.grid.cells.iter().filter(|cell| **cell == Token::Blank).count() {
            0 if !self.grid.cells.contains(&Token::Any) => Err(self.no_blank()),
            0 | 1 => Ok(()),
            _ => Err(self.several_blanks(self.grid.line(), "there are several blanks")),
        }
    }

    fn no_blank(&self) -> Error {
        let highest = Token::Number(self.grid.cells.len() as u32);
        let likely = self.grid.cells.contains(&highest).then(|| highest.to_string());
        Error::at(self.grid.line(), "there is no blank").mended_by(Remedy::Blank(likely))
    }

    fn several_blanks(&self, line: usize, reason: &str) -> Error {
        let puzzle = if self.has_repeats() { "blocks" } else { "tiles" };
        Error::new(ErrorKind::Unsupported, line, reason).mended_by(Remedy::Puzzle(puzzle))
    }

    fn has_repeats(&self) -> bool {
        !crate::token::are_nearly_distinct(self.labels())
    }

    pub(crate) fn not_a_tile(&self, cell: usize) -> Error {
        let (cells, line) = (&self.grid.cells, self.grid.line_of(cell));
        let (token, word) = (&cells[cell], cells[cell].to_string());
        let others = cells.iter().filter(|token| !token.is_plain()).count();
        let remedy = match token {
            _ if others == 1 && word.chars().count() <= 2 && !self.has_blank() => {
                Some(Remedy::Blank(Some(word.clone())))
            }
            Token::Wall => {
                Some(Remedy::Puzzle(if self.has_repeats() { "blocks" } else { "tiles" }))
            }
            _ if others * 2 > cells.len() && token.is_label() => Some(Remedy::Goal),
            _ => None,
        };
        let fault = match token {
            Token::Wall => "may be a wall, but the others are not consecutive tiles and one blank",
            _ if whole_number(&word).is_some() => "is too high for a tile",
            _ => "is neither a tile's number nor a blank",
        };
        Error::at(line, format!("{} {fault}", quoted(&word))).mended_by(remedy)
    }

    /// Names the first tile that is repeated or too high, and the first that is missing.
    fn out_of_order(&self, order: &LabelOrder) -> Error {
        let (cells, size) = (&self.grid.cells, self.grid.size);
        let (mut seen, mut faults) = (vec![false; cells.len()], Vec::new());
        for (cell, token) in cells.iter().enumerate() {
            match order.rank(token).and_then(|rank| seen.get_mut(rank)) {
                Some(seen) if !*seen => *seen = true,
                repeated => faults.push((cell, repeated.is_some())),
            }
        }
        let missing = order.name(seen.iter().take_while(|&&seen| seen).count());
        let (cell, is_repeated) = faults.first().copied().unwrap_or_default();
        let (token, line) = (&cells[cell], self.grid.line_of(cell));
        let is_letters = order.alphabet == Alphabet::Letters;
        let reason = match token {
            _ if !seen[0] && !is_repeated && faults.len() == 1 => return self.no_blank(),
            _ if is_letters && faults.len() > 1 && self.check_blank().is_err() => {
                return self.check_blank().expect_err("it has just failed");
            }
            _ if is_letters && faults.len() > 1 => {
                "these letters do not run on from A, so they need a goal that puts them in order"
                    .into()
            }
            Token::Blank => {
                let reason = format!("{} appears twice and {missing} is missing", order.name(0));
                return self.several_blanks(line, &reason);
            }
            _ if is_repeated => format!("{token} appears twice and {missing} is missing"),
            _ if order.first == 0 => format!(
                "{token} is too high for a {size} board whose tiles run from 0, and {missing} is missing"
            ),
            _ => format!("{token} is too high for a {size} board, and {missing} is missing"),
        };
        Error::at(line, reason).mended_by(is_letters.then_some(Remedy::Goal))
    }
}

/// How a grid's labels map to the tiles' numbers, which are 0 for the blank and run on from 1.
struct LabelOrder {
    alphabet: Alphabet,
    /// The value of the lowest label.
    first: usize,
    /// The number that stands for the blank.
    blank: Option<usize>,
    is_upper: bool,
}

impl LabelOrder {
    fn of(tiles: &Tiles) -> Self {
        let alphabet = tiles.alphabet();
        let first = match alphabet {
            Alphabet::Letters => FIRST_LETTER,
            _ => usize::from(!tiles.grid.cells.contains(&Token::Number(0))),
        };
        let is_upper = tiles.labels().any(|label| matches!(label, Token::Letter('A'..='Z')));
        Self { alphabet, first, blank: tiles.blank_number, is_upper }
    }

    fn skips_blank_below(&self, value: usize) -> bool {
        self.blank.is_some_and(|blank| (self.first..value).contains(&blank))
    }

    fn rank(&self, token: &Token) -> Option<usize> {
        let value = match token {
            Token::Blank => return Some(0),
            _ if self.alphabet == Alphabet::Numbers => token.number()?,
            _ => token.digit()?,
        };
        Some((value - self.first).saturating_add(usize::from(!self.skips_blank_below(value))))
    }

    /// What the text would call the tile of a rank.
    fn name(&self, rank: usize) -> String {
        if rank == 0 {
            return self.blank.map_or("the blank".into(), |blank| format!("the blank ({blank})"));
        }
        let value = rank - 1 + self.first;
        let value = value + usize::from(self.skips_blank_below(value + 1));
        match char::from_digit(value as u32, 36).filter(|_| self.alphabet != Alphabet::Numbers) {
            Some(digit) if self.is_upper => digit.to_ascii_uppercase().into(),
            Some(digit) => digit.into(),
            None => value.to_string(),
        }
    }
}
