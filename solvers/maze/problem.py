"""A maze as a problem for the shared searches, and the estimates that guide them."""

import math
from collections.abc import Callable, Collection, Iterable

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import DIRECTIONS_IN, ROOT_2, STEPS, Layout
from hintwise.solvers.search.problem import Heuristic, Problem

Edge = tuple[Square, Square, float]  # a move, the square that it leads to, and its price

HEURISTICS = {
    "manhattan": "Rows plus columns to the goal. Too high where diagonal steps are possible.",
    "octile": "The cost across an open field, with diagonal steps.",
    "euclidean": "The straight line to the goal.",
    "chebyshev": "Rows or columns to the goal, whichever are more.",
    "zero": "No estimate at all, which turns A* into Dijkstra.",
}
_DISTANCES: dict[str, Callable[[int, int], float]] = {
    "manhattan": lambda rows, cols: rows + cols,
    "octile": lambda rows, cols: max(rows, cols) + (ROOT_2 - 1) * min(rows, cols),
    "euclidean": math.hypot,
    "chebyshev": max,
    "zero": lambda rows, cols: 0,
}


class MazeProblem(Problem[Square, Square]):
    """States are squares, and so are moves."""

    def __init__(self, layout: Layout, start: Square, goals: Collection[Square], heuristic: Heuristic = None) -> None:
        self.layout = layout
        self.start = start
        self.ends = goals
        self.heuristic = "zero" if heuristic is None else heuristic
        self.equal_prices = not (layout.has_terrain or layout.has_diagonals)
        overestimates = heuristic == "manhattan" and layout.has_diagonals
        self.admissible = not (callable(heuristic) or overestimates)
        # A search keeps every square. Sharing one object for each number saves a fifth of its memory.
        self._numbers = list(range(max(layout.costs.shape)))

    def is_goal(self, state: Square) -> bool:
        return state in self.ends

    def successors(self, state: Square) -> Iterable[Edge]:
        layout, numbers = self.layout, self._numbers
        row, col = state
        edges = []
        for direction in DIRECTIONS_IN[layout.exits_at[layout.cell(state)]]:
            down, right = STEPS[direction]
            onto = numbers[row + down], numbers[col + right]
            edges.append((onto, onto, layout.price(state, onto)))
        return edges

    def estimate(self, state: Square) -> float:
        if callable(self.heuristic):
            return self.heuristic(state)
        distance = _DISTANCES[self.heuristic]
        row, col = state
        nearest = math.inf
        for goal_row, goal_col in self.ends:
            to_goal = distance(abs(goal_row - row), abs(goal_col - col))
            if to_goal < nearest:
                nearest = to_goal
        return nearest

    def goal_states(self) -> Iterable[Square]:
        return sorted(self.ends)

    def predecessors(self, state: Square) -> Iterable[Edge]:
        return [(state, before, self.layout.price(before, state)) for _, before, _ in self.successors(state)]
