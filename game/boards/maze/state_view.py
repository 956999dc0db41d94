"""What a search's picture adds in a maze with items, where one square stands for many states."""

from functools import partial, reduce

import numpy as np
from pygame import FRect, Surface

from hintwise.game.boards.maze.drawing import item_view
from hintwise.game.boards.maze.drawing.painter import Cells, Painter
from hintwise.game.boards.maze.drawing.palette import Tint
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_bottom
from hintwise.game.ui.text import rendered
from hintwise.game.ui.theme import TINY, Colour
from hintwise.solvers.answers import Square, plural
from hintwise.solvers.maze.item_rules import ItemPosition, ItemRules
from hintwise.solvers.maze.layout import ICE
from hintwise.solvers.search.recording.record import Frame

_DEEPER_AT = (2, 4, 16)  # the counts at which a square's tint deepens
_SMALLEST_COUNTED = 20  # points of a square's side that a count needs
_SMALLEST_WITH_LEGEND = 120  # points of height
_LEGEND = "Deeper tint: expanded more often"


def position_along(maze: ItemRules, start: ItemPosition, path: Cells) -> ItemPosition:
    """The position at the end of a path of cells, whose first is the start's."""
    return reduce(maze.arrive, maze.layout.squares(path[1:]), start)


class StateView:
    """The items of the latest node's state, and how many nodes were expanded on each square."""

    def __init__(self, maze: ItemRules, start: ItemPosition, path: Cells, frame: Frame) -> None:
        self._maze = maze
        self._position = position_along(maze, start, path)
        costs = maze.layout.costs
        self.counts = np.bincount(frame.visited, minlength=costs.size).reshape(costs.shape)

    def draw_margins(self, canvas: Canvas, area: FRect) -> FRect:
        """What the state holds above the maze, and a legend below it. Returns the room that is left."""
        if area.height < _SMALLEST_WITH_LEGEND:
            return area
        line, area = cut_bottom(item_view.draw_inventory(canvas, area, self._maze, self._position), 12, 4)
        canvas.text(_LEGEND, line.center, TINY, canvas.theme.quiet, align="center", width=line.width)
        return area

    def tint(self, painter: Painter) -> None:
        """The more often a square was expanded, the deeper its tint."""
        for depth, count in enumerate(_DEEPER_AT):
            painter.tints[self.counts >= count] = Tint.REVISITED + depth

    def draw_items(self, painter: Painter) -> None:
        """The items that the state has not taken."""
        item_view.draw_items(painter, self._maze, self._position.gone)

    def draw_counts(self, painter: Painter) -> None:
        """The count along the top of each square that was expanded more than once."""
        if painter.grid.side < _SMALLEST_COUNTED:
            return
        size, theme = round(max(9 * painter.canvas.scale, 0.22 * painter.side)), painter.canvas.theme
        counts, is_ice = np.where(self.counts > 1, self.counts, 0), painter.signs == ord(ICE)
        for chosen, colour in ((~is_ice, theme.text), (is_ice, theme.ink)):  # ice is light in either theme
            painter.stamp(np.where(chosen, counts, 0), partial(_count_sprite, size=size, colour=colour), (-0.3, 0))

    def with_count(self, square: Square, figures: str) -> str:
        """A square's tooltip: its count, and the figures of its newest node."""
        count = int(self.counts[square])
        return f"{plural(count, 'node')} expanded; newest: {figures}" if count else figures


def _count_sprite(count: int, size: int, colour: Colour) -> Surface:
    text = f"×{count}" if count < 1000 else f"×{count // 1000}k"
    return rendered(text, size, colour, bold=True)[0]
