"""Best times, the daily streak and the calendar of past dailies."""

import json
from datetime import date, timedelta
from itertools import groupby

from hypothesis import given
from hypothesis import strategies as st

from hintwise.game.session.streak import current_streak, longest_streak
from hintwise.game.storage.disk import Disk
from hintwise.game.storage.profile import Profile, Result
from hintwise.levels.campaign import daily_id


def days_ago(days):
    return date.today() - timedelta(days)


@given(st.lists(st.booleans(), min_size=1, max_size=12))
def test_streaks_are_the_runs_of_solved_days(solved):
    days = {days_ago(age) for age, is_solved in enumerate(solved) if is_solved}
    assert longest_streak(days) == max((len(list(run)) for is_solved, run in groupby(solved) if is_solved), default=0)
    counted = solved if solved[0] else solved[1:]
    assert current_streak(days, date.today()) == [*counted, False].index(False)


def test_the_best_time_is_the_quickest_with_no_hints_and_stars_never_fall(tmp_path):
    disk = Disk(tmp_path)
    profile = Profile(disk)
    profile.record("a", Result(stars=1, cost=9, hints=5, seconds=2))
    assert profile.best_time("a") is None
    profile.record("a", Result(stars=1, cost=30, hints=0, seconds=20))
    profile.record("a", Result(stars=3, cost=9, hints=0, seconds=50))
    profile.record("a", Result(stars=2, cost=15, hints=0, seconds=40))
    disk.close()
    reopened = Profile(Disk(tmp_path))
    assert (reopened.best_time("a"), reopened.result("a").stars) == (20, 3)


def test_stored_results_give_a_streak_and_best_times_but_a_late_daily_does_not_lengthen_it(tmp_path):
    result = {"stars": 2, "cost": 9, "hints": 0, "seconds": 31}
    levels = {daily_id("maze", days_ago(1)): result, daily_id("knight", days_ago(2)): result, "daily/x/y": result}
    (tmp_path / "progress.json").write_text(json.dumps({"format": 1, "levels": levels}))
    disk = Disk(tmp_path)
    profile = Profile(disk)
    assert profile.best_time(daily_id("maze", days_ago(1))) == 31
    for age in (0, 1, 3):
        profile.record(daily_id("maze", days_ago(age)), Result(3, 9, 0, 10))
    assert profile.daily_days() == {days_ago(0), days_ago(1), days_ago(2)}
    disk.close()


def test_a_past_daily_opens_from_the_calendar_and_esc_leads_back_to_it(play):
    game = play()
    game.click("Past dailies")
    assert not game.app.controls.find(("sliding", days_ago(-1)))
    game.press("PageUp", "Down", "Enter")
    game.until(lambda: game.app.navigator.game)
    assert game.session.level.id == daily_id("maze", days_ago(7))
    game.press("Esc")
    assert game.app.controls.focus == ("maze", days_ago(7))
    game.press("PageDown")
    assert game.app.controls.find(("maze", date.today()))
