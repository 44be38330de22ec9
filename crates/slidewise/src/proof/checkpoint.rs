//! The file from which a long run resumes. `docs/tables.md` describes the format.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Read, Write as _};
use std::path::{Path, PathBuf};
use std::time::Duration;

use twox_hash::XxHash3_64;

use super::bounds::Bounds;
use super::branch::{Branch, read_moves, write_moves};
use super::report::Direction;
use super::resumable::Resumable;
use crate::Error;
use crate::budget::{Control, Event};
use crate::platform::Instant;
use crate::platform::files::{self, LockFile};
use crate::puzzle::{Board, Goal, Metric, Position, Size, Target};

const MAGIC: &str = "slidewise checkpoint ";
const VERSION: &str = "1";
/// The most work that a kill can lose, but for a table or a beam search under way.
const INTERVAL: Duration = Duration::from_secs(5);
/// The same for finished boards, which may be followed by a long wait for a table.
const SOLVED_INTERVAL: Duration = Duration::from_millis(50);
/// What each board adds to those intervals, so that writing a large file takes a small share of time.
const INTERVAL_PER_BOARD: Duration = Duration::from_micros(50);
/// The bytes of a line, beside its moves.
const SHORT_LINE: u64 = 100;
/// As many links as Linux follows in one path.
const MOST_LINKS: usize = 40;

/// The [`Bounds`] of a run's boards, and their file. No other run can use it meanwhile.
pub(crate) struct Checkpoint<P = Position> {
    /// The file as the user named it, and where that leads if it is a link.
    path: PathBuf,
    file: PathBuf,
    _lock: Option<LockFile>,
    /// The lines that say which run this is.
    run: [String; 3],
    boards: BTreeMap<usize, Bounds<P>>,
    saved: Instant,
}

impl<P: Resumable> Checkpoint<P> {
    /// Reads the file, or starts it if it is missing or empty.
    pub fn open(
        path: &Path,
        boards: &[Board],
        goal: &Goal,
        metric: Metric,
        control: &Control,
    ) -> Result<Self, Error> {
        let refused = |reason| Error::Checkpoint { path: path.into(), reason };
        // This comes before any opening, which a named pipe would block.
        if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
            return Err(refused("it is not a regular file".into()));
        }
        let file = follow_links(path);
        let mut lock_path = file.clone().into_os_string();
        lock_path.push(".slidewise-lock");
        let lock = match LockFile::try_acquire(lock_path.as_ref()) {
            Ok(None) => return Err(refused("another run is using it".into())),
            // A folder that is read-only, or has no locks, can still hold a checkpoint.
            lock => lock.ok().flatten().inspect(|_| files::remove_partials(&file)),
        };
        let sizes = boards.chunk_by(|a, b| a.size() == b.size()).map(|same| same[0].size());
        let goal_hash = match goal.target() {
            Some(target) => target_fingerprint(target),
            None => fingerprint(sizes.filter_map(|size| goal.board(size).ok())),
        };
        let run = [
            format!("boards {} {:016x}", boards.len(), fingerprint(boards.iter().cloned())),
            format!("goal {goal_hash:016x}"),
            format!("metric {}", if metric == Metric::Single { "single" } else { "multi" }),
        ];
        let (path, saved) = (path.into(), control.now());
        let mut checkpoint = Self { path, file, _lock: lock, run, boards: BTreeMap::new(), saved };
        let opened = match File::open(&checkpoint.file) {
            Ok(file) if file.metadata().is_ok_and(|file| file.len() > 0) => {
                checkpoint.read(file, boards, goal, metric)
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(unreadable(error)),
            _ => checkpoint.save().map_err(|error| format!("it cannot be written: {error}")),
        };
        opened.map(|()| checkpoint).map_err(refused)
    }

