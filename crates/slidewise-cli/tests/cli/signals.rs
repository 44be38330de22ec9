//! Ctrl-C and SIGTERM.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ExitStatus};

use rustix::process::{Pid, Signal, kill_process};

use crate::streams::converse;
use crate::{EIGHT, Sandbox};

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Starts the command with `action` for SIGINT, whatever the tests themselves have inherited.
fn command(sandbox: &Sandbox, args: &str, action: libc::sighandler_t) -> std::process::Command {
    let mut command = sandbox.command(args);
    // SAFETY: `signal` is async-signal-safe.
    unsafe {
        command.pre_exec(move || {
            libc::signal(libc::SIGINT, action);
            Ok(())
        })
    };
    command
}

pub(crate) fn start(sandbox: &Sandbox, args: &str) -> Child {
    command(sandbox, args, libc::SIG_DFL).spawn().unwrap()
}

/// The exit status of a child that is sent `signal` while it waits for input.
fn after_signal_in_wait(signal: Signal) -> ExitStatus {
    let sandbox = Sandbox::new();
    let mut child = start(&sandbox, "");
    assert_eq!(converse(&mut child, EIGHT), "3\n");
    let _open = child.stdin.take();
    send(&child, signal);
    child.wait().unwrap()
}

fn wait_until(is_true: impl Fn() -> bool) {
    while !is_true() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_solves(sandbox: &Sandbox, answer: &str, board: &str) {
    sandbox.write("moves", answer);
    assert_eq!(sandbox.run("", &sandbox.run("apply --moves @moves", board).out).out, "0\n");
}

/// The same in the middle of a second board's search, whose best solution must be printed and saved.
fn after_signal_in_search(signal: Signal) -> ExitStatus {
    let sandbox = Sandbox::new();
    let large = sandbox.run("scramble --size 8 --seed 1", "").out;
    sandbox.write("boards", &format!("{EIGHT}\n{large}"));
    let child = start(&sandbox, "solve --optimal --json -j1 -t none --checkpoint saved boards");
    let file = sandbox.0.path().join("saved");
    let is_saved = || std::fs::read_to_string(&file).is_ok_and(|it| it.contains("\nboard 1 "));
    // Only the checkpoint shows that the search has begun. An earlier signal leaves nothing to print.
    wait_until(is_saved);
    std::fs::remove_file(&file).unwrap();
    send(&child, signal);
    let output = child.wait_with_output().unwrap();
    assert!(is_saved() && !sandbox.0.path().join("saved.slidewise-lock").exists());
    let answers = String::from_utf8(output.stdout).unwrap();
    assert_solves(&sandbox, answers.lines().nth(1).unwrap(), &large);
    output.status
}

#[test]
fn a_program_that_sends_sigint_gets_the_best_solution_and_130() {
    assert_eq!(after_signal_in_wait(Signal::INT).code(), Some(130));
    assert_eq!(after_signal_in_search(Signal::INT).code(), Some(130));
}

#[test]
fn sigterm_prints_the_best_solution_and_then_kills() {
    assert_eq!(after_signal_in_wait(Signal::TERM).signal(), Some(libc::SIGTERM));
    assert_eq!(after_signal_in_search(Signal::TERM).signal(), Some(libc::SIGTERM));
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_with_no_checkpoint_prints_its_best_solution_too() {
    let sandbox = Sandbox::new();
    let large = sandbox.run("scramble --size 8 --seed 1", "").out;
    let mut child = start(&sandbox, "solve --json -j1 --time-limit none");
    converse(&mut child, &format!("{EIGHT}\n{large}"));
    // Only the search can take a further second of processor time, which is 100 ticks.
    let ticks = || -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        stat.rsplit(')').next().unwrap().split_whitespace().nth(11).unwrap().parse().unwrap()
    };
    let before = ticks();
    wait_until(|| ticks() > before + 100);
    send(&child, Signal::INT);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_solves(&sandbox, &String::from_utf8(output.stdout).unwrap(), &large);
}

#[test]
fn sigterm_kills_although_nobody_reads_the_answer() {
    let sandbox = Sandbox::new();
    // Its solution is longer than a pipe holds.
    let large = sandbox.run("scramble --size 50 --seed 1", "").out;
    let mut child = start(&sandbox, "solve --json --time-limit none");
    converse(&mut child, &format!("{EIGHT}\n{large}"));
    send(&child, Signal::TERM);
    assert_eq!(child.wait().unwrap().signal(), Some(libc::SIGTERM));
}

#[test]
fn an_ignored_sigint_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut child = command(&sandbox, "", libc::SIG_IGN).spawn().unwrap();
    for _ in 0..2 {
        assert_eq!(converse(&mut child, EIGHT), "3\n");
        send(&child, Signal::INT);
    }
    assert!(child.wait().unwrap().success());
}

/// Elsewhere the signal may seem to come from the parent, since that types the key.
#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_at_a_terminal_kills_so_that_a_shell_loop_ends() {
    use std::io::Write;

    use rustix::fs::{Mode, OFlags, open};
    use rustix::process::{ioctl_tiocsctty, setsid};
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

    let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
    let name = ptsname(&keyboard, []).unwrap();
    let terminal = open(name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
    let (sandbox, mut keyboard) = (Sandbox::new(), std::fs::File::from(keyboard));
    let mut command = command(&sandbox, "", libc::SIG_DFL);
    // SAFETY: these are plain system calls. They give the child the terminal as its own.
    unsafe { command.pre_exec(move || Ok(setsid().and_then(|_| ioctl_tiocsctty(&terminal))?)) };
    let mut child = command.spawn().unwrap();
    assert_eq!(converse(&mut child, EIGHT), "3\n");
    let _open = child.stdin.take();
    keyboard.write_all(b"\x03").unwrap();
    let status = child.wait().unwrap();
    assert_eq!(status.signal(), Some(libc::SIGINT), "{status}");
}
