//! Reads a folder of labelled images, and prints how many are right, sure, and wrong while sure.
//!
//! The folder has a `labels.tsv` with a header, and the columns file, kind, board and picture. A
//! picture's pieces are labelled by their home cells, from 1. `training/benchmark.py` draws one.
//! An image with no board has an empty one, and is right if it is refused. Kinds that are named
//! after the folder are the only ones read.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use slidewise_vision::{Hints, Image, Reading, read};

struct BoardResult {
    is_right: bool,
    is_sure: bool,
    seconds: f64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    let Some((folder, wanted)) = arguments.split_first() else {
        println!("usage: cargo bench -p slidewise-vision -- FOLDER [KIND...]");
        return Ok(());
    };
    let folder = Path::new(&folder);
    let open = |name: &str| Ok::<_, Box<dyn Error>>(Image::decode(&fs::read(folder.join(name))?)?);
    let labels = fs::read_to_string(folder.join("labels.tsv"))?;
    let mut kinds = BTreeMap::<_, Vec<BoardResult>>::new();
    for line in labels.lines().skip(1) {
        let [file, kind, board, picture, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("this line has too few columns: {line}").into());
        };
        if !wanted.is_empty() && !wanted.iter().any(|wanted| wanted == kind) {
            continue;
        }
        let start = Instant::now();
        let picture = (!picture.is_empty()).then(|| open(picture)).transpose()?;
        let mut hints = Hints::default();
        hints.picture = picture.as_ref();
        let reading = read(&open(file)?, &hints).ok();
        let is_right = reading.as_ref().map_or(board.is_empty(), |it| agrees(it, board));
        let is_sure = reading.as_ref().is_some_and(Reading::is_sure);
        if !is_right {
            eprintln!(
                "{file}: {}",
                if is_sure { "wrong while sure" } else { reading.map_or("not found", |_| "wrong") }
            );
        }
        kinds.entry(kind).or_default().push(BoardResult {
            is_right,
            is_sure,
            seconds: start.elapsed().as_secs_f64(),
        });
    }

    println!(
        "| Kind | Images | Right | Sure | Wrong while sure | Median time |\n|---|---|---|---|---|---|"
    );
    for (kind, mut outcomes) in kinds {
        outcomes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let (count, seconds) = (outcomes.len(), outcomes[outcomes.len() / 2].seconds);
        let tests: [fn(&&BoardResult) -> bool; 3] =
            [|it| it.is_right, |it| it.is_sure, |it| it.is_sure && !it.is_right];
        let [right, sure, wrong] =
            tests.map(|test| 100.0 * outcomes.iter().filter(test).count() as f64 / count as f64);
        println!("| {kind} | {count} | {right:.1}% | {sure:.1}% | {wrong:.1}% | {seconds:.2} s |");
    }
    Ok(())
}

/// Whether each cell has the tile that the reading's goal has in the labelled home.
fn agrees(reading: &Reading, board: &str) -> bool {
    let tile = |label: &str| match label.parse::<usize>() {
        // The goal's blank is the home of the piece in a spare slot.
        Ok(home @ 1..) if reading.goal.get(home - 1).is_some_and(|&tile| tile != 0) => {
            reading.goal[home - 1].to_string()
        }
        _ => label.to_owned(),
    };
    let row = |row: &str| row.split(' ').map(tile).collect::<Vec<_>>().join(" ");
    board.split('/').map(row).collect::<Vec<_>>().join("/") == reading.board_text()
}
