//! Reads a lattice as a board, with the likeliest permutation of its tiles, or else as a table of
//! numbers that is no board.

use std::collections::HashSet;

use super::labels::{self, Label, Script, Variation};
use super::lattice::{Lattice, place, widened};
use super::seams::{self, Beyond};
use super::survey::{LEAST_EVIDENCE, LEGIBLE, SIDES, Survey, Window, costs, likelihood};
use crate::geometry::{Homography, Point, encloses, point, rectangle};
use crate::raster::Pyramid;
use crate::reading::{SureMargins, blank_last};
use crate::{Doubt, Hints, MAX_SIDE, Method, Reading};

/// A cell is sure if every board with another tile there is less likely by these natural logarithms,
const SURE_MARGINS: SureMargins = SureMargins { solvable: 4.6, unsolvable: 10.5 };
/// and if its tile is at least this likely by its looks alone.
const SURE_LIKELIHOOD: f32 = 0.05;
/// A label with this probability is beyond doubt, whatever the rest of the board says.
const CLEAR: f32 = 0.9;
/// Boards with fewer cells than this turn up by chance among other numbers or letters.
const LEAST_TELLING_CELLS: usize = 8;
/// A table has at least so many legible labels, and so many values. A pattern of rings has one.
const LEAST_TABLE: usize = 6;
const LEAST_VALUES: usize = 4;
/// Of a lattice with more marks than this, so many are read first, to see if they are labels at all.
const SAMPLE: usize = 8;

const PLAIN: &[Variation] = &[(0.0, 0.0, 1.0)];
const VARIED: &[Variation] = &[
    (0.0, 0.0, 1.0),
    (-0.1, 0.04, 0.88),
    (0.1, -0.04, 0.94),
    (0.06, 0.05, 1.08),
    (-0.06, -0.05, 1.16),
];

pub(super) enum Finding {
    Board(Candidate),
    Table(Table),
}

/// A reading, and the log of how much likelier its cells are as that board than as clutter.
pub(super) struct Candidate {
    pub reading: Reading,
    pub evidence: f32,
    /// In pixels.
    pub digit_height: f32,
}

impl Candidate {
    /// Whether this is surely a board, even if some of it is in doubt.
    pub fn is_mostly_clear(&self) -> bool {
        self.evidence > 2.0 * LEAST_EVIDENCE
            && 2 * self.reading.doubtful.len() < self.reading.tiles.len()
    }
}

/// Labels in rows and columns that are no board, such as a sudoku, a keypad or a calendar.
pub(crate) struct Table {
    pub outline: [Point; 4],
    /// How many are legible.
    pub labels: usize,
    /// That of the likeliest board among them.
    evidence: f32,
}

impl Table {
    /// Whether a candidate is some of the table's cells, or a poorer reading of them. A wrong lattice
    /// through a real board is a table too, but has no more labels or evidence than that board.
    pub(super) fn explains(&self, Candidate { reading, evidence, .. }: &Candidate) -> bool {
        let cells = reading.tiles.len();
        encloses(&self.outline, reading.centre())
            && (2 * self.labels > 3 * cells || self.evidence > *evidence)
            && !(reading.is_sure() && cells >= LEAST_TELLING_CELLS)
    }
}

/// What a lattice is. If the caller has given a size or corners, no board is taken for a table.
pub(super) fn read(image: &Pyramid, lattice: &Lattice, hints: &Hints) -> Option<Finding> {
    if lattice.marks.len() > SAMPLE && !has_labels(image, lattice) {
        return None;
    }
    let extent = Window { columns: widened(&lattice.columns), rows: widened(&lattice.rows) };
    let frames: Vec<_> = extent.nodes().map(|node| lattice.frame(node)).collect();
    let (numbers, letters) =
        labels::read(image, &frames, PLAIN).into_iter().map(<(Label, Label)>::from).unzip();
    let surveys = [(Script::Numbers, numbers), (Script::Letters, letters)]
        .map(|(script, labels)| (script, Survey { extent: extent.clone(), labels }));
    let windows = surveys.iter().filter_map(|(script, survey)| {
        let (window, evidence) = survey.best_window(hints.size)?;
        let reader = BoardReader { image, lattice, hints, script: *script, survey };
        reader.admits(&window).then_some((reader, window, evidence))
    });
    let best = windows.max_by(|a, b| a.2.total_cmp(&b.2));
    let evidence = best.as_ref().map_or(0.0, |best| best.2);
    if let Some(candidate) = best.and_then(|(reader, window, _)| reader.read(window)) {
        return Some(Finding::Board(candidate));
    }
    let legible = surveys.iter().map(|(_, survey)| survey.legible(extent.nodes()).collect());
    let legible: Vec<usize> = legible.max_by_key(Vec::len)?;
    let (labels, values) = (legible.len(), legible.iter().collect::<HashSet<_>>().len());
    let marked = Window { columns: lattice.columns.clone(), rows: lattice.rows.clone() };
    let (map, (width, height)) = (grid(lattice, &marked), marked.size());
    let outline = rectangle(0.0, 0.0, width as f32, height as f32).map(|at| map.apply(at));
    (labels >= LEAST_TABLE && values >= LEAST_VALUES && !is_vouched_for(hints))
        .then_some(Finding::Table(Table { outline, labels, evidence }))
}

