//! The `slidewise` command, as a function, so that other packages can install the same command.

use std::ffi::OsString;

/// Runs the command line `args`, whose first item is the program's name, and returns the exit
/// status. It takes over Ctrl-C, and may end the process when that is pressed.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let _ = args;
    2
}
