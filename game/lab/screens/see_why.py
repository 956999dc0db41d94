"""The pages beside a single lane: its tree, its frontier and its source. A small window shows one at a time."""

from functools import partial

from pygame import FRect

from hintwise.game.lab.screens.frontier_page import FrontierPage
from hintwise.game.lab.screens.lane_card import LaneCard
from hintwise.game.lab.screens.source_page import SourcePage
from hintwise.game.lab.screens.tree_page import draw_tree
from hintwise.game.requests import Action
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_left, cut_top, inset
from hintwise.game.ui.theme import SMALL
from hintwise.game.ui.widgets import card, tabs
from hintwise.solvers.search.recording.record import Frame

_PAGES = "Tree", "Frontier", "Source"
_ROOM_FOR_ALL = 780, 440


class SeeWhy:
    """The three pages, and which of them a small window shows."""

    def __init__(self) -> None:
        self.frontier = FrontierPage()
        self.source = SourcePage()
        self._page = "Tree"
        self._shows_all = False

    def actions(self, frame: Frame | None) -> list[Action]:
        """The keys that walk through a step's lines, and that turn the pages."""

        def walk(lines: int) -> None:
            self._page = "Source"
            self.source.walk(frame, lines)

        return [
            Action("line back", partial(walk, -1), ("Up",), repeats=True),
            Action("next line", partial(walk, 1), ("Down",), repeats=True),
            *self._page_actions(),
        ]

    def draw(self, canvas: Canvas, area: FRect, shown: LaneCard) -> None:
        """Draw all the pages if there is room, or else the chosen one."""
        self._shows_all = area.width >= _ROOM_FOR_ALL[0] and area.height >= _ROOM_FOR_ALL[1]
        if not self._shows_all:
            card(canvas, area)
            head, room = cut_top(inset(area, 12, 6), 32, 2)
            tabs(canvas, head.inflate(8, 0), self._page_actions(), "page", SMALL - 1)
            self._draw_page(canvas, room, self._page, shown)
            return
        gap = canvas.gap
        left, right = cut_left(area, 0.4 * area.width, gap)
        for page, rect in zip(_PAGES, (*cut_top(left, 0.54 * left.height, gap), right), strict=True):
            card(canvas, rect)
            head, room = cut_top(inset(rect, 14, 10), 22)
            canvas.text(page, head.midleft, SMALL, canvas.theme.text, bold=True)
            self._draw_page(canvas, room, page, shown)

    def _page_actions(self) -> list[Action]:
        return [
            Action(page, partial(setattr, self, "_page", page), (str(key),), page == self._page, not self._shows_all)
            for key, page in enumerate(_PAGES, 1)
        ]

    def _draw_page(self, canvas: Canvas, area: FRect, page: str, shown: LaneCard) -> None:
        frame = shown.frame
        with shown.guarded():
            if page == "Source":
                self.source.draw(canvas, area, shown.lane, frame)
            elif frame is None or frame.node is None:
                advice = "Space runs the search, and the full stop takes one step." if frame and frame.record else ""
                canvas.paragraph(advice, inset(area, 0, 4), SMALL - 1, canvas.theme.quiet)
            elif page == "Tree":
                draw_tree(canvas, area, shown, frame, frame.node)
            else:
                self.frontier.draw(canvas, area, shown, frame, frame.node)
