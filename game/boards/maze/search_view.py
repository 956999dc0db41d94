"""A moment of a search: the squares visited, the frontier, the path, and the figures under the pointer."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.boards.maze.drawing.camera import whole_grid
from hintwise.game.boards.maze.drawing.painter import Cells, Painter
from hintwise.game.boards.maze.drawing.palette import Tint
from hintwise.game.boards.maze.play.agent import squares_entered
from hintwise.game.boards.maze.play.item_layer import ItemLayer
from hintwise.game.boards.maze.state_view import StateView
from hintwise.game.boards.search_view import SearchView
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.theme import SMALL
from hintwise.levels.maze.level import MazeLevel
from hintwise.solvers.answers import Square, figure
from hintwise.solvers.maze.item_rules import ItemPosition, ItemRules
from hintwise.solvers.maze.layout import Layout
from hintwise.solvers.maze.textbook.algorithms import FILLED
from hintwise.solvers.search.recording.record import Frame, Record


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

    def draw(self, canvas: Canvas, area: FRect, view: View[object, Square], frame: Frame) -> None:
        maze, start = self.level.maze, view.position
        theme, layout, record = canvas.theme, maze.layout, frame.record
        if record not in _summaries:
            squares = maze.square_of(start), *squares_entered(maze, start, record.solution.moves)
            _summaries[record] = _Summary(layout, record, squares)
        summary = _summaries[record]
        is_solved = frame.is_last and record.solution.status == "solved"
        if not frame.node or (is_solved and record.has_frontier):
            path = summary.solution if is_solved else summary.solution[:1]
        else:
            path = _with_jumps_filled(layout, frame.node.path_indexes)
        colour = theme.done if is_solved else theme.player

        states = None
        if isinstance(maze, ItemRules) and isinstance(start, ItemPosition):
            states = StateView(maze, start, path, frame)
            area = states.draw_margins(canvas, area)
        painter = Painter(canvas, whole_grid(canvas, area, layout), area, layout)
        painter.tints[:] = summary.tints * (summary.first_step <= frame.steps)  # quicker than np.where
        if states:
            states.tint(painter)
        frontier = frame.frontier
        if not painter.has_room:
            painter.plot(frontier, Tint.FRONTIER)
            painter.plot(path, Tint.SOLUTION if is_solved else Tint.PATH)
        painter.ground()
        if states:
            states.draw_items(painter)
        if painter.has_room:
            on_frontier, has_number = painter.mask(frontier), layout.costs > 1
            painter.dots(on_frontier & ~has_number, 0.36, theme.search)
            painter.dots(on_frontier & has_number, 0.28, theme.search, (-0.28, 0.28))
            painter.line(path, colour)
        painter.ends(maze.square_of(start), maze.goals)
        painter.agent(layout.square(int(path[-1])), colour)
        if states:
            states.draw_counts(painter)
        if square := painter.grid.square_at(canvas.controls.pointer):
            painter.outline(square, theme.text)
            figures = _figures(layout, frame, summary, square)
            _label(painter, area, square, states.with_count(square, figures) if states else figures)

    def name_mark(self, mark: int) -> str:
        return "{},{}".format(*self.level.maze.layout.square(mark))

    def name_node(self, view: View[object, Square], frame: Frame) -> str:
        maze = self.level.maze
        if not frame.node:
            return "the start"
        name = f"square {list(maze.layout.square(frame.node.mark))}"
        if isinstance(maze, ItemRules):
            name += ItemLayer(maze).holding(view.position, frame.node.path_indexes)
        return name


def _with_jumps_filled(layout: Layout, stops: Cells) -> Cells:
    """A path with the cells that its jumps passed over."""
    down, right = (np.diff(part) for part in np.divmod(stops, layout.cols))
    steps = np.repeat(np.sign(down) * layout.cols + np.sign(right), np.maximum(abs(down), abs(right)))
    return np.cumsum(np.concatenate((stops[:1], steps)))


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
