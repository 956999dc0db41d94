"""The strip under a board. It holds a row of buttons, or a message in their place, and its height never changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import FRect

from hintwise.game.requests import Action
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.layout import centred, cut_bottom, cut_left, cut_right, cut_top, inset
from hintwise.game.ui.theme import BODY, LARGE, TINY, Colour
from hintwise.game.ui.widgets import Style, button, button_width, card, close_button, stars

_WIDE = 1150  # in a narrower window a message's text goes under its buttons, and so the strip is taller
_WIDE_HEIGHT, _NARROW_HEIGHT = 84, 96
_BUTTON_HEIGHT = 48
_GAP = 8
_STAR_SIZE = 34


@dataclass(frozen=True)
class Message:
    """What the strip says, and its buttons, of which the first is the main one."""

    headline: str
    detail: str
    buttons: Sequence[Action] = ()
    colour: Colour | None = None  # of the headline and the outline
    first_style: Style = "raised"
    close: Callable[[], None] | None = None  # what its cross does, if it has one
    stars: int | None = None  # of a win


def cut_strip(canvas: Canvas, area: FRect) -> tuple[FRect, FRect]:
    """The strip at the bottom of `area`, and the room above it."""
    return cut_bottom(area, _WIDE_HEIGHT if _is_wide(canvas) else _NARROW_HEIGHT, _GAP)


def draw_caption(canvas: Canvas, strip: FRect, text: str) -> None:
    """A quiet line above the buttons."""
    _, room = cut_bottom(strip, _BUTTON_HEIGHT, 4)
    size = _size_that_fits(canvas, text, room, BODY - 1)
    place = centred(room, room.width, min(room.height, _height_of(canvas, text, room, size)))
    canvas.paragraph(text, place, size, canvas.theme.quiet, align="center")


def draw_buttons(canvas: Canvas, strip: FRect, actions: Sequence[Action], footnote: str = "") -> None:
    """A row of buttons in the middle. Their keys, and then a footnote in the corner, are shown if there is room."""
    row, _ = cut_bottom(strip, _BUTTON_HEIGHT)
    shows_keys = _row_width(canvas, actions, shows_keys=True) <= row.width
    row = centred(row, _row_width(canvas, actions, shows_keys), row.height)
    if canvas.measure(footnote, TINY) < strip.right - row.right:
        canvas.text(footnote, (strip.right, strip.bottom - 8), TINY, canvas.theme.quiet, align="right")
    for action in actions:
        place, row = cut_left(row, button_width(canvas, action, shows_keys), _GAP)
        button(canvas, place, action, "primary" if "Enter" in action.keys else "plain", shows_key=shows_keys)


def draw_message(canvas: Canvas, strip: FRect, message: Message, seconds: float = 0) -> None:
    """A message on a card. Its stars pop in turn, by the `seconds` since the win."""
    theme, is_wide = canvas.theme, _is_wide(canvas)
    card(canvas, strip, message.colour)
    inner = inset(strip, 20 if is_wide else 12, 6)
    if message.stars is not None:
        place, inner = cut_left(inner, 3.3 * _STAR_SIZE, 16)
        stars(canvas, place.center, message.stars, _STAR_SIZE, seconds)
    row = centred(inner, inner.width, _BUTTON_HEIGHT) if is_wide else cut_top(inner, 32)[0]
    head = _draw_message_buttons(canvas, row, message)
    if is_wide:
        head, text = cut_top(FRect(inner.topleft, (head.width, inner.height)), 28)
    else:
        _, text = cut_top(inner, row.height)
    text_size = _size_that_fits(canvas, message.detail, text, BODY if is_wide else BODY - 1)
    drop = max(0, text.height - _height_of(canvas, message.detail, text, text_size)) / 2
    text.top += drop
    if is_wide:
        head.top += drop
    size = canvas.fitting(message.headline, LARGE + 1, head.width, bold=True)
    canvas.text(message.headline, head.midleft, size, message.colour or theme.text, bold=True, width=head.width)
    canvas.paragraph(message.detail, text, text_size, theme.text)


def _draw_message_buttons(canvas: Canvas, row: FRect, message: Message) -> FRect:
    """Draw the buttons from the right, the main one first, and return the rest of the row."""
    if message.close:
        place, row = cut_right(row, 32, _GAP)
        close_button(canvas, centred(place, 32, 32), message.close)
    spare = row.width - _row_width(canvas, message.buttons, shows_keys=True) - 2 * _GAP
    for number, action in enumerate(message.buttons):
        shows_key = number == 0 or spare >= canvas.measure(message.headline, LARGE + 1, bold=True)
        place, row = cut_right(row, button_width(canvas, action, shows_key), _GAP)
        style = "raised" if number else message.first_style
        button(canvas, place, action, style, name=("card", number), shows_key=shows_key)
    return cut_right(row, _GAP)[1]


def _is_wide(canvas: Canvas) -> bool:
    return canvas.bounds.width >= _WIDE


def _row_width(canvas: Canvas, actions: Sequence[Action], shows_keys: bool) -> float:
    return sum(button_width(canvas, action, shows_keys) + _GAP for action in actions) - _GAP


def _height_of(canvas: Canvas, text: str, rect: FRect, size: float) -> float:
    return len(canvas.wrap(text, rect.width, size)) * size * LINE_SPACING


def _size_that_fits(canvas: Canvas, text: str, rect: FRect, size: float) -> float:
    while size > TINY and _height_of(canvas, text, rect, size) > rect.height + 0.1:
        size -= 1
    return size
