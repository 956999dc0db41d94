"""The base class of the screens that fill the window."""

from pathlib import Path

from hintwise.game.requests import Action, Play, Refuse, Replace, Request
from hintwise.game.ui.screen import Screen
from hintwise.levels.level import AnyLevel


class Scene(Screen):
    """A screen that fills the window."""

    def help(self) -> tuple[str, str]:
        """A heading and a paragraph for the help page."""
        return (
            "Hintwise",
            "Choose a puzzle, then a level. If you are stuck, H shows a move and says why, and Space lets the "
            "solver play. Drop a level, a .puz or .ipuz crossword or a maze on the window to open it.",
        )

    def menu_actions(self) -> list[Action]:
        """The scene's own entries in the menu."""
        return []

    def perform(self, request: Play | Refuse | Replace) -> Request | None:
        """Carry out a request about the game, and return any request that follows from it."""
        return None

    def shown_level(self) -> AnyLevel | None:
        """The level in view, with its moves, for the clipboard."""
        return None

    def dropped(self, path: Path) -> Request | None:
        """What a file that is not a level asks for here."""
        return None

    def run_clock(self, seconds: float, has_focus: bool) -> bool:
        """Like `update`, but for what must stand still under a dialog."""
        return False

    def is_running(self) -> bool:
        """Whether something plays by itself, so that frames must keep coming between its steps."""
        return False
