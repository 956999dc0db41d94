"""The chess knight, drawn from curves because the typeface has none."""

import math
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Surface

from hintwise.game.ui.layout import Point
from hintwise.game.ui.motion import between, swell
from hintwise.game.ui.theme import rgb

Curve = tuple[Point, Point, Point]  # a cubic Bézier curve's two handles and its end

_SEGMENTS_PER_CURVE = 10
_IVORY, _SHADE, _EDGE = rgb(0xFFFDF4), rgb(0xCDBF9C), rgb(0x1C2A24)
_SCALE = 5  # the piece is drawn once at this scale, and then reduced
FLIGHT = 0.95  # the share of an eased jump that is spent in the air


class Pose(NamedTuple):
    """How the knight stands."""

    lift: float = 0  # above the board, in squares
    rear: float = 0  # the degrees by which its nose is raised
    squash: float = 0  # the share of its height that it has lost

    @classmethod
    def leaping(cls, share: float) -> "Pose":
        """This far through a jump: it rears, dives, and gives a little as it lands."""
        angle = math.pi * min(1, share / FLIGHT)
        return cls(0.55 * math.sin(angle), 16 * math.sin(2 * angle), 0.14 * swell(share, FLIGHT, 1 - FLIGHT))

    @classmethod
    def cheering(cls, seconds: float) -> "Pose":
        """This long after a win: three hops, and then it stays reared."""
        hop = sum(swell(seconds, delay) for delay in (0.35, 0.85, 1.35))
        return cls(0.3 * hop, 12 * min(1, seconds) + 14 * hop)


STANDING = Pose()


def _outline(start: Point, *curves: Curve) -> list[Point]:
    """Points along a chain of curves."""
    points = [start]
    for curve in curves:
        controls = points[-1], *curve
        for segment in range(1, _SEGMENTS_PER_CURVE + 1):
            layer = list(controls)
            while len(layer) > 1:  # de Casteljau's construction
                layer = [between(one, other, segment / _SEGMENTS_PER_CURVE) for one, other in pairwise(layer)]
            points += layer
    return points


# In a square of side 100, facing left.
_HORSE = _outline(
    (31, 77),
    ((30, 64), (45, 59), (49, 44)),  # chest
    ((45, 50), (39, 50), (35, 52)),  # cheek
    ((31, 54), (30, 60), (25, 60)),  # chin
    ((20, 60), (13, 56), (13, 50)),  # muzzle
    ((13, 45), (21, 37), (25, 28)),  # face
    ((27, 23), (31, 20), (35, 18)),  # brow
    ((35, 13), (35, 9), (37, 5)),  # ear
    ((42, 7), (45, 11), (48, 15)),
    ((71, 15), (83, 38), (77, 77)),  # neck
)
_MANE = _outline((52, 22), ((69, 26), (74, 46), (71, 70)), ((71, 48), (66, 30), (52, 22)))
_EYE = _outline((30, 34), ((30, 30), (34, 28), (38, 28)), ((38, 32), (34, 34), (30, 34)))
_BASE = _outline(
    (30, 81),
    ((46, 81), (62, 81), (78, 81)),
    ((82, 81), (84, 85), (84, 91)),
    ((64, 91), (44, 91), (24, 91)),
    ((24, 85), (26, 81), (30, 81)),
)


@cache
def _large_piece() -> Surface:
    large = Surface((100 * _SCALE, 100 * _SCALE), pygame.SRCALPHA)
    large.fill((*_EDGE, 0))
    for shape, fill, edge in ((_HORSE, _IVORY, 2), (_BASE, _IVORY, 2), (_MANE, _SHADE, 0), (_EYE, _EDGE, 0.6)):
        points = [(x * _SCALE, y * _SCALE) for x, y in shape]
        for one, other in pairwise([*points, points[0]]):
            for step in range(20):
                pygame.draw.circle(large, _EDGE, between(one, other, step / 20), 1.4 * edge * _SCALE)
        pygame.draw.polygon(large, fill, points)
    return large


@lru_cache(maxsize=64)
def piece_sprite(side: int, pose: Pose, faces_right: bool) -> Surface:
    """The knight, for a square of so many pixels."""
    size = side * (1 + pose.squash / 2), side * (1 - pose.squash)
    sprite = pygame.transform.smoothscale(_large_piece(), size)
    if pose.rear:
        sprite = pygame.transform.rotozoom(sprite, -pose.rear, 1)
    return pygame.transform.flip(sprite, faces_right, False)
