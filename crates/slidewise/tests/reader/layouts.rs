//! Grids as programs print them, and what is refused by name.

use slidewise::{Note, ReadErrorKind, ReadOptions, Reader};

use crate::{EIGHT, puzzles, size};

fn read(text: &str) -> Vec<String> {
    puzzles(text, ReadOptions::new())
}

#[test]
fn every_layout_is_the_same_board() {
    for text in [
        "1   3\n4 2 5\n7 8 6",
        "1 3\n425\n786",
        "1 3425786",
        "1-0-3\n4-2-5\n7-8-6",
        "1-_-3-4-2-5-7-8-6",
        "103 425 786",
        "1 - 0 - 3\n4 - 2 - 5\n7 - 8 - 6",
        "*********\n* 1   3 *\n* 4 2 5 *\n* 7 8 6 *\n*********",
        "010003040205070806",
        "3:1,0,3,4,2,5,7,8,6",
        "a.cdbeghf",
        "a.c\ndbe\nghf",
        "A _ C/D B E/G H F",
        "3\n1\n0\n3\n4\n2\n5\n7\n8\n6",
        "3 3\n1\n0\n3\n4\n2\n5\n7\n8\n6\nEOF",
        "Row 1: 1 0 3\nRow 2: 4 2 5\nRow 3: 7 8 6\nEnd of file\n",
        "   0  1  2\n0  1  0  3\n1  4  2  5\n2  7  8  6",
        "  +-------+\n1 | 1   3 |\n2 | 4 2 5 |\n3 | 7 8 6 |\n  +-------+\n    1 2 3",
        "    a   b   c\n  ┌───┬───┬───┐\n3 │ 1 │   │ 3 │\n2 │ 4 │ 2 │ 5 │\n1 │ 7 │ 8 │ 6 │\n  └───┴───┴───┘\n    a   b   c",
        "| **1** | &nbsp; | **3** |\n|---|---|---|\n| *4* | `2` | 5 |\n| 7 | 8 | 6 |",
        "\\begin{tabular}{ccc}\n\\hline\n1 &  & 3 \\\\ \\hline\n4 & 2 & 5 \\\\\n7 & 8 & 6\n\\end{tabular}",
        "\x1b[32m1\x1b[0m 0 3\n4 2 5\n7 8 6",
    ] {
        assert_eq!(read(text), [EIGHT], "{text}");
    }
    assert_eq!(puzzles("1 # 3 # top\n4 2 5\n7 8 6", ReadOptions::new().blank("#")), [EIGHT]);
    assert_eq!(read("103 425 786\n1_3 425 786"), [EIGHT; 2]);
}

#[test]
fn one_tile_a_line_is_a_square_only_by_its_size() {
    let text = "1\n0\n3\n4\n2\n5\n7\n8\n6\n";
    assert_eq!(puzzles(&text.repeat(2), ReadOptions::new().size(size("3"))), [EIGHT; 2]);
    let column = ReadOptions::new().read_one(text).unwrap();
    assert_eq!((column.board.size(), column.note), (size("1x9"), Some(Note::Column(size("3")))));
}

#[test]
fn a_blank_that_leaves_no_gap_is_not_guessed() {
    let error =
        "line 3: row 3 has 2 tiles, but row 1 has 3; if the blank is left out, write it as 0";
    assert_eq!(read("1 2 3\n4 5 6\n7 8"), [error]);
    assert_eq!(read("1 2 3\n4 5 6\n7 8  "), ["1 2 3/4 5 6/7 8 0"]);
    assert_eq!(
        read("1 2 3\n4 B 5\n6 7 8"),
        ["line 2: \"B\" is neither a tile's number nor a blank [blank B]"]
    );
}

#[test]
fn what_is_not_supported_is_named_once() {
    for (text, name) in [
        ("0 # #/1 2 3/4 5 6", "walls"),
        ("1 2 0 3 # 4 5 6 7", "walls"),
        ("1 # 2\n3 4 5\n6 7 0", "walls"),
        ("1 0 2\n3 4 5\n# 6 7", "walls"),
        ("BAAC/BAAC/DFFE/DGHE/I..J", "Klotski"),
        ("ooBoooooBoCoAABoCoooooCoDDoooooooooo", "Rush Hour"),
        (";; walk\n(define (problem p)\n (:init (at t1 x1 y1))\n 1 0 2 3)", "PDDL"),
        ("2 2\nposition of each tile:\n1\n0\n2\n3\ngoal:\n0\n1\n2\n3", "each tile's position"),
        ("#v=3&board=1,0/2,3", "version"),
    ] {
        let found: Vec<_> = Reader::new(text.as_bytes()).collect();
        let [Err(error)] = &found[..] else { panic!("{text}: {found:?}") };
        assert!(
            error.kind() == ReadErrorKind::Unsupported && error.reason().contains(name),
            "{error}"
        );
    }
}

#[test]
fn what_is_not_text_is_one_error() {
    let bytes = [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\n"[..], &b"1 0 3 2\n\x01\n".repeat(99)].concat();
    let kinds: Vec<_> =
        Reader::new(&bytes[..]).map(|entry| entry.map_err(|error| error.kind())).collect();
    assert_eq!(kinds, [Err(ReadErrorKind::NotText)]);
    assert_eq!(read(&format!("{EIGHT}\n1\0\n{EIGHT}")).len(), 3);
}
