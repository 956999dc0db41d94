"""Lists of positions, one on each line, as in benchmarks: perhaps with columns of row numbers or of results."""

from collections.abc import Sequence
from math import isqrt

from hintwise.levels.sliding.cells import CellRow, tile_of
from hintwise.solvers.sliding.rules import BLANK

_MIN_SQUARES = 4
_MIN_SQUARES_AMONG_COLUMNS = 9  # fewer could be a chance run in a row of a larger board
_FIRST_COLUMNS = (1, 0, 2)  # where the tiles may begin, the likeliest first
_SAMPLE = 50  # rows


def tile_columns(rows: Sequence[CellRow]) -> slice | None:
    """The columns that hold a whole square position in most rows, if there are other columns too."""
    sample = [cells for _, cells in rows[:_SAMPLE]]
    whole_rows = [cells for cells in sample if _is_position(cells)]  # row 16 of a list of 15-puzzles is one by chance
    if len(sample) < 2 or 2 * len(whole_rows) > len(sample):
        return None
    best, most_fitting = None, len(sample) // 2
    for first in _FIRST_COLUMNS:
        room = max(len(sample[0]) - first, 0)
        squares = isqrt(room) ** 2
        columns = slice(first, first + squares)
        fitting = sum(len(cells[columns]) == squares and _is_position(cells[columns]) for cells in sample)
        if squares >= _MIN_SQUARES_AMONG_COLUMNS and fitting > most_fitting:
            best, most_fitting = columns, fitting
    return best


def is_list(rows: Sequence[CellRow]) -> bool:
    """Whether each of several rows is meant as a whole position. In one board, only one row has the blank."""
    if len(rows) < 2 or any(len(cells) < _MIN_SQUARES for _, cells in rows):
        return False
    all_have_a_blank = all(BLANK in map(tile_of, cells) for _, cells in rows)
    return all_have_a_blank or all(_is_position(cells) for _, cells in rows)


def without_count(rows: list[CellRow]) -> list[CellRow]:
    """The rows without a first one that only says how many positions follow."""
    if rows and rows[0][1] == [str(len(rows) - 1)] and is_list(rows[1:]):
        return rows[1:]
    return rows


def _is_position(cells: list[str]) -> bool:
    """Whether these are all the tiles of some board, numbered from 0 or from 1."""
    tiles = set(map(tile_of, cells))
    return tiles in (set(range(len(cells))), set(range(1, len(cells) + 1)))
