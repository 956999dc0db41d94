"""The clues of an .ipuz file, matched to the entries of its grid."""

import re
from collections.abc import Iterator

import msgspec

from hintwise.levels.crossword.formats.clues import MAX_CLUES, Clue, direction_of, entries_along, entries_from
from hintwise.levels.crossword.formats.markup import picture, plain_line
from hintwise.levels.errors import LevelError
from hintwise.levels.json_text import lower_keys
from hintwise.levels.limits import check_count
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import Entry, EntryGrid


def read_clues(file: dict[str, object], grid: EntryGrid, squares: dict[str, Square]) -> list[Clue]:
    """A file's clues. `squares` says where each label stands, because a file may number its entries in its own way."""
    shows_lengths = str(file.get("showenumerations")).lower() != "false"
    objects = list(_clue_objects(file.get("clues") or {}))
    clues = []
    for (heading, clue), by_cells in zip(objects, _placed_by_cells(objects, grid), strict=True):
        text = plain_line(str(clue.get("clue") or ""))
        if clue.get("image"):
            text = f"{text} {picture()}".strip()
        if shows_lengths and clue.get("enumeration"):
            lengths = plain_line(str(clue["enumeration"])).replace(" ", ",")
            text += f" ({lengths})"
        parts = [_entry(grid, squares, *part) for part in _parts(heading, clue)]
        entries = tuple(entry for entry in dict.fromkeys(parts) if entry) if parts[0] else ()
        # Cells that contradict the clue's number are in some order of their program's own.
        if not entries or by_cells[: len(entries)] == entries:
            entries = by_cells
        clues.append(Clue(plain_line(heading), plain_line(str(clue.get("number", ""))), text, entries))
    return clues


def _clue_objects(lists: object) -> Iterator[tuple[str, dict[str, object]]]:
    """Each clue as an object, with the heading of its list: "Across", or "Across:Orizzontali"."""
    if not isinstance(lists, dict) or not all(isinstance(clues, list) for clues in lists.values()):
        raise LevelError('clues: must be an object with the lists "Across" and "Down"')
    check_count(sum(map(len, lists.values())), MAX_CLUES, "clues")
    for heading, clues in lists.items():
        for clue in clues:
            if isinstance(clue, list) and len(clue) > 1:
                yield heading, {"number": clue[0], "clue": clue[1]}
            elif isinstance(clue, dict):
                yield heading, lower_keys(clue)
            else:
                yield heading, {"clue": clue}


def _placed_by_cells(objects: list[tuple[str, dict[str, object]]], grid: EntryGrid) -> list[tuple[Entry, ...]]:
    """The entries that each clue's "cells" run through. Programs count from 1 or from 0, so take what places more."""
    readings = [[entries_along(_squares(clue.get("cells"), first), grid) for _, clue in objects] for first in (1, 0)]
    return max(readings, key=lambda placed: sum(map(bool, placed)))


def _squares(cells: object, first: int) -> list[Square]:
    """The squares in a list of [column, row]; none if it is anything else."""
    try:
        return [(row - first, col - first) for col, row in msgspec.convert(cells, list[Square], strict=False)]
    except msgspec.ValidationError:
        return []


def _parts(heading: str, clue: dict[str, object]) -> Iterator[tuple[str, object]]:
    """The heading and label of each entry that a clue's answer runs through; at least one."""
    numbers = clue.get("numbers") or clue.get("number")
    for number in _as_list(numbers):
        yield heading, number
    for part in _as_list(clue.get("continued")):
        if isinstance(part, dict):
            yield str(part.get("direction", heading)), part.get("number")


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) and value else [value]


def _entry(grid: EntryGrid, squares: dict[str, Square], heading: str, label: object) -> Entry | None:
    """The entry that begins where a label stands."""
    name = str(label).strip()
    if name not in squares:
        name = re.split("[-/,]", name)[0].strip()  # "2-3" names an entry by its first square and its last
    direction = direction_of(heading)
    entries = entries_from(squares.get(name), grid, direction) if direction else ()
    return entries[0] if entries else None
