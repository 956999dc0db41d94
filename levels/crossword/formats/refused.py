"""Crossword formats that Hintwise knows by sight and does not read. The refusal says what to export instead."""

import re
from typing import NoReturn

from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format, signature
from hintwise.levels.source import Source


def _refused(pattern: str, message: str) -> Format[CrosswordLevel]:
    def refuse(source: Source) -> NoReturn:
        raise LevelError(message)

    outside_json = re.compile(r"\A(?![{\[])(?s:.*?)" + pattern, re.MULTILINE)  # JSON may quote anything
    return Format(CrosswordLevel, signature(outside_json), refuse)


EXOLVE = _refused(
    r"^[ \t]*+exolve-begin\b",
    "is an Exolve crossword, which Hintwise does not read: "
    "open it in Exet, Exolve's editor, and download it as .ipuz or .puz",
)
CROSSFIRE = _refused(
    r"<CROSSFIRE[\s>]", "is a CrossFire crossword, which Hintwise does not read: export it from CrossFire as .puz"
)
