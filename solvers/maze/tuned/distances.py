"""Lower bounds on the distances in a maze with items, from which every heuristic is made.

They obey ice and arrows, and relax the doors: each is open or locked, whichever suits the walk.
"""

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.tuned.places import Network, PlaceGraph

Costs = NDArray[np.float32]  # whole numbers, which stay exact below 2**24, or infinity


class Distances:
    """The distance to each gem and to the finish, from every cell."""

    def __init__(self, graph: PlaceGraph, run: Run) -> None:
        size = graph.maze.layout.costs.size
        starts, ends, costs, _ = graph.moves
        backwards = Network(size, ends, starts, costs)
        self._gems = graph.gems
        self.to_gem: Costs = np.zeros((size, len(graph.gems)), np.float32)  # by cell, then by gem
        for number, gem in enumerate(graph.gems):
            self.to_gem[:, number], _ = backwards.search([gem], run)
        to_finish = backwards.search(sorted(graph.goals), run)[0] if graph.goals else np.zeros(size)
        self.to_finish: Costs = to_finish.astype(np.float32)

    def matrix(self, gems: list[int]) -> tuple[Costs, Costs]:
        """For these gems, by number: the distance from each to each, and from each to the finish."""
        cells = [self._gems[gem] for gem in gems]
        return self.to_gem[np.ix_(cells, gems)], self.to_finish[cells]


def numbers_in(bits: int) -> list[int]:
    """The numbers of the bits that are set."""
    return [number for number in range(bits.bit_length()) if bits >> number & 1]
