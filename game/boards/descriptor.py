"""A puzzle's descriptor: the list of its parts, which is all that the shell knows of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from pygame import FRect

from hintwise.game.boards.board import AnyBoard
from hintwise.game.boards.editor import Editor, SomeLevel
from hintwise.game.boards.print_options import PrintOptions
from hintwise.game.boards.search_view import SearchView
from hintwise.game.requests import Action, Request
from hintwise.game.storage.saves import Save
from hintwise.game.tasks.jobs import Functions
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Controls
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import DARK, Colour
from hintwise.levels.errors import LevelError
from hintwise.levels.level import AnyLevel
from hintwise.levels.source import Source
from hintwise.solvers.answers import Hint
from hintwise.solvers.budget import Budget
from hintwise.solvers.search import best_first, bidirectional, breadth_first, depth_first

if TYPE_CHECKING:
    from PIL.Image import Image

# The functions whose source the Lab shows, unless a puzzle lists others.
SHARED_SEARCHES: Functions = (
    best_first.best_first,
    breadth_first.breadth_first,
    bidirectional.bidirectional,
    bidirectional._Side.expand,
    depth_first.depth_first,
    depth_first.idastar,
    depth_first.search_within,
    depth_first.iterative_deepening,
    depth_first.depth_limited,
)
PageJob = Callable[[Any, Budget, PrintOptions], Iterator[tuple[bytes, list[str]]]]  # a PDF, and any warnings
Painter = Callable[[Canvas, FRect], None]


@dataclass(frozen=True)
class LostFile:
    """What stands in the way of playing a level that names a file which is no longer there."""

    notice: str  # on the card of its save
    stand_in: AnyLevel  # the level without the file, to draw
    scene: Callable[[Save | None, Controls, Painter], Scene]  # asks where the file went, beside that drawing


@dataclass(frozen=True)
class Descriptor(Generic[SomeLevel]):
    """A puzzle needs a level type and a board. It may lack any other part."""

    level_type: type[SomeLevel]
    board: Callable[[SomeLevel], AnyBoard]
    editor: Callable[[], Editor[SomeLevel]] | None = None
    search_view: Callable[[SomeLevel, AnyBoard], SearchView[SomeLevel]] = SearchView
    blank: SomeLevel | None = None  # what Make opens the editor on
    light: Colour = DARK.player  # tints the backdrop and the panels of the puzzle's screens
    # A subclass of `PlayScene` to play this level on, or None for the usual screen.
    play_screen: Callable[[SomeLevel], Callable[..., Scene] | None] = lambda level: None
    # The label of the button that shows this stage of a hint, or "" for the usual one.
    hint_label: Callable[[Hint[Any]], str] = lambda hint: ""
    textbook: Functions = SHARED_SEARCHES  # the Lab shows the source of those that a search ran, in this order
    # JSON files. The library reads the built-in puzzles' with no window, so `levels/` finds those by name.
    campaign: Path | None = None
    lessons: Path | None = None
    # What the puzzle can offer for a source that could not be read, in place of the error.
    on_unread: Callable[[Source, LevelError], Request | None] = lambda source, error: None
    lost_file: Callable[[SomeLevel], LostFile | None] = lambda level: None
    makers: Sequence[Action] = ()  # its own ways to make a level, for the home screen to offer
    shows_route: bool = True  # if not, every solution ends in the same picture
    make_page: PageJob | None = None
    # Draws moves on the picture that a level was read from. None if it was read from none.
    on_picture: Callable[[SomeLevel], Callable[[Sequence[Any]], "Image"] | None] = lambda level: None


AnyDescriptor = Descriptor[Any]
