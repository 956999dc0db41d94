"""A* with diagonal steps, one at a time or by jumps; and with no goal, the distance field.

The queue is a ring of buckets, each a stack for a narrow range of g + h. Within a bucket a cell may be
expanded too early, and then again, so the search ends only once the goal's bucket is empty. Jumps follow
Harabor and Grastien, "Improving jump point search" (2014), with the straight runs measured beforehand.

Arrays are flat, by cell, unless they say otherwise:

exits, costs    as in the layout; offsets[direction] is what a step adds to a cell
reaches         [cell, straight direction]: steps to the next jump point, or minus the steps to the wall
cost, parent    g, and the cell before; they hold only where `stamp` belongs to this query
stamp           state[QUERY] while the cell waits, and one more once it is expanded
buckets         the newest entry of each bucket, or -1
entries         [entry]: a cell, and the next entry in its bucket or among the free ones
state           what a search needs to resume, at the indices below

`way` is a direction, as an index into `layout.STEPS`, and `ways` has a bit for each of several.
`scale` is the number of buckets to a unit of cost.
"""

import numpy as np

from hintwise.solvers.kernel import inlined, kernel
from hintwise.solvers.maze.layout import ROOT_2, Bytes
from hintwise.solvers.maze.tuned.arrays import Cells, Costs, Numbers, Reaches
from hintwise.solvers.maze.tuned.straight_kernels import EXHAUSTED, FOUND, FULL, PAUSED

QUERY, BUCKET, WAITING, FREE, USED, STATE_SIZE = range(6)

_EPSILON = 1e-7
_DOWN = (0, 1, 0, -1, 1, 1, -1, -1)
_RIGHT = (1, 0, -1, 0, 1, -1, -1, 1)


@inlined
def _forced(exits: Bytes, cell: int, behind: int, way: int) -> int:
    """A bit for each side of a straight run on which a wall has just ended."""
    return int(exits[cell] & ~exits[behind] & (0b0101 if way & 1 else 0b1010))


@kernel
def measure_jumps(exits: Bytes, offsets: Numbers) -> Reaches:
    """The table `reaches`: each cell takes its value from the next one along."""
    reaches = np.zeros((exits.size, 4), np.int16)
    for way in range(4):
        for place in range(exits.size):
            cell = exits.size - 1 - place if way < 2 else place
            if exits[cell] >> way & 1:
                onto = cell + offsets[way]
                further = reaches[onto, way]
                if _forced(exits, onto, cell, way):
                    reaches[cell, way] = 1
                else:
                    reaches[cell, way] = further + 1 if further > 0 else further - 1
    return reaches


@inlined
def _estimate(down: int, right: int) -> float:
    """The octile distance."""
    rows, cols = abs(down), abs(right)
    return rows + cols - (2 - ROOT_2) * min(rows, cols)


@inlined
def _straight_jump(reach: int, way: int, down: int, right: int) -> int:
    """The steps to a jump point, or to the goal that lies `down` and `right` of here; 0 for neither."""
    along, beside = (down, right) if way & 1 else (right, down)
    along = along if way < 2 else -along
    return along if beside == 0 and 0 < along <= abs(reach) else max(reach, 0)


@inlined
def _jump_directions(exits: Bytes, offsets: Numbers, cell: int, down: int, right: int) -> int:
    """A bit for each direction to jump in, from a cell that was reached by going `down` and `right`."""
    if down and right:
        way = (0 if right > 0 else 1) if down > 0 else (3 if right > 0 else 2)
        return 16 << way | 1 << way | 1 << ((way + 1) & 3)
    way = (0 if right > 0 else 2) if right else (1 if down > 0 else 3)
    sides, left = _forced(exits, cell, cell - offsets[way], way), (way + 3) & 3
    return 1 << way | sides | (sides >> ((way + 1) & 3) & 1) << (4 + way) | (sides >> left & 1) << (4 + left)


@kernel
def begin(
    sources: Numbers,
    cols: int,
    goal: int,
    scale: int,
    cost: Costs,
    parent: Cells,
    stamp: Cells,
    buckets: Cells,
    entries: Cells,
    state: Numbers,
) -> None:
    """Start a query. There is one source, or else no goal."""
    state[QUERY] += 2
    down, right = goal // cols - sources[0] // cols, goal % cols - sources[0] % cols
    state[BUCKET] = int(_estimate(down, right) * scale) if goal >= 0 else 0
    state[WAITING] = state[USED] = sources.size
    state[FREE] = -1
    for bucket in range(buckets.size):
        buckets[bucket] = -1
    for entry in range(sources.size):
        cell = sources[entry]
        cost[cell], parent[cell], stamp[cell] = 0, -1, state[QUERY]
        entries[entry, 0], entries[entry, 1] = cell, entry - 1
    buckets[state[BUCKET] & (buckets.size - 1)] = sources.size - 1


