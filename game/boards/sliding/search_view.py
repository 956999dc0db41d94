"""A moment of a search: the board being expanded, the search's figures, and the boards that come next."""

from collections.abc import Sequence

from pygame import FRect

from hintwise.game.boards.sliding.tray import Tray, side_within
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import centred, columns, cut_bottom, cut_left, cut_top, rows
from hintwise.game.ui.theme import BODY, GAP, SMALL, TINY, Colour
from hintwise.solvers.answers import figure
from hintwise.solvers.search import record
from hintwise.solvers.search.record import Node
from hintwise.solvers.sliding.problem import unpacked
from hintwise.solvers.sliding.rules import Frame, Tiles

_FIGURES_WIDTH = 112
_LINE = 16
_SMALL_BOARD = 78  # the least width of one, with its figures
_MOST_SMALL_SQUARES = 1600  # in all the small boards together, so that a frame stays quick


def draw_search(canvas: Canvas, area: FRect, frame: Frame, start: Tiles, moment: record.Frame) -> None:
    """Draw the search as it stood after some number of steps."""
    if area.width > 2 * area.height:
        main, strip = cut_left(area, 0.55 * area.width, 2 * GAP)
    else:
        area = centred(area, area.width, min(area.height, 1.3 * area.width))
        strip, main = cut_bottom(area, min(0.42 * area.height, 170), GAP / 2)
    figures_width = min(_FIGURES_WIDTH, 0.45 * main.width)
    board_width = side_within(cut_left(main, main.width - figures_width - GAP)[0], frame) * (frame.cols + 0.2)
    board, figures = cut_left(centred(main, board_width + GAP + figures_width, main.height), board_width, GAP)

    tray = Tray.fitted(canvas, board, frame)
    found = moment.is_last and moment.record.solution.status == "solved"
    if moment.node:
        _draw_node(canvas, tray, moment.node, canvas.theme.done if found else canvas.theme.player)
    else:
        tray.draw(canvas, start)
    _draw_figures(canvas, figures, _figures(moment))
    if moment.node:
        _draw_strip(canvas, strip, frame, moment, moment.node)


def _draw_node(canvas: Canvas, tray: Tray, node: Node, colour: Colour) -> None:
    """A node's board, with a ring around the tile that slid last."""
    tiles = tray.frame.slide_all(unpacked(tray.frame, node.root), node.path)
    tray.draw(canvas, tiles)
    if node.path:
        tray.outline(canvas, tray.frame.square(tiles.index(node.path[-1])), colour, min(1, tray.grid.side / 30))


def _figures(moment: record.Frame) -> list[tuple[str, float]]:
    node = moment.node
    if node is None:
        return []
    scores = [("g", node.cost), ("h", node.estimate), ("f", node.priority)]
    if moment.bound is not None:
        return [*scores, ("bound", moment.bound), ("tried", moment.steps)]
    return [*scores, ("open", moment.frontier_size), ("closed", moment.steps)]


def _draw_figures(canvas: Canvas, area: FRect, figures: Sequence[tuple[str, float]]) -> None:
    area = centred(area, area.width, min(area.height, 28 * len(figures)))
    size = BODY if area.height >= 24 * len(figures) and area.width >= _FIGURES_WIDTH - 1 else TINY
    for line, (name, value) in zip(rows(area, len(figures)), figures, strict=True):
        canvas.text(name, line.midleft, min(size, SMALL), canvas.theme.quiet)
        canvas.text(_short(value), line.midright, size, canvas.theme.text, bold=True, align="right")


def _draw_strip(canvas: Canvas, area: FRect, frame: Frame, moment: record.Frame, node: Node) -> None:
    """The top of the open list; or for IDA*, which has none, the boards before this one on its path."""
    theme = canvas.theme
    caption, area = cut_top(area, _LINE + 6)
    lines = max(1, min(2, int(area.height // 120)))
    width = max(_SMALL_BOARD, min(130, area.height / lines - 2 * _LINE))
    across = max(1, min(int((area.width + 8) // (width + 8)), _MOST_SMALL_SQUARES // (lines * frame.size)))
    if moment.record.has_frontier:
        title, nodes = "Next on the open list", moment.best(lines * across)
    else:
        title, nodes = "Back along the path", _ancestors(node, lines * across)
    canvas.text(title, caption.midleft, TINY + 1, theme.quiet, bold=True, width=caption.width)
    cells = [cell for line in rows(area, lines, 8) for cell in columns(line, across, 8)]
    for cell, shown in zip(cells, nodes, strict=False):
        tray = Tray.fitted(canvas, cut_bottom(cell, 2 * _LINE)[1], frame)
        _draw_node(canvas, tray, shown, theme.search)
        x, y = cell.centerx, tray.bounds.bottom + 0.7 * _LINE
        canvas.text(f"f {_short(shown.priority)}", (x, y), TINY, theme.text, bold=True, align="center")
        scores = f"g {_short(shown.cost)}  h {_short(shown.estimate)}"
        canvas.text(scores, (x, y + _LINE - 1), TINY, theme.quiet, align="center", width=cell.width + 8)


def _ancestors(node: Node, count: int) -> list[Node]:
    """A node's parent, that one's parent, and so on."""
    nodes: list[Node] = []
    while len(nodes) < count and (parent := node.record.parent[node.index]) >= 0:
        nodes.append(node := Node(node.record, parent))
    return nodes


def _short(value: float) -> str:
    return figure(value) if value < 100_000 else f"{value / 1000:,.0f}k"
