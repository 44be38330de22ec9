//! The parser of moves in words. It plays them as it goes, since a tile's label says which move it is.

mod numbers;

use super::MovesError;
use super::tokens::{
    BLANKS, FILLERS, SWAPS, TITLES, Token, Tokens, is_any, is_directions, split_digits,
    split_direction,
};
use crate::text::names::{quoted, whole_number};
use crate::{Board, Move, Notation, Remedy, Size};

/// A longer word is a run of moves, so an error quotes it only from the fault on.
const LONGEST_WORD: usize = 12;
const EXPLAINS: &str = "this may only explain the move before it; part moves by commas";

/// What a direction is said of.
#[derive(Clone, Copy)]
enum MoveSubject<'a> {
    Unsaid,
    Blank,
    Tile(&'a str),
}

/// A move and the number of tiles that make it.
type Push = (Move, usize);

#[derive(Clone)]
pub(super) struct MoveReader<'a> {
    notation: Notation,
    /// The board before the moves.
    start: Board,
    text: &'a str,
    tokens: Tokens<'a>,
    /// The rest of a word of directions.
    run: &'a str,
    /// The text from the token at hand on.
    at: &'a str,
    /// The board so far, until a move is illegal.
    board: Option<Board>,
    /// Whether moves are in words, so that `→` only parts them.
    has_words: bool,
    /// Whether every number is that of an item in a list.
    is_numbered: bool,
    /// The number of the last item.
    item: usize,
    /// Whether the blank was the last subject, and so is that of bare directions.
    is_of_blank: bool,
    /// The direction that was written last, which an arrow may illustrate.
    written: Option<Move>,
    /// The text after the last move, if that was a direction without a subject.
    after_bare: Option<&'a str>,
    /// The total that the text states, and where.
    total: Option<(usize, &'a str)>,
    moves: usize,
    /// The moves so far where a push counts once, and the last of them.
    pushes: (usize, Option<Move>),
}

impl<'a> MoveReader<'a> {
    /// A reader that knows which numbers of the text are its total and its numbering.
    pub fn new(notation: Notation, board: &Board, text: &'a str) -> Self {
        Self::at_start(notation, board, text).past_total().with_numbering()
    }

    fn at_start(notation: Notation, board: &Board, text: &'a str) -> Self {
        let is_move = |(token, _)| matches!(token, Token::Word(word) if is_directions(word));
        let tokens = Tokens::new(text, board);
        Self {
            notation,
            start: board.clone(),
            text,
            run: "",
            at: text,
            board: Some(board.clone()),
            has_words: notation == Notation::Number || tokens.clone().any(is_move),
            tokens,
            is_numbered: false,
            item: 0,
            is_of_blank: false,
            written: None,
            after_bare: None,
            total: None,
            moves: 0,
            pushes: (0, None),
        }
    }

    fn read_to_end(mut self) -> Result<(), MovesError> {
        while self.next_push()?.is_some() {}
        Ok(())
    }

    /// Advises the other kind of notation, but only if the whole text can be read in it.
    pub fn with_remedy(&self, mut error: MovesError) -> MovesError {
        let notation =
            if self.notation == Notation::Number { Notation::Tile } else { Notation::Number };
        if let MovesError::Unreadable { remedy, .. } = &mut error {
            let other = Self::at_start(notation, &self.start, self.text).past_total();
            *remedy = other.read_to_end().is_ok().then_some(Remedy::Notation(notation));
        }
        error
    }

