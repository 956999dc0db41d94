"""A small picture of a level, drawn once by its own board."""

from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.boards.registry import board_for, check_playable
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.theme import SMALL
from hintwise.levels import LevelError
from hintwise.levels.level import AnyLevel


class _ByIdentity:
    """A cache key that stands for one level: levels can be large, and need not be hashable."""

    def __init__(self, level: AnyLevel) -> None:
        self.level = level

    def __hash__(self) -> int:
        return id(self.level)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.level is self.level


def draw_thumbnail(canvas: Canvas, rect: FRect, level: AnyLevel) -> None:
    """Draw the level after its own moves."""

    def paint(layer: Canvas) -> None:
        try:
            check_playable(level)
        except LevelError as error:
            layer.paragraph(str(error), rect, SMALL - 2, layer.theme.error, align="center")
        else:
            view = View(level.rules.after(level.moves), level.moves, picture=True, keeps_secrets=True)
            board_for(level).draw(layer, rect, view)

    canvas.layer(_ByIdentity(level), rect, paint)
