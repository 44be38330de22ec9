//! `read`: the board in a screenshot or a photo.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueHint};
use serde::Serialize;
use serde_json::json;
use slidewise::Size;
use slidewise_vision::Reading;

use crate::error::{CommandError, Status};
use crate::input::images::{self, ImageArgs};
use crate::output::screen::Screen;
use crate::system::files;

pub const EXAMPLES: &str = "Examples:
  slidewise read shot.png
  slidewise read --picture finished.jpg scrambled.png
  slidewise read --show check.png photo.jpg

Exit status: 0 sure; 1 doubtful; 2 no board.";

#[derive(Args)]
pub struct ReadCommand {
    /// A PNG, JPEG, WebP or GIF file, or - for standard input
    #[arg(value_name = "IMAGE", default_value = "-", value_hint = ValueHint::FilePath)]
    images: Vec<PathBuf>,
    /// The size of the board, width first, if it is not found
    #[arg(long, short, value_name = "WxH")]
    size: Option<Size>,
    /// Write JSON Lines, one object an image
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hints: ImageArgs,
    /// Write a PNG of what was read, with doubtful cells marked
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Images")]
    show: Option<PathBuf>,
}

#[derive(Serialize)]
struct ReadingRecord {
    board: String,
    goal: String,
    sure: bool,
    doubtful: Vec<[usize; 2]>,
    corners: [[i32; 2]; 4],
    doubts: Vec<String>,
}

impl ReadCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        match &self.show {
            Some(_) if self.images.len() > 1 => {
                return Err(CommandError::bad("--show is for one image"));
            }
            Some(path) if files::ending(path) != "png" => {
                return Err(CommandError::bad("--show: the file must end in .png"));
            }
            _ => {}
        }
        let picture = self.hints.picture(screen)?;
        for path in &self.images {
            let name = if path == Path::new("-") {
                "standard input".into()
            } else {
                path.to_string_lossy()
            };
            let file = screen.wait(|| open(path))?;
            if let Ok(file) = &file {
                self.hints.warn_unless_room(file, picture.as_ref(), screen);
            }
            let read = |file: Vec<u8>| {
                let image = self.hints.decode(&file)?;
                Ok((self.hints.read(&image, picture.as_ref(), self.size)?, image))
            };
            match screen.wait(|| file.and_then(read))? {
                Ok((reading, image)) => {
                    self.print(screen, &reading)?;
                    if !reading.is_sure() {
                        screen.raise(Status::No);
                        screen.note(format_args!("{name}: not sure: {}", images::doubts(&reading)));
                    }
                    if let Some(shown) = &self.show {
                        self.hints
                            .files(&self.images)
                            .write(shown, &reading.show(&image).to_png())?;
                    }
                }
                Err(reason) => {
                    screen.error(Status::Bad, format_args!("{name}: {reason}"));
                    if self.json {
                        screen.print_json(json!({ "error": reason, "input": name }))?;
                    } else if self.images.len() > 1 {
                        screen.print(|out| Ok(writeln!(out, "?")?))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn print(&self, screen: &Screen, reading: &Reading) -> Result<(), CommandError> {
        if self.json {
            return screen.print_json(ReadingRecord {
                board: reading.board_text(),
                goal: reading.goal_text(),
                sure: reading.is_sure(),
                doubtful: images::doubtful_cells(reading),
                corners: reading.corners.map(|corner| corner.map(|value| value.round() as i32)),
                doubts: reading.doubts.iter().map(ToString::to_string).collect(),
            });
        }
        screen.print(|out| Ok(writeln!(out, "{}", images::as_input(reading))?))
    }
}

fn open(path: &Path) -> Result<Vec<u8>, String> {
    match path.to_str() {
        Some("-") if io::stdin().is_terminal() => {
            Err(io::Error::other("name an image file, or pipe one in"))
        }
        Some("-") => images::load(io::stdin()),
        _ => File::open(path).and_then(images::load),
    }
    .map_err(|error| error.to_string())
}
