"""Help: what this screen is for, and every key that works on it."""

import math
from collections.abc import Sequence

from pygame import FRect

from hintwise.game.requests import Action, CloseDialog
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.dialogs.dialog import Dialog
from hintwise.game.ui.layout import columns, cut_bottom
from hintwise.game.ui.scene import Screen
from hintwise.game.ui.theme import BODY, SMALL
from hintwise.game.ui.widgets import keycap

_COLUMNS = 3


class HelpDialog(Dialog):
    """A scene's help text and keys. The keys come from its actions, so they cannot fall out of date."""

    def __init__(self, title: str, text: str, scene: Screen, actions: Sequence[Action]) -> None:
        self._title = title
        self._text = text
        self._keys: list[tuple[tuple[str, ...], str]] = [((key,), label) for key, label in scene.keys()]
        for action in actions:
            if free_keys := tuple(key for key in action.keys if len(key) > 1 or not scene.takes(key)):
                self._keys.append((free_keys[:2], action.caption))
        if not scene.takes("Tab"):
            self._keys.append((("Tab",), "go to the buttons"))

    def keys(self) -> Sequence[tuple[str, str]]:
        return ()

    def actions(self) -> Sequence[Action]:
        return [Action("close", CloseDialog, ("Esc", "F1", "Enter"))]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        width = min(840, area.width - 48)
        size, spacing = (SMALL - 1, 28) if canvas.is_tight else (BODY - 1, 32)
        per_column = math.ceil(len(self._keys) / _COLUMNS)
        text_height = len(canvas.wrap(self._text, width, size)) * size * LINE_SPACING
        content = self.draw_frame(canvas, area, self._title, width, text_height + 16 + per_column * spacing)
        table, text = cut_bottom(content, per_column * spacing, 12)
        canvas.paragraph(self._text, text, size, canvas.theme.text)
        places = columns(table, _COLUMNS, 12)
        for index, (keys, label) in enumerate(self._keys):
            column = places[index // per_column]
            left, middle = column.left, column.top + (index % per_column + 0.5) * spacing
            for key in keys:
                left += keycap(canvas, (left, middle), key) + 4
            canvas.text(label, (left + 4, middle), size, canvas.theme.quiet, width=column.right - left - 4)
