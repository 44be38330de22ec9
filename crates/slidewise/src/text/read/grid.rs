//! A rectangle of people's labels, before it is known to be a board, and the natural order of
//! labels that makes it one.

use super::error::{Note, ReadError};
use super::row::Row;
use super::token::Token;
use crate::text::names::{quoted, whole_number};
use crate::{Board, Remedy, Size, Tile};

/// A label, the blank or `?` for each cell. Labels may be anything, and may repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct LabelGrid {
    pub size: Size,
    /// In reading order. Whatever stood for the blank is `Token::Blank`, and none is empty.
    pub cells: Vec<Token>,
    /// The line of each row, or the only line.
    lines: Vec<usize>,
    /// The number that stood for the blank. The tiles' numbers skip it.
    blank_number: Option<usize>,
    /// The token that the caller named for the blank, if the grid has none such.
    absent_blank: Option<String>,
    pub note: Option<Note>,
}

/// The ways to label tiles that put them in an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alphabet {
    Numbers,
    /// Digits that go on with letters, as hex digits do.
    Digits,
    Letters,
}

/// The value of A as a digit.
const FIRST_LETTER: usize = 10;

impl LabelGrid {
    /// The grid of the tokens in `rows`, which fill `size`. `named` is the caller's blank.
    pub fn new(size: Size, rows: &[Row], named: Option<&str>) -> Self {
        let mut cells: Vec<_> = rows.iter().flat_map(|row| &row.tokens).cloned().collect();
        let is_mark = |token: &Token| matches!(token, Token::Blank | Token::Empty);
        let has_numbers = cells.iter().any(|token| matches!(token, Token::Number(1..)));
        let has_zero = cells.contains(&Token::Number(0));
        let cross_is_blank = has_numbers || !(has_zero || cells.iter().any(is_mark));
        let is_mark = |token: &Token| is_mark(token) || (cross_is_blank && token.is_cross());
        let is_marked = cells.iter().any(is_mark);
        // A lone 1 is far likelier to be a stray header than a board.
        let ends_with_blank = !has_zero
            && cells.len() > 1
            && cells.contains(&Token::Number(cells.len() as u32))
            && !cells.contains(&Token::Any);
        let blank_number = match named {
            // A target needs no blank, so its 0 is a tile where another token is named for that.
            Some(_) if !is_marked && cells.contains(&Token::Any) => None,
            _ if !is_marked => Some(if ends_with_blank { cells.len() } else { 0 }),
            named => named.and_then(whole_number),
        };
        for cell in &mut cells {
            if is_mark(cell)
                || (!is_marked && blank_number.is_some() && cell.number() == blank_number)
            {
                *cell = Token::Blank;
            }
        }
        let lines = rows.iter().map(|row| row.line).collect();
        let absent_blank = named.filter(|_| !is_marked).map(String::from);
        Self { size, cells, lines, blank_number, absent_blank, note: None }
    }

    pub fn of_board(line: usize, board: &Board) -> Self {
        let token = |&tile: &Tile| match board.own_labels() {
            Some(_) if tile.is_blank() => Token::Blank,
            Some(labels) => Token::new(&labels[tile.index()], None),
            None => Token::Number(tile.number().into()),
        };
        Self::new(board.size(), &[Row::of_tokens(line, board.tiles().iter().map(token))], None)
    }

    /// The line on which the grid starts.
    pub fn line(&self) -> usize {
        self.lines[0]
    }

    pub fn line_of(&self, cell: usize) -> usize {
        *self.lines.get(cell / self.size.width()).unwrap_or(&self.lines[0])
    }

    /// The same grid, found within one line of a larger text.
    pub fn on_line(self, line: usize) -> Self {
        Self { lines: vec![line], ..self }
    }

    /// The grid as a goal, which may write its blank in the usual way although boards do not.
    pub fn into_goal(self) -> Self {
        Self { absent_blank: None, ..self }
    }

    /// Whether 0 is a tile although no number has been named for the blank.
    pub fn has_unnamed_zero(&self) -> bool {
        self.blank_number.is_none() && self.cells.contains(&Token::Number(0))
    }

    /// The cells that hold a tile.
    pub fn labels(&self) -> impl Iterator<Item = &Token> + Clone {
        self.cells.iter().filter(|token| !matches!(token, Token::Blank | Token::Any))
    }

    pub fn alphabet(&self) -> Alphabet {
        let has_letters = self.labels().any(|label| matches!(label, Token::Letter(_)));
        let highest = self.labels().filter_map(Token::number).max();
        match highest {
            None if has_letters => Alphabet::Letters,
            Some(..FIRST_LETTER) if has_letters && self.cells.len() > FIRST_LETTER => {
                Alphabet::Digits
            }
            _ => Alphabet::Numbers,
        }
    }

    /// Whether the labels are consecutive in their alphabet, with one blank.
    pub fn is_natural(&self) -> bool {
        let (order, mut seen) = (LabelOrder::of(self), vec![false; self.cells.len()]);
        let mut is_new =
            |rank| seen.get_mut(rank).is_some_and(|seen| !std::mem::replace(seen, true));
        self.absent_blank.is_none()
            && self.cells.iter().all(|token| order.rank(token).is_some_and(&mut is_new))
    }

