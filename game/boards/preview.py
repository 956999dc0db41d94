"""The dialog that shows a level as it was read, before it is played."""

from pygame import FRect

from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.requests import Preview
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.dialogs.dialog import Dialog
from hintwise.game.ui.layout import columns, cut_bottom, cut_right, cut_top
from hintwise.game.ui.theme import BUTTON_HEIGHT, SMALL
from hintwise.game.ui.widgets import button

_CHIPS_IN_A_ROW = 6
_CHIP_HEIGHT = 34


class PreviewDialog(Dialog):
    """A picture of the level, its chips, and a button that accepts it."""

    def __init__(self, request: Preview, controls: Controls) -> None:
        self.request = request
        self._controls = controls

    def enter(self) -> None:
        self._controls.focus = "chip", self.request.focus

    def draw(self, canvas: Canvas, area: FRect) -> None:
        request, theme = self.request, canvas.theme
        content = self.draw_frame(canvas, area, request.title, 720, 560)
        words, content = cut_top(content, 40, 8)
        canvas.paragraph(request.text, words, SMALL, theme.quiet if request.accept.enabled else theme.error)
        for first in range(0, len(request.chips), _CHIPS_IN_A_ROW):
            row, content = cut_top(content, _CHIP_HEIGHT, 8)
            for index, rect in zip(range(first, len(request.chips)), columns(row, _CHIPS_IN_A_ROW, 8), strict=False):
                button(canvas, rect, request.chips[index], name=("chip", index), size=SMALL)
        foot, content = cut_bottom(content, BUTTON_HEIGHT, 12)
        if request.level:
            draw_thumbnail(canvas, content, request.level)
        button(canvas, cut_right(foot, 140)[0], request.accept, "primary")
