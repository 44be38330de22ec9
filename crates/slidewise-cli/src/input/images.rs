//! Images as input: their options, and what the command says about a reading.

use std::cell::{OnceCell, RefCell};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use slidewise::Size;
use slidewise_vision::{Doubt, Error, Hints, Image, Method, Reading, is_image};

use crate::error::CommandError;

/// This many bytes tell whether a file is an image.
const SIGNATURE: u64 = 12;

#[derive(Args, Default)]
pub struct ImageArgs {
    /// The finished picture of a picture puzzle
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Images")]
    pub picture: Option<PathBuf>,
    /// The board's corners in an image, clockwise from its top left, if it is not found
    #[arg(long, value_name = "X,Y,X,Y,X,Y,X,Y", value_parser = corners, allow_hyphen_values = true, help_heading = "Images")]
    corners: Option<[[f32; 2]; 4]>,
    /// The latest picture puzzle that was read, with its pieces in order.
    #[arg(skip)]
    solved: RefCell<Option<Image>>,
}

impl ImageArgs {
    pub fn picture(&self) -> Result<Option<Image>, CommandError> {
        let open = |path: &PathBuf| {
            let fatal =
                |reason| CommandError::Fatal(format!("--picture: {}: {reason}", path.display()));
            File::open(path).map_err(|error| error.to_string()).and_then(decode).map_err(fatal)
        };
        self.picture.as_ref().map(open).transpose()
    }

    /// The picture to cut into tiles. That of a puzzle in an image has the game's own crop.
    pub fn pieces(&self) -> Result<Option<Image>, CommandError> {
        self.solved.take().map_or_else(|| self.picture(), |solved| Ok(Some(solved)))
    }

    /// The board in an image file, if it is sure, or why not.
    pub fn read_for_sure(
        &self,
        file: &[u8],
        picture: Option<&Image>,
        size: Option<Size>,
    ) -> Result<Reading, String> {
        let image = Image::decode(file).map_err(|error| error.to_string())?;
        let reading = self.read(&image, picture, size)?;
        if !reading.is_sure() {
            let (board, doubts) = (reading.board_text(), doubts(&reading));
            return Err(format!(
                "the board may be {board}, but {doubts}; `slidewise read --show` shows more"
            ));
        }
        self.solved.replace((reading.method == Method::Picture).then(|| reading.solved(&image)));
        Ok(reading)
    }

    /// The board in `image`, or why there is none and what may help.
    pub fn read(
        &self,
        image: &Image,
        picture: Option<&Image>,
        size: Option<Size>,
    ) -> Result<Reading, String> {
        let mut hints = Hints::default();
        (hints.picture, hints.corners) = (picture, self.corners);
        hints.size = size.map(|size| (size.width(), size.height()));
        slidewise_vision::read(image, &hints).map_err(|error| match error {
            Error::NoBoard => {
                format!("{error}; give --corners and --size, or for a picture puzzle --picture")
            }
            Error::NoMatch => format!("{error}; give --corners and --size"),
            Error::BadCorners => {
                format!("--corners: {error}, which is {}x{}", image.width(), image.height())
            }
            _ => error.to_string(),
        })
    }
}

fn corners(text: &str) -> Result<[[f32; 2]; 4], &'static str> {
    let numbers: Result<Vec<f32>, _> =
        text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.unwrap_or_default().as_chunks() {
        (&[a, b, c, d], []) => Ok([a, b, c, d]),
        _ => Err("expected eight numbers, such as 40,90,440,90,440,490,40,490"),
    }
}

/// The image in a stream. One that is no image is refused by its first bytes.
pub fn decode(mut stream: impl Read) -> Result<Image, String> {
    let mut file = Vec::new();
    let mut read = || -> io::Result<usize> {
        stream.by_ref().take(SIGNATURE).read_to_end(&mut file)?;
        if is_image(&file) { stream.read_to_end(&mut file) } else { Ok(0) }
    };
    read().map_err(|error| error.to_string())?;
    Image::decode(&file).map_err(|error| error.to_string())
}

/// Passes text on, but takes an image out of the stream, which then seems to end.
pub struct ImageFilter<'a> {
    stream: &'a mut dyn Read,
    image: &'a OnceCell<Vec<u8>>,
    /// What has been passed on, until that is enough to tell.
    start: Vec<u8>,
}

impl<'a> ImageFilter<'a> {
    pub fn new(stream: &'a mut dyn Read, image: &'a OnceCell<Vec<u8>>) -> Self {
        Self { stream, image, start: Vec::new() }
    }
}

impl Read for ImageFilter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        if self.start.len() >= SIGNATURE as usize {
            return Ok(length);
        }
        self.start.extend(&buffer[..length]);
        if !is_image(&self.start) {
            return Ok(length);
        }
        let mut file = self.start.clone();
        self.stream.read_to_end(&mut file)?;
        self.image.get_or_init(|| file);
        Ok(0)
    }
}

/// A reading as text that any command takes: the board, and its goal unless that is the usual one.
pub fn as_input(reading: &Reading) -> String {
    match reading.goal_text().as_str() {
        "last" => reading.board_text(),
        goal => format!("{}\ngoal: {goal}", reading.board_text()),
    }
}

/// The row and the column of each doubtful cell, from 1.
pub fn doubtful_cells(reading: &Reading) -> Vec<[usize; 2]> {
    reading
        .doubtful
        .iter()
        .map(|cell| [cell / reading.width + 1, cell % reading.width + 1])
        .collect()
}

/// Why a reading is not sure, and what may help.
pub fn doubts(reading: &Reading) -> String {
    /// More cells than this are counted, not named.
    const MAX_NAMED: usize = 6;
    let mut parts: Vec<String> = reading.doubts.iter().map(Doubt::to_string).collect();
    let cells: Vec<_> = doubtful_cells(reading)
        .iter()
        .map(|[row, column]| format!("row {row} column {column}"))
        .collect();
    match cells.len() {
        0 => {}
        1..=MAX_NAMED => parts.push(format!("check {}", cells.join(", "))),
        count => parts.push(format!("{count} cells are in doubt")),
    }
    let help = match reading.doubts.first() {
        Some(Doubt::Unconfirmed) => "--picture",
        Some(Doubt::SeveralBoards) => "--corners",
        _ => "--corners and --size, or a clearer image",
    };
    format!("{}; give {help}", parts.join("; "))
}

/// The ending of a file's name, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Writes a file, unless that would replace one of the command's `inputs`.
pub fn write<'a>(
    path: &Path,
    bytes: &[u8],
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), CommandError> {
    let fatal = |reason: &dyn std::fmt::Display| {
        CommandError::Fatal(format!("cannot write {}: {reason}", path.display()))
    };
    let target = fs::canonicalize(path).ok();
    if target.is_some() && inputs.into_iter().any(|input| fs::canonicalize(input).ok() == target) {
        return Err(fatal(&"it is an input"));
    }
    fs::write(path, bytes).map_err(|error| fatal(&error))
}
