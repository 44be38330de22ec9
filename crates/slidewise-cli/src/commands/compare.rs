//! `compare`: textbook algorithms side by side, a row each; or their means by depth; or one's trace.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use clap::builder::PossibleValuesParser;
use console::style;
use indicatif::HumanBytes;
use slidewise::study::{self, Algorithm, DepthRow, Expansion, Heuristic, Outcome, Trial};
use slidewise::{Error, Options, Solver};

use crate::error::{CommandError, solvable};
use crate::input::InputArgs;
use crate::input::args::{self, SearchArgs};
use crate::input::batch::{AnswerLayout, InputBatch};
use crate::output::depths;
use crate::output::no_solution::NoSolution;
use crate::output::phrases;
use crate::output::screen::Screen;
use crate::output::stdout::{Out, write_json};
use crate::system::files::unwritable;

pub const EXAMPLES: &str = r#"Examples:
  slidewise compare "8 6 7/2 5 4/3 0 1"
  slidewise compare --algorithm astar,idastar --heuristic manhattan board.txt
  slidewise compare --depths 2-24 --count 100 --plot nodes.svg
  slidewise compare --trace --algorithm bfs "1 0 3/4 2 5/7 8 6"

Each row has the memory and the time limit to itself, 5 s by default."#;

/// The boards at each depth, as in Russell and Norvig's table, and the lines of a trace.
const BOARDS: usize = 100;
const TRACED: usize = 20;

const HEADINGS: [&str; 9] = [
    "algorithm",
    "heuristic",
    "moves",
    "optimal",
    "expanded",
    "generated",
    "peak states",
    "peak bytes",
    "time",
];

#[derive(Args)]
pub struct CompareCommand {
    /// The algorithms to run, separated by commas [default: all; bfs,astar for --depths; astar for --trace]
    #[arg(long, short, alias = "algorithms", value_name = "NAMES", value_delimiter = ',', value_parser = algorithms())]
    algorithm: Vec<String>,
    /// The heuristics to give those that take one [default: all]
    #[arg(long, alias = "heuristics", value_name = "NAMES", value_delimiter = ',',
        value_parser = PossibleValuesParser::new(Heuristic::ALL.iter().map(|heuristic| heuristic.name())))]
    heuristic: Vec<String>,
    /// Give means over random boards at each of these distances, of 3x3 unless --size says otherwise
    #[arg(long, alias = "depth", value_name = "A-B", value_parser = args::parse_range, group = "mode", conflicts_with = "inputs")]
    depths: Option<RangeInclusive<usize>>,
    /// List the first boards that one search expands
    #[arg(long, group = "mode")]
    trace: bool,
    /// How many boards for each of the --depths [default: 100], or lines for --trace [default: 20]
    #[arg(long, short, value_name = "N", requires = "mode")]
    count: Option<NonZeroUsize>,
    /// A number that fixes the boards of --depths
    #[arg(long, default_value_t = 1, requires = "depths")]
    seed: u64,
    /// Write the means as CSV
    #[arg(long, requires = "depths", conflicts_with_all = ["json", "inputs", "trace"])]
    csv: bool,
    /// Draw the means in an SVG file, or with no file on standard output
    #[arg(long, value_name = "FILE", requires = "depths", conflicts_with_all = ["inputs", "trace"], num_args = 0..=1, default_missing_value = "-")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    search: SearchArgs,
}

fn algorithms() -> PossibleValuesParser {
    let mut names: Vec<_> = Algorithm::all().into_iter().map(Algorithm::name).collect();
    names.dedup();
    PossibleValuesParser::new(names)
}

