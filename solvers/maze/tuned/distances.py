"""Lower bounds on the distances in a maze with items, from which every heuristic is made.

They obey ice and arrows, and relax the doors: each is open or locked, whichever suits the walk.
"""

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.tuned.places import Network, PlaceGraph

Costs = NDArray[np.float32]  # whole numbers, which stay exact below 2**24, or infinity
MAX_GEMS_IN_TABLE = 18  # each one more doubles the time and the memory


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


class TourTable:
    """The cheapest tour of every subset of the gems: the dynamic programme of Bellman, and of Held and Karp (1962).

    `table[gem, subset]` is the least cost from that gem through the subset, which has a bit for each gem, to the
    finish. It is exact if there are no doors, and infinite if the gem is itself in the subset.
    """

    def __init__(self, distances: Distances, gem_bits: int, run: Run) -> None:
        self.gem_bits = gem_bits
        self._distances = distances
        self._gems = numbers_in(gem_bits)
        self._to_gem = distances.to_gem[:, self._gems]
        self._rows = np.arange(len(self._gems))
        self._bits = 1 << self._rows
        self._table = self._fill(run)
        self._after_first: dict[int, Costs] = {}

    def estimate(self, cell: int, gems_left: int) -> float:
        """The cost from a cell, through the gems with these bits, to the finish."""
        if not gems_left:
            return float(self._distances.to_finish[cell])
        if gems_left not in self._after_first:
            subset = sum(1 << row for row, gem in enumerate(self._gems) if gems_left >> gem & 1)
            self._after_first[gems_left] = self._table[self._rows, subset ^ self._bits]
        return float((self._to_gem[cell] + self._after_first[gems_left]).min())

    def _fill(self, run: Run) -> Costs:
        """Solve all the subsets of one size at once, from those that are one gem smaller."""
        count = len(self._gems)
        between, to_finish = self._distances.matrix(self._gems)
        table = np.full((count, 1 << count), np.inf, np.float32)
        table[:, 0] = to_finish
        sizes = np.bitwise_count(np.arange(1 << count))
        for size in range(1, count):
            run.check()
            subsets = np.flatnonzero(sizes == size)
            # For each gem that may come first, the cost of the rest.
            rest = np.stack([table[first, subsets ^ (1 << first)] for first in range(count)])
            for gem in range(count):
                outside = subsets & (1 << gem) == 0
                least = (between[gem, :, np.newaxis] + rest).min(axis=0)
                table[gem, subsets] = np.where(outside, least, np.inf)
        return table


def numbers_in(bits: int) -> list[int]:
    """The numbers of the bits that are set."""
    return [number for number in range(bits.bit_length()) if bits >> number & 1]
