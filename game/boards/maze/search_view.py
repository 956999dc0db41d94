"""A moment of a search: the squares visited, the frontier, the path, and the figures under the pointer.

With items one square stands for many states, so it also shows how often each square was expanded.
"""

from collections.abc import Sequence
from functools import partial, reduce
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from pygame import FRect, Surface

from hintwise.game.boards.board import View
from hintwise.game.boards.maze.drawing import item_view
from hintwise.game.boards.maze.drawing.camera import whole_maze
from hintwise.game.boards.maze.drawing.painter import Cells, Painter
from hintwise.game.boards.maze.drawing.palette import Tint
from hintwise.game.boards.search_view import SearchView
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_bottom
from hintwise.game.ui.robot import Pose
from hintwise.game.ui.text import rendered
from hintwise.game.ui.theme import SMALL, TINY, Colour
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.answers import Square, figure, listed, plural
from hintwise.solvers.maze.items import GEM, ICE
from hintwise.solvers.maze.layout import Layout
from hintwise.solvers.maze.rules import MazeRules, Position
from hintwise.solvers.maze.textbook.algorithms import FILLED
from hintwise.solvers.search.recording.record import Frame, Record

_DEEPER_AT = (2, 4, 16)  # the counts at which a square's tint deepens
_SMALLEST_COUNTED = 20  # points of a square's side that a count needs
_SMALLEST_WITH_LEGEND = 120  # points of height
_LEGEND = "Deeper tint: expanded more often"


class _Summary:
    """A record's first visit to each square, so that drawing a frame does not go through its steps."""

    def __init__(self, layout: Layout, record: Record, solution: Sequence[Square]) -> None:
        visited = record.visited[::-1]  # written last to first, so that each square keeps its first visit
        self.first_step = np.full(layout.costs.shape, np.iinfo(np.int32).max, np.int32)
        self.first_step.ravel()[visited] = np.arange(len(record), 0, -1, dtype=np.int32)
        tints = np.where(np.asarray(record.backward), np.uint8(Tint.BACKWARD), np.uint8(Tint.VISITED))
        if FILLED in record.notes:
            tints[np.asarray(record.note) == record.notes.index(FILLED)] = Tint.FILLED
        self.tints = np.zeros(layout.costs.shape, np.uint8)
        self.tints.ravel()[visited] = tints[::-1]
        self.solution: Cells = layout.cells(solution)


_summaries: WeakKeyDictionary[Record, _Summary] = WeakKeyDictionary()


