"""Which part of a maze is in sight: zoom, scrolling, following, and the minimap."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.maze.drawing.painter import RIM, Cells, wall_picture
from hintwise.game.boards.maze.drawing.palette import floor_colour, fog_colour, wall_colour
from hintwise.game.requests import HANDLED, Action, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.geometry import Place, Point, clamp
from hintwise.game.ui.keys import ARROWS, is_click, is_drag, key_of
from hintwise.game.ui.layout import SMALLEST_SNAPPED_SIDE, Grid, inset
from hintwise.game.ui.theme import Colour
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import Layout

LARGEST_SIDE = 96

_ZOOM_SIDES = (5, 8, 12, 17, 24, 34, 48)  # the steps of the zoom, in points
_WHOLE = 0  # the zoom that shows all of a maze
_USUAL_SIDE = 24
_LEGIBLE_SIDE = 13  # a maze that fits with squares this large opens whole
_SLACK = 0.15  # the share of the view that the agent may stray from its middle
_MINIMAP_SHARE = 0.24  # of the view's height
_MINIMAP_MARGIN = 14
_MAX_PLOTTED = 8_000  # cells of a trail on the minimap


class Marker(NamedTuple):
    """A dot or a ring on the minimap."""

    place: Place
    colour: Colour
    is_ring: bool = False


def whole_grid(canvas: Canvas, area: FRect, layout: Layout) -> Grid:
    """The grid that shows all of a maze."""
    return Grid.fitted(canvas, inset(area, RIM), layout.rows, layout.cols, LARGEST_SIDE)


class Camera:
    """A view of a maze that may be larger than the window."""

    def __init__(self) -> None:
        self.grid = Grid()
        self.area = FRect()
        self.follows = True
        self._zoom: float | None = None  # the side that the player chose, if any
        self._whole_side = float(LARGEST_SIDE)  # the side at which the whole maze fits
        self._centre: Place = (0, 0)
        self.minimap = Grid()
        self._drags_minimap = False  # the button is down on the minimap

    @property
    def is_zoomed(self) -> bool:
        """Whether some of the maze is out of sight."""
        return self._side > self._whole_side

    @property
    def _side(self) -> float:
        zoom = self._zoom
        if zoom is None:
            zoom = _USUAL_SIDE if self._whole_side < _LEGIBLE_SIDE else _WHOLE
        return max(self._whole_side, zoom)

    def aim(self, canvas: Canvas, area: FRect, layout: Layout, subject: Place) -> Grid:
        """Place the maze for this frame, with `subject` near the middle unless the player scrolled away."""
        self.area = area
        self.grid = whole_grid(canvas, area, layout)
        self.minimap = Grid()
        self._whole_side = self.grid.side
        side = max(canvas.snap(self._side), SMALLEST_SNAPPED_SIDE / canvas.scale)
        if not self.is_zoomed:
            self._centre = subject
            return self.grid
        row = self._centre_along(self._centre[0], subject[0], (area.height - 2 * RIM) / side, layout.rows)
        col = self._centre_along(self._centre[1], subject[1], (area.width - 2 * RIM) / side, layout.cols)
        self._centre = row, col
        left, top = area.centerx - (col + 0.5) * side, area.centery - (row + 0.5) * side
        self.grid = Grid(canvas.snap(left), canvas.snap(top), side, layout.rows, layout.cols)
        return self.grid

    def _centre_along(self, centre: float, subject: float, span: float, count: int) -> float:
        """The new centre on one axis, on which `span` of the maze's `count` squares are in sight."""
        if span >= count:
            return (count - 1) / 2
        if self.follows:
            centre = clamp(centre, subject - _SLACK * span, subject + _SLACK * span)
        return clamp(centre, (span - 1) / 2, count - (span + 1) / 2)

    def place_at(self, point: Point | None) -> Place | None:
        """Where a point is in the maze, in squares from its top left corner."""
        if not point or not self.area.collidepoint(point) or self.minimap.square_at(point):
            return None
        return (point[1] - self.grid.top) / self.grid.side, (point[0] - self.grid.left) / self.grid.side

    def square_at(self, point: Point | None) -> Square | None:
        """The square that shows at a point."""
        return self.grid.square_at(point) if self.place_at(point) else None

    def actions(self) -> list[Action]:
        """The zoom buttons. A maze that fits with large squares has none."""
        if self._whole_side >= _USUAL_SIDE and not self.is_zoomed:
            return []
        return [
            Action("Zoom in", lambda: self.zoom(1), ("Z",), enabled=self._side < _ZOOM_SIDES[-1], repeats=True),
            Action("Zoom out", lambda: self.zoom(-1), ("X",), enabled=self.is_zoomed, repeats=True),
            Action("Follow", self._toggle_following, ("C",), on=self.follows, enabled=self.is_zoomed),
        ]

    def zoom(self, steps: float) -> Request:
        """Go one step in, or one step out."""
        if steps > 0:
            self._zoom = min((side for side in _ZOOM_SIDES if side > 1.1 * self._side), default=self._side)
        else:
            smaller = [side for side in _ZOOM_SIDES if 1.1 * self._whole_side < side < self._side]
            self._zoom = max(smaller, default=_WHOLE)
        return HANDLED

    def respond(self, event: Event, pointer: Point | None) -> Request | None:
        """The wheel zooms. The right button, Alt with an arrow, and the minimap scroll."""
        if event.type == pygame.MOUSEWHEEL and event.y and pointer and self.area.collidepoint(pointer):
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
        self._centre = (y - self.minimap.top) / self.minimap.side, (x - self.minimap.left) / self.minimap.side
        self.follows = False
        return HANDLED

    def draw_minimap(
        self,
        canvas: Canvas,
        layout: Layout,
        markers: Iterable[Marker],
        trail: Cells | None = None,
        *,
        fog: bool = False,
    ) -> None:
        """The whole maze in a corner, with an outline around the part in sight."""
        if not self.is_zoomed:
            return
        theme, grid = canvas.theme, self.grid
        side = min(self.area.height / layout.rows, 1.4 * self.area.height / layout.cols) * _MINIMAP_SHARE
        rect = FRect(0, 0, side * layout.cols, side * layout.rows)
        rect.topright = self.area.right - _MINIMAP_MARGIN, self.area.top + _MINIMAP_MARGIN
        if self._centre[1] > layout.cols / 2 and self._centre[0] < self.area.height / grid.side:
            # The view is near the top right corner of the maze, which the minimap must not hide.
            rect.bottomleft = self.area.left + _MINIMAP_MARGIN, self.area.bottom - _MINIMAP_MARGIN
        small = self.minimap = Grid(rect.left, rect.top, side, layout.rows, layout.cols)
        canvas.box(rect.inflate(16, 16), theme.background, 10)
        canvas.box(rect, fog_colour(theme) if fog else floor_colour(theme))
        pixels = canvas.pixels(rect)
        if not fog:
            canvas.image(wall_picture(layout, pixels.size, wall_colour(theme, thin=False)), rect)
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
        self._centre = self._centre[0] + down / self.grid.side, self._centre[1] + right / self.grid.side
        self.follows = not self.is_zoomed
        return HANDLED

    def _toggle_following(self) -> Request:
        self.follows = not self.follows
        return HANDLED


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
