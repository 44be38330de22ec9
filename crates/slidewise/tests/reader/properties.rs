//! Random boards read back, and random bytes get an answer.

use proptest::prelude::*;
use slidewise::{Board, Notation, ReadOptions, Size};

use crate::{EIGHT, Trickle, boards, config, join, read, read_with};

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
