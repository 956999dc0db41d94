"""The maze editor's brushes. A brush changes a sketch at each place that a stroke passes."""

import math
from collections.abc import Callable, Iterator

from hintwise.game.boards.maze.editor.sketch import Sketch
from hintwise.game.ui.layout import Place
from hintwise.game.ui.motion import between
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FLOOR

Brush = Callable[[Sketch, Place], None]

_NEAR_A_LINE = 0.25  # of a square: how close the pointer must come to a thin wall's place
_PLACES_PER_SQUARE = 5


def move_start(sketch: Sketch, place: Place) -> None:
    """A brush that carries the start along."""
    square = square_of(place)
    if sketch.is_free(square):
        sketch.start = square


def goal_mover(held: Square | None) -> Brush:
    """A brush that carries one goal along, or a new one."""

    def move(sketch: Sketch, place: Place) -> None:
        nonlocal held
        square = square_of(place)
        if sketch.is_free(square):
            sketch.goals = (sketch.goals - {held}) | {square}
            held = square

    return move


def square_painter(character: int) -> Brush:
    """A brush that makes squares wall, floor, terrain or an item."""
    return lambda sketch, place: sketch.paint(square_of(place), character)


def wall_painter(character: int) -> Brush:
    """A brush that puts up thin walls, or takes them down."""

    def paint(sketch: Sketch, place: Place) -> None:
        wall = wall_near(place)
        if wall and sketch.is_inner_wall(wall):
            sketch.characters[wall] = character

    return paint


def floor_painter(first: Square) -> Brush:
    """A brush that clears squares, and the thin walls that it crosses on its way from `first`."""

    def paint(sketch: Sketch, place: Place) -> None:
        sketch.paint(square_of(place), FLOOR)
        if sketch.thin and place != first:
            wall_painter(FLOOR)(sketch, place)

    return paint


def wall_near(place: Place) -> Square | None:
    """The thin wall's character at a place. Near a corner there is none, so a stroke keeps to its line."""

    def character_index(distance: float) -> int:
        """Lines are at even indexes, and squares at odd ones."""
        line = round(distance)
        return 2 * line if abs(distance - line) < _NEAR_A_LINE else 2 * math.floor(distance) + 1

    row, col = map(character_index, place)
    return (row, col) if (row + col) % 2 else None


def square_of(place: Place) -> Square:
    """The square that holds a place."""
    return math.floor(place[0]), math.floor(place[1])


def places_along(start: Place, end: Place) -> Iterator[Place]:
    """Places close enough together that a quick drag misses nothing."""
    count = max(1, math.ceil(_PLACES_PER_SQUARE * math.dist(start, end)))
    return (between(start, end, step / count) for step in range(1, count + 1))
