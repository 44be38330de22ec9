"""Long calls leave the interpreter free, and stop when asked. None here would end by itself."""

import math
import os
import signal
import threading

import pytest
from obvious import EASY

import slidewise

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
