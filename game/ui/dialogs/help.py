"""Help: the rules, the screen's own few keys, and a button for each group of the others."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from pygame import FRect

from hintwise.game.requests import Action, Choose, CloseDialog
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.dialogs.dialog import Dialog
from hintwise.game.ui.layout import columns, cut_bottom, rows
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, SMALL
from hintwise.game.ui.widgets import button, keycap, pressable

_COLUMNS = 3


class HelpDialog(Dialog):
    """A scene's help text and keys. The keys come from its actions, and a click on one does what it does."""

    def __init__(self, scene: Scene, groups: Mapping[str, Sequence[Action]]) -> None:
        self._title, self._text = scene.help()
        self._buttons: list[Action] = []
        grouped_keys: set[tuple[str, ...]] = set()
        for name, group in {**groups, "Playback": scene.playback_actions()}.items():
            if with_keys := [action for action in scene.with_working_keys(group) if action.keys]:
                self._buttons.append(Action(f"{name} keys…", partial(Choose, name, with_keys)))
                grouped_keys |= {action.keys for action in with_keys}
        self._listed = [Action(label, lambda: None, (key,), enabled=False) for key, label in scene.keys()]
        for action in scene.with_working_keys(scene.actions()):
            if action.keys and action.keys not in grouped_keys:
                self._listed.append(action)
        if not scene.takes("Tab"):
            self._listed.append(Action("go to the buttons", lambda: None, ("Tab",), enabled=False))

    def actions(self) -> Sequence[Action]:
        return [Action("close", CloseDialog, ("Esc", "F1", "Enter"))]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        width = min(840, area.width - 48)
        size, spacing = (SMALL, 28) if canvas.is_tight else (BODY, 32)
        per_column = math.ceil(len(self._listed) / _COLUMNS)
        text_height = len(canvas.wrap(self._text, width, size)) * size * LINE_SPACING
        height = text_height + per_column * spacing + BUTTON_HEIGHT + 36
        last, content = cut_bottom(self.draw_frame(canvas, area, self._title, width, height), BUTTON_HEIGHT, 16)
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
        for place, action in zip(columns(last, len(self._buttons), 8), self._buttons, strict=True):
            button(canvas, place, action, size=SMALL)


def _run(action: Action) -> CloseDialog:
    return CloseDialog(action.run())
