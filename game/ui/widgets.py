"""Buttons, tabs, sliders and lists. Each draws itself and says where it can be pressed."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Literal

from pygame import FRect

from hintwise.game.requests import HANDLED, Action, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Hotspot
from hintwise.game.ui.keys import VERTICAL_STEPS
from hintwise.game.ui.layout import Point, clamp, columns, cut_left, cut_right, inset
from hintwise.game.ui.motion import swell
from hintwise.game.ui.theme import BODY, BUTTON_RADIUS, LARGE, RADIUS, SMALL, TINY, Colour, mix

Style = Literal["plain", "raised", "primary", "hint"]  # plain lies on the background, and raised on a card

_KEY_GAP = 8
_STAR_SECONDS = 0.3  # from one star's pop to the next
_SLIDER_STEPS = 50  # presses of an arrow key from end to end
_SIDEWAYS = {"Left": -1, "Right": 1}


def card(canvas: Canvas, rect: FRect, outline: Colour | None = None) -> None:
    """A panel with round corners."""
    canvas.box(rect, canvas.theme.panel, RADIUS)
    if outline == canvas.theme.hint:  # the bright form of that colour, as an outline need not be read
        outline = canvas.theme.highlight
    if outline:
        canvas.box(rect, outline, RADIUS, outline=2)


def pressable(
    canvas: Canvas,
    rect: FRect,
    name: Hashable,
    click: Callable[[], Request | None],
    fill: Colour | None,
    radius: float = BUTTON_RADIUS,
    *,
    focusable: bool = True,
    arrow: Callable[[str], Request | None] | None = None,
) -> None:
    """The background of anything that can be clicked, with its hover, press and focus states."""
    theme, controls = canvas.theme, canvas.controls
    controls.add(Hotspot(name, rect, click, arrow=arrow, focusable=focusable))
    if controls.is_hovered(name):
        glow = 0.025 if radius == RADIUS else 0.06  # any more, and a card would match the buttons that lie on it
        fill = mix(fill or theme.panel, theme.text, glow / 3 if controls.pressed == name else glow)
    if fill:
        canvas.box(rect, fill, radius)
    focus_ring(canvas, rect, name, radius)


def focus_ring(canvas: Canvas, rect: FRect, name: Hashable, radius: float = BUTTON_RADIUS) -> None:
    """A ring around the control that has the keyboard's focus."""
    if canvas.controls.focus == name:
        canvas.box(rect.inflate(8, 8), canvas.theme.player, radius + 4, outline=2)


def button(
    canvas: Canvas,
    rect: FRect,
    action: Action,
    style: Style = "raised",
    *,
    name: Hashable = None,
    size: float = BODY - 1,
    focusable: bool = True,
    shows_key: bool = False,
) -> None:
    """A button. Its hotspot is named by its label unless it has a `name`. A switch that is on has a tick."""
    theme = canvas.theme
    fill, colour = {
        "plain": (theme.plain, theme.text),
        "raised": (theme.raised, theme.text),
        "primary": (theme.player, theme.on_colour),
        "hint": (theme.highlight, theme.ink),
    }[style]
    if action.enabled:
        fill = theme.tint(theme.player) if action.on else fill
        pressable(canvas, rect, name or action.label, action.run, fill, focusable=focusable)
    else:
        canvas.box(rect, theme.line, BUTTON_RADIUS, outline=1)
        colour = theme.quiet
    label = f"✓ {action.label}" if action.on else action.label
    if key_width := _key_width(canvas, action, shows_key):
        at = rect.right - _padding(canvas) + 4, rect.centery + 1
        quiet = theme.quiet if style in ("plain", "raised") else colour
        canvas.text(action.keys[0], at, TINY, quiet, align="right")
        _, rect = cut_right(rect, key_width)
    size = canvas.fitting(label, size, rect.width - 10, bold=action.enabled)
    canvas.text(label, rect.center, size, colour, bold=action.enabled, align="center", width=rect.width - 4)


