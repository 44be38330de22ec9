//! Reads a lattice as a board, with the likeliest permutation of its tiles, or else as a table of
//! numbers that is no board.

use std::collections::HashSet;

use super::grounds::{self, Ground};
use super::labels::{self, Label, Script, Variation};
use super::lattice::{Lattice, LatticeIndex, place, widened};
use super::seams::{self, Beyond};
use super::survey::{LEAST_EVIDENCE, LEGIBLE, SIDES, Survey, Window, costs, likelihood};
use crate::assignment::Margin;
use crate::geometry::{Homography, Point, encloses, point, rectangle};
use crate::raster::Pyramid;
use crate::reading::{SureMargins, blank_last};
use crate::spare::{self, SlotPlace};
use crate::{Doubt, Hints, MAX_SIDE, Method, Reading};

/// A cell is sure if every board with another tile there is less likely by these natural logarithms.
/// The first is 100 to 1, and so is the second if one board in eleven cannot be solved.
const SURE_MARGINS: SureMargins =
    SureMargins { same_parity: 4.6, over_unsolvable: 2.3, over_solvable: 10.5 };
/// The tile of a sure cell is also at least this likely by its looks alone.
const SURE_LIKELIHOOD: f32 = 0.015;
/// A cell whose tile is less likely than this speaks for a table.
const FITTING: f32 = 0.05;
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
    /// Whether so many are numbers that the image cannot lie on its side.
    pub is_level: bool,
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
    let numbers = surveys[Script::Numbers as usize].1.legible(extent.nodes()).count();
    let is_level = numbers > LEAST_TELLING_CELLS && 5 * numbers > 4 * lattice.marks.len();
    let marked = Window { columns: lattice.columns.clone(), rows: lattice.rows.clone() };
    let (map, (width, height)) = (grid(lattice, &marked), marked.size());
    let outline = rectangle(0.0, 0.0, width as f32, height as f32).map(|at| map.apply(at));
    (labels >= LEAST_TABLE && values >= LEAST_VALUES && !is_vouched_for(hints))
        .then_some(Finding::Table(Table { outline, labels, is_level, evidence }))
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
    margins: Vec<Margin>,
    evidence: f32,
    /// A toy's slot, and whether it is empty. The corner's tile is then outside the rectangle, and
    /// its number stands for the highest in `labels` and `tiles`.
    spare: Option<(SlotPlace, bool)>,
}

