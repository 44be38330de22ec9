"""Python's values as text for the library's readers, where the compiled half has no quicker way."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence


def board_text(board: object) -> str:
    """A board as JSON, which may have cells such as None, "x" or 2.0."""
    rows = _plain(board)
    if not isinstance(rows, Sequence | Mapping):
        kind = type(board).__name__
        raise TypeError(f"expected a board as text, nested lists or an array, not {kind}")
    try:
        text = json.dumps(rows, ensure_ascii=False, default=_inner)
    except RecursionError:
        raise ValueError("the lists are nested too deeply for a board") from None
    if not text.strip("[], "):
        raise ValueError("the board has no cells")
    return text


def moves_text(moves: object) -> str:
    """Moves in one string, from a string or from directions or numbers one by one."""
    if isinstance(moves, str):
        return moves
    if isinstance(moves, bytes) or not isinstance(moves, Iterable):
        kind = type(moves).__name__
        raise TypeError(f"expected moves as text, a list or a Solution, not {kind}")
    return " ".join(map(str, moves))


def refuse_masked(value: object) -> None:
    """Refuse an array with masked cells, which would be read as hidden values, or as blanks."""
    masked = sys.modules.get("numpy.ma")
    if masked and isinstance(value, masked.MaskedArray) and masked.is_masked(value):
        raise TypeError("a masked array has cells without a value; drop those boards, or fill them")


def _plain(value: object) -> object:
    refuse_masked(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__array__"):
        return value.__array__().tolist()
    return value


def _inner(value: object) -> object:
    """What JSON can write in place of a row or a cell of another type."""
    plain = _plain(value)
    if isinstance(plain, Sequence):
        return list(plain)
    if isinstance(plain, int | float):
        return plain
    raise ValueError(f"{value!r:.40} is not a tile")
