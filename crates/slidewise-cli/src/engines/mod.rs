//! The one interface through which the commands meet both engines: that of the library for
//! ordinary [`boards`], and that of `slidewise-blocks` for [`layouts`] with walls or blocks.

mod boards;
mod layouts;

use std::fmt::Display;
use std::ops::ControlFlow;

use serde::Serialize;
use slidewise::draw::Timeline;
use slidewise::{Board, Iteration, Notation, Options, Solver};
use slidewise_blocks::Distance;

use crate::error::CommandError;
use crate::input::given_moves::GivenMoves;
use crate::output::moves::MoveStyle;
use crate::output::no_solution::NoSolution;
use crate::output::screen::Screen;
use crate::output::stdout::Record;

/// What every question about a puzzle comes with.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub solver: &'a Solver,
    pub options: &'a Options,
    pub notation: Notation,
    /// Whether `RRR` is written `R3` in the single-tile metric too.
    pub counts_runs: bool,
}

/// The puzzles of a batch, which are all for one engine.
pub enum Puzzles<'a> {
    Boards(&'a [Board]),
    Layouts(Vec<slidewise_blocks::Puzzle>),
}

/// An engine's answer, for text and for JSON. It is lent to a callback, since it can be large.
pub struct Answer<'a, T> {
    pub found: Result<T, NoSolution<'a>>,
    pub record: &'a dyn Record,
}

/// A solution, and what is proven of it.
#[derive(Clone, Copy)]
pub struct Route<'a, S> {
    pub slides: &'a [S],
    /// The number of moves, as the metric counts them.
    pub length: usize,
    pub lower_bound: usize,
    pub iterations: &'a [Iteration],
}

/// A hint.
pub struct Advice<'a, S> {
    pub best: Route<'a, S>,
    /// The first few slides of the best solution.
    pub opening: &'a [S],
    /// Each legal move, the distance after it, and whether it is proven to be a best one.
    pub choices: Vec<(Vec<S>, Distance, bool)>,
    /// Whether all of those distances are proven.
    pub is_proven: bool,
}

/// Which record a search is to give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RecordKind {
    Distance,
    Solution,
}

/// Takes the index of a puzzle and its answer, and says whether to go on.
pub type EachAnswer<'a, S> =
    dyn FnMut(usize, Result<Answer<Route<S>>, CommandError>) -> ControlFlow<()> + 'a;

/// A puzzle of either engine.
pub trait Puzzle: Clone + Display {
    /// One piece moving by one cell.
    type Slide: Copy + 'static;

    /// Solves on all threads, and replies in order.
    fn solve_each(
        puzzles: &[Self],
        setting: Setting,
        record: RecordKind,
        reply: &mut EachAnswer<Self::Slide>,
    );
    fn check(
        &self,
        setting: Setting,
        reply: impl FnOnce(Answer<()>) -> Result<(), CommandError>,
    ) -> Result<(), CommandError>;
    fn hint(
        &self,
        setting: Setting,
        reply: impl FnOnce(Answer<Advice<Self::Slide>>) -> Result<(), CommandError>,
    ) -> Result<(), CommandError>;

    /// The given moves, which must be legal.
    fn read_moves(
        &self,
        given: &GivenMoves,
        screen: &Screen,
    ) -> Result<Vec<Self::Slide>, CommandError>;
    /// The position after the given moves, which need not be held for that.
    fn play(&self, given: &GivenMoves) -> Result<Self, CommandError>;
    /// The position before the given moves, and the moves that lead back there, as JSON has them.
    fn undo(&self, given: &GivenMoves) -> Result<(Self, String), CommandError>;
    /// The position after some slides, if they are legal.
    fn after(&self, slides: &[Self::Slide]) -> Option<Self>;
    fn is_solved(&self, options: &Options) -> Result<bool, CommandError>;
    /// Slides in the runs that count as one move each.
    fn moves<'a>(
        &self,
        slides: &'a [Self::Slide],
        options: &Options,
    ) -> impl Iterator<Item = &'a [Self::Slide]>;

    /// How moves are counted and written.
    fn style(&self, setting: Setting) -> MoveStyle;
    /// Slides from this position, in the notation.
    fn spell<'a>(
        &'a self,
        slides: &'a [Self::Slide],
        setting: Setting,
    ) -> Result<impl Display, CommandError>;
    /// One move from this position, in words.
    fn describe(&self, slides: &[Self::Slide]) -> String;
    /// The drawing for a terminal, which may stress what has moved since `before`.
    fn grid(&self, before: &Self) -> String;
    fn timeline(&self, slides: &[Self::Slide], options: &Options)
    -> Result<Timeline, CommandError>;
    /// A record of the puzzle and its goal, and then `fields`.
    fn record<'a>(&'a self, options: &'a Options, fields: impl Serialize) -> impl Serialize;
}

impl<'a> Setting<'a> {
    pub fn new(solver: &'a Solver, options: &'a Options, notation: Notation) -> Self {
        Self { solver, options, notation, counts_runs: false }
    }
}

impl<S> Route<'_, S> {
    pub fn is_optimal(&self) -> bool {
        self.length == self.lower_bound
    }
}

impl<S> Answer<'_, Route<'_, S>> {
    /// What the answer proves.
    pub fn distance(&self) -> Distance {
        match &self.found {
            Ok(route) if route.is_optimal() => Distance::Exact(route.length),
            Ok(route) => Distance::Unproven {
                lower_bound: route.lower_bound,
                upper_bound: Some(route.length),
            },
            Err(none) => none.distance(),
        }
    }
}
