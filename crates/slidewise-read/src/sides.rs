//! A board's width and height, where fields or titles give them by name.

use crate::token::whole_number;
use crate::{Error, Grid, GridResult, Remedy, Size};

/// The names of a board's width, and those of its height, in words and then in letters. The letters
/// count only together and for want of words, since `h` is as often a heuristic, and `w` its weight.
const NAMES: [[&[&str]; 2]; 2] =
    [[&["width", "cols", "columns"], &["height", "rows"]], [&["w"], &["h"]]];

/// The values that have been given for [`NAMES`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Sides([[Option<usize>; 2]; 2]);

impl Sides {
    /// Takes a value if it is a number and its name is that of a side, such as `num_rows`.
    pub fn note(&mut self, name: &str, value: &str) {
        let name = name.trim_start_matches("num").trim_start_matches(['n', '_']);
        for (side, known) in self.0.as_flattened_mut().iter_mut().zip(NAMES.as_flattened()) {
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
        self.0.into_iter().find_map(|[width, height]| Some(Size::new(width?, height?)))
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
