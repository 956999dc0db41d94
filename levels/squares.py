"""A square as people type it."""

import re

from hintwise.levels.errors import LevelError
from hintwise.solvers.answers import Square

ROW_AND_COLUMN = re.compile(r"[\s(\[]*+(?P<row>\d{1,9})\s*[,;\s]\s*+(?P<col>\d{1,9})[\s)\]]*+")


def parse_square(text: str) -> Square:
    """The square in "2,3", "2 3" or "(2, 3)". Raises LevelError."""
    found = ROW_AND_COLUMN.fullmatch(text[:100])
    if not found:
        raise LevelError(f'"{text[:40]}" is not ROW,COL: the top left square is 0,0')
    return int(found["row"]), int(found["col"])


def square_or_none(text: str | None) -> Square | None:
    """The square in "2,3", or None for any other text, such as a sign."""
    return parse_square(text) if text and ROW_AND_COLUMN.fullmatch(text[:100]) else None
