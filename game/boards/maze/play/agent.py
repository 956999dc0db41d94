"""Where the agent has walked, square by square, and where it is in the middle of a move."""

from collections.abc import Sequence
from typing import NamedTuple

from hintwise.game.boards.board import View
from hintwise.game.ui.geometry import Place
from hintwise.game.ui.motion import between
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.base import AnyMaze

MazeView = View[object, Square]  # its position is a square, or with items an ItemPosition


class Agent(NamedTuple):
    """The agent in one frame."""

    place: Place  # between two squares while it moves
    steps: int  # how many of the game's squares it has entered
    passed: Sequence[Square] = ()  # those of them that belong to the moves under way


def squares_entered(maze: AnyMaze, position: object, moves: Sequence[Square]) -> Sequence[Square]:
    """The squares that moves enter: one for each, unless it slides over ice."""
    return maze.walk(moves, position)[1:] if maze.layout.has_items else moves


class EnteredSquares:
    """The squares that a game has entered. Moves that only go on from the last ones are not all played again."""

    def __init__(self, maze: AnyMaze) -> None:
        self._maze = maze
        self._moves: Sequence[Square] = ()  # as last asked about
        self._squares: Sequence[Square] = ()
        self._position = maze.start

    def squares(self, moves: Sequence[Square]) -> Sequence[Square]:
        """The squares that these moves enter from the start: the same object, for the same object."""
        if not self._maze.layout.has_items:
            return moves
        if moves is not self._moves:
            if moves[: len(self._moves)] != self._moves:
                self._moves, self._squares, self._position = (), (), self._maze.start
            new = moves[len(self._moves) :]
            self._squares = (*self._squares, *squares_entered(self._maze, self._position, new))
            self._moves, self._position = moves, self._maze.after(new, self._position)
        return self._squares

    def agent(self, view: MazeView) -> Agent:
        """The agent, as far as the view's motion has brought it."""
        maze, motion, steps = self._maze, view.motion, len(self.squares(view.moves))
        if not motion or not motion.moves:
            return Agent(maze.square_of(view.position), steps)
        start = view.position if motion.backward else motion.before
        entered = squares_entered(maze, start, motion.moves)
        along = (1 - motion.progress if motion.backward else motion.progress) * len(entered)
        step = min(int(along), len(entered) - 1)
        place = between(entered[step - 1] if step else maze.square_of(start), entered[step], along - step)
        if motion.backward:
            return Agent(place, steps)
        return Agent(place, steps - len(entered) + round(along), entered[: round(along)])