impl Tiling {
    /// Its tiles by the numbers that they show.
    fn numbers(&self) -> Vec<usize> {
        let outside = self.spare.map(|(place, _)| place.corner + 1);
        let number = |&tile: &usize| if Some(tile) == outside { self.tiles.len() } else { tile };
        self.tiles.iter().map(number).collect()
    }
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
            tiling = self.grow(&tiling).unwrap_or(tiling);
            is_cut_off = self.survey.labelled_sides(&tiling.window).next().is_some()
                || self.open_side(&tiling).is_some();
        }
        if self.is_table(&tiling) && !is_vouched_for(self.hints) {
            return None;
        }

        let tiles: Vec<_> = tiling.numbers().into_iter().map(|tile| tile as u16).collect();
        let Tiling { window, likelihoods, mut margins, evidence, spare, .. } = tiling;
        for (margin, likelihood) in margins.iter_mut().zip(likelihoods) {
            if likelihood < SURE_LIKELIHOOD {
                *margin = Margin::default();
            }
        }
        let method = match self.script {
            Script::Numbers => Method::Numbers,
            Script::Letters => Method::Letters,
        };
        let (cells, mut goal) = (tiles.len(), blank_last(tiles.len()));
        let outside = spare.map_or(cells, |(place, _)| place.corner + 1);
        (goal[cells - 1], goal[outside - 1]) = (cells as u16, 0);
        let grid = grid(self.lattice, &window);
        let mut reading = Reading::new(window.columns.len(), tiles, goal, method, &grid);
        reading.spare = spare.map(|(place, is_empty)| place.slot(is_empty));
        reading.doubt_cells(&margins, SURE_MARGINS);
        reading.doubts.extend(is_cut_off.then_some(Doubt::Extent));
        let digit_height = self.lattice.digit_share * grid.steps(point(1.0, 1.0))[1].length();
        Some(Candidate { reading, evidence, digit_height })
    }

    /// The tiles of a window after a close look, if they pass for a board.
    fn tiling(&self, window: Window) -> Option<Tiling> {
        let frames: Vec<_> = window.nodes().map(|node| self.lattice.frame(node)).collect();
        let in_script = |labels: [Label; 2]| labels[self.script as usize].clone();
        let mut labels: Vec<_> =
            labels::read(self.image, &frames, VARIED).into_iter().map(in_script).collect();
        let (spare, cells) = (self.spare_slot(&window, &labels), window.cells());
        let mut blank = self.hints.blank_cell(window.size());
        if let Some((SlotPlace { corner, .. }, is_empty)) = spare {
            labels = labels.into_iter().map(|label| label.exchanged(corner + 1, cells)).collect();
            blank = if is_empty { Some(corner) } else { blank };
        }
        let mut costs = costs(&labels.iter().collect::<Vec<_>>(), blank);
        let evidence = -costs.total(&costs.assign());
        let width = window.columns.len();
        let grounds: Vec<_> = window.nodes().map(|node| self.ground(node)).collect();
        let (gap, log_odds) = grounds::likely_gap(&grounds);
        costs.lower(gap, 0, log_odds);
        let tiles = costs.assign();
        let likelihood = |cell| {
            if blank == Some(cell) { 1.0 } else { likelihood(&labels[cell], tiles[cell], cells) }
        };
        let likelihoods: Vec<f32> = (0..cells).map(likelihood).collect();
        let legible = likelihoods.iter().filter(|&&likelihood| likelihood > 0.3).count();
        (evidence >= LEAST_EVIDENCE && 2 * legible > cells).then(|| {
            let colour = |cell: usize| (cell % width + cell / width) % 2;
            let keeps_parity = |cell, from: usize| tiles[from] == 0 && colour(cell) != colour(from);
            let margins = costs.margins(&tiles, |tile| tile, keeps_parity);
            Tiling { window, labels, tiles, likelihoods, margins, evidence, spare }
        })
    }

    /// The slot that a toy has beside a corner of the window, and whether it is empty, if just one
    /// place passes for it. Either it holds the corner's tile, which the window lacks, or the window
    /// has a tile in every cell, with the corner's at home.
    fn spare_slot(&self, window: &Window, labels: &[Label]) -> Option<(SlotPlace, bool)> {
        let cells = window.cells();
        let has = |value| labels.iter().any(|label| label.shows(value) > LEGIBLE);
        let has_gap = labels.iter().any(|label| likelihood(label, 0, cells) > FITTING);
        let ground = |cell| self.ground(window.node(cell));
        let is_slot = |place: &SlotPlace| {
            let (tile, slot) = (place.corner + 1, || ground(place.cell()));
            let walls = || place.walls().map(ground).collect::<Vec<_>>();
            let in_slot = self.survey.label(window.node(place.cell()));
            self.survey.legible(place.walls().map(|cell| window.node(cell))).next().is_none()
                && if has_gap {
                    in_slot.is_some_and(|label| label.shows(tile) > CLEAR)
                        && !has(tile)
                        && slot().is_tile_among(&walls(), &self.tile_grounds(window, labels))
                } else {
                    labels[place.corner].shows(tile) > CLEAR
                        && in_slot.is_none_or(|label| label.presence < LEGIBLE)
                        && slot().is_slot_among(&walls())
                }
        };
        // The highest tile is in the rectangle, unless it is the one in the slot.
        let is_possible = |place: &SlotPlace| {
            cells >= LEAST_TELLING_CELLS && (has(cells) || has_gap && place.corner + 1 == cells)
        };
        let mut found = SlotPlace::all(window.size()).filter(is_possible).filter(is_slot);
        Some((found.next().filter(|_| found.next().is_none())?, !has_gap))
    }

    fn ground(&self, node: LatticeIndex) -> Ground {
        Ground::of(self.image, &self.lattice.map, place(node))
    }

    /// The grounds of the cells of a window that have a label.
    fn tile_grounds(&self, window: &Window, labels: &[Label]) -> Vec<Ground> {
        let labelled = window.nodes().zip(labels).filter(|(_, label)| label.presence > LEGIBLE);
        labelled.map(|(node, _)| self.ground(node)).collect()
    }

    /// The side of a tiling beyond which the board seems to go on, though no label is legible there.
    fn open_side(&self, Tiling { window, labels, spare, .. }: &Tiling) -> Option<(i32, i32)> {
        let (grid, (width, height)) = (grid(self.lattice, window), window.size());
        let beyond = SIDES.map(|side| seams::beyond(self.image, &grid, window.size(), side));
        let grounds_beyond = |at: usize| -> Vec<_> {
            let is_shown = |&node: &_| self.image.shows(self.lattice.map.apply(place(node)));
            window.beyond(SIDES[at]).filter(is_shown).map(|node| self.ground(node)).collect()
        };
        let has_tiles_colour = |at: usize| {
            let tiles = self.tile_grounds(window, labels);
            grounds::go_on(&tiles, &grounds_beyond(at), &grounds_beyond(at ^ 1))
        };
        let is_open = |&at: &usize| {
            // Most boards are square, so a frame that goes on counts if it would make this one so.
            let is_short = if SIDES[at].0 == 0 { height < width } else { width < height };
            // Lines that go on at both ends are those of squared paper or a spreadsheet.
            let is_one_sided = beyond[at ^ 1] < Beyond::Seams;
            // A toy's frame goes on around its slot.
            let has_slot = spare.is_some_and(|(place, _)| place.side == spare::SIDES[at]);
            match beyond[at] {
                // A board may have no lines, but then its colour goes on, and only on this side.
                _ if is_short && !has_slot && has_tiles_colour(at) => true,
                Beyond::Frame | Beyond::Line if has_slot => false,
                Beyond::Tiles if is_one_sided => true,
                Beyond::Tiles | Beyond::Seams => is_short || window.cells() < LEAST_TELLING_CELLS,
                Beyond::Frame => is_short,
                Beyond::Line => is_short && window.cells() < LEAST_TELLING_CELLS,
                Beyond::Nothing => false,
            }
        };
        (0..SIDES.len()).filter(is_open).max_by_key(|&at| beyond[at]).map(|at| SIDES[at])
    }

    /// The tiling with one more line, if the board goes on there. The first rows of a nearly solved
    /// board are a whole board by themselves, and seem likelier if a tile in the next is missing.
    fn grow(&self, tiling: &Tiling) -> Option<Tiling> {
        const TRACE: f32 = 0.01;
        // The new line needs so many tiles of a `least` likelihood.
        let grown = |side, count: usize, least: f32| {
            let grown =
                self.tiling(Some(tiling.window.grown(side)).filter(|it| self.admits(it))?)?;
            let fits = |&(cell, node): &(usize, _)| {
                !tiling.window.contains(node)
                    && grown.tiles[cell] != 0
                    && grown.likelihoods[cell] > least
            };
            (grown.window.nodes().enumerate().filter(fits).count() >= count).then_some(grown)
        };
        let half = |side| tiling.window.beyond(side).count().div_ceil(2);
        let mut labelled = self.survey.labelled_sides(&tiling.window);
        labelled
            .find_map(|side| grown(side, half(side), LEGIBLE))
            .or_else(|| grown(self.open_side(tiling)?, 1, TRACE))
    }

    /// Whether the labels in and around a tiling are better explained as a table than as a board.
    fn is_table(&self, tiling: &Tiling) -> bool {
        let Tiling { window, labels, likelihoods, spare, .. } = tiling;
        let tiles = tiling.numbers();
        let ((width, height), cells) = (window.size(), window.cells());
        let misfits = || (0..cells).filter(|&cell| likelihoods[cell] < FITTING);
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
        if outside > most_outside && self.survey.labelled_sides(window).next().is_some() {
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
        // But for its 0, a keypad is a solved board that shows its last tile, or a solved toy.
        let is_full = labels.iter().all(|label| label.presence > LEGIBLE);
        let counts_on = self.survey.legible(adjacent).any(|value| match value {
            0 => is_full,
            _ => spare.is_none() && (value == cells || value == cells + 1),
        });
        let has_blank = (0..cells).any(|cell| tiles[cell] == 0 && likelihoods[cell] >= FITTING);
        // A solved board may show its last tile, and a photo of one may have flaws.
        let is_usual = width == height && (width > 3 || has_blank);
        is_counting && (counts_on || misfits().next().is_some() && !is_usual)
    }
}
