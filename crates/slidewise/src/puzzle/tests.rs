use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::testing::{Random, distances, size};

fn board(rows: &[&[u16]]) -> Board {
    Board::from_rows(rows).unwrap()
}

fn swapped(board: &Board, (a, b): (Tile, Tile)) -> Board {
    let number = |&tile: &Tile| {
        if tile == a {
            b
        } else if tile == b {
            a
        } else {
            tile
        }
        .number()
    };
    Board::new(board.size(), board.tiles().iter().map(number)).unwrap()
}

#[test]
fn the_standard_goals_are_as_documented() {
    assert_eq!(Goal::Last.board(size(3, 2)), Ok(board(&[&[1, 2, 3], &[4, 5, 0]])));
    assert_eq!(Goal::First.board(size(2, 2)), Ok(board(&[&[0, 1], &[2, 3]])));
    assert_eq!(Goal::Spiral.board(size(3, 3)), Ok(board(&[&[1, 2, 3], &[8, 0, 4], &[7, 6, 5]])));
    assert_eq!(Goal::Spiral.board(size(2, 3)), Ok(board(&[&[1, 2], &[0, 3], &[5, 4]])));
    assert_eq!(Goal::Spiral.board(size(1, 3)), Ok(board(&[&[1], &[2], &[0]])));
    for goal in Goal::STANDARD {
        assert_eq!(goal.board(size(1, 1)), Ok(board(&[&[0]])));
        assert!(goal.board(size(256, 256)).unwrap().is_solvable(goal));
    }
}

#[test]
fn numbers_that_are_no_board_are_refused_with_the_cause() {
    let cause = |rows: &[&[u16]]| Board::from_rows(rows).unwrap_err().to_string();
    assert_eq!(cause(&[&[1, 1], &[3, 0]]), "1 appears twice and 2 is missing");
    assert_eq!(cause(&[&[1, 2], &[3, 4]]), "4 is too high for a 2x2 board, and 0 is missing");
    assert_eq!(cause(&[&[1, 2], &[0]]), "row 2 has 1 tiles, but the first row has 2");
    assert!(cause(&[]).starts_with("0x0 is not a possible size"));
    assert!(Size::new(257, 1).is_err());
    assert_eq!(
        Board::new(size(2, 2), [0, 1]).unwrap_err().to_string(),
        "a 2x2 board has 4 cells, not 2"
    );
}

#[test]
fn solvable_means_reachable_for_every_small_size_and_any_goal() {
    let mut random = Random::new(1);
    for (width, height) in [(1, 1), (1, 2), (5, 1), (1, 4), (2, 2), (3, 2), (2, 3), (4, 2), (2, 4)]
    {
        let size = size(width, height);
        for _ in 0..3 {
            let goal = random.board(size);
            let reachable = distances(size, goal.blank().index(), Metric::Single);
            for board in (0..300).map(|_| random.board(size)) {
                let expected = reachable.contains_key(&Position::new(&board, &goal));
                assert_eq!(board.is_solvable(&goal.clone().into()), expected, "{board} to {goal}");
            }
        }
    }
}

#[test]
fn an_unsolvable_board_is_told_the_goal_that_it_reaches() {
    let why =
        board(&[&[8, 1, 2], &[0, 4, 3], &[7, 6, 5]]).why_unsolvable(&Goal::Last).unwrap().unwrap();
    assert_eq!(why.reaches, Some(Goal::Spiral));
    let why = board(&[&[3, 2, 0, 1]]).why_unsolvable(&Goal::Last).unwrap().unwrap();
    assert!(why.to_string().starts_with("Tiles 3 and 2 are in the wrong order"), "{why}");
    assert_eq!(
        (why.reaches, why.swap.map(|(a, b)| (a.number(), b.number()))),
        (None, Some((3, 1)))
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn one_swap_settles_solvability_on_any_size(width in 2..14_usize, height in 2..14_usize, seed: u64) {
        let mut random = Random::new(seed);
        let (start, goal) = (random.board(size(width, height)), random.board(size(width, height)));
        let mut walked = goal.clone();
        (0..200).for_each(|_| _ = walked.slide(Move::from_bits(random.below(4))));
        let goal = Goal::Board(goal);
        prop_assert!(walked.is_solvable(&goal));
        let first_tiles = Goal::Last.board(start.size()).unwrap();
        prop_assert!(!swapped(&walked, (first_tiles.tiles()[0], first_tiles.tiles()[1])).is_solvable(&goal));
        if let Some(why) = start.why_unsolvable(&goal).unwrap() {
            prop_assert!(swapped(&start, why.swap.unwrap()).is_solvable(&goal));
        }
    }

    #[test]
    fn a_reduction_carries_moves_both_ways(width in 1..7_usize, height in 1..7_usize, seed: u64) {
        let mut random = Random::new(seed);
        let goal = random.board(size(width, height));
        let mut start = goal.clone();
        let walk: Moves = (0..60).map(|_| Move::from_bits(random.below(4))).filter(|&step| start.slide(step).is_some()).collect();
        prop_assert_eq!(start.after(&walk.inverted().simplified()), Ok(goal.clone()));

        let reduction = Reduction::new(&goal);
        let (position, moves) = (reduction.position(&start), reduction.reduce(&walk.inverted()));
        prop_assert!(crate::testing::solves(&position, &moves));
        prop_assert!(crate::testing::solves(&position.reversed(), &Moves::from(moves.clone()).inverted()));
        prop_assert_eq!(reduction.restore(moves), walk.inverted());
        let (row, column) = position.size.row_column(position.blank_home());
        prop_assert!(position.size.width() <= position.size.height());
        prop_assert!(2 * row < position.size.height() && 2 * column < position.size.width());
    }
}

#[test]
fn an_illegal_move_is_named_with_its_place() {
    let error = board(&[&[1, 2], &[3, 0]]).after(&[Move::Down, Move::Down]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "move 2 is illegal: the blank is in the top row, so no tile can slide down"
    );
}
