"""Baekjoon problem 1525: the fewest moves that solve an 8-puzzle, or -1.

It checks parity, and then searches breadth-first from the board and from the goal until the two
meet. That holds at most about 20,000 of the 181,440 boards, so it fits 32 MB with room to spare.
"""

import sys

GOAL = "123456780"


def is_solvable(board: str) -> bool:
    """No move changes whether the number of reversed pairs is even, and the goal has none."""
    tiles = board.replace("0", "")
    pairs = sum(tile > later for at, tile in enumerate(tiles) for later in tiles[at:])
    return pairs % 2 == 0


def neighbours(board: str) -> "list[str]":
    """The boards after each move. The blank changes places with a tile that is one step away."""
    row, column = divmod(board.index("0"), 3)
    steps = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    tiles = [board[3 * r + c] for r, c in steps if 0 <= r < 3 and 0 <= c < 3]
    return [board.translate(str.maketrans("0" + tile, tile + "0")) for tile in tiles]


def fewest_moves(board: str) -> int:
    if not is_solvable(board):
        return -1
    # The newest layer and all the boards seen, from one end and from the other.
    layer, seen, other_layer, other_seen = {board}, {board}, {GOAL}, {GOAL}
    moves = 0
    while layer.isdisjoint(other_layer):
        layer = {after for before in layer for after in neighbours(before)} - seen
        seen |= layer
        moves += 1
        layer, seen, other_layer, other_seen = other_layer, other_seen, layer, seen
    return moves


if __name__ == "__main__":
    print(fewest_moves("".join(sys.stdin.read().split())))
