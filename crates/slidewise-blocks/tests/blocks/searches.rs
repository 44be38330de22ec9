//! Distances agree with the obvious search, and every solvable board with walls gets a solution.

use std::time::Duration;

use slidewise::{Board, Goal, Options, PuzzleKind, Resources, Solver};
use slidewise_blocks::{Distance, Engine, Metric, NoSolution, Puzzle, Selection};

use crate::obvious::{Dice, Plain, slash_form};
use crate::{KLOTSKI, engine, puzzle, tiles};

/// Compares many random puzzles, of which some must be solvable and some not.
fn agrees(cases: u64, random: impl Fn(&mut Dice) -> Plain) {
    let (mut solvable, mut unsolvable) = (0, 0);
    for seed in 0..cases {
        let plain = random(&mut Dice::new(seed));
        let Ok(puzzle) = plain.puzzle() else { continue };
        let Some(expected) = plain.distance(21_000) else { continue };
        let case = format!("{puzzle} to {} in {}", puzzle.goal(), puzzle.metric());
        let distance = engine().distance(&puzzle, &Options::new());
        assert_eq!(distance, expected.map_or(Distance::Unsolvable, Distance::Exact), "{case}");
        assert_eq!(engine().check(&puzzle, &Options::new()).is_ok(), expected.is_some(), "{case}");
        assert_eq!(puzzle.legal_moves().len(), plain.moves(&plain.start).len(), "{case}");
        *(if expected.is_some() { &mut solvable } else { &mut unsolvable }) += 1;
    }
    assert!(solvable > cases / 8 && unsolvable > cases / 50, "{solvable} and {unsolvable}");
}

#[test]
fn blocks_of_random_shapes_agree_with_the_obvious_search() {
    agrees(150, |dice| Plain::random_blocks(PuzzleKind::Blocks, dice));
}

#[test]
fn cars_agree_with_the_obvious_search() {
    agrees(500, |dice| Plain::random_blocks(PuzzleKind::RushHour, dice));
}

#[test]
fn tiles_agree_with_the_obvious_search() {
    agrees(400, Plain::random_tiles);
}

#[test]
fn well_known_layouts_have_their_known_lengths() {
    let distance = |puzzle: &Puzzle| engine().distance(puzzle, &Options::new());
    let klotski = puzzle(PuzzleKind::Klotski, KLOTSKI);
    assert_eq!(distance(&klotski), Distance::Exact(81));
    assert_eq!(distance(&klotski.with_metric(Metric::Single)), Distance::Exact(116));
    // The hardest Rush Hour without walls, from Michael Fogleman's database.
    let hardest = "G B B . L ./G H I . L M/G H I A A M/C C C K . M/. . J K D D/E E J F F .";
    assert_eq!(distance(&puzzle(PuzzleKind::RushHour, hardest)), Distance::Exact(51));
}

/// A second blank that is walled in sends a board to the search of shapes, and changes nothing else.
#[test]
fn the_two_searches_for_tiles_agree() {
    let (options, mut selection) = (Options::new(), Selection::default());
    selection.count = 4;
    for solved in ["1 2 3 #/4 5 6 #/# 7 8 0", "1 2 # #/3 4 5 6/# # 7 0", "1 2 # 3 4/5 6 7 8 0"] {
        let solved = tiles(solved, "last");
        for scramble in
            engine().scrambles(&solved, &selection, 1, &options).unwrap().map(Result::unwrap)
        {
            let walls = |last: &str| format!("/{}{last}", "# ".repeat(solved.width() - 1));
            let extended = |puzzle: &Puzzle| format!("{puzzle}{}{}", walls("#"), walls("0"));
            let distance = engine().distance(&scramble.puzzle, &options);
            assert!(distance.exact().is_some());
            assert_eq!(
                engine()
                    .distance(&tiles(&extended(&scramble.puzzle), &extended(&solved)), &options),
                distance
            );
        }
    }
}

/// With little memory the plain pass fails, so the beams find the solution and the bound.
#[test]
fn beams_bracket_the_distance() {
    let solver = Solver::with(Resources::new().memory(1 << 20).cache(None));
    let (board, goal) =
        ("A A B . C/A . B D D/E F F . G/E . H . G", "? ? ? ? ?/? ? ? ? ?/? ? ? A A/? ? ? A ?");
    for metric in [Metric::Single, Metric::Piece] {
        let puzzle =
            Puzzle::parse(PuzzleKind::Blocks, board, Some(goal)).unwrap().with_metric(metric);
        let exact = engine().prove(&puzzle, &Options::new()).unwrap();
        let beam = Engine::new(&solver).prove(&puzzle, &Options::new()).unwrap();
        assert!(exact.is_optimal() && exact.nodes > 25_000, "{exact:?}");
        assert!((beam.lower_bound..=beam.length).contains(&exact.length));
    }
}

