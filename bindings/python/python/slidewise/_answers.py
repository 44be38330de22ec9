"""The answers that are plain records."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from slidewise._native import UNSOLVABLE, Board, Layout, Solution

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from slidewise._types import Technique

    IntArray: TypeAlias = NDArray[np.int32]
    BoolArray: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True)
class Choice:
    """A legal move, and where it leads.

    Attributes:
        move: The move, in the notation asked for.
        optimal: Whether it is proven to begin an optimal solution.
        lower_bound: The distance after the move is at least this.
        upper_bound: The distance after the move is at most this, if a solution is known.
    """

    move: str
    optimal: bool
    lower_bound: int
    upper_bound: int | None

    @property
    def distance(self) -> int | None:
        """The distance after the move, or None unless it is proven."""
        return self.upper_bound if self.lower_bound == self.upper_bound else None


@dataclass(frozen=True)
class Hint:
    """Advice on the next move.

    Attributes:
        move: The first move of `solution`, or None if the board is solved.
        choices: Every legal move, the best first.
        solution: The best solution found.
    """

    move: str | None
    choices: tuple[Choice, ...]
    solution: Solution

    @property
    def proven(self) -> bool:
        """Whether the distance of the board, and that after each move, is proven."""
        return self.solution.optimal and all(c.distance is not None for c in self.choices)


@dataclass(frozen=True)
class Stage:
    """One stage of a solution.

    Attributes:
        name: What it completes, such as "row 1".
        target: What holds at its end, as a goal.
        solution: Its moves from where the stage before ended, and whether they are the fewest.
    """

    name: str
    target: str
    solution: Solution


@dataclass(frozen=True)
class StagedSolution:
    """A solution that a person can follow.

    Attributes:
        solution: All the moves. Its bound is for any solution, so it is rarely optimal.
        stages: The stages, in order.
    """

    solution: Solution
    stages: tuple[Stage, ...]


@dataclass(frozen=True)
class JudgedStage:
    """How one stage of someone's solve went.

    Attributes:
        name: What it completes, such as "row 1".
        target: What holds at its end, as a goal.
        used: The moves until that first held, or else until they ended.
        finished: Whether it ever held.
        fewest: The moves of the best solution found from where it began, or None without any.
        lower_bound: No solution from there is shorter than this.
        proven: Whether those two are equal.
        better: The best moves found from where it began, if they are fewer or it was not finished.
    """

    name: str
    target: str
    used: int
    finished: bool
    fewest: int | None
    lower_bound: int | None
    proven: bool
    better: str | None = None


@dataclass(frozen=True)
class Verdict:
    """How some moves fare on a board. It is true if they solve it.

    Attributes:
        solves: Whether all moves are legal and end at the goal.
        reason: If they do not, why.
        length: If they do, their number in the metric asked for.
        distance: The distance of the board: -1 if it is unsolvable, None unless it is proven.
        excess: By how many moves a solution is longer than an optimal one, if that is proven.
        illegal_move: The first move that cannot be made, counted in tiles from 1.
        first_wasted_move: The first move that is proven to bring the goal no nearer, from 1.
        end: The board after the last move, or before the illegal one.
        stages: If asked for, each stage up to the first that is not finished.
        steps: If asked for, the distance of the board and then that after each legal move, as for
            `distance`.
        remaining: The distance of `end`, or None unless the board is solvable and that is proven.
    """

    solves: bool
    reason: str | None
    length: int | None
    distance: int | None
    excess: int | None
    illegal_move: int | None
    first_wasted_move: int | None
    end: Board | Layout
    stages: tuple[JudgedStage, ...] | None = None
    steps: tuple[int | None, ...] | None = None
    remaining: int | None = None

    @property
    def optimal(self) -> bool:
        """Whether the moves are proven to be a shortest solution."""
        return self.excess == 0

    def __bool__(self) -> bool:
        return self.solves


@dataclass(frozen=True)
class Grade:
    """How an attempt in free text fares. It is true if it is correct.

    Attributes:
        correct: Whether the moves solve the board, or the answer rightly says that none do.
        answer: The part of the text that was graded.
        verdict: The verdict on its moves.
    """

    correct: bool
    answer: str
    verdict: Verdict

    def __bool__(self) -> bool:
        return self.correct


@dataclass(frozen=True)
class Step:
    """One step of a lesson.

    Attributes:
        technique: The name of the technique that it uses.
        tiles: The tiles that it is about.
        moves: Its moves, in the notation asked for.
        says: What to do and why, for a beginner.
        locks: The tiles that are finished after it, and never move again.
    """

    technique: Technique
    tiles: tuple[int | str, ...]
    moves: str
    says: str
    locks: tuple[int | str, ...]


@dataclass(frozen=True)
class Lesson:
    """A solution by a method that people can learn.

    Attributes:
        moves: The moves of all steps.
        length: Their number in the metric asked for.
        steps: The steps, in order. A solved board has none.
    """

    moves: str
    length: int
    steps: tuple[Step, ...]


class Labels(NamedTuple):
    """What `distances` and `best_moves` give, for the same boards."""

    distances: IntArray
    best_moves: BoolArray


class Trajectories(NamedTuple):
    """An optimal way from each of some boards to the goal, one after another, with a row a step.

    Attributes:
        boards: The boards on the way, both ends included, of shape (rows, height, width).
        actions: The move from each, as for `step`, and -1 at the goal.
        distances: The distance of each.
        offsets: The way from board `i` has the rows from `offsets[i]` up to `offsets[i + 1]`. An
            unsolvable board has none.
    """

    boards: NDArray[np.uint16]
    actions: NDArray[np.int8]
    distances: IntArray
    offsets: NDArray[np.int64]


class Bounds(NamedTuple):
    """For each of some boards, numbers of moves that no solution is shorter than.

    Attributes:
        misplaced: The tiles that are not where they belong.
        manhattan: The rows and columns between each tile and where it belongs.
        linear_conflict: That, and 2 for each tile that must leave its line to let others pass.
        tables: The bound of the solver's pattern databases. It is -1 for an unsolvable board, for a
            size without tables, or if those do not fit the limits.
    """

    misplaced: IntArray
    manhattan: IntArray
    linear_conflict: IntArray
    tables: IntArray


class Census(NamedTuple):
    """The number of solvable boards at each distance from 0 on, and all those at the greatest."""

    counts: list[int]
    farthest: list[Board]


def hint_of(solution: Solution, record: dict[str, Any]) -> Hint:
    """A hint from the library's record of it."""
    choices = tuple(
        Choice(choice["move"], choice["optimal"], choice["lower_bound"], choice["upper_bound"])
        for choice in record["choices"]
    )
    return Hint(choices[0].move if solution.length else None, choices, solution)


def lesson_of(record: dict[str, Any]) -> Lesson:
    """A lesson from the library's record of it."""
    steps = tuple(
        Step(it["technique"], tuple(it["tiles"]), it["moves"], it["says"], tuple(it["locks"]))
        for it in record["steps"]
    )
    return Lesson(record["moves"], record["length"], steps)


def verdict_of(record: dict[str, Any]) -> Verdict:
    """A verdict from the library's record of it."""
    reason = record["reason"]
    if notation := record["solves_in_notation"]:
        reason += f'; they do solve it with notation="{notation}"'
    stages, steps = record.get("stages"), record.get("steps")

    def distance(bounds: dict[str, int | None]) -> int | None:
        return bounds["distance"] if record["solvable"] is not False else UNSOLVABLE

    return Verdict(
        solves=record["solves"],
        reason=reason,
        length=record["length"] if record["solves"] else None,
        distance=distance(record),
        excess=record["excess"],
        illegal_move=record["illegal_move"],
        first_wasted_move=record["first_wasted_move"],
        end=record["end"],
        stages=None if stages is None else tuple(JudgedStage(**stage) for stage in stages),
        steps=None if steps is None else tuple(map(distance, steps)),
        remaining=record["remaining"],
    )
