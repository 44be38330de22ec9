//! The forms in which boards are written, one or many.

use slidewise::{Goal, ReadOptions, Reader};

use crate::{EIGHT, FIVE, FLAT, Trickle, read, read_with, size};

#[test]
fn every_form_of_a_square_is_the_same_board() {
    for text in [
        "1 0 3\n4 2 5\n7 8 6",
        "\u{feff}1 0 3 \r\n4 2 5 \r\n7 8 6 \r\n\r\n",
        "1 0 3\r4 2 5\r7 8 6\r",
        "1 0 3\u{2028}4 2 5\u{2028}7 8 6",
        "1 0 3\n\n4 2 5\n\n7 8 6\n\n",
        "\t1\t0\t3\n\t4\t2\t5\n\t7\t8\t6",
        "1\t\t3\n4\t2\t5\n7\t8\t6",
        "１　０　３\n４　２　５\n７　８　６",
        "1\u{a0}0\u{a0}3\n4\u{a0}2\u{a0}5\n7\u{a0}8\u{a0}6",
        "1,,3\n4,2,5\n7,8,6\n,,\n",
        ",1,,3,\n,4,2,5,\n,7,8,6,",
        "1,0,3,\n4,2,5,\n7,8,6",
        "\"1\";\"\";\"3\"\n\"4\";\"2\";\"5\"\n\"7\";\"8\";\"6\"",
        "01 00 03\n04 02 05\n07 08 06",
        "1.0 0.0 3.0\n4.0 2.0 5.0\n7.0 8.0 6.0",
        "1.00e+00 0.00e+00 3.00e+00\n4E+00 2E+00 5E+00\n7 8 6",
        "[[1,null,3],[4,2,5],[7,8,6]]",
        "let b: [[u8; 3]; 3] = Board::new([[1,0,3],[4,2,5],[7,8,6]]);",
        "val b = listOf(listOf(1,0,3), listOf(4,2,5), listOf(7,8,6))",
        "let b = [[1;0;3];[4;2;5];[7;8;6]]",
        "Board(3, 3, 1,0,3,4,2,5,7,8,6)",
        "Node(Board.make(3, [1,0,3,4,2,5,7,8,6]), None, 0)",
        "state([1/0/3/4/2/5/7/8/6]).",
        "[[np.int64(1), [], 0x3], [4, 2, 5], [7, 8, 6]]",
        "int main() {\n  int a[3][3] = {{1,0,3},\n {4,2,5},{7,8,6}};\n  return 0;\n}",
        "Input: board = [[1,0,3],[4,2,5],[7,8,6]]\nOutput: 3",
        "(3x3)1 0 3 4 2 5 7 8 6",
        "3,3,103425786",
        "0x103425786",
        "1 0 3<br>4 2 5<br/>\n7 8 6",
        "https://example.org/fifteen.html#3x3:1,0,3,4,2,5,7,8,6",
        "std::array<int, 9> b{{1,0,3,4,2,5,7,8,6}};",
        "int seen[362880];\nint b[9] = {1,0,3,4,2,5,7,8,6};",
        "b = ['103', '425', '786']",
        "b <- matrix(c(1,0,3,4,2,5,7,8,6), nrow = 3, byrow = TRUE)",
        "int b[3][3] = {\n {1,0,3}, /* top */\n {4,2,5},\n {7,8,6}\n};\nint x = 1, y = 0;",
        r#"b = "1 0 3\n4 2 5\n7 8 6";"#,
        "integer :: b(9) = (/ 1,0,3,4,2,5,7,8,6 /)",
        "     [,1] [,2] [,3]\n[1,]    1    0    3\n[2,]    4    2    5\n[3,]    7    8    6",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,3\n\"2\",4,2,5\n\"3\",7,8,6",
        "3x3 [[1, 0, 3], [4, 2, 5], [7, 8, 6]]",
        "  # old = [1,2,3,8,0,4,7,6,5]\n  # older = [1,2,3,8,0,4,7,6,5]\n  b = [1,0,3,4,2,5,7,8,6]",
        "% goal([1,2,3,8,0,4,7,6,5]).\nstart([1,0,3,4,2,5,7,8,6]).",
        "; (solve '(1 2 3 8 0 4 7 6 5))\n(solve '(1 0 3 4 2 5 7 8 6))",
        "3*3\n1 0 3\n4 2 5\n7 8 6",
        "[Level 2]\n1 0 3\n4 2 5\n7 8 6",
        "103425786",
        "1x3425786",
        "193425786",
        "103\n425\n786",
        "1x3\n425\n786",
        "3\n103\n425\n786",
        "103/425/786",
        "1 _ 3 / 4 2 5 / 7 8 6",
        "\"1 0 3/4 2 5/7 8 6\"",
        "1,,3,4,2,5,7,8,6",
        "1,0,3,4,2,5,7,8,6,",
        "[0, -1, 2, 3, 1, 4, 6, 7, 5]",
        "(1, 0, 3, 4, 2, 5, 7, 8, 6)",
        "[[1 0 3]\n [4 2 5]\n [7 8 6]]",
        "[[1. 0. 3.]\n [4. 2. 5.]\n [7. 8. 6.]]",
        "array([[1, 0, 3],\n       [4, 2, 5],\n       [7, 8, 6]], dtype=uint8)",
        "array([1, 0, 3, 4, 2, 5, 7, 8, 6])",
        "start = [\n    [1, None, 3],  # top\n    [4, 2, 5],\n    [7, 8, 6],\n]",
        "[['1', ' ', '3'], ['4', '2', '5'], ['7', '8', '6']]",
        "{{1,0,3},{4,2,5},{7,8,6}};",
        "[1, 0, 3]\n[4, 2, 5]\n[7, 8, 6]",
        "[1][ ][3]\n[4][2][5]\n[7][8][6]",
        "+---+---+---+\n| 1 |   | 3 |\n+---+---+---+\n| 4 | 2 | 5 |\n+---+---+---+\n| 7 | 8 | 6 |\n+---+---+---+",
        "| 1 | 0 | 3 |\n|---|:-:|---|\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |",
        "| A | B | C |\n|---|---|---|\n| 1 | | 3 |\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |",
        "| | | |\n|-|-|-|\n|1| |3|\n|4|2|5|\n|7|8|6|",
        "```text\n1 0 3\n4 2 5\n7 8 6\n```",
        "# note\n3 # size\n1 0 3 #1 2 3\n# between\n4 2 5\n7 8 6",
        "1\n1 0 3\n4 2 5\n7 8 6",
        "3 3\n1 0 3\n4 2 5\n7 8 6",
        "3x3\n\n1 0 3 4 2 5 7 8 6",
        "예제 입력 1\n\n1 0 3\n4 2 5\n7 8 6",
        "Puzzle 7 (easy)\nSaved on 12/05/2024\n1 0 3\n4 2 5\n7 8 6",
        "{\n  \"board\": [[1, 0, 3], [4, 2, 5], [7, 8, 6]]\n}",
    ] {
        assert_eq!(read(text), [EIGHT], "{text}");
    }
}

