"""The Python side of a bulk call: arrays in one layout, the progress bar, and unproven boards."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slidewise import _native
from slidewise._answers import Bounds, Labels, Trajectories
from slidewise._errors import UnprovenError
from slidewise._text import refuse_masked
from slidewise._types import BoardLike, Boards, IfUnproven, Progress


def label(
    solver: _native.Solver,
    boards: Boards,
    *,
    with_moves: bool,
    unproven: IfUnproven,
    progress: Progress = False,
    first: int = 0,
) -> Labels:
    """Label boards. The mask is empty unless `with_moves`. Errors count boards from `first`."""
    if unproven not in ("raise", "mark"):
        raise ValueError(f'unproven must be "raise" or "mark", not {unproven!r}')
    with _reporter(progress) as report:
        distances, flags = solver.label(_batch(boards), with_moves, first, report)
    labels = Labels(distances, flags.reshape(-1, 4))
    if unproven == "raise" and distances.min(initial=0) == _native.UNPROVEN:
        missing = np.flatnonzero(distances == _native.UNPROVEN)
        error = UnprovenError(
            f"board {first + missing[0]} was not proven in time ({len(missing)} of "
            f'{len(distances)} were not); raise time_limit, or pass unproven="mark" '
            "to distances or label"
        )
        error.distances = distances
        error.best_moves = labels.best_moves if with_moves else None
        raise error
    return labels


def trajectories(solver: _native.Solver, boards: Boards, progress: Progress) -> Trajectories:
    """An optimal way from each board to the goal."""
    with _reporter(progress) as report:
        shape, tiles, actions, distances, offsets = solver.trajectories(_batch(boards), report)
    rows = tiles.reshape(len(actions), *(shape or (0, 0)))
    return Trajectories(rows, actions, distances, offsets)


def bounds(solver: _native.Solver, boards: Boards) -> Bounds:
    """The lower bounds of each board."""
    return Bounds(*solver.bounds(_batch(boards)).reshape(-1, 4).T.copy())


def seconds(time: np.timedelta64) -> float:
    """The seconds in a time of numpy's, which must have a unit of a fixed length."""
    if np.datetime_data(time.dtype)[0] in ("generic", "M", "Y"):
        raise ValueError(f"{time!r} has no fixed length; give it a unit such as 's' or 'ms'")
    return float(time / np.timedelta64(1, "s"))


def integers(values: ArrayLike) -> NDArray[Any]:
    """An array of integers that the compiled half can read in place."""
    refuse_masked(values)
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        if array.size > 0:
            raise TypeError(f"expected an array of integers, not of {array.dtype}; use astype(int)")
        array = array.astype(int)
    return np.require(array, array.dtype.newbyteorder("="), ["C_CONTIGUOUS", "ALIGNED"])


def _batch(boards: Boards) -> NDArray[Any] | list[BoardLike]:
    """The boards as a list, or as an array of integers that the compiled half can read in place."""
    if isinstance(boards, str | bytes | _native.Board | _native.Layout):
        raise TypeError("expected an array or a list of boards; put a single board in a list")
    if not hasattr(boards, "__array__"):
        if not isinstance(boards, Iterable):
            raise TypeError(f"expected an array or a list of boards, not {type(boards).__name__}")
        return list(boards)
    refuse_masked(boards)
    array = np.asarray(boards)
    if array.dtype.kind in "OUST" or array.shape == (0,):
        return list(array.tolist())
    return integers(array)


@contextmanager
def _reporter(progress: Progress) -> Iterator[Callable[[int, int], object] | None]:
    if callable(progress):
        yield progress
    elif not progress:
        yield None
    else:
        from tqdm.auto import tqdm

        with tqdm(unit=" boards", miniters=0) as bar:

            def show(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            yield show
