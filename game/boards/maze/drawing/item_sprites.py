"""The pictures of a maze's items. Each is drawn on a unit square, and then scaled to a side in pixels.

A key and its doors share a colour, and also an emblem: a triangle for red, a circle for yellow, a square for blue.
"""

from functools import lru_cache

from pygame import Surface

from hintwise.game.boards.maze.drawing.palette import ITEM_COLOURS, materials
from hintwise.game.ui.drawing import WHITE, Drawing
from hintwise.game.ui.layout import Point
from hintwise.game.ui.theme import Colour, Theme, faded, mix
from hintwise.solvers.maze.items import Arrow, Door, Gem, Ice, Item, Key

_EDGE = 0.028  # the dark line around a gem, a key or a door


@lru_cache(maxsize=256)
def picture(item: Item, side: int, theme: Theme) -> Surface:
    """An item's sprite. Of ice this is only the shine: its colour is part of the ground."""
    art = Drawing(side, WHITE if item.is_slippery else theme.ink)
    match item:
        case Gem():
            _draw_gem(art, ITEM_COLOURS[item.colour], theme)
        case Key():
            _draw_key(art, item.colour, theme)
        case Door():
            _draw_door(art, item.colour, theme)
        case Ice():
            _draw_shine(art, theme)
        case Arrow():
            _draw_arrow(art, theme)
            return art.sprite(90 * item.direction)
    return art.sprite()


@lru_cache(maxsize=32)
def doorway(door: Item, side: int, theme: Theme) -> Surface:
    """The frame that is left of an opened door."""
    colour = mix(materials(theme).floor, ITEM_COLOURS[door.colour], 0.65)
    art = Drawing(side, colour)
    _draw_arch(art, colour, 0.02)
    _draw_arch(art, faded(colour, 0), -0.03)
    art.box((0.19, 0.8), (0.81, 1), faded(colour, 0))
    return art.sprite()


def _draw_gem(art: Drawing, colour: Colour, theme: Theme) -> None:
    left, right, tip = (0.2, 0.43), (0.8, 0.43), (0.5, 0.8)
    top_left, top, top_right = (0.34, 0.24), (0.5, 0.24), (0.66, 0.24)
    inner_left, inner_right = (0.38, 0.43), (0.62, 0.43)
    art.polygon([left, top_left, top_right, right, tip], mix(colour, theme.ink, 0.7), _EDGE)
    facets = (
        ([left, top_left, top_right, right], WHITE, 0.3),
        ([top_left, top, inner_left], WHITE, 0.7),
        ([top, inner_right, inner_left], WHITE, 0.45),
        ([top_right, right, inner_right], WHITE, 0.05),
        ([left, inner_left, tip], theme.ink, 0.12),
        ([inner_left, inner_right, tip], WHITE, 0.08),
        ([inner_right, right, tip], theme.ink, 0.3),
    )
    for corners, light, share in facets:
        art.polygon(corners, mix(colour, light, share))


def _draw_key(art: Drawing, colour_name: str, theme: Theme) -> None:
    colour, bow = ITEM_COLOURS[colour_name], (0.3, 0.48)
    edge = mix(colour, theme.ink, 0.7)
    for ink, grow in ((edge, _EDGE), (colour, 0)):
        width = 0.095 + 2 * grow
        art.line([(0.4, 0.48), (0.84, 0.48), (0.84, 0.63)], ink, width)
        art.line([(0.69, 0.48), (0.69, 0.6)], ink, width)
        _draw_emblem(art, colour_name, bow, 0.17, ink, 0.03 + grow)
    _draw_emblem(art, colour_name, bow, 0.075, edge, 0.01)


def _draw_door(art: Drawing, colour_name: str, theme: Theme) -> None:
    colour = ITEM_COLOURS[colour_name]
    edge, shadow = mix(colour, theme.ink, 0.7), mix(colour, theme.ink, 0.22)
    _draw_arch(art, edge, 0.02 + _EDGE)
    _draw_arch(art, mix(colour, WHITE, 0.35), 0.02)
    _draw_arch(art, shadow, -0.035)
    _draw_arch(art, colour, -0.055)
    for x in (0.39, 0.61):  # the gaps between planks
        art.line([(x, 0.2), (x, 0.84)], shadow, 0.018)
    _draw_emblem(art, colour_name, (0.5, 0.54), 0.15, edge, 0.045)
    _draw_emblem(art, colour_name, (0.5, 0.54), 0.125, WHITE, 0.02)


def _draw_arch(art: Drawing, colour: Colour, grow: float) -> None:
    radius = 0.36 + grow
    art.disc((0.5, 0.48), radius, colour)
    art.box((0.5 - radius, 0.48), (0.5 + radius, 0.89 + grow), colour)


def _draw_emblem(art: Drawing, colour_name: str, centre: Point, radius: float, colour: Colour, grow: float) -> None:
    x, y = centre
    if colour_name == "red":
        corners = [(0, -1.15), (1.08, 0.72), (-1.08, 0.72)]
        art.polygon([(x + radius * right, y + radius * down) for right, down in corners], colour, grow)
    elif colour_name == "yellow":
        art.disc(centre, radius + grow, colour)
    else:
        half = 0.82 * radius
        art.box((x - half, y - half), (x + half, y + half), colour, grow)


def _draw_shine(art: Drawing, theme: Theme) -> None:
    shine = mix(materials(theme).ice, WHITE, 0.85)
    art.line([(0.2, 0.56), (0.54, 0.22)], faded(shine, 0.7), 0.04)
    art.line([(0.2, 0.38), (0.36, 0.22)], faded(shine, 0.7), 0.04)
    art.line([(0.68, 0.82), (0.82, 0.68)], faded(shine, 0.4), 0.04)


def _draw_arrow(art: Drawing, theme: Theme) -> None:
    """A plate with two chevrons that point right."""
    plate = mix(materials(theme).floor, theme.search, 0.24)
    art.box((0.2, 0.24), (0.8, 0.76), mix(plate, theme.search, 0.5), 0.13)
    art.box((0.2, 0.24), (0.8, 0.76), plate, 0.1)
    for x, colour in ((0.28, mix(plate, theme.search, 0.75)), (0.52, mix(theme.search, theme.text, 0.45))):
        art.line([(x, 0.29), (x + 0.21, 0.5), (x, 0.71)], colour, 0.1)
