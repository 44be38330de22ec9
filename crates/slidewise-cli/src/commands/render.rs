//! `render`: a picture of one board, still or moving, as SVG, PNG or GIF.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueHint};
use serde::Serialize;
use slidewise::draw::Timeline;
use slidewise_vision::{Drawing, Image};

use crate::error::CommandError;
use crate::input::InputArgs;
use crate::input::args::{NotationArg, SearchArgs};
use crate::input::batch::AnswerLayout;
use crate::input::given_moves::GivenMoves;
use crate::output::screen::Screen;
use crate::system::files;

pub const EXAMPLES: &str = r#"Examples:
  slidewise render "8 6 7/2 5 4/3 0 1" > board.svg
  slidewise render --solve board.txt > solution.svg
  slidewise render --moves ULU --output moves.gif "1 0 3/4 2 5/7 8 6"
  slidewise render --solve --picture finished.jpg --output solution.gif shot.png"#;

#[derive(Args)]
pub struct RenderCommand {
    /// Solve the board, and animate the solution
    #[arg(long, visible_alias = "animate")]
    solve: bool,
    /// Animate these moves, or those in @FILE
    #[arg(long, conflicts_with = "solve")]
    moves: Option<String>,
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
        self.input.each_board(screen, options, AnswerLayout::Lines, |batch, index| {
            if !batch.is_single() && !self.input.json {
                return Err(CommandError::Fatal(
                    "a picture shows one board, but there are more; --json gives one each".into(),
                ));
            }
            let (board, goal) = (&batch.boards[index], &batch.options.goal);
            let moves = match &given {
                Some(given) => given.collect(board, 1, screen)?.0,
                None if self.solve => solver.solve(board, &batch.options)?.moves,
                None => Default::default(),
            };
            let picture = self.input.images.pieces(screen)?;
            let timeline = board.timeline(&moves, goal)?;
            let file = screen.wait(|| draw(&timeline, picture.as_ref(), format))??;
            if let Some(path) = &self.output {
                return self.input.files().with_at_file(self.moves.as_deref()).write(path, &file);
            }
            let svg = String::from_utf8_lossy(&file).into_owned();
            if self.input.json {
                return screen.print_json(batch.subject(index).record(RenderFields { svg }));
            }
            screen.print(|out| Ok(writeln!(out, "{}", svg.trim_end())?))
        })
    }

    fn format(&self) -> Result<FileFormat, CommandError> {
        match self.output.as_deref().map(files::ending).as_deref() {
            None | Some("svg") => Ok(FileFormat::Svg),
            Some("gif") => Ok(FileFormat::Gif),
            Some("png") if self.solve || self.moves.is_some() => Err(CommandError::bad(
                "--output: a PNG cannot show moves; end the name in .gif or .svg",
            )),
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
