"""Where a board's squares are on the screen, and the camera that scrolls and zooms a large board."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from pygame import FRect

from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import Place, Point, clamp, inset
from hintwise.solvers.answers import Square

SMALLEST_SNAPPED_SIDE = 4  # pixels; a smaller square is not rounded to whole ones
WHOLE = 0  # the zoom that shows all of a grid


@dataclass(frozen=True)
class Grid:
    """The position and size of a board's squares on the screen."""

    left: float = 0
    top: float = 0
    side: float = 1
    rows: int = 0
    cols: int = 0

    @classmethod
    def fitted(cls, canvas: Canvas, area: FRect, rows: int, cols: int, largest: float = 160) -> "Grid":
        """The largest squares that fit in the middle of `area`, on whole pixels if they are that large."""
        side = max(min(area.width / cols, area.height / rows, largest), 1e-3)
        if side * canvas.scale >= SMALLEST_SNAPPED_SIDE:
            side = canvas.snap(side)
        left, top = area.centerx - side * cols / 2, area.centery - side * rows / 2
        return cls(canvas.snap(left), canvas.snap(top), side, rows, cols)

    @property
    def bounds(self) -> FRect:
        """The whole board."""
        return FRect(self.left, self.top, self.side * self.cols, self.side * self.rows)

    def rect(self, square: Place) -> FRect:
        """A square's rectangle. A fractional row or column lies between squares, for a moving piece."""
        return FRect(self.left + square[1] * self.side, self.top + square[0] * self.side, self.side, self.side)

    def centre(self, square: Place) -> Point:
        """The middle of a square."""
        return self.left + (square[1] + 0.5) * self.side, self.top + (square[0] + 0.5) * self.side

    def square_at(self, point: Point | None) -> Square | None:
        """The square under a point, if there is one."""
        if point is None:
            return None
        x, y = point
        row, col = int((y - self.top) // self.side), int((x - self.left) // self.side)
        return (row, col) if 0 <= row < self.rows and 0 <= col < self.cols else None

    def squares(self) -> Iterator[Square]:
        """Every square, row by row."""
        return ((row, col) for row in range(self.rows) for col in range(self.cols))


class Camera:
    """Shows a grid whole, or zoomed in and following a subject. A subclass sets the sizes, which are in points."""

    largest_side: float = 96  # of a square
    legible_side: float  # a grid that fits with squares this large opens whole
    zoomed_side: float  # and any other opens with squares this large
    rim: float  # the room that is needed around the grid
    slack: float  # the share of the view that the subject may stray from its middle
    cuts_squares = True  # at the edge of the view

    def __init__(self) -> None:
        self.grid = Grid()
        self.area = FRect()
        self.follows = True
        self.chosen_side: float | None = None  # the player's zoom
        self.whole_side = self.largest_side  # the side at which the whole grid fits
        self.middle: Place = (0, 0)  # of the view
        self.in_sight = [range(0), range(0)]  # the rows, and the columns

    @classmethod
    def whole(cls, canvas: Canvas, area: FRect, size: tuple[int, int], largest: float = largest_side) -> Grid:
        """All of a grid, as large as fits."""
        return Grid.fitted(canvas, inset(area, cls.rim), *size, largest)

    @property
    def side(self) -> float:
        """The side of a square."""
        if self.chosen_side is not None:
            return max(self.whole_side, self.chosen_side)
        return self.zoomed_side if self.whole_side < self.legible_side else self.whole_side

    @property
    def is_zoomed(self) -> bool:
        """Whether some of the grid is out of sight."""
        return self.side > self.whole_side

    def aim(self, canvas: Canvas, area: FRect, size: tuple[int, int], subject: Place) -> Grid:
        """Place the grid for this frame, with `subject` in sight unless the player scrolled away."""
        self.area, self.grid = area, self.whole(canvas, area, size, self.largest_side)
        self.whole_side = self.grid.side
        if not self.is_zoomed:
            self.middle, self.in_sight = subject, [range(count) for count in size]
            return self.grid
        side = max(canvas.snap(self.side), SMALLEST_SNAPPED_SIDE / canvas.scale)
        room = inset(area, 2 * self.rim)
        row = self._aim_along(0, subject[0], room.height / side, size[0])
        col = self._aim_along(1, subject[1], room.width / side, size[1])
        self.middle = row, col
        left, top = area.centerx - (col + 0.5) * side, area.centery - (row + 0.5) * side
        self.grid = Grid(canvas.snap(left), canvas.snap(top), side, *size)
        return self.grid

    def _aim_along(self, axis: int, subject: float, span: float, count: int) -> float:
        """The new middle on one axis, on which there is room for `span` of the grid's `count` squares."""
        span = clamp(span if self.cuts_squares else math.floor(span), 1, count)
        middle = self.middle[axis]
        if self.follows:
            middle = clamp(middle, subject - self.slack * span, subject + self.slack * span)
        first = clamp(middle - (span - 1) / 2, 0, count - span)
        if not self.cuts_squares:
            first = round(first)
        self.in_sight[axis] = range(math.floor(first), math.ceil(first + span))
        return first + (span - 1) / 2

    def scroll(self, rows: float, cols: float) -> None:
        """Move the view, and stop following."""
        self.middle = self.middle[0] + rows, self.middle[1] + cols
        self.follows = not self.is_zoomed

    def square_at(self, point: Point | None) -> Square | None:
        """The square that was last drawn under a point."""
        return self.grid.square_at(point) if point and self.area.collidepoint(point) else None
