//! `render`: a picture of one board, still or moving, as SVG, PNG or GIF.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueHint};
use serde::Serialize;
use slidewise::{Board, Goal, Move, Tile};
use slidewise_vision::{Drawing, Face, Image};

use crate::error::CommandError;
use crate::input::InputArgs;
use crate::input::args::{NotationArg, SearchArgs};
use crate::input::batch::AnswerLayout;
use crate::input::given_moves::GivenMoves;
use crate::input::images;
use crate::output::screen::Screen;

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
            let picture = self.input.images.pieces()?;
            let file = screen.wait(|| draw(board, goal, &moves, picture.as_ref(), format))??;
            if let Some(path) = &self.output {
                let inputs = self.input.inputs.iter().map(Path::new);
                return images::write(
                    path,
                    &file,
                    inputs.chain(self.input.images.picture.as_deref()),
                );
            }
            let svg = String::from_utf8_lossy(&file).into_owned();
            if self.input.json {
                return screen.print_json(batch.subject(index).record(RenderFields { svg }));
            }
            screen.print(|out| Ok(writeln!(out, "{}", svg.trim_end())?))
        })
    }

    fn format(&self) -> Result<FileFormat, CommandError> {
        match self.output.as_deref().map(images::ending).as_deref() {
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
    board: &Board,
    goal: &Goal,
    moves: &[Move],
    picture: Option<&Image>,
    format: FileFormat,
) -> Result<Vec<u8>, CommandError> {
    if format == FileFormat::Svg && picture.is_none() {
        return Ok(board.to_animated_svg(moves, goal)?.into_bytes());
    }
    let mut homes = vec![0; board.size().cells()];
    for (home, tile) in
        goal.board(board.size()).map_err(CommandError::bad)?.tiles().iter().enumerate()
    {
        homes[usize::from(tile.number())] = home;
    }
    let face = |tile: Tile| Face {
        label: board.label(tile).to_string(),
        home: homes[usize::from(tile.number())],
    };
    let cells: Vec<_> =
        board.tiles().iter().map(|&tile| (!tile.is_blank()).then(|| face(tile))).collect();
    let drawing = Drawing::new(board.size().width(), &cells, picture).map_err(CommandError::bad)?;

    // Each move as the cell that its tile leaves, which is where the blank goes.
    let mut board = board.clone();
    let moves: Vec<usize> =
        moves.iter().map_while(|&step| board.slide(step).map(|_| board.blank().index())).collect();
    match format {
        FileFormat::Svg => drawing.to_svg(&moves).map(String::into_bytes),
        FileFormat::Png => Ok(drawing.to_image().to_png()),
        FileFormat::Gif => drawing.to_gif(&moves),
    }
    .map_err(CommandError::bad)
}
