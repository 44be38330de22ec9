//! Moves as text.

use proptest::prelude::*;
use slidewise::Move::{Down, Left, Right, Up};
use slidewise::{Board, Metric, Move, Notation, ReadOptions, Remedy};

use crate::{EIGHT, boards, config};

fn eight() -> Board {
    EIGHT.parse().unwrap()
}

#[test]
fn directions_are_read_in_any_spelling() {
    for text in [
        "R2 D",
        "RRD",
        "rrd",
        "right, Right, DOWN",
        "→→↓",
        "[\"R\", \"R\", \"D\"]",
        "R x2, D",
        "Right → Right → Down",
    ] {
        assert_eq!(*Notation::Tile.read(&eight(), text).unwrap(), [Right, Right, Down], "{text}");
    }
    for text in [
        "Up, Left, Up.",
        "U -> L -> U",
        "U-L-U",
        "3: ULU",
        "[Direction.UP, Direction.LEFT, Direction.UP]",
        "**ULU**",
        "['U', 'L', 'U']",
        "1. Up\n2. Left\n3. Up",
        "1) U 2) L 3) U",
        "- Up (↑)\n- Left (L)\n- Up (tile 6 slides up)",
        "3\nULU",
        "1 Up\n2 Left\n3 Up",
        "Minimum number of moves = 3\n$\\boxed{ULU}$",
        "Solution (3 moves): up, left and then up",
        "## Answer\n```text\nULU\n```\nTotal: 3 moves",
        "<answer>U L U</answer>",
        "U // not D\nL // 2 to go\nU",
        "3 // moves\nULU",
        "3 U L U",
        "Case #7: ULU",
        "[N; W; N]",
        "Path: north, west, north",
        "3\nNWN",
    ] {
        assert_eq!(*Notation::Tile.read(&eight(), text).unwrap(), [Up, Left, Up], "{text}");
        assert_eq!(*Notation::Blank.read(&eight(), text).unwrap(), [Down, Right, Down], "{text}");
    }
    for text in [
        "2 5 6",
        "2 -> 5 → 6.",
        "1. 2\n2. 5\n3. 6",
        "3\n2 5 6",
        "3\n2\n5\n6",
        "Move tile 2, then tile 5, then 6",
    ] {
        assert_eq!(*Notation::Number.read(&eight(), text).unwrap(), [Up, Left, Up], "{text}");
    }
}

#[test]
fn a_direction_with_its_subject_is_the_same_in_every_notation() {
    for text in [
        "2 up, 5 left, 6 up",
        "2U 5L 6U",
        "[(2, 'up'), (5, 'left'), (6, 'up')]",
        "2: up\n5: left\n6: up",
        "Blank moves: D R D",
        "2↑ 5← 6↑",
        "1. Swap 0 and 2\n2. Swap tile 5 with the blank\n3. swap(0, 6)",
        "1 0 3/4 2 5/7 8 6\n1 2 3/4 0 5/7 8 6\n1 2 3/4 5 0/7 8 6\n1 2 3/4 5 6/7 8 0",
        "Step 1\n1 2 3\n4 0 5\n7 8 6\nStep 2\n1 2 3\n4 5 0\n7 8 6\nStep 3\n1 2 3\n4 5 6\n7 8 0",
        "Step 1: Move tile 2 up\nStep 2: 5 moves to the left.\nStep 3: move the blank down",
    ] {
        for notation in [Notation::Tile, Notation::Blank, Notation::Number] {
            assert_eq!(*notation.read(&eight(), text).unwrap(), [Up, Left, Up], "{text}");
        }
    }
}

