"""What counts as a board, and how boards and solutions behave as values."""

import copy
import pickle
import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from obvious import EASY

import slidewise
from slidewise import Board

ROWS = [[1, 0, 3], [4, 2, 5], [7, 8, 6]]


@pytest.mark.parametrize(
    "form",
    [
        EASY,
        "103425786",
        "1 x 3\r\n4 2 5\r\n7 8 6\r\n",
        "3x3:1,0,3,4,2,5,7,8,6",
        EASY.encode(),
        EASY.encode("utf-16"),
        str(np.array(ROWS)),
        Board(EASY).grid(),
        ROWS,
        tuple(map(tuple, ROWS)),
        [1, 0, 3, 4, 2, 5, 7, 8, 6],
        [[1, None, 3], [4, 2, 5], [7, 8, 6]],
        [[1, 9, 3], [4, 2, 5], [7, 8, 6]],
        [[1, -1, 3], [4, 2, 5], [7, 8, 6]],
        [["1", "_", "3"], ["4", "2", "5"], ["7", "8", "6"]],
        np.array(ROWS),
        np.array(ROWS, ">u2", order="F"),
        np.array(ROWS, float),
        np.array(ROWS).ravel(),
        list(np.array(ROWS)),
        [list(row) for row in np.array(ROWS, np.int8)],
        Board(EASY),
    ],
    ids=lambda form: type(form).__name__,
)
def test_every_form_is_the_same_board(form):
    assert Board(form).tolist() == ROWS
    assert slidewise.distance(form) == 3


def test_size_is_width_first_and_blank_names_a_token():
    for size in ["3x2", (3, 2), [3, 2]]:
        assert Board([4, 1, 2, 5, 0, 3], size=size).tolist() == [[4, 1, 2], [5, 0, 3]]
    assert slidewise.distance(range(6), size="3x2", goal="first") == 0
    assert Board([[0, 1], [2, 3]], blank=3) == Board("1 2/3 0")


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ([[1, 0, 3], [4, 2, 5], [7, 8, 8]], {}, "8 appears twice and 6 is missing"),
        ("1 0 3\n4 2 5\n7 8 8", {}, "line 3: 8 appears twice"),
        ([[1, 0, 3], [4, 2]], {}, "row"),
        ([[1, 0], [2, 65539]], {}, "65539"),
        ([[1, 0], [2, 3.5]], {}, "3.5"),
        ([[1, 0], [2, 3j]], {}, "3j is not a tile"),
        ([4, 1, 2, 5, 0, 3], {}, 'size="3x2"'),
        (ROWS, {"size": 4}, "4x4"),
        (Board(EASY), {"size": 4}, "the board is 3x3, but size is 4x4"),
        (ROWS, {"goal": "1 2/3 0"}, "the board is 3x3, but the goal is 2x2"),
        (f"{EASY}\n{EASY}", {}, "one board"),
        ("", {}, "no board"),
        ([], {}, "no cells"),
        ([[]], {}, "no cells"),
    ],
)
def test_a_bad_board_names_its_cause(board, options, cause):
    for call in (slidewise.distance, slidewise.solve, slidewise.is_solvable, slidewise.hint):
        with pytest.raises(ValueError, match=re.escape(cause)):
            call(board, **options)


@pytest.mark.parametrize("value", [None, 7, 1.5, {1, 0, 2, 3}, object()], ids=type)
def test_other_types_are_no_board(value):
    with pytest.raises(TypeError, match="expected a board"):
        Board(value)


def test_rubbish_is_refused_with_an_ordinary_error():
    dice = random.Random(1)
    atoms = [0, 1, 2, 3, -1, 2**16, 10**30, 0.5, float("nan"), None, "x", "", "\ud800", "]", b"1"]

    def rubbish(depth):
        if depth == 0 or dice.random() < 0.3:
            return dice.choice(atoms)
        return [rubbish(depth - 1) for _ in range(dice.randrange(4))]

    endless, deep = [], []
    endless.append(endless)
    for _ in range(100_000):
        deep = [deep]
    for value in [[], [[]], endless, deep, *(rubbish(3) for _ in range(3000))]:
        try:
            board = Board(value)
        except (ValueError, TypeError):
            continue
        assert sorted(board.tiles) == list(range(board.width * board.height))


@pytest.mark.parametrize("rows", [ROWS, [[0]], [[0, 1, 2, 3]], [[1], [0], [2], [3]]])
def test_a_board_is_a_value(rows):
    board = Board(rows)
    copies = [pickle.loads(pickle.dumps(board)), copy.deepcopy(board), eval(repr(board))]
    assert {board, *copies, Board(str(board))} == {board}
    assert board != Board("1 0/2 3")
    assert (board.height, board.width) == np.shape(rows)
    assert np.asarray(board, np.uint8).tolist() == rows


def test_a_board_makes_moves():
    board = Board(EASY)
    assert board.after("ULU") == board.after([2, 5, 6], notation="number") == Board("123456780")
    with pytest.raises(ValueError, match="move 1 is illegal"):
        board.after("D")
    with pytest.raises(ValueError, match="tile 8 is not next to the blank"):
        board.after("8", notation="number")


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("notation", ["tile", "blank", "number"])
def test_a_solution_is_a_value(metric, notation):
    board = "8 6 7/2 5 4/3 0 1"
    solution = slidewise.solve(board, metric=metric, notation=notation)
    again = pickle.loads(pickle.dumps(solution))
    assert {solution, again} == {solution}
    assert (again.nodes, again.seconds) == (solution.nodes, solution.seconds)
    assert solution != slidewise.solve(EASY)
    assert solution != solution.moves == str(solution)
    assert (solution.metric, solution.notation) == (metric, notation)
    steps = list(solution.steps())
    assert (steps[0], steps[-1]) == (solution.board, solution.goal)
    left = slidewise.distances(steps, metric=metric)
    assert left.tolist() == list(range(solution.length, -1, -1))


def test_a_long_solution_prints_briefly():
    solution = slidewise.solve(slidewise.scramble(30, seed=1), time_limit=0)
    assert len(repr(solution)) < 400 < solution.length
    assert f"lower bound {solution.lower_bound}" in repr(solution)


def test_a_notebook_gets_a_picture_and_an_animation():
    still, moving = Board(EASY)._repr_svg_(), slidewise.solve(EASY)._repr_svg_()
    for picture in (still, moving):
        assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert "<animate" in moving
    assert "<animate" not in still
    assert Board(EASY).to_svg(goal="first") != still
