"""The small pictures that are stamped on many squares at once. Sizes are pixels."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from hintwise.game.ui.canvas import OVERSAMPLING, rounded_box, stroke
from hintwise.game.ui.theme import Colour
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
    """A tile of wall. A corner is round unless it meets more wall; `neighbours` has a bit for each side."""
    sprite = rounded_box(side, side, round(side * 0.24), colour, 0).copy()
    half = side // 2
    halves = (Rect(half, 0, side, side), Rect(0, half, side, side), Rect(0, 0, half, side), Rect(0, 0, side, half))
    for way in DIRECTIONS_IN[neighbours]:
        sprite.fill(colour, halves[way])
    return sprite


@lru_cache(maxsize=64)
def footprints(heading: int, side: int, colour: Colour) -> Surface:
    """A left and a right foot, walking in the direction `heading - 1`."""
    size = min(side, 72) * OVERSAMPLING
    large = Surface((size, size), pygame.SRCALPHA)
    large.fill((*colour, 0))
    for x, y in ((0.33, 0.24), (0.53, 0.42)):
        pygame.draw.ellipse(large, colour, [size * part for part in (x, y, 0.14, 0.22)])
        pygame.draw.circle(large, colour, (size * (x + 0.07), size * (y + 0.3)), size * 0.052)
    turned = pygame.transform.rotate(large, _DEGREES[heading - 1])
    return pygame.transform.smoothscale_by(turned, 1 / OVERSAMPLING)


def dot(diameter: float, colour: Colour) -> Surface:
    """A disc."""
    side = max(2, round(diameter))
    return rounded_box(side, side, side / 2, colour, 0)
