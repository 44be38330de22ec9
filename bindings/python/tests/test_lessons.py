"""Lessons, their next steps, and drills."""

import pytest

import slidewise


@pytest.mark.parametrize("technique", ["walk", "row-end", "corner", "last-rows", "last-square"])
def test_a_lesson_is_its_next_steps_one_after_another(technique):
    board = slidewise.scramble(4, drill=technique, seed=1, goal="first")
    lesson = slidewise.teach(board, goal="first")
    assert lesson.steps[0].technique == technique
    assert lesson.moves == "".join(step.moves for step in lesson.steps)
    for step in lesson.steps:
        assert slidewise.next_step(board, goal="first").moves == step.moves
        board = board.after(step.moves)
    assert board.tiles == tuple(range(16))
    assert slidewise.next_step(board, goal="first") is None


def test_a_lesson_uses_the_labels_and_the_notation():
    step = slidewise.next_step("_ a c/d b e/g h f", notation="number")
    assert (step.tiles, step.moves) == (("a",), "a")


def test_what_has_no_lesson_or_drill():
    with pytest.raises(slidewise.UnsolvableError):
        slidewise.teach("2 1/3 0")
    with pytest.raises(ValueError, match="only a count"):
        slidewise.scramble(4, drill="walk", distance=5)
    assert slidewise.scramble(4, drill="walk", count=3).shape == (3, 4, 4)
