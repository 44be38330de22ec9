//! Puzzles with walls, several blanks or blocks, which `slidewise-blocks` solves.

use std::fmt::Display;

use serde::Serialize;
use slidewise::Options;
use slidewise::draw::Timeline;
use slidewise_blocks::records::Subject;
use slidewise_blocks::{Choice, Engine, MovesError, Puzzle as Layout, Slide, Solution};

use super::{Advice, Answer, EachAnswer, Puzzle, RecordKind, Route, Setting};
use crate::error::CommandError;
use crate::input::given_moves::GivenMoves;
use crate::output::moves::MoveStyle;
use crate::output::no_solution::NoSolution;
use crate::output::screen::Screen;

impl<'a> From<&'a Solution> for Route<'a, Slide> {
    fn from(Solution { moves, length, lower_bound, .. }: &'a Solution) -> Self {
        Self { slides: moves, length: *length, lower_bound: *lower_bound, iterations: &[] }
    }
}

fn subject<'a>(layout: &'a Layout, setting: Setting) -> Subject<'a> {
    Subject::new(layout).notation(setting.notation).count_runs(setting.counts_runs)
}

impl Puzzle for Layout {
    type Slide = Slide;

    fn solve_each(
        layouts: &[Self],
        setting: Setting,
        record: RecordKind,
        reply: &mut EachAnswer<Slide>,
    ) {
        Engine::new(setting.solver).solve_each(layouts, setting.options, |index, result| {
            let (subject, result) = (subject(&layouts[index], setting), result.as_ref());
            let found = result.map(Route::from).map_err(NoSolution::Layout);
            match record {
                RecordKind::Distance => {
                    reply(index, Ok(Answer { found, record: &subject.distance(result) }))
                }
                RecordKind::Solution => {
                    reply(index, Ok(Answer { found, record: &subject.solution(result) }))
                }
            }
        });
    }

    fn check(
        &self,
        setting: Setting,
        reply: impl FnOnce(Answer<()>) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let none = Engine::new(setting.solver).check(self, setting.options).err();
        let found = none.as_ref().map_or(Ok(()), |none| Err(NoSolution::Layout(none)));
        reply(Answer { found, record: &Subject::new(self).check(none.as_ref()) })
    }

    fn hint(
        &self,
        setting: Setting,
        reply: impl FnOnce(Answer<Advice<Slide>>) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let hint = Engine::new(setting.solver).hint(self, setting.options);
        let choice = |choice: &Choice| (choice.moves.clone(), choice.after, choice.optimal);
        let found = hint.as_ref().map_err(NoSolution::Layout).map(|hint| Advice {
            best: Route::from(&hint.solution),
            opening: hint.opening(),
            choices: hint.choices.iter().map(choice).collect(),
            is_proven: hint.is_proven(),
        });
        reply(Answer { found, record: &subject(self, setting).hint(hint.as_ref()) })
    }

    fn read_moves(&self, given: &GivenMoves, _: &Screen) -> Result<Vec<Slide>, CommandError> {
        Ok(Layout::read_moves(self, &given.text, given.notation)?)
    }

    fn play(&self, given: &GivenMoves) -> Result<Self, CommandError> {
        Ok(Layout::after(self, &Layout::read_moves(self, &given.text, given.notation)?)?)
    }

    fn undo(&self, given: &GivenMoves) -> Result<(Self, String), CommandError> {
        let inverse =
            self.read_inverse(&given.text, given.notation).map_err(|error| match error {
                MovesError::Illegal { reason, .. } => CommandError::bad(format!(
                    "the moves cannot end at this board: to undo them, {reason}"
                )),
                unreadable => unreadable.into(),
            })?;
        Ok((Layout::after(self, &inverse)?, self.write_moves(&inverse, given.notation)?))
    }

    fn after(&self, slides: &[Slide]) -> Option<Self> {
        Layout::after(self, slides).ok()
    }

    fn is_solved(&self, _: &Options) -> Result<bool, CommandError> {
        Ok(Layout::is_solved(self))
    }

    fn moves<'a>(&self, slides: &'a [Slide], _: &Options) -> impl Iterator<Item = &'a [Slide]> {
        self.metric().moves(slides)
    }

    fn style(&self, setting: Setting) -> MoveStyle {
        match self.has_one_blank() {
            true => MoveStyle {
                counts_runs: setting.counts_runs,
                ..MoveStyle::of_tiles(setting.notation, slidewise::Metric::Single)
            },
            false => MoveStyle::OF_PIECES,
        }
    }

    fn spell<'a>(
        &'a self,
        slides: &'a [Slide],
        setting: Setting,
    ) -> Result<impl Display, CommandError> {
        Ok(Layout::spell(self, slides, setting.notation, setting.counts_runs)?)
    }

    fn describe(&self, slides: &[Slide]) -> String {
        Layout::describe(self, slides)
    }

    fn grid(&self, _: &Self) -> String {
        Layout::grid(self).to_string()
    }

    fn timeline(&self, slides: &[Slide], _: &Options) -> Result<Timeline, CommandError> {
        Ok(Layout::timeline(self, slides)?)
    }

    fn record<'a>(&'a self, _: &'a Options, fields: impl Serialize) -> impl Serialize {
        Subject::new(self).record(fields)
    }
}
