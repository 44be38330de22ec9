//! The means of algorithms depth by depth: as a table, as CSV, and as a plot.

use std::io::{self, Write};

use console::style;
use slidewise::study::{Algorithm, DepthRow};

use crate::output::phrases;

/// With the depth, four algorithms fit a terminal of 80 columns.
const COLUMN: usize = 18;
/// A mean below this shows a decimal.
const SMALL_MEAN: f64 = 100.0;

/// The corners of the plot's frame, and the room for the legend to its right.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 550.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 360.0;
const LEGEND_WIDTH: f64 = 250.0;
/// The axis of depths has at most about this many numbers.
const TICKS: usize = 16;
/// The colours of Okabe and Ito, which the colour-blind can tell apart, and dashes for further lines.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"];
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];

pub const CSV_HEADER: &str =
    "depth,algorithm,heuristic,outcome,length,expanded,generated,branching_factor,seconds";

pub fn write_headings(out: &mut impl Write, algorithms: &[Algorithm]) -> io::Result<()> {
    let mut line = |first: &str, cell: &dyn Fn(Algorithm) -> String| {
        let cells: String =
            algorithms.iter().map(|&it| format!(" {:>COLUMN$}", cell(it))).collect();
        writeln!(out, "{}", style(format!("{first:5}{cells}").trim_end()).bold())
    };
    line("", &|algorithm| algorithm.name().into())?;
    line("", &|algorithm| algorithm.heuristic().map_or("", |it| it.name()).into())?;
    line("depth", &|_| "generated     b*".into())
}

/// Writes one depth's line of the table.
pub fn write_line(out: &mut impl Write, rows: &[DepthRow]) -> io::Result<()> {
    write!(out, "{:5}", rows[0].depth)?;
    for row in rows {
        let cell = match &row.means {
            Ok(means) => {
                let generated = means.generated.map_or("-".into(), |mean| match mean {
                    ..SMALL_MEAN => format!("{mean:.1}"),
                    _ => phrases::grouped(mean.round() as u64),
                });
                let factor = means.branching_factor.map_or("-".into(), |it| format!("{it:.2}"));
                format!("{generated} {factor:>6}")
            }
            Err(outcome) => outcome.name().into(),
        };
        write!(out, " {cell:>COLUMN$}")?;
    }
    writeln!(out)
}

/// Writes the fields of a row's record that [`CSV_HEADER`] names. None needs quotes.
pub fn write_csv(out: &mut impl Write, row: &DepthRow) -> io::Result<()> {
    let record = serde_json::to_value(row)?;
    let field = |name| match &record[name] {
        serde_json::Value::Null => String::new(),
        value => value.as_str().map_or_else(|| value.to_string(), String::from),
    };
    writeln!(out, "{}", CSV_HEADER.split(',').map(field).collect::<Vec<_>>().join(","))
}

/// Writes an SVG with a line for each algorithm, on a logarithmic scale. `table` has its depths in order.
pub fn write_plot(out: &mut impl Write, table: &[Vec<DepthRow>]) -> io::Result<()> {
    let power = |row: &DepthRow| Some(row.means.as_ref().ok()?.generated?.max(1.0).log10());
    let (first, last) = (table[0][0].depth, table[table.len() - 1][0].depth);
    let decades = table.iter().flatten().filter_map(power).fold(1.0, f64::max).ceil();
    let x = |depth: usize| {
        LEFT + (RIGHT - LEFT) * (depth - first) as f64 / (last - first).max(1) as f64
    };
    let y = |power: f64| BOTTOM - (BOTTOM - TOP) * power / decades;

    let (width, height) = (RIGHT + LEGEND_WIDTH, BOTTOM + 50.0);
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">
<title>Mean boards generated, by depth</title>
<rect width="{width}" height="{height}" fill="#fff"/>
<text x="{}" y="{}" text-anchor="middle">depth</text>
<text transform="translate(18 {}) rotate(-90)" text-anchor="middle">mean boards generated</text>"##,
        LEFT.midpoint(RIGHT),
        BOTTOM + 40.0,
        TOP.midpoint(BOTTOM),
    )?;
    for decade in 0..=decades as u32 {
        let y = y(decade.into());
        writeln!(
            out,
            r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/><text x="{LEFT}" y="{y:.1}" dx="-30" dy="4">10<tspan dy="-6" font-size="10">{decade}</tspan></text>"##
        )?;
    }
    for depth in (first..=last).step_by(table.len().div_ceil(TICKS)) {
        writeln!(
            out,
            r#"<text x="{:.1}" y="{BOTTOM}" dy="20" text-anchor="middle">{depth}</text>"#,
            x(depth)
        )?;
    }
    for (index, DepthRow { algorithm, .. }) in table[0].iter().enumerate() {
        let point = |rows: &Vec<DepthRow>| Some((x(rows[index].depth), y(power(&rows[index])?)));
        let (colour, dashes) =
            (COLOURS[index % COLOURS.len()], DASHES[index / COLOURS.len() % DASHES.len()]);
        let mut line = Vec::new();
        for (x, y) in table.iter().filter_map(point) {
            writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#)?;
            line.push(format!("{x:.1},{y:.1}"));
        }
        let stroke = format!(
            r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#
        );
        let heuristic = algorithm.heuristic().map(|it| format!(", {it}")).unwrap_or_default();
        let (left, top) = (RIGHT + 20.0, TOP + 19.0 * index as f64);
        writeln!(
            out,
            r#"<polyline points="{}" {stroke}/><path d="M{left} {top}h24" {stroke}/><text x="{left}" y="{top}" dx="30" dy="4">{algorithm}{heuristic}</text>"#,
            line.join(" ")
        )?;
    }
    writeln!(out, "</svg>")
}
