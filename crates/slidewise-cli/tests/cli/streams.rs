//! Pipes that are slow, closed or full.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use crate::{EIGHT, Sandbox};

/// Sends `input` and leaves the pipe open, then waits for a line of output.
pub fn converse(child: &mut Child, input: &str) -> String {
    writeln!(child.stdin.as_mut().unwrap(), "{input}").unwrap();
    let mut line = String::new();
    BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

#[test]
fn each_board_is_answered_before_the_next_comes() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("").spawn().unwrap();
    assert_eq!(converse(&mut child, "1 1/2 0"), "?\n");
    assert_eq!(converse(&mut child, EIGHT), "3\n");
    assert_eq!(converse(&mut child, "8 6 7\n2 5 4\n3 0 1\n"), "31\n");
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("scramble --size 4 --count 1000000000000").spawn().unwrap();
    assert_eq!(converse(&mut child, "").matches('/').count(), 3);
    child.stdout = None;
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() {
    let (sandbox, full) = (Sandbox::new(), std::fs::File::create("/dev/full").unwrap());
    let output = sandbox.command(&format!("'{EIGHT}'")).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot write the output"));
}
