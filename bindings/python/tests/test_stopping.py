"""Long calls leave the interpreter free, and stop when asked. None here would end by itself."""

import math
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import dask.array as da
import pytest
from obvious import EASY

import slidewise
import slidewise.dask

ENDLESS = slidewise.scramble(7, count=2, seed=1)
SOLVER = slidewise.Solver(time_limit=math.inf, optimal=True)

CALLS = {
    "distance": lambda: SOLVER.distance(ENDLESS[0]),
    "solve": lambda: SOLVER.solve(ENDLESS[0]),
    "solve_all": lambda: SOLVER.solve_all(ENDLESS[0]),
    "hint": lambda: SOLVER.hint(ENDLESS[0]),
    "verify": lambda: SOLVER.verify(ENDLESS[0], ""),
    "scramble": lambda: SOLVER.scramble(7, distance=1000),
    "distances": lambda: SOLVER.distances(ENDLESS),
    "best_moves": lambda: SOLVER.best_moves(ENDLESS),
}


@pytest.mark.parametrize("call", CALLS)
def test_ctrl_c_stops_a_call_and_the_solver_lives_on(call):
    # The timer is a Python thread, so it can only fire if the call has released the GIL.
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            CALLS[call]()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)
    assert SOLVER.distance(EASY) == 3


def test_an_exception_in_the_progress_function_stops_the_call():
    with pytest.raises(ZeroDivisionError):
        SOLVER.distances(ENDLESS, progress=lambda done, total: total / done)


@pytest.mark.parametrize("call", CALLS)
def test_another_thread_cancels_a_call(call, monkeypatch):
    cancel = slidewise.Cancel()
    solver = slidewise.Solver(time_limit=math.inf, optimal=True, cancel=cancel)
    monkeypatch.setitem(globals(), "SOLVER", solver)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(CALLS[call])
        threading.Timer(0.1, cancel.cancel).start()
        error = running.exception()
    assert isinstance(error, slidewise.CancelledError)
    assert call != "solve" or slidewise.verify(ENDLESS[0], error.solution, time_limit=0)
    with pytest.raises(slidewise.CancelledError):
        solver.distance(EASY)
    assert solver.distance(EASY, cancel=None) == 3


def test_ctrl_c_stops_the_chunks_on_the_threads_of_dask():
    def press_ctrl_c(chunk):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        return chunk

    boards = da.from_array(ENDLESS).map_blocks(press_ctrl_c, meta=ENDLESS[:0])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        # The pool ends only once its task has.
        with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
            slidewise.dask.distances(boards, time_limit=math.inf).compute(scheduler=pool)
    finally:
        signal.signal(signal.SIGINT, before)
    assert slidewise.dask.distances(da.asarray(slidewise.Board(EASY))[None]).compute() == [3]
