"""Dijkstra's search from both ends at once."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Generic

from hintwise.solvers.answers import Move
from hintwise.solvers.search.frontier import Frontier, SearchNode
from hintwise.solvers.search.problem import SLACK, Problem, State


def bidirectional(
    problem: Problem[State, Move], from_start: Frontier[State, Move], from_goals: Frontier[State, Move]
) -> list[Move] | None:
    """Grow the cheaper of two searches until no meeting can beat the best so far. Finds the cheapest way."""
    forward = _Side([problem.start], problem.successors, from_start)
    backward = _Side(problem.goal_states(), problem.predecessors, from_goals)
    if problem.is_goal(problem.start):
        return []
    meeting, best = None, math.inf

    # The first meeting need not be the best. It is proved only when the frontiers' costs add up to its cost.
    while (ahead := lowest_cost(from_start)) + (behind := lowest_cost(from_goals)) < best - SLACK:
        side, other = (forward, backward) if ahead <= behind else (backward, forward)
        for node in side.expand():
            match = other.reached.get(node.state)
            if match and node.cost + match.cost < best:
                meeting, best = node.state, node.cost + match.cost

    if meeting is None:
        return None
    return forward.reached[meeting].moves() + backward.reached[meeting].moves()[::-1]


def lowest_cost(frontier: Frontier[State, Move]) -> float:
    """The cost of the node that is next to be expanded."""
    node = frontier.peek()
    return node.cost if node else math.inf


class _Side(Generic[State, Move]):
    """Dijkstra's search from one end."""

    def __init__(
        self,
        roots: Iterable[State],
        edges: Callable[[State], Iterable[tuple[Move, State, float]]],
        frontier: Frontier[State, Move],
    ) -> None:
        self.edges = edges
        self.frontier = frontier
        self.reached: dict[State, SearchNode[State, Move]] = {root: SearchNode(root) for root in roots}
        for node in self.reached.values():
            frontier.add(node)

    def expand(self) -> Iterator[SearchNode[State, Move]]:
        """Expand the cheapest node, and yield each child that is the cheapest way so far to its state."""
        if node := self.frontier.pop():
            for move, state, price in self.edges(node.state):
                cost = node.cost + price
                if state not in self.reached or cost < self.reached[state].cost - SLACK:
                    child = self.reached[state] = SearchNode(state, node, move, cost)
                    self.frontier.add(child)
                    yield child
