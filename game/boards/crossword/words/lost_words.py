"""A crossword whose word list has moved: its letters, and the question of where the list went."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from hintwise.game.boards.crossword.words import word_choice
from hintwise.game.boards.descriptor import LostFile, Painter
from hintwise.game.boards.screen.mode import side_panel
from hintwise.game.requests import Action, Browse, Go, OpenLevel, Play, Refuse, Replace, Request
from hintwise.game.storage.saves import Save
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.layout import cut_bottom, inset, rows
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT
from hintwise.game.ui.widgets import button, card
from hintwise.levels.crossword.level import CrosswordLevel

_NOTICE = "Its word list has moved"
_FIND = "Find the list…"


def lost_word_list(level: CrosswordLevel) -> LostFile | None:
    """What to do about a level whose file of words is no longer there. An empty list will do for a picture."""
    if level.lost_word_file is None:
        return None
    return LostFile(_NOTICE, level.changed(words=(), more_words=()), partial(LostWordsScene, level))


class LostWordsScene(Scene):
    """No game is open until there is a list to judge the words by, so going back leaves the save as it was."""

    def __init__(self, level: CrosswordLevel, save: Save | None, controls: Controls, draw_grid: Painter) -> None:
        self._level = level
        self._draw_grid = draw_grid
        self._save = save
        self._controls = controls

    def enter(self) -> None:
        self._controls.focus = _FIND

    def actions(self) -> Sequence[Action]:
        return [Action("back", lambda: Go.BACK, ("Esc",))]

    def dropped(self, path: Path) -> Request | None:
        if not word_choice.may_hold_words(path):
            return None
        return word_choice.with_file(self._level, self._level.moves, path)

    def perform(self, request: Play | Refuse | Replace) -> Request | None:
        if not isinstance(request, Replace):
            return None
        save = replace(self._save, level=request.level) if self._save else None
        return OpenLevel(request.level, save, keep=save is not None)

    def draw(self, canvas: Canvas, area: FRect) -> None:
        level, gap = self._level, canvas.gap
        bar, page = chrome.cut_title_row(canvas, area)
        panel, stage = side_panel(canvas, page)
        card(canvas, stage)
        self._draw_grid(canvas, inset(stage, 2 * gap))
        card(canvas, panel)
        buttons, words = cut_bottom(inset(panel, 16), 2 * BUTTON_HEIGHT + 8, gap)
        path = Path(str(level.lost_word_file))
        question = f"{path.name} is no longer in {path.parent}.\nYour letters are kept. Where did the list go?"
        canvas.paragraph(question, words, BODY, canvas.theme.text)
        find, english = rows(buttons, 2, 8)
        use_english = partial(word_choice.with_list, level, level.moves, "english")
        button(canvas, find, Action(_FIND, self._browse), "primary")
        button(canvas, english, Action("Use the English list", use_english))
        chrome.title_bar(canvas, bar, level.title or level.kind.title, _NOTICE, lambda: Go.BACK)

    def _browse(self) -> Browse:
        """Begin in the nearest folder that is still there."""
        folders = Path(str(self._level.lost_word_file)).parents
        return Browse("Where is the word list?", folder=next(filter(os.path.isdir, folders), None))
