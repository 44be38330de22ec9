"""Screenshots and photos of numbered boards, in random designs and among clutter."""

import math
import random
import string
from dataclasses import dataclass
from random import randint, uniform
from typing import Literal

import cv2
import numpy as np

import paint
from fonts import SYMBOLS, Fonts, Lettering
from handwriting import Hand
from paint import Array, Colour, blend, blur, chance, colour, colour_against, log_uniform, plain

UNLIKE_DIGITS = "XxACEFHKMNPRUVWYacdefhkmnprsuvwy"
WORDS = ["Moves", "Time", "New Game", "Shuffle", "Solve", "Puzzle", "Score", "Best", "Reset", "OK"]
# A label is a number below this, the letter that comes so many after A, or negative for a blank.
LETTER_A = 100
# The label of a tile with nothing on it.
BARE = LETTER_A + 26

Style = Literal["printed", "loud", "handwritten"]


@dataclass
class Scene:
    image: Array
    is_photo: bool
    # For each cell: the centre of its number, and the number's rightward and downward axes, each
    # as long as a digit is high. The shape is (cells, 3, 2).
    frames: Array
    # The centres of clutter with no digits.
    words: Array
    # Covers the clutter that has digits, which is neither a tile's number nor free of one.
    other_digits: Array


def stamp(canvas: Array, mask: Array, x: float, y: float) -> tuple[float, float]:
    """Adds `mask` around a point, and returns where its centre fell."""
    height, width = mask.shape
    left, top = round(x - width / 2), round(y - height / 2)
    under = canvas[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    part = mask[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
    np.maximum(under, part, out=under)
    return left + width / 2, top + height / 2


def tile_mask(width: int, height: int) -> Array:
    """The shape of a tile in its cell: square, rounded or round."""
    gap = min(width, height) * random.choice([0.01, uniform(0.01, 0.05), uniform(0.02, 0.09)])
    half_width, half_height = width / 2 - gap, height / 2 - gap
    radius = min(half_width, half_height) * random.choice([0, 0.1, uniform(0, 0.5), uniform(0, 1)])
    x = np.abs(np.arange(width) + 0.5 - width / 2) - half_width + radius
    y = np.abs(np.arange(height) + 0.5 - height / 2)[:, None] - half_height + radius
    outside = np.hypot(x.clip(0), y.clip(0)) + np.maximum(x, y).clip(None, 0) - radius
    return np.asarray((0.5 - outside).clip(0, 1) * 255, np.uint8)


def spread(cells: Array, width: int, height: int) -> Array:
    """Blows one value a cell up to the board's pixels."""
    return cv2.resize(
        cells.astype(np.uint8), (width, height), interpolation=cv2.INTER_NEAREST_EXACT
    )


def draw_tiles(face: Array, present: Array, tray: Array, size: float) -> Array:
    """Tiles cut from the image `face`, in the cells that are `present`."""
    (rows, columns), (height, width) = present.shape, tray.shape[:2]
    cell = width // columns, height // rows
    shape = tile_mask(*cell)
    if chance(0.3):
        sheen = paint.clouds(cell[1], cell[0], cell[1], random.choice([1, 50])) * uniform(5, 30)
        face = paint.shade(face, np.tile(sheen, (rows, columns)))
    if chance(0.4):
        face = paint.textured(face, size)
    if chance(0.12):
        # Nothing marks the cells off, as in a terminal.
        return face
    if chance(0.4):
        inset = 2 * randint(1, max(1, min(cell) // 14)) + 1
        inner = cv2.erode(shape, np.ones((inset, inset), np.uint8), borderValue=(0,))
        face = blend(face, colour(), np.tile(shape - inner, (rows, columns)))
    covered = spread(present * 255, width, height) if chance(0.7) else np.uint8(255)
    mask = np.tile(shape, (rows, columns)) & covered
    image = blend(tray, face, mask)
    if chance(0.35):
        bevel = paint.relief(mask, uniform(0.6, 2.5), uniform(0, math.tau))
        image = paint.shade(image, bevel * uniform(30, 130))
    return image


def draw_paper(height: int, width: int, rows: int, columns: int, pen: Colour) -> Array:
    """A grid drawn by hand, on plain, ruled or squared paper."""
    paper = plain(height, width, tuple(randint(205, 255) - randint(0, 15) for _ in range(3)))
    rules, pitch = np.zeros((height, width), np.uint8), round(height / rows * uniform(0.3, 1)) + 2
    if chance(0.5):
        rules[randint(0, pitch) :: pitch] = 255
        rules[:, randint(0, pitch) :: pitch] |= random.choice([0, 255])
    grid, thickness = np.zeros_like(rules), randint(1, 2)
    xs, ys = np.linspace(1, width - 2, columns + 1), np.linspace(1, height - 2, rows + 1)
    nodes = np.dstack(np.meshgrid(xs, ys))
    nodes += np.random.normal(0, height / rows * uniform(0, 0.04), nodes.shape)
    for line in [*nodes, *nodes.swapaxes(0, 1)] if chance(0.85) else []:
        cv2.polylines(grid, [line.round().astype(np.int32)], False, (255,), thickness, cv2.LINE_AA)
    return blend(blend(paper, colour(), rules, uniform(0.1, 0.4)), pen, grid)


def label_text(label: int, form: str) -> str:
    return (
        form.format(label) if label < LETTER_A else f"{string.ascii_uppercase} "[label - LETTER_A]
    )


def draw_ink(image: Array, mask: Array, ink: Array, size: float, is_photo: bool) -> Array:
    """Prints, outlines, engraves or gilds the numbers in `mask`."""
    height, width = mask.shape
    reach = max(1, round(size * uniform(0.03, 0.1)))
    if chance(0.15):
        shadow = np.roll(blur(mask, uniform(0.4, reach)), (reach, randint(-reach, reach)), (0, 1))
        image = blend(image, random.choice([(0, 0, 0), colour()]), shadow, uniform(0.4, 1))
    if chance(0.15):
        disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
        image = blend(image, colour_against(tuple(ink[0, 0].tolist())), cv2.dilate(mask, disc))
    if chance(0.03) and size > 14:
        mask = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    if not chance(0.5 if is_photo else 0.08):
        return blend(image, ink, mask, uniform(0.7, 1) if chance(0.2) else 1)
    if chance(0.5):
        ink = paint.shade(
            ink, paint.clouds(height, width, size * uniform(0.1, 0.5)) * uniform(10, 60)
        )
    image = blend(image, ink, mask, random.choice([0, uniform(0, 1), 1, 1]))
    softness, angle = max(0.5, size * uniform(0.02, 0.06)), uniform(0, math.tau)
    light = paint.relief(mask, softness, angle) * uniform(40, 170)
    if chance(0.5):
        # Polished edges catch the light in spots, and are dark elsewhere.
        edges = np.abs(paint.relief(mask, softness, angle + math.pi / 2))
        light += edges * (paint.clouds(height, width, size / 4) - 0.6) * uniform(40, 130)
    return paint.shade(image, light)


def draw_rules(
    mask: Array, lettering: Lettering, size: float, columns: int, centres: Array, widest: int
) -> None:
    """Underlines the numbers, or parts them with bars or dots, as text does."""
    half_cell = mask.shape[1] / columns / 2
    if chance(0.3):
        rule, offset = (
            np.full((max(1, round(size / 10)), round(size * 0.6)), 255, np.uint8),
            (0, 0.7 * size),
        )
    elif half_cell > widest * 0.6:
        rule, offset = lettering.mask(random.choice("|||.:"), size), (half_cell, 0)
    else:
        return
    for centre in centres:
        stamp(mask, rule, *(centre + offset))


def draw_board(
    labels: Array, size: float, fonts: Fonts, is_photo: bool, room: float, style: Style
) -> tuple[Array, Array]:
    """A flat board and the centres of its labels, which are `size` high. Cells are at most `room`
    times as high as labels."""
    rows, columns = labels.shape
    is_lettered = labels.max() >= LETTER_A
    lettering, form = Lettering.pick(fonts, is_lettered), "{:02}" if chance(0.05) else "{}"
    if style == "handwritten":
        lettering.hand, lettering.thicken, lettering.stretch = Hand.pick(), 0, 1
    signs = SYMBOLS if is_lettered else SYMBOLS + UNLIKE_DIGITS
    blank = random.choice(signs) if chance(0.25) else " "
    masks = [lettering.mask(label_text(n, form) if n >= 0 else blank, size) for n in labels.flat]
    widest = max(mask.shape[1] for mask in masks)
    cell_height = round(size * log_uniform(1.7 if style == "handwritten" else 1.2, room))
    cell_width = max(
        round(widest * uniform(0.95, 1.25)),
        round(cell_height * (log_uniform(0.75, 2) if chance(0.2) else 1)),
    )
    if chance(0.65):
        cell_height = max(cell_height, cell_width)
    height, width = rows * cell_height, columns * cell_width

    faces = [colour() for _ in range(random.choice([1, 1, 1, 2, 2, 5]))]
    inks = [colour_against(face) for face in faces]
    kinds = np.random.randint(len(faces), size=labels.shape)
    tray = plain(height, width, faces[0] if chance(0.15) else colour())
    if chance(0.2):
        tray = paint.textured(tray, size)
    face = spread(np.array(faces)[kinds], width, height)
    if style == "loud":
        palette = [faces[0], colour_against(faces[0])]
        face = paint.loud_pattern(height, width, size, palette)
        inks = [paint.colour_between(palette)] * len(faces)
    if style == "handwritten":
        inks = [tuple(randint(0, 130) for _ in range(3))] * len(faces)
        image = draw_paper(height, width, rows, columns, inks[0])
    else:
        image = draw_tiles(face, labels >= 0, tray, size)

    # Numbers are centred, or all lean to one side or corner.
    lean_x, lean_y = (uniform(-0.9, 0.9) if chance(0.15) else 0 for _ in range(2))
    stray = size * uniform(0, 0.08) if is_photo else 0
    if style == "handwritten":
        lean_x, lean_y, stray = 0, 0, (cell_height - size) * uniform(0.03, 0.12)
    mask, centres = np.zeros((height, width), np.uint8), []
    for cell, number in enumerate(masks):
        x = (cell % columns + 0.5) * cell_width + lean_x * (cell_width - number.shape[1]) * 0.42
        y = (cell // columns + 0.5) * cell_height + lean_y * (cell_height - size) * 0.4
        centres.append(stamp(mask, number, random.gauss(x, stray), random.gauss(y, stray)))
    if chance(0.1):
        draw_rules(mask, lettering, size, columns, np.array(centres), widest)
    for x, y in np.array(centres)[labels.ravel() < 0]:
        if chance(0.25):
            stamp(
                mask, paint.emblem(round(min(size * uniform(1, 2), cell_width, cell_height))), x, y
            )
    if chance(0.1) and min(cell_width, cell_height) > 2 * size:
        badges, radius = np.zeros_like(mask), round(max(widest * 0.55, size * uniform(0.75, 1.1)))
        for x, y in np.array(centres)[labels.ravel() >= 0]:
            cv2.circle(
                badges, (int(x), int(y)), radius, (255,), random.choice([-1, -1, 1]), cv2.LINE_AA
            )
        image = blend(
            image,
            spread(np.array([colour_against(ink) for ink in inks])[kinds], width, height),
            badges,
        )
    ink = spread(np.array(inks)[kinds], width, height)
    if style == "handwritten":
        return blend(image, ink, mask, uniform(0.6, 1)), np.array(centres)
    return draw_ink(image, mask, ink, size, is_photo), np.array(centres)


def clutter_text(has_digits: bool) -> str:
    if has_digits:
        return random.choice(
            [
                f"{randint(0, 59):02}:{randint(0, 59):02}",
                f"Moves: {randint(0, 300)}",
                "15 Puzzle",
                str(randint(0, 99)),
            ]
        )
    if chance(0.5):
        return random.choice(WORDS)
    return "".join(random.choices(string.ascii_letters + SYMBOLS + "    ", k=randint(3, 14)))


def draw_clutter(
    image: Array, ground: Colour, size: float, fonts: Fonts
) -> tuple[Array, Array, Array]:
    """Adds titles, timers and shapes. Returns the image, and words and digits as in `Scene`."""
    height, width = image.shape[:2]
    if chance(0.5):
        image = paint.textured(image, size)
    if chance(0.5):
        image = paint.shapes(image, randint(1, 12), size * 1.5)
    mask, digits = np.zeros((2, height, width), np.uint8)
    lettering, words = Lettering.pick(fonts), []
    for _ in range(randint(0, 12)):
        has_digits = chance(0.25)
        text = lettering.mask(clutter_text(has_digits), max(6, size * log_uniform(0.4, 1.5)))
        centre = stamp(mask, text, uniform(0, width), uniform(0, height))
        if has_digits:
            stamp(digits, np.full_like(text, 255), *centre)
        else:
            words.append(centre)
    return blend(image, colour_against(ground), mask), np.reshape(words, (-1, 2)), digits


def viewpoint(width: int, height: int) -> Array:
    """The homography of a camera held by hand, which keeps the whole image in sight."""
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    angle = random.gauss(0, random.choice([0.04, 0.2]))
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    seen = (corners - corners.mean(0)) @ turn
    tilt = np.array([uniform(-0.2, 0.2), uniform(-0.45, 0.15)]) * uniform(0, 1)
    seen *= np.sqrt(1 - 2 * tilt**2) / (1 + seen @ tilt / max(width, height))[:, None]
    return cv2.getPerspectiveTransform(corners, (seen - seen.min(0)).astype(np.float32))


def project(points: Array, homography: Array) -> Array:
    seen = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(seen[..., :2] / seen[..., 2:])


def place_board(
    board: Array, centres: Array, size: float, fonts: Fonts, is_photo: bool, margin: float
) -> Scene:
    """A flat board with up to `margin` digit heights of clutter on each side."""
    rim = round(size * uniform(0, 0.8)) if is_photo or chance(0.5) else 0
    board = cv2.copyMakeBorder(board, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=colour())
    left, top, right, bottom = (round(size * margin * random.random() ** 1.5) for _ in range(4))
    height, width = top + board.shape[0] + bottom, left + board.shape[1] + right
    ground = colour()
    image, words, digits = draw_clutter(plain(height, width, ground), ground, size, fonts)
    place = np.s_[top : height - bottom, left : width - right]
    image[place], digits[place] = board, 0
    centres += (left + rim, top + rim)
    ends = centres[:, None] + np.array([[0, 0], [size, 0], [0, size]])
    if is_photo:
        view = viewpoint(width, height)
        extent = project(np.array([[0, 0], [width, 0], [width, height], [0, height]]), view).max(0)
        shape = int(extent[0]), int(extent[1])
        image = paint.photographed(
            cv2.warpPerspective(image, view, shape, borderValue=ground), size
        )
        digits = cv2.warpPerspective(digits, view, shape, flags=cv2.INTER_NEAREST)
        ends, words = project(ends, view), project(words, view)
    if chance(0.8 if is_photo else 0.3):
        image = paint.compressed(image)
    ends[:, 1:] -= ends[:, :1]
    return Scene(image, is_photo, ends, words, digits)


def draw_scene(
    labels: Array,
    size: float,
    fonts: Fonts,
    is_photo: bool,
    room: float,
    margin: float,
    style: Style = "printed",
) -> Scene:
    board, centres = draw_board(labels, size, fonts, is_photo, room, style)
    return place_board(board, centres, size, fonts, is_photo, margin)
