//! A grid as tiles around one blank, and the natural order of labels that numbers them.

use rustc_hash::FxHashMap;

use crate::token::{are_nearly_distinct, whole_number};
use crate::{Error, ErrorKind, Grid, Note, Remedy, Token, quoted};

/// The value of A as a digit.
const FIRST_LETTER: usize = 10;

/// The ways to label tiles that put them in an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// Whole numbers.
    Numbers,
    /// Digits that go on with letters, as hex digits do.
    Digits,
    /// Letters from A.
    Letters,
}

/// A grid whose blank has been found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    /// The grid, in which whatever stood for the blank is [`Token::Blank`].
    pub grid: Grid,
    /// The alphabet of its labels.
    pub alphabet: Alphabet,
    /// The number that stood for the blank. The tiles' numbers skip it.
    pub blank_number: Option<usize>,
    /// The token that the caller named for the blank, if the grid has none such.
    pub absent_blank: Option<String>,
    /// The value of the lowest label.
    first: usize,
}

impl Tiles {
    /// Finds the blank of a grid. `named` is the caller's token for it.
    pub fn new(mut grid: Grid, named: Option<&str>) -> Self {
        let (count, has) = (grid.cells.len(), |token| grid.cells.contains(&token));
        let has_zero = has(Token::Number(0));
        let has_other_blank = has_zero || has(Token::Blank) || has(Token::Empty);
        // Where an alphabet is long enough to reach X, X is one of its letters. A wall may stand for W.
        let has_w = has(Token::Letter('w')) || has(Token::Letter('W'));
        let runs_through_x = count >= 24 && (has_w || (has_other_blank && has(Token::Wall)));
        let has_numbers = grid.cells.iter().any(|token| token.number() > Some(0));
        let x_is_blank = !runs_through_x && (has_numbers || !has_other_blank);
        let is_mark =
            |it: &Token| matches!(it, Token::Blank | Token::Empty) || (x_is_blank && it.is_cross());
        let is_marked = grid.cells.iter().any(is_mark);
        // A rectangle without a blank may be a square that has lost the row with it.
        let highest_is_blank = !(is_marked || has_zero || has(Token::Any) || count == 1)
            && (grid.is_sized || grid.size.is_square())
            && has(Token::Number(count as u32));
        let blank_number = match named {
            _ if is_marked => named.and_then(whole_number),
            // A target needs no blank, so its 0 is a tile where another token is named for that.
            Some(_) if has(Token::Any) => None,
            _ => Some(if highest_is_blank { count } else { 0 }),
        };
        let number = blank_number.filter(|_| !is_marked).map(|it| Token::Number(it as u32));
        let is_blank = |cell: &&mut Token| is_mark(cell) || Some(&**cell) == number.as_ref();
        grid.cells.iter_mut().filter(is_blank).for_each(|cell| *cell = Token::Blank);
        grid.note = highest_is_blank.then_some(Note::HighestIsBlank(count)).or(grid.note);

        let has_letters = grid.cells.iter().any(|cell| matches!(cell, Token::Letter(_)));
        let lowest = usize::from(!grid.cells.contains(&Token::Number(0)));
        let (alphabet, first) = match grid.cells.iter().filter_map(Token::number).max() {
            None if has_letters => (Alphabet::Letters, FIRST_LETTER),
            Some(..FIRST_LETTER) if has_letters && count > FIRST_LETTER => {
                (Alphabet::Digits, lowest)
            }
            _ => (Alphabet::Numbers, lowest),
        };
        let absent_blank = named.filter(|_| !is_marked).map(String::from);
        Self { grid, alphabet, blank_number, absent_blank, first }
    }

    /// Whether a cell holds this token.
    pub fn has(&self, token: Token) -> bool {
        self.grid.cells.contains(&token)
    }

    /// The cells that hold a tile.
    pub fn labels(&self) -> impl Iterator<Item = &Token> + Clone {
        self.grid.cells.iter().filter(|it| !matches!(it, Token::Blank | Token::Any | Token::Wall))
    }

