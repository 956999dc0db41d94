"""Crossword formats that Hintwise knows by sight and does not read. The refusal says what to export instead."""

import re
from typing import NoReturn

from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.source import Source

_REFUSALS = {  # by the format's signature
    r"^[ \t]*+exolve-begin\b": "is an Exolve crossword, which Hintwise does not read: "
    "open it in Exet, Exolve's editor, and download it as .ipuz or .puz",
    r"<CROSSFIRE[\s>]": "is a CrossFire crossword, which Hintwise does not read: export it from CrossFire as .puz",
}


def recognises(source: Source) -> bool:
    """Whether the text has one of these formats' signatures."""
    return bool(_refusal(source))


def read(source: Source) -> NoReturn:
    """Raises LevelError."""
    raise LevelError(_refusal(source))


def _refusal(source: Source) -> str:
    if source.head.startswith(("{", "[")):  # JSON may quote anything
        return ""
    found = (text for pattern, text in _REFUSALS.items() if re.search(pattern, source.head, re.MULTILINE))
    return next(found, "")


FORMAT = Format(CrosswordLevel, recognises, read)
