"""Which part of a grid is in view, when the whole of it would be too small to read."""

from typing import NamedTuple

import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import WHOLE, Camera, Grid
from hintwise.levels.level import Size
from hintwise.solvers.answers import Square

LARGEST_SIDE = Camera.largest_side
LARGEST_CLUED_SIDE = 128  # so that even a 5×5 takes the window's height
CRAMPED_SIDE = 24  # below it, zooming is offered
RIM = 6  # room for the paper's margin, and for outlines around the outer squares
_SQUARES_PER_NOTCH = 3  # of the mouse wheel


class Viewport(NamedTuple):
    """A grid's place on the screen, and the rows and columns of it that are shown."""

    grid: Grid
    rows: range
    cols: range

    @classmethod
    def whole(cls, canvas: Canvas, area: FRect, size: Size) -> "Viewport":
        """All of a grid, as large as fits."""
        return cls(GridCamera.whole(canvas, area, size), range(size[0]), range(size[1]))

    @property
    def bounds(self) -> FRect:
        """The part that is shown."""
        first, last = (self.rows[0], self.cols[0]), (self.rows[-1], self.cols[-1])
        return self.grid.rect(first).union(self.grid.rect(last))

    def shows(self, square: Square) -> bool:
        """Whether a square is in view."""
        return square[0] in self.rows and square[1] in self.cols


class GridCamera(Camera):
    """Shows a grid whole, or zoomed in on the cursor."""

    legible_side, zoomed_side, rim = 18, 32, RIM
    slack = 0.35
    cuts_squares = False

    def __init__(self, largest: float = LARGEST_SIDE) -> None:
        self.largest_side = largest
        super().__init__()
        self._cursor: Square | None = None  # as last drawn

    @property
    def is_cramped(self) -> bool:
        """Whether zooming is offered."""
        return self.whole_side < CRAMPED_SIDE or self.is_zoomed

    def toggle(self) -> None:
        """Zoom in or out."""
        self.chosen_side = WHOLE if self.is_zoomed else self.zoomed_side
        self.follows = True

    def viewport(self, canvas: Canvas, area: FRect, size: Size, cursor: Square) -> Viewport:
        """Place the grid for this frame. The cursor comes into view when it moves."""
        if cursor != self._cursor:
            self._cursor, self.follows = cursor, True
        viewport = Viewport(self.aim(canvas, area, size, cursor), *self.in_sight)
        self.area = viewport.bounds
        return viewport

    def turn_wheel(self, event: Event) -> bool:
        """Scroll by the mouse wheel, and say whether the event was used."""
        if event.type != pygame.MOUSEWHEEL or not self.is_zoomed:
            return False
        self.scroll(-_SQUARES_PER_NOTCH * event.y, _SQUARES_PER_NOTCH * event.x)
        return True
