"""Opening a file or pasted text in the window, with a question for whatever its reader was in doubt about."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from hintwise.game.boards.code_pages import choose_code_page
from hintwise.game.boards.descriptor import Reopen
from hintwise.game.boards.registry import DESCRIPTORS
from hintwise.game.requests import Action, Choose, ListLevels, Notice, OpenLevel, Request
from hintwise.game.session.wording import without_flags
from hintwise.levels import LevelError
from hintwise.levels.errors import Doubt
from hintwise.levels.level import AnyLevel
from hintwise.levels.reading import read
from hintwise.levels.registry import level_type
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

    def reopen(**options: str) -> Request:
        return open_source(source.with_options(replace(source.options, **options)))

    def play(level: AnyLevel) -> Request:
        return OpenLevel(level, keep=not source.name)  # pasted text is in no file

    try:
        levels = read(source)
    except Doubt as doubt:
        if doubt.option == "puzzle":
            return _choose_puzzle(doubt.choices, lambda name: reopen(puzzle=name))
        screens = (descriptor.show_reading(doubt, play) for descriptor in DESCRIPTORS)
        return next(filter(None, screens), Notice(without_flags(str(doubt))))
    except LevelError as error:
        if "encoding" not in source.choices:  # which may be the cause
            reason = without_flags(str(error))
            notice = Notice(reason if source.name else f"The pasted text: {reason}")
            return _question(source, reopen, was_read=False) or notice
        levels = []
    if "encoding" in source.choices:
        return choose_code_page(source, lambda name: reopen(encoding=name))
    if question := _question(source, reopen, was_read=True):
        return question
    return play(levels[0]) if len(levels) == 1 else open_levels(levels, source.name or "Levels")


def _question(source: Source, reopen: Reopen, *, was_read: bool) -> Request | None:
    """What one of the puzzles has to ask about a source."""
    questions = (descriptor.ask_about(source, was_read, reopen) for descriptor in DESCRIPTORS)
    return next(filter(None, questions), None)


def _choose_puzzle(names: Sequence[str], then: Callable[[str], Request]) -> Choose:
    kinds = {name: level_type(name).kind for name in names}
    actions = [Action(kind.title, partial(then, name), detail=kind.tagline) for name, kind in kinds.items()]
    return Choose("Which puzzle is this?", actions)
