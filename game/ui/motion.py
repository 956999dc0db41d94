"""Easing and wobbles. Each is a pure function of how far an animation has come."""

import math

from hintwise.game.ui.layout import Point, clamp


def ease_out(progress: float) -> float:
    """Start at full speed and come to rest."""
    return 1 - (1 - clamp(progress, 0, 1)) ** 3


def between(start: Point, end: Point, progress: float) -> Point:
    """The point this far from `start` to `end`."""
    return start[0] + (end[0] - start[0]) * progress, start[1] + (end[1] - start[1]) * progress


def swell(seconds: float, delay: float = 0.0, length: float = 0.45) -> float:
    """Rise from 0 to 1 and fall back, once. Squares with growing delays make a wave."""
    progress = (seconds - delay) / length
    return math.sin(math.pi * progress) if 0 < progress < 1 else 0.0
