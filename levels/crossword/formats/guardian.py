"""The Guardian's JSON. It has no grid, only entries with their places. Its texts are HTML."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Annotated

import msgspec

from hintwise.levels.crossword.formats.clues import MAX_CLUES, Clue, direction_of, entries_along
from hintwise.levels.crossword.formats.json_file import Size, is_json_with, json_object, tidied
from hintwise.levels.crossword.formats.markup import plain, plain_line
from hintwise.levels.crossword.formats.published import Cell, PublishedGrid, check_size
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.json_text import convert
from hintwise.levels.limits import check_count
from hintwise.levels.source import Source
from hintwise.solvers.answers import Square, plural
from hintwise.solvers.crossword.grid import LARGEST_SIDE

_KEYS = r'"entries"\s*:\s*\[', r'"dimensions"\s*:\s*\{'
_WRAPPERS = ("crossword", "data")  # the site puts the puzzle under one of these keys
_POINTER = re.compile(r"(see \d[\d, ]*(across|down|ac|dn)?\W*)?", re.IGNORECASE)


class _Position(msgspec.Struct):
    x: int
    y: int


class _Creator(msgspec.Struct):
    name: str = ""


class _Entry(msgspec.Struct):
    number: int
    direction: str
    position: _Position
    length: Annotated[int, msgspec.Meta(ge=1, le=LARGEST_SIDE)]
    id: str = ""
    clue: str = ""
    group: list[str] = []  # the ids of the entries that its answer runs through, with the clued one first
    solution: str = ""  # absent while a prize is on offer

    def __post_init__(self) -> None:
        direction = direction_of(self.direction)
        if direction is None:
            raise ValueError('the direction must be "across" or "down"')
        self.direction = direction

    @property
    def name(self) -> str:
        return f"{self.number} {self.direction.title()}"

    @property
    def squares(self) -> list[Square]:
        row, col = self.position.y, self.position.x
        if self.direction == "across":
            return [(row, col + step) for step in range(self.length)]
        return [(row + step, col) for step in range(self.length)]


class _File(msgspec.Struct):
    dimensions: Size
    entries: list[_Entry]
    name: str = ""
    creator: _Creator = msgspec.field(default_factory=_Creator)
    instructions: str = ""


def read(source: Source) -> list[CrosswordLevel]:
    """The puzzle in one of the Guardian's files."""
    whole = json_object(source)
    puzzle = next((whole[key] for key in _WRAPPERS if isinstance(whole.get(key), dict)), whole)
    file = convert(tidied(puzzle), _File)
    check_count(len(file.entries), MAX_CLUES, "clues")
    grid = _grid(file)
    clues = list(_clues(file.entries, grid))
    return [grid.level(clues, title=file.name, credit=file.creator.name, notes=[file.instructions], plain=plain)]


def _grid(file: _File) -> PublishedGrid:
    rows, cols = file.dimensions.rows, file.dimensions.cols
    check_size(rows, cols)
    letters: defaultdict[Square, list[str]] = defaultdict(list)  # from each entry that crosses the square
    joined: set[tuple[Square, Square]] = set()
    for entry in file.entries:
        if not all(0 <= row < rows and 0 <= col < cols for row, col in entry.squares):
            raise LevelError(f"entries: {entry.name} runs off the grid")
        for place, square in enumerate(entry.squares):
            letters[square] += entry.solution[place : place + 1]
        if len(entry.solution) not in (0, entry.length):
            answer = plural(len(entry.solution), "letter")
            raise LevelError(f"entries: {entry.name} has {answer} for {plural(entry.length, 'square')}")
        joined.update(pairwise(entry.squares))
    cells = {}
    for square in sorted(letters):
        row, col = square
        answer, *others = letters[square] or [""]
        neighbours = {"R": (row, col + 1), "B": (row + 1, col)}
        bars = [side for side, other in neighbours.items() if other in letters and (square, other) not in joined]
        cells[square] = Cell(answer.strip(), alternatives=tuple(others), barred_sides="".join(bars))
    return PublishedGrid((rows, cols), cells)


def _clues(entries: list[_Entry], grid: PublishedGrid) -> Iterator[Clue]:
    placed = {entry.id: entries_along(entry.squares, grid.entry_grid) for entry in entries}
    later_parts = {name for entry in entries if entry.group[:1] == [entry.id] for name in entry.group[1:]}
    for entry in entries:
        text = plain_line(entry.clue)
        if entry.id in later_parts and _POINTER.fullmatch(text):  # "See 5" is written anew, with its direction
            continue
        rest = entry.group[1:] if entry.group[:1] == [entry.id] else []
        parts = [*entries_along(entry.squares, grid.entry_grid)]
        parts += [part for name in rest for part in placed.get(name, ())]
        yield Clue(entry.direction.title(), str(entry.number), text, tuple(dict.fromkeys(parts)))


FORMAT = Format(CrosswordLevel, partial(is_json_with, _KEYS), read)
