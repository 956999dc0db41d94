"""The base class of each puzzle's board, which draws a position, and turns input into requests."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.editor import SomeLevel
from hintwise.game.requests import Action, Refuse, Request
from hintwise.game.session.history import Marks
from hintwise.game.storage.profile import Settings
from hintwise.game.tasks.task import Question
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.sound import Sound
from hintwise.game.ui.theme import MOVE_SECONDS
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Hint, Move
from hintwise.solvers.puzzle import Position


@dataclass(frozen=True)
class Motion(Generic[Position, Move]):
    """The latest change of position, while it is being shown."""

    before: Position
    moves: tuple[Move, ...]  # those that were played or taken back, in order of play; none after a jump
    backward: bool  # they were taken back
    progress: float  # from 0 to 1, already eased


@dataclass(frozen=True)
class View(Generic[Position, Move]):
    """A read-only snapshot of the game, for a board to draw."""

    position: Position
    moves: tuple[Move, ...] = ()  # from the start; the tuple is replaced only when they change
    motion: Motion[Position, Move] | None = None
    hint: Hint[Move] | None = None  # to mark: its moves and its squares
    refusal: Refuse | None = None  # to mark for a moment; the shell shows the reason
    won: float | None = None  # the seconds since the puzzle was finished; past WIN_SECONDS, nothing moves
    calm: bool = False  # the player asked for reduced motion
    picture: bool = False  # a thumbnail, a review or an export: the whole board alone, and no cursor
    keeps_secrets: bool = False  # the player has not spent a hint on seeing what the level hides
    plan: tuple[Move, ...] = ()  # to draw: the moves that auto-solve has yet to play
    marks_last_move: bool = False  # a review speaks of that move
    fatal_move: Move | None = None  # to mark in a review: it was played from here, and lost the game
    marks: Marks = field(default_factory=dict)  # the notes on squares that the board asked for with `Play`
    aids: frozenset[str] = frozenset()  # the board's switches that are on, also set with `Play`
    settings: Settings = field(default_factory=Settings)


@dataclass(frozen=True)
class Secret:
    """A part of a level that the player has yet to find out, such as its answers. The shell asks before showing it."""

    warning: str  # follows the name of a mode: "gives answers away"
    offer: str  # the button that shows it: "Show them, for no star"
    level_without: AnyLevel | None = None  # to put on the clipboard in place of the whole level


class Board(ABC, Generic[SomeLevel, Position, Move]):
    """One level on the screen. Its own state is only for display: a cursor, a camera, an aid."""

    help: ClassVar[str] = ""  # the rules and the controls, in a few sentences
    wants_text: ClassVar[bool] = False  # letters are typed here, in any alphabet

    def __init__(self, level: SomeLevel) -> None:
        self.level = level
        self.level_as_shown = level  # hints are asked about this; it has the same rules, but may hide more or less
        self.has_par = True  # if not, hints alone decide the stars
        self.unit: str | None = "move"  # what costs 1; None if the score is a cost, and no count
        self.secret: Secret | None = None

    @abstractmethod
    def draw(self, canvas: Canvas, area: FRect, view: View[Position, Move]) -> None:
        """Draw the position as large as fits. `area` has no frame, and may be as small as a thumbnail."""

    @abstractmethod
    def respond(self, event: Event, view: View[Position, Move]) -> Request | None:
        """The request for a key, typed text or a mouse event (in points). None leaves the event to the shell."""

    def instruction(self, view: View[Position, Move]) -> str:
        """One line that teaches the puzzle to a first-time player."""
        return self.level.kind.tagline

    def keys(self, view: View[Position, Move]) -> Sequence[tuple[str, str]]:
        """The board's own keys that work now, each with a word or two, for the help page."""
        return ()

    def takes(self, key: str) -> bool:
        """Whether the board would use this key now, so that a button names the shell's other one."""
        return False

    def actions(self, view: View[Position, Move]) -> Sequence[Action]:
        """The board's own commands, which the menu lists."""
        return ()

    def buttons(self, view: View[Position, Move]) -> Sequence[Action]:
        """Those of its commands that also have a button under the board. One that Enter presses always should."""
        return [action for action in self.actions(view) if "Enter" in action.keys]

    def question(self, view: View[Position, Move]) -> Question[Any] | None:
        """What the board wants the worker to work out for this view. An equal task is not run again."""
        return None

    def dropped(self, path: Path, view: View[Position, Move]) -> Request | None:
        """The request for a dropped file that is not a level, such as a picture. Raises LevelError."""
        return None

    def update(self, seconds: float, view: View[Position, Move]) -> bool:
        """Let time pass, and say whether the board needs drawing again for it."""
        return False

    def duration(self, position: Position, moves: Sequence[Move]) -> float:
        """The seconds that the animation of these moves from `position` takes, forward or backward."""
        return MOVE_SECONDS

    def sound(self, position: Position, moves: Sequence[Move]) -> Sound:
        """The sound of playing these moves from `position`."""
        return "move"

    def completion(self, position: Position) -> tuple[int, int, str] | None:
        """How much is done, of how much, and of what, as in (5, 8, "tiles"). None if that cannot be counted."""
        return None


AnyBoard = Board[Any, Any, Any]  # of whichever puzzle: for code that only passes its positions and moves along