#[test]
fn every_form_of_a_rectangle_is_the_same_board() {
    for text in [
        "4 1 2\n5 0 3",
        "3x2:4,1,2,5,0,3",
        "3x2\n4 1 2 5 0 3",
        "2 3\n4 1 2\n5 0 3",
        "412\n503",
        "[4 1 2; 5 0 3]",
        "4,1,2|5,0,3",
        "[4,1,2],[5,0,3]",
        "[\n [\n  4,\n  1,\n  2\n ],\n [\n  5,\n  0,\n  3\n ]\n]",
    ] {
        assert_eq!(read(text), [FIVE], "{text}");
    }
    for text in ["4 1 2 5 0 3", "412503", "[4,1,2,5,0,3]", "4 1 2\n5 0 3"] {
        assert_eq!(read_with(text.as_bytes(), ReadOptions::new().size(size("3x2"))), [FIVE]);
    }
}

#[test]
fn a_named_blank_leaves_the_other_tiles_in_their_order() {
    for (blank, text) in
        [("8", "0 8 2 3 1 4 6 7 5"), ("B", "1 B 3/4 2 5/7 8 6"), ("5", "1 5 3/4 2 6/8 9 7")]
    {
        assert_eq!(read_with(text.as_bytes(), ReadOptions::new().blank(blank)), [EIGHT], "{text}");
    }
}

#[test]
fn utf16_is_read_however_the_bytes_arrive() {
    let units = || "\u{feff}１ 0 3\r\n4 2 5\r\n7 8 6\r\n".encode_utf16();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = units().flat_map(order).collect();
        assert_eq!(read_with(&bytes[..], ReadOptions::new()), [EIGHT]);
        assert_eq!(read_with(Trickle(&bytes), ReadOptions::new()), [EIGHT]);
    }
}

