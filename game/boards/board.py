"""The base class of each puzzle's board, which draws a position, and turns input into requests."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Generic

from pygame import FRect
from pygame.event import Event

from hintwise.game.boards.editor import Editor, SomeLevel
from hintwise.game.boards.question import Question
from hintwise.game.model.history import Marks
from hintwise.game.requests import Action, Refuse, Request
from hintwise.game.storage.profile import Settings
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.sound import Sound
from hintwise.game.ui.theme import MOVE_SECONDS
from hintwise.solvers.answers import Hint, Move
from hintwise.solvers.puzzle import Position
from hintwise.solvers.search.recording.record import Frame, NodeMark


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
    moves: tuple[Move, ...] = ()  # from the start; the same object for as long as they are the same
    motion: Motion[Position, Move] | None = None
    hint: Hint[Move] | None = None  # to mark: its moves and its squares
    refusal: Refuse | None = None  # to mark for a moment; the shell shakes the board and shows the reason
    won: float | None = None  # the seconds since the puzzle was finished; past WIN_SECONDS, nothing moves
    calm: bool = False  # the player asked for reduced motion
    picture: bool = False  # a thumbnail, a review or an export: the whole board alone, and no cursor
    keeps_secrets: bool = False  # the player has not spent a hint on seeing what the level hides
    fatal_move: Move | None = None  # to mark in a review: it was played from here, and lost the game
    marks: Marks = field(default_factory=dict)  # those that the board asked for with `Play`
    aids: frozenset[str] = frozenset()  # the same
    settings: Settings = field(default_factory=Settings)


@dataclass(frozen=True)
class Alert:
    """Something that a board must tell the player unasked, with what they can do about it."""

    headline: str
    detail: str
    actions: Sequence[Action]


class Board(ABC, Generic[SomeLevel, Position, Move]):
    """One level on the screen. Its own state is only for display: a cursor, a camera, an aid."""

    editor: type[Editor[SomeLevel]] | None = None
    help: ClassVar[str] = ""  # the rules and the controls, in a few sentences
    wants_text: ClassVar[bool] = False  # letters are typed here, in any alphabet

    def __init__(self, level: SomeLevel) -> None:
        self.level = level

    @abstractmethod
    def draw(self, canvas: Canvas, area: FRect, view: View[Position, Move]) -> None:
        """Draw the position as large as fits. `area` is on a panel, and may be as small as a thumbnail."""

    @abstractmethod
    def respond(self, event: Event, view: View[Position, Move]) -> Request | None:
        """The request for a key, typed text or a mouse event (in points). None leaves the event to the shell."""

    def instruction(self, view: View[Position, Move]) -> str:
        """One line that teaches the puzzle to a first-time player."""
        return self.level.kind.tagline

    def keys(self, view: View[Position, Move]) -> Sequence[tuple[str, str]]:
        """The board's own keys that work now, each with a word or two, for the footer."""
        return ()

    def takes(self, key: str) -> bool:
        """Whether the board would use this key now, so that the footer offers the shell's other one."""
        return False

    def is_typing(self) -> bool:
        """Whether text was typed a moment ago. After a win, Enter is then still part of that typing."""
        return False

    def actions(self, view: View[Position, Move]) -> Sequence[Action]:
        """The board's own buttons, shown under it."""
        return ()

    def rare_actions(self) -> Sequence[Action]:
        """The board's own commands in the menu."""
        return ()

    def settings(self) -> Mapping[str, str]:
        """The switches among the `Settings` that only this board uses, each with its label for the menu."""
        return {}

    def alert(self, view: View[Position, Move]) -> Alert | None:
        """What the hint card says while it has no hint to show."""
        return None

    def counts_moves(self) -> bool:
        """Whether fewer moves are better. If not, there is a clock with a pause, and no steps or par.

        The board then takes the window's height, and its page and buttons stand beside it.
        """
        return True

    def entry_in_view(self) -> str:
        """The part of the level that H should be about, as `Level.hint` takes it, or "" for the whole."""
        return ""

    def name_hint(self, hint: Hint[Move]) -> str:
        """The label of the button that shows this stage of a hint, if the board has its own."""
        return ""

    def follow_hint(self, hint: Hint[Move]) -> Action | None:
        """The button that goes where a hint sends the player, if that is somewhere else."""
        return None

    def level_as_shown(self) -> SomeLevel:
        """The level that hints are asked about. It has the same rules, and says what the board now hides."""
        return self.level

    def has_answer_key(self) -> bool:
        """Whether Review, the Lab and the editor would give the answers away, so that the shell asks first."""
        return False

    def has_fog(self) -> bool:
        """Whether a part of the level itself is hidden. The shell then asks first too."""
        return False

    def without_answer_key(self) -> SomeLevel:
        """The level with nothing in it that gives an answer away."""
        return self.level

    def panel_title(self) -> str:
        """The name of the board's own page beside "Steps", if it has one."""
        return ""

    def draw_panel(self, canvas: Canvas, area: FRect, view: View[Position, Move]) -> None:
        """Draw the board's own page."""

    def question(self, view: View[Position, Move]) -> Question[Any] | None:
        """The board's question, with the task that it wants done for this view. An equal task is not run again."""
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

    def poster(self) -> Sequence[Move]:
        """Moves that show this level in mid-play on the home screen. Must be instant."""
        return ()

    # The Lab

    def draw_search(self, canvas: Canvas, area: FRect, view: View[Position, Move], frame: Frame) -> None:
        """Draw a moment of a search that began at `view.position`. The picture depends on these alone."""
        position = self.level.rules.after(frame.path, view.position)
        self.draw(canvas, area, View(position, (*view.moves, *frame.path), picture=True))

    def name_mark(self, mark: NodeMark) -> str:
        """A node in the tree or the frontier, by its mark, in a few letters: "c3"."""
        return str(mark)

    def name_node(self, view: View[Position, Move], frame: Frame) -> str:
        """The latest step's node, in words that follow "Expanded" or "Tried": "square (3, 4)"."""
        return "a position"


AnyBoard = Board[Any, Any, Any]  # of whichever puzzle: for code that only passes its positions and moves along