def button_width(canvas: Canvas, action: Action, shows_key: bool) -> float:
    """The width that suits a button. A switch's tick fits in the padding."""
    label_width = canvas.measure(action.label, BODY - 1, bold=True)
    return label_width + _key_width(canvas, action, shows_key) + 2 * _padding(canvas)


def close_button(canvas: Canvas, rect: FRect, close: Callable[[], Request | None]) -> None:
    """A cross, which does what Esc does."""
    pressable(canvas, rect, "close", close, None, 8, focusable=False)
    canvas.text("×", rect.center, LARGE + 4, canvas.theme.quiet, align="center")


def tabs(canvas: Canvas, rect: FRect, actions: Sequence[Action], group: str = "tab", size: float = BODY - 1) -> None:
    """One choice of several, side by side: the chosen one is raised."""
    theme = canvas.theme
    for action, part in zip(actions, columns(inset(rect, 4), len(actions)), strict=True):
        pressable(canvas, part, (group, action.label), action.run, theme.raised if action.on else None, 8)
        colour = theme.text if action.on else theme.quiet
        canvas.text(action.label, part.center, size, colour, bold=True, align="center", width=part.width - 4)


def stepper(canvas: Canvas, rect: FRect, name: str, value: str, change: Callable[[int], Request | None]) -> None:
    """A value between two buttons. With the focus, Left and Right change it."""
    canvas.box(rect, canvas.theme.line, BUTTON_RADIUS, outline=1)
    canvas.controls.add(Hotspot(name, rect, arrow=partial(_sideways, change)))
    focus_ring(canvas, rect, name)
    left, _ = cut_left(rect, rect.height)
    right, _ = cut_right(rect, rect.height)
    for end, sign, step in ((left, "−", -1), (right, "+", 1)):
        button(canvas, end, Action(sign, partial(change, step)), name=(name, sign), focusable=False)
    room = rect.width - 2 * rect.height - 4
    canvas.text(value, rect.center, BODY - 1, canvas.theme.text, align="center", width=room)


def meter(canvas: Canvas, rect: FRect, share: float, colour: Colour) -> None:
    """A bar that is filled from the left."""
    canvas.box(rect, canvas.theme.line, rect.height / 2)
    if share > 0:
        filled = FRect(rect.left, rect.top, max(rect.height, rect.width * min(share, 1)), rect.height)
        canvas.box(filled, colour, rect.height / 2)


def slider(canvas: Canvas, rect: FRect, name: Hashable, value: int, most: int, set_to: Callable[[int], None]) -> None:
    """A handle on a track from 0 to `most`."""
    track = inset(rect, 10, rect.height / 2 - 3)

    def drag(point: Point) -> None:
        share = (point[0] - track.left) / max(track.width, 1)
        set_to(round(most * clamp(share, 0, 1)))

    def change(direction: int) -> None:
        step = math.ceil(most / _SLIDER_STEPS)
        set_to(clamp(value + direction * step, 0, most))

    canvas.controls.add(Hotspot(name, rect, drag=drag, arrow=partial(_sideways, change)))
    share = value / most if most else 0
    meter(canvas, track, share, canvas.theme.player)
    radius = 10 if canvas.controls.is_hovered(name) else 9
    canvas.disc((track.left + track.width * share, track.centery), radius, canvas.theme.text)
    focus_ring(canvas, rect, name)


def two_lines(canvas: Canvas, rect: FRect, title: str, about: str, colour: Colour) -> None:
    """A title, over a line in `colour`."""
    words = inset(rect, 12 if canvas.is_tight else 20, 0)
    size, small = (BODY - 1, TINY) if canvas.is_tight else (LARGE, SMALL)
    fitting = canvas.fitting(title, size, words.width, bold=True)
    canvas.text(title, (words.left, words.centery - 12), fitting, canvas.theme.text, bold=True, width=words.width)
    canvas.text(about, (words.left, words.centery + 12), small, colour, width=words.width)


