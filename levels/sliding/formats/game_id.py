"""Game ids from Fifteen, in Simon Tatham's collection: the width, the height and the tiles, as in "3x2:4,1,2,0,5,3"."""

import re

from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format, signature
from hintwise.levels.limits import check_count
from hintwise.levels.sliding.cells import board_of
from hintwise.levels.sliding.level import SlidingLevel
from hintwise.levels.sliding.typed import MAX_CHARACTERS
from hintwise.levels.source import Source

# An id may also end a web address, after a #.
_ID = re.compile(r"(?:^|[\s#\"])(?P<cols>\d{1,2})x(?P<rows>\d{1,2}):(?P<tiles>\d++(?:,\d++)++)", re.IGNORECASE)
_SEED = re.compile(r"\A(?:\S*#)?\d{1,2}x\d{1,2}(?:#|%23)\d+\s*\Z")  # which the same menu gives


def read(source: Source) -> list[SlidingLevel]:
    """A level for each line that has an id."""
    check_count(len(source.text), MAX_CHARACTERS, "characters")
    levels = []
    for number, line in source.lines:
        if found := _ID.search(line):
            size = int(found["rows"]), int(found["cols"])
            levels.append(SlidingLevel(tiles=board_of([(number, found["tiles"].split(","))], size)))
    if not levels:
        raise LevelError("is a random seed, which only Fifteen itself can shuffle from: copy its game id instead")
    return levels


FORMAT = Format(SlidingLevel, signature(_ID, _SEED), read, may_be_link=True)
