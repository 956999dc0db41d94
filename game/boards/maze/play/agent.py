"""Where the agent has walked, square by square, and where it is in the middle of a move."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from hintwise.game.boards.board import View
from hintwise.game.ui.layout import Place
from hintwise.game.ui.motion import between
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.rules import MazeRules, Position

MazeView = View[Position, Square]


class Agent(NamedTuple):
    """The agent in one frame."""

    place: Place  # between two squares while it moves
    steps: int  # how many of the game's squares it has entered
    position: Position  # to draw: an item stays until the agent has come to it
    facing: tuple[int, int]  # its latest step, down and right


class EnteredSquares:
    """The squares that a game has entered, cached so that only new moves are played."""

    def __init__(self, maze: MazeRules) -> None:
        self._maze = maze
        self._moves: Sequence[Square] = ()  # as last asked about
        self._squares: Sequence[Square] = ()
        self._position = maze.start

    def squares(self, moves: Sequence[Square]) -> Sequence[Square]:
        """The squares that these moves enter from the start: the same object, for the same object."""
        if not self._maze.has_items:
            return moves
        if moves is not self._moves:
            if moves[: len(self._moves)] != self._moves:
                self._moves, self._squares, self._position = (), (), self._maze.start
            new = moves[len(self._moves) :]
            self._squares = (*self._squares, *self._maze.walk(new, self._position)[1:])
            self._moves, self._position = moves, self._maze.after(new, self._position)
        return self._squares

    def agent(self, view: MazeView) -> Agent:
        """The agent, as far as the view's motion has brought it."""
        maze, motion, squares = self._maze, view.motion, self.squares(view.moves)
        steps = len(squares)
        if not motion or not motion.moves:
            here = maze.square_of(view.position)
            before = squares[-2] if steps > 1 else maze.start_square
            return Agent(here, steps, view.position, _step_between(before, here) if steps else (0, 0))
        walk = maze.walk(motion.moves, view.position if motion.backward else motion.before)
        length = len(walk) - 1
        along = (1 - motion.progress if motion.backward else motion.progress) * length
        step = min(int(along), length - 1)
        place = between(walk[step], walk[step + 1], along - step)
        facing = _step_between(walk[step], walk[step + 1])
        if motion.backward:
            return Agent(place, steps, view.position, facing)
        passed = walk[1 : round(along) + 1]
        return Agent(place, steps - length + len(passed), reduce(maze.arrive, passed, motion.before), facing)


def _step_between(square: Square, onto: Square) -> tuple[int, int]:
    return onto[0] - square[0], onto[1] - square[1]
