"""What a board, a control, a scene or a dialog may ask of the shell."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, Generic, Literal

from hintwise.game.storage.disk import Disk
from hintwise.game.storage.saves import Save
from hintwise.game.tasks.task import Answer, Task
from hintwise.game.tasks.worker import Worker
from hintwise.levels.errors import Doubt
from hintwise.levels.lesson import AnyLesson
from hintwise.levels.level import AnyLevel, Mark, Size
from hintwise.solvers.answers import Square

ModeName = Literal["Play", "Review", "Lab", "Edit"]


@dataclass(frozen=True)
class Play:
    """Play these moves, as one undo step. If one is illegal, none is played and the refusal is shown."""

    moves: Sequence[Any]
    hints: int = 0  # how many this counts as: it may play moves from an answer key, or none
    reveals: bool = False  # that hint shows all that the level hides, so nothing more is kept from the player
    marks: Sequence[Mark] = ()  # written with the moves, and undone with them
    findings: Sequence[Mark] = ()  # marks that undo leaves, since the player cannot unlearn them
    aids: frozenset[str] | None = None  # the board's switches that are on from now
    notice: str = ""  # to show afterwards


@dataclass(frozen=True)
class Refuse:
    """Show that this cannot be done."""

    reason: str
    squares: tuple[Square, ...] = ()


@dataclass(frozen=True)
class Notice:
    """Show a line for a few seconds."""

    text: str
    offer: Action | None = None  # a button beside it, such as Undo
    holds: Callable[[], bool] = lambda: True  # it is taken away as soon as this is false
    is_failure: bool = False  # no later notice takes its place


@dataclass(frozen=True)
class Replace:
    """Go on with this level instead, as an undo step: an editor's next draft, or a game under other rules."""

    level: AnyLevel
    continues: bool = False  # part of the same undo step as the last: a drag
    then: Request | None = None  # what an editor asks for next


@dataclass(frozen=True)
class Ask:
    """Ask for a line of text. If `then` raises ValueError, its message is shown and the question stays."""

    title: str
    then: Callable[[str], Request | None]
    text: str = ""


@dataclass(frozen=True)
class Choose:
    """Offer a menu."""

    title: str
    actions: Sequence[Action]
    text: str = ""  # above the entries
    buttons: Sequence[Action] = ()  # in a row below them
    rows: int = 0  # room for just so many entries, which keeps the buttons in place from one list to the next
    focus: str = ""  # the button that has the keyboard, if no entry should


@dataclass(frozen=True)
class Preview:
    """Show a level as it was read, with chips that change the reading. Each gives the next Preview."""

    title: str
    text: str
    level: AnyLevel | None  # None if this reading gives nothing to show
    chips: Sequence[Action]
    accept: Action
    focus: int = 0  # which chip has the keyboard


@dataclass(frozen=True)
class Browse:
    """Let the player pick a file, which then arrives as if it were dropped on the window."""

    title: str
    suffixes: tuple[str, ...] = ()
    folder: Path | None = None  # where to begin, if not in the current one


@dataclass(frozen=True)
class Compute(Generic[Answer]):
    """Run a task while `label` is shown, and hand its last answer to `then`."""

    label: str
    task: Task[Answer]
    then: Callable[[Answer], Request | None]


@dataclass(frozen=True)
class NewPuzzle:
    """Let the player choose a new random level, beginning at this size, and hand it to `then`."""

    level_type: type[AnyLevel]
    size: Size
    then: Callable[[AnyLevel], Request | None]


@dataclass(frozen=True)
class CloseDialog:
    """Take the dialog away, and then carry out another request."""

    then: Request | None = None


@dataclass(frozen=True)
class OpenLevel:
    """Close the open game and play this level: from this save, or else from where it was left."""

    level: AnyLevel
    save: Save | None = None
    mode: ModeName = "Play"
    keep: bool = False  # save it before any move, because nothing else holds it


@dataclass(frozen=True)
class OpenFile:
    """Open a file that was dropped or picked."""

    path: Path


@dataclass(frozen=True)
class ListLevels:
    """Show levels to choose from."""

    title: str
    levels: Sequence[AnyLevel]
    mode: ModeName = "Play"  # that each opens in


@dataclass(frozen=True)
class OpenMap:
    """Show the map of a puzzle's journey."""

    puzzle: str


@dataclass(frozen=True)
class OpenLesson:
    """Show a lesson. The scene in view, and its game, are there again afterwards."""

    lesson: AnyLesson
    drill: bool = False  # go straight to its practice
    then: Request | None = None  # where a lesson on a journey leads


@dataclass(frozen=True)
class OpenScene:
    """Show a puzzle's own scene, which a game that it opens will lead back to."""

    make: Callable[[Disk, Worker], Any]  # gives the Scene, a class that this module may not import


@dataclass(frozen=True)
class Switch:
    """Look at the open game in another mode."""

    mode: ModeName


class Go(Enum):
    """A request for a screen that needs no more details."""

    NOWHERE = auto()
    HOME = auto()
    BACK = auto()  # from a game, to the list that it came from
    FROM_LESSON = auto()  # to the scene that it was opened from
    DAILIES = auto()  # the calendar of daily puzzles
    GAMES = auto()  # the library's three tabs
    FINISHED = auto()
    OWN_LEVELS = auto()
    MENU = auto()
    HELP = auto()
    FULLSCREEN = auto()  # or back to a window
    QUIT = auto()


DialogRequest = Ask | Choose | Preview | Browse | Compute[Any] | NewPuzzle | CloseDialog
SceneRequest = OpenLevel | OpenFile | ListLevels | OpenMap | OpenLesson | OpenScene | Switch | Go
Request = Play | Refuse | Notice | Replace | DialogRequest | SceneRequest
HANDLED = Go.NOWHERE  # the event was used, and nothing more is to be done: a cursor moved, for example


@dataclass(frozen=True)
class Action:
    """Something that the player can do: a button, and the keys that press it."""

    label: str
    run: Callable[[], Request | None]
    keys: tuple[str, ...] = ()  # as `key_of` names them
    on: bool | None = None  # the state of a switch, or whether this is the chosen one of a menu
    enabled: bool = True
    detail: str = ""  # further lines in a menu
    repeats: bool = False  # a held key does it again


def ask_about(doubt: Doubt, then: Callable[[str], Request | None]) -> Choose:
    """A menu of a doubt's choices. `then` is given the value of the one that is chosen."""
    actions = [Action(label, partial(then, value), detail=detail) for value, label, detail in doubt.choices]
    return Choose(doubt.question, actions)
