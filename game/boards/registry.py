"""Which board shows which type of level."""

from importlib import import_module
from typing import Any

from hintwise.game.boards.board import Board
from hintwise.levels import Level
from hintwise.levels import registry as levels

_BOARDS: dict[type[Level], type[Board[Any, Any, Any]]] = {}


def register(level_type: type[Level], board: type[Board[Any, Any, Any]]) -> None:
    """Add a puzzle to the game and the commands."""
    levels.register(level_type)
    _BOARDS[level_type] = board


def board_for(level: Level) -> Board[Any, Any, Any]:
    """A fresh board that shows this level."""
    return _BOARDS[type(level)](level)


for _name, _type in list(levels.LEVEL_TYPES.items()):
    try:
        register(
            _type, getattr(import_module(f"hintwise.game.boards.{_name}.board"), f"{_name.title()}Board")
        )
    except Exception as _fault:
        print(f"({_name} board is not ready: {_fault!r})")
        del levels.LEVEL_TYPES[_name]
