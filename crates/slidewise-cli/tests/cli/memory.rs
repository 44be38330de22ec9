//! The command keeps within `--memory`, as the kernel measures it, and within `ulimit`.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};

use crate::images::{folder, huge_image};
use crate::{EIGHT, Sandbox};

const CAP: u64 = 32 << 20;

struct Measured {
    peak_bytes: u64,
    warnings: Vec<String>,
}

/// Runs a command on `board`, with its output in the file `out`.
///
/// The peak is read while the child waits for more input. That of `wait4` would include the memory
/// of this process, which the child shares until it executes.
fn measure(sandbox: &Sandbox, args: &str, board: &str) -> Measured {
    let out = File::create(sandbox.0.path().join("out")).unwrap();
    let mut child = sandbox.command(args).stdout(out).spawn().unwrap();
    // The error for a bad board follows the whole answer before it.
    writeln!(child.stdin.as_mut().unwrap(), "{}\n1 1/2 0", board.trim()).unwrap();
    let errors = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    let warnings = errors
        .take_while(|line| !line.contains("1 appears twice"))
        .filter(|line| line.starts_with("warning:"))
        .collect();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.wait().unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let kibibytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    Measured { peak_bytes: kibibytes << 10, warnings }
}

#[track_caller]
fn assert_within_cap(sandbox: &Sandbox, args: &str, board: &str) {
    let Measured { peak_bytes, warnings } = measure(sandbox, args, board);
    assert!(peak_bytes <= CAP && warnings.is_empty(), "{args}: {peak_bytes} {warnings:?}");
}

fn output(sandbox: &Sandbox) -> String {
    std::fs::read_to_string(sandbox.0.path().join("out")).unwrap()
}

/// A solved row of 256 cells, on which `R255 L255` is legal.
fn long_row() -> String {
    format!("256x1:{}0", (1..256).map(|tile| format!("{tile},")).collect::<String>())
}

#[test]
fn moves_that_are_read_are_not_held() {
    let sandbox = Sandbox::new();
    // These are 51 million moves.
    sandbox.write("moves", &"R255\nL255\n".repeat(100_000));
    assert_within_cap(&sandbox, "verify --memory 32M --moves @moves", &long_row());
    assert!(output(&sandbox).contains("solved in 51000000 moves (200000 multi-tile moves)"));
    assert_within_cap(&sandbox, "apply --moves @moves", &long_row());
    assert!(output(&sandbox).starts_with(&long_row()));
    for command in ["verify", "shorten", "render --json"] {
        assert_within_cap(&sandbox, &format!("{command} --memory 32M --moves @moves"), EIGHT);
    }
}

#[test]
fn moves_that_are_written_are_not_held() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("scramble --size 140 --seed 1", "").out;
    for format in ["", "--json"] {
        let args = format!("solve {format} --notation number --memory 32M --time-limit 1ms");
        let peak = measure(&sandbox, &args, &board).peak_bytes;
        assert!(peak <= CAP, "{args}: {peak}");
        let written = sandbox.0.path().join("out").metadata().unwrap().len();
        assert!(written > CAP * 3 / 4, "{written} bytes would fit in memory");
    }
}

#[test]
fn moves_that_cannot_fit_are_warned_of_once() {
    let sandbox = Sandbox::new();
    sandbox.write("long", &("LR".to_owned() + &" ".repeat(1022)).repeat(5 << 10));
    sandbox.write("many", &"R255\nL255\n".repeat(10_000));
    for (args, board) in [
        ("verify --moves @long", EIGHT.into()),
        ("shorten --moves @many", long_row()),
        ("render --json --moves @many", long_row()),
    ] {
        let args = format!("{args} --memory 16M");
        let warnings = measure(&sandbox, &args, &format!("{board}\n{board}")).warnings;
        assert!(matches!(&warnings[..], [one] if one.contains("need at least")), "{warnings:?}");
    }
}

#[test]
fn a_proof_keeps_within_the_cap_whatever_tables_are_cached() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("tables build --size 5x3", "").status, 0);
    let boards = sandbox.run("scramble --size 5x3 --count 30 --seed 1", "").out;
    let (free, expected) = (measure(&sandbox, "distance", &boards), output(&sandbox));
    let capped = measure(&sandbox, "distance --memory 20M", &boards);
    assert!(capped.peak_bytes <= 20 << 20, "{} against {}", capped.peak_bytes, free.peak_bytes);
    assert_eq!(output(&sandbox), expected);
}

