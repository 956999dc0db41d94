"""The operating system's window: its pixels, its scale, its events in points, and its clipboard."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import suppress

import pygame
from pygame import FRect, Rect, Surface
from pygame.event import Event

from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.keys import command_sign, guess_text, is_shortcut
from hintwise.game.ui.theme import BODY, DARK, Theme
from hintwise.levels import LevelError

USUAL_SIZE = 1280, 800
_SMALLEST_LAYOUT = 800, 600  # in points; a smaller window shows the same layout, scaled down
_SMALLEST_WINDOW = 480, 360
_REPEAT_DELAY, _REPEAT_INTERVAL = 220, 50  # of a held key, in milliseconds
_SCREENLESS_DRIVERS = "offscreen", "dummy", "evdev"
_NO_EVENT = Event(pygame.NOEVENT)
_FRAME = 8, 36  # left free on each side, for the window's border and its title bar


class Window:
    """A resizable window. Beyond the usual size everything grows with it, and stays sharp."""

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or SDL hides an input method's list of candidates
        _open_display()
        place = opening_place(USUAL_SIZE)
        self.native = pygame.Window(
            "Hintwise", size or place.size, place.topleft, resizable=True, allow_high_dpi=True, hidden=True
        )
        self.native.minimum_size = _SMALLEST_WINDOW
        self.native.set_icon(_icon())
        self.native.get_surface()  # this may make the window anew, which would flicker if it were in view
        self.native.show()
        self.is_fullscreen = False
        self._held: set[int] = set()
        pygame.key.set_repeat(_REPEAT_DELAY, _REPEAT_INTERVAL)
        self._has_text_input = False
        self._composition = ""  # what an input method has made of the keys so far, and has not yet handed over
        self._text_rect: Rect | None = None
        pygame.key.stop_text_input()

    def toggle_fullscreen(self) -> None:
        """Fill the screen at the desktop's own resolution, or go back to a window."""
        self.is_fullscreen = not self.is_fullscreen
        if self.is_fullscreen:
            self.native.set_fullscreen(desktop=True)
        else:
            self.native.set_windowed()

    def want_text(self, is_wanted: bool) -> None:
        """Turn text input on or off. While it is on, an input method or an accent pop-up may take the keys."""
        if is_wanted == self._has_text_input:
            return
        self._has_text_input = is_wanted
        self._composition = ""
        self._text_rect = None
        if is_wanted:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def show_composition(self, canvas: Canvas) -> None:
        """Draw an input method's unfinished text at the caret, and have its candidates open beside that."""
        place = canvas.controls.caret
        if place is None or not self._has_text_input:
            return
        if self._composition:
            width = canvas.measure(self._composition, BODY) + 12
            place = FRect(place.topleft, (max(width, place.width), max(2 * BODY, place.height))).clamp(canvas.bounds)
            canvas.box(place, canvas.theme.raised, 4)
            canvas.box(place, canvas.theme.player, 4, outline=1)
            canvas.text(self._composition, place.center, BODY, canvas.theme.text, align="center")
        text_rect = Rect([round(value * self.zoom) for value in place])
        if text_rect != self._text_rect:
            self._text_rect = text_rect
            pygame.key.set_text_input_rect(text_rect)

    def canvas(self, theme: Theme, controls: Controls) -> Canvas:
        """A canvas over the window's pixels."""
        surface = self.native.get_surface()
        return Canvas(surface, theme, self.zoom * surface.width / self.native.size[0], controls)

    def events(self) -> list[Event]:
        """The events since the last call. Positions are in points, and a key says whether it is a repeat."""
        events = [_back_as_escape(event) for event in pygame.event.get()]
        for event in events:
            for name in ("pos", "rel"):
                if isinstance(value := getattr(event, name, None), tuple):
                    setattr(event, name, (value[0] / self.zoom, value[1] / self.zoom))
            if event.type == pygame.KEYDOWN:
                event.__dict__["repeat"] = event.key in self._held
                self._held.add(event.key)
            elif event.type == pygame.KEYUP:
                self._held.discard(event.key)
        return list(self._with_text(list(self._outside_composition(events))))

    def _outside_composition(self, events: list[Event]) -> Iterator[Event]:
        """The events without the keys that are an input method's, such as the Enter that picks a candidate."""
        for event in events:
            if event.type == pygame.TEXTEDITING and self._has_text_input:
                self._composition = event.text
            elif event.type in (pygame.TEXTINPUT, pygame.WINDOWFOCUSLOST, pygame.MOUSEBUTTONDOWN):
                self._composition = ""
            if not (self._composition and event.type == pygame.KEYDOWN):
                yield event

    def _with_text(self, events: list[Event]) -> Iterator[Event]:
        """The events, where each key press is followed by its text, and a shortcut by none."""
        for before, event, after in zip([_NO_EVENT, *events], events, [*events[1:], _NO_EVENT], strict=False):
            if event.type == pygame.TEXTINPUT and before.type == pygame.KEYDOWN and is_shortcut(before):
                continue  # X11 types м for Ctrl+V on a Russian layout
            lacks_text = event.type == pygame.KEYDOWN and after.type != pygame.TEXTINPUT and not self._has_text_input
            if lacks_text and not is_shortcut(event):
                event.__dict__["unicode"] = command_sign(event)
                yield event
                # An earlier key of this frame may open a text field, and quick typing must not be lost.
                if text := guess_text(event):
                    yield Event(pygame.TEXTINPUT, text=text)
            else:
                yield event

    def show(self, title: str) -> None:
        """Put the finished frame on the screen."""
        if self.native.title != title:
            self.native.title = title
        with suppress(pygame.error):  # it was resized meanwhile, and the next frame is on its way
            self.native.flip()

    @property
    def zoom(self) -> float:
        """How many of the window's units make a point."""
        width, height = self.native.size
        grown = min(width / USUAL_SIZE[0], height / USUAL_SIZE[1])
        return min(max(grown, 1), width / _SMALLEST_LAYOUT[0], height / _SMALLEST_LAYOUT[1])


