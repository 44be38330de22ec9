"""Times single calls, bulk calls beside the Rust library, and PyPI's slidingpuzzle.

    pip install --no-deps slidingpuzzle    # It pins an old numpy, but works with any.
    python benchmarks/speed.py [calls] [steps] [bulk] [peer]

All boards come from `slidewise.scramble` with seed 1, and all answers are compared.
"""

import argparse
import functools
import json
import os
import subprocess
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np

import slidewise

T = TypeVar("T")
SEED = 1
ROUNDS = 5


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def calls() -> None:
    """One warm 3x3 call, as the mean over 10,000 boards."""
    arrays = list(slidewise.scramble(3, count=10_000, seed=SEED))
    boards = [slidewise.Board(array) for array in arrays]
    forms: dict[str, list[slidewise.BoardLike]] = {
        "Board": [*boards],
        "text": [str(board) for board in boards],
        "lists": [board.tolist() for board in boards],
        "array": arrays,
    }
    slidewise.build_tables(3)

    def microseconds(call: Callable[[slidewise.BoardLike], object], form: str) -> str:
        def each() -> None:
            for board in forms[form]:
                call(board)

        return f"{min(timeit.repeat(each, number=1, repeat=ROUNDS)) / len(boards) * 1e6:.2f}"

    print("| One 3x3 call, in microseconds |", " | ".join(forms), "|")
    cases: dict[str, Callable[[slidewise.BoardLike], object]] = {
        "distance": slidewise.distance,
        "distance with an option": lambda board: slidewise.distance(board, metric="single"),
        "solve": slidewise.solve,
        "solve, and its moves": lambda board: slidewise.solve(board).moves,
        "is_solvable": slidewise.is_solvable,
        "hint": slidewise.hint,
    }
    for name, call in cases.items():
        print(f"| {name} |", " | ".join(microseconds(call, form) for form in forms), "|")


def steps() -> None:
    """Single moves on a million boards at a time, on one thread."""
    count = 1_000_000
    actions = np.random.default_rng(SEED).integers(4, size=count)
    print("| Million boards a second | legal_moves | step |")
    for size, kind in [(3, np.uint16), (4, np.uint16), (4, np.int64)]:
        boards = slidewise.scramble(size, count=count, seed=SEED).astype(kind)
        works = [
            functools.partial(slidewise.legal_moves, boards),
            functools.partial(slidewise.step, boards, actions),
        ]
        rates = [count / 1e6 / min(timeit.repeat(work, number=1, repeat=ROUNDS)) for work in works]
        print(f"| {size}x{size}, {boards.dtype} | {rates[0]:.0f} | {rates[1]:.0f} |")


def bulk() -> None:
    """The best of several rounds, taken in turns, with the best tables loaded on both sides."""
    build = ["cargo", "build", "--release", "--example", "library", "--message-format=json"]
    # Cargo builds the extension too, which must not be linked to libpython.
    env = {**os.environ, "PYO3_BUILD_EXTENSION_MODULE": "1"}
    messages = subprocess.check_output(build, cwd=Path(__file__).parent, env=env).splitlines()
    program = next(filter(None, (json.loads(line).get("executable") for line in messages)))
    print("| Bulk call | Python, s | Rust, s | Ratio | Rust with its boards ready, s | Ratio |")
    for call, size, count in [
        ("distances", 3, 1_000_000),
        ("label", 3, 1_000_000),
        ("distances", 4, 1000),
        ("label", 4, 300),
    ]:
        python, rust, ready = bulk_times(program, call, size, count)
        print(
            f"| {call}, {count:,} {size}x{size} boards | {python:.4f} | {rust:.4f} "
            f"| {python / rust:.2f} | {ready:.4f} | {python / ready:.2f} |"
        )


def bulk_times(program: str, call: str, size: int, count: int) -> list[float]:
    boards = slidewise.scramble(size, count=count, seed=SEED)
    slidewise.build_tables(size)
    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        boards.tofile(path := Path(folder, "boards"))
        command, pipe = [program, str(size), str(path)], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as rust:
            assert rust.stdin is not None
            assert rust.stdout is not None
            for _ in range(ROUNDS):
                print(call, file=rust.stdin, flush=True)
                made, answered, total = map(float, rust.stdout.readline().split())
                seconds, result = timed(functools.partial(getattr(slidewise, call), boards))
                assert (result.distances if call == "label" else result).sum() == total
                rounds.append((seconds, made + answered, answered))
    return [min(column) for column in zip(*rounds, strict=True)]


def peer() -> None:
    """Optimal solutions one by one: the peer's default A*, and a new solver with no cache."""
    import slidingpuzzle

    print("| Boards | slidingpuzzle, ms a board | slidewise from cold, ms a board | Ratio |")
    for name, boards in {
        "20 random 3x3": slidewise.scramble(3, count=20, seed=SEED),
        "5 4x4 at distance 26": slidewise.scramble(4, count=5, seed=SEED, distance=26),
    }.items():
        solver, theirs, ours = slidewise.Solver(cache=False, optimal=True), 0.0, 0.0
        for board in boards.astype(np.int64):
            seconds, result = timed(functools.partial(slidingpuzzle.search, board))
            theirs += seconds * 1e3 / len(boards)
            seconds, solution = timed(functools.partial(solver.solve, board))
            ours += seconds * 1e3 / len(boards)
            assert len(result.solution) == solution.length
        print(f"| {name} | {theirs:.1f} | {ours:.3f} | {theirs / ours:,.0f} |")


def main() -> None:
    parts = {part.__name__: part for part in (calls, steps, bulk, peer)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    for name in parser.parse_args().parts:
        if name not in parts:
            parser.error(f"there is no part called {name}")
        parts[name]()
        print()


if __name__ == "__main__":
    main()
