"""The maze's camera: its zoom and scrolling controls, and the minimap."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.maze.drawing.painter import Cells, Painter, frame_width, wall_picture
from hintwise.game.boards.maze.drawing.palette import materials
from hintwise.game.requests import HANDLED, Action, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.grid import WHOLE, Camera, Grid
from hintwise.game.ui.keys import ARROWS, is_click, is_drag, key_of
from hintwise.game.ui.layout import Place, Point, inset
from hintwise.game.ui.theme import Colour
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import Layout

_ZOOM_SIDES = (5, 8, 12, 17, 24, 34, 48)  # the steps of the zoom, in points
_ROOMY_SIDE = 24  # a maze that fits with squares this large needs no zoom
_MINIMAP_SHARE = 0.24  # of the view's height
_MINIMAP_MARGIN = 14
_MAX_PLOTTED = 8_000  # cells of a trail on the minimap


class Marker(NamedTuple):
    """A dot or a ring on the minimap."""

    place: Place
    colour: Colour
    is_ring: bool = False


def whole_maze(canvas: Canvas, area: FRect, layout: Layout) -> Painter:
    """A painter for all of a maze."""
    return Painter(canvas, MazeCamera.whole(canvas, area, (layout.rows, layout.cols)), area, layout)


class MazeCamera(Camera):
    """A view of a maze that may be larger than the window."""

    legible_side, zoomed_side, rim = 13, 34, 5
    largest_side, slack = 200, 0.15

    @classmethod
    def whole(cls, canvas: Canvas, area: FRect, size: tuple[int, int], largest: float = largest_side) -> Grid:
        return Grid.fitted(canvas, inset(area, frame_width(area)), *size, largest)

    def __init__(self) -> None:
        super().__init__()
        self.minimap = Grid()
        self.pointer: Point | None = None  # where the mouse last was
        self._drags_minimap = False  # the button is down on the minimap

    def painter(self, canvas: Canvas, area: FRect, layout: Layout, subject: Place) -> Painter:
        """A painter for the part of a maze that is in sight in this frame."""
        self.minimap = Grid()
        return Painter(canvas, self.aim(canvas, area, (layout.rows, layout.cols), subject), area, layout)

    def place_at(self, point: Point | None) -> Place | None:
        """Where a point is in the maze, in squares from its top left corner."""
        if not point or not self.area.collidepoint(point) or self.minimap.square_at(point):
            return None
        return (point[1] - self.grid.top) / self.grid.side, (point[0] - self.grid.left) / self.grid.side

    def square_at(self, point: Point | None) -> Square | None:
        return None if self.minimap.square_at(point) else super().square_at(point)

    def actions(self) -> list[Action]:
        """The zoom buttons. A maze that fits with large squares has none."""
        if self.whole_side >= _ROOMY_SIDE and not self.is_zoomed:
            return []
        return [
            Action("Zoom in", lambda: self.zoom(1), ("Z",), enabled=self.side < _ZOOM_SIDES[-1], repeats=True),
            Action("Zoom out", lambda: self.zoom(-1), ("X",), enabled=self.is_zoomed, repeats=True),
            Action("Follow", self._toggle_following, ("C",), on=self.follows, enabled=self.is_zoomed),
        ]

    def zoom(self, steps: float) -> Request:
        """Go one step in, or one step out."""
        if steps > 0:
            self.chosen_side = min((side for side in _ZOOM_SIDES if side > 1.1 * self.side), default=self.side)
        else:
            smaller = [side for side in _ZOOM_SIDES if 1.1 * self.whole_side < side < self.side]
            self.chosen_side = max(smaller, default=WHOLE)
        return HANDLED

    def respond(self, event: Event) -> Request | None:
        """The wheel zooms. The right button, Alt with an arrow, and the minimap scroll."""
        self.pointer = getattr(event, "pos", self.pointer)
        if event.type == pygame.MOUSEWHEEL and event.y and self.pointer and self.area.collidepoint(self.pointer):
            return self.zoom(event.y)
        if (key := key_of(event)) in ARROWS and event.mod & pygame.KMOD_ALT:
            down, right = ARROWS[key]
            distance = self.area.height / 4
            return self._scroll(down * distance, right * distance)
        if event.type == pygame.MOUSEMOTION and any(event.buttons[1:]) and self.area.collidepoint(event.pos):
            return self._scroll(-event.rel[1], -event.rel[0])
        if is_click(event):
            self._drags_minimap = self.minimap.square_at(event.pos) is not None
        elif not is_drag(event):
            return None
        if not self._drags_minimap:
            return None
        x, y = event.pos
        self.middle = (y - self.minimap.top) / self.minimap.side, (x - self.minimap.left) / self.minimap.side
        self.follows = False
        return HANDLED

    def draw_minimap(
        self, painter: Painter, markers: Iterable[Marker], trail: Cells | None = None, *, fog: bool = False
    ) -> None:
        """The whole maze in a corner, with an outline around the part in sight."""
        if not self.is_zoomed:
            return
        canvas, layout = painter.canvas, painter.layout
        theme, grid = canvas.theme, self.grid
        side = min(self.area.height / layout.rows, 1.4 * self.area.height / layout.cols) * _MINIMAP_SHARE
        rect = FRect(0, 0, side * layout.cols, side * layout.rows)
        rect.topright = self.area.right - _MINIMAP_MARGIN, self.area.top + _MINIMAP_MARGIN
        if self.middle[1] > layout.cols / 2 and self.middle[0] < self.area.height / grid.side:
            # The view is near the top right corner of the maze, which the minimap must not hide.
            rect.bottomleft = self.area.left + _MINIMAP_MARGIN, self.area.bottom - _MINIMAP_MARGIN
        small = self.minimap = Grid(rect.left, rect.top, side, layout.rows, layout.cols)
        canvas.box(rect.inflate(16, 16), theme.background, 10)
        canvas.box(rect, materials(theme).fog if fog else materials(theme).floor)
        pixels = canvas.pixels(rect)
        if not fog:
            canvas.image(wall_picture(layout, pixels.size, materials(theme).wall), rect)
        if trail is not None and min(pixels.size):
            canvas.image(_trail_picture(layout, trail, pixels.size, theme.player), rect)
        corner = (self.area.top - grid.top) / grid.side, (self.area.left - grid.left) / grid.side
        in_sight = FRect(small.rect(corner).topleft, [length * side / grid.side for length in self.area.size])
        canvas.box(in_sight.clip(rect).inflate(4, 4), theme.text, 2, outline=1)
        for place, colour, is_ring in markers:
            if is_ring:
                canvas.disc(small.centre(place), 4.5, colour, outline=2)
            else:
                canvas.disc(small.centre(place), 3, colour)

    def _scroll(self, down: float, right: float) -> Request:
        self.scroll(down / self.grid.side, right / self.grid.side)
        return HANDLED

    def _toggle_following(self) -> None:
        self.follows = not self.follows


def _trail_picture(layout: Layout, trail: Cells, size: tuple[int, int], colour: Colour) -> pygame.Surface:
    """A clear picture with one pixel at the centre of each cell of a trail, or of every few of a long one."""
    every = 1 + len(trail) // _MAX_PLOTTED
    rows, cols = np.divmod(trail[::every], layout.cols)
    xs = (2 * cols + 1) * size[0] // (2 * layout.cols)
    ys = (2 * rows + 1) * size[1] // (2 * layout.rows)
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill((*colour, 0))
    pygame.surfarray.pixels_alpha(picture)[xs, ys] = 255
    return picture
