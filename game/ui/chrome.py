"""The parts that every screen has: a title bar, a footer with the keys that work now, and a passing notice."""

from collections.abc import Callable, Sequence

from pygame import FRect

from hintwise.game.requests import Action, Request
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.layout import cut_left, inset
from hintwise.game.ui.theme import BODY, GAP, HEADING, SMALL, faded
from hintwise.game.ui.widgets import button, keycap, pressable

FooterKey = tuple[str, str, Callable[[], Request | None] | None]  # the key, what it does, and a click on it


def is_tight(canvas: Canvas) -> bool:
    """Whether the window is small, so that margins and panels give way to the board."""
    return canvas.bounds.width < 1000 or canvas.bounds.height < 700


def gap(canvas: Canvas) -> float:
    """The space between cards."""
    return GAP / 2 if is_tight(canvas) else GAP


def title_bar(canvas: Canvas, rect: FRect, title: str, subtitle: str, back: Callable[[], Request | None]) -> None:
    """A back button, a title, and a quiet line beside it, or under it if there is no room."""
    theme = canvas.theme
    square, rest = cut_left(rect, rect.height, 16)
    button(canvas, square, Action("←", back), "plain", name="back")
    if canvas.measure(title, HEADING, bold=True) + 16 + canvas.measure(subtitle, BODY - 1) <= rest.width:
        taken = canvas.text(title, rest.midleft, HEADING, theme.text, bold=True)
        canvas.text(subtitle, (rest.left + taken + 16, rest.centery + 2), BODY - 1, theme.quiet)
    else:
        canvas.text(title, (rest.left, rest.top + 10), BODY + 1, theme.text, bold=True, width=rest.width)
        canvas.text(subtitle, (rest.left, rest.bottom - 9), SMALL - 1, theme.quiet, width=rest.width)


def footer(canvas: Canvas, rect: FRect, keys: Sequence[FooterKey]) -> None:
    """As many keys as fit, and the last one in any case."""

    def width(entry: FooterKey) -> float:
        cap = max(24, canvas.measure(entry[0], SMALL - 1, bold=True) + 16)
        return cap + 8 + canvas.measure(entry[1], SMALL) + 20

    shown = list(keys)
    while len(shown) > 1 and sum(map(width, shown)) - 20 > rect.width:
        del shown[-2]
    left = rect.left
    for entry in shown:
        key, label, click = entry
        if click:
            place = FRect(left - 4, rect.centery - 16, width(entry) - 10, 32)
            pressable(canvas, place, ("key", key), click, None, 8, focusable=False)
        taken = keycap(canvas, (left, rect.centery), key)
        canvas.text(label, (left + taken + 8, rect.centery), SMALL, canvas.theme.quiet)
        left += width(entry)


def notice(canvas: Canvas, area: FRect, text: str, opacity: float) -> None:
    """A message at the bottom middle of `area`."""
    width = min(canvas.measure(text, BODY - 1) + 2, area.width - 80, 720)
    height = min(4, len(canvas.wrap(text, width, BODY - 1))) * (BODY - 1) * LINE_SPACING
    rect = FRect(area.centerx - width / 2 - 20, area.bottom - height - 24, width + 40, height + 20)
    opacity = round(opacity, 1)
    canvas.box(rect, faded(canvas.theme.text, opacity), 12)
    colour = faded(canvas.theme.background, opacity)
    canvas.paragraph(text, inset(rect, 20, 10), BODY - 1, colour, align="center")
