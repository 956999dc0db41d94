"""The picture that a maze came from, with the walls that were read laid over it, so that a misreading shows."""

from functools import cached_property
from typing import Literal

import numpy as np
import pygame
from pygame import FRect, Surface
from pygame.event import Event

from hintwise.game.requests import HANDLED, Replace, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.keys import is_click, is_drag, is_release
from hintwise.game.ui.layout import Point, centred, clamp, cut_top
from hintwise.game.ui.theme import SMALL
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.tracing import Tracing
from hintwise.solvers.answers import Square

End = Literal["start", "goal"]

_CAPTION = "The blue walls are what was read. Drag the start or the goal to move it."
_TINT_ALPHA = 170
_MIN_RADIUS, _MAX_RADIUS = 8, 20  # of an end's handle, in points


class PictureView:
    """Draws the picture, and lets the player drag the two ends."""

    def __init__(self, level: MazeLevel, tracing: Tracing) -> None:
        self._level = level
        self._tracing = tracing
        self._ends: dict[End, Square] = {"start": level.maze.start_square, "goal": min(level.maze.goals)}
        self._held: End | None = None
        self._rect = FRect()  # where the picture was last drawn
        self._scale = 1.0  # points for each of its pixels

    @cached_property
    def _picture(self) -> Surface:
        picture = self._tracing.picture()
        return pygame.image.frombytes(picture.tobytes(), picture.size, "RGB")

    def draw(self, canvas: Canvas, area: FRect) -> None:
        """Draw the whole picture as large as fits, under a caption."""
        theme = canvas.theme
        line, area = cut_top(area, 16, 12)
        size = canvas.fitting(_CAPTION, SMALL, line.width)
        canvas.text(_CAPTION, line.center, size, theme.quiet, align="center", width=line.width)
        width, height = self._picture.size
        self._scale = min(area.width / width, area.height / height)
        self._rect = centred(area, width * self._scale, height * self._scale)
        canvas.layer(self._tracing, self._rect, self._paint)
        start, goal, radius = self.point_of(self._ends["start"]), self.point_of(self._ends["goal"]), self._radius
        for centre in (start, goal):
            canvas.disc(centre, radius + 3, theme.panel)  # so that an end shows on any picture
        canvas.disc(start, radius, theme.player)
        canvas.disc(goal, radius, theme.done, outline=radius / 3)

    def respond(self, event: Event) -> Request | None:
        """Pick an end up, carry it over open squares, and ask for the new level when it is put down."""
        if is_click(event):
            self._held = self._end_at(event.pos)
            return HANDLED
        if self._held is None:
            return None
        if is_drag(event):
            square = self._square_at(event.pos)
            if self._level.maze.layout.costs[square] and square not in self._ends.values():
                self._ends[self._held] = square
            return HANDLED
        if is_release(event):
            self._held = None
            moved = self._level.changed(start=self._ends["start"], goal=self._ends["goal"], moves=())
            return HANDLED if moved == self._level else Replace(moved)
        return None

    def point_of(self, square: Square) -> Point:
        """Where the middle of a square is drawn."""
        x, y = self._tracing.centre(square)
        return self._rect.left + x * self._scale, self._rect.top + y * self._scale

    @property
    def _radius(self) -> float:
        return clamp(0.3 * self._tracing.passage_width * self._scale, _MIN_RADIUS, _MAX_RADIUS)

    def _square_at(self, point: Point) -> Square:
        x, y = point[0] - self._rect.left, point[1] - self._rect.top
        return self._tracing.square_at((x / self._scale, y / self._scale))

    def _end_at(self, point: Point) -> End | None:
        distances = {end: pygame.Vector2(point).distance_to(self.point_of(at)) for end, at in self._ends.items()}
        nearest = min(distances, key=lambda end: distances[end])
        return nearest if distances[nearest] <= 2 * self._radius else None

    def _paint(self, canvas: Canvas) -> None:
        rows, cols = self._tracing.rows, self._tracing.cols
        walls = (self._level.maze.layout.costs == 0).repeat(np.diff(rows), axis=0).repeat(np.diff(cols), axis=1)
        tint = Surface(walls.T.shape, pygame.SRCALPHA)
        tint.fill(canvas.theme.player)
        pygame.surfarray.pixels_alpha(tint)[:] = walls.T * np.uint8(_TINT_ALPHA)
        tinted = self._picture.copy()
        tinted.blit(tint, (int(cols[0]), int(rows[0])))
        canvas.image(tinted, self._rect, smooth=self._scale < 1)
