//! Ordinary boards, which the library solves.

use std::fmt::Display;

use console::style;
use serde::Serialize;
use slidewise::draw::Timeline;
use slidewise::records::Subject;
use slidewise::{Board, Choice, Metric, Move, Options, Solution};

use super::{Advice, Answer, EachAnswer, Puzzle, RecordKind, Route, Setting};
use crate::error::{CommandError, solvable};
use crate::input::given_moves::GivenMoves;
use crate::output::moves::MoveStyle;
use crate::output::no_solution::NoSolution;
use crate::output::phrases;
use crate::output::screen::Screen;

impl<'a> From<&'a Solution> for Route<'a, Move> {
    fn from(solution: &'a Solution) -> Self {
        let Solution { moves, length, lower_bound, iterations, .. } = solution;
        Self { slides: moves, length: *length, lower_bound: *lower_bound, iterations }
    }
}

fn subject<'a>(board: &'a Board, setting: Setting<'a>) -> Subject<'a> {
    Subject::new(board, setting.options).notation(setting.notation).count_runs(setting.counts_runs)
}

impl Puzzle for Board {
    type Slide = Move;

    fn solve_each(
        boards: &[Self],
        setting: Setting,
        record: RecordKind,
        reply: &mut EachAnswer<Move>,
    ) {
        setting.solver.solve_each(boards, setting.options, |index, result| {
            let (board, result) = match solvable(result) {
                Ok(result) => (&boards[index], result),
                Err(error) => return reply(index, Err(error)),
            };
            let (subject, result) = (subject(board, setting), result.as_ref());
            let found = result.map(Route::from).map_err(|why| NoSolution::Board(board, why));
            match record {
                RecordKind::Distance => {
                    reply(index, Ok(Answer { found, record: &subject.distance(result.ok()) }))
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
        let why = self.why_unsolvable(&setting.options.goal).map_err(CommandError::bad)?;
        let found = why.as_ref().map_or(Ok(()), |why| Err(NoSolution::Board(self, why)));
        reply(Answer { found, record: &subject(self, setting).check(why.as_ref()) })
    }

    fn hint(
        &self,
        setting: Setting,
        reply: impl FnOnce(Answer<Advice<Move>>) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        let hint = solvable(setting.solver.hint(self, setting.options))?;
        let choice = |choice: &Choice| (choice.moves().into(), choice.after.into(), choice.optimal);
        let found = hint.as_ref().map_err(|why| NoSolution::Board(self, why)).map(|hint| Advice {
            best: Route::from(&hint.solution),
            opening: hint.opening(),
            choices: hint.choices.iter().map(choice).collect(),
            is_proven: hint.is_proven(),
        });
        reply(Answer { found, record: &subject(self, setting).hint(hint.as_ref()) })
    }

    fn read_moves(&self, given: &GivenMoves, screen: &Screen) -> Result<Vec<Move>, CommandError> {
        Ok(given.collect(self, 1, screen)?.0.into())
    }

    fn play(&self, given: &GivenMoves) -> Result<Self, CommandError> {
        Ok(given.replay(self)?.end)
    }

    fn undo(&self, given: &GivenMoves) -> Result<(Self, String), CommandError> {
        let (inverse, start) = given.undo(self)?;
        let inverse = given.notation.write(&self.renumbered(), &inverse, Metric::Single);
        Ok((start, inverse.map_err(CommandError::bad)?))
    }

    fn after(&self, slides: &[Move]) -> Option<Self> {
        Board::after(self, slides).ok()
    }

    fn is_solved(&self, options: &Options) -> Result<bool, CommandError> {
        options.goal.board(self.size()).map_err(CommandError::bad)?;
        Ok(options.goal.is_reached_by(self))
    }

    fn moves<'a>(&self, slides: &'a [Move], options: &Options) -> impl Iterator<Item = &'a [Move]> {
        options.metric.pushes(slides)
    }

    fn style(&self, setting: Setting) -> MoveStyle {
        MoveStyle {
            counts_runs: setting.counts_runs,
            ..MoveStyle::of_tiles(setting.notation, setting.options.metric)
        }
    }

    fn spell<'a>(
        &'a self,
        slides: &'a [Move],
        setting: Setting,
    ) -> Result<impl Display, CommandError> {
        Ok(phrases::spell(self, slides, setting.notation, setting.options.metric)?
            .count_runs(setting.counts_runs))
    }

    fn describe(&self, slides: &[Move]) -> String {
        phrases::push(self, slides)
    }

    fn grid(&self, before: &Self) -> String {
        let grid = Board::grid(self).to_string();
        if !console::colors_enabled() {
            return grid;
        }
        let mut has_slid = before.tiles().iter().zip(self.tiles()).map(|(old, new)| old != new);
        let mut paint = |part: &str| match part.starts_with(' ') && has_slid.next() == Some(true) {
            true => style(part).cyan().bold().to_string(),
            false => part.into(),
        };
        grid.split('│').map(&mut paint).collect::<Vec<_>>().join("│")
    }

    fn timeline(&self, slides: &[Move], options: &Options) -> Result<Timeline, CommandError> {
        Ok(Board::timeline(self, slides, &options.goal)?)
    }

    fn record<'a>(&'a self, options: &'a Options, fields: impl Serialize) -> impl Serialize {
        Subject::new(self, options).record(fields)
    }
}
