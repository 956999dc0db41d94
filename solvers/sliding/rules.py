"""The board, how a tile slides, and which positions can reach the goal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from operator import index

from hintwise.solvers.answers import Square, plural
from hintwise.solvers.puzzle import Puzzle
from hintwise.solvers.rules import IllegalMove, numbered

Tiles = tuple[int, ...]
Moves = tuple[int, ...]

BLANK = 0
SHORTEST_SIDE, LONGEST_SIDE = 2, 50
DIRECTIONS = {(-1, 0): "up", (0, -1): "left", (0, 1): "right", (1, 0): "down"}


@dataclass(frozen=True)
class Shape:
    """A board's rows, columns and goal: everything that stays the same during a game."""

    rows: int
    cols: int
    goal: Tiles

    @classmethod
    def usual(cls, rows: int, cols: int) -> Shape:
        """The shape whose goal is in order, with the blank last."""
        return cls(rows, cols, (*range(1, rows * cols), BLANK))

    @property
    def size(self) -> int:
        """The number of squares."""
        return self.rows * self.cols

    @property
    def is_usual(self) -> bool:
        """Whether the goal is in order, with the blank last."""
        return self == Shape.usual(self.rows, self.cols)

    @cached_property
    def home(self) -> list[int]:
        """Each tile's square in the goal."""
        return inverse(self.goal)

    @cached_property
    def neighbours(self) -> Sequence[Sequence[int]]:
        """The squares beside each square."""
        return neighbours(self.rows, self.cols)

    def row_col(self, square: int) -> Square:
        """A square's row and column."""
        return divmod(square, self.cols)

    def distance(self, one: int, other: int) -> int:
        """The Manhattan distance between two squares."""
        return abs(one // self.cols - other // self.cols) + abs(one % self.cols - other % self.cols)

    def direction(self, source: int, target: int) -> str:
        """The name of the step from a square to its neighbour, such as "up"."""
        down = target // self.cols - source // self.cols
        right = target % self.cols - source % self.cols
        return DIRECTIONS[down, right]

    def as_rows(self, tiles: Sequence[int]) -> tuple[Tiles, ...]:
        """A position as rows."""
        return tuple(tuple(tiles[first : first + self.cols]) for first in range(0, self.size, self.cols))

    def movable(self, tiles: Tiles) -> list[int]:
        """The tiles beside the blank, in reading order."""
        return [tiles[square] for square in self.neighbours[tiles.index(BLANK)]]

    def slide(self, tiles: Tiles, tile: int) -> Tiles:
        """The position after `tile` slides into the blank. Raises IllegalMove."""
        if tile not in self.movable(tiles):
            raise self._illegal(tile)
        return swapped(tiles, tiles.index(tile), tiles.index(BLANK))

    def slide_all(self, tiles: Tiles, moves: Iterable[int]) -> Tiles:
        """The position after many moves, each in constant time. Raises IllegalMove."""
        square_of = dict(enumerate(inverse(tiles)))
        for number, tile in enumerate(moves, 1):
            if square_of.get(tile) not in self.neighbours[square_of[BLANK]]:
                raise numbered(self._illegal(tile), number, tile)
            square_of[tile], square_of[BLANK] = square_of[BLANK], square_of[tile]
        return tuple(sorted(square_of, key=square_of.__getitem__))

    def swaps_needed(self, tiles: Tiles) -> int:
        """The fewest swaps of any two squares that turn `tiles` into the goal."""
        order, swaps = list(tiles), 0
        for square in range(self.size):
            while (home := self.home[order[square]]) != square:
                order[square], order[home] = order[home], order[square]
                swaps += 1
        return swaps

    def is_solvable(self, tiles: Tiles) -> bool:
        """Whether the goal can be reached.

        A move is one swap and one step of the blank, so both counts must be even or both odd.
        Johnson and Story showed in 1879 that nothing else stands in the way.
        """
        blank_steps = self.distance(tiles.index(BLANK), self.home[BLANK])
        return self.swaps_needed(tiles) % 2 == blank_steps % 2

    def _illegal(self, tile: int) -> IllegalMove:
        return IllegalMove("is not beside the blank" if tile in range(1, self.size) else "is not a tile")


class WorkingBoard:
    """A position that is changed in place, and the moves made on it so far."""

    def __init__(self, shape: Shape, tiles: Tiles) -> None:
        self.shape = shape
        self.tiles = list(tiles)
        self.square_of = inverse(tiles)
        self.trail = [self.square_of[BLANK]]  # where the blank has been
        self.moves: list[int] = []

    def move_blank(self, path: Sequence[int]) -> None:
        """Take the blank over these squares, each beside the last."""
        tiles, square_of = self.tiles, self.square_of
        for square in path:
            tile, blank = tiles[square], square_of[BLANK]
            tiles[blank], tiles[square] = tile, BLANK
            square_of[tile], square_of[BLANK] = blank, square
            self.moves.append(tile)
        self.trail += path


@cache
def neighbours(rows: int, cols: int) -> Sequence[Sequence[int]]:
    """The squares beside each square of a board, in reading order."""
    return [
        tuple(
            (row + down) * cols + col + right
            for down, right in DIRECTIONS
            if 0 <= row + down < rows and 0 <= col + right < cols
        )
        for row in range(rows)
        for col in range(cols)
    ]


def inverse(permutation: Sequence[int]) -> list[int]:
    """The index of each number in a permutation. For a position, that is the square of each tile."""
    return sorted(range(len(permutation)), key=permutation.__getitem__)


def swapped(tiles: Tiles, one: int, other: int) -> Tiles:
    """The position with the contents of two squares exchanged."""
    changed = list(tiles)
    changed[one], changed[other] = changed[other], changed[one]
    return tuple(changed)


def parse_tiles(key: str, rows: Sequence[Sequence[int]]) -> Tiles:
    """Rows of tiles as a position. Raises ValueError, with a message that begins with `key`."""
    try:
        widths = [len(row) for row in rows[: LONGEST_SIDE + 1]]
        sides = len(rows), max(widths, default=0)
        if min(sides) < SHORTEST_SIDE or max(sides) > LONGEST_SIDE:
            limits = f"{SHORTEST_SIDE}x{SHORTEST_SIDE} to {LONGEST_SIDE}x{LONGEST_SIDE}"
            raise ValueError(f"{key}: {sides[0]}x{sides[1]} is outside the range of {limits}")
        tiles = tuple(index(tile) for row in rows for tile in row)
    except TypeError:
        raise ValueError(f"{key}: must be rows of whole numbers, such as [[1, 2], [3, 0]]") from None
    usual = Counter(widths).most_common(1)[0][0]
    for number, width in enumerate(widths, 1):
        if width != usual:
            raise ValueError(f"{key}: row {number} has {plural(width, 'square')} and the others {usual}")
    if sorted(tiles) != list(range(len(tiles))):
        raise ValueError(f"{key}: {_why_not_a_permutation(tiles)}")
    return tiles


def _why_not_a_permutation(tiles: Tiles) -> str:
    """A message that names one number that is repeated or out of range, and one that is missing."""
    counts, valid = Counter(tiles), range(len(tiles))
    extra = next(tile for tile in tiles if counts[tile] > 1 or tile not in valid)
    if extra in valid:
        name = "the blank" if extra == BLANK else extra
        times = "twice" if counts[extra] == 2 else f"{counts[extra]} times"
        message = f"{name} stands {times}"
    else:
        message = f"{str(extra)[:20]} is not one of 1 to {len(tiles) - 1}"
    missing, *others = (tile for tile in valid if tile not in counts)
    name = "the blank (0)" if missing == BLANK else missing
    message += f" and {name} is missing"
    if others:
        message += f", as well as {len(others)} more"
    return message


class SlidingRules(Puzzle[Tiles, int]):
    """The sliding-tile puzzle without its solvers."""

    def __init__(self, tiles: Sequence[Sequence[int]], goal: Sequence[Sequence[int]] | None = None) -> None:
        self.start = parse_tiles("tiles", tiles)
        rows, cols = len(tiles), len(tiles[0])
        self.is_goal_assumed = goal is None
        if goal is None:
            self.shape = Shape.usual(rows, cols)
        else:
            self.shape = Shape(rows, cols, parse_tiles("goal", goal))
            if (len(goal), len(goal[0])) != (rows, cols):
                raise ValueError(f"goal: is {len(goal)}x{len(goal[0])}, and the tiles are {rows}x{cols}")

    def legal_moves(self, position: Tiles) -> list[int]:
        return self.shape.movable(position)

    def play(self, position: Tiles, move: int) -> Tiles:
        return self.shape.slide(position, move)

    def after(self, moves: Sequence[int], position: Tiles | None = None) -> Tiles:
        return self.shape.slide_all(self.start if position is None else position, moves)

    def is_finished(self, position: Tiles) -> bool:
        return position == self.shape.goal

    def describe(self, position: Tiles, move: int) -> str:
        return f"{move} {self.shape.direction(position.index(move), position.index(BLANK))}"

    def describe_all(self, position: Tiles, moves: Sequence[int]) -> Iterable[str]:
        square_of = inverse(position)
        for tile in moves:
            yield f"{tile} {self.shape.direction(square_of[tile], square_of[BLANK])}"
            square_of[tile], square_of[BLANK] = square_of[BLANK], square_of[tile]

    def text(self, position: Tiles) -> str:
        width = len(str(self.shape.size - 1))
        lines = []
        for row in self.shape.as_rows(position):
            labels = ["_" if tile == BLANK else str(tile) for tile in row]
            lines.append(" ".join(label.rjust(width) for label in labels))
        return "\n".join(lines)
