"""How the Lab shows a search. A puzzle's subclass can show more, and name things better."""

from dataclasses import dataclass
from typing import Any, Generic

from pygame import FRect

from hintwise.game.boards.board import AnyBoard, View
from hintwise.game.boards.editor import SomeLevel
from hintwise.game.ui.canvas import Canvas
from hintwise.solvers.search.recording.record import Frame, NodeMark


@dataclass(frozen=True)
class SearchView(Generic[SomeLevel]):
    """Has the board draw the position that a search has come to. The search began at `view.position`."""

    level: SomeLevel
    board: AnyBoard

    def draw(self, canvas: Canvas, area: FRect, view: View[Any, Any], frame: Frame) -> None:
        """Draw a moment of a search. The picture depends on the arguments alone."""
        position = self.level.rules.after(frame.path, view.position)
        self.board.draw(canvas, area, View(position, (*view.moves, *frame.path), picture=True))

    def name_mark(self, mark: NodeMark) -> str:
        """A node of the tree or the frontier, in a few letters: "c3"."""
        return str(mark)

    def name_node(self, view: View[Any, Any], frame: Frame) -> str:
        """The latest node, in words that follow "Expanded" or "Tried": "square (3, 4)"."""
        return "a position"
