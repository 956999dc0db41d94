"""Squares as people type them: one by its row and column, or a grid of them in rows."""

import re
from collections.abc import Collection, Sized
from statistics import mode

from hintwise.levels.errors import LevelError
from hintwise.solvers.answers import Square, plural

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


def check_row_lengths(rows: Collection[tuple[int, Sized]], *, width: int | None = None, unit: str = "line") -> None:
    """Refuse the first of these numbered rows that differs from the stated `width`, or else from most rows."""
    expected = mode(len(row) for _, row in rows) if width is None else width
    for number, row in rows:
        if len(row) != expected:
            contrast = f" and the others {expected}" if width is None else f", but the width is {expected}"
            raise LevelError(f"{unit} {number} has {plural(len(row), 'square')}{contrast}")
