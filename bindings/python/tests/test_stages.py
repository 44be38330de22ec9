"""Goals that ignore or repeat tiles, and solving and judging in stages."""

import pickle

import pytest

import slidewise

HARDEST = "8 6 7/2 5 4/3 0 1"
ROW = "1 2 3/? ? ?/? ? ?"


def test_a_target_is_a_goal():
    solution = slidewise.solve(HARDEST, goal=ROW, optimal=True)
    assert str(solution.goal).startswith("1 2 3/")
    assert slidewise.distance(HARDEST, goal=ROW) == solution.length < 31
    assert list(slidewise.distances([HARDEST, solution.goal], goal=ROW)) == [solution.length, 0]
    assert slidewise.verify(HARDEST, solution, goal=ROW).optimal
    assert slidewise.distance("w r/0 r", goal="r r/w 0") == 3


@pytest.mark.parametrize("order", ["rows", "fringe"])
def test_stages_join_up_and_are_judged_as_the_fewest(order):
    staged = slidewise.solve_in_stages(HARDEST, order, optimal=True)
    board = slidewise.Board(HARDEST)
    for stage in staged.stages:
        assert stage.solution.board == board
        assert stage.solution.length == slidewise.distance(board, goal=stage.target)
        board = stage.solution.goal
    assert board == staged.solution.goal == slidewise.Board("1 2 3/4 5 6/7 8 0")
    assert pickle.loads(pickle.dumps(staged)) == staged

    verdict = slidewise.verify(
        HARDEST, staged.solution.moves, stages=order, steps=True, optimal=True
    )
    assert [(s.name, s.used, s.fewest, s.proven) for s in verdict.stages] == [
        (s.name, s.solution.length, s.solution.length, True) for s in staged.stages
    ]
    assert list(verdict.steps) == [slidewise.distance(step) for step in staged.solution.steps()]


def test_a_wrong_order_or_an_unsolvable_board_is_named():
    with pytest.raises(ValueError, match="not an order of stages"):
        slidewise.solve_in_stages(HARDEST, "diagonals")
    with pytest.raises(slidewise.UnsolvableError):
        slidewise.solve_in_stages("2 1/3 0")
    assert slidewise.verify("2 1/3 0", "D", steps=True).steps == (-1, -1)
