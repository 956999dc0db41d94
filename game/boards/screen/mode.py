"""The base class of the open game's screens: Play, Review, the Lab and the editor. It draws the bar above them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Generic

from pygame import FRect

from hintwise.game.boards.screen.open_game import OpenGame
from hintwise.game.requests import Action, Go, ModeName, Request, Switch
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import columns, cut_right
from hintwise.game.ui.panels import chrome
from hintwise.game.ui.scene import Scene
from hintwise.game.ui.theme import BUTTON_HEIGHT
from hintwise.game.ui.widgets import button, tabs
from hintwise.levels.level import Level
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position

# The keys that lead to each mode. The second works while a crossword takes the letters.
_MODE_KEYS: dict[ModeName, tuple[str, ...]] = {
    "Play": (),
    "Review": ("V", "F4"),
    "Lab": ("L", "F2"),
    "Edit": ("E", "F3"),
}


class Mode(Scene, Generic[Position, Move]):
    """A screen of the open game, under a bar with a tab for each mode."""

    name: ModeName
    is_menu = False
    leading_actions = 4  # so many of the mode's own actions come before the ways out of it, in the footer

    def __init__(self, game: OpenGame[Position, Move]) -> None:
        self.game = game
        self.session = game.session

    @abstractmethod
    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        """Draw what lies between the bar and the footer."""

    @abstractmethod
    def heading(self) -> tuple[str, str]:
        """The title, and the line beside it."""

    @abstractmethod
    def own_actions(self) -> Sequence[Action]:
        """What the keys do in this mode alone."""

    def shown_level(self) -> Level[Position, Move]:
        return self.session.level.changed(moves=self.session.state.moves)

    def escape(self) -> Request | None:
        """What Esc does."""
        return Switch("Play")

    def actions(self) -> Sequence[Action]:
        # A mode's own key leads back to Play, so that one key moves between the two.
        modes = [replace(tab, label="Play", run=partial(Switch, "Play")) if tab.on else tab for tab in self._tabs()]
        own, leading = self.own_actions(), self.leading_actions
        return [*own[:leading], Action("back", self.escape, ("Esc",)), *modes, *own[leading:]]

    def update(self, seconds: float) -> bool:
        self.game.update(seconds)
        return False

    def draw(self, canvas: Canvas, area: FRect) -> None:
        bar, body = chrome.cut_title_row(canvas, area)
        self.draw_body(canvas, body)
        modes = self._tabs()
        menu, bar = cut_right(bar, BUTTON_HEIGHT, 8)
        strip, bar = cut_right(bar, len(modes) * (58 if canvas.is_tight else 70) + 8, 16)
        chrome.title_bar(canvas, bar, *self.heading(), lambda: Go.BACK)
        canvas.box(strip, canvas.theme.panel, 12)
        tabs(canvas, strip, modes, size=13 if canvas.is_tight else 15)
        button(canvas, menu, Action("•••", lambda: Go.MENU), "plain", name="menu", size=11)

    def _tabs(self) -> list[Action]:
        return [
            Action(name, partial(Switch, name), keys, on=name == self.name)
            for name, keys in _MODE_KEYS.items()
            if name != "Edit" or self.game.descriptor.editor
        ]


def side_panel(canvas: Canvas, area: FRect) -> tuple[FRect, FRect]:
    """The panel on the right, and the rest. In a narrow window the panel shrinks before the board does."""
    return cut_right(area, max(256, min(336, area.width - 660)), canvas.gap)


def bottom_height(canvas: Canvas) -> float:
    """The height of the transport bar."""
    return 48 if canvas.is_tight else 56


def button_row(canvas: Canvas, rect: FRect, actions: Sequence[Action]) -> None:
    """The buttons under the panel."""
    for place, action in zip(columns(rect, len(actions), canvas.gap / 2), actions, strict=True):
        button(canvas, place, action, "plain", size=13 if canvas.is_tight else 15)
