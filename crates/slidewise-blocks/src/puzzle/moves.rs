//! Slides, the two ways to count them, and how they are played.

use std::fmt;
use std::str::FromStr;

use slidewise::Move;

use super::{Content, Puzzle};
use crate::MovesError;

/// One piece sliding by one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    /// The piece's index in [`Puzzle::pieces`].
    pub piece: u16,
    /// The way that it goes.
    pub step: Move,
}

/// How slides are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each cell that a piece slides is one move.
    Single,
    /// A piece counts once, however far it goes, and round corners too.
    Piece,
}

impl Metric {
    /// `single` or `piece`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Piece => "piece",
        }
    }

    /// Groups slides into the runs that this metric counts as one move each.
    pub fn moves(self, slides: &[Slide]) -> impl Iterator<Item = &[Slide]> {
        slides.chunk_by(move |a, b| self == Self::Piece && a.piece == b.piece)
    }

    /// The number of moves.
    pub fn length(self, slides: &[Slide]) -> usize {
        self.moves(slides).count()
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Some text does not name a [`Metric`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle with walls, several blanks or blocks has the metrics single and piece only")]
pub struct UnknownMetric;

impl FromStr for Metric {
    type Err = UnknownMetric;

    fn from_str(text: &str) -> Result<Self, UnknownMetric> {
        let is_named = |metric: &Self| text.eq_ignore_ascii_case(metric.name());
        [Self::Single, Self::Piece].into_iter().find(is_named).ok_or(UnknownMetric)
    }
}

/// Why a piece cannot slide.
enum Hindrance {
    NoSuchPiece,
    Sideways,
    Edge,
    Wall,
    Piece(u16),
}

/// An anchor that a piece can reach while the others stay put.
struct Stop {
    anchor: usize,
    /// The index of the stop before it, and the step from there.
    from: Option<(usize, Move)>,
}

impl Puzzle {
    /// Makes a slide, and says whether it was legal. If not, nothing changes.
    pub fn slide(&mut self, slide: Slide) -> bool {
        self.try_slide(slide).is_ok()
    }

    /// The position after some slides.
    pub fn after(&self, slides: &[Slide]) -> Result<Self, MovesError> {
        let mut end = self.clone();
        for (index, &slide) in slides.iter().enumerate() {
            end.slide_after(&slides[..index], slide)?;
        }
        Ok(end)
    }

    /// Every legal move, as the metric counts them. A piece goes to each place by a shortest route.
    pub fn legal_moves(&self) -> Vec<Vec<Slide>> {
        let mut moves = Vec::new();
        for piece in 0..self.anchors.len() as u16 {
            let stops = self.stops(piece, None);
            moves.extend((1..stops.len()).map(|end| route(piece, &stops, end)));
        }
        moves
    }

    /// The one move that takes a piece to `anchor`, if there is one.
    pub(crate) fn move_to(&self, piece: u16, anchor: usize) -> Option<Vec<Slide>> {
        let stops = self.stops(piece, Some(anchor));
        stops.iter().position(|stop| stop.anchor == anchor).map(|end| route(piece, &stops, end))
    }

    /// Makes a slide that follows those `played`, by which an error numbers it.
    pub(crate) fn slide_after(&mut self, played: &[Slide], slide: Slide) -> Result<(), MovesError> {
        let Err(hindrance) = self.try_slide(slide) else { return Ok(()) };
        let cannot = |why: &str| {
            format!(
                "{} cannot slide {}, {why}",
                self.label(slide.piece),
                crate::text::word(slide.step)
            )
        };
        let reason = match hindrance {
            Hindrance::NoSuchPiece => format!("there is no piece with the index {}", slide.piece),
            Hindrance::Sideways => cannot("since a car moves only along itself"),
            Hindrance::Edge => cannot("off the board"),
            Hindrance::Wall => cannot("into a wall"),
            Hindrance::Piece(other) => {
                cannot(&format!("since {} is in the way", self.label(other)))
            }
        };
        let goes_on = self.metric == Metric::Piece
            && played.last().is_some_and(|last| last.piece == slide.piece);
        Err(MovesError::Illegal {
            index: self.metric.length(played) - usize::from(goes_on),
            reason,
        })
    }

    fn try_slide(&mut self, Slide { piece, step }: Slide) -> Result<(), Hindrance> {
        let anchor = *self.anchors.get(usize::from(piece)).ok_or(Hindrance::NoSuchPiece)?;
        let anchor = self.shifted(piece, anchor, step)?;
        self.fill(piece, Content::Empty);
        self.anchors[usize::from(piece)] = anchor;
        self.fill(piece, Content::Piece(piece));
        Ok(())
    }

    /// The anchor of a piece after a step from `anchor`, where it need not be now.
    fn shifted(&self, piece: u16, anchor: usize, step: Move) -> Result<usize, Hindrance> {
        let (grid, shape) = (self.rules.grid, &self.rules.shapes[usize::from(piece)]);
        if !shape.steps.contains(&step) {
            return Err(Hindrance::Sideways);
        }
        for offset in &shape.offsets {
            match self.cells[grid.beside(anchor + offset, step).ok_or(Hindrance::Edge)?] {
                Content::Wall => return Err(Hindrance::Wall),
                Content::Piece(other) if other != piece => return Err(Hindrance::Piece(other)),
                Content::Piece(_) | Content::Empty => {}
            }
        }
        grid.beside(anchor, step).ok_or(Hindrance::Edge)
    }

    /// Where a piece is, and then where one move takes it, nearest first. It may end at `wanted`.
    fn stops(&self, piece: u16, wanted: Option<usize>) -> Vec<Stop> {
        let mut stops = Vec::with_capacity(8);
        stops.push(Stop { anchor: self.anchors[usize::from(piece)], from: None });
        let mut next = 0;
        while next < stops.len() && (next == 0 || self.metric == Metric::Piece) {
            for &step in self.rules.shapes[usize::from(piece)].steps {
                if let Ok(anchor) = self.shifted(piece, stops[next].anchor, step)
                    && stops.iter().all(|stop| stop.anchor != anchor)
                {
                    stops.push(Stop { anchor, from: Some((next, step)) });
                    if wanted == Some(anchor) {
                        return stops;
                    }
                }
            }
            next += 1;
        }
        stops
    }
}

/// The slides from the first stop to the one at the index `end`.
fn route(piece: u16, stops: &[Stop], end: usize) -> Vec<Slide> {
    let back = std::iter::successors(stops[end].from, |&(before, _)| stops[before].from);
    let mut slides: Vec<Slide> = back.map(|(_, step)| Slide { piece, step }).collect();
    slides.reverse();
    slides
}
