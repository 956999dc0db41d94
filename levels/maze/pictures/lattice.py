"""The lines that cut a picture of a maze into squares.

An edge is a place where floor meets wall. In a clean picture the edges are the lines. In one that was resized or
compressed they are off by a pixel here and there, so the lines are found from their period, by Fourier transform.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hintwise.levels.maze.outer_wall import is_walled
from hintwise.levels.maze.tracing import Lines
from hintwise.solvers.maze.layout import Bytes, Mask

Counts = NDArray[np.intp]

_MIN_PERIOD = 2.5  # pixels
_MIN_COHERENCE = 0.6  # of the edges with a period: 1 if all keep to it exactly
_MIN_EXPLAINED = 0.85  # the share of the edges that must lie by a line
_MIN_EXACT = 0.99  # and exactly on one, in a picture that could also be read as tiles
_MAX_MIXED = 0.03  # the share of the squares that may be neither clearly wall nor clearly floor
_MAX_PERIODS_TRIED = 8
_PADDING = 16  # makes the transform's frequencies fine enough to keep in step across the picture


class Lattice(NamedTuple):
    """The squares that were found in a picture."""

    walls: Mask
    rows: Lines
    cols: Lines


class _Edges(NamedTuple):
    """For each row of pixels, how many walls begin there and how many end just above it."""

    beginnings: Counts
    endings: Counts


def find_lattice(pixels: Mask) -> Lattice | None:
    """The squares of a picture that is true for wall. None if its walls keep to no grid coarser than its pixels."""
    edges = _edges(pixels), _edges(pixels.T)
    rows, cols = (_every_edge(each) for each in edges)
    if _alternate(np.diff(rows), np.diff(cols)):
        return Lattice(with_posts(pixels[np.ix_(rows[:-1], cols[:-1])]), rows, cols)
    fitted = _fitted_lattice(pixels, *edges)
    side = int(np.gcd.reduce(np.concatenate((rows, cols))))
    if side == 1:
        return fitted
    tiles = even_lattice(pixels, side)
    if fitted is None or fitted.walls.size >= tiles.walls.size:
        return tiles
    # Either thin walls, of which one line happens to be missing, or tiles.
    return fitted if has_thin_walls(fitted.walls) and _keeps_to(fitted, *edges) else tiles


def even_lattice(pixels: Mask, side: int) -> Lattice:
    """Squares of so many pixels a side."""
    rows, cols = (np.arange(0, length + 1, side) for length in pixels.shape)
    return Lattice(pixels[::side, ::side], rows, cols)


def _edges(pixels: Mask) -> _Edges:
    above, below = pixels[:-1], pixels[1:]
    beginnings, endings = np.count_nonzero(below > above, axis=1), np.count_nonzero(above > below, axis=1)
    return _Edges(np.pad(beginnings, 1), np.pad(endings, 1))


def _every_edge(edges: _Edges) -> Lines:
    is_line = (edges.beginnings + edges.endings) > 0
    is_line[[0, -1]] = True
    return np.flatnonzero(is_line)


def _alternate(heights: Counts, widths: Counts) -> bool:
    """Whether thin walls alternate with wider passages, which are all about as wide."""
    for bands in (heights, widths):
        if len(bands) < 5:
            return False
        walls, passages = bands[::2], bands[1::2]
        if walls.max() >= passages.min() or passages.min() < passages.max() - 1:
            return False
    return True


def _keeps_to(lattice: Lattice, row_edges: _Edges, col_edges: _Edges) -> bool:
    """Whether the edges lie exactly on a lattice's lines, but for a chip or two."""
    for edges, lines in ((row_edges, lattice.rows), (col_edges, lattice.cols)):
        counts = edges.beginnings + edges.endings
        if counts[lines].sum() < _MIN_EXACT * counts.sum():
            return False
    return True


def _fitted_lattice(pixels: Mask, row_edges: _Edges, col_edges: _Edges) -> Lattice | None:
    wall_share = float(np.count_nonzero(pixels) / pixels.size)
    rows, cols = _fitted_lines(row_edges, wall_share), _fitted_lines(col_edges, wall_share)
    return None if rows is None or cols is None else _sampled(pixels, rows, cols)


def _fitted_lines(edges: _Edges, wall_share: float) -> Lines | None:
    """The most widely spaced lines that explain nearly all the edges."""
    length = len(edges.beginnings) - 1
    for period, beginning, ending in islice(_periods(edges), _MAX_PERIODS_TRIED):
        slack = max(1, period / 12)
        if _count_near(edges, period, beginning, ending, slack) < _MIN_EXPLAINED * np.sum(edges):
            continue
        thickness = (ending - beginning) % period / period  # of a wall, as a share of the period
        if thickness > 0.75 or 2 * thickness + 0.05 < wall_share:  # too thin for so much wall: these are tiles
            middle = beginning + _offset(ending - beginning, period) / 2
            lines = _snapped(edges.beginnings + edges.endings, period, middle, slack)
            lines = lines[(lines > period / 2) & (lines < length - period / 2)]
        else:
            beginnings = _snapped(edges.beginnings, period, beginning, slack)
            endings = _snapped(edges.endings, period, ending, slack)
            lines = _within_outer_wall(beginnings, endings, length, period * (1 - thickness))
        return np.unique(np.concatenate(([0, length], lines)))
    return None


