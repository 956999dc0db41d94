"""The library: games in progress, finished ones, and the player's own levels."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from hintwise.game.home.doors import make_menu
from hintwise.game.home.save_cards import MIN_CARD_WIDTH, SaveCards
from hintwise.game.requests import HANDLED, Action, Browse, Go, Request
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.own_levels import own_paths, read_own
from hintwise.game.storage.save_list import SaveList
from hintwise.game.storage.saves import save_paths
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.keys import ARROWS
from hintwise.game.ui.layout import clamp, columns, cut_left, cut_right, cut_top
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY
from hintwise.game.ui.widgets import ScrollList, button, tabs

_TABS = {
    Go.GAMES: ("In progress", "Every game that you begin waits here."),
    Go.FINISHED: ("Finished", "Solved games stay here, to review or to play again."),
    Go.OWN_LEVELS: ("My levels", "None yet. New makes one."),
}


class LibraryScene(Scene):
    """Three tabs, each a grid of cards that scrolls. It is kept, so that a deletion can be undone later."""

    def __init__(self, disk: Disk, controls: Controls) -> None:
        self._disk = disk
        self._controls = controls
        self._lists = {
            Go.GAMES: SaveList(disk, save_paths),
            Go.FINISHED: SaveList(disk, partial(save_paths, solved=True)),
            Go.OWN_LEVELS: SaveList(disk, own_paths, read_own),
        }
        self._across = self._down = 1  # the cards in view
        self.tab = Go.GAMES

    def enter(self) -> None:
        self._saves = self._lists[self.tab]
        self._saves.refresh()
        self._rows = ScrollList("games", row_height=1)
        self._cards = SaveCards(self._disk, self._saves, self._controls)
        self._cards.focus(0)

    def help(self) -> tuple[str, str]:
        return "Library", (
            "Every game that you begin is kept until you delete it, and what you delete can be brought back for as "
            f"long as the window is open. My levels are the files in {self._disk.folder / 'levels'}."
        )

    def actions(self) -> Sequence[Action]:
        page, count = self._across * self._down, len(self._saves)
        jumps = {"previous page": ("PageUp", -page), "next page": ("PageDown", page)}
        jumps |= {"first": ("Home", -count), "last": ("End", count)}
        return [
            *self._cards.actions(),
            *self._tabs(),
            Action("New", make_menu, ("N", "Ctrl+N")),
            Action("back", lambda: Go.HOME, ("Esc",)),
            *(
                Action(label, partial(self._move, step), (key,), enabled=count > page, repeats=True)
                for label, (key, step) in jumps.items()
            ),
        ]

    def _tabs(self) -> list[Action]:
        return [
            Action(label, partial(self._show, tab), (str(number),), on=tab is self.tab)
            for number, (tab, (label, _)) in enumerate(_TABS.items(), 1)
        ]

    def _show(self, tab: Go) -> None:
        self.tab = tab
        self.enter()

    def update(self, seconds: float) -> bool:
        return self._cards.update()

    def draw(self, canvas: Canvas, area: FRect) -> None:
        gap, count = canvas.gap, len(self._saves)
        bar, page = chrome.cut_title_row(canvas, area)
        tools, page = cut_top(page, 44, gap)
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
            canvas.text(_TABS[self.tab][1], page.center, BODY, canvas.theme.quiet, align="center")
        self._draw_tools(canvas, tools)
        about = f"{count:,} here. ••• or Space renames, copies, exports and deletes" if count else ""
        chrome.title_bar(canvas, bar, "Library", about, lambda: Go.HOME)

    def _draw_tools(self, canvas: Canvas, rect: FRect) -> None:
        strip, rest = cut_left(rect, min(400, rect.width / 2), 8)
        canvas.box(strip, canvas.theme.panel, 12)
        tabs(canvas, strip, self._tabs())
        undo, browse, new = columns(cut_right(rest, min(rest.width, 384))[0], 3, 8)
        if self._saves.can_restore:
            button(canvas, undo, self._cards.actions()[-1], "plain")
        button(canvas, browse, Action("Open a file", lambda: Browse("Open a file")), "plain")
        button(canvas, new, Action("New", make_menu), "primary")

    def _arrow(self, index: int, key: str) -> Request | None:
        """Move through the whole grid, and not only the cards in view. Up from the top row leaves it."""
        down, across = ARROWS[key]
        if down < 0 and index < self._across:
            return None
        self._move(down * self._across + across)
        return HANDLED

    def _move(self, step: int) -> None:
        self._cards.focus(clamp((self._cards.focused or 0) + step, 0, len(self._saves)))
