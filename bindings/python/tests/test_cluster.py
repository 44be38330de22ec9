"""One proof on Dask, with a real cluster of two processes on loopback."""

import os
import pickle
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path
from types import SimpleNamespace

import dask
import pytest
from distributed import Client, Event, LocalCluster, Queue

import slidewise
import slidewise.dask
from slidewise import _cluster

# A board at 71 moves. With so little memory its proof takes millions of nodes.
HARD, OPTIONS = "12 9 10 13/15 11 2 14/3 0 5 1/4 7 8 6", {"memory": "24M", "threads": 1}
PATIENCE = 300


@pytest.fixture(scope="module")
def client():
    with (
        # A killed worker is replaced however long that takes.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}),
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def patch_workers(client):
    """Replaces the workers' solvers with what a function makes of them."""

    def patch(wrap):
        real = _cluster.real_solver = getattr(_cluster, "real_solver", _cluster.task_solver)
        _cluster.task_solver = lambda options: wrap(real(options))

    client.wait_for_workers(2, timeout=PATIENCE)
    yield lambda wrap: client.run(patch, wrap)
    client.run(patch, lambda solver: solver)


@pytest.fixture
def options(tmp_path):
    """Options with which every iteration goes to the workers, however fast the machine is.

    That takes tables in this process, and a checkpoint, since a resumed proof has no first try.
    """
    assert slidewise.distance(HARD, **OPTIONS) == 71
    options = {**OPTIONS, "checkpoint": str(tmp_path / "run.txt")}
    with pytest.raises(slidewise.UnprovenError):
        slidewise.distance(HARD, time_limit=0, **options)
    return options


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def running_units(client):
    def count(dask_worker):
        plugin = dask_worker.plugins.get("slidewise")
        return len(plugin.running) if plugin else 0

    return sum(client.run(count, on_error="ignore").values())


def test_a_worker_and_then_the_client_are_killed_and_the_length_is_the_same(
    client, patch_workers, options
):
    def hold_after_some_units(solver):
        Queue("begun").put(1)
        if Queue("begun").qsize() > 3 and not Event("released").is_set():
            Queue("holders").put(os.getpid())
            Event("released").wait()
        return solver

    patch_workers(hold_after_some_units)
    # A queue lasts as long as some client has it.
    checkpoint, holders, _begun = Path(options["checkpoint"]), Queue("holders"), Queue("begun")
    script = f"""if True:
        import distributed, slidewise.dask
        client = distributed.Client({client.scheduler.address!r})
        slidewise.distance({HARD!r}, **{OPTIONS})
        slidewise.dask.solve({HARD!r}, client=client, **{options})
    """
    with subprocess.Popen([sys.executable, "-c", script]) as first_client:
        try:
            os.kill(holders.get(timeout=PATIENCE), signal.SIGKILL)
            wait_until(lambda: "\nopen " in checkpoint.read_text())
            assert first_client.poll() is None
        finally:
            first_client.kill()
    Event("released").set()
    saved_bound = int(checkpoint.read_text().split("\nboard 0 ")[1].split()[0])

    shown = []
    solution = slidewise.dask.solve(
        HARD, report=True, progress=lambda *it: shown.append(it), **options
    )
    assert solution.optimal
    assert solution.length == 71
    assert solution.iterations[0]["threshold"] == saved_bound
    assert shown[-1] == (71, 71, 0)


def test_the_unit_of_a_killed_worker_is_searched_elsewhere(client, patch_workers, options, capsys):
    def die_once(solver):
        if not Event("died").is_set():
            Event("died").set()
            os.kill(os.getpid(), signal.SIGKILL)
        return solver

    patch_workers(die_once)
    assert slidewise.dask.solve(HARD, client=client, **options).length == 71
    assert Event("died").is_set()
    assert "found 71 moves, none is shorter than 71" in capsys.readouterr().err


def test_cancelling_stops_the_workers(client, patch_workers, options):
    def never_end(solver):
        Event("begun").set()
        solver.with_options({"time_limit": "none"}).distance(slidewise.scramble(7, seed=1))

    patch_workers(never_end)
    cancel = slidewise.Cancel()

    def cancel_once_begun(*status):
        if Event("begun").is_set():
            cancel.cancel()

    with pytest.raises(slidewise.CancelledError) as raised:
        slidewise.dask.solve(HARD, cancel=cancel, progress=cancel_once_begun, **options)
    assert raised.value.lower_bound < 71 <= raised.value.solution.length
    wait_until(lambda: running_units(client) == 0)


def test_an_error_on_a_worker_ends_the_call(client, patch_workers, options):
    patch_workers(lambda solver: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        slidewise.dask.solve(HARD, progress=False, **options)


def test_boards_that_are_not_spread(client):
    assert slidewise.dask.solve("1 0 3/4 2 5/7 8 6", progress=False).moves == "ULU"
    with pytest.raises(slidewise.UnsolvableError):
        slidewise.dask.solve("2 1/3 0", progress=False)
    with pytest.raises(ValueError, match="cluster needs one solved board"):
        slidewise.dask.solve("1 0/3 2", goal="1 ?/? ?", progress=False)
    large = slidewise.scramble(7, seed=1)
    with pytest.raises(slidewise.UnprovenError), pytest.warns(RuntimeWarning, match="not use"):
        slidewise.dask.solve(large, time_limit=0.2, progress=False)


def test_each_task_of_a_worker_gets_a_part_of_its_memory(monkeypatch):
    # The search for a shorter solution of this board needs about 8 MB, and warns without them.
    board = slidewise.scramble(100, seed=1)

    def solve_on_a_worker(nthreads):
        limit = SimpleNamespace(memory_limit=80 << 20)
        worker = SimpleNamespace(memory_manager=limit, state=SimpleNamespace(nthreads=nthreads))
        monkeypatch.setattr(_cluster, "get_worker", lambda: worker)
        _cluster.task_solver({"time_limit": 0}).solve(board)

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        solve_on_a_worker(1)
    with pytest.warns(RuntimeWarning, match="memory"):
        solve_on_a_worker(8)


def test_a_report_survives_pickling():
    solution = slidewise.solve("8 6 7/2 5 4/3 0 1", reproducible=True)
    assert [it["threshold"] for it in solution.iterations if it["finished"]][-1] == 29
    assert pickle.loads(pickle.dumps(solution)).iterations == solution.iterations
