"""Where a win leads: along the journey, down a list of levels, or to the day's next puzzle."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import pairwise

from hintwise.game.boards.screen.hint_card import Onward
from hintwise.game.home.dailies import open_daily
from hintwise.game.home.journey import open_stop, score_of, stops_left
from hintwise.game.requests import Action, Go, Notice, OpenLevel, OpenMap
from hintwise.game.session.streak import week_of
from hintwise.game.session.wording import clock
from hintwise.game.storage.profile import Profile
from hintwise.game.ui.window import copy_text
from hintwise.levels.campaign import Chapter, chapter_of, daily_id, day_of_daily, is_finale, journey, stop_with_id
from hintwise.levels.level import AnyLevel
from hintwise.levels.registry import LEVEL_TYPES


def onward(profile: Profile, listed: Sequence[AnyLevel], level: AnyLevel) -> Onward:
    """What follows a win on this level. `listed` is the list that it was opened from, if any."""
    for each, following in pairwise(listed):
        if each == level or (level.id and each.id == level.id):
            return Onward([Action("Next level", partial(OpenLevel, following))])
    if day := day_of_daily(level.id):
        return _through_the_day(profile, level.puzzle, day)
    if chapter := chapter_of(level.puzzle, level.id):
        return _along_the_journey(profile, level, chapter)
    return Onward([])


def _along_the_journey(profile: Profile, level: AnyLevel, chapter: Chapter) -> Onward:
    way, left = journey(level.puzzle), stops_left(level.puzzle, profile)
    later = [id for id in way.stops[way.stops.index(level.id) + 1 :] if id in left or id in way.levels]
    action = Action("See the map", partial(OpenMap, level.puzzle))
    if later:
        label = "Next level" if later[0] in way.levels else "Next: a lesson"
        go_on = partial(open_stop, stop_with_id(level.puzzle, later[0]))
        action = Action("Next chapter" if is_finale(level) else label, go_on)
    if is_finale(level) and profile.result(level.id):
        return Onward([action], "Finale won!", f"{chapter.title}: {score_of(chapter.levels, way.noun, profile)}.")
    return Onward([action])


def _through_the_day(profile: Profile, puzzle: str, day: date) -> Onward:
    left = [name for name in LEVEL_TYPES if name != puzzle and not profile.result(daily_id(name, day))]
    action = Action("Next daily", partial(open_daily, left[0], day)) if left else Action("Home", lambda: Go.HOME)
    copy = Action("Copy result", partial(_copy_result, profile, day), ("C",))
    is_all_done = not left and profile.result(daily_id(puzzle, day))
    return Onward([action, copy], "All done!" if is_all_done else "Solved!", _week(profile, day))


def _week(profile: Profile, day: date) -> str:
    """A disc for each day of the week, which is full if one of its puzzles was solved."""
    discs = ["●" if any(profile.result(daily_id(name, each)) for name in LEVEL_TYPES) else "○" for each in week_of(day)]
    return f"Mon {''.join(discs)} Sun"


def _copy_result(profile: Profile, day: date) -> Notice:
    """Stars and times only, since even a number of moves would help a friend."""
    lines = [f"Hintwise, {day:%A} {day.day} {day:%B %Y}"]
    for name, level_type in LEVEL_TYPES.items():
        if result := profile.result(daily_id(name, day)):
            lines.append(f"{'★' * result.stars:☆<3} {level_type.kind.title}, {clock(result.seconds)}")
    is_copied = copy_text("\n".join([*lines, _week(profile, day)]))
    return Notice("Your result is on the clipboard." if is_copied else "The clipboard is not available.")
