"""Counting the cheapest paths. There are endlessly many others, since any step can be taken back."""

from heapq import heappop, heappush

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.distance_field import TOLERANCE, DistanceField
from hintwise.solvers.maze.layout import DIRECTIONS_IN, FIRST_DIAGONAL, ROOT_2, Layout


def count_cheapest(layout: Layout, field: DistanceField, start: int, run: Run) -> int:
    """How many different paths from `start` have the least cost."""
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
    return total
