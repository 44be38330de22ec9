"""Draws the images that `cargo bench -p slidewise-vision` reads. See docs/images.md."""

import argparse
import math
import random
from pathlib import Path
from random import randint, uniform

import cv2
import numpy as np

import paint
import scenes
from decoys import DECOYS
from fonts import Fonts
from paint import Array, chance, colour, log_uniform, plain
from scenes import Style

NO_BOARD = np.zeros((0, 0), int)


def random_shape(longest: int) -> tuple[int, int]:
    """Rows and columns: mostly the usual squares, and otherwise anything."""
    if chance(0.7):
        side = random.choice([3, 3, 4, 4, 4, 5])
        return side, side
    return randint(2, longest), randint(2, longest)


def scrambled(rows: int, columns: int, missing: int) -> Array:
    """The home of the piece in each cell after a walk of the blank, whose home is `missing`."""
    homes = np.arange(rows * columns).reshape(rows, columns)
    blank = divmod(missing, columns)
    for _ in range(random.choice([3, 60, 60, 60]) * homes.size):
        down, right = random.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        cell = blank[0] + down, blank[1] + right
        if 0 <= cell[0] < rows and 0 <= cell[1] < columns:
            homes[blank], homes[cell], blank = homes[cell], homes[blank], cell
    return homes


def drawn(labels: Array, fonts: Fonts, is_photo: bool, style: Style = "printed") -> Array:
    """An image of a grid of labels."""
    least = 16 if is_photo or style != "printed" else 10
    size = log_uniform(least, 50 if max(labels.shape) < 6 else 24)
    return scenes.draw_scene(labels, size, fonts, is_photo, 5, 10, style).image


def numbered(
    fonts: Fonts, is_photo: bool, style: Style = "printed", longest: int = 10, first: int = 1
) -> tuple[Array, Array]:
    """An image of a board whose labels count from `first`, and its tiles."""
    rows, columns = random_shape(longest)
    tiles = (scrambled(rows, columns, rows * columns - 1) + 1) % (rows * columns)
    return drawn(np.where(tiles == 0, -1, tiles - 1 + first), fonts, is_photo, style), tiles


def with_bare_row(fonts: Fonts, is_photo: bool) -> tuple[Array, Array]:
    """A board whose last row shows no numbers, and whose other rows pass for a whole board."""
    side = randint(3, 5)
    cells = side * (side - 1)
    tiles = np.vstack([(scrambled(side - 1, side, cells - 1) + 1) % cells, cells + np.arange(side)])
    labels = np.select([tiles == 0, tiles >= cells], [-1, scenes.BARE], tiles)
    return drawn(labels, fonts, is_photo), tiles


def turned(image: Array) -> Array:
    return np.rot90(image, randint(1, 3))


def painting(folder: Path | None) -> Array:
    """A picture from `folder`, or a heap of shapes."""
    if folder:
        picture = np.asarray(cv2.imread(str(random.choice(sorted(folder.iterdir())))))
        scale = 600 / min(picture.shape[:2])
        return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    height, width = randint(500, 700), randint(500, 700)
    picture = paint.shapes(paint.shapes(plain(height, width, colour()), 30, 150), 80, 40)
    return paint.shade(paint.blur(picture, 1), paint.clouds(height, width, 60) * 20)


def cut_up(picture: Array, homes: Array, missing: int) -> Array:
    """A board made of a part of `picture`. Gutters part the pieces, or cover their rims."""
    (rows, columns), (height, width) = homes.shape, picture.shape[:2]
    cell = min(height / rows, width / columns) * (uniform(0.7, 1) if chance(0.3) else 1)
    x, y = (0.5, 0.5) if chance(0.6) else (random.random(), random.random())
    left, top = int((width - cell * columns) * x), int((height - cell * rows) * y)
    part = picture[top : top + int(cell * rows), left : left + int(cell * columns)]
    side = round(log_uniform(200, 600) / math.sqrt(homes.size))
    gutter = random.choice([0, 1, 2, round(side * uniform(0.02, 0.14))])
    pitch = side + gutter
    step = pitch if chance(0.5) else side
    part = cv2.resize(part, (columns * step, rows * step), interpolation=cv2.INTER_AREA)
    board = plain(rows * pitch + gutter, columns * pitch + gutter, colour())
    if chance(0.25):
        # The gap shows the grain of the tray.
        grain = paint.clouds(board.shape[0], board.shape[1], uniform(2, 8))
        board = paint.shade(board, grain * uniform(3, 10))
    mask = scenes.tile_mask(side, side) if chance(0.2) else np.full((side, side), 255, np.uint8)
    bevel = paint.relief(np.pad(mask, 4), 1.5, 1)[4:-4, 4:-4] * (
        uniform(30, 90) if chance(0.3) else 0
    )
    for (row, column), home in np.ndenumerate(homes):
        if home != missing:
            piece = part[
                home // columns * step + (step - side) // 2 :,
                home % columns * step + (step - side) // 2 :,
            ][:side, :side]
            place = board[gutter + row * pitch :, gutter + column * pitch :][:side, :side]
            place[:] = paint.blend(place, paint.shade(piece, bevel), mask)
    return board


def placed(board: Array, fonts: Fonts, is_photo: bool) -> Array:
    margin = 15 if is_photo or chance(0.7) else 0
    return scenes.place_board(board, np.zeros((1, 2)), 16, fonts, is_photo, margin).image


