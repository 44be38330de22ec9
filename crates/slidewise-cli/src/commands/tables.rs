//! `tables`: the cache of tables on disk.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use clap::{Args, Subcommand};
use console::style;
use indicatif::HumanBytes;
use serde::Serialize;
use serde_json::json;
use slidewise::records::Seconds;
use slidewise::{Cache, Error, Goal, Metric, Size, TableFile};

use crate::error::{CommandError, Status};
use crate::input::args::{SearchArgs, ShapeArgs};
use crate::output::phrases;
use crate::output::screen::Screen;
use crate::output::stdout::write_json;

pub const EXAMPLES: &str = "Examples:
  slidewise tables build --size 5x5
  slidewise tables list

Tables build themselves when they pay, so building ahead is never required.
SLIDEWISE_CACHE names another folder for them.";

#[derive(Subcommand)]
pub enum TablesCommand {
    /// Build the tables for a size now, so that no later board waits for them
    Build(BuildArgs),
    /// List the tables
    List(FormatArg),
    /// Read each table, and say whether it is sound
    Verify(FormatArg),
    /// Delete the tables, and no other file
    Remove(FormatArg),
    /// Print the folder of the tables
    Path(FormatArg),
}

#[derive(Args)]
pub struct BuildArgs {
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Args)]
pub struct FormatArg {
    /// Write JSON Lines
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct BuildRecord<'a> {
    size: Size,
    goal: &'a Goal,
    metric: Metric,
    /// Whether the size has any.
    tables: bool,
    seconds: Seconds,
}

#[derive(Serialize)]
struct TableRecord<'a> {
    path: String,
    bytes: u64,
    description: &'a str,
}

#[derive(Serialize)]
struct CheckedTableRecord<'a> {
    #[serde(flatten)]
    table: TableRecord<'a>,
    sound: bool,
    damage: Option<&'a str>,
}

impl TablesCommand {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        let cache = Cache::standard()
            .ok_or_else(|| CommandError::bad("there is no cache folder; set SLIDEWISE_CACHE"))?;
        let folder = cache.path().display();
        let failed = |error: io::Error| CommandError::bad(format!("{folder}: {error}"));
        let list = || cache.list().map_err(failed);
        match self {
            Self::Build(build) => build.run(screen, &cache),
            Self::Path(FormatArg { json }) => screen.print(|out| {
                if *json {
                    write_json(out, json!({ "path": folder.to_string() }))
                } else {
                    Ok(writeln!(out, "{folder}")?)
                }
            }),
            Self::List(format) => format.print(screen, &list()?, &format!("in {folder}")),
            Self::Remove(format) => format.print(
                screen,
                &cache.remove().map_err(failed)?,
                &format!("removed from {folder}"),
            ),
            Self::Verify(format) => format.verify(screen, &list()?),
        }
    }
}

impl BuildArgs {
    fn run(&self, screen: &Arc<Screen>, cache: &Cache) -> Result<(), CommandError> {
        let (start, size) = (Instant::now(), self.shape.size);
        let options = self.search.options(screen, false).goal(self.shape.goal(screen)?);
        screen.watch();
        let solver = self.search.solver();
        let tables = match solver.build_tables(size, &options) {
            Err(Error::NoTables(_)) => false,
            built => built.map(|()| true)?,
        };
        let elapsed = start.elapsed();
        if self.shape.json {
            let (goal, metric, seconds) = (&options.goal, options.metric, Seconds(elapsed));
            return screen.print_json(BuildRecord { size, goal, metric, tables, seconds });
        }
        let line = if !tables {
            format!("There is nothing to build: {}.", Error::NoTables(size))
        } else if solver.stores_tables(size, &options)? {
            let (seconds, folder) = (elapsed.as_secs_f64(), cache.path().display());
            format!("The tables for {size} are ready, after {seconds:.1} s. The cache is {folder}")
        } else {
            format!(
                "There is nothing to store: the tables for {size} are built in a moment when needed."
            )
        };
        screen.print(|out| Ok(writeln!(out, "{line}")?))
    }
}

impl FormatArg {
    fn print(
        &self,
        screen: &Screen,
        tables: &[TableFile],
        whereabouts: &str,
    ) -> Result<(), CommandError> {
        screen.print(|out| {
            if self.json {
                return tables.iter().try_for_each(|table| write_json(out, record(table)));
            }
            for table in tables {
                writeln!(out, "{}", row(table, tables))?;
            }
            let total = HumanBytes(tables.iter().map(|table| table.bytes).sum());
            Ok(writeln!(out, "{} ({total}) {whereabouts}", phrases::count(tables.len(), "table"))?)
        })
    }

    fn verify(&self, screen: &Arc<Screen>, tables: &[TableFile]) -> Result<(), CommandError> {
        screen.watch();
        screen.progress.expect(tables.len() as u64);
        let mut damaged = 0;
        for table in tables {
            let damage = table.verify().err().map(|damage| damage.to_string());
            damaged += usize::from(damage.is_some());
            screen.print(|out| match &damage {
                _ if self.json => {
                    let (sound, damage) = (damage.is_none(), damage.as_deref());
                    write_json(out, CheckedTableRecord { table: record(table), sound, damage })
                }
                None => Ok(writeln!(out, "{}  {}", style("sound  ").green(), row(table, tables))?),
                Some(damage) => Ok(writeln!(
                    out,
                    "{}  {}: {damage}",
                    style("damaged").red(),
                    row(table, tables)
                )?),
            })?;
            screen.progress.advance(1);
            screen.check()?;
        }
        screen.raise(if damaged > 0 { Status::No } else { Status::Answered });
        let checked = phrases::count(tables.len(), "table");
        screen.print(|out| match damaged {
            _ if self.json => Ok(()),
            0 => Ok(writeln!(out, "Checked {checked}; all is well.")?),
            _ => Ok(writeln!(out, "{damaged} of {checked} will be built again when needed.")?),
        })
    }
}

/// A line for one of `all`, in columns.
fn row(table: &TableFile, all: &[TableFile]) -> String {
    let width = all.iter().map(|table| table.description.len()).max().unwrap_or(0);
    let name = style(table.path.file_name().unwrap_or_default().display()).dim();
    format!("{:width$}  {:>10}  {name}", table.description, HumanBytes(table.bytes).to_string())
}

fn record(table: &TableFile) -> TableRecord<'_> {
    let path = table.path.display().to_string();
    TableRecord { path, bytes: table.bytes, description: &table.description }
}
