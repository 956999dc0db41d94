"""Where in a picture the maze is. A margin left around it would be a way around."""

import numpy as np

from hintwise.levels.maze.outer_wall import count_gaps, is_walled
from hintwise.solvers.maze.layout import Mask

Frame = tuple[slice, slice]  # the rows and the columns of pixels

_LONG_LINE = 0.6  # of the longest
_HEAVY_BLOCK = 0.25  # of the heaviest
_MAX_CLUTTER = 0.1  # the share of wall on a line beside the frame
_RAGGED_EVERY = 100  # pixels of a drawing's size, for each line of them that may be ragged
_DIRECTIONS = 90  # the sides of the polygon that stands for a convex outline
_MIN_OUTLINE_SHARE = 0.6


def frame_in_margin(walls: Mask) -> Frame | None:
    """The rectangle of the outer wall, if there is one and only a margin lies around it."""
    if not walls.any():
        return None
    frame = _bounds(walls)
    return _inside_border(walls, frame) if _is_outer_wall(walls[frame]) else None


def frame_in_clutter(walls: Mask) -> Frame | None:
    """The rectangle that may be an outer wall, with a caption, arrows or specks around it."""
    if not walls.any():
        return None
    frame = _long_lines(walls)
    return frame if _is_outer_wall(walls[frame]) and _is_clear_around(walls, frame) else None


def open_sides(walls: Mask) -> list[str]:
    """The sides of a drawing along which no wall runs, such as ["left"]."""
    if walls.any():
        walls = walls[_main_rows(walls)]
        walls = walls[_bounds(walls)]
    sides = {"top": walls, "bottom": walls[::-1], "left": walls.T, "right": walls.T[::-1]}
    # The first line of pixels may be the wall's own ragged edge.
    depth = 1 + min(walls.shape) // _RAGGED_EVERY
    return [name for name, lines in sides.items() if lines[:depth].mean(axis=1).max() <= _LONG_LINE]


def outside_outline(walls: Mask) -> Mask | None:
    """The pixels around a maze of any convex shape, such as a circle. None if its outline is not mostly wall."""
    block = np.zeros_like(walls)
    rows = _main_rows(walls)
    block[rows] = walls[rows]
    outside = _outside_hull(block, inset=1)
    outline = _outside_hull(block, inset=2) & ~outside
    if not outline.any() or walls[outline].mean() < _MIN_OUTLINE_SHARE:
        return None
    return outside


def _is_outer_wall(walls: Mask) -> bool:
    return is_walled(walls) and not walls.all()


def _is_clear_around(walls: Mask, frame: Frame) -> bool:
    """Whether little touches a frame from outside. The first line of pixels there may be its own ragged edge."""
    rows, cols = frame
    above, below = walls[: rows.start, cols][::-1], walls[rows.stop :, cols]
    left, right = walls[rows, : cols.start].T[::-1], walls[rows, cols.stop :].T
    within = walls[frame]
    stub = 1 + min(2, min(within.shape) // _RAGGED_EVERY)  # pixels
    for side, edge in ((above, within[0]), (below, within[-1]), (left, within[:, 0]), (right, within[:, -1])):
        if len(side) > 1 and side[1].mean() >= _MAX_CLUTTER:
            return False
        if len(side) >= stub and (side[:stub].all(axis=0) & edge).any():
            return False  # a wall goes on outwards, so the frame lies inside the maze
    return True


def _bounds(mask: Mask) -> Frame:
    return _span(np.count_nonzero(mask, axis=1) > 0), _span(np.count_nonzero(mask, axis=0) > 0)


def _span(line: Mask) -> slice:
    """From the first true place to the last."""
    places = np.flatnonzero(line)
    return slice(int(places[0]), int(places[-1]) + 1)


def _inside_border(walls: Mask, frame: Frame) -> Frame:
    """A closed line may be a page's border, with a clear margin inside it and then a maze with two gaps."""
    within = walls[frame]
    if count_gaps(within):
        return frame
    rows, cols = (_moved(span, by.start) for span, by in zip(_bounds(~within), frame, strict=True))
    page = walls[rows, cols]
    if not page.any() or page[[0, -1]].any() or page[:, [0, -1]].any():
        return frame
    inner = _long_lines(page)
    if _is_outer_wall(page[inner]) and count_gaps(page[inner]) == 2:
        return _moved(inner[0], rows.start), _moved(inner[1], cols.start)
    return frame


def _moved(span: slice, by: int) -> slice:
    return slice(span.start + by, span.stop + by)


def _main_rows(walls: Mask) -> slice:
    """The rows of the maze, without a caption or a rule that empty rows set apart from it."""
    counts = np.count_nonzero(walls, axis=1)
    block_of_row = np.cumsum(counts == 0)
    weights = np.bincount(block_of_row, weights=counts)
    is_heavy = weights > _HEAVY_BLOCK * weights.max()  # a passage straight across splits a maze in two
    return _span(is_heavy[block_of_row] & (counts > 0))


def _long_lines(walls: Mask) -> Frame:
    """From the first long line to the last, each way."""
    main = _main_rows(walls)
    per_row, per_col = np.count_nonzero(walls[main], axis=1), np.count_nonzero(walls[main], axis=0)
    rows = _span(per_row > _LONG_LINE * per_row.max())
    return _moved(rows, main.start), _span(per_col > _LONG_LINE * per_col.max())


def _outside_hull(walls: Mask, inset: float) -> Mask:
    """The pixels that lie outside the walls' convex hull, or within `inset` of its edge."""
    height, width = walls.shape
    rows = np.flatnonzero(walls.any(axis=1))
    lefts, rights = walls[rows].argmax(axis=1), width - 1 - walls[rows, ::-1].argmax(axis=1)
    # Each direction gives a straight line that touches the walls, and so a bound on every row.
    angles = (np.arange(_DIRECTIONS)[:, None] + 0.01) * 2 * np.pi / _DIRECTIONS
    down, right = np.sin(angles), np.cos(angles)
    reach = np.maximum(rows * down + lefts * right, rows * down + rights * right).max(axis=1, keepdims=True) - inset
    bounds = (reach - np.arange(height) * down) / right
    first, last = bounds[right[:, 0] < 0].max(axis=0), bounds[right[:, 0] > 0].min(axis=0)
    outside: Mask = (np.arange(width) < first[:, None]) | (np.arange(width) > last[:, None])
    return outside
