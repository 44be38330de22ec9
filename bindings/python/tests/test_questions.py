"""The calls about one board, their options, and the solver that answers them."""

import json
import math
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import numpy as np
import pytest
from obvious import EASY, UNSOLVABLE, census, neighbours

import slidewise
from slidewise import Board, Solver, UnprovenError, UnsolvableError

BEYOND_PROOF = slidewise.scramble(8, seed=1)


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_answers_match_breadth_first_search(metric):
    goal = (3, 1, 2, 5, 0, 4)
    known, solver = census(goal, 3, metric), Solver(goal=goal, size="3x2", metric=metric)
    for tiles, distance in known.items():
        assert solver.distance(tiles) == distance
        solution = solver.solve(tiles)
        assert (solution.length, solution.optimal) == (distance, True)
        assert solution.board.after(solution.moves).tiles == goal
        after = sorted(known[after] for _, after in neighbours(tiles, 3, metric))
        assert [choice.distance for choice in solver.hint(tiles).choices] == after


def test_a_fifteen_puzzle_has_its_published_distance():
    # The twelfth of Korf's (1985) hundred.
    board = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"
    assert slidewise.distance(board, goal="first") == 45


def test_an_unsolvable_board():
    assert slidewise.distance(UNSOLVABLE) == slidewise.UNSOLVABLE == -1
    assert not slidewise.is_solvable(UNSOLVABLE)
    assert slidewise.is_solvable(UNSOLVABLE, goal="spiral")
    for call in (slidewise.solve, slidewise.hint, slidewise.solve_all):
        with pytest.raises(UnsolvableError, match="unsolvable"):
            call(UNSOLVABLE)


@pytest.mark.parametrize("limit", [0.01, "10ms", timedelta(milliseconds=10)])
def test_an_unproven_distance_is_an_error_with_bounds(limit):
    with pytest.raises(UnprovenError, match="not proven") as caught:
        slidewise.distance(BEYOND_PROOF, time_limit=limit)
    error = pickle.loads(pickle.dumps(caught.value))
    assert 0 < error.lower_bound < error.upper_bound


def test_solve_gives_its_best_unless_it_must_prove():
    solution = slidewise.solve(BEYOND_PROOF, time_limit=0.01)
    assert not solution.optimal
    assert slidewise.verify(BEYOND_PROOF, solution, time_limit=0).solves
    with pytest.raises(UnprovenError) as caught:
        slidewise.solve(BEYOND_PROOF, time_limit=0.01, optimal=True)
    assert caught.value.solution.length == caught.value.upper_bound


def test_all_optimal_solutions():
    assert {solution.moves for solution in slidewise.solve_all("0 3/2 1")} == {"ULDRUL", "LURDLU"}
    assert [len(slidewise.solve_all("0 3/2 1", limit=limit)) for limit in range(4)] == [0, 1, 2, 2]


def test_hints():
    hint = slidewise.hint(EASY, notation="number")
    assert (hint.move, hint.proven) == ("2", True)
    assert [choice.optimal for choice in hint.choices] == [True, False, False]
    assert pickle.loads(pickle.dumps(hint)) == hint
    assert slidewise.hint("123456780").move is None
    guess = slidewise.hint(BEYOND_PROOF, time_limit=0.01)
    assert (guess.move, guess.proven) == (guess.solution.moves[0], False)
    assert not any(choice.optimal or choice.distance for choice in guess.choices)


def test_verdicts():
    assert slidewise.verify(EASY, ["up", "left", "up"]).optimal
    long = slidewise.verify(EASY, "UUDLU")
    assert long
    assert (long.length, long.distance, long.excess, long.first_wasted_move) == (5, 3, 2, 2)
    short = slidewise.verify(EASY, "UL")
    assert not short
    assert (short.optimal, short.end) == (False, Board("1 2 3/4 5 0/7 8 6"))
    flipped = slidewise.verify(EASY, "DRD")
    assert flipped.illegal_move == 1
    assert 'notation="blank"' in flipped.reason
    stuck = slidewise.verify(EASY, [2, 5, 6, 1], notation="number")
    assert (stuck.solves, stuck.optimal, stuck.illegal_move) == (False, False, 4)
    assert slidewise.verify(UNSOLVABLE, "").distance == -1
    with pytest.raises(ValueError, match='notation="number"'):
        slidewise.verify(EASY, [2, 5, 6])