#[test]
fn an_answer_that_cannot_fit_states_its_true_need_once_in_any_time() {
    let sandbox = Sandbox::new();
    for (side, command) in [
        (220, "solve --json -t 0s"),
        (220, "solve --json -t 1s"),
        (220, "solve --json -t 0s --stages rows"),
        (140, "teach"),
        (140, "teach --json"),
    ] {
        let board = sandbox.run(&format!("scramble --size {side} --seed 1"), "").out;
        let args = format!("{command} --memory 32M");
        let Measured { peak_bytes, warnings } = measure(&sandbox, &args, &board.repeat(2));
        let [warning] = &warnings[..] else { panic!("{warnings:?}") };
        let stated = warning.split_once("needs up to ").unwrap().1.split_once(" MiB").unwrap().0;
        assert!(
            peak_bytes as f64 <= stated.parse::<f64>().unwrap() * 1_048_576.0,
            "{peak_bytes} {warning}"
        );
    }
}

/// The exit status and all output of a command under a `ulimit`.
fn within(sandbox: &Sandbox, limit: &str, args: &str) -> (Option<i32>, String) {
    let script = format!("ulimit {limit}; exec \"$0\" {args}");
    let mut shell = sandbox.program("sh");
    let ran = shell.args(["-c", &script, env!("CARGO_BIN_EXE_slidewise")]).output().unwrap();
    (ran.status.code(), String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap())
}

/// The same for a command that may use so many kibibytes of addresses.
fn within_addresses(sandbox: &Sandbox, limit: usize, args: &str) -> (Option<i32>, String) {
    within(sandbox, &format!("-v {limit}"), args)
}

#[test]
fn a_huge_board_under_a_limit_on_the_address_space_is_answered_or_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("huge", &sandbox.run("scramble --size 256 --seed 1", "").out);
    let solve = |limit| within_addresses(&sandbox, limit, "solve -j1 huge > /dev/null");
    let (status, said) = solve(70_000);
    assert!(status == Some(1) && said.contains("needs at least"), "{said}");
    assert_eq!(solve(140_000).0, Some(0));
    let (status, said) = within_addresses(&sandbox, 120_000, "teach huge");
    assert!(status == Some(1) && said.contains("needs at least"), "{said}");
    // Some of these leave no room to read the board, and under the lowest no program of its size starts.
    let starts = |&limit: &usize| within_addresses(&sandbox, limit, "< /dev/null").0.is_some();
    for limit in (10_000..40_000).step_by(2000).filter(starts) {
        let (status, said) = solve(limit);
        assert!(status.is_some() || !said.contains("memory allocation"), "{limit}: {said}");
    }
}

#[test]
fn an_image_is_read_or_refused_under_any_limit_on_addresses() {
    let sandbox = folder();
    huge_image(&sandbox);
    let run = |limit: usize, args: &str| {
        let (status, said) = within_addresses(&sandbox, limit, args);
        (status, said.contains("MiB of memory"))
    };
    for args in ["read huge.gif", "solve huge.gif", "read board.png --picture huge.gif"] {
        assert_eq!(run(150_000, args), (Some(2), true), "{args}");
    }
    assert_eq!(run(150_000, "read board.png"), (Some(0), false));
    for limit in (40_000..70_000).step_by(6000) {
        let ran = run(limit, "read board.png");
        assert!(matches!(ran, (Some(0), false) | (Some(2), true)), "{limit}: {ran:?}");
    }
}

#[test]
fn a_limit_on_the_size_of_files_costs_one_warning_or_gives_an_error() {
    let sandbox = Sandbox::new();
    let (status, said) = within(&sandbox, "-f 100", "'7 6 12 4 3 9 1/0 13 5 11 10 2 8'");
    assert!(status == Some(0) && said.starts_with("108\n"), "{said}");
    assert_eq!(said.matches("warning: cannot store tables").count(), 1, "{said}");
    let (status, said) = within(&sandbox, "-f 1", "scramble --size 100 > board");
    assert!(status == Some(2) && said.contains("cannot write the output"), "{said}");
}

#[test]
fn a_limit_on_the_address_space_costs_only_time() {
    let (sandbox, board) = (Sandbox::new(), "'15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2'");
    let solved = within_addresses(&sandbox, 150_000, &format!("--memory 4G {board}"));
    assert_eq!(solved, (Some(0), "52\n".into()));
    let (status, said) = within_addresses(&sandbox, 150_000, "tables build --size 4");
    assert!(status == Some(1) && said.contains("needs at least"), "{said}");
    // Somewhere in this range, heaps of 64 MiB for two threads would only just fit.
    for limit in (140_000..165_000).step_by(3000) {
        let args = format!("compare --algorithm bfs --time-limit 1h {board}");
        let (status, said) = within_addresses(&sandbox, limit, &args);
        assert!(status == Some(0) && said.contains("out of memory"), "{limit}: {said}");
    }
}
