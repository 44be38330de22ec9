"""Times one proof on two threads and on two Dask workers, and estimates it on many workers.

    python benchmarks/cluster.py [--goal GOAL] [BOARD]

Tables are built beforehand, by the same proof, unless --warm says that the cache has them.
"""

import argparse
import heapq
import json
import random
import statistics
import time
from collections import defaultdict
from dataclasses import dataclass, field

from distributed import Client, LocalCluster

import slidewise
import slidewise.dask
from slidewise._cluster import DaskCluster

# Board 4 of Korf and Felner (2002), whose goal has the blank first.
BOARD = "18 14 0 9 8/3 7 19 2 15/5 12 1 13 24/23 4 21 10 20/16 22 11 6 17"
# The units of a large iteration, for so many workers.
UNITS = {100: 3200, 1000: 8192}


@dataclass
class Unit:
    """A unit's time on its worker, and the units into which its rest was split."""

    seconds: float = 0.0
    rest: list["Unit"] = field(default_factory=list)

    def family(self) -> list["Unit"]:
        return [self, *(unit for part in self.rest for unit in part.family())]


class RecordingCluster(DaskCluster):
    """Notes the units of each threshold."""

    iterations: defaultdict[int, list[Unit]] = defaultdict(list)  # noqa: RUF012
    _units: dict[object, Unit] = {}  # noqa: RUF012
    _last = Unit()

    def submit(self, units: list[str]) -> None:
        before = set(self._futures)
        super().submit(units)
        first = self.iterations[json.loads(units[0])["threshold"]]
        new = {future: Unit() for future in self._futures - before}
        (self._last.rest if first else first).extend(new.values())
        self._units.update(new.items())

    def receive(self, timeout: float) -> str | None:
        before = set(self._futures)
        outcome = super().receive(timeout)
        if outcome:
            self._last = self._units.pop((before - self._futures).pop())
            self._last.seconds = json.loads(outcome)["seconds"]
        return outcome


def speed_up(units: list[Unit], workers: int) -> float:
    """Replays an iteration. A free worker takes the rest of a unit first, or else a new one."""
    waiting, running, now = list(units), list[tuple[float, int, Unit]](), 0.0
    while waiting or running:
        while waiting and len(running) < workers:
            unit = waiting.pop()
            heapq.heappush(running, (now + unit.seconds, random.getrandbits(64), unit))
        now, _, unit = heapq.heappop(running)
        waiting += unit.rest
    return sum(part.seconds for unit in units for part in unit.family()) / now


def describe(name: str, solution: slidewise.Solution, cpu: float) -> None:
    searching = sum(iteration["seconds"] for iteration in solution.iterations)
    routes = {"both" if it["two_ended"] else it["direction"] for it in solution.iterations[-2:]}
    print(
        f"{name}: {solution.length} moves in {solution.seconds:.1f} s, {searching:.1f} s of it in "
        f"iterations ({', '.join(routes)}); {cpu:.1f} s of CPU; {solution.nodes:,} nodes"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", nargs="?", default=BOARD)
    parser.add_argument("--goal", default="first")
    parser.add_argument("--warm", action="store_true")
    arguments = parser.parse_args()
    options: slidewise.Options = {"goal": arguments.goal, "threads": 2, "report": True}
    if not arguments.warm:
        slidewise.Solver(**options).distance(arguments.board)

    start = time.process_time()
    alone = slidewise.Solver(**options).solve(arguments.board, optimal=True)
    describe("two threads", alone, time.process_time() - start)

    slidewise.dask.DaskCluster = RecordingCluster  # type: ignore[attr-defined]
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        client.run(exec, "import slidewise.dask")

        def cpu() -> float:
            return time.process_time() + float(sum(client.run(time.process_time).values()))

        start = cpu()
        spread = slidewise.dask.solve(arguments.board, progress=False, **options)
        describe("two workers", spread, cpu() - start)
    assert spread.length == alone.length
    print(f"ratio of the times: {spread.seconds / alone.seconds:.2f}")

    iterations = list(RecordingCluster.iterations.values())
    busy = sum(part.seconds for units in iterations for unit in units for part in unit.family())
    searching = sum(iteration["seconds"] for iteration in spread.iterations)
    print(f"workers outside a unit's search, during iterations: {1 - busy / 2 / searching:.1%}")
    # An iteration that found the solution has units that never ran.
    thresholds = [
        threshold for threshold in RecordingCluster.iterations if threshold < alone.length
    ]
    units = RecordingCluster.iterations[max(thresholds)]
    sizes = sorted(sum(part.seconds for part in unit.family()) for unit in units)
    print(
        f"{len(units)} units in the last refutation, of {sizes[0]:.2f} to {sizes[-1]:.2f} s "
        f"(median {statistics.median(sizes):.2f}); {sum(bool(it.rest) for it in units)} split again"
    )
    random.seed(1)
    for workers, count in UNITS.items():
        estimate = speed_up(random.choices(units, k=count), workers)
        print(f"estimate for a large iteration on {workers} workers: {estimate:.0f} times one")


if __name__ == "__main__":
    main()
