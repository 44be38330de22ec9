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
    let column = |key| column(&ran.out, key);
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

fn column(lines: &str, key: &str) -> Value {
    objects(lines).iter().map(|record| record[key].clone()).collect()
}

#[test]
fn a_records_own_metric_wins_and_must_be_known() {
    let line = |metric| {
        format!("{}\n", json!({"board": "1 2 3/4 5 6/0 7 8", "moves": "LL", "metric": metric}))
    };
    let lines = [json!("single"), json!("multi"), json!(null), json!("quarter")].map(line).concat();
    for (flag, length) in [("single", 2), ("multi", 1)] {
        let ran = run(&format!("verify --json --metric {flag}"), &lines);
        assert_eq!(column(&ran.out, "length"), json!([2, 1, length, null]));
        assert!(
            ran.status == 2 && ran.err.contains("line 4") && ran.err.contains("quarter"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_tile_that_cannot_slide_gets_the_full_record() {
    let keys = |moves| {
        let ran = run(&format!("verify --json -n number --moves '{moves}'"), EIGHT);
        objects(&ran.out)[0].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!(keys("2 7"), keys("2 5 6"));
}

#[test]
fn the_final_answer_is_graded_in_each_spelling() {
    let moves = json!([
        "D is illegal.\nAnswer: ULU\nThat’s optimal.",
        "swap 0 and 2, swap 0 and 5, swap 0 and 6",
        "3 U L U",
        "Answer:\n1 2 3/4 0 5/7 8 6\n1 2 3/4 5 0/7 8 6\n1 2 3/4 5 6/7 8 0",
        [EIGHT, "1 2 3/4 0 5/7 8 6", "1 2 3/4 5 0/7 8 6", "1 2 3/4 5 6/7 8 0"],
        [
            [[1, 2, 3], [4, 0, 5], [7, 8, 6]],
            [[1, 2, 3], [4, 5, 0], [7, 8, 6]],
            [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
        ],
        ["2 up", "5 left", "6 up"],
    ]);
    let graded = run("verify --json", &attempts(moves.as_array().unwrap())).out;
    assert_eq!(column(&graded, "correct"), json!(vec![true; 7]), "{graded}");
    assert_eq!(column(&graded, "answer")[0], "ULU");
    assert!(answer("verify --moves 'So: \\boxed{ULU}'", EIGHT).starts_with("Yes: solved in 3"));
    assert_eq!(answer("verify --moves -1", UNSOLVABLE), "Yes: the board is unsolvable.\n");
    let numbers = run("verify", &attempts(&["2 5 6".into()]));
    assert!(numbers.out.contains("with --notation number it solves"), "{numbers:?}");
}

#[test]
fn no_other_field_makes_wrong_moves_right_or_spoils_right_ones() {
    let end = "1 2 3/4 5 0/7 8 6";
    for claim in [json!({"final_state": end}), json!({"end": end}), json!({"reply": {"goal": end}})]
    {
        let mut attempt = json!({"board": EIGHT, "moves": "UL"});
        attempt.as_object_mut().unwrap().extend(claim.as_object().unwrap().clone());
        assert_ne!(run("verify", &attempt.to_string()).status, 0, "{attempt}");
        assert_eq!(run("verify --goal last", &attempt.to_string()).status, 1, "{attempt}");
    }
    let fields =
        [r#""meta":"seed_12345""#, r#""set":"Korf’s""#, r#""loss":NaN"#, r#""cut":"\ud83d""#];
    let lines =
        fields.map(|field| format!("{{\"board\":\"{EIGHT}\",\"moves\":\"ULU\",{field}}}\n"));
    assert_eq!(column(&answer("verify --summary --json", &lines.concat()), "correct"), json!([4]));
}

#[test]
fn a_bad_line_counts_against_the_score_of_its_group() {
    let lines = [
        json!({"model": "b", "board": EIGHT, "moves": "ULU"}),
        json!({"model": "b", "board": "1 1/2 0", "moves": ""}),
        json!({"model": "a", "board": UNSOLVABLE, "moves": "unsolvable"}),
        json!({"model": "a", "board": HARDEST, "moves": "unsolvable"}),
        json!({"model": "a", "board": EIGHT}),
    ];
    let lines = lines.map(|line| format!("{line}\n")).concat() + "{\"model\":\n";
    let total = objects(&run("verify --summary --json", &lines).out).remove(0);
    let counts =
        ["attempts", "correct", "solved", "gave_up", "unsolvable", "bad"].map(|key| &total[key]);
    assert_eq!(json!(counts), json!([6, 2, 1, 1, 1, 3]));
    let rows = run("verify --summary --json --by model", &lines).out;
    let columns = ["model", "attempts", "correct", "bad"].map(|key| column(&rows, key));
    assert_eq!(json!(columns), json!([["a", "b", null], [3, 2, 1], [1, 1, 0], [1, 1, 1]]));
    let rows = run("verify --json --by distance", &lines).out;
    assert_eq!(column(&rows, "distance"), json!([3, 31, null]));
    let only_bad = run("verify --summary --json", "{\"board\":\"1 1/2 0\",\"moves\":\"\"}");
    assert_eq!(column(&only_bad.out, "bad"), json!([1]));
}

#[test]
fn a_table_of_attempts_is_graded_as_records_are() {
    let table = format!("id,board,moves,metric\nx,{EIGHT},\"Well,\nAnswer: ULU\",\n");
    assert_eq!(answer("verify", &table), "x  yes: 3 moves, optimal\n");
}

#[test]
fn walls_and_blocks_are_graded_as_boards_are() {
    let (cars, walls) = ("ooBoooooBoooAABooooooooooooooooooooo", "1 2 3/4 # 5/6 0 7");
    let blocked = "ooooooooooooAAoxoooooooooooooooooooo";
    let attempts = [
        json!({"board": cars, "moves": "<think>A:R4?</think>\nAnswer:\nB:D3\nA:R4\nDone."}),
        json!({"board": cars, "moves": "B+3 A+4", "metric": "single"}),
        json!({"board": cars, "moves": "A:R4"}),
        json!({"board": cars, "moves": "unsolvable"}),
        json!({"board": EIGHT, "moves": "ULU"}),
        json!({"board": blocked, "moves": "-1"}),
        json!({"board": walls, "moves": "\\boxed{L}"}),
        json!({"board": walls, "moves": "7"}),
    ];
    let lines = attempts.map(|attempt| format!("{attempt}\n")).concat();
    let graded = run("verify --json", &lines).out;
    assert_eq!(
        column(&graded, "correct"),
        json!([true, true, false, false, true, true, true, false])
    );
    assert_eq!(column(&graded, "distance"), json!([2, 7, 2, 2, 3, null, 1, 1]));
    assert_eq!(column(&graded, "solves_in_notation")[7], "number");
    let rows = run("verify --json --by puzzle", &lines).out;
    let columns = ["puzzle", "attempts", "correct"].map(|key| column(&rows, key));
    assert_eq!(json!(columns), json!([["rush-hour", "tiles", null], [5, 2, 1], [3, 1, 1]]));

    let solved = answer("solve", cars);
    assert!(answer(&format!("verify --moves @- {cars}"), &solved).ends_with("That is optimal.\n"));
    let third_car = "ooBoooooBoooAABoooooooooooooooooooCC";
    let wasteful = answer("verify --moves 'B:D3 C:L A:R4'", third_car);
    assert!(wasteful.contains("The first wasted move is move 2: C:L ("), "{wasteful}");
}
