"""The robot who walks the mazes, and is the game's logo."""

from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import FRect, Surface

from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.drawing import WHITE, Drawing
from hintwise.game.ui.layout import Point
from hintwise.game.ui.theme import DARK, mix, rgb

Mood = Literal["calm", "glad", "startled", "hurt"]

_OUTLINE, _EYES, _BULB = rgb(0x0E1C33), rgb(0xDFF8FF), rgb(0xFF8A5C)
_PAINT = DARK.player
_HAND_HEIGHTS = {"calm": 0.66, "glad": 0.3, "startled": 0.44, "hurt": 0.56}


class Pose(NamedTuple):
    """How the robot stands."""

    facing: tuple[int, int] = (0, 0)  # a step, down and right; (0, 0) looks out of the screen
    mood: Mood = "calm"
    stride: int = 0  # -1 lifts its left foot, and 1 its right
    lean: float = 0  # degrees, anticlockwise


STANDING = Pose()


def draw_robot(canvas: Canvas, rect: FRect, pose: Pose = STANDING) -> None:
    """The robot, filling a square."""
    sprite = _sprite(max(1, round(rect.width * canvas.scale)), pose._replace(lean=0))
    if pose.lean:
        sprite = pygame.transform.rotozoom(sprite, pose.lean, 1)
    canvas.surface.blit(sprite, sprite.get_rect(center=canvas.pixels(rect).center))


@lru_cache(maxsize=128)
def _sprite(side: int, pose: Pose) -> Surface:
    art, shade = Drawing(side, _OUTLINE), mix(_PAINT, _OUTLINE, 0.3)
    down, right = pose.facing
    bulb = 0.5 - 0.05 * right, 0.09
    # The silhouette is drawn twice: a little larger for its outline, and then in colour.
    for limbs, body, grow in ((_OUTLINE, _OUTLINE, 0.022), (shade, mix(_PAINT, _OUTLINE, 0.16), 0)):
        for flank in (-1, 1):
            x, y = 0.5 + 0.13 * flank + 0.03 * right, 0.83 if flank == pose.stride else 0.9
            art.line([(x - 0.03, y), (x + 0.03, y)], limbs, 0.13 + 2 * grow)
            hand = 0.5 + 0.39 * flank, _HAND_HEIGHTS[pose.mood] + 0.05 * flank * pose.stride
            art.line([(0.5 + 0.28 * flank, 0.56), hand], limbs, 0.1 + 2 * grow)
        art.line([(0.5, 0.25), bulb], limbs, 0.035 + 2 * grow)
        art.box((0.39, 0.43), (0.61, 0.62), body, 0.21 + grow)
    art.box((0.39, 0.42), (0.61, 0.56), _PAINT, 0.2)
    art.line([(0.3, 0.3), (0.35, 0.272), (0.44, 0.266)], mix(_PAINT, WHITE, 0.6), 0.032)
    art.disc(bulb, 0.078, _OUTLINE)
    art.disc(bulb, 0.058, _BULB)
    x, y = 0.5 + 0.06 * right, 0.49 + 0.045 * down
    art.box((x - 0.11, y - 0.02), (x + 0.11, y + 0.02), _OUTLINE, 0.12)
    for flank in (-1, 1):
        _draw_eye(art, (x + 0.09 * flank + 0.035 * right, y + 0.025 * down), flank, pose.mood)
    return art.sprite()


def _draw_eye(art: Drawing, centre: Point, flank: int, mood: Mood) -> None:
    x, y = centre
    match mood:
        case "calm":
            art.line([(x, y - 0.032), (x, y + 0.032)], _EYES, 0.075)
        case "glad":
            art.line([(x - 0.048, y + 0.025), (x, y - 0.03), (x + 0.048, y + 0.025)], _EYES, 0.04)
        case "startled":
            art.disc(centre, 0.068, _EYES)
            art.disc(centre, 0.026, _OUTLINE)
        case "hurt":
            art.line(
                [(x + 0.04 * flank, y - 0.045), (x - 0.035 * flank, y), (x + 0.04 * flank, y + 0.045)], _EYES, 0.036
            )
