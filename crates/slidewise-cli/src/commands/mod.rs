//! The commands, a file each, and which one a command line asks for.

mod apply;
mod bounds;
mod census;
mod check;
mod compare;
mod completions;
mod distance;
mod hint;
mod judge;
mod read;
mod render;
mod review;
mod scramble;
mod shorten;
mod solve;
mod tables;
mod teach;
mod verify;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::error::CommandError;
use crate::output::screen::Screen;

/// A word within this many edits of a command's name is taken for a typo of it.
const TYPO_EDITS: usize = 2;
/// The options that every command accepts, so that a script can pass the same ones to each.
const GENERAL: [&str; 9] =
    ["goal", "size", "blank", "metric", "notation", "time-limit", "memory", "threads", "json"];

/// Solves sliding-tile puzzles of any size. Without a command, it prints the fewest moves for each
/// board, or -1 if the goal cannot be reached.
#[derive(Parser)]
#[command(name = "slidewise", bin_name = "slidewise", version, max_term_width = 100)]
#[command(
    args_conflicts_with_subcommands = true,
    after_help = r#"Examples:
  slidewise "8 6 7/2 5 4/3 0 1"              The fewest moves
  slidewise solve --steps board.txt          The moves, and each board on the way
  slidewise hint "1 0 3/4 2 5/7 8 6"         What to do next
  slidewise scramble -s 5 | slidewise solve  A short solution of a random 24-puzzle

Exit status: 0 answered; 1 not proven in time, or verify or judge said no; 2 bad input; 130 interrupted."#
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    distance: distance::DistanceCommand,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the fewest moves for each board, or -1 (the default)
    #[command(after_help = distance::EXAMPLES)]
    Distance(distance::DistanceCommand),
    /// Print the moves that solve each board
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::SolveCommand),
    /// Say whether the goal can be reached, and why not, with no search
    #[command(after_help = check::EXAMPLES)]
    Check(check::CheckCommand),
    /// Print the best next moves
    #[command(after_help = hint::EXAMPLES)]
    Hint(hint::HintCommand),
    /// Show how a person solves a board, step by step
    #[command(after_help = teach::EXAMPLES)]
    Teach(teach::TeachCommand),
    /// Print the board after some moves
    #[command(after_help = apply::EXAMPLES)]
    Apply(apply::ApplyCommand),
    /// Say whether some moves solve a board, and how good they are
    #[command(after_help = verify::EXAMPLES)]
    Verify(verify::VerifyCommand),
    /// Print fewer moves that do the same as some given ones
    #[command(after_help = shorten::EXAMPLES)]
    Shorten(shorten::ShortenCommand),
    /// Print random boards
    #[command(after_help = scramble::EXAMPLES)]
    Scramble(scramble::ScrambleCommand),
    /// Print the board in a screenshot or a photo
    #[command(after_help = read::EXAMPLES)]
    Read(read::ReadCommand),
    /// Draw a board, or an animation of its solution, as SVG, PNG or GIF
    #[command(after_help = render::EXAMPLES)]
    Render(render::RenderCommand),
    /// Test a program that answers one board, and find the simplest board that it fails
    #[command(after_help = judge::EXAMPLES)]
    Judge(judge::JudgeCommand),
    /// Print the Manhattan distance and other lower bounds, with no search
    #[command(after_help = bounds::EXAMPLES)]
    Bounds(bounds::BoundsCommand),
    /// Run textbook algorithms side by side
    #[command(after_help = compare::EXAMPLES)]
    Compare(compare::CompareCommand),
    /// Count the boards at each distance from the goal
    #[command(after_help = census::EXAMPLES)]
    Census(census::CensusCommand),
    /// Build, list, verify or remove the tables on disk
    #[command(subcommand, after_help = tables::EXAMPLES)]
    Tables(tables::TablesCommand),
    /// Print a shell's completion script
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::CompletionsCommand),
}

impl Command {
    pub fn run(&self, screen: &Arc<Screen>) -> Result<(), CommandError> {
        match self {
            Self::Distance(command) => {
                command.input.missing_file().map_or(Ok(()), |word| refuse_typo(&word))?;
                command.run(screen)
            }
            Self::Solve(command) => command.run(screen),
            Self::Check(command) => command.run(screen),
            Self::Hint(command) => command.run(screen),
            Self::Teach(command) => command.run(screen),
            Self::Apply(command) => command.run(screen),
            Self::Verify(command) => command.run(screen),
            Self::Shorten(command) => command.run(screen),
            Self::Scramble(command) => command.run(screen),
            Self::Read(command) => command.run(screen),
            Self::Render(command) => command.run(screen),
            Self::Judge(command) => command.run(screen),
            Self::Bounds(command) => command.run(screen),
            Self::Compare(command) => command.run(screen),
            Self::Census(command) => command.run(screen),
            Self::Tables(command) => command.run(screen),
            Self::Completions(command) => command.run(Cli::command(), screen),
        }
    }
}

