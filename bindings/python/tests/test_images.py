"""Boards from images, in each form that an image can have."""

import numpy as np
import pytest
from PIL import ExifTags, Image

import slidewise

BOARD = "1 0 3/4 2 5/7 8 6"
# The digits 1 to 8 of a dot-matrix display, a row of five dots a byte.
DOTS = [
    "040c040404040e",
    "0e11010204081f",
    "1f02040201110e",
    "02060a121f0202",
    "1f101e0101110e",
    "0608101e11110e",
    "1f010204080808",
    "0e11110e11110e",
]


def display(board):
    """A grey image of a 3x3 board."""
    image = np.full((48, 48), 230, np.uint8)
    for cell, tile in enumerate(map(int, board.replace("/", " ").split())):
        if tile:
            rows = np.frombuffer(bytes.fromhex(DOTS[tile - 1]), np.uint8)
            dots = np.unpackbits(rows[:, None], axis=1)[:, 3:]
            image[cell // 3 * 16 + 4 :, cell % 3 * 16 + 5 :][:7, :5] -= dots * 200
    return image.repeat(4, 0).repeat(4, 1)


def test_an_array_of_any_depth_and_layout_is_read():
    grey = display(BOARD)
    rgba = np.dstack([grey, grey, grey, np.full_like(grey, 255)])
    for image in grey, rgba, rgba[..., :3], np.asfortranarray(rgba):
        reading = slidewise.read_image(image)
        assert (reading.board, reading.goal, reading.sure) == (BOARD, "last", True)
    assert slidewise.distance(reading.board, goal=reading.goal) == 3


def test_a_file_is_read_by_its_path_or_its_bytes(tmp_path):
    path = tmp_path / "shown.png"
    slidewise.read_image(display(BOARD), show=path)
    for image in path, str(path), path.read_bytes():
        assert slidewise.read_image(image, size=3).board == BOARD
    with pytest.raises(ValueError, match="is an input"):
        slidewise.read_image(path, show=path)


def test_a_pillow_image_is_turned_as_its_exif_data_says(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.fromarray(np.rot90(display(BOARD))).save(tmp_path / "turned.png", exif=exif)
    with Image.open(tmp_path / "turned.png") as opened:
        for image in opened, tmp_path / "turned.png":
            reading = slidewise.read_image(image)
            assert reading.board == BOARD
            assert max(reading.corners[0]) < 20


@pytest.mark.parametrize(("dtype", "white"), [("u2", 65535), ("i4", 65535), ("f4", 1)])
def test_deep_grey_is_read_through_pillow(dtype, white):
    image = Image.fromarray((display(BOARD) / 255 * white).astype(dtype))
    assert slidewise.read_image(image).board == BOARD


def test_a_progressive_jpeg_with_restart_markers_is_read(tmp_path):
    image = Image.fromarray(display(BOARD)).convert("RGB")
    image.save(tmp_path / "board.jpg", progressive=True, restart_marker_rows=1)
    assert slidewise.read_image(tmp_path / "board.jpg").board == BOARD


def test_doubtful_cells_are_named():
    reading = slidewise.read_image(display("1 0 3/4 2 5/7 8 4"))
    assert not reading.sure
    assert {(1, 0), (2, 2)} <= set(reading.doubtful)
    assert (0, 0) not in reading.doubtful


def test_the_blank_can_be_named():
    two_gaps = display("1 0 3/4 0 5/7 8 6")
    assert slidewise.read_image(two_gaps, blank_at=(0, 1)).board == BOARD
    assert slidewise.read_image(two_gaps, blank_at=(1, 1)).board == "1 2 3/4 0 5/7 8 6"


def test_corners_pick_a_board():
    both = np.hstack([display("8 6 7/2 5 4/3 0 1"), display(BOARD)])
    corners = [(192, 0), (384, 0), (384, 192), (192, 192)]
    assert slidewise.read_image(both, corners=corners).board == BOARD


@pytest.mark.parametrize(
    ("image", "error", "message"),
    [
        (np.zeros((50, 50), np.uint8), ValueError, "no board"),
        (np.zeros((50, 50, 5), np.uint8), ValueError, "one to four bytes"),
        (np.zeros((50, 50)), TypeError, "float64"),
        (b"\0\0\0\x18ftypheic", ValueError, "HEIC"),
        ("missing.png", FileNotFoundError, "missing.png"),
    ],
)
def test_what_is_no_board_is_refused(image, error, message):
    with pytest.raises(error, match=message):
        slidewise.read_image(image)
