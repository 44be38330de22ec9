//! A puzzle drawn with box characters. No line parts the cells of one piece.

use std::fmt::{self, Write};

use slidewise::Move;
use unicode_width::UnicodeWidthStr;

use crate::puzzle::Content;
use crate::{Exit, Puzzle};

/// The character where lines meet, by the bits up (1), down (2), left (4) and right (8).
const JOINTS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

impl Puzzle {
    /// The puzzle drawn with a frame round each piece and a gap for the [exit](Self::exit). There is
    /// no line end after the last line.
    ///
    /// ```
    /// use slidewise::PuzzleKind;
    ///
    /// let puzzle = slidewise_blocks::Puzzle::parse(PuzzleKind::RushHour, "A A B/# . B", None)?;
    /// let drawn = "\
    /// ┌───────┬───╴
    /// │ A   A │ B
    /// ├───┬───┤   ╷
    /// │▒▒▒│   │ B │
    /// └───┴───┴───┘";
    /// assert_eq!(puzzle.grid().to_string(), drawn);
    /// # Ok::<(), slidewise_blocks::PuzzleError>(())
    /// ```
    pub fn grid(&self) -> impl fmt::Display {
        Drawing { puzzle: self, exit: self.exit() }
    }
}

struct Drawing<'a> {
    puzzle: &'a Puzzle,
    exit: Option<Exit>,
}

impl Drawing<'_> {
    /// The cell in a row and a column that are counted from 1, so that 0 is outside the frame.
    fn cell(&self, row: usize, column: usize) -> Option<usize> {
        let (width, height) = (self.puzzle.width(), self.puzzle.height());
        ((1..=height).contains(&row) && (1..=width).contains(&column))
            .then(|| (row - 1) * width + column - 1)
    }

    fn content(&self, row: usize, column: usize) -> Option<Content> {
        self.cell(row, column).map(|cell| self.puzzle.cells[cell])
    }

    /// Whether a line runs along the lower or the right side of a cell.
    fn has_line(&self, row: usize, column: usize, side: Move) -> bool {
        let is_exit = |exit: &Exit| {
            exit.side == side
                && self.cell(row, column).is_some_and(|cell| exit.cells.contains(&cell))
        };
        let beyond = match side {
            Move::Down => self.content(row + 1, column),
            _ => self.content(row, column + 1),
        };
        self.content(row, column) != beyond && !self.exit.as_ref().is_some_and(is_exit)
    }

    /// The character at the lower right corner of a cell.
    fn joint(&self, row: usize, column: usize) -> char {
        let arms = [
            self.has_line(row, column, Move::Right),
            self.has_line(row + 1, column, Move::Right),
            self.has_line(row, column, Move::Down),
            self.has_line(row, column + 1, Move::Down),
        ];
        match arms.iter().rev().fold(0, |bits, &arm| bits << 1 | usize::from(arm)) {
            0 if self.content(row, column) == Some(Content::Wall) => '▒',
            bits => JOINTS[bits],
        }
    }

    /// The text through the middle of a row of cells, which are `inner` characters wide.
    fn middle(&self, row: usize, inner: usize) -> String {
        let mut line = String::new();
        for column in 0..=self.puzzle.width() {
            let content = self.content(row, column);
            let fill = if content == Some(Content::Wall) { "▒" } else { " " };
            match content {
                None => {}
                Some(Content::Piece(piece)) => {
                    let label = self.puzzle.label(piece);
                    line.extend([&fill.repeat(inner - 1 - label.width()), label, fill]);
                }
                Some(_) => line.push_str(&fill.repeat(inner)),
            }
            line.push_str(if self.has_line(row, column, Move::Right) { "│" } else { fill });
        }
        line
    }

    /// The text below a row of cells.
    fn border(&self, row: usize, inner: usize) -> String {
        let mut line = String::from(self.joint(row, 0));
        for column in 1..=self.puzzle.width() {
            let fill = match self.content(row, column) {
                _ if self.has_line(row, column, Move::Down) => "─",
                Some(Content::Wall) => "▒",
                _ => " ",
            };
            line.push_str(&fill.repeat(inner));
            line.push(self.joint(row, column));
        }
        line
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = self.puzzle.rules.shapes.iter().map(|shape| shape.label.width()).max();
        let inner = widest.unwrap_or(1) + 2;
        f.write_str(&self.border(0, inner))?;
        for row in 1..=self.puzzle.height() {
            for line in [self.middle(row, inner), self.border(row, inner)] {
                f.write_char('\n')?;
                f.write_str(line.trim_end())?;
            }
        }
        Ok(())
    }
}
