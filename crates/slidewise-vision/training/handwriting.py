"""Digits as a pen writes them: curves through a few points, which stray anew each time."""

import random
from dataclasses import dataclass
from random import gauss, uniform

import cv2
import numpy as np

from paint import Array

# The common ways to write each digit. Commas part strokes, and a point is its x and y from 0 to 9.
FORMS = {
    "0": ["50 12 05 28 59 87 94 71 40", "40 13 17 49 87 83 60 31"],
    "1": ["50 49", "50 59", "23 60, 60 59", "32 50, 50 59, 29 89", "05 60, 60 69"],
    "2": ["12 40 81 74 09, 09 99", "12 40 81 75 39 08 26 68 99", "11 50 82 46 19 58 99"],
    "3": [
        "11 50 82 44, 44 86 78 49 08",
        "10 80, 80 34, 34 85 88 49 08",
        "11 50 71 54 34 75 88 49 18",
    ],
    "4": [
        "60 06, 06 96, 60 69",
        "20 15, 15 95, 70 79",
        "40 06, 06 96, 63 69",
        "10 14 45 84, 80 79",
    ],
    "5": [
        "20 14, 14 53 86 68 39 08, 20 90",
        "80 20, 20 24, 24 64 87 59 18",
        "90 31 23 64 87 49 08",
    ],
    "6": ["70 32 16 39 78 86 55 17", "81 50 13 17 49 87 75 45 16", "60 24 17 49 87 65 37"],
    "7": ["00 90, 90 39", "10 80, 80 49, 25 85", "12 10, 10 80, 80 64 49", "01 50 90, 90 55 49"],
    "8": [
        "71 40 12 44 87 59 17 44 81",
        "50 22 54 82 50, 54 17 59 87 54",
        "81 40 12 65 78 39 26 81",
    ],
    "9": ["81 40 12 34 82, 81 79", "81 40 12 34 82, 81 86 59 18", "71 40 12 24 63 80, 80 49"],
}


def smoothed(points: Array) -> Array:
    """A curve through `points`, by the four-point subdivision scheme."""
    for _ in range(2):
        p = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
        middles = (9 * (p[1:-2] + p[2:-1]) - p[:-3] - p[3:]) / 16
        points = np.insert(points, np.arange(1, len(points)), middles, axis=0)
    return points


@dataclass
class Hand:
    """One person's habits. Lengths are in digit heights."""

    forms: dict[str, str]
    width: float
    slant: float
    pen: float
    tremor: float

    @staticmethod
    def pick() -> "Hand":
        forms = {digit: random.choice(ways) for digit, ways in FORMS.items()}
        return Hand(
            forms, uniform(0.45, 0.85), gauss(0.08, 0.13), uniform(0.05, 0.16), uniform(0.1, 0.45)
        )

    def write(self, digit: str, height: int, line: int) -> Array:
        """The mask of a digit about `height` pixels high, in the middle of a `line`."""
        mask = np.zeros((line, 2 * height), np.uint8)
        shape = np.array([[self.width, 0], [-self.slant, 1]]) + np.random.normal(0, 0.06, (2, 2))
        shape *= height * uniform(0.85, 1.05) / 9
        centre = height, line / 2 + gauss(0, 0.05 * height)
        # Strokes that meet at a point stray together.
        strays = np.random.normal(0, self.tremor, (100, 2))
        for stroke in self.forms[digit].split(","):
            points = np.array([divmod(int(at), 10) + strays[int(at)] for at in stroke.split()])
            curve = (smoothed(points) - 4.5) @ shape + centre
            pen = round(self.pen * height)
            cv2.polylines(mask, [curve.round().astype(np.int32)], False, (255,), pen, cv2.LINE_AA)
        left, _, width, _ = cv2.boundingRect(mask)
        return mask[:, left : left + width]
