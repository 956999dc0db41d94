"""Help: what this screen is for, and every key that works on it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from hintwise.game.dialogs.dialog import Dialog
from hintwise.game.requests import Action
from hintwise.game.ui import chrome
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.layout import columns, cut_bottom
from hintwise.game.ui.theme import BODY, SMALL
from hintwise.game.ui.widgets import keycap

if TYPE_CHECKING:
    from hintwise.game.app import App

_COLUMNS = 3


class HelpDialog(Dialog):
    """Made from the scene's own actions, so that it cannot fall out of date."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._title, self._text = app.scene.help()
        self._keys: list[tuple[tuple[str, ...], str]] = [((key,), label) for key, label in app.scene.keys()]
        self._keys += [(action.keys[:2], action.label) for action in app.actions() if action.keys]
        if not app.scene.takes("Tab"):
            self._keys.append((("Tab",), "go to the buttons"))

    def keys(self) -> Sequence[tuple[str, str]]:
        return ()

    def actions(self) -> Sequence[Action]:
        return [Action("close", self.close, ("Esc", "F1", "Enter"))]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        width, size = min(840, area.width - 48), SMALL - 1 if chrome.is_tight(canvas) else BODY - 1
        per_column, spacing = math.ceil(len(self._keys) / _COLUMNS), 28 if chrome.is_tight(canvas) else 32
        prose = len(canvas.wrap(self._text, width, size)) * size * LINE_SPACING
        content = self.draw_frame(canvas, area, self._title, width, prose + 16 + per_column * spacing)
        table, text = cut_bottom(content, per_column * spacing, 12)
        canvas.paragraph(self._text, text, size, canvas.theme.text)
        places = columns(table, _COLUMNS, 12)
        for index, (keys, label) in enumerate(self._keys):
            column = places[index // per_column]
            left, middle = column.left, column.top + (index % per_column + 0.5) * spacing
            for key in keys:
                left += keycap(canvas, (left, middle), key) + 4
            words = label[:1].lower() + label[1:]
            canvas.text(words, (left + 4, middle), size, canvas.theme.quiet, width=column.right - left - 4)
