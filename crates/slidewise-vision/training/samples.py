"""Cuts scenes into what the two networks learn from."""

import math
import random
from random import gauss, randint, uniform

import cv2
import numpy as np

from fonts import Fonts
from paint import Array, chance, log_uniform
from scenes import LETTER_A, Scene, Style, draw_scene

# These must agree with `src/numbers/labels.rs` and `src/numbers/marks.rs`.
CROP_WIDTH, CROP_HEIGHT, CROP_DIGIT = 48, 32, 18
STRIDE, USUAL_HEIGHT = 4, 12

PATCH = 96
# The finder must find numbers of these heights, may find these, and must not find others.
WANTED, TOLERATED = (7.5, 17), (5, 25)
NO_NUMBER = -1
# The label of a crop that shows no number, but may show a letter.
CLUTTER = -2


def random_label(is_lettered: bool) -> int:
    """Small numbers are the most common, as they are on real boards."""
    if is_lettered:
        return NO_NUMBER if chance(0.08) else LETTER_A + randint(0, 25)
    return random.choices(
        [NO_NUMBER, randint(0, 9), randint(10, 24), randint(10, 99)], [10, 36, 27, 27]
    )[0]


def crop(image: Array, frame: Array, jitter: float, upright: float = 0.12) -> Array:
    """The surroundings of a number, placed about as inexactly as the finder places them."""
    centre, axes = frame[0], frame[1:].T
    if chance(upright):
        # The lattice may misjudge the slant.
        axes = np.eye(2) * np.linalg.norm(axes[:, 1])
    centre = centre + axes @ (gauss(0, 0.12 * jitter), gauss(0, 0.08 * jitter))
    axes = axes @ (np.eye(2) + np.random.normal(0, 0.04 * jitter, (2, 2)))
    axes = axes * math.exp(gauss(0, 0.12 * jitter)) / CROP_DIGIT
    fineness = 2 if np.linalg.norm(axes[:, 1]) > 1.3 else 1
    origin = centre - axes @ (CROP_WIDTH / 2, CROP_HEIGHT / 2) + axes.sum(1) / 2 / fineness - 0.5
    fine = cv2.warpAffine(
        image,
        np.column_stack([axes / fineness, origin]),
        (CROP_WIDTH * fineness, CROP_HEIGHT * fineness),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(fine, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)


def crops(scene: Scene, labels: Array, size: float) -> list[tuple[Array, int]]:
    """Every cell with its label, and a few places that hold no number."""
    # The blank among numbers may be marked with a letter.
    blank = NO_NUMBER if labels.max() >= LETTER_A else CLUTTER
    found = [
        (crop(scene.image, frame, random.choice([0.5, 0.8, 1.2])), blank if label < 0 else label)
        for frame, label in zip(scene.frames, labels, strict=True)
    ]
    height, width = scene.other_digits.shape
    numbers = scene.frames[labels != NO_NUMBER, 0]
    for x, y in [*scene.words[:2], (uniform(0, width), uniform(0, height))]:
        is_clear = (np.abs(numbers - (x, y)) > (1.2 * size, 0.8 * size)).any(1).all()
        if is_clear and not scene.other_digits[min(int(y), height - 1), min(int(x), width - 1)]:
            frame = np.array([[x, y], [size, 0], [0, size]])
            found.append((crop(scene.image, frame, 1.5), NO_NUMBER))
    if chance(0.2):
        # A whole tile must not pass for a zero.
        frame = random.choice(scene.frames) * np.array([[1], [3.5], [3.5]])
        found.append((crop(scene.image, frame, 0.5), NO_NUMBER))
    if chance(0.25) and 10 <= labels[0] < LETTER_A:
        # Nor must a number that lies on its side pass for another.
        centre, right, down = scene.frames[0]
        turned = np.array([centre, down, -right] if chance(0.5) else [centre, -down, right])
        found.append((crop(scene.image, turned, 1, upright=0), NO_NUMBER))
    if chance(0.5) and labels[1] < LETTER_A and set(str(labels[1])) & set("47"):
        # These digits are no others when they are upside down.
        turned = scene.frames[1] * np.array([[1], [-1], [-1]])
        found.append((crop(scene.image, turned, 1, upright=0), CLUTTER))
    return found


def patch(scene: Scene, labels: Array, size: float) -> tuple[Array, Array]:
    """A square of a scene at a random scale, and five planes of what the finder should say:
    whether a number is near, its two offsets, its log height, and whether the place counts."""
    scale = (log_uniform(7, 18) if chance(0.88) else log_uniform(3.5, 45)) / size
    image = cv2.resize(
        scene.image,
        None,
        fx=scale,
        fy=scale,
        interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR,
    )
    left, top = (randint(min(0, side - PATCH), max(0, side - PATCH)) for side in image.shape[1::-1])
    shift = np.array([[1.0, 0, -left], [0, 1, -top]])
    image = cv2.warpAffine(
        image, shift, (PATCH, PATCH), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
    )
    side = PATCH // STRIDE
    target = np.zeros((5, side, side), np.float32)
    target[4] = (
        cv2.warpAffine(scene.other_digits, shift * (scale, scale, 1) / STRIDE, (side, side)) == 0
    )
    ys, xs = np.indices((side, side)) + 0.5
    for centre, _, down in scene.frames[labels != NO_NUMBER] * scale:
        x, y = (centre - (left, top)) / STRIDE
        height = math.hypot(*down)
        if not (TOLERATED[0] < height < TOLERATED[1] and -2 < x < side + 2 and -2 < y < side + 2):
            continue
        distance = np.hypot(xs - x, ys - y)
        is_whole = min(x, y, side - x, side - y) * STRIDE > height / 2
        if is_whole and WANTED[0] < height < WANTED[1]:
            target[4, distance < 1.3] = 0
            near = distance < 0.85
            target[0, near] = target[4, near] = 1
        else:
            near = (distance < 0.85) & is_whole
            target[4, distance < 2] = 0
        target[1, near], target[2, near] = x - xs[near], y - ys[near]
        target[3, near] = math.log(height / USUAL_HEIGHT) + 1e-3
    return image, target.astype(np.float16)


def draw_samples(scenes: int, fonts: Fonts) -> dict[str, Array]:
    """The crops and patches of so many new scenes."""
    cut, patches = [], []
    for _ in range(scenes):
        styles: list[Style] = ["printed", "loud", "handwritten"]
        style = random.choices(styles, [76, 13, 11])[0]
        is_lettered = style == "printed" and chance(0.15)
        labels = np.array([[random_label(is_lettered) for _ in range(4)] for _ in range(3)])
        size, is_photo = log_uniform(7.5 if style == "printed" else 11, 26), chance(0.5)
        is_photo &= style != "loud" or chance(0.3)
        size = max(size, uniform(11, 18)) if is_photo else size
        scene = draw_scene(labels, size, fonts, is_photo, 6 if size < 12 else 3.2, 4, style)
        cut += crops(scene, labels.ravel(), size)
        patches += [patch(scene, labels.ravel(), size) for _ in range(2)]
    columns = *zip(*cut, strict=True), *zip(*patches, strict=True)
    return dict(zip(("crops", "labels", "patches", "targets"), map(np.array, columns), strict=True))
