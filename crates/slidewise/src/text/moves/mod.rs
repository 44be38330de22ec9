//! Reads moves as people, programs and language models write them.
//!
//! A move is a direction, a tile's label, or both. Around the moves may stand the numbers of a
//! list, a title, their total, and the few words of "move the blank up". Anything else is refused.

mod error;
mod parser;
mod restated;
mod tokens;

pub use error::MovesError;
use parser::MoveReader;
use tokens::of_letter;

use crate::{Board, Move, Moves, Notation};

/// Whether a text has only capitals, white space, and counts from 1 to 255 after a capital.
fn is_capitals(text: &[u8]) -> bool {
    let is_count = |at: usize| match text[..=at] {
        [.., letter, b'1'..=b'9'] if of_letter(letter).is_some() => true,
        [.., letter, b'1'..=b'9', b'0'..=b'9'] if of_letter(letter).is_some() => true,
        [.., letter, b'1', b'0'..=b'9', b'0'..=b'9']
        | [.., letter, b'2', b'0'..=b'4', b'0'..=b'9']
        | [.., letter, b'2', b'5', b'0'..=b'5'] => of_letter(letter).is_some(),
        _ => false,
    };
    let is_plain = |(at, byte): (usize, &u8)| {
        of_letter(*byte).is_some() || byte.is_ascii_whitespace() || is_count(at)
    };
    text.iter().enumerate().all(is_plain)
}

/// The moves of such a text, in tile notation.
fn capitals(text: &[u8]) -> impl Iterator<Item = Move> {
    let push = move |(at, &byte): (usize, &u8)| {
        let step = of_letter(byte)?;
        let digits = text[at + 1..].iter().take_while(|digit| digit.is_ascii_digit());
        let count = digits.fold(0, |count, digit| count * 10 + usize::from(digit - b'0'));
        Some(std::iter::repeat_n(step, count.max(1)))
    };
    text.iter().enumerate().filter_map(push).flatten()
}

impl Notation {
    /// Reads moves that start from `board`. `R2 D`, `RRD`, `right, right, down` and a numbered list
    /// are the same. A direction that comes with its tile or with "blank", as in `2 up`, means the
    /// same in every notation, and so do `swap 0 and 2` and a list of the boards on the way.
    ///
    /// Bare directions mean the same on any board, so they are not checked here: [`Board::after`]
    /// names an illegal one. A tile that is named, by its [label](Board::labels), must be able to slide.
    pub fn read(self, board: &Board, text: &str) -> Result<Moves, MovesError> {
        // `collect` would ask the chained iterators for each move in turn, which is slower.
        let (mut moves, mut error) = (Vec::new(), None);
        self.read_each(board, text).for_each(|step| match step {
            Ok(step) => moves.push(step),
            Err(found) => error = Some(found),
        });
        error.map_or_else(|| Ok(moves.into()), Err)
    }

    /// As [`read`](Self::read), one move at a time and in
    /// constant memory. An error is the last item.
    pub fn read_each<'a>(
        self,
        board: &Board,
        text: &'a str,
    ) -> impl Iterator<Item = Result<Move, MovesError>> + use<'a> {
        // Programs write capitals, by the million. Those need none of the reader's rules.
        let is_plain = self != Self::Number && is_capitals(text.as_bytes());
        let letters = capitals(if is_plain { text } else { "" }.as_bytes());
        let restated = (!is_plain).then(|| restated::moves(self, board, text)).flatten();
        let mut reader =
            (!is_plain && restated.is_none()).then(|| Box::new(MoveReader::new(self, board, text)));
        let pushes = std::iter::from_fn(move || match reader.as_mut()?.next_push() {
            Ok(push) => push.map(|(step, count)| std::iter::repeat_n(Ok(step), count)),
            Err(error) => Some(std::iter::repeat_n(Err(reader.take()?.with_remedy(error)), 1)),
        });
        let letters =
            letters.map(move |step| Ok(if self == Self::Blank { step.opposite() } else { step }));
        letters.chain(restated.into_iter().flatten()).chain(pushes.flatten())
    }
}
