//! Moves as text. A move is `LABEL:PATH`, as in `J:L2` and `G:DR`, or Rush Hour's `A+3` and `B-1`.
//! With one blank and single cells, the main library reads and writes them as for any board.

use slidewise::{Board, Move, Notation, Size};

use super::word;
use crate::{Metric, Puzzle, Slide};

/// A message quotes this many characters of the user's text.
const QUOTED_CHARACTERS: usize = 24;
const LETTERS: [char; 4] = ['U', 'D', 'L', 'R'];

/// Why some moves cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// Something is not a move.
    #[error("cannot read move {}, at character {}: {reason}", index + 1, offset + 1)]
    #[non_exhaustive]
    Unreadable {
        /// How many moves came before it.
        index: usize,
        /// How many characters came before it.
        offset: usize,
        /// What is wrong.
        reason: String,
    },
    /// A move cannot be made.
    #[error("move {} is illegal: {reason}", index + 1)]
    #[non_exhaustive]
    Illegal {
        /// How many moves came before it, in the puzzle's metric.
        index: usize,
        /// What is in its way.
        reason: String,
    },
}

impl From<slidewise::MovesError> for MovesError {
    fn from(error: slidewise::MovesError) -> Self {
        match error {
            slidewise::MovesError::Unreadable { index, offset, reason, .. } => {
                Self::Unreadable { index, offset, reason }
            }
            slidewise::MovesError::Stuck { index, label, only_way, .. } => {
                let reason = match only_way {
                    Some(step) => format!("tile {label} can only slide {}", word(step)),
                    None => format!("tile {label} is not next to the blank"),
                };
                Self::Illegal { index, reason }
            }
            other => Self::Unreadable { index: 0, offset: 0, reason: other.to_string() },
        }
    }
}

/// A piece, and its steps with their counts; or why a word is not a move.
type NamedMove = Result<(u16, Vec<(Move, usize)>), MovesError>;

/// The legal slides at the start of a text, the position after them, and the fault that follows.
pub(crate) struct Replay {
    pub slides: Vec<Slide>,
    pub end: Puzzle,
    pub fault: Option<MovesError>,
}

impl Replay {
    /// Runs `play` from the position `start`, up to its first fault.
    pub fn of(start: &Puzzle, play: impl FnOnce(&mut Self) -> Result<(), MovesError>) -> Self {
        let mut replay = Self { slides: Vec::new(), end: start.clone(), fault: None };
        replay.fault = play(&mut replay).err();
        replay
    }

    pub fn solves(&self) -> bool {
        self.fault.is_none() && self.end.is_solved()
    }

    pub fn slide(&mut self, slide: Slide) -> Result<(), MovesError> {
        self.end.slide_after(&self.slides, slide)?;
        self.slides.push(slide);
        Ok(())
    }

    /// Plays moves that name their pieces.
    fn play_named(&mut self, moves: impl Iterator<Item = NamedMove>) -> Result<(), MovesError> {
        for named in moves {
            let (piece, runs) = named?;
            for (step, count) in runs {
                (0..count).try_for_each(|_| self.slide(Slide { piece, step }))?;
            }
        }
        Ok(())
    }

    /// Plays the moves of a puzzle with one blank, which need not name their tiles.
    fn play_steps(
        &mut self,
        steps: impl Iterator<Item = Result<Move, slidewise::MovesError>>,
    ) -> Result<(), MovesError> {
        let (mut blank, grid) = (self.end.as_board().blank().index(), self.end.rules.grid);
        for step in steps {
            let (step, index) = (step?, self.slides.len());
            let mover = grid.beside(blank, step.opposite());
            let Some((cell, piece)) = mover.and_then(|cell| Some((cell, self.end.piece_at(cell)?)))
            else {
                let beside = if mover.is_some() { "a wall" } else { "the edge" };
                let reason =
                    format!("no tile can slide {}, since the blank is at {beside}", word(step));
                return Err(MovesError::Illegal { index, reason });
            };
            self.slide(Slide { piece, step })?;
            blank = cell;
        }
        Ok(())
    }

