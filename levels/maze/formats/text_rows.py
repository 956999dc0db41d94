"""Finding the rows of a grid in a text: among titles and sizes, beside labels, or in a program's list."""

import re
from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from hintwise.levels.errors import LevelError
from hintwise.levels.source import Line
from hintwise.solvers.maze.layout import MAX_SIDE

SAMPLE = 20_000  # characters that are enough to tell a grid by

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


class TextRows(NamedTuple):
    """The lines that hold a grid, and what stood around them."""

    lines: list[Line]
    notes: list[str]  # the lines above and below
    labels: dict[str, tuple[int, int]]  # "START-->" gives {"start": (its line's number, 0)}; at the right, column -1

    @property
    def title(self) -> str:
        """The first note that is in words."""
        titles = [note for note in self.notes if not _NUMBERS.fullmatch(note) and not note.startswith("sep=")]
        return titles[0].strip("# ") if titles else ""


def find_rows(text: str) -> TextRows:
    """The rows in a text. Raises LevelError if there are none, or too many."""
    check_side(max(text.count("\n") // 4, sum(map(text.count, "[{(")) // 2))
    every = list(enumerate(_without_brackets(text).split("\n"), 1))
    check_side(max(len(line) for _, line in every) // _LONGEST_CELL)
    filled, labels = _without_labels([(number, line) for number, line in every if line.strip(_SEPARATORS)])
    contents = [line.strip(_SEPARATORS) for _, line in filled]
    above = _notes(contents)
    below = _notes(contents[len(above) :][::-1])
    lines = filled[len(above) : len(filled) - len(below)]
    if not lines:
        raise LevelError("holds no rows")
    check_side(len(lines))
    width = max(len(line.rstrip()) for _, line in lines)
    blank = [(number, line) for number, line in every[lines[0][0] : lines[-1][0]] if not line.strip(' "')]
    lines = sorted(lines + [(number, line) for number, line in blank if len(line) >= width > 2])  # rows of spaces
    return TextRows(lines, above + below, labels)


def check_side(squares: int) -> None:
    """Refuse a side that is longer than any grid may have."""
    if squares > MAX_SIDE:
        raise LevelError(f"is past the limit of {MAX_SIDE} squares a side")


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


def _without_labels(lines: list[Line]) -> tuple[list[Line], dict[str, tuple[int, int]]]:
    """The lines with any "START-->" or "<--END" taken off, and where those stood."""
    labels = {}
    is_indented = 2 * sum(line.startswith("   ") for _, line in lines) >= len(lines)
    for index, (number, line) in enumerate(lines):
        for label in _LABEL.finditer(line) if "<" in line or ">" in line else ():
            labels[(label["left"] or label["right"]).lower()] = number, 0 if label["left"] else -1
            line = line.replace(label[0], " " * len(label[0]) if is_indented and label["left"] else "")
            lines[index] = number, line
    return lines, labels


def _without_brackets(text: str) -> str:
    """A program's list of rows as a row on each line. Other text is left as it is."""
    start = _LIST_START.search(text[:SAMPLE])
    if not start:
        return text
    rows = _ROW_END_WITHIN_A_LINE.sub("\n", text[start.end() :]).translate(_LIST_AS_CSV)
    return text[: start.start()] + "\n".join(row.strip().strip(",;").strip() for row in rows.split("\n"))
