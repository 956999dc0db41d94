"""A search for a tour in the Lab: the path, the Warnsdorff numbers ahead, and where it backtracks most."""

import math

import numpy as np
from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.boards.knight.painter import TourPainter
from hintwise.game.boards.search_view import SearchView
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_bottom
from hintwise.game.ui.theme import TINY, faded
from hintwise.levels.knight.level import KnightLevel
from hintwise.solvers.answers import Square, plural
from hintwise.solvers.knight.chessboard import Path
from hintwise.solvers.knight.rules import is_tour
from hintwise.solvers.search.recording.record import NO_MARK, Frame

_SHADES = 6
_CAPTION_HEIGHT = 20
_SMALLEST_LABELLED = 300


class KnightSearchView(SearchView[KnightLevel]):
    """Draws the search's path after the squares that the player had visited."""

    def draw(self, canvas: Canvas, area: FRect, view: View[Path, Square], frame: Frame) -> None:
        board, begun = self.level.board, view.position
        is_solved = frame.is_last and frame.record.solution.status == "solved"
        path = (*begun, *(frame.record.solution.moves if is_solved else frame.path))
        _, above = cut_bottom(area, _CAPTION_HEIGHT)
        painter = TourPainter(canvas, above, board, labels=min(above.size) >= _SMALLEST_LABELLED)
        painter.squares()
        theme = painter.canvas.theme
        backtracks = _backtracks(frame)
        most = max(backtracks.values(), default=0)
        for square, times in backtracks.items():
            painter.wash([square], faded(theme.error, 0.6 * math.ceil(times * _SHADES / most) / _SHADES))

        finished = is_tour(board, path)
        colour = theme.done if finished else theme.player
        line = (*path, path[0]) if finished and board.closed else path
        painter.line(line, faded(colour, 0.6))
        painter.printed(len(path))
        painter.stops(begun, 1, colour, hollow=True)
        painter.stops(path[len(begun) :], len(begun) + 1, colour)
        if frame.record.has_frontier:
            painter.dots(_tally(frame, frame.frontier), theme.search)
        if path:
            choices = board.choices(path)
            for square, exits in choices.items():
                painter.exits(square, exits, theme.player if exits == min(choices.values()) else theme.quiet)
            painter.knight(path[-1])

        caption = f"{len(path):,} of {plural(len(board), 'square')}"
        if backtracks:
            worst = max(backtracks, key=backtracks.__getitem__)
            painter.outline(worst, theme.error)
            caption = f"Backed out of {board.name(worst)} most: {plural(most, 'time')}"
        at = area.centerx, painter.bounds.bottom + _CAPTION_HEIGHT / 2 + 2
        canvas.text(caption, at, TINY, canvas.theme.quiet, align="center", width=area.width)

    def name_mark(self, mark: Square) -> str:
        return self.level.board.name(mark)

    def name_node(self, view: View[Path, Square], frame: Frame) -> str:
        board, path = self.level.board, (*view.position, *frame.path)
        if not path:
            return "the empty board"
        return f"{board.name(path[-1])} as square {len(path):,}, with {plural(len(board.choices(path)), 'exit')}"


def _backtracks(frame: Frame) -> dict[Square, int]:
    """How often the search has jumped to each square and then given that up. Only depth-first searches do so."""
    if frame.record.has_frontier:
        return {}
    visits = _tally(frame, frame.visited)
    for square in frame.path:
        visits[square] -= 1
    return {square: times for square, times in visits.items() if times}


def _tally(frame: Frame, indexes: np.ndarray) -> dict[Square, int]:
    """How often each square occurs among these indexes of the record's marks."""
    counts = np.bincount(indexes - NO_MARK)[1:].tolist()
    return {square: times for square, times in zip(frame.record.marks, counts, strict=False) if times}
