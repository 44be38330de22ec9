"""The class `Solver`. Modules that need numpy are imported on first use, to start quickly."""

from __future__ import annotations

import functools
import operator
import os
import re
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, overload

from slidewise import _native
from slidewise._answers import (
    Bounds,
    Census,
    Grade,
    Hint,
    Labels,
    Lesson,
    Stage,
    StagedSolution,
    Step,
    Trajectories,
    Verdict,
    hint_of,
    lesson_of,
    verdict_of,
)
from slidewise._native import Board, Layout, Solution

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from slidewise._answers import BoolArray, IntArray
    from slidewise._types import (
        BoardLike,
        Boards,
        Distances,
        IfUnproven,
        Level,
        MovesLike,
        Names,
        Options,
        Progress,
        SizedOptions,
        SizeLike,
        Staging,
        Technique,
    )

_RESOURCES = ("threads", "memory", "cache", "concurrency")
# What `scramble` takes for a puzzle's name or a layout's text, since no size has it.
_LAYOUT_SOURCE = re.compile(r"^(klotski|rush-hour)$|[/\n]|\S{16}")


class Solver:
    """Solves boards, and keeps the tables that it builds for later calls. Threads can share one.

    A board is a `Board`, text in any form that the command line reads, nested or flat lists, or an
    array. It may have walls, several blanks or blocks, as a `Layout` has. A bad one raises
    `ValueError`. Ctrl-C stops any call.

    The options given here are the defaults for all methods, and each method takes them too.

    Args:
        goal: "last" (the default: 1, 2, ... then the blank), "first", "spiral", or a board with
            any labels. It overrides a goal that a text or a dictionary gives with its board.
        puzzle: The rules, where the board does not show them: "tiles" for several blanks,
            "klotski", "rush-hour", or "blocks" for any shapes.
        size: 4, "4x3" or (4, 3), width first. Only a flat list that is not square needs it.
        blank: The number or token that stands for the blank, where that is ambiguous.
        format: "json", "table" or "text", where the format of a text is not detected rightly.
        pairs: Whether a text holds a start and then its goal.
        columns: The columns of a line that hold the board, such as "2-17", or their name or key.
        goal_column: The column or key that holds the goal.
        metric: "single" (the default) counts each tile; "multi" counts a push of several once.
            "piece", the default for blocks, counts a piece once however far it goes.
        notation: "tile" (the default): U, D, L and R say where the tile goes. "blank": they say
            where the blank goes. "number": moves are the numbers of the tiles.
        optimal: Whether `solve` insists on a proof.
        time_limit: For each board: seconds, a timedelta, or text such as "200ms". By default, a
            proof has no limit up to 25 cells and a minute beyond, and `solve` has a second.
        checkpoint: A file in which long proofs record their progress, and from which they resume.
        report: Whether a solution lists the `iterations` of its proof.
        reproducible: Whether their nodes must be the same in every run. It implies `optimal` and
            `report`, and is slower.
        cancel: A `Cancel`, with which any thread can stop the call. That raises `CancelledError`.
        threads: The number of threads. The default is all cores.
        memory: A cap on tables and search together: bytes, or text such as "512M".
        cache: The folder for costly tables, or False for none. The default is the folder that
            SLIDEWISE_CACHE names, or else the platform's.
        concurrency: How many calls may run at once, from as many threads. Each gets an equal part
            of the memory that the tables leave. The default is 1.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        self._options = options
        self._native = _native.Solver(options)

    def distance(self, board: BoardLike, **options: Unpack[Options]) -> int:
        """The fewest moves from `board` to the goal, or -1 if it is unsolvable.

        It is never an estimate: a proof that runs out of time raises `UnprovenError`.
        `Solver` lists the options.
        """
        return self._with(options).distance(board)

    def solve(self, board: BoardLike, **options: Unpack[Options]) -> Solution:
        """The shortest solution found in time. Its `optimal` says whether it is proven.

        An unsolvable board raises `UnsolvableError`. With `optimal=True`, a proof that runs out of
        time raises `UnprovenError`, which holds the best solution. `Solver` lists the options.
        """
        return self._with(options).solve(board)

    def solve_all(
        self, board: BoardLike, *, limit: int | None = None, **options: Unpack[Options]
    ) -> list[Solution]:
        """Every optimal solution, or the first `limit` of them.

        It raises `UnsolvableError` or `UnprovenError`. `Solver` lists the options.
        """
        most = sys.maxsize if limit is None else _natural("limit", limit)
        return self._with(options).solve_all(board, most)

    def solve_in_stages(
        self, board: BoardLike, stages: Staging = "rows", **options: Unpack[Options]
    ) -> StagedSolution:
        """A solution in stages, each the shortest from where it begins if that is proven in time.

        "rows" goes row by row, "columns" column by column, and "fringe" takes a row and a column at
        a time. A time limit is for all stages together. With `optimal=True`, an unproven stage
        raises `UnprovenError`.
        """
        solution, parts = self._with(options).solve_in_stages(board, stages)
        return StagedSolution(solution, tuple(Stage(*part) for part in parts))

    def is_solvable(self, board: BoardLike, **options: Unpack[Options]) -> bool:
        """Whether moves can take `board` to the goal. With one blank it does not search."""
        return self._with(options).is_solvable(board)

    def hint(self, board: BoardLike, **options: Unpack[Options]) -> Hint:
        """The best next move, and the distance after each legal one as far as it is proven in time.

        An unsolvable board raises `UnsolvableError`. `Solver` lists the options.
        """
        return hint_of(*self._with(options).hint(board))

    def verify(
        self,
        board: BoardLike,
        moves: MovesLike,
        *,
        stages: Staging | None = None,
        steps: bool = False,
        **options: Unpack[Options],
    ) -> Verdict:
        """Whether `moves` solve `board`, and how good they are. The verdict is true if they do.

        `moves` is text in `notation`, a list of directions or numbers, or a `Solution`. An illegal
        move is part of the verdict; text that is not moves raises `ValueError`. `stages` and
        `steps` add the fields of those names.
        """
        return verdict_of(self._with(options).verify(board, moves, stages, bool(steps)))

    def grade(self, board: BoardLike, text: str, **options: Unpack[Options]) -> Grade:
        """Grade an attempt in free text, as a person or a language model writes it.

        Its final answer counts, which may be that the board is unsolvable. Text that has no moves
        is a failed attempt, and raises nothing.
        """
        record = self._with(options).grade(board, text.encode(errors="replace").decode())
        return Grade(record["correct"], record["answer"], verdict_of(record))

    def teach(self, board: BoardLike, **options: Unpack[Options]) -> Lesson:
        """A solution by a method that people can learn, with a reason for each step.

        It does not search. An unsolvable board raises `UnsolvableError`.
        """
        return lesson_of(self._with(options).teach(board, False))

    def next_step(self, board: BoardLike, **options: Unpack[Options]) -> Step | None:
        """The first step of `teach`, which follows from the board alone; None if it is solved."""
        return next(iter(lesson_of(self._with(options).teach(board, True)).steps), None)

    @overload
    def scramble(  # type: ignore[overload-overlap]
        self,
        size: Level | Layout,
        *,
        count: None = None,
        seed: int | None = None,
        distance: Distances | None = None,
        **options: Unpack[SizedOptions],
    ) -> Layout: ...

    @overload
    def scramble(  # type: ignore[overload-overlap]
        self,
        size: Level | Layout,
        *,
        count: int,
        seed: int | None = None,
        distance: Distances | None = None,
        distinct: bool = False,
        **options: Unpack[SizedOptions],
    ) -> list[Layout]: ...

    @overload
    def scramble(
        self,
        size: SizeLike,
        *,
        count: None = None,
        seed: int | None = None,
        distance: Distances | None = None,
        distinct: bool = False,
        unsolvable: bool = False,
        blank_at: tuple[int, int] | None = None,
        drill: Technique | None = None,
        **options: Unpack[SizedOptions],
    ) -> Board: ...

    @overload
    def scramble(
        self,
        size: SizeLike,
        *,
        count: int | Literal["all"],
        seed: int | None = None,
        distance: Distances | None = None,
        distinct: bool = False,
        unsolvable: bool = False,
        blank_at: tuple[int, int] | None = None,
        drill: Technique | None = None,
        **options: Unpack[SizedOptions],
    ) -> NDArray[np.uint16]: ...

    def scramble(
        self,
        size: SizeLike | Layout,
        *,
        count: int | Literal["all"] | None = None,
        seed: int | None = None,
        distance: Distances | None = None,
        distinct: bool = False,
        unsolvable: bool = False,
        blank_at: tuple[int, int] | None = None,
        drill: Technique | None = None,
        **options: Unpack[SizedOptions],
    ) -> Board | NDArray[np.uint16] | Layout | list[Layout]:
        """A random solvable board, or with `count` an array of shape (count, height, width).

        Each board that fits is as likely as any other, but for those at a distance that is too
        costly to list: beyond 20 moves on 4x4 or 15 on 5x5, or less for a single board.

        Args:
            size: 4, "4x3" or (4, 3), width first. "klotski" and "rush-hour" give new levels, and a
                `Layout` gives its own positions: one `Layout`, or with `count` a list.
            count: How many boards, or "all" for each that fits.
            seed: It gives the same boards as on the command line.
            distance: The length of their optimal solutions. The boards are spread evenly over a
                pair such as (8, 12), which includes both ends, or over a range. Without it, they
                are any but the goal.
            distinct: Whether no board may come twice. If too few exist, `ValueError` says how many.
            unsolvable: Whether to give boards that cannot reach the goal instead.
            blank_at: The blank's row and column, counted from 1.
            drill: A technique of `teach`, with which the lesson of each board must begin.
            options: As for `Solver`.
        """
        solver = self._with(options)
        selection = {
            "count": None if count == "all" else 1 if count is None else _natural("count", count),
            "distances": None if distance is None else _ends("distance", distance),
            "distinct": bool(distinct),
            "unsolvable": bool(unsolvable),
            "blank_at": None if blank_at is None else _pair("blank_at", blank_at),
        }
        seed = int.from_bytes(os.urandom(8), "little") if seed is None else _natural("seed", seed)
        if isinstance(size, Layout) or (isinstance(size, str) and _LAYOUT_SOURCE.search(size)):
            if drill is not None:
                raise ValueError("drill is only for ordinary boards")
            layouts = _native.scramble_layouts(solver, size, selection, seed)
            return layouts[0] if count is None else layouts
        goal = solver.goal(size)
        tiles = _native.scramble(solver, size, selection, drill, seed)
        boards = tiles.reshape(-1, goal.height, goal.width)
        if count is not None:
            return boards
        return Board._labelled(str(Board(boards[0])), goal.labels or ())

    def distances(
        self,
        boards: Boards,
        *,
        unproven: IfUnproven = "raise",
        progress: Progress = False,
        **options: Unpack[Options],
    ) -> IntArray:
        """The distance of each board, with -1 for an unsolvable one. It uses all cores.

        Args:
            boards: An integer array of shape (n, height, width), or any iterable of boards.
            unproven: What follows if some proofs run out of time. "raise" raises `UnprovenError`,
                which holds the other results. "mark" gives those boards `UNPROVEN`, which is -2.
            progress: True for a progress bar, or a function of the boards done and their total.
            options: As for `Solver`.
        """
        from slidewise._bulk import label

        solver = self._with(options)
        return label(solver, boards, with_moves=False, unproven=unproven, progress=progress)[0]

    def best_moves(
        self, boards: Boards, *, progress: Progress = False, **options: Unpack[Options]
    ) -> BoolArray:
        """A mask of shape (n, 4): whether U, D, L and R begin an optimal solution of each board.

        The letters are in `notation`. A solved or unsolvable board has none. An unproven one raises
        `UnprovenError`. The arguments are as for `distances`.
        """
        return self.label(boards, progress=progress, **options).best_moves

    def label(
        self,
        boards: Boards,
        *,
        unproven: IfUnproven = "raise",
        progress: Progress = False,
        **options: Unpack[Options],
    ) -> Labels:
        """Both `distances` and `best_moves`, for the cost of the second.

        A board counts as proven only if its whole row of the mask is. The arguments are as for
        `distances`.
        """
        from slidewise._bulk import label

        solver = self._with(options)
        return label(solver, boards, with_moves=True, unproven=unproven, progress=progress)

    def trajectories(
        self, boards: Boards, *, progress: Progress = False, **options: Unpack[Options]
    ) -> Trajectories:
        """An optimal way from each board to the goal: every board on it, its move and its distance.

        The boards must have one size, and the metric must be "single". An unproven board raises
        `UnprovenError`. The arguments are as for `distances`.
        """
        from slidewise._bulk import trajectories

        return trajectories(self._with(options), boards, progress)

    def bounds(self, boards: Boards, **options: Unpack[Options]) -> Bounds:
        """The Manhattan distance and other lower bounds of each board, with no search.

        The tables are built on first use, which takes seconds beyond 12 cells. `time_limit=0` does
        without them. The arguments are as for `distances`.
        """
        from slidewise._bulk import bounds

        return bounds(self._with(options), boards)

    def compare(
        self,
        board: BoardLike,
        *,
        algorithms: Names = (),
        heuristics: Names = (),
        **options: Unpack[Options],
    ) -> list[dict[str, Any]]:
        """The work of textbook algorithms on a board, as the rows of `slidewise compare --json`.

        `algorithms` and `heuristics` pick rows by their names, such as "astar" and "manhattan". The
        default is all. Each row has the memory and the time limit to itself, 5 seconds by default.
        """
        names = _names(algorithms), _names(heuristics)
        return list(_native.compare(self._with(options), board, names)["rows"])

    def compare_depths(
        self,
        size: SizeLike,
        depths: Distances,
        *,
        count: int = 100,
        seed: int = 1,
        algorithms: Names = ("bfs", "astar"),
        heuristics: Names = (),
        **options: Unpack[SizedOptions],
    ) -> list[dict[str, Any]]:
        """For each depth and algorithm, the means over `count` random boards.

        `depths` is as `distance` for `scramble`, and the rest is as for `compare`. The rows are
        those of `slidewise compare --depths --json`.
        """
        solver, names = self._with(options), (_names(algorithms), _names(heuristics))
        count, seed = _natural("count", count), _natural("seed", seed)
        return _native.compare_depths(solver, size, _ends("depths", depths), count, seed, names)

    def census(self, size: SizeLike, **options: Unpack[SizedOptions]) -> Census:
        """How many boards lie at each distance. A size that does not fit raises `MemoryError`."""
        return Census(*_native.census(self._with(options), size))

    def build_tables(self, size: SizeLike, **options: Unpack[SizedOptions]) -> None:
        """Build the best tables for a size, goal and metric, and store them in the cache.

        This is never required: it only spares later calls, and other processes, the wait. A
        table that belongs in the cache and cannot be written there raises `OSError`.
        """
        self._with(options).build_tables(size)

    def __repr__(self) -> str:
        return f"Solver({', '.join(f'{key}={value!r}' for key, value in self._options.items())})"

    def __reduce__(self) -> tuple[Callable[[Options], Solver], tuple[Options]]:
        return solver_v1, (self._options,)

    def _with(self, options: Mapping[str, Any]) -> _native.Solver:
        if not options:
            return self._native
        if options.keys().isdisjoint(_RESOURCES):
            return self._native.with_options(options)
        return shared({**self._options, **options})


def shared(options: Mapping[str, Any]) -> _native.Solver:
    """A solver with `options`, and this process's tables for the resources among them."""
    resources = tuple(map(options.get, _RESOURCES))
    if resources == (None,) * len(resources):
        return DEFAULT._native.with_options(options)
    with _sharing:
        keeper = _keeper(*resources)
    return keeper.with_options(options)


