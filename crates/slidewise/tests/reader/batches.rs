//! Random batches come back whole from each form, and a slip in one invents no board.

use proptest::prelude::*;
use slidewise::{Board, Reader, Size};

use crate::{Trickle, config, join, read, read_with};

/// Fields that are valid in a table or in JSON, but awkward.
const REMARKS: [&str; 9] =
    ["#2", "Korf #2", "hard :(", "5\" wide", "Korf’s", "two\nlines", "goal", "1 2 3", "a,b;c"];

/// The text before the boards, each board with its number from 1, and the text after them.
type Form = (&'static str, fn(&Board, usize) -> String, &'static str);

fn rows(board: &Board) -> String {
    join(board, "0", " ", "\n") + "\n"
}

fn flat(board: &Board, between: &str) -> String {
    join(board, "0", between, between)
}

fn nested(board: &Board) -> String {
    format!("[[{}]]", join(board, "0", ", ", "], ["))
}

fn quoted_remark(number: usize) -> String {
    format!("\"{}\"", REMARKS[number % REMARKS.len()].replace('"', "\"\""))
}

fn object(board: &Board, number: usize) -> String {
    let name = serde_json::to_string(REMARKS[number % REMARKS.len()]).unwrap();
    format!(r#"{{"name": {name}, "board": {}, "meta": "seed_12345", "score": NaN}}"#, nested(board))
}

const FORMS: [Form; 16] = [
    ("", |board, _| rows(board), ""),
    ("", |board, _| rows(board) + "\n", ""),
    ("", |board, _| format!("{}\n{}", board.size().width(), rows(board)), "0\n"),
    ("", |board, number| format!("Puzzle {number}:\n{}", rows(board)), "END\n"),
    ("", |board, _| board.grid().to_string() + "\n", ""),
    ("", |board, _| format!("{board}\r\n"), ""),
    ("", |board, _| flat(board, " ") + "\n", ""),
    ("", |board, _| format!("({}){}\n", board.size(), flat(board, " ")), ""),
    ("", |board, number| format!("b{number} = Board::new({});\n", nested(board)), ""),
    ("", |board, number| format!("{number}\t{board}\n"), ""),
    ("", |board, number| format!("{} {} {}\n", number + 100, flat(board, " "), number + 50), ""),
    (
        "name,board,remark\n",
        |board, number| {
            format!("{},{board},{}\n", quoted_remark(number), quoted_remark(number + 4))
        },
        "Total,,\n",
    ),
    ("name;board\n", |board, number| format!("{};{}\n", quoted_remark(number), nested(board)), ""),
    ("", |board, number| object(board, number) + "\n", ""),
    ("[\n", |board, number| object(board, number) + ",\n", "]"),
    ("[", |board, _| nested(board) + ", ", "]"),
];

fn batches() -> impl Strategy<Value = Vec<Board>> {
    (3..=5_usize).prop_flat_map(|side| {
        let numbers = Just((0..(side * side) as u16).collect::<Vec<_>>()).prop_shuffle();
        let board = move |numbers| Board::new(Size::new(side, side).unwrap(), numbers).unwrap();
        prop::collection::vec(numbers.prop_map(board), 3..24)
    })
}

fn write((head, each, tail): Form, boards: &[Board]) -> String {
    let body: String = boards.iter().zip(1..).map(|(board, number)| each(board, number)).collect();
    [head, &body, tail].concat()
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn a_batch_comes_back_whole_however_it_arrives(boards in batches()) {
        let expected: Vec<_> = boards.iter().map(Board::to_string).collect();
        for form in FORMS {
            let text = write(form, &boards);
            prop_assert_eq!(&read(&text), &expected, "{}", text);
            prop_assert_eq!(&read_with(Trickle(text.as_bytes()), Default::default()), &expected, "{}", text);
        }
    }

    #[test]
    fn a_slip_in_a_batch_invents_no_board(boards in batches(), place: prop::sample::Index, slip in 0..4) {
        for form in FORMS {
            let text = write(form, &boards);
            let mut pieces: Vec<_> = match slip {
                0 | 1 => text.split_inclusive('\n').collect(),
                _ => text.split_inclusive([' ', '\n']).collect(),
            };
            let at = place.index(pieces.len());
            match slip % 2 {
                0 => drop(pieces.remove(at)),
                _ => pieces.insert(at, pieces[at]),
            }
            let text = pieces.concat();
            for entry in Reader::new(text.as_bytes()).flatten() {
                // What is left of a board that lost a row may be a sound, smaller one as written.
                let is_rest = slip == 0 && entry.board.size().height() < entry.board.size().width();
                prop_assert!(is_rest || boards.contains(&entry.board), "{}\nread as {}", text, entry.board);
            }
        }
    }
}

#[test]
fn a_first_column_that_counts_down_is_no_coordinate() {
    let digits = "748 610 523 476 125 803 381 207 654 360 721 854 306 725 418";
    let boards: Vec<_> = read(&digits.replace(' ', "\n"))
        .concat()
        .matches(char::is_numeric)
        .map(String::from)
        .collect();
    assert_eq!(boards.concat(), digits.replace(' ', ""));
}

#[test]
fn rows_of_two_boards_make_no_third() {
    // The second board has lost its last row, and the first row of the third has the same tiles.
    let text = "103\n425\n786\n283\n104\n567\n801\n324\n123\n456\n780\n867\n254\n301\n";
    let found = read(text);
    assert!(!found.contains(&"2 8 3/1 0 4/5 6 7".into()), "{found:?}");
    assert_eq!(found[0], "1 0 3/4 2 5/7 8 6");
    assert_eq!(found[found.len() - 2..], ["1 2 3/4 5 6/7 8 0", "8 6 7/2 5 4/3 0 1"]);
}

#[test]
fn a_list_of_any_length_is_answered_as_it_comes() {
    let endless = std::io::Read::chain(&b"["[..], Repeat(b"[[1, 0], [3, 2]], ", 0));
    assert_eq!(Reader::new(endless).take(20_000).flatten().count(), 20_000);
}

/// A text over and over.
struct Repeat(&'static [u8], usize);

impl std::io::Read for Repeat {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        for byte in buffer.iter_mut() {
            (*byte, self.1) = (self.0[self.1], (self.1 + 1) % self.0.len());
        }
        Ok(buffer.len())
    }
}
