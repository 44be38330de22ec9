"""Arrays for training: scrambles, single steps, trajectories, bounds, and the environment."""

import warnings
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from obvious import EASY, UNSOLVABLE, census, neighbours

import slidewise

GOAL = (1, 2, 3, 4, 5, 0)
BOARDS = np.array(list(census(GOAL, 3))).reshape(-1, 2, 3)


def flat(board):
    return tuple(board.ravel().tolist())


@pytest.mark.parametrize("dtype", ["u1", "i2", ">u4", "i8"])
@pytest.mark.parametrize(("notation", "letters"), [("tile", "UDLR"), ("blank", "DURL")])
def test_steps_are_the_obvious_moves(dtype, notation, letters):
    boards = np.asfortranarray(BOARDS.astype(dtype))
    legal = slidewise.legal_moves(boards, notation=notation)
    for action, letter in enumerate(letters):
        after = slidewise.step(boards, np.full(len(boards), action), notation=notation)
        assert after.dtype == boards.dtype.newbyteorder("=")
        for board, found, is_legal in zip(BOARDS, after, legal[:, action], strict=True):
            moves = dict(neighbours(flat(board), 3))
            assert (flat(found), is_legal) == (moves.get(letter, flat(board)), letter in moves)
    assert np.array_equal(boards, BOARDS)
    assert np.array_equal(slidewise.step(boards, -1), BOARDS)


def test_steps_take_flat_and_empty_arrays():
    after = slidewise.step(BOARDS.reshape(-1, 6), 1, size="3x2")
    assert np.array_equal(after, slidewise.step(BOARDS, 1).reshape(-1, 6))
    assert slidewise.step(BOARDS[:0], []).shape == (0, 2, 3)
    assert slidewise.legal_moves(BOARDS[:0]).shape == (0, 4)


@pytest.mark.parametrize(
    ("boards", "actions", "message"),
    [
        (BOARDS[:2], [0, 4], "board 1: the action 4"),
        (BOARDS[:2], [0], "do not fit"),
        (BOARDS[:2] + 1, 0, "board 0: it must have one 0"),
        (BOARDS[0], 0, "shape"),
    ],
)
def test_bad_steps_are_named(boards, actions, message):
    with pytest.raises(ValueError, match=message):
        slidewise.step(boards, actions)


@pytest.mark.parametrize("notation", ["tile", "blank"])
def test_trajectories_go_to_the_goal_by_the_fewest_moves(notation):
    starts = np.concatenate([BOARDS, [[[2, 1, 3], [4, 5, 0]]]])
    boards, actions, distances, offsets = slidewise.trajectories(starts, notation=notation)
    assert offsets[-2] == offsets[-1] == len(boards)
    assert np.array_equal(boards[offsets[:-2]], BOARDS)
    assert distances.tolist() == [census(GOAL, 3)[flat(board)] for board in boards]
    assert np.array_equal(np.flatnonzero(actions == -1), offsets[1:-1] - 1)
    assert np.array_equal(actions == -1, distances == 0)
    moving = np.flatnonzero(actions != -1)
    after = slidewise.step(boards, actions, notation=notation)
    assert np.array_equal(after[moving], boards[moving + 1])


def test_trajectories_need_one_size_single_moves_and_a_proof():
    assert slidewise.trajectories([]).offsets.tolist() == [0]
    with pytest.raises(ValueError, match="board 1: its size"):
        slidewise.trajectories([EASY, "1 2/0 3"])
    with pytest.raises(ValueError, match="one tile"):
        slidewise.trajectories([EASY], metric="multi")
    with pytest.raises(slidewise.UnprovenError, match="board 0"):
        slidewise.trajectories([slidewise.scramble(8, seed=1)], time_limit=0)


