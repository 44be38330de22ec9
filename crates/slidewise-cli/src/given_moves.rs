//! The moves that `--moves` gives, on the command line or in a file, which `solve` may have written.

use std::fs::File;
use std::io::{self, Read};

use slidewise::{Board, Moves, MovesError, Notation};

use crate::screen::Screen;
use crate::{Stop, words};

pub const HELP: &str =
    "The moves, such as \"R2 D L\", or @FILE for a file of them (@- is standard input)";

/// Several times what the longest solution takes, but an end to a file that has none.
const MAX_BYTES: u64 = 1 << 30;

pub struct GivenMoves {
    text: String,
    pub notation: Notation,
}

impl GivenMoves {
    /// Loads the moves that `argument` stands for. Our own output overrules `notation`.
    pub fn load(argument: &str, notation: Notation, screen: &Screen) -> Result<Self, Stop> {
        let text = match argument.strip_prefix('@') {
            Some(path) => screen
                .wait(|| read_text(path))?
                .map_err(|error| Stop::bad(format!("--moves: {path}: {error}")))?,
            None => argument.into(),
        };
        if text.trim_start().starts_with('{') {
            return Self::from_json(&text, notation).ok_or_else(|| {
                Stop::bad("--moves: expected one JSON object with \"moves\" in it")
            });
        }
        for notation in [Notation::Tile, Notation::Blank, Notation::Number] {
            if let Some((_, after)) = text.split_once(&format!("{}:", words::legend(notation))) {
                let lines = after.lines().skip(1).take_while(|line| !line.is_empty());
                return Ok(Self { text: lines.collect::<Vec<_>>().join("\n"), notation });
            }
        }
        let is_solved = text.contains(words::NO_MOVES);
        Ok(Self { text: if is_solved { String::new() } else { text }, notation })
    }

    fn from_json(text: &str, notation: Notation) -> Option<Self> {
        let object: serde_json::Value = serde_json::from_str(text).ok()?;
        let notation = object["notation"].as_str().map_or(Ok(notation), str::parse).ok()?;
        Some(Self { text: object["moves"].as_str()?.into(), notation })
    }

    pub fn on(&self, board: &Board) -> Result<Moves, MovesError> {
        self.notation.read(board, &self.text)
    }

    /// The moves and the board after them, or which of them is illegal.
    pub fn play(&self, board: &Board) -> Result<(Moves, Board), Stop> {
        let moves = self.on(board).map_err(Stop::bad)?;
        let illegal = match board.after(&moves) {
            Ok(end) => return Ok((moves, end)),
            Err(illegal) => illegal,
        };
        let flipped: Vec<_> = moves.iter().map(|step| step.opposite()).collect();
        Err(Stop::bad(match board.after(&flipped) {
            Ok(_) => format!("{illegal}; the moves are legal with --notation {}", self.flipped()),
            Err(_) => illegal.to_string(),
        }))
    }

    /// The notation in which the letters mean the opposite.
    pub fn flipped(&self) -> Notation {
        if self.notation == Notation::Blank { Notation::Tile } else { Notation::Blank }
    }
}

fn read_text(path: &str) -> io::Result<String> {
    let source: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES).read_to_end(&mut bytes)? as u64 == MAX_BYTES {
        return Err(io::Error::other("a file of moves may take at most 1 GiB"));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
