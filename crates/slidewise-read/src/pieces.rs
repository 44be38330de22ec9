//! Grids with walls or blocks. Each family has a shape that no typo in an ordinary board makes,
//! except for `#` in the place of the highest tile.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::tiles::Alphabet;
use crate::{Error, Grid, Size, Tiles, Token};

const KLOTSKI: Size = Size { width: 4, height: 5 };
const RUSH_HOUR: Size = Size { width: 6, height: 6 };

/// The puzzles that are known by their looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Walls, one blank, and tiles whose labels are consecutive.
    Walls,
    /// 4 wide and 5 high, with one 2x2 block and two or more empty cells.
    Klotski,
    /// 6x6, with only straight pieces that are named by letters.
    RushHour,
}

impl Family {
    /// The family of a grid, if it has one.
    pub fn of(grid: &Grid) -> Option<Self> {
        match grid.size {
            KLOTSKI if is_klotski(grid) => Some(Self::Klotski),
            RUSH_HOUR if is_rush_hour(grid) => Some(Self::RushHour),
            _ => has_walls(grid).then_some(Self::Walls),
        }
    }
}

/// The cells of a grid with walls or blocks: a label, or else [`Token::Blank`], [`Token::Wall`] or
/// [`Token::Any`].
pub fn squares(grid: &Grid, family: Option<Family>) -> Result<Vec<Token>, Error> {
    let mut cells = shapes_as_letters(grid).unwrap_or_else(|| grid.cells.clone());
    let is_empty = |token: &Token| matches!(token, Token::Blank | Token::Empty | Token::Number(0));
    let tiles = Tiles::new(grid.clone(), None);
    if family == Some(Family::Walls) {
        cells.clone_from(&tiles.grid.cells);
    }
    let has_digits = family == Some(Family::Walls) && tiles.alphabet() == Alphabet::Digits;
    for (index, cell) in cells.iter_mut().enumerate() {
        *cell = match &*cell {
            Token::Letter('o') if family == Some(Family::RushHour) => Token::Blank,
            Token::Letter('x') if family == Some(Family::RushHour) => Token::Wall,
            Token::Number(0) if family == Some(Family::Walls) => continue,
            cell if is_empty(cell) => Token::Blank,
            cell if cell.is_slip() => return Err(tiles.not_a_tile(index)),
            cell => match cell.digit().filter(|_| has_digits) {
                Some(value) => Token::Number(value as u32),
                None => continue,
            },
        };
    }
    Ok(cells)
}

fn has_walls(grid: &Grid) -> bool {
    if !grid.cells.contains(&Token::Wall) || grid.size.width.min(grid.size.height) < 2 {
        return false;
    }
    let mut tiles = Tiles::new(grid.clone(), None);
    let open = tiles.grid.cells.iter().filter(|cell| **cell != Token::Wall);
    if tiles.labels().next().is_some() && tiles.are_consecutive(open) {
        return true;
    }
    // In DevQuiz, which states the size, a wall replaces the tile that belongs in its cell.
    let has_digits = grid.cells.iter().any(|cell| matches!(cell, Token::Letter(_)));
    for (cell, home) in tiles.grid.cells.iter_mut().zip(1..).filter(|(it, _)| **it == Token::Wall) {
        let digit = char::from_digit(home, 36).filter(|digit| has_digits && digit.is_alphabetic());
        *cell = digit.map_or(Token::Number(home), Token::Letter);
    }
    grid.is_sized && tiles.is_natural()
}

fn is_klotski(grid: &Grid) -> bool {
    let Ok(cells) = squares(grid, Some(Family::Klotski)) else { return false };
    let is_block = |&corner: &usize| {
        let label = &cells[corner];
        corner % 4 < 3
            && label.is_label()
            && [1, 4, 5].iter().all(|step| cells[corner + step] == *label)
    };
    (0..15).filter(is_block).count() == 1
        && cells.iter().filter(|cell| **cell == Token::Blank).count() >= 2
        && !cells.contains(&Token::Any)
}

fn is_rush_hour(grid: &Grid) -> bool {
    let Ok(cells) = squares(grid, Some(Family::RushHour)) else { return false };
    let mut cars = FxHashMap::<char, Vec<usize>>::default();
    for (index, cell) in cells.iter().enumerate() {
        match cell {
            Token::Letter(letter) => cars.entry(*letter).or_default().push(index),
            Token::Blank | Token::Wall => {}
            _ => return false,
        }
    }
    let is_straight = |car: &Vec<usize>| {
        let is_across = car.windows(2).all(|pair| pair[1] == pair[0] + 1 && pair[1] % 6 > 0);
        car.len() > 1 && (is_across || car.windows(2).all(|pair| pair[1] == pair[0] + 6))
    };
    !cars.is_empty() && cars.values().all(is_straight) && cells.contains(&Token::Blank)
}

/// Gives each block a letter, if the grid names shapes: `1` is the 2x2 block, which becomes A, `2`
/// is a single cell, and `<>` and `^v` are dominoes.
fn shapes_as_letters(grid: &Grid) -> Option<Vec<Token>> {
    let symbol = |index: usize| grid.cells.get(index).map(Token::to_string).unwrap_or_default();
    let is_domino =
        |cell: &Token| matches!(cell, Token::Word(word) if ["<", "^"].contains(&&**word));
    if !grid.cells.iter().any(is_domino) {
        return None;
    }
    let (mut cells, width) = (grid.cells.clone(), grid.size.width);
    let (mut letters, mut second_halves) = ('B'..='Z', FxHashSet::default());
    for index in (0..cells.len())
        .filter(|&index| grid.cells[index].is_label() || grid.cells[index].is_word())
    {
        let other = match symbol(index).as_str() {
            "1" => {
                cells[index] = Token::Letter('A');
                continue;
            }
            "2" => index,
            "<" if (index + 1) % width > 0 && symbol(index + 1) == ">" => index + 1,
            "^" if symbol(index + width) == "v" => index + width,
            _ if second_halves.contains(&index) => continue,
            _ => return None,
        };
        second_halves.insert(other);
        cells[index] = Token::Letter(letters.next()?);
        cells[other] = cells[index].clone();
    }
    Some(cells)
}
