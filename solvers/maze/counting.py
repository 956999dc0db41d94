"""Counting the cheapest paths. There are endlessly many others, since any step can be taken back."""

import math
from collections import Counter
from heapq import heappop, heappush
from itertools import count

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.distance_field import TOLERANCE, DistanceField
from hintwise.solvers.maze.layout import DIRECTIONS_IN, FIRST_DIAGONAL, ROOT_2, Layout
from hintwise.solvers.search.problem import Problem, State


def count_paths(layout: Layout, field: DistanceField, start: int, run: Run) -> tuple[int, float]:
    """How many paths from `start` have the least cost, and that cost. It follows the distance field downhill."""
    distance = field.distance.data
    ways_to = {start: 1}
    frontier = [(-distance[start], start)]  # farthest first, so a cell's count is complete when it is popped
    total = 0
    while frontier:
        run.visit(len(frontier))
        _, cell = heappop(frontier)
        ways = ways_to.pop(cell)
        if distance[cell] == 0:
            total += ways
        for direction in DIRECTIONS_IN[layout.exits_at[cell]]:
            onto = cell + layout.offsets[direction]
            price = layout.cost_at[onto] * (1 if direction < FIRST_DIAGONAL else ROOT_2)
            if price + distance[onto] < distance[cell] + TOLERANCE:
                if onto not in ways_to:
                    heappush(frontier, (-distance[onto], onto))
                ways_to[onto] = ways_to.get(onto, 0) + ways
    return total, distance[start]


def count_walks(problem: Problem[State, Square], run: Run) -> tuple[int, float]:
    """The same with items, where there is no field: A*, in which each position adds its count to its successors'."""
    run.cap(problem.max_nodes)
    cost_so_far = {problem.start: 0.0}
    ways_to = Counter([problem.start])
    age = count()
    # Among equal totals take the lowest cost, so that a position's count is complete when it is taken out.
    frontier = [(problem.estimate(problem.start), 0.0, next(age), problem.start)]
    finished, least = 0, math.inf
    while frontier and frontier[0][0] <= least:
        _, cost, _, position = heappop(frontier)
        if cost > cost_so_far[position]:
            continue
        run.visit(len(frontier))
        if problem.is_goal(position):
            finished, least = finished + ways_to[position], cost
            continue
        for _, after, price in problem.successors(position):
            if cost + price < cost_so_far.get(after, math.inf):
                cost_so_far[after], ways_to[after] = cost + price, 0
                heappush(frontier, (cost + price + problem.estimate(after), cost + price, next(age), after))
            if cost + price == cost_so_far[after]:
                ways_to[after] += ways_to[position]
    return finished, least
