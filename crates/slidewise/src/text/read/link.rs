//! The labels and the ignored tiles of a link to the web page.

use rustc_hash::FxHashMap;
use slidewise_read::{self as read, Error, Grid, Link, LinkError, Tiles, Token};

use super::matching;
use crate::{Goal, Tile};

/// A board and its goal, which were read as numbers, with the link's labels and ignored tiles.
pub(super) fn labelled(link: &Link, tiles: &Tiles, goal: &Goal) -> Result<(Tiles, Goal), Error> {
    let (board, line) = (matching::in_natural_order(tiles)?, tiles.grid.line());
    let solved = goal.board(board.size()).map_err(|error| Error::at(line, error))?;
    let cells = board.size().cells();
    let lacks_labels = || Error::at(line, format!("the link needs {} labels", cells - 1));
    let tokens = tokens(link, cells).ok_or_else(lacks_labels)?;
    let mut wanted = tokens.clone();
    for &tile in &link.ignored {
        let is_absent = || Error::at(line, LinkError::Ignored(tile.to_string()));
        *wanted.get_mut(tile).ok_or_else(is_absent)? = Token::Any;
    }
    let grid = |order: &[Tile], tokens: &[Token]| {
        Grid::new(
            tiles.grid.size,
            order.iter().map(|tile| tokens[tile.index()].clone()).collect(),
            line,
        )
    };
    let goal = matching::goal(read::Goal::Grid(grid(solved.tiles(), &wanted)), None)?;
    Ok((Tiles::new(grid(board.tiles(), &tokens), None), goal))
}

/// The token of each tile from the blank on, unless the labels are too few or too many.
///
/// The page takes any text as a label. If one would not be read back as itself, as `?` or `01`
/// would not, each tile goes by the number of the first with its label.
fn tokens(link: &Link, cells: usize) -> Option<Vec<Token>> {
    let number = |index: usize| Token::Number(index as u32 + 1);
    let mut tokens = vec![Token::Blank];
    let Some(labels) = &link.labels else {
        tokens.extend((0..cells - 1).map(number));
        return Some(tokens);
    };
    let is_readable = |label: &String| {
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
    (tokens.len() == cells && !labels.iter().any(String::is_empty)).then_some(tokens)
}
