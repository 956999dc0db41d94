"""The wall around a maze, and the gaps in it. A grid here is a mask that is true for a wall."""

import numpy as np

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import Mask

_MIN_WALL_SHARE = 0.6  # of each side
_MIN_ENCLOSED_SIDE = 4


def is_walled(walls: Mask) -> bool:
    """Whether each of the four sides is mostly wall."""
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    return all(side.mean() > _MIN_WALL_SHARE for side in sides)


def encloses(walls: Mask) -> bool:
    """Whether this is an outer wall with two gaps at most, and no open field with obstacles in its middle."""
    if min(walls.shape) < _MIN_ENCLOSED_SIDE or not is_walled(walls) or count_gaps(walls) > 2:
        return False
    inside = ~walls[1:-1, 1:-1]
    return bool(inside.any(axis=0).all() and inside.any(axis=1).all())


def count_gaps(walls: Mask) -> int:
    """The openings in the outer wall. One of several squares counts once."""
    is_open = _open_edge(walls)
    clockwise = np.concatenate((is_open[0], is_open[:, -1], is_open[-1, ::-1], is_open[::-1, 0]))
    return int(np.count_nonzero(clockwise & ~np.roll(clockwise, 1)))


def gap_squares(walls: Mask) -> list[Square]:
    """The open squares of the outer wall, in reading order. There are none if there is no such wall."""
    if not is_walled(walls):
        return []
    return [(row, col) for row, col in np.argwhere(_open_edge(walls)).tolist()]


def _open_edge(walls: Mask) -> Mask:
    is_open = ~walls
    is_open[1:-1, 1:-1] = False
    if min(walls.shape) > 1:  # a corner that is chipped off leads nowhere
        for row, next_row in ((0, 1), (-1, -2)):
            for col, next_col in ((0, 1), (-1, -2)):
                is_open[row, col] &= is_open[next_row, col] | is_open[row, next_col]
    return is_open
