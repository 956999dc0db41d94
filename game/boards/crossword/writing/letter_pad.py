"""An on-screen keyboard, for playing with the mouse alone."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from string import ascii_uppercase

from pygame import FRect

from hintwise.game.requests import Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import centred, columns, cut_bottom, rows
from hintwise.game.ui.theme import BODY
from hintwise.game.ui.widgets import pressable
from hintwise.solvers.crossword.grid import BLOCK, EMPTY

_GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
_CYRILLIC = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
_ALPHABETS = ascii_uppercase, _GREEK, _CYRILLIC
_MAX_KEYS = 72
_NARROWEST_KEY, _WIDEST_KEY, _KEY_HEIGHT, _GAP = 26, 48, 28, 4


@lru_cache(maxsize=8)
def alphabet(text: str) -> str:
    """The letters to offer: the whole of each alphabet that `text` draws on, so as to give nothing away."""
    used = set(text) - {BLOCK, EMPTY}
    if not used:
        return ascii_uppercase
    whole = "".join(letters for letters in _ALPHABETS if used.intersection(letters))
    others = "".join(sorted(used.difference(whole)))
    return (whole + others)[:_MAX_KEYS]


def draw_letter_pad(canvas: Canvas, area: FRect, letters: str, press: Callable[[str], Request | None]) -> FRect:
    """Draw the pad at the foot of `area`, and return the rest. The last key presses "", which erases."""
    keys = [*letters, ""]
    lines = math.ceil(len(keys) / max(1, area.width // _NARROWEST_KEY))
    per_line = math.ceil(len(keys) / lines)
    pad, rest = cut_bottom(area, lines * (_KEY_HEIGHT + _GAP) - _GAP, 8)
    pad = centred(pad, min(pad.width, per_line * _WIDEST_KEY), pad.height)
    places = [rect for line in rows(pad, lines, _GAP) for rect in columns(line, per_line, _GAP)]
    for key, rect in zip(keys, places, strict=False):
        pressable(canvas, rect, ("letter", key), partial(press, key), canvas.theme.raised, 6, focusable=False)
        canvas.text(key or "⌫", rect.center, BODY - 1, canvas.theme.text, bold=True, align="center")
    return rest
