//! The finder for lists of cells in brackets, in whatever code surrounds them.
//!
//! The text becomes a tree of lists, each with the words before it as its name. A list of cells, or
//! of lists of cells, is a grid. Any other list is code, and is searched for grids.

use super::line::{self, Part};
use super::names::Name;
use super::one_line::either_order;
use super::row::Row;
use crate::grid::GridResult;
use crate::options::Hints;
use crate::token::{are_nearly_distinct, count_on, has_word, numbers_in, repeats, whole_number};
use crate::{Error, ErrorKind, Grid, Size, Token};

const MAX_DEPTH: usize = 8;
const OUTSIDE_ROWS: &str = "some tiles are outside the rows in these brackets";
pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];

#[derive(Debug)]
enum Item<'a> {
    Cell(&'a str),
    /// A string in quotes: a cell, a row or a board.
    Quoted(&'a str),
    /// `;`, `/` or `|` between rows.
    Break,
    List(List<'a>),
}

#[derive(Debug, Default)]
struct List<'a> {
    /// The text between the item before it and its bracket.
    name: &'a str,
    line: usize,
    /// Whether it is the arguments of a call, and not a literal.
    is_call: bool,
    items: Vec<Item<'a>>,
}

/// How many lists a line leaves open, of those that can hold cells: not the block of a function,
/// and not the mouth of a smiley.
pub(super) fn open_lists(text: &str, mut depth: usize) -> usize {
    for (at, c) in text.char_indices() {
        if CLOSERS.contains(&c) {
            depth = depth.saturating_sub(1);
        } else if OPENERS.contains(&c) && (depth > 0 || opens_list(&text[..at], c, &text[at + 1..]))
        {
            depth += 1;
        }
    }
    depth
}

/// Whether a text is one list, or assigns one. Its boards are then a batch, and not two arguments.
pub(super) fn is_one_list(text: &str) -> bool {
    let value = text.rsplit('=').next().unwrap_or(text).trim();
    let mut scanner = Scanner { text: value, at: 0, line: 1 };
    value.starts_with(['[', '{'])
        && scanner.list("", 1).is_ok()
        && !scanner.rest().contains(OPENERS)
}

fn opens_list(before: &str, opener: char, after: &str) -> bool {
    let has_cells =
        after.trim_start().starts_with(|c: char| c.is_ascii_digit() || OPENERS.contains(&c));
    let is_assigned = before.trim_end().ends_with(['=', ']']) || before.trim().is_empty();
    let is_call = before.ends_with(char::is_alphanumeric) && after.trim().is_empty();
    opener == '['
        || has_cells
        || (opener == '(' && is_call)
        || (is_assigned && (opener == '{' || after.trim().is_empty()))
}

/// The names and grids in some text that starts on `line`. There are none if its brackets are prose.
pub(super) fn parts(line: usize, text: &str, hints: Hints<'_>) -> Vec<Part> {
    if !text.contains(OPENERS) {
        return Vec::new();
    }
    let mut finder = Finder { parts: Vec::new(), hints };
    let (mut scanner, mut name_start) = (Scanner { text, at: 0, line }, 0);
    while let Some(start) = text[scanner.at..].find(OPENERS).map(|offset| scanner.at + offset) {
        scanner.advance(start - scanner.at);
        let mut group = match scanner.group() {
            Ok(group) => group,
            Err(error) => return vec![Part::Grid(Err(error))],
        };
        group.name = &text[name_start..start];
        let is_alone = text[scanner.at..].trim_matches([' ', ',', ';', '\t']).is_empty()
            && scanner.line == line;
        let found = finder.parts.len();
        match finder.as_row(&group).filter(|_| is_alone && found == 0) {
            Some(parts) => return parts,
            None => finder.search(&group, ""),
        }
        name_start = if finder.parts.len() > found { scanner.at } else { name_start };
    }
    match &mut finder.parts[..] {
        [Part::Grid(Ok(grid))] | [Part::Name(_), Part::Grid(Ok(grid))] if hints.accepts(grid) => {
            check_numbers_around(grid, text)
                .map_or_else(|error| vec![Part::Grid(Err(error))], |()| finder.parts)
        }
        [] if text.trim_start().starts_with('[') && !has_word(text) => {
            let has_tiles = text.contains(char::is_alphanumeric);
            let error = Error::at(
                line,
                if has_tiles { OUTSIDE_ROWS } else { "the brackets hold no tiles" },
            );
            vec![Part::Grid(Err(error))]
        }
        _ => finder.parts,
    }
}

/// Refuses a grid if the other numbers in its text are more of its tiles, or give it another shape.
fn check_numbers_around(grid: &Grid, text: &str) -> Result<(), Error> {
    let (cells, numbers) = (grid.cells.len(), numbers_in(text).collect::<Vec<_>>());
    let is_other_shape = |sides: &&[usize; 2]| {
        sides[0].saturating_mul(sides[1]) == cells
            && !sides.contains(&grid.size.width)
            && !sides.contains(&1)
    };
    let ends = [numbers.first_chunk(), numbers.last_chunk()].into_iter().flatten();
    match ends.filter(|_| numbers.len() >= cells + 2 && !grid.is_sized).find(is_other_shape) {
        Some(&[first, second]) => Err(either_order(grid.line(), first, second)),
        None if count_on(cells, numbers.iter().copied()) => {
            Err(Error::at(grid.line(), OUTSIDE_ROWS))
        }
        None => Ok(()),
    }
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    line: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn advance(&mut self, bytes: usize) {
        self.line += self.rest()[..bytes].matches('\n').count();
        self.at += bytes;
    }

    /// The lists that follow each other with only commas and spaces between: `[4,1,2],[5,0,3]`.
    fn group(&mut self) -> Result<List<'a>, Error> {
        let mut group = List { line: self.line, is_call: true, ..List::default() };
        loop {
            group.items.push(Item::List(self.list("", 1)?));
            let next = self.rest().trim_start_matches([' ', ',', '\t', '"']);
            if !next.starts_with(OPENERS) {
                break;
            }
            self.advance(self.rest().len() - next.len());
        }
        // The brackets of `new int[][] {...}` belong to its type.
        let is_long = |item: &Item<'_>| matches!(item, Item::List(list) if list.items.len() > 1);
        if group.items.last().is_some_and(is_long) {
            group.items.retain(|item| !matches!(item, Item::List(list) if list.items.is_empty()));
        }
        Ok(group)
    }

    /// The list whose opening bracket is next.
    fn list(&mut self, name: &'a str, depth: usize) -> Result<List<'a>, Error> {
        if depth > MAX_DEPTH {
            let reason = format!("brackets are nested more than {MAX_DEPTH} deep");
            return Err(Error::new(ErrorKind::TooLarge, self.line, reason));
        }
        let is_call =
            self.rest().starts_with('(') && self.text[..self.at].ends_with(char::is_alphanumeric);
        let mut list = List { name, line: self.line, is_call, items: Vec::new() };
        self.advance(1);
        // Where the words start that would name a list, and how many items came before them.
        let (mut words, mut expects_item) = (None, true);
        while let Some(c) = self.rest().chars().next() {
            let (rest, start) = (self.rest(), self.at);
            let string =
                rest.strip_prefix(['"', '\'']).and_then(|after| Some(after.split_once(c)?.0));
            let string =
                string.filter(|inner| !inner.contains('\n') && !inner.starts_with(OPENERS));
            let length = match c {
                _ if CLOSERS.contains(&c) => {
                    self.advance(1);
                    return Ok(list);
                }
                _ if OPENERS.contains(&c) => {
                    let (from, kept) = words.unwrap_or((start, list.items.len()));
                    let inner = self.list(&self.text[from..start], depth + 1)?;
                    // The brackets of `int[]{...}` belong to the name.
                    if !(inner.items.is_empty()
                        && words.is_some()
                        && self.rest().trim_start().starts_with(OPENERS))
                    {
                        list.items.truncate(kept);
                        list.items.push(Item::List(inner));
                        words = None;
                    }
                    expects_item = false;
                    0
                }
                ',' | ';' | '/' | '|' => {
                    list.items.extend((c == ',' && expects_item).then_some(Item::Cell("")));
                    list.items.extend((c != ',').then_some(Item::Break));
                    (words, expects_item) = (None, true);
                    1
                }
                // What is named is no cell: `dtype=uint8`, `"size": 3`.
                ':' | '=' => {
                    let kept = words.map_or(list.items.len().saturating_sub(1), |(_, kept)| kept);
                    list.items.truncate(kept);
                    words = Some((words.map_or(start, |(from, _)| from), kept));
                    let value = &rest[..rest
                        .find([',', ';', '\n', '[', '(', '{', ']', ')', '}'])
                        .unwrap_or(rest.len())];
                    if value.contains(['"', '\'']) { 1 } else { value.len() }
                }
                _ if string.is_some() => {
                    let inner = string.unwrap_or_default();
                    let is_key = rest[inner.len() + 2..].trim_start().starts_with([':', '=']);
                    words = words.or(is_key.then_some((start, list.items.len())));
                    list.items.push(match words {
                        Some((from, _)) if !is_key => Item::List(List {
                            name: &self.text[from..start],
                            line: self.line,
                            is_call: true,
                            items: vec![Item::Quoted(inner)],
                        }),
                        _ => Item::Quoted(inner),
                    });
                    expects_item = false;
                    inner.len() + 2
                }
                _ if c.is_whitespace() || "\"'&".contains(c) => c.len_utf8(),
                _ => {
                    let is_end = |c: char| c.is_whitespace() || ",;/|:=\"'[](){}".contains(c);
                    let word = &rest[..rest.find(is_end).unwrap_or(rest.len())];
                    let is_name = word.starts_with(|c: char| c.is_alphabetic() || c == '$');
                    words = is_name.then(|| words.unwrap_or((start, list.items.len())));
                    list.items.push(Item::Cell(word));
                    expects_item = false;
                    word.len()
                }
            };
            self.advance(length);
        }
        // Prose may leave a bracket open, but a list of cells must not.
        match list.items.iter().any(|item| {
            matches!(item, Item::Cell(word) if whole_number(word).is_some())
                || matches!(item, Item::List(_))
        }) {
            true => Err(Error::at(list.line, "a bracket is never closed")),
            false => Ok(list),
        }
    }
}

struct Finder<'a> {
    parts: Vec<Part>,
    hints: Hints<'a>,
}

