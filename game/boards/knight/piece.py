"""The chess knight, drawn from curves because the typeface has none."""

from itertools import pairwise

from pygame import FRect

from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import Point
from hintwise.game.ui.motion import between
from hintwise.game.ui.theme import Colour

Curve = tuple[Point, Point, Point]  # a cubic Bézier curve's two handles and its end

_SEGMENTS_PER_CURVE = 10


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


def draw_piece(canvas: Canvas, square: FRect, colour: Colour, behind: Colour) -> None:
    """A knight that fills `square`, with its eye and mane in the colour that is `behind` it."""

    def paint(layer: Canvas) -> None:
        unit = square.width / 100
        for shape, fill in ((_HORSE, colour), (_BASE, colour), (_MANE, behind), (_EYE, behind)):
            layer.polygon([(square.left + x * unit, square.top + y * unit) for x, y in shape], fill)

    canvas.layer(("knight piece", colour, behind), square, paint)
