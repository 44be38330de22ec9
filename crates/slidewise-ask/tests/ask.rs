//! Questions as a caller in another language writes them.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use slidewise::Resources;
use slidewise_ask::{Session, Watch};

const EASY: &str = "1 0 3/4 2 5/7 8 6";
const KLOTSKI: &str = "B A A C/B A A C/D F F E/D G H E/I . . J";
const RUSH_HOUR: &str = "ooBoooooBoCoAABoCoooooCoDDoooooooooo";

fn watched(question: &str, watch: &Watch) -> Value {
    let session = Session::new(Resources::new().cache(None).threads(1));
    serde_json::from_str(&session.ask(question, watch)).unwrap()
}

fn ask(question: Value) -> Value {
    watched(&question.to_string(), &Watch::default())
}

/// Checks that the answer has the fields of `expected`.
#[track_caller]
fn expect(question: Value, expected: Value) {
    let answer = ask(question);
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(answer.get(key), Some(value), "{key} of {answer}");
    }
}

#[test]
fn a_board_is_text_rows_or_a_flat_list() {
    let rows = json!([[1, null, 3], [4, "2", 5], [7, 8, 6]]);
    for board in [json!(EASY), rows, json!([1, 0, 3, 4, 2, 5, 7, 8, 6])] {
        expect(json!({"ask": "solve", "board": board}), json!({"board": EASY, "moves": "ULU"}));
    }
    expect(json!({"ask": "solve", "board": [[1, 0, 2, 3]], "goal": null}), json!({"moves": "LL"}));
    expect(
        json!({"ask": "distance", "board": [4, 1, 2, 5, 0, 3], "size": "3x2"}),
        json!({"length": 5}),
    );
}

#[test]
fn an_unsolvable_board_is_an_answer() {
    for name in ["check", "distance", "solve", "hint", "teach"] {
        expect(json!({"ask": name, "board": "2 1/3 0"}), json!({"solvable": false}));
    }
}

#[test]
fn moves_are_verified_applied_and_replayed() {
    let moves = json!(["U", "U", "D", "L", "U"]);
    expect(json!({"ask": "verify", "board": EASY, "moves": moves}), json!({"excess": 2}));
    expect(
        json!({"ask": "apply", "board": "1 2/3 0", "moves": "U", "invert": true}),
        json!({"rows": [[1, 0], [3, 2]], "inverse": "D", "solved": false}),
    );
    expect(
        json!({"ask": "replay", "board": "0 1 2/4 5 3", "moves": "LLU", "metric": "multi"}),
        json!({"moves": "L2U", "length": 2, "solved": true, "turns": [
            {"cell": 1, "label": "1", "path": "LL"},
            {"cell": 5, "label": "3", "path": "U"},
        ]}),
    );
    let labels = ["", "?", "01", "<b>"];
    expect(
        json!({"ask": "replay", "board": "0 1/3 2", "moves": "LU", "write": "number", "labels": labels}),
        json!({"moves": "? 01"}),
    );
}

#[test]
fn a_replay_lists_the_stages_that_it_completes() {
    expect(
        json!({"ask": "replay", "board": "4 1 3/7 0 6/5 2 8", "moves": "URDDLU U", "stages": "rows"}),
        json!({"stages": [{"name": "row 1", "end": 6}, {"name": "column 1", "end": 6}]}),
    );
}

#[test]
fn free_text_is_graded_by_its_final_answer() {
    let grade = |board, answer| json!({"ask": "grade", "board": board, "answer": answer});
    expect(grade(EASY, "D is illegal.\nAnswer: ULU"), json!({"correct": true, "answer": "ULU"}));
    expect(grade(EASY, "I do not know."), json!({"correct": false}));
    expect(grade("2 1/3 0", "It is unsolvable."), json!({"correct": true, "solves": false}));
    expect(grade(KLOTSKI, "Answer: J:L"), json!({"correct": false, "length": 1}));
}

#[test]
fn read_gives_what_a_game_draws() {
    expect(
        json!({"ask": "link", "board": "#v=2&labels=%3F+01+c&ignore=3&board=1,0/3,2"}),
        json!({"board": "1,0/3,2", "goal": null, "labels": ["?", "01", "c"], "ignored": [3]}),
    );
    expect(
        json!({"ask": "read", "board": "#v=2&ignore=3,0&board=1,0/3,2&goal=last"}),
        json!({"width": 2, "tiles": [1, 0, 3, 2], "goal_name": null, "count": 1}),
    );
    expect(
        json!({"ask": "read", "board": "a _/c b\n\n1 0/3 2"}),
        json!({"rows": [["a", 0], ["c", "b"]], "goal_tiles": null, "count": 2}),
    );
    expect(
        json!({"ask": "read", "board": "1 0/3 2", "goal": "spiral"}),
        json!({"goal_name": "spiral", "goal_tiles": [1, 2, 0, 3], "ignored": []}),
    );
}

