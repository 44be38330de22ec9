"""Goals, columns and labels in what users pass as a board."""

import pickle

import numpy as np
import pytest

import slidewise
from slidewise import Board

START, GOAL = "2 8 3/1 6 4/7 0 5", "1 2 3/8 0 4/7 6 5"


def test_a_text_or_a_dictionary_may_give_its_goal():
    assert slidewise.distance(f"Start: {START}\nGoal: {GOAL}") == 5
    assert slidewise.distance({"start": START, "target": GOAL}) == 5
    assert slidewise.distance(f"{START}\n{GOAL}", pairs=True) == 5
    assert slidewise.distance(f"Start: {START}\nGoal: {GOAL}", goal=START) == 0


def test_a_board_among_columns_is_noted_or_chosen():
    with pytest.warns(UserWarning, match="columns 2-10"):
        assert slidewise.distance("77  1 0 3 4 2 5 7 8 6") == 3
    assert slidewise.distance({"a": START, "b": "103425786"}, columns="b", goal="last") == 3
    with pytest.raises(ValueError, match="do not make a square"):
        Board([77, 1, 0, 3, 4, 2, 5, 7, 8, 6])


def test_moves_name_tiles_by_their_labels():
    board, goal = [[1, 2, 6], [4, 5, 3], [7, 8, 9]], "1 2 3/4 5 6/7 8 9"
    options = {"blank": 3, "goal": goal, "notation": "number"}
    assert slidewise.solve(board, **options).moves == "6"
    assert slidewise.hint(board, **options).move == "6"
    assert slidewise.verify(board, [6], **options).end.labels[5] == "6"


def test_any_labels_survive_pickles_and_batches():
    solution = slidewise.solve("R _ T/E A S", goal="R A T/E S _", notation="number")
    copy = pickle.loads(pickle.dumps(solution))
    assert (copy.moves, str(copy.goal)) == ("A S", "R A T/E S 0")
    assert slidewise.distance(copy.board, goal=copy.goal) == 2
    assert slidewise.scramble("3x2", goal=copy.goal).labels == copy.goal.labels
    boards = np.array([[[1, 5], [7, 0]], [[1, 0], [7, 5]]])
    assert slidewise.distances(boards, goal=[[1, 5], [7, 0]]).tolist() == [0, 1]
    with pytest.raises(ValueError, match="extra 2, 3; missing 5, 7"):
        slidewise.distance([[1, 2], [3, 0]], goal=[[1, 5], [7, 0]])


def test_bytes_are_read_as_a_file_is():
    assert Board("1 0\r\n3 2".encode("utf-16")) == Board(bytearray(b"1 0/3 2"))


def test_a_target_is_a_goal_like_any_other():
    row, board = "1 2 3/? ? ?/? ? ?", [[1, 0, 3], [4, 2, 5], [7, 8, 6]]
    assert slidewise.distance(board, goal=row) == 1
    assert slidewise.distances(np.array([board] * 2), goal=row).tolist() == [1, 1]
    solution = slidewise.solve("w r/0 w", goal=[[0, "r"], ["w", "w"]], notation="number")
    assert (solution.length, str(solution.goal)) == (1, "0 r/w w")
    assert slidewise.verify(solution.board, solution.moves, goal="0 r/w w", notation="number")


def test_the_format_and_the_column_of_the_goal_can_be_named():
    record = {"start": "1 0/3 2", "then": "0 1/3 2"}
    with pytest.raises(ValueError, match="goal_column="):
        slidewise.distance(record)
    assert slidewise.distance(record, goal_column="then") == 1
    assert slidewise.distance("a,b\n1 0/3 2,0 1/3 2", format="table", goal_column="b") == 1


@pytest.mark.parametrize("board", ["1 2/4 3", [[1, 2], [4, 3]]])
def test_a_note_on_the_blank_reaches_the_caller(board):
    with pytest.warns(UserWarning, match="blank"):
        assert slidewise.distance(board) == 1
