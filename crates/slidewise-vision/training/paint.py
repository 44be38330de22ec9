"""Random colours and textures, and what light and a camera do to an image.

Images are RGB bytes. Masks are bytes too, with 255 for full cover.
"""

import colorsys
import math
import random
from random import randint, uniform
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Colour = tuple[int, ...]

cv2.setNumThreads(1)


def chance(share: float) -> bool:
    return random.random() < share


def log_uniform(low: float, high: float) -> float:
    return math.exp(uniform(math.log(low), math.log(high)))


def colour() -> Colour:
    if chance(0.35):
        return (random.choice([0, 255, randint(0, 255), randint(200, 255)]),) * 3
    rgb = colorsys.hsv_to_rgb(random.random(), random.random(), random.random() ** 0.5)
    return tuple(round(255 * channel) for channel in rgb)


def colour_between(grounds: list[Colour]) -> Colour:
    """A colour that differs from every blend of two `grounds`."""
    blends = np.linspace(grounds[0], grounds[1], 8)
    while True:
        ink = colour()
        if np.linalg.norm(blends - ink, axis=1).min() > 50:
            return ink


def colour_against(ground: Colour) -> Colour:
    """A colour that can be read on `ground`, if sometimes barely."""
    least = random.choice([25, 50, 80, 100])
    while True:
        ink = colour()
        difference = np.subtract(ink, ground)
        if abs(difference @ (0.3, 0.59, 0.11)) + 0.15 * np.ptp(difference) >= least:
            return ink


def plain(height: int, width: int, fill: Colour) -> Array:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), fill, -1)


