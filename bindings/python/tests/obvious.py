"""A slow, obvious solver to compare with, and boards that several tests share."""

from collections import deque
from functools import cache

EASY = "1 0 3/4 2 5/7 8 6"
UNSOLVABLE = "3 6 0/8 1 2/7 4 5"

# Where the tile that makes each move stands, from the blank.
SOURCES = {"U": (1, 0), "D": (-1, 0), "L": (0, 1), "R": (0, -1)}


def neighbours(tiles, width, metric="single"):
    """Each legal move as its letter and the tiles after it."""
    for letter, (down, across) in SOURCES.items():
        after, blank = list(tiles), tiles.index(0)
        while True:
            row, column = blank // width + down, blank % width + across
            if not (0 <= row < len(tiles) // width and 0 <= column < width):
                break
            source = row * width + column
            after[blank], after[source], blank = after[source], 0, source
            yield letter, tuple(after)
            if metric == "single":
                break


@cache
def census(goal, width, metric="single"):
    """The distance of every solvable board, by breadth-first search."""
    known, queue = {goal: 0}, deque([goal])
    while queue:
        tiles = queue.popleft()
        for _, after in neighbours(tiles, width, metric):
            if after not in known:
                known[after] = known[tiles] + 1
                queue.append(after)
    return known
