//! The judge, on programs that are at hand: this command, and a shell.

#[cfg(unix)]
mod students;

use serde_json::{Value, json};

use crate::{Sandbox, objects, run};

/// Limits that no right program reaches, even under emulation.
const LENIENT: &str = "--time-limit 10m --memory 4G";

fn judge_in(sandbox: &Sandbox, options: &str, command: &str) -> Value {
    let ran = sandbox.run(&format!("judge --json {options} -- {command}"), "");
    let verdict = objects(&ran.out).pop().expect(&ran.err);
    assert_eq!(ran.status, i32::from(verdict["verdict"] != "accepted"), "{ran:?}");
    verdict
}

fn own(args: &str) -> String {
    format!("{} {args}", shlex::try_quote(env!("CARGO_BIN_EXE_slidewise")).unwrap())
}

fn judge(options: &str, args: &str) -> Value {
    judge_in(&Sandbox::new(), &format!("{LENIENT} {options}"), &own(args))
}

#[track_caller]
fn assert_verdict(found: &Value, verdict: &str, advice: &str) {
    let is_advised = found["advice"].as_str().unwrap_or_default().contains(advice);
    assert!(found["verdict"] == verdict && is_advised, "{found}");
}

#[test]
fn a_right_program_is_accepted_for_any_size_goal_and_metric() {
    for options in ["", "-s 2x3 -g spiral -m multi", "-s 2x1"] {
        let found = judge(options, options);
        assert_verdict(&found, "accepted", "");
        assert!(found["passed"] == found["boards"] && found["peak_bytes"] != 0);
    }
    assert_verdict(&judge("-s 4 -d 0-8 --first-line 4", ""), "accepted", "");
}

#[test]
fn a_wrong_answer_comes_with_the_simplest_board_that_fails() {
    // Counting pushes is right until two tiles slide the same way.
    let found = judge("--distance 20-20 --solvable", "--metric multi");
    assert_eq!(
        json!([found["verdict"], found["expected"], found["got"]]),
        json!(["wrong answer", 2, "1"])
    );
    assert!(["LL", "UU"].map(Value::from).contains(&found["solution"]));
}

#[test]
fn the_advice_fits_the_output() {
    assert_verdict(&judge("", "--goal first"), "wrong answer", "--goal first");
    assert_verdict(&judge("", "--json"), "wrong answer", "stray output");
    assert_verdict(&judge("", "scramble -s 9 -c 1000000000000"), "wrong answer", "without end");
    let crashed = judge("", "--no-such-flag");
    assert!(
        crashed["verdict"] == "runtime error"
            && crashed["errors"].to_string().contains("no-such-flag")
    );
}

#[test]
fn a_program_that_passes_a_limit_is_stopped() {
    let endless = own("compare -a iddfs -t none '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2'");
    let sandbox = Sandbox::new();
    assert_verdict(&judge_in(&sandbox, "-t 50ms --memory 4G", &endless), "time limit", "");
    let large = judge_in(&sandbox, "-t 10m --memory 4M", &own("census -s 4x3"));
    assert_verdict(&large, "memory limit", "--memory");
}

#[test]
fn a_command_that_cannot_run_is_bad_usage() {
    let ran = run("judge -- 'python3 mine.py'", "");
    assert!(ran.status == 2 && ran.err.contains("no shell"), "{ran:?}");
}

#[cfg(unix)]
mod with_a_shell {
    use super::*;

    fn script(sandbox: &Sandbox, options: &str, text: &str) -> Value {
        sandbox.write("program.sh", &text.replace("slidewise", &own("")));
        judge_in(sandbox, options, "sh program.sh")
    }

    #[test]
    fn moves_are_replayed() {
        let moves =
            r#"slidewise solve --json -n blank | sed 's/.*"moves":"\([^"]*\)".*/\1/; s/^{.*/-1/'"#;
        let judge =
            |options, text| script(&Sandbox::new(), &format!("{LENIENT} -s 2x2 {options}"), text);
        assert_verdict(&judge("--moves -n blank", moves), "accepted", "");
        assert_verdict(&judge("--moves", moves), "wrong answer", "--notation blank");
        let wasteful = format!("{moves} | sed 's/^[UDLR].*/&UD/'");
        assert_verdict(&judge("--moves -n blank", &wasteful), "wrong answer", "not the fewest");
        assert_verdict(&judge("--moves -n blank --any-length", &wasteful), "accepted", "");
    }

