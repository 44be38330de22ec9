//! Goals that the input gives, and people's own labels.

use slidewise::{Goal, Note, ReadOptions, Reader};

use crate::{EIGHT, FLAT, puzzles};

const ROWS: &str = "1 0 3\n4 2 5\n7 8 6";
const GOAL_ROWS: &str = "1 2 3\n8 0 4\n7 6 5";
const PAIR: &str = "1 0 3/4 2 5/7 8 6 to 1 2 3/8 0 4/7 6 5";

fn read(text: &str) -> Vec<String> {
    puzzles(text, ReadOptions::new())
}

fn with_goal(goal: &str) -> ReadOptions {
    ReadOptions::new().goal(ReadOptions::new().read_goal(goal).unwrap())
}

#[test]
fn a_board_that_is_called_the_goal_is_the_goal() {
    for (start, goal) in [
        ("Start:", "Goal:"),
        ("", "TARGET"),
        ("Initial State", "\nFinal State"),
        ("Enter initial state :", "Enter final state :"),
        ("// start", "// goal"),
        ("## Start", "## Goal"),
        ("**Start state:**", "**Target state:**"),
        ("3\nStart", "End"),
        ("Puzzle 7", "The goal configuration that we want is:\n(0 is the blank)"),
    ] {
        assert_eq!(read(&format!("{start}\n{ROWS}\n{goal}\n{GOAL_ROWS}")), [PAIR], "{goal}");
    }
    for text in [
        "(defvar easy '(1 0 3 4 2 5 7 8 6))\n(defvar goal '(1 2 3 8 0 4 7 6 5))",
        "103425786 -> 123804765",
        "103425786->123804765",
        "[1, 0, 3]    [1, 2, 3]\n[4, 2, 5] -> [8, 0, 4]\n[7, 8, 6]    [7, 6, 5]",
        "Start state Goal state\n1 0 3       1 2 3\n4 2 5       8 0 4\n7 8 6       7 6 5",
        "103    123\n425 -> 804\n786    765",
        "1 0 3      1 2 3\n4 2 5  =>  8 0 4\n7 8 6      7 6 5",
        "Start    Goal\n1   3    1 2 3\n4 2 5    8   4\n7 8 6    7 6 5",
        "final = Grid(1, 2, 3, 8, 0, 4, 7, 6, 5)\ninitial = Grid(1, 0, 3, 4, 2, 5, 7, 8, 6)",
        "solve(start=[1,0,3,4,2,5,7,8,6], goal=[1,2,3,8,0,4,7,6,5])",
        r#"solve(start="103425786", goal="123804765")"#,
        r#"config = {"start": "103425786", "goal_state": "123804765"}"#,
        "start,103425786\ngoal,123804765",
        "a: list = [1,0,3,4,2,5,7,8,6]\nint[][] goal = new int[][] {\n {1,2,3}, // top\n {8,0,4},{7,6,5}};",
        "Start: 103425786, Goal: 123804765",
        "start 1 0 3/4 2 5/7 8 6\ngoal 1 2 3/8 0 4/7 6 5",
        "goal = [1,2,3,8,0,4,7,6,5]\nstart = [1,0,3,4,2,5,7,8,6]",
        "int start[3][3] = {{1,0,3},{4,2,5},{7,8,6}};\nint goal[3][3] = {{1,2,3},\n {8,0,4},{7,6,5}};",
        "initialState = np.array([[1,0,3],[4,2,5],[7,8,6]])\ngoalState = '123804765'",
        "start:\n  - [1, 0, 3]\n  - [4, 2, 5]\n  - [7, 8, 6]\ngoal: [1, 2, 3, 8, 0, 4, 7, 6, 5]",
        r#"{"board":"103425786","target":[1,2,3,8,0,4,7,6,5],"target_length":4}"#,
        r#"{"initial_state":"103425786","goalState":"123804765"}"#,
        "{'start': (1,0,3,4,2,5,7,8,6), 'goal': (1,2,3,8,0,4,7,6,5)}",
        "board\tgoal\n1 0 3/4 2 5/7 8 6\t1 2 3/8 0 4/7 6 5",
        "https://example.org/#v=1&board=1,0,3%2F4,2,5/7,8,6&goal=1,2,3/8,0,4/7,6,5",
    ] {
        assert_eq!(read(text), [PAIR], "{text}");
        assert_eq!(puzzles(text, with_goal("first")), [format!("{EIGHT} to first")], "{text}");
    }
    assert_eq!(read(&format!("{FLAT}\ngoal: spiral")), [format!("{EIGHT} to spiral")]);
    assert_eq!(read(&format!("solve([{FLAT}], goal='spiral')")), [format!("{EIGHT} to spiral")]);
}

