"""Brief messages at the top of the strip, where they hide nothing of the board."""

from dataclasses import dataclass

from pygame import FRect

from hintwise.game.requests import Notice
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.controls import Hotspot
from hintwise.game.ui.layout import cut_right, inset
from hintwise.game.ui.theme import BODY, SMALL, faded
from hintwise.game.ui.widgets import button

_FADE_SECONDS = 0.2
_OFFER_SECONDS = 6  # more, to reach a notice's button
_MAX_LINES = 4
_MARGIN = 20


@dataclass
class _Countdown:
    notice: Notice
    seconds: float


class Notices:
    """Each failure is shown in its turn, for its whole time. Of the other notices the latest is shown, under it."""

    def __init__(self) -> None:
        self._failures: list[_Countdown] = []
        self._latest: _Countdown | None = None

    @property
    def text(self) -> str:
        """What is on show, a line for each notice."""
        return "\n".join(shown.notice.text for shown in self._shown())

    def add(self, notice: Notice) -> None:
        """Show a notice for as long as it takes to read."""
        countdown = _Countdown(notice, 2 + len(notice.text) / 20)
        if notice.offer:
            countdown.seconds += _OFFER_SECONDS
        if not notice.is_failure:
            self._latest = countdown
        elif all(failure.notice != notice for failure in self._failures):
            self._failures.append(countdown)

    def withdraw_offer(self) -> None:
        """Take away a notice with a button, because the screen that it is about has gone."""
        if self._latest and self._latest.notice.offer:
            self._latest = None

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether a notice is fading or has gone."""
        shown = self._shown()
        for countdown in shown:
            countdown.seconds = countdown.seconds - seconds if countdown.notice.holds() else 0
        self._failures = [failure for failure in self._failures if failure.seconds > 0]
        if self._latest and self._latest.seconds <= 0:
            self._latest = None
        return any(countdown.seconds < _FADE_SECONDS for countdown in shown)

    def draw(self, canvas: Canvas, strip: FRect) -> None:
        """Draw a notice at the top of the strip, and a second above it."""
        above = None
        for countdown in self._shown():
            opacity = round(min(1, countdown.seconds / _FADE_SECONDS), 1)  # in tenths, so that a fade needs few sprites
            above = _draw_notice(canvas, strip, above, countdown.notice, opacity)

    def _shown(self) -> list[_Countdown]:
        """From the bottom up."""
        latest = [self._latest] if self._latest else []
        return latest + self._failures[:1]


def _draw_notice(canvas: Canvas, strip: FRect, above: FRect | None, notice: Notice, opacity: float) -> FRect:
    """Draw one notice, and return its place."""
    theme, size, offer = canvas.theme, BODY - 1, notice.offer
    button_width = canvas.measure(offer.label, SMALL, bold=True) + 28 if offer else 0
    width = min(canvas.measure(notice.text, size) + 2, strip.width - 2 * _MARGIN - button_width)
    lines = min(len(canvas.wrap(notice.text, width, size)), _MAX_LINES)
    rect = FRect(0, 0, width + 2 * _MARGIN + button_width, lines * size * LINE_SPACING + 11)
    rect.midtop = strip.centerx, above.top - rect.height - 6 if above else strip.top
    rect.clamp_ip(canvas.bounds)
    canvas.box(rect, faded(theme.text, opacity), 12)
    canvas.controls.add(Hotspot(("notice", notice.text), rect, lambda: None, focusable=False))  # it may hide buttons
    words = inset(rect, _MARGIN, 5)
    words.width = width
    canvas.paragraph(notice.text, words, size, faded(theme.background, opacity), align="center")
    if offer:
        place = inset(cut_right(rect, button_width + 8)[0], 4, rect.height / 2 - 12)
        button(canvas, place, offer, "primary", name="offer", size=SMALL, focusable=False)
    return rect
