"""One hard proof, or the bulk calls, on Dask.

`solve` spreads one proof over a cluster. The bulk calls take Dask arrays, run on whatever scheduler
is in use, and give lazy arrays with a chunk for each chunk of boards. Each worker process keeps one
solver for all its tasks, and the workers on a machine share the tables in its cache folder.

The options of the bulk calls are those of `slidewise.Solver`, but for `checkpoint`, and for
`cancel` unless the chunks run in the calling process. Three defaults differ: `threads` is 1, since
Dask runs a task on each core, `memory` is half of the worker's limit, and `concurrency` is the
number of its threads.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slidewise import _bulk, _native, _solver
from slidewise._types import BoardLike, IfUnproven, Options, SupportsArray

try:
    import dask.array as da
    from dask.callbacks import Callback
    from distributed import Client, get_client

    from slidewise._cluster import DaskCluster, task_solver
except ImportError as error:
    raise ImportError("slidewise.dask needs Dask: pip install 'slidewise[dask]'") from error

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["best_moves", "distances", "label", "solve"]

_ShowProof: TypeAlias = Callable[[int, int | None, float | None], object]


def solve(
    board: BoardLike,
    *,
    client: Client | None = None,
    progress: bool | _ShowProof = True,
    **options: Unpack[Options],
) -> _native.Solution:
    """An optimal solution of one board, proven by all workers of a cluster.

    The calling process plans the proof, looks for short solutions and keeps the `checkpoint`.
    `threads` and `memory` are for that work. Errors are as for `solve` with `optimal=True`.

    Args:
        board: A board of up to 25 cells, in the single-tile metric. Others are not spread.
        client: A client of the cluster. The default is the current one.
        progress: True for a progress bar, or a function of the lower bound, the best length so far
            and the seconds remaining. The last two are None until they are known.
        options: As for `slidewise.Solver`.
    """
    if options.get("reproducible"):
        raise ValueError("reproducible is for one process; call slidewise.solve")
    solver = _solver.shared({**options, "optimal": True})
    with _proof_reporter(progress) as show:
        cluster = DaskCluster(client or get_client(), options.get("cache"), show)
        solution = solver.solve(board, cluster)
        show(solution.lower_bound, solution.length, 0.0)
    return solution


@contextmanager
def _proof_reporter(progress: bool | _ShowProof) -> Iterator[_ShowProof]:
    if callable(progress):
        yield progress
        return
    from tqdm.auto import tqdm

    layout = "{percentage:3.0f}%|{bar}| {elapsed}{postfix}"
    with tqdm(total=1.0, bar_format=layout, miniters=0, mininterval=1, disable=not progress) as bar:

        def show(lower_bound: int, length: int | None, seconds: float | None) -> None:
            if not progress or length is None:
                return
            words = f"found {length} moves, none is shorter than {lower_bound}"
            left = f", about {bar.format_interval(seconds)} left" if seconds else ""
            bar.set_postfix_str(words + left, refresh=False)
            elapsed = bar.format_dict["elapsed"]
            if seconds is not None:
                bar.n = elapsed / (elapsed + seconds) if seconds else 1.0
            # The share that is done can fall, and tqdm draws only after progress.
            bar.last_print_n = bar.n
            bar.update(0)

        yield show


def distances(
    boards: SupportsArray, *, unproven: IfUnproven = "raise", **options: Unpack[Options]
) -> da.Array:
    """`slidewise.distances`, for an array of shape (n, height, width)."""
    result: da.Array = _table(boards, False, unproven, options)[:, 0]
    return result


def best_moves(boards: SupportsArray, **options: Unpack[Options]) -> da.Array:
    """`slidewise.best_moves`, for an array of shape (n, height, width)."""
    return label(boards, **options)[1]


def label(
    boards: SupportsArray, *, unproven: IfUnproven = "raise", **options: Unpack[Options]
) -> tuple[da.Array, da.Array]:
    """The distances and the best moves. Compute them together, and they share their searches."""
    table = _table(boards, True, unproven, options)
    return table[:, 0], table[:, 1:].astype(bool)


def _table(
    boards: SupportsArray, with_moves: bool, unproven: IfUnproven, options: Options
) -> da.Array:
    """A row for each board: its distance, and then its mask if that is wanted."""
    if options.get("checkpoint") is not None:
        raise ValueError("checkpoint is for one process; on Dask, store each chunk when it is done")
    array = da.asarray(boards)
    # An empty batch finds bad options and shapes now, rather than on the cluster.
    empty = np.empty((0, *array.shape[1:]), array.dtype)
    _bulk.label(_native.Solver(options), empty, with_moves=with_moves, unproven=unproven)

    rest = range(1, array.ndim)
    array = array.rechunk(dict.fromkeys(rest, -1))
    table: da.Array = da.map_blocks(
        _label_chunk,
        array,
        with_moves=with_moves,
        unproven=unproven,
        options={**options, "cancel": None},
        cancel=_CancelInThisProcess(options.get("cancel")),
        drop_axis=list(rest),
        new_axis=1,
        chunks=(array.chunks[0], (5 if with_moves else 1,)),
        meta=np.empty((0, 0), np.int32),
        dtype=np.int32,
    )
    return table


class _CancelInThisProcess:
    """Carries the caller's `Cancel`, if any, to the chunks. Where they run is known only then."""

    def __init__(self, cancel: _native.Cancel | None, is_left_behind: bool = False) -> None:
        self._cancel, self._is_left_behind = cancel, is_left_behind

    def __reduce__(self) -> tuple[type, tuple[None, bool]]:
        return type(self), (None, self._is_left_behind or self._cancel is not None)

    def __dask_tokenize__(self) -> int | None:
        return None if self._cancel is None else id(self._cancel)

    def get(self) -> _native.Cancel | None:
        if self._is_left_behind:
            raise ValueError(
                "cancel cannot reach other processes; on a cluster, call client.compute, and stop "
                "its futures with client.cancel"
            )
        return self._cancel


def _label_chunk(
    boards: NDArray[Any],
    with_moves: bool,
    unproven: IfUnproven,
    options: Options,
    cancel: _CancelInThisProcess,
    block_info: Mapping[int, Any],
) -> NDArray[np.int32]:
    solver = task_solver({**options, "cancel": cancel.get() or _CancelOnCtrlC.cancel})
    # After a filter, Dask does not know where a chunk starts, and errors count within the chunk.
    start = block_info[0]["array-location"][0][0]
    first = 0 if math.isnan(start) else int(start)
    labels = _bulk.label(solver, boards, with_moves=with_moves, unproven=unproven, first=first)
    return np.column_stack(labels if with_moves else [labels.distances])


class _CancelOnCtrlC(Callback):
    """Stops the chunks on Dask's threads, which Ctrl-C does not reach by itself."""

    cancel = _native.Cancel()

    def _finish(self, graph: object, state: object, failed: bool) -> None:
        if failed and isinstance(sys.exc_info()[1], KeyboardInterrupt):
            running, _CancelOnCtrlC.cancel = _CancelOnCtrlC.cancel, _native.Cancel()
            running.cancel()


_CancelOnCtrlC().register()  # type: ignore[no-untyped-call]