    fn legal_slides(self) -> Result<Vec<Slide>, MovesError> {
        self.fault.map_or(Ok(self.slides), Err)
    }
}

impl Puzzle {
    /// Reads moves that start from this position, and checks that they are legal.
    /// The notation counts only [with one blank](Self::has_one_blank).
    pub fn read_moves(&self, text: &str, notation: Notation) -> Result<Vec<Slide>, MovesError> {
        self.replay(text, notation).legal_slides()
    }

    /// The slides that undo the moves in `text`, which end at this position. An illegal move is
    /// numbered from the last.
    pub fn read_inverse(&self, text: &str, notation: Notation) -> Result<Vec<Slide>, MovesError> {
        let replay = if self.names_pieces(text) {
            let moves = self.named_moves(text).collect::<Result<Vec<_>, _>>()?;
            let undone = moves.into_iter().rev().map(|(piece, runs)| {
                Ok((
                    piece,
                    runs.iter().rev().map(|&(step, count)| (step.opposite(), count)).collect(),
                ))
            });
            Replay::of(self, |replay| replay.play_named(undone))
        } else {
            let steps =
                notation.read_inverse(&self.as_board(), text).map_err(|error| match error {
                    slidewise::Error::Moves(error) => error.into(),
                    other => MovesError::Illegal { index: 0, reason: other.to_string() },
                })?;
            Replay::of(self, |replay| replay.play_steps(steps.iter().copied().map(Ok)))
        };
        replay.legal_slides()
    }

    /// Writes moves that start from this position: `J:L2 G:DR`, or [with one
    /// blank](Self::has_one_blank) as the notation has it.
    pub fn write_moves(&self, slides: &[Slide], notation: Notation) -> Result<String, MovesError> {
        self.spell(slides, notation, false)
    }

    /// [`write_moves`](Self::write_moves), which with `counts_runs` writes `R3` for `RRR` with one
    /// blank too.
    pub fn spell(
        &self,
        slides: &[Slide],
        notation: Notation,
        counts_runs: bool,
    ) -> Result<String, MovesError> {
        self.after(slides)?;
        if self.has_one_blank() {
            let steps: Vec<Move> = slides.iter().map(|slide| slide.step).collect();
            let board = self.as_board();
            let text = notation.display(&board, &steps, slidewise::Metric::Single);
            let text = text.expect("what is legal with walls is legal without them");
            return Ok(text.count_runs(counts_runs).to_string());
        }
        let mut text = String::new();
        for run in Metric::Piece.moves(slides) {
            text.extend([if text.is_empty() { "" } else { " " }, self.label(run[0].piece), ":"]);
            for straight in run.chunk_by(PartialEq::eq) {
                text.push(LETTERS[straight[0].step as usize]);
                text.extend((straight.len() > 1).then(|| straight.len().to_string()));
            }
        }
        Ok(text)
    }

    /// Some slides in words: `J left 2`, or `G down, right`. Their pieces must be this puzzle's.
    pub fn describe(&self, slides: &[Slide]) -> String {
        let straight = |run: &[Slide]| match run.len() {
            1 => word(run[0].step).to_owned(),
            cells => format!("{} {cells}", word(run[0].step)),
        };
        let of_piece = |run: &[Slide]| {
            let path: Vec<String> = run.chunk_by(PartialEq::eq).map(straight).collect();
            format!("{} {}", self.label(run[0].piece), path.join(", "))
        };
        Metric::Piece.moves(slides).map(of_piece).collect::<Vec<_>>().join("; ")
    }

    pub(crate) fn replay(&self, text: &str, notation: Notation) -> Replay {
        Replay::of(self, |replay| match self.names_pieces(text) {
            true => replay.play_named(self.named_moves(text)),
            false => replay.play_steps(notation.read_each(&self.as_board(), text)),
        })
    }

    /// Whether `text` is to be read as `LABEL:PATH`. With one blank, it may be letters or numbers.
    fn names_pieces(&self, text: &str) -> bool {
        let has_own_label = |(piece, shape): (u16, &crate::puzzle::Shape)| shape.label_id == piece;
        !self.has_one_blank()
            || words(text).all(|word| self.parse_move(word).is_ok())
                && (0..).zip(&self.rules.shapes).all(has_own_label)
    }

