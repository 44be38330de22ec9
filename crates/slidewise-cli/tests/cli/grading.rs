//! `verify` on many attempts.

use serde_json::{Value, json};

use crate::{EIGHT, HARDEST, UNSOLVABLE, answer, objects, run};

fn attempts(moves: &[Value]) -> String {
    let line = |(id, moves)| format!("{}\n", json!({"id": id, "board": EIGHT, "moves": moves}));
    moves.iter().enumerate().map(line).collect()
}

#[test]
fn each_attempt_gets_a_verdict_whatever_its_moves_are() {
    let moves = json!(["ULU", ["up", "up", "down", "left", "up"], "UL", "UUU", "U, “I’m lost”", null, {"a": 1}]);
    let ran = run("verify --json", &attempts(moves.as_array().unwrap()));
    assert_eq!((ran.status, ran.err.as_str()), (1, ""));
    let grades = objects(&ran.out);
    let column = |key: &str| Value::from_iter(grades.iter().map(|grade| grade[key].clone()));
    assert_eq!(column("id"), json!([0, 1, 2, 3, 4, 5, 6]));
    assert_eq!(column("solves"), json!([true, true, false, false, false, false, false]));
    assert_eq!(column("excess"), json!([0, 2, null, null, null, null, null]));
    assert_eq!(column("remaining"), json!([0, 0, 1, 3, 2, 3, 3]));
    assert_eq!(column("illegal_move"), json!([null, null, null, 3, null, null, null]));
}

#[test]
fn other_fields_are_passed_on_as_they_were_written() {
    let fields = r#""id":123456789012345678901234567890,"note":"“a” # (b) ×2","p":0.10,"x":[[[[[[[[[[]]]]]]]]]]"#;
    let graded =
        answer("verify --json", &format!(r#"{{"board":"{EIGHT}","moves":"ULU",{fields}}}"#));
    assert!(graded.ends_with(&format!(",{fields}}}\n")), "{graded}");
}

#[test]
fn a_field_named_like_one_of_the_verdicts_is_renamed() {
    let (command, board) = ("verify --blank 8 --json --steps --stages rows", "0 8 2/3 1 4/6 7 5");
    let mut attempt =
        objects(&answer(command, &json!({"board": board, "moves": "ULU"}).to_string())).remove(0);
    (attempt["board"], attempt["moves"]) = (board.into(), "ULU".into());
    let again = objects(&answer(command, &attempt.to_string())).remove(0);
    for (key, value) in attempt.as_object().unwrap() {
        let is_read = ["board", "goal", "moves", "notation", "metric"].contains(&key.as_str());
        assert!(is_read || again.get(format!("given_{key}")) == Some(value), "{key}");
    }
}

#[test]
fn what_solve_writes_is_graded_as_optimal() {
    for options in ["", "-n number -g spiral", "-n blank -m multi", "--goal '1 2 3/? ? ?/? ? ?'"] {
        let board = if options.contains("spiral") { "8 1 2/0 4 3/7 6 5" } else { HARDEST };
        let solved = answer(&format!("solve --json {options}"), board);
        assert!(answer("verify", &solved).ends_with(" moves, optimal\n"), "{options}");
    }
    let ran = run("verify", &answer("solve --json", UNSOLVABLE));
    assert_eq!(
        (ran.status, ran.out.as_str()),
        (1, "standard input, line 1  no: the board is unsolvable\n")
    );
}

#[test]
fn a_bad_line_costs_only_its_own_verdict() {
    let good = attempts(&["ULU".into()]);
    let bad = format!(
        "{{\"id\":1,\"board\":\"1 1/2 0\",\"moves\":\"\"}}\n{{\"id\":2,\"board\":\"{EIGHT}\"}}\n{{\"id\":3,\"boa\n"
    );
    let ran = run("verify --json", &format!("{good}{bad}{good}"));
    let found = objects(&ran.out).into_iter().map(|it| json!([it["id"], it["line"], it["solves"]]));
    let expected =
        json!([[0, null, true], [1, 2, null], [2, 3, null], [null, 4, null], [0, null, true]]);
    assert_eq!((ran.status, Value::from_iter(found)), (2, expected));
    assert!(run("verify", EIGHT).err.contains("give --moves"));
}

#[test]
fn a_list_of_attempts_reads_like_lines_of_them() {
    let lines = attempts(&["ULU".into(), "U … “L”".into()]);
    let list = serde_json::to_string_pretty(&objects(&lines)).unwrap();
    assert_eq!(run("verify --json", &list).out, run("verify --json", &lines).out);
}

#[test]
fn moves_that_are_longer_than_any_board_are_all_played() {
    let moves = format!("UL{}U", " ".repeat(17 << 20));
    assert_eq!(answer("verify", &attempts(&[moves.into()])), "0  yes: 3 moves, optimal\n");
}

#[test]
fn a_large_batch_is_graded_as_its_attempts_are_one_by_one() {
    let moves = ["ULU", "UUDLU", "UL", "DRD", "no"].map(Value::from);
    let many = attempts(&moves).repeat(300);
    let sandbox = crate::Sandbox::new();
    sandbox.write("many", &many);
    assert_eq!(
        sandbox.run("verify --json -j3 many", "").out,
        run("verify --json", &attempts(&moves)).out.repeat(300)
    );
    let summary = objects(&sandbox.run("verify --json --summary many", "").out).remove(0);
    assert_eq!(json!([summary["attempts"], summary["solved"]]), json!([1500, 600]));
}
