"""A numbered tour as people type it: rows of numbers, with dots or _ for empty squares and # for holes."""

import re

from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.source import Source
from hintwise.levels.squares import check_row_lengths

_NUMBER, _EMPTY, _HOLE = re.compile(r"-?\d{1,9}"), re.compile(r"[._·…]*"), re.compile(r"#+")
_DELIMITER = re.compile(r"[,;\t|]")
_RANK = re.compile(r"^ *\d+ \| (?=[^|]*$)")  # before a row, as Hintwise prints it
_NO_ROW = re.compile(r"[ a-z]*|[-+=|: ]*-[-+=|: ]*")  # an empty line, the files' letters, or a table's rule
_MIN_EMPTY = 3  # sliding tiles have one, or two by a slip
_LONGEST_TEXT = 20_000


def recognises(source: Source) -> bool:
    """Whether the text is a grid with several empty squares, and with numbers that are no maze's costs."""
    if len(source.text) > _LONGEST_TEXT:
        return False
    _, rows = _title_and_rows(source)
    signs = [sign for _, row in rows for sign in row]
    numbers = [int(sign) for sign in signs if _NUMBER.fullmatch(sign)]
    if len(rows) < 3 or sum(bool(_EMPTY.fullmatch(sign)) for sign in signs) < _MIN_EMPTY:
        return False
    if 10 * sum(map(_is_square, signs)) < 9 * len(signs) or 3 * len(set(numbers)) < 2 * len(numbers):
        return False
    if len(numbers) > _MIN_EMPTY and max(numbers) - len(numbers) < _MIN_EMPTY:
        return False  # hardly a number is missing, so these are tiles with empty cells around them
    is_walled = all(map(_HOLE.fullmatch, rows[0][1]))
    return max(numbers, default=0) > 9 or (1 in numbers and all(map(_is_square, signs)) and not is_walled)


def read(source: Source) -> list[KnightLevel]:
    """The level in a grid. A title with the word "closed" asks for a closed tour."""
    title, rows = _title_and_rows(source)
    if not rows:
        raise LevelError("holds no rows of numbers and dots")
    check_row_lengths(rows)
    start, holes, numbers = None, [], []
    for row, (line, signs) in enumerate(rows):
        for col, sign in enumerate(signs):
            if not _is_square(sign):
                raise LevelError(f'line {line}: "{sign[:20]}" is not a number, a dot or #')
            if _HOLE.fullmatch(sign):
                holes.append((row, col))
            elif _NUMBER.fullmatch(sign) and int(sign) != 1:
                numbers.append((row, col, int(sign)))
            elif _NUMBER.fullmatch(sign):
                if start:
                    raise LevelError(f"line {line}: 1 stands twice")
                start = row, col
    numbers.sort(key=lambda given: given[2])
    board = KnightLevel(title=title, rows=len(rows), cols=len(rows[0][1]), holes=tuple(holes))
    return [board.changed(start=start, numbers=tuple(numbers), closed="closed" in title.lower())]


def _is_square(sign: str) -> bool:
    return any(pattern.fullmatch(sign) for pattern in (_NUMBER, _EMPTY, _HOLE))


def _title_and_rows(source: Source) -> tuple[str, list[tuple[int, list[str]]]]:
    """The first line of any words above the grid, and each row's line number and signs."""
    titles, rows = [], []
    for number, line in enumerate(source.text.split("\n"), 1):
        if re.search(r"[^\W\d_]{3}", line):
            titles.append(line.strip("# "))
        elif not _NO_ROW.fullmatch(line):
            line = _RANK.sub("", line).strip(" |")
            signs = _DELIMITER.split(line) if _DELIMITER.search(line) else line.split()
            rows.append((number, [sign.strip(' "') for sign in signs]))
    return titles[0] if titles else "", rows


FORMAT = Format(KnightLevel, recognises, read, read_rows=read)
