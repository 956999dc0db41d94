"""The distance field: one search outward from the goals answers every later question about a maze."""

import math
from collections.abc import Collection, Iterator

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.layout import DIRECTIONS_IN, STEPS, Layout
from hintwise.solvers.search.distance_field import distances_to

TOLERANCE = 1e-6  # long sums of √2 that differ by less than this are equal


class DistanceField(Struct, frozen=True):
    """For each cell, the least cost of reaching a goal, and the next cell on that way."""

    distance: NDArray[np.float64]  # infinite where there is no way
    next_cell: NDArray[np.int32]  # -1 at a goal

    def path(self, cell: int) -> NDArray[np.int64]:
        """The cells of a cheapest path from this one to a goal. There must be such a path."""
        next_cell = self.next_cell.data  # quicker than the array, read one item at a time
        cells = []
        while cell >= 0:
            cells.append(cell)
            cell = next_cell[cell]
        return np.array(cells)


def plain_field(layout: Layout, goals: Collection[int], run: Run) -> DistanceField:
    """Dijkstra's search backwards from the goals, in plain Python."""
    exits_at, cost_at = layout.exits_at, layout.cost_at
    steps = [(offset, math.hypot(*step)) for offset, step in zip(layout.offsets, STEPS, strict=True)]

    def predecessors(cell: int) -> Iterator[tuple[int, float]]:
        for direction in DIRECTIONS_IN[exits_at[cell]]:
            offset, length = steps[direction]
            yield cell + offset, cost_at[cell] * length

    distance, next_cell = distances_to(goals, len(cost_at), predecessors, run)
    return DistanceField(np.fromiter(distance, np.float64), np.fromiter(next_cell, np.int32))