    #[test]
    fn the_judges_own_memory_is_not_the_programs() {
        let found = judge_in(&Sandbox::new(), "-s 5 -d 0-16", "true");
        assert_eq!(found["faults"], json!(["wrong answer"]));
        assert!(found["peak_bytes"].as_u64() < Some(5 << 20), "{found}");
    }

    #[test]
    fn only_processor_time_counts_unless_the_program_waits_for_ever() {
        let judge = |text| script(&Sandbox::new(), "-s 2x1 -d 0 -t 200ms", text);
        assert_verdict(&judge("sleep 1; echo 0"), "accepted", "");
        assert_verdict(&judge("sleep 999"), "time limit", "waiting");
    }

    #[test]
    fn a_byte_order_mark_is_no_part_of_the_answer() {
        let sandbox = Sandbox::new();
        for bytes in [r"\357\273\2770\r\n", r"\377\3760\000"] {
            let found = judge_in(&sandbox, "-s 2x1 -d 0", &format!("printf '{bytes}'"));
            assert_verdict(&found, "accepted", "");
        }
        let ran = sandbox.run("judge -s 2x1 -d 0 -- echo '\u{200b}0'", "");
        assert!(ran.out.contains(r"Got       \u{200b}0"), "{ran:?}");
    }

    #[test]
    fn another_word_may_stand_for_unsolvable() {
        let judge = |word, options| {
            let text = format!("slidewise | sed 's/-1/{word}/'");
            script(&Sandbox::new(), &format!("{LENIENT} -s 2 {options}"), &text)
        };
        assert_verdict(&judge("No way", ""), "wrong answer", "--unsolvable-word \"No way\"");
        assert_verdict(&judge("No way", "--unsolvable-word 'No way'"), "accepted", "");
        assert_verdict(&judge("0", "--unsolvable-word 0"), "accepted", "");
        assert_verdict(&judge("-1", "--unsolvable-word NO"), "wrong answer", "must print NO");
    }

    #[test]
    fn it_runs_though_sigchld_was_ignored() {
        use std::os::unix::process::CommandExt;

        let sandbox = Sandbox::new();
        let mut judge = sandbox.command("judge -s 2x1 -d 0 -- echo 0");
        // SAFETY: `signal` neither allocates nor locks, so a forked child may call it.
        unsafe {
            judge.pre_exec(|| {
                libc::signal(libc::SIGCHLD, libc::SIG_IGN);
                Ok(())
            });
        }
        let output = judge.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    #[test]
    fn arguments_reach_the_program_as_they_are() {
        let found = judge_in(&Sandbox::new(), LENIENT, "printf '%s|' -1 '$HOME' '*' --json");
        assert_eq!(found["got"], "-1|$HOME|*|--json|");
    }

    /// Whether any process in the sandbox's file `pids` is left.
    #[cfg(target_os = "linux")]
    fn is_any_left(sandbox: &Sandbox) -> bool {
        let pids = std::fs::read_to_string(sandbox.0.path().join("pids")).unwrap();
        // A zombie has no command line.
        let runs =
            |pid| std::fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|it| !it.is_empty());
        pids.split_whitespace().any(runs)
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn no_child_outlives_its_run() {
        let sandbox = Sandbox::new();
        let text = "sleep 999 & echo $! >>pids; setsid sleep 999 & echo $! >>pids; slidewise";
        assert_verdict(&script(&sandbox, &format!("{LENIENT} -s 2x2"), text), "accepted", "");
        assert!(!is_any_left(&sandbox));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn no_child_outlives_a_signal() {
        use rustix::process::{Pid, Signal, kill_process};

        for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
            let sandbox = Sandbox::new();
            sandbox.write(
                "program.sh",
                "trap '' INT TERM; sleep 999 & echo $$ $! >new; mv new pids; wait",
            );
            let mut judge = crate::signals::start(&sandbox, "judge -t none -- sh program.sh");
            while !sandbox.0.path().join("pids").exists() {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            kill_process(Pid::from_child(&judge), signal).unwrap();
            assert!(!judge.wait().unwrap().success());
            // A judge that is killed outright leaves the cleaning up to another process.
            for _ in (0..1000).take_while(|_| signal == Signal::KILL && is_any_left(&sandbox)) {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            assert!(!is_any_left(&sandbox));
        }
    }
}
