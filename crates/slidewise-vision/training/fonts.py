"""The installed fonts as masks of their characters, and lettering made from them."""

import random
import string
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from handwriting import Hand
from paint import Array, chance

FONT_FOLDER = Path("/usr/share/fonts")
# Only the benchmark draws in these families.
HELD_OUT = ("lato", "cabin", "karla", "caladea", "oxygen", "play", "b612", "tuffy", "gillius")
# A mask is LINE high. Its digits are DIGIT high, and stand in the middle.
DIGIT, LINE = 40, 72
SYMBOLS = "#*_-+?:./|<>=@&%"
# This family is hundreds of novelty fonts, so it is drawn as often as this many others.
NOVELTY, NOVELTY_WEIGHT = "aenigma", 7
# These are, or look like, the default fonts of most screens.
COMMON, COMMON_WEIGHT = ("roboto", "liberation", "dejavu", "inter", "open-sans", "urw"), 3

Font = dict[str, Array]


def load_font(path: Path) -> Font | None:
    """The masks of a font's characters, unless it lacks digits."""
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox(string.digits)
    if bottom - top < 25:
        return None
    face = ImageFont.truetype(path, round(100 * DIGIT / (bottom - top)))
    _, top, _, bottom = face.getbbox(string.digits)
    font = {" ": np.zeros((LINE, DIGIT // 3), np.uint8)}
    for character in string.digits + string.ascii_letters + SYMBOLS:
        image = Image.new("L", (3 * DIGIT, LINE))
        ImageDraw.Draw(image).text((DIGIT // 2, (LINE - top - bottom) / 2), character, 255, face)
        if box := image.getbbox():
            font[character] = np.array(image)[:, box[0] : box[2]]
    return font if all(digit in font for digit in string.digits) else None


def shapes_of(font: Font, characters: str) -> Array:
    """Each character as a small, blurred unit vector."""
    rows = slice((LINE - DIGIT) // 2, (LINE + DIGIT) // 2)
    masks = [font.get(character, font[" "])[rows] for character in characters]
    small = [cv2.resize(mask, (6, 9), interpolation=cv2.INTER_AREA) for mask in masks]
    shapes = np.array(small, np.float32).reshape(len(characters), -1)
    shapes -= shapes.mean(1, keepdims=True)
    return np.asarray(shapes / (np.linalg.norm(shapes, axis=1, keepdims=True) + 1e-6))


def legible(
    fonts: list[tuple[str, Font]], characters: str, least_share: float
) -> dict[str, list[Font]]:
    """By family, the fonts in which `least_share` of the characters look like the usual ones. This
    drops dingbats and bar codes."""
    usual = np.mean([shapes_of(font, characters) for name, font in fonts if name != NOVELTY], 0)
    families = defaultdict(list)
    for name, font in fonts:
        nearest = (shapes_of(font, characters) @ usual.T).argmax(1)
        if np.mean(nearest == np.arange(len(usual))) >= (0.8 if name == NOVELTY else least_share):
            families[name].append(font)
    return families


class Fonts:
    """The legible fonts for training, or those that are held out of it."""

    def __init__(self, held_out: bool) -> None:
        loaded = []
        for path in sorted(FONT_FOLDER.rglob("*.[ot]tf")):
            is_held_out = any(name in str(path).lower() for name in HELD_OUT)
            if is_held_out == held_out and (font := load_font(path)):
                loaded.append((path.relative_to(FONT_FOLDER).parts[1], font))
        self.for_digits = legible(loaded, string.digits, 0.5)
        self.for_letters = legible(loaded, string.ascii_uppercase, 0.7)

    def pick(self, for_letters: bool) -> Font:
        families = self.for_letters if for_letters else self.for_digits
        weights = [
            NOVELTY_WEIGHT if family == NOVELTY else COMMON_WEIGHT if is_common(family) else 1
            for family in families
        ]
        return random.choice(random.choices(list(families.values()), weights)[0])


def is_common(family: str) -> bool:
    return any(name in family for name in COMMON)


@dataclass
class Lettering:
    """A font, and the liberties that a design takes with it."""

    font: Font
    tracking: int
    stretch: float
    thicken: int
    # The height of a digit in the dots of a coarse display, or 0.
    dots: int
    # How far a hand strays from the outline, in the mask's pixels.
    wobble: float
    # Who writes the digits, if they are not printed.
    hand: Hand | None = None

    @staticmethod
    def pick(fonts: Fonts, for_letters: bool = False) -> "Lettering":
        return Lettering(
            fonts.pick(for_letters),
            tracking=random.randint(0, 20) if chance(0.25) else random.randint(3, 9),
            stretch=random.uniform(0.65, 1.35) if chance(0.4) else 1,
            thicken=random.randint(2, 4) if chance(0.2) else 0,
            dots=random.randint(7, 12) if chance(0.07) else 0,
            wobble=random.uniform(1, 2.5) if chance(0.12) else 0,
        )

    def mask(self, text: str, height: float) -> Array:
        """`text`, centred in a mask, with digits `height` pixels high."""
        glyphs = [self.glyph(character) for character in text]
        gap = np.zeros((LINE, self.tracking), np.uint8)
        mask = np.hstack([gap, *(part for glyph in glyphs for part in (glyph, gap))])
        if self.thicken:
            mask = cv2.dilate(mask, np.ones((self.thicken, self.thicken), np.uint8))
        if self.wobble:
            drift = np.random.normal(0, self.wobble, (5, 4, 2)).astype(np.float32)
            places = np.indices(mask.shape, np.float32)[::-1].transpose(1, 2, 0)
            places = places + cv2.resize(drift, mask.shape[::-1], interpolation=cv2.INTER_CUBIC)
            mask = cv2.remap(mask, places[..., 0], places[..., 1], cv2.INTER_LINEAR)
        scale = height / DIGIT
        size = max(1, round(mask.shape[1] * scale * self.stretch)), max(1, round(LINE * scale))
        return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)

    def glyph(self, character: str) -> Array:
        if self.hand and character.isdigit():
            return self.hand.write(character, DIGIT, LINE)
        mask = self.font.get(character, self.font[" "])
        if not self.dots:
            return mask
        size = max(2, round(mask.shape[1] * self.dots / DIGIT)), round(LINE * self.dots / DIGIT)
        coarse = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)
        lit = (coarse > 0.42 * coarse.max()).astype(np.uint8) * 255
        return cv2.resize(lit, mask.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
