"""What an agent sees in fog."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FIRST_DIAGONAL, STEPS, Layout, Mask

_NEAR_SIGHT = 3  # steps that the agent sees around corners
_FAR_SIGHT = 8  # steps that it sees straight ahead


def seen_from(layout: Layout, squares: Sequence[Square]) -> Mask:
    """The squares that are in view from any of these."""
    seen = np.zeros(layout.costs.shape, bool)
    look_around(layout, layout.cells(squares), seen)
    return seen


def look_around(layout: Layout, cells: NDArray[np.integer], seen: Mask) -> None:
    """Add to `seen` the squares that are in view from these cells."""
    rows, cols = np.divmod(cells, layout.cols)
    top, left = max(0, rows.min() - _FAR_SIGHT), max(0, cols.min() - _FAR_SIGHT)
    box = slice(top, rows.max() + _FAR_SIGHT + 1), slice(left, cols.max() + _FAR_SIGHT + 1)
    stood = np.zeros(seen[box].shape, bool)
    stood[rows - top, cols - left] = True
    is_open = [layout.exits[box] & (1 << way) > 0 for way in range(len(STEPS))]
    seen[box] |= _in_view(stood, is_open)


def _in_view(stood: Mask, is_open: list[Mask]) -> Mask:
    """The squares that can be seen from those stood on. `is_open` has a mask of exits for each direction."""

    def stepped(squares: Mask, way: int) -> Mask:
        # Rolling wraps nothing around: the box ends at the maze's edge, or further than any look goes.
        return np.roll(squares & is_open[way], STEPS[way][0] * stood.shape[1] + STEPS[way][1])

    ways = [way for way in range(len(STEPS)) if is_open[way].any()]
    view = stood.copy()
    for _ in range(_NEAR_SIGHT):
        view = np.logical_or.reduce([view, *(stepped(view, way) for way in ways)])
    for way in range(FIRST_DIAGONAL):
        ray = stood
        for _ in range(_FAR_SIGHT):
            ray = stepped(ray, way)
            view |= ray
    return view
