//! `--report`: the iterations of a proof.

use std::io::{self, Write};

use console::style;
use slidewise::Iteration;

use crate::output::phrases::grouped;
use crate::output::stdout::Out;

/// Writes a table of iterations, if there are any.
pub fn write_iterations(out: &mut Out, iterations: &[Iteration]) -> io::Result<()> {
    let row = |[threshold, nodes, generated, seconds, end, direction, tables]: [&str; 7]| {
        let work = format!("{nodes:>17} {generated:>17} {seconds:>10}");
        format!("{threshold:>9} {work}  {end:<8}  {direction:<9}  {tables}")
    };
    if !iterations.is_empty() {
        let headings =
            ["threshold", "nodes", "generated", "seconds", "finished", "direction", "tables"];
        writeln!(out, "{}", style(row(headings)).bold())?;
    }
    for iteration in iterations {
        let tables = iteration.tables.join(", ");
        let cells: [&str; 7] = [
            &iteration.threshold.to_string(),
            &grouped(iteration.nodes),
            &grouped(iteration.generated),
            &format!("{:.3}", iteration.elapsed.as_secs_f64()),
            if iteration.is_finished { "yes" } else { "no" },
            if iteration.is_two_ended { "both" } else { iteration.direction.name() },
            if tables.is_empty() { "none" } else { &tables },
        ];
        writeln!(out, "{}", row(cells))?;
    }
    Ok(())
}