def stars(canvas: Canvas, at: Point, earned: int, size: float, seconds: float = math.inf) -> None:
    """Three stars around a point. Those that are earned pop and fill in turn, by the `seconds` since the win."""
    for index in range(3):
        place, delay = (at[0] + (index - 1) * size * 1.1, at[1]), index * _STAR_SECONDS
        if index < earned and seconds >= delay:
            canvas.text("★", place, size * (1 + 0.5 * swell(seconds, delay)), canvas.theme.done, align="center")
        else:
            canvas.text("☆", place, size, canvas.theme.quiet, align="center")


class ScrollList:
    """Rows of one height that scroll, by the wheel, the bar, the keyboard's focus or to follow a row."""

    def __init__(self, name: str, row_height: float) -> None:
        self.name = name
        self.row_height = row_height
        self.first = 0  # the index of the top row in sight
        self._followed: tuple[int | None, int] | None = None  # the row, and the number of rows that had room

    def rows(self, canvas: Canvas, rect: FRect, count: int, follow: int | None = None) -> list[tuple[int, FRect]]:
        """Draw the scroll bar, and give each row in sight with its place."""
        room = max(1, int(rect.height / self.row_height + 0.01))
        if follow is not None and (follow, room) != self._followed:
            margin = min(2, (room - 1) // 2)
            self.first = min(max(self.first, follow + margin + 1 - room), follow - margin)
        self._followed = follow, room
        self.first = clamp(self.first, 0, count - room)
        if count > room:
            self._draw_bar(canvas, rect, count, room)
        width = rect.width - (14 if count > room else 0)
        return [
            (index, FRect(rect.left, rect.top + place * self.row_height, width, self.row_height))
            for place, index in enumerate(range(self.first, min(count, self.first + room)))
        ]

    def row(
        self, canvas: Canvas, rect: FRect, index: int, count: int, click: Callable[[], Request | None], chosen: bool
    ) -> None:
        """The background of a row that can be clicked. Up and Down move the focus through the whole list."""

        def arrow(key: str) -> Request | None:
            if key not in VERTICAL_STEPS:
                return None
            target = index + VERTICAL_STEPS[key]
            if not 0 <= target < count:
                return None
            canvas.controls.focus = self.name, target
            if not canvas.controls.find((self.name, target)):  # it is out of sight
                self.first += VERTICAL_STEPS[key]
            return HANDLED

        fill = canvas.theme.raised if chosen else None
        pressable(canvas, inset(rect, 0, 1), (self.name, index), click, fill, 8, arrow=arrow)

    def _draw_bar(self, canvas: Canvas, rect: FRect, count: int, room: int) -> None:
        track = FRect(rect.right - 12, rect.top, 12, rect.height)
        height = max(24, track.height * room / count)

        def scroll(notches: float) -> None:
            self.first += round(notches * clamp(room // 2, 1, 3))

        def drag(point: Point) -> None:
            share = (point[1] - track.top - height / 2) / max(track.height - height, 1)
            self.first = round(share * (count - room))

        canvas.controls.add(Hotspot((self.name, "wheel"), rect, scroll=scroll, focusable=False))
        canvas.controls.add(Hotspot((self.name, "bar"), track, drag=drag, focusable=False))
        top = track.top + (track.height - height) * self.first / (count - room)
        is_hovered = canvas.controls.is_hovered((self.name, "bar"))
        colour = mix(canvas.theme.line, canvas.theme.quiet, 1 if is_hovered else 0.3)
        canvas.box(FRect(track.left + 4, top, 5, height), colour, 2.5)


def _key_width(canvas: Canvas, action: Action, shows_key: bool) -> float:
    return canvas.measure(action.keys[0], TINY) + _KEY_GAP if shows_key and action.keys else 0


def _padding(canvas: Canvas) -> float:
    return 18 if canvas.is_tight else 22


def _sideways(change: Callable[[int], Request | None], key: str) -> Request | None:
    """Left and Right change a value by a step."""
    if key not in _SIDEWAYS:
        return None
    return change(_SIDEWAYS[key]) or HANDLED
