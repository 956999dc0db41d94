"""Which board shows which type of level."""

from importlib import import_module
from typing import Any

from hintwise.game.boards.board import Board
from hintwise.levels import Level, LevelError
from hintwise.levels import registry as levels

_BOARDS: dict[type[Level], type[Board[Any, Any, Any]]] = {}


def register(level_type: type[Level], board: type[Board[Any, Any, Any]]) -> None:
    """Add a puzzle to the game and the commands."""
    levels.register(level_type)
    _BOARDS[level_type] = board


def board_for(level: Level) -> Board[Any, Any, Any]:
    """A fresh board that shows this level."""
    return _BOARDS[type(level)](level)


def check_playable(level: Level) -> None:
    """Raise LevelError for a level that the window cannot show."""
    level.checked()
    most = level.kind.largest_in_window
    if level.size[0] > most[0] or level.size[1] > most[1]:
        sizes = "{}×{} is more than the window shows ({}×{})".format(*level.size, *most)
        raise LevelError(f"{sizes}: `hintwise solve` takes it")


for _name, _type in list(levels.LEVEL_TYPES.items()):
    try:
        register(_type, getattr(import_module(f"hintwise.game.boards.{_name}.board"), f"{_name.title()}Board"))
    except Exception as _fault:
        print(f"({_name} board is not ready: {_fault!r})")

        class _Plain(Board[Any, Any, Any]):
            def draw(self, canvas: Any, area: Any, view: Any) -> None:
                canvas.paragraph(self.level.rules.text(view.position), area, 12, canvas.theme.text)

            def respond(self, event: Any, view: Any) -> None:
                return None

        register(_type, _Plain)
