"""The parts that every screen has: a title bar, and a footer with the keys that work now."""

from collections.abc import Callable, Sequence

from pygame import FRect

from hintwise.game.requests import Action, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import columns, cut_left, cut_top, inset
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, GAP, HEADING, SMALL, TINY, Colour
from hintwise.game.ui.widgets import button, card, keycap, keycap_width, pressable

FooterKey = tuple[str, str, Callable[[], Request | None] | None]  # the key, what it does, and a click on it

_LABEL_GAP, _KEY_GAP = 8, 20  # in the footer: from a key to its label, and from that to the next key


def cut_title_row(canvas: Canvas, area: FRect) -> tuple[FRect, FRect]:
    """The row for a scene's title bar, and the room under it."""
    _, below_margin = cut_top(area, canvas.gap)
    return cut_top(below_margin, BUTTON_HEIGHT, canvas.gap)


def title_bar(canvas: Canvas, rect: FRect, title: str, subtitle: str, back: Callable[[], Request | None]) -> None:
    """A back button, a title, and a subtitle beside it, or under it if there is no room."""
    theme = canvas.theme
    square, rest = cut_left(rect, rect.height, GAP)
    button(canvas, square, Action("←", back), "plain", name="back")
    if canvas.measure(title, HEADING, bold=True) + GAP + canvas.measure(subtitle, BODY - 1) <= rest.width:
        taken = canvas.text(title, rest.midleft, HEADING, theme.text, bold=True)
        canvas.text(subtitle, (rest.left + taken + GAP, rest.centery + 2), BODY - 1, theme.quiet)
    else:
        canvas.text(title, (rest.left, rest.top + 10), BODY + 1, theme.text, bold=True, width=rest.width)
        canvas.text(subtitle, (rest.left, rest.bottom - 9), SMALL - 1, theme.quiet, width=rest.width)


def counters(canvas: Canvas, rect: FRect, figures: Sequence[tuple[str, str, Colour]]) -> None:
    """A card of figures side by side, each with its name under it."""
    card(canvas, rect)
    size = HEADING - 4 if canvas.is_tight else HEADING + 2
    for place, (name, value, colour) in zip(columns(inset(rect, 8, 0), len(figures)), figures, strict=True):
        fitted = min(size, size * (place.width - 8) / canvas.measure(value, size, bold=True))
        canvas.text(value, (place.centerx, place.centery - 0.45 * size), fitted, colour, bold=True, align="center")
        canvas.text(name, (place.centerx, place.centery + 0.7 * size), TINY, canvas.theme.quiet, align="center")


def footer(canvas: Canvas, rect: FRect, keys: Sequence[FooterKey]) -> None:
    """A row of keys with their labels: as many as fit, and always the last one."""

    def width(entry: FooterKey) -> float:
        key, label, _ = entry
        return keycap_width(canvas, key) + _LABEL_GAP + canvas.measure(label, SMALL) + _KEY_GAP

    shown = list(keys)
    while len(shown) > 1 and sum(map(width, shown)) - _KEY_GAP > rect.width:
        del shown[-2]
    left = rect.left
    for entry in shown:
        key, label, click = entry
        if click:
            place = FRect(left - 4, rect.centery - 16, width(entry) - _KEY_GAP / 2, 32)
            pressable(canvas, place, ("key", key), click, None, 8, focusable=False)
        taken = keycap(canvas, (left, rect.centery), key)
        canvas.text(label, (left + taken + _LABEL_GAP, rect.centery), SMALL, canvas.theme.quiet)
        left += width(entry)
