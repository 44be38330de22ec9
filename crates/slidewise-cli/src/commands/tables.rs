//! `tables`: the cache of tables on disk.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use clap::{Args, Subcommand};
use console::style;
use indicatif::HumanBytes;
use slidewise::{Cache, Error, TableFile};

use crate::args::{Search, Shape};
use crate::json::Object;
use crate::screen::{Out, Screen};
use crate::{Status, Stop, words};

pub const EXAMPLES: &str = "Examples:
  slidewise tables build --size 5x5
  slidewise tables list

Tables build themselves when they pay, so building ahead is never required.
SLIDEWISE_CACHE names another folder for them.";

#[derive(Subcommand)]
pub enum Tables {
    /// Build the tables for a size now, so that no later board waits for them
    Build(Build),
    /// List the tables
    List(Format),
    /// Read each table, and say whether it is sound
    Verify(Format),
    /// Delete the tables, and no other file
    Remove(Format),
    /// Print the folder of the tables
    Path(Format),
}

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    search: Search,
}

#[derive(Args)]
pub struct Format {
    /// Write JSON Lines
    #[arg(long)]
    json: bool,
}

impl Tables {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), Stop> {
        let cache = Cache::standard()
            .ok_or_else(|| Stop::bad("there is no cache folder; set SLIDEWISE_CACHE"))?;
        let folder = cache.path().display();
        let failed = |error: io::Error| Stop::bad(format!("{folder}: {error}"));
        let list = || cache.list().map_err(failed);
        match self {
            Self::Build(build) => build.run(screen, &cache),
            Self::Path(Format { json }) => screen.print(|out| {
                if *json {
                    Object::new(out).text("path", &folder).end()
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

impl Build {
    fn run(&self, screen: &Arc<Screen>, cache: &Cache) -> Result<(), Stop> {
        let (start, size) = (Instant::now(), self.shape.size);
        let options = self.search.options(screen, false).goal(self.shape.goal()?);
        screen.watch();
        let has_tables = match self.search.solver().build_tables(size, &options) {
            Err(Error::NoTables(_)) => false,
            built => built.map(|()| true)?,
        };
        let (folder, elapsed) = (cache.path().display(), start.elapsed());
        screen.print(|out| {
            if self.shape.json {
                let object = Object::new(out).text("size", size).text("goal", &options.goal);
                return object
                    .text("metric", options.metric)
                    .field("tables", has_tables)
                    .seconds(elapsed)
                    .end();
            }
            if has_tables {
                writeln!(
                    out,
                    "The tables for {size} are ready, after {:.1} s. The cache is {folder}",
                    elapsed.as_secs_f64()
                )?;
            } else {
                writeln!(out, "There is nothing to build: {}.", Error::NoTables(size))?;
            }
            Ok(())
        })
    }
}

impl Format {
    fn print(&self, screen: &Screen, tables: &[TableFile], whereabouts: &str) -> Result<(), Stop> {
        screen.print(|out| {
            if self.json {
                return tables.iter().try_for_each(|table| object(out, table).end());
            }
            for table in tables {
                writeln!(out, "{}", row(table, tables))?;
            }
            let total = HumanBytes(tables.iter().map(|table| table.bytes).sum());
            Ok(writeln!(out, "{} ({total}) {whereabouts}", words::count(tables.len(), "table"))?)
        })
    }

    fn verify(&self, screen: &Arc<Screen>, tables: &[TableFile]) -> Result<(), Stop> {
        screen.watch();
        screen.progress.expect(tables.len() as u64);
        let mut damaged = 0;
        for table in tables {
            let damage = table.verify().err().map(|damage| damage.to_string());
            damaged += usize::from(damage.is_some());
            screen.print(|out| match &damage {
                _ if self.json => object(out, table)
                    .field("sound", damage.is_none())
                    .field("damage", &damage)
                    .end(),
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
        let checked = words::count(tables.len(), "table");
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

fn object<'a>(out: &'a mut Out, table: &TableFile) -> Object<'a> {
    Object::new(out)
        .text("path", table.path.display())
        .field("bytes", table.bytes)
        .field("description", &table.description)
}
