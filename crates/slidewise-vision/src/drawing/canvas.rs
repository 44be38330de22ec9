//! Where things lie in a frame, and the layers that a frame is made of.

use slidewise_draw::colours::{CHALK, DIMMED_OPACITY, KEY, Rgb, TRAY, WALL};
use slidewise_draw::{CAPTION_COLUMNS, Exit, Look, Narration, Side, Timeline};

use super::Drawing;
use super::brush::outside_rectangle;
use crate::Image;
use crate::geometry::{Point, point};

/// The rim around the cells, in pixels.
const RIM: usize = 12;
/// The room for a character of a caption, and for a line.
const CHARACTER: usize = 11;
const LINE: usize = 24;

pub struct Canvas<'a> {
    drawing: &'a Drawing,
    pub width: usize,
    pub height: usize,
    /// The first column of pixels that belongs to a cell.
    left: usize,
}

impl<'a> Canvas<'a> {
    /// Has room for the board, and under it for the longest caption of `timeline`.
    pub fn new(drawing: &'a Drawing, timeline: &Timeline) -> Self {
        let (across, down) =
            (drawing.scene.width * drawing.side, drawing.scene.height * drawing.side);
        let (text_width, text_height) = match timeline.caption_lines() {
            0 => (0, 0),
            lines => (CAPTION_COLUMNS * CHARACTER, lines * LINE + RIM),
        };
        let width = across.max(text_width) + 2 * RIM;
        Self { drawing, width, height: down + 2 * RIM + text_height, left: (width - across) / 2 }
    }

    /// All but the pieces: the tray, the walls, the exit, and a chapter's targets and caption.
    pub fn background(&self, narration: Option<&Narration>) -> Image {
        let Drawing { scene, side, .. } = self.drawing;
        let mut image = Image::from_fn(self.width, self.height, |_, _| TRAY);
        let half = point(0.5, 0.5) * *side as f32;
        for &wall in &scene.walls {
            let (left, top) = self.corner(wall);
            image.paste(&Image::from_fn(*side, *side, |_, _| WALL), left, top);
        }
        if let Some(exit) = &scene.exit {
            self.exit(&mut image, exit);
        }
        let Some(Narration { lines, targets, .. }) = narration else { return image };
        for &target in targets {
            let (x, y) = self.corner(target);
            ring(&mut image, point(x as f32, y as f32) + half, half, 0.0, 3.0, CHALK);
        }
        for (number, line) in lines.iter().enumerate() {
            let top = scene.height * side + 2 * RIM + number * LINE;
            let centre = point(self.width as f32 / 2.0, (top + LINE / 2) as f32);
            let room = point((line.chars().count() * CHARACTER) as f32, LINE as f32);
            image.write(line, centre, room, CHALK.map(f32::from));
        }
        image
    }

    fn exit(&self, image: &mut Image, Exit { side: edge, span }: &Exit) {
        let Drawing { scene, side, .. } = self.drawing;
        let (start, end) = (span.start * side + RIM, span.end * side - RIM);
        let (from, to) = match edge {
            Side::Right => [start, end].map(|y| (scene.width * side + RIM / 3, y)).into(),
            Side::Bottom => [start, end].map(|x| (x, scene.height * side + RIM / 3)).into(),
        };
        let at = |(x, y): (usize, usize)| point((self.left + x) as f32, (RIM + y) as f32);
        image.line(at(from), at(to), RIM as f32 / 2.0, KEY.map(f32::from));
    }

    /// The sprite of a piece, as it looks in a chapter.
    pub fn sprite(&self, piece: usize, look: Look) -> Image {
        let mut sprite = self.drawing.sprites[piece].clone();
        let half = point(sprite.width() as f32, sprite.height() as f32) * 0.5;
        let side = self.drawing.side as f32;
        match look {
            Look::Plain => {}
            Look::Marked => ring(&mut sprite, half, half, side * 0.08, side * 0.09, CHALK),
            Look::Dimmed => sprite.paint(half, half, TRAY.map(f32::from), |_| 1.0 - DIMMED_OPACITY),
        }
        sprite
    }

    /// The top left pixel of a piece's sprite, while its anchor is in a cell.
    pub fn place(&self, piece: usize, anchor: usize) -> (usize, usize) {
        let scene = &self.drawing.scene;
        self.corner(anchor.wrapping_add_signed(scene.bounds(&scene.pieces[piece]).left))
    }

    fn corner(&self, cell: usize) -> (usize, usize) {
        let Drawing { scene, side, .. } = self.drawing;
        (self.left + cell % scene.width * side, RIM + cell / scene.width * side)
    }
}

/// Outlines a rectangle with round corners, `inset` from its edge.
fn ring(image: &mut Image, centre: Point, half: Point, inset: f32, thickness: f32, colour: Rgb) {
    let (reach, radius) = (half + point(thickness, thickness), half.x.min(half.y) / 4.0);
    image.paint(centre, reach, colour.map(f32::from), |at| {
        (thickness + 1.0) / 2.0 - outside_rectangle(at, half - point(inset, inset), radius).abs()
    });
}