class MazeSearchView(SearchView[MazeLevel]):
    """Draws the whole maze, as the search knew it after `frame.steps` steps."""

    def draw(self, canvas: Canvas, area: FRect, view: View[Position, Square], frame: Frame) -> None:
        maze, start = self.level.maze, view.position
        theme, layout, record = canvas.theme, maze.layout, frame.record
        if record not in _summaries:
            _summaries[record] = _Summary(layout, record, maze.walk(record.solution.moves, start))
        summary = _summaries[record]
        is_solved = frame.is_last and record.solution.status == "solved"
        if not frame.node or (is_solved and record.has_frontier):
            path = summary.solution if is_solved else summary.solution[:1]
        else:
            path = layout.with_jumps_filled(frame.node.path_indexes)
        colour = theme.done if is_solved else theme.player

        position, counts = start, None
        if maze.has_items:
            position = _position_along(maze, start, path)
            counts = np.bincount(frame.visited, minlength=layout.costs.size).reshape(layout.costs.shape)
            if area.height >= _SMALLEST_WITH_LEGEND:
                line, area = cut_bottom(item_view.draw_inventory(canvas, area, maze, position), 12, 4)
                canvas.text(_LEGEND, line.center, TINY, theme.quiet, align="center", width=line.width)
        painter = whole_maze(canvas, area, layout)
        painter.tints[:] = summary.tints * (summary.first_step <= frame.steps)  # quicker than np.where
        if counts is not None:
            for depth, count in enumerate(_DEEPER_AT):
                painter.tints[counts >= count] = Tint.REVISITED + depth
        frontier = frame.frontier
        if not painter.has_room:
            painter.plot(frontier, Tint.FRONTIER)
            painter.plot(path, Tint.SOLUTION if is_solved else Tint.PATH)
        painter.ground()
        item_view.draw_items(painter, maze, position)
        if painter.has_room:
            on_frontier, has_number = painter.mask(frontier), layout.costs > 1
            painter.dots(on_frontier & ~has_number, 0.36, theme.search)
            painter.dots(on_frontier & has_number, 0.28, theme.search, (-0.28, 0.28))
            painter.line(path, colour)
        painter.ends(maze.square_of(start), maze.goals)
        painter.agent(layout.square(int(path[-1])), Pose(mood="glad" if is_solved else "calm"))
        if counts is not None and painter.grid.side >= _SMALLEST_COUNTED:
            _draw_counts(painter, counts)
        if square := painter.grid.square_at(canvas.controls.pointer):
            painter.outline(square, theme.text)
            figures = _figures(layout, frame, summary, square)
            if counts is not None and counts[square]:
                figures = f"{plural(int(counts[square]), 'node')} expanded; newest: {figures}"
            _label(painter, area, square, figures)

    def name_mark(self, mark: int) -> str:
        return "{},{}".format(*self.level.maze.layout.square(mark))

    def name_node(self, view: View[Position, Square], frame: Frame) -> str:
        maze = self.level.maze
        if not frame.node:
            return "the start"
        name = f"square {list(maze.layout.square(frame.node.mark))}"
        if not maze.has_items:
            return name
        position = _position_along(maze, view.position, frame.node.path_indexes)
        in_hand = {GEM: len(maze.gems) - len(maze.gems_left(position)), **maze.keys_held(position)}
        held = [plural(count, item.name) for item, count in in_hand.items() if count]
        return f"{name} with {listed(held)}" if held else name


def _position_along(maze: MazeRules, start: Position, path: Cells) -> Position:
    """The position at the end of a path of cells, whose first is the start's."""
    return reduce(maze.arrive, maze.layout.squares(path[1:]), start)


def _draw_counts(painter: Painter, counts: NDArray[np.intp]) -> None:
    """The count along the top of each square that was expanded more than once."""
    size, theme = round(max(9 * painter.canvas.scale, 0.22 * painter.side)), painter.canvas.theme
    counts, is_ice = np.where(counts > 1, counts, 0), painter.signs == ord(ICE.sign)
    for chosen, colour in ((~is_ice, theme.text), (is_ice, theme.ink)):  # ice is light in either theme
        painter.stamp(np.where(chosen, counts, 0), partial(_count_sprite, size=size, colour=colour), (-0.3, 0))


def _count_sprite(count: int, size: int, colour: Colour) -> Surface:
    text = f"×{count}" if count < 1000 else f"×{count // 1000}k"
    return rendered(text, size, colour, bold=True)[0]


def _figures(layout: Layout, frame: Frame, summary: _Summary, square: Square) -> str:
    node = frame.latest(layout.cell(square))
    if node is None:
        return "not reached" if layout.costs[square] else "wall"
    if summary.tints[square] == Tint.FILLED:
        return "filled in"
    priority = node.priority if frame.record.has_frontier else node.cost + node.estimate
    return f"g {figure(node.cost)}   h {figure(node.estimate)}   f {figure(priority)}"


def _label(painter: Painter, area: FRect, square: Square, text: str) -> None:
    """A tooltip above a square, or below it at the top of `area`."""
    canvas = painter.canvas
    x, y = painter.grid.centre(square)
    rect = FRect(0, 0, canvas.measure(text, SMALL, bold=True) + 20, 28)
    gap = max(painter.grid.side / 2, 8) + 20
    fits_above = y - gap - rect.height / 2 > area.top
    rect.center = (x, y - gap) if fits_above else (x, y + gap)
    rect.clamp_ip(area)
    canvas.box(rect, canvas.theme.text, 8)
    canvas.text(text, rect.center, SMALL, canvas.theme.panel, bold=True, align="center")