    /// The board whose tiles are numbered in the natural order of their labels.
    pub fn in_natural_order(&self) -> Result<Board, ReadError> {
        self.check_cells()?;
        let order = LabelOrder::of(self);
        let ranks = self.cells.iter().enumerate().map(|(cell, token)| {
            let rank = order.rank(token).ok_or_else(|| self.not_a_tile(cell))?;
            Ok(u16::try_from(rank).unwrap_or(u16::MAX))
        });
        let ranks = ranks.collect::<Result<Vec<_>, _>>()?;
        if !self.is_natural() {
            return Err(self.out_of_order(&order));
        }
        let board =
            Board::new(self.size, ranks).map_err(|error| ReadError::at(self.line(), error))?;
        let is_numbers = order.alphabet == Alphabet::Numbers;
        let skipped = self.blank_number.filter(|&blank| (1..self.cells.len()).contains(&blank));
        if is_numbers && order.first == 1 && skipped.is_none() {
            return Ok(board);
        }
        let mut labels: Vec<_> = self.labels().collect();
        tiny_sort::stable::sort_by_key(&mut labels, |label| order.rank(label));
        Ok(self.labelled(board, labels, self.blank_number.filter(|_| is_numbers)))
    }

    /// Gives `board` the labels of its tiles from 1 on. The blank keeps a `number` that it had, or
    /// gets a name that no tile has.
    pub fn labelled<'a>(
        &self,
        board: Board,
        tiles: impl IntoIterator<Item = &'a Token>,
        number: Option<usize>,
    ) -> Board {
        let blank = match number {
            Some(number) => number.to_string(),
            None if self.cells.contains(&Token::Number(0)) => "_".into(),
            None => "0".into(),
        };
        board.with_labels(
            [blank].into_iter().chain(tiles.into_iter().map(Token::to_string)).collect(),
        )
    }

    /// Refuses cells that no board has, whatever its goal.
    pub fn check_cells(&self) -> Result<(), ReadError> {
        if let Some(cell) = self.cells.iter().position(|token| *token == Token::Any) {
            let reason = "\"?\" is for a goal's cells that do not matter, not for a board";
            return Err(ReadError::at(self.line_of(cell), reason));
        }
        self.check_labels()?;
        match &self.absent_blank {
            Some(named) => {
                let reason = format!("the blank, {}, is not on this board", quoted(named));
                Err(ReadError::at(self.line(), reason))
            }
            None => Ok(()),
        }
    }

    /// Refuses words that cannot be labels.
    pub fn check_labels(&self) -> Result<(), ReadError> {
        let is_slip = |token: &Token| matches!(token, Token::Word(_)) && !token.is_label();
        self.cells.iter().position(is_slip).map_or(Ok(()), |cell| Err(self.not_a_tile(cell)))
    }

    fn not_a_tile(&self, cell: usize) -> ReadError {
        let (token, line) = (&self.cells[cell], self.line_of(cell));
        let others = self.cells.iter().filter(|token| !token.is_plain()).count();
        let remedy = match token {
            _ if others == 1
                && token.to_string().chars().count() <= 2
                && !self.cells.contains(&Token::Blank) =>
            {
                Some(Remedy::Blank(Some(token.to_string())))
            }
            _ if others * 2 > self.cells.len() && token.is_label() => Some(Remedy::Goal),
            _ => None,
        };
        not_a_tile(line, token).mended_by(remedy)
    }

    /// Names the first tile that is repeated or too high, and the first that is missing.
    fn out_of_order(&self, order: &LabelOrder) -> ReadError {
        let (mut seen, mut fault) = (vec![false; self.cells.len()], None);
        for (cell, token) in self.cells.iter().enumerate() {
            match order.rank(token).and_then(|rank| seen.get_mut(rank)) {
                Some(seen) if !*seen => *seen = true,
                repeated => fault = fault.or(Some((cell, repeated.is_some()))),
            }
        }
        let missing = order.name(seen.iter().take_while(|&&seen| seen).count());
        let (cell, is_repeated) = fault.unwrap_or_default();
        let (token, line, size) = (&self.cells[cell], self.line_of(cell), self.size);
        let reason = match token {
            Token::Blank => {
                let reason = format!(
                    "{} appears twice and {missing} is missing; several blanks are not supported",
                    order.name(0)
                );
                return ReadError::unsupported(line, reason);
            }
            _ if is_repeated => format!("{token} appears twice and {missing} is missing"),
            _ if order.first == 0 => format!(
                "{token} is too high for a {size} board whose tiles run from 0, and {missing} is missing"
            ),
            _ => format!("{token} is too high for a {size} board, and {missing} is missing"),
        };
        ReadError::at(line, reason)
            .mended_by((order.alphabet == Alphabet::Letters).then_some(Remedy::Goal))
    }
}

pub(super) fn not_a_tile(line: usize, token: &Token) -> ReadError {
    let word = token.to_string();
    match whole_number(&word) {
        _ if *token == Token::hash() => walls(line),
        Some(_) => ReadError::at(line, format!("{} is too high for a tile", quoted(&word))),
        None => {
            ReadError::at(line, format!("{} is neither a tile's number nor a blank", quoted(&word)))
        }
    }
}

pub(super) fn walls(line: usize) -> ReadError {
    ReadError::unsupported(line, "\"#\" stands in a cell, but walls are not supported")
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
    fn of(grid: &LabelGrid) -> Self {
        let alphabet = grid.alphabet();
        let first = match alphabet {
            Alphabet::Letters => FIRST_LETTER,
            _ => usize::from(!grid.cells.contains(&Token::Number(0))),
        };
        let is_upper = grid.labels().any(|label| matches!(label, Token::Letter('A'..='Z')));
        Self { alphabet, first, blank: grid.blank_number, is_upper }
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