#[test]
fn a_note_of_the_reader_is_passed_on() {
    let answer = ask(json!({"ask": "check", "board": "1\n0\n2\n3"}));
    assert!(answer["note"].as_str().is_some_and(|note| note.contains("column")), "{answer}");
}

#[test]
fn scrambles_are_those_of_the_selection() {
    expect(
        json!({"ask": "scramble", "size": 4, "seed": "7"}),
        json!({"board": "15 11 13 7/4 8 2 0/5 10 14 1/9 3 12 6", "seed": 7}),
    );
    let answer = ask(json!({
        "ask": "scramble", "size": 3, "count": 12, "distinct": true, "distance": [8, 12], "blank_at": [2, 2],
    }));
    let boards = answer["boards"].as_array().unwrap();
    assert_eq!(boards.len(), 12);
    for (index, scramble) in boards.iter().enumerate() {
        assert_eq!(scramble["rows"][1][1], 0);
        assert!(boards[..index].iter().all(|other| other["board"] != scramble["board"]));
        assert!((8..=12).contains(&scramble["distance"].as_u64().unwrap()));
        expect(
            json!({"ask": "distance", "board": scramble["rows"]}),
            json!({"length": scramble["distance"]}),
        );
    }
}

#[test]
fn a_picture_is_svg() {
    for board in [EASY, RUSH_HOUR] {
        let answer = ask(json!({"ask": "render", "board": board, "solve": true}));
        assert!(answer["svg"].as_str().unwrap().contains("<animate"), "{answer}");
    }
}

#[test]
fn a_drill_begins_with_its_technique_and_its_lesson_solves_it() {
    let drill = &ask(json!({"ask": "scramble", "size": 4, "drill": "row-end"}))["rows"];
    let lesson = ask(json!({"ask": "teach", "board": drill}));
    expect(
        json!({"ask": "apply", "board": drill, "moves": lesson["moves"]}),
        json!({"solved": true}),
    );
    assert_eq!(lesson["steps"][0]["technique"], "row-end");
    expect(
        json!({"ask": "teach", "board": drill, "next": true}),
        json!({"steps": [lesson["steps"][0]]}),
    );
}

#[test]
fn walls_and_blocks_take_the_same_questions() {
    expect(
        json!({"ask": "distance", "board": KLOTSKI}),
        json!({"length": 81, "puzzle": "klotski"}),
    );
    expect(
        json!({"ask": "distance", "board": KLOTSKI, "metric": "single"}),
        json!({"length": 116}),
    );
    for board in [json!(KLOTSKI), json!(RUSH_HOUR), json!([[1, 2, 3], [4, "#", 5], [6, null, 7]])] {
        // An answer's rows, goal and puzzle name the same puzzle again.
        let read = ask(json!({"ask": "read", "board": board}));
        let about = |name, key: &str, value: &Value| json!({"ask": name, "board": read["rows"], "goal": read["goal"], "puzzle": read["puzzle"], key: value});
        let solution = ask(about("solve", "optimal", &json!(true)));
        assert_eq!(solution["board"], read["board"]);
        let (moves, length) = (&solution["moves"], &solution["length"]);
        expect(about("check", "metric", &Value::Null), json!({"solvable": true}));
        expect(about("hint", "time_limit_ms", &json!(1e9)), json!({"distance": length}));
        expect(about("verify", "moves", moves), json!({"solves": true, "length": length}));
        let end = ask(about("apply", "moves", moves));
        assert_eq!(end["solved"], true);
        let mut undo = about("apply", "moves", moves);
        (undo["board"], undo["invert"]) = (end["rows"].clone(), json!(true));
        expect(undo, json!({"board": read["board"]}));
        expect(about("replay", "moves", moves), json!({"length": length, "moves": moves}));
        expect(about("scramble", "distance", &json!(1)), json!({"distance": 1}));
    }
}

#[test]
fn a_layout_has_pieces_and_turns() {
    let read = ask(json!({"ask": "read", "board": KLOTSKI}));
    let pieces = read["pieces"].as_array().unwrap();
    let block = json!({"label": "A", "cells": [1, 2, 5, 6], "has_home": true, "is_home": false});
    assert!(pieces.len() == 10 && pieces.contains(&block), "{read}");
    assert_eq!(read["exit"], json!({"side": "D", "cells": [17, 18]}));
    expect(
        json!({"ask": "replay", "board": KLOTSKI, "moves": ["G:DR", "I:R"]}),
        json!({"turns": [{"cell": 13, "label": "G", "path": "DR"}, {"cell": 16, "label": "I", "path": "R"}]}),
    );
}

