//! The reader and the writers, through the public API.

mod batches;
mod cells;
mod code;
mod columns;
mod damage;
mod errors;
mod forms;
mod goals;
mod layouts;
mod links;
mod moves;
mod pieces;
mod properties;
mod records;

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slidewise::{Board, Entry, Goal, ReadError, ReadOptions, Reader, Size};

const EIGHT: &str = "1 0 3/4 2 5/7 8 6";
const FIVE: &str = "4 1 2/5 0 3";
const FLAT: &str = "1 0 3 4 2 5 7 8 6";

/// Each board in slash form, or its error.
fn read_with(source: impl Read, options: ReadOptions) -> Vec<String> {
    let show = |entry: Result<Entry, _>| entry.map(|entry| entry.board.to_string());
    Reader::with(source, options)
        .map(|entry| show(entry).unwrap_or_else(|e| format!("{e}")))
        .collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(text.as_bytes(), ReadOptions::new())
}

/// As `read`, with `?` for an error.
fn marks(text: &str) -> Vec<String> {
    let mark = |entry: String| if entry.starts_with("line") { "?".into() } else { entry };
    read(text).into_iter().map(mark).collect()
}

/// Each board in plain numbers, with its goal if it has one; or its error and the remedy.
fn puzzles(text: &str, options: ReadOptions) -> Vec<String> {
    let plain = |board: Board| board.with_labels(Vec::new()).to_string();
    let show = |entry: Result<Entry, ReadError>| match entry {
        Ok(Entry { board, goal: Some(Goal::Board(goal)), .. }) => {
            format!("{} to {}", plain(board), plain(goal))
        }
        Ok(Entry { board, goal: Some(goal), .. }) => format!("{} to {goal}", plain(board)),
        Ok(entry) => plain(entry.board),
        Err(error) => match error.remedy() {
            Some(remedy) => {
                format!("{error} [{} {}]", remedy.setting(), remedy.value().unwrap_or_default())
            }
            None => error.to_string(),
        },
    };
    Reader::with(text.as_bytes(), options).map(show).collect()
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

/// A source that gives one byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn boards() -> impl Strategy<Value = Board> {
    (1..=11_usize, 1..=11_usize).prop_flat_map(|(width, height)| {
        let numbers = Just((0..(width * height) as u16).collect::<Vec<_>>());
        // Boards near the goal have rows that are boards themselves.
        prop_oneof![numbers.clone().prop_shuffle(), numbers].prop_map(move |numbers| {
            Board::new(Size::new(width, height).unwrap(), numbers).unwrap()
        })
    })
}

fn join(board: &Board, blank: &str, between_tiles: &str, between_rows: &str) -> String {
    let tile =
        |tile: &slidewise::Tile| if tile.is_blank() { blank.into() } else { tile.to_string() };
    let row = |row: &[_]| row.iter().map(tile).collect::<Vec<String>>().join(between_tiles);
    board.rows().map(row).collect::<Vec<_>>().join(between_rows)
}