impl CompareCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let (solver, options) = (self.search.solver(), self.search.options(screen, false));
        let rows = self.rows()?;
        screen.watch();
        if let Some(depths) = self.depths.clone() {
            return self.compare_depths(&solver, depths, &rows, options, screen);
        }
        self.input.each_board(screen, options, AnswerLayout::Paragraphs, |batch, index| {
            let (board, options) = (&batch.boards[index], &batch.options);
            if self.trace {
                let count = self.count.map_or(TRACED, NonZeroUsize::get);
                return self.print_trace(
                    batch,
                    index,
                    study::trace(&solver, board, rows[0], count, options),
                );
            }
            self.print(batch, index, study::compare(&solver, board, &rows, options))
        })
    }

    /// The algorithms that the options pick.
    fn rows(&self) -> Result<Vec<Algorithm>, CommandError> {
        let or = |given: &[String], usual: &[&str]| match given {
            [] => usual.iter().map(|name| name.to_string()).collect(),
            _ => given.to_vec(),
        };
        if !self.trace {
            let usual: &[_] = if self.depths.is_some() { &["bfs", "astar"] } else { &[] };
            return Ok(Algorithm::named(&or(&self.algorithm, usual), &self.heuristic));
        }
        match Algorithm::named(
            &or(&self.algorithm, &["astar"]),
            &or(&self.heuristic, &["manhattan"]),
        ) {
            rows if rows.len() == 1 && rows[0] != Algorithm::Slidewise => Ok(rows),
            _ => {
                Err(CommandError::bad("--trace follows one textbook algorithm, with one heuristic"))
            }
        }
    }

    fn compare_depths(
        &self,
        solver: &Solver,
        range: RangeInclusive<usize>,
        algorithms: &[Algorithm],
        options: Options,
        screen: &Screen,
    ) -> Result<(), CommandError> {
        let (size, goal) = self.input.shape(screen)?;
        let (options, count) = (options.goal(goal), self.count.map_or(BOARDS, NonZeroUsize::get));
        let lines = study::compare_depths(
            solver,
            size,
            range.clone(),
            count,
            self.seed,
            algorithms,
            &options,
        )?;
        // The file comes first, so that a wrong path costs no wait.
        let path = self.plot.as_deref().filter(|path| *path != Path::new("-"));
        let file = path.map(|path| self.input.files().create(path)).transpose()?;
        let is_plot_printed = self.plot.is_some() && file.is_none();
        screen.progress.expect(range.count() as u64);
        let mut table = Vec::new();
        for rows in lines {
            let rows = rows?;
            if !is_plot_printed {
                screen.print(|out| self.write_depth(out, &rows, algorithms, table.is_empty()))?;
            }
            screen.progress.advance(1);
            table.push(rows);
        }
        match path.zip(file) {
            Some((path, mut file)) => {
                depths::write_plot(&mut file, &table).map_err(|error| unwritable(path, error))
            }
            None if is_plot_printed => screen.print(|out| Ok(depths::write_plot(out, &table)?)),
            None => Ok(()),
        }
    }

    fn write_depth(
        &self,
        out: &mut Out,
        rows: &[DepthRow],
        algorithms: &[Algorithm],
        is_first: bool,
    ) -> Result<(), CommandError> {
        match (self.csv, is_first) {
            _ if self.input.json => return rows.iter().try_for_each(|row| write_json(out, row)),
            (true, true) => writeln!(out, "{}", depths::CSV_HEADER)?,
            (false, true) => depths::write_headings(out, algorithms)?,
            _ => {}
        }
        Ok(match self.csv {
            true => rows.iter().try_for_each(|row| depths::write_csv(out, row)),
            false => depths::write_line(out, rows),
        }?)
    }

    fn print_trace(
        &self,
        batch: &InputBatch,
        index: usize,
        trace: Result<Vec<Expansion>, Error>,
    ) -> Result<(), CommandError> {
        let trace = solvable(trace)?;
        if self.input.json {
            return batch.screen.print_json(batch.subject(index).trace(trace.as_deref()));
        }
        batch.screen.print(|out| match &trace {
            Err(why) => {
                NoSolution::Board(&batch.boards[index], why).write(out, batch.options.metric)
            }
            Ok(trace) => {
                writeln!(out, "{}", style("step    g    h  g+h  board expanded").bold())?;
                for (Expansion { board, moves, estimate, .. }, step) in trace.iter().zip(1..) {
                    let [h, sum] =
                        [0, *moves].map(|g| estimate.map_or("-".into(), |h| (g + h).to_string()));
                    writeln!(out, "{step:4} {moves:4} {h:>4} {sum:>4}  {board:#}")?;
                }
                Ok(())
            }
        })
    }

    fn print(
        &self,
        batch: &InputBatch,
        index: usize,
        trials: Result<impl Iterator<Item = Trial>, Error>,
    ) -> Result<(), CommandError> {
        let (screen, board, options) = (&batch.screen, &batch.boards[index], &batch.options);
        let trials = solvable(trials)?;
        if self.input.json {
            let trials = trials.map(Vec::from_iter);
            return screen.print_json(batch.subject(index).comparison(trials.as_deref()));
        }
        let trials = match trials {
            Ok(trials) => trials,
            Err(why) => {
                return screen
                    .print(|out| NoSolution::Board(board, &why).write(out, options.metric));
            }
        };
        screen.print(|out| {
            Ok(writeln!(out, "{}", style(row(&HEADINGS.map(String::from))).bold())?)
        })?;
        for trial in trials {
            screen.print(|out| Ok(writeln!(out, "{}", row(&cells(&trial)))?))?;
            screen.check()?;
        }
        Ok(())
    }
}

/// The widths are fixed, so that each row can be printed as it is ready.
fn row(
    [algorithm, heuristic, moves, optimal, expanded, generated, states, bytes, time]: &[String; 9],
) -> String {
    // The reason for having no solution spans two columns.
    let result = if optimal.is_empty() {
        format!("{moves:>14}")
    } else {
        format!("{moves:>6} {optimal:>7}")
    };
    format!(
        "{algorithm:19} {heuristic:15} {result} {expanded:>11} {generated:>13} {states:>11} {bytes:>10} {time:>8}"
    )
}

fn cells(trial: &Trial) -> [String; 9] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
    let (moves, optimal) = match trial.outcome {
        Outcome::Solved { length, optimal, .. } => (
            length.to_string(),
            optimal.map_or("unknown", |optimal| if optimal { "yes" } else { "no" }),
        ),
        _ => (trial.outcome.name().into(), ""),
    };
    [
        trial.algorithm.to_string(),
        or_dash(trial.algorithm.heuristic().map(|heuristic| heuristic.name().into())),
        moves,
        optimal.into(),
        phrases::grouped(trial.expanded),
        or_dash(trial.generated.map(phrases::grouped)),
        or_dash(trial.peak_states.map(phrases::grouped)),
        or_dash(trial.peak_bytes.map(|bytes| HumanBytes(bytes).to_string())),
        if trial.elapsed < Duration::from_secs(1) {
            format!("{:.1} ms", trial.elapsed.as_secs_f64() * 1e3)
        } else {
            format!("{:.2} s", trial.elapsed.as_secs_f64())
        },
    ]
}
