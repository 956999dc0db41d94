"""The bar under a board: step back, play or pause, step forward, a scrubber and the speed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import FRect

from hintwise.game.requests import Action, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import centred, columns, cut_left, cut_right, inset
from hintwise.game.ui.theme import BODY, SMALL, Colour
from hintwise.game.ui.widgets import pressable, slider, stepper


@dataclass(frozen=True)
class Transport:
    """The playback bar at one moment: its state, and the functions that its controls call."""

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
        """Back, forward, slower and faster."""
        return (
            Action("Step back", lambda: self.step(-1), (",",), repeats=True),
            Action("Step forward", lambda: self.step(1), (".",), repeats=True),
            Action("Slower", lambda: self.change_speed(-1), ("-", "_")),
            Action("Faster", lambda: self.change_speed(1), ("+", "=")),
        )

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the buttons, the scrubber and the speed."""
        buttons, rest = cut_left(inset(rect, 8, 0), 120, 8)
        speed, rest = cut_right(rest, 64 + max(32, canvas.measure(self.speed, BODY) + 8), 8)
        longest = f"{self.unit} {self.length:,} of {self.length:,}"
        label, track = cut_right(rest, max(96, canvas.measure(longest, SMALL) + 8), 8)
        self._draw_buttons(canvas, buttons)
        slider(canvas, inset(track, 0, track.height / 2 - 14), "scrubber", self.at, self.length, self.seek)
        progress = f"{self.unit} {self.at:,} of {self.length:,}"
        canvas.text(progress, label.midright, SMALL, canvas.theme.quiet, align="right")
        stepper(canvas, centred(speed, speed.width, 28), "speed", self.speed, self.change_speed)

    def _draw_buttons(self, canvas: Canvas, rect: FRect) -> None:
        theme = canvas.theme
        back, forward, *_ = self.actions()
        left, middle, right = columns(rect, 3)
        for place, action, direction in ((left, back, -1), (right, forward, 1)):
            pressable(canvas, centred(place, 32, 32), action.label.lower(), action.run, None)
            _triangle(canvas, place, 7 * direction, 7, theme.quiet)
        pressable(canvas, centred(middle, 38, 38), "play or pause", self.toggle, theme.player, 19)
        if self.playing:
            for shift in (-4, 4):
                canvas.box(centred(middle.move(shift, 0), 4, 14), theme.on_colour, 1)
        else:
            _triangle(canvas, middle.move(2, 0), 7, 8, theme.on_colour)


def _triangle(canvas: Canvas, rect: FRect, reach: float, height: float, colour: Colour) -> None:
    """A triangle in the middle of `rect`. It points right, or left if `reach` is negative."""
    x, y = rect.center
    canvas.polygon([(x - reach, y - height), (x + reach, y), (x - reach, y + height)], colour)
