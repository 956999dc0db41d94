"""The tuned solvers: when the kernels are used, and the arrays that they work in."""

from __future__ import annotations

import math
from collections.abc import Collection
from functools import cached_property
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.field import Field, plain_field
from hintwise.solvers.maze.jump_point import objection_to_jumping
from hintwise.solvers.maze.layout import ROOT_2, Layout
from hintwise.solvers.preparation import Kernels

KERNELS = Kernels("hintwise.solvers.maze.kernels", "Compiling the maze solver")

SMALL = 10_000  # squares that plain Python searches in less time than Numba takes to load
_SLICE = 200_000  # nodes: a few milliseconds
_BUCKETS_A_UNIT = 16  # where costs are not whole numbers


def is_worthwhile(layout: Layout) -> bool:
    """Whether a layout is large enough to need the kernels."""
    return layout.rows * layout.cols > SMALL


def is_ready(layout: Layout, run: Run) -> bool:
    """Whether the kernels are needed and at hand."""
    return is_worthwhile(layout) and run.has(KERNELS)


def distance_field(layout: Layout, goals: Collection[int], run: Run) -> Field:
    """The field that leads to these cells."""
    if not is_ready(layout, run):
        return plain_field(layout, goals, run)
    search = _Search(layout)
    search.cost.fill(math.inf)
    search.spread(sorted(goals), run)
    return Field(search.cost, search.parent)


def shortest_path(layout: Layout, start: int, goal: int, run: Run) -> tuple[NDArray[np.int32] | None, str]:
    """The cells of a cheapest path if there is one, and the name of the method. The kernels must be ready."""
    search = _searches.get(layout) or _searches.setdefault(layout, _Search(layout))
    with search.lock:
        return search.path(start, goal, run), "jump-point" if search.jumps else "bucket-astar"


class _Search:
    """The arrays of one layout. They are never cleared: a stamp tells which query wrote to a cell."""

    def __init__(self, layout: Layout) -> None:
        from hintwise.solvers.maze import kernels

        self.kernels = kernels
        self.lock = Lock()
        self.exits, self.costs, self.cols = layout.exits.ravel(), layout.costs.ravel(), layout.cols
        self.offsets = np.array(layout.offsets)
        self.diagonals = layout.has_diagonals
        self.jumps = self.diagonals and not objection_to_jumping(layout)
        self.cost = np.empty(self.exits.size, np.float64)
        self.parent = np.empty(self.exits.size, np.int32)
        self.stamp = np.zeros(self.exits.size, np.int32)
        self.state = np.zeros(kernels.STATE_SIZE, np.int64)
        self.entries = np.empty((4096, 2), np.int32)
        # The buckets are a ring, long enough for the most that one expansion can add to g + h.
        self.scale = _BUCKETS_A_UNIT if self.diagonals else 1
        longest = max(layout.rows, layout.cols) if self.jumps else 9
        self.buckets = np.empty(2 ** int(2 * ROOT_2 * longest * self.scale + 2).bit_length(), np.int32)

    @cached_property
    def pruned(self) -> tuple[NDArray[np.uint8], NDArray[np.int8]]:
        """The exits that lead into no dead end, and for each cell in a dead end the way out."""
        return self.kernels.prune(self.exits, self.offsets)

    @cached_property
    def reaches(self) -> NDArray[np.int16]:
        """How far each straight jump goes."""
        return self.kernels.measure_jumps(self.exits, self.offsets)

    def spread(self, sources: list[int], run: Run) -> None:
        """Search backwards from the sources until every cell has its cost."""
        self.scale = 1  # no step costs less than a bucket is wide, so each cell is expanded once
        self._search(self.exits, sources, -1, False, run)

    def path(self, start: int, goal: int, run: Run) -> NDArray[np.int32] | None:
        """Climb out of the dead ends that hold the two cells, and search only between their mouths."""
        core, way_out = self.pruned
        head, tail = self.kernels.climb(way_out, self.offsets, self.stamp, self.state, start, goal)
        if head[-1] == tail[0]:
            run.nodes += run.allowance(len(head) + len(tail) - 1)
            return np.concatenate((head, tail[1:]))
        exits = self.exits if self.jumps else core
        if not self._search(exits, [int(head[-1])], int(tail[0]), self.jumps, run):
            return None
        return np.concatenate((head[:-1], self.kernels.trace(self.parent, self.cols, int(tail[0])), tail[1:]))

    def _search(self, exits: NDArray[np.uint8], sources: list[int], goal: int, jump: bool, run: Run) -> bool:
        kernels, marks = self.kernels, (self.cost, self.parent, self.stamp)
        grid = exits, self.costs, self.offsets, self.reaches if jump else kernels.NO_JUMPS
        query = self.cols, goal, self.diagonals, self.scale
        kernels.begin(np.array(sources, np.int64), *query, *marks, self.buckets, self.entries, self.state)
        outcome = kernels.PAUSED
        while outcome in (kernels.PAUSED, kernels.FULL):
            if outcome == kernels.FULL:
                self.entries = np.concatenate((self.entries, np.empty_like(self.entries)))
            outcome, spent = kernels.search(
                *grid, *query, *marks, self.buckets, self.entries, self.state, run.allowance(_SLICE)
            )
            run.nodes += spent
            run.largest_frontier = max(run.largest_frontier, int(self.state[kernels.USED]))
        return outcome == kernels.FOUND


_searches: WeakKeyDictionary[Layout, _Search] = WeakKeyDictionary()