#[test]
fn lines_that_together_make_a_board_are_one_board() {
    assert_eq!(read("1 2 3 0\n4 5 6 7"), ["1 2 3 0/4 5 6 7"]);
    assert_eq!(read("1 2 3 0\n1 2 0 3"), ["1 2/3 0", "1 2/0 3"]);
    assert_eq!(read("1 0 3\n4 2 5\n7 8 6\n9 10 11"), [format!("{EIGHT}/9 10 11")]);
    assert_eq!(read("3 2\n1 0"), ["3 2/1 0"]);
    assert_eq!(read("10\n32"), ["1 0/3 2"]);
    assert_eq!(read("2\n0\n1"), ["2/0/1"]);
    assert_eq!(read("1\n0"), ["1x1:0"]);
}

#[test]
fn each_board_may_have_its_own_size() {
    let text = "3 2\n1 2\n3 4\n5 0\n2 3\n4 1 2\n5 0 3\n3 2\n3 2\n1 4\n5 0\n0 0";
    assert_eq!(read(text), ["1 2/3 4/5 0", FIVE, "3 2/1 4/5 0"]);
}

#[test]
fn many_boards_come_in_order() {
    let rows = "1 0 3\n4 2 5\n7 8 6\n";
    for text in [
        format!("{rows}{rows}"),
        format!("{rows}\n\n{rows}"),
        format!("2\n{rows}{rows}"),
        format!("2\n3 3\n{rows}3 3\n{rows}0 0"),
        "1 0 3   1 0 3\n4 2 5   4 2 5\n7 8 6   7 8 6".into(),
        format!("3\n{rows}3\n{rows}"),
        format!("3\n{rows}\n3\n{rows}\n0\n"),
        "1 0 3  1 0 3\n4 2 5  4 2 5\n7 8 6  7 8 6".into(),
        format!("Board 1\n{rows}Board 2\n{rows}"),
        format!("Board 1\n{FLAT}\nBoard 2\n{FLAT}"),
        format!("2\n{EIGHT}\n{FLAT}"),
        format!("{rows}{FLAT}"),
        "[[[1,0,3],[4,2,5],[7,8,6]],\n [[1,0,3],[4,2,5],[7,8,6]]]".into(),
        format!("[[{FLAT}], [{FLAT}]]"),
        format!("[\"{EIGHT}\", \"{FLAT}\"]"),
        format!("[{{\"board\":\"{EIGHT}\"}}, {{\"board\":\"{EIGHT}\"}}]"),
    ] {
        assert_eq!(read(&text), [EIGHT, EIGHT], "{text}");
    }
}

#[test]
fn json_carries_its_goal_and_any_number_of_moves() {
    let moves = "LR".repeat(17 << 20);
    let text = format!(
        "\n{{\"board\":\"{EIGHT}\",\"goal\":\"spiral\",\"moves\":\"{moves}\",\"nodes\":3}}\n"
    );
    let entry = ReadOptions::new().read_one(&text).unwrap();
    assert_eq!(
        (entry.board.to_string(), entry.goal, entry.line),
        (EIGHT.into(), Some(Goal::Spiral), 2)
    );
}

#[test]
fn a_board_waits_only_while_more_rows_may_follow() {
    let is_ready = |text: &str, options| {
        let mut reader = Reader::with(text.as_bytes(), options);
        // The first read looks only for a byte-order mark.
        reader.refill();
        reader.refill();
        reader.next_buffered().is_some()
    };
    let (plain, rows) = (ReadOptions::new, "1 0 3\n4 2 5\n7 8 6\n");
    for text in [
        "4 1 2/5 0 3\n",
        "[[4,1,2],\n[5,0,3]]\n",
        "[1,0,3,4,2,5,7,8,6]\n",
        "3x2:4,1,2,5,0,3\r",
        "4 1 2\n5 0 3\n\n",
    ] {
        assert!(is_ready(text, plain()), "{text}");
    }
    assert!(!is_ready(rows, plain()) && !is_ready("1 2 3 0\n", plain().terminal(true)));
    assert!(is_ready(rows, plain().size(size("3"))) && is_ready(rows, plain().terminal(true)));
}

#[test]
fn the_largest_board_reads_back() {
    let board = Goal::Spiral.board(size("256")).unwrap();
    for text in [
        board.to_string(),
        board.to_string().replace('/', "\n"),
        board.to_string().replace('/', " "),
    ] {
        assert_eq!(text.parse(), Ok(board.clone()));
    }
}
