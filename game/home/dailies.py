"""The calendar of daily puzzles: today's, and those of every earlier day."""

import calendar
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from pygame import FRect

from hintwise.game.requests import Action, Compute, Go, OpenLevel, Request
from hintwise.game.session.streak import current_streak, longest_streak
from hintwise.game.session.wording import clock
from hintwise.game.storage.profile import Profile
from hintwise.game.tasks import jobs
from hintwise.game.tasks.task import Task
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.layout import columns, cut_left, cut_right, cut_top, inset, rows
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BODY, BUTTON_HEIGHT, BUTTON_RADIUS, LARGE, SMALL
from hintwise.game.ui.widgets import button, pressable, stars, tabs
from hintwise.levels.campaign import daily_id
from hintwise.levels.registry import LEVEL_TYPES
from hintwise.solvers.answers import plural


def open_daily(puzzle: str, day: date) -> Request:
    """The request that plays a day's level, and first makes it if it was not made ahead."""
    if level := jobs.kept_daily(puzzle, day):
        return OpenLevel(level)
    return Compute("Making the daily puzzle", Task(jobs.generate_daily, None, puzzle, day), OpenLevel)


class DailiesScene(Scene):
    """One month of one puzzle, with the stars and the best time of each day that was solved."""

    def __init__(self, profile: Profile, controls: Controls) -> None:
        self._profile = profile
        self._controls = controls
        self._puzzle = next(iter(LEVEL_TYPES))
        self._day = date.today()  # the chosen one; its month is on show

    def enter(self) -> None:
        self._controls.focus = "day", self._day

    def actions(self) -> Sequence[Action]:
        is_this_month = self._day.replace(day=1) == date.today().replace(day=1)
        return [
            Action("earlier month", self._show_earlier_month, ("PageUp",)),
            Action("later month", self._show_later_month, ("PageDown",), enabled=not is_this_month),
            Action("back", lambda: Go.HOME, ("Esc",)),
        ]

    def draw(self, canvas: Canvas, area: FRect) -> None:
        gap = canvas.gap
        bar, page = chrome.cut_title_row(canvas, area)
        choices, page = cut_top(page, BUTTON_HEIGHT, gap)
        weekdays, month = cut_top(page, 24, 4)
        for name, place in zip(calendar.day_abbr, columns(weekdays, 7, 8), strict=True):
            canvas.text(name, (place.left + 12, place.centery), SMALL, canvas.theme.quiet)
        weeks = calendar.Calendar().monthdatescalendar(self._day.year, self._day.month)
        for week, row in zip(weeks, rows(month, len(weeks), 8), strict=True):
            for day, place in zip(week, columns(row, 7, 8), strict=True):
                if day.month == self._day.month:
                    self._draw_day(canvas, place, day)
        self._draw_choices(canvas, choices)
        chrome.title_bar(canvas, bar, "Daily puzzles", self._describe_streak(), lambda: Go.HOME)

    def _describe_streak(self) -> str:
        days = self._profile.daily_days()
        if not days:
            return "Solve any daily puzzle on its own day to begin a streak"
        current = current_streak(days, date.today())
        return f"Streak: {plural(current, 'day')} · Longest: {plural(longest_streak(days), 'day')}"

    def _draw_choices(self, canvas: Canvas, rect: FRect) -> None:
        """The tabs for the puzzles, and the month between its two buttons."""
        month, rest = cut_right(rect, 232, 16)
        strip, _ = cut_left(rest, min(rest.width, 140 * len(LEVEL_TYPES)))
        puzzles = [
            Action(level_type.kind.title, partial(setattr, self, "_puzzle", name), on=name == self._puzzle)
            for name, level_type in LEVEL_TYPES.items()
        ]
        canvas.box(strip, canvas.theme.panel, 12)
        tabs(canvas, strip, puzzles, size=SMALL)
        earlier, later, _ = self.actions()
        button(canvas, cut_left(month, BUTTON_HEIGHT)[0], replace(earlier, label="←"), "plain", name="earlier")
        button(canvas, cut_right(month, BUTTON_HEIGHT)[0], replace(later, label="→"), "plain", name="later")
        canvas.text(f"{self._day:%B %Y}", month.center, BODY, canvas.theme.text, bold=True, align="center")

    def _draw_day(self, canvas: Canvas, rect: FRect, day: date) -> None:
        theme, inner = canvas.theme, inset(rect, 12, 18)
        if day > date.today():
            canvas.box(rect, theme.line, BUTTON_RADIUS, outline=1)
            canvas.text(str(day.day), inner.topleft, LARGE, theme.quiet)
            return
        level_id = daily_id(self._puzzle, day)
        result = self._profile.result(level_id)
        fill = theme.tint(theme.done) if result else theme.panel
        pressable(canvas, rect, ("day", day), partial(self._play, day), fill)
        canvas.text(str(day.day), inner.topleft, LARGE, theme.text, bold=True)
        if day == date.today():
            canvas.text("Today", inner.topright, SMALL - 1, theme.player, bold=True, align="right")
        if result:
            stars(canvas, (inner.left + 20, inner.bottom), result.stars, SMALL - 1)
        best_time = self._profile.best_time(level_id)
        if best_time is not None:
            canvas.text(clock(best_time), inner.bottomright, SMALL - 2, theme.text, align="right")

    def _play(self, day: date) -> Request:
        self._day = day
        return open_daily(self._puzzle, day)

    def _show_earlier_month(self) -> None:
        self._day = self._day.replace(day=1) - timedelta(days=1)
        self.enter()

    def _show_later_month(self) -> None:
        _, days_in_month = calendar.monthrange(self._day.year, self._day.month)
        self._day = self._day.replace(day=1) + timedelta(days=days_in_month)
        self.enter()
