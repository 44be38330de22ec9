//! Boards among other columns.

use slidewise::{Note, ReadOptions, Reader};

use crate::{EIGHT, FLAT, puzzles};

const KORF: [&str; 2] =
    ["14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", "13 5 4 10 9 12 8 14 2 3 7 1 0 15 11 6"];

fn read(text: &str) -> Vec<String> {
    puzzles(text, ReadOptions::new())
}

fn read_columns(columns: &str, text: &str) -> Vec<String> {
    puzzles(text, ReadOptions::new().columns(columns.parse().unwrap()))
}

#[test]
fn the_only_board_on_a_line_is_found_with_one_note() {
    for line in [
        "12 @",
        "12. @",
        "12) @",
        "12:  @  3",
        "@ -> 3",
        "@ ULU",
        "12\t@\t3",
        "12,\"@\",0.25",
        "| 12 | @ | 3 |",
        "easy @ up left up down up left up down up left up down",
        "12,103425786,3",
        "103425786 3",
        "12 1,0,3,4,2,5,7,8,6 3 1,4,5,8",
        "[1, 0, 3, 4, 2, 5, 7, 8, 6]: 3",
        "12 1 0 3/4 2 5/7 8 6 3",
    ] {
        let text =
            format!("id board moves\n{}", format!("{}\n", line.replace('@', FLAT)).repeat(3));
        assert_eq!(read(&text), [EIGHT; 3], "{line}");
        assert_eq!(
            Reader::new(text.as_bytes()).filter_map(|entry| entry.unwrap().note).count(),
            1,
            "{line}"
        );
    }
}

#[test]
fn a_heading_of_numbers_is_no_board() {
    for (heading, columns) in
        [(",0,1,2,3,4,5,6,7,8,n", "2-10"), ("id,0,1,2,3,4,5,6,7,8,moves", "2-10")]
    {
        let text = format!("{heading}\n20,1,0,3,4,2,5,7,8,6,3\n");
        assert_eq!([read(&text), read_columns(columns, &text)], [[EIGHT]; 2], "{heading}");
    }
    assert_eq!(read(",0,1,2,3,4,5,6,7,8,cost in €\n\n0,1,0,3,4,2,5,7,8,6,0.5"), [EIGHT]);
    assert_eq!(read(",0,1,2,3,4,5,6,7,8\n0,1,0,3,4,2,5,7,8,6"), [EIGHT]);
}

#[test]
fn a_first_line_that_may_be_such_a_heading_is_noted() {
    let note = |text: &str| Reader::new(text.as_bytes()).next().unwrap().unwrap().note;
    assert_eq!(note("0,1,2,3,4,5,6,7,8\n1,0,3,4,2,5,7,8,6"), Some(Note::CountingLine));
    assert_eq!(note("0,1,2,3,4,5,6,8,7\n1,0,3,4,2,5,7,8,6"), None);
    assert_eq!(note("0,1,2,3,4,5,6,7,8"), None);
}

#[test]
fn other_lines_settle_a_line_with_two_readings() {
    let [first, second] = KORF.map(|board| read(board).remove(0));
    let error = "line 1: both columns 1-16 and columns 2-17 are a board [columns 1-16]";
    assert_eq!(read(&format!("3 {}", KORF[0])), [error]);
    assert_eq!(read(&format!("3 {}\n4 {}", KORF[0], KORF[1])), [first, second]);
}

#[test]
fn a_slip_does_not_shift_the_board_to_other_columns() {
    let (good, shifted) =
        (format!("20 {} 55", KORF[1]), format!("3 {} 55", KORF[0].replace("10 3", "10 33")));
    let dropped = format!("20 {} 6", KORF[1].replace(" 6", ""));
    for lines in [[&good, &good, &shifted], [&shifted, &good, &good], [&good, &good, &dropped]] {
        let found = read(&lines.map(String::as_str).join("\n"));
        assert_eq!(
            found.iter().map(|answer| !answer.starts_with("line")).collect::<Vec<_>>(),
            lines.map(|line| *line == good)
        );
    }
}

#[test]
fn a_damaged_square_is_not_a_smaller_board_or_a_rectangle() {
    let error =
        "15 tiles in a line do not make a square; a 4x4 board has 16 cells, and 9 is missing";
    assert_eq!(
        read(&"1 2 3 4 5 6 7 8 0 10 11 12 13 14 15\n".repeat(2)),
        [1, 2].map(|line| format!("line {line}: {error}"))
    );
    assert!(read("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0")[0].ends_with("15 is missing [size ]"));
    assert!(read("1 2 3 4 5 6 7 8 0 9 10 11")[0].ends_with("[size 4x3]"));
}

#[test]
fn columns_are_chosen_by_number_or_name() {
    for (columns, text) in [
        ("2-10", "9 1 0 3 4 2 5 7 8 6 10"),
        ("2-", "9,1,0,3,4,2,5,7,8,6"),
        ("1,3-10", "1 x 0 3 4 2 5 7 8 6"),
        ("1-3", "1 0 3   1 2 3\n4 2 5   4 5 6\n7 8 6   7 8 0"),
        ("1", "103425786 1234567890"),
        ("State", "id,state,other\n1,1 0 3 4 2 5 7 8 6,3"),
        ("tiles", "id tiles moves\n1 1 0 3 4 2 5 7 8 6 3"),
        ("b", r#"{"a":"1 0/3 2","b":[[1,0,3],[4,2,5],[7,8,6]]}"#),
    ] {
        assert_eq!(read_columns(columns, text), [EIGHT], "{text}");
    }
    assert_eq!(read_columns("2-10", FLAT), ["line 1: this line does not have the columns 2-10"]);
    let error = "no header names a column \"tiles\" that holds boards";
    assert_eq!(read_columns("tiles", "id,state\n1,103425786\n2,103425786"), [error]);
    assert!(["", "0", "3-2"].iter().all(|text| text.parse::<slidewise::Columns>().is_err()));
}

#[test]
fn json_needs_no_key_if_only_one_holds_a_board() {
    assert_eq!(read(r#"{"id":3,"puzzle":"103425786"}"#), [EIGHT]);
    assert_eq!(read(r#"{"tiles":[1,2,3,0],"width":4,"height":1}"#), ["4x1:1,2,3,0"]);
    assert_eq!(
        read(r#"{"a":"103425786","b":"123804765"}"#),
        ["line 1: both \"a\" and \"b\" may be the board [columns a]"]
    );
}
