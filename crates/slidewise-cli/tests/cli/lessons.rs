//! The JSON of lessons, and drills. The examples in `docs/lessons.md` cover their text.

use serde_json::json;

use crate::{UNSOLVABLE, answer, object, objects, run};

#[test]
fn a_hint_is_the_first_step_of_the_lesson_in_the_users_labels() {
    let board = "'a c b/d _ e/h g f' -n number";
    let lesson = object(&format!("teach {board}"), "");
    let step = &lesson["steps"][0];
    assert_eq!(object(&format!("hint --teach {board}"), "")["steps"], json!([step]));
    assert_eq!((&step["technique"], &step["tiles"]), (&json!("corner"), &json!(["b", "c"])));
    assert_eq!((&step["heading"], &step["locks"]), (&json!([8, 2]), &json!(["a"])));
    let moves = lesson["steps"].as_array().unwrap().iter().map(|it| it["moves"].as_str().unwrap());
    assert_eq!(lesson["moves"], moves.collect::<Vec<_>>().join(" "));
}

#[test]
fn an_unsolvable_board_is_explained_as_by_check() {
    let [lesson, check] = ["teach", "check"].map(|command| object(command, UNSOLVABLE));
    assert_eq!((&lesson["reason"], &lesson["steps"]), (&check["reason"], &json!(null)));
    assert!(answer("teach", UNSOLVABLE).starts_with("Unsolvable."));
}

#[test]
fn drills_start_with_their_technique() {
    let boards =
        answer("scramble -s 4 --drill last-rows --count 5 --seed 1 --goal spiral --json", "");
    let hints = objects(&answer("hint --teach --json", &boards));
    assert!(hints.len() == 5 && hints.iter().all(|it| it["steps"][0]["technique"] == "last-rows"));
    assert_eq!(run("scramble -s 2 --drill row-end", "").status, 2);
}

#[test]
fn an_animated_lesson_has_a_caption_for_each_step() {
    let board = "4 1 3/7 0 6/5 2 8";
    let steps = crate::object("teach", board)["steps"].as_array().unwrap().len();
    assert_eq!(crate::answer("render --teach", board).matches(" visibility=").count(), steps);
    assert_eq!(crate::answer("render --teach --step 2", board).matches(" visibility=").count(), 1);
    assert_eq!(crate::run("render --teach --step 99", board).status, 2);
}
