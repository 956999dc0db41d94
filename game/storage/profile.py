"""The player's settings and progress. A write merges with the file, so two windows lose nothing of each other's."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

import msgspec

from hintwise.game.session.history import Help
from hintwise.game.storage.disk import Disk
from hintwise.levels import LevelError
from hintwise.levels.campaign import day_of_daily
from hintwise.levels.level import FORMAT, Amount, Whole
from hintwise.levels.schema import check_format
from hintwise.levels.writing import write_whole
from hintwise.solvers.answers import Style

Content = TypeVar("Content")


class Settings(msgspec.Struct, frozen=True):
    """How the player likes the game."""

    theme: Literal["dark", "light"] = "dark"
    sound: bool = True
    reduce_motion: bool = False
    hint_style: Style = "teach"
    skip_filled: bool = True  # typing in a clued crossword goes on to the next empty square
    tab_to_unfinished: bool = True  # and Tab to the next entry that has one
    letter_pad: bool = False  # a clued crossword has letters to click


class Result(msgspec.Struct, frozen=True):
    """The best game on one level."""

    stars: Annotated[int, msgspec.Meta(ge=0, le=3)]  # a result with none is not kept
    cost: Amount
    hints: Whole
    seconds: Amount
    is_fewest: bool = False  # proved the fewest moves, and played with no hints

    def rank(self) -> tuple[float, ...]:
        """A sort key that is greater for a better result."""
        return self.stars, self.is_fewest, -self.hints, -self.cost, -self.seconds


class Progress(msgspec.Struct, frozen=True):
    """The result on each level that was finished, by its id."""

    levels: dict[str, Result] = {}
    drills: dict[str, Whole] = {}  # how many were solved with no help, by the lesson's id
    best_times: dict[str, Amount] = {}  # the seconds of the quickest game with no hints, by the level's id
    late_dailies: tuple[str, ...] = ()  # the ids of those first solved after their day, which no streak counts
    help: dict[date, dict[str, tuple[Whole, Amount]]] = {}  # the last day's `Help`, by `puzzle_key`


class Profile:
    """Settings and progress, as this window knows them."""

    def __init__(self, disk: Disk) -> None:
        self._settings = _Document(disk, "settings.json", Settings)
        self._progress = _Document(disk, "progress.json", Progress)

    @property
    def settings(self) -> Settings:
        """The settings."""
        return self._settings.content

    def change_settings(self, **values: object) -> None:
        """Change some settings."""
        self._settings.change(lambda settings: msgspec.structs.replace(settings, **values))

    def result(self, level_id: str) -> Result | None:
        """The best result on a level, if it was ever finished."""
        return self._progress.content.levels.get(level_id)

    def solved(self) -> list[str]:
        """The ids of the levels with a result, in the order in which they were first solved."""
        return list(self._progress.content.levels)

    def best_time(self, level_id: str) -> float | None:
        """The seconds of the quickest game on a level that took no hints, if there was one."""
        return _best_time(self._progress.content, level_id)

    def daily_days(self) -> set[date]:
        """The days on which one of that day's puzzles was solved."""
        progress = self._progress.content
        on_time = progress.levels.keys() - progress.late_dailies
        return {day for level_id in on_time if (day := day_of_daily(level_id))}

    def record(self, level_id: str, result: Result) -> None:
        """Keep a result and its time, each unless a better one is kept."""
        is_late = day_of_daily(level_id) not in (None, date.today())

        def with_result(progress: Progress) -> Progress:
            best = max(progress.levels.get(level_id, result), result, key=Result.rank)
            late_dailies = progress.late_dailies
            if is_late and level_id not in progress.levels:
                late_dailies += (level_id,)
            best_times = dict(progress.best_times)
            if (seconds := _best_time(progress, level_id, result)) is not None:
                best_times[level_id] = seconds
            levels = progress.levels | {level_id: best}
            return msgspec.structs.replace(progress, levels=levels, best_times=best_times, late_dailies=late_dailies)

        self._progress.change(with_result)

    def help_today(self, key: str) -> Help:
        """The help that the player has had today on a puzzle, in all tries together."""
        return Help(*self._progress.content.help.get(date.today(), {}).get(key, ()))

    def record_help(self, key: str, given: Help) -> None:
        """Add to that, and forget earlier days'."""
        today = date.today()

        def with_help(progress: Progress) -> Progress:
            known = progress.help.get(today, {})
            total = Help(*known.get(key, ())).plus(given)
            return msgspec.structs.replace(progress, help={today: known | {key: total}})

        self._progress.change(with_help)

    def drills_solved(self, lesson_id: str) -> int:
        """How many of a lesson's drills were solved with no help."""
        return self._progress.content.drills.get(lesson_id, 0)

    def has_opened(self, lesson_id: str) -> bool:
        """Whether a lesson was ever opened."""
        return lesson_id in self._progress.content.drills

    def record_opening(self, lesson_id: str) -> None:
        """Note that a lesson was opened, so that the journey leads to it only once."""
        self._progress.change(lambda old: msgspec.structs.replace(old, drills={lesson_id: 0} | old.drills))

    def record_drill(self, lesson_id: str) -> None:
        """Count a drill that was solved with no help."""

        def with_drill(progress: Progress) -> Progress:
            solved = progress.drills.get(lesson_id, 0) + 1
            return msgspec.structs.replace(progress, drills=progress.drills | {lesson_id: solved})

        self._progress.change(with_drill)


def _best_time(progress: Progress, level_id: str, latest: Result | None = None) -> float | None:
    """The quickest time with no hints. The stored result counts too, as a file may lack `best_times`."""
    results = progress.levels.get(level_id), latest
    times = [result.seconds for result in results if result and not result.hints]
    if level_id in progress.best_times:
        times.append(progress.best_times[level_id])
    return min(times, default=None)


class _Document(Generic[Content]):
    """A JSON file that several windows may change. Each write reads it again, and applies our changes to that."""

    def __init__(self, disk: Disk, name: str, content_type: type[Content]) -> None:
        self._disk = disk
        self._path = disk.folder / name
        self._content_type = content_type
        self._unwritten: list[Callable[[Content], Content]] = []
        self.content = disk.read(self._path, self._decode) or content_type()

    def change(self, function: Callable[[Content], Content]) -> None:
        self.content = function(self.content)
        self._unwritten.append(function)
        self._disk.later(self._path, self._write)

    def _decode(self, value: object) -> Content:
        if not isinstance(value, dict):
            raise LevelError("not an object")
        check_format(value)
        return msgspec.convert(value, self._content_type)

    def _write(self) -> None:
        from filelock import FileLock  # slow to import, and not needed for the first frame

        changes = list(self._unwritten)
        with FileLock(self._path.with_suffix(".lock"), timeout=2):
            stored = self._disk.read(self._path, self._decode)
            if stored is None and self._path.exists():
                return
            content = stored or self.content
            for function in changes:
                content = function(content)
            document = {"format": FORMAT} | msgspec.to_builtins(content)
            write_whole(self._path, msgspec.json.format(msgspec.json.encode(document)) + b"\n")
        del self._unwritten[: len(changes)]