/// Whether a sample of a lattice's marks shows two different labels, which wallpaper does not.
fn has_labels(image: &Pyramid, lattice: &Lattice) -> bool {
    let node = |at: usize| lattice.marks[at * lattice.marks.len() / SAMPLE].0;
    let frames: Vec<_> = (0..SAMPLE).map(|at| lattice.frame(node(at))).collect();
    let value = |[number, letter]: &[Label; 2]| number.value(LEGIBLE).or(letter.value(LEGIBLE));
    labels::read(image, &frames, PLAIN).iter().filter_map(value).collect::<HashSet<_>>().len() > 1
}

fn is_vouched_for(hints: &Hints) -> bool {
    hints.size.is_some() || hints.corners.is_some()
}

/// The map from a window's columns and rows to pixels.
fn grid(lattice: &Lattice, window: &Window) -> Homography {
    let corner = place((window.columns.start, window.rows.start)) - point(0.5, 0.5);
    lattice.map.after(&Homography::affine(corner, point(1.0, 0.0), point(0.0, 1.0)))
}

/// Reads the windows of one lattice, in one script.
struct BoardReader<'a> {
    image: &'a Pyramid<'a>,
    lattice: &'a Lattice,
    hints: &'a Hints<'a>,
    script: Script,
    survey: &'a Survey,
}

/// The likeliest tiles of a window.
struct Tiling {
    window: Window,
    labels: Vec<Label>,
    tiles: Vec<usize>,
    /// How likely each cell's tile is by its looks alone.
    likelihoods: Vec<f32>,
    margins: Vec<f32>,
    evidence: f32,
}

