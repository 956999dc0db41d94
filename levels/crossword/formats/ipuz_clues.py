"""The clues of an .ipuz file, matched to the entries of its grid."""

import re
from collections.abc import Iterator

from hintwise.levels.crossword.formats.clues import Clue, check_clue_count, direction_of
from hintwise.levels.crossword.formats.markup import plain_line
from hintwise.levels.errors import LevelError
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import Entry, EntryGrid


def read_clues(file: dict[str, object], grid: EntryGrid, squares: dict[str, Square]) -> list[Clue]:
    """A file's clues. `squares` says where each label stands, because a file may number its entries in its own way."""
    shows_lengths = str(file.get("showenumerations")).lower() != "false"
    clues = []
    for heading, clue in _clue_objects(file.get("clues") or {}):
        text = plain_line(str(clue.get("clue") or ""))
        if shows_lengths and clue.get("enumeration"):
            lengths = plain_line(str(clue["enumeration"])).replace(" ", ",")
            text += f" ({lengths})"
        parts = [_entry(grid, squares, *part) for part in _parts(heading, clue)]
        entries = tuple(entry for entry in dict.fromkeys(parts) if entry) if parts[0] else ()
        clues.append(Clue(plain_line(heading), plain_line(str(clue.get("number", ""))), text, entries))
    return clues


def _clue_objects(lists: object) -> Iterator[tuple[str, dict[str, object]]]:
    """Each clue as an object, with the heading of its list: "Across", or "Across:Orizzontali"."""
    if not isinstance(lists, dict) or not all(isinstance(clues, list) for clues in lists.values()):
        raise LevelError('clues: must be an object with the lists "Across" and "Down"')
    check_clue_count(sum(map(len, lists.values())))
    for heading, clues in lists.items():
        for clue in clues:
            if isinstance(clue, list) and len(clue) > 1:
                yield heading, {"number": clue[0], "clue": clue[1]}
            elif isinstance(clue, dict):
                yield heading, {key.strip().lower(): value for key, value in clue.items()}
            else:
                yield heading, {"clue": clue}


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
    if name not in squares or direction is None:
        return None
    entry = grid.entry_at(squares[name], direction)
    return entry if entry and entry.squares[0] == squares[name] else None