def solver_v1(options: Options) -> Solver:
    """Unpickle a solver. It shares tables, since a pool of processes unpickles one for each task.

    Stored pickles name this function, so a new format needs a new one.
    """
    solver = Solver.__new__(Solver)
    solver._options, solver._native = options, shared(options)
    return solver


# Each one may hold gigabytes of tables.
@functools.lru_cache(maxsize=2, typed=True)
def _keeper(*resources: object) -> _native.Solver:
    return _native.Solver(dict(zip(_RESOURCES, resources, strict=True)))


def _natural(name: str, number: int) -> int:
    if not 0 <= operator.index(number) < 2**64:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, not {number}")
    return number


def _pair(name: str, numbers: Iterable[int]) -> tuple[int, ...]:
    pair = tuple(_natural(name, number) for number in numbers)
    if len(pair) != 2:
        raise ValueError(f"{name} must be two numbers, not {len(pair)}")
    return pair


def _ends(name: str, distances: Distances) -> tuple[int, ...]:
    """The first and the last of some distances."""
    if isinstance(distances, range):
        if distances.step != 1 or not distances:
            raise ValueError(f"{name} must be a range that is not empty and has the step 1")
        return _pair(name, (distances[0], distances[-1]))
    return _pair(name, distances if isinstance(distances, tuple | list) else (distances, distances))


def _names(names: Names) -> list[str]:
    return names.split(",") if isinstance(names, str) else list(names)


_sharing = threading.Lock()
if hasattr(os, "register_at_fork"):
    # A child has no other threads, so a lock that one of them held would stay locked for good.
    os.register_at_fork(
        before=_sharing.acquire, after_in_parent=_sharing.release, after_in_child=_sharing.release
    )
DEFAULT = Solver()
