"""A list of levels to choose from: a pack, or the Lab's shelf."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.requests import Action, Go, ListLevels, OpenLevel
from hintwise.game.storage.profile import Profile
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.layout import cut_left, cut_right, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY
from hintwise.game.ui.widgets import ScrollList, stars, two_lines


class LevelsScene(Scene):
    """A row for each level. Any can be played."""

    def __init__(self, request: ListLevels, profile: Profile, controls: Controls) -> None:
        self.request = request
        self._profile = profile
        self._controls = controls
        self._list = ScrollList("level", row_height=84)

    def enter(self) -> None:
        self._controls.focus = "level", self._list.first

    def actions(self) -> Sequence[Action]:
        return [Action("back", lambda: Go.HOME, ("Esc",))]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        levels = self.request.levels
        bar, page = chrome.cut_title_row(canvas, area)
        for index, row in self._list.rows(canvas, page, len(levels)):
            level = levels[index]
            self._list.row(canvas, row, index, len(levels), partial(OpenLevel, level, mode=self.request.mode), False)
            picture, rest = cut_left(inset(row, 8), 96)
            score, words = cut_right(rest, 80)
            draw_thumbnail(canvas, picture, level)
            about = "{}×{}  {}".format(*level.size, level.about)
            two_lines(canvas, words, level.title or f"Level {index + 1}", about, canvas.theme.quiet)
            if result := self._profile.result(level.id):
                stars(canvas, score.center, result.stars, BODY)
        chrome.title_bar(canvas, bar, self.request.title, "", lambda: Go.HOME)
