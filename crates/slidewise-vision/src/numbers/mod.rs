//! Reads numbered boards. Designs differ too much to find a board by its edges, but all have
//! numbers on a lattice.

mod board;
mod digits;
mod lattice;
mod marks;
mod network;

use std::f32::consts::SQRT_2;

use self::board::Candidate;
use self::lattice::Lattice;
use self::marks::Mark;
use crate::geometry::{Homography, Point, area, encloses, point};
use crate::raster::Pyramid;
use crate::{Doubt, Reading};

/// The pixels of the largest view in the first search, which settles most images,
const FIRST_VIEW: f32 = 200_000.0;
/// in a search at the scales between the first ones,
const BETWEEN_VIEW: f32 = 700_000.0;
/// and in any search, which bounds the time and the memory.
const LARGEST_VIEW: f32 = 3_800_000.0;
/// Numbers on the pieces of a picture are found where a piece has at most so many pixels a side.
const LARGEST_PIECE: f32 = 128.0;
/// A smaller view than this along either side has no room for a board.
const SMALLEST_SIDE: f32 = 18.0;
/// The directions of the rows, in degrees, that are tried if no upright board is found.
const TURNS: [f32; 5] = [90.0, -90.0, 40.0, -40.0, 180.0];
/// A search reads at most so many lattices, and stops after so many nodes.
const MAX_LATTICES: usize = 6;
const MAX_NODES: usize = 250;

/// The board in an image, of the given `size` if there is one. If `fills_image`, the board's
/// corners are the image's.
///
/// If the small views show no numbers, it asks for a reading of the image as the `pieces` of a
/// picture. With one, the search need only find numbers that are printed on those.
pub(crate) fn read<'a>(
    image: &Pyramid,
    size: Option<(usize, usize)>,
    fills_image: bool,
    pieces: impl Fn() -> Option<&'a Reading>,
) -> Option<Reading> {
    let mut search = NumberSearch { image, size, lattices: Vec::new(), candidates: Vec::new() };
    let extent = image.extent();
    let pixels = |step: f32| extent.x * extent.y / (step * step);
    // The steps between a view's pixels, an octave apart, from the coarsest down to `finest`.
    let octaves = |finest: f32, most_pixels: f32| -> Vec<f32> {
        let steps = (0..16).rev().map(|octave| finest * 2f32.powi(octave));
        steps
            .filter(|&step| {
                extent.x.min(extent.y) / step >= SMALLEST_SIDE && pixels(step) <= most_pixels
            })
            .collect()
    };

    // Each round adds views, and the first sure reading ends the search.
    let (first, finer): (Vec<f32>, _) =
        octaves(1.0, LARGEST_VIEW).into_iter().partition(|&step| pixels(step) <= FIRST_VIEW);
    let mut rounds = vec![first.clone()];
    rounds.extend(finer.into_iter().map(|step| vec![step]));
    rounds.push(octaves(SQRT_2 / 2.0, BETWEEN_VIEW));
    let (mut marks, mut piece_side, last_round) = (Vec::new(), None, rounds.len() - 1);
    for (round, mut steps) in rounds.into_iter().enumerate() {
        let is_large = steps.iter().any(|&step| pixels(step) > BETWEEN_VIEW);
        if (is_large || round == last_round) && search.candidates.is_empty() {
            piece_side = pieces().map(|it| (area(&it.outline()) / it.tiles.len() as f32).sqrt());
        }
        if let Some(side) = piece_side {
            steps.retain(|step| side / step <= LARGEST_PIECE);
            if steps.is_empty() {
                continue;
            }
        }
        // Once a board is nearly read, only the views that suit its digits can add to it.
        let nearly_read = search.candidates.iter().filter(|found| found.is_mostly_clear());
        if let Some(best) = nearly_read.max_by(|a, b| a.evidence.total_cmp(&b.evidence)) {
            steps.retain(|step| marks::HEIGHTS.contains(&(best.digit_height / step)));
        }
        search.look(&mut marks, &steps, point(1.0, 0.0));
        if let Some(reading) = search.verdict().filter(Reading::is_sure) {
            return Some(reading);
        }
    }
    if let Some(size) = size.filter(|_| fills_image) {
        search.read_cell_centres(size);
    }
    for turn in TURNS {
        if piece_side.is_none() && !search.candidates.iter().any(Candidate::is_mostly_clear) {
            let (sin, cos) = turn.to_radians().sin_cos();
            search.look(&mut Vec::new(), &first, point(cos, sin));
        }
    }
    search.verdict()
}

