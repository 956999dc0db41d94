"""A start and a goal for a file that does not mark them."""

import math
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hintwise.levels.errors import LevelError
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.outer_wall import count_gaps, gap_squares
from hintwise.levels.source import ReadOptions
from hintwise.levels.squares import square_or_none
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FLOOR, WALL, Layout, Mask

_MAX_FLOODED = 300_000  # squares, which keeps a huge map quick to open
_TRIES = 8
_START_LABELS = ("start", "in", "entrance", "entry", "enter", "begin")
_GOAL_LABELS = ("end", "out", "exit", "finish", "goal")


class Ends(NamedTuple):
    """A guess at the start and the goal."""

    start: Square
    goal: Square
    where: str  # for the user: "across the open area"


Guess = Callable[[Layout], Ends]
Labels = dict[str, Square]  # a word beside the grid, and the character that it points at; column -1 is the last


def with_ends(
    level: MazeLevel, options: ReadOptions, guess: Guess, *, labels: Labels | None = None, by_gaps: bool = True
) -> MazeLevel:
    """The level with both its ends: as the user named them, or as the file marks or labels them, or else guessed.

    Gaps in the outer wall are the best guess. `guess` is for a maze that has none.
    """
    layout = level.layout
    labelled_start = None if layout.starts else _labelled(layout, labels or {}, _START_LABELS)
    labelled_goal = None if layout.goals else _labelled(layout, labels or {}, _GOAL_LABELS)
    start = square_or_none(options.start) or level.start or labelled_start
    goal = square_or_none(options.goal) or level.goal or labelled_goal
    level = level.changed(start=start, goal=goal)
    start, goal = start or min(layout.starts, default=None), goal or min(layout.goals, default=None)
    if start and (goal or layout.has_items):
        return level
    ends = _gap_ends(layout, start or goal) if by_gaps else None
    first, last, where = ends or guess(layout)
    if start:
        goal = max(last, first, key=partial(math.dist, start))
        assumed = f"no goal is marked, so square {_typed(goal)} was assumed, for a walk {where}"
        return level.changed(goal=goal).assuming(f"{assumed}: --goal names another")
    if goal:
        start = max(first, last, key=partial(math.dist, goal))
        assumed = f"no start is marked, so square {_typed(start)} was assumed, for a walk {where}"
        return level.changed(start=start).assuming(f"{assumed}: --start names another")
    assumed = f"no ends are marked, so a walk {where} was assumed, from square {_typed(first)} to {_typed(last)}"
    return level.changed(start=first, goal=last).assuming(f"{assumed}: --start and --goal name others")


def _labelled(layout: Layout, labels: Labels, words: tuple[str, ...]) -> Square | None:
    """The open square that a label with one of these words points at."""
    width = layout.characters.shape[1]
    squares = [square_at(layout, (row, col % width)) for word, (row, col) in labels.items() if word in words]
    return next((square for square in squares if layout.costs[square]), None)


def _gap_ends(layout: Layout, known: Square | None) -> Ends | None:
    """The first and the last gap in the outer wall. One gap will do, if the other end is known to lie elsewhere."""
    walls = layout.characters == WALL
    gaps = [square_at(layout, place) for place in gap_squares(walls)]
    needed = 2 if known is None or known in gaps else 1
    if gaps and count_gaps(walls) >= needed:
        return Ends(gaps[0], gaps[-1], "through the gaps in the outer wall")
    return None


def corner_ends(layout: Layout) -> Ends:
    """The first and the last open square, which is the custom for a grid in a program."""
    first, last = _floor(layout)[[0, -1]].tolist()
    return Ends(layout.square(first), layout.square(last), "between opposite corners")


def far_ends(layout: Layout) -> Ends:
    """Two squares that are joined and far apart."""
    region = largest_region(layout)
    return Ends(layout.square(region[0]), layout.square(region[-1]), "across the open area")


def largest_region(layout: Layout) -> list[int]:
    """The cells of the largest region that a few tries find, in order of their distance from the first."""
    floor = _floor(layout)
    largest: list[int] = []
    for first in floor[:: math.ceil(len(floor) / _TRIES)].tolist():
        if 2 * len(largest) >= min(len(floor), _MAX_FLOODED):
            break
        region = [cell for cell, _ in islice(layout.flood(first), _MAX_FLOODED)]
        largest = max(largest, region, key=len)
    return largest


def joined_share(layout: Layout) -> float:
    """The share of the floor that lies in its largest region. In a maze that is most of it."""
    if not layout.exits.any():
        return 0
    return len(largest_region(layout)) / min(int(np.count_nonzero(layout.costs)), _MAX_FLOODED)


def steps_between(walls: Mask, start: Square, goal: Square) -> int | None:
    """The fewest steps from one square to another, or None if no way joins them."""
    layout = tile_layout(walls)
    target = layout.cell(goal)
    return next((steps for cell, steps in layout.flood(layout.cell(start)) if cell == target), None)


def tile_layout(walls: Mask) -> Layout:
    """The layout with a wall tile wherever the mask is true."""
    return Layout(np.where(walls, np.uint8(WALL), np.uint8(FLOOR)))


def square_at(layout: Layout, place: Square) -> Square:
    """The square that a character of the grid stands for. With thin walls, that is the square beside a wall."""
    if not layout.thin:
        return place
    return min(place[0] // 2, layout.rows - 1), min(place[1] // 2, layout.cols - 1)


def _floor(layout: Layout) -> NDArray[np.intp]:
    floor = np.flatnonzero(layout.exits)
    if not floor.size:
        raise LevelError("has no two open squares side by side")
    return floor


def _typed(square: Square) -> str:
    return f"{square[0]},{square[1]}"
