//! Lessons, checked by playing them.

use std::collections::{HashMap, HashSet};

use slidewise::lessons::{Drills, Role, Technique, hint, next_step, teach};
use slidewise::{Board, Error, Goal, Move, Scrambles, Size, Target, Tile};

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

fn scrambles(size: Size, goal: &Goal) -> Scrambles {
    Scrambles::new(size, goal, 1).unwrap()
}

/// Boards of every shape up to 7x7 and some thin ones, with the blank's home in all sorts of places.
fn puzzles() -> impl Iterator<Item = (Board, Goal)> {
    let shapes = (1..49).map(|shape| size(shape % 7 + 1, shape / 7 + 1));
    shapes.chain([size(8, 2), size(2, 8), size(16, 1), size(30, 3)]).flat_map(|size| {
        let goals = scrambles(size, &Goal::Last).take(4).map(Goal::from);
        goals.chain(Goal::STANDARD.iter().cloned()).flat_map(move |goal| {
            scrambles(size, &goal).take(4).map(move |board| (board, goal.clone()))
        })
    })
}

#[test]
fn a_lesson_solves_the_board_and_never_moves_a_finished_tile() {
    for (board, goal) in puzzles() {
        let (lesson, solved) = (teach(&board, &goal).unwrap(), goal.board(board.size()).unwrap());
        let (mut at, mut locked) = (board.clone(), HashSet::new());
        for scene in lesson.scenes() {
            let step = scene.step;
            assert_eq!(scene.board, at);
            assert!((1..=board.size().cells().max(30)).contains(&step.moves.len()), "{board}");
            for &step in &step.moves {
                let tile = at.slide(step).unwrap();
                assert!(!locked.contains(&tile) && scene.role(tile) != Role::Finished, "{board}");
            }
            let arrived = step.heading.iter().map(|cell| at.tiles()[cell.index()]);
            assert_eq!(arrived.collect::<Vec<_>>(), step.tiles);
            assert!(step.locks.iter().all(|&tile| locked.insert(tile)), "{board}");
        }
        assert_eq!((&at, locked.len()), (&solved, board.size().cells() - 1));
    }
}

#[test]
fn a_lesson_that_is_taken_up_after_any_step_goes_on_unchanged() {
    for (board, goal) in puzzles() {
        for scene in teach(&board, &goal).unwrap().scenes() {
            let (next, step) = (next_step(&scene.board, &goal).unwrap().unwrap(), scene.step);
            assert_eq!((&next.moves, &next.says), (&step.moves, &step.says), "{board}");
        }
    }
}

#[test]
fn asking_again_after_every_move_gives_the_same_moves() {
    let mut known = HashMap::new();
    let small = [size(3, 3), size(4, 2), size(2, 4)].into_iter();
    let small = small.flat_map(|size| scrambles(size, &Goal::Last).take(500));
    for (mut board, goal) in puzzles().step_by(5).chain(small.map(|board| (board, Goal::Last))) {
        for &step in &teach(&board, &goal).unwrap().moves() {
            let first = || -> Move { next_step(&board, &goal).unwrap().unwrap().moves[0] };
            let asked = *known.entry((board.clone(), goal.clone())).or_insert_with(first);
            assert_eq!(asked, step, "{board} to {goal}");
            board.slide(step);
        }
    }
}

#[test]
fn the_fifteen_puzzle_takes_at_most_140_moves_on_average() {
    let boards = scrambles(size(4, 4), &Goal::Last).take(500);
    let total: usize = boards.map(|board| teach(&board, &Goal::Last).unwrap().moves().len()).sum();
    assert!(total <= 140 * 500, "{total}");
}

#[test]
fn steps_speak_in_the_boards_own_labels() {
    let board: Board = "a c b/d _ e/h g f".parse().unwrap();
    let lesson = hint(&board, &Goal::Last).unwrap();
    let [step] = &lesson.steps[..] else { panic!("a hint is one step") };
    let labels =
        |tiles: &[Tile]| tiles.iter().map(|&it| board.label(it).to_string()).collect::<String>();
    assert_eq!((step.technique, labels(&step.tiles)), (Technique::Corner, "bc".into()));
    assert_eq!((labels(&lesson.finished), labels(&step.locks)), ("a".into(), "a".into()));
    assert!(step.says.starts_with("Tiles b and c are the wrong way round"));
}

#[test]
fn only_a_solvable_board_with_an_ordinary_goal_has_a_lesson() {
    let (solved, swapped): (Board, Board) =
        ("1 2/3 0".parse().unwrap(), "2 1/3 0".parse().unwrap());
    assert_eq!(next_step(&solved, &Goal::Last).unwrap(), None);
    assert!(matches!(teach(&swapped, &Goal::Last), Err(Error::Unsolvable(_))));
    let target = Target::new(solved, |tile| tile, |cell| cell.index() == 0).into();
    assert!(matches!(teach(&swapped, &target), Err(Error::NotForTargets(_))));
}

#[test]
fn there_are_drills_for_just_the_techniques_that_a_size_needs() {
    for (size, goal) in
        (1..25).map(|shape| size(shape % 5 + 1, shape / 5 + 1)).zip(Goal::STANDARD.iter().cycle())
    {
        let lessons = scrambles(size, goal).take(100).map(|board| teach(&board, goal).unwrap());
        let needed: HashSet<_> = lessons.flat_map(|it| it.steps).map(|it| it.technique).collect();
        for &technique in Technique::ALL {
            let drills = Drills::new(size, goal, technique, 3);
            assert_eq!(drills.is_ok(), needed.contains(&technique), "{technique} on {size}");
            for board in drills.into_iter().flatten().take(10) {
                assert_eq!(next_step(&board, goal).unwrap().unwrap().technique, technique);
            }
        }
    }
}
