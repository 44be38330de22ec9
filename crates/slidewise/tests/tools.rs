//! Hints, verdicts, scrambles and pictures, against an obvious search.

mod obvious;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::time::Duration;

use obvious::{METRICS, distances, pushes, size, solver};
use slidewise::Move::{Down, Left, Right, Up};
use slidewise::{
    Board, Distance, Error, Goal, Metric, Move, Notation, Options, Rejection, ScrambleError,
    Scrambles, Tile, Waste,
};

fn numbers(board: &Board) -> Vec<u16> {
    board.tiles().iter().copied().map(Tile::number).collect()
}

fn scramble(width: usize, height: usize, seed: u64) -> Board {
    Scrambles::new(size(width, height), &Goal::Last, seed).unwrap().next().unwrap()
}

/// Seeded moves that are legal on `board`.
fn wander(board: &Board, length: usize, seed: u64) -> Vec<Move> {
    let dice = Scrambles::new(size(4, 2), &Goal::Last, seed).unwrap();
    let (steps, mut board) = (dice.map(|die| Move::ALL[die.blank().index() % 4]), board.clone());
    steps.filter(|&step| board.slide(step).is_some()).take(length).collect()
}

#[test]
fn a_seed_gives_the_same_scrambles_for_good() {
    let first = |width, height, seed| {
        let boards = Scrambles::new(size(width, height), &Goal::Last, seed).unwrap();
        boards.take(3).map(|board| numbers(&board)).collect::<Vec<_>>()
    };
    assert_eq!(
        first(3, 3, 0),
        [[4, 7, 6, 3, 2, 1, 8, 0, 5], [4, 8, 2, 0, 3, 5, 6, 7, 1], [6, 8, 0, 2, 1, 4, 3, 7, 5]]
    );
    assert_eq!(
        first(4, 4, 2024),
        [
            [2, 10, 5, 3, 11, 0, 1, 15, 7, 4, 13, 8, 6, 12, 14, 9],
            [13, 4, 10, 8, 12, 11, 15, 14, 5, 2, 9, 7, 0, 3, 6, 1],
            [11, 0, 13, 12, 7, 10, 4, 1, 5, 6, 14, 2, 9, 15, 8, 3]
        ]
    );
    assert_eq!(first(5, 1, 7), [[0, 1, 2, 3, 4], [0, 1, 2, 3, 4], [1, 2, 3, 0, 4]]);
}

#[test]
fn scrambles_are_uniform_over_the_solvable_boards_but_the_goal() {
    for (width, height) in [(2, 1), (1, 6), (2, 2), (3, 2), (2, 3)] {
        for goal in [Goal::Last, Goal::First, scramble(width, height, 1).into()] {
            let mut expected = distances(&goal.board(size(width, height)).unwrap(), Metric::Single);
            expected.retain(|_, distance| *distance > 0);
            let mut counts = HashMap::new();
            for board in
                Scrambles::new(size(width, height), &goal, 2).unwrap().take(100 * expected.len())
            {
                *counts.entry(board).or_insert(0.0) += 1.0;
            }
            assert_eq!(counts.keys().collect::<HashSet<_>>(), expected.keys().collect());
            let chi_square: f64 = counts.values().map(|n: &f64| (n - 100.0).powi(2) / 100.0).sum();
            let freedom = counts.len() as f64;
            assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{chi_square}");
        }
    }
    assert!(scramble(256, 256, 1).is_solvable(&Goal::Last));
    assert!(matches!(Scrambles::new(size(1, 1), &Goal::Last, 0), Err(ScrambleError::NoTiles)));
}

#[test]
fn small_scrambles_at_a_distance_are_all_the_boards_there() {
    let solver = solver();
    for (size, metric) in
        [size(3, 2), size(1, 13)].into_iter().flat_map(|size| METRICS.map(|m| (size, m)))
    {
        let options = Options::new().goal(Goal::Spiral).metric(metric);
        let known = distances(&Goal::Spiral.board(size).unwrap(), metric);
        let greatest = *known.values().max().unwrap();
        for distance in 0..=greatest {
            let boards = solver.scrambles_at(size, distance, 3, &options).unwrap().take(1000);
            let expected = known.keys().filter(|board| known[board] == distance).cloned();
            assert_eq!(boards.map(Result::unwrap).collect::<HashSet<_>>(), expected.collect());
        }
        let too_far = solver.scrambles_at(size, greatest + 1, 3, &options).err();
        assert!(matches!(too_far, Some(ScrambleError::TooFar { limit, .. }) if limit == greatest));
    }
}

