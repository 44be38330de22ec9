"""Boards from screenshots and photos."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from slidewise import _native

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from slidewise._types import SizeLike

    ImageLike: TypeAlias = str | os.PathLike[str] | bytes | ArrayLike


@dataclass(frozen=True)
class Reading:
    """A board as an image shows it.

    Attributes:
        board: The board as text. A picture's pieces have the numbers of their home cells.
        goal: "last", or a board as text. Pass it on as `goal=`.
        doubts: Why the reading is not safe to act on, in words.
        doubtful: The row and the column of each cell that may be wrong, from 0.
        corners: The board's corners in pixels, as (x, y), clockwise from its top left.
    """

    board: str
    goal: str
    doubts: list[str]
    doubtful: list[tuple[int, int]]
    corners: list[tuple[float, float]]

    @property
    def sure(self) -> bool:
        """Whether the reading is safe to act on."""
        return not self.doubts


def read_image(
    image: ImageLike,
    *,
    picture: ImageLike | None = None,
    corners: Sequence[Sequence[float]] | None = None,
    size: SizeLike | None = None,
    blank_at: tuple[int, int] | None = None,
    show: str | os.PathLike[str] | None = None,
) -> Reading:
    """The board in a screenshot or a photo. Check `sure` before acting on it.

    Args:
        image: The path or the bytes of a PNG, JPEG, WebP or GIF file, a Pillow image, or an array
            of uint8 with the shape (height, width), or (height, width, channels) for RGB or RGBA.
        picture: The finished picture of a picture puzzle, in any of those forms.
        corners: Where the board is, in the form of `Reading.corners`, if it is not found.
        size: The board's size, if it is not found.
        blank_at: The row and the column of the blank, from 0, if it is not found.
        show: Where to write a PNG of what was read, with doubtful cells marked.

    Raises:
        ValueError: The image cannot be decoded, or shows no board.
    """
    if show is not None and Path(show).exists():
        paths = [path for path in (image, picture) if isinstance(path, str | os.PathLike)]
        if any(Path(show).samefile(path) for path in paths):
            raise ValueError(f"show: {show} is an input")
    finished = None if picture is None else _source(picture)
    fields = _native.read_image(_source(image), finished, corners, size, blank_at, show is not None)
    shown = fields.pop("shown")
    if show is not None:
        Path(show).write_bytes(shown)
    return Reading(**fields)


def _source(image: ImageLike) -> tuple[bytes, tuple[int, int] | None]:
    """A file's bytes, or pixels with their width and height."""
    if isinstance(image, str | os.PathLike):
        return Path(image).read_bytes(), None
    if isinstance(image, bytes | bytearray | memoryview):
        return bytes(image), None
    import numpy as np

    pixels = np.asarray(_pillow_pixels(image) if hasattr(image, "getexif") else image)
    if pixels.dtype != np.uint8 or pixels.ndim not in (2, 3):
        raise TypeError(
            "expected an image as a path, bytes, or an array of uint8 with 2 or 3 dimensions, "
            f"not of {pixels.dtype} with {pixels.ndim}"
        )
    return pixels.tobytes(), (pixels.shape[1], pixels.shape[0])


def _pillow_pixels(image: Any) -> ArrayLike:
    """The pixels of a Pillow image as bytes, turned upright as its EXIF data says."""
    import numpy as np
    from PIL import ImageOps

    upright: Any = ImageOps.exif_transpose(image)
    if not upright.mode.startswith(("I", "F")):
        # It may hold indices into a palette, or other colours than RGB.
        return np.asarray(upright.convert("RGBA"))
    # Pillow would clip deep grey at 255. Its modes do not tell what value is white.
    grey = np.asarray(upright, np.float32).clip(0)
    return np.asarray(grey * (255 / (grey.max(initial=0) or 1)), np.uint8)