struct NumberSearch<'a> {
    image: &'a Pyramid<'a>,
    size: Option<(usize, usize)>,
    /// Those that were read.
    lattices: Vec<Lattice>,
    candidates: Vec<Candidate>,
}

impl NumberSearch<'_> {
    /// Adds the marks of more views, whose rows run towards `right`, and reads the best lattices.
    fn look(&mut self, marks: &mut Vec<Mark>, steps: &[f32], right: Point) {
        marks.extend(steps.iter().flat_map(|&step| marks::find(self.image, right * step)));
        *marks = marks::distinct(std::mem::take(marks));
        let (most_lattices, mut nodes) = (self.lattices.len() + MAX_LATTICES, 0);
        // Boards that were read for sure need no second lattice.
        let mut settled = Vec::new();
        for lattice in lattice::find(marks, right) {
            if self.lattices.len() == most_lattices || nodes > MAX_NODES {
                break;
            }
            let is_settled =
                |(_, mark): &&(_, Mark)| settled.iter().any(|board| encloses(board, mark.centre));
            if 2 * lattice.marks.iter().filter(is_settled).count() > lattice.marks.len()
                || self.lattices.iter().any(|other| other.contains(&lattice))
            {
                continue;
            }
            if let Some(candidate) = board::read(self.image, &lattice, self.size) {
                settled.extend(candidate.reading.is_sure().then(|| candidate.reading.outline()));
                self.candidates.push(candidate);
            }
            nodes += lattice.columns.len() * lattice.rows.len();
            self.lattices.push(lattice);
        }
    }

    /// Reads the middle of each cell of a board that fills the image, at the usual digit heights.
    fn read_cell_centres(&mut self, (width, height): (usize, usize)) {
        let cell =
            point(self.image.extent().x / width as f32, self.image.extent().y / height as f32);
        let map = Homography::affine(cell * 0.5, point(cell.x, 0.0), point(0.0, cell.y));
        for digit_share in [0.25, 0.35, 0.48, 0.65] {
            let (columns, rows) = (0..width as i32, 0..height as i32);
            let lattice = Lattice { map, digit_share, columns, rows, marks: Vec::new() };
            self.candidates.extend(board::read(self.image, &lattice, self.size));
        }
    }

    /// The reading with the most evidence, doubted if another board rivals it.
    fn verdict(&self) -> Option<Reading> {
        let best = self.candidates.iter().max_by(|a, b| a.evidence.total_cmp(&b.evidence))?;
        let rivals = self.candidates.iter().filter(|other| {
            other.reading.tiles != best.reading.tiles && other.evidence > best.evidence / 2.0
        });
        let centre = |reading: &Reading| (reading.outline()[0] + reading.outline()[2]) * 0.5;
        let mut boards = vec![&best.reading];
        for rival in rivals {
            if !boards.iter().any(|board| encloses(&board.outline(), centre(&rival.reading))) {
                boards.push(&rival.reading);
            }
        }
        // Of several, the one to solve is rarely a solved one, and mostly the largest or the first.
        let prominence = |reading: &Reading| {
            let size = area(&reading.outline()).sqrt() - 0.1 * centre(reading).length();
            (reading.tiles != reading.goal, size as i32)
        };
        let mut reading = (*boards.iter().max_by_key(|board| prominence(board))?).clone();
        if boards.len() > 1 {
            reading.doubts.push(Doubt::SeveralBoards);
        }
        Some(reading)
    }
}
