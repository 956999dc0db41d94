"""Positions as people type them.

A text is read in three steps. `sections` finds its title, its start and its goal. `cells` splits their lines into
rows. Those are one board, perhaps after its size, unless `lists` finds a whole position in each.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hintwise.levels.level import Size
from hintwise.levels.limits import check_count
from hintwise.levels.sliding import lists
from hintwise.levels.sliding.cells import DIGIT_RUN, WRITTEN_BLANK, Rows, board_of, cell_rows, split_line
from hintwise.levels.sliding.sections import WORD, lines_of, sections_of, without_notes
from hintwise.levels.source import Line, Source
from hintwise.solvers.sliding.rules import BLANK

MAX_CHARACTERS = 200_000

_SAMPLE = 4000  # characters that are enough to tell tiles by
_MAX_TITLE_LINES = 10
_SIZE = re.compile(r"(?P<rows>[0-9]{1,2})(?:\s*[x×, ]\s*(?P<cols>[0-9]{1,2}))?", re.IGNORECASE)
_ANOTHER_FORMAT = re.compile(
    r"""  \A [\s\[]* \{ \s* ["'“a-z]            # JSON
        | \bcell \W+ [EWNS] \W+ [EWNS] \b       # a maze as a table of walls
        | \.map\b                               # a Moving AI scenario
        | ^\ *\#[#.] (?!\ \w\w)                 # a row of a maze or a crossword, and no heading
        | ^ (?=.*[SG]) [#.SG0-9 ]+ $            # a row of a maze with costs
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


class Typed(NamedTuple):
    """One position as it was read."""

    title: str
    tiles: Rows
    goal: Rows | None
    assumed: list[str]


def recognises(source: Source) -> bool:
    """Whether the text, after any title, is mostly tile numbers."""
    head = source.text[:_SAMPLE]
    if _ANOTHER_FORMAT.search(head):
        return False
    sections = sections_of(head)
    prose = [line for line in sections.titles if not line.startswith("#")]
    if len(prose) > _MAX_TITLE_LINES:
        return False  # a document with some numbers in it
    words = [word for _, line in sections.start for word in WORD.findall(line)]
    numbers = [word for word in words if DIGIT_RUN.fullmatch(word)]
    return len("".join(numbers)) >= 3 and 2 * len(numbers) > len(words)


def read(source: Source, size: Size | None = None) -> list[Typed]:
    """The positions in a text. A flat one is folded to `size`, if that is known. Raises LevelError."""
    check_count(len(source.text), MAX_CHARACTERS, "characters")
    sections = sections_of(source.text)
    boards, assumed = _boards(without_notes(sections.start), size)
    height, width = len(boards[0]), len(boards[0][0])
    goal = _board(without_notes(sections.goal), (height, width)) if sections.goal else None
    if _is_highest_the_blank(boards):
        assumed.append(f"no square is 0, so {height * width} was taken for the blank")
        boards = [_with_highest_blank(board) for board in boards]
        goal = _with_highest_blank(goal) if goal else None
    return [Typed(sections.title, tiles, goal, assumed) for tiles in boards]


def from_json(value: object, size: Size | None = None) -> object:
    """A JSON level's tiles as rows, if they were typed flat or as text. Any other value stays. Raises LevelError."""
    if isinstance(value, list) and value:
        if all(isinstance(row, list) for row in value):
            return [[_zero_if_blank(cell) for cell in row] for row in value]
        if not any(isinstance(cell, list | dict) for cell in value):
            value = "\n".join(str(_zero_if_blank(cell)) for cell in value)
    if not isinstance(value, str):
        return value
    check_count(len(value), MAX_CHARACTERS, "characters")
    return _board(lines_of(value), size)


def _zero_if_blank(cell: object) -> object:
    is_written_blank = isinstance(cell, str) and (not cell.strip() or WRITTEN_BLANK.fullmatch(cell.strip()))
    return BLANK if cell is None or is_written_blank else cell


def _boards(lines: Sequence[Line], size: Size | None) -> tuple[list[Rows], list[str]]:
    """The boards of a list, or else the one board, and any guess that was made."""
    if _stated_size(lines):
        return [_board(lines, size)], []
    rows = lists.without_count(cell_rows(lines))
    columns = lists.tile_columns(rows) if size is None else None
    if columns:
        assumed = f"the tiles were taken from columns {columns.start + 1} to {columns.stop}, and the rest skipped"
        return [board_of([(number, cells[columns])]) for number, cells in rows], [assumed]
    if lists.is_list(rows):
        return [board_of([row]) for row in rows], []
    return [board_of(rows, size)], []


def _board(lines: Sequence[Line], size: Size | None) -> Rows:
    if stated := _stated_size(lines):
        return board_of(cell_rows(lines[1:]), stated)
    return board_of(cell_rows(lines), size)


def _stated_size(lines: Sequence[Line]) -> Size | None:
    """The size on the first line, such as "3" or "3x4", if so many tiles follow."""
    stated = _SIZE.fullmatch(lines[0][1].strip(' \t,;"')) if lines else None
    if not stated:
        return None
    rows = int(stated["rows"])
    cols = int(stated["cols"]) if stated["cols"] else rows
    following = [cell.lstrip("0") for _, line in lines[1:] for row in split_line(line) for cell in row]
    if rows != cols and str(rows) not in following and str(cols) not in following:
        return None  # they are the first two tiles of a board that is two wide
    return (rows, cols) if min(rows, cols) > 1 and rows * cols == len(following) else None


def _is_highest_the_blank(boards: Sequence[Rows]) -> bool:
    """Whether every board has the numbers from 1, as in "16 is the blank". Numbers in plain order are not taken so."""
    positions = [[tile for row in board for tile in row] for board in boards]
    is_shuffled = any(tiles != sorted(tiles) for tiles in positions)
    return is_shuffled and all(sorted(tiles) == list(range(1, len(tiles) + 1)) for tiles in positions)


def _with_highest_blank(board: Rows) -> Rows:
    highest = len(board) * len(board[0])
    return tuple(tuple(BLANK if tile == highest else tile for tile in row) for row in board)
