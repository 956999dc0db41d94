"""Grids as plain text: "#" for a block; a dot, "_" or a space for an empty square; a letter for itself.

An empty line separates one grid from the next, and a grid may have a title line above it.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.limits import check_count
from hintwise.levels.source import SAMPLE, Line, Source
from hintwise.levels.squares import check_row_lengths
from hintwise.solvers.crossword.grid import LARGEST_SIDE

MAX_LINES = 100_000

_MAX_LINE_LENGTH = 10 * LARGEST_SIDE  # leaves room for quotes and separators
_NOT_A_SQUARE = re.compile(r"[^\w#. ]|\d")  # a digit, or punctuation other than # . _
_BLOCK_OR_EMPTY = re.compile("[#._]")
_WORD = re.compile(r"[^\W\d_]{3}")  # three letters in a row
_PHRASE = re.compile(r"\w\w +\S|\S +\w\w")  # a space beside two letters, and not between single squares


def recognises(source: Source) -> bool:
    """Whether the text begins with a grid. A maze would pass too, so its format is asked first."""
    if source.head.startswith(("{", "[")):
        return False
    _, lines = next(_titled_grids(source.text[:SAMPLE]), ("", []))
    squares = "".join(row for _, row in lines)
    is_all_blocks = not squares.strip("#")
    if is_all_blocks or not _BLOCK_OR_EMPTY.search(squares) or _is_prose(lines):
        return False
    return len(_NOT_A_SQUARE.findall(squares)) <= len(squares) // 10


def read(source: Source) -> list[CrosswordLevel]:
    """A free fill for each grid in the text."""
    check_count(source.text.count("\n"), MAX_LINES, "lines")
    for number, line in source.lines:
        if len(line) > _MAX_LINE_LENGTH:
            raise LevelError(f"line {number} is longer than the limit of {LARGEST_SIDE} squares")
    levels = []
    for title, lines in _titled_grids(source.text):
        if _is_prose(lines):
            raise LevelError(f"line {lines[0][0]} begins words, not a grid")
        levels.append(CrosswordLevel(title=title, grid=_grid(lines)))
    return levels


def read_rows(source: Source) -> list[CrosswordLevel]:
    """A free fill from a text that is known to be the rows of one grid."""
    if not source.lines:
        raise LevelError("holds no rows")
    return [CrosswordLevel(grid=_grid(source.lines))]


def _is_prose(lines: list[Line]) -> bool:
    """Whether these are sentences, names or code. A grid that is mostly letters must show that it is one."""
    rows = [row.strip() for _, row in lines]
    text = "\n".join(rows)
    letters = sum(map(str.isalpha, text))
    other_squares = sum(map(text.count, "#._"))
    if letters <= other_squares:
        return False
    has_blocks = "#" in text
    is_in_capitals = text == text.upper()
    is_rectangle = _are_one_length(rows) or _are_one_length([row for _, row in lines])
    has_no_phrases = not _PHRASE.search(text)
    signs_of_a_grid = [has_blocks, is_in_capitals, is_rectangle, has_no_phrases]
    return signs_of_a_grid.count(True) < 3


def _are_one_length(rows: list[str]) -> bool:
    return len(set(map(len, rows))) == 1


def _titled_grids(text: str) -> Iterator[tuple[str, list[Line]]]:
    """Each grid's title and rows. A title may also be a paragraph of its own."""
    title = ""
    for lines in _paragraphs(text):
        rows = [(number, _squares(line)) for number, line in lines]
        if _is_title(rows[0][1], [row for _, row in rows[1:]]):
            title = lines[0][1].strip(' \t#,;"').removeprefix("sep=")  # which is Excel's line, and no title
            del rows[0]
        if rows:
            yield title, rows
            title = ""


def _paragraphs(text: str) -> Iterator[list[Line]]:
    """The runs of lines between empty ones. A line of spaces as long as the rows beside it is a row."""
    every = text.split("\n")
    width = _sole_width(every)
    lines = [(number, line) for number, line in enumerate(every, 1) if line.strip() or len(line) == width]
    # In a double-spaced file one empty line separates nothing.
    spacing = min((below - above for (above, _), (below, _) in pairwise(lines)), default=1)
    paragraph: list[Line] = []
    for number, line in lines:
        if paragraph and number - paragraph[-1][0] > spacing:
            yield paragraph
            paragraph = []
        paragraph.append((number, line))
    if paragraph:
        yield paragraph


def _sole_width(lines: list[str]) -> int | None:
    """The length of the rows that have blocks, if they share one and draw empty squares as spaces."""
    rows = [line for line in lines if "#" in line]
    widths = {len(row) for row in rows}
    has_dots = any("." in row or "_" in row for row in rows)
    if has_dots or len(widths) != 1:
        return None
    return widths.pop()


def _squares(line: str) -> str:
    """A line as one character a square, without the quotes and separators of a spreadsheet."""
    is_row_in_one_cell = len(line.partition("\t")[0]) > 1
    if is_row_in_one_cell:
        line = line.rstrip("\t")
    cells = [cell.strip().strip('"') for cell in re.split("[,;\t]", line)]
    if len(cells) > 1 and all(len(cell) < 2 for cell in cells):
        return "".join(cell or "." for cell in cells)
    quoted = re.fullmatch(r'\s*"(.*)"[\s,]*', line)
    return quoted[1] if quoted else line


def _is_title(line: str, rows: list[str]) -> bool:
    """Whether a line has a word, and does not look like the rows below it."""
    if not _WORD.search(line):
        return False
    if _NOT_A_SQUARE.search(line) or _is_mixed_case(line):
        return True
    if not rows:
        return not _BLOCK_OR_EMPTY.search(line)
    widths = {len(row.rstrip()) for row in rows}
    fits = len(line) == len(rows[0]) or len(line.rstrip()) in widths
    may_be_trimmed = len(widths) > 1 and len(line) < max(widths)
    return not (fits or may_be_trimmed)


def _is_mixed_case(line: str) -> bool:
    return line not in (line.upper(), line.lower())


def _grid(lines: list[Line]) -> tuple[str, ...]:
    for number, row in lines:
        if unknown := _NOT_A_SQUARE.search(row):
            raise LevelError(f'line {number}: {unknown[0]!r} is not "#", a dot, a space or a letter')
    rows = [row.replace("_", ".") for _, row in lines]
    rows = _dotted(rows) if any("." in row for row in rows) else _spaced(rows)
    numbers = [number for number, _ in lines]
    check_row_lengths(list(zip(numbers, rows, strict=True)))
    return tuple(row.replace(" ", ".") for row in rows)


def _dotted(rows: list[str]) -> list[str]:
    """Where dots are the empty squares, spaces around and between the squares are layout."""
    trimmed = [row.strip() for row in rows]
    has_spaces_between = not any(row[1::2].strip() for row in trimmed)
    if has_spaces_between:
        return [row[::2] for row in trimmed]
    spaces_are_squares = _are_one_length(rows) and not _are_one_length(trimmed)
    return rows if spaces_are_squares else trimmed


def _spaced(rows: list[str]) -> list[str]:
    """Where spaces are the empty squares, an editor may have added some to each line or trimmed them."""
    trimmed = [row.strip() for row in rows]
    is_framed = not trimmed[0].strip("#") and all(re.fullmatch("#.*#", row) for row in trimmed)
    if is_framed:
        return trimmed
    if _are_one_length(rows):
        return rows
    width = max(len(row.rstrip()) for row in rows)
    return [row.rstrip().ljust(width) for row in rows]


FORMAT = Format(CrosswordLevel, recognises, read, read_rows=read_rows)
