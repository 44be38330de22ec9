//! The JSON of stages and steps. The examples in `docs/targets.md` cover their text.

use serde_json::{Value, json};

use crate::Sandbox;

const BOARD: &str = "'d a c/g _ f/e b h'";

fn answer(args: &str, status: i32) -> Value {
    let ran = Sandbox::new().run(&format!("{args} --json {BOARD}"), "");
    assert_eq!(ran.status, status, "{ran:?}");
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn stages_name_their_targets_in_the_users_labels() {
    let expected = json!([
        {"name": "row 1 and column 1", "target": "a b c/d ? ?/g ? ?", "length": 6, "lower_bound": 6,
         "optimal": true, "moves": "b e g d a b"},
        {"name": "the rest", "target": "a b c/d e f/g h 0", "length": 2, "lower_bound": 2,
         "optimal": true, "moves": "e h"},
    ]);
    assert_eq!(answer("solve --optimal --stages fringe -n number", 0)["stages"], expected);
    let hurried = answer("solve --optimal --stages rows --time-limit 0s --goal spiral", 0);
    assert_eq!((&hurried["solvable"], &hurried["stages"]), (&json!(false), &Value::Null));
}

#[test]
fn a_solve_is_judged_up_to_its_first_unfinished_stage_and_its_first_illegal_move() {
    let verdict = answer("verify --stages rows --steps --moves 'URDDLU DU R R'", 1);
    let fields = |list: &str, field: &str| -> Value {
        verdict[list].as_array().unwrap().iter().map(|entry| entry[field].clone()).collect()
    };
    assert_eq!(fields("stages", "used"), json!([6, 0, 3]));
    assert_eq!(fields("stages", "fewest"), json!([6, 0, 2]));
    assert_eq!(fields("stages", "finished"), json!([true, true, false]));
    assert_eq!(fields("stages", "better"), json!([null, null, "UL"]));
    assert_eq!(verdict["stages"][0]["steps"][6]["distance"], 0);
    assert_eq!(fields("steps", "distance"), json!([8, 7, 6, 5, 4, 3, 2, 3, 2, 3]));
}

#[test]
fn our_own_stages_waste_nothing_and_their_order_is_found() {
    let board = "'8 6 7/2 5 4/3 0 1'";
    for order in ["rows", "columns"] {
        let solved = crate::object(&format!("solve --optimal --stages {order} {board}"), "");
        let verify = format!("verify {board} --moves {} --stages --steps", solved["moves"]);
        let text = crate::answer(&verify, "");
        assert!(text.contains(&format!("Order: {order}")) && !text.contains("wasted"), "{text}");
    }
}

#[cfg(unix)]
#[test]
fn sigterm_prints_a_whole_solution_in_stages() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    let large = sandbox.run("scramble --size 30 --seed 1", "").out;
    let mut child = sandbox.command("solve --json --stages rows -t none").spawn().unwrap();
    // The first answer is flushed while the first stage of the second board is searched for ever.
    crate::streams::converse(&mut child, &format!("{}\n{large}", crate::EIGHT));
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let record = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(crate::objects(&record)[0]["stages"].as_array().unwrap().len(), 57);
    sandbox.write("moves", &record);
    assert_eq!(sandbox.run("", &sandbox.run("apply --moves @moves", &large).out).out, "0\n");
}

#[test]
fn shortening_with_no_time_left_gives_moves_that_are_no_longer() {
    let shortened = answer("shorten -t 0s --moves 'URDDLU DU UL'", 0);
    assert!(shortened["solves"] == true && shortened["length"].as_u64().unwrap() <= 10);
}
