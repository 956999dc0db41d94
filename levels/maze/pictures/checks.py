"""Refusing a picture that is cropped or blurred, since a misread maze would get a wrong shortest path."""

import numpy as np
from numpy.typing import NDArray

from hintwise.levels.errors import LevelError
from hintwise.levels.maze.outer_wall import count_gaps, is_walled
from hintwise.levels.maze.pictures.frame import frame_in_margin, open_sides
from hintwise.levels.maze.pictures.lattice import Lattice, has_thin_walls, hides_a_line, means, with_posts
from hintwise.levels.maze.pictures.pixels import Pixels
from hintwise.levels.maze.tracing import Tracing
from hintwise.solvers.maze.layout import Mask

MAX_GAPS = 4  # a ring with more is no outer wall, but a line that runs inside one
MAX_BITMAP_SIDE = 128  # pixels; a picture this small may have one for each square, even with no outer wall

_WIDE_PASSAGE = 8  # pixels; in a narrower one, blur can open a wall or close a way
_NARROW_PASSAGE = 5  # and in one narrower than this, a mark can run into the next square or fade away
_MAX_BLURRED_SHARE = 0.08  # of a large drawing with no grid, whose lines have soft edges
# A shade is 0 for the usual grey of the floor, and 1 for that of a wall.
_PALEST_POST = 0.1
_DARKEST_FLOOR = 0.3
_PALEST_LINE = 0.6  # thin lines come out paler or darker as they fall between pixels
_PALEST_TILE = 0.8
_BLURRED = (
    "is too small or blurred to tell its walls, floor and marks apart: "
    f"use a picture whose passages are {_WIDE_PASSAGE} pixels wide or more"
)


def check_outer_wall(pixels: Mask, walls: Mask, *, has_ends: bool) -> None:
    """Refuse a maze that has lost part of its outer wall: a gap went with it, or a way around was opened."""
    if not is_walled(walls) and frame_in_margin(walls):  # only the squares show the wall, so the margin was left on
        raise LevelError(_BLURRED)
    missing = open_sides(pixels)
    is_bitmap = pixels.shape == walls.shape and max(walls.shape) <= MAX_BITMAP_SIDE
    is_triangle = pixels.shape == walls.shape and len(missing) == 3  # or another shape that stands on one wall
    if len(missing) == 4 or (has_ends and (is_bitmap or is_triangle)):
        return
    if missing:
        advice = "use a picture of the whole maze"
        if is_bitmap:
            advice += ", or name its ends with --start and --goal"
        raise LevelError(f"has no outer wall at the {' or '.join(missing)}, as if it was cropped: {advice}")
    is_on_grid = is_bitmap or pixels.shape != walls.shape  # elsewhere a ragged edge has many gaps
    if not has_ends and is_on_grid and is_walled(walls) and count_gaps(walls) > MAX_GAPS:
        raise LevelError(
            f"has {count_gaps(walls)} gaps in its outer wall, as if it was cropped: "
            "mark the ends in green and red, or name them with --start and --goal"
        )


def clear_walls(walls: Mask, pixels: Pixels, tracing: Tracing) -> Mask:
    """The walls, with any ends that shrinking made pale. Raises LevelError if it left a square in doubt."""
    if walls.all() or not walls.any():
        return walls
    greys = means(pixels.grey, tracing.rows, tracing.cols)
    floor, wall = float(np.median(greys[~walls])), float(np.median(greys[walls]))
    shades = (greys - floor) / (wall - floor)
    # A line that stops halfway across a pixel leaves it too pale to have counted as wall.
    walls = walls | (with_posts(walls) & (shades > _PALEST_POST))
    if tracing.passage_width >= _WIDE_PASSAGE:
        return walls
    is_drawing = tracing.passage_width == 1 and max(walls.shape) > MAX_BITMAP_SIDE and not has_thin_walls(walls)
    is_blurred = _unclear_squares(walls, shades, pixels, tracing).mean() > (_MAX_BLURRED_SHARE if is_drawing else 0)
    if is_blurred or _has_faint_line(walls, pixels, tracing, floor, wall):
        raise LevelError(_BLURRED)
    return walls


def _unclear_squares(walls: Mask, shades: NDArray[np.float32], pixels: Pixels, tracing: Tracing) -> Mask:
    """The walls that are too pale and the floor that is too dark, but for the marks and a solution."""
    is_narrow = tracing.passage_width < _NARROW_PASSAGE
    is_thin = has_thin_walls(walls)
    is_pale = shades < (_PALEST_LINE if is_thin else _PALEST_TILE)
    if is_thin:
        is_pale[::2, ::2] = False  # a post may be
    is_unclear = np.where(walls, is_pale, shades > (_DARKEST_FLOOR if is_narrow else _PALEST_LINE))
    if is_narrow:
        is_unclear |= means(pixels.tinted, tracing.rows, tracing.cols) > 0.5
    is_unclear &= means(pixels.solution, tracing.rows, tracing.cols) == 0
    for row, col in filter(None, (pixels.start, pixels.goal)):
        is_unclear[tracing.square_at((col, row))] = False
    return is_unclear


def _has_faint_line(walls: Mask, pixels: Pixels, tracing: Tracing, floor: float, wall: float) -> bool:
    """Whether a line that was too pale to count as wall crosses the floor."""
    if tracing.passage_width == 1:
        return False
    rows, cols = tracing.rows, tracing.cols
    is_line = ((pixels.grey - floor) / (wall - floor) > _DARKEST_FLOOR) & ~pixels.tinted & (pixels.dark | pixels.light)
    within = is_line[rows[0] : rows[-1], cols[0] : cols[-1]]
    return hides_a_line(Lattice(walls, rows - rows[0], cols - cols[0]), within)