    /// The next move, with the number of tiles that make it.
    pub fn next_push(&mut self) -> Result<Option<Push>, MovesError> {
        let mut subject = MoveSubject::Unsaid;
        while self.run.is_empty() {
            let Some((token, at)) = self.tokens.next() else {
                return self.end(subject).map(|()| None);
            };
            self.at = at;
            match token {
                Token::Word(word) if is_any(word, SWAPS) && self.number_of(word).is_none() => {
                    return self.swap().map(Some);
                }
                Token::Word(word) => match self.word(word, subject)? {
                    MoveSubject::Tile(label)
                        if !self.is_direction_next() && self.run.is_empty() =>
                    {
                        return self.slide_tile(label, None).map(Some);
                    }
                    said => subject = said,
                },
                Token::Arrow(step)
                    if self.has_words
                        && self.written.take() == Some(step)
                        && !self.is_parting(step) => {}
                Token::Arrow(step)
                    if self.has_words
                        && self.is_parting(step)
                        && matches!(subject, MoveSubject::Unsaid) => {}
                Token::Arrow(step) if self.has_words && matches!(subject, MoveSubject::Unsaid) => {
                    return Err(self.unreadable(format!(
                        "the arrow for {step:?} stands among moves that are in words"
                    )));
                }
                Token::Arrow(step) => {
                    let count = self.count(true)?;
                    return self.push(subject, step, count).map(Some);
                }
                Token::Prime => {
                    return Err(self.unreadable(
                        "a prime (') is not a move here; write the opposite direction instead",
                    ));
                }
                Token::Other => {
                    return Err(self.not_a_move(at.split_whitespace().next().unwrap_or(at)));
                }
            }
        }
        self.at = &self.text[self.text.len() - self.tokens.rest().len() - self.run.len()..];
        let Some((step, rest)) = split_direction(self.run) else {
            return Err(self.not_a_move(self.run));
        };
        (self.run, self.written) = (rest, Some(step));
        let count = self.count(false)?;
        self.push(subject, step, count).map(Some)
    }

    /// Makes the move of `swap 0 and 2` or `swap tile 2 with the blank`, after its first word.
    fn swap(&mut self) -> Result<Push, MovesError> {
        self.start_move(false)?;
        let blank = self.start.labels().map_or("0", |labels| &labels[0]).to_owned();
        let is_blank = |word: &str| word == blank || is_any(word, BLANKS);
        let mut operands = self.tokens.by_ref().map(|(token, _)| token).filter(
            |token| !matches!(token, Token::Word(word) if is_any(word, FILLERS) || is_any(word, &["with"])),
        );
        let tile = match (operands.next(), operands.next()) {
            (Some(Token::Word(first)), Some(Token::Word(tile))) if is_blank(first) => Some(tile),
            (Some(Token::Word(tile)), Some(Token::Word(second))) if is_blank(second) => Some(tile),
            _ => None,
        };
        match tile.filter(|tile| self.number_of(tile).is_some()) {
            None => Err(self.unreadable("a swap must name the blank and one tile")),
            Some(_) if self.is_direction_next() => Err(self.unreadable(EXPLAINS)),
            Some(tile) => self.slide_tile(tile, None),
        }
    }

    /// Refuses a move with a subject that follows a bare direction in one phrase: `Up - tile 5 left`.
    fn start_move(&mut self, is_bare: bool) -> Result<(), MovesError> {
        let last_bare =
            std::mem::replace(&mut self.after_bare, is_bare.then_some(self.tokens.rest()));
        let is_parted =
            |rest: &str| rest[..rest.len() - self.at.len()].contains(['\n', '\r', ',', ';', '.']);
        if is_bare || last_bare.is_none_or(is_parted) {
            Ok(())
        } else {
            Err(self.unreadable(EXPLAINS))
        }
    }

    /// Whether an arrow only leads on to the next move.
    fn is_parting(&self, arrow: Move) -> bool {
        arrow == Move::Right && self.tokens.peek().is_some()
    }

