"""The bar under a board: step back, play or pause, step forward, a scrubber and the speed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import FRect

from hintwise.game.requests import Action, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import centred, columns, cut_left, cut_right, inset
from hintwise.game.ui.theme import BODY, SMALL, Colour
from hintwise.game.ui.widgets import pressable, slider


@dataclass(frozen=True)
class Transport:
    """The playback bar at one moment: its state, and the functions that its controls call."""

    name: str  # of what Space starts: "auto-solve"
    playing: bool
    at: int
    length: int
    unit: str  # "move"
    speed: str
    toggle: Callable[[], Request | None]
    step: Callable[[int], None]
    seek: Callable[[int], None]
    change_speed: Callable[[int], None]

    def actions(self) -> Sequence[Action]:
        """Play or pause, back, forward, slower and faster."""
        return (
            Action("pause" if self.playing else self.name, self.toggle, ("Space", "F5")),
            Action("Step back", lambda: self.step(-1), (",",), repeats=True),
            Action("Step forward", lambda: self.step(1), (".",), repeats=True),
            Action("Slower", lambda: self.change_speed(-1), ("-", "_")),
            Action("Faster", lambda: self.change_speed(1), ("+", "=")),
        )

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the buttons, the scrubber and the speed."""
        buttons, rest = cut_left(inset(rect, 8, 0), 120, 8)
        speed, rest = cut_right(rest, 64 + max(32, canvas.measure(self.speed, SMALL) + 8), 8)
        self._draw_buttons(canvas, buttons)
        self._draw_scrubber(canvas, rest)
        self._draw_speed(canvas, speed)

    def _draw_buttons(self, canvas: Canvas, rect: FRect) -> None:
        theme = canvas.theme
        toggle, back, forward, _, _ = self.actions()
        left, middle, right = columns(rect, 3)
        for place, action, direction in ((left, back, -1), (right, forward, 1)):
            pressable(canvas, centred(place, 32, 32), action.caption, action.run, None)
            _triangle(canvas, place, 7 * direction, 7, theme.quiet)
        pressable(canvas, centred(middle, 38, 38), "play or pause", toggle.run, theme.player, 19)
        if self.playing:
            for shift in (-4, 4):
                canvas.box(centred(middle.move(shift, 0), 4, 14), theme.on_colour, 1)
        else:
            _triangle(canvas, middle.move(2, 0), 7, 8, theme.on_colour)

    def _draw_scrubber(self, canvas: Canvas, rect: FRect) -> None:
        longest = f"{self.unit} {self.length:,} of {self.length:,}"
        label, track = cut_right(rect, max(96, canvas.measure(longest, SMALL) + 8), 8)
        slider(canvas, inset(track, 0, track.height / 2 - 14), "scrubber", self.at, self.length, self.seek)
        progress = f"{self.unit} {self.at:,} of {self.length:,}"
        canvas.text(progress, label.midright, SMALL, canvas.theme.quiet, align="right")

    def _draw_speed(self, canvas: Canvas, rect: FRect) -> None:
        *_, slower, faster = self.actions()
        canvas.text(self.speed, rect.center, SMALL, canvas.theme.text, align="center")
        left, _ = cut_left(rect, 32)
        right, _ = cut_right(rect, 32)
        for place, action, sign in ((left, slower, "−"), (right, faster, "+")):
            pressable(canvas, centred(place, 28, 28), action.caption, action.run, None, 8)
            canvas.text(sign, place.center, BODY, canvas.theme.quiet, bold=True, align="center")


def _triangle(canvas: Canvas, rect: FRect, reach: float, height: float, colour: Colour) -> None:
    """A triangle in the middle of `rect`. It points right, or left if `reach` is negative."""
    x, y = rect.center
    canvas.polygon([(x - reach, y - height), (x + reach, y), (x - reach, y + height)], colour)
