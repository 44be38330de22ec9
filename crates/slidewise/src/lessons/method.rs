//! The method: which case a board is in, and the moves for each case.
//!
//! It works on the top row of a [`Frame`], which is turned so that the same code serves a column. As
//! everywhere in the engines, a tile is named by its home cell. The end of a row goes like this, where
//! `a` and `b` are its last two tiles and the right edge of each picture is the board's:
//!
//! ```text
//! ParkLast    ParkOther    TurnIn    Corner
//!   b .          b .         a b      b a         . b
//!   . .          a .         . .      . .   ->    . _
//!                                     . .         . a
//! ```

use super::technique::Technique;
use crate::puzzle::{Move, Position, Side, Staging};
use crate::short::carry::{ABOVE_RIGHT, BELOW, Carrier};
use crate::short::construct::turn_square;
use crate::short::draft::Draft;
use crate::short::frame::{DOWN, Frame, FramePoint, LEFT, UP, route};

/// A longer walk is cut into several steps, unless the board has more cells than it has moves.
const MOST_MOVES: usize = 30;
/// The most moves that take a tile one cell further: the long way round it, and the slide.
const LONGEST_LEG: usize = 7;

/// What there is to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Case {
    /// A tile that is not one of the last two of its row goes home.
    Walk,
    /// The last tile of the row goes to the home of the one before it.
    ParkLast,
    /// The one before it goes behind it.
    ParkOther,
    /// The two parked tiles turn into their homes.
    TurnIn,
    /// The two are in the right order at the end of the row, and turn in without being parked.
    Shortcut,
    /// The two are in the wrong order there, and are parted.
    Corner,
    /// The last square is turned.
    Square,
    /// The board is a single row or column, whose tiles only slide along.
    Line,
}

/// One step, before it is put into words.
pub(super) struct Action {
    pub case: Case,
    pub technique: Technique,
    /// The part of the board that was unsolved, with the row in question on top.
    pub frame: Frame,
    /// The tiles that it is about, in the order of their homes.
    pub tiles: Vec<usize>,
    /// The blank's cell before it.
    pub blank: usize,
    pub moves: Vec<Move>,
    /// Whether it is only a part of a long walk.
    pub is_partial: bool,
}

/// A board on its way through the method.
pub(super) struct Method {
    pub draft: Draft,
    /// The rows and columns in their order, each as the top row of a frame; and then the last square.
    frames: Vec<Frame>,
    sides: Vec<Side>,
    /// The number of those that are finished, and of the finished tiles in the next.
    row: usize,
    placed: i32,
}

impl Method {
    /// The position must be solvable. Call [`lock`](Self::lock) before each [`act`](Self::act).
    pub fn new(position: &Position) -> Self {
        let sides: Vec<_> = Staging::Rows.sides(position.size, position.blank_home()).collect();
        let frames = Frame::whole(position.size).peel_sides(sides.iter().copied());
        Self { draft: Draft::new(position), frames, sides, row: 0, placed: 0 }
    }

    /// Whether some board of this size and goal calls for a technique.
    pub fn uses(&self, technique: Technique) -> bool {
        let size = self.draft.size;
        let has = |wanted| self.sides.iter().any(|&side| pair_technique(side) == wanted);
        match technique {
            _ if size.is_line() => technique == Technique::Walk && size.cells() > 1,
            Technique::Walk => has(Technique::RowEnd) && size.width() > 2,
            Technique::RowEnd | Technique::LastRows => has(technique),
            Technique::Corner => !self.sides.is_empty(),
            Technique::LastSquare => true,
        }
    }

    /// Counts as finished every tile that now is, and returns those that were not before. A tile is
    /// finished when it and all before it are home; the last two of a row are finished only together.
    pub fn lock(&mut self) -> Vec<usize> {
        let mut locked = Vec::new();
        while self.row < self.frames.len() {
            let tiles = self.next_tiles();
            if tiles.iter().any(|&tile| self.draft.cell_of(tile) != tile) {
                break;
            }
            self.placed += tiles.len() as i32;
            if self.row == self.sides.len() || self.placed == self.frames[self.row].width {
                (self.row, self.placed) = (self.row + 1, 0);
            }
            locked.extend(tiles);
        }
        locked
    }

    /// Makes the next step, unless the board is solved.
    pub fn act(&mut self) -> Option<Action> {
        let frame = *self.frames.get(self.row)?;
        let (tiles, blank, mut case) = (self.next_tiles(), self.draft.blank(), self.case());
        let is_partial = self.play(case);
        // On its way to be parked, the last tile may meet the other. Those few moves lead into that case.
        if case == Case::ParkLast && !is_partial && self.pair().1 != (frame.width - 2, 0) {
            case = self.case();
            self.play(case);
        }
        let technique = match case {
            Case::Walk | Case::Line => Technique::Walk,
            Case::Corner => Technique::Corner,
            Case::Square => Technique::LastSquare,
            _ => pair_technique(self.sides[self.row]),
        };
        // A copy has no spare capacity, which a whole lesson would hold on to.
        let moves = self.draft.moves.clone();
        self.draft.moves.clear();
        Some(Action { case, technique, frame, tiles, blank, moves, is_partial })
    }

