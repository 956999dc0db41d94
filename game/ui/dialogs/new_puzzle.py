"""Custom: a new random puzzle of a chosen size."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import FRect

from hintwise.game.requests import Action, Compute, NewPuzzle, Request
from hintwise.game.tasks.task import task_of
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.dialogs.dialog import Dialog
from hintwise.game.ui.layout import clamp, columns, cut_bottom, cut_right, rows
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, SMALL
from hintwise.game.ui.widgets import button, stepper
from hintwise.levels import new
from hintwise.levels.level import DIFFICULTIES, Option

_DIFFICULTY = Option("difficulty", "How hard the puzzle is.", "", words={None: "any"})


class NewPuzzleDialog(Dialog):
    """A size, a difficulty and the puzzle's own options. They are remembered while the window is open."""

    def __init__(self, request: NewPuzzle, values: dict[str, object], controls: Controls) -> None:
        """`values` holds the options as they were last chosen, and is changed in place."""
        self._request = request
        self._values: dict[str, Any] = values
        self._controls = controls
        self._kind = kind = request.level_type.kind
        self._options = {option.name: option for option in (_DIFFICULTY, *kind.options)}
        self._choices: dict[str, Sequence[object]] = {"difficulty": (None, *DIFFICULTIES)}
        values.setdefault("difficulty", None)
        for option in kind.options:
            values.setdefault(option.name, option.default if option.first_in_dialog is None else option.first_in_dialog)
            choices = (False, True) if isinstance(option.default, bool) else option.choices
            choices = tuple(choice for choice in choices if choice != option.not_in_dialog)
            if len(choices) > 1:
                self._choices[option.name] = choices if option.default in choices else (option.default, *choices)
        self._largest = list(map(min, kind.largest, kind.largest_in_window))
        self._size = list(request.size if self._suits_first_choices(request.size) else kind.usual_size)

    def enter(self) -> None:
        self._controls.focus = "Start"

    def actions(self) -> Sequence[Action]:
        return [Action("start", self._start, ("N",)), *super().actions()]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        options = list(filter(self._applies, self._choices))
        # The dialog keeps its height, so that no row moves under the pointer when the style changes.
        count = 3 + len(self._choices)
        content = self.draw_frame(canvas, area, f"New puzzle: {self._kind.title.lower()}", 520, 44 * count + 52)
        last, content = cut_bottom(content, BUTTON_HEIGHT, 16)
        start, note = cut_right(last, 136, 16)
        presets, *lines = rows(content, count, 8)
        for place, size in zip(columns(presets, len(self._kind.sizes), 6), self._kind.sizes, strict=True):
            choose = Action("{}×{}".format(*size), partial(self._set_size, size))
            button(canvas, place, choose, "primary" if list(size) == self._size else "raised", size=SMALL)
        for axis, name in enumerate(("rows", "columns")):
            canvas.text(name.capitalize(), lines[axis].midleft, BODY, canvas.theme.text)
            stepper(canvas, cut_right(lines[axis], 280)[0], name, str(self._size[axis]), partial(self._resize, axis))
        meaning, pointer = "", self._controls.pointer
        for line, name in zip(lines[2:], options, strict=False):
            option = self._options[name]
            canvas.text(option.label or name.capitalize(), line.midleft, BODY, canvas.theme.text)
            stepper(canvas, cut_right(line, 280)[0], name, self._words(option), partial(self._cycle, name))
            if not option.is_list and (self._controls.focus == name or (pointer and line.collidepoint(pointer))):
                meaning = f"{option.help.partition(';')[0].rstrip('.')}."  # without how to type it
        canvas.paragraph(meaning, note, SMALL - 1, canvas.theme.quiet)
        button(canvas, start, Action("Start", self._start), "primary")

    def _applies(self, name: str) -> bool:
        """Whether the chosen style has this option."""
        return self._options[name].for_style in (None, self._values.get("style"))

    def _words(self, option: Option) -> str:
        value = self._values[option.name]
        if isinstance(value, bool):
            return "yes" if value else "no"
        return option.words.get(value, str(value).replace("-", " ") or "usual")

    def _suits_first_choices(self, size: Sequence[int]) -> bool:
        smallest = self._kind.smallest_first_size or self._kind.smallest
        largest = self._kind.largest_first_size or self._largest
        return all(smallest[axis] <= size[axis] <= largest[axis] for axis in (0, 1))

    def _set_size(self, size: Sequence[int]) -> None:
        """A first choice that cannot have this size, as a numbered tour cannot have 20×20, gives way to the default."""
        self._size = list(size)
        for option in self._kind.options:
            if self._values[option.name] == option.first_in_dialog and not self._suits_first_choices(size):
                self._values[option.name] = option.default

    def _resize(self, axis: int, step: int) -> None:
        self._size[axis] = clamp(self._size[axis] + step, self._kind.smallest[axis], self._largest[axis])
        self._set_size(self._size)

    def _cycle(self, name: str, step: int) -> None:
        choices, usual = self._choices[name], self._kind.usual_size_for(self._values)
        self._values[name] = choices[(choices.index(self._values[name]) + step) % len(choices)]
        if self._kind.usual_size_for(self._values) != usual:
            self._size = list(self._kind.usual_size_for(self._values))

    def _start(self) -> Request:
        request = self._request
        size = self._size[0], self._size[1]
        values = {name: value for name, value in self._values.items() if self._applies(name)}
        task = task_of(new, request.level_type.name(), size, **values)
        return Compute("Making a puzzle", task, request.then)
