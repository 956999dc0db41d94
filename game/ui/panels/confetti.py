"""The confetti that is thrown after a win."""

import math

from pygame import FRect

from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import centred
from hintwise.game.ui.theme import WIN_SECONDS
from hintwise.solvers.chance import Chance

_PIECES, _GRAND_PIECES = 120, 480


def draw_confetti(canvas: Canvas, area: FRect, seconds: float, is_grand: bool = False) -> None:
    """Pieces shot from the two lower corners, as they are this long after the win."""
    chance, colours = Chance(0), canvas.theme.series
    with canvas.clipped(area):
        for piece in range(_GRAND_PIECES if is_grand else _PIECES):
            age = seconds - 0.3 * chance.fraction()
            aside = 0.1 + 0.7 * chance.fraction()
            up = 0.6 + 0.9 * chance.fraction()
            spin = 4 + 8 * chance.fraction()
            if age < 0:
                continue
            slowed = 1 - math.exp(-3 * age)  # air resistance
            x = aside * slowed * area.width + 10 * math.sin(spin * age / 2)
            y = (up * slowed - 0.2 * age - 0.12 * age**2) * area.height
            size = 11 * min(1, 2 * (WIN_SECONDS - seconds))
            place = FRect(area.left + x if piece % 2 else area.right - x, area.bottom - y, 0, 0)
            shape = centred(place, size, size * (0.25 + 0.6 * abs(math.sin(spin * age))))
            canvas.box(shape, colours[piece // 2 % len(colours)], 2)
