//! Hints, verdicts and their records.

use slidewise::{Notation, Options, PuzzleKind};
use slidewise_blocks::{Distance, Waste};

use crate::obvious::{Dice, Plain};
use crate::{engine, puzzle, tiles};

const CARS: &str = ". . B ./A A B ./. . . ./. . . .";

#[test]
fn a_hint_has_the_distance_after_every_move() {
    let mut compared = 0;
    for seed in 0..30 {
        let plain = Plain::random_blocks(PuzzleKind::RushHour, &mut Dice::new(seed));
        let Ok(Ok(hint)) = plain.puzzle().map(|puzzle| engine().hint(&puzzle, &Options::new()))
        else {
            continue;
        };
        let distance = |start| Plain { start, ..plain.clone() }.distance(usize::MAX).unwrap();
        let mut expected: Vec<Option<usize>> =
            plain.moves(&plain.start).into_iter().map(distance).collect();
        expected.sort_unstable();
        assert_eq!(
            Vec::from_iter(hint.choices.iter().map(|choice| choice.after.exact())),
            expected
        );
        assert!(hint.is_proven());
        if hint.solution.length > 0 {
            assert!(hint.choices[0].optimal && hint.opening().starts_with(&hint.choices[0].moves));
            compared += 1;
        }
    }
    assert!(compared > 5);
}

#[test]
fn a_verdict_names_the_first_waste_and_the_first_fault() {
    let (cars, options) = (puzzle(PuzzleKind::RushHour, CARS), Options::new());
    let grade = |text| engine().grade(&cars, text, Notation::Tile, &options);
    let best = grade("B+2 A+2");
    assert_eq!((best.solves, best.excess, best.first_waste), (true, Some(0), Waste::None));
    let long = grade("B+2 A+1 B+0");
    assert!(
        !long.solves
            && long.remaining == Some(1)
            && matches!(long.first_waste, Waste::At { turn: 1, .. })
    );
    let illegal = grade("B+1 A+2");
    assert_eq!((illegal.distance, illegal.length), (Distance::Exact(2), 1));
    assert!(illegal.rejection().unwrap().starts_with("move 2 is illegal"));
    assert!(engine().verify_text(&cars, "I give in", Notation::Tile, &options).is_err());
    assert!(
        engine()
            .grade(&tiles("1 2 #/3 0 4", "last"), "R", Notation::Tile, &options)
            .solves_if_flipped
    );
}

#[cfg(feature = "serde")]
#[test]
fn records_have_the_fields_of_ordinary_boards_and_the_puzzle() {
    use serde_json::{json, to_value};
    use slidewise_blocks::records::Subject;

    let (walls, options) = (tiles("1 2 #/3 0 4", "last"), Options::new());
    let answer = engine().solve(&walls, &options);
    let mut record =
        to_value(Subject::new(&walls).notation(Notation::Blank).solution(answer.as_ref())).unwrap();
    record["seconds"] = json!(0);
    let expected = json!({
        "board": "1 2 #/3 . 4", "goal": "last", "puzzle": "tiles", "solvable": true, "metric": "single",
        "notation": "blank", "length": 1, "lower_bound": 1, "optimal": true, "moves": "R", "nodes": 0, "seconds": 0,
    });
    assert_eq!(record, expected);

    let cars = puzzle(PuzzleKind::RushHour, CARS);
    let undecided = engine().solve(&cars, &options.time_limit(std::time::Duration::ZERO));
    let record = to_value(Subject::new(&cars).distance(undecided.as_ref())).unwrap();
    assert_eq!((&record["solvable"], &record["lower_bound"]), (&json!(null), &json!(1)));
}
