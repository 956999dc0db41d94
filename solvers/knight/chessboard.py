"""The squares of a board: their jumps, colours and names, and their numbers in flat arrays."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.answers import Square

Path = tuple[Square, ...]
Flags = NDArray[np.uint8]  # a small number for each cell
Numbers = NDArray[np.int32]

# Clockwise from one o'clock. This order breaks every tie that nothing else breaks.
JUMPS = ((-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1))


def attacks(one: Square, other: Square) -> bool:
    """Whether two squares are a knight's jump apart."""
    return abs((one[0] - other[0]) * (one[1] - other[1])) == 2


def file_name(col: int) -> str:
    """A column's letters: a to z, then aa."""
    return (file_name(col // 26 - 1) if col >= 26 else "") + ascii_lowercase[col % 26]


@dataclass(frozen=True)
class Chessboard:
    """A rectangle with holes, and the kind of tour that is wanted on it."""

    rows: int
    cols: int
    holes: frozenset[Square] = frozenset()
    closed: bool = False

    def __len__(self) -> int:
        return self.rows * self.cols - len(self.holes)

    def __iter__(self) -> Iterator[Square]:
        everywhere = ((row, col) for row in range(self.rows) for col in range(self.cols))
        return (square for square in everywhere if square not in self.holes)

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.rows and 0 <= square[1] < self.cols and square not in self.holes

    def jumps(self, square: Square) -> list[Square]:
        """The squares that `square` attacks."""
        around = ((square[0] + down, square[1] + right) for down, right in JUMPS)
        return [other for other in around if other in self]

    def choices(self, path: Path) -> dict[Square, int]:
        """The jumps that can follow a begun path, each with its Warnsdorff number."""
        visited = set(path)
        return {
            square: sum(other not in visited for other in self.jumps(square))
            for square in self.jumps(path[-1])
            if square not in visited
        }

    def is_light(self, square: Square) -> bool:
        """A square's colour. As in chess, a1 is dark."""
        return (self.rows - square[0] + square[1]) % 2 == 0

    def name(self, square: Square) -> str:
        """A square's name in chess: e4."""
        return f"{file_name(square[1])}{self.rows - square[0]}"

    def named(self, name: str) -> Square | None:
        """The square with a chess name, whether or not it is on the board. None if that is no such name."""
        match = re.fullmatch("([a-z]{1,3})([0-9]{1,4})", name)
        if not match:
            return None
        col = reduce(lambda col, letter: 26 * col + ascii_lowercase.index(letter) + 1, match[1], 0)
        return self.rows - int(match[2]), col - 1

    def names(self, squares: Sequence[Square]) -> str:
        """Names for a sentence: "a1, b3 and c2"."""
        *others, last = map(self.name, squares)
        return f"{', '.join(others)} and {last}" if others else last

    # Cells. A margin round the board spares every test of its edges, and rows of odd width make
    # a cell's parity its colour.

    @cached_property
    def width(self) -> int:
        """The cells in a row, with its margin."""
        return (self.cols + 2) | 1

    @cached_property
    def steps(self) -> tuple[int, ...]:
        """What each jump adds to a cell."""
        return tuple(down * self.width + right for down, right in JUMPS)

    def cell(self, square: Square) -> int:
        """A square's cell."""
        return (square[0] + 3) * self.width + square[1]

    def square(self, cell: int) -> Square:
        """A cell's square."""
        return cell // self.width - 3, cell % self.width

    def squares(self, cells: Sequence[int] | NDArray[np.integer]) -> Path:
        """The squares of many cells at once."""
        rows, cols = np.divmod(cells, self.width)
        shared = np.arange(max(self.rows, self.cols), dtype=object)  # a million squares need few numbers
        return tuple(zip(shared[rows - 3], shared[cols], strict=True)) if len(cells) else ()

    def unvisited(self, path: Iterable[Square]) -> Flags:
        """1 for each cell that is a square and not on the path."""
        free = self._floor.copy()
        free[[self.cell(square) for square in path]] = 0
        return free

    def attacked(self, cells: Flags) -> Flags:
        """For each cell, how many of the flagged cells attack it."""
        reach = max(self.steps)
        counts = np.zeros_like(cells)
        for step in self.steps:
            counts[reach + step : len(cells) - reach + step] += cells[reach:-reach]
        return counts

    @cached_property
    def remoteness(self) -> Numbers:
        """For each cell, a number that grows with its distance from the centre."""
        down = 2 * np.arange(-3, self.rows + 3, dtype=np.int32) - (self.rows - 1)
        across = 2 * np.arange(self.width, dtype=np.int32) - (self.cols - 1)
        return np.asarray(np.add.outer(down * down, across * across), np.int32).ravel()

    @cached_property
    def _floor(self) -> Flags:
        grid = np.zeros((self.rows + 6, self.width), np.uint8)
        grid[3:-3, : self.cols] = 1
        floor = grid.ravel()
        floor[[self.cell(hole) for hole in self.holes]] = 0
        return floor
