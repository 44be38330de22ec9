//! Reads numbered boards. Designs differ too much to find a board by its edges, but all have
//! numbers on a lattice.

mod board;
mod grounds;
mod labels;
mod lattice;
mod marks;
mod network;
mod seams;
mod survey;

use std::f32::consts::SQRT_2;

pub(crate) use self::board::Table;
use self::board::{Candidate, Finding};
use self::lattice::Lattice;
use self::marks::Mark;
use crate::geometry::{Homography, Point, area, encloses, point, rectangle};
use crate::raster::Pyramid;
use crate::reading::Weighed;
use crate::{Doubt, Hints, Reading};

/// The pixels of the largest view in the first search, which settles most images,
const FIRST_VIEW: f32 = 200_000.0;
/// in a search at the scales between the first ones,
const BETWEEN_VIEW: f32 = 700_000.0;
/// in a search for a board on its side or upside down,
const TURNED_VIEW: f32 = 800_000.0;
/// and in any search, which bounds the time and the memory.
const LARGEST_VIEW: f32 = 3_800_000.0;
/// Numbers on the pieces of a picture are found where a piece has at most so many pixels a side.
const LARGEST_PIECE: f32 = 128.0;
/// A smaller view than this along either side has no room for a board.
const SMALLEST_SIDE: f32 = 18.0;
/// The directions of the rows in degrees, in the order in which they are tried, each with the
/// pixels of its largest view.
const DIRECTIONS: [(f32, f32); 8] = [
    (0.0, LARGEST_VIEW),
    (90.0, TURNED_VIEW),
    (-90.0, TURNED_VIEW),
    (180.0, TURNED_VIEW),
    (40.0, FIRST_VIEW),
    (-40.0, FIRST_VIEW),
    (135.0, FIRST_VIEW),
    (-135.0, FIRST_VIEW),
];
/// A search reads at most so many lattices, and stops after so many nodes.
const MAX_LATTICES: usize = 6;
const MAX_NODES: usize = 250;
/// Those limits are divided by this for boards that are not upright.
const TURNED_SHARE: usize = 2;

/// The board in an image, and the tables of numbers that are no boards.
///
/// If the small views show no numbers, it asks for a reading of the image as the `pieces` of a
/// picture. With one, the search need only find numbers that are printed on those.
pub(crate) fn read<'a>(
    image: &Pyramid,
    hints: &Hints,
    pieces: impl Fn() -> Option<&'a Reading>,
) -> (Option<Weighed>, Vec<Table>) {
    let mut search = NumberSearch {
        image,
        hints,
        lattices: Vec::new(),
        candidates: Vec::new(),
        tables: Vec::new(),
    };
    let piece_side = || pieces().map(|it| (area(&it.outline()) / it.tiles.len() as f32).sqrt());
    let mut is_level = false;
    for (degrees, most_pixels) in DIRECTIONS {
        // Many digits are legible upside down too, but none on their side.
        if is_level && degrees != 180.0 {
            continue;
        }
        search.sweep(degrees, most_pixels, piece_side);
        is_level |= degrees == 0.0 && search.tables.iter().any(|table| table.is_level);
        if degrees == 0.0 && !search.is_sure() {
            if let Some(size) = hints.size.filter(|_| hints.corners.is_some()) {
                search.read_cell_centres(
                    rectangle(0.0, 0.0, image.extent().x, image.extent().y),
                    size,
                );
            } else if !search.boards().any(Candidate::is_mostly_clear)
                && let Some(pieces) = pieces()
            {
                search.read_cell_centres(pieces.outline(), (pieces.width, pieces.height));
            }
        }
        if search.is_sure() || search.boards().any(Candidate::is_mostly_clear) {
            break;
        }
    }
    (search.verdict(), search.tables)
}

struct NumberSearch<'a> {
    image: &'a Pyramid<'a>,
    hints: &'a Hints<'a>,
    /// Those that were read.
    lattices: Vec<Lattice>,
    candidates: Vec<Candidate>,
    tables: Vec<Table>,
}