#[test]
fn every_solvable_board_with_walls_gets_a_solution_in_no_time() {
    let (mut dice, options) = (Dice::new(1), Options::new().time_limit(Duration::ZERO));
    let ring_with_bar = |side: usize| {
        let is_open = move |cell: usize| {
            [0, side / 3, side - 1].contains(&(cell / side))
                || [0, side - 1].contains(&(cell % side))
        };
        (side, (0..side * side).map(is_open).collect::<Vec<_>>())
    };
    let mut floors = vec![ring_with_bar(7), ring_with_bar(16)];
    for case in 0..120 {
        let (width, height) =
            if case < 6 { (16, 16) } else { (3 + dice.below(6), 3 + dice.below(6)) };
        floors.push((
            width,
            (0..width * height).map(|_| dice.below(100) >= 2 + case % 6 * 6).collect(),
        ));
    }
    for (width, floor) in floors {
        let blank = floor.iter().rposition(|&is_open| is_open).unwrap();
        let label = |cell: usize| {
            if cell == blank {
                "0".into()
            } else if floor[cell] {
                (cell + 1).to_string()
            } else {
                "#".into()
            }
        };
        let mut puzzle =
            tiles(&slash_form(&(0..floor.len()).map(label).collect::<Vec<_>>(), width), "last");
        // A random walk, which can only lead to solvable boards.
        let mut at = blank;
        let mut pieces: Vec<Option<u16>> = vec![None; floor.len()];
        (0..).zip(puzzle.pieces()).for_each(|(index, piece)| pieces[piece.cells[0]] = Some(index));
        for _ in 0..10 * floor.len().pow(2) {
            let step = slidewise::Move::ALL[dice.below(4)];
            let from =
                [at + width, at.wrapping_sub(width), at + 1, at.wrapping_sub(1)][step as usize];
            if let Some(&Some(piece)) = pieces.get(from)
                && puzzle.slide(slidewise_blocks::Slide { piece, step })
            {
                pieces.swap(at, from);
                at = from;
            }
        }
        let solution =
            engine().solve(&puzzle, &options).unwrap_or_else(|why| panic!("{puzzle}: {why}"));
        assert!(
            puzzle.after(&solution.moves).unwrap().is_solved()
                && solution.lower_bound <= solution.length
        );
    }
}

#[test]
fn a_toy_with_a_spare_slot_is_its_rectangle_and_forced_moves() {
    let rectangle: Board = "4 1 2 3/8 5 6 7/0 9 11 15/12 13 14 10".parse().unwrap();
    let options = Options::new().goal(Goal::First);
    let distance =
        Solver::with(Resources::new().cache(None)).distance(&rectangle, &options).unwrap();
    let toy = tiles("1 # # #/5 2 3 4/9 6 7 8/0 10 12 16/13 14 15 11", "first");
    assert_eq!(
        engine().distance(&toy, &Options::new()).exact(),
        Some(distance.exact().unwrap() + 1)
    );
}

#[test]
fn a_piece_that_cannot_pass_the_walls_needs_no_search() {
    let (board, goal) = ("A A # . ./A A . . B", "? ? # A A/? ? ? A A");
    let puzzle = Puzzle::parse(PuzzleKind::Blocks, board, Some(goal)).unwrap();
    let error = engine().check(&puzzle, &Options::new().time_limit(Duration::ZERO)).unwrap_err();
    assert!(error.to_string().contains("Piece A could not get to its place"));
}

#[test]
fn an_unsolvable_board_is_explained() {
    let why = |board, goal| match engine().check(&tiles(board, goal), &Options::new()) {
        Err(NoSolution::Unsolvable(why)) => why,
        other => panic!("{other:?}"),
    };
    assert_eq!(why("1 # # #/5 2 3 4/0 6 7 8", "last").reaches.as_deref(), Some("first"));
    assert_eq!(why("1 2 0/3 4 #/5 6 #", "last").reaches.as_deref(), Some("1 2 ./3 4 #/5 6 #"));
    assert_eq!(why("2 1 #/3 4 5/6 7 0", "last").swap, Some(["1".into(), "2".into()]));
    assert!(why("2 1 3/4 # 5/6 7 0", "last").to_string().contains("ring"));
    assert!(
        why("0 # 1/2 # 3", "last").to_string().contains("blank from its place at row 2, column 3")
    );
    assert!(
        why("1 2 # 8 4/5 6 7 3 0/# # # 9 #", "1 2 # 3 4/5 6 7 9 0/# # # 8 #")
            .to_string()
            .contains("Tile 9 cannot")
    );
}
