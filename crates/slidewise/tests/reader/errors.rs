//! An error names its line and its cause, and costs only its own answer.

use std::io;

use slidewise::ReadOptions;

use crate::{EIGHT, FLAT, marks, read, read_with};

#[test]
fn an_error_names_the_line_and_the_cause() {
    for (text, error) in [
        ("", "there is no board in the input"),
        ("1 0 3\n4 2 5\n7 8 8", "line 3: 8 appears twice and 6 is missing"),
        ("1 0 3\n4 2\n7 8 6", "line 2: row 2 has 2 tiles, but row 1 has 3"),
        ("1 0\n4 2 5\n7 8 6", "line 1: row 1 has 2 tiles, but row 2 has 3"),
        ("1 0 3\n4 2 5\n7 8 42", "line 3: 42 is too high for a 3x3 board, and 6 is missing"),
        ("1 2 3\n4 5 6\n7 8 8", "line 3: 8 appears twice and the blank (0) is missing"),
        ("0 x 2\n3 1 4\n6 7 7", "line 3: 7 appears twice and 5 is missing"),
        ("4 1 2 5 0 3", "line 1: 6 tiles in a line do not make a square"),
        ("1 2 3\n4 <b>5</b> 6\n7 8 0", "line 2: \"<b>5</b>\" is neither"),
        ("n/a,0,3\n4,2,5\n7,8,6", "line 1: \"n/a\" is neither"),
        ("#DIV/0!,0,3\n4,2,5\n7,8,6", "line 1: \"#DIV/0!\" is neither"),
        ("[[NaN,1,2],[5,0,3]]", "line 1: \"NaN\" is neither"),
        (r#"[["N/A",0,3],[4,2,5]]"#, "line 1: \"N/A\" is neither"),
        ("1 1\n2 0", "line 1: 1 appears twice and 3 is missing"),
        ("[]", "line 1: the brackets hold no tiles"),
        ("[[], []]", "line 1: the brackets hold no tiles"),
        ("7 B 6\n1 0 3\n4 2 5", "line 1: \"B\" is neither"),
        ("1 0 3\n4 2 5\nseven eight six", "line 3: \"seven eight six\" may be a damaged row"),
        ("seven eight 6\n1 0 3\n4 2 5", "line 1: \"seven eight 6\" may be a damaged row"),
        ("1 ? 3/4 2 5/7 8 6", "line 1: \"?\" is for a goal"),
        ("4\n1 0 3\n4 2 5\n7 8 6\n\n", "line 1: 4 should be the size or the number of boards"),
        ("3\n1 0 3\n4 2 5", "line 1: 3 should be the size or the number of boards"),
        ("257x2:1,0", "line 1: 257x2 is not a possible size"),
        ("x = [[[[[[[[[0]]]]]]]]]", "line 1: brackets are nested more than 8 deep"),
        ("[[1,0],\n[2,3]", "line 1: a bracket is never closed"),
        ("[[1,0],4,[2,3]]", "line 1: some tiles are outside the rows"),
        ("f([1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15]).reshape(2,8)", "line 1: 2 and 8 may be"),
        ("b = [[1,0,3],\n[4,2,5],\noops]", "line 1: some tiles are outside the rows"),
        ("1-2-3\n4-5-6\n7-8", "line 3: row 3 has 2 tiles, but row 1 has 3"),
        ("hello", "line 1: \"hello\" is not a board"),
    ] {
        let found = read(text);
        assert!(found.len() == 1 && found[0].starts_with(error), "{text}: {found:?}");
    }
}

#[test]
fn a_bad_line_in_a_list_costs_one_answer() {
    for good in [FLAT, EIGHT, "103425786", "[[1,0,3],[4,2,5],[7,8,6]]", "1 x 3 4 2 5 7 8 6"] {
        for bad in [
            "1 0 3 4 2 5 7 8 8",
            "1 0 3 4 2 5 7 8",
            "1 0 3 4 2 5 7 8 six",
            "11 12 13 14 15 16 17 18 19",
            "1 0 3/4 2/7 8 6",
            "1 2 3",
            "7",
            "10342578",
            "nonsense",
            "[[1,0,3],[4,2,5],[7,8,6]",
            "{\"error\":\"bad\"}",
        ] {
            assert_eq!(
                marks(&format!("{good}\n{bad}\n{good}")),
                [EIGHT, "?", EIGHT],
                "{good}, {bad}"
            );
            assert_eq!(
                marks(&format!("{good}\n{good}\n{bad}")),
                [EIGHT, EIGHT, "?"],
                "{good}, {bad}"
            );
        }
    }
}

#[test]
fn a_bad_block_costs_one_answer() {
    let rows = "1 0 3\n4 2 5\n7 8 6\n";
    for bad in [
        "1 0 3\n4 2 5\n7 8 8\n",
        "1 0 3\n4 2\n7 8 6\n",
        "1 0 3 9\n4 2 5\n7 8 6\n",
        "1 0 3\n4 z 5\n7 8 6\n",
    ] {
        for gap in ["", "\n"] {
            assert_eq!(marks(&[rows, bad, rows].join(gap)), [EIGHT, "?", EIGHT], "{bad}");
        }
    }
}

#[test]
fn endless_input_is_refused() {
    let found = read_with(io::repeat(b'1'), ReadOptions::new());
    assert_eq!(found, ["line 1: a board may take at most 16 MiB of text"]);
    assert_eq!(read(&"1 2 2\n".repeat(1000)), ["line 1: a board may have at most 256 rows"]);
    for text in ["1/".repeat(1000), "7\n".repeat(1000)] {
        assert_eq!(
            read(&text),
            ["line 1: 1x1000 is not a possible size: each side is from 1 to 256"]
        );
    }
}
