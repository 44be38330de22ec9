//! The names of the techniques.

use std::fmt;
use std::str::FromStr;

/// One of the few things that a learner has to know. It displays as its name, such as `row-end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// Lead the blank round a tile and slide it one cell nearer to its home, again and again.
    Walk,
    /// Park the last two tiles of a row one behind the other, and turn them in together.
    RowEnd,
    /// Part two such tiles that are the wrong way round in the corner.
    Corner,
    /// Solve a column of the last two rows, as the end of a row on its side.
    LastRows,
    /// Turn the last three tiles.
    LastSquare,
}

impl Technique {
    /// Every technique, in the order in which a learner meets them.
    pub const ALL: &[Self] =
        &[Self::Walk, Self::RowEnd, Self::Corner, Self::LastRows, Self::LastSquare];

    /// Its name for programs, such as `row-end`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::RowEnd => "row-end",
            Self::Corner => "corner",
            Self::LastRows => "last-rows",
            Self::LastSquare => "last-square",
        }
    }

    /// Its name for people, such as `End of a row`.
    pub fn title(self) -> &'static str {
        match self {
            Self::Walk => "Walk a tile",
            Self::RowEnd => "End of a row",
            Self::Corner => "Out of the corner",
            Self::LastRows => "Last two rows",
            Self::LastSquare => "Last square",
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Some text is not the name of a [`Technique`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a technique: use walk, row-end, corner, last-rows or last-square")]
pub struct UnknownTechnique(String);

impl FromStr for Technique {
    type Err = UnknownTechnique;

    fn from_str(text: &str) -> Result<Self, UnknownTechnique> {
        let found = Self::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| UnknownTechnique(text.into()))
    }
}
