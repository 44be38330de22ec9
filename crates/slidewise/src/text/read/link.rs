//! Links to the web page, such as `https://.../#v=1&board=1,0/2,3&goal=last`. Version 2 adds labels
//! and ignored tiles. `docs/web.md` has the format.

use rustc_hash::FxHashMap;

use super::error::ReadError;
use super::grid::LabelGrid;
use super::matching;
use super::token::Token;
use crate::text::names::{quoted, whole_number};
use crate::{Goal, Tile};

/// The fields of a link, still as text.
pub(super) struct Link {
    pub board: String,
    pub goal: Option<String>,
    labels: Option<String>,
    ignored: Option<String>,
}

impl Link {
    /// The link that `text` is, if it is one.
    pub fn find(line: usize, text: &str) -> Option<Result<Self, ReadError>> {
        let (_, fragment) =
            text.trim().split_once('#').filter(|(_, rest)| rest.contains("board="))?;
        let field = |key| {
            let mut fields = form_urlencoded::parse(fragment.as_bytes());
            fields.find(|(name, _)| name == key).map(|(_, value)| value.into_owned())
        };
        let (version, board, goal) = (field("v")?, field("board")?, field("goal"));
        Some(match version.as_str() {
            "1" => Ok(Self { board, goal, labels: None, ignored: None }),
            "2" => Ok(Self { board, goal, labels: field("labels"), ignored: field("ignore") }),
            _ => Err(ReadError::unsupported(
                line,
                format!("links of version {} are not supported", quoted(&version)),
            )),
        })
    }

    /// Whether it has no labels and ignores no tiles.
    pub fn is_plain(&self) -> bool {
        self.labels.is_none() && self.ignored.is_none()
    }

    /// Its board and goal, which were read as numbers, with its labels and ignored tiles.
    pub fn labelled(
        &self,
        mut grid: LabelGrid,
        goal: &Goal,
    ) -> Result<(LabelGrid, Goal), ReadError> {
        let (board, line) = (grid.in_natural_order()?, grid.line());
        let solved = goal.board(board.size()).map_err(|error| ReadError::at(line, error))?;
        let cells = board.size().cells();
        let lacks_labels = || ReadError::at(line, format!("the link needs {} labels", cells - 1));
        let tokens = self.tokens(cells).ok_or_else(lacks_labels)?;
        let mut wanted = tokens.clone();
        for tile in self.ignored.iter().flat_map(|tiles| tiles.split(',')) {
            let is_absent = || {
                ReadError::at(line, format!("the link ignores {}, which is no tile", quoted(tile)))
            };
            *whole_number(tile).and_then(|tile| wanted.get_mut(tile)).ok_or_else(is_absent)? =
                Token::Any;
        }
        let cells_of = |tiles: &[Tile], tokens: &[Token]| {
            tiles.iter().map(|tile| tokens[tile.index()].clone()).collect()
        };
        let mut goal = grid.clone();
        (grid.cells, goal.cells) =
            (cells_of(board.tiles(), &tokens), cells_of(solved.tiles(), &wanted));
        Ok((grid, matching::goal(goal)?))
    }

    /// The token of each tile from the blank on, unless the labels are too few or too many.
    ///
    /// The page takes any text as a label. If one would not be read back as itself, as `?` or `01`
    /// would not, each tile goes by the number of the first with its label.
    fn tokens(&self, cells: usize) -> Option<Vec<Token>> {
        let number = |index: usize| Token::Number(index as u32 + 1);
        let mut tokens = vec![Token::Blank];
        let Some(labels) = &self.labels else {
            tokens.extend((0..cells - 1).map(number));
            return Some(tokens);
        };
        let labels: Vec<_> = labels.split(' ').collect();
        let is_readable = |label: &&str| {
            let token = Token::new(label, None);
            token.is_label() && token != Token::Number(0) && token.to_string() == *label
        };
        if labels.iter().all(is_readable) {
            tokens.extend(labels.iter().map(|label| Token::new(label, None)));
        } else {
            let mut firsts = FxHashMap::default();
            let first = |(index, label)| number(*firsts.entry(label).or_insert(index));
            tokens.extend(labels.iter().enumerate().map(first));
        }
        (tokens.len() == cells && !labels.contains(&"")).then_some(tokens)
    }
}
