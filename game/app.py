"""The frame loop: it hands events to the scene, carries out requests, and draws only when something has changed."""

import gc
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from time import perf_counter, sleep

import pygame
from pygame.event import Event

from hintwise.game import requests
from hintwise.game.boards.preview import PreviewDialog
from hintwise.game.menu import Menu
from hintwise.game.navigator import Navigator
from hintwise.game.requests import HANDLED, Action, Go, Notice, Request
from hintwise.game.storage.disk import Disk, data_folder
from hintwise.game.storage.profile import Profile
from hintwise.game.tasks.background_builder import BackgroundBuilder
from hintwise.game.tasks.task import Failure
from hintwise.game.tasks.worker import Worker
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.dialogs.browse import folder_menu
from hintwise.game.ui.dialogs.dialog import Dialog
from hintwise.game.ui.dialogs.new_puzzle import NewPuzzleDialog
from hintwise.game.ui.dialogs.simple import AskDialog, ChooseDialog, WaitDialog
from hintwise.game.ui.keys import key_of
from hintwise.game.ui.layout import cut_bottom, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.panels.notices import Notices
from hintwise.game.ui.panels.strip import cut_strip, draw_caption
from hintwise.game.ui.scene import Scene, Screen
from hintwise.game.ui.theme import DARK, LIGHT, lit_by
from hintwise.game.ui.window import Window
from hintwise.levels import LevelError
from hintwise.levels.level import AnyLevel

FRAME_SECONDS = 1 / 60
_IDLE_FRAMES = 12  # with nothing moving and no answer due, the loop sleeps this many frames, or until an event
_UNFOCUSED_SECONDS = 0.1  # in the background it looks for events only this often
_MAX_FRAME_SECONDS = 0.25
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
_INPUT = (*_MOUSE, pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.DROPFILE)


def run(first: Request | None = None) -> None:
    """Open the game, perform the first request if there is one, and return when the window is closed."""
    app = App()
    try:
        if first:
            app.perform(first)
        app.builder.make_dailies()
        gc.freeze()  # or a full collection would walk every module's objects, and drop a frame
        last = perf_counter()
        while app.is_open:
            now = perf_counter()
            is_animating = app.frame(min(now - last, _MAX_FRAME_SECONDS))
            last = now
            if is_animating:
                _sleep_until_event(now, FRAME_SECONDS, 1)
            else:
                _sleep_until_event(now, FRAME_SECONDS if app.has_focus else _UNFOCUSED_SECONDS, _IDLE_FRAMES)
    finally:
        app.close()


def _sleep_until_event(since: float, interval: float, most: int) -> None:
    """Sleep for some intervals, or until an event. pygame's own `event.wait` would wake every millisecond."""
    for number in range(1, most + 1):
        sleep(max(0, since + number * interval - perf_counter()))
        if pygame.event.peek():
            return


