"""Lower bounds on the distances in a maze with items, from which every heuristic is made.

They obey ice and arrows, and relax the doors: each is open or locked, whichever suits the walk.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.tuned.places import PlaceGraph
from hintwise.solvers.search.distance_field import distances_to

Costs = NDArray[np.float32]  # whole numbers, which stay exact below 2**24, or infinity


class Distances:
    """The distance to each gem and to the finish, from every cell that can be reached from `root`."""

    def __init__(self, graph: PlaceGraph, root: int, run: Run) -> None:
        self._size = graph.maze.layout.costs.size
        # For each cell that is reached: the cells that are one move before it, with that move's cost.
        self._predecessors: dict[int, list[tuple[int, int]]] = {root: []}
        waiting = [root]
        while waiting:
            run.check()
            cell = waiting.pop()
            for move in graph.moves(cell):
                if move.end not in self._predecessors:
                    waiting.append(move.end)
                self._predecessors.setdefault(move.end, []).append((cell, move.cost))
        self._gems = graph.gems
        self.to_gem: Costs = np.zeros((self._size, len(graph.gems)), np.float32)  # by cell, then by gem
        for number, gem in enumerate(graph.gems):
            self.to_gem[:, number] = self._field([gem], run)
        self.to_finish: Costs = self._field(graph.goals, run) if graph.goals else np.zeros(self._size, np.float32)

    def covers(self, cell: int) -> bool:
        """Whether the distances from this cell are known."""
        return cell in self._predecessors

    def matrix(self, gems: list[int]) -> tuple[Costs, Costs]:
        """For these gems, by number: the distance from each to each, and from each to the finish."""
        cells = [self._gems[gem] for gem in gems]
        return self.to_gem[np.ix_(cells, gems)], self.to_finish[cells]

    def _field(self, targets: Iterable[int], run: Run) -> Costs:
        """The distance from each cell to the nearest of the targets."""
        run.check()
        reached = filter(self.covers, targets)
        distance, _ = distances_to(reached, self._size, self._predecessors.__getitem__)
        return np.array(distance, np.float32)


def numbers_in(bits: int) -> list[int]:
    """The numbers of the bits that are set."""
    return [number for number in range(bits.bit_length()) if bits >> number & 1]
