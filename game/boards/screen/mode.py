"""The base class of the open game's screens: Play, Review, the Lab and the editor. It draws the top bar."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Generic

from pygame import FRect

from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.requests import Action, Go, ModeName, Request, Switch
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_right, inset
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.levels.level import Level
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position

# The keys that lead from Play to each other mode, and back. The second works while a crossword takes the letters.
_MODE_KEYS: dict[ModeName, tuple[str, ...]] = {
    "Review": ("V", "F4"),
    "Lab": ("L", "F2"),
    "Edit": ("E", "F3"),
}


class Mode(Scene, Generic[Position, Move]):
    """A screen of the open game, whose menu leads to the others."""

    name: ModeName
    is_menu = False

    def __init__(self, game: OpenGame[Position, Move]) -> None:
        self.game = game
        self.session = game.session
        self.light = game.descriptor.light

    @abstractmethod
    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        """Draw what lies under the bar."""

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """The title, and the line under it."""

    @abstractmethod
    def own_actions(self) -> Sequence[Action]:
        """What the keys do in this mode alone."""

    def shown_level(self) -> Level[Position, Move]:
        return self.session.level.changed(moves=self.session.state.moves)

    def go_back(self) -> Request:
        """What the back button does."""
        return Go.BACK if self.name in ("Play", self.game.opened_in) else Switch("Play")

    def escape(self) -> Request | None:
        """What Esc does."""
        return self.go_back()

    def actions(self) -> Sequence[Action]:
        return [*self.own_actions(), *self.mode_actions(), Action("back", self.escape, ("Esc",))]

    def menu_actions(self) -> list[Action]:
        return self.mode_actions()

    def update(self, seconds: float) -> bool:
        self.game.update(seconds)
        return False

    def draw(self, canvas: Canvas, area: FRect) -> None:
        bar, body = chrome.cut_title_row(canvas, area)
        self.draw_body(canvas, body)
        self.draw_bar(canvas, bar)

    def draw_bar(self, canvas: Canvas, bar: FRect) -> None:
        """Draw the top bar."""
        chrome.title_bar(canvas, bar, *self.heading(), self.go_back)
        self.notice_room = inset(bar, bar.height + 8, 0)  # over the title, as all below it may hold controls

    def mode_actions(self) -> list[Action]:
        """The ways to the other modes. A mode's own key leads back to Play."""
        actions = []
        for name, keys in _MODE_KEYS.items():
            target: ModeName = "Play" if name == self.name else name
            if name != "Edit" or self.game.descriptor.editor:
                actions.append(Action(target, partial(Switch, target), keys))
        return actions


def side_panel(canvas: Canvas, area: FRect) -> tuple[FRect, FRect]:
    """The panel on the right, and the rest. In a narrow window the panel shrinks before the board does."""
    return cut_right(area, max(256, min(336, area.width - 660)), canvas.gap)
