//! Grids with walls or blocks. Each family has a shape that no typo in an ordinary board makes,
//! except for `#` in the place of the highest tile.

use rustc_hash::FxHashMap;

use crate::{Alphabet, Error, Grid, Size, Tiles, Token};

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
    let (tiles, is_rush_hour) = (Tiles::new(grid.clone(), None), family == Some(Family::RushHour));
    let square = |(index, cell): (usize, Token)| match (cell.digit(), cell) {
        (_, cell) if cell.is_slip() => Err(tiles.not_a_tile(index)),
        (Some(value), _)
            if family == Some(Family::Walls) && tiles.alphabet != Alphabet::Letters =>
        {
            Ok(Token::Number(value as u32))
        }
        (_, Token::Empty | Token::Number(0)) => Ok(Token::Blank),
        (_, Token::Letter('o')) if is_rush_hour => Ok(Token::Blank),
        (_, Token::Letter('x')) if is_rush_hour => Ok(Token::Wall),
        (_, cell) => Ok(cell),
    };
    let written = if family == Some(Family::Walls) { &tiles.grid } else { grid };
    let cells = shapes_as_letters(grid).unwrap_or_else(|| written.cells.clone());
    cells.into_iter().enumerate().map(square).collect()
}

fn has_walls(grid: &Grid) -> bool {
    if !grid.cells.contains(&Token::Wall) || grid.size.width.min(grid.size.height) < 2 {
        return false;
    }
    let (tiles, mut filled) = (Tiles::new(grid.clone(), None), grid.clone());
    if tiles.labels().next().is_some() && tiles.is_consecutive() {
        return true;
    }
    // In DevQuiz, which states the size, a wall replaces the tile that belongs in its cell.
    let has_digits = grid.cells.iter().any(|cell| matches!(cell, Token::Letter(_)));
    for (cell, home) in filled.cells.iter_mut().zip(1..).filter(|(it, _)| **it == Token::Wall) {
        let digit = char::from_digit(home, 36).filter(|digit| has_digits && digit.is_alphabetic());
        *cell = digit.map_or(Token::Number(home), Token::Letter);
    }
    grid.is_sized && Tiles::new(filled, None).is_consecutive()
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
    (grid.size == KLOTSKI).then_some(())?;
    let mut symbols: Vec<_> = grid.cells.iter().map(Token::to_string).collect();
    symbols.iter().find(|symbol| ["<", "^"].contains(&symbol.as_str()))?;
    let (mut cells, mut letters) = (grid.cells.clone(), ('B'..='Z').map(Token::Letter));
    for index in 0..cells.len() {
        let is = |at: usize, symbol: &str| symbols.get(at).is_some_and(|it| it == symbol);
        let (other, letter) = match symbols[index].as_str() {
            "1" => (index, Token::Letter('A')),
            "2" => (index, letters.next()?),
            "<" if (index + 1) % KLOTSKI.width > 0 && is(index + 1, ">") => {
                (index + 1, letters.next()?)
            }
            "^" if is(index + KLOTSKI.width, "v") => (index + KLOTSKI.width, letters.next()?),
            symbol if symbol.is_empty() || cells[index].may_be_blank() => continue,
            _ => return None,
        };
        (cells[index], cells[other]) = (letter.clone(), letter);
        symbols[other].clear();
    }
    Some(cells)
}
