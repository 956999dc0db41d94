"""A field of several lines to type or paste in."""

from functools import partial

import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Hotspot
from hintwise.game.ui.keys import key_of
from hintwise.game.ui.layout import Point, clamp, inset
from hintwise.game.ui.theme import BODY, BUTTON_RADIUS
from hintwise.game.ui.widgets import ScrollList
from hintwise.game.ui.window import pasted_text

_LONGEST_SHOWN, _UNDO_STEPS = 300, 200
_NUMBER_WIDTH, _LINE_HEIGHT, _SIZE = 36, 26, BODY - 1


class TextArea:
    """Numbered lines and a caret. It has the keyboard whenever no button has."""

    def __init__(self, text: str, example: str = "", longest: int = 200_000) -> None:
        self.text, self._longest = text, longest
        self._example = example  # shown while there is no text
        self.caret = len(text)
        self._earlier: list[tuple[str, int]] = []  # texts and carets, for undo
        self._list = ScrollList("text", _LINE_HEIGHT)

    def replace(self, start: int, end: int, new: str = "") -> None:
        """Put other text between two places, as one undo step."""
        start = max(0, start)
        self._earlier = [*self._earlier[-_UNDO_STEPS:], (self.text, self.caret)]
        new = new[: max(0, self._longest - len(self.text) + end - start)]
        self.text = self.text[:start] + new + self.text[end:]
        self.caret = start + len(new)

    def type(self, text: str) -> None:
        """Put text in at the caret."""
        self.replace(self.caret, self.caret, text)

    def respond(self, event: Event) -> bool:
        """Type, erase or move the caret, and say whether the event was used."""
        key, text, caret = key_of(event), self.text, self.caret
        start, end = text.rfind("\n", 0, caret) + 1, (text + "\n").index("\n", caret)
        above = text.rfind("\n", 0, max(0, start - 1)) + 1
        end_below = (text + "\n\n").index("\n", end + 1)
        places = {"Left": caret - 1, "Right": caret + 1, "Home": start, "End": end}
        places |= {"Up": min(above + caret - start, start - 1), "Down": min(end + 1 + caret - start, end_below)}
        erased = {"Backspace": (caret - 1, caret), "Delete": (caret, caret + 1), "Ctrl+A": (0, len(text))}
        if event.type == pygame.TEXTINPUT:
            self.type(event.text)
        elif key == "Enter":
            self.type("\n")
        elif key == "Ctrl+V":
            self.type(pasted_text().replace("\r\n", "\n").replace("\r", "\n"))
        elif key == "Ctrl+Z" and self._earlier:
            self.text, self.caret = self._earlier.pop()
        elif key in erased:
            self.replace(*erased[key])
        elif key in places:
            self.caret = clamp(places[key], 0, len(text))
        else:
            return False
        return True

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the lines in sight. The one with the caret slides left to keep it in view."""
        theme = canvas.theme
        canvas.box(rect, theme.well, BUTTON_RADIUS)
        canvas.box(rect, theme.line if canvas.controls.focus else theme.player, BUTTON_RADIUS, outline=2)
        canvas.controls.add(Hotspot("text", rect, drag=partial(self._point, canvas, None, rect), focusable=False))
        lines = (self.text or self._example).split("\n")
        *above, before = self.text[: self.caret].split("\n")
        for index, row in self._list.rows(canvas, inset(rect, 8), len(lines), follow=len(above)):
            canvas.text(str(index + 1), (row.left + _NUMBER_WIDTH - 10, row.centery), 12, theme.quiet, align="right")
            room = FRect(row.left + _NUMBER_WIDTH, row.top, row.width - _NUMBER_WIDTH, row.height)
            with canvas.clipped(room):
                if index == len(above):
                    ahead = canvas.measure(_shown(before), _SIZE)
                    canvas.controls.caret = FRect(room.left + min(ahead, room.width - 2), row.top + 3, 2, 20)
                    canvas.box(canvas.controls.caret, theme.player)
                    room.left = canvas.controls.caret.left - ahead
                canvas.text(_shown(lines[index]), room.midleft, _SIZE, theme.text if self.text else theme.quiet)
            point = partial(self._point, canvas, index, room)
            canvas.controls.add(Hotspot(("text", index), row, drag=point, focusable=False))

    def _point(self, canvas: Canvas, index: int | None, room: FRect, point: Point) -> None:
        """Move the caret to a click on a line, or to the end after a click below them all."""
        lines = self.text.split("\n")
        if index is None or index >= len(lines):
            self.caret = len(self.text)
            return
        line = lines[index][:_LONGEST_SHOWN]
        ends = [room.left + canvas.measure(_shown(line[:count]), _SIZE) for count in range(len(line) + 1)]
        column = min(range(len(ends)), key=lambda count: abs(ends[count] - point[0]))
        self.caret = sum(map(len, lines[:index])) + index + column


def _shown(line: str) -> str:
    return line[:_LONGEST_SHOWN].replace("\t", "  |  ")
