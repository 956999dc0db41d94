"""From a text to a grid of signs. A sign is what stands on one square, such as "#", a space or "-1".

The rows may stand among titles, beside labels, in a frame or in a program's list, and have commas or spaces between
their signs. Nothing here knows what a sign means.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, pairwise, takewhile
from statistics import mode
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hintwise.levels.errors import LevelError
from hintwise.levels.maze.level import check_side
from hintwise.levels.source import SAMPLE
from hintwise.levels.squares import check_row_lengths

NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?([eE][-+][0-9]+)?")

_SEPARATORS = ' \t,;"'
_LONGEST_CELL = 26  # characters, as NumPy writes a number
_MAX_HEADING = 8  # lines
_WORD = re.compile(r"[^\W\d_]{2,}")
_CAPTION = re.compile(r"#+ \w+|sep=.?|(?i:no)\. .*")  # "# A", Excel's "sep=," and "No. 1"
_NUMBERS = re.compile(r'\d{1,4}([ \t,;x"]+\d{1,4}){0,3}', re.IGNORECASE)  # a size, or squares
_LABEL = re.compile(r"^ *(?P<left>[A-Za-z]{2,9}) ?[-=]+>|(?:<[-=]{1,9}|[-=]{1,9}>) ?(?P<right>[A-Za-z]{2,9}) *$")
# "[[", or "maze = np.array([" and then a row. A JSON object begins otherwise.
_LIST_START = re.compile(
    r"""^[ \t]*+(?:[^=\n]{1,40}=[ \t]*+)?(?:[\w.]++\()?[\[{(](?=\s*+[\[{(]|\s*+["'][^\n:]{2,}$)""", re.MULTILINE
)
_ROW_END_WITHIN_A_LINE = re.compile(r"[\]})][ ,]*+[\[{(]")
_LIST_AS_CSV = str.maketrans("'[]{}()", '"      ')
_PLAIN_CHARACTERS = str.maketrans("０１２３４５６７８９;\t", "0123456789,,", '"')  # noqa: RUF001
_TRUE_OR_FALSE = re.compile(r"\b(?:(true)|false)\b", re.IGNORECASE)
_FRAME = re.compile(r" *[+┌╔][-=─═]+[+┐╗] *\n( *[|│║].+[|│║] *\n)+ *[+└╚][-=─═]+[+┘╝] *")


@dataclass(frozen=True)
class SignGrid:
    """Rows of signs. An empty cell of a table is the sign " "."""

    rows: Mapping[int, Sequence[str]]  # by the number of their line
    notes: list[str]  # the lines above and below
    labels: dict[str, tuple[int, int]]  # "START-->" gives {"start": (its line's number, 0)}; at the right, column -1
    margins: tuple[int, int] = (0, 0)  # how many blank columns were cut off, left and right

    @property
    def title(self) -> str:
        """The first note that is in words."""
        titles = [note for note in self.notes if not _NUMBERS.fullmatch(note) and not note.startswith("sep=")]
        return titles[0].strip("# ") if titles else ""

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each sign stands."""
        counts: Counter[str] = Counter()
        for row in self.rows.values():
            known = {sign: row.count(sign) for sign in islice(counts, 8)}  # far quicker than a look at each square
            counts.update(known if sum(known.values()) == len(row) else row)
        return counts

    @cached_property
    def squares(self) -> NDArray[np.str_]:
        """The signs as an array. Raises LevelError if the rows differ in length."""
        check_row_lengths(self.rows.items())
        return np.array([np.array([row]).view("U1") if isinstance(row, str) else row for row in self.rows.values()])

    def where(self, signs: Iterable[str]) -> NDArray[np.bool_]:
        """True wherever one of these signs stands."""
        if self.squares.dtype == "U1":  # characters are compared far faster as numbers
            return np.isin(self.squares.view(np.uint32), [ord(sign) for sign in signs if len(sign) == 1], kind="sort")
        return np.isin(self.squares, list(signs))

    @property
    def has_empty_lines(self) -> bool:
        """Whether some rows are set apart from the others. Double spacing does not count."""
        return len({below - above for above, below in pairwise(self.rows)}) > 1

    def with_blanks(self) -> Self:
        """The grid in which the blank columns beside it and the empty lines within it are squares too."""
        left, right = (" " * margin for margin in self.margins)
        numbers = range(min(self.rows), max(self.rows) + 1) if self.has_empty_lines else self.rows
        empty = " " * self.squares.shape[1]
        return replace(self, rows={number: [*left, *self.rows.get(number, empty), *right] for number in numbers})

    def labelled_places(self) -> dict[str, tuple[int, int]]:
        """The row and column that each label points at."""
        rows = list(self.rows)
        return {word: (rows.index(number), col) for word, (number, col) in self.labels.items() if number in rows}

    def line_of(self, sign: str) -> int:
        """The number of the first line with this sign."""
        return next(number for number, row in self.rows.items() if sign in row)


def find_rows(text: str) -> SignGrid:
    """The lines that hold a grid, not yet split, and what stands around them. Raises LevelError."""
    check_side(max(text.count("\n") // 4, sum(map(text.count, "[{(")) // 2))
    every = dict(enumerate(_without_brackets(text).split("\n"), 1))
    check_side(max(map(len, every.values())) // _LONGEST_CELL)
    filled = {number: line for number, line in every.items() if line.strip(_SEPARATORS)}
    labels = dict(_take_labels(filled))
    contents = [line.strip(_SEPARATORS) for line in filled.values()]
    above = _notes(contents)
    below = _notes(contents[len(above) :][::-1])
    lines = dict(list(filled.items())[len(above) : len(filled) - len(below)])
    if not lines:
        raise LevelError("holds no rows")
    check_side(len(lines))
    width = max(len(line.rstrip()) for line in lines.values())
    for number in range(min(lines), max(lines)):
        if not every[number].strip(' "') and len(every[number]) >= width > 2:  # a row of spaces
            lines[number] = every[number]
    return SignGrid(dict(sorted(lines.items())), above + below, labels)


@lru_cache(maxsize=1)  # a text is first recognised, and then read
def split_signs(text: str) -> SignGrid:
    """The grid in a text. Raises LevelError if it has no rows, or is too large."""
    is_boolean = len(_TRUE_OR_FALSE.findall(text[:SAMPLE])) > 3  # and not just a word of the title
    grid = find_rows(with_digits(text) if is_boolean else text)
    numbers, lines = list(grid.rows), [str(line).translate(_PLAIN_CHARACTERS) for line in grid.rows.values()]
    is_framed = bool(_FRAME.fullmatch("\n".join(lines)))
    if is_framed:
        numbers, lines = numbers[1:-1], [line.strip()[1:-1] for line in lines[1:-1]]

    # 1. A table with longer signs, such as -1, is split into its cells.
    table = _fields(lines)
    if any(len("".join(row)) > len(row) for row in table):
        used = [col for row in table for col, sign in enumerate(row) if sign != " "]
        columns = slice(min(used), max(used) + 1)
        return replace(grid, rows={number: row[columns] for number, row in zip(numbers, table, strict=True)})
    lines = ["".join(row) for row in table] if table else [line.replace(",", " ") for line in lines]

    # 2. Elsewhere one character is one sign. Editors trim the spaces at the ends of lines, and people indent.
    left = min(len(line) - len(line.lstrip()) for line in lines)
    width = max(len(line.rstrip()) for line in lines)
    check_side((width - left) // 2)
    has_dots = any("." in line for line in lines)  # then a space at the end of a line is no square
    rows = [line[left:].rstrip() if has_dots else line[left:width] for line in lines]
    right = len(lines[0]) - width if len(set(map(len, lines))) == 1 else 0
    if not table and _is_spaced_out(rows):
        rows, left, right = [row[::2] for row in rows], left // 2, right // 2
    elif is_framed:
        return replace(grid, rows=dict(zip(numbers, lines, strict=True)))
    else:
        rows = _narrowed(rows)
    width = max(map(len, rows))
    check_side(width)
    if any(" " in row for row in rows):  # spaces are squares, so put back those at the ends
        rows = [row.ljust(width) for row in rows]
    return replace(grid, rows=dict(zip(numbers, rows, strict=True)), margins=(left, right))


def with_digits(text: str) -> str:
    """The text with 1 for True and 0 for False."""
    return _TRUE_OR_FALSE.sub(lambda word: "1" if word[1] else "0", text)


def _notes(lines: list[str]) -> list[str]:
    """The first lines, as far as they are words or a few numbers, and so no rows."""
    sample = [line[:200].upper() for line in lines[: 4 * _MAX_HEADING]]
    plain = [line for line in sample if all(len(set(word)) < 3 for word in _WORD.findall(line))]
    common = {sign for sign, count in Counter("".join(plain)).items() if count > 1}
    longest = max(map(len, plain), default=0)

    def is_note(line: str) -> bool:
        if _NUMBERS.fullmatch(line):
            could_be_a_row = len(re.findall(r"\d+", line)) > 2 and bool(re.search("[ \t,;]", lines[-1]))
            return len(line) + 1 < longest and not could_be_a_row
        lengths = [len(field.strip(_SEPARATORS)) for field in re.split("[,;\t]", line)]
        if lengths.count(1) >= max(3, len(lengths) - 1) or re.fullmatch(r"[#.]\S*[#.]", line):
            return False  # a row with a slip in it
        has_word = any(len(set(word) - common) > 2 for word in _WORD.findall(line.upper()))
        signs = line.upper().replace(" ", "")
        is_foreign = bool(_WORD.search(line)) and 2 * sum(sign in common for sign in signs) < len(signs) > 2
        return has_word or is_foreign or bool(_CAPTION.fullmatch(line))

    return list(takewhile(is_note, lines[:-1][:_MAX_HEADING]))


def _take_labels(lines: dict[int, str]) -> Iterator[tuple[str, tuple[int, int]]]:
    """Take each "START-->" or "<--END" off these lines, and give its word and its place."""
    is_indented = 2 * sum(line.startswith("   ") for line in lines.values()) >= len(lines)
    for number, line in lines.items():
        for label in _LABEL.finditer(line) if "<" in line or ">" in line else ():
            gap = " " * len(label[0]) if is_indented and label["left"] else ""
            lines[number] = lines[number].replace(label[0], gap)
            yield (label["left"] or label["right"]).lower(), (number, 0 if label["left"] else -1)


def _without_brackets(text: str) -> str:
    """A program's list of rows as a row on each line. Other text is left as it is."""
    start = _LIST_START.search(text[:SAMPLE])
    if not start:
        return text
    rows = _ROW_END_WITHIN_A_LINE.sub("\n", text[start.end() :]).translate(_LIST_AS_CSV)
    return text[: start.start()] + "\n".join(row.strip().strip(",;").strip() for row in rows.split("\n"))


def _fields(lines: list[str]) -> list[list[str]]:
    """The rows of a table with delimiters, or of numbers with any spaces between. Other lines give none."""
    if any("," in line.strip(" ,") for line in lines):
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
    is_lined_up = len(line) % 2 and not line[1::2].strip(",") and "," not in line[::2]
    return list(line[::2]) if is_lined_up else [_plain(field) for field in line.split(",")]


def _plain(field: str) -> str:
    """A field as a sign: "1.0" and "1.000e+00" are "1"."""
    sign = field.strip()
    if len(sign) > 1 and NUMBER.fullmatch(sign):
        return f"{float(sign):g}"
    return sign[:20] if sign else " "


def _is_spaced_out(rows: list[str]) -> bool:
    """Whether spaces separate the squares: none could be a square itself, or they also split an outer wall."""
    if any(row[1::2].strip() for row in rows):
        return False
    return any(len(row.split()) > 2 for row in rows) or not any(" " in row[::2] for row in rows)


def _narrowed(rows: list[str]) -> list[str]:
    """A program prints each block twice, so that it looks square. This keeps one of each pair."""
    text = "\n".join(rows)
    blocks = [block for block in "█▓▒■" if block in text]
    if not blocks or any(block in text.replace(2 * block, "") for block in blocks):
        return rows
    return [re.sub(r"[ .](.)|(.).?", r"\1\2", row) for row in rows]