def pictured(fonts: Fonts, is_photo: bool, picture: Array, longest: int) -> tuple[Array, Array]:
    """An image of a picture puzzle, and the home of each piece, from 1."""
    rows, columns = random_shape(longest)
    missing = randint(0, rows * columns - 1) if chance(0.25) else rows * columns - 1
    homes = scrambled(rows, columns, missing)
    image = placed(cut_up(picture, homes, missing), fonts, is_photo)
    return image, np.where(homes == missing, 0, homes + 1)


def toy(fonts: Fonts, is_photo: bool, picture: Array) -> tuple[Array, Array]:
    """An image of a picture puzzle with a spare slot above or below a corner, and its cells."""
    rows, columns = randint(3, 5), randint(3, 4)
    row, column = random.choice([0, rows - 1]), random.choice([0, columns - 1])
    corner = row * columns + column
    homes = scrambled(rows, columns, corner)
    is_empty = homes[row, column] == corner or chance(0.3)
    if is_empty:
        # The blank comes home by swaps, which may leave the board unsolvable.
        homes[homes == corner], homes[row, column] = homes[row, column], corner
    state = random.getstate()
    full = cut_up(picture, homes, -1)
    random.setstate(state)
    board = cut_up(picture, homes, corner)
    height, width = board.shape[0] // rows, board.shape[1] // columns
    at = np.argwhere(homes == corner)[0] * (height, width)
    slot = (board if is_empty else full)[at[0] :, at[1] :][:height, :width]
    wall = plain(height, board.shape[1], colour())
    wall[:, column * width :][:, :width] = slot
    line = np.full((1, columns), "#", object)
    line[0, column] = 0 if is_empty else corner + 1
    cells = np.where((homes == corner) & (not is_empty), 0, homes + 1)
    order = 1 if row == 0 else -1
    image = np.vstack([wall, full if is_empty else board][::order])
    return placed(image, fonts, is_photo), np.vstack([line, cells][::order])


def beside_list(fonts: Fonts, picture: Array) -> tuple[Array, Array]:
    """A picture puzzle beside the numbers of the levels of a game."""
    image, tiles = pictured(fonts, False, picture, 5)
    levels = np.arange(1, 9 * 4 + 1).reshape(random.choice([(9, 4), (4, 9), (12, 3)]))
    parts = [image, scenes.draw_scene(levels, 12, fonts, False, 2, 2).image]
    height = max(len(part) for part in parts)
    return np.hstack([np.pad(it, [(0, height - len(it)), (0, 0), (0, 0)]) for it in parts]), tiles


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the images and labels.tsv")
    parser.add_argument("--numbered", type=int, default=500, help="how many numbered boards")
    parser.add_argument("--pictured", type=int, default=100, help="how many picture puzzles")
    parser.add_argument("--pictures", type=Path, help="a folder of pictures to cut up")
    parser.add_argument("--seed", type=int, default=3)
    arguments = parser.parse_args()
    for seed in random.seed, np.random.seed, cv2.setRNGSeed:
        seed(arguments.seed)
    folder, fonts = arguments.folder, Fonts(held_out=True)
    folder.mkdir(parents=True, exist_ok=True)
    lines = ["file\tkind\tboard\tpicture"]

    def add(name: str, kind: str, image: Array, tiles: Array, picture: str = "") -> None:
        cv2.imwrite(str(folder / name), image)
        board = "/".join(" ".join(map(str, row)) for row in tiles)
        lines.append(f"{name}\t{kind}\t{board}\t{picture}")

    for index in range(arguments.numbered):
        is_photo = index % 5 >= 3
        image, tiles = numbered(fonts, is_photo)
        add(f"n{index}.png", "photo" if is_photo else "screenshot", image, tiles)
        if index % 7 == 0:
            add(f"t{index}.png", "turned", turned(image), tiles)
    for index in range(arguments.numbered // 10):
        is_photo = index % 5 >= 3
        add(f"h{index}.png", "handwritten", *numbered(fonts, True, "handwritten", 5))
        add(f"l{index}.png", "loud pattern", *numbered(fonts, False, "loud", 5))
        add(f"a{index}.png", "letters", *numbered(fonts, is_photo, "printed", 5, scenes.LETTER_A))
        add(f"b{index}.png", "last row bare", *with_bare_row(fonts, is_photo))
    for index in range(arguments.numbered // 5):
        image = drawn(DECOYS[index % len(DECOYS)](), fonts, index % 5 >= 3)
        add(f"x{index}.png", "no puzzle", image, NO_BOARD)
    for index in range(arguments.pictured):
        is_photo, picture = index % 4 == 3, painting(arguments.pictures)
        name = f"p{index}-finished.jpg"
        cv2.imwrite(str(folder / name), picture)
        image, tiles = pictured(fonts, is_photo, picture, 7)
        add(f"p{index}.png", "picture photo" if is_photo else "picture", image, tiles, name)
        if index % 2 == 0:
            add(f"e{index}.png", "picture by edges", *pictured(fonts, False, picture, 5))
        if index % 5 == 0:
            add(f"r{index}.png", "picture turned", turned(image), tiles, name)
            add(f"s{index}.png", "picture with a spare slot", *toy(fonts, is_photo, picture), name)
            add(f"m{index}.png", "picture beside numbers", *beside_list(fonts, picture))
            while np.array_equal(other := painting(arguments.pictures), picture):
                pass
            image, _ = pictured(fonts, is_photo, other, 7)
            add(f"w{index}.png", "wrong picture", image, NO_BOARD, name)
    (folder / "labels.tsv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
