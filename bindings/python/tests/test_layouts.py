"""Walls, several blanks and blocks, in the same calls as ordinary boards."""

import pickle

import numpy as np
import pytest

import slidewise
from slidewise import Board, Layout, UnprovenError, UnsolvableError

KLOTSKI = "B A A C/B A A C/D F F E/D G H E/I . . J"
RUSH_HOUR = "ooBoooooBoCoAABoCoooooCoDDoooooooooo"
WALLED = [[2, 3, 5], [1, "#", 7], [4, 0, 6]]
PUZZLES = [
    (KLOTSKI, {}),
    (KLOTSKI, {"metric": "single"}),
    (RUSH_HOUR, {}),
    (WALLED, {"notation": "number"}),
    ([[0, 2, 1], [4, 0, 3]], {"puzzle": "tiles"}),
    ("A A B/. A C/. . .", {"puzzle": "blocks", "goal": "? ? ?/? A A/? ? A"}),
]


@pytest.mark.parametrize(("board", "options"), PUZZLES)
def test_the_calls_agree(board, options):
    solver = slidewise.Solver(**options, time_limit=600)
    solution = solver.solve(board, optimal=True)
    assert solver.is_solvable(board)
    assert solver.distance(board) == solver.hint(board).solution.length == solution.length > 0
    assert solver.distances([board, solution.goal]).tolist() == [solution.length, 0]
    for moves in (solution, solution.moves):
        verdict = solver.verify(board, moves)
        assert (verdict.optimal, verdict.end) == (True, solution.goal)
    assert solution.board.after(solution).solved
    steps = list(solution.steps())
    assert (len(steps), steps[0], steps[-1]) == (solution.length + 1, solution.board, solution.goal)
    assert solver.distance(solver.scramble(solution.board, distance=2)) == 2
    assert "<animate" in solution.to_svg()
    assert "<animate" not in solution.board.to_svg()
    copy = pickle.loads(pickle.dumps(solution))
    assert (copy, hash(copy)) == (solution, hash(solution))


def test_a_layout_holds_its_rules_and_goal_but_no_metric():
    layout = Layout("A . ./. . .", puzzle="blocks", goal="? ? ?/? ? A")
    assert eval(repr(layout)) == layout
    assert layout.tolist() == [["A", None, None], [None, None, None]]
    assert slidewise.distance(layout, metric="single") == 3
    assert slidewise.distance(layout, metric="single", goal="? ? A/? ? ?") == 2
    assert slidewise.distance(slidewise.solve(layout, metric="single").board) == 1


def test_levels_are_distinct_and_within_their_distances():
    levels = slidewise.scramble("rush-hour", count=4, distance=(3, 4), distinct=True, seed=1)
    assert len(set(levels)) == 4
    assert sorted(slidewise.distances(levels)) == [3, 3, 4, 4]


def test_unsolvable_is_told_from_undecided():
    stuck = Layout("A A B B/. . . .", puzzle="rush-hour")
    assert (slidewise.is_solvable(stuck), slidewise.distance(stuck)) == (False, -1)
    with pytest.raises(UnsolvableError):
        slidewise.solve(stuck)
    for call in (slidewise.is_solvable, slidewise.distance, slidewise.solve, slidewise.hint):
        with pytest.raises(UnprovenError):
            call(KLOTSKI, time_limit=0)
    assert slidewise.verify(KLOTSKI, "J:L", time_limit=0).distance is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board(KLOTSKI), "Layout"),
        (lambda: Layout("1 2/3 0"), "ordinary board"),
        (lambda: Layout(KLOTSKI).after("A:D"), "move 1 is illegal"),
        (lambda: slidewise.teach(KLOTSKI), "only an ordinary board"),
        (lambda: slidewise.solve(KLOTSKI, metric="multi"), "single and piece"),
        (lambda: slidewise.solve(KLOTSKI, report=True), "only for ordinary boards"),
        (lambda: slidewise.verify(KLOTSKI, "", stages="rows"), "only for ordinary boards"),
        (lambda: slidewise.best_moves([KLOTSKI]), "only distances"),
        (lambda: slidewise.distances(["1 2/3 0", KLOTSKI]), "board 1: .* a call each"),
        (lambda: slidewise.scramble("klotski", blank_at=(1, 1)), "only for ordinary boards"),
        (lambda: slidewise.scramble("klotski", goal="first"), "its puzzle's own"),
        # No call may drop a goal that has a wall, and answer for the usual one.
        (lambda: slidewise.scramble(2, goal="1 #/2 0"), "for a Layout"),
        (lambda: slidewise.distances(np.array([[1, 2, 3, 0]]), goal="1 #/2 0"), "for a Layout"),
        (lambda: slidewise.distance([1, 2, 3, 0], goal="1 #/2 0"), "goal"),
    ],
)
def test_what_does_not_fit_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