impl NumberSearch<'_> {
    /// Looks for a board whose rows run at so many `degrees`, in ever finer views, until a reading
    /// is sure.
    fn sweep(&mut self, degrees: f32, most_pixels: f32, piece_side: impl Fn() -> Option<f32>) {
        let extent = self.image.extent();
        let pixels = |step: f32| extent.x * extent.y / (step * step);
        // The steps between a view's pixels, an octave apart, from the coarsest down to `finest`.
        let octaves = |finest: f32, most_pixels: f32| -> Vec<f32> {
            let steps = (0..16).rev().map(|octave| finest * 2f32.powi(octave));
            let has_room = |step: f32| extent.x.min(extent.y) / step >= SMALLEST_SIDE;
            steps.filter(|&step| has_room(step) && pixels(step) <= most_pixels).collect()
        };
        let (first, finer): (Vec<f32>, _) =
            octaves(1.0, most_pixels).into_iter().partition(|&step| pixels(step) <= FIRST_VIEW);
        let mut rounds = vec![first];
        rounds.extend(finer.into_iter().map(|step| vec![step]));
        rounds.push(octaves(SQRT_2 / 2.0, BETWEEN_VIEW));

        let (sin, cos) = degrees.to_radians().sin_cos();
        let (mut marks, last_round, known) = (Vec::new(), rounds.len() - 1, self.candidates.len());
        self.lattices.clear();
        for (round, mut steps) in rounds.into_iter().enumerate() {
            let has_found_nothing = self.candidates.len() == known;
            if has_found_nothing && round == last_round && degrees != 0.0 {
                return;
            }
            let is_large = steps.iter().any(|&step| pixels(step) > BETWEEN_VIEW);
            if has_found_nothing
                && (is_large || round == last_round || degrees != 0.0 && round > 0)
                && let Some(side) = piece_side()
            {
                steps.retain(|step| side / step <= LARGEST_PIECE);
            }
            // Once a board is nearly read, only the views that suit its digits can add to it.
            let nearly_read = self.boards().filter(|found| found.is_mostly_clear());
            if let Some(best) = nearly_read.max_by(|a, b| a.evidence.total_cmp(&b.evidence)) {
                steps.retain(|step| marks::HEIGHTS.contains(&(best.digit_height / step)));
            }
            if steps.is_empty() && has_found_nothing {
                continue;
            }
            self.look(&mut marks, &steps, point(cos, sin));
            if self.is_sure() {
                return;
            }
        }
    }

    /// Adds the marks of more views, whose rows run towards `right`, and reads the best lattices.
    fn look(&mut self, marks: &mut Vec<Mark>, steps: &[f32], right: Point) {
        marks.extend(steps.iter().flat_map(|&step| marks::find(self.image, right * step)));
        *marks = marks::distinct(std::mem::take(marks));
        let share = if right.x == 1.0 { 1 } else { TURNED_SHARE };
        let (most_lattices, mut nodes) = (self.lattices.len() + MAX_LATTICES / share, 0);
        // Boards that are mostly clear need no second lattice of the same marks.
        let mut settled = Vec::new();
        for lattice in lattice::find(marks, right) {
            if self.lattices.len() == most_lattices || nodes > MAX_NODES / share {
                break;
            }
            let is_settled =
                |(_, mark): &&(_, Mark)| settled.iter().any(|board| encloses(board, mark.centre));
            if 2 * lattice.marks.iter().filter(is_settled).count() > lattice.marks.len()
                || self.lattices.iter().any(|other| other.contains(&lattice))
            {
                continue;
            }
            settled.extend(self.read(&lattice));
            // Every second line of a board can be a whole board by chance, but has less evidence.
            settled.extend(lattice.halved().and_then(|halved| self.read(&halved)));
            nodes += lattice.columns.len() * lattice.rows.len();
            self.lattices.push(lattice);
        }
    }

    /// Reads a lattice, and gives the outline of its board if that is mostly clear.
    fn read(&mut self, lattice: &Lattice) -> Option<[Point; 4]> {
        match board::read(self.image, lattice, self.hints)? {
            Finding::Board(found) => {
                let is_settled = found.reading.is_sure() || found.is_mostly_clear();
                let outline = is_settled.then(|| found.reading.outline());
                self.candidates.push(found);
                outline
            }
            Finding::Table(table) => {
                self.tables.push(table);
                None
            }
        }
    }

    /// Reads the middle of each cell of a board whose `outline` is known, at the usual digit heights.
    fn read_cell_centres(&mut self, outline: [Point; 4], (width, height): (usize, usize)) {
        let cells = rectangle(-0.5, -0.5, width as f32, height as f32);
        let Some(map) = Homography::between(cells, outline) else { return };
        for digit_share in [0.18, 0.25, 0.35, 0.48, 0.65] {
            let (columns, rows) = (0..width as i32, 0..height as i32);
            self.read(&Lattice { map, digit_share, columns, rows, marks: Vec::new() });
        }
    }

    /// The candidates, but for those that are a few of the cells of a table.
    fn boards(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|found| !self.tables.iter().any(|it| it.explains(found)))
    }

    fn is_sure(&self) -> bool {
        self.verdict().is_some_and(|found| found.reading.is_sure())
    }

    /// The reading with the most evidence, doubted if another board rivals it.
    fn verdict(&self) -> Option<Weighed> {
        let best = self.boards().max_by(|a, b| a.evidence.total_cmp(&b.evidence))?;
        let rivals = self.boards().filter(|other| {
            other.reading.tiles != best.reading.tiles && other.evidence > best.evidence / 2.0
        });
        let mut boards = vec![best];
        for rival in rivals {
            if !boards.iter().any(|board| board.reading.overlaps(&rival.reading)) {
                boards.push(rival);
            }
        }
        // Of several, the one to solve is rarely a solved one, and mostly the largest or the first.
        let prominence = |reading: &Reading| {
            let size = area(&reading.outline()).sqrt() - 0.1 * reading.centre().length();
            (reading.tiles != reading.goal, size as i32)
        };
        let chosen = boards.iter().max_by_key(|board| prominence(&board.reading))?;
        let mut reading = chosen.reading.clone();
        // Of many lattices through an oblong board, one is bound to miss that it goes on.
        let goes_on =
            |other: &Reading| other.tiles == reading.tiles && other.doubts.contains(&Doubt::Extent);
        let is_oblong = reading.width != reading.height;
        if is_oblong && !goes_on(&reading) && self.boards().any(|other| goes_on(&other.reading)) {
            reading.doubts.push(Doubt::Extent);
        }
        if boards.len() > 1 {
            reading.doubts.push(Doubt::SeveralBoards);
        }
        Some(Weighed { reading, evidence: chosen.evidence })
    }
}
