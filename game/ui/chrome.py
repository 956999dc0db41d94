"""The parts that every screen has: a title bar, a footer with the keys that work now, and a passing notice."""

from collections.abc import Callable, Sequence

from pygame import FRect

from hintwise.game.requests import Action, Request
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.layout import columns, cut_left, inset
from hintwise.game.ui.theme import BODY, GAP, HEADING, SMALL, TINY, Colour, faded
from hintwise.game.ui.widgets import button, card, keycap, pressable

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


def counters(canvas: Canvas, rect: FRect, figures: Sequence[tuple[str, str, Colour]]) -> None:
    """A card of figures side by side, each with its name under it."""
    card(canvas, rect)
    size = HEADING - 4 if is_tight(canvas) else HEADING + 2
    for place, (name, value, colour) in zip(columns(inset(rect, 8, 0), len(figures)), figures, strict=True):
        fitted = min(size, size * (place.width - 8) / canvas.measure(value, size, bold=True))
        canvas.text(value, (place.centerx, place.centery - 0.45 * size), fitted, colour, bold=True, align="center")
        canvas.text(name, (place.centerx, place.centery + 0.7 * size), TINY, canvas.theme.quiet, align="center")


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
    """A message in the footer's place, where it hides nothing of the board. A long one grows upwards."""
    width = min(canvas.measure(text, BODY - 1) + 2, area.width - 40)
    height = min(4, len(canvas.wrap(text, width, BODY - 1))) * (BODY - 1) * LINE_SPACING
    rect = FRect(area.centerx - width / 2 - 20, area.centery + 16 - height - 11, width + 40, height + 11)
    canvas.box(area, faded(canvas.theme.background, round(0.85 * opacity, 1)))
    opacity = round(opacity, 1)
    canvas.box(rect, faded(canvas.theme.text, opacity), 12)
    colour = faded(canvas.theme.background, opacity)
    canvas.paragraph(text, inset(rect, 20, 5), BODY - 1, colour, align="center")
