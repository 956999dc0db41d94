"""The home screen: a card for each puzzle, and the games in progress."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from pygame import FRect

from hintwise.game.boards.thumbnail import draw_thumbnail
from hintwise.game.home.dailies import open_daily
from hintwise.game.home.save_cards import MIN_CARD_WIDTH, SaveCards
from hintwise.game.requests import (
    Action,
    Browse,
    Go,
    ListLevels,
    Notice,
    OpenLesson,
    OpenLevel,
    Request,
)
from hintwise.game.session.streak import current_streak
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.own_levels import own_levels
from hintwise.game.storage.profile import Profile
from hintwise.game.storage.save_list import SaveList
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.layout import centred, columns, cut_bottom, cut_right, cut_top, inset
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, HEADING, LARGE, RADIUS, SMALL, TITLE
from hintwise.game.ui.widgets import button, card, meter, pressable
from hintwise.levels import built_in, new
from hintwise.levels.campaign import campaign, daily_id
from hintwise.levels.lesson import all_lessons
from hintwise.levels.level import AnyLevel
from hintwise.levels.registry import LEVEL_TYPES

_GAMES_HEADING = 36
_POSTER_SIDE = 9


class HomeScene(Scene):
    """The first screen that the player sees."""

    def __init__(self, disk: Disk, saves: SaveList, profile: Profile, controls: Controls) -> None:
        self._disk = disk
        self._saves = saves
        self._cards = SaveCards(saves, controls)
        self._profile = profile
        self._controls = controls

    def enter(self) -> None:
        self._saves.refresh()
        self._saves.read(0)
        self._posters = {level_type: _poster(level_type) for level_type in LEVEL_TYPES.values()}
        if self._saves:
            self._cards.focus(0)
        elif self._is_newcomer:
            self._controls.focus = "Start the lesson"
        else:
            self._controls.focus = "puzzle", next(iter(LEVEL_TYPES))

    def actions(self) -> Sequence[Action]:
        return [
            *self._cards.actions(),
            Action("all games", lambda: Go.GAMES, ("G",), enabled=bool(self._saves)),
            Action("finished", lambda: Go.FINISHED, ("F",)),
        ]

    def update(self, seconds: float) -> bool:
        return self._cards.update()

    @property
    def _is_newcomer(self) -> bool:
        """Whether the player has played nothing yet, and has neither taken nor skipped the first lesson."""
        has_played = self._saves or self._saves.can_restore or self._profile.has_results
        return self._profile.settings.offer_lesson and not has_played

    def draw(self, canvas: Canvas, area: FRect) -> None:
        tight, gap = canvas.is_tight, 1.5 * canvas.gap
        heading = _GAMES_HEADING if self._saves else 0
        page = centred(area, min(area.width - (8 if tight else 48), 1184), min(area.height - 24, 668 + heading))
        header, page = cut_top(page.move(0, 0 if tight else 12), 72 if tight else 96, gap)
        bar, cards = cut_bottom(page, heading + (72 if tight else 96), gap)
        for place, level_type in zip(columns(cards, len(LEVEL_TYPES), gap), LEVEL_TYPES.values(), strict=True):
            self._draw_card(canvas, place, level_type)
        if self._saves:
            self._draw_games(canvas, bar, gap)
        elif self._is_newcomer:
            self._draw_welcome(canvas, bar)
        else:
            self._draw_bar(canvas, bar)
        self._draw_header(canvas, header)

    def _draw_header(self, canvas: Canvas, rect: FRect) -> None:
        size = TITLE - 10 if canvas.is_tight else TITLE
        canvas.text("Hintwise", (rect.left, rect.top + size / 2 + 2), size, canvas.theme.text, bold=True)
        canvas.text(
            "Stuck? Press H, or ? in a crossword.", (rect.left, rect.top + 1.55 * size), 0.42 * size, canvas.theme.quiet
        )
        menu, row = cut_right(FRect(rect.left, rect.top + 4, rect.width, BUTTON_HEIGHT), BUTTON_HEIGHT, 8)
        lessons, dailies, finished, mine, browse = columns(cut_right(row, 552)[0], 5, 8)
        button(canvas, lessons, Action("Lessons", lambda: Go.LESSONS), "plain")
        button(canvas, dailies, Action("Past dailies", lambda: Go.DAILIES), "plain")
        button(canvas, finished, Action("Finished", lambda: Go.FINISHED), "plain")
        button(canvas, mine, Action("My levels", self._list_own), "plain")
        button(canvas, browse, Action("Open a file", lambda: Browse("Open a file")), "plain")
        button(canvas, menu, Action("•••", lambda: Go.MENU), "plain", name="menu", size=11)
        if streak := current_streak(self._profile.daily_days(), date.today()):
            under_button = dailies.centerx, dailies.bottom + 16
            canvas.text(f"{streak}-day streak", under_button, SMALL, canvas.theme.done, bold=True, align="center")

    def _draw_card(self, canvas: Canvas, rect: FRect, level_type: type[AnyLevel]) -> None:
        theme, tight = canvas.theme, canvas.is_tight
        kind, name = level_type.kind, level_type.name()
        levels = campaign(name)
        results = [result for level in levels if (result := self._profile.result(level.id))]
        choose = partial(ListLevels, kind.title, levels, level_type)
        pressable(canvas, rect, ("puzzle", name), choose, theme.panel, RADIUS)
        daily, rest = cut_bottom(inset(rect, 12 if tight else 20), 32 if tight else 36, 12)
        words, picture = cut_bottom(rest, 96 if tight else 104, 8)
        draw_thumbnail(canvas, picture, self._posters[level_type], in_play=True)
        title_size, tagline_size, size = (LARGE, SMALL - 2, SMALL - 2) if tight else (HEADING, BODY - 1, SMALL)
        canvas.text(kind.title, (words.left, words.top + 18), title_size, theme.text, bold=True, width=words.width)
        canvas.text(kind.tagline, (words.left, words.top + 44), tagline_size, theme.quiet, width=words.width)
        solved_share = len(results) / max(1, len(levels))
        meter(canvas, FRect(words.left, words.bottom - 32, words.width, 6), solved_share, theme.done)
        line = words.bottom - 8
        canvas.text(f"{len(results)} of {len(levels)} solved", (words.left, line), size, theme.quiet)
        if results:
            stars = sum(result.stars for result in results)
            canvas.text(f"★ {stars}", (words.right, line), size, theme.done, align="right")
        is_done = self._profile.result(daily_id(name, date.today())) is not None
        action = Action("Daily puzzle", partial(open_daily, name, date.today()), on=is_done)
        button(canvas, daily, action, name=("daily", name), size=SMALL)

    def _draw_welcome(self, canvas: Canvas, rect: FRect) -> None:
        lesson = all_lessons()[0]
        inner = _draw_bar_card(canvas, rect)
        start, inner = cut_right(inner, 160, 8)
        skip, inner = cut_right(inner, 88, 8)
        button(canvas, skip, Action("Skip", self._skip_lesson))
        button(canvas, start, Action("Start the lesson", partial(OpenLesson, lesson)), "primary")
        _draw_bar_words(
            canvas, inner, "New here? Begin with a short lesson", f"{lesson.level.kind.title} · {lesson.title}"
        )

    def _skip_lesson(self) -> Request:
        self._profile.change_settings(offer_lesson=False)
        self.enter()
        return Notice("It will be under Lessons whenever you want it.")

    def _draw_games(self, canvas: Canvas, rect: FRect, gap: float) -> None:
        """The games that were last played, and the way to all of them."""
        head, row = cut_top(rect, _GAMES_HEADING - 8, 8)
        shown = max(1, int(row.width / MIN_CARD_WIDTH))
        for index, place in zip(range(len(self._saves)), columns(row, shown, gap), strict=False):
            self._cards.draw(canvas, place, index)
        canvas.text("Games in progress", head.midleft, BODY, canvas.theme.text, bold=True)
        see_all = Action(f"See all {len(self._saves):,}" if len(self._saves) > shown else "See all", lambda: Go.GAMES)
        button(canvas, cut_right(head, 112)[0], see_all, "plain", name="See all", size=SMALL - 1)

    def _draw_bar(self, canvas: Canvas, rect: FRect) -> None:
        first, inner = cut_right(_draw_bar_card(canvas, rect), 136, 8)
        level = self._first_unsolved()
        button(canvas, first, Action("Play", partial(OpenLevel, level)), "primary")
        _draw_bar_words(canvas, inner, level.title, f"{level.kind.title} · {level.about}")

    def _first_unsolved(self) -> AnyLevel:
        levels = built_in()
        return next((level for level in levels if not self._profile.result(level.id)), levels[0])

    def _list_own(self) -> Request:
        if levels := own_levels(self._disk):
            return ListLevels("My levels", levels)
        return Notice(f"None yet. Save one in the editor, or put files in {self._disk.folder / 'levels'}.")


def _draw_bar_card(canvas: Canvas, rect: FRect) -> FRect:
    """Draw the card under the puzzles, and return the row for its words and buttons."""
    card(canvas, rect)
    return inset(rect, 16 if canvas.is_tight else 24, rect.height / 2 - BUTTON_HEIGHT / 2)


def _draw_bar_words(canvas: Canvas, rect: FRect, title: str, about: str) -> None:
    canvas.text(title, (rect.left, rect.top + 7), LARGE, canvas.theme.text, bold=True, width=rect.width)
    canvas.text(about, (rect.left, rect.bottom - 6), BODY - 1, canvas.theme.quiet, width=rect.width)


def _poster(level_type: type[AnyLevel]) -> AnyLevel:
    """The level on a puzzle's card: the nearest to its usual size that is still clear in a small picture."""
    rows, cols = (min(side, _POSTER_SIDE) for side in level_type.kind.usual_size)
    levels = campaign(level_type.name()) or [new(level_type.name(), seed=0)]
    return min(levels, key=lambda level: abs(level.size[0] - rows) + abs(level.size[1] - cols))
