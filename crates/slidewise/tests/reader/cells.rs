//! Cells that a program has told apart, and text that states its rows, are taken as they stand.

use proptest::prelude::*;
use slidewise::{AnyEntry, ReadOptions};

use crate::config;

/// A width, a board whose labels may repeat, and a goal with the same labels and some `?`.
fn puzzles() -> impl Strategy<Value = (usize, Vec<String>, Vec<String>)> {
    (2..=4_usize, 2..=3_usize).prop_flat_map(|(width, height)| {
        let count = width * height;
        let labels = prop::collection::vec(1..count, count - 1);
        let labels = prop_oneof![labels, Just((1..count).collect())];
        let cells =
            labels.prop_map(|labels| labels.iter().chain(&[0]).map(usize::to_string).collect());
        (cells, 0..3_usize).prop_flat_map(move |(cells, free): (Vec<_>, _)| {
            let mut goal = cells.clone();
            goal[..free].fill("?".into());
            (Just(width), Just(cells).prop_shuffle(), Just(goal).prop_shuffle())
        })
    })
}

fn with_slashes(cells: &[String], width: usize) -> String {
    cells.chunks(width).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn rows_keep_their_shape_and_their_labels((width, cells, goal) in puzzles()) {
        let options = ReadOptions::new().with_goal_cells(&goal, Some(width))?;
        let entry = options.read_cells(&cells, Some(width)).and_then(AnyEntry::into_board)?;
        let [board, goal] = [&cells, &goal].map(|cells| with_slashes(cells, width));
        prop_assert_eq!(&format!("{:#}", entry.board), &board);
        prop_assert_eq!(&format!("{:#}", entry.goal.as_ref().unwrap()), &goal);

        for size in [String::new(), format!("{}:", entry.board.size())] {
            let options = ReadOptions::new().with_goal_text(&format!("{size}{goal}"))?;
            prop_assert_eq!(&options.read_one(&format!("{size}{board}"))?, &entry);
        }
    }
}
