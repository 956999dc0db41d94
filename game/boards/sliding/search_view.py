"""A moment of a search: the board being expanded, the search's figures, and the boards that come next."""

from collections.abc import Sequence

from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.boards.search_view import SearchView
from hintwise.game.boards.sliding.tray import Tray, side_within
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import centred, clamp, columns, cut_bottom, cut_left, cut_right, cut_top, rows
from hintwise.game.ui.theme import BODY, DARK, GAP, SMALL, TINY, Colour
from hintwise.levels.sliding.level import SlidingLevel
from hintwise.solvers.answers import figure
from hintwise.solvers.search.recording.record import Frame, Node
from hintwise.solvers.sliding.rules import Shape, Tiles
from hintwise.solvers.sliding.textbook import unpacked

_FIGURES_WIDTH = 112
_LINE_HEIGHT = 16
_TALL_CARD = 104  # the least height of a small board with its scores under it
_SCORES_WIDTH = 40
_MAX_SMALL_SQUARES = 1600  # in all the small boards together, so that drawing stays quick


class SlidingSearchView(SearchView[SlidingLevel]):
    """Draws the search as it stood after some number of steps."""

    def draw(self, canvas: Canvas, area: FRect, view: View[Tiles, int], frame: Frame) -> None:
        shape, start = self.level.shape, view.position
        if area.width > 2 * area.height:
            main, strip = cut_left(area, 0.55 * area.width, 2 * GAP)
        else:
            area = centred(area, area.width, min(area.height, 1.3 * area.width))
            strip, main = cut_bottom(area, min(0.42 * area.height, 170), GAP / 2)
        figures_width = min(_FIGURES_WIDTH, 0.45 * main.width)
        room, _ = cut_left(main, main.width - figures_width - GAP)
        board_width = side_within(room, shape) * (shape.cols + 0.2)
        main = centred(main, board_width + GAP + figures_width, main.height)
        board, figures = cut_left(main, board_width, GAP)

        tray = Tray.fitted(canvas, board, shape)
        solution = frame.record.solution
        found = frame.is_last and solution.status == "solved"
        if found and (frame.node is None or tuple(frame.node.path) != solution.moves):
            # The answer is not the way to the latest node, so that node's figures would mislead.
            tray.draw(canvas, shape.slide_all(start, solution.moves))
            _draw_figures(canvas, figures, [("moves", len(solution.moves)), ("nodes", frame.steps)])
        elif frame.node:
            _draw_node(canvas, tray, frame.node, DARK.done if found else DARK.player)
            _draw_figures(canvas, figures, _figures(frame, frame.node))
            _draw_strip(canvas, strip, shape, frame, frame.node)
        else:
            tray.draw(canvas, start)

    def name_node(self, view: View[Tiles, int], frame: Frame) -> str:
        if frame.path:
            return f"the board after sliding {frame.path[-1]}"
        return "the goal" if frame.backward else "the start"


def _draw_node(canvas: Canvas, tray: Tray, node: Node, colour: Colour) -> None:
    """A node's board, with a ring around the tile that slid last."""
    tiles = tray.shape.slide_all(unpacked(tray.shape, node.root), node.path)
    tray.draw(canvas, tiles)
    if node.path:
        tray.outline(canvas, tray.shape.row_col(tiles.index(node.path[-1])), colour, min(1, tray.grid.side / 30))


def _figures(frame: Frame, node: Node) -> list[tuple[str, float]]:
    scores = [("g", node.cost), ("h", node.estimate), ("f", node.priority)]
    if frame.bound is not None:
        return [*scores, ("bound", frame.bound), ("tried", frame.steps)]
    if frame.record.hides_frontier:
        return [*scores, ("nodes", frame.steps)]
    return [*scores, ("frontier", frame.frontier_size), ("nodes", frame.steps)]


def _draw_figures(canvas: Canvas, area: FRect, figures: Sequence[tuple[str, float]]) -> None:
    area = centred(area, area.width, min(area.height, 28 * len(figures)))
    size = BODY if area.height >= 24 * len(figures) and area.width >= _FIGURES_WIDTH - 1 else TINY
    for line, (name, value) in zip(rows(area, len(figures)), figures, strict=True):
        taken = canvas.text(_short(value), line.midright, size, canvas.theme.text, bold=True, align="right")
        canvas.text(name, line.midleft, min(size, SMALL), canvas.theme.quiet, width=line.width - taken - 2)


def _draw_strip(canvas: Canvas, area: FRect, shape: Shape, frame: Frame, node: Node) -> None:
    """The top of the frontier; or for IDA*, which has none, the boards before this one on its path."""
    caption, area = cut_top(area, _LINE_HEIGHT + 6)
    lines = 2 if area.height >= 2 * _TALL_CARD else 1
    height = area.height / lines
    width = min(130, height - 2 * _LINE_HEIGHT) if height >= _TALL_CARD else height + _SCORES_WIDTH
    fitting = int((area.width + 8) // (width + 8))
    across = clamp(fitting, 1, _MAX_SMALL_SQUARES // (lines * shape.size))
    if frame.record.hides_frontier:
        title, nodes = "Seen, and not yet expanded", frame.best(lines * across)
    elif frame.record.has_frontier:
        title, nodes = "Next on the frontier", frame.best(lines * across)
    else:
        ancestors = node.ancestry[-2::-1][: lines * across]
        title, nodes = "Back along the path", [Node(node.record, index) for index in ancestors]
    canvas.text(title, caption.midleft, TINY + 1, canvas.theme.quiet, bold=True, width=caption.width)
    cards = [card for line in rows(area, lines) for card in columns(line, across, 8)]
    for card, shown in zip(cards, nodes, strict=False):
        _draw_card(canvas, card, shape, shown)


def _draw_card(canvas: Canvas, card: FRect, shape: Shape, node: Node) -> None:
    """A small board with its scores: under it, or beside it where height is short."""
    theme = canvas.theme
    is_tall = card.height >= _TALL_CARD
    _, room = cut_bottom(card, 2 * _LINE_HEIGHT) if is_tall else cut_right(card, _SCORES_WIDTH)
    tray = Tray.fitted(canvas, room, shape)
    _draw_node(canvas, tray, node, DARK.search)
    g, h, f = f"g {_short(node.cost)}", f"h {_short(node.estimate)}", f"f {_short(node.priority)}"
    if is_tall:
        x, y = card.centerx, tray.bounds.bottom + 0.7 * _LINE_HEIGHT
        canvas.text(f, (x, y), TINY, theme.text, bold=True, align="center")
        canvas.text(f"{g}   {h}", (x, y + _LINE_HEIGHT - 1), TINY, theme.quiet, align="center", width=card.width + 8)
        return
    for line, text in enumerate((g, h, f), -1):
        at = tray.bounds.right + 4, card.centery + line * (_LINE_HEIGHT - 1)
        canvas.text(text, at, TINY, theme.text if text == f else theme.quiet, bold=text == f)


def _short(value: float) -> str:
    return figure(value) if value < 100_000 else f"{value / 1000:,.0f}k"