pub fn parse(mut args: Vec<OsString>) -> Result<Command, clap::Error> {
    // Building the parser would take a fair share of a judge's whole run.
    if args.len() <= 1 {
        return Ok(Command::Distance(distance::DistanceCommand::default()));
    }
    for arg in args.iter_mut().take_while(|arg| *arg != "--") {
        // A board may start with its blank, `-` or `-1`. A space keeps it from being an option.
        if let [b'-', b'1' | b' ' | b',' | b';' | b'|' | b'\t', ..] = arg.as_encoded_bytes() {
            *arg = OsString::from_iter([" ".as_ref(), arg.as_os_str()]);
        }
    }
    let mut cli = Cli::command();
    // Options may stand before the command too, so its name moves to the front.
    if let Some(index) = command_position(&cli, &args) {
        let length = if args[index] == "tables" && index + 1 < args.len() { 2 } else { 1 };
        args[1..index + length].rotate_right(length);
    }
    let solve = cli.find_subcommand("solve").expect("`solve` has every general option");
    let is_general = |arg: &&clap::Arg| arg.get_long().is_some_and(|name| GENERAL.contains(&name));
    let general: Vec<_> = solve.get_arguments().filter(is_general).cloned().collect();
    cli = match args[1].to_str().filter(|name| Command::has_subcommand(name)) {
        Some(name) => cli.mut_subcommand(name, |command| with_options(command, &general)),
        None => with_own_options(cli, &general),
    };
    let Cli { command, distance } =
        Cli::from_arg_matches_mut(&mut cli.try_get_matches_from(args)?)?;
    Ok(command.unwrap_or(Command::Distance(distance)))
}

/// The place of the first word that names a command and is not the value of an option.
fn command_position(cli: &clap::Command, args: &[OsString]) -> Option<usize> {
    let takes_value = |word: &str| {
        let is_named = |option: &&clap::Arg| match word.strip_prefix("--") {
            Some(long) => option.get_long() == Some(long),
            None => option.get_short().is_some_and(|short| word == format!("-{short}")),
        };
        let options = cli.get_subcommands().flat_map(clap::Command::get_arguments);
        word.starts_with('-') && options.filter(is_named).any(|it| it.get_action().takes_values())
    };
    let word = |index: usize| args[index].to_str().unwrap_or_default();
    (1..args.len())
        .take_while(|&index| word(index) != "--")
        .find(|&index| Command::has_subcommand(word(index)) && !takes_value(word(index - 1)))
}

/// As [`with_own_options`], for a command and for those under it.
fn with_options(command: clap::Command, options: &[clap::Arg]) -> clap::Command {
    with_own_options(command, options).mut_subcommands(|command| with_options(command, options))
}

/// Lets a command take some options, and ignore those that it has no use for.
fn with_own_options(command: clap::Command, options: &[clap::Arg]) -> clap::Command {
    let has = |option: &&clap::Arg| {
        command.get_arguments().any(|arg| arg.get_long() == option.get_long())
    };
    // `tables remove --size 4` would seem to spare the other sizes.
    let is_misleading = |option: &&clap::Arg| {
        command.get_name() == "remove"
            && matches!(option.get_long(), Some("size" | "goal" | "metric"))
    };
    let unused = |option: &clap::Arg| {
        let is_free =
            |short: &char| command.get_arguments().all(|arg| arg.get_short() != Some(*short));
        option.clone().short(option.get_short().filter(is_free)).hide(true)
    };
    let missing: Vec<_> = options
        .iter()
        .filter(|option| !has(option) && !is_misleading(option))
        .map(unused)
        .collect();
    command.args(missing)
}

/// Fails if `word`, which names no file, is a typo for a command.
fn refuse_typo(word: &Path) -> Result<(), CommandError> {
    let (cli, typed) = (Cli::command(), word.to_string_lossy());
    let names = cli.get_subcommands().map(clap::Command::get_name);
    match names.map(|name| (strsim::osa_distance(&typed, name), name)).min() {
        Some((..=TYPO_EDITS, name)) => Err(CommandError::bad(format!(
            "{word:?} is neither a command nor a file; did you mean `{name}`?"
        ))),
        _ => Ok(()),
    }
}
