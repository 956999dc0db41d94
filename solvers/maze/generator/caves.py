"""Rounded shapes from noise, by a cellular automaton: caves, and patches of terrain."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.chance import Chance
from hintwise.solvers.maze.layout import FLOOR, WALL, Layout, Mask

_WALL_SHARE = 0.46  # of the first, random grid
_ROUNDS = 3


def caves(rows: int, cols: int, chance: Chance) -> Iterator[Mask]:
    """The walls after each round: noise, then majority votes, then all but the largest cave filled in."""
    walls = _noise(rows, cols, chance) < _WALL_SHARE * 256
    yield walls
    for _ in range(_ROUNDS):
        walls = _sum_around(walls.astype(np.int64)) >= 5
        yield walls
    walls = walls.copy()
    walls[rows // 2, cols // 2 - 1 : cols // 2 + 1] = False  # even a tiny cave has room for a start and a goal
    yield ~_largest_cave(walls)


def patches(rows: int, cols: int, share: float, chance: Chance) -> NDArray[np.int64]:
    """A cost for each square. `share` of them are above 1, in patches that are costliest in the middle."""
    heights = _sum_around(_sum_around(_noise(rows, cols, chance)))
    ranks = np.empty(rows * cols, np.int64)  # 0 for the highest square
    ranks[np.argsort(-heights.ravel(), kind="stable")] = np.arange(rows * cols)
    limits = [int(part * share * rows * cols) for part in (0.2, 0.55, 1)]
    bands = np.searchsorted(limits, ranks, side="right")
    return np.array([9, 5, 3, 1])[bands].reshape(rows, cols)


def _noise(rows: int, cols: int, chance: Chance) -> NDArray[np.int64]:
    """A random number from 0 to 255 for each square."""
    return np.fromiter((chance.below(256) for _ in range(rows * cols)), np.int64).reshape(rows, cols)


def _sum_around(values: NDArray[np.int64]) -> NDArray[np.int64]:
    """For each square, the sum of the three by three block around it."""
    padded = np.pad(values, 1, mode="edge")
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    sums: NDArray[np.int64] = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
    return sums


def _largest_cave(walls: Mask) -> Mask:
    layout = Layout(np.where(walls, WALL, FLOOR).astype(np.uint8))
    seen = walls.flatten()
    largest: list[int] = []
    for first in np.flatnonzero(~seen).tolist():
        if not seen[first]:
            cave = [cell for cell, _ in layout.flood(first)]
            seen[cave] = True
            largest = max(largest, cave, key=len)
    inside = np.zeros(walls.size, bool)
    inside[largest] = True
    return inside.reshape(walls.shape)