impl BoardReader<'_> {
    /// Whether a board in this script can have the window's size.
    fn admits(&self, window: &Window) -> bool {
        let (width, height) = window.size();
        width.max(height) <= MAX_SIDE
            && (self.script == Script::Numbers
                || (LEAST_TELLING_CELLS..=26 + 1).contains(&window.cells()))
    }

    /// The board in a window, or in a larger one if its tiles go on.
    fn read(&self, window: Window) -> Option<Candidate> {
        let mut tiling = self.tiling(window)?;
        let mut is_cut_off = false;
        if self.hints.size.is_none() {
            if let Some(grown) =
                self.open_side(&tiling.window).and_then(|side| self.grow(&tiling, side))
            {
                tiling = grown;
            }
            is_cut_off = self.survey.goes_on_beyond(&tiling.window)
                || self.open_side(&tiling.window).is_some();
        }
        if self.is_table(&tiling) && !is_vouched_for(self.hints) {
            return None;
        }

        let Tiling { window, tiles, likelihoods, mut margins, evidence, .. } = tiling;
        for (margin, likelihood) in margins.iter_mut().zip(likelihoods) {
            if likelihood < SURE_LIKELIHOOD {
                *margin = 0.0;
            }
        }
        let method = match self.script {
            Script::Numbers => Method::Numbers,
            Script::Letters => Method::Letters,
        };
        let (tiles, goal) =
            (tiles.iter().map(|&tile| tile as u16).collect(), blank_last(tiles.len()));
        let grid = grid(self.lattice, &window);
        let mut reading = Reading::new(window.columns.len(), tiles, goal, method, &grid);
        reading.doubt_cells(&margins, SURE_MARGINS);
        reading.doubts.extend(is_cut_off.then_some(Doubt::Extent));
        let digit_height = self.lattice.digit_share * grid.steps(point(1.0, 1.0))[1].length();
        Some(Candidate { reading, evidence, digit_height })
    }

    /// The tiles of a window after a close look, if they pass for a board.
    fn tiling(&self, window: Window) -> Option<Tiling> {
        let frames: Vec<_> = window.nodes().map(|node| self.lattice.frame(node)).collect();
        let in_script = |labels: [Label; 2]| labels[self.script as usize].clone();
        let labels: Vec<_> =
            labels::read(self.image, &frames, VARIED).into_iter().map(in_script).collect();
        let blank = self.hints.blank_cell(window.size());
        let costs = costs(&labels.iter().collect::<Vec<_>>(), blank);
        let (tiles, cells) = (costs.assign(), window.cells());
        let likelihood = |cell| {
            if blank == Some(cell) { 1.0 } else { likelihood(&labels[cell], tiles[cell], cells) }
        };
        let likelihoods: Vec<f32> = (0..cells).map(likelihood).collect();
        let legible = likelihoods.iter().filter(|&&likelihood| likelihood > 0.3).count();
        let evidence = -costs.total(&tiles);
        (evidence >= LEAST_EVIDENCE && 2 * legible > cells).then(|| {
            let margins = costs.margins(&tiles, |tile| tile);
            Tiling { window, labels, tiles, likelihoods, margins, evidence }
        })
    }

    /// The side of a window beyond which the board seems to go on, though no label is legible there.
    fn open_side(&self, window: &Window) -> Option<(i32, i32)> {
        let (grid, (width, height)) = (grid(self.lattice, window), window.size());
        let beyond = SIDES.map(|side| seams::beyond(self.image, &grid, window.size(), side));
        let is_open = |&at: &usize| {
            // Most boards are square, so a frame that goes on counts if it would make this one so.
            let is_short = if SIDES[at].0 == 0 { height < width } else { width < height };
            // Lines that go on at both ends are those of squared paper or a spreadsheet.
            let is_one_sided = beyond[at ^ 1] < Beyond::Seams;
            match beyond[at] {
                Beyond::Tiles if is_one_sided => true,
                Beyond::Tiles | Beyond::Seams => is_short || window.cells() < LEAST_TELLING_CELLS,
                Beyond::Frame => is_short,
                Beyond::Line => is_short && window.cells() < LEAST_TELLING_CELLS,
                Beyond::Nothing => false,
            }
        };
        (0..SIDES.len()).filter(is_open).max_by_key(|&at| beyond[at]).map(|at| SIDES[at])
    }

    /// The tiling with one more line on a `side`, if that line has a trace of the tiles it needs.
    fn grow(&self, tiling: &Tiling, side: (i32, i32)) -> Option<Tiling> {
        const TRACE: f32 = 0.01;
        let grown = self.tiling(Some(tiling.window.grown(side)).filter(|it| self.admits(it))?)?;
        let has_trace = |(cell, node)| {
            !tiling.window.contains(node)
                && grown.tiles[cell] != 0
                && grown.likelihoods[cell] > TRACE
        };
        grown.window.nodes().enumerate().any(has_trace).then_some(grown)
    }

    /// Whether the labels in and around a tiling are better explained as a table than as a board.
    fn is_table(&self, Tiling { window, labels, tiles, likelihoods, .. }: &Tiling) -> bool {
        let ((width, height), cells) = (window.size(), window.cells());
        let misfits = || (0..cells).filter(|&cell| likelihoods[cell] < SURE_LIKELIHOOD);
        // A cell that clearly shows another label tells more than an empty one, which glare explains.
        let wrong = misfits().filter(|&cell| labels[cell].value(CLEAR).is_some()).count();
        let empty = misfits().filter(|&cell| labels[cell].presence < 1.0 - CLEAR).count();
        if 12 * wrong + 6 * empty > 2 * cells {
            return true;
        }

        let outside = self.survey.extent.nodes().filter(|&node| !window.contains(node));
        let outside = self.survey.legible(outside).count();
        let is_flawed = wrong + empty > 0;
        let most_outside =
            if is_flawed || cells < LEAST_TELLING_CELLS { cells / 2 } else { 2 * cells };
        if outside > most_outside && self.survey.goes_on_beyond(window) {
            return true;
        }

        // Calendars, keypads and lists count along their lines, as only a solved board does.
        let counts = |step: usize, has_next: &dyn Fn(usize) -> bool| {
            let value = |cell: usize| {
                (likelihoods[cell] > LEGIBLE).then_some(tiles[cell]).filter(|&tile| tile > 0)
            };
            let pairs = (0..cells).filter(|&cell| has_next(cell));
            let pairs: Vec<_> =
                pairs.filter_map(|cell| value(cell).zip(value(cell + step))).collect();
            10 * pairs.iter().filter(|&&(first, next)| first + 1 == next).count() > 8 * pairs.len()
        };
        let is_counting = counts(1, &|cell| (cell + 1) % width != 0)
            || counts(width, &|cell| cell + width < cells);
        let adjacent = SIDES.into_iter().flat_map(|side| window.beyond(side));
        let counts_on =
            self.survey.legible(adjacent).any(|value| value == cells || value == cells + 1);
        let has_blank =
            (0..cells).any(|cell| tiles[cell] == 0 && likelihoods[cell] >= SURE_LIKELIHOOD);
        // A solved board may show its last tile, and a photo of one may have flaws.
        let is_usual = width == height && (width > 3 || has_blank);
        is_counting && (counts_on || misfits().next().is_some() && !is_usual)
    }
}
