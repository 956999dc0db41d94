"""The frame that every dialog shares."""

from collections.abc import Sequence

from pygame import FRect

from hintwise.game.requests import Action, CloseDialog
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Hotspot
from hintwise.game.ui.layout import centred, cut_right, cut_top, inset
from hintwise.game.ui.scene import Screen
from hintwise.game.ui.theme import HEADING, RADIUS, faded
from hintwise.game.ui.widgets import card, close_button

FRAME_HEIGHT = 88  # of the title and the margins


class Dialog(Screen):
    """A card over a dimmed scene. Esc, its cross or a click outside closes it."""

    def actions(self) -> Sequence[Action]:
        return [Action("close", CloseDialog, ("Esc",))]

    def draw_frame(self, canvas: Canvas, area: FRect, title: str, width: float, height: float) -> FRect:
        """Draw the card around content of this size, and give the room that there is for it."""
        theme, controls = canvas.theme, canvas.controls
        canvas.box(canvas.bounds, faded(theme.background, 0.78))
        rect = centred(area, min(width + 48, area.width), min(height + FRAME_HEIGHT, area.height - 16))
        controls.cover()
        controls.add(Hotspot("outside", canvas.bounds, CloseDialog, focusable=False))
        controls.add(Hotspot("dialog", rect, lambda: None, focusable=False))
        card(canvas, rect)
        canvas.box(rect, theme.line, RADIUS, outline=1)
        head, content = cut_top(inset(rect, 24, 20), 32, 12)
        cross, head = cut_right(head, 32, 8)
        canvas.text(title, head.midleft, HEADING - 2, theme.text, bold=True, width=head.width)
        close_button(canvas, cross, CloseDialog)
        return content
