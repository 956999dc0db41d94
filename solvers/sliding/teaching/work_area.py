"""Where a person works next: which lines are finished, and which tile or pair of the next line is due.

Rows are finished from the outside in, until two are left. Those are finished by columns, until a block
of four squares is left, which holds the blank's home. With the usual goal that is top down, then left to right.
"""

from __future__ import annotations

from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from hintwise.solvers.sliding.rules import BLANK, Shape, Tiles

Lines = list[list[int]]  # squares, as parallel lines with the next to be finished first


class Block(NamedTuple):
    """The six squares at the end of a line in which its last two tiles are placed. For a top row:

    first_home      second_home
    first_near      second_near
    first_far       second_far
    """

    first_home: int
    second_home: int
    first_near: int
    second_near: int
    first_far: int
    second_far: int

    def mirrored(self) -> Block:
        """The same squares, with the two tiles' parts exchanged."""
        return Block(
            self.second_home, self.first_home, self.second_near, self.first_near, self.second_far, self.first_far
        )


class WorkArea(Struct, frozen=True):
    """The part of the board that is not finished."""

    lines: Lines
    placed: int  # how many tiles at the start of the first line are finished

    @property
    def free(self) -> frozenset[int]:
        """The squares where the blank may go."""
        squares = [square for line in self.lines for square in line]
        return frozenset(squares[self.placed :])

    @property
    def is_last_block(self) -> bool:
        """Whether only four squares are left."""
        return len(self.lines) == 2

    @property
    def next_homes(self) -> list[int]:
        """The square that is to be filled next, or the last two of the line, which are filled together."""
        rest = self.lines[0][self.placed :]
        return rest if len(rest) == 2 else rest[:1]

    @property
    def block(self) -> Block:
        """The six squares at the end of the first line."""
        return Block(*(square for line in self.lines[:3] for square in line[-2:]))


def work_area(shape: Shape, tiles: Tiles) -> WorkArea:
    """The smallest rectangle that holds the last block and every misplaced tile, and how far its next line has got."""
    blank_row, blank_col = shape.row_col(shape.home[BLANK])
    last_top, last_left = min(blank_row, shape.rows - 2), min(blank_col, shape.cols - 2)
    unfinished = [shape.row_col(square) for square, tile in enumerate(tiles) if tile != shape.goal[square]]
    unfinished += [(last_top, last_left), (last_top + 1, last_left + 1)]
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*unfinished, strict=True))

    if len(rows) > 2:
        lines = [[row * shape.cols + col for col in cols] for row in _outer_first(rows, last_top)]
    else:
        lines = [[row * shape.cols + col for row in rows] for col in _outer_first(cols, last_left)]
    placed = takewhile(lambda square: tiles[square] == shape.goal[square], lines[0][:-2])
    return WorkArea(lines, len(list(placed)))


def _outer_first(numbers: range, last_block_start: int) -> range:
    """Row or column numbers, beginning at an end that the last block does not reach."""
    return numbers if numbers[0] < last_block_start else numbers[::-1]