def copy_text(text: str) -> bool:
    """Put text on the clipboard, and say whether that worked."""
    try:
        pygame.scrap.put_text(text)
    except (pygame.error, ValueError):
        return False
    return True


def pasted_text() -> str:
    """The text on the clipboard, if any."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, ValueError):
        return ""


def _back_as_escape(event: Event) -> Event:
    """The mouse's back button is the Esc key."""
    if getattr(event, "button", None) != pygame.BUTTON_X1:
        return event
    kind = pygame.KEYDOWN if event.type == pygame.MOUSEBUTTONDOWN else pygame.KEYUP
    return Event(kind, key=pygame.K_ESCAPE, scancode=pygame.KSCAN_ESCAPE, mod=pygame.KMOD_NONE, unicode="")


def _open_display() -> None:
    with suppress(pygame.error):
        pygame.display.init()
        if pygame.display.get_driver() == "x11":  # X copies a finished picture faster than OpenGL passes it on
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        # With no screen, SDL falls back on a driver that shows nothing.
        if os.environ.get("SDL_VIDEODRIVER") or pygame.display.get_driver() not in _SCREENLESS_DRIVERS:
            return
    raise LevelError("there is no display to open the game on: `hintwise solve` works without one")


def _icon() -> Surface:
    canvas = Canvas(Surface((64, 64), pygame.SRCALPHA), DARK)
    canvas.box(FRect(2, 2, 60, 60), DARK.hint, 14)
    canvas.text("H", (32, 32), 44, DARK.on_colour, bold=True, align="center")
    return canvas.surface


def opening_place(wanted: tuple[int, int]) -> Rect:
    """A rectangle of the wanted size, or as near as fits, in the middle of the usable area."""
    room = usable_area().inflate(-2 * _FRAME[0], -2 * _FRAME[1])
    place = Rect(0, 0, min(wanted[0], room.width), min(wanted[1], room.height))
    place.center = room.center
    return place


def usable_area() -> Rect:
    """The main screen without its task bar, dock or menu bar, in the units that windows are measured in.

    pygame gives only the whole screen, and on Windows gives it in pixels, though windows are scaled. So ask SDL.
    """
    bounds = (ctypes.c_int * 4)()
    with suppress(OSError, AttributeError):  # a build of pygame may keep SDL to itself
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)  # already loaded
        sdl.SDL_GetDisplayUsableBounds(0, bounds)
    area = Rect(*bounds)
    return area if area.width else Rect((0, 0), pygame.display.get_desktop_sizes()[0])
