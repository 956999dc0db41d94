"""The clues of a published crossword, put on the entries of its grid.

Hintwise numbers every grid in the usual way. A file may have numbers of its own, which are called labels here.
"""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from hintwise.levels.errors import LevelError
from hintwise.levels.limits import check_length
from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import Direction, Entry, EntryGrid

MAX_CLUES = 20_000  # the largest grid has fewer than 7,000 entries

# Variety puzzles are saved as crosswords, and only the headings of their clues tell what they are.
_VARIETY_BY_HEADING = {
    "inward": "Spiral",
    "bands": "Marching Bands",
    "blooms": "Rows Garden",
    "medium": "Rows Garden",
    "winding": "Labyrinth",
    "twists": "Twists and Turns",
}
_REFERENCE = re.compile(
    r"""\b (?: \d{1,4}+ [-,/& ]{0,3}+ (?:and\ |or\ )?+ ){1,9}+ (?P<direction>across|down|ac|dn) \b  # 1- and 6-Across
      | \b \d{1,4}+ -? (?P<initial>(?-i:[AD])) \b                                                   # 4-D
      | ^see\ \d{1,4} \W*$                                                                          # See 12
    """,
    re.IGNORECASE | re.VERBOSE,
)
_POINTER = re.compile(r"See \d+ \w+")

Numbers = Mapping[tuple[str, str], int]  # an entry's number, by its direction's initial and its label


class Clue(Struct, frozen=True):
    """A clue as its file has it."""

    heading: str  # of its list: "Across"
    label: str
    text: str
    entries: tuple[Entry, ...]  # that its answer runs through; none if the grid has no such entry


def direction_of(heading: str) -> Direction | None:
    """The direction that a heading such as "Across" or "Across:Orizzontali" names."""
    name = heading.partition(":")[0].strip().lower()
    if name == "across":
        return "across"
    return "down" if name == "down" else None


def entries_along(squares: Sequence[Square], grid: EntryGrid) -> tuple[Entry, ...]:
    """The whole entries that an answer runs through, one after another. There are none if it runs any other way."""
    entries: list[Entry] = []
    place = 0
    while place < len(squares):
        for entry in grid.through.get(squares[place], ()):
            if entry.squares == tuple(squares[place : place + len(entry.squares)]):
                entries.append(entry)
                place += len(entry.squares)
                break
        else:
            return ()
    return tuple(dict.fromkeys(entries))


def entries_from(square: Square | None, grid: EntryGrid, direction: Direction | None = None) -> tuple[Entry, ...]:
    """The entries that begin on a square, across first; or only the one in this direction."""
    through = grid.through.get(square, ()) if square else ()
    return tuple(entry for entry in through if entry.squares[0] == square and direction in (None, entry.direction))


def not_a_crossword(kind: str) -> LevelError:
    """The error for a kind of puzzle that crossword formats also hold."""
    return LevelError(f'is a puzzle of the kind "{kind[:60]}", and Hintwise opens only across and down crosswords')


def refuse_variety(clues: Sequence[Clue]) -> None:
    """Refuse a puzzle whose answers mainly run in other ways than across and down."""
    others = [clue for clue in clues if not clue.entries and direction_of(clue.heading) is None]
    directions = {entry.direction for clue in clues for entry in clue.entries}
    is_crossword = len(directions) == 2 and 2 * len(others) <= len(clues)
    if not others or is_crossword:
        return
    headings = list(dict.fromkeys(clue.heading for clue in clues))
    for heading in headings:
        if heading.lower() in _VARIETY_BY_HEADING:
            raise not_a_crossword(_VARIETY_BY_HEADING[heading.lower()])
    raise not_a_crossword(f"variety: {' and '.join(headings)}")


def clues_by_entry(clues: Sequence[Clue], grid: EntryGrid, labels: Mapping[Square, str]) -> dict[Entry, str]:
    """Each entry's clue. The parts of a linked answer name each other, which is how the board finds them."""
    numbers = _changed_numbers(clues, grid, labels)
    texts: dict[Entry, str] = {}
    for clue in clues:
        if not clue.entries:
            continue
        first, *linked = clue.entries
        check_length(f"clues: {first.name}", clue.text)
        text = _renumbered(clue.text, numbers)
        if linked:
            text = f"With {' and '.join(entry.name for entry in linked)}: {text}"
        texts[first] = _joined(texts.get(first, ""), text)
        check_length(f"clues: {first.name}", texts[first])
        for entry in linked:
            texts.setdefault(entry, f"See {first.name}")
    return texts


def unplaced_clues(clues: Sequence[Clue]) -> list[str]:
    """A line for the notes for each clue that belongs to no entry."""
    return [f"{clue.label} {clue.heading}: {clue.text}".strip() for clue in clues if not clue.entries]


def _joined(earlier: str, text: str) -> str:
    """An entry may both have a clue of its own and go on another's answer."""
    if earlier and not _POINTER.fullmatch(earlier):
        return f"{earlier} / {text}"
    return text if text else earlier


def _changed_numbers(clues: Sequence[Clue], grid: EntryGrid, labels: Mapping[Square, str]) -> Numbers:
    labelled = [(labels.get(entry.squares[0], ""), entry) for entry in grid.entries]
    labelled += [(clue.label, clue.entries[0]) for clue in clues if clue.entries]
    numbers = {(entry.direction[0], label): entry.number for label, entry in labelled if label.isdigit()}
    return {(initial, label): number for (initial, label), number in numbers.items() if label != str(number)}


def _renumbered(text: str, numbers: Numbers) -> str:
    """A clue whose references to other entries, such as "See 4-Down", use Hintwise's numbers."""

    def renumber(reference: re.Match[str]) -> str:
        direction = reference["direction"] or reference["initial"]
        initials = direction[0].lower() if direction else "ad"
        return re.sub(r"\d+", lambda label: _number(label[0], initials, numbers), reference[0])

    return _REFERENCE.sub(renumber, text) if numbers else text


def _number(label: str, initials: str, numbers: Numbers) -> str:
    for initial in initials:
        if (initial, label) in numbers:
            return str(numbers[initial, label])
    return label
