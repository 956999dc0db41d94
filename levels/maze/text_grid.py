"""A grid as people write it in a text file: under a title, between commas or spaces, or as a list in a program."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from hintwise.levels.errors import LevelError
from hintwise.levels.source import Line
from hintwise.solvers.maze.layout import MAX_SIDE

SEPARATORS = ' \t,;"'
WITHOUT_SEPARATORS = str.maketrans("", "", SEPARATORS)
SAMPLE = 4000  # characters that are enough to tell a grid by

_MAX_HEADING_LINES = 3
_TOO_LARGE = f"is past the limit of {MAX_SIDE} squares a side"
_DELIMITER = re.compile(r"[,;\t]")
_ONE_OR_TWO_NUMBERS = re.compile(r"\d{1,4}([ \t,;x\"]+\d{1,4})?", re.IGNORECASE)
# "[[", or "maze = np.array([" and then a row. A JSON object begins otherwise.
_LIST_START = re.compile(
    r"""^[ \t]*+(?:[^=\n]{1,40}=[ \t]*+)?(?:[\w.]++\()?[\[{(](?=\s*+[\[{(]|\s*+["'][^\n:]{2,}$)""", re.MULTILINE
)
_ROW_END_WITHIN_A_LINE = re.compile(r"[\]})][ ,]*+[\[{(]")
_LIST_AS_CSV = str.maketrans("'[]{}()", '"      ')


@dataclass(frozen=True)
class TextGrid:
    """A text, split where its rows begin."""

    title: str
    body: str  # from the first row on
    first_line: int  # the number of that row's line
    has_numbers: bool = False  # a size or a square stands above the rows

    @classmethod
    def of(cls, text: str, is_row: Callable[[str], bool]) -> TextGrid:
        """Pass over a few lines of heading, up to the first that `is_row` accepts."""
        text = _without_brackets(text)
        lines = [line for line in re.finditer(r"[^\n]+", text[:SAMPLE]) if line[0].strip(SEPARATORS)]
        contents = [line[0].strip(SEPARATORS) for line in lines[: 2 * _MAX_HEADING_LINES]]
        longest = max(map(len, contents[1:]), default=0)
        titles: list[str] = []
        has_numbers = False
        end_of_heading = 0
        for line, content in zip(lines, contents, strict=False):
            if _ONE_OR_TWO_NUMBERS.fullmatch(content) and len(content) + 1 < longest:
                has_numbers = True
            elif is_row(line[0].strip()) or _is_table_row(content):
                break
            elif content[0] in "{[" or len(titles) == _MAX_HEADING_LINES:
                break  # this is no grid, as its reader will find
            else:
                titles.append(content.strip("#" + SEPARATORS))
            end_of_heading = line.end()
        title = titles[0] if titles else ""
        return cls(title, text[end_of_heading:], text.count("\n", 0, end_of_heading) + 1, has_numbers)

    def translated(self, table: dict[int, int]) -> TextGrid:
        """The same grid in other signs."""
        return replace(self, body=self.body.translate(table))

    def lines(self) -> list[Line]:
        """The lines that hold a row. Raises LevelError if they are too many or too long."""
        if self.body.count("\n") > 4 * MAX_SIDE or len(self.body) > 3 * MAX_SIDE**2:
            raise LevelError(_TOO_LARGE)
        every = enumerate(self.body.split("\n"), self.first_line)
        lines = [(number, line) for number, line in every if line.strip(SEPARATORS)]
        if not lines:
            raise LevelError("holds no rows")
        longest = max((line.rstrip() for _, line in lines), key=len)
        if max(len(lines), len(longest) // 6, len(longest.translate(WITHOUT_SEPARATORS))) > MAX_SIDE:
            raise LevelError(_TOO_LARGE)
        return lines

    def rows(self) -> list[Line]:
        """Each row as one character a square: without quotes, a shared indent, or anything between squares."""
        lines = [(number, line.replace('"', "").rstrip(" ")) for number, line in self.lines()]
        if any(_DELIMITER.search(line.strip(SEPARATORS)) for _, line in lines):
            rows = [_joined_fields(number, line) for number, line in lines]
        else:
            rows = [line for _, line in lines]
        rows = [_DELIMITER.sub(" ", row).rstrip() for row in rows]
        indent = min(len(row) - len(row.lstrip()) for row in rows)
        rows = [row[indent:] for row in rows]
        if _is_spaced_out(rows):
            rows = [row[::2] for row in rows]
        width = max(map(len, rows))
        if width > MAX_SIDE:
            raise LevelError(_TOO_LARGE)
        if any(" " in row for row in rows):  # spaces are floor, and editors trim them from line ends
            rows = [row.ljust(width) for row in rows]
        return [(number, row) for (number, _), row in zip(lines, rows, strict=True)]


def _is_table_row(line: str) -> bool:
    """Whether all fields but one hold one character. A row with one bad field must not pass for a title."""
    lengths = [len(field.strip(SEPARATORS)) for field in _DELIMITER.split(line)]
    return lengths.count(1) >= max(3, len(lengths) - 1)


def _without_brackets(text: str) -> str:
    """A program's list of rows as a row on each line. Other text is left as it is."""
    start = _LIST_START.search(text[:SAMPLE])
    if not start:
        return text
    if text.count("[") + text.count("{") + text.count("(") > 2 * MAX_SIDE:
        raise LevelError(_TOO_LARGE)
    rows = _ROW_END_WITHIN_A_LINE.sub("\n", text[start.end() :]).translate(_LIST_AS_CSV)
    return text[: start.start()] + "\n".join(row.strip() for row in rows.split("\n", 4 * MAX_SIDE))


def _joined_fields(number: int, line: str) -> str:
    fields = [field.strip() for field in _DELIMITER.split(line)]
    if max(map(len, fields)) > 1:
        raise LevelError(f"line {number}: a field holds more than one square")
    return "".join(field if field else " " for field in fields)


def _is_spaced_out(rows: list[str]) -> bool:
    """Whether spaces separate the squares: none could be a square itself, or they also split an outer wall."""
    if any(row[1::2].strip() for row in rows):
        return False
    return rows[0].count("#") > 2 or not any(" " in row[::2] for row in rows)