def clouds(height: int, width: int, grain: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit deviation, with features `grain` pixels across."""
    shape = int(height / grain) + 2, int(width / grain / stretch) + 2
    coarse = np.empty(shape, np.float32)
    cv2.randn(coarse, np.array(0.0), np.array(1.0))
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def shade(image: Array, light: Array) -> Array:
    """Adds `light`, one float a pixel, to every channel."""
    return cv2.add(image, cv2.merge([light] * 3), dtype=cv2.CV_8U)


def blend(image: Array, top: Array | Colour, mask: Array, opacity: float = 1) -> Array:
    layer = plain(image.shape[0], image.shape[1], top) if isinstance(top, tuple) else top
    cover = mask.astype(np.float32) * np.float32(opacity / 255)
    return cv2.blendLinear(layer, image, cover, 1 - cover)


def blur(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def relief(mask: Array, softness: float, angle: float) -> Array:
    """The light, from about -1 to 1, on the slopes of a raised mask."""
    height = blur(mask.astype(np.float32), softness)
    x, y = math.cos(angle), math.sin(angle)
    return cv2.filter2D(height, -1, np.array([[0, -y, 0], [-x, 0, x], [0, y, 0]]) * softness / 200)


def shapes(image: Array, count: int, size: float) -> Array:
    """Scatters discs, boxes, lines and triangles, which heap up to something like a picture."""
    height, width = image.shape[:2]
    palette = [colour() for _ in range(randint(2, 8))]
    for _ in range(count):
        x, y, fill = randint(0, width), randint(0, height), random.choice(palette)
        a, b = (int(size * log_uniform(0.1, 2)) + 1 for _ in range(2))
        line = randint(1, 3)
        match randint(0, 4):
            case 0:
                cv2.ellipse(image, (x, y), (a, b), uniform(0, 180), 0, 360, fill, -1, cv2.LINE_AA)
            case 1:
                cv2.rectangle(image, (x, y), (x + 2 * a, y + b), fill, random.choice([-1, line]))
            case 2:
                end = x + randint(-3, 3) * a, y + randint(-3, 3) * b
                cv2.line(image, (x, y), end, fill, line, cv2.LINE_AA)
            case 3:
                cv2.circle(image, (x, y), a, fill, random.choice([-1, line]), cv2.LINE_AA)
            case _:
                corners = np.random.randint(-a, a + 1, (3, 2)) + np.array([x, y])
                cv2.fillConvexPoly(image, corners.astype(np.int32), fill, cv2.LINE_AA)
    return image


def emblem(side: int) -> Array:
    """The mask of a tangle of lines, which stands for a logo."""
    mask = np.zeros((side, side), np.uint8)
    corners = np.random.randint(0, side, (randint(4, 10), 2)).astype(np.int32)
    if chance(0.5):
        return cv2.fillPoly(mask, [corners], (255,), cv2.LINE_AA)
    return cv2.polylines(mask, [corners], True, (255,), randint(1, 2), cv2.LINE_AA)


def textured(image: Array, size: float) -> Array:
    """Gives a surface wood grain, mottling, a repeated pattern or a picture, at about `size`."""
    height, width = image.shape[:2]
    match randint(0, 4):
        case 0:
            grain = clouds(height, width, uniform(1, 4), uniform(4, 20))
            if chance(0.5):
                grain = clouds(width, height, uniform(1, 4), uniform(4, 20)).T.copy()
            return shade(image, grain * uniform(3, 18))
        case 1:
            mottle = clouds(height, width, size * uniform(0.5, 3))
            mottle += clouds(height, width, log_uniform(1, 8)) * uniform(0, 1)
            return shade(image, mottle * uniform(4, 20))
        case 2:
            side = int(size * log_uniform(0.3, 2)) + 3
            motif = shapes(plain(side, side, colour()), 6, side / 2)
            if chance(0.5):
                motif = cv2.cvtColor(cv2.cvtColor(motif, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
            layer = np.tile(motif, (height // side + 1, width // side + 1, 1))[:height, :width]
            opacity = uniform(0.1, 0.75)
        case _:
            count = min(120, int(height * width / size**2 * uniform(0.2, 1)) + 3)
            layer = blur(shapes(image.copy(), count, size * uniform(0.7, 2)), log_uniform(0.4, 2))
            layer = shade(layer, clouds(height, width, size / 3) * uniform(0, 15))
            opacity = uniform(0.2, 1)
    return cv2.addWeighted(layer, opacity, image, 1 - opacity, 0)


def loud_pattern(height: int, width: int, size: float, palette: list[Colour]) -> Array:
    """Wallpaper in two colours at full contrast: dots, rings, checks, stripes or waves."""
    angle = random.choice([0, math.pi / 4, uniform(0, math.pi)])
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    x, y = np.cos((np.indices((64, 64)) + 0.5) * math.tau / 64)
    field = random.choice([x + y, x + y, x * y * 2, x * 2, x + y * y, np.minimum(x, y) * 2])
    field = np.cos(field * log_uniform(0.6, 3.5) + uniform(0, math.tau))
    field = (field - field.mean()) / field.std() * log_uniform(0.5, 4)
    motif = blend(plain(64, 64, palette[0]), palette[1], (field + 0.5).clip(0, 1) * 255)
    period = round(size * log_uniform(0.4, 2.5)) + 2
    motif = cv2.resize(motif, (period, period), interpolation=cv2.INTER_AREA)
    place = np.column_stack([turn, np.random.uniform(0, period, 2)])
    return cv2.warpAffine(motif, place, (width, height), borderMode=cv2.BORDER_WRAP)


def photographed(image: Array, size: float) -> Array:
    """Adds uneven light, glare, blur and noise that leave details of `size` pixels legible."""
    height, width = image.shape[:2]
    light = np.exp(clouds(height, width, size * uniform(4, 15)) * uniform(0.03, 0.22))
    if chance(0.25):
        shadow = (clouds(height, width, size * 8) > 0.4).astype(np.float32)
        light *= 1 - blur(shadow, uniform(1, 3)) * uniform(0.1, 0.5)
    tinted = [light * uniform(0.75, 1.1) for _ in range(3)]
    image = cv2.multiply(image, cv2.merge(tinted), dtype=cv2.CV_8U)
    if chance(0.5):
        glare = clouds(height, width, size * log_uniform(0.7, 6)) - uniform(0.5, 1.5)
        cover = (np.clip(glare, 0, 1) * 255).astype(np.uint8)
        image = blend(image, (255, 255, 255), cover, uniform(0.3, 0.85))
    image = blur(image, max(0.3, size * uniform(0.01, 0.06)))
    return shade(image, clouds(height, width, uniform(1, 2)) * log_uniform(1, 8))


def compressed(image: Array) -> Array:
    _, data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, randint(35, 95)])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
