//! The fields of JSON objects and of rows, and what only a language could settle.

use slidewise::{Format, Goal, Note, ReadErrorKind, ReadOptions, Reader, Remedy};

use crate::{EIGHT, FIVE, FLAT, puzzles};

const OTHER: &str = "1 2 3/8 0 4/7 6 5";
const PAIR: &str = "1 0 3/4 2 5/7 8 6 to 1 2 3/8 0 4/7 6 5";

fn read(text: &str) -> Vec<String> {
    puzzles(text, ReadOptions::new())
}

#[test]
fn a_second_board_in_a_record_needs_its_name() {
    for text in [
        format!(r#"{{"board":"{EIGHT}","end":"{OTHER}"}}"#),
        r#"{"start":[[1,0,3],[4,2,5],[7,8,6]],"end":"123804765"}"#.into(),
        format!("start,end\n{EIGHT},{OTHER}\n"),
    ] {
        let error = ReadOptions::new().read_one(&text).unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::Ambiguous);
        assert_eq!(error.remedy(), Some(&Remedy::GoalColumn("end".into())));
        assert_eq!(error.other_remedy(), Some(&Remedy::UsualGoal));
        assert_eq!(puzzles(&text, ReadOptions::new().goal_column("end")), [PAIR]);
        assert_eq!(
            puzzles(&text, ReadOptions::new().goal(Goal::Last)),
            [format!("{EIGHT} to last")]
        );
    }
}