#[test]
fn larger_scrambles_are_at_their_distance_and_repeat() {
    let solver = solver();
    for (size, metric, distance) in [
        (size(4, 4), Metric::Single, 0),
        (size(4, 4), Metric::Single, 31),
        (size(4, 4), Metric::Multi, 9),
        (size(2, 6), Metric::Single, 30),
        (size(5, 5), Metric::Single, 24),
        (size(7, 6), Metric::Single, 20),
    ] {
        let options = Options::new().metric(metric).time_limit(Duration::MAX);
        let boards = || {
            solver.scrambles_at(size, distance, 4, &options).unwrap().take(3).map(Result::unwrap)
        };
        assert!(boards().eq(boards()));
        for board in boards() {
            assert_eq!(solver.distance(&board, &options).unwrap(), Distance::Exact(distance));
        }
    }
}

#[test]
fn a_distance_out_of_reach_is_an_error() {
    let (solver, hurried) = (solver(), Options::new().time_limit(Duration::ZERO));
    for (size, distance) in [(size(4, 4), 81), (size(9, 9), usize::MAX), (size(3, 3), usize::MAX)] {
        let too_far = solver.scrambles_at(size, distance, 0, &Options::new()).err();
        assert!(matches!(too_far, Some(ScrambleError::TooFar { .. })));
    }
    let not_found = solver.scrambles_at(size(4, 4), 80, 0, &hurried).unwrap().next().unwrap();
    assert!(matches!(not_found, Err(ScrambleError::NotFound { .. })));
}

#[test]
fn hints_and_best_moves_agree_with_the_distances() {
    let solver = solver();
    for metric in METRICS {
        let options = Options::new().goal(Goal::Spiral).metric(metric);
        let known: HashMap<_, _> = [size(3, 2), size(2, 3), size(4, 1), size(1, 1)]
            .into_iter()
            .flat_map(|size| distances(&Goal::Spiral.board(size).unwrap(), metric))
            .collect();
        let (boards, mut answered) = (known.keys().cloned().collect::<Vec<_>>(), 0);
        solver.best_moves_each(&boards, &options, |index, best| {
            let (board, best) = (&boards[index], best.unwrap());
            let hint = solver.hint(board, &options).unwrap();
            let expected: HashSet<_> = pushes(board, metric)
                .iter()
                .map(|(step, tiles, next)| {
                    (*step, *tiles, Some(known[next]), known[next] < known[board])
                })
                .collect();
            let choices =
                hint.choices.iter().map(|c| (c.step, c.tiles, c.after.exact(), c.optimal));
            assert_eq!(choices.collect::<HashSet<_>>(), expected);
            assert!(hint.is_proven() && hint.choices.is_sorted_by_key(|c| c.after.exact()));

            let optimal = Move::ALL.map(|step| expected.iter().any(|c| c.0 == step && c.3));
            assert_eq!((best.distance, best.optimal), (Distance::Exact(known[board]), optimal));
            assert_eq!(index, answered);
            answered += 1;
            ControlFlow::Continue(())
        });
        assert_eq!(answered, boards.len());
    }
}

