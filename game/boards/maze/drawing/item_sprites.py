"""The pictures of a maze's items. Each is drawn on a unit square, and then scaled to a side in pixels.

A key and its doors share a colour, and also an emblem: a triangle for red, a circle for yellow, a square for blue.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Surface

from hintwise.game.boards.maze.drawing.palette import ITEM_COLOURS, floor_colour, ice_colour
from hintwise.game.ui.canvas import OVERSAMPLING
from hintwise.game.ui.layout import Point
from hintwise.game.ui.theme import Colour, Theme, faded, mix
from hintwise.solvers.maze.items import Arrow, Door, Gem, Ice, Item, Key

_WHITE = 255, 255, 255
_EDGE = 0.028  # the dark line around a gem, a key or a door


class _Pen:
    """Draws on a unit square. A shape replaces what is under it, so a clear one cuts a hole."""

    def __init__(self, side: int) -> None:
        self._side = side
        self._size = side * OVERSAMPLING
        self._surface = Surface((self._size, self._size), pygame.SRCALPHA)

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

    def clear_to(self, colour: Colour) -> None:
        """Begin with a clear square of the colour that the drawing's edge will be blended with."""
        self._surface.fill(faded(colour, 0))


@lru_cache(maxsize=256)
def picture(item: Item, side: int, theme: Theme) -> Surface:
    """An item's sprite. Of ice this is only the shine: its colour is part of the ground."""
    pen = _Pen(side)
    match item:
        case Gem():
            _draw_gem(pen, ITEM_COLOURS[item.colour], theme)
        case Key():
            _draw_key(pen, item.colour, theme)
        case Door():
            _draw_door(pen, item.colour, theme)
        case Ice():
            _draw_shine(pen, theme)
        case Arrow():
            _draw_arrow(pen, theme)
            return pen.sprite(90 * item.direction)
    return pen.sprite()


@lru_cache(maxsize=32)
def doorway(door: Item, side: int, theme: Theme) -> Surface:
    """The frame that is left of an opened door."""
    pen = _Pen(side)
    colour = mix(floor_colour(theme), ITEM_COLOURS[door.colour], 0.65)
    pen.clear_to(colour)
    _draw_arch(pen, colour, 0.02)
    _draw_arch(pen, faded(colour, 0), -0.03)
    pen.box((0.19, 0.8), (0.81, 1), faded(colour, 0))
    return pen.sprite()


def _draw_gem(pen: _Pen, colour: Colour, theme: Theme) -> None:
    left, right, tip = (0.2, 0.43), (0.8, 0.43), (0.5, 0.8)
    top_left, top, top_right = (0.34, 0.24), (0.5, 0.24), (0.66, 0.24)
    inner_left, inner_right = (0.38, 0.43), (0.62, 0.43)
    pen.polygon([left, top_left, top_right, right, tip], mix(colour, theme.ink, 0.7), _EDGE)
    facets = (
        ([left, top_left, top_right, right], _WHITE, 0.3),
        ([top_left, top, inner_left], _WHITE, 0.7),
        ([top, inner_right, inner_left], _WHITE, 0.45),
        ([top_right, right, inner_right], _WHITE, 0.05),
        ([left, inner_left, tip], theme.ink, 0.12),
        ([inner_left, inner_right, tip], _WHITE, 0.08),
        ([inner_right, right, tip], theme.ink, 0.3),
    )
    for corners, light, share in facets:
        pen.polygon(corners, mix(colour, light, share))


def _draw_key(pen: _Pen, colour_name: str, theme: Theme) -> None:
    colour, bow = ITEM_COLOURS[colour_name], (0.3, 0.48)
    edge = mix(colour, theme.ink, 0.7)
    for ink, grow in ((edge, _EDGE), (colour, 0)):
        width = 0.095 + 2 * grow
        pen.line([(0.4, 0.48), (0.84, 0.48), (0.84, 0.63)], ink, width)
        pen.line([(0.69, 0.48), (0.69, 0.6)], ink, width)
        _draw_emblem(pen, colour_name, bow, 0.17, ink, 0.03 + grow)
    _draw_emblem(pen, colour_name, bow, 0.075, edge, 0.01)


def _draw_door(pen: _Pen, colour_name: str, theme: Theme) -> None:
    colour = ITEM_COLOURS[colour_name]
    edge, shadow = mix(colour, theme.ink, 0.7), mix(colour, theme.ink, 0.22)
    _draw_arch(pen, edge, 0.02 + _EDGE)
    _draw_arch(pen, mix(colour, _WHITE, 0.35), 0.02)
    _draw_arch(pen, shadow, -0.035)
    _draw_arch(pen, colour, -0.055)
    for x in (0.39, 0.61):  # the gaps between planks
        pen.line([(x, 0.2), (x, 0.84)], shadow, 0.018)
    _draw_emblem(pen, colour_name, (0.5, 0.54), 0.15, edge, 0.045)
    _draw_emblem(pen, colour_name, (0.5, 0.54), 0.125, _WHITE, 0.02)


def _draw_arch(pen: _Pen, colour: Colour, grow: float) -> None:
    radius = 0.36 + grow
    pen.disc((0.5, 0.48), radius, colour)
    pen.box((0.5 - radius, 0.48), (0.5 + radius, 0.89 + grow), colour)


def _draw_emblem(pen: _Pen, colour_name: str, centre: Point, radius: float, colour: Colour, grow: float) -> None:
    x, y = centre
    if colour_name == "red":
        corners = [(0, -1.15), (1.08, 0.72), (-1.08, 0.72)]
        pen.polygon([(x + radius * right, y + radius * down) for right, down in corners], colour, grow)
    elif colour_name == "yellow":
        pen.disc(centre, radius + grow, colour)
    else:
        half = 0.82 * radius
        pen.box((x - half, y - half), (x + half, y + half), colour, grow)


def _draw_shine(pen: _Pen, theme: Theme) -> None:
    shine = mix(ice_colour(theme), _WHITE, 0.85)
    pen.clear_to(shine)
    pen.box((0.08, 0.08), (0.92, 0.92), faded(shine, 0.16), 0.05)
    pen.line([(0.18, 0.46), (0.46, 0.18)], shine, 0.045)
    pen.line([(0.18, 0.28), (0.28, 0.18)], shine, 0.045)
    pen.line([(0.66, 0.82), (0.82, 0.66)], faded(shine, 0.6), 0.045)


def _draw_arrow(pen: _Pen, theme: Theme) -> None:
    """A plate with two chevrons that point right."""
    plate = mix(floor_colour(theme), theme.search, 0.24)
    pen.clear_to(plate)
    pen.box((0.22, 0.22), (0.78, 0.78), plate, 0.12)
    for x, colour in ((0.28, mix(plate, theme.search, 0.75)), (0.52, mix(theme.search, theme.text, 0.45))):
        pen.line([(x, 0.29), (x + 0.21, 0.5), (x, 0.71)], colour, 0.1)
