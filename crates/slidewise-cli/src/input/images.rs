//! Images as input: their options, and what the command says about a reading.

use std::cell::{Cell, OnceCell, RefCell};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use clap::{Args, ValueHint};
use slidewise::Size;
use slidewise_vision::{Doubt, Error, Hints, Image, Method, Reading, is_image, memory_to_read};

use crate::error::CommandError;
use crate::input::memory_cap::MemoryCap;
use crate::output::screen::Screen;
use crate::system::files::{Fingerprint, InputFiles};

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
    /// The cell of an image's blank, from 1, if it is not found
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell, help_heading = "Images")]
    blank_at: Option<(usize, usize)>,
    #[command(flatten)]
    memory: MemoryCap,
    /// The latest picture puzzle that was read, with its pieces in order.
    #[arg(skip)]
    solved: RefCell<Option<Image>>,
    /// The latest file in which a board was looked for.
    #[arg(skip)]
    latest: Cell<Option<Fingerprint>>,
}

impl ImageArgs {
    /// What must not be overwritten: `inputs`, the picture, and the latest image.
    pub fn files(&self, inputs: &[impl Clone + Into<PathBuf>]) -> InputFiles {
        let paths = inputs.iter().cloned().map(Into::into).chain(self.picture.clone()).collect();
        InputFiles { paths, image: self.latest.get() }
    }

    /// Decodes a file that may show a board.
    pub fn decode(&self, file: &[u8]) -> Result<Image, String> {
        self.latest.set(Some(Fingerprint::of(file)));
        Image::decode(file).map_err(|error| error.to_string())
    }

    pub fn picture(&self, screen: &Screen) -> Result<Option<Image>, CommandError> {
        let open = |path: &PathBuf| {
            let fatal =
                |reason| CommandError::Fatal(format!("--picture: {}: {reason}", path.display()));
            let file = File::open(path).and_then(load).map_err(|error| fatal(error.to_string()))?;
            self.warn_unless_room(&file, None, screen);
            Image::decode(&file).map_err(|error| fatal(error.to_string()))
        };
        self.picture.as_ref().map(open).transpose()
    }

    /// The picture to cut into tiles. That of a puzzle in an image has the game's own crop.
    pub fn pieces(&self, screen: &Screen) -> Result<Option<Image>, CommandError> {
        self.solved.take().map_or_else(|| self.picture(screen), |solved| Ok(Some(solved)))
    }

    /// Says what it takes to read an image `file` beside a `picture`, if that passes `--memory`.
    pub fn warn_unless_room(&self, file: &[u8], picture: Option<&Image>, screen: &Screen) {
        // A picture is searched with its halves, quarters and so on.
        let held = file.len() + picture.map_or(0, |picture| picture.rgb().len() * 4 / 3);
        let needed = || Some(held as u64 + memory_to_read(file).ok()?);
        self.memory.warn_unless_room("image", needed, screen);
    }

    /// The board in an image file, if it is sure, or why not.
    pub fn read_for_sure(
        &self,
        file: &[u8],
        picture: Option<&Image>,
        size: Option<Size>,
    ) -> Result<Reading, String> {
        let image = self.decode(file)?;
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
        (hints.picture, hints.corners, hints.blank) = (picture, self.corners, self.blank_at);
        hints.size = size.map(|size| (size.width(), size.height()));
        slidewise_vision::read(image, &hints).map_err(|error| match error {
            Error::NoBoard => {
                format!("{error}; give --corners and --size, or for a picture puzzle --picture")
            }
            Error::NotAPuzzle => format!("{error}; if it is one, give its --size"),
            Error::NoMatch | Error::WrongPicture => {
                format!("{error}; if it is the right one, give --corners and --size")
            }
            Error::BadBlank { .. } => format!("--blank-at: {error}"),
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

/// A row and a column from 0, given them from 1.
fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    let index = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    let cell = text.split_once(',').and_then(|(row, column)| index(row).zip(index(column)));
    cell.ok_or("expected a row and a column from 1, such as 4,2")
}

/// The bytes of an image file. Of a stream that is no image, only the first few are read.
pub fn load(mut stream: impl Read) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    stream.by_ref().take(SIGNATURE).read_to_end(&mut file)?;
    if is_image(&file) {
        stream.read_to_end(&mut file)?;
    }
    Ok(file)
}

/// Passes text on, but takes an image out of the stream, which then seems to end.
pub struct ImageFilter<'a> {
    stream: BufReader<&'a mut dyn Read>,
    image: &'a OnceCell<Vec<u8>>,
    /// What has been passed on, until that is enough to tell.
    start: Vec<u8>,
}

impl<'a> ImageFilter<'a> {
    pub fn new(stream: &'a mut dyn Read, image: &'a OnceCell<Vec<u8>>) -> Self {
        Self { stream: BufReader::new(stream), image, start: Vec::new() }
    }
}

impl Read for ImageFilter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.start.len() >= SIGNATURE as usize {
            return self.stream.read(buffer);
        }
        // A decoder of text first asks for only a few bytes, so this looks at all that has come.
        if !is_image(&[&self.start, self.stream.fill_buf()?].concat()) {
            let length = self.stream.read(buffer)?;
            self.start.extend(&buffer[..length]);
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
        Some(Doubt::Unconfirmed) => "--picture, or --blank-at if the gap is wrong",
        Some(Doubt::SeveralBoards) => "--corners",
        _ => "--corners and --size, or a clearer image",
    };
    format!("{}; give {help}", parts.join("; "))
}