    /// Reads line by line, and so refuses a wrong file at once whatever its size.
    fn read(
        &mut self,
        file: File,
        boards: &[Board],
        goal: &Goal,
        metric: Metric,
    ) -> Result<(), String> {
        let mut lines = HashedLines { file: BufReader::new(file), hasher: XxHash3_64::new() };
        match lines.next(SHORT_LINE)?.strip_prefix(MAGIC) {
            Some(VERSION) => {}
            Some(version) => {
                return Err(format!(
                    "it has format version {:.20}, and this release reads version {VERSION}",
                    version.escape_debug().to_string()
                ));
            }
            None => return Err("it is not a slidewise checkpoint".into()),
        }
        for (own, other) in self.run.iter().zip(["other boards", "another goal", "another metric"])
        {
            if lines.next(SHORT_LINE)? != *own {
                return Err(format!("it belongs to a run with {other}"));
            }
        }
        let longest = boards.iter().map(|board| longest_line(board.size())).max().unwrap_or(0);
        let (mut current, mut number) = (None, 1 + self.run.len());
        loop {
            let checksum = checksum_line(lines.hasher.finish());
            let line = lines.next(longest)?;
            number += 1;
            let read = match line.split(' ').collect::<Vec<_>>()[..] {
                ["board", index, ref fields @ ..] => index.parse().ok().and_then(|index: usize| {
                    let position = P::of(boards.get(index)?, goal)?;
                    self.boards.insert(index, read_bounds(position, metric, fields)?);
                    current = Some(index);
                    Some(())
                }),
                ["open", _, _] => current.and_then(|index| {
                    read_branch(self.boards.get_mut(&index)?, line.strip_prefix("open ")?)
                }),
                ["checksum", _] if line == checksum && lines.is_at_end() => return Ok(()),
                ["checksum", _] | [""] => {
                    return Err("it is damaged: its contents do not match their checksum".into());
                }
                _ => None,
            };
            read.ok_or_else(|| format!("it is damaged: line {number} does not fit its board"))?;
        }
    }

    fn save(&self) -> io::Result<()> {
        let mut text = format!("{MAGIC}{VERSION}\n{}\n", self.run.join("\n"));
        for (index, bounds) in &self.boards {
            let direction = bounds.direction().name();
            let moves = write_moves(bounds.moves().unwrap_or_default().iter().copied());
            let (lower, nodes) = (bounds.lower(), bounds.nodes);
            let _ = writeln!(text, "board {index} {lower} {nodes} {direction} {moves}");
            for branch in &bounds.open {
                let _ = writeln!(text, "open {branch}");
            }
        }
        text += &checksum_line(XxHash3_64::oneshot(text.as_bytes()));
        text.push('\n');
        files::replace(&self.file, |file| {
            file.write_all(text.as_bytes())?;
            file.sync_all()
        })
    }

    pub fn save_or_warn(&mut self, control: &Control) {
        self.saved = control.now();
        if let Err(error) = self.save() {
            let path = self.path.display();
            control.report(Event::Warning(&format!("cannot write the checkpoint {path}: {error}")));
        }
    }

    /// Whether it is time to write a proof's progress.
    pub fn is_due(&self, control: &Control) -> bool {
        self.is_older_than(INTERVAL, control)
    }

    fn is_older_than(&self, interval: Duration, control: &Control) -> bool {
        control.since(self.saved) >= interval + INTERVAL_PER_BOARD * self.boards.len() as u32
    }

    /// What an earlier run knew about a board.
    pub fn recall(&self, index: usize) -> Option<&Bounds<P>> {
        self.boards.get(&index)
    }

    /// Fails if a solution has turned up that is shorter than the lower bound. A file's moves can
    /// be replayed when it is read, but only this shows that its bound was false.
    pub fn confirm(&self, bounds: &Bounds<P>) -> Result<(), Error> {
        match bounds.upper() < bounds.lower() {
            true => Err(Error::Checkpoint {
                path: self.path.clone(),
                reason: "it is damaged: a board has a solution below its lower bound".into(),
            }),
            false => Ok(()),
        }
    }

