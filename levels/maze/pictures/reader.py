"""A maze in a PNG, JPEG, BMP or GIF. A green spot is the start, and a red one the goal."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.open_ends import far_ends, joined_share, tile_layout, with_ends
from hintwise.levels.maze.outer_wall import count_gaps, is_walled
from hintwise.levels.maze.pictures.checks import MAX_BITMAP_SIDE, MAX_GAPS, check_outer_wall, clear_walls
from hintwise.levels.maze.pictures.frame import Frame, frame_in_clutter, frame_in_margin, open_sides, outside_outline
from hintwise.levels.maze.pictures.lattice import Lattice, even_lattice, find_lattice, has_thin_walls
from hintwise.levels.maze.pictures.pixels import Pixel, Pixels, sort_pixels
from hintwise.levels.maze.tracing import Tracing, format_name, open_picture
from hintwise.levels.source import Source
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import Layout, Mask, rows_of

_MAX_LINE_THICKNESS = 0.7  # of a passage's width
_MIN_JOINED_SHARE = 0.25  # of the floor, in a picture whose ends are not known


@dataclass(frozen=True)
class _Reading:
    """A picture as it reads when one of its two tones is taken for wall."""

    frame: Frame
    pixels: Mask  # inside the frame: true for wall

    @classmethod
    def of(cls, tone: Mask) -> _Reading:
        """The part inside the outer wall, or all of the picture if there is none."""
        if frame := frame_in_margin(tone):
            return cls(frame, tone[frame])
        if frame := frame_in_clutter(tone):
            reading = cls(frame, tone[frame])
            if reading.has_outer_wall:
                return reading
        return cls((slice(0, tone.shape[0]), slice(0, tone.shape[1])), tone)

    @cached_property
    def lattice(self) -> Lattice | None:
        return find_lattice(self.pixels)

    @cached_property
    def walls(self) -> Mask:
        """The squares, or the pixels if there is no lattice."""
        return self.pixels if self.lattice is None else self.lattice.walls

    @cached_property
    def has_outer_wall(self) -> bool:
        return is_walled(self.walls) and count_gaps(self.walls) <= MAX_GAPS

    @property
    def line_thickness(self) -> float:
        """How thick the walls are, as a share of a passage's width. It is 1 for tiles."""
        if self.lattice is None or min(self.walls.shape) < 5 or not has_thin_walls(self.walls):
            return 1
        heights = np.diff(self.lattice.rows)
        return float(heights[2:-1:2].mean() / heights[1::2].mean())


def recognises(source: Source) -> bool:
    """Whether the file begins as a picture does."""
    return format_name(source.data) is not None


def read(source: Source) -> list[MazeLevel]:
    """Without spots, the ends are the gaps in the outer wall, or else two squares far apart."""
    pixels = sort_pixels(open_picture(source.data))
    dark, light = _Reading.of(pixels.dark), _Reading.of(pixels.light)
    has_marks = pixels.start is not None or pixels.goal is not None
    reading = light if _has_light_walls(dark, light, has_marks=has_marks) else dark
    has_start = pixels.start is not None or source.options.start is not None
    has_goal = pixels.goal is not None or source.options.goal is not None
    has_ends = has_start and has_goal
    if pixels.is_drawing or reading.lattice:
        check_outer_wall(reading.pixels, reading.walls, has_ends=has_ends)
    lattice = reading.lattice or _pixel_lattice(reading, pixels, has_ends=has_ends)
    if not (has_ends and lattice.walls.any()):
        _check_is_maze(lattice.walls, has_lattice=reading.lattice is not None)
    rows, cols = reading.frame
    tracing = Tracing(source.data, lattice.rows + rows.start, lattice.cols + cols.start)
    walls = clear_walls(reading.walls, pixels, tracing)
    layout = tile_layout(walls | lattice.walls)  # the lattice also walls off the paper around a round maze
    start, goal = (_marked_square(tracing, layout, mark) for mark in (pixels.start, pixels.goal))
    level = MazeLevel(title=Path(source.name).stem, grid=rows_of(layout.characters), start=start, goal=goal)
    return [with_ends(level, source.options, far_ends).traced_from(tracing)]


