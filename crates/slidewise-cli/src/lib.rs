//! The `slidewise` command, as a function, so that other packages can install the same command.
//!
//! It only translates: `input` gathers options and boards, each of the `commands` asks one of the
//! `engines`, and `output` prints the answers as JSON records or as text.

mod commands;
mod engines;
mod error;
mod input;
mod judge;
mod output;
mod system;

use std::ffi::OsString;
use std::io;

use error::Status;
use output::screen::Screen;
use system::allocator;

/// Runs the command line `args`, whose first item is the program's name, and returns the exit
/// status. It takes over Ctrl-C, SIGTERM and SIGHUP, and may end the process when one comes.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    allocator::respect_address_limit();
    let command = match commands::parse(args.into_iter().map(Into::into).collect()) {
        Ok(command) => command,
        Err(usage) => {
            let failed =
                usage.print().is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe);
            return if usage.use_stderr() || failed { Status::Bad } else { Status::Answered } as u8;
        }
    };
    let screen = Screen::new();
    let outcome = command.run(&screen);
    screen.finish(outcome) as u8
}
