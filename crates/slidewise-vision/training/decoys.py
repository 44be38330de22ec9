"""The labels of grids that are no sliding puzzles. A negative label is an empty cell."""

import random
from random import randint

import numpy as np

from paint import Array, chance
from scenes import LETTER_A


def sudoku() -> Array:
    rows, columns = np.indices((9, 9))
    digits = np.random.permutation(9)[(3 * rows + rows // 3 + columns) % 9] + 1
    return np.where(np.random.random((9, 9)) < random.choice([0.35, 0.5, 1]), digits, -1)


def keypad() -> Array:
    keys = np.arange(1, 10).reshape(3, 3)[:: random.choice([1, -1])]
    return np.vstack([keys, random.choice([[-1, 0, -1], [0, -1, -1]])])


def calendar() -> Array:
    first, days = randint(0, 6), randint(28, 31)
    places = np.arange(-(-(first + days) // 7) * 7).reshape(-1, 7) - first
    if chance(0.3):
        # The days of the months before and after are shown too.
        return np.where(places < 0, places + 32, places % days + 1)
    return np.where((places >= 0) & (places < days), places + 1, -1)


def twenty_forty_eight() -> Array:
    return np.random.choice([-1, -1, 2, 2, 4, 4, 8, 16, 32, 64], (4, 4))


def table() -> Array:
    return np.random.randint(0, random.choice([10, 30, 100]), (randint(4, 9), randint(3, 8)))


def word_search() -> Array:
    return LETTER_A + np.random.randint(0, 26, (randint(5, 9), randint(5, 9)))


DECOYS = [sudoku, keypad, calendar, twenty_forty_eight, table, word_search]
