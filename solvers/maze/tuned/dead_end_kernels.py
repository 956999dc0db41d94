"""Dead-end filling, done once for a layout, so that no search need look into a dead end.

A filled cell keeps the direction that leads out of its dead end. A cheapest path leaves the start's dead end
and enters the goal's in the only way there is. In a maze without loops that is the whole path.

offsets[direction]  what a step adds to a cell
exits[cell]         a bit for each open direction; `core` is the same once the dead ends are filled
way_out[cell]       the direction that leads out of its dead end
depth[cell]         its steps from the mouth of its dead end; 0 if it is not filled
"""

import numpy as np

from hintwise.solvers.kernel import kernel
from hintwise.solvers.maze.layout import Bytes
from hintwise.solvers.maze.tuned.arrays import Cells, Numbers


@kernel
def fill_dead_ends(exits: Bytes, offsets: Numbers) -> tuple[Bytes, Bytes, Cells]:
    """Fill every dead end. Returns `core`, `way_out` and `depth`."""
    core, way_out = exits.copy(), np.zeros(exits.size, np.uint8)
    order, filled = np.empty(exits.size, np.int32), 0
    for first in range(exits.size):
        cell = first
        while core[cell] == 1 or core[cell] == 2 or core[cell] == 4 or core[cell] == 8:
            direction = (core[cell] >> 1) - (core[cell] >> 3)  # the number of its only bit
            core[cell], way_out[cell], order[filled] = 0, direction, cell
            filled += 1
            cell += offsets[direction]
            core[cell] ^= 1 << (direction ^ 2)  # close the opposite direction
    depth = np.zeros(exits.size, np.int32)
    for place in range(filled - 1, -1, -1):
        cell = order[place]
        depth[cell] = depth[cell + offsets[way_out[cell]]] + 1
    return core, way_out, depth


@kernel
def walk_out(way_out: Bytes, depth: Cells, offsets: Numbers, start: int, goal: int) -> tuple[Cells, Cells]:
    """The cells from `start`, and from `goal`, to the mouth of its dead end or to where the two meet."""
    head, tail = np.empty(depth[start] + 1, np.int32), np.empty(depth[goal] + 1, np.int32)
    head[0], tail[0] = start, goal
    head_length = tail_length = 1
    while start != goal and (head_length < head.size or tail_length < tail.size):
        if head.size - head_length >= tail.size - tail_length:  # the deeper of the two takes a step
            start = head[head_length] = start + offsets[way_out[start]]
            head_length += 1
        else:
            goal = tail[tail_length] = goal + offsets[way_out[goal]]
            tail_length += 1
    return head[:head_length], tail[:tail_length]