    /// The moves of a text that names their pieces. The numbers of a list, such as `1.`, are passed over.
    fn named_moves(&self, text: &str) -> impl Iterator<Item = NamedMove> {
        let is_list_number = |word: &str| {
            word.ends_with(['.', ')'])
                && word.trim_end_matches(['.', ')']).bytes().all(|byte| byte.is_ascii_digit())
        };
        words(text).filter(move |word| !is_list_number(word)).enumerate().map(|(index, word)| {
            self.parse_move(word).map_err(|reason| {
                let offset = text[..word.as_ptr().addr() - text.as_ptr().addr()].chars().count();
                MovesError::Unreadable { index, offset, reason }
            })
        })
    }

    /// The piece of one move, and its steps with their counts.
    fn parse_move(&self, word: &str) -> Result<(u16, Vec<(Move, usize)>), String> {
        let word = word.strip_suffix('.').unwrap_or(word);
        let is_no_move = || format!("{} is not a move such as A:R2, B:DL or C+3", quoted(word));
        if let Some((label, path)) = word.split_once(':') {
            let runs = parse_path(path).ok_or_else(is_no_move)?;
            return Ok((self.piece_named(label)?, runs));
        }
        let (label, signed) = word.split_at(word.rfind(['+', '-']).ok_or_else(is_no_move)?);
        let count = parse_count(&signed[1..]).ok_or_else(is_no_move)?;
        let piece = self.piece_named(label)?;
        match self.rules.shapes[usize::from(piece)].steps {
            &[back, forth] => {
                Ok((piece, vec![(if signed.starts_with('+') { forth } else { back }, count)]))
            }
            _ => Err(format!(
                "{} has no direction, since + and - are for cars; write {label}:R or the like",
                quoted(word)
            )),
        }
    }

    /// The piece with a label, or else the only one that has it in another case.
    fn piece_named(&self, label: &str) -> Result<u16, String> {
        let pieces = 0..self.anchors.len() as u16;
        let mut alike =
            pieces.clone().filter(|&piece| self.label(piece).eq_ignore_ascii_case(label));
        let piece = pieces.clone().find(|&piece| self.label(piece) == label);
        let piece = piece.or_else(|| alike.next().filter(|_| alike.next().is_none()));
        piece.ok_or_else(|| format!("the board has no piece {}", quoted(label)))
    }

    /// A puzzle with one blank as an ordinary board, on which each wall is a tile.
    fn as_board(&self) -> Board {
        let (mut labels, mut numbers) = (vec![String::from("0")], Vec::new());
        for cell in 0..self.cells.len() {
            let label = self.piece_at(cell).map(|piece| self.label(piece));
            let label = label.or(self.is_wall(cell).then_some("#"));
            numbers.push(label.map_or(0, |_| labels.len() as u16));
            labels.extend(label.map(String::from));
        }
        let size = Size::new(self.width(), self.height()).expect("puzzles are smaller than boards");
        Board::new(size, numbers).expect("each number occurs once").with_labels(labels)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator =
        |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '[' | ']' | '"' | '\'' | '`');
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// The steps of `R2D`, with their counts.
fn parse_path(mut path: &str) -> Option<Vec<(Move, usize)>> {
    let mut runs = Vec::new();
    while let Some(letter) = path.chars().next() {
        let step =
            Move::ALL[LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?];
        let rest = path[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &path[1..path.len() - rest.len()];
        runs.push((step, if digits.is_empty() { 1 } else { parse_count(digits)? }));
        path = rest;
    }
    Some(runs).filter(|runs| !runs.is_empty())
}

fn parse_count(digits: &str) -> Option<usize> {
    digits.parse().ok().filter(|&count| count > 0)
}

/// The user's text for a message: in quotes, cut short, and safe for a terminal.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(QUOTED_CHARACTERS).collect::<String>())
}
