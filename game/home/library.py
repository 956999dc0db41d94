"""The library: games in progress, finished ones, and the player's own levels."""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect
from pygame.event import Event

from hintwise.game.home.doors import make_menu
from hintwise.game.home.save_cards import Progress, draw_save, open_save, progress_of, save_actions, title_of
from hintwise.game.requests import HANDLED, Action, Browse, Choose, Go, Notice, Request
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.own_levels import own_paths, read_own
from hintwise.game.storage.profile import Profile
from hintwise.game.storage.save_list import SaveList
from hintwise.game.storage.saves import save_paths
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.keys import ARROWS
from hintwise.game.ui.layout import clamp, columns, cut_left, cut_right, cut_top
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, RADIUS, TINY
from hintwise.game.ui.widgets import ScrollList, button, pressable, tabs

_MIN_CARD_WIDTH = 360
_TABS = {
    Go.GAMES: ("In progress", "Every game that you begin waits here."),
    Go.FINISHED: ("Finished", "Solved games stay here, to review or to play again."),
    Go.OWN_LEVELS: ("My levels", "None yet. Press New, or save a level in the editor."),
}


class LibraryScene(Scene):
    """Three tabs, each a grid of cards that scrolls. It is kept, so that a deletion can be undone later."""

    def __init__(self, disk: Disk, profile: Profile, controls: Controls) -> None:
        self._profile = profile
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
        self._unread: int | None = None  # the place of the first card that was drawn empty
        self._progress: dict[tuple[Path, int], Progress] = {}  # kept, as it takes a replay
        self._focus(0)

    def actions(self) -> Sequence[Action]:
        page, count = self._across * self._down, len(self._saves)
        jumps = {"previous page": ("PageUp", -page), "next page": ("PageDown", page)}
        jumps |= {"first": ("Home", -count), "last": ("End", count)}
        index, has_card = self._focused or 0, self._focused is not None
        return [
            Action("rename, copy, export", partial(self._menu, index), ("Space",), enabled=has_card),
            Action("delete", partial(self._delete, index), ("Delete",), enabled=has_card),
            Action("undo a deletion", self._restore, ("Ctrl+Z",), enabled=self._saves.can_restore),
            *self._tabs(),
            Action("New", make_menu, ("N", "Ctrl+N")),
            Action("back", lambda: Go.HOME, ("Esc",)),
            *(
                Action(label, partial(self._focus, index + step), (key,), enabled=count > page, repeats=True)
                for label, (key, step) in jumps.items()
            ),
        ]

    def respond(self, event: Event) -> Request | None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            for index in range(len(self._saves)):
                if self._controls.is_hovered(("game", index)):
                    return self._menu(index)
        return None

    def _tabs(self) -> list[Action]:
        return [
            Action(label, partial(self._show, tab), (str(number),), on=tab is self.tab)
            for number, (tab, (label, _)) in enumerate(_TABS.items(), 1)
        ]

    def _show(self, tab: Go) -> None:
        self.tab = tab
        self.enter()

    def update(self, seconds: float) -> bool:
        """Read one of the saves in view, so that large ones never hold up a frame together."""
        index, self._unread = self._unread, None
        if index is not None:
            self._saves.read(index)
        return index is not None

    def draw(self, canvas: Canvas, area: FRect) -> None:
        gap, count = canvas.gap, len(self._saves)
        bar, page = chrome.cut_title_row(canvas, area)
        tools, page = cut_top(page, 44, gap)
        self._across = max(1, int(page.width / _MIN_CARD_WIDTH))
        self._down = max(1, int(page.height / (gap + (76 if canvas.is_tight else 96))))
        self._rows.row_height = page.height / self._down
        follow = None if self._focused is None else self._focused // self._across
        for row, rect in self._rows.rows(canvas, page, math.ceil(count / self._across), follow):
            places = columns(cut_top(rect, rect.height - gap)[0], self._across, gap)
            for index, place in zip(range(row * self._across, count), places, strict=False):
                self._draw_card(canvas, place, index)
        if not count:
            canvas.text(_TABS[self.tab][1], page.center, BODY, canvas.theme.quiet, align="center")
        self._draw_tools(canvas, tools)
        about = f"{count:,} here. To rename, copy, export or delete one, click its ••• or press Space" if count else ""
        chrome.title_bar(canvas, bar, "Library", about, lambda: Go.HOME)

    def _draw_tools(self, canvas: Canvas, rect: FRect) -> None:
        strip, rest = cut_left(rect, min(400, rect.width / 2), 8)
        canvas.box(strip, canvas.theme.panel, 12)
        tabs(canvas, strip, self._tabs())
        undo, browse, new = columns(cut_right(rest, min(rest.width, 384))[0], 3, 8)
        if self._saves.can_restore:
            button(canvas, undo, Action("Undo delete", self._restore), "plain")
        button(canvas, browse, Action("Open a file", lambda: Browse("Open a file")), "plain")
        button(canvas, new, Action("New", make_menu), "primary")

    def _draw_card(self, canvas: Canvas, rect: FRect, index: int) -> None:
        arrow = partial(self._arrow, index)
        pressable(canvas, rect, ("game", index), partial(self._open, index), canvas.theme.panel, RADIUS, arrow=arrow)
        if save := self._saves.get(index):
            version = save.path, save.modified_at
            if version not in self._progress:
                self._progress[version] = progress_of(save)
            best = self._profile.result(save.level.id) if save.is_solved else None
            draw_save(canvas, rect, save, self._progress[version], best.stars if best else 0)
        elif self._unread is None:
            self._unread = index
        dots = FRect(rect.right - 40, rect.top + 6, 32, 32)
        pressable(canvas, dots, ("more", index), partial(self._menu, index), None, 8, focusable=False)
        canvas.text("•••", dots.center, TINY, canvas.theme.quiet, align="center")

    def _open(self, index: int) -> Request | None:
        save = self._saves.read(index)
        return open_save(save) if save else None

    def _menu(self, index: int) -> Choose | None:
        save, delete = self._saves.read(index), Action("Delete", partial(self._delete, index))
        return Choose(title_of(save), [*save_actions(save, self._saves), delete]) if save else None

    def _delete(self, index: int) -> Request | None:
        saves, save = self._saves, self._saves.get(index)
        if save is None:
            return None
        saves.delete(save)
        self._focus(index)
        left, undo = len(saves), Action("Undo", self._restore)
        return Notice(f"Deleted “{title_of(save)[:60]}”.", undo, lambda: saves is self._saves and len(saves) <= left)

    def _restore(self) -> None:
        self._focus(self._saves.restore())

    @property
    def _focused(self) -> int | None:
        match self._controls.focus:
            case ("game", int(index)):
                return index
        return None

    def _focus(self, index: int) -> None:
        self._controls.focus = ("game", clamp(index, 0, len(self._saves) - 1)) if self._saves else None

    def _arrow(self, index: int, key: str) -> Request | None:
        """Move through the whole grid, and not only the cards in view. Up from the top row leaves it."""
        down, across = ARROWS[key]
        if down < 0 and index < self._across:
            return None
        self._focus(index + down * self._across + across)
        return HANDLED
