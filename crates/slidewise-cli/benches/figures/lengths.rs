//! The length of short solutions against size and time, as a table and as a plot.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hasher};
use std::time::Duration;

use slidewise::{Board, Move, Options};

use crate::{boards, size, solve, solver};

/// Each side, and how many boards of it are solved.
const SIDES: [(usize, usize); 7] = [(5, 4), (6, 4), (7, 4), (10, 2), (20, 1), (100, 1), (256, 1)];
const SECONDS: [f64; 4] = [0.01, 0.1, 1.0, 10.0];
const COLOURS: [&str; 7] =
    ["#0072b2", "#009e73", "#56b4e9", "#e69f00", "#d55e00", "#cc79a7", "#555555"];
/// The sides and the moves of random walks, and how many boards of each are solved.
const WALKS: [(usize, usize); 4] = [(20, 200), (20, 1000), (30, 1000), (60, 2000)];
const WALKS_EACH: u64 = 4;
const CYCLED_SIDES: [usize; 2] = [30, 100];
const NEAR_TIME: Duration = Duration::from_secs(2);

fn manhattan(board: &Board) -> usize {
    let width = board.size().width();
    let tiles = board.tiles().iter().enumerate().filter(|(_, tile)| !tile.is_blank());
    let homes = tiles.map(|(cell, tile)| (cell, usize::from(tile.number()) - 1));
    homes
        .map(|(cell, home)| {
            (cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width)
        })
        .sum()
}

pub fn short() {
    println!(
        "| Size | Manhattan | {} |",
        SECONDS.map(|seconds| format!("{seconds} s")).join(" | ")
    );
    let rows = SIDES.map(|(side, count)| {
        let boards = boards(size(side, side), count);
        let manhattan: usize = boards.iter().map(manhattan).sum();
        let ratios = SECONDS.map(|seconds| {
            let options = Options::new().time_limit(Duration::from_secs_f64(seconds));
            let length =
                |board| solve(&solver(2, None), std::slice::from_ref(board), &options).0[0].length;
            boards.iter().map(length).sum::<usize>() as f64 / manhattan as f64
        });
        println!(
            "| {side}x{side} | {} | {} |",
            manhattan / count,
            ratios.map(|ratio| format!("{ratio:.2}")).join(" | ")
        );
        ratios
    });
    near_the_goal();
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("lengths.svg");
    std::fs::write(&file, plot(&rows).unwrap()).unwrap();
    println!("the plot is in {}", file.display());
}

/// Boards that are shuffled from the goal, and boards with three tiles cycled.
fn near_the_goal() {
    let options = Options::new().time_limit(NEAR_TIME);
    let row = |name: String, boards: Vec<Board>| {
        let length =
            |board| solve(&solver(2, None), std::slice::from_ref(board), &options).0[0].length;
        let total: usize = boards.iter().map(length).sum();
        let manhattan: usize = boards.iter().map(manhattan).sum();
        println!("| {name} | {} | {} |", manhattan / boards.len(), total / boards.len());
    };
    println!("| Board | Manhattan | Moves in {NEAR_TIME:?} |");
    for (side, steps) in WALKS {
        let boards = (0..WALKS_EACH).map(|seed| walk(side, steps, seed)).collect();
        row(format!("{side}x{side} after {steps} random moves"), boards);
    }
    for side in CYCLED_SIDES {
        let mut tiles = solved(side);
        tiles.swap(0, side - 1);
        tiles.swap(0, side * (side - 1));
        let board = Board::new(size(side, side), tiles).unwrap();
        row(format!("{side}x{side} with three corners cycled"), vec![board]);
    }
}

fn solved(side: usize) -> Vec<u16> {
    (1..side * side).map(|tile| tile as u16).chain([0]).collect()
}

/// The goal after random moves, none of which undoes the one before.
fn walk(side: usize, steps: usize, seed: u64) -> Board {
    let mut board = Board::new(size(side, side), solved(side)).unwrap();
    let (mut random, mut moves) = (DefaultHasher::new(), Vec::new());
    while moves.len() < steps {
        random.write_u64(seed);
        let step = Move::ALL[random.finish() as usize % Move::ALL.len()];
        if let Some(next) =
            board.after(&[step]).ok().filter(|_| moves.last() != Some(&step.opposite()))
        {
            board = next;
            moves.push(step);
        }
    }
    board
}

fn plot(rows: &[[f64; SECONDS.len()]]) -> Result<String, std::fmt::Error> {
    let top = (rows.as_flattened().iter().fold(2.0, |top: f64, &ratio| top.max(ratio)) * 2.0)
        .ceil()
        / 2.0;
    let x = |column: usize| 70 + 150 * column;
    let y = |ratio: f64| 330.0 - 290.0 * (ratio - 1.0) / (top - 1.0);
    let mut svg = String::from(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 370" width="640" font-family="sans-serif" font-size="13">"#,
    );
    writeln!(
        svg,
        r#"<rect width="640" height="370" fill="white"/><text x="20" y="22">Moves as a multiple of the Manhattan distance, by time limit</text>"#
    )?;
    for ratio in (2..=(2.0 * top) as u32).map(|halves| f64::from(halves) / 2.0) {
        writeln!(
            svg,
            r##"<path d="M60 {0:.1}H530" stroke="#ddd"/><text x="25" y="{0:.1}" dy="4">{ratio:.1}</text>"##,
            y(ratio)
        )?;
    }
    for (column, seconds) in SECONDS.iter().enumerate() {
        writeln!(
            svg,
            r#"<text x="{}" y="355" text-anchor="middle">{seconds} s</text>"#,
            x(column)
        )?;
    }
    for (row, ((ratios, (side, _)), colour)) in rows.iter().zip(SIDES).zip(COLOURS).enumerate() {
        let points: Vec<_> = ratios
            .iter()
            .enumerate()
            .map(|(column, &ratio)| format!("{},{:.1}", x(column), y(ratio)))
            .collect();
        writeln!(
            svg,
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2.5"/>"#,
            points.join(" ")
        )?;
        writeln!(
            svg,
            r#"<text x="550" y="{}" fill="{colour}" font-weight="bold">{side}x{side}</text>"#,
            250 - 24 * row
        )?;
    }
    Ok(svg + "</svg>\n")
}
