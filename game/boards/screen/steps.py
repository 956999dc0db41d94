"""The list of steps beside the board. A click on one goes there."""

from functools import partial
from itertools import islice

from pygame import FRect

from hintwise.game.session.session import Session
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import inset
from hintwise.game.ui.theme import BODY, SMALL, Colour
from hintwise.game.ui.widgets import ScrollList
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position


class StepList:
    """The moves played, and those that lie ahead once auto-solve has been asked for them.

    Of a hint it lists only the hinted moves, as the rest of the plan would spoil the puzzle.
    """

    def __init__(self) -> None:
        self._list = ScrollList("step", 32)

    def draw(self, canvas: Canvas, area: FRect, session: Session[Position, Move]) -> None:
        """Draw the rows in sight."""
        state, theme = session.state, canvas.theme
        hint = session.hint
        played = len(state.moves)
        hinted = hint.moves if hint and hint.status == "move" else ()
        hinted_rows = len(hinted) if hint and hint.technique else 1
        count = played + hinted_rows if hinted else len(state.line)
        if not count:
            canvas.paragraph("Your moves will be listed here.", inset(area, 12, 4), SMALL, theme.quiet)
        self._list.row_height = 26 if canvas.is_tight else 32
        current = played if hinted else played - 1
        rows = self._list.rows(canvas, area, count, follow=current)
        labels = step_labels(session, rows[0][0], len(rows)) if rows else {}
        if hinted and rows:
            words = enumerate(state.level.rules.describe_all(state.position, hinted), played)
            labels.update(islice(words, max(0, rows[-1][0] + 1 - played)))
        for index, rect in rows:
            if hinted and index >= played:
                self._list.row(canvas, rect, index, count, session.take_hint, chosen=index == played)
                colour = theme.hint
            else:
                self._list.row(canvas, rect, index, count, partial(session.auto.seek, index + 1), index == current)
                colour = theme.text if index < played else theme.quiet
            draw_step(canvas, rect, index, count, labels[index], colour)


def step_labels(session: Session[Position, Move], first: int, count: int) -> dict[int, str]:
    """The words for some moves of the line, by their index."""
    start = max(0, first - 1)  # a move's words may depend on the moves on either side of it
    moves = session.state.line[start : first + count + 1]
    words = session.level.rules.describe_all(session.position_at(start), moves)
    return dict(enumerate(words, start))


def draw_step(canvas: Canvas, rect: FRect, index: int, count: int, label: str, colour: Colour) -> None:
    """A step's number and its words."""
    indent = 22 + canvas.measure("0" * max(2, len(str(count))), SMALL)
    canvas.text(str(index + 1), (rect.left + 12, rect.centery), SMALL - 1, canvas.theme.quiet)
    size = SMALL if canvas.is_tight else BODY
    canvas.text(label, (rect.left + indent, rect.centery), size, colour, width=rect.width - indent - 4)
