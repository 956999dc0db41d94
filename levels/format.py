"""What a reader of an outside format provides."""

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from hintwise.levels.errors import LevelError
from hintwise.levels.level import AnyLevel
from hintwise.levels.source import Source

LevelType = TypeVar("LevelType", bound=AnyLevel)


@dataclass(frozen=True)
class Format(Generic[LevelType]):
    """Another program's file format, and the functions that read and write it.

    A reader finds the user's choices in `source.options`, and gives back each guess with `level.assuming`.
    It raises LevelError for a bad file, and Doubt for one with two readings.
    """

    level_type: type[LevelType]
    recognises: Callable[[Source], bool]  # whether the content is meant as this format, even if it has mistakes
    read: Callable[[Source], Sequence[LevelType]]
    _: KW_ONLY
    suffixes: tuple[str, ...] = ()  # extensions that mean this format and no other
    write: Callable[[LevelType], bytes] | None = None
    lacks: Callable[[LevelType], Sequence[str]] | None = None  # a phrase for what `write` has no place for
    read_rows: Callable[[Source], Sequence[LevelType]] | None = None  # reads any text, once the puzzle is known
    may_be_link: bool = False  # its text may be a web address, which is then not taken for a file's name
    takes_signs: bool = False  # it places --start and --goal itself, as they may name signs

    def claims(self, source: Source) -> bool:
        """Whether the content is this format's. A text format claims no bytes that are not text."""
        try:
            return self.recognises(source)
        except LevelError:
            return False


AnyFormat = Format[Any]


def signature(*patterns: re.Pattern[str]) -> Callable[[Source], bool]:
    """Recognises a text that has any of these patterns near its start."""
    return lambda source: any(pattern.search(source.head) for pattern in patterns)
