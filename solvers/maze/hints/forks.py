"""What lies along each way from a square: a dead end, a loop, or a detour."""

import math
from functools import cached_property
from heapq import heappop, heappush
from itertools import islice

import numpy as np

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.distance_field import TOLERANCE, DistanceField
from hintwise.solvers.maze.hints.facts import DeadEnd, Detour, Loop, Unexplored, Way
from hintwise.solvers.maze.layout import Layout, Mask
from hintwise.solvers.maze.tuned import solver

MAX_EXPLORED = 5_000  # squares of one way that are searched in plain Python, or listed

_SECONDS_FOR_A_LONG_WAY = 1.0


class ForkJudge:
    """Judges the ways from one square. With `seen`, it uses nothing that the fog hides."""

    def __init__(self, layout: Layout, field: DistanceField, here: Square, seen: Mask | None, run: Run) -> None:
        self._layout = layout
        self._field = field
        self._here = here
        self._seen = seen
        self._run = run

    def judge(self, onto: Square) -> Way:
        """The verdict on the way that begins with a step onto this square."""
        if self._seen is not None:
            return self._dead_end(onto) if self._is_seen_to_end(onto, self._seen) else Unexplored(onto)
        cost = self._cost_by_search(onto)
        if cost is None:
            if self._field_without_here is None:
                return Unexplored(onto)
            rest = float(self._field_without_here.distance[self._layout.cell(onto)])
            cost = self._layout.price(self._here, onto) + rest
        if cost == math.inf:
            return self._dead_end(onto)
        # After the step the player may turn back, which can be cheaper than going on. Review counts it so too.
        least = self._layout.price(self._here, onto) + self._distance(onto)
        extra = least - self._distance(self._here)
        return Detour(onto, extra if extra >= TOLERANCE else 0, must_turn_back=cost > least + TOLERANCE)

    def _distance(self, square: Square) -> float:
        return float(self._field.distance[self._layout.cell(square)])

    def _cost_by_search(self, onto: Square) -> float | None:
        """The least cost of a path by `onto` that never comes back here, by A*. None if the search grows too large."""
        layout, here = self._layout, self._here
        from_here = self._distance(here)
        first_price = layout.price(here, onto)
        frontier = [(first_price + self._distance(onto), first_price, onto)]
        expanded = {here}
        while frontier:
            total, cost, square = heappop(frontier)
            if square in expanded:
                continue
            if self._distance(square) <= from_here:
                return total  # the cheapest path from a square that is no farther away cannot pass through here
            if len(expanded) > MAX_EXPLORED:
                return None
            expanded.add(square)
            for neighbour in layout.neighbours(square):
                if neighbour not in expanded:
                    new_cost = cost + layout.price(square, neighbour)
                    heappush(frontier, (new_cost + self._distance(neighbour), new_cost, neighbour))
        return math.inf

    @cached_property
    def _field_without_here(self) -> DistanceField | None:
        """The distances to a goal by paths that avoid this square, if there is time to find them."""
        goals = np.flatnonzero(self._field.distance == 0).tolist()
        with self._run.attempt(seconds=_SECONDS_FOR_A_LONG_WAY):
            return solver.distance_field(self._layout.without_exits(self._here), goals, self._run)
        return None

    def _is_seen_to_end(self, onto: Square, seen: Mask) -> bool:
        """Whether every square along a way has been seen, and none is a goal."""
        layout = self._layout
        cells = (cell for cell, _ in layout.flood(layout.cell(onto), barrier=layout.cell(self._here)))
        return all(seen.flat[cell] and self._field.distance[cell] > 0 for cell in cells)

    def _dead_end(self, onto: Square) -> DeadEnd:
        """The fact for a way that is known to reach no goal."""
        layout = self._layout
        flood = layout.flood(layout.cell(onto), barrier=layout.cell(self._here))
        reached = list(islice(flood, MAX_EXPLORED))
        squares = tuple(layout.square(cell) for cell, _ in reached)
        _, steps = reached[-1]
        depth = steps + 1 if next(flood, None) is None else None
        entrances = set(layout.neighbours(self._here)).intersection(squares)
        return Loop(onto, squares, depth) if len(entrances) > 1 else DeadEnd(onto, squares, depth)
