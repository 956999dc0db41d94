"""Opening a file or pasted text in the window, with a question for whatever its reader was in doubt about."""

from collections.abc import Sequence
from pathlib import Path

from hintwise.game.boards.registry import DESCRIPTORS
from hintwise.game.requests import ListLevels, Notice, OpenLevel, Request, ask_about
from hintwise.game.session.wording import without_flags
from hintwise.levels import LevelError
from hintwise.levels.errors import Doubt
from hintwise.levels.level import AnyLevel
from hintwise.levels.reading import read
from hintwise.levels.source import Source


def open_levels(levels: Sequence[AnyLevel], title: str = "Levels") -> Request:
    """The request to play a level, or to list a pack."""
    return ListLevels(title, levels) if len(levels) > 1 else OpenLevel(levels[0])


def open_file(path: Path) -> Request:
    """The request to play or list what a file holds."""
    try:
        source = Source.of_file(path)
    except LevelError as error:
        return Notice(f"{path.name}: {error}")
    return open_source(source)


def open_source(source: Source) -> Request:
    """The request to play or list what a source holds, or to ask about it first. Each answer reads it again."""
    try:
        levels = read(source)
    except LevelError as error:
        question = _first_question(source, [*source.doubts, error])  # a wrong code page may be the cause
        return question or _unread(source, error)
    if question := _first_question(source, [*source.doubts, *levels[0].guesses]):
        return question
    if len(levels) == 1:
        return OpenLevel(levels[0], keep=not source.name)  # pasted text is in no file
    return open_levels(levels, source.name or "Levels")


def _first_question(source: Source, troubles: Sequence[object]) -> Request | None:
    """The menu for the first of these that is a doubt with choices."""
    doubt = next((each for each in troubles if isinstance(each, Doubt) and each.choices), None)
    if doubt is None:
        return None
    return ask_about(doubt, lambda value: open_source(source.with_options(**{doubt.option: value})))


def _unread(source: Source, error: LevelError) -> Request:
    """What one of the puzzles offers for a source that could not be read, or else the error."""
    reason = without_flags(str(error))
    offers = (descriptor.on_unread(source, error) for descriptor in DESCRIPTORS)
    return next(filter(None, offers), Notice(reason if source.name else f"The pasted text: {reason}"))
