"""Vector art: shapes on a unit square, drawn large and scaled down once to a smooth sprite."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame
from pygame import Surface

from hintwise.game.ui.canvas import OVERSAMPLING
from hintwise.game.ui.layout import Point
from hintwise.game.ui.theme import Colour, faded

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
_LARGE_SIDE = 64  # pixels; from here on, twice the size is smooth enough


class Drawing:
    """A shape replaces what is under it, so a clear one cuts a hole. The edge is blended with the colour `edge`."""

    def __init__(self, side: int, edge: Colour = BLACK) -> None:
        self._side = side
        self._size = side * (OVERSAMPLING if side < _LARGE_SIDE else 2)
        self._surface = Surface((self._size, self._size), pygame.SRCALPHA)
        self._surface.fill(faded(edge, 0))

    def polygon(self, corners: Sequence[Point], colour: Colour, grow: float = 0) -> None:
        """A polygon, larger by `grow` on every side, which rounds its corners."""
        pygame.draw.polygon(self._surface, colour, [(x * self._size, y * self._size) for x, y in corners])
        if grow:
            self.line([*corners, corners[0]], colour, 2 * grow)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """Strokes with round ends and joints."""
        for (x, y), (to_x, to_y) in pairwise(points):
            scale = width / 2 / math.dist((x, y), (to_x, to_y))
            dx, dy = (to_y - y) * scale, (x - to_x) * scale
            self.polygon([(x + dx, y + dy), (to_x + dx, to_y + dy), (to_x - dx, to_y - dy), (x - dx, y - dy)], colour)
        for point in points:
            self.disc(point, width / 2, colour)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        """A filled circle."""
        pygame.draw.circle(self._surface, colour, [part * self._size for part in centre], radius * self._size)

    def box(self, first: Point, last: Point, colour: Colour, grow: float = 0) -> None:
        """A rectangle between two opposite corners."""
        self.polygon([first, (last[0], first[1]), last, (first[0], last[1])], colour, grow)

    def sprite(self, degrees: int = 0) -> Surface:
        """The drawing at its final size, turned clockwise by right angles."""
        return pygame.transform.smoothscale(pygame.transform.rotate(self._surface, -degrees), (self._side,) * 2)