def _has_light_walls(dark: _Reading, light: _Reading, *, has_marks: bool) -> bool:
    """Whether the light tone is the wall. The passages of one maze can look like the walls of another.

    In doubt the walls are dark.
    """
    if not light.has_outer_wall or light.line_thickness > 1 / _MAX_LINE_THICKNESS:
        return False
    if dark.has_outer_wall and count_gaps(dark.walls) == 2 and count_gaps(light.walls) == 0 and not has_marks:
        return False  # only the dark walls have a way in and a way out
    if light.line_thickness < _MAX_LINE_THICKNESS:
        return True
    if light.pixels.size >= dark.pixels.size and count_gaps(light.walls) == 0:
        # The light may be only a margin. If it is, the marks lie on it, and have taken the place of posts.
        has_every_post = has_thin_walls(light.walls) and bool(light.walls[::2, ::2].all())
        is_dark_cropped = 0 < len(open_sides(dark.pixels)) < 4
        return has_marks and has_every_post and not dark.has_outer_wall and not is_dark_cropped
    if dark.has_outer_wall and light.pixels.size < dark.pixels.size:
        is_dark_a_margin = count_gaps(dark.walls) == 0 and not _has_even_border(dark, light)
        return is_dark_a_margin and _is_one_passage(light)
    return _is_one_passage(light)


def _is_one_passage(reading: _Reading) -> bool:
    """Whether the floor is all joined, and fills a fair part of the frame. Obstacles or letters would not."""
    return reading.walls.mean() < 0.75 and joined_share(tile_layout(reading.walls)) > 0.9


def _has_even_border(dark: _Reading, light: _Reading) -> bool:
    """Whether the dark around the light is one square thick on every side, as an outer wall is and a margin seldom."""
    for outer, inner, squares in zip(dark.frame, light.frame, light.walls.shape, strict=True):
        side = (inner.stop - inner.start) / squares
        for thickness in (inner.start - outer.start, outer.stop - inner.stop):
            if abs(thickness - side) >= 1:
                return False
    return True


def _pixel_lattice(reading: _Reading, pixels: Pixels, *, has_ends: bool) -> Lattice:
    """A square for each pixel, where the walls keep to no coarser grid. Raises LevelError if that is no maze."""
    walls = reading.walls
    if not pixels.is_drawing:
        raise LevelError("is no maze, or is too blurred: it has many shades, and no two stand out as walls and floor")
    if is_walled(walls):
        return even_lattice(walls, 1)
    if not has_ends and max(walls.shape) > MAX_BITMAP_SIDE:
        raise LevelError(
            "is no maze that Hintwise can read: it has no rectangular outer wall and no grid of squares "
            "(for another shape, mark the ends in green and red, or give their pixels as --start and --goal)"
        )
    outside = outside_outline(walls) if max(walls.shape) > MAX_BITMAP_SIDE else None
    return even_lattice(walls if outside is None else walls | outside, 1)


def _check_is_maze(walls: Mask, *, has_lattice: bool) -> None:
    layout = tile_layout(walls)
    if not layout.exits.any():
        raise LevelError("is no maze: it has no two open squares side by side")
    # A line across a plain shape meets two edges. In a drawing with no grid, lines both ways must meet more.
    edges = [np.count_nonzero(np.diff(walls, axis=axis), axis=axis).max() for axis in (0, 1)]
    if (max(edges) if has_lattice else min(edges)) <= 2:
        raise LevelError("is no maze: it has no walls with passages between them")
    has_two_gaps = is_walled(walls) and count_gaps(walls) == 2
    if not has_two_gaps and joined_share(layout) < _MIN_JOINED_SHARE:
        raise LevelError("is no maze: its open squares fall into many small pieces")


def _marked_square(tracing: Tracing, layout: Layout, mark: Pixel | None) -> Square | None:
    """The open square nearest to a mark, which may overlap a wall or stand outside a gap."""
    if mark is None:
        return None
    square = tracing.square_at((mark[1], mark[0]))
    if layout.costs[square]:
        return square
    floor = np.argwhere(layout.costs)
    if not floor.size:
        raise LevelError("is no maze: it has no open squares")
    row, col = floor[np.abs(floor - square).sum(axis=1).argmin()].tolist()
    return row, col


FORMAT = Format(MazeLevel, recognises, read)
