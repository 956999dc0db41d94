"""What mazes with items and without them share: a layout, a start, goals and fog."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from hintwise.solvers.answers import Square
from hintwise.solvers.maze.layout import FLOOR, GOAL, MAX_GOALS, START, Bytes, Layout, Mask, layout_of, rows_of
from hintwise.solvers.maze.sight import look_around
from hintwise.solvers.puzzle import Position, Puzzle

Walls = Literal["tiles", "thin"]

NO_GOAL = 'grid: has no goal: write a G, or give "goal"'


class BaseMaze(Puzzle[Position, Square]):
    """A maze of either kind. A move is the first square that the agent steps on."""

    def __init__(
        self,
        grid: Sequence[str],
        *,
        start: Sequence[int] | None = None,
        goal: Sequence[int] | None = None,
        diagonal: bool = False,
        walls: Walls = "tiles",
        fog: bool = False,
    ) -> None:
        self.layout = read_layout(grid, diagonal, walls)
        starts = self.layout.starts if start is None else [self._checked_square("start", start)]
        goals = self.layout.goals if goal is None else [self._checked_square("goal", goal)]
        if not starts:
            raise ValueError('grid: has no start: write an S, or give "start"')
        if len(starts) > 1:
            raise ValueError(f"grid: has more than one S, at {list(starts[0])} and {list(starts[1])}")
        if len(goals) > MAX_GOALS:
            raise ValueError(f"grid: has more than the limit of {MAX_GOALS:,} goals")
        self.start_square = starts[0]
        self.goals = frozenset(goals)
        self.fog = fog
        self._set_up()

    @abstractmethod
    def _set_up(self) -> None:
        """Check what this kind of maze needs, and set `start`. Raises ValueError."""

    @abstractmethod
    def square_of(self, position: Position) -> Square:
        """Where the agent stands."""

    @abstractmethod
    def entered(self, position: Position, move: Square) -> tuple[Square, ...]:
        """The squares that a move enters, in order. Raises IllegalMove."""

    def walk(self, moves: Sequence[Square], position: Position | None = None) -> list[Square]:
        """The agent's square in `position` or at the start, and then every square that `moves` enter."""
        position = self.start if position is None else position
        squares = [self.square_of(position)]
        for move in moves:
            squares += self.entered(position, move)
            position = self.play(position, move)
        return squares

    def text(self, position: Position) -> str:
        characters = self.layout.characters.copy()
        self._draw(position, characters[1::2, 1::2] if self.layout.thin else characters)
        return "\n".join(rows_of(characters))

    def _draw(self, position: Position, squares: Bytes) -> None:
        """Write the goals, the start and the agent among the squares' characters."""
        squares[(squares == START) | (squares == GOAL)] = FLOOR
        for goal in self.goals:
            squares[goal] = GOAL
        squares[self.start_square] = START
        if self.square_of(position) != self.start_square:
            squares[self.square_of(position)] = ord("@")

    def _checked_square(self, key: str, square: Sequence[int]) -> Square:
        row, col = square
        if not self.layout.contains((row, col)):
            raise ValueError(f"{key}: {[row, col]} is outside the {self.layout.rows}x{self.layout.cols} maze")
        if self.layout.costs[row, col] == 0:
            raise ValueError(f"{key}: {[row, col]} is a wall")
        return int(row), int(col)

    def seen_from(self, squares: Sequence[Square]) -> Mask | None:
        """What the fog leaves in sight of these squares, or None with no fog."""
        if not self.fog:
            return None
        seen = np.zeros(self.layout.costs.shape, bool)
        look_around(self.layout, self.layout.cells(squares), seen)
        return seen


AnyMaze = BaseMaze[Any]  # of either kind: for code that only passes its positions along


def read_layout(grid: Sequence[str], diagonal: bool, walls: Walls) -> Layout:
    """The layout of a grid that is given as rows, or as one text. Raises ValueError."""
    if walls not in ("tiles", "thin"):
        raise ValueError(f'walls: must be "tiles" or "thin", not {walls!r}')
    rows = grid.split() if isinstance(grid, str) else grid
    return layout_of(rows, diagonal=diagonal, thin=walls == "thin")
