//! Walls, several blanks, Klotski and Rush Hour.

use slidewise::{AnyEntry, LayoutGoal, Note, PuzzleKind, ReadOptions};

const KLOTSKI: &str = "B A A C/B A A C/D E E F/D G H F/I . . J";
const RUSH_HOUR: &str = ". . B . . #/. . B . C ./A A B . C ./. . . . C ./D D . . . ./. . . . . .";

/// The kind, the start and any goal of a layout.
fn layout(text: &str, options: &ReadOptions) -> Option<String> {
    let AnyEntry::Layout(entry) = options.read_any(text).ok()? else { return None };
    let goal = match entry.puzzle.goal {
        LayoutGoal::Usual => String::new(),
        LayoutGoal::Given(goal) => format!(" to {goal}"),
        named => format!(" to {named:?}"),
    };
    Some(format!("{} {}{goal}", entry.puzzle.kind, entry.puzzle.start))
}

#[test]
fn each_family_is_known_by_its_looks_in_every_format() {
    for (text, kind, start) in [
        (KLOTSKI, "klotski", KLOTSKI),
        ("^11^/v11v/^<>^/v22v/2..2", "klotski", KLOTSKI),
        ("ooBooxooBoCoAABoCoooooCoDDoooooooooo", "rush-hour", RUSH_HOUR),
        (RUSH_HOUR, "rush-hour", RUSH_HOUR),
        ("1 2 3/4 # 5/6 0 7", "tiles", "1 2 3/4 # 5/6 . 7"),
        ("# 1 2/3 4 #/# 0 5", "tiles", "# 1 2/3 4 #/# . 5"),
        ("4,3,12345=709AB8", "tiles", "1 2 3 4/5 # 7 ./9 10 11 8"),
    ] {
        let rows = text.replace('/', "\n");
        for text in
            [text.into(), rows, format!("id;board\n1;{text}"), format!(r#"{{"board":"{text}"}}"#)]
        {
            assert_eq!(
                layout(&text, &ReadOptions::new()),
                Some(format!("{kind} {start}")),
                "{text}"
            );
        }
    }
}

#[test]
fn a_typo_makes_no_other_puzzle() {
    for text in [
        "1 0 #/4 2 5/7 8 6",
        "1 2 3/4 # 6/7 8 0",
        "1 # 3/4 2 5/7 8 6",
        "1 0 3/4 0 5/7 2 6",
        "A A B/. A C/. . .",
    ] {
        assert!(ReadOptions::new().read_any(text).is_err(), "{text}");
    }
}

#[test]
fn the_rules_and_the_goal_come_from_the_options_or_the_input() {
    let (plain, tiles) = (ReadOptions::new(), ReadOptions::new().puzzle(PuzzleKind::Tiles));
    let blocks = ReadOptions::new().puzzle(PuzzleKind::Blocks).with_goal_text("? ?/A A").unwrap();
    let walls = ReadOptions::new().with_goal_text("1 #/3 0").unwrap();
    for (text, options, puzzle) in [
        ("2 1/0 0", &tiles, "tiles 2 1/. ."),
        ("A A/. .", &blocks, "blocks A A/. . to ? ?/A A"),
        ("1 #/0 3", &walls, "tiles 1 #/. 3 to 1 #/3 ."),
        ("Start:\n1 #\n0 2\nGoal:\n1 #\n2 0", &plain, "tiles 1 #/. 2 to 1 #/2 ."),
        (
            r#"{"puzzle":"tiles","board":[[1,null],[null,2]],"goal":"first"}"#,
            &plain,
            "tiles 1 ./. 2 to First",
        ),
    ] {
        assert_eq!(layout(text, options).as_deref(), Some(puzzle), "{text}");
    }
    assert!(matches!(tiles.read_any("1 0/3 2"), Ok(AnyEntry::Board(_))));
    assert!(walls.read_any("1 0/3 2").is_err());
}

#[test]
fn x_stays_a_tile_whichever_tile_a_wall_replaces() {
    for wall in 0..35 {
        let mut tiles: Vec<_> = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0".chars().collect();
        tiles[wall] = '=';
        let line = format!("6,6,{}", String::from_iter(tiles));
        let entry = slidewise::ReadOptions::new().read_any(&line);
        let Ok(slidewise::AnyEntry::Layout(entry)) = entry else { panic!("{line}: {entry:?}") };
        let empty = entry.puzzle.start.squares.iter().filter(|it| **it == slidewise::Square::Empty);
        assert_eq!(empty.count(), 1, "{line}");
    }
}

#[test]
fn a_wall_that_may_be_the_highest_tile_is_noted() {
    let note = |text: &str, options: ReadOptions| match options.read_any(text) {
        Ok(AnyEntry::Layout(entry)) => entry.note,
        other => panic!("{text}: {other:?}"),
    };
    let (plain, slip) = (ReadOptions::new, "1 2 3/4 5 6/7 0 #");
    assert_eq!(note(slip, plain()), Some(Note::Wall));
    assert_eq!(note(slip, plain().with_goal_text("first").unwrap()), Some(Note::Wall));
    assert_eq!(note(slip, plain().puzzle(PuzzleKind::Tiles)), None);
    assert_eq!(note(slip, plain().with_goal_text("1 2 3/4 5 6/0 7 #").unwrap()), None);
    assert_eq!(note("1 2 3/4 5 6/0 # #", plain()), None);
    assert_eq!(note("4,3,12345=709AB8", plain()), None);
}