    /// The cells of `wanted` that are left when each of the grid's takes its like away.
    pub fn lacks<'a>(&self, wanted: &'a [Token]) -> Vec<&'a Token> {
        let mut counts = FxHashMap::<&Token, isize>::default();
        self.grid.cells.iter().for_each(|token| *counts.entry(token).or_default() += 1);
        let is_left =
            |token: &&'a Token| *counts.entry(*token).and_modify(|it| *it -= 1).or_insert(-1) < 0;
        wanted.iter().filter(|token| **token != Token::Any).filter(is_left).collect()
    }

    /// The number of a tile: 0 for the blank, and then from 1 in the order of the alphabet.
    fn rank(&self, token: &Token) -> Option<usize> {
        let value = match token {
            Token::Blank => return Some(0),
            _ if self.alphabet == Alphabet::Numbers => token.number()?,
            _ => token.digit()?,
        };
        Some((value - self.first).saturating_add(usize::from(!self.skips_blank_below(value))))
    }

    fn skips_blank_below(&self, value: usize) -> bool {
        self.blank_number.is_some_and(|blank| (self.first..value).contains(&blank))
    }

    /// What the text would call the tile of a rank.
    fn name(&self, rank: usize) -> String {
        let value =
            (rank + self.first + usize::from(self.skips_blank_below(rank + self.first))).max(1) - 1;
        let is_upper = self.labels().any(|label| matches!(label, Token::Letter('A'..='Z')));
        match char::from_digit(value as u32, 36).filter(|_| self.alphabet != Alphabet::Numbers) {
            _ if rank == 0 => {
                self.blank_number.map_or("the blank".into(), |it| format!("the blank ({it})"))
            }
            Some(digit) => if is_upper { digit.to_ascii_uppercase() } else { digit }.into(),
            None => value.to_string(),
        }
    }

    /// The cells, apart from walls, that are out of order, and the lowest rank that is missing.
    fn faults(&self) -> (Vec<usize>, usize) {
        let open = || self.grid.cells.iter().enumerate().filter(|(_, it)| **it != Token::Wall);
        let mut seen = vec![false; open().count()];
        let mut is_new = |rank| seen.get_mut(rank).is_some_and(|it| !std::mem::replace(it, true));
        let faults = open().filter(|(_, token)| !self.rank(token).is_some_and(&mut is_new));
        (faults.map(|(cell, _)| cell).collect(), seen.iter().take_while(|&&it| it).count())
    }

    /// Whether the cells, apart from walls, are the blank and the first labels of the alphabet.
    pub fn is_consecutive(&self) -> bool {
        self.absent_blank.is_none() && self.faults().0.is_empty()
    }

    /// The rank of each cell, and the label of each rank unless the text has just those numbers.
    pub fn in_natural_order(&self) -> Result<(Vec<u16>, Vec<String>), Error> {
        self.check_cells()?;
        let cells = &self.grid.cells;
        let rank = |cell| self.rank(&cells[cell]).ok_or_else(|| self.not_a_tile(cell));
        let ranks =
            (0..cells.len()).map(|cell| Ok(rank(cell)? as u16)).collect::<Result<Vec<_>, _>>()?;
        if !self.is_consecutive() {
            return Err(self.out_of_order());
        }
        let is_numbers = self.alphabet == Alphabet::Numbers;
        let skips = self.blank_number.is_some_and(|blank| (1..cells.len()).contains(&blank));
        // Digits that skip the blank's would not be read back as labels.
        if (is_numbers && self.first == 1 && !skips) || (!is_numbers && skips) {
            return Ok((ranks, Vec::new()));
        }
        let mut labels = vec![String::new(); cells.len()];
        cells.iter().zip(&ranks).for_each(|(it, &rank)| labels[usize::from(rank)] = it.to_string());
        let blank_number = self.blank_number.filter(|_| is_numbers);
        labels[0] = blank_number.map_or_else(|| self.blank_label(), |number| number.to_string());
        Ok((ranks, labels))
    }

    /// A name for the blank that no tile has.
    pub fn blank_label(&self) -> String {
        if self.has(Token::Number(0)) { "_" } else { "0" }.into()
    }

    /// Refuses cells that no board has, whatever its goal.
    pub fn check_cells(&self) -> Result<(), Error> {
        self.grid.check_is_start()?;
        self.check_labels()?;
        let Some(named) = &self.absent_blank else { return Ok(()) };
        Err(Error::at(
            self.grid.line(),
            format!("the blank, {}, is not on this board", quoted(named)),
        ))
    }

    /// Refuses walls, and words that cannot be labels.
    pub fn check_labels(&self) -> Result<(), Error> {
        let is_slip = |token: &Token| *token == Token::Wall || token.is_slip();
        self.grid.cells.iter().position(is_slip).map_or(Ok(()), |cell| Err(self.not_a_tile(cell)))
    }

    /// Refuses a grid that has several blanks, or none and no `?` to hold it.
    pub fn check_blank(&self) -> Result<(), Error> {
        let (cells, line) = (&self.grid.cells, self.grid.line());
        let highest = self.has(Token::Number(cells.len() as u32)).then(|| cells.len().to_string());
        match cells.iter().filter(|cell| **cell == Token::Blank).count() {
            0 if !self.has(Token::Any) => {
                Err(Error::at(line, "there is no blank").mended_by(Remedy::Blank(highest)))
            }
            0 | 1 => Ok(()),
            _ => Err(self.other_puzzle(line, "there are several blanks")),
        }
    }

    fn other_puzzle(&self, line: usize, reason: &str) -> Error {
        let puzzle = if are_nearly_distinct(self.labels()) { "tiles" } else { "blocks" };
        Error::new(ErrorKind::Unsupported, line, reason).mended_by(Remedy::Puzzle(puzzle))
    }

    pub(crate) fn not_a_tile(&self, cell: usize) -> Error {
        let (cells, line) = (&self.grid.cells, self.grid.line_of(cell));
        let (token, word) = (&cells[cell], cells[cell].to_string());
        let fault = match token {
            Token::Wall => "may be a wall, but the others are not consecutive tiles and one blank",
            _ if whole_number(&word).is_some() => "is too high for a tile",
            _ => "is neither a tile's number nor a blank",
        };
        let error = Error::at(line, format!("{} {fault}", quoted(&word)));
        error.mended_by(match cells.iter().filter(|token| !token.is_plain()).count() {
            1 if word.chars().count() <= 2 && !self.has(Token::Blank) => {
                Some(Remedy::Blank(Some(word)))
            }
            _ if *token == Token::Wall => self.other_puzzle(line, fault).remedy,
            others => (others * 2 > cells.len() && token.is_label()).then_some(Remedy::Goal),
        })
    }

    /// Names the first tile that is repeated or too high, and the first that is missing.
    fn out_of_order(&self) -> Error {
        let ((faults, lowest), size) = (self.faults(), self.grid.size);
        let (token, line) = (&self.grid.cells[faults[0]], self.grid.line_of(faults[0]));
        let (missing, is_repeated) = (self.name(lowest), self.rank(token) < Some(size.cells()));
        let is_letters = self.alphabet == Alphabet::Letters;
        let from = if self.first == 0 { " whose tiles run from 0" } else { "" };
        let reason = match (self.check_blank(), faults.len()) {
            (Err(error), 1) if lowest == 0 && !is_repeated => return error,
            (Err(error), 2..) if is_letters => return error,
            (_, 2..) if is_letters => {
                "these letters do not run on from A, so they need a goal that puts them in order"
                    .into()
            }
            _ if *token == Token::Blank => {
                let reason = format!("{} appears twice and {missing} is missing", self.name(0));
                return self.other_puzzle(line, &reason);
            }
            _ if is_repeated => format!("{token} appears twice and {missing} is missing"),
            _ => format!("{token} is too high for a {size} board{from}, and {missing} is missing"),
        };
        Error::at(line, reason).mended_by(is_letters.then_some(Remedy::Goal))
    }
}
