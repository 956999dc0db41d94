"""Plays the real app through posted events, as a person would, with no screen and on a clock of its own."""

import time
from contextlib import contextmanager

import pygame

from hintwise.game.app import App
from hintwise.game.ui.keys import _NAMED

FRAME = 1 / 60
_CODES = {name: code for code, name in reversed(_NAMED.items())}


def key_events(name):
    """The events of pressing and releasing a key, named as the help page names it."""
    *modifiers, key = ["+"] if name == "+" else name.split("+")
    mod = pygame.KMOD_LCTRL * ("Ctrl" in modifiers) | pygame.KMOD_LSHIFT * ("Shift" in modifiers)
    text = "" if "Ctrl" in modifiers else " " if key == "Space" else key.lower() * (len(key) == 1)
    code = _CODES.get(key) or ord(key.lower())
    press = {"key": code, "mod": mod, "unicode": text, "scancode": 0}
    typed = [pygame.Event(pygame.TEXTINPUT, text=text)] if text else []
    return [pygame.Event(pygame.KEYDOWN, press), *typed, pygame.Event(pygame.KEYUP, press)]


class Driver:
    """Use as `with Driver(folder, level) as game:`, or through the `play` fixture."""

    def __init__(self, folder, level=None, size=(1280, 800), style="fewest"):
        """A `style` of hints is set as by a player who has been here before. None leaves the settings alone."""
        self.app = App(size, folder)
        self._is_holding = False
        self.app.profile.change_settings(sound=False)
        if style:
            self.app.profile.change_settings(hint_style=style)
            self.app.scene.enter()
        pygame.event.clear()
        if level is not None:
            self.app.navigator.play(level)
        self.frame()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.close()

    @property
    def session(self):
        return self.app.navigator.game.session

    @property
    def board(self):
        return self.app.navigator.game.board

    @property
    def moves(self):
        return self.session.state.moves

    def frame(self, seconds=FRAME):
        self.app.frame(seconds)

    def post(self, *events):
        for event in events:
            pygame.event.post(event)
        if not self._is_holding:
            self.frame()

    @contextmanager
    def in_one_frame(self):
        """All that is done inside arrives together, as it does from quick hands or after a slow frame."""
        self._is_holding = True
        yield
        self._is_holding = False
        self.frame()

    def press(self, *names):
        """press("H", "Ctrl+Z", "Left")"""
        for name in names:
            self.post(*key_events(name))

    def type(self, text):
        for letter in text:
            down, _, up = key_events("Space" if letter == " " else letter)
            self.post(down, pygame.Event(pygame.TEXTINPUT, text=letter), up)

    def hover(self, point, held=False):
        self.post(pygame.Event(pygame.MOUSEMOTION, pos=self.pixel(point), rel=(0, 0), buttons=(held, 0, 0)))

    def click(self, target, button=1):
        """Click a point, or the control of this name: a button's name is its label."""
        self.drag([self.place(target)], button)

    def drag(self, points, button=1):
        self.hover(points[0])
        self.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.pixel(points[0]), button=button))
        for point in points[1:]:
            self.hover(point, held=True)
        self.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=self.pixel(points[-1]), button=button))

    def scroll(self, point, notches):
        """Turn the wheel away from you by this many notches."""
        self.hover(point)
        self.post(pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0, precise_y=notches, flipped=False))

    def choose(self, label):
        """Click an entry of the open menu."""
        index = self.entries.index(label)
        while not self.app.controls.find(("choice", index)):
            self.scroll(self.place("dialog"), -1)
        self.click(("choice", index))

    def menu(self, label):
        """Open the menu with the mouse, and click an entry, in whichever group it is."""
        self.click("menu")
        for group in ("Puzzle…", "Tools…", "Settings…"):
            if label not in self.entries and group in self.entries:
                self.choose(group)
                if label not in self.entries:
                    self.choose("Back")
        self.choose(label)

    @property
    def entries(self):
        """The labels in the open menu."""
        return [action.label for action in self.app.dialog.request.actions]

    def drop(self, path):
        self.post(pygame.Event(pygame.DROPFILE, file=str(path)))

    def resize(self, size):
        self.app.window.native.size = size
        self.post(pygame.Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1]))

    def place(self, target):
        if spot := self.app.controls.find(target):
            return spot.rect.center
        names = [spot.name for spot in self.app.controls.hotspots]
        assert isinstance(target[0], int | float), f"no control {target!r} among {names}"
        return target

    def pixel(self, point):
        return tuple(round(value * self.app.window.zoom) for value in point)

    def wait(self, seconds):
        """Let game time pass, at once."""
        for _ in range(round(seconds / 0.05)):
            self.frame(0.05)

    def until(self, condition, seconds=FRAME):
        """Run frames of this much game time until something holds."""
        deadline = time.monotonic() + 180
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            self.frame(seconds)
            if not (self.app.worker.is_idle and self.app.builder.is_idle):
                time.sleep(0.002)

    def settle(self):
        """Wait until the worker has answered everything, and the kernels and tables are built."""
        self.frame()
        self.until(lambda: self.app.worker.is_idle and self.app.builder.is_idle)
        self.frame()

    def surface(self):
        self.post(pygame.Event(pygame.WINDOWEXPOSED))
        return self.app.window.native.get_surface().copy()

    def screenshot(self, path):
        pygame.image.save(self.surface(), path)
