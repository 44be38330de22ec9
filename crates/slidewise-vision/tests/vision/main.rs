//! Draws boards, and reads them back. The drawings' font is not among those of the training.

mod files;
mod numbers;
mod pictures;

use slidewise_vision::{Drawing, Face, Image};

/// The tiles after a seeded walk of the blank from the cell `blank`. A tile is its home, from 1.
fn scrambled(width: usize, height: usize, mut blank: usize) -> Vec<u16> {
    let mut tiles: Vec<u16> = (1..=(width * height) as u16).collect();
    tiles[blank] = 0;
    for step in 0..100 * tiles.len() {
        let (x, y) = (blank % width, blank / width);
        let (x, y) = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]
            [noise(step) % 4];
        if x < width && y < height {
            tiles.swap(blank, y * width + x);
            blank = y * width + x;
        }
    }
    tiles
}

/// A hash, as a seeded stand-in for a random number.
fn noise(seed: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 40) as usize
}

fn drawing(width: usize, tiles: &[u16], picture: Option<&Image>) -> Drawing {
    let face = |&tile: &u16| {
        (tile > 0).then(|| Face { label: tile.to_string(), home: usize::from(tile) - 1 })
    };
    Drawing::new(width, &tiles.iter().map(face).collect::<Vec<_>>(), picture).unwrap()
}

/// A drawing at a third of its size, or half if it is a large board. Reading takes time by the pixel.
fn small(drawing: &Drawing) -> Image {
    let whole = drawing.to_image();
    let by = if whole.width().max(whole.height()) < 600 { 3 } else { 2 };
    image(whole.width() / by, whole.height() / by, |x, y| {
        let part = |at: usize| {
            let (right, down) = ((at % by) as f32, (at / by) as f32);
            pixel(&whole, x * by as f32 + right, y * by as f32 + down).unwrap()
        };
        let sum = |channel: usize| (0..by * by).map(|at| usize::from(part(at)[channel])).sum();
        [0, 1, 2].map(sum).map(|sum: usize| (sum / (by * by)) as u8)
    })
}

/// An image of a grid of labels, in which `_` is the one blank and `.` a bare tile.
fn labelled(text: &str) -> Image {
    let face = |(home, label): (usize, &str)| {
        (label != "_").then(|| Face { label: label.replace('.', " "), home })
    };
    let cells: Vec<_> = text.split([' ', '/']).collect();
    let width = cells.len() / text.split('/').count();
    let faces: Vec<_> = cells.into_iter().enumerate().map(face).collect();
    small(&Drawing::new(width, &faces, None).unwrap())
}

/// An image after so many quarter turns clockwise.
fn turned(upright: &Image, turns: usize) -> Image {
    (0..turns).fold(upright.clone(), |before, _| {
        let height = before.height();
        image(height, before.width(), |x, y| pixel(&before, y, height as f32 - 1.0 - x).unwrap())
    })
}

fn image(width: usize, height: usize, pixel: impl Fn(f32, f32) -> [u8; 3]) -> Image {
    let pixels = (0..width * height).flat_map(|at| pixel((at % width) as f32, (at / width) as f32));
    Image::new(width, height, pixels.collect()).unwrap()
}

fn pixel(image: &Image, x: f32, y: f32) -> Option<[u8; 3]> {
    let is_within =
        (0.0..image.width() as f32).contains(&x) && (0.0..image.height() as f32).contains(&y);
    is_within.then(|| image.rgb().as_chunks().0[y as usize * image.width() + x as usize])
}

/// A board on a table, turned and receding, and brighter towards the right.
fn photographed(board: &Image) -> Image {
    image(board.width() * 3 / 2, board.height() * 3 / 2, |x, y| {
        let (x, y) = (x / board.width() as f32 - 0.75, y / board.height() as f32 - 0.75);
        let depth = 1.0 + 0.2 * y;
        let (u, v) = ((x + 0.15 * y) / depth + 0.5, (y - 0.15 * x) / depth + 0.5);
        let colour = pixel(board, u * board.width() as f32, v * board.height() as f32);
        colour.unwrap_or([170, 140, 100]).map(|value| (f32::from(value) * (0.8 + 0.2 * x)) as u8)
    })
}
