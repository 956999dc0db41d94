"""The frontier's nodes in the order in which they are expanded, with g, h and f."""

from functools import partial

from pygame import FRect

from hintwise.game.lab.screens.lane_card import LaneCard
from hintwise.game.lab.screens.tree_page import go_to, scores
from hintwise.game.lab.search_tree import later_choices
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import columns, cut_left, cut_right, cut_top, inset
from hintwise.game.ui.theme import TINY, Colour
from hintwise.game.ui.widgets import ScrollList
from hintwise.solvers.answers import plural
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.own_code import OwnCode
from hintwise.solvers.search.recording.record import Frame, Node

_MAX_ROWS = 200


class FrontierPage:
    """A list of the frontier. For a depth-first search, the untried choices and then the current path."""

    def __init__(self) -> None:
        self.rows: list[tuple[str, Node]] = []  # as last drawn: each node, with its place in the order
        self._frame: Frame | None = None
        self._list = ScrollList("waiting", 20)

    def draw(self, canvas: Canvas, area: FRect, shown: LaneCard, frame: Frame, latest: Node) -> None:
        """Draw the page."""
        theme = canvas.theme
        if frame is not self._frame:
            self._frame, self.rows = frame, _rows(frame, latest)
        words = caption(shown.lane.algorithm, frame)
        _, area = cut_top(area, canvas.paragraph(words, cut_top(area, 36)[0], TINY, theme.quiet), 2)
        head, area = cut_top(area, 20)
        lines = self._list.rows(canvas, area, len(self.rows))
        head.width = lines[0][1].width if lines else head.width
        _draw_row(canvas, head, ("", "node", "from", "g", "h", "f"), theme.quiet, theme.quiet)
        for index, rect in lines:
            rank, node = self.rows[index]
            parent = frame.record.parent[node.index]
            source = shown.name(Node(frame.record, parent)) if parent >= 0 else ""
            self._list.row(canvas, rect, index, len(self.rows), partial(go_to, shown.race, node), chosen=False)
            cells = rank, shown.name(node), source, *scores(node)
            _draw_row(canvas, rect, cells, theme.search if rank.isdigit() else theme.player, theme.text)


def _rows(frame: Frame, latest: Node) -> list[tuple[str, Node]]:
    has_frontier = frame.record.has_frontier
    waiting = frame.best(_MAX_ROWS) if has_frontier else later_choices(frame, _MAX_ROWS)
    rows = [(str(rank), node) for rank, node in enumerate(waiting, 1)]
    if not has_frontier:
        rows += [("path", Node(frame.record, index)) for index in reversed(latest.ancestry[-_MAX_ROWS:])]
    return rows


def caption(algorithm: Algorithm | OwnCode, frame: Frame) -> str:
    """What the list holds, and what decides its order."""
    record = frame.record
    if not record.has_frontier:
        return "It keeps one path, and makes each choice when its turn comes. First, those that it goes on to try."
    size = plural(frame.frontier_size, "node")
    if frame.frontier_size > _MAX_ROWS:
        size = f"The first {_MAX_ROWS} of {size}"
    if frame.frontier_size and not len(frame.frontier):
        return f"{plural(frame.frontier_size, 'thing')} to do, which this part of the search does not list."
    if True in record.backward:
        return f"{size}, from both ends. The lowest g goes next."
    if isinstance(algorithm, OwnCode):
        return f"{size} seen and not expanded, in your code's order, by their cheapest ways. It may not keep them."
    if not algorithm.heuristics:
        return f"{size}. The next to go has {algorithm.rule}."
    return f"{size}. The lowest f goes next, then the lowest h, then the oldest."


def _draw_row(canvas: Canvas, rect: FRect, cells: tuple[str, ...], accent: Colour, colour: Colour) -> None:
    rank, name, source, *figures = cells
    first, rest = cut_left(inset(rect, 4, 0), 32)
    numbers, names = cut_right(rest, 0.46 * rest.width)
    canvas.text(rank, first.midleft, TINY, accent)
    for place, text, ink in zip(columns(names, 2, 4), (name, source), (colour, canvas.theme.quiet), strict=True):
        canvas.text(text, place.midleft, TINY, ink, width=place.width)
    for place, text in zip(columns(numbers, 3, 2), figures, strict=True):
        canvas.text(text, place.midright, TINY, colour, align="right", width=place.width)
