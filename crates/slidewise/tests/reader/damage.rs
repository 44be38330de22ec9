//! Any board in any form reads back, and one slip in it never gives another board.

use proptest::prelude::*;
use slidewise::{Board, Reader, Size};

use crate::config;

/// A board's cells as text, row by row. A slip changes one of them.
type Rows = Vec<Vec<String>>;

/// A way to write a board.
struct Form {
    /// The text of a tile's number.
    tile: fn(usize) -> String,
    write: fn(&Rows) -> String,
    /// Whether the rows cannot be told apart, so that only a square can be written.
    is_flat: bool,
    most_cells: usize,
}

fn join(rows: &Rows, between_tiles: &str, between_rows: &str) -> String {
    rows.iter().map(|row| row.join(between_tiles)).collect::<Vec<_>>().join(between_rows)
}

fn with_coordinates(rows: &Rows) -> String {
    let rule = format!("  +{}+", "-".repeat(3 * rows[0].len() + 1));
    let lines =
        rows.iter().zip(1..).map(|(row, number)| format!("{number} | {} |\n", row.join(" ")));
    format!("{rule}\n{}{rule}", lines.collect::<String>())
}

fn forms() -> Vec<Form> {
    let number: fn(usize) -> String = |tile| tile.to_string();
    let gap: fn(usize) -> String = |tile| if tile == 0 { "  ".into() } else { format!("{tile:2}") };
    let hex: fn(usize) -> String =
        |tile| char::from_digit(tile as u32, 36).unwrap().to_ascii_uppercase().into();
    let letter: fn(usize) -> String =
        |tile| if tile == 0 { ".".into() } else { char::from(b'a' - 1 + tile as u8).into() };
    let rows = |tile, most_cells, write| Form { tile, write, is_flat: false, most_cells };
    let flat = |tile, most_cells, write| Form { tile, write, is_flat: true, most_cells };
    vec![
        rows(number, 36, |rows| join(rows, " ", "\n")),
        rows(number, 36, |rows| join(rows, " ", "/")),
        rows(number, 36, |rows| join(rows, ",", "\r\n") + "\r\nEND"),
        rows(number, 36, |rows| join(rows, "-", "\n")),
        rows(number, 36, |rows| format!("board = [[{}]]", join(rows, ", ", "],\n  ["))),
        rows(number, 36, |rows| format!("Start:\n| **{}** |", join(rows, "** | **", "** |\n| **"))),
        rows(number, 36, |rows| format!("{{\"id\":7,\"state\":[[{}]]}}", join(rows, ",", "],["))),
        rows(number, 36, |rows| format!("#v=1&board={}", join(rows, ",", "/"))),
        rows(number, 36, |rows| format!("7\t{}\t52", join(rows, " ", "/"))),
        rows(number, 9, |rows| join(rows, "", "\n")),
        rows(number, 9, |rows| join(rows, "", " ")),
        rows(gap, 36, |rows| join(rows, " ", "\n")),
        rows(gap, 36, with_coordinates),
        rows(hex, 25, |rows| join(rows, " ", "\n")),
        rows(hex, 16, |rows| join(rows, "", "/")),
        rows(letter, 25, |rows| join(rows, " ", "/")),
        flat(number, 36, |rows| join(rows, " ", " ")),
        flat(number, 36, |rows| format!("{}\n{}", rows.len(), join(rows, "\n", "\n"))),
        flat(number, 36, |rows| format!("99  {}  52", join(rows, " ", " "))),
        flat(number, 36, |rows| format!("easy,{},0.5", join(rows, ",", ","))),
        flat(|tile| format!("{tile:02}"), 36, |rows| join(rows, "", "")),
        flat(hex, 25, |rows| join(rows, "", "")),
        flat(letter, 25, |rows| join(rows, "", "")),
    ]
}

/// Boards of 3 to 6 a side. Half are a few swaps from a goal, and so hold smaller boards.
fn boards() -> impl Strategy<Value = Board> {
    (3..=6_usize, 3..=6_usize, any::<bool>()).prop_flat_map(|(width, height, is_square)| {
        let size = Size::new(width, if is_square { width } else { height }).unwrap();
        let numbers: Vec<_> = (0..size.cells() as u16).collect();
        let near = (Just(numbers.clone()), 0..size.cells(), 0..size.cells()).prop_map(
            |(mut numbers, blank, cell)| {
                numbers[..=blank].rotate_left(1);
                numbers.swap(cell, cell / 2);
                numbers
            },
        );
        prop_oneof![Just(numbers).prop_shuffle(), near]
            .prop_map(move |numbers| Board::new(size, numbers).unwrap())
    })
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_slip_gives_an_error_or_the_same_board(board in boards(), cell in 0..36_usize, typed in 0..36_usize) {
        let (size, cells) = (board.size(), board.size().cells());
        let (row, column) = (cell % cells / size.width(), cell % cells % size.width());
        let fits = |form: &Form| cells <= form.most_cells && (!form.is_flat || size.width() == size.height());
        for form in forms().into_iter().filter(fits) {
            let rows: Rows = board.rows().map(|row| row.iter().map(|tile| (form.tile)(tile.number().into())).collect()).collect();
            let text = (form.write)(&rows);
            prop_assert_eq!(text.parse(), Ok(board.clone()), "{}", text);
            let tile = rows[row][column].clone();
            for slip in [vec![], vec![tile.clone(), tile], vec![(form.tile)(typed % (cells + 2))]] {
                let mut damaged = rows.clone();
                damaged[row].splice(column..=column, slip.clone());
                let text = (form.write)(&damaged);
                for entry in Reader::new(text.as_bytes()).flatten() {
                    // One tile a line may be left as a valid column.
                    prop_assert!(entry.board == board || entry.board.size().width() == 1, "{}\nread as {}", text, entry.board);
                }
            }
        }
    }
}
