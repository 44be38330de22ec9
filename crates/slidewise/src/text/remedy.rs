//! The setting that would mend an error, for each front end to word in its own way.

use super::Notation;
use crate::{PuzzleKind, Size};

/// A setting that settles what some text means. Messages name no flag or keyword; a front end adds
/// this to them.
///
/// ```
/// let error = "4 1 2 5 0 3".parse::<slidewise::Board>().unwrap_err();
/// let remedy = error.remedy().unwrap();
/// assert_eq!(format!("--{} {}", remedy.setting(), remedy.value().unwrap()), "--size 3x2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Give the size of the board. It may be this one.
    Size(Option<Size>),
    /// Name the token that stands for the blank. It may be this one.
    Blank(Option<String>),
    /// Pick the columns that hold the board. They may be these.
    Columns(Option<String>),
    /// Give the goal as a board.
    Goal,
    /// Say that the goal is `last`, so that no board in the input is one.
    UsualGoal,
    /// Name the column or the key that holds the goal. It may be this one.
    GoalColumn(String),
    /// Name the rules of a puzzle with walls, several blanks or blocks. They may be these.
    Puzzle(PuzzleKind),
    /// Read the boards as start, goal, start, goal.
    Pairs,
    /// Read the moves in this notation.
    Notation(Notation),
}

impl Remedy {
    /// The setting's name, as a flag has it. A keyword has `_` for its `-`.
    pub fn setting(&self) -> &'static str {
        match self {
            Self::Size(_) => "size",
            Self::Blank(_) => "blank",
            Self::Columns(_) => "columns",
            Self::Goal | Self::UsualGoal => "goal",
            Self::GoalColumn(_) => "goal-column",
            Self::Puzzle(_) => "puzzle",
            Self::Pairs => "pairs",
            Self::Notation(_) => "notation",
        }
    }

    /// The likely value, if the text suggests one. It may quote the input.
    pub fn value(&self) -> Option<String> {
        match self {
            Self::Size(size) => size.map(|size| size.to_string()),
            Self::Blank(text) | Self::Columns(text) => text.clone(),
            Self::Goal | Self::Pairs => None,
            Self::UsualGoal => Some("last".into()),
            Self::GoalColumn(name) => Some(name.clone()),
            Self::Puzzle(kind) => Some(kind.to_string()),
            Self::Notation(notation) => Some(notation.to_string()),
        }
    }
}
