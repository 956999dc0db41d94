"""The CSV files that pyamaze saves: a line for each cell, saying which of its sides are open."""

import csv
import re

import numpy as np

from hintwise.levels.errors import LevelError
from hintwise.levels.format import Format
from hintwise.levels.limits import check_count
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.source import Source
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FLOOR, GOAL, START, WALL, rows_of

MAX_CELLS = 1_000_000

_SIDES = {"e": (0, 1), "w": (0, -1), "n": (-1, 0), "s": (1, 0)}
_COLUMNS = ("cell", *_SIDES)
_CELL = re.compile(r"\(\s*(\d{1,9})\W{1,5}(\d{1,9})\s*\)")  # "(1, 2)"
_FLAG = re.compile(r"\+?([01])(?:[.,]0*)?(?:e[+-]?0+)?|true|false")  # 0 or 1, also as 1.0, 1e0 or true
_MAX_LINE_LENGTH = 1000


def recognises(source: Source) -> bool:
    """Whether the header, with its columns in any order, stands near the top."""
    return any(map(_delimiter, source.text[:2000].split("\n")))


def read(source: Source) -> list[MazeLevel]:
    """The start is the bottom right cell and the goal the top left, as in pyamaze."""
    check_count(max(source.text.count("("), source.text.count("\n") // 2 - 50), MAX_CELLS, "cells")
    cells = _cells(source)
    rows, cols = max(row for row, _ in cells), max(col for _, col in cells)
    if len(cells) < rows * cols:
        every = ((row, col) for row in range(1, rows + 1) for col in range(1, cols + 1))
        raise LevelError(f"cell {next(cell for cell in every if cell not in cells)} is missing")
    grid = np.full((2 * rows + 1, 2 * cols + 1), WALL, np.uint8)
    grid[1::2, 1::2] = FLOOR
    for (row, col), (number, sides) in cells.items():
        for down, right in sides:
            other = row + down, col + right
            if other in cells and (-down, -right) not in cells[other][1]:
                raise LevelError(f"line {number}: {(row, col)} is open towards {other}, which has a wall there")
            grid[2 * row - 1 + down, 2 * col - 1 + right] = FLOOR
    grid[1, 1], grid[-2, -2] = GOAL, START
    level = MazeLevel(grid=rows_of(grid), walls="thin", goal=(0, 0) if len(cells) == 1 else None)
    assumed = "the ends are pyamaze's usual ones, bottom right to top left: --start and --goal name others"
    return [level.assuming(assumed) if None in (source.options.start, source.options.goal) else level]


def _cells(source: Source) -> dict[Square, tuple[int, list[Square]]]:
    """Each cell, with its line's number and its open sides."""
    lines = iter(source.lines)
    header = next((line for _, line in lines if _delimiter(line)), "")
    if not (delimiter := _delimiter(header)):
        raise LevelError("the header needs the columns cell, E, W, N and S")
    columns = _fields(header, delimiter)
    cells: dict[Square, tuple[int, list[Square]]] = {}
    for number, line in lines:
        fields = _fields(line, delimiter)
        if not any(fields) or fields == columns:
            continue  # a spreadsheet's empty row, or the header again
        named = dict(zip(columns, fields, strict=False))
        place = _CELL.fullmatch(named.get("cell", ""))
        if not place:
            raise LevelError(f'line {number}: needs a cell such as "(1, 2)"')
        cell = int(place[1]), int(place[2])
        sides = [step for side, step in _SIDES.items() if _is_open(number, side, named.get(side, ""))]
        if 0 in cell:
            raise LevelError(f"line {number}: rows and columns count from 1")
        if cell in cells:
            raise LevelError(f"line {number}: cell {cell} is on line {cells[cell][0]} too")
        cells[cell] = number, sides
    if not cells:
        raise LevelError("has a header and no cells")
    return cells


def _is_open(number: int, side: str, value: str) -> bool:
    flag = _FLAG.fullmatch(value)
    if not flag:
        raise LevelError(f"line {number}: {side.upper()} must be 0 or 1, not {value[:20]!r}")
    return flag[1] == "1" or value == "true"


def _delimiter(line: str) -> str:
    """What separates the columns, if this line is the header."""
    if "cell" not in line[:_MAX_LINE_LENGTH].lower():
        return ""
    return next((mark for mark in ",;\t|" if set(_COLUMNS) <= set(_fields(line, mark))), "")


def _fields(line: str, delimiter: str) -> list[str]:
    # A cell's own comma is replaced first, as not every program puts the cell in quotes.
    line = _CELL.sub(r"(\1 \2)", line[:_MAX_LINE_LENGTH].lower())
    return [field.strip() for field in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


FORMAT = Format(MazeLevel, recognises, read)