@kernel
def search(
    exits: Bytes,
    costs: Bytes,
    offsets: Numbers,
    reaches: Reaches,
    cols: int,
    goal: int,
    scale: int,
    cost: Costs,
    parent: Cells,
    stamp: Cells,
    buckets: Cells,
    entries: Cells,
    state: Numbers,
    allowance: int,
) -> tuple[int, int]:
    """Resume a query, by jumps if `reaches` is filled. With no goal it runs backwards over every cell."""
    query, bucket, waiting, free, used = state[QUERY], state[BUCKET], state[WAITING], state[FREE], state[USED]
    ring, jumping = buckets.size - 1, reaches.size > 0
    goal_row, goal_col = goal // cols, goal % cols
    best = cost[goal] if goal >= 0 and stamp[goal] >= query else np.inf
    outcome, spent = EXHAUSTED, 0

    while waiting and bucket < (best - _EPSILON) * scale:
        entry = buckets[bucket & ring]
        if entry < 0:
            bucket += 1
            continue
        if spent == allowance or used + 8 > len(entries):
            outcome = PAUSED if spent == allowance else FULL
            break
        cell = int(entries[entry, 0])
        buckets[bucket & ring] = entries[entry, 1]
        entries[entry, 1], free = free, entry
        waiting -= 1
        if stamp[cell] != query:
            continue  # a cheaper way here was found, and expanded, after this entry was made
        stamp[cell] = query + 1
        row = int((cell + 0.5) / cols)  # quicker than dividing integers
        col = cell - row * cols
        here, ways = cost[cell], int(exits[cell])
        if best < np.inf and here + _estimate(goal_row - row, goal_col - col) > best - _EPSILON:
            continue
        spent += 1
        if jumping and parent[cell] >= 0:
            from_row = int((parent[cell] + 0.5) / cols)
            ways &= _jump_directions(exits, offsets, cell, row - from_row, col - parent[cell] + from_row * cols)

        for way in range(8 if ways > 15 else 4):
            if not ways >> way & 1:
                continue
            steps, down, right = 1, goal_row - row, goal_col - col
            if jumping and way < 4:
                steps = _straight_jump(reaches[cell, way], way, down, right)
            elif jumping:
                first, second, onto = way - 4, (way - 3) & 3, cell + offsets[way]
                while onto != goal:
                    rows_left, cols_left = down - steps * _DOWN[way], right - steps * _RIGHT[way]
                    if _straight_jump(reaches[onto, first], first, rows_left, cols_left) or _straight_jump(
                        reaches[onto, second], second, rows_left, cols_left
                    ):
                        break
                    if not exits[onto] >> way & 1:
                        steps = 0
                        break
                    onto += offsets[way]
                    steps += 1
            if not steps:
                continue
            onto = cell + steps * offsets[way]
            new_cost = here + steps * costs[onto if goal >= 0 else cell] * (1.0 if way < 4 else ROOT_2)
            if stamp[onto] >= query and new_cost > cost[onto] - _EPSILON:
                continue
            cost[onto], parent[onto], stamp[onto] = new_cost, cell, query
            if onto == goal:
                best = new_cost
                continue
            total = new_cost
            if goal >= 0:
                total += _estimate(down - steps * _DOWN[way], right - steps * _RIGHT[way])
            if free < 0:
                entry, used = used, used + 1
            else:
                entry, free = free, entries[free, 1]
            slot = max(int(total * scale), bucket) & ring
            entries[entry, 0], entries[entry, 1] = onto, buckets[slot]
            buckets[slot] = entry
            waiting += 1

    state[BUCKET], state[WAITING], state[FREE], state[USED] = bucket, waiting, free, used
    if outcome == EXHAUSTED and best < np.inf:
        outcome = FOUND
    return outcome, spent


@kernel
def trace(parent: Cells, cols: int, goal: int) -> Cells:
    """Every cell from the source to `goal`, with those that a jump passed over."""
    length, cell = 1, goal
    while parent[cell] >= 0:
        before = parent[cell]
        length += max(abs(cell // cols - before // cols), abs(cell % cols - before % cols))
        cell = before
    path = np.empty(length, np.int32)
    path[-1] = cell = goal
    while parent[cell] >= 0:
        before = parent[cell]
        step = np.sign(before // cols - cell // cols) * cols + np.sign(before % cols - cell % cols)
        while cell != before:
            cell += step
            length -= 1
            path[length - 1] = cell
    return path