#[test]
fn a_level_is_as_far_from_its_goal_as_was_asked() {
    let level = ask(json!({"ask": "scramble", "puzzle": "rush-hour", "distance": 5, "seed": 1}));
    expect(json!({"ask": "distance", "board": level["rows"]}), json!({"length": 5}));
}

#[test]
fn a_cancelled_search_gives_the_best_that_it_has_reported() {
    let board = &ask(json!({"ask": "scramble", "size": 7, "seed": 1}))["board"];
    let (mut watch, heard) = (Watch::default(), Arc::new(Mutex::new(Vec::<Value>::new())));
    let (cancel, list) = (watch.cancel.clone(), heard.clone());
    watch.progress = Some(Arc::new(move |json| {
        if json.contains("moves") {
            list.lock().unwrap().push(serde_json::from_str(json).unwrap());
            cancel.cancel();
        }
    }));
    let question = json!({"ask": "solve", "board": board, "time_limit_ms": 1e300});
    let answer = watched(&question.to_string(), &watch);
    assert!(
        answer["length"].as_u64().unwrap() <= heard.lock().unwrap()[0]["length"].as_u64().unwrap()
    );
    expect(
        json!({"ask": "apply", "board": board, "moves": answer["moves"]}),
        json!({"solved": true}),
    );
}

#[test]
fn a_bad_question_gets_its_cause() {
    let solve =
        |key: &str, value: Value| json!({"ask": "solve", "board": EASY, key: value}).to_string();
    let scramble =
        |key: &str, value: Value| json!({"ask": "scramble", "size": 3, key: value}).to_string();
    for (question, cause) in [
        (String::new(), "the question is no JSON"),
        ("[]".into(), "must be a JSON object"),
        ("[".repeat(1000), "the question is no JSON"),
        (solve("ask", json!("dance")), "\"ask\" must be one of"),
        (solve("goall", json!("first")), "solve has no key \"goall\""),
        (solve("seed", json!(1)), "solve has no key \"seed\""),
        (solve("board", Value::Null), "board must be given"),
        (solve("board", json!([[1, "2 3"], [0, 2]])), "board must be text, a list"),
        (solve("board", json!([[1, 2], [2, 0]])), "2 appears twice"),
        (solve("board", json!([[1, 2], [3], [4, 5, 0]])), "row 2 has the length 1"),
        (solve("goal", json!("1 2/3 0")), "the goal is 2x2"),
        (solve("optimal", json!("no")), "optimal must be true or false"),
        (solve("time_limit_ms", json!(-1)), "time_limit_ms must be 0 or more"),
        (solve("memory", json!("much")), "much"),
        (solve("ask", json!("verify")), "moves must be"),
        (
            json!({"ask": "solve", "board": KLOTSKI, "stages": "rows"}).to_string(),
            "stages must be left out",
        ),
        (
            json!({"ask": "solve", "board": KLOTSKI, "metric": "multi"}).to_string(),
            "single and piece",
        ),
        (
            json!({"ask": "apply", "board": KLOTSKI, "moves": "A:D"}).to_string(),
            "move 1 is illegal",
        ),
        (scramble("goal", json!("1 2 3/4 # 5/6 7 0")), "goal must be that of an ordinary board"),
        (scramble("seed", json!(1.5)), "seed must be a whole number"),
        (scramble("distance", json!([9, 8])), "the lower one first"),
        (scramble("blank_at", json!([4, 1])), "blank_at must be on the board"),
        (scramble("count", json!(u64::MAX)), "count must be at most 444444"),
    ] {
        let answer = watched(&question, &Watch::default());
        assert!(
            answer["error"].as_str().is_some_and(|it| it.contains(cause)),
            "{question}: {answer}"
        );
        assert_eq!(answer["code"], "invalid");
    }
    expect(
        json!({"ask": "solve", "board": [4, 1, 2, 5, 0, 3]}),
        json!({"key": "board", "remedy": {"setting": "size", "value": "3x2"}}),
    );
}

#[test]
fn rows_are_never_taken_for_text_with_other_columns() {
    for (board, goal, echo) in [
        (json!([[1, 2, 3], [4, 2, 0]]), json!([[0, 2, 4], [3, 1, 2]]), "0 2 4/3 1 2"),
        (json!([[1, 2, 3], [4, 5, 0]]), json!([["?", 0, 3], [2, 1, "?"]]), "? 0 3/2 1 ?"),
        (
            json!([["goal", "row"], ["end", 0]]),
            json!([[0, "row"], ["end", "goal"]]),
            "0 row/end goal",
        ),
    ] {
        expect(json!({"ask": "check", "board": board, "goal": goal}), json!({"goal": echo}));
    }
    let sized = json!([3, 3, 1, 0, 3, 4, 2, 5, 7, 8, 6]);
    assert!(ask(json!({"ask": "check", "board": sized})).get("error").is_some());
}
