"""The entry point to the compiled solvers, which are loaded only for a maze that is large enough to need them."""

from __future__ import annotations

from collections.abc import Collection
from threading import Lock
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.budget import Run
from hintwise.solvers.maze.distance_field import DistanceField, plain_field
from hintwise.solvers.maze.layout import Layout
from hintwise.solvers.preparation import Kernels

if TYPE_CHECKING:
    from hintwise.solvers.maze.tuned.path_finder import PathFinder

KERNELS = Kernels("hintwise.solvers.maze.tuned.path_finder", "Compiling the maze solver")

SMALL = 10_000  # squares that plain Python searches in a few hundredths of a second

_finders: WeakKeyDictionary[Layout, tuple[PathFinder, Lock]] = WeakKeyDictionary()


def is_worthwhile(layout: Layout) -> bool:
    """Whether a layout is large enough to need the kernels."""
    return layout.rows * layout.cols > SMALL


def is_ready(layout: Layout, run: Run) -> bool:
    """Whether the kernels are needed and loaded."""
    return is_worthwhile(layout) and run.has(KERNELS)


def distance_field(layout: Layout, goals: Collection[int], run: Run) -> DistanceField:
    """The field that leads to these cells, from the quickest solver that is ready."""
    if not is_ready(layout, run):
        return plain_field(layout, goals, run)
    from hintwise.solvers.maze.tuned import path_finder

    return path_finder.distance_field(layout, sorted(goals), run)


def shortest_path(layout: Layout, start: int, goal: int, run: Run) -> tuple[NDArray[np.int32] | None, str]:
    """The cells of a cheapest path if there is one, and the name of the method. The kernels must be ready."""
    if layout not in _finders:
        from hintwise.solvers.maze.tuned import path_finder

        _finders[layout] = path_finder.PathFinder(layout), Lock()
    finder, lock = _finders[layout]
    with lock:
        return finder.path(start, goal, run), finder.name
