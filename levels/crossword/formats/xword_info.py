"""XWord Info's JSON, in which the New York Times' crosswords are passed around. Its texts are HTML.

Each list of squares is flat, row by row. "jnotes" is left out: it is a review, and gives the answers away.
"""

import re
from collections.abc import Iterator
from functools import partial

import msgspec

from hintwise.levels.crossword.formats.clues import MAX_CLUES, Clue, direction_of, entries_from
from hintwise.levels.crossword.formats.json_file import Size, is_json_with, json_object, tidied
from hintwise.levels.crossword.formats.markup import plain, plain_line
from hintwise.levels.crossword.formats.published import Cell, PublishedGrid, check_size
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.json_text import convert
from hintwise.levels.limits import check_count
from hintwise.levels.source import Source

_KEYS = r'"size"\s*:\s*\{', r'"grid"\s*:\s*\[', r'"across"\s*:\s*\['
_BLOCK = "."
_CLUE = re.compile(r"\s*(?P<label>\d{1,4})\s*\.(?P<text>.*)", re.DOTALL)


class _File(msgspec.Struct):
    size: Size
    grid: list[str | int]  # a rebus square holds all its letters
    clues: dict[str, list[str]]  # by direction, each as "1. Pet"
    gridnums: list[int] = []
    circles: list[int] = []  # they are shaded instead if "shadecircles" says so
    rbars: list[int] = []
    bbars: list[int] = []
    uniclue: bool = False  # one list, whose clues each serve both entries of a number
    title: str = ""
    author: str = ""
    copyright: str = ""
    notepad: str = ""


def read(source: Source) -> list[CrosswordLevel]:
    """The puzzle in one of XWord Info's files."""
    file = convert(tidied(json_object(source)), _File)
    grid = _grid(file)
    clues = list(_clues(file, grid))
    level = grid.level(
        clues, title=file.title, credit=file.author, copyright=file.copyright, notes=[file.notepad], plain=plain
    )
    return [level]


def _grid(file: _File) -> PublishedGrid:
    rows, cols = file.size.rows, file.size.cols
    check_size(rows, cols)
    if len(file.grid) != rows * cols:
        raise LevelError(f"grid: has {len(file.grid)} squares, but the size is {rows}×{cols}")
    numbers, circles = dict(enumerate(file.gridnums)), dict(enumerate(file.circles))
    bars = {"R": dict(enumerate(file.rbars)), "B": dict(enumerate(file.bbars))}
    cells = {}
    for index, answer in enumerate(file.grid):
        if answer != _BLOCK:
            cells[divmod(index, cols)] = Cell(
                answer=plain_line(str(answer)),
                label=str(numbers.get(index) or ""),
                is_circled=bool(circles.get(index)),
                barred_sides="".join(side for side in bars if bars[side].get(index)),
            )
    return PublishedGrid((rows, cols), cells)


def _clues(file: _File, grid: PublishedGrid) -> Iterator[Clue]:
    check_count(sum(map(len, file.clues.values())), MAX_CLUES, "clues")
    has_one_list = file.uniclue and not all(file.clues.get(name) for name in ("across", "down"))
    for heading, lines in file.clues.items():
        direction = None if has_one_list else direction_of(heading)
        for line in lines:
            clue = _CLUE.fullmatch(line)
            label, text = clue.groups() if clue else ("", line)
            entries = entries_from(grid.labelled.get(label), grid.entry_grid, direction)
            yield Clue(heading.title(), label, plain_line(text), entries)


FORMAT = Format(CrosswordLevel, partial(is_json_with, _KEYS), read)