#[test]
fn words_that_only_speak_of_a_goal_leave_boards_as_boards() {
    for title in [
        "3 moves from the goal",
        "Goal: sort the tiles",
        "Goal distance: 3",
        "Target 1",
        "Final test",
    ] {
        assert_eq!(read(&format!("{title}\n{ROWS}\n{title}\n{ROWS}")), [EIGHT, EIGHT], "{title}");
    }
    assert_eq!(read(&format!("Goal:\n{ROWS}")), [EIGHT]);
    assert_eq!(read(r#"{"board":"103425786","target":"U L U R"}"#), [EIGHT]);
}

#[test]
fn a_goal_finds_its_board_across_reads() {
    let text = format!("{EIGHT}\nGoal:\n{GOAL_ROWS}\n").repeat(3000);
    assert_eq!(read(&text), vec![PAIR; 3000]);
}

#[test]
fn a_bad_goal_costs_its_board_the_answer() {
    let error = "line 4: the goal is not a board: \"5.5\" is neither a tile's number nor a blank";
    assert_eq!(read(&format!("Start: {FLAT}\nGoal: 1 2 3\n8 0 4\n7 6 5.5")), [error]);
}

#[test]
fn a_damaged_start_does_not_give_way_to_its_goal() {
    let found = read("let start = f([[1, 0], [3, 2]);\nlet goal = f([[1, 2], [3, 0]]);");
    assert_eq!(found, ["line 1: a bracket is never closed"]);
}

#[test]
fn a_goal_after_several_boards_is_noted() {
    let text = format!("{FLAT}\n{FLAT}\nGoal: {FLAT}");
    let notes: Vec<_> = Reader::new(text.as_bytes()).map(|entry| entry.unwrap().note).collect();
    assert_eq!(notes, [None, Some(Note::GoalForOne)]);
}

#[test]
fn pairs_are_start_and_goal_only_when_asked() {
    let pairs = |text: &str| puzzles(text, ReadOptions::new().pairs(true));
    for text in [
        format!("{ROWS}\n\n{GOAL_ROWS}\n"),
        format!("{ROWS}\n{GOAL_ROWS}\n"),
        "1.3425786\n1238.4765\n".into(),
        "103425786 123804765\n".into(),
        format!("{FLAT} 1 2 3 8 0 4 7 6 5\n"),
    ] {
        assert_eq!(pairs(&text.repeat(2)), [PAIR, PAIR], "{text}");
        assert!(!read(&text).contains(&PAIR.into()));
    }
    let odd = "line 3: boards come in pairs, but this one has no goal";
    assert_eq!(pairs(&format!("{FLAT}\n123804765\n{FLAT}")), [PAIR, odd]);
    assert!(read("103425786 123804765")[0].ends_with("[pairs ]"));
}

#[test]
fn any_labels_will_do_if_the_goal_has_the_same() {
    let word = "4 1 5 2/7 3 6 0 to 4 1 5 0/7 3 6 2";
    for text in [
        "R A T E/Y O U _",
        "RATE/YOU.",
        "RATE\nYOU_",
        "R,A,T,E\nY,O,U,",
        "[['R','A','T','E'],['Y','O','U',0]]",
    ] {
        assert_eq!(puzzles(text, with_goal("RAT_/YOUE")), [word], "{text}");
    }
    assert_eq!(read("Start:\nRATE\nYOU_\nGoal:\nR A T _\nY O U E"), [word]);
    assert_eq!(puzzles("red blue\n0 tan", with_goal("red blue/tan 0")), ["2 1/0 3 to 2 1/3 0"]);
    assert_eq!(puzzles("1 5/7 0", with_goal("1 0/5 7")), ["1 2/3 0 to 1 0/2 3"]);
    assert_eq!(puzzles("0 1/2 _", with_goal("1 0/2 3")), ["1 2/3 0 to 1 0/2 3"]);
    let error = "line 1: the board's labels differ from the goal's: extra A, Z; missing O, U";
    assert_eq!(puzzles("R A T E/Y Z A _", with_goal("RAT_/YOUE")), [error]);
}

#[test]
fn a_goal_is_a_name_or_a_board_or_the_goal_in_a_file() {
    let options = ReadOptions::new();
    assert_eq!(options.read_goal(" Spiral\n"), Ok(Goal::Spiral));
    let goal = Goal::Board(GOAL_ROWS.parse().unwrap());
    for text in
        [GOAL_ROWS.into(), format!("Goal:\n{GOAL_ROWS}"), format!("{ROWS}\nGoal:\n{GOAL_ROWS}")]
    {
        assert_eq!(options.clone().blank("b").read_goal(&text), Ok(goal.clone()), "{text}");
    }
    assert!(options.read_goal("lats").unwrap_err().reason().contains("use last, first"));
    assert!(options.read_goal(&format!("{FLAT}\n{FLAT}")).is_err());
}

#[test]
fn a_target_may_ignore_cells_and_repeat_labels() {
    let reaches = |text: &str, options: ReadOptions| {
        let entry = options.read_one(text).unwrap();
        let goal = entry.goal.unwrap();
        (entry.board.to_string(), goal.to_string(), goal.is_reached_by(&entry.board))
    };
    for (board, goal, is_reached) in [
        ("1 2 3/8 0 4/7 6 5", "1 2 3/? ? ?/? ? ?", true),
        ("1 2 3/8 0 4/7 6 5", "? ? ?/? ? 0/? ? ?", false),
        ("r w r/w 0 w/r w r", "r w r/w 0 w/r w r", true),
        ("w w r/0 r w/w r r", "r w r/w 0 w/r w r", false),
        ("r r/r 0/w w", "? r/? ?/w ?", true),
        ("1 1 2/2 3 0", "1 1 2/2 3 0", true),
        ("3x1:a,0,a", "3x1:a,?,?", true),
    ] {
        let expected = (board.into(), goal.into(), is_reached);
        assert_eq!(reaches(board, with_goal(goal)), expected);
        let [board, goal] = [board, goal].map(|text| text.replace('/', "\n"));
        assert_eq!(reaches(&board, with_goal(&goal)), expected);
        assert_eq!(
            reaches(&format!("Start:\n{board}\nGoal:\n{goal}"), ReadOptions::new()),
            expected
        );
    }
    let goals: Vec<_> = Reader::with(&b"r w/w 0\n0 w/r w"[..], with_goal("w ?/? ?"))
        .map(|entry| entry.unwrap().goal)
        .collect();
    assert_eq!(goals[0], goals[1]);
}

#[test]
fn a_board_must_have_its_targets_labels() {
    for (board, goal, error) in [
        ("r r/r 0", "r w/w 0", "extra r, r; missing w, w"),
        ("1 2/3 0", "7 ?/? ?", "missing 7"),
        ("1 2/0 0", "1 ?/? ?", "several blanks [puzzle tiles]"),
        ("0 1/2 _", "0 1/? ?", "may be the blank in its goal [blank ]"),
        ("1 2/2 0", "1 2/3 0", "2 appears twice and 3 is missing"),
    ] {
        let found = puzzles(board, with_goal(goal));
        assert!(found[0].ends_with(error), "{found:?}");
    }
}
