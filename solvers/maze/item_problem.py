"""A maze with items as a problem for the textbook searches, and the estimates that guide them."""

import numpy as np

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FIRST_DIAGONAL
from hintwise.solvers.maze.rules import ItemPosition, MazeRules
from hintwise.solvers.maze.tuned.distances import Costs, Distances
from hintwise.solvers.search.problem import Heuristic, Problem

HEURISTICS = {
    "spanning-tree": "To the nearest gem, along the cheapest tree that joins the gems, and on to the goal.",
    "farthest-gem": "The longest way to the goal that takes in one gem.",
    "zero": "No estimate at all, which turns A* into Dijkstra.",
}
HOPELESS = 10**6  # the highest estimate: where a gem or the goal is out of reach. The Lab cannot draw infinity.


class ItemProblem(Problem[ItemPosition, Square]):
    """States are whole positions, so one square is many states: one for each set of items that are gone."""

    def __init__(self, maze: MazeRules, start: ItemPosition, distances: Distances, heuristic: Heuristic) -> None:
        self.start = start
        self.equal_prices = maze.has_equal_costs
        self.admissible = not callable(heuristic)
        self._maze = maze
        self._distances = distances
        self._heuristic = heuristic
        self._gems_left: dict[frozenset[Square], list[int]] = {}
        self._tree_costs: dict[frozenset[Square], float] = {}
        _, self._gem_to_finish = distances.matrix(list(range(len(maze.gems))))

    def is_goal(self, state: ItemPosition) -> bool:
        return self._maze.is_finished(state)

    def successors(self, state: ItemPosition) -> list[tuple[Square, ItemPosition, float]]:
        maze = self._maze
        slides = [maze.going(state, direction) for direction in range(FIRST_DIAGONAL)]
        return [(squares[0], maze.arrive(state, squares[-1]), maze.cost_of(squares)) for squares in slides if squares]

    def estimate(self, state: ItemPosition) -> float:
        if callable(self._heuristic):
            return self._heuristic(state)
        if self._heuristic in (None, "zero"):
            return 0
        return int(min(self._distance_left(state), HOPELESS))

    def _distance_left(self, state: ItemPosition) -> float:
        cell = self._maze.layout.cell(state.square)
        if state.gone not in self._gems_left:
            self._gems_left[state.gone] = [
                number for number, gem in enumerate(self._maze.gems) if gem not in state.gone
            ]
        gems = self._gems_left[state.gone]
        if not gems:
            return float(self._distances.to_finish[cell])
        to_gems = self._distances.to_gem[cell, gems]
        if self._heuristic == "farthest-gem":
            return float((to_gems + self._gem_to_finish[gems]).max())
        if state.gone not in self._tree_costs:
            between, to_finish = self._distances.matrix(gems)
            # With ice or arrows the two ways between gems differ, and a walk may take the cheaper.
            self._tree_costs[state.gone] = spanning_tree(np.minimum(between, between.T)) + float(to_finish.min())
        return float(to_gems.min()) + self._tree_costs[state.gone]


def spanning_tree(between: Costs) -> float:
    """The cost of the cheapest tree that joins all the nodes of a symmetric matrix, by Prim's algorithm."""
    outside, gap, cost = list(range(1, len(between))), between[0], 0.0  # a gap is from a node to the tree
    while outside:
        nearest = outside.pop(gap[outside].argmin())
        cost += float(gap[nearest])
        gap = np.minimum(gap, between[nearest])
    return cost
