"""Compiled searches on one layout: the arrays that the kernels work in, and the slices that they run in."""

import math

import numpy as np

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.distance_field import DistanceField
from hintwise.solvers.maze.layout import ROOT_2, Bytes, Layout, layout_of
from hintwise.solvers.maze.textbook.jump_point import objection_to_jumping
from hintwise.solvers.maze.tuned import dead_end_kernels, octile_kernels, straight_kernels
from hintwise.solvers.maze.tuned.arrays import Cells, Numbers, Reaches
from hintwise.solvers.maze.tuned.straight_kernels import FOUND, FULL, PAUSED, RING

_SLICE = 200_000  # nodes: a few milliseconds
_FIRST_CAPACITY = 4000  # entries of a queue, which doubles when it is full
_BUCKETS_PER_COST = 16  # where costs are not whole numbers
_HIGHEST_LABEL = 2**31 - 64
_NO_GOAL = -1


class PathFinder:
    """Answers one query after another on a layout, and clears nothing in between."""

    def __init__(self, layout: Layout) -> None:
        self._offsets = np.array(layout.offsets)
        core, self._way_out, self._depth = dead_end_kernels.fill_dead_ends(layout.exits.ravel(), self._offsets)
        core.flags.writeable = False  # like the layout's own exits, or Numba would compile the kernels twice
        self._search: _StraightSearch | _OctileSearch
        if not layout.has_diagonals:
            self._search, self.name = _StraightSearch(layout, core), "bucket-astar"
        elif objection_to_jumping(layout):
            self._search, self.name = _OctileSearch(layout, core, _BUCKETS_PER_COST), "bucket-astar"
        else:
            self._search = _OctileSearch(layout, layout.exits.ravel(), _BUCKETS_PER_COST, jumps=True)
            self.name = "jump-point"

    def path(self, start: int, goal: int, run: Run) -> Cells | None:
        """The cells of a cheapest path. It searches only from the mouth of the start's dead end to the goal's."""
        head, tail = dead_end_kernels.walk_out(self._way_out, self._depth, self._offsets, start, goal)
        run.nodes += run.allowance(len(head) + len(tail) - 2)
        if head[-1] == tail[-1]:
            return np.concatenate((head[:-1], tail[::-1]))
        middle = self._search.path(int(head[-1]), int(tail[-1]), run)
        if middle is None:
            return None
        return np.concatenate((head[:-1], middle, tail[-2::-1]))


def distance_field(layout: Layout, goals: list[int], run: Run) -> DistanceField:
    """Search backwards from the goals until every cell has its cost."""
    octile = _OctileSearch(layout, layout.exits.ravel(), scale=1)  # no step costs less than such a bucket is wide
    octile.cost.fill(math.inf)
    octile.search(goals, _NO_GOAL, run)
    return DistanceField(octile.cost, octile.parent)


class _StraightSearch:
    """A* with straight steps only. `straight_kernels` describes its arrays."""

    def __init__(self, layout: Layout, exits: Bytes) -> None:
        self.ground: Bytes = (layout.costs.ravel() << np.uint8(4)) | exits
        self.cols = layout.cols
        self.offsets = np.array(layout.offsets)
        self.label = np.empty(exits.size, np.int32)
        self.stacks = np.empty((RING, _FIRST_CAPACITY), np.int32)
        self.span = int(layout.costs.sum()) + 10  # more than any g
        self.base = -_HIGHEST_LABEL

    def path(self, start: int, goal: int, run: Run) -> Cells | None:
        if self.base - self.span < -_HIGHEST_LABEL:  # once in thousands of queries the labels are used up
            self.label.fill(_HIGHEST_LABEL)
            self.base = _HIGHEST_LABEL
        self.base -= self.span
        self.label[start] = self.base
        row, col = divmod(start, self.cols)
        goal_row, goal_col = divmod(goal, self.cols)
        bucket = self.base + abs(row - goal_row) + abs(col - goal_col)
        heights = np.zeros(RING, np.int64)
        self.stacks[bucket % RING, 0] = (row << 16) | col
        heights[bucket % RING] = 1
        outcome = PAUSED
        while outcome in (PAUSED, FULL):
            if outcome == FULL:
                self.stacks = np.hstack((self.stacks, self.stacks))
            run.lower_bound = bucket - self.base
            outcome, spent, bucket = straight_kernels.search(
                self.ground, self.cols, goal, self.label, self.stacks, heights, bucket, run.allowance(_SLICE)
            )
            run.nodes += spent
            run.largest_frontier = max(run.largest_frontier, sum(heights.tolist()))
        if outcome != FOUND:
            run.lower_bound = None
            return None
        return straight_kernels.trace(self.ground, self.offsets, self.label, start, goal)


class _OctileSearch:
    """A* with diagonal steps, or jump point search. `octile_kernels` describes its arrays."""

    def __init__(self, layout: Layout, exits: Bytes, scale: int, *, jumps: bool = False) -> None:
        self.cols, self.scale = layout.cols, scale
        offsets = np.array(layout.offsets)
        reaches = octile_kernels.measure_jumps(exits, offsets) if jumps else np.zeros((0, 4), np.int16)
        self.grid: tuple[Bytes, Bytes, Numbers, Reaches] = exits, layout.costs.ravel(), offsets, reaches
        self.cost = np.empty(exits.size, np.float64)
        self.parent = np.empty(exits.size, np.int32)
        self.stamp = np.zeros(exits.size, np.int32)
        self.state = np.zeros(octile_kernels.STATE_SIZE, np.int64)
        self.entries = np.empty((_FIRST_CAPACITY, 2), np.int32)
        # The ring must be longer than the most that one expansion can add to g + h.
        longest = max(layout.rows, layout.cols) if jumps else 9
        min_buckets = int(2 * ROOT_2 * longest * scale + 2)
        self.buckets = np.empty(2 ** min_buckets.bit_length(), np.int32)

    def path(self, start: int, goal: int, run: Run) -> Cells | None:
        if not self.search([start], goal, run):
            return None
        return octile_kernels.trace(self.parent, self.cols, goal)

    def search(self, sources: list[int], goal: int, run: Run) -> bool:
        """Search from the sources, and say whether the goal was reached."""
        query = self.cols, goal, self.scale, self.cost, self.parent, self.stamp, self.buckets
        octile_kernels.begin(np.array(sources, np.int64), *query, self.entries, self.state)
        arguments = *self.grid, *query
        outcome = PAUSED
        while outcome in (PAUSED, FULL):
            if outcome == FULL:
                self.entries = np.vstack((self.entries, self.entries))
            outcome, spent = octile_kernels.search(*arguments, self.entries, self.state, run.allowance(_SLICE))
            run.nodes += spent
            run.largest_frontier = max(run.largest_frontier, int(self.state[octile_kernels.USED]))
        return outcome == FOUND


def warm_up() -> None:
    """Call every kernel once."""
    for diagonal in (False, True):
        PathFinder(layout_of(("..", ".."), diagonal=diagonal, thin=False)).path(0, 3, Run())