    /// The tiles that are finished next: one, the last two of a row, or all that are left.
    fn next_tiles(&self) -> Vec<usize> {
        let (frame, x) = (&self.frames[self.row], self.placed);
        if self.row == self.sides.len() {
            let cells = frame.points().map(|point| frame.cell(point));
            return cells.filter(|&cell| cell != self.draft.blank_home).collect();
        }
        let end = if x < frame.width - 2 { x + 1 } else { frame.width };
        (x..end).map(|x| frame.cell((x, 0))).collect()
    }

    /// Where the tile is whose home is in column `x` of the top row.
    fn find(&self, x: i32) -> FramePoint {
        let frame = &self.frames[self.row];
        frame.point(self.draft.cell_of(frame.cell((x, 0))))
    }

    /// Where the last two tiles of the row are.
    fn pair(&self) -> (FramePoint, FramePoint) {
        let width = self.frames[self.row].width;
        (self.find(width - 2), self.find(width - 1))
    }

    fn case(&self) -> Case {
        let frame = &self.frames[self.row];
        if self.row == self.sides.len() {
            return if self.draft.size.is_line() { Case::Line } else { Case::Square };
        }
        if self.placed < frame.width - 2 {
            return Case::Walk;
        }
        // From here on, column 0 is the home of `a`, and column 1 is the corner.
        let (a, b) = self.pair();
        let local = |(x, y): FramePoint| (x - self.placed, y);
        match (local(a), local(b), local(frame.point(self.draft.blank()))) {
            ((0, 1), (0, 0), _) => Case::TurnIn,
            ((0, 1), (1, 0), (0, 0)) | ((0, 0), (1, 0), _) => Case::Shortcut,
            ((1, 0), (0, 0), _) | ((1, 1), (0, 0), (1, 0)) | ((1, 1), (1, 0), _) => Case::Corner,
            (_, (0, 0), _) => Case::ParkOther,
            _ => Case::ParkLast,
        }
    }

    /// Makes the moves of a case, and says whether it stopped early because they are too many.
    fn play(&mut self, case: Case) -> bool {
        let (frame, steps) = (self.frames[self.row], self.plan(case));
        let most = MOST_MOVES.max(self.draft.size.cells());
        let enough = if steps.len() > most { most - LONGEST_LEG } else { usize::MAX };
        let tiles = self.next_tiles();
        for (count, step) in steps.into_iter().enumerate() {
            let vacated = self.draft.blank();
            self.draft.step(&frame, step);
            if case == Case::ParkLast && self.case() != case {
                break;
            }
            if count >= enough && tiles.contains(&self.draft.home(vacated)) {
                return true;
            }
        }
        false
    }

    /// The blank's steps for a case.
    fn plan(&self, case: Case) -> Vec<usize> {
        let (frame, x) = (self.frames[self.row], self.placed);
        let (blank, mut steps) = (frame.point(self.draft.blank()), Vec::new());
        let mut carrier = Carrier { frame, placed: x, blank, step: |step| steps.push(step) };
        match case {
            Case::Walk => carrier.carry(self.find(x), (x, 0)),
            Case::ParkLast => carrier.carry(self.find(x + 1), (x, 0)),
            Case::ParkOther => Carrier { placed: x + 1, ..carrier }.carry(self.find(x), (x, 1)),
            Case::TurnIn => {
                Carrier { placed: x + 1, ..carrier }.lead((x, 1), ABOVE_RIGHT);
                steps.extend([LEFT, DOWN]);
            }
            Case::Shortcut => steps.extend((self.find(x) != (x, 0)).then_some(DOWN)),
            Case::Corner => {
                let (a, b) = self.pair();
                if a == (x + 1, 0) {
                    carrier.lead(a, BELOW);
                    (carrier.step)(UP);
                }
                if b == (x, 0) {
                    (carrier.step)(LEFT);
                    carrier.blank = b;
                }
                carrier.lead((x + 1, 1), BELOW);
                steps.push(UP);
            }
            Case::Square => {
                steps = turn_square(&self.draft, &frame, |_| true).expect("the board is solvable")
            }
            Case::Line => {
                steps.extend(route(blank, frame.point(self.draft.blank_home)).map(usize::from))
            }
        }
        steps
    }
}

/// The technique for the last two tiles of a side. Columns are taken only when two rows are left.
fn pair_technique(side: Side) -> Technique {
    match side {
        Side::Top | Side::Bottom => Technique::RowEnd,
        Side::Left | Side::Right => Technique::LastRows,
    }
}
