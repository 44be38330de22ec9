//! The strict parser of what a board displays as. It is all that parses without the feature `read`.

use super::names::quoted;
use crate::{Board, ReadError, ReadErrorKind, Size};

/// The board in `1 0 3/4 2 5`, or in `4x1:0,1,2,3`, which is how a single row displays.
fn board(text: &str) -> Result<Board, ReadError> {
    let invalid = |reason: String| ReadError {
        line: Some(1),
        kind: ReadErrorKind::Invalid,
        reason,
        remedy: None,
        json: None,
    };
    let number = |word: &str| {
        word.parse().map_err(|_| invalid(format!("{} is not a tile's number", quoted(word))))
    };
    let board = match text.trim().split_once(':') {
        Some((size, tiles)) => {
            let size = size.parse::<Size>().map_err(|error| invalid(error.to_string()))?;
            Board::new(size, tiles.split(',').map(number).collect::<Result<Vec<u16>, _>>()?)
        }
        None if !text.contains('/') => {
            return Err(invalid("rows must be parted by slashes".into()));
        }
        None => {
            let rows = text.split('/').map(|row| row.split_whitespace().map(number).collect());
            Board::from_rows(&rows.collect::<Result<Vec<Vec<u16>>, _>>()?)
        }
    };
    board.map_err(|error| invalid(error.to_string()))
}

/// Numbers between spaces, with 0 for the blank and slashes between rows: `1 0 3/4 2 5`.
#[cfg(not(feature = "read"))]
impl std::str::FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        board(text)
    }
}

/// `last`, `first`, `spiral`, or a board.
#[cfg(not(feature = "read"))]
impl std::str::FromStr for crate::Goal {
    type Err = crate::ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::STANDARD.iter().find(|goal| goal.to_string() == text.trim());
        named
            .map_or_else(|| board(text).map(Self::Board), |goal| Ok(goal.clone()))
            .map_err(|error| crate::ParseError::new(crate::ParseErrorKind::Goal, error.reason))
    }
}

#[test]
fn only_what_a_board_displays_as_is_parsed() {
    for text in ["1 0 3/4 2 5", "4x1:0,1,2,3", "2/0/1", "1x1:0"] {
        assert_eq!(board(text).unwrap().to_string(), text);
    }
    for text in ["", "1 0 3 2", "1 0/3", "1 x/3 2", "1 0/2 2", "10/32", "2x2:1,0,3"] {
        assert!(board(text).is_err(), "{text}");
    }
}
