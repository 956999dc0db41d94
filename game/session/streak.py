"""Streaks: runs of days on which a daily puzzle was solved."""

from collections.abc import Set
from datetime import date, timedelta


def current_streak(days: Set[date], today: date) -> int:
    """The days in a row up to today. A streak that reached yesterday is alive until today is over."""
    last = today.toordinal() if today in days else today.toordinal() - 1
    return _run_ending_on(last, {day.toordinal() for day in days})


def longest_streak(days: Set[date]) -> int:
    """The most days in a row that there ever were."""
    numbers = {day.toordinal() for day in days}
    last_days = (number for number in numbers if number + 1 not in numbers)
    return max((_run_ending_on(last, numbers) for last in last_days), default=0)


def _run_ending_on(last: int, numbers: Set[int]) -> int:
    length = 0
    while last - length in numbers:
        length += 1
    return length


def week_of(day: date) -> list[date]:
    """The days of this one's week, from Monday."""
    return [day + timedelta(weekday - day.weekday()) for weekday in range(7)]
