//! Spellings of moves that hold for a whole text or not at all: points of the compass, and a list
//! of the boards on the way.

use super::MovesError;
use super::tokens::{FILLERS, TITLES, Token, Tokens, is_any};
use crate::text::names::whole_number;
use crate::{Board, Move, Notation};

type MoveList = Vec<Result<Move, MovesError>>;

/// The moves of a text that is in one of these spellings.
pub(super) fn moves(notation: Notation, board: &Board, text: &str) -> Option<MoveList> {
    let letters = (notation != Notation::Number).then(|| compass_as_letters(board, text));
    match letters.flatten() {
        Some(letters) => Some(notation.read_each(board, &letters).collect()),
        #[cfg(feature = "read")]
        None => between_boards(board, text),
        #[cfg(not(feature = "read"))]
        None => None,
    }
}

/// The text with `U D L R` for `N S W E`, if all its directions are points of the compass.
fn compass_as_letters(board: &Board, text: &str) -> Option<String> {
    let letter = |point: char| "UDLR".chars().nth("NSWE".find(point.to_ascii_uppercase())?);
    let (mut letters, mut copied) = (String::new(), 0);
    for (token, at) in Tokens::new(text, board) {
        let Token::Word(word) = token else { return None };
        if whole_number(word).is_some() || is_any(word, FILLERS) || is_any(word, TITLES) {
            continue;
        }
        let is_name = is_any(word, &["north", "south", "west", "east"]);
        let points = if is_name { &word[..1] } else { word };
        // In small letters, "we" and "see" are words.
        let is_prose = points.len() > 1 && points.contains(char::is_lowercase);
        if is_prose || board.labels().is_some_and(|labels| labels.iter().any(|it| it == word)) {
            return None;
        }
        let start = text.len() - at.len();
        letters += &text[copied..start];
        letters += &points.chars().map(letter).collect::<Option<String>>()?;
        copied = start + word.len();
    }
    (copied > 0).then(|| letters + &text[copied..])
}

/// The moves from each board of a list to the next. The list may leave out the start.
#[cfg(feature = "read")]
fn between_boards(start: &Board, text: &str) -> Option<MoveList> {
    use crate::{ReadOptions, Reader};

    if text.len() < 2 * start.size().cells() {
        return None;
    }
    let mut options = ReadOptions::new().size(start.size());
    options.goal = start.own_labels().map(|_| start.clone().into());
    let (mut moves, mut board, mut count) = (Vec::new(), start.clone(), 0);
    for entry in Reader::with(text.as_bytes(), options) {
        let entry = entry.ok()?;
        count += 1;
        match push_between(&board, &entry.board) {
            _ if moves.last().is_some_and(Result::is_err) => {}
            Some((step, tiles)) => moves.extend(std::iter::repeat_n(Ok(step), tiles)),
            None if count == 1 && entry.board == board => {}
            None => {
                let before = text.split_inclusive('\n').take(entry.line - 1);
                moves.push(Err(MovesError::Unreadable {
                    index: moves.len(),
                    offset: before.map(|line| line.chars().count()).sum(),
                    reason: format!(
                        "the board on line {} is not one move from the board before it",
                        entry.line
                    ),
                    remedy: None,
                }));
            }
        }
        board = entry.board;
    }
    (count > 1).then_some(moves)
}

/// The direction and the number of the tiles that one push slides to make one board of another.
#[cfg(feature = "read")]
fn push_between(from: &Board, to: &Board) -> Option<(Move, usize)> {
    Move::ALL.into_iter().find_map(|step| {
        let mut board = from.clone();
        let reaches = |_| board.slide(step).map(|_| board.blank() == to.blank() && board == *to);
        Some((step, (0..).map_while(reaches).position(|is_reached| is_reached)? + 1))
    })
}
