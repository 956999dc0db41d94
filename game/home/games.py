"""The full list of games in progress, or of finished ones."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from hintwise.game.home.save_cards import MIN_CARD_WIDTH, SaveCards
from hintwise.game.requests import HANDLED, Action, Go, Request
from hintwise.game.storage.save_list import SaveList
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.keys import ARROWS
from hintwise.game.ui.layout import clamp, columns, cut_right, cut_top
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY
from hintwise.game.ui.widgets import ScrollList, button
from hintwise.solvers.answers import plural


class GamesScene(Scene):
    """A grid of cards that scrolls, with the game that was last played first."""

    def __init__(self, saves: SaveList, controls: Controls) -> None:
        self._saves = saves
        self._title = "Finished games" if saves.solved else "Games in progress"
        self._cards = SaveCards(saves, controls)
        self._rows = ScrollList("games", row_height=1)
        self._across = self._down = 1  # the cards in view

    def enter(self) -> None:
        self._saves.refresh()
        self._cards.focus(0)

    def help(self) -> tuple[str, str]:
        return self._title, (
            "Every game that you begin is kept until you delete it. Once it is solved, it is under Finished. "
            "A deleted game can be brought back for as long as the window is open."
        )

    def actions(self) -> Sequence[Action]:
        page, count = self._across * self._down, len(self._saves)
        jumps = {"previous page": ("PageUp", -page), "next page": ("PageDown", page)}
        jumps |= {"newest": ("Home", -count), "oldest": ("End", count)}
        return [
            *self._cards.actions(),
            Action("back", lambda: Go.HOME, ("Esc",)),
            *(
                Action(label, partial(self._move, step), (key,), enabled=count > page, repeats=True)
                for label, (key, step) in jumps.items()
            ),
        ]

    def update(self, seconds: float) -> bool:
        return self._cards.update()

    def draw(self, canvas: Canvas, area: FRect) -> None:
        gap, count = canvas.gap, len(self._saves)
        bar, page = chrome.cut_title_row(canvas, area)
        self._across = max(1, int(page.width / MIN_CARD_WIDTH))
        self._down = max(1, int(page.height / (gap + (76 if canvas.is_tight else 96))))
        self._rows.row_height = page.height / self._down
        focused = self._cards.focused
        follow = None if focused is None else focused // self._across
        for row, rect in self._rows.rows(canvas, page, math.ceil(count / self._across), follow):
            places = columns(cut_top(rect, rect.height - gap)[0], self._across, gap)
            for index, place in zip(range(row * self._across, count), places, strict=False):
                self._cards.draw(canvas, place, index, partial(self._arrow, index))
        if not count:
            words = "No game is finished yet." if self._saves.solved else "No game is in progress."
            canvas.text(words, page.center, BODY, canvas.theme.quiet, align="center")
        _, undo = self._cards.actions()
        if undo.enabled:
            place, bar = cut_right(bar, 136, 16)
            button(canvas, place, undo, "plain")
        chrome.title_bar(canvas, bar, self._title, plural(count, "game"), lambda: Go.HOME)

    def _arrow(self, index: int, key: str) -> Request | None:
        """Move through the whole grid, and not only the cards in view. Up from the top row leaves it."""
        down, across = ARROWS[key]
        if down < 0 and index < self._across:
            return None
        self._move(down * self._across + across)
        return HANDLED

    def _move(self, step: int) -> None:
        self._cards.focus(clamp((self._cards.focused or 0) + step, 0, len(self._saves)))
