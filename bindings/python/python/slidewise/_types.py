"""The types of the arguments. It imports no numpy, which takes longer than most questions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

from slidewise._native import Board, Cancel, Layout, Solution

if TYPE_CHECKING:
    from datetime import timedelta


class SupportsArray(Protocol):
    """An array of numpy, or of a library that converts to one."""

    def __array__(self) -> Any: ...


Cell: TypeAlias = int | str | None
BoardLike: TypeAlias = (
    Board | Layout | str | Sequence[Cell] | Sequence[Sequence[Cell]] | SupportsArray
)
Boards: TypeAlias = SupportsArray | Iterable[BoardLike]
MovesLike: TypeAlias = Solution | str | Iterable[str | int]
Staging: TypeAlias = Literal["rows", "columns", "fringe", "auto"] | str
Level: TypeAlias = Literal["klotski", "rush-hour"]
PuzzleName: TypeAlias = Literal["tiles", "klotski", "rush-hour", "blocks"]
Technique: TypeAlias = Literal["walk", "row-end", "corner", "last-rows", "last-square"]
SizeLike: TypeAlias = int | str | tuple[int, int]
Distances: TypeAlias = int | tuple[int, int] | range
Names: TypeAlias = str | Iterable[str]
NotationName: TypeAlias = Literal["tile", "blank", "number"]
Progress: TypeAlias = bool | Callable[[int, int], object]
IfUnproven: TypeAlias = Literal["raise", "mark"]


class SizedOptions(TypedDict, total=False):
    """The options of a call that has the size as an argument of its own."""

    goal: BoardLike | None
    blank: str | int | None
    puzzle: PuzzleName | None
    format: Literal["json", "table", "text"] | None
    pairs: bool | None
    columns: str | None
    goal_column: str | None
    metric: Literal["single", "multi", "piece", "stm", "mtm"] | None
    notation: NotationName | None
    optimal: bool | None
    time_limit: float | timedelta | str | None
    checkpoint: str | PathLike[str] | None
    report: bool | None
    reproducible: bool | None
    cancel: Cancel | None
    threads: int | None
    memory: int | str | None
    cache: bool | str | PathLike[str] | None
    concurrency: int | None


class Options(SizedOptions, total=False):
    """The keywords that `Solver` and all its methods take. `Solver` describes them."""

    size: SizeLike | None
