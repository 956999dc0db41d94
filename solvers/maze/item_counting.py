"""Counting the cheapest ways through a maze with items."""

import heapq
import math
from collections import Counter
from itertools import count

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.item_problem import ItemProblem


def count_cheapest_walks(problem: ItemProblem, run: Run) -> tuple[int, float]:
    """How many ways have the least cost, and that cost. It is A*, which hands each position's count on."""
    run.cap(problem.max_nodes)
    cost_so_far = {problem.start: 0.0}
    ways_to = Counter([problem.start])
    age = count()
    # Among equal totals take the lowest cost, so that a position's count is complete when it is taken out.
    frontier = [(problem.estimate(problem.start), 0.0, next(age), problem.start)]
    finished, least = 0, math.inf
    while frontier and frontier[0][0] <= least:
        _, cost, _, position = heapq.heappop(frontier)
        if cost > cost_so_far[position]:
            continue
        run.visit(len(frontier))
        if problem.is_goal(position):
            finished, least = finished + ways_to[position], cost
            continue
        for _, after, price in problem.successors(position):
            if cost + price < cost_so_far.get(after, math.inf):
                cost_so_far[after], ways_to[after] = cost + price, 0
                heapq.heappush(frontier, (cost + price + problem.estimate(after), cost + price, next(age), after))
            if cost + price == cost_so_far[after]:
                ways_to[after] += ways_to[position]
    return finished, least
