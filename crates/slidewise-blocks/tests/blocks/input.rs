//! Layouts and moves as text, good and bad.

use slidewise::PuzzleKind::{Blocks, Klotski, RushHour, Tiles};
use slidewise::{Move, Notation};
use slidewise_blocks::{Metric, Puzzle};

use crate::{KLOTSKI, puzzle, tiles};

#[test]
fn a_bad_layout_gets_the_place_and_the_cause() {
    let (long, wide) = ("1 ".repeat(33) + "0", ["A . . . . . . . ."; 8].join("/"));
    let cases = [
        (Blocks, "A . A/B B .", Some("? ? ?/? B B"), "row 1, column 3: piece A is in two parts"),
        (Blocks, ". . A/A . .", Some("? ? ?/? ? ?"), "row 2, column 1: piece A is in two parts"),
        (RushHour, "A A ./B B ./. B .", None, "row 3, column 2: car B is not straight"),
        (RushHour, "A A ./. B .", None, "row 2, column 2: car B has one cell"),
        (RushHour, "A . ./A . .", None, "upright"),
        (RushHour, "B B .", None, "no car A or X"),
        (
            Blocks,
            "A A ./. . .",
            Some("? ? A/A ? ?"),
            "row 1, column 3 of the goal: piece A has another shape",
        ),
        (Blocks, "A A ./. . .", Some("? ? B/? ? ?"), "the board has no piece B"),
        (Blocks, "A A ./. . B", Some(". . ./. A A"), "write ? for"),
        (Blocks, "A A .", None, "needs a written goal"),
        (Blocks, "A A .", Some("? ?"), "the goal is 2x1, and the board is 3x1"),
        (Klotski, "A A B B/. . . .", None, "exactly one 2x2"),
        (Tiles, "1 # 0", Some("1 0 #"), "row 1, column 2 of the goal: the board has a wall"),
        (Tiles, "1 1 #/2 3 0", None, "row 1, column 2: tile 1 is also at row 1, column 1"),
        (Tiles, "1 2 #/3 4 0", Some("1 1 #/? ? ?"), "fewer tiles 1"),
        (Tiles, "1 2 #", None, "no empty cell"),
        (Tiles, "1 ? 0", None, "only a goal"),
        (Tiles, "1 \u{1b}[2J 0", None, "row 1, column 2: a label"),
        (Tiles, "1 2/0", None, "differ in length"),
        (Tiles, &long, None, "at most 32"),
        (Blocks, &wide, None, "72 cells, and a puzzle of this kind has at most 64"),
    ];
    for (kind, board, goal, expected) in cases {
        let message = Puzzle::parse(kind, board, goal).unwrap_err().to_string();
        assert!(message.contains(expected), "{board}: {message}");
    }
}

#[test]
fn moves_are_read_written_and_counted() {
    let klotski = puzzle(Klotski, KLOTSKI);
    let slides = klotski.read_moves("1. j:ll, 2. E:D; H:D1 G:R.", Notation::Tile).unwrap();
    assert_eq!(klotski.write_moves(&slides, Notation::Tile).unwrap(), "J:L2 E:D H:D G:R");
    assert_eq!((Metric::Piece.length(&slides), Metric::Single.length(&slides)), (4, 5));
    assert_eq!(klotski.describe(&slides[..3]), "J left 2; E down");

    let cars = puzzle(RushHour, ". . B ./A A B ./. . . ./. . . .");
    assert_eq!(
        cars.read_moves("B+2 A+2 A-1", Notation::Tile),
        cars.read_moves("B:D2 A:R2L", Notation::Tile)
    );

    let walls = tiles("1 2 #/3 0 5/6 4 7", "last");
    let slides = walls.read_moves("up left", Notation::Tile).unwrap();
    assert!(walls.after(&slides).unwrap().is_solved());
    for (notation, text) in
        [(Notation::Tile, "UL"), (Notation::Blank, "DR"), (Notation::Number, "4 7")]
    {
        assert_eq!(walls.write_moves(&slides, notation).unwrap(), text);
        assert_eq!(walls.read_moves(text, notation).unwrap(), slides);
        assert_eq!(walls.read_moves("4:U 7:L", notation).unwrap(), slides);
    }
}

#[test]
fn a_bad_move_gets_its_number_and_the_cause() {
    let (cars, walls) =
        (puzzle(RushHour, ". . B ./A A B ./. . . ./. . # ."), tiles("1 2 #/3 4 0", "last"));
    let cases = [
        (&cars, "A+1", "move 1 is illegal: A cannot slide right, since B is in the way"),
        (
            &cars,
            "B:D A:U",
            "move 2 is illegal: A cannot slide up, since a car moves only along itself",
        ),
        (&cars, "B+99999999999", "move 1 is illegal: B cannot slide down, into a wall"),
        (&cars, "B+1 Z+1", "cannot read move 2, at character 5: the board has no piece \"Z\""),
        (
            &cars,
            "B:é",
            "cannot read move 1, at character 1: \"B:é\" is not a move such as A:R2, B:DL or C+3",
        ),
        (&walls, "D", "move 1 is illegal: no tile can slide down, since the blank is at a wall"),
    ];
    for (puzzle, text, expected) in cases {
        assert_eq!(puzzle.read_moves(text, Notation::Tile).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_drawing_shows_blocks_whole_and_the_exit() {
    let klotski = puzzle(Klotski, "B A A #/B A A #/. C . .");
    let drawn = "\
┌───┬───────┬───┐
│ B │ A   A │▒▒▒│
│   │       │▒▒▒│
│ B │ A   A │▒▒▒│
├───┼───┬───┴───┤
│   │ C │       │
└───┘   ╵   ╶───┘";
    assert_eq!(klotski.grid().to_string(), drawn);
    assert_eq!(klotski.exit().map(|exit| (exit.side, exit.cells)), Some((Move::Down, vec![9, 10])));
}
