"""Carries the units of a proof to Dask's workers, and their outcomes back."""

from __future__ import annotations

import queue
import time
from collections.abc import Callable, Mapping
from typing import Any

import dask.config
import dask.system
from distributed import Client, Future, WorkerPlugin, as_completed, get_worker

from slidewise import _native, _solver

# How long the size of the cluster is taken to stay as it is, in seconds.
_SIZE_LIFETIME = 1.0
# How often a unit that raises is tried again. Dask repeats those of a dead worker by itself.
_RETRIES = 2


class DaskCluster:
    """What the library asks of a cluster. Only `show` is called on the caller's thread."""

    def __init__(
        self, client: Client, cache: object, show: Callable[[int, int | None, float | None], object]
    ) -> None:
        client.register_plugin(StopCancelledUnits())
        self.show = show
        self._client, self._cache = client, cache
        self._futures: set[Future[str]] = set()
        self._completed = as_completed(loop=client.loop, with_results=True)
        self._submissions, self._threads, self._counted_at = 0, 0, -_SIZE_LIFETIME

    def threads(self) -> int:
        if time.monotonic() >= self._counted_at + _SIZE_LIFETIME:
            self._threads = sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
        return self._threads

    def submit(self, units: list[str]) -> None:
        # The rest of a large unit goes first, so that it does not hold up the iteration's end.
        self._submissions += 1
        futures = self._client.map(
            search_unit,
            units,
            cache=self._cache,
            pure=False,
            retries=_RETRIES,
            priority=self._submissions,
        )
        self._futures.update(futures)
        self._completed.update(futures)

    def receive(self, timeout: float) -> str | None:
        try:
            future, result = self._completed.queue.get(timeout=timeout)
        except queue.Empty:
            return None
        if future not in self._futures:
            return None
        self._futures.remove(future)
        # Anything but an outcome is the reason why Dask has given up, which `result` raises.
        return result if isinstance(result, str) else str(future.result())

    def withdraw(self) -> None:
        futures, self._futures = list(self._futures), set()
        self._client.cancel(futures)


class StopCancelledUnits(WorkerPlugin):
    """Stops the search of a unit that nobody waits for, as when its client has died.

    Dask itself cannot stop a task that is running.
    """

    name = "slidewise"
    idempotent = True

    def __init__(self) -> None:
        self.running: dict[object, _native.Cancel] = {}

    def transition(self, key: object, start: str, finish: str, **kwargs: Any) -> None:
        if cancel := self.running.get(key):
            cancel.cancel()


def search_unit(unit: str, cache: object) -> str:
    """The task that searches one unit."""
    worker = get_worker()
    plugin, key = worker.plugins[StopCancelledUnits.name], worker.get_current_task()
    assert isinstance(plugin, StopCancelledUnits)
    cancel = plugin.running[key] = _native.Cancel()
    try:
        return task_solver({"cache": cache, "cancel": cancel}).search_unit(unit)
    finally:
        del plugin.running[key]


def task_solver(options: Mapping[str, object]) -> _native.Solver:
    """A solver for one task. All tasks of this process share its tables and its memory."""
    try:
        worker = get_worker()
    except ValueError:
        memory, tasks = None, dask.config.get("num_workers", None) or dask.system.CPU_COUNT
    else:
        # Half of the limit, since Dask spills at 60%, pauses at 80% and kills at 95%.
        memory = (worker.memory_manager.memory_limit or 0) // 2 or None
        tasks = worker.state.nthreads
    given = {key: value for key, value in options.items() if value is not None}
    return _solver.shared({"threads": 1, "memory": memory, "concurrency": tasks, **given})
