//! Shows a reading on its image, for a person to check.

use super::brush::outside_rectangle;
use crate::geometry::{Homography, point, rectangle};
use crate::raster::{Colour, Pyramid};
use crate::{Image, Method, Reading};

/// The longer side of the image as it is shown, in pixels.
const SHOWN_SIDE: f32 = 800.0;
const SURE: Colour = [21.0, 128.0, 61.0];
const DOUBTFUL: Colour = [220.0, 38.0, 38.0];
const WHITE: Colour = [255.0; 3];
const GAP: [u8; 3] = [30, 41, 59];

impl Reading {
    /// The `image` that was read, with each cell's tile written in its corner. Doubtful cells are
    /// red, with a question mark. For a picture puzzle, the pieces stand in order beside it.
    pub fn show(&self, image: &Image) -> Image {
        let source = Pyramid::new(image);
        let step = source.extent().x.max(source.extent().y) / SHOWN_SIDE;
        let [width, height] =
            [image.width(), image.height()].map(|side| (side as f32 / step).ceil() as usize);
        let mut shown = source.view(&Homography::scaling(step, step), width, height);
        let grid = Homography::scaling(step.recip(), step.recip()).after(&self.grid());
        let cells = self.open_cells(&self.tiles, self.is_slot_empty()).into_iter().enumerate();
        let mut cells: Vec<_> =
            cells.map(|(index, cell)| (self.doubtful.contains(&index), cell)).collect();
        // Red goes on top.
        cells.sort_unstable();
        for (is_doubtful, ((column, row), tile)) in cells {
            let (left, top) = (column as f32, row as f32);
            let (colour, thickness, mark) =
                if is_doubtful { (DOUBTFUL, 5.0, "?") } else { (SURE, 2.0, "") };
            let corners = rectangle(left, top, 1.0, 1.0).map(|corner| grid.apply(corner));
            (0..4).for_each(|side| {
                shown.line(corners[side], corners[(side + 1) % 4], thickness, colour)
            });
            let half = ((corners[2] - corners[0]).length() * 0.13).clamp(8.0, 20.0);
            let centre = corners[0] + (corners[2] - corners[0]).unit() * (1.5 * half);
            shown.paint(centre, point(half, half), colour, |at| {
                0.5 - outside_rectangle(at, point(half, half), half / 3.0)
            });
            let label = match tile {
                0 => "_".to_owned(),
                tile if self.method == Method::Letters => char::from(b'A' - 1 + tile as u8).into(),
                tile => tile.to_string(),
            };
            shown.write(&(label + mark), centre, point(1.8, 1.8) * half, WHITE);
        }
        if matches!(self.method, Method::Numbers | Method::Letters) {
            return shown;
        }
        let solved = self
            .assemble(&source, height.max(SHOWN_SIDE as usize / 2) / self.width.max(self.height));
        let margin = SHOWN_SIDE as usize / 40;
        let mut both =
            Image::from_fn(width + margin + solved.width(), height.max(solved.height()), |_, _| {
                GAP
            });
        both.paste(&shown, 0, 0);
        both.paste(&solved, width + margin, (both.height() - solved.height()) / 2);
        both
    }

    /// The board as it will look when it is solved, made of the cells of the `image` that was read.
    pub fn solved(&self, image: &Image) -> Image {
        self.assemble(&Pyramid::new(image), SHOWN_SIDE as usize / self.width.max(self.height))
    }

    fn assemble(&self, source: &Pyramid, side: usize) -> Image {
        let [columns, rows] = self.bounds();
        let mut solved = Image::from_fn(columns.len() * side, rows.len() * side, |_, _| GAP);
        let (grid, step) = (self.grid(), (side as f32).recip());
        let cells = self.open_cells(&self.tiles, self.is_slot_empty());
        let homes = self.open_cells(&self.goal, true).into_iter();
        for ((x, y), tile) in homes.filter(|&(_, tile)| tile != 0) {
            let Some(&((column, row), _)) = cells.iter().find(|cell| cell.1 == tile) else {
                continue;
            };
            let corner = point(column as f32, row as f32);
            let map = grid.after(&Homography::affine(corner, point(step, 0.0), point(0.0, step)));
            solved.paste(
                &source.view(&map, side, side),
                x.abs_diff(columns.start) * side,
                y.abs_diff(rows.start) * side,
            );
        }
        solved
    }

    /// The map from columns and rows to the image's pixels.
    fn grid(&self) -> Homography {
        let cells = rectangle(0.0, 0.0, self.width as f32, self.height as f32);
        Homography::between(cells, self.outline()).unwrap_or(Homography::scaling(1.0, 1.0))
    }
}