def _periods(edges: _Edges) -> Iterator[tuple[float, float, float]]:
    """Each period that the edges keep to, longest first, with one place where walls begin and one where they end."""
    if not (edges.beginnings.any() and edges.endings.any()):
        return
    size = _PADDING * max(256, len(edges.beginnings))
    beginnings, endings = np.fft.rfft(edges, size)
    coherence = (np.abs(beginnings) + np.abs(endings)) / np.sum(edges)
    middle = coherence[1:-1]
    is_peak = (middle > coherence[:-2]) & (middle >= coherence[2:]) & (middle > _MIN_COHERENCE)
    for frequency in (np.flatnonzero(is_peak) + 1).tolist():
        period = size / frequency
        if period >= _MIN_PERIOD:
            beginning, ending = -np.angle([beginnings[frequency], endings[frequency]]) * period / (2 * np.pi)
            yield period, beginning, ending


def _offset(distance: float, period: float) -> float:
    """A distance less the nearest whole number of periods."""
    return (distance + period / 2) % period - period / 2


def _count_near(edges: _Edges, period: float, beginning: float, ending: float, slack: float) -> int:
    """The edges that lie within `slack` of where this period puts them."""
    places = np.arange(len(edges.beginnings))
    count = 0
    for counts, phase in ((edges.beginnings, beginning), (edges.endings, ending)):
        is_near = (places - phase + slack) % period <= 2 * slack
        count += int(counts[is_near].sum())
    return count


def _snapped(counts: Counts, period: float, phase: float, slack: float) -> Lines:
    """A line for each period, moved to the nearby row that has the most edges."""
    lines = []
    for place in np.arange(phase % period, len(counts) - 1, period).tolist():
        first = max(0, int(np.ceil(place - slack)))
        nearby = counts[first : int(place + slack) + 1]
        lines.append(first + int(nearby.argmax()) if nearby.any() else round(place))
    return np.array(lines, np.intp)


def _within_outer_wall(beginnings: Lines, endings: Lines, length: int, passage: float) -> Lines:
    """The lines around whole passages. What is left at each side is the outer wall, however thick."""
    beginnings = beginnings[beginnings > passage / 2]
    endings = endings[endings < length - passage / 2]
    if beginnings.size and endings.size:
        beginnings, endings = beginnings[beginnings > endings[0]], endings[endings < beginnings[-1]]
    return np.concatenate((beginnings, endings))


def means(pixels: Mask | Bytes, rows: Lines, cols: Lines) -> NDArray[np.float32]:
    """The mean of each square's pixels."""
    within = pixels[rows[0] : rows[-1], cols[0] : cols[-1]]
    if within.shape == (len(rows) - 1, len(cols) - 1):  # a square for each pixel
        return within.astype(np.float32)
    across = np.add.reduceat(within, cols[:-1] - cols[0], axis=1, dtype=np.int32)
    sums = np.add.reduceat(across, rows[:-1] - rows[0], axis=0)
    areas = np.outer(np.diff(rows), np.diff(cols))
    return np.asarray(sums / areas, np.float32)


def _sampled(pixels: Mask, rows: Lines, cols: Lines) -> Lattice | None:
    """Each square as most of its pixels are. None if the squares do not fit the picture."""
    shares = means(pixels, rows, cols)
    walls = shares > 0.45
    if hides_a_line(Lattice(walls, rows, cols), pixels):
        return None
    is_mixed = (shares > 0.35) & (shares < 0.55)
    if has_thin_walls(walls):
        walls = with_posts(walls)
        is_mixed[::2, ::2] = False
    return Lattice(walls, rows, cols) if is_mixed.mean() <= _MAX_MIXED else None


def hides_a_line(lattice: Lattice, pixels: Mask) -> bool:
    """Whether a thin wall runs right across a square of floor. Along its edge, one may just be a pixel off."""
    walls, rows, cols = lattice
    return _hides_a_row(pixels, walls, rows, cols) or _hides_a_row(pixels.T, walls.T, cols, rows)


def _hides_a_row(pixels: Mask, walls: Mask, rows: Lines, cols: Lines) -> bool:
    is_line = np.logical_and.reduceat(pixels, cols[:-1], axis=1)  # for each row of pixels, in each column of squares
    is_line[:, np.diff(cols) < _MIN_PERIOD] = False
    is_line[rows[:-1]] = is_line[rows[1:] - 1] = False
    return bool((np.logical_or.reduceat(is_line, rows[:-1], axis=0) & ~walls).any())


def has_thin_walls(walls: Mask) -> bool:
    """Whether the squares are cells at odd places, with walls and posts between them."""
    is_odd = walls.shape[0] % 2 == walls.shape[1] % 2 == 1
    return is_odd and min(walls.shape) > 1 and not walls[1::2, 1::2].any()


def with_posts(walls: Mask) -> Mask:
    """Thin walls with a post at both ends of each. A drawing program often chips or rounds them."""
    if not (has_thin_walls(walls) and is_walled(walls)):
        return walls
    walls = walls.copy()
    posts, across, down = walls[::2, ::2], walls[::2, 1::2], walls[1::2, ::2]
    posts[:, :-1] |= across
    posts[:, 1:] |= across
    posts[:-1] |= down
    posts[1:] |= down
    return walls
