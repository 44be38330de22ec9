"""Labelling on Dask, with a real cluster of two processes on loopback."""

import os
import pickle
import signal
import threading

import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, Event, LocalCluster, Queue

import slidewise
import slidewise.dask
from slidewise import UnprovenError

BOARDS = slidewise.scramble("4x3", count=400, seed=1)


@pytest.fixture
def client():
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_worker_is_killed_midway_and_the_result_is_the_same(client):
    def hold_the_middle_chunk(chunk, block_id=None):
        if block_id[0] == 10 and not Event("killed").is_set():
            Queue("holder").put(os.getpid())
            Event("killed").wait()
        return chunk

    chunks = da.from_array(BOARDS, chunks=(20, -1, -1))
    held = chunks.map_blocks(hold_the_middle_chunk, meta=BOARDS[:0])
    running = client.compute(slidewise.dask.label(held))
    victim = Queue("holder").get(timeout=300)
    assert victim in client.run(os.getpid).values()
    assert not any(future.done() for future in running)
    os.kill(victim, signal.SIGKILL)
    Event("killed").set()

    for found, expected in zip(client.gather(running), slidewise.label(BOARDS), strict=True):
        np.testing.assert_array_equal(found, expected, strict=True)
    assert victim not in client.run(os.getpid).values()

    def solvers_made():
        return slidewise._solver._keeper.cache_info().misses

    assert max(client.run(solvers_made).values()) == 1


def test_any_chunks_and_options():
    boards = da.from_array(BOARDS[:30], chunks=((7, 0, 23), (1, 2), (2, 2)))
    options = {"goal": BOARDS[0], "notation": "blank"}
    distances, mask = dask.compute(
        slidewise.dask.distances(boards, **options), slidewise.dask.best_moves(boards, **options)
    )
    expected = slidewise.label(BOARDS[:30], **options)
    np.testing.assert_array_equal(distances, expected.distances, strict=True)
    np.testing.assert_array_equal(mask, expected.best_moves, strict=True)


def test_flat_filtered_and_empty_arrays():
    boards, expected = da.from_array(BOARDS[:30], chunks=10), slidewise.distances(BOARDS[:30])
    flat = slidewise.dask.distances(boards.reshape(30, 12), size="4x3")
    assert np.array_equal(flat.compute(), expected)
    filtered = slidewise.dask.distances(boards[boards[:, 0, 0] > 5])
    assert np.array_equal(filtered.compute(), expected[BOARDS[:30, 0, 0] > 5])
    assert slidewise.dask.best_moves(boards[:0]).compute().shape == (0, 4)


def test_errors_give_the_index_in_the_whole_array():
    boards = BOARDS[:30].copy()
    boards[25] = 1
    with pytest.raises(ValueError, match="board 25: 1 appears twice"):
        slidewise.dask.distances(da.from_array(boards, chunks=10)).compute()


def test_unproven_boards():
    boards = da.from_array(slidewise.scramble(8, count=2, seed=1))
    with pytest.raises(UnprovenError):
        slidewise.dask.distances(boards, time_limit=0).compute()
    marked = slidewise.dask.distances(boards, time_limit=0, unproven="mark")
    assert marked.compute().tolist() == [slidewise.UNPROVEN] * 2


@pytest.mark.parametrize("keyword", ["metric", "checkpoint", "size"])
def test_bad_options_fail_before_any_work(keyword):
    with pytest.raises(ValueError, match=keyword):
        slidewise.dask.label(da.from_array(BOARDS), **{keyword: "2x2"})


def test_cancel_stops_the_chunks_in_this_process():
    cancel = slidewise.Cancel()
    endless = slidewise.dask.distances(slidewise.scramble(7, count=2, seed=1), cancel=cancel)
    threading.Timer(0.1, cancel.cancel).start()
    with pytest.raises(slidewise.CancelledError):
        endless.compute()


def test_cancel_is_refused_for_other_processes(client):
    distances = slidewise.dask.distances(BOARDS, cancel=slidewise.Cancel())
    assert len(distances.compute(scheduler="threads")) == len(BOARDS)
    with pytest.raises(ValueError, match="cancel cannot reach other processes"):
        distances.compute()
    with pytest.raises(TypeError, match="a Cancel cannot go to another process"):
        pickle.dumps(slidewise.Cancel())
