"""The calendar of daily puzzles: today's, and those of every earlier day."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from pygame import FRect

from hintwise.game.boards.registry import DESCRIPTORS
from hintwise.game.requests import Action, Compute, Go, OpenLevel, Request
from hintwise.game.session.streak import current_streak, longest_streak, week_of
from hintwise.game.session.wording import clock
from hintwise.game.storage.profile import Profile
from hintwise.game.tasks import jobs
from hintwise.game.tasks.task import task_of
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.layout import columns, cut_top, rows
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, BUTTON_RADIUS, SMALL, Colour, lit_by
from hintwise.game.ui.widgets import button, pressable, stars, two_lines
from hintwise.levels.campaign import daily, daily_id, daily_recipe
from hintwise.levels.registry import LEVEL_TYPES
from hintwise.solvers.answers import plural


def open_daily(puzzle: str, day: date) -> Request:
    """The request that plays a day's level, and first makes it if it was not made ahead."""
    if level := jobs.kept_daily(puzzle, day):
        return OpenLevel(level)
    return Compute("Making the daily puzzle", task_of(daily, puzzle, day), OpenLevel)


class DailiesScene(Scene):
    """One week: a row for each puzzle, with the stars and the best time of each day that was solved."""

    def __init__(self, profile: Profile, controls: Controls) -> None:
        self._profile = profile
        self._controls = controls
        self._chosen = next(iter(LEVEL_TYPES)), date.today()  # its week is on show

    def enter(self) -> None:
        self._controls.focus = self._chosen

    def actions(self) -> Sequence[Action]:
        is_past = week_of(self._chosen[1])[-1] < date.today()
        return [
            Action("Earlier", partial(self._turn, -1), ("PageUp",), repeats=True),
            Action("Later", partial(self._turn, 1), ("PageDown",), enabled=is_past, repeats=True),
            Action("back", lambda: Go.HOME, ("Esc",)),
        ]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        week = week_of(self._chosen[1])
        bar, page = chrome.cut_title_row(canvas, area)
        heads, page = cut_top(page, 32)
        for day, place in zip(week, columns(heads, 7, 8), strict=True):
            colour = canvas.theme.player if day == date.today() else canvas.theme.text
            canvas.text(f"{day:%a} {day.day} {day:%b}", place.center, SMALL, colour, bold=True, align="center")
        for descriptor, row in zip(DESCRIPTORS, rows(page, len(DESCRIPTORS), 8), strict=True):
            for day, place in zip(week, columns(row, 7, 8), strict=True):
                self._draw_day(canvas, place, descriptor.level_type.name(), day, descriptor.light)
        room = chrome.title_bar(canvas, bar, f"Dailies, {week[-1].year}", self._describe_streak(), lambda: Go.HOME, 200)
        for place, action in zip(columns(room, 2, 8), self.actions(), strict=False):
            button(canvas, place, action, "plain")

    def _describe_streak(self) -> str:
        days = self._profile.daily_days()
        if not days:
            return "Solve any daily puzzle on its own day to begin a streak"
        current = current_streak(days, date.today())
        return f"Streak: {plural(current, 'day')} · Longest: {plural(longest_streak(days), 'day')}"

    def _draw_day(self, canvas: Canvas, rect: FRect, puzzle: str, day: date, light: Colour) -> None:
        theme, id = canvas.theme, daily_id(puzzle, day)
        result, best_time = self._profile.result(id), self._profile.best_time(id)
        if day > date.today():
            canvas.box(rect, theme.line, BUTTON_RADIUS, outline=1)
        else:
            fill = lit_by(light, theme).raised
            pressable(canvas, rect, (puzzle, day), partial(self._play, puzzle, day), fill)
        about = daily_recipe(puzzle, day).about if best_time is None else clock(best_time)
        two_lines(canvas, cut_top(rect, 72)[0], LEVEL_TYPES[puzzle].kind.title, about, theme.quiet)
        stars(canvas, (rect.centerx, rect.bottom - 24), result.stars if result else 0, BODY)

    def _play(self, puzzle: str, day: date) -> Request:
        self._chosen = puzzle, day
        return open_daily(puzzle, day)

    def _turn(self, weeks: int) -> None:
        puzzle, day = self._chosen
        self._chosen = puzzle, min(day + timedelta(weeks=weeks), date.today())
        self.enter()
