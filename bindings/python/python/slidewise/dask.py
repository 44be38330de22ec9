"""The bulk calls for Dask arrays, on whatever scheduler or cluster is in use.

The results are lazy arrays, with a chunk for each chunk of boards. Each worker process keeps one
solver for all its tasks, and the workers on a machine share the tables in its cache folder.

The options are those of `slidewise.Solver`, but for `checkpoint`. Two defaults differ: `threads`
is 1, since Dask runs a task on each core, and `memory` is half of the worker's limit.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from slidewise import _bulk, _native, _solver
from slidewise._types import IfUnproven, Options, SupportsArray

try:
    import dask.array as da
    from distributed import get_worker
except ImportError as error:
    raise ImportError("slidewise.dask needs Dask: pip install 'slidewise[dask]'") from error

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["best_moves", "distances", "label"]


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
        options=options,
        drop_axis=list(rest),
        new_axis=1,
        chunks=(array.chunks[0], (5 if with_moves else 1,)),
        meta=np.empty((0, 0), np.int32),
        dtype=np.int32,
    )
    return table


def _label_chunk(
    boards: NDArray[Any],
    with_moves: bool,
    unproven: IfUnproven,
    options: Options,
    block_info: Mapping[int, Any],
) -> NDArray[np.int32]:
    given = {key: value for key, value in options.items() if value is not None}
    solver = _solver.shared({"threads": 1, "memory": _worker_memory(), **given})
    # After a filter, Dask does not know where a chunk starts, and errors count within the chunk.
    start = block_info[0]["array-location"][0][0]
    first = 0 if math.isnan(start) else int(start)
    labels = _bulk.label(solver, boards, with_moves=with_moves, unproven=unproven, first=first)
    return np.column_stack(labels if with_moves else [labels.distances])


def _worker_memory() -> int | None:
    """Half of the worker's limit, since Dask spills at 60%, pauses at 80% and kills at 95%."""
    try:
        limit = get_worker().memory_manager.memory_limit
    except ValueError:
        return None
    return limit // 2 if limit else None
