"""The verdict on a lane's heuristic or search, with its smallest counterexample drawn."""

from collections.abc import Callable, Hashable

from pygame import FRect

from hintwise.game.boards.board import AnyBoard, View
from hintwise.game.lab.screens.diagnosis_card import draw_diagnosis
from hintwise.game.lab.screens.lane_card import LaneCard
from hintwise.game.requests import Action, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import centred, columns, cut_bottom, cut_right, cut_top, inset
from hintwise.game.ui.theme import BODY, GAP, LARGE, SMALL, TINY
from hintwise.game.ui.widgets import button, card
from hintwise.solvers.answers import figure
from hintwise.solvers.search.checking import Counterexample

_MEANINGS = {
    "admissible": "Admissible means never above the true cost.",
    "consistent": "Consistent means that no move lowers it by more than it costs.",
}
_MAX_BOARD = 340


def draw_check(canvas: Canvas, rect: FRect, shown: LaneCard, close: Callable[[], Request | None]) -> None:
    """Draw the card, or say that the check is under way."""
    theme, lane, verdict, tight = canvas.theme, shown.lane, shown.lane.verdict, canvas.is_tight
    card(canvas, rect)
    head, rest = cut_top(inset(rect, 14 if tight else 24, 10 if tight else 16), 28, 6)
    cross, head = cut_right(head, 28, 4)
    checked = f"{lane.own_search}, as {lane.kind}" if lane.own_search else lane.heuristic
    canvas.text(f"Check of {checked}", head.midleft, BODY, theme.text, bold=True, width=head.width)
    button(canvas, cross, Action("×", close), "plain", name="close the check")
    if lane.diagnosis:
        draw_diagnosis(canvas, rest, lane, lane.diagnosis)
        return
    if verdict is None:
        waiting = "Trying it on small graphs…" if lane.own_search else "Comparing its estimates with the true costs…"
        canvas.paragraph(waiting, centred(rest, rest.width, 60), SMALL, theme.quiet, align="center")
        return
    claims, rest = cut_top(rest, 76 if tight else 64, 8)
    for place, name, holds in zip(
        columns(claims, 2, 8), _MEANINGS, (verdict.admissible, verdict.consistent), strict=True
    ):
        _draw_claim(canvas, place, name, holds)
    words, _ = cut_top(rest, 0.3 * rest.height if verdict.counterexample else rest.height)
    taken = canvas.paragraph(verdict.reason, words, BODY - 1 if tight else LARGE, theme.text, align="center")
    if verdict.counterexample:
        _draw_counterexample(canvas, cut_top(rest, taken, 8)[1], shown.search_view.board, verdict.counterexample)


def _draw_claim(canvas: Canvas, rect: FRect, name: str, holds: bool | None) -> None:
    theme = canvas.theme
    if holds is None:
        title, colour = f"{name.capitalize()}? Not decided", theme.quiet
    elif holds:
        title, colour = f"✓ {name.capitalize()}", theme.done
    else:
        title, colour = f"Not {name}", theme.error
    canvas.box(rect, theme.raised, 10)
    head, rest = cut_top(inset(rect, 10, 8), 22)
    canvas.text(title, head.midleft, SMALL, colour, bold=True, width=head.width)
    canvas.paragraph(_MEANINGS[name], rest, TINY, theme.quiet)


def _draw_counterexample(canvas: Canvas, area: FRect, board: AnyBoard, example: Counterexample[Hashable]) -> None:
    """The position, and for an inconsistency the one that the move leads to."""
    caption = f"h {figure(example.estimate)}"
    if example.next_estimate is not None:
        boards = [(example.position, f"Before the move: {caption}")]
        boards.append((example.next, f"After it: h {figure(example.next_estimate)}"))
    elif example.cost is not None:
        boards = [(example.position, f"{caption}, true cost {figure(example.cost)}")]
    else:
        boards = [(example.position, caption)]
    for place, (position, text) in zip(columns(area, len(boards), GAP), boards, strict=True):
        side = min(place.width, place.height - 24, _MAX_BOARD)
        label, room = cut_bottom(centred(place, min(place.width, 1.5 * side), side + 24), 20, 4)
        with canvas.clipped(room.inflate(8, 8)):
            board.draw(canvas, room, View(position, picture=True))
        canvas.text(text, label.center, SMALL, canvas.theme.quiet, align="center", width=place.width)
