"""Dijkstra's search run backwards from the goals, which gives the cost of finishing from every state at once."""

import math
from collections.abc import Callable, Iterable
from heapq import heappop, heappush

from hintwise.solvers.budget import Run
from hintwise.solvers.search.problem import SLACK

Predecessors = Callable[[int], Iterable[tuple[int, float]]]  # the states one move before a state, with its price


def distances_to(
    goals: Iterable[int], size: int, predecessors: Predecessors, run: Run | None = None
) -> tuple[list[float], list[int]]:
    """For the states 0 to `size` - 1: the least cost of reaching a goal, and the next state on that way or -1."""
    distance = [math.inf] * size
    next_state = [-1] * size
    frontier: list[tuple[float, int]] = [(0, goal) for goal in sorted(goals)]
    for _, goal in frontier:
        distance[goal] = 0
    while frontier:
        cost, state = heappop(frontier)
        if cost > distance[state]:
            continue  # a cheaper way was found after this entry was made
        if run is not None:
            run.visit(len(frontier) + 1)
        for before, price in predecessors(state):
            new_cost = cost + price
            if new_cost < distance[before] and distance[before] - new_cost > SLACK:
                distance[before] = new_cost
                next_state[before] = state
                heappush(frontier, (new_cost, before))
    return distance, next_state