    /// Notes what is known about a board that has a solution, and writes the file if it is due.
    pub fn note(&mut self, index: usize, bounds: &Bounds<P>, control: &Control) {
        if bounds.moves().is_some() && self.confirm(bounds).is_ok() {
            self.boards.insert(index, bounds.clone());
            let interval = if bounds.is_settled() { SOLVED_INTERVAL } else { INTERVAL };
            if self.is_older_than(interval, control) {
                self.save_or_warn(control);
            }
        }
    }
}

/// The lines of a file, and the hash of those read so far.
struct HashedLines {
    file: BufReader<File>,
    hasher: XxHash3_64,
}

impl HashedLines {
    /// The next line, cut at `longest` bytes. It is empty at the end of the file.
    fn next(&mut self, longest: u64) -> Result<String, String> {
        let mut line = Vec::new();
        self.file.by_ref().take(longest).read_until(b'\n', &mut line).map_err(unreadable)?;
        let line = String::from_utf8_lossy(line.trim_ascii_end()).into_owned();
        // A copy whose line ends have become those of Windows has the same hash.
        self.hasher.write(line.as_bytes());
        self.hasher.write(b"\n");
        Ok(line)
    }

    fn is_at_end(&mut self) -> bool {
        self.file.fill_buf().is_ok_and(<[u8]>::is_empty)
    }
}

fn unreadable(error: io::Error) -> String {
    format!("it cannot be read: {error}")
}

/// The file that `path` leads to, which need not exist. Replacing that one leaves a link a link.
fn follow_links(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    std::iter::successors(Some(path.into()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

/// No solver here takes more than a few moves for each tile and each step across the board.
fn longest_line(size: Size) -> u64 {
    SHORT_LINE + 16 * (size.cells() * (size.width() + size.height())) as u64
}

/// The fields of a `board` line, if its moves solve the position and its bound is possible.
fn read_bounds<P: Resumable>(position: P, metric: Metric, fields: &[&str]) -> Option<Bounds<P>> {
    let &[lower, nodes, direction, moves] = fields else { return None };
    let (lower, moves): (usize, _) = (lower.parse().ok()?, read_moves(moves)?);
    let gap = metric.length(&moves).checked_sub(lower)?;
    if !position.is_solved_by(&moves) || gap % position.length_step(metric) != 0 {
        return None;
    }
    let mut bounds = Bounds::new(position, metric);
    bounds.offer(moves);
    bounds.raise(lower);
    bounds.nodes = nodes.parse::<u64>().ok().filter(|&nodes| nodes <= u64::MAX / 2)?;
    bounds.turn(Direction::BOTH.into_iter().find(|it| it.name() == direction)?);
    (bounds.lower() <= bounds.upper()).then_some(bounds)
}

/// Adds the branch of an `open` line.
fn read_branch<P: Resumable>(bounds: &mut Bounds<P>, text: &str) -> Option<()> {
    let root = &bounds.position.root(bounds.direction())?;
    bounds.open.push(Branch::read(text, root, bounds.metric, bounds.lower())?);
    Some(())
}

fn fingerprint(boards: impl Iterator<Item = Board>) -> u64 {
    let mut hasher = XxHash3_64::new();
    for board in boards {
        let sides = [board.size().width() as u16, board.size().height() as u16];
        let numbers = sides.into_iter().chain(board.tiles().iter().map(|tile| tile.number()));
        hasher.write(&numbers.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    }
    hasher.finish()
}

/// Covers the tile that each cell wants, if any, and which tiles are identical.
fn target_fingerprint(target: &Target) -> u64 {
    let cells = target.example().tiles().iter().enumerate();
    let numbers = cells.flat_map(|(cell, &tile)| {
        [tile.number(), target.kind(tile).number(), target.matters(cell).into()]
    });
    XxHash3_64::oneshot(&numbers.flat_map(u16::to_le_bytes).collect::<Vec<_>>())
}

fn checksum_line(hash: u64) -> String {
    format!("checksum {hash:016x}")
}
