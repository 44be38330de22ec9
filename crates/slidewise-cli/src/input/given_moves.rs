//! The moves that `--moves` gives, on the command line or in a file: in a record, or as the final
//! answer of free text.
//!
//! The text is held once, since it may come from a pipe and serves every board. The moves that it
//! stands for can be fifty times as many bytes, and are streamed from it wherever that is possible.

use std::borrow::Cow;
use std::ops::Range;
use std::time::Duration;

use serde::Deserialize;
use slidewise::grading::FinalAnswer;
use slidewise::quantities::format_bytes;
use slidewise::{Board, Moves, Notation, Options, Replay};

use crate::error::CommandError;
use crate::input::at_file;
use crate::output::screen::Screen;

pub const HELP: &str =
    "The moves, such as \"R2 D L\", or @FILE for a file of them (@- is standard input)";

/// Several times what the longest solution takes, but an end to a file that has none.
const MAX_BYTES: u64 = 1 << 30;
/// The memory that the process needs beside the moves, with the least that a search takes.
const OVERHEAD: u64 = 12 << 20;
/// Fewer bytes of moves are not to blame, even under a cap that is too low for the process.
const SLIGHT: u64 = 1 << 20;

pub struct GivenMoves {
    pub text: String,
    pub notation: Notation,
    is_json: bool,
    /// The cap of `--memory`.
    cap: Option<u64>,
}

/// The fields of a solution's record that give its moves.
#[derive(Deserialize)]
struct MovesInJson<'a> {
    #[serde(borrow)]
    moves: Cow<'a, str>,
    notation: Option<String>,
}

impl GivenMoves {
    /// Loads the moves that `argument` stands for. A notation that the text names overrules `notation`.
    pub fn load(
        argument: &str,
        notation: Notation,
        cap: Option<u64>,
        screen: &Screen,
    ) -> Result<Self, CommandError> {
        let text = at_file::text("--moves", argument, MAX_BYTES, screen)?;
        let mut given = Self { text, notation, is_json: false, cap };
        given.warn_unless_room(0, screen);
        if given.text.trim_start().starts_with('{') {
            given.unwrap_json().ok_or_else(|| {
                CommandError::bad("--moves: expected one JSON object with \"moves\" in it")
            })?;
        }
        given.keep_final_answer();
        Ok(given)
    }

    /// Keeps only the moves of a JSON object.
    fn unwrap_json(&mut self) -> Option<()> {
        let MovesInJson { moves, notation } = serde_json::from_str(&self.text).ok()?;
        self.notation = notation.map_or(Ok(self.notation), |name| name.parse()).ok()?;
        self.is_json = true;
        match moves {
            Cow::Borrowed(moves) => self.keep(self.range_of(moves)),
            Cow::Owned(unescaped) => self.text = unescaped,
        }
        Some(())
    }

    /// Keeps only the final answer of free text.
    fn keep_final_answer(&mut self) {
        let FinalAnswer { text, notation, .. } = FinalAnswer::of(&self.text);
        self.notation = notation.unwrap_or(self.notation);
        match text {
            Cow::Borrowed("") => self.text.clear(),
            Cow::Borrowed(part) => self.keep(self.range_of(part)),
            Cow::Owned(plain) => self.text = plain,
        }
    }

    /// Where a slice of the text lies in it.
    fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// Cuts the text down in place, since a copy may not fit in memory.
    fn keep(&mut self, range: Range<usize>) {
        self.text.truncate(range.end);
        self.text.drain(..range.start);
        self.text.shrink_to_fit();
    }

    /// What the text leaves of the cap for the solver. A cap that it has broken stays as it is.
    pub fn spare_memory(&self) -> Option<u64> {
        let held = self.text.len() as u64;
        self.cap.map(|cap| if held + OVERHEAD <= cap { cap - held } else { cap })
    }

    /// Warns, once, if the text and `more` bytes are what breaks the cap.
    pub fn warn_unless_room(&self, more: usize, screen: &Screen) {
        let held = (self.text.len() + more) as u64;
        if let Some(cap) = self.cap.filter(|cap| held > cap.saturating_sub(OVERHEAD).max(SLIGHT)) {
            let (needed, cap) = (format_bytes(held + OVERHEAD), format_bytes(cap));
            let warning =
                format!("these moves need at least {needed} of memory; --memory is {cap}");
            screen.warn_once("given moves", warning);
        }
    }

    /// `board` with the labels that the moves use. Those in JSON are for the board as JSON has it.
    pub fn naming<'a>(&self, board: &'a Board) -> Cow<'a, Board> {
        if self.is_json { board.renumbered() } else { Cow::Borrowed(board) }
    }

    /// Plays the moves, which must be legal, without holding them.
    pub fn replay(&self, board: &Board) -> Result<Replay, CommandError> {
        let replay = self.notation.replay(&self.naming(board), &self.text)?;
        match (&replay.illegal, self.notation.flipped().filter(|_| replay.flipped_end.is_some())) {
            (None, _) => Ok(replay),
            (Some(illegal), None) => Err(CommandError::bad(illegal)),
            (Some(illegal), Some(flipped)) => Err(CommandError::bad(format!(
                "{illegal}; the moves are legal with --notation {flipped}"
            ))),
        }
    }

    /// The moves that undo these, which end at `end`; and where they began.
    pub fn undo(&self, end: &Board) -> Result<(Moves, Board), CommandError> {
        let inverse = self.notation.read_inverse(&self.naming(end), &self.text)?;
        let start = end.after(&inverse).map_err(|illegal| {
            let number = inverse.len() - illegal.index;
            CommandError::bad(format!("the moves cannot end at this board: move {number} would come from off its edge; see --notation"))
        })?;
        Ok((inverse, start))
    }

    /// The moves, which must be legal, for work that holds `copies` of them; and where they end.
    pub fn collect(
        &self,
        board: &Board,
        copies: usize,
        screen: &Screen,
    ) -> Result<(Moves, Board), CommandError> {
        let replay = self.replay(board)?;
        self.warn_unless_room(copies * replay.single_length, screen);
        Ok((self.notation.read(&self.naming(board), &self.text)?, replay.end))
    }
}

/// `options` with `spent` taken off their time limit. A large board's moves take a while to read and
/// to play, which counts towards the limit.
pub fn less_time(options: &Options, spent: Duration) -> Options {
    let mut options = options.clone();
    options.time_limit = options.time_limit.map(|limit| match limit {
        Duration::MAX => limit,
        _ => limit.saturating_sub(spent),
    });
    options
}
