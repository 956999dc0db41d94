"""The bar under a board: step back, play or pause, step forward, a scrubber and the speed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pygame import FRect

from hintwise.game.requests import Action
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import centred, columns, cut_left, cut_right, inset
from hintwise.game.ui.theme import BODY, SMALL
from hintwise.game.ui.widgets import card, pressable, slider


@dataclass(frozen=True)
class Transport:
    """What the bar shows and does at this moment."""

    name: str  # of what Space starts: "auto-solve"
    playing: bool
    at: int
    length: int
    unit: str  # "move"
    speed: str
    toggle: Callable[[], None]
    step: Callable[[int], None]
    seek: Callable[[int], None]
    change_speed: Callable[[int], None]

    def actions(self) -> Sequence[Action]:
        """Play or pause, back, forward, slower and faster."""
        return (
            Action("pause" if self.playing else self.name, self.toggle, ("Space", "F5")),
            Action("step back", lambda: self.step(-1), (",",), repeats=True),
            Action("step forward", lambda: self.step(1), (".",), repeats=True),
            Action("slower", lambda: self.change_speed(-1), ("-", "_")),
            Action("faster", lambda: self.change_speed(1), ("+", "=")),
        )

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        """Draw the bar."""
        theme = canvas.theme
        toggle, back, forward, slower, faster = self.actions()
        card(canvas, rect)
        buttons, rest = cut_left(inset(rect, 8, 0), 120, 8)
        left, middle, right = columns(buttons, 3)
        for place, action, direction in ((left, back, -1), (right, forward, 1)):
            pressable(canvas, centred(place, 32, 32), action.label, action.run, None)
            _triangle(canvas, place, 7 * direction, 7, theme.quiet)
        pressable(canvas, centred(middle, 38, 38), "play or pause", toggle.run, theme.player, 19)
        if self.playing:
            for shift in (-4, 4):
                canvas.box(centred(middle.move(shift, 0), 4, 14), theme.on_colour, 1)
        else:
            _triangle(canvas, middle.move(2, 0), 7, 8, theme.on_colour)

        speed, rest = cut_right(rest, 64 + max(32, canvas.measure(self.speed, SMALL) + 8), 8)
        longest = f"{self.unit} {self.length:,} of {self.length:,}"
        place, rest = cut_right(rest, max(96, canvas.measure(longest, SMALL) + 8), 8)
        slider(canvas, inset(rest, 0, rest.height / 2 - 14), "scrubber", self.at, self.length, self.seek)
        canvas.text(f"{self.unit} {self.at:,} of {self.length:,}", place.midright, SMALL, theme.quiet, align="right")
        canvas.text(self.speed, speed.center, SMALL, theme.text, align="center")
        for (end, _), action, sign in ((cut_left(speed, 32), slower, "−"), (cut_right(speed, 32), faster, "+")):
            pressable(canvas, centred(end, 28, 28), action.label, action.run, None, 8)
            canvas.text(sign, end.center, BODY, theme.quiet, bold=True, align="center")


def _triangle(canvas: Canvas, rect: FRect, reach: float, height: float, colour: tuple[int, ...]) -> None:
    x, y = rect.center
    canvas.polygon([(x - reach, y - height), (x + reach, y), (x - reach, y + height)], colour)
