"""From lines of text to rows of tiles.

A cell is the text of one square: a number, a sign for the blank, or nothing between two separators.
"""

import re
from collections.abc import Sequence
from math import isqrt

from hintwise.levels.errors import LevelError
from hintwise.levels.level import Size
from hintwise.levels.source import Line
from hintwise.levels.squares import check_row_lengths
from hintwise.solvers.answers import plural
from hintwise.solvers.sliding.rules import BLANK

WRITTEN_BLANK = re.compile(r"0+(\.0+)?|[_x.*–-]+", re.IGNORECASE)
TILE = re.compile(r"(?P<number>[0-9]{1,9})(?:\.0+)?|[_x.*–-]{1,4}|", re.IGNORECASE)  # 7, 7.0, a blank, or nothing
DIGIT_RUN = re.compile(r"(?=.*[0-9])[0-9_x.*-]+", re.IGNORECASE)  # tiles of one digit, with nothing between

_MAX_RUNS = 5  # a board of one-digit tiles has at most five rows
_EIGHT_PUZZLE_SQUARES = 9
_BRACKETS_AND_QUOTES = re.compile(r"[()\[\]{}\"'“”‘’]")  # noqa: RUF001
_ROW_END = re.compile(r"[)\]}]\s*+[,;]?\s*+[(\[{]|/")  # "], [" or "/"
_SPACED_CELLS = re.compile(r"[^\s;|][ ,]+[^\s;|]")  # two cells with only spaces or commas between them

CellRow = tuple[int, list[str]]  # the number of its line, and its cells
Rows = tuple[tuple[int, ...], ...]


def cell_rows(lines: Sequence[Line]) -> list[CellRow]:
    """The rows that some lines hold. With one tile on each line, they are one flat row."""
    rows = _without_margins([(number, cells) for number, line in lines for cells in split_line(line)])
    numbered_cells = [(number, cell) for number, cells in rows for cell in cells]
    cells = [cell for _, cell in numbered_cells]
    if _are_digit_runs(cells):
        return [(number, list(run)) for number, run in numbered_cells]
    if rows and len(cells) == len(rows):
        first_line, _ = rows[0]
        return [(first_line, cells)]
    return rows


def split_line(line: str) -> list[list[str]]:
    """The rows on one line, as cells."""
    rows = _ROW_END.split(line.strip(" ").removeprefix("|").removesuffix("|"))
    if len(rows) == 1 and _SPACED_CELLS.search(rows[0]):  # "1 2; 3 0"
        rows = re.split("[;|]", rows[0])
    split_rows = [_cells(_BRACKETS_AND_QUOTES.sub("", row)) for row in rows]
    return [cells for cells in split_rows if any(cells)]


def tile_of(cell: str) -> int | None:
    """The tile in a cell, or None if it holds something else."""
    found = TILE.fullmatch(cell)
    if not found:
        return None
    return int(found["number"]) if found["number"] else BLANK


def board_of(rows: Sequence[CellRow], size: Size | None = None) -> Rows:
    """Rows of tiles. A single row is folded to `size`, or else into a square. Raises LevelError."""
    if not rows:
        raise LevelError("holds no tiles")
    board = tuple(_tiles(row) for row in rows)
    line_numbers = [number for number, _ in rows]
    if len(board) == 1:
        return _folded(board[0], size, line_numbers[0])
    if len(set(line_numbers)) == 1:
        check_row_lengths(list(enumerate(board, 1)), unit="row")
    else:
        check_row_lengths(rows)
    return board


def _cells(row: str) -> list[str]:
    separator = next((mark for mark in ",;|\t" if mark in row), None)
    cells = []
    for field in row.split(separator) if separator else [row]:
        cells += field.split() if field.strip() else [""]
    return cells


def _without_margins(rows: list[CellRow]) -> list[CellRow]:
    """The rows without empty cells that cannot be the blank: a spreadsheet's margins, trailing commas."""
    has_written_blank = any(WRITTEN_BLANK.fullmatch(cell) for _, cells in rows for cell in cells)
    if has_written_blank:
        return [(number, [cell for cell in cells if cell]) for number, cells in rows]
    if len(rows) < 2:
        return rows
    used_columns = {col for _, cells in rows for col, cell in enumerate(cells) if cell}
    return [(number, [cell for col, cell in enumerate(cells) if col in used_columns]) for number, cells in rows]


def _are_digit_runs(cells: list[str]) -> bool:
    """Whether each cell is really a row, as in "813 402 765", or a whole position, as in "813402765"."""
    if not all(len(cell) > 1 and DIGIT_RUN.fullmatch(cell) for cell in cells):
        return False
    if all(len(cell) == _EIGHT_PUZZLE_SQUARES for cell in cells):
        return True
    is_padded = sum(cell.startswith("0") for cell in cells) > 1  # "01 02 03 00"
    return len(cells) <= _MAX_RUNS and not is_padded


def _tiles(row: CellRow) -> tuple[int, ...]:
    number, cells = row
    tiles = []
    for cell in cells:
        tile = tile_of(cell)
        if tile is None:
            raise LevelError(f'line {number}: "{cell[:20]}" is neither a tile nor the blank (0, _, x, . or -)')
        tiles.append(tile)
    return tuple(tiles)


def _folded(flat: tuple[int, ...], size: Size | None, line_number: int) -> Rows:
    side = isqrt(len(flat))
    height, width = size if size else (side, side)
    if height * width != len(flat):
        board = f"{height}x{width} board" if size else "square board: write other shapes in rows"
        raise LevelError(f"line {line_number}: {plural(len(flat), 'square')} make no {board}")
    return tuple(flat[first : first + width] for first in range(0, len(flat), width))