def test_scrambles():
    boards = slidewise.scramble("4x2", count=50, seed=7, goal="first")
    assert boards.shape == (50, 2, 4)
    assert slidewise.scramble((4, 2), seed=7, goal="first") == Board(boards[0])
    assert (slidewise.distances(boards, goal="first") > 0).all()
    assert slidewise.scramble(5) != slidewise.scramble(5)
    assert slidewise.scramble(3, count=0).shape == (0, 3, 3)
    assert slidewise.distances(slidewise.scramble(4, count=3, distance=20)).tolist() == [20] * 3
    for size, options, cause in [
        (3, {"distance": 32}, "none needs more than 31"),
        (1, {}, "no tiles"),
        (257, {}, "from 1 to 256"),
        (3, {"count": -1}, "count"),
        (3, {"seed": -1}, "seed"),
    ]:
        with pytest.raises(ValueError, match=cause):
            slidewise.scramble(size, **options)


def test_a_call_overrides_the_solver_without_changing_it():
    solver = Solver(goal="first", notation="blank", threads=1, memory="64M", cache=False)
    assert solver.solve("1 0/2 3").moves == "L"
    assert solver.solve("1 0/2 3", notation="tile", threads=2).moves == "R"
    assert solver.solve(EASY, goal=None, time_limit=math.inf).moves == "DRD"
    for same in (solver, pickle.loads(pickle.dumps(solver)), eval(repr(solver))):
        assert same.solve("1 0/2 3").moves == "L"


def test_json_carries_its_goal_unless_one_is_given():
    line = json.dumps({"board": "0 1 2/3 4 5/6 7 8", "goal": "first"})
    assert slidewise.distance(line) == slidewise.distances([line])[0] == 0
    assert slidewise.distance(line, goal="last") == 22
    with pytest.raises(ValueError, match="board 1: its goal"):
        slidewise.distances([EASY, line])


@pytest.mark.parametrize(
    ("keyword", "value", "error"),
    [
        ("goal", "snake", ValueError),
        ("goal", [[1, 0], [2, 0]], ValueError),
        ("metric", "double", ValueError),
        ("notation", 3, TypeError),
        ("size", 0, ValueError),
        ("size", 2.5, TypeError),
        ("time_limit", -1, ValueError),
        ("time_limit", math.nan, ValueError),
        ("time_limit", "soon", ValueError),
        ("threads", 0, ValueError),
        ("memory", 512, ValueError),
        ("cache", 3, TypeError),
        ("timelimit", 1, TypeError),
    ],
)
def test_a_bad_option_is_named(keyword, value, error):
    with pytest.raises(error, match=keyword):
        Solver(**{keyword: value})
    with pytest.raises(error, match=keyword):
        slidewise.distance(EASY, **{keyword: value})


def test_tables_go_to_the_cache_and_a_bad_cache_is_an_error(tmp_path):
    Solver(cache=tmp_path).build_tables("7x2")
    assert list(tmp_path.glob("*.table"))
    (tmp_path / "file").touch()
    with pytest.raises(OSError, match=r"cannot store the tables in .*file"):
        Solver(cache=tmp_path / "file").build_tables("7x2")
    with pytest.raises(MemoryError, match="needs at least"):
        slidewise.build_tables(4, memory="1M")


# As an error, the warning ends the call, which would use all its time.
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_solution_too_long_to_improve_in_memory_is_a_warning():
    with pytest.raises(RuntimeWarning, match="memory"):
        slidewise.solve(slidewise.scramble(100, seed=1), memory="1M", time_limit=60)


def test_a_file_that_is_no_checkpoint_is_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("my notes")
    with pytest.raises(ValueError, match="notes"):
        slidewise.distances([EASY], checkpoint=notes)
    assert notes.read_text() == "my notes"


def test_threads_and_processes_share_a_solver():
    solver, boards = Solver(), slidewise.scramble("4x3", count=40, seed=1)
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(solver.distance, boards))
    assert np.array_equal(found, slidewise.distances(boards))
    with multiprocessing.Pool(2) as processes:
        assert processes.map(solver.distance, boards) == found


def test_free_text_is_graded_by_its_final_answer():
    grade = slidewise.grade("1 0 3/4 2 5/7 8 6", "D is illegal \ud83d.\nAnswer: UUDLU")
    assert (grade.correct, grade.answer, grade.verdict.excess) == (True, "UUDLU", 2)
    assert not slidewise.grade("1 0/3 2", "I do not know.")
    assert not slidewise.grade("1 0/3 2", "It is unsolvable.")
    assert slidewise.grade("2 1/3 0", "It is unsolvable.")
    assert slidewise.grade("1 #/0 2", "Answer: L", goal="1 #/2 0").verdict.end.solved
