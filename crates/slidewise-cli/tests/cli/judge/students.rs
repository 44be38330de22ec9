//! The judge on a student's program with one fault at a time, and on source files.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{LENIENT, assert_verdict, judge_in};
use crate::Sandbox;

/// The options for a single run, on a solved board.
const ONE_BOARD: &str = "-s 2x1 -d 0";

/// The path of `student.rs`, compiled.
static STUDENT: LazyLock<String> = LazyLock::new(|| {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/judge/student.rs");
    let binary = concat!(env!("CARGO_TARGET_TMPDIR"), "/student");
    let rustc = Command::new("rustc").args(["-O", "--edition=2024", source, "-o", binary]).status();
    assert!(rustc.unwrap().success());
    shlex::try_quote(binary).unwrap().into()
});

fn student(options: &str, fault: &str) -> Value {
    judge_in(&Sandbox::new(), options, &format!("{} {fault}", *STUDENT))
}

#[test]
fn every_fault_is_listed() {
    let options = "-t 500ms --memory 64M --solvable";
    let large = student(options, "slow-then-large");
    assert_eq!(large["faults"], json!(["time limit", "memory limit"]));
    assert_eq!(large["other_runs"][0]["expected"], 31);
    assert!(large["verdict"] == "time limit" && !large["advice"].to_string().contains("set"));
    assert_eq!(
        student(options, "slow-then-wrong")["faults"],
        json!(["time limit", "wrong answer"])
    );
}

#[test]
fn a_program_that_is_slow_on_an_unsolvable_board_is_not_told_what_to_print() {
    let found = student("-s 2 -t 50ms", "slow-if-unsolvable");
    assert_verdict(&found, "time limit", "parity");
    assert!(!found["advice"].to_string().contains("-1"));
}

#[test]
fn a_heuristic_that_counts_the_blank_is_caught_with_every_seed() {
    let options = format!("{LENIENT} -s 4 --moves -n blank --solvable");
    // With this time limit, the search for a simpler board soon ends.
    let quick = options.replace("10m", "100ms");
    for seed in 1..=6 {
        let found = student(&format!("{quick} -d 0-22 --seed {seed}"), "counts-the-blank");
        assert_verdict(&found, "wrong answer", "counts the blank");
    }
    assert_verdict(&student(&format!("{options} -d 0-22"), "moves"), "accepted", "");
}

#[test]
fn a_move_that_wraps_round_is_named_in_the_programs_notation() {
    let found = student("-t 200ms --memory 4G -s 4 --moves -n blank --solvable", "wraps");
    let (moves, advice) = (found["got"].as_str().unwrap(), found["advice"].as_str().unwrap());
    let is_named = |(letter, number)| {
        let edge = if letter == 'R' { "right" } else { "left" };
        advice.contains(&format!("move {number}, {letter}, takes the blank off the {edge} edge"))
    };
    assert!(moves.chars().zip(1..).any(is_named) && advice.contains("wrap"), "{found}");
}

#[test]
fn a_source_file_is_built_and_run_by_its_ending() {
    let java = "class Node {}\npublic class Main {\n  public static void main(String[] words) { System.out.println(0); }\n}";
    let programs = [
        ("my file.py", "python3", "print(0)"),
        ("-mine.c", "cc", "#include <stdio.h>\nint main() { puts(\"0\"); }"),
        ("mine.CPP", "c++", "#include <cstdio>\nint main() { std::puts(\"0\"); }"),
        ("1525 a.rs", "rustc", "fn main() { println!(\"0\") }"),
        ("1525.java", "javac", java),
        ("mine.js", "node", "console.log(0)"),
    ];
    for (name, tool, source) in programs {
        let sandbox = Sandbox::new();
        sandbox.write(name, source);
        let ran = sandbox.run(&format!("judge {ONE_BOARD} -t 1m './{name}'"), "");
        match Command::new(tool).arg("--version").output() {
            Ok(_) => assert!(ran.out.starts_with("Accepted on 1 board."), "{name}: {ran:?}"),
            Err(_) => assert!(ran.status == 2 && ran.err.contains(tool), "{name}: {ran:?}"),
        }
    }
}

#[test]
fn a_file_that_cannot_be_built_is_bad_usage() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.rs", "fn main() { missing }");
    sandbox.write("mine.txt", "");
    let cases = [
        ("mine.rs", "cannot find value `missing`"),
        ("mine.rs", "mine.rs: compile error"),
        ("mine.txt", "after --"),
        ("none.py", "none.py: No such file"),
    ];
    for (file, message) in cases {
        let ran = sandbox.run(&format!("judge {file}"), "");
        assert!(ran.status == 2 && ran.err.contains(message), "{ran:?}");
    }
    let output = sandbox.command("judge mine.rs").env("PATH", "/nowhere").output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("needs rustc, which is not on the PATH")
    );
}
