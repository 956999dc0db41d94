"""The small pictures that are stamped on many squares at once. Sizes are pixels."""

from functools import lru_cache

import pygame
from pygame import Surface

from hintwise.game.ui.canvas import stroke
from hintwise.game.ui.drawing import BLACK, WHITE, Drawing
from hintwise.game.ui.theme import Colour, faded, mix
from hintwise.solvers.maze.layout import DIRECTIONS_IN, STEPS

_DEGREES = (-90, 180, 90, 0, -135, 135, 45, -45)  # that turn "up" into each direction


@lru_cache(maxsize=1024)
def spokes(directions: int, side: int, width: int, colour: Colour) -> Surface:
    """Strokes from the middle of a square to its edge, one for each bit of `directions`. Neighbours' strokes join."""
    half = (side + 1) // 2
    sprite = Surface((2 * half + width,) * 2, pygame.SRCALPHA)
    for way in DIRECTIONS_IN[directions]:
        down, right = (half * step for step in STEPS[way])
        corner = half + min(right, 0), half + min(down, 0)
        sprite.blit(stroke(right, down, width, colour), corner, special_flags=pygame.BLEND_RGBA_MAX)
    sprite.set_alpha(255, pygame.RLEACCEL)  # it is mostly clear, and runs of that are skipped
    return sprite


@lru_cache(maxsize=128)
def block(neighbours: int, side: int, colour: Colour) -> Surface:
    """A block of stone, seen from above and in front. `neighbours` has a bit for each side that meets more wall."""
    front, joint = mix(colour, BLACK, 0.36), mix(colour, BLACK, 0.14)
    art = Drawing(side, front)
    right, bottom, left, top = (-0.2 if neighbours & 1 << way else 0.12 for way in range(4))  # margins
    height = 0.2 if bottom > 0 else 0  # of the front, which the next block hides
    art.box((left, top), (1 - right, 1 - bottom), front, 0.12)
    art.line([(0.5, 0.7), (0.5, 1)], mix(colour, BLACK, 0.5), 0.025)
    art.box((left, top), (1 - right, 1 - bottom - height), joint, 0.12)
    art.box((0.13, 0.13), (0.87, 0.87 - height), mix(colour, WHITE, 0.2), 0.1)
    art.box((0.13, 0.165), (0.87, 0.87 - height), colour, 0.1)
    art.line([(0.16, 0.17), (0.4, 0.17)], mix(colour, WHITE, 0.14), 0.05)
    return art.sprite()


@lru_cache(maxsize=64)
def flagstone(side: int, *, is_dark: bool, is_shaded: bool) -> Surface:
    """The shadows on a square of ground: its joints, the chequer, and that of a wall above it."""
    art, darkness = Drawing(side), 0.045 if is_dark else 0
    art.box((0, 0), (1, 1), faded(BLACK, 0.1))
    art.box((0.08, 0.08), (0.92, 0.92), faded(BLACK, darkness), 0.065)
    if is_shaded:
        art.box((0, 0), (1, 0.12), faded(BLACK, 0.18))
    return art.sprite()


@lru_cache(maxsize=64)
def footprints(heading: int, side: int, colour: Colour) -> Surface:
    """A left and a right foot, walking in the direction `heading - 1`."""
    art = Drawing(round(0.7 * side), colour)
    for x, y in ((0.36, 0.3), (0.64, 0.56)):
        art.line([(x, y), (x, y + 0.12)], colour, 0.16)
    return pygame.transform.rotozoom(art.sprite(), _DEGREES[heading - 1], 1)
