"""The distance field: one search outward from the goals answers every later question about a maze."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.layout import DIRECTIONS_IN, FIRST_DIAGONAL, ROOT_2, Layout
from hintwise.solvers.search.problem import SLACK

TOLERANCE = 1e-6  # long sums of √2 that differ by less than this are equal


@dataclass(frozen=True)
class DistanceField:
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
    distance = [math.inf] * len(layout.cost_at)
    next_cell = [-1] * len(layout.cost_at)
    frontier = [(0.0, goal) for goal in sorted(goals)]
    for goal in goals:
        distance[goal] = 0
    while frontier:
        cost, cell = heappop(frontier)
        if cost > distance[cell]:
            continue
        run.visit(len(frontier) + 1)
        for direction in DIRECTIONS_IN[layout.exits_at[cell]]:
            before = cell + layout.offsets[direction]
            new_cost = cost + layout.cost_at[cell] * (1 if direction < FIRST_DIAGONAL else ROOT_2)
            if new_cost < distance[before] - SLACK:
                distance[before], next_cell[before] = new_cost, cell
                heappush(frontier, (new_cost, before))
    return DistanceField(np.array(distance, np.float64), np.array(next_cell, np.int32))
