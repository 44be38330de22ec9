//! The reader and the writers, through the public API.

mod batches;
mod cells;
mod code;
mod columns;
mod damage;
mod goals;
mod layouts;
mod links;
mod moves;
mod pieces;
mod records;

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slidewise::{Board, Entry, Goal, Notation, ReadError, ReadOptions, Reader, Size};

const EIGHT: &str = "1 0 3/4 2 5/7 8 6";
const FIVE: &str = "4 1 2/5 0 3";
const FLAT: &str = "1 0 3 4 2 5 7 8 6";

/// Each board in slash form, or its error.
fn read_with(source: impl Read, options: ReadOptions) -> Vec<String> {
    let show = |entry: Result<Entry, _>| entry.map(|entry| entry.board.to_string());
    Reader::with(source, options)
        .map(|entry| show(entry).unwrap_or_else(|e| format!("{e}")))
        .collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(text.as_bytes(), ReadOptions::new())
}

/// As `read`, with `?` for an error.
fn marks(text: &str) -> Vec<String> {
    let mark = |entry: String| if entry.starts_with("line") { "?".into() } else { entry };
    read(text).into_iter().map(mark).collect()
}

/// Each board in plain numbers, with its goal if it has one; or its error and the remedy.
fn puzzles(text: &str, options: ReadOptions) -> Vec<String> {
    let plain = |board: Board| board.with_labels(Vec::new()).to_string();
    let show = |entry: Result<Entry, ReadError>| match entry {
        Ok(Entry { board, goal: Some(Goal::Board(goal)), .. }) => {
            format!("{} to {}", plain(board), plain(goal))
        }
        Ok(Entry { board, goal: Some(goal), .. }) => format!("{} to {goal}", plain(board)),
        Ok(entry) => plain(entry.board),
        Err(error) => match error.remedy() {
            Some(remedy) => {
                format!("{error} [{} {}]", remedy.setting(), remedy.value().unwrap_or_default())
            }
            None => error.to_string(),
        },
    };
    Reader::with(text.as_bytes(), options).map(show).collect()
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(15),
        failure_persistence: None,
        ..ProptestConfig::with_cases(cases)
    }
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

/// A source that gives one byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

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

fn boards() -> impl Strategy<Value = Board> {
    (1..=11_usize, 1..=11_usize).prop_flat_map(|(width, height)| {
        let numbers = Just((0..(width * height) as u16).collect::<Vec<_>>());
        // Boards near the goal have rows that are boards themselves.
        prop_oneof![numbers.clone().prop_shuffle(), numbers].prop_map(move |numbers| {
            Board::new(Size::new(width, height).unwrap(), numbers).unwrap()
        })
    })
}

fn join(board: &Board, blank: &str, between_tiles: &str, between_rows: &str) -> String {
    let tile =
        |tile: &slidewise::Tile| if tile.is_blank() { blank.into() } else { tile.to_string() };
    let row = |row: &[_]| row.iter().map(tile).collect::<Vec<String>>().join(between_tiles);
    board.rows().map(row).collect::<Vec<_>>().join(between_rows)
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn what_is_written_reads_back(board in boards()) {
        let size = board.size();
        let mut forms = vec![
            board.to_string(),
            board.grid().to_string(),

            format!("{size}:{}", join(&board, "0", ",", ",")),
            format!("{{\"board\":\"{board}\"}}"),
        ];
        if size.height() > 1 {
            forms.push(format!("[[{}]]", join(&board, "0", ", ", "],\n [")));
        }
        if size.width() > 1 && size.height() > 1 {
            let highest = if size.width() == size.height() { size.cells() } else { 0 }.to_string();
            for blank in ["0", "x", "_", "__", ".", "*", "-", "-1", &highest] {
                forms.extend([" ", "\t", ", ", ";", "|"].map(|mark| join(&board, blank, mark, "\n")));
            }
            forms.extend([",", "\t", ";"].map(|mark| join(&board, "", mark, "\r\n")));
        }
        if size.width() == size.height() {
            forms.push(join(&board, "0", " ", " "));
        }
        for text in forms {
            prop_assert_eq!(text.parse(), Ok(board.clone()), "{}", text);
        }
    }

    #[test]
    fn boards_of_any_sizes_read_back_together(boards in prop::collection::vec(boards(), 1..5)) {
        let slashes: Vec<_> = boards.iter().map(Board::to_string).collect();
        let grids: Vec<_> = boards.iter().map(|board| board.grid().to_string()).collect();
        prop_assert_eq!(&read(&slashes.join("\n")), &slashes);
        prop_assert_eq!(&read(&grids.join("\n")), &slashes, "{}", grids.join("\n"));
    }

    #[test]
    fn the_fast_path_agrees_with_the_general_one(
        lines in prop::collection::vec("[0-3][ ,/][0-3][ ,/][0-3][ ,/][0-4][ ,/]?|4 5 6 7|1 0 3[ /]4[ ,]2 5[ /]7 8 [68x]|10342578[68x]|", 1..6),
    ) {
        // A comment sends a line down the general path.
        let commented = |line: &String| if line.is_empty() { String::new() } else { format!("{line} // slow") };
        let general: Vec<_> = lines.iter().map(commented).collect();
        prop_assert_eq!(read(&lines.join("\n")), read(&general.join("\n")), "{:?}", lines);
    }

    #[test]
    fn any_bytes_get_an_answer_however_they_arrive(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..200),
            "([0-4 \n]{1,6}|[\\[\\](){}\",;|/:#x_.=+\t\r-]|ab|board|└|３|99999999999999999999){0,40}".prop_map(String::into_bytes),
        ],
        side in prop::option::of(1..4_usize),
        blank in prop::option::of("[0-4x]?"),
        terminal: bool,
    ) {
        let mut options = ReadOptions::new().terminal(terminal);
        (options.size, options.blank) = (side.map(|side| Size::new(side, 2).unwrap()), blank);
        let whole = read_with(&bytes[..], options.clone());
        prop_assert!(!whole.is_empty());
        prop_assert!(!read_with(Trickle(&bytes), options).is_empty());
        let _ = Notation::Tile.read(&EIGHT.parse().unwrap(), &String::from_utf8_lossy(&bytes));
    }
}
