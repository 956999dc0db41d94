"""The parts of the maze."""

from hintwise.game.boards.descriptor import Descriptor
from hintwise.game.boards.maze.board import MazeBoard
from hintwise.game.boards.maze.editor.tools import MazeEditor
from hintwise.game.boards.maze.search_view import MazeSearchView
from hintwise.game.tasks.lab_jobs import SHARED_SEARCHES
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.maze.textbook import algorithms, jump_point, walkers

_TEXTBOOK = (
    algorithms.fill_dead_ends,
    *SHARED_SEARCHES,
    jump_point._JumpProblem.successors,
    walkers.depth_first_walk,
    walkers.wall_follower,
    walkers.tremaux,
)

MAZE = Descriptor(MazeLevel, MazeBoard, MazeEditor, MazeSearchView, textbook=_TEXTBOOK)