    /// Takes a word, and returns the subject of the direction that follows. A word of directions
    /// becomes the `run`.
    fn word(
        &mut self,
        word: &'a str,
        subject: MoveSubject<'a>,
    ) -> Result<MoveSubject<'a>, MovesError> {
        let is_unsaid = matches!(subject, MoveSubject::Unsaid);
        let (digits, after_digits) = split_digits(word);
        let is_number = after_digits.is_empty();
        let before = &self.text[..self.text.len() - self.at.len()];
        if is_number && is_unsaid && self.numbers_a_step(word, before) {
            self.item = whole_number(word).unwrap_or_default();
            return Ok(subject);
        }
        let stands_apart = before.trim_end_matches([' ', '*']).ends_with([':', '=', '\n'])
            && self.tokens.peek_in_phrase().is_none()
            && self.notation != Notation::Number;
        if is_number && is_unsaid && (stands_apart || self.counts_moves()) {
            self.total = whole_number(word).map(|total| (total, self.at));
            return Ok(subject);
        }
        // Among letters, `d up` moves tile d.
        let is_label = is_unsaid && self.number_of(word).is_some();
        let is_spelled_next = || matches!(self.tokens.peek_in_phrase(), Some(Token::Word(next)) if next.len() > 1 && split_direction(next).is_some_and(|(_, rest)| rest.is_empty()));
        if is_label
            && (self.notation == Notation::Number
                || is_spelled_next()
                || (!is_directions(word) && self.is_direction_next()))
            && !before.ends_with(')')
        {
            Ok(MoveSubject::Tile(word))
        } else if is_any(word, BLANKS) || (word == "0" && is_unsaid && self.is_direction_next()) {
            Ok(MoveSubject::Blank)
        } else if is_any(word, FILLERS) || is_any(word, TITLES) {
            Ok(subject)
        } else if is_unsaid && is_directions(after_digits) && self.number_of(digits).is_some() {
            self.run = after_digits;
            Ok(MoveSubject::Tile(digits))
        } else if (is_unsaid && !self.is_of_blank && self.notation == Notation::Number)
            || (word.len() <= LONGEST_WORD
                && !is_directions(word)
                && !word.starts_with(['U', 'D', 'L', 'R']))
            || split_direction(word).is_none()
        {
            Err(self.not_a_move(word))
        } else {
            self.run = word;
            Ok(subject)
        }
    }

    /// Whether a direction follows in the same phrase, perhaps after words such as "to the".
    fn is_direction_next(&self) -> bool {
        let mut tokens = self.tokens.clone();
        let is_in_pair = self.text[..self.text.len() - self.at.len()].ends_with(['(', '[']);
        if is_in_pair && tokens.rest().starts_with(',') {
            return matches!(tokens.peek(), Some(Token::Word(word)) if is_directions(word) && self.number_of(word).is_none());
        }
        loop {
            match tokens.peek_in_phrase() {
                Some(Token::Word(word)) if is_any(word, FILLERS) => _ = tokens.next(),
                Some(Token::Word(word)) => {
                    let is_label =
                        self.notation == Notation::Number && self.number_of(word).is_some();
                    return is_directions(word) && !is_label;
                }
                // Among tiles' numbers, an arrow is a direction in `2→ 5↑`, but not in `2 → 5`.
                Some(Token::Arrow(step)) => {
                    let after = tokens.rest().strip_prefix('→');
                    let is_attached =
                        after.is_some_and(|after| !after.starts_with(char::is_alphanumeric));
                    return step != Move::Right || !self.has_words || is_attached;
                }
                _ => return false,
            }
        }
    }

    /// The repeat count after a direction: `R2`, `R x2` or `R*2`.
    fn count(&mut self, after_arrow: bool) -> Result<usize, MovesError> {
        let mut digits;
        (digits, self.run) = split_digits(
            self.run
                .strip_prefix(['x', '×'])
                .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
                .unwrap_or(self.run),
        );
        if digits.is_empty()
            && self.run.is_empty()
            && let Some(Token::Word(word)) = self.tokens.peek_in_phrase()
        {
            let rest = self.tokens.rest();
            let is_attached = rest.strip_prefix('*').is_some_and(|rest| rest.starts_with(word))
                || (after_arrow && rest.starts_with(word));
            let number = word.strip_prefix(['x', '×']).or(is_attached.then_some(word));
            if let Some(number) = number.filter(|number| whole_number(number).is_some()) {
                digits = number;
                self.tokens.next();
            }
        }
        match digits.parse() {
            _ if digits.is_empty() => Ok(1),
            Ok(count @ 1..Size::MAX_SIDE) => Ok(count),
            _ => Err(self.unreadable(format!(
                "the repeat count {} is not from 1 to {}",
                quoted(digits),
                Size::MAX_SIDE - 1
            ))),
        }
    }

    /// Makes the moves that a direction stands for.
    fn push(
        &mut self,
        subject: MoveSubject,
        direction: Move,
        count: usize,
    ) -> Result<Push, MovesError> {
        let is_bare = matches!(subject, MoveSubject::Unsaid);
        self.start_move(is_bare)?;
        self.is_of_blank = matches!(subject, MoveSubject::Blank) || (is_bare && self.is_of_blank);
        let step = match (subject, self.notation) {
            (MoveSubject::Tile(label), _) if count == 1 => {
                return self.slide_tile(label, Some(direction));
            }
            (MoveSubject::Tile(_), _) => {
                return Err(self.unreadable("a tile slides one cell, so it takes no repeat count"));
            }
            _ if self.is_of_blank => direction.opposite(),
            (_, Notation::Blank) => direction.opposite(),
            (_, Notation::Tile) => direction,
            (_, Notation::Number) => {
                return Err(self.unreadable("a direction stands without its tile"));
            }
        };
        Ok(self.make(step, count))
    }

    fn make(&mut self, step: Move, count: usize) -> Push {
        self.board.take_if(|board| (0..count).any(|_| board.slide(step).is_none()));
        self.moves += count;
        self.pushes = (self.pushes.0 + usize::from(self.pushes.1 != Some(step)), Some(step));
        (step, count)
    }

    /// Slides the tile that has a label. Several tiles may have it.
    fn slide_tile(&mut self, label: &str, direction: Option<Move>) -> Result<Push, MovesError> {
        let number = self.number_of(label).unwrap_or_default();
        // After an illegal move, the caller names that one.
        let Some(board) = &self.board else {
            return Ok(self.make(direction.unwrap_or(Move::Up), 1));
        };
        let has_label = |step: &Move| {
            board.mover(*step).is_some_and(|tile| match board.labels() {
                Some(labels) => labels[tile.index()] == labels[usize::from(number)],
                None => tile.number() == number,
            })
        };
        let ways = || Move::ALL.into_iter().filter(has_label);
        let mut allowed =
            ways().filter(|&step| direction.is_none_or(|direction| direction == step));
        match (allowed.next(), allowed.next()) {
            (Some(step), None) => Ok(self.make(step, 1)),
            (Some(_), Some(_)) => Err(self.unreadable(format!(
                "two tiles {} are next to the blank; add the direction",
                quoted(label)
            ))),
            (None, _) => Err(MovesError::Stuck {
                index: self.moves,
                number,
                label: label.into(),
                only_way: ways().next(),
            }),
        }
    }

    /// The number of a tile that has this label.
    fn number_of(&self, label: &str) -> Option<u16> {
        let value = whole_number(label);
        let Some(labels) = self.start.labels() else {
            return value
                .filter(|number| (1..self.start.size().cells()).contains(number))
                .map(|number| number as u16);
        };
        let plain = value.map(|value| value.to_string());
        let label = plain.as_deref().unwrap_or(label);
        // A tile is most often next to the blank, which spares a search of a large board's labels.
        let near =
            self.board.iter().flat_map(|board| Move::ALL.map(|step| board.mover(step))).flatten();
        let mut numbers = near.map(|tile| tile.index()).chain(1..labels.len());
        numbers.find(|&number| labels[number] == label).map(|number| number as u16)
    }

    fn end(&mut self, subject: MoveSubject) -> Result<(), MovesError> {
        match self.total.take() {
            _ if !matches!(subject, MoveSubject::Unsaid) => {
                Err(self.unreadable("the last move has no direction"))
            }
            Some((total, at)) if total != self.moves && total != self.pushes.0 => {
                self.at = at;
                Err(self.unreadable(format!(
                    "the total is given as {total}, but the moves are {}",
                    self.moves
                )))
            }
            _ => Ok(()),
        }
    }

    fn not_a_move(&self, word: &str) -> MovesError {
        self.unreadable(match self.notation {
            Notation::Number => {
                format!("{} is not a tile of this {} board", quoted(word), self.start.size())
            }
            _ => format!("{} is not U, D, L or R", quoted(word)),
        })
    }

    fn unreadable(&self, reason: impl ToString) -> MovesError {
        let offset = self.text[..self.text.len() - self.at.len()].chars().count();
        MovesError::Unreadable {
            index: self.moves,
            offset,
            reason: reason.to_string(),
            remedy: None,
        }
    }
}
