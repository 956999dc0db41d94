"""The puzzles that the game knows."""

from hintwise.game.boards.board import AnyBoard
from hintwise.game.boards.crossword.descriptor import CROSSWORD
from hintwise.game.boards.descriptor import AnyDescriptor
from hintwise.game.boards.knight.descriptor import KNIGHT
from hintwise.game.boards.maze.descriptor import MAZE
from hintwise.game.boards.search_view import SearchView
from hintwise.game.boards.sliding.descriptor import SLIDING
from hintwise.levels import LevelError
from hintwise.levels import registry as levels
from hintwise.levels.level import AnyLevel

DESCRIPTORS: list[AnyDescriptor] = [SLIDING, MAZE, KNIGHT, CROSSWORD]


def register(descriptor: AnyDescriptor) -> None:
    """Add a puzzle to the game and the commands. Call it as its module loads, so that the worker knows it too."""
    levels.register(descriptor.level_type, descriptor.campaign, descriptor.lessons)
    DESCRIPTORS.append(descriptor)


def descriptor_of(level: AnyLevel) -> AnyDescriptor:
    """The parts of this level's puzzle."""
    return next(descriptor for descriptor in DESCRIPTORS if descriptor.level_type is type(level))


def board_for(level: AnyLevel) -> AnyBoard:
    """A fresh board that shows this level."""
    return descriptor_of(level).board(level)


def search_view_for(level: AnyLevel) -> SearchView[AnyLevel]:
    """A fresh view that shows searches of this level."""
    return descriptor_of(level).search_view(level, board_for(level))


def check_playable(level: AnyLevel) -> None:
    """Raise LevelError for a level that the window cannot show."""
    level.checked()
    rows, cols = level.size
    max_rows, max_cols = level.kind.largest_in_window
    if rows > max_rows or cols > max_cols:
        problem = f"{rows}×{cols} is more than the window shows ({max_rows}×{max_cols})"
        raise LevelError(f"{problem}: `hintwise solve` takes it")
