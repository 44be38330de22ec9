//! Draws puzzles and their solutions in pixels, with labels or with the pieces of a picture.

mod animation;
mod brush;
mod canvas;
mod overlay;

use base64::prelude::{BASE64_STANDARD, Engine};
use slidewise_draw::colours::{INK, TRAY};
use slidewise_draw::{Look, Paint, Patch, Piece, Scene, Timeline};

use self::brush::outside_rectangle;
use self::canvas::Canvas;
use crate::geometry::{Homography, Point, point};
use crate::raster::Pyramid;
use crate::{Error, Image};

/// The longer side of a board, and the most that a cell takes, in pixels.
const BOARD_SIDE: usize = 600;
const MAX_CELL: usize = 120;
/// Smaller cells have no room for a label or a gap, and the board is a mosaic.
const LEAST_LABELLED_CELL: usize = 18;

/// A tile to draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    /// What is written on it, unless it shows a picture.
    pub label: String,
    /// The cell where it belongs, which gives it its colour or its piece.
    pub home: usize,
}

/// A puzzle that is ready to be written as a file.
#[derive(Clone, Debug)]
pub struct Drawing {
    scene: Scene,
    /// The side of a cell, in pixels.
    side: usize,
    /// For each piece, the rectangle around it: the piece on the colour of the tray.
    sprites: Vec<Image>,
}

impl Drawing {
    /// A board `width` cells across, from its cells in reading order, of which one is the blank.
    /// With a `picture`, the tiles show the largest middle part of it that has the board's shape.
    pub fn new(
        width: usize,
        cells: &[Option<Face>],
        picture: Option<&Image>,
    ) -> Result<Self, Error> {
        let blanks = cells.iter().filter(|face| face.is_none()).count();
        let is_astray = |face: &Face| face.home >= cells.len();
        if blanks != 1
            || !cells.len().is_multiple_of(width)
            || cells.iter().flatten().any(is_astray)
        {
            return Err(Error::BadBoard);
        }
        let tiles = cells.iter().map(|face| face.clone().map(|face| (face.label, face.home)));
        Self::of_scene(Scene::of_tiles(width, tiles), picture)
    }

    /// Any puzzle. With a `picture`, each tile that has a home shows its part of that.
    pub fn of_scene(scene: Scene, picture: Option<&Image>) -> Result<Self, Error> {
        let side = (BOARD_SIDE / scene.width.max(scene.height)).min(MAX_CELL);
        if side == 0 {
            return Err(Error::TooManyCells { limit: BOARD_SIDE });
        }
        let picture = picture.map(Pyramid::new);
        let sprite = |piece: &Piece| match (&picture, piece.paint) {
            (Some(picture), Paint::Home(home)) => cut_out(picture, &scene, home, side),
            _ => labelled(&scene, piece, side),
        };
        Ok(Self { sprites: scene.pieces.iter().map(sprite).collect(), scene, side })
    }

    /// The board as it stands.
    pub fn to_image(&self) -> Image {
        self.first_frame(&Timeline::still(self.scene.clone()))
    }

    /// A GIF that plays moves in a loop of under a minute. A move is the cell whose tile slides into
    /// the blank. With no moves, the image is still.
    pub fn to_gif(&self, moves: &[usize]) -> Result<Vec<u8>, Error> {
        Ok(self.gif(&self.timeline(moves)?))
    }

    /// An SVG that holds the tiles as images, and plays moves as [`to_gif`](Self::to_gif) does.
    pub fn to_svg(&self, moves: &[usize]) -> Result<String, Error> {
        Ok(self.svg(&self.timeline(moves)?))
    }

    /// The start of a timeline of this drawing's scene, with its first caption if it has any.
    pub fn first_frame(&self, timeline: &Timeline) -> Image {
        let (canvas, narration) = (Canvas::new(self, timeline), timeline.narration.first());
        let mut image = canvas.background(narration);
        for (index, piece) in self.scene.pieces.iter().enumerate() {
            let look = narration.and_then(|narration| narration.looks.get(index));
            let sprite = canvas.sprite(index, look.copied().unwrap_or(Look::Plain));
            image.paste_where(&sprite, canvas.place(index, piece.cells[0]), |pixel| pixel != TRAY);
        }
        image
    }

    /// An SVG that plays a timeline of this drawing's scene, and holds the pieces as images.
    pub fn svg(&self, timeline: &Timeline) -> String {
        let address = |sprite: &Image| {
            format!("data:image/png;base64,{}", BASE64_STANDARD.encode(sprite.to_png()))
        };
        timeline.to_svg_of_images(&self.sprites.iter().map(address).collect::<Vec<_>>())
    }

    fn timeline(&self, moves: &[usize]) -> Result<Timeline, Error> {
        let slides: Option<Vec<_>> = moves.iter().copied().map(self.scene.tile_slider()).collect();
        Ok(Timeline::new(self.scene.clone(), slides.ok_or(Error::BadBoard)?.into_iter()))
    }
}

/// The part of a picture that belongs in the cell `home`.
fn cut_out(picture: &Pyramid, scene: &Scene, home: usize, side: usize) -> Image {
    let place = point((home % scene.width) as f32, (home / scene.width) as f32);
    let (extent, board) = (picture.extent(), point(scene.width as f32, scene.height as f32));
    let pitch = (extent.x / board.x).min(extent.y / board.y);
    let (corner, step) = (extent * 0.5 + (place - board * 0.5) * pitch, pitch / side as f32);
    let map = Homography::affine(corner, point(step, 0.0), point(0.0, step));
    let (mut tile, half) = (picture.view(&map, side, side), point(0.5, 0.5) * side as f32);
    trim(&mut tile, &[(half, half)], side, 0.01, 0.04);
    tile
}

/// A piece in its colour, with its label.
fn labelled(scene: &Scene, piece: &Piece, side: usize) -> Image {
    let (bounds, colour) = (scene.bounds(piece), scene.colour(piece));
    let (width, height) = (bounds.width as usize * side, bounds.height as usize * side);
    let rectangle = |patch: Patch| {
        let half = point(patch.width as f32, patch.height as f32) * (side as f32 / 2.0);
        (point((patch.left - bounds.left) as f32, patch.top as f32) * side as f32 + half, half)
    };
    let rectangles: Vec<_> = scene.patches(piece).into_iter().map(rectangle).collect();
    let mut sprite = Image::from_fn(width, height, |_, _| colour);
    trim(&mut sprite, &rectangles, side, 0.04, 0.13);
    if side >= LEAST_LABELLED_CELL {
        let room = point(0.8, 0.55) * side as f32;
        sprite.write(&piece.label, rectangles[0].0, room, INK.map(f32::from));
    }
    sprite
}

/// Paints the tray over all that lies outside some rectangles, each given by its centre and half its
/// extent. They get a `gap` around them and corners of a `radius`, both as shares of a cell's `side`.
fn trim(sprite: &mut Image, rectangles: &[(Point, Point)], side: usize, gap: f32, radius: f32) {
    let scale = if side >= LEAST_LABELLED_CELL { side as f32 } else { 0.0 };
    let (gap, radius) = (point(gap, gap) * scale, radius * scale);
    let middle = point(sprite.width() as f32, sprite.height() as f32) * 0.5;
    sprite.paint(middle, middle, TRAY.map(f32::from), |at| {
        let outside = |&(centre, half)| outside_rectangle(at + middle - centre, half - gap, radius);
        0.5 + rectangles.iter().map(outside).fold(f32::MAX, f32::min)
    });
}