class App:
    """Owns the window, the worker and the data folder, and runs the frames."""

    def __init__(self, size: tuple[int, int] | None = None, folder: Path | None = None) -> None:
        self.window = Window(size)
        self.controls = Controls()
        self.disk = Disk(folder or data_folder())
        self.profile = Profile(self.disk)
        self.worker = Worker(self._report)
        self.worker.open()
        self.builder = BackgroundBuilder(self.worker)
        self.builder.warm_up()
        self.navigator = Navigator(self.disk, self.profile, self.worker, self.builder, self.controls)
        self.is_open = True
        self._notices = Notices()
        self.has_focus = True  # the window has the keyboard
        self._new_puzzle_options: dict[type[AnyLevel], dict[str, object]] = {}  # what was last chosen
        self._drawn: Screen | None = None  # the top screen as last drawn; None once that picture is out of date
        self._key_ran_action = False

    @property
    def scene(self) -> Scene:
        """The scene in view."""
        return self.navigator.scene

    @property
    def dialog(self) -> Dialog | None:
        """The dialog over it."""
        return self.navigator.dialog

    @property
    def notice(self) -> str:
        """The text of the notices on show."""
        return self._notices.text

    def frame(self, seconds: float) -> bool:
        """Handle events, update and draw once. Says whether the next frame is wanted at once."""
        has_changed = False
        for event in self.window.events():
            has_changed = True
            self._handle(event)
        has_changed |= self.worker.poll()
        has_changed |= self.builder.poll()
        while self.disk.messages:
            self.perform(Notice(self.disk.messages.popleft(), is_failure=True))
        self.navigator.follow_level()
        has_changed |= self._notices.update(seconds)
        if self.dialog:
            has_changed |= self.dialog.update(seconds)
        else:
            has_changed |= self.scene.run_clock(seconds, self.has_focus)
        has_changed |= self.scene.update(seconds)
        self.window.want_text(self._top.wants_text())
        if has_changed or self._is_stale:
            self._draw()
            self.window.show(self.navigator.window_title())
        return has_changed or not self.worker.is_idle or self.scene.is_running()

    def close(self) -> None:
        """Save, and end every process."""
        self.navigator.close()
        self.worker.close()
        self.builder.close()
        if not self.disk.close():
            print(f"hintwise: the last changes could not be saved in {self.disk.folder}", file=sys.stderr)
        self.window.native.destroy()

    # Requests

    def perform(self, request: Request | None) -> None:
        """Carry out a request, and any that follow from it. Raises LevelError."""
        while request is not None:
            self._drawn = None
            top = self._top
            request = self._carry_out(request)
            if self._top is not top:
                self._notices.withdraw_offer()

    def _carry_out(self, request: Request) -> Request | None:
        """Do what one request asks, and return the request that follows from it."""
        show_dialog = self.navigator.show_dialog
        match request:
            case requests.Play() | requests.Refuse() | requests.Replace():
                return self.scene.perform(request)
            case Notice():
                self._notices.add(request)
            case requests.Ask():
                show_dialog(AskDialog(request))
            case requests.Choose():
                actions = self.scene.with_working_keys(request.actions)
                show_dialog(ChooseDialog(replace(request, actions=actions), self.controls))
            case requests.Preview():
                show_dialog(PreviewDialog(request, self.controls))
            case requests.Browse():
                return folder_menu(request, request.folder or Path.cwd())
            case requests.Compute():
                show_dialog(WaitDialog(request, self.worker, self.perform))
            case requests.NewPuzzle():
                options = self._new_puzzle_options.setdefault(request.level_type, {})
                show_dialog(NewPuzzleDialog(request, options, self.controls))
            case requests.CloseDialog(then):
                show_dialog(None)
                return then
            case Go.MENU:
                return self._menu().request()
            case Go.HELP:
                return self._menu().help()
            case Go.FULLSCREEN:
                self.window.toggle_fullscreen()
            case Go.QUIT:
                self.is_open = False
            case _:
                return self.navigator.perform(request)
        return None

    def _report(self, failure: Failure) -> None:
        self.perform(Notice(failure.message, is_failure=True))
        self.disk.log(f"{failure.message}\n{failure.traceback}")

    def _menu(self) -> Menu:
        return Menu(self.profile, self.scene, self.navigator.game, self.window.is_fullscreen)

    def _actions(self) -> Sequence[Action]:
        """Every key's action at this moment."""
        if self.dialog:
            return self.dialog.actions()
        return [*self.scene.actions(), *self._menu().actions()]

    # Events

    @property
    def _top(self) -> Screen:
        return self.dialog or self.scene

    @property
    def _is_stale(self) -> bool:
        """Whether what is drawn, and so what can be clicked, is out of date."""
        return self._drawn is not self._top

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self.has_focus = event.type == pygame.WINDOWFOCUSGAINED
        elif event.type == pygame.WINDOWLEAVE:
            self.controls.pointer = None
        elif event.type == pygame.WINDOWSIZECHANGED:
            self._drawn = None
        elif event.type in _INPUT:
            if self._is_stale:  # an earlier event of this frame may have changed the game, even its level
                self.navigator.follow_level()
                self.scene.update(0)
                if event.type not in (pygame.MOUSEMOTION, pygame.KEYUP, pygame.TEXTINPUT):
                    self._draw()  # for the hotspots, which only a press needs
            try:
                self.perform(self._request_for(event))
            except LevelError as error:
                self.perform(Notice(str(error)))

    def _request_for(self, event: Event) -> Request | None:
        if event.type == pygame.DROPFILE:
            return requests.OpenFile(Path(event.file))
        if event.type in _MOUSE:
            return self.controls.point(event) or self._top.respond(event)
        key_ran_action = self._key_ran_action
        self._key_ran_action = False
        if event.type != pygame.TEXTINPUT:
            return self._request_for_key(event)
        # The text of a key that did something else, such as open this dialog, is not typed as well.
        return None if key_ran_action else self._top.respond(event)

    def _request_for_key(self, event: Event) -> Request | None:
        """Offer a key to the focused control, the screen and the actions, in that order."""
        top, key = self._top, key_of(event)
        if key in ("Enter", "Esc") and event.repeat:
            return None
        if self.controls.find(self.controls.focus):
            if key == "Esc" and not top.is_menu:
                self.controls.focus = None
                return HANDLED
            if request := self.controls.navigate(event):
                return request
        if request := top.respond(event):
            return request
        for action in self._actions():
            if key in action.keys:
                self._key_ran_action = True
                if not action.enabled or (event.repeat and not action.repeats):
                    return None
                return action.run() or HANDLED
        if top.is_menu or key.endswith("Tab"):
            return self.controls.navigate(event)
        return None

    # Drawing

    def _draw(self) -> None:
        theme = LIGHT if self.profile.settings.theme == "light" else DARK
        if self.scene.light:
            theme = lit_by(self.scene.light, theme)
        canvas = self.window.canvas(theme, self.controls)
        self.controls.begin_frame()
        chrome.draw_backdrop(canvas)
        margin = 12 if canvas.is_tight else 20
        _, area = cut_bottom(inset(canvas.bounds, margin, 0), 12)
        strip, _ = cut_strip(canvas, area)
        self.scene.draw(canvas, area)
        if not self.notice:
            draw_caption(canvas, strip, self.scene.caption)
        if self.dialog:
            self.dialog.draw(canvas, area)
        strip = self.scene.notice_room or strip
        if self._top.is_menu:  # it has no strip, so a notice keeps to the window's edge
            strip, _ = cut_bottom(area, 24)
        self._notices.draw(canvas, strip)
        self.window.show_composition(canvas)
        self._drawn = self._top
