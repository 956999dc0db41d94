"""The parts of the maze."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hintwise.game.boards.descriptor import SHARED_SEARCHES, Descriptor
from hintwise.game.boards.maze.board import MazeBoard
from hintwise.game.boards.maze.editor.tools import MazeEditor
from hintwise.game.boards.maze.legend_chips import ask_for_legend
from hintwise.game.boards.maze.search_view import MazeSearchView
from hintwise.game.ui.theme import rgb
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.answers import Square
from hintwise.solvers.maze.textbook import algorithms, jump_point, walkers

if TYPE_CHECKING:
    from PIL.Image import Image

_TEXTBOOK = (
    algorithms.fill_dead_ends,
    *SHARED_SEARCHES,
    jump_point._JumpProblem.successors,
    walkers.depth_first_walk,
    walkers.wall_follower,
    walkers.tremaux,
)


def _on_picture(level: MazeLevel) -> Callable[[Sequence[Square]], "Image"] | None:
    tracing = level.tracing
    if tracing is None:
        return None
    return lambda moves: tracing.with_path([level.maze.start_square, *moves])


MAZE = Descriptor(
    MazeLevel,
    MazeBoard,
    MazeEditor,
    MazeSearchView,
    blank=MazeLevel(title="My maze", grid=("S" + "." * 10, *["." * 11] * 7, "." * 10 + "G")),
    light=rgb(0x4C8CDC),
    textbook=_TEXTBOOK,
    on_unread=ask_for_legend,
    on_picture=_on_picture,
)
