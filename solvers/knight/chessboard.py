"""The squares of a board: their jumps, colours and names, and their numbers in flat arrays."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.answers import Square, listed

Path = tuple[Square, ...]
Claim = tuple[Square, int | Square]  # a square has this number, or is linked to this other square
Numbered = tuple[int, Square]  # a square's place in the tour, from 1, and the square
ByteArray = NDArray[np.uint8]  # a flag or a small count for each cell
IntArray = NDArray[np.int32]

# Clockwise from one o'clock. This order breaks every tie that nothing else breaks.
JUMPS = ((-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1))
_MARGIN = 3  # rows of cells above and below the board


def attacks(one: Square, other: Square) -> bool:
    """Whether two squares are a knight's jump apart."""
    down, right = one[0] - other[0], one[1] - other[1]
    return abs(down * right) == 2


def file_name(col: int) -> str:
    """A column's letters: a to z, then aa."""
    prefix = file_name(col // 26 - 1) if col >= 26 else ""
    return prefix + ascii_lowercase[col % 26]


@dataclass(frozen=True)
class Chessboard:
    """A rectangle with holes, and the kind of tour that is wanted on it."""

    rows: int
    cols: int
    holes: frozenset[Square] = frozenset()
    closed: bool = False
    numbers: tuple[Numbered, ...] = ()  # those that are printed, from the lowest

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
        """The jumps that can follow a path that is not empty, each with its Warnsdorff number."""
        visited = set(path)
        return {
            square: sum(other not in visited for other in self.jumps(square))
            for square in self.jumps(path[-1])
            if square not in visited and self.allows(len(path) + 1, square)
        }

    def allows(self, number: int, square: Square) -> bool:
        """Whether the printed numbers let a square have this place in the tour."""
        return self.number_on.get(square, number) == number and self.square_of.get(number, square) == square

    def without(self, number: int) -> Chessboard:
        """The board with one printed number taken away."""
        return replace(self, numbers=tuple(given for given in self.numbers if given[0] != number))

    @cached_property
    def square_of(self) -> dict[int, Square]:
        """Where each printed number stands."""
        return dict(self.numbers)

    @cached_property
    def number_on(self) -> dict[Square, int]:
        """The number that is printed on each square that has one."""
        return {square: number for number, square in self.numbers}

    @cached_property
    def neighbours(self) -> dict[Square, set[Square]]:
        """`jumps` for every square. For small boards only."""
        return {square: set(self.jumps(square)) for square in self}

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
        letters, rank = match.groups()
        file = 0
        for letter in letters:
            file = 26 * file + ascii_lowercase.index(letter) + 1
        return self.rows - int(rank), file - 1

    def names(self, squares: Sequence[Square]) -> str:
        """Names for a sentence: "a1, b3 and c2"."""
        return listed([self.name(square) for square in squares])

    # Cells. With a margin around the board, no jump needs a test for the edge. Rows have an odd width,
    # so even cells are one colour and odd cells the other.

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
        return (square[0] + _MARGIN) * self.width + square[1]

    def square(self, cell: int) -> Square:
        """A cell's square."""
        return cell // self.width - _MARGIN, cell % self.width

    def squares(self, cells: Sequence[int] | NDArray[np.integer]) -> Path:
        """The squares of many cells at once."""
        if not len(cells):
            return ()
        rows, cols = np.divmod(cells, self.width)
        # The squares share these int objects, which saves memory on a board of a million.
        ints = np.arange(max(self.rows, self.cols), dtype=object)
        return tuple(zip(ints[rows - _MARGIN], ints[cols], strict=True))

    def unvisited(self, path: Iterable[Square]) -> ByteArray:
        """1 for each cell that is a square and not on the path."""
        free = self._all_squares.copy()
        free[[self.cell(square) for square in path]] = 0
        return free

    def attacked(self, cells: ByteArray) -> ByteArray:
        """For each cell, how many of the flagged cells attack it."""
        reach = max(self.steps)
        counts = np.zeros_like(cells)
        for step in self.steps:
            counts[reach + step : len(cells) - reach + step] += cells[reach:-reach]
        return counts

    @cached_property
    def remoteness(self) -> IntArray:
        """For each cell, a number that grows with its distance from the centre."""
        down = 2 * np.arange(-_MARGIN, self.rows + _MARGIN, dtype=np.int32) - (self.rows - 1)
        across = 2 * np.arange(self.width, dtype=np.int32) - (self.cols - 1)
        return np.asarray(np.add.outer(down * down, across * across), np.int32).ravel()

    @cached_property
    def _all_squares(self) -> ByteArray:
        grid = np.zeros((self.rows + 2 * _MARGIN, self.width), np.uint8)
        grid[_MARGIN:-_MARGIN, : self.cols] = 1
        cells = grid.ravel()
        cells[[self.cell(hole) for hole in self.holes]] = 0
        return cells