#[test]
fn best_moves_answer_odd_boards_in_their_places_and_stop_when_told() {
    let goal = Goal::Last.board(size(3, 3)).unwrap();
    let mut boards = vec![Goal::Spiral.board(size(3, 3)).unwrap(), scramble(2, 2, 0)];
    // More than are held at a time.
    boards.extend(Scrambles::new(size(3, 3), &Goal::Last, 1).unwrap().take(100_000));
    let (solver, options, mut answers) = (solver(), Options::new().goal(goal), Vec::new());
    solver.best_moves_each(&boards, &options, |index, best| {
        answers.push(best.map(|best| best.distance));
        if index == 99_999 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert!(matches!(answers[..2], [Ok(Distance::Unsolvable), Err(Error::Goal(_))]));
    assert_eq!(answers.len(), 100_000);
    assert_eq!(answers[99_999].clone().ok(), solver.distance(&boards[99_999], &options).ok());
}

#[test]
fn without_a_proof_the_advice_and_the_verdict_say_so() {
    let (solver, board) = (solver(), scramble(7, 7, 1));
    let options = Options::new().time_limit(Duration::ZERO);
    let hint = solver.hint(&board, &options).unwrap();
    assert!(!hint.is_proven() && hint.choices.iter().all(|choice| !choice.optimal));
    assert_eq!(hint.choices[0].step, hint.solution.moves[0]);

    let verdict = solver.verify(&board, &hint.solution.moves, &options).unwrap();
    assert!(verdict.solves && matches!(verdict.distance, Distance::Unproven { .. }));
    assert_eq!((verdict.excess, verdict.first_waste), (None, Waste::Unknown));

    let mut answers = Vec::new();
    solver.best_moves_each(&[board], &options, |_, best| {
        answers.push(best.map(|best| (best.distance.exact(), best.optimal)).unwrap());
        ControlFlow::Continue(())
    });
    assert_eq!(answers, [(None, [false; 4])]);
}

#[test]
fn the_first_wasted_move_is_the_first_that_gets_no_nearer() {
    let solver = solver();
    for metric in METRICS {
        let options = Options::new().metric(metric);
        let known = distances(&Goal::Last.board(size(4, 2)).unwrap(), metric);
        for seed in 0..500 {
            // Some optimal moves, which need not be the solver's, a stroll, and often a way home.
            let (board, mut moves) = (scramble(4, 2, seed), Vec::new());
            for _ in 0..seed % 40 {
                let at = board.after(&moves).unwrap();
                let nearer =
                    pushes(&at, metric).into_iter().rfind(|push| known[&push.2] < known[&at]);
                moves.extend(nearer.map_or(vec![], |(step, tiles, _)| vec![step; tiles]));
            }
            moves.extend(wander(&board.after(&moves).unwrap(), seed as usize % 7, seed));
            if seed % 3 > 0 {
                moves.extend(&solver.solve(&board.after(&moves).unwrap(), &options).unwrap().moves);
            }

            let (mut index, mut expected) = (0, None);
            let turns: Vec<_> = moves.chunk_by(|a, b| metric == Metric::Multi && a == b).collect();
            for (turn, run) in turns.iter().enumerate() {
                if known[&board.after(&moves[..index + run.len()]).unwrap()] + turn + 1
                    > known[&board]
                {
                    expected = Some((index, turn));
                    break;
                }
                index += run.len();
            }
            let verdict = solver.verify(&board, &moves, &options).unwrap();
            let notation =
                [Notation::Tile, Notation::Blank, Notation::Number][seed as usize / 3 % 3];
            let text = notation.write(&board, &moves, metric).unwrap();
            assert_eq!(solver.verify_text(&board, &text, notation, &options).unwrap(), verdict);
            match verdict.first_waste {
                Waste::At { index, turn, step, tiles, .. } => {
                    assert_eq!(Some((index, turn)), expected);
                    assert_eq!(vec![step; tiles], turns[turn]);
                }
                waste => assert_eq!((waste, expected), (Waste::None, None)),
            }
            assert_eq!(verdict.solves, known[&board.after(&moves).unwrap()] == 0);
            assert_eq!(verdict.excess, verdict.solves.then(|| turns.len() - known[&board]));
        }
    }
}

#[test]
fn a_rejection_has_a_kind_and_unreadable_moves_are_an_error() {
    let (solver, options) = (solver(), Options::new());
    let board = Board::from_rows(&[[1, 0, 3], [4, 2, 5], [7, 8, 6]]).unwrap();
    let verify = |text, notation| solver.verify_text(&board, text, notation, &options);
    let rejection = |text, notation| verify(text, notation).unwrap().rejection();
    assert_eq!(rejection("ULU", Notation::Tile), None);
    assert_eq!(
        rejection("U", Notation::Tile),
        Some(Rejection::EndsAt(board.after(&[Up]).unwrap()))
    );
    assert!(
        matches!(rejection("U3", Notation::Tile), Some(Rejection::Illegal(at)) if at.index == 2)
    );
    // The moves before the stuck tile reach the goal.
    let stuck = rejection("2 5 6 1", Notation::Number).unwrap();
    assert!(matches!(stuck, Rejection::Stuck(_)) && stuck.index() == Some(3));
    assert!(matches!(verify("U3 Q", Notation::Tile), Err(Error::Moves(_))));
}

#[test]
fn long_moves_are_displayed_as_if_written_one_by_one() {
    let board = scramble(120, 100, 1);
    let moves = wander(&board, 3000, 1);
    let shown =
        |notation: Notation, metric| notation.display(&board, &moves, metric).unwrap().to_string();
    let mut played = board.clone();
    let tiles: Vec<_> = moves.iter().map(|&step| played.slide(step).unwrap().to_string()).collect();
    assert_eq!(shown(Notation::Number, Metric::Multi), tiles.join(" "));
    let initial = |step: Move| format!("{step:?}")[..1].to_owned();
    let blank: String = moves.iter().map(|step| initial(step.opposite())).collect();
    assert_eq!(shown(Notation::Blank, Metric::Single), blank);
    let counted = moves.chunk_by(PartialEq::eq).map(|push| match push.len() {
        1 => initial(push[0]),
        tiles => format!("{}{tiles}", initial(push[0])),
    });
    assert_eq!(shown(Notation::Tile, Metric::Multi), counted.collect::<String>());
}

#[test]
fn a_verdict_names_an_illegal_move_and_spots_the_other_convention() {
    let (solver, options) = (solver(), Options::new());
    let board = Board::from_rows(&[[1, 0, 3], [4, 2, 5], [7, 8, 6]]).unwrap();
    let flipped = solver.verify(&board, &[Down, Right, Down], &options).unwrap();
    assert!(!flipped.solves && flipped.solves_if_flipped);
    assert_eq!(flipped.illegal.unwrap().index, 0);

    let overshot = solver.verify(&board, &[Up, Left, Up, Up], &options).unwrap();
    assert!(!overshot.solves && !overshot.solves_if_flipped);
    assert_eq!((overshot.single_length, overshot.multi_length), (4, 3));
    assert_eq!(overshot.illegal.unwrap().index, 3);
    assert_eq!(overshot.end, Goal::Last.board(board.size()).unwrap());

    let hopeless = solver.verify(&board, &[Up], &options.goal(Goal::Spiral)).unwrap();
    assert_eq!((hopeless.solves, hopeless.distance), (false, Distance::Unsolvable));
}

/// The value of the first attribute of that name.
fn attribute<'a>(svg: &'a str, name: &str) -> Option<&'a str> {
    svg.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

#[test]
fn in_a_picture_each_tile_goes_from_its_first_cell_to_its_last() {
    for (width, height, length) in
        [(1, 1, 0), (4, 3, 0), (4, 3, 1), (3, 4, 60), (1, 9, 9), (9, 9, 40_000)]
    {
        let board = Goal::Spiral.board(size(width, height)).unwrap();
        let moves = wander(&board, length, 1);
        let (end, svg) =
            (board.after(&moves).unwrap(), board.to_animated_svg(&moves, &Goal::Last).unwrap());
        for number in 1..board.size().cells() as u16 {
            let corner = |board: &Board| {
                let cell = numbers(board).iter().position(|&other| other == number).unwrap();
                format!("{} {}", cell % width * 100, cell / width * 100)
            };
            let tile =
                svg.lines().find(|line| line.contains(&format!(">{number}</text>"))).unwrap();
            assert_eq!(
                attribute(tile, "transform").unwrap(),
                format!("translate({})", corner(&board))
            );
            let Some(values) = attribute(tile, "values") else {
                assert_eq!(corner(&board), corner(&end));
                continue;
            };
            let stops: Vec<_> = values.split(';').collect();
            assert_eq!([stops[0], stops[stops.len() - 1]], [corner(&board), corner(&end)]);
            // A browser drops an animation whose lists do not match.
            let times: Vec<f64> = attribute(tile, "keyTimes")
                .unwrap()
                .split(';')
                .map(|t| t.parse().unwrap())
                .collect();
            assert!(times.len() == stops.len() && times.is_sorted_by(|a, b| a < b));
            assert!(
                attribute(tile, "keySplines")
                    .is_none_or(|s| s.split(';').count() == stops.len() - 1)
            );
        }
        assert!(!svg.contains(" id=") && !svg.contains("<style") && svg.len() < 2 << 20);
    }
}

#[test]
fn a_huge_animation_stays_small_and_an_illegal_one_is_refused() {
    let board = scramble(256, 256, 1);
    let svg = board.to_animated_svg(&wander(&board, 300_000, 1), &Goal::Last).unwrap();
    assert!(svg.contains("attributeName=\"fill\"") && svg.len() < 2 << 20);
    assert!(matches!(board.to_animated_svg(&[Up; 256], &Goal::Last), Err(Error::IllegalMove(_))));
}

#[test]
fn a_grade_says_how_far_any_text_gets() {
    let (solver, goal) = (solver(), Goal::Last.board(size(3, 2)).unwrap());
    let known = distances(&goal, Metric::Single);
    for board in known.keys() {
        for notation in [Notation::Tile, Notation::Blank] {
            assert_eq!(notation.read(board, "UDDLRU"), notation.read(board, "U d DL r U"));
        }
        for text in ["", "R", "RDL", "LLURD", "ULDR, and so on", "no idea"] {
            let verdict = solver.grade(board, text, Notation::Tile, &Options::new()).unwrap();
            let mut end = board.clone();
            let steps = text.chars().map_while(|letter| Some(Move::ALL["UDLR".find(letter)?]));
            let is_legal = steps.into_iter().all(|step| end.slide(step).is_some());
            assert_eq!(verdict.remaining, Some(known[&end]), "{board} {text}");
            assert_eq!(verdict.solves, is_legal && end == goal && !text.contains(' '));
        }
    }
}

#[test]
fn a_solution_leads_back_from_the_goal_to_its_board() {
    let (solver, goal) = (solver(), Goal::Last.board(size(4, 2)).unwrap());
    for board in Scrambles::new(goal.size(), &Goal::Last, 1).unwrap().take(20) {
        let moves = solver.solve(&board, &Options::new()).unwrap().moves;
        for notation in [Notation::Tile, Notation::Blank, Notation::Number] {
            let text = notation.write(&board, &moves, Metric::Multi).unwrap();
            assert_eq!(goal.after(&notation.read_inverse(&goal, &text).unwrap()).unwrap(), board);
        }
    }
}