#[test]
fn an_error_names_the_move_and_the_cause() {
    for (notation, text, error) in [
        (Notation::Tile, "UL R99999999999", "cannot read move 3, at character 4: the repeat count"),
        (Notation::Blank, "D2 Q", "cannot read move 3, at character 4: \"Q\" is not U, D, L or R"),
        (Notation::Tile, "U' L' U'", "cannot read move 2, at character 2: a prime"),
        (Notation::Tile, "U2’", "cannot read move 3, at character 3: a prime"),
        (Notation::Tile, "4\nULU", "cannot read move 4, at character 1: the total is given as 4"),
        (Notation::Tile, "(UD)3 L", "cannot read move 3, at character 5"),
        (
            Notation::Tile,
            "Up - tile 5 left",
            "cannot read move 2, at character 13: this may only explain",
        ),
        (Notation::Tile, "swap 1 and 2", "cannot read move 1, at character 1: a swap must name"),
        (Notation::Tile, "Up: swap 0 and 5", "cannot read move 2, at character 5: this may only"),
        (Notation::Tile, "we see", "cannot read move 1"),
        (
            Notation::Tile,
            "1 0 3/4 2 5/7 8 6\n1 2 3/4 5 0/7 8 6",
            "cannot read move 1, at character 19: the board on line 2 is not one move from",
        ),
        (Notation::Tile, "I give up", "cannot read move 1"),
        (Notation::Tile, "2 down", "move 1 is illegal: tile 2 can only slide up"),
        (Notation::Number, "2 9", "cannot read move 2, at character 3: \"9\" is not a tile"),
        (Notation::Number, "2 6", "move 2 is illegal: tile 6 is not next to the blank"),
    ] {
        let found = notation.read(&eight(), text).unwrap_err().to_string();
        assert!(found.starts_with(error), "{text}: {found}");
    }
}

#[test]
fn a_long_list_without_spaces_is_read() {
    for item in ["2,", "2\n"] {
        assert_eq!(Notation::Number.read(&eight(), &item.repeat(200_000)).unwrap().len(), 200_000);
    }
}

#[test]
fn another_notation_is_advised_only_if_it_reads_the_moves() {
    let remedy =
        |notation: Notation, text| notation.read(&eight(), text).unwrap_err().remedy().cloned();
    assert_eq!(remedy(Notation::Tile, "2 5 6"), Some(Remedy::Notation(Notation::Number)));
    assert_eq!(remedy(Notation::Number, "ULU"), Some(Remedy::Notation(Notation::Tile)));
    assert_eq!(
        [Notation::Tile, Notation::Number].map(|notation| remedy(notation, "2, L, 6")),
        [None, None]
    );
}

#[test]
fn tiles_are_named_by_their_own_labels() {
    let board = ReadOptions::new().blank("8").read_one("0 1 2/3 4 5/6 8 7").unwrap().board;
    assert_eq!(*Notation::Number.read(&board, "7").unwrap(), [Left]);
    let board: Board = "d . c/a b e/g h f".parse().unwrap();
    assert_eq!(*Notation::Number.read(&board, "d a").unwrap(), [Right, Up]);
    assert_eq!(*Notation::Tile.read(&board, "d right, a up").unwrap(), [Right, Up]);
    let labels = ["0", "❤️", "🐱", "👍🏽"].map(String::from).to_vec();
    let board = Board::from_rows(&[[0, 1], [3, 2]]).unwrap().with_labels(labels);
    assert_eq!(*Notation::Number.read(&board, "❤️ 🐱 👍🏽").unwrap(), [Left, Up, Right]);
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn moves_read_back_in_every_notation(board in boards(), tries in prop::collection::vec(0..4_usize, 0..60)) {
        let mut end = board.clone();
        let moves: Vec<_> = tries.iter().map(|&i| Move::ALL[i]).filter(|&step| end.slide(step).is_some()).collect();
        for notation in [Notation::Tile, Notation::Blank, Notation::Number] {
            for metric in [Metric::Single, Metric::Multi] {
                let text = notation.write(&board, &moves, metric).unwrap();
                prop_assert_eq!(&notation.read(&board, &text).unwrap()[..], &moves[..]);
                let written = notation.display(&board, &moves, metric).unwrap();
                let text = written.count_runs(true).join_pushes().to_string();
                prop_assert_eq!(&notation.read(&board, &text).unwrap()[..], &moves[..]);
                if notation == Notation::Number {
                    prop_assert_eq!(text.split_whitespace().count(), metric.pushes(&moves).count());
                }
            }
        }
    }
}
