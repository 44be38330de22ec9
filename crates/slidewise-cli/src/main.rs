//! The `slidewise` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    slidewise_cli::run(std::env::args_os()).into()
}
