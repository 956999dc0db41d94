"""A game's moves in words: the row of steps that auto-solve shows, and the labels that Review lists."""

from functools import partial

from pygame import FRect

from hintwise.game.session.session import Session
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import columns
from hintwise.game.ui.theme import SMALL
from hintwise.game.ui.widgets import pressable
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position

_STEP_WIDTH = 144


def draw_steps(canvas: Canvas, area: FRect, session: Session[Position, Move]) -> None:
    """Draw the latest move among its neighbours, a page at a time so that they stand still. A click goes to one."""
    theme, latest = canvas.theme, len(session.state.moves) - 1
    count = max(1, int(area.width // _STEP_WIDTH))
    first = max(0, latest) // count * count
    labels = step_labels(session, first, count)
    for index, rect in enumerate(columns(area, count, 4), first):
        if index in labels:
            fill = theme.raised if index == latest else None
            pressable(canvas, rect, ("step", index), partial(session.auto.seek, index + 1), fill, 8, focusable=False)
            size = canvas.fitting(labels[index], SMALL, rect.width - 8)
            colour = theme.text if index <= latest else theme.quiet
            canvas.text(labels[index], rect.center, size, colour, align="center", width=rect.width - 8)


def step_labels(session: Session[Position, Move], first: int, count: int) -> dict[int, str]:
    """The words for some moves of the line, by their index."""
    start = max(0, first - 1)  # a move's words may depend on the moves on either side of it
    moves = session.state.line[start : first + count + 1]
    words = session.level.rules.describe_all(session.position_at(start), moves)
    return dict(enumerate(words, start))
