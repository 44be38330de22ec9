//! `render`: a picture of one board, still or moving, as SVG, PNG or GIF.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueHint};
use serde::Serialize;
use slidewise::draw::Timeline;
use slidewise::{Board, Goal, lessons};
use slidewise_vision::{Drawing, Image};

use crate::engines::{Puzzle, Puzzles, RecordKind, Setting};
use crate::error::CommandError;
use crate::input::args::{NotationArg, SearchArgs};
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::input::given_moves::GivenMoves;
use crate::input::{InputArgs, Wanted};
use crate::output::no_solution::NoSolution;
use crate::output::phrases;
use crate::output::screen::Screen;
use crate::system::files;

pub const EXAMPLES: &str = r#"Examples:
  slidewise render "8 6 7/2 5 4/3 0 1" > board.svg
  slidewise render --solve board.txt > solution.svg
  slidewise render --teach --output lesson.gif "4 1 3/7 0 6/5 2 8"
  slidewise render --moves ULU --output moves.gif "1 0 3/4 2 5/7 8 6"
  slidewise render --solve --picture finished.jpg --output solution.gif shot.png"#;

/// A lesson of this many moves plays for about an hour.
const MAX_TAUGHT_MOVES: usize = 3000;

#[derive(Args)]
pub struct RenderCommand {
    /// Solve the board, and animate the solution
    #[arg(long, visible_alias = "animate")]
    solve: bool,
    /// Animate these moves, or those in @FILE
    #[arg(long, conflicts_with = "solve")]
    moves: Option<String>,
    /// Animate the lesson of `teach`, with captions
    #[arg(long, conflicts_with_all = ["solve", "moves"])]
    teach: bool,
    /// Show only this step of the lesson; a PNG shows the board before it
    #[arg(long, value_name = "N", requires = "teach")]
    step: Option<NonZeroUsize>,
    /// Write to this file: SVG, PNG or GIF, by its ending
    #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "json")]
    output: Option<PathBuf>,
    #[command(flatten)]
    notation: NotationArg,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct RenderFields {
    svg: String,
}

#[derive(Clone, Copy, PartialEq)]
enum FileFormat {
    Svg,
    Png,
    Gif,
}

impl RenderCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let format = self.format()?;
        let load =
            |moves| GivenMoves::load(moves, self.notation.notation, self.search.memory, screen);
        let given = self.moves.as_deref().map(load).transpose()?;
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        if self.teach {
            return self.input.each_board(screen, options, AnswerLayout::Lines, |batch, index| {
                self.refuse_several(batch)?;
                let board = &batch.boards[index];
                self.print(batch, board, &self.lesson(board, &batch.options.goal)?, format)
            });
        }
        self.input.each_batch_with(
            Wanted::ANY_PUZZLE,
            screen,
            options,
            AnswerLayout::Lines,
            |batch| {
                let setting = Setting::new(&solver, &batch.options, self.notation.notation);
                match batch.by_engine(self.search.metric)? {
                    Puzzles::Boards(boards) => {
                        self.render(batch, boards, setting, given.as_ref(), format)
                    }
                    Puzzles::Layouts(layouts) => {
                        self.render(batch, &layouts, setting, given.as_ref(), format)
                    }
                }
            },
        )
    }

    fn render(
        &self,
        batch: &InputBatch,
        puzzles: &[impl Puzzle],
        setting: Setting,
        given: Option<&GivenMoves>,
        format: FileFormat,
    ) -> Result<(), CommandError> {
        self.refuse_several(batch)?;
        let print = |index: usize, slides: &[_]| {
            self.print(
                batch,
                &puzzles[index],
                &puzzles[index].timeline(slides, setting.options)?,
                format,
            )
        };
        if self.solve {
            return batch.solve_each(puzzles, setting, RecordKind::Solution, |index, answer| {
                print(index, answer.found.map_err(NoSolution::into_error)?.slides)
            });
        }
        batch.answer_all(|_, index| {
            let slides = given.map(|given| puzzles[index].read_moves(given, &batch.screen));
            print(index, &slides.transpose()?.unwrap_or_default())
        })
    }

    fn refuse_several(&self, batch: &InputBatch) -> Result<(), CommandError> {
        if batch.is_single() || self.input.json {
            return Ok(());
        }
        Err(CommandError::Fatal(
            "a picture shows one board, but there are more; --json gives one each".into(),
        ))
    }

    /// The lesson for a board, or the one step of it that is asked for.
    fn lesson(&self, board: &Board, goal: &Goal) -> Result<Timeline, CommandError> {
        let lesson = lessons::teach(board, goal)?;
        let (moves, count) = (lesson.moves().len(), lesson.steps.len());
        let steps = match self.step.map(NonZeroUsize::get) {
            Some(step) if step <= count => step - 1..step,
            Some(_) => {
                return Err(CommandError::bad(format!(
                    "--step: the lesson has {}",
                    phrases::count(count, "step")
                )));
            }
            None if moves <= MAX_TAUGHT_MOVES => 0..count,
            None => {
                return Err(CommandError::bad(format!(
                    "the lesson has {moves} moves, and an animation takes at most {MAX_TAUGHT_MOVES}; give --step"
                )));
            }
        };
        lesson.timeline(goal, steps).map_err(CommandError::bad)
    }

    fn print(
        &self,
        batch: &InputBatch,
        puzzle: &impl Puzzle,
        timeline: &Timeline,
        format: FileFormat,
    ) -> Result<(), CommandError> {
        let (screen, picture) = (&batch.screen, self.input.images.pieces(&batch.screen)?);
        let file = screen.wait(|| draw(timeline, picture.as_ref(), format))??;
        if let Some(path) = &self.output {
            return self.input.files().with_at_file(self.moves.as_deref()).write(path, &file);
        }
        let svg = String::from_utf8_lossy(&file).into_owned();
        if self.input.json {
            return screen.print_json(puzzle.record(&batch.options, RenderFields { svg }));
        }
        screen.print(|out| Ok(writeln!(out, "{}", svg.trim_end())?))
    }

    fn format(&self) -> Result<FileFormat, CommandError> {
        match self.output.as_deref().map(files::ending).as_deref() {
            None | Some("svg") => Ok(FileFormat::Svg),
            Some("gif") => Ok(FileFormat::Gif),
            Some("png")
                if self.solve || self.moves.is_some() || (self.teach && self.step.is_none()) =>
            {
                Err(CommandError::bad(
                    "--output: a PNG cannot show moves; end the name in .gif or .svg",
                ))
            }
            Some("png") => Ok(FileFormat::Png),
            Some(_) => Err(CommandError::bad("--output: the name must end in .svg, .png or .gif")),
        }
    }
}

fn draw(
    timeline: &Timeline,
    picture: Option<&Image>,
    format: FileFormat,
) -> Result<Vec<u8>, CommandError> {
    if format == FileFormat::Svg && picture.is_none() {
        return Ok(timeline.to_svg().into_bytes());
    }
    let drawing = Drawing::of_scene(timeline.scene.clone(), picture).map_err(CommandError::bad)?;
    Ok(match format {
        FileFormat::Svg => drawing.svg(timeline).into_bytes(),
        FileFormat::Png => drawing.first_frame(timeline).to_png(),
        FileFormat::Gif => drawing.gif(timeline),
    })
}
