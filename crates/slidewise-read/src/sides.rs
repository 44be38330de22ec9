//! A board's width and height, where fields or titles give them by name.

use crate::token::whole_number;
use crate::{Error, Grid, GridResult, Remedy, Size};

/// The names of a board's width, and those of its height.
const SIDES: [&[&str]; 2] = [&["width", "cols", "columns", "w"], &["height", "rows", "h"]];

/// The width and the height of a board, as far as they have been named.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sides([Option<usize>; 2]);

impl Sides {
    /// Takes a value if it is a number and its name is that of a side, such as `num_rows`.
    pub fn note(&mut self, name: &str, value: &str) {
        let name = name.trim_start_matches("num").trim_start_matches(['n', '_']);
        for (side, known) in self.0.iter_mut().zip(SIDES) {
            if known.iter().any(|known| name.eq_ignore_ascii_case(known)) {
                *side = whole_number(value).or(*side);
            }
        }
    }

    /// Takes each side that some text names, as `width = 8, height = 2` does.
    pub fn note_all(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.clone().zip(words.skip(1)).for_each(|(name, value)| self.note(name, value));
    }

    pub fn size(self) -> Option<Size> {
        Some(Size::new(self.0[0]?, self.0[1]?))
    }

    /// Refuses a grid that has as many cells as these sides give, but another shape. Other sides
    /// may be those of a window.
    pub fn check(self, grid: Grid) -> GridResult {
        let is_rival = |size: &Size| {
            size.width.saturating_mul(size.height) == grid.cells.len() && *size != grid.size
        };
        let Some(size) = self.size().filter(|size| is_rival(size) && !grid.is_sized) else {
            return Ok(grid);
        };
        let reason = format!("the board reads as {}, but its sides are named as {size}", grid.size);
        Err(Error::ambiguous(grid.line(), reason, Remedy::Size(Some(size))))
    }
}
