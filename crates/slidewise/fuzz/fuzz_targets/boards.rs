//! Any bytes get an answer, and any board that is read can be written and read back.

#![no_main]

use slidewise::{Format, Goal, PuzzleKind, ReadOptions, Reader};

/// The options that the first byte of an input chooses.
fn options(choice: u8) -> ReadOptions {
    let options = ReadOptions::new().pairs(choice & 1 > 0).terminal(choice & 2 > 0);
    let goal = |text| ReadOptions::new().read_goal(text).unwrap();
    match choice >> 2 {
        1 => options.size("3".parse().unwrap()),
        2 => options.size("3x2".parse().unwrap()),
        3 => options.blank("3"),
        4 => options.blank("#"),
        5 => options.columns("2-10".parse().unwrap()),
        6 => options.columns("b".parse().unwrap()),
        7 => options.goal(goal("a b/cd 0")),
        8 => options.goal(goal("1 1/? ?")),
        9 => options.format(Format::Json),
        10 => options.format(Format::Table),
        11 => options.format(Format::Text),
        12 => options.goal_column("b"),
        13 => options.puzzle(PuzzleKind::Blocks),
        _ => options,
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let entries: Vec<_> = Reader::with(bytes, options(choice)).collect();
    assert!(!entries.is_empty());
    for entry in entries.into_iter().flatten() {
        let mut options = ReadOptions::new();
        let is_sized = |goal: &Goal| goal.board(entry.board.size()).is_ok();
        options.goal = entry.goal.filter(is_sized).map(|goal| goal.to_string().parse().unwrap());
        assert_eq!(options.read_one(&entry.board.to_string()).unwrap().board, entry.board);
    }
    _ = options(choice).read_goal(&String::from_utf8_lossy(bytes));
});
