"""A* for straight steps, where every cost is a whole number, on Dial's bucket queue (1969).

A step raises g + h by 10 at most, so the frontier is a ring of 16 stacks, one for each value. The newest cell
comes off first, which breaks ties towards the goal.

ground[cell]    its cost << 4 | its exits: one array less to fetch from memory
label[cell]     `base` + g. Each query takes a lower `base`, so the labels of earlier ones look like huge
                costs, and nothing is cleared. No parents are kept: the labels lead back to the start.
stacks[bucket]  the squares that wait, as row << 16 | column; heights[bucket] is how many

Walls fall at random, so the processor cannot guess which steps are open. Every step is therefore worked
out and written, and only a good one raises its stack.
"""

import numpy as np

from hintwise.solvers.kernel import inlined, kernel
from hintwise.solvers.maze.layout import Bytes
from hintwise.solvers.maze.tuned.arrays import Cells, Numbers

RING = 16
FOUND, EXHAUSTED, PAUSED, FULL = range(4)  # how a slice ends. FULL asks for a larger queue.


@inlined
def _unsigned(index: int) -> np.uint64:
    """An index that Numba need not check for being negative."""
    return np.uint64(index)


@kernel
def search(
    ground: Bytes, cols: int, goal: int, label: Cells, stacks: Cells, heights: Numbers, bucket: int, allowance: int
) -> tuple[int, int, int]:
    """Resume from the bucket for `base` + g + h. Returns the outcome, the nodes spent and the bucket reached."""
    goal_row, goal_col = goal // cols, goal % cols
    waiting = spent = 0
    for height in heights:
        waiting += height

    while waiting:
        slot = _unsigned(bucket & (RING - 1))
        if heights[slot] == 0:
            bucket += 1
            continue
        if spent == allowance or waiting + 4 > stacks.shape[1]:
            outcome = PAUSED if spent == allowance else FULL
            return outcome, spent, bucket
        heights[slot] -= 1
        waiting -= 1
        square = stacks[slot, _unsigned(heights[slot])]
        row, col = square >> 16, square & 0xFFFF
        cell = row * cols + col
        here, exits = label[_unsigned(cell)], ground[_unsigned(cell)]
        if here + abs(row - goal_row) + abs(col - goal_col) != bucket:
            continue  # a cheaper way here was found after this entry was made
        spent += 1
        if cell == goal:
            return FOUND, spent, bucket

        for direction, offset, shift, is_nearer in (
            (0, 1, 1, col < goal_col),
            (1, cols, 1 << 16, row < goal_row),
            (2, -1, -1, col > goal_col),
            (3, -cols, -1 << 16, row > goal_row),
        ):
            onto = _unsigned(cell + offset * (exits >> direction & 1))  # staying put is never an improvement
            old, price = label[onto], ground[onto] >> 4
            label[onto] = min(old, here + price)
            slot = _unsigned((bucket + price + 1 - 2 * is_nearer) & (RING - 1))
            stacks[slot, _unsigned(heights[slot])] = square + shift
            heights[slot] += here + price < old
            waiting += here + price < old
    return EXHAUSTED, spent, bucket


@kernel
def trace(ground: Bytes, offsets: Numbers, label: Cells, start: int, goal: int) -> Cells:
    """The cells from `start` to `goal`, found backwards: each step lowers the label by its price."""
    place = label[goal] - label[start]  # no path has more steps than its cost
    path = np.empty(place + 1, np.int32)
    cell = path[place] = goal
    while cell != start:
        wanted = label[cell] - (ground[cell] >> 4)
        direction = 0
        while not (ground[cell] >> direction & 1 and label[cell + offsets[direction]] == wanted):
            direction += 1
        place -= 1
        cell = path[place] = cell + offsets[direction]
    return path[place:]
