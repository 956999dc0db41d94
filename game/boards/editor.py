"""The base class of each puzzle's level editor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

from pygame import FRect
from pygame.event import Event

from hintwise.game.requests import Action, Request
from hintwise.game.tasks import jobs
from hintwise.game.tasks.task import Question
from hintwise.game.ui.canvas import Canvas
from hintwise.levels.level import AnyLevel, Size
from hintwise.solvers.answers import Solution, Square

SomeLevel = TypeVar("SomeLevel", bound=AnyLevel)  # a puzzle's level class, which fixes its position and move


class Editor(ABC, Generic[SomeLevel]):
    """Turns input into the next draft, which it asks for with `Replace`.

    The shell keeps the drafts, and gives undo, the size buttons, the title, the verdict and saving.
    It refuses, with the reason, a draft that is not a valid level. A valid one may be unsolvable.
    """

    instruction = ""  # one line on how to edit
    wants_text = False  # letters are typed here, in any alphabet
    verdict: Callable[..., Iterator[Solution[Any]]] = staticmethod(jobs.solve)  # the job that judges each draft

    def adopt(self, level: SomeLevel) -> SomeLevel:
        """The first draft: a level without moves, in the position that the level's moves reach."""
        return level.changed(moves=())

    @abstractmethod
    def resized(self, draft: SomeLevel, size: Size) -> SomeLevel:
        """The draft at another size, keeping what it can."""

    @abstractmethod
    def draw(self, canvas: Canvas, area: FRect, draft: SomeLevel, marked: Sequence[Square]) -> None:
        """Draw the draft, and mark the squares that the verdict names."""

    @abstractmethod
    def respond(self, event: Event, draft: SomeLevel) -> Request | None:
        """The request for a key, typed text or a mouse event. None leaves the event to the shell."""

    def actions(self, draft: SomeLevel) -> Sequence[Action]:
        """Tools and commands, shown in two columns beside the board: ten at most."""
        return ()

    def question(self, draft: SomeLevel) -> Question[Any] | None:
        """What the worker should find out about the draft, ahead of the verdict."""
        return None

    def dropped(self, path: Path, draft: SomeLevel) -> Request | None:
        """What a file that is not a level asks for."""
        return None

    def keys(self) -> Sequence[tuple[str, str]]:
        """The editor's own keys that work now, for the help page."""
        return ()

    def takes(self, key: str) -> bool:
        """Whether the editor would use this key now."""
        return False

    def update(self, seconds: float, calm: bool) -> bool:
        """Let time pass, and say whether that needs drawing. `calm` asks for reduced motion."""
        return False
