//! Links to the web page, such as `https://.../#v=1&board=1,0/2,3&goal=last`.

use std::fmt;

use crate::quoted;
use crate::token::whole_number;

/// The fields of a link to the web page. `docs/web.md` has the format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The board, in any form of text.
    pub board: String,
    /// The goal's name, or a board.
    pub goal: Option<String>,
    /// The labels of the tiles from 1 on, which may be any text. Version 1 has none.
    pub labels: Option<Vec<String>>,
    /// The tiles whose cells in the goal do not matter. Version 1 has none.
    pub ignored: Vec<usize>,
}

/// Why a link cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    /// It has this version, which is not known.
    Version(String),
    /// It ignores this, which is not a tile's number.
    Ignored(String),
}

impl Link {
    /// The link that `text` is, if its fragment has a version and a board.
    pub fn find(text: &str) -> Option<Result<Self, LinkError>> {
        let (_, fragment) = text.trim().split_once('#').filter(|(_, it)| it.contains("board="))?;
        let fields = form_urlencoded::parse(fragment.as_bytes());
        let field =
            |key| fields.into_iter().find(|(name, _)| name == key).map(|(_, it)| it.into_owned());
        let (version, board, goal) = (field("v")?, field("board")?, field("goal"));
        let (labels, ignored) = match version.as_str() {
            "1" => (None, None),
            "2" => (field("labels"), field("ignore")),
            _ => return Some(Err(LinkError::Version(version))),
        };
        let labels = labels.map(|labels| labels.split(' ').map(String::from).collect());
        let number = |tile: &str| whole_number(tile).ok_or_else(|| LinkError::Ignored(tile.into()));
        let ignored = ignored.iter().flat_map(|tiles| tiles.split(',')).map(number);
        Some(ignored.collect::<Result<_, _>>().map(|ignored| Self { board, goal, labels, ignored }))
    }
}

/// The decoded fragment of any other site's address, where games keep their state.
pub(crate) fn fragment(text: &str) -> Option<String> {
    let (address, fragment) = text.trim().split_once('#')?;
    let is_address = address.contains("://") && !address.contains(' ');
    let (key, value) = form_urlencoded::parse(fragment.as_bytes()).last().filter(|_| is_address)?;
    Some(if value.is_empty() { key } else { value }.into_owned())
}

impl fmt::Display for LinkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(it) => write!(f, "links of version {} are not supported", quoted(it)),
            Self::Ignored(it) => write!(f, "the link ignores {}, which is no tile", quoted(it)),
        }
    }
}

impl std::error::Error for LinkError {}
