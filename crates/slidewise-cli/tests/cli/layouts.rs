//! Walls, Klotski and Rush Hour in every command that takes them.

use crate::{EIGHT, Sandbox, answer, object, objects, run};

const KLOTSKI: &str = "B A A C/B A A C/D F F E/D G H E/I . . J";
const RUSH_HOUR: &str = "ooBoooooBoCoAABoCoooooCoDDoooooooooo";
const RING: &str = "1 2 3 4/5 # # 6/7 8 0 9";

#[test]
fn kinds_mix_in_one_input_and_keep_their_places() {
    let input = [KLOTSKI, EIGHT, RING, "2 1 3 4/5 # # 6/7 8 9 0"].join("\n");
    assert_eq!(answer("", &input), "81\n3\n1\n-1\n");
    assert_eq!(answer("--metric single", &input), "116\n3\n1\n-1\n");
    let checks = answer("check", &input);
    assert!(checks.starts_with("solvable\nsolvable\nsolvable\nunsolvable: "), "{checks}");
}

#[test]
fn a_solution_passes_through_apply_and_hint_agrees_with_it() {
    for board in [KLOTSKI, RUSH_HOUR, RING] {
        let solution = object("solve --steps", board);
        let (moves, steps) =
            (solution["moves"].as_str().unwrap(), solution["steps"].as_array().unwrap());
        assert_eq!(solution["length"], steps.len() - 1);
        let end = object(&format!("apply --moves '{moves}'"), board);
        assert_eq!((&end["solved"], &end["board"]), (&true.into(), steps.last().unwrap()));
        let undone =
            object(&format!("apply --invert --moves '{moves}'"), end["board"].as_str().unwrap());
        assert_eq!(undone["board"], steps[0]);
        assert_eq!(object("hint", board)["distance"], solution["length"]);
    }
}

#[test]
fn runs_are_counted_among_walls() {
    let board = "1 2 3 4/5 # # 6/7 0 8 9";
    assert_eq!(object("solve", board)["moves"], "LL");
    assert_eq!(object("solve --runs", board)["moves"], "L2");
    assert!(answer("solve --runs", board).ends_with("\nL2\n"));
}

#[test]
fn moves_that_cannot_end_at_a_layout_are_not_undone() {
    for (board, moves) in [(KLOTSKI, "A:D"), (RING, "U")] {
        let ran = run(&format!("apply --invert --moves {moves}"), board);
        assert!(ran.status == 2 && ran.err.contains("cannot end at this board"), "{ran:?}");
    }
}

#[test]
fn levels_and_shuffles_have_the_distances_that_they_state() {
    for source in ["--puzzle rush-hour".into(), format!("'{KLOTSKI}'"), format!("'{RING}'")] {
        let made = answer(&format!("scramble {source} -c 3 -d 4-6 --distinct --seed 1 --json"), "");
        let stated: Vec<_> =
            objects(&made).iter().map(|level| format!("{}\n", level["distance"])).collect();
        assert_eq!((stated.len(), answer("", &made)), (3, stated.concat()));
    }
}

#[test]
fn a_block_is_drawn_as_one_piece() {
    let svg = answer("render --solve", KLOTSKI);
    assert_eq!(svg.matches("</text>").count(), 10);
    assert!(svg.contains(r#"width="192" height="192""#) && svg.contains("<animateTransform"));
    assert_eq!(Sandbox::new().run("render --solve -o cars.gif", RUSH_HOUR).status, 0);
}

#[test]
fn other_commands_and_options_refuse_in_words() {
    for args in [
        "teach",
        "bounds",
        "compare",
        "shorten --moves U",
        "solve --all",
        "solve --report",
        "hint --teach",
    ] {
        let ran = run(args, KLOTSKI);
        assert!(ran.status == 2 && ran.err.contains("Klotski"), "{args}: {ran:?}");
    }
    assert!(run("--metric multi", KLOTSKI).err.contains("--metric"));
}

#[test]
fn a_toy_with_a_spare_slot_is_told_the_goal_that_it_reaches() {
    let ran = run("", "0 # # #/1 2 3 4/5 6 7 8");
    assert!(ran.out == "-1\n" && ran.err.contains("--goal first"), "{ran:?}");
}
