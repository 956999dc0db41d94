"""Which board shows which type of level."""

from collections.abc import Callable
from typing import Any

from hintwise.game.boards.board import AnyBoard
from hintwise.game.boards.crossword.board import CrosswordBoard
from hintwise.game.boards.knight.board import KnightBoard
from hintwise.game.boards.maze.board import MazeBoard
from hintwise.game.boards.maze.legend_chips import ask_for_legend
from hintwise.game.boards.sliding.board import SlidingBoard
from hintwise.game.requests import Request
from hintwise.levels import LevelError
from hintwise.levels import registry as levels
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import Doubt
from hintwise.levels.knight.level import KnightLevel
from hintwise.levels.level import AnyLevel
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.sliding.level import SlidingLevel

_BOARDS: dict[type[AnyLevel], type[AnyBoard]] = {
    SlidingLevel: SlidingBoard,
    MazeLevel: MazeBoard,
    KnightLevel: KnightBoard,
    CrosswordLevel: CrosswordBoard,
}
# For each option that a reader may be in doubt about, the screen that settles it.
_READINGS: dict[str, Callable[[Any, Callable[[AnyLevel], Request]], Request]] = {"wall": ask_for_legend}


def register(level_type: type[AnyLevel], board: type[AnyBoard]) -> None:
    """Add a puzzle to the game and the commands."""
    levels.register(level_type)
    _BOARDS[level_type] = board


def board_for(level: AnyLevel) -> AnyBoard:
    """A fresh board that shows this level."""
    return _BOARDS[type(level)](level)


def show_reading(doubt: Doubt, play: Callable[[AnyLevel], Request]) -> Request:
    """The request to show how a file was read, for the player to put right before it is played."""
    return _READINGS[doubt.option](doubt, play)


def check_playable(level: AnyLevel) -> None:
    """Raise LevelError for a level that the window cannot show."""
    level.checked()
    rows, cols = level.size
    max_rows, max_cols = level.kind.largest_in_window
    if rows > max_rows or cols > max_cols:
        problem = f"{rows}×{cols} is more than the window shows ({max_rows}×{max_cols})"
        raise LevelError(f"{problem}: `hintwise solve` takes it")
