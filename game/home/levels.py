"""A list of levels to choose from: a pack, or the Lab's shelf."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import FRect

from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.requests import Action, Go, ListLevels, OpenLevel, Request
from hintwise.game.session.wording import clock
from hintwise.game.storage.profile import Profile
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls, Hotspot
from hintwise.game.ui.layout import columns, cut_bottom, cut_right, inset, rows
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, RADIUS, SMALL, TINY
from hintwise.game.ui.widgets import button, pressable, stars

_ROWS = 3
_MIN_COLUMNS = 5
_MIN_CARD_WIDTH = 172


class LevelsScene(Scene):
    """Pages of cards, one for each level. Any level can be played."""

    def __init__(self, request: ListLevels, profile: Profile, controls: Controls) -> None:
        self.levels = request.levels
        self._title = request.title
        self._mode = request.mode
        self._profile = profile
        self._controls = controls
        unsolved = (index for index, level in enumerate(self.levels) if not profile.result(level.id))
        self._chosen = next(unsolved, 0)
        self._per_page = 1

    def enter(self) -> None:
        self._controls.focus = "level", self._chosen

    @property
    def _page(self) -> range:
        """The indexes of the levels on the chosen one's page."""
        first = self._chosen - self._chosen % self._per_page
        return range(first, min(first + self._per_page, len(self.levels)))

    def actions(self) -> Sequence[Action]:
        return [
            Action("previous page", partial(self._turn, -1), ("PageUp",), enabled=self._page.start > 0),
            Action("next page", partial(self._turn, 1), ("PageDown",), enabled=self._page.stop < len(self.levels)),
            Action("back", lambda: Go.HOME, ("Esc",)),
        ]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        gap = canvas.gap
        bar, page = chrome.cut_title_row(canvas, area)
        columns_needed = math.ceil(len(self.levels) / _ROWS)
        columns_that_fit = int(page.width / _MIN_CARD_WIDTH)
        across = max(_MIN_COLUMNS, min(columns_that_fit, columns_needed))
        self._per_page = across * _ROWS
        places = [place for row in rows(page, _ROWS, gap) for place in columns(row, across, gap)]
        canvas.controls.add(Hotspot("pages", page, scroll=lambda notches: self._turn(round(notches)), focusable=False))
        for index, place in zip(self._page, places, strict=False):
            self._draw_card(canvas, place, index)
        self._draw_bar(canvas, bar)

    def _draw_bar(self, canvas: Canvas, bar: FRect) -> None:
        previous, following, _ = self.actions()
        if (pages := math.ceil(len(self.levels) / self._per_page)) > 1:
            place, bar = cut_right(bar, 144, 16)
            button(canvas, FRect(place.topleft, (BUTTON_HEIGHT, BUTTON_HEIGHT)), replace(previous, label="←"), "plain")
            button(canvas, cut_right(place, BUTTON_HEIGHT)[0], replace(following, label="→"), "plain")
            page = f"{self._chosen // self._per_page + 1} of {pages}"
            canvas.text(page, place.center, SMALL, canvas.theme.quiet, align="center")
        chrome.title_bar(canvas, bar, self._title, self._about(), lambda: Go.HOME)

    def _about(self) -> str:
        """The line about the level that is under the pointer, or else has the focus."""
        about = ""
        for index in self._page:
            if self._controls.is_hovered(("level", index)):
                return self.levels[index].about
            if self._controls.focus == ("level", index):
                about = self.levels[index].about
        return about

    def _draw_card(self, canvas: Canvas, rect: FRect, index: int) -> None:
        level, theme, tight = self.levels[index], canvas.theme, canvas.is_tight
        pressable(canvas, rect, ("level", index), partial(self._play, index), theme.panel, RADIUS)
        words, picture = cut_bottom(inset(rect, 10 if tight else 14), 36 if tight else 40, 6)
        best_time = self._profile.best_time(level.id)
        if best_time is not None:
            line, picture = cut_bottom(picture, 14, 4)
            canvas.text(f"Best {clock(best_time)}", line.center, TINY, theme.done, bold=True, align="center")
        draw_thumbnail(canvas, picture, level)
        title = level.title or f"Level {index + 1}"
        fitting = canvas.fitting(title, SMALL - 1 if tight else BODY - 1, words.width, bold=True)
        canvas.text(title, (words.left, words.top + 10), fitting, theme.text, bold=True, width=words.width)
        size = "{} · {}×{}".format(index + 1, *level.size)
        canvas.text(size, (words.left, words.bottom - 7), TINY if tight else SMALL - 1, theme.quiet)
        if level.id:
            result = self._profile.result(level.id)
            stars(canvas, (words.right - 22, words.bottom - 7), result.stars if result else 0, SMALL)
            if result and result.is_fewest:
                canvas.text("◆", (words.right - 50, words.bottom - 7), TINY, theme.done, align="right")

    def _play(self, index: int) -> Request:
        self._chosen = index
        return OpenLevel(self.levels[index], mode=self._mode)

    def _turn(self, pages: int) -> None:
        first = self._page.start + pages * self._per_page
        if 0 <= first < len(self.levels):
            self._chosen = first
            self.enter()
