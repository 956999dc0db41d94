"""A maze's layout: which steps its walls allow, and what each costs.

A square is (row, column). Arrays and inner loops number it as a cell: row * columns + column.
A direction is an index into STEPS.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import chain
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.items import ITEMS
from hintwise.solvers.maze.square_cache import SquareCache
from hintwise.solvers.rules import IllegalMove

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

WALL, FLOOR, START, GOAL = b"#.SG"
MAX_SIDE = 4097  # characters
MAX_GOALS = 1000
ROOT_2 = math.sqrt(2)

# This order breaks ties. Four straight steps clockwise, then the diagonal that follows each of them.
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))
DIRECTION = {step: direction for direction, step in enumerate(STEPS)}
NAMES = ("right", "down", "left", "up", "down-right", "down-left", "up-left", "up-right")
FIRST_DIAGONAL = 4
# A square's exits are one byte, with a bit for each open direction. This lists the directions in each such byte.
DIRECTIONS_IN = tuple(tuple(bit for bit in range(8) if exits & (1 << bit)) for exits in range(256))

# DIRECTION as an array, by [down, right]. An index of -1 counts from the end.
_DIRECTION_TABLE = np.array(
    [[DIRECTION.get((down, right), 0) for right in (0, 1, -1)] for down in (0, 1, -1)], np.uint8
)
_COSTS = {WALL: 0} | {ord(digit): int(digit) for digit in "23456789"}
_COST_OF_CHARACTER = bytes(_COSTS.get(code, 1) for code in range(256))
_PLAIN_SIGNS = "#.23456789SG"
_SIGNS = _PLAIN_SIGNS + "".join(ITEMS)


class Layout:
    """Walls and terrain. Mazes that differ only in their start and goal share one."""

    def __init__(self, characters: Bytes, *, diagonal: bool = False, thin: bool = False) -> None:
        self.characters = characters
        self.diagonal = diagonal
        self.thin = thin
        self.signs = squares = squares_in(characters, thin)
        self.rows: int = squares.shape[0]
        self.cols: int = squares.shape[1]
        self.cost_at = squares.tobytes().translate(_COST_OF_CHARACTER)  # by cell: the cost of entering, 0 for a wall
        self.costs = np.frombuffer(self.cost_at, np.uint8).reshape(squares.shape)
        self.exits_at = self._find_exits().tobytes()  # by cell: a bit for each direction that is open
        self.exits = np.frombuffer(self.exits_at, np.uint8).reshape(squares.shape)
        self.offsets = tuple(down * self.cols + right for down, right in STEPS)  # what each step adds to a cell
        self._square_cache = SquareCache(self.rows, self.cols)
        # The squares marked S and G, up to one more than is allowed.
        self.starts = self.squares(np.flatnonzero(squares == START)[:2])
        self.goals = self.squares(np.flatnonzero(squares == GOAL)[: MAX_GOALS + 1])

    @cached_property
    def has_terrain(self) -> bool:
        """Whether some square costs more than 1."""
        return bool(self.costs.max() > 1)

    @cached_property
    def has_items(self) -> bool:
        """Whether there is a gem, key, door, ice or arrow."""
        return self.characters.tobytes().translate(None, _PLAIN_SIGNS.encode()) != b""

    @cached_property
    def has_diagonals(self) -> bool:
        """Whether a diagonal step is possible anywhere."""
        return bool(self.exits.max() >= 1 << FIRST_DIAGONAL)

    def contains(self, square: Square) -> bool:
        """Whether the square is on the grid."""
        return 0 <= square[0] < self.rows and 0 <= square[1] < self.cols

    def cell(self, square: Square) -> int:
        """A square's number."""
        return square[0] * self.cols + square[1]

    def square(self, cell: int) -> Square:
        """The square with this number."""
        return divmod(cell, self.cols)

    def squares(self, cells: NDArray[np.integer]) -> tuple[Square, ...]:
        """The squares with these numbers."""
        return self._square_cache.squares(cells)

    def cells(self, squares: Sequence[Square]) -> NDArray[np.int64]:
        """The numbers of these squares."""
        flat = np.fromiter(chain.from_iterable(squares), np.int64, 2 * len(squares))
        return flat[::2] * self.cols + flat[1::2]

    def is_open(self, square: Square, direction: int) -> bool:
        """Whether a step may be taken from `square` in this direction."""
        exits = self.exits_at[square[0] * self.cols + square[1]]
        return bool(exits & (1 << direction))

    def neighbours(self, square: Square) -> list[Square]:
        """The squares one step away."""
        row, col = square
        exits = self.exits_at[row * self.cols + col]
        return [(row + STEPS[direction][0], col + STEPS[direction][1]) for direction in DIRECTIONS_IN[exits]]

    def is_fork(self, square: Square) -> bool:
        """Whether a square has more than a way in and a way out."""
        return self.exits_at[self.cell(square)].bit_count() > 2

    def step(self, square: Square, onto: Square) -> Square:
        """The position after a step from one square onto another. Raises IllegalMove."""
        row, col = onto
        direction = DIRECTION.get((row - square[0], col - square[1]))
        if direction is None or not self.is_open(square, direction):
            raise IllegalMove(self._why_illegal(square, (row, col), direction))
        return row, col

    def price(self, square: Square, onto: Square) -> float:
        """The cost of one step."""
        cost = self.cost_at[onto[0] * self.cols + onto[1]]
        return cost if square[0] == onto[0] or square[1] == onto[1] else cost * ROOT_2

    def cost_of(self, path: NDArray[np.integer]) -> float:
        """The cost of walking from a path's first cell to its last."""
        if not (self.has_terrain or self.has_diagonals):
            return len(path) - 1
        costs = self.costs.ravel()[path[1:]]
        total = int(costs.sum())
        if not self.has_diagonals:
            return total
        # Multiplying by √2 only once gives equal paths exactly equal costs.
        diagonal = int(costs[self.directions(path) >= FIRST_DIAGONAL].sum())
        return total - diagonal + diagonal * ROOT_2 if diagonal else total

    def directions(self, path: NDArray[np.integer]) -> Bytes:
        """The direction of each step along cells."""
        down = np.diff(path // self.cols)
        right = np.diff(path) - down * self.cols
        directions: Bytes = _DIRECTION_TABLE[down, right]
        return directions

    def with_jumps_filled(self, stops: NDArray[np.integer]) -> NDArray[np.integer]:
        """Every cell of a path that goes in a straight or diagonal line from each of these cells to the next."""
        down, right = (np.diff(part) for part in np.divmod(stops, self.cols))
        steps = np.repeat(np.sign(down) * self.cols + np.sign(right), np.maximum(abs(down), abs(right)))
        return np.cumsum(np.concatenate((stops[:1], steps)))

    def dead_ends(self) -> tuple[Square, ...]:
        """The squares with exactly one way out."""
        return self.squares(np.flatnonzero(np.bitwise_count(self.exits) == 1))

    def flood(self, source: int, barrier: int = -1) -> Iterator[tuple[int, int]]:
        """Each cell that `source` can reach without entering `barrier`, nearest first, with its number of steps."""
        seen = {source, barrier}
        frontier = deque([(source, 0)])
        while frontier:
            cell, steps = frontier.popleft()
            yield cell, steps
            for direction in DIRECTIONS_IN[self.exits_at[cell]]:
                onto = cell + self.offsets[direction]
                if onto not in seen:
                    seen.add(onto)
                    frontier.append((onto, steps + 1))

    def without_exits(self, square: Square) -> Layout:
        """A copy in which a search cannot go on from this square."""
        layout = copy(self)
        cell = self.cell(square)
        layout.exits_at = self.exits_at[:cell] + b"\0" + self.exits_at[cell + 1 :]
        # Read-only like the original, or Numba would compile its kernels again for the other type.
        layout.exits = np.frombuffer(layout.exits_at, np.uint8).reshape(self.exits.shape)
        return layout

    def _why_illegal(self, square: Square, onto: Square, direction: int | None) -> str:
        if not self.contains(onto):
            return "is outside the maze"
        if direction is None:
            return f"is not one step from {list(square)}"
        if self.costs[onto] == 0:
            return "is a wall"
        if direction < FIRST_DIAGONAL:
            return f"is behind a wall from {list(square)}"
        if self.diagonal:
            return f"cuts a corner from {list(square)}"
        return f"is a diagonal step from {list(square)}, which this maze does not allow"

    def _find_exits(self) -> Bytes:
        floor = self.costs > 0
        across = floor[:, :-1] & floor[:, 1:]  # whether each square is joined to the one on its right
        down = floor[:-1] & floor[1:]  # and to the one below it
        if self.thin:
            across &= self.characters[1::2, 2:-1:2] != WALL
            down &= self.characters[2:-1:2, 1::2] != WALL
        # For each direction: where that step is open, and the rows and columns that it can start from.
        head, tail, every = slice(None, -1), slice(1, None), slice(None)
        steps = [(across, every, head), (down, head, every), (across, every, tail), (down, tail, every)]
        if self.diagonal:
            # A diagonal cuts no corner when all four straight steps around that corner are open.
            free = across[:-1] & across[1:] & down[:, :-1] & down[:, 1:]
            steps += [(free, head, head), (free, head, tail), (free, tail, tail), (free, tail, head)]
        exits = np.zeros(floor.shape, np.uint8)
        for direction, (is_open, rows, cols) in enumerate(steps):
            exits[rows, cols] |= is_open.view(np.uint8) * np.uint8(1 << direction)
        return exits


_in_use: WeakValueDictionary[tuple[tuple[str, ...], bool, bool], Layout] = WeakValueDictionary()


def layout_of(grid: Sequence[str], *, diagonal: bool, thin: bool) -> Layout:
    """The layout that these rows draw, shared by all mazes with the same rows. Raises ValueError."""
    key = tuple(grid), diagonal, thin
    layout = _in_use.get(key)
    if layout is None:
        layout = _in_use[key] = Layout(_characters(key[0], thin), diagonal=diagonal, thin=thin)
    return layout


def squares_in(characters: Bytes, thin: bool) -> Bytes:
    """The characters of a grid that stand for squares, as a view that can be written to."""
    return characters[1::2, 1::2] if thin else characters


def rows_of(characters: Bytes) -> tuple[str, ...]:
    """An array of characters as rows of text."""
    text, width = characters.tobytes().decode(), characters.shape[1]
    return tuple(text[first : first + width] for first in range(0, len(text), width))


def direction_between(square: Square, onto: Square) -> int:
    """The direction of a step between neighbours."""
    return DIRECTION[onto[0] - square[0], onto[1] - square[1]]


def ahead(square: Square, direction: int) -> Square:
    """The next square in a direction, whether or not that step is open."""
    return square[0] + STEPS[direction][0], square[1] + STEPS[direction][1]


def _characters(grid: Sequence[str], thin: bool) -> Bytes:
    height, width = len(grid), max(map(len, grid), default=0)
    if not width:
        raise ValueError("grid: is empty")
    if max(height, width) > MAX_SIDE:
        raise ValueError(f"grid: {height}x{width} is past the limit of {MAX_SIDE} characters a side")
    usual = int(np.bincount([len(row) for row in grid]).argmax())
    for number, row in enumerate(grid):
        if len(row) != usual:
            raise ValueError(f"grid: row {number} has {len(row)} characters and the others {usual}")
    text = "".join(grid)
    data = text.encode("ascii", "replace")
    if unknown := data.translate(None, _SIGNS.encode()):
        index = data.index(unknown[0])
        known = f"# . S G and 2 to 9, or an item: {' '.join(ITEMS)}"
        raise ValueError(f"grid: {text[index]!r} at {list(divmod(index, width))} is not one of {known}")
    characters = np.frombuffer(data, np.uint8).reshape(height, width)
    if thin:
        _check_thin(characters)
    return characters


def _check_thin(characters: Bytes) -> None:
    height, width = characters.shape
    if height % 2 == 0 or width % 2 == 0 or min(height, width) < 3:
        raise ValueError(f"grid: thin walls need 2R+1 rows of 2C+1 characters, not {height} of {width}")
    misplaced = (characters != WALL) & (characters != FLOOR)
    misplaced[1::2, 1::2] = False
    if misplaced.any():
        row, col = divmod(int(misplaced.argmax()), width)
        character = chr(characters[row, col])
        raise ValueError(f"grid: {character!r} at [{row}, {col}] is not in a cell: cells have an odd row and column")
