"""Single moves on arrays of boards, for training loops. numpy is imported on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from slidewise import _native

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from slidewise._answers import BoolArray
    from slidewise._types import SizeLike


def legal_moves(
    boards: ArrayLike, *, size: SizeLike | None = None, notation: Literal["tile", "blank"] = "tile"
) -> BoolArray:
    """A mask of shape (n, 4): whether U, D, L and R are legal on each board.

    `boards` are integers of shape (n, height, width), or (n, cells) if they are square or `size` is
    given. Each must have one 0, for the blank; its other numbers may be anything.
    """
    from slidewise._bulk import integers

    array = integers(boards)
    return _native.legal_moves(array.view(f"u{array.itemsize}"), size, notation).reshape(-1, 4)


def step(
    boards: ArrayLike,
    actions: ArrayLike,
    *,
    size: SizeLike | None = None,
    notation: Literal["tile", "blank"] = "tile",
) -> NDArray[Any]:
    """The boards after one move each, as a new array of the same shape and type.

    `actions` has a number for each board, or one for all: 0 to 3 for U, D, L and R. An illegal move
    leaves its board as it is, and so does -1. `boards` are as for `legal_moves`.
    """
    import numpy as np

    from slidewise._bulk import integers

    after, moves = integers(boards).copy(), integers(actions)
    if moves.shape not in ((), after.shape[:1]):
        raise ValueError(f"actions of shape {moves.shape} do not fit boards of shape {after.shape}")
    moves = np.require(np.broadcast_to(moves, after.shape[:1]), np.int64, "C")
    _native.step(after.view(f"u{after.itemsize}"), moves, size, notation)
    return after
