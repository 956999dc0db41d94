"""The shape of a crossword: its squares, its entries and their numbers.

rows      the letters on the board, a string for each row; this is a position
entry     a run of two or more squares between blocks, bars and edges
pattern   the letters of an entry, with a dot for each empty square: "O.E.A"
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from hintwise.solvers.answers import Square, plural

BLOCK, EMPTY = "#", "."
WRONG_REBUS = "…"  # stands for several letters in one square that begin with the right one, and are wrong
LARGEST_SIDE = 100

Rows = tuple[str, ...]
Write = tuple[int, int, str]  # a move: row, column and letter; "" erases
Direction = Literal["across", "down"]
Bar = tuple[int, int, Literal["right", "below"]]  # a square, and the side of it where an entry ends

_ENTRY_NAME = re.compile(r"(\d{1,5})[\s-]*(across|ac|a|down|dn|d|)", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """A run of squares that holds one word."""

    index: int  # its place in `EntryGrid.entries`
    number: int
    direction: Direction
    squares: tuple[Square, ...]

    @property
    def name(self) -> str:
        """Its name in a list of clues: "14 Down"."""
        return f"{self.number} {self.direction.title()}"

    def pattern(self, rows: Sequence[str]) -> str:
        """Its letters on the board, with a dot for each empty square."""
        return "".join([rows[row][col] for row, col in self.squares])


class EntryGrid:
    """The entries that blocks and bars make: all the across ones in order of number, then the down ones."""

    def __init__(self, rows: Rows, bars: Iterable[Bar] = ()) -> None:
        self.size = len(rows), len(rows[0])
        self.bars = frozenset((row, col, side) for row, col, side in bars)
        for row, col, side in self.bars:
            if (row, col) not in self or side not in ("right", "below"):
                raise ValueError(f"bars: {[row, col, side]} is not right of or below a square of the grid")
        runs: list[tuple[Direction, tuple[Square, ...]]] = []
        for direction in ("across", "down"):
            runs += [(direction, squares) for squares in sorted(self._runs(rows, direction))]
        firsts = sorted({squares[0] for _, squares in runs})
        self.numbers = {square: number for number, square in enumerate(firsts, 1)}
        self.entries = tuple(
            Entry(index, self.numbers[squares[0]], direction, squares)
            for index, (direction, squares) in enumerate(runs)
        )
        self.through: dict[Square, tuple[Entry, ...]] = {}  # the one or two entries of a square, across first
        for entry in self.entries:
            for square in entry.squares:
                self.through[square] = (*self.through.get(square, ()), entry)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.size[0] and 0 <= square[1] < self.size[1]

    def entry_at(self, square: Square, direction: Direction) -> Entry | None:
        """The entry that runs through a square in a direction, if one does."""
        return next((entry for entry in self.through.get(square, ()) if entry.direction == direction), None)

    def entry_named(self, name: str) -> Entry:
        """The entry that someone calls "20 across", "20-Across" or "20a". Raises ValueError."""
        found = _ENTRY_NAME.fullmatch(name.strip())
        if not found:
            raise ValueError(f'{name[:40]!r} is not a number and a direction, such as "20 across"')
        number, initial = int(found[1]), found[2][:1].lower()
        numbered = [entry for entry in self.entries if entry.number == number]
        matching = [entry for entry in numbered if entry.direction.startswith(initial)]
        if len(matching) > 1:
            raise ValueError(f"{number} is both across and down: say which")
        if not matching:
            other = f", only {numbered[0].name}" if numbered else ""
            raise ValueError(f"the grid has no {name.strip()[:40]}{other}")
        return matching[0]

    def _runs(self, rows: Rows, direction: Direction) -> Iterator[tuple[Square, ...]]:
        """The squares of each entry in one direction."""
        across = direction == "across"
        end_side = "right" if across else "below"
        lines, length = self.size if across else self.size[::-1]
        for line in range(lines):
            run: list[Square] = []
            for place in range(length):
                row, col = (line, place) if across else (place, line)
                blocked = rows[row][col] == BLOCK
                if not blocked:
                    run.append((row, col))
                if blocked or place == length - 1 or (row, col, end_side) in self.bars:
                    if len(run) > 1:
                        yield tuple(run)
                    run = []


def capital(letter: str) -> str:
    """A letter as a square holds it. One whose capital is two letters stays as it is."""
    letter = unicodedata.normalize("NFC", letter)
    return letter.upper() if len(letter.upper()) == len(letter) else letter


def is_letter(sign: str) -> bool:
    """Whether a character can be part of a word: a letter, digit or vowel sign of any alphabet."""
    if sign == "\N{MODIFIER LETTER APOSTROPHE}":  # a letter to Unicode, but used as an apostrophe
        return False
    return unicodedata.category(sign) in ("Lu", "Ll", "Lt", "Lo", "Lm", "Mn", "Mc", "Nd")


def read_rows(key: str, lines: Sequence[str]) -> Rows:
    """Rows in capitals, with a dot for each empty square. Raises ValueError, which names `key`."""
    if isinstance(lines, str) or not lines or not lines[0]:
        raise ValueError(f"{key}: must be a list of rows, with at least one square")
    if len(lines) > LARGEST_SIDE or max(map(len, lines)) > 4 * LARGEST_SIDE:  # accents still count as characters
        raise ValueError(f"{key}: is larger than the limit of {LARGEST_SIDE}×{LARGEST_SIDE} squares")
    composed = (unicodedata.normalize("NFC", "".join(line)).replace(" ", EMPTY) for line in lines)
    rows = tuple("".join(capital(sign)[0] for sign in line) for line in composed)
    if len(rows[0]) > LARGEST_SIDE:
        raise ValueError(f"{key}: is larger than the limit of {LARGEST_SIDE}×{LARGEST_SIDE} squares")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(f"{key}: row {number} has {plural(len(row), 'square')} and row 0 has {len(rows[0])}")
        if not row.isprintable():
            col = next(col for col, sign in enumerate(row) if not sign.isprintable())
            raise ValueError(f"{key}: {[number, col]} holds {row[col]!r}, which is not a letter")
    return rows


def written(rows: Rows, moves: Iterable[Write]) -> Rows:
    """The rows after some moves, which are not checked."""
    changed = list(rows)
    for row, col, letter in moves:
        sign = letter if letter else EMPTY
        changed[row] = changed[row][:col] + sign + changed[row][col + 1 :]
    return tuple(changed)


def spelling(rows: Rows, words: Iterable[tuple[Entry, str]]) -> tuple[Write, ...]:
    """The moves that write words in their entries, one word after another. Letters already there are skipped."""
    moves: dict[Square, Write] = {}
    for entry, word in words:
        for (row, col), letter in zip(entry.squares, word, strict=True):
            if rows[row][col] != letter:
                moves.setdefault((row, col), (row, col, letter))
    return tuple(moves.values())


def shown(pattern: str) -> str:
    """A pattern as a sentence has it: "O_E_A"."""
    return pattern.replace(EMPTY, "_")
