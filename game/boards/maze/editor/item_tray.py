"""The editor's row of items to paint with."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from hintwise.game.boards.maze.drawing.item_view import draw_icon
from hintwise.game.boards.maze.drawing.palette import materials
from hintwise.game.requests import Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import columns, cut_top, inset
from hintwise.game.ui.widgets import pressable
from hintwise.solvers.maze.items import ICE, ITEMS

TRAY = "".join(ITEMS)

_SIDE, _GAP = 40, 4


def draw_tray(canvas: Canvas, area: FRect, chosen: str | None, choose: Callable[[str], Request]) -> FRect:
    """Along the top of `area`, a button for each item. Returns the room that is left."""
    side = min(_SIDE, area.width / len(TRAY) - _GAP)
    row, rest = cut_top(area, side, 12)
    row = inset(row, (row.width - len(TRAY) * (side + _GAP) + _GAP) / 2, 0)
    for sign, place in zip(TRAY, columns(row, len(TRAY), _GAP), strict=True):
        pressable(canvas, place, ("item", sign), partial(choose, sign), canvas.theme.raised)
        if sign == ICE.sign:
            canvas.box(inset(place, 6), materials(canvas.theme).ice, 4)
        draw_icon(canvas, ITEMS[sign], place.center, side - (12 if sign == ICE.sign else 6))
        if sign == chosen:
            canvas.box(place, canvas.theme.player, 10, outline=2)
    return rest
