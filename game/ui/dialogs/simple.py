"""Three small dialogs: a menu, a text field, and a progress message."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic

from pygame import FRect
from pygame.event import Event

from hintwise.game.requests import HANDLED, Action, Ask, Choose, CloseDialog, Compute, Notice, Request
from hintwise.game.tasks.task import Answer, Failure
from hintwise.game.tasks.worker import Worker
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.dialogs.dialog import Dialog
from hintwise.game.ui.keys import VERTICAL_STEPS, key_of
from hintwise.game.ui.layout import columns, cut_bottom, cut_right, cut_top, inset, rows
from hintwise.game.ui.text_area import TextArea
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, SMALL
from hintwise.game.ui.widgets import ScrollList, button, pressable
from hintwise.game.ui.window import pasted_text

_KEYBOARD = ("1234567890-", "qwertyuiop_", "asdfghjkl:'", "zxcvbnm,.?/")
_MAX_TEXT_LENGTH = 4000
_ROW_HEIGHT, _DETAIL_HEIGHT = 38, 17
_TICK_SECONDS = 0.25  # between redraws of a wait


class ChooseDialog(Dialog):
    """A menu, which scrolls if it must."""

    def __init__(self, request: Choose, controls: Controls) -> None:
        self._controls = controls
        self.request = request
        self._detail_lines = max((len(action.detail.splitlines()) for action in request.actions), default=0)
        self._list = ScrollList("choice", _ROW_HEIGHT + _DETAIL_HEIGHT * self._detail_lines)
        self._has_switches = any(action.on is not None for action in request.actions)

    def enter(self) -> None:
        """The focus begins on the first entry that works, or in one choice of several on the chosen one."""
        actions = self.request.actions
        is_one_choice = actions and actions[0].on is not None
        wanted = [action.on if is_one_choice else action.enabled for action in actions]
        self._focus_on(wanted.index(True) if any(wanted) else 0)
        if self.request.focus:
            self._controls.focus = self.request.focus

    def actions(self) -> Sequence[Action]:
        offered = *self.request.buttons, *self.request.actions
        return [*super().actions(), *(replace(each, run=partial(self._choose, each)) for each in offered if each.keys)]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        actions, text, buttons = self.request.actions, self.request.text, self.request.buttons
        width: float = 560 if self._detail_lines else 340
        above = below = 0.0
        if text:
            width = min(720, area.width - 48)
            above = min(len(canvas.wrap(text, width, SMALL)) * SMALL * LINE_SPACING + 8, area.height / 2)
        if buttons:
            below = BUTTON_HEIGHT + 12
        height = above + (self.request.rows or len(actions)) * self._list.row_height + below
        head, content = cut_top(self.draw_frame(canvas, area, self.request.title, width, height), above)
        foot, content = cut_bottom(content, below)
        canvas.paragraph(text, head, SMALL, canvas.theme.text)
        for place, action in zip(columns(cut_top(foot, 12)[1], len(buttons), 8), buttons, strict=True):
            button(canvas, place, replace(action, run=partial(self._choose, action)), size=SMALL)
        for index, rect in self._list.rows(canvas, content.inflate(16, 0), len(actions), follow=self._followed):
            choose, arrow = partial(self._choose, actions[index]), partial(self._step, index)
            pressable(canvas, inset(rect, 0, 2), ("choice", index), choose, None, 8, arrow=arrow)
            self._draw_entry(canvas, rect, actions[index])

    def _step(self, index: int, key: str) -> Request | None:
        """Up and Down go round, so the last entry is one press from the first."""
        if key not in VERTICAL_STEPS:
            return None
        self._focus_on((index + VERTICAL_STEPS[key]) % len(self.request.actions))
        return HANDLED

    def _focus_on(self, index: int) -> None:
        self._followed = index
        self._controls.focus = "choice", index

    def _draw_entry(self, canvas: Canvas, rect: FRect, action: Action) -> None:
        theme, details = canvas.theme, action.detail.splitlines()
        indent = 38 if self._has_switches else 12
        left, middle = rect.left + indent, rect.centery - len(details) * _DETAIL_HEIGHT / 2
        if action.on:
            canvas.text("✓", (rect.left + 19, middle), BODY, theme.done, bold=True, align="center")
        elif action.on is not None:
            canvas.disc((rect.left + 19, middle), 5, theme.quiet, outline=1)
        key = action.keys[0] if action.keys else ""
        key_width = canvas.text(key, (rect.right - 12, middle), SMALL, theme.quiet, align="right")
        width = rect.right - 20 - key_width - left
        canvas.text(action.label, (left, middle), BODY, theme.text if action.enabled else theme.quiet, width=width)
        for number, line in enumerate(details, 1):
            canvas.text(line, (left, middle + 2 + number * _DETAIL_HEIGHT), SMALL - 1, theme.quiet, width=width)

    def _choose(self, action: Action) -> Request | None:
        if not action.enabled:
            return None
        return CloseDialog(action.run())


class AskDialog(Dialog):
    """A line of text, from the keyboard or from keys on the screen."""

    is_menu = False

    def __init__(self, request: Ask) -> None:
        self.request = request
        self._field = TextArea(request.text, longest=_MAX_TEXT_LENGTH)
        self._error = ""
        self._shows_keys = self._capitals = False

    def wants_text(self) -> bool:
        return True

    def respond(self, event: Event) -> Request | None:
        key = key_of(event)
        if key == "Enter":
            return self._done()
        if key == "Ctrl+V":
            self._field.type(" ".join(pasted_text().split()))
        elif key in ("Up", "Down") or not self._field.respond(event):
            return None
        return HANDLED

    def draw(self, canvas: Canvas, area: FRect) -> None:
        theme = canvas.theme
        content = self.draw_frame(canvas, area, self.request.title, 520, 340 if self._shows_keys else 132)
        field, rest = cut_top(content, 44, 4)
        error, rest = cut_top(rest, 40)
        buttons, keyboard = cut_bottom(rest, BUTTON_HEIGHT, 12)
        canvas.box(field, theme.well, 10)
        canvas.box(field, theme.error if self._error else theme.player, 10, outline=2)
        line = inset(field, 12, 4)
        before, after = self._field.text[: self._field.caret][-100:], self._field.text[self._field.caret :]
        caret = line.left + min(canvas.measure(before, BODY), line.width - 2)
        canvas.controls.caret = FRect(caret, line.top, 2, line.height)
        with canvas.clipped(line):
            canvas.text(before, (caret, line.centery), BODY, theme.text, align="right")
            canvas.text(after, (caret, line.centery), BODY, theme.text)
            canvas.box(FRect(caret, line.top + 7, 2, line.height - 14), theme.player)
        canvas.paragraph(self._error, error, SMALL - 1, theme.error)
        button(canvas, cut_right(buttons, 112)[0], Action("Done", self._done), "primary")
        toggle = Action("Keyboard", lambda: setattr(self, "_shows_keys", not self._shows_keys), on=self._shows_keys)
        button(canvas, FRect(buttons.topleft, (128, BUTTON_HEIGHT)), toggle)
        if self._shows_keys:
            self._draw_keyboard(canvas, keyboard)

    def _draw_keyboard(self, canvas: Canvas, area: FRect) -> None:
        lines = [line.upper() if self._capitals else line for line in _KEYBOARD]
        keys = [[Action(letter, partial(self._field.type, letter)) for letter in line] for line in lines]
        capitals = Action("Capitals", lambda: setattr(self, "_capitals", not self._capitals), on=self._capitals)
        erase = Action("Erase", lambda: self._field.replace(self._field.caret - 1, self._field.caret))
        keys.append([capitals, Action("Space", partial(self._field.type, " ")), erase])
        for row, actions in zip(rows(area, len(keys), 6), keys, strict=True):
            for place, action in zip(columns(row, len(actions), 6), actions, strict=True):
                button(canvas, place, action, focusable=False)

    def _done(self) -> Request:
        try:
            request = self.request.then(self._field.text.strip())
        except ValueError as error:
            self._error = str(error)
            return HANDLED
        return CloseDialog(request)


class WaitDialog(Dialog, Generic[Answer]):
    """Runs a task. It comes into view only if the task takes long enough to be noticed."""

    def __init__(self, request: Compute[Answer], worker: Worker, perform: Callable[[Request | None], None]) -> None:
        self.request = request
        self._worker = worker
        self._perform = perform  # the task ends between events, so there is no one to return a request to
        self._answers: list[Answer] = []
        self._seconds = 0.0

    def enter(self) -> None:
        self._worker.submit("wait", self.request.task, self._answers.append, self._on_end, urgent=True)

    def leave(self) -> None:
        self._worker.cancel("wait")

    def update(self, seconds: float) -> bool:
        ticks = self._seconds // _TICK_SECONDS
        self._seconds += seconds
        return self._seconds // _TICK_SECONDS != ticks

    def draw(self, canvas: Canvas, area: FRect) -> None:
        if self._seconds < _TICK_SECONDS:
            canvas.controls.cover()
            return
        content = self.draw_frame(canvas, area, self.request.label.rstrip("…") + "…", 360, BUTTON_HEIGHT)
        stop, rest = cut_right(content, 96, 8)
        progress = self._worker.progress
        words = progress.label if progress else f"{self._seconds:.0f} s so far"
        canvas.text(words, rest.midleft, SMALL, canvas.theme.quiet, width=rest.width)
        button(canvas, stop, Action("Stop", CloseDialog))

    def _on_end(self, failure: Failure | None) -> None:
        self._perform(CloseDialog())
        if failure:  # the worker has reported it
            return
        if not self._answers:
            self._perform(Notice("That gave no result."))
            return
        try:
            self._perform(self.request.then(self._answers[-1]))
        except ValueError as error:
            self._perform(Notice(str(error)))
