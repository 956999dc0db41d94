"""A maze as a matrix of 0 and 1: in plain rows, as CSV, or as a list in a program.

The ends may be letters, or a 2 for the start and a 3 for the goal.
"""

import re
from dataclasses import replace

import numpy as np

from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.open_ends import joined_share, named_end, tile_layout
from hintwise.levels.maze.outer_wall import is_walled
from hintwise.levels.maze.text_grid import SAMPLE, WITHOUT_SEPARATORS, TextGrid
from hintwise.levels.maze.tiles import tile_level, walls_of
from hintwise.levels.rows import check_row_lengths
from hintwise.levels.source import Source
from hintwise.solvers.maze.layout import Mask

_DECIMALS = re.compile(r"\.0*+|[eE]\+00")  # as NumPy writes them
_OTHER_DIGIT = re.compile(r"[4-9]")
_MIN_SIDE = 3
_MIN_WALLED_SIDE = 5
_MIN_JOINED_SHARE = 0.75


def recognises(source: Source) -> bool:
    """Whether there are a few rows of 0 and 1, with two other signs at most. Sliding tiles all differ."""
    body = TextGrid.of(source.text[:SAMPLE], _is_row).body
    rows = _squares(body).split()
    signs = "".join(rows)
    others = signs.replace("0", "").replace("1", "")
    if len(others) > 2 or "#" in others or len(signs) < _MIN_SIDE**2:
        return False
    if len(source.text) > SAMPLE:  # the sample may end within the top wall
        return len(rows[0]) >= _MIN_SIDE
    return min(len(rows), len(rows[0]), signs.count("0"), signs.count("1")) >= _MIN_SIDE


def read(source: Source) -> list[MazeLevel]:
    """The one maze in the text."""
    grid = TextGrid.of(source.text, _is_row)
    lines = [(number, _squares(line)) for number, line in grid.lines()]
    for number, row in lines:
        if digit := _OTHER_DIGIT.search(row):
            raise LevelError(f"line {number}: {digit[0]} is none of 0, 1, 2 for the start and 3 for the goal")
    check_row_lengths(lines)
    wall, floor = _wall_and_floor(source, [row for _, row in lines])
    grid = replace(grid, body=_squares(grid.body))
    return [tile_level(source, grid.translated(str.maketrans(f"{wall}{floor}23", "#.SG")))]


def _wall_and_floor(source: Source, rows: list[str]) -> tuple[str, str]:
    """Which digit is which. Programs differ, though most take 1 for a wall."""
    ones = walls_of(rows, "1")
    start = named_end("--start", source.options.start)
    if start is not None and start[0] < len(rows) and start[1] < len(rows[0]) and rows[start[0]][start[1]] in "01":
        return ("0", "1") if ones[start] else ("1", "0")
    if is_walled(ones):
        return "1", "0"
    wall, floor = ("0", "1") if _could_be_passages(~walls_of(rows, "0")) else ("1", "0")
    source.assume(f"{wall} was taken for a wall and {floor} for floor: --start on a {wall} makes that the floor")
    return wall, floor


def _could_be_passages(squares: Mask) -> bool:
    """Whether these squares are joined and reach across the whole grid, as obstacles would not."""
    rows, cols = np.count_nonzero(squares.any(axis=1)), np.count_nonzero(squares.any(axis=0))
    if rows < squares.shape[0] - 2 or cols < squares.shape[1] - 2:
        return False
    has_both_corners = squares[0, 0] and squares[-1, -1]
    is_enclosed = min(squares.shape) >= _MIN_WALLED_SIDE and is_walled(~squares)
    if not (has_both_corners or is_enclosed):
        return False
    return joined_share(tile_layout(~squares)) > _MIN_JOINED_SHARE


def _squares(text: str) -> str:
    """The text with one character for each square."""
    if "0." in text or "+00" in text:
        text = _DECIMALS.sub("", text)
    return text.translate(WITHOUT_SEPARATORS)


def _is_row(line: str) -> bool:
    return len(re.sub("[01]", "", _squares(line))) <= 2 and not line.startswith("#")


FORMAT = Format(MazeLevel, recognises, read)
