"""The levels that come with Hintwise: a pack for each puzzle in the campaign's order, and the daily ones."""

from datetime import date
from functools import cache

from hintwise.levels.json_text import parse_json
from hintwise.levels.level import AnyLevel
from hintwise.levels.registry import CAMPAIGNS, LEVEL_TYPES, new
from hintwise.levels.schema import decode_pack


@cache
def campaign(puzzle: str) -> tuple[AnyLevel, ...]:
    """One puzzle's built-in levels, in the order to play them."""
    path = CAMPAIGNS.get(puzzle)
    if path is None:
        return ()
    return tuple(decode_pack(parse_json(path.read_text("utf-8")), path.parent))


def built_in() -> list[AnyLevel]:
    """Every built-in level."""
    return [level for puzzle in LEVEL_TYPES for level in campaign(puzzle)]


def find_built_in(id: str) -> AnyLevel | None:
    """The level with an id such as "sliding/fifteen"."""
    id = id.strip().lower()
    puzzle = id.partition("/")[0]
    if puzzle not in LEVEL_TYPES:
        return None
    return next((level for level in campaign(puzzle) if level.id == id), None)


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


def daily(puzzle: str, day: date) -> AnyLevel:
    """A day's level: the same for everyone."""
    seed = int(day.strftime("%Y%m%d"))
    level = new(puzzle, None, seed=seed, difficulty="medium", **LEVEL_TYPES[puzzle].kind.daily_options)
    return level.changed(id=daily_id(puzzle, day), title=f"Daily puzzle, {day.isoformat()}")
