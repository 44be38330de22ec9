"""The exceptions and the warning that are slidewise's own."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slidewise._answers import BoolArray, IntArray
    from slidewise._native import Solution


class UnsolvableError(ValueError):
    """No moves take the board to its goal. The message says why, and what would mend it."""


class UnprovenError(RuntimeError):
    """A proof ran out of time. The attributes hold what is known, and are otherwise None.

    Attributes:
        lower_bound: For one board, a length that no solution is shorter than.
        upper_bound: For one board, the length of the best solution found.
        solution: From `solve`, that solution.
        distances: From a bulk call, all the distances, with `UNPROVEN` where there is none.
        best_moves: From `best_moves` and `label`, the mask that goes with `distances`.
    """

    solution: Solution | None = None
    distances: IntArray | None = None
    best_moves: BoolArray | None = None

    def __init__(
        self, message: str, lower_bound: int | None = None, upper_bound: int | None = None
    ) -> None:
        super().__init__(message)
        self.lower_bound = lower_bound
        self.upper_bound = upper_bound


class CancelledError(UnprovenError):
    """The call's `Cancel` was cancelled. From `solve`, it holds the bounds and a solution."""


def warn(message: str) -> None:
    """Pass on a warning of the library, such as a cache that cannot be written."""
    warnings.warn(message, RuntimeWarning, stacklevel=3)
