"""Picking a file, for those who would rather not drag one."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from hintwise.game.requests import Action, Ask, Browse, OpenFile, Request
from hintwise.game.storage.own_levels import typed_path
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.dialogs.dialog import Dialog
from hintwise.game.ui.layout import columns, cut_bottom, cut_top, inset
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, SMALL
from hintwise.game.ui.widgets import ScrollList, button


class BrowseDialog(Dialog):
    """The folders and files of one folder."""

    def __init__(self, request: Browse, controls: Controls) -> None:
        self._controls = controls
        self._request = request

    def enter(self) -> None:
        self._open(self._request.folder or Path.cwd())

    def draw(self, canvas: Canvas, area: FRect) -> None:
        theme = canvas.theme
        place, rest = cut_top(self.draw_frame(canvas, area, self._request.title, 560, 480), 20, 8)
        buttons, rest = cut_bottom(rest, BUTTON_HEIGHT, 12)
        canvas.text(self._heading, place.midleft, SMALL, theme.quiet, width=place.width)
        for index, rect in self._list.rows(canvas, rest.inflate(16, 0), len(self._entries)):
            is_file, name = self._entries[index]
            self._list.row(canvas, rect, index, len(self._entries), partial(self._open, self._folder / name), False)
            label, words = name if is_file else f"{name}/", inset(rect, 12, 0)
            canvas.text(label, words.midleft, BODY - 1, theme.text, bold=not is_file, width=words.width)
        actions = [
            Action("Up", partial(self._open, self._folder.parent)),
            Action("Home folder", partial(self._open, Path.home())),
            Action("Type a path", lambda: Ask("Path", self._typed, self._prefix)),
        ]
        for rect, action in zip(columns(buttons, 3, 8), actions, strict=True):
            button(canvas, rect, action)

    @property
    def _prefix(self) -> str:
        """The text that a typed path starts out with."""
        return f"{str(self._folder).rstrip(os.sep)}{os.sep}"

    def _typed(self, text: str) -> Request | None:
        """Open a typed path. A whole one may be typed or pasted after the prefix, without erasing that first."""
        path = typed_path(self._folder, text.removeprefix(self._prefix))
        if not os.path.exists(path):  # noqa: PTH110  (never raises)
            raise ValueError(f"There is no such file or folder: {path}")
        if os.path.isdir(path):  # noqa: PTH112  (never raises)
            return replace(self._request, folder=path)
        return OpenFile(path)

    def _open(self, path: Path) -> Request | None:
        if os.path.isfile(path):  # noqa: PTH113  (never raises)
            return OpenFile(path)
        self._folder = path
        self._heading = str(path)
        self._list = ScrollList("file", 32)
        try:
            entries = [(not entry.is_dir(), entry.name) for entry in os.scandir(path) if self._is_listed(entry)]
        except OSError as error:
            entries = []
            self._heading = f"{path} cannot be read: {(error.strerror or '').lower()}"
        self._entries = sorted(entries, key=lambda entry: (entry[0], entry[1].casefold()))  # folders come first
        self._controls.focus = "file", 0
        return None

    def _is_listed(self, entry: os.DirEntry[str]) -> bool:
        if entry.name.startswith("."):
            return False
        suffixes = self._request.suffixes
        return entry.is_dir() or not suffixes or entry.name.lower().endswith(suffixes)
