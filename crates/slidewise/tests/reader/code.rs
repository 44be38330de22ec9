//! Boards in code, where it is easy to answer another puzzle than the code means.

use slidewise::{ReadErrorKind, ReadOptions, Remedy};

use crate::{EIGHT, puzzles, size};

const START: &str = "[[1,0,3],[4,2,5],[7,8,6]]";
const GOAL: &str = "[[1,2,3],[8,0,4],[7,6,5]]";

/// Checks that `text` gives one error and no board, and that the error has `cause` in it.
#[track_caller]
fn refused(text: &str, cause: &str) {
    let found = puzzles(text, ReadOptions::new());
    assert!(
        matches!(&found[..], [it] if it.starts_with("line") && it.contains(cause)),
        "{text}: {found:?}"
    );
}

#[test]
fn a_list_of_one_flat_square_is_that_square() {
    for text in
        ["[[1,0,3,4,2,5,7,8,6]]", "[\n [1,0,3,4,2,5,7,8,6]\n]", "array([[1 0 3 4 2 5 7 8 6]])"]
    {
        assert_eq!(puzzles(text, ReadOptions::new()), [EIGHT], "{text}");
        assert_eq!(puzzles(text, ReadOptions::new().size(size("9x1"))), ["9x1:1,0,3,4,2,5,7,8,6"]);
    }
    assert_eq!(puzzles("[[1,0,2]]", ReadOptions::new()), ["3x1:1,0,2"]);
    for text in ["[[1,0,3,2]]", "[[4,1,2,5,0,3]]"] {
        let error = ReadOptions::new().read_one(text).unwrap_err();
        assert_eq!(
            (error.kind(), error.remedy()),
            (ReadErrorKind::Ambiguous, Some(&Remedy::Size(None)))
        );
    }
}

#[test]
fn a_goal_never_stands_in_for_a_start_that_cannot_be_read() {
    for start in ["start = 'q'\n", "start = read()\n", "Start:\n", "Start: 12, ", "f(start=None, "]
    {
        let end = if start.starts_with("f(") { ")" } else { "" };
        refused(&format!("{start}goal = {GOAL}{end}"), "only its goal is a board");
    }
    refused(r#"cfg = {"start": "q", "goal_state": "123804765"}"#, "only its goal is a board");
    refused(r#"solve("103425786 103425786", goal="123804765")"#, "may be a board too");
    refused(r#"solve("103425786 103425786", "123804765")"#, "row 2 has 9 tiles");
    refused("src=103425786&dst=123804765", "may be a board too");
}

#[test]
fn a_goal_that_cannot_be_read_is_not_the_usual_one() {
    for goal in
        ["goal = list(range(9))", "self.goal_state = sorted(start)", "The goal is 123804765."]
    {
        refused(&format!("start = {START}\n{goal}"), "the goal is not a board");
    }
}

#[test]
fn two_boards_that_may_belong_together_need_the_option() {
    for text in [
        format!("int[][] start = {START};\nfinal int[][] other = {GOAL};"),
        format!("start, goal = {START}, {GOAL}"),
        format!("tests = [({START}, {GOAL}), ({START}, {GOAL})]"),
        format!("Start and goal\n{START}\n{GOAL}"),
        format!(
            "# el tablero con el que empezamos\n{START}\n# adonde queremos llegar al fin\n{GOAL}"
        ),
        "Estado inicial Estado meta\n103            123\n425            804\n786            765"
            .into(),
        "103   123\n425   804\n786   765\nthe start and the goal".into(),
    ] {
        refused(&text, "[pairs ]");
        let pairs = puzzles(&text, ReadOptions::new().pairs(true));
        assert!(
            pairs.iter().all(|it| *it == format!("{EIGHT} to 1 2 3/8 0 4/7 6 5")),
            "{text}: {pairs:?}"
        );
    }
    let tests = format!("tests = [({START}, 3), ({START}, 3)]");
    assert_eq!(puzzles(&tests, ReadOptions::new()), [EIGHT; 2]);
}

#[test]
fn columns_are_not_read_as_rows() {
    for text in [
        "matrix(c(1,4,7,0,2,8,3,5,6), nrow = 3)",
        "matrix(\n  c(1,4,7,0,2,8,3,5,6), 3, 3, byrow = FALSE)",
        "cbind(c(1,4,7), c(0,2,8), c(3,5,6))",
        "b = reshape([1 4 7 0 2 8 3 5 6], 3, 3)",
        "b = [1 4 7; 0 2 8; 3 5 6]';",
        "np.array([[1,4,7],[0,2,8],[3,5,6]]).T",
    ] {
        refused(text, "column by column");
    }
}

#[test]
fn a_flat_list_is_no_square_where_another_shape_is_stated() {
    let list = "[1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15]";
    for text in [format!("Size: 8x2\n{list}"), format!(r#"{{"shape":[8,2],"board":{list}}}"#)] {
        refused(&text, "8 and 2 may be the width and the height");
    }
    let found =
        puzzles(&format!(r#"{{"n_rows":2,"n_cols":8,"board":{list}}}"#), ReadOptions::new());
    assert_eq!(found, ["1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15"]);
}
