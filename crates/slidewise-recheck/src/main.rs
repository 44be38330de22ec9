//! Checks the answers of `slidewise solve --json` again, with none of its code or tables.
//!
//! [`answer`] reads a record and replays its moves on a [`puzzle`]. If they solve it and are said to
//! be the fewest, [`search`] looks for fewer, guided by the pattern databases of [`tables`].

#![forbid(unsafe_code)]

mod answer;
mod puzzle;
mod search;
mod tables;
mod threads;

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::ExitCode;

use answer::{Assertion, Ruling};
use encoding_rs_io::DecodeReaderBytes;
use search::Searcher;

const USAGE: &str = "\
Proves the answers of slidewise again, with code and tables of its own.

Usage: slidewise solve --optimal --json BOARDS | slidewise-recheck

It prints a line for each answer: confirmed, refuted, or not checked. The exit status is 0 if all
are confirmed, 1 if any is refuted, and otherwise 2.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if arguments == ["--help"] || arguments == ["-h"] {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    if !arguments.is_empty() || io::stdin().is_terminal() {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    }
    // PowerShell writes UTF-16.
    let input = BufReader::new(DecodeReaderBytes::new(io::stdin()));
    check_all(input, io::stdout()).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn check_all(input: impl BufRead, mut output: impl Write) -> io::Result<ExitCode> {
    let (mut searcher, mut rulings) = (Searcher::default(), Vec::new());
    for line in input.lines() {
        let line = line?;
        let line = line.trim();
        if !line.is_empty() {
            let ruling = check(line, &mut searcher).unwrap_or_else(|ruling| ruling);
            writeln!(output, "{ruling}")?;
            rulings.push(ruling);
        }
    }
    if rulings.is_empty() {
        // A solver that failed must not look like one whose answers are all right.
        Err(io::Error::other("there is no answer to check"))
    } else if rulings.iter().any(|ruling| matches!(ruling, Ruling::Refuted(_))) {
        Ok(ExitCode::from(1))
    } else if rulings.iter().all(|ruling| matches!(ruling, Ruling::Confirmed(_))) {
        Ok(ExitCode::SUCCESS)
    } else {
        Ok(ExitCode::from(2))
    }
}

/// The ruling on one record. It is an error if the check ends early.
fn check(line: &str, searcher: &mut Searcher) -> Result<Ruling, Ruling> {
    let (puzzle, assertion) = answer::read(line)?;
    Ok(match assertion {
        Assertion::Unsolvable if puzzle.is_solvable() => {
            Ruling::Refuted("the board is solvable".into())
        }
        Assertion::Unsolvable => Ruling::Confirmed("the board is unsolvable".into()),
        Assertion::Optimal(_) if puzzle.homes.len() > tables::MOST_CELLS => Ruling::NotChecked(
            format!("the moves solve it, but the search ends at {} cells", tables::MOST_CELLS),
        ),
        Assertion::Optimal(length) => match searcher.shorter_than(&puzzle, length) {
            None => Ruling::Confirmed(format!("length {length} is optimal")),
            Some(moves) => Ruling::Refuted(format!(
                "length {} is possible, not only {length}. Letters say where the tile goes: {}",
                moves.len(),
                String::from_iter(&moves),
            )),
        },
    })
}
