//! The `slidewise` command, as a function, so that other packages can install the same command.
//!
//! It only translates: `args` and `input` come in, the library does the work, and each of the
//! `commands` puts its answers on the `screen`, as the library's records or in `words`.

mod allocator;
mod args;
mod at_file;
mod attempt;
mod batch;
mod commands;
mod depths;
mod given_moves;
mod grades;
mod images;
mod input;
mod interrupt;
mod judge;
mod lock;
mod missed_goal;
mod output;
mod progress;
mod readable;
mod report;
mod screen;
mod source;
mod stage_text;
mod stop;
mod words;

use std::ffi::OsString;
use std::io;
use std::time::Duration;

use screen::Screen;
use slidewise::quantities;
use stop::Status;

/// Runs the command line `args`, whose first item is the program's name, and returns the exit
/// status. It takes over Ctrl-C, SIGTERM and SIGHUP, and may end the process when one comes.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let command = match commands::parse(args.into_iter().map(Into::into).collect()) {
        Ok(command) => command,
        Err(usage) => {
            let failed =
                usage.print().is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe);
            return if usage.use_stderr() || failed { Status::Bad } else { Status::Answered } as u8;
        }
    };
    allocator::respect_address_limit();
    let screen = Screen::new();
    let outcome = command.run(&screen);
    screen.finish(outcome) as u8
}

/// [`quantities::parse_time`], under its released name.
#[doc(hidden)]
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    quantities::parse_time(text)
        .map_err(|_| "expected a time such as 200ms, 10s, 5m or 2h, or none")
}

/// [`quantities::parse_bytes`], under its released name.
#[doc(hidden)]
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    quantities::parse_bytes(text).map_err(|_| "expected a size such as 512M or 8G")
}
