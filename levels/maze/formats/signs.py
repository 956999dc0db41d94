"""From a text to a grid of signs. A sign is what stands on one square, such as "#", a space or "-1".

The rows may stand in a frame, and have commas or spaces between their signs. Nothing here knows what a sign means.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from statistics import mode
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hintwise.levels.maze.formats.text_rows import TextRows, check_side, find_rows
from hintwise.levels.rows import check_row_lengths

NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?([eE][-+][0-9]+)?")

_PLAIN_CHARACTERS = str.maketrans("０１２３４５６７８９", "0123456789", '"')  # noqa: RUF001
_DELIMITER = re.compile(r"[,;\t]")
_FRAME = re.compile(r" *[+┌╔][-=─═]+[+┐╗] *\n( *[|│║].+[|│║] *\n)+ *[+└╚][-=─═]+[+┘╝] *")
_BLOCK, _TWO_BLOCKS = re.compile("[█▓▒■]"), re.compile(r"([█▓▒■])\1")


@dataclass(frozen=True)
class SignGrid:
    """Rows of signs. An empty cell of a table is the sign " "."""

    text: TextRows  # the lines that they came from
    rows: Sequence[Sequence[str]]
    margins: tuple[int, int] = (0, 0)  # how many blank columns were cut off, left and right

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each sign stands."""
        counts: Counter[str] = Counter()
        for row in self.rows:
            counts.update({sign: row.count(sign) for sign in dict.fromkeys(row)})
        return counts

    @cached_property
    def squares(self) -> NDArray[np.str_]:
        """The signs as an array. Raises LevelError if the rows differ in length."""
        check_row_lengths([(number, row) for (number, _), row in zip(self.text.lines, self.rows, strict=True)])
        return np.array([np.array([row]).view("U1") if isinstance(row, str) else row for row in self.rows])

    def where(self, signs: Iterable[str]) -> NDArray[np.bool_]:
        """True wherever one of these signs stands."""
        return np.isin(self.squares, list(signs))

    @property
    def has_empty_lines(self) -> bool:
        """Whether some rows are set apart from the others. Double spacing does not count."""
        return len({below - above for (above, _), (below, _) in pairwise(self.text.lines)}) > 1

    def with_blanks(self) -> Self:
        """The grid in which the blank columns beside it and the empty lines within it are squares too."""
        left, right = self.margins
        rows = {
            number: [*" " * left, *row, *" " * right]
            for (number, _), row in zip(self.text.lines, self.rows, strict=True)
        }
        numbers = range(min(rows), max(rows) + 1) if self.has_empty_lines else rows
        text = self.text._replace(lines=[(number, "") for number in numbers])
        return type(self)(text, [rows.get(number, [" "] * len(rows[min(rows)])) for number in numbers])

    def line_of(self, sign: str) -> int:
        """The number of the first line with this sign."""
        return next(number for (number, _), row in zip(self.text.lines, self.rows, strict=True) if sign in row)


@lru_cache(maxsize=1)  # a text is first recognised, and then read
def split_signs(text: str) -> SignGrid:
    """The grid in a text. Raises LevelError if it has no rows, or is too large."""
    found = find_rows(text)
    lines = [line.translate(_PLAIN_CHARACTERS) for _, line in found.lines]
    is_framed = bool(_FRAME.fullmatch("\n".join(lines)))
    if is_framed:
        found = found._replace(lines=found.lines[1:-1])
        lines = [line.strip()[1:-1] for line in lines[1:-1]]
    rows = _fields(lines)
    if any(len("".join(row)) > len(row) for row in rows):
        return SignGrid(found, _without_empty_columns(rows))
    lines = ["".join(row) for row in rows] if rows else [_DELIMITER.sub(" ", line) for line in lines]

    # One character is one sign now. Editors trim the spaces at the ends of lines, and people indent.
    left = min(len(line) - len(line.lstrip()) for line in lines)
    width = max(len(line.rstrip()) for line in lines)
    check_side((width - left) // 2)
    has_dots = any("." in line for line in lines)  # then a space at the end of a line is no square
    trimmed = [line[left:].rstrip() if has_dots else line[left:width] for line in lines]
    right = len(lines[0]) - width if len(set(map(len, lines))) == 1 else 0
    if not rows and _is_spaced_out(trimmed):
        return SignGrid(found, _padded([line[::2] for line in trimmed]), (left // 2, right // 2))
    return SignGrid(found, lines) if is_framed else SignGrid(found, _padded(_narrowed(trimmed)), (left, right))


def _fields(lines: list[str]) -> list[list[str]]:
    """The rows of a table with delimiters, or of numbers with any spaces between. Other lines give none."""
    if any(_DELIMITER.search(line.strip(" \t,;")) for line in lines):
        return [_cells(line.strip(" ").replace(", ", ",")) for line in lines]
    sample = [line.split() for line in lines[:10]]
    words = [word for row in sample for word in row if len(word) > 1 or word.isdigit()]
    lengths = [len(row) for row in sample]
    is_even = mode(lengths) > 1 and 2 * lengths.count(mode(lengths)) > len(lengths)
    are_numbers = 2 * sum(bool(NUMBER.fullmatch(word)) for word in words) > len(words)
    is_one_digit = len(set(filter(str.isdigit, "".join(words)))) < 2  # walls of 1, with spaces for floor
    is_lined_up = not any(line.strip()[1::2].strip() for line in lines)  # which needs no splitting
    if is_even and are_numbers and not (is_one_digit or is_lined_up):
        return [_cells(",".join(line.split())) for line in lines]
    return []


def _cells(line: str) -> list[str]:
    is_lined_up = len(line) % 2 and not line[1::2].strip(",;\t") and not _DELIMITER.search(line[::2])
    return list(line[::2]) if is_lined_up else [_plain(field) for field in _DELIMITER.split(line)]


def _plain(field: str) -> str:
    """A field as a sign: "1.0" and "1.000e+00" are "1"."""
    sign = field.strip()
    if len(sign) > 1 and NUMBER.fullmatch(sign):
        return f"{float(sign):g}"
    return sign[:20] if sign else " "


def _without_empty_columns(rows: list[list[str]]) -> list[list[str]]:
    used = [col for row in rows for col, sign in enumerate(row) if sign != " "]
    check_side(max(used))
    columns = slice(min(used), max(used) + 1)
    return [row[columns] for row in rows]


def _is_spaced_out(rows: list[str]) -> bool:
    """Whether spaces separate the squares: none could be a square itself, or they also split an outer wall."""
    if any(row[1::2].strip() for row in rows):
        return False
    return any(len(row.split()) > 2 for row in rows) or not any(" " in row[::2] for row in rows)


def _narrowed(rows: list[str]) -> list[str]:
    """A program prints each block twice, so that it looks square. This keeps one of each pair."""
    text = "\n".join(rows)
    if not _BLOCK.search(text) or _BLOCK.search(_TWO_BLOCKS.sub("", text)):
        return rows
    return [re.sub(r"[ .](.)|(.).?", r"\1\2", row) for row in rows]


def _padded(rows: list[str]) -> list[str]:
    """Where spaces are squares, the rows with those at their ends put back."""
    width = max(map(len, rows))
    check_side(width)
    return [row.ljust(width) for row in rows] if any(" " in row for row in rows) else rows
