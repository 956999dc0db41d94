"""The places on the screen that respond to the pointer and the keyboard.

A widget adds its hotspot as it is drawn, so what can be pressed is always what was last seen.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.requests import HANDLED, Request
from hintwise.game.ui.keys import ARROWS, is_click, is_release, key_of
from hintwise.game.ui.layout import Point


@dataclass(frozen=True)
class Hotspot:
    """A rectangle that responds to input, and the functions that handle it."""

    name: Hashable  # the same from frame to frame
    rect: FRect
    click: Callable[[], Request | None] | None = None
    drag: Callable[[Point], Request | None] | None = None  # from the press until the release
    scroll: Callable[[float], None] | None = None  # by notches, downwards
    arrow: Callable[[str], Request | None] | None = None  # while it has the focus; None leaves the key
    focusable: bool = True


class Controls:
    """The hotspots of the last frame, and which is pressed and which has the focus."""

    def __init__(self) -> None:
        self.hotspots: list[Hotspot] = []
        self.pointer: Point | None = None
        self.focus: Hashable = None
        self.pressed: Hashable = None
        self.caret: FRect | None = None  # where typed text goes
        self._hovered: Hashable = None

    def begin_frame(self) -> None:
        """Forget the last frame's hotspots."""
        self._hovered = self._pressable_under_pointer()
        self.cover()

    def cover(self) -> None:
        """Put what was drawn so far out of reach: a dialog lies over it."""
        self.hotspots = []
        self.caret = None

    def add(self, hotspot: Hotspot) -> None:
        """Add a hotspot, on top of those before it."""
        self.hotspots.append(hotspot)

    def is_hovered(self, name: Hashable) -> bool:
        """Whether the pointer is over this hotspot."""
        return name == self._hovered

    def find(self, name: Hashable) -> Hotspot | None:
        """The hotspot of this name, if it was drawn."""
        return next((spot for spot in self.hotspots if spot.name == name), None)

    def point(self, event: Event) -> Request | None:
        """Handle a mouse event. None means that no hotspot took it."""
        self.pointer = getattr(event, "pos", self.pointer)
        scrolls = [spot.scroll for spot in self._under_pointer() if spot.scroll]
        if event.type == pygame.MOUSEWHEEL and scrolls:
            scrolls[0](-event.y)
            return HANDLED
        if is_click(event):
            self.focus = None
            self.pressed = self._pressable_under_pointer()
        if self.pressed is None or not hasattr(event, "pos"):
            return None
        spot = self.find(self.pressed)
        if is_release(event):
            self.pressed = None
            if spot and spot.click and spot.rect.collidepoint(event.pos):
                return spot.click() or HANDLED
        elif spot and spot.drag:
            return spot.drag(event.pos) or HANDLED
        return HANDLED

    def navigate(self, event: Event) -> Request | None:
        """Handle Tab, Enter and the arrows. None means that the key was not used."""
        key = key_of(event)
        spots = [spot for spot in self.hotspots if spot.focusable]
        focused = self.find(self.focus)
        if not spots or key not in ("Tab", "Shift+Tab", "Enter", *ARROWS):
            return None
        if focused not in spots:
            self.focus = spots[-1 if key == "Shift+Tab" else 0].name
        elif key == "Enter":
            if focused.click and (request := focused.click()):
                return request
        elif key in ARROWS:
            if focused.arrow and (request := focused.arrow(key)):
                return request
            self.focus = _neighbour(focused, spots, ARROWS[key]).name
        else:
            step = 1 if key == "Tab" else -1
            self.focus = spots[(spots.index(focused) + step) % len(spots)].name
        return HANDLED

    def _under_pointer(self) -> list[Hotspot]:
        """The hotspots under the pointer, the topmost first."""
        return [spot for spot in reversed(self.hotspots) if self.pointer and spot.rect.collidepoint(self.pointer)]

    def _pressable_under_pointer(self) -> Hashable:
        """The name of the hotspot that a click would press, or None."""
        return next((spot.name for spot in self._under_pointer() if spot.click or spot.drag), None)


def _neighbour(start: Hotspot, spots: list[Hotspot], step: tuple[int, int]) -> Hotspot:
    """The nearest hotspot in a direction, with those straight ahead preferred."""

    def distance(spot: Hotspot) -> float:
        near, far = start.rect, spot.rect
        across = max(far.left - near.right, near.left - far.right, 0)
        down = max(far.top - near.bottom, near.top - far.bottom, 0)
        ahead, aside = (down, across) if step[0] else (across, down)
        tie_break = (abs(far.centerx - near.centerx) + abs(far.centery - near.centery)) / 100
        return ahead + 4 * aside + tie_break

    def is_ahead(spot: Hotspot) -> bool:
        down, across = spot.rect.centery - start.rect.centery, spot.rect.centerx - start.rect.centerx
        return down * step[0] > start.rect.height / 2 or across * step[1] > start.rect.width / 2

    return min(filter(is_ahead, spots), key=distance, default=start)
