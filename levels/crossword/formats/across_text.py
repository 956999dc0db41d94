"""Across Lite's text format: sections under tags such as <GRID>, and clues in order with no numbers.

puzpy reads it too, but refuses the usual spelling of version 2, and lets a missing clue shift all the later ones.
"""

import re
from collections.abc import Iterator

from hintwise.levels.crossword.formats.clues import Clue
from hintwise.levels.crossword.formats.published import Cell, PublishedGrid, Sections, sections_under, signs_in
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format, signature
from hintwise.levels.limits import check_file_size
from hintwise.levels.source import Line, Source
from hintwise.solvers.answers import plural

MAX_MEGABYTES = 1

_SIGNATURE = re.compile(r"^[ \t]*+<ACROSS PUZZLE( V2)?>", re.IGNORECASE | re.MULTILINE)
_TAG = re.compile(r"<(?P<name>TITLE|AUTHOR|COPYRIGHT|SIZE|GRID|REBUS|ACROSS|DOWN|NOTEPAD)>", re.IGNORECASE)
_SIZE = re.compile(r"(\d{1,9})\s*[x×]\s*(\d{1,9})", re.IGNORECASE)
_REBUS = re.compile(r"(?P<sign>\S):(?P<answer>[^:]+)(:(?P<letter>.)?)?")  # 1:HEART:H
_BLOCKS = ".:#"  # the second is a diagramless puzzle's
_BLANK = "-"


def read(source: Source) -> list[CrosswordLevel]:
    """The puzzle in an Across Lite text file."""
    check_file_size(source.data, MAX_MEGABYTES, "Across Lite text")
    sections = sections_under(_TAG, source.lines)
    grid = _grid(sections)

    def text(tag: str) -> str:
        return "\n".join(line for _, line in sections[tag])

    clues = list(_clues(sections, grid))
    notes = [text("notepad")]
    return [grid.level(clues, title=text("title"), credit=text("author"), copyright=text("copyright"), notes=notes)]


def _grid(sections: Sections) -> PublishedGrid:
    if not sections["grid"]:
        raise LevelError("has no rows under <GRID>")
    (height, width), signs = signs_in(sections["grid"])
    for number, line in sections["size"]:
        stated = _SIZE.fullmatch(line)
        # The width should come first, but programs write both orders.
        if not stated or sorted(map(int, stated.groups())) != sorted((height, width)):
            raise LevelError(f'line {number}: the size is "{line[:20]}", but the grid is {width}x{height}')
    rebus = _rebus(sections["rebus"])
    circles_lower_case = any(line.upper().startswith("MARK") for _, line in sections["rebus"])
    cells = {}
    for square, sign in signs.items():
        if sign in rebus or sign not in _BLOCKS:
            answer = "" if sign == _BLANK else sign
            cells[square] = Cell(rebus.get(sign, answer), is_circled=circles_lower_case and sign.islower())
    return PublishedGrid((height, width), cells)


def _rebus(lines: list[Line]) -> dict[str, str]:
    """The answer that each sign in the grid stands for."""
    answers = {}
    for number, line in lines:
        if rebus := _REBUS.fullmatch(line):
            is_symbol = rebus["answer"].startswith("[")  # [78] is a picture in the Webdings font
            answers[rebus["sign"]] = (rebus["letter"] or "") if is_symbol else rebus["answer"]
        elif ":" in line:
            raise LevelError(f'line {number}: "{line[:40]}" is not a rebus such as 1:HEART:H')
    return answers


def _clues(sections: Sections, grid: PublishedGrid) -> Iterator[Clue]:
    for direction in ("across", "down"):
        lines = sections[direction]
        entries = [entry for entry in grid.entry_grid.entries if entry.direction == direction]
        if not lines:  # a grid whose clues are still to be written
            continue
        if len(lines) != len(entries):
            raise LevelError(
                f"<{direction.upper()}> has {plural(len(lines), 'clue')}, and the grid needs {len(entries)}"
            )
        for (_, text), entry in zip(lines, entries, strict=True):
            yield Clue(direction.title(), str(entry.number), text, (entry,))


FORMAT = Format(CrosswordLevel, signature(_SIGNATURE), read)
