//! The command line, through the binary.

mod answers;
mod examples;
mod grading;
mod images;
mod judge;
mod layouts;
mod lessons;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(unix)]
mod overwriting;
mod reading;
mod report;
#[cfg(unix)]
mod signals;
mod stages;
mod streams;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const EIGHT: &str = "1 0 3/4 2 5/7 8 6";
const HARDEST: &str = "8 6 7/2 5 4/3 0 1";
const UNSOLVABLE: &str = "3 6 0/8 1 2/7 4 5";

/// A working folder, which holds the cache too.
struct Sandbox(TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Sandbox {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("SLIDEWISE_CACHE", self.0.path().join("cache"));
        command.env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn command(&self, args: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_slidewise"));
        command.args(shlex::split(args).unwrap());
        command
    }

    fn run(&self, args: &str, input: &str) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A command that fails early reads none of it.
            scope.spawn(move || stdin.write_all(input.as_bytes()));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

fn run(args: &str, input: &str) -> Ran {
    Sandbox::new().run(args, input)
}

/// The output of a command that must succeed and say nothing else.
#[track_caller]
fn answer(args: &str, input: &str) -> String {
    let ran = run(args, input);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{args}");
    ran.out
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn object(args: &str, input: &str) -> Value {
    serde_json::from_str(&answer(&format!("{args} --json"), input)).unwrap()
}