def test_bounds_are_below_the_distances():
    bounds, distances = slidewise.bounds(BOARDS), slidewise.distances(BOARDS)
    assert (np.diff([*bounds[:3], distances], axis=0) >= 0).all()
    assert ((bounds.manhattan <= bounds.tables) & (bounds.tables <= distances)).all()
    assert slidewise.bounds([UNSOLVABLE]).tables.tolist() == [-1]


def test_scrambles_are_selected():
    boards = slidewise.scramble(4, count=90, distance=range(5, 8), distinct=True)
    assert len(np.unique(boards, axis=0)) == 90
    assert Counter(slidewise.distances(boards).tolist()) == {5: 30, 6: 30, 7: 30}
    assert len(slidewise.scramble("3x2", count="all", distance=(0, 21))) == len(BOARDS)
    boards = slidewise.scramble("4x2", count=9, unsolvable=True, blank_at=(1, 3))
    assert (slidewise.distances(boards) == -1).all()
    assert (boards[:, 0, 2] == 0).all()
    with pytest.raises(ValueError, match="only 54"):
        slidewise.scramble(4, count=200, distance=5, distinct=True)
    with pytest.raises(ValueError, match="from 1 to 4"):
        slidewise.scramble(4, blank_at=(0, 0))


def test_a_board_is_recovered_from_its_solution():
    solution = slidewise.solve(EASY, notation="number")
    assert solution.goal.before(solution) == solution.board
    assert solution.goal.before(solution.moves, notation="number") == solution.board
    with pytest.raises(ValueError, match="cannot end"):
        solution.goal.before("D")


def test_algorithms_are_compared_and_boards_counted():
    rows = slidewise.compare(EASY, algorithms=["ucs", "astar"], heuristics="manhattan")
    assert [(row["algorithm"], row["length"]) for row in rows] == [("ucs", 3), ("astar", 3)]
    rows = slidewise.compare_depths(3, (1, 2), algorithms="bfs", count=5)
    assert [(row["depth"], row["length"]) for row in rows] == [(1, 1), (2, 2)]
    assert dict(enumerate(slidewise.census("3x2").counts)) == Counter(census(GOAL, 3).values())
    with pytest.raises(ValueError, match="not one of the algorithms"):
        slidewise.compare(EASY, algorithms="A*")


@pytest.mark.parametrize(
    "call",
    [
        slidewise.distances,
        slidewise.legal_moves,
        lambda boards: slidewise.distances(list(boards)),
        lambda boards: slidewise.distance(boards[0]),
        lambda boards: slidewise.distance(list(boards[0])),
    ],
)
def test_masked_cells_are_refused(call):
    with pytest.raises(TypeError, match="masked"):
        call(np.ma.masked_equal(BOARDS, 0))


def test_a_time_of_numpys_has_its_unit():
    # As a count of seconds, this would be thirty years.
    board, second = slidewise.scramble(8, seed=1), np.timedelta64(10**9, "ns")
    assert not slidewise.solve(board, time_limit=second // 100).optimal
    assert slidewise.distance(EASY, time_limit=np.timedelta64(5, "m")) == 3
    for unclear in [np.timedelta64(5, "M"), np.timedelta64("NaT", "s"), -second]:
        with pytest.raises(ValueError, match="time_limit"):
            slidewise.solve(EASY, time_limit=unclear)


@pytest.mark.parametrize("options", [{}, {"size": "4x2", "goal": "first", "distance": (2, 9)}])
def test_the_environment_passes_the_checker_and_rewards_the_fewest_moves(options):
    env = gymnasium.make("slidewise.gym:SlidingPuzzle-v0", render_mode="ansi", **options)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
    board, info = env.reset(seed=3)
    way = slidewise.trajectories([board], goal=options.get("goal"))
    for action, expected, left in zip(way.actions, way.boards[1:], way.distances[1:], strict=False):
        assert info["action_mask"][action] == 1
        board, reward, is_solved, is_cut, info = env.step(action)
        assert (flat(board), reward, is_solved, is_cut) == (flat(expected), -1, left == 0, False)
    assert is_solved