/// The cells of a list, row by row, with the line of each.
type Rows = Vec<(usize, Vec<Token>)>;

impl Finder<'_> {
    /// A flat list that is alone on its line may be one row of a board.
    fn as_row(&self, group: &List<'_>) -> Option<Vec<Part>> {
        let name = Name::new(group.line, group.name);
        let list = match &group.items[..] {
            [Item::List(list)] => list,
            _ => group,
        };
        let [(line, cells)] = &self.rows(list)?[..] else { return None };
        let is_bare = group.name.trim().trim_start_matches('-').is_empty();
        let is_heading =
            name.is_row_number() || (group.name.trim_end().ends_with(':') && name.role.is_some());
        let row = Row::of_cells(*line, cells.clone());
        let is_board = cells.len() >= super::block::FLAT_BOARD
            && cells.iter().any(Token::may_be_blank)
            && self.hints.is_whole(cells);
        let name = (!is_bare).then_some(Part::Name(name));
        ((is_bare || is_heading)
            && !is_board
            && !cells.is_empty()
            && row.is_mostly_cells(self.hints))
        .then(|| name.into_iter().chain([Part::Row(row)]).collect())
    }

    /// The cell that an item is. Calls such as `np.int64(1)` are cells, and so is `[]` among cells.
    fn cell(&self, item: &Item<'_>, parent: &List<'_>) -> Option<Token> {
        match item {
            Item::Cell(word) => Some(self.hints.token(word)),
            Item::Quoted(text) => Some(self.hints.token(text.trim())),
            Item::List(list) => match &list.items[..] {
                [] if parent.items.len() > 1 => Some(Token::Empty),
                [item @ (Item::Cell(_) | Item::Quoted(_))]
                    if (list.is_call || parent.is_call) && parent.items.len() > 1 =>
                {
                    self.cell(item, list).filter(|token| {
                        !token.is_word() || token.is_label() && token.to_string().len() < 9
                    })
                }
                _ => None,
            },
            Item::Break => None,
        }
    }

    /// The rows of a list that holds only cells.
    fn rows(&self, list: &List<'_>) -> Option<Rows> {
        if let ([Item::List(inner)], true) = (&list.items[..], list.is_call) {
            return self.rows(inner);
        }
        if let Some(rows) = self.spelled_rows(list) {
            return Some(rows);
        }
        let row = |items: &[Item<'_>]| {
            Some((
                list.line,
                items.iter().map(|item| self.cell(item, list)).collect::<Option<Vec<_>>>()?,
            ))
        };
        let rows =
            list.items.split(|item| matches!(item, Item::Break)).filter(|items| !items.is_empty());
        let mut rows: Rows = rows.map(row).collect::<Option<_>>()?;
        // Prolog parts tiles with slashes, and OCaml with semicolons.
        if rows.iter().all(|(_, row)| row.len() == 1) {
            rows = vec![(list.line, rows.into_iter().flat_map(|(_, row)| row).collect())];
        }
        rows.iter().flat_map(|row| &row.1).any(|cell| *cell != Token::Empty).then_some(rows)
    }

    /// The rows of a list of strings that are rows: `["103", "425", "786"]`, `["1 0", "3 2"]`.
    fn spelled_rows(&self, list: &List<'_>) -> Option<Rows> {
        let row = |item: &Item<'_>| match item {
            Item::Quoted(text) if text.trim().len() > 2 && !text.contains('/') => {
                Some(Row::new(list.line, text, self.hints).cells)
            }
            _ => None,
        };
        let rows: Vec<_> = list.items.iter().map(row).collect::<Option<_>>()?;
        let has_blank = |item: &Item<'_>| matches!(item, Item::Quoted(text) if text.contains(|c: char| !c.is_alphabetic()));
        let is_rows = rows.len() > 1
            && list.items.iter().any(has_blank)
            && !self.are_boards(&rows[0], &rows[1]);
        is_rows.then(|| rows.into_iter().map(|row| (list.line, row)).collect())
    }

    /// Whether two flat lists are two boards, and not two rows of one.
    fn are_boards(&self, first: &[Token], second: &[Token]) -> bool {
        let is_board = |cells: &[Token]| {
            cells.len() >= 4 && cells.iter().any(Token::may_be_blank) && self.hints.is_whole(cells)
        };
        let is_damaged = |cells: &[Token]| cells.len() >= 7 && are_nearly_distinct(cells.iter());
        (is_board(first) || is_damaged(first))
            && (is_board(second) || is_damaged(second))
            && repeats(first.iter(), second)
    }

    /// The rows of a list whose items are all rows.
    fn nested_rows(&self, list: &List<'_>) -> Option<Rows> {
        let row = |item: &Item<'_>| match item {
            Item::List(inner) if !inner.name.contains([':', '=']) => {
                self.rows(inner).filter(|rows| rows.len() == 1)?.pop()
            }
            _ => None,
        };
        let rows = list.items.iter().filter(|item| !matches!(item, Item::Break)).map(row);
        let rows: Rows = rows.collect::<Option<_>>()?;
        match &rows[..] {
            [] => None,
            [first, second, ..] if self.are_boards(&first.1, &second.1) => None,
            [_] if list.is_call
                || matches!(&list.items[0], Item::List(it) if !it.name.is_empty()) =>
            {
                None
            }
            _ => Some(rows),
        }
    }

    /// Adds the grids in a list. `outer` is the name of the lists around it.
    fn search(&mut self, list: &List<'_>, outer: &str) {
        let name = [outer, list.name].concat();
        let has_board = |item: &Item<'_>| matches!(item, Item::Quoted(text) if crate::fields::cell_count(text) >= 4);
        let strings = list.items.iter().any(has_board) && self.spelled_rows(list).is_none();
        let is_wrapper = list.is_call && matches!(list.items[..], [Item::List(_)]);
        let grid =
            match (self.rows(list).filter(|_| !strings && !is_wrapper), self.nested_rows(list)) {
                (Some(rows), _) => self.is_grid(list, &rows).then(|| self.flat_or_rows(list, rows)),
                (_, Some(rows)) if rows.iter().flat_map(|row| &row.1).any(Token::is_plain) => {
                    Some(self.nested(rows))
                }
                _ => return self.search_inside(list, &name),
            };
        self.push(list.line, &name, grid);
    }

    fn search_inside(&mut self, list: &List<'_>, name: &str) {
        let before = self.parts.len();
        for item in &list.items {
            let outer = if self.parts.len() == before { name } else { "" };
            match item {
                Item::List(inner) => self.search(inner, outer),
                Item::Quoted(text) if crate::fields::cell_count(text) >= 4 => {
                    self.push(list.line, outer, Some(line::one_grid(list.line, text, self.hints)));
                }
                _ => {}
            }
        }
    }

    fn push(&mut self, line: usize, name: &str, grid: Option<GridResult>) {
        let name = name.contains(char::is_alphabetic).then(|| Part::Name(Name::new(line, name)));
        self.parts.extend(
            grid.into_iter().flat_map(|grid| name.clone().into_iter().chain([Part::Grid(grid)])),
        );
    }

    /// Whether a list of cells is meant as a grid, and is not prose or a few arguments.
    fn is_grid(&self, list: &List<'_>, rows: &Rows) -> bool {
        let all = Row::of_cells(list.line, rows.iter().flat_map(|row| row.1.clone()).collect());
        let has_strings = list.items.iter().any(|item| matches!(item, Item::Quoted(_)));
        all.cells.len() >= self.hints.size.map_or(4, |size| size.cells().min(4))
            && all.has_tiles()
            && (all.is_mostly_cells(self.hints) || (has_strings && !list.is_call))
    }

    /// The grid of a list of cells. The arguments of a call may start with the side, once or twice.
    fn flat_or_rows(&self, list: &List<'_>, mut rows: Rows) -> GridResult {
        if let ([(_, cells)], true) = (&mut rows[..], list.is_call) {
            let side = cells.len().isqrt();
            let sides = cells.len() - side * side;
            if side > 2 && sides <= 2 && cells[..sides].iter().all(|it| it.number() == Some(side)) {
                cells.drain(..sides);
            }
        }
        Grid::of_rows(rows, self.hints)
    }

    /// The grid of a list of rows. Its brackets state its shape, even if it has one row.
    fn nested(&self, rows: Rows) -> GridResult {
        let one_row = matches!(&rows[..], [_]).then(|| Size::new(rows[0].1.len(), 1));
        Grid::of_rows(rows, self.hints.or_size(one_row))
    }
}
