"""The base classes of all that the frame loop shows: a screen is a scene, or a dialog over one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

from pygame import FRect
from pygame.event import Event

from hintwise.game.requests import Action, Play, Refuse, Replace, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.theme import Colour
from hintwise.levels.level import AnyLevel


class Screen(ABC):
    """Something that draws itself, and turns events into requests."""

    is_menu = True  # the arrows move the focus, without Tab coming first

    @abstractmethod
    def draw(self, canvas: Canvas, area: FRect) -> None:
        """Draw the screen, in the window without its margins."""

    def respond(self, event: Event) -> Request | None:
        """Handle an event that no control took. None leaves it to `actions`."""
        return None

    def actions(self) -> Sequence[Action]:
        """What the keys do, the most useful first."""
        return ()

    def keys(self) -> Sequence[tuple[str, str]]:
        """Keys that are not actions, for the help page."""
        return (("Arrows", "choose"), ("Enter", "open")) if self.is_menu else ()

    def takes(self, key: str) -> bool:
        """Whether `respond` would use this key now."""
        return False

    def with_working_keys(self, actions: Sequence[Action]) -> list[Action]:
        """The actions without the keys that this screen takes for itself, as a crossword does the letters."""
        return [replace(action, keys=tuple(filterfalse(self.takes, action.keys))) for action in actions]

    def wants_text(self) -> bool:
        """Whether letters are typed here, so that the system's text input must be on."""
        return False

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether the picture changed."""
        return False

    def enter(self) -> None:
        """The screen comes into view."""

    def leave(self) -> None:
        """The screen goes out of view, or the window closes."""


class Scene(Screen):
    """A screen that fills the window."""

    light: Colour | None = None  # of its puzzle, which tints the backdrop
    caption = ""  # a line above the strip's buttons, whose place a notice takes
    notice_room: FRect | None = None  # for a notice, if the top of the strip has buttons

    def help(self) -> tuple[str, str]:
        """A heading and a paragraph for the help page."""
        return (
            "Hintwise",
            "Choose a puzzle, then a level. If you are stuck, H shows a move and says why, and Space lets the "
            "solver play. Drop a level, a .puz or .ipuz crossword or a maze on the window to open it.",
        )

    def menu_actions(self) -> list[Action]:
        """The scene's few entries on the menu's first page."""
        return []

    def menu_groups(self) -> dict[str, list[Action]]:
        """Its other entries, by the page that they are on. "Tools" and "Settings" get the menu's own as well."""
        return {}

    def playback_actions(self) -> Sequence[Action]:
        """Those of its actions that step and pace a solver, which the help page lists apart."""
        return ()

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
