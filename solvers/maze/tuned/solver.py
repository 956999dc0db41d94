"""The solver of mazes with no items. It loads the kernels only for a maze that is large enough to need them."""

from __future__ import annotations

import math
from collections.abc import Collection
from threading import Lock
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.answers import Evaluation, Solution, Square, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.maze.distance_field import DistanceField, plain_field
from hintwise.solvers.maze.layout import Layout
from hintwise.solvers.preparation import Kernels

if TYPE_CHECKING:
    from hintwise.solvers.maze.tuned.path_finder import PathFinder

KERNELS = Kernels("hintwise.solvers.maze.tuned.path_finder", "Compiling the maze solver")

WALLED_IN = "Walls block every way to the goal."
SMALL = 10_000  # squares that plain Python searches in a few hundredths of a second
_MAX_SHOWN = 20_000  # squares of a region with no goal

_finders: WeakKeyDictionary[Layout, tuple[PathFinder, Lock]] = WeakKeyDictionary()


class PathSolver:
    """Solves one maze. Its distance field, once made, answers for every square."""

    def __init__(self, layout: Layout, goals: Collection[Square]) -> None:
        self._layout = layout
        self._goals = goals
        self._field: DistanceField | None = None

    def field(self, run: Run) -> DistanceField:
        """The distance field of the goals. Raises OutOfBudget."""
        if self._field is None:
            goals = [self._layout.cell(goal) for goal in self._goals]
            self._field = distance_field(self._layout, goals, run)
        return self._field

    def has_field_within(self, seconds: float, run: Run) -> bool:
        """Whether the field is ready after at most this much work on it."""
        with run.attempt(seconds=seconds):
            self.field(run)
        return self._field is not None

    def distance(self, square: Square, run: Run) -> float:
        """The least cost from a square to a goal: infinite if there is no way."""
        return float(self.field(run).distance[self._layout.cell(square)])

    def can_finish(self, square: Square, run: Run) -> bool:
        """Whether a goal can be reached. Raises OutOfBudget."""
        return self.distance(square, run) < math.inf

    def path(self, square: Square, run: Run) -> tuple[Square, ...]:
        """The squares of a cheapest path from this one to a goal. There must be such a path."""
        return self._layout.squares(self.field(run).path(self._layout.cell(square)))

    def evaluate(self, square: Square, run: Run) -> Evaluation:
        """Whether a goal can be reached and at what cost, if the field is ready in time."""
        with run.attempt():
            distance = self.distance(square, run)
            return Evaluation(alive=True, distance=round(distance, 7)) if distance < math.inf else Evaluation(False)
        return Evaluation(alive=None)

    def solve(self, square: Square, run: Run) -> Solution[Square]:
        """A cheapest way, or the proof that there is none."""
        layout, goals = self._layout, self._goals
        path: NDArray[np.integer] | None
        if len(goals) == 1 and _is_ready(layout, run):
            path, name = _shortest_path(layout, layout.cell(square), layout.cell(*goals), run)
        else:
            path = self.field(run).path(layout.cell(square)) if self.can_finish(square, run) else None
            name = "distance-field"
        if path is None:
            reason, squares = self.why_impossible(square, run)
            return Solution("impossible", reason=reason, squares=squares, algorithm=name)
        return Solution("solved", layout.squares(path[1:]), layout.cost_of(path), optimal=True, algorithm=name)

    def why_impossible(self, square: Square, run: Run) -> tuple[str, tuple[Square, ...]]:
        """Why no goal can be reached from a square, and the region around it: the nearest to a goal first."""
        layout = self._layout
        with run.attempt():
            region = np.flatnonzero(distance_field(layout, [layout.cell(square)], run).distance < math.inf)
            rows, cols = np.divmod(region, layout.cols)
            gaps = np.full(len(region), np.iinfo(np.int64).max)  # Manhattan distances to the nearest goal
            for row, col in self._goals:
                np.minimum(gaps, np.abs(rows - row) + np.abs(cols - col), out=gaps)
            squares = layout.squares(region[np.argsort(gaps, kind="stable")][:_MAX_SHOWN])
            enclosed = f"Walls enclose {plural(len(region), 'square')}, with no goal among them."
            nearest = f"The nearest, {list(squares[0])}, is {plural(int(gaps.min()), 'square')} from one."
            return f"{enclosed} {nearest}", squares
        return WALLED_IN, ()


def is_worthwhile(layout: Layout) -> bool:
    """Whether a layout is large enough to need the kernels."""
    return layout.rows * layout.cols > SMALL


def _is_ready(layout: Layout, run: Run) -> bool:
    """Whether the kernels are needed and loaded."""
    return is_worthwhile(layout) and run.has(KERNELS)


def distance_field(layout: Layout, goals: Collection[int], run: Run) -> DistanceField:
    """The field that leads to these cells, from the quickest solver that is ready."""
    if not _is_ready(layout, run):
        return plain_field(layout, goals, run)
    from hintwise.solvers.maze.tuned import path_finder

    return path_finder.distance_field(layout, sorted(goals), run)


def _shortest_path(layout: Layout, start: int, goal: int, run: Run) -> tuple[NDArray[np.int32] | None, str]:
    """The cells of a cheapest path if there is one, and the name of the method. The kernels must be ready."""
    if layout not in _finders:
        from hintwise.solvers.maze.tuned import path_finder

        _finders[layout] = path_finder.PathFinder(layout), Lock()
    finder, lock = _finders[layout]
    with lock:
        return finder.path(start, goal, run), finder.name
