"""The levels that come with Hintwise: a pack for each puzzle, the journey through it, and the daily levels."""

from collections.abc import Sequence
from datetime import date
from functools import cache

import msgspec

from hintwise.levels.errors import as_bad_input
from hintwise.levels.json_text import convert, parse_json
from hintwise.levels.lesson import AnyLesson, find_lesson, lessons_of, techniques_used
from hintwise.levels.level import AnyLevel
from hintwise.levels.registry import CAMPAIGNS, LEVEL_TYPES, Recipe
from hintwise.levels.schema import decode_pack

Stop = AnyLevel | AnyLesson  # on a journey

_CHAPTER_LENGTH = 10  # for a pack that brings no journey
_PLAIN_WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
_TRIES_FOR_A_TECHNIQUE = 12


class Chapter(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Levels that rise to a finale, each lesson just before it is needed."""

    title: str
    stops: tuple[str, ...]  # the ids of levels and lessons
    about: str = ""
    idea: str = ""  # that each of its levels has: a lesson's technique, or a room's idea

    @property
    def levels(self) -> list[str]:
        """The ids of its levels. The last is the finale."""
        return [id for id in self.stops if not id.startswith("lesson/")]


class Journey(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A puzzle's chapters and its week of dailies. Those of `maze.json` lie beside it, in `maze.journey.json`."""

    chapters: tuple[Chapter, ...]
    noun: str = "level"  # as in "room 4 of 10"
    week: tuple[Recipe, ...] = tuple(Recipe(difficulty=name, about=name) for name in _PLAIN_WEEK)  # from Monday

    @property
    def stops(self) -> list[str]:
        """The ids of all its levels and lessons, in order."""
        return [id for chapter in self.chapters for id in chapter.stops]

    @property
    def levels(self) -> list[str]:
        """The same without the lessons."""
        return [id for chapter in self.chapters for id in chapter.levels]


@cache
def campaign(puzzle: str) -> tuple[AnyLevel, ...]:
    """One puzzle's built-in levels."""
    path = CAMPAIGNS.get(puzzle)
    if path is None:
        return ()
    return tuple(decode_pack(parse_json(path.read_text("utf-8")), path.parent))


@cache
def journey(puzzle: str) -> Journey:
    """A puzzle's journey. A pack that brings none is cut into chapters as it stands."""
    pack = CAMPAIGNS.get(puzzle)
    if pack and (path := pack.with_suffix(".journey.json")).is_file():
        return convert(parse_json(path.read_text("utf-8")), Journey)
    ids = tuple(level.id for level in campaign(puzzle))
    parts = [ids[first : first + _CHAPTER_LENGTH] for first in range(0, len(ids), _CHAPTER_LENGTH)]
    return Journey(tuple(Chapter(f"Chapter {number}", part) for number, part in enumerate(parts, 1)))


def stop_with_id(puzzle: str, id: str) -> Stop:
    """A level or a lesson of a puzzle's journey."""
    stops: Sequence[Stop] = lessons_of(puzzle) if id.startswith("lesson/") else campaign(puzzle)
    return next(stop for stop in stops if stop.id == id)


def chapter_of(puzzle: str, id: str) -> Chapter | None:
    """The chapter that a level or a lesson is in, if any."""
    return next((chapter for chapter in journey(puzzle).chapters if id in chapter.stops), None)


def place_of(level: AnyLevel) -> str:
    """Where a level lies on its journey: "Ice · room 4 of 10". Empty for any other level."""
    if chapter := chapter_of(level.puzzle, level.id):
        number = chapter.levels.index(level.id) + 1
        return f"{chapter.title} · {journey(level.puzzle).noun} {number} of {len(chapter.levels)}"
    return ""


def is_finale(level: AnyLevel) -> bool:
    """Whether a level ends a chapter."""
    return any(chapter.stops[-1] == level.id for chapter in journey(level.puzzle).chapters)


def shelf() -> list[AnyLevel]:
    """The built-in levels that are on no journey, as they teach search and not play."""
    return [level for level in built_in() if not chapter_of(level.puzzle, level.id)]


def built_in() -> list[AnyLevel]:
    """Every built-in level."""
    return [level for puzzle in LEVEL_TYPES for level in campaign(puzzle)]


def find_built_in(id: str) -> AnyLevel | None:
    """The level with an id such as "sliding/fifteen"."""
    id = id.strip().lower()
    puzzle = id.partition("/")[0]
    return next((level for level in campaign(puzzle) if level.id == id), None)


def another_like(level: AnyLevel, seed: int) -> AnyLevel:
    """A new level with the same size, difficulty and idea. A technique is looked for in several. Raises LevelError."""
    chapter = chapter_of(level.puzzle, level.id)
    idea = chapter.idea if chapter else ""
    for tries in range(_TRIES_FOR_A_TECHNIQUE):
        with as_bad_input():
            other = level.another(seed + tries, idea)
        if other.rules.text(other.rules.start) == level.rules.text(level.rules.start):
            continue
        if not find_lesson(level.puzzle, idea) or any(name == idea for _, name in techniques_used(other)):
            break
    return other


def daily_id(puzzle: str, day: date) -> str:
    """The id of a day's level."""
    return f"daily/{puzzle}/{day.isoformat()}"


def day_of_daily(id: str) -> date | None:
    """The day in a daily level's id. None for any other id."""
    if not id.startswith("daily/"):
        return None
    try:
        return date.fromisoformat(id.rpartition("/")[2])
    except ValueError:
        return None


def daily_recipe(puzzle: str, day: date) -> Recipe:
    """What kind of level a day has."""
    return journey(puzzle).week[day.weekday()]


def daily(puzzle: str, day: date) -> AnyLevel:
    """A day's level: the same for everyone, since no generator looks at the clock."""
    level = daily_recipe(puzzle, day).make(puzzle, seed=int(day.strftime("%Y%m%d")))
    return level.changed(id=daily_id(puzzle, day), title=f"Daily puzzle, {day.day} {day:%B %Y}")
