"""Help: what this screen is for, and every key that works on it."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from hintwise.game.requests import Action, CloseDialog
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.dialogs.dialog import Dialog
from hintwise.game.ui.layout import columns, cut_bottom, rows
from hintwise.game.ui.scene import Screen
from hintwise.game.ui.theme import BODY, SMALL
from hintwise.game.ui.widgets import keycap, pressable

_COLUMNS = 3


class HelpDialog(Dialog):
    """A scene's help text and keys. The keys come from its actions, and a click on one does what it does."""

    def __init__(self, title: str, text: str, scene: Screen, actions: Sequence[Action]) -> None:
        self._title = title
        self._text = text
        scene_keys = [Action(label, lambda: None, (key,), enabled=False) for key, label in scene.keys()]
        self._listed = [*scene_keys, *(action for action in actions if action.keys)]
        if not scene.takes("Tab"):
            self._listed.append(Action("go to the buttons", lambda: None, ("Tab",), enabled=False))

    def actions(self) -> Sequence[Action]:
        return [Action("close", CloseDialog, ("Esc", "F1", "Enter"))]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        width = min(840, area.width - 48)
        size, spacing = (SMALL - 1, 28) if canvas.is_tight else (BODY - 1, 32)
        per_column = math.ceil(len(self._listed) / _COLUMNS)
        text_height = len(canvas.wrap(self._text, width, size)) * size * LINE_SPACING
        content = self.draw_frame(canvas, area, self._title, width, text_height + 16 + per_column * spacing)
        table, text = cut_bottom(content, per_column * spacing, 12)
        canvas.paragraph(self._text, text, size, canvas.theme.text)
        places = columns(table, _COLUMNS, 12)
        for index, action in enumerate(self._listed):
            row = rows(places[index // per_column], per_column)[index % per_column]
            if action.enabled:
                name = "key", action.keys[0]
                pressable(canvas, row.inflate(8, 0), name, partial(_run, action), None, 8, focusable=False)
            left = row.left
            for key in action.keys[:2]:
                left += keycap(canvas, (left, row.centery), key) + 4
            canvas.text(action.caption, (left + 4, row.centery), size, canvas.theme.quiet, width=row.right - left - 4)


def _run(action: Action) -> CloseDialog:
    return CloseDialog(action.run())
