//! The length of short solutions against size and time, as a table and as a plot.

use std::fmt::Write;
use std::time::Duration;

use slidewise::{Board, Options};

use crate::{boards, size, solve, solver};

/// Each side, and how many boards of it are solved.
const SIDES: [(usize, usize); 7] = [(5, 4), (6, 4), (7, 4), (10, 2), (20, 1), (100, 1), (256, 1)];
const SECONDS: [f64; 4] = [0.01, 0.1, 1.0, 10.0];
const COLOURS: [&str; 7] =
    ["#0072b2", "#009e73", "#56b4e9", "#e69f00", "#d55e00", "#cc79a7", "#555555"];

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
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("lengths.svg");
    std::fs::write(&file, plot(&rows).unwrap()).unwrap();
    println!("the plot is in {}", file.display());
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
