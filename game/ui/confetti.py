"""The burst that greets a win."""

import math

from pygame import FRect

from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import centred
from hintwise.game.ui.theme import WIN_SECONDS
from hintwise.solvers.chance import Chance

_PIECES = 120


def draw_confetti(canvas: Canvas, area: FRect, seconds: float) -> None:
    """Pieces shot from the two lower corners, as they are this long after the win."""
    chance = Chance(0)
    with canvas.clipped(area):
        for piece in range(_PIECES):
            flown = seconds - 0.3 * chance.fraction()
            aside, up, spin = (0.1 + 0.7 * chance.fraction(), 0.6 + 0.9 * chance.fraction(), 4 + 8 * chance.fraction())
            if flown < 0:
                continue
            slowed = 1 - math.exp(-3 * flown)  # the air brakes it
            x = aside * slowed * area.width + 10 * math.sin(spin * flown / 2)
            y = (up * slowed - 0.2 * flown - 0.12 * flown**2) * area.height
            size = 11 * min(1, 2 * (WIN_SECONDS - seconds))
            place = FRect(area.left + x if piece % 2 else area.right - x, area.bottom - y, 0, 0)
            shape = centred(place, size, size * (0.25 + 0.6 * abs(math.sin(spin * flown))))
            canvas.box(shape, canvas.theme.series[piece // 2 % 4], 2)