#[test]
fn nested_values_and_quantities_are_no_goal() {
    for other in [
        format!(r#""response":{{"goal":"{OTHER}"}}"#),
        format!(r#""steps":[{{"target":"{OTHER}"}}]"#),
        r#""meta":"seed_12345""#.into(),
        r#""nodes":123804765,"goal_distance":3"#.into(),
    ] {
        assert_eq!(read(&format!(r#"{{"board":"{EIGHT}",{other}}}"#)), [EIGHT], "{other}");
    }
}

#[test]
fn two_boards_with_other_names_may_be_a_start_and_its_goal() {
    for (first, second) in
        [("src =", "dst ="), ("Estado inicial:\n", "Estado final:\n"), ("# 初始\n", "# 目标\n")]
    {
        let text = format!("{first} {FLAT}\n{second} {OTHER}\n");
        let found = read(&text);
        assert!(found.len() == 1 && found[0].ends_with("or two boards [pairs ]"), "{found:?}");
        assert_eq!(puzzles(&text, ReadOptions::new().pairs(true)), [PAIR]);
        assert_eq!(puzzles(&text, ReadOptions::new().goal(Goal::Last)).len(), 2);
        assert_eq!(read(&format!("{text}{first} {FLAT}")), [EIGHT, OTHER, EIGHT]);
        assert_eq!(read(&text.repeat(3)), found);
        assert_eq!(puzzles(&text.repeat(3), ReadOptions::new().pairs(true)), [PAIR; 3]);
    }
    for text in [
        "src = 103425786\ndst = 123804765",
        "Two boards\nsrc 103425786\ndst 123804765",
        "src,103425786\ndst,123804765",
        "Start:\n103425786\n\n123804765",
        "solve([[1,0,3],[4,2,5],[7,8,6]], [[1,2,3],[8,0,4],[7,6,5]])",
    ] {
        assert!(matches!(&read(text)[..], [error] if error.ends_with("[pairs ]")), "{text}");
        assert_eq!(puzzles(text, ReadOptions::new().pairs(true)), [PAIR], "{text}");
    }
    assert_eq!(read("Sample one\nStart: 103425786\nGoal: 123804765"), [PAIR]);
    assert_eq!(read(&format!("b1 = {FLAT}\nb2 = {OTHER}")), [EIGHT, OTHER]);
    assert_eq!(read(&format!("goal = {OTHER}\nnot_goal = {FLAT}")), [PAIR]);
}

#[test]
fn what_is_said_of_the_sides_or_the_blank_is_not_overlooked() {
    let list = format!("tiles = {:?}", (0..16).collect::<Vec<_>>());
    for sides in
        ["width = 8\nheight = 2", "int rows = 2, cols = 8;", "# NUM_ROWS: 2\n# NUM_COLS: 8"]
    {
        let found = read(&format!("{sides}\n{list}"));
        assert!(matches!(&found[..], [error] if error.ends_with("[size 8x2]")), "{found:?}");
    }
    assert_eq!(read(&format!("WIDTH = 800\nHEIGHT = 600\ntiles = [{FLAT}]")), [EIGHT]);
    for sides in
        [r#""width":3,"height":2,"h":5"#, r#""w":2,"h":3,"cols":3,"rows":2"#, r#""w":3,"h":2"#]
    {
        assert_eq!(read(&format!(r#"{{"board":[4,1,2,5,0,3],{sides}}}"#)), [FIVE], "{sides}");
    }
    assert_eq!(read(&format!(r#"{{"board":"{FLAT}","width":3,"h":2}}"#)), [EIGHT]);

    let with_blank = |blank| read(&format!(r#"{{"board":"{EIGHT}","blank":{blank}}}"#));
    for number_or_place in [0, 1, 2] {
        assert_eq!(with_blank(number_or_place), [EIGHT]);
    }
    assert!(with_blank(8)[0].ends_with("[blank 8]"));
}

#[test]
fn the_fields_of_any_record_are_kept_as_strict_json() {
    let mut options = ReadOptions::new();
    options.keep_json = true;
    for (text, json) in [
        (
            r#"{"board":"1 0/3 2","a":"\ud800","b":NaN}"#,
            r#"{"board":"1 0/3 2","a":"\ud800","b":null}"#,
        ),
        (
            r"{'board':((np.int64(1),0),(3,2)),'a':'Korf\'s (1)','b':True,}",
            r#"{"board":[[1,0],[3,2]],"a":"Korf's (1)","b":true}"#,
        ),
        (
            "id,board,moves\n,,count\n#2,1 0/3 2,\"U\nL\"\n",
            r##"{"id":"#2","board":"1 0/3 2","moves":"U\nL"}"##,
        ),
    ] {
        let entry = options.read_one(text).unwrap();
        assert_eq!(
            (entry.board.to_string(), entry.json.as_deref()),
            ("1 0/3 2".into(), Some(json))
        );
    }
}

#[test]
fn a_broken_record_costs_one_answer() {
    let good = format!(r#"{{"board":"{EIGHT}"}}"#);
    for bad in
        [r#"{"board":[[1,0,3],"#, r#"{"board":"1 0"#, r#"{"board":1 0}"#, "oops", r#"{"id":3}"#]
    {
        assert_eq!(
            crate::marks(&format!("{bad}\n{good}\n{bad}\n{good}\n"))[1..],
            [EIGHT, "?", EIGHT][usize::from(bad == "oops")..],
            "{bad}"
        );
    }
    assert_eq!(
        read(&format!("id,board\n1,{EIGHT}\n2,\n"))[1],
        "line 3: there is no board in \"board\""
    );
    assert_eq!(
        read(&format!("id,board\n1,{EIGHT}\n\"2,{EIGHT}\n"))[1],
        "line 3: a quote in this row is never closed"
    );
}

#[test]
fn the_fast_path_for_lists_agrees_with_the_general_one() {
    for list in [
        "[[1, 0], [3, 2]]",
        "[1,0,3,2]",
        "[[1,0,3,2]]",
        "[[1,0],[3],[2]]",
        "[[1],[0],[3],[2]]",
        "[4,1,2,5,0,3]",
    ] {
        // A space after a bracket sends a list down the general path.
        let [fast, general] =
            [list, &list.replace('[', "[ ")].map(|list| read(&format!(r#"{{"board":{list}}}"#)));
        assert_eq!(fast, general, "{list}");
    }
}

#[test]
fn the_format_can_be_given() {
    let text = format!("7 {FLAT} 3\n8 {FLAT} 3\n");
    assert_eq!(puzzles(&text, ReadOptions::new().format(Format::Table)), [EIGHT; 2]);
    assert!(
        Reader::with(text.as_bytes(), ReadOptions::new().format(Format::Text))
            .all(|it| it.is_err())
    );
    assert!(ReadOptions::new().format(Format::Json).read_one("id,board\n1,103425786").is_err());
}

#[test]
fn a_lone_number_beside_a_board_may_be_one_of_its_tiles() {
    for text in ["1 2 3/4 5 6/7 8 0 9", "7 1 0 3 4 2 5 7 8 6 52"] {
        let error = ReadOptions::new().read_one(text).unwrap_err();
        assert!(matches!(error.remedy(), Some(Remedy::Columns(_))), "{error}");
        assert!(Reader::new(format!("{text}\n{text}").as_bytes()).all(|it| it.is_ok()));
    }
}

#[test]
fn the_highest_tile_is_the_blank_only_where_no_row_can_be_missing() {
    assert_eq!(read("3 1 2\n4 5 6"), ["line 1: there is no blank [blank 6]"]);
    for (text, blank) in [("3x2:3,1,2,4,5,6", 6), ("2 3\n3 1 2\n4 5 6", 6), ("193425786", 9)] {
        assert_eq!(
            ReadOptions::new().read_one(text).unwrap().note,
            Some(Note::HighestIsBlank(blank))
        );
    }
    assert_eq!(read("ABCDE/FGHIJ/KLMNO/PQRST/UVWXY"), ["line 1: there is no blank [blank ]"]);
    assert!(
        read("RATE/YOUR/MIND/PLA_")[0].ends_with("need a goal that puts them in order [goal ]")
    );
}

#[test]
fn a_damaged_goal_is_not_overlooked() {
    for text in [
        format!("board,target\n{EIGHT},{OTHER}\n{EIGHT},1238"),
        format!("{{'board':'{EIGHT}','target':'{OTHER}'}}\n{{'board':'{EIGHT}','target':'oops'}}"),
        format!("board,goal_state\n{EIGHT},oops"),
        format!(r#"{{"board":"{EIGHT}","goal":{{"tiles":"{OTHER}"}}}}"#),
    ] {
        assert!(read(&text).last().unwrap().contains("goal"), "{text}");
    }
    let text = "1 103425786 123804765\n2 103425786 103425786 123804765";
    let found = puzzles(text, ReadOptions::new().pairs(true));
    assert!(found[0] == PAIR && found[1].contains("may both be the goal"), "{found:?}");
}

#[test]
fn tables_are_read_as_programs_save_them() {
    for text in [
        "id,board\n1,103425786.0\n",
        "id,board\n1,=\"103425786\"\n",
        "| id | board |\n|-|-|\n| 1 | `103425786` |\n(1 rows)\n",
        "id,board,time\n1,103425786,0.1\nGrand Total,,0.1\n",
        "id,start,state\n1,2024-01-01 12:30:00,103425786\n",
        r#"{"start":"2024-01-01T12:30:00","state":"103425786"}"#,
    ] {
        assert_eq!(read(text), [EIGHT], "{text}");
    }
    assert_eq!(read("id,board\n1,1032\n2,1230"), ["1 0/3 2", "1 2/3 0"]);
    let dated = "id,start,state\n1,2024-01-01 12:30:00,10342578\n2,2024-01-01 12:45:00,103425786";
    assert_eq!(crate::marks(dated), ["?", EIGHT]);
}
