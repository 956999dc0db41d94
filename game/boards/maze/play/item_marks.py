"""The marks of a hint in a maze with items. Each square that its words name gets one, which says what it is to them."""

from collections.abc import Sequence
from typing import NamedTuple

from hintwise.game.boards.maze.drawing.painter import Painter
from hintwise.game.ui.motion import between
from hintwise.game.ui.theme import Colour
from hintwise.solvers.answers import Hint, Square
from hintwise.solvers.maze.hints.item_facts import Aim, FatalItem, FatalMove, LosingMove, OutOfReach


class SquareMark(NamedTuple):
    """An outline around a square, with a badge in its corner unless that is empty."""

    badge: str = ""
    is_warning: bool = False


FATAL = SquareMark("×", is_warning=True)
_OUT_OF_REACH = SquareMark("!", is_warning=True)


def marks_of(hint: Hint[Square]) -> dict[Square, SquareMark]:
    """The mark for each square that a hint names. Of two for one square, the later fact's stands."""
    marks = dict.fromkeys(hint.squares, SquareMark())
    for lost in hint.facts_of(OutOfReach):
        marks |= dict.fromkeys((*lost.gems, *lost.goals), _OUT_OF_REACH)
    for aim in hint.facts_of(Aim):
        if aim.purpose is not None and aim.square in marks and aim.purpose in marks:
            marks |= {aim.square: SquareMark("1"), aim.purpose: SquareMark("2")}
    for fact in hint.facts:
        match fact:
            case FatalItem(square) | LosingMove(_, square) | FatalMove(square):
                marks[square] = FATAL
    return marks


def draw_marks(painter: Painter, marks: dict[Square, SquareMark]) -> None:
    """Outline these squares, each with its badge."""
    theme = painter.canvas.theme
    for square, mark in marks.items():
        colour = theme.error if mark.is_warning else theme.hint
        painter.outline(square, colour)
        if mark.badge and painter.has_room:
            painter.badge(square, mark.badge, colour)


def draw_route(painter: Painter, route: Sequence[Square], colour: Colour, *, ends_on_item: bool) -> None:
    """A line from the agent's square on, with an arrow in an outline at its end. The arrow keeps off an item."""
    if len(route) < 2:
        return
    line = route[:-1] if ends_on_item else route
    if len(route) > 2 and painter.has_room:
        painter.line(painter.layout.cells(line), colour)
    before, end = route[-2:]
    step = end[0] - before[0], end[1] - before[1]
    painter.outline(end, colour)
    if not ends_on_item:
        painter.pointer(end, step, colour)
    elif len(route) > 2:
        painter.pointer(between(before, end, 0.2), step, colour)
    else:
        painter.pointer(between(before, end, 0.4), step, colour, 0.65)  # clear of the agent
