"""The cards under the lanes: the latest step in words, and the race in figures."""

from functools import partial

from pygame import FRect

from hintwise.game.lab.narration import narrate
from hintwise.game.lab.race import Race
from hintwise.game.lab.screens.lane_card import LaneCard
from hintwise.game.requests import Action
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import cut_right, cut_top, inset
from hintwise.game.ui.panels.charts import frontier_chart, results_table
from hintwise.game.ui.theme import BODY, SMALL, TINY
from hintwise.game.ui.widgets import card, tabs
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position
from hintwise.solvers.search.catalog import Algorithm


def draw_narration(canvas: Canvas, rect: FRect, shown: LaneCard[Position, Move]) -> None:
    """What a lane's algorithm does, and what its latest step did."""
    theme, lane, tight = canvas.theme, shown.lane, canvas.is_tight
    card(canvas, rect)
    head, rest = cut_top(inset(rect, 12 if tight else 16, 8 if tight else 12), 18, 2)
    canvas.text(lane.title, head.midleft, SMALL, theme.series[shown.index], bold=True, width=head.width)
    about = f"Runs again when you save {lane.code.path}" if lane.code else ""
    if isinstance(lane.algorithm, Algorithm) and not about:
        about = f"{lane.algorithm.how}\n{lane.algorithm.guarantee}"
    size = TINY if rect.width < 480 else SMALL
    taken = canvas.paragraph(about, cut_top(rest, rest.height * 0.46)[0], size, theme.quiet)
    _, rest = cut_top(rest, taken, 2 if tight else 6)
    with shown.guarded():
        if (frame := shown.frame) and not (frame.is_last and lane.is_preview):
            name = shown.search_view.name_node(shown.view, frame) if frame.node else ""
            size = TINY if tight else SMALL if rect.width < 480 else BODY - 1
            frames = map(shown.race.frame, shown.race.lanes)
            finished = [each.record.solution for each in frames if each and each.is_last]
            canvas.paragraph(narrate(lane.algorithm, frame, name, finished), rest, size, theme.text)


class Figures:
    """A chart of the frontiers, or a table of results."""

    def __init__(self) -> None:
        self._chosen_page = ""  # until the player chooses, the results are shown once the race is over

    def draw(self, canvas: Canvas, rect: FRect, race: Race[Position, Move]) -> None:
        """Draw the card."""
        card(canvas, rect)
        inner = inset(rect, 12 if canvas.is_tight else 16, 4)
        head, rest = cut_top(inner, 30)
        page = self._chosen_page
        if not page:
            page = "Results" if race.is_over and race.length > 0 else "Frontier"
        pages = [
            Action(name, partial(setattr, self, "_chosen_page", name), on=name == page)
            for name in ("Frontier", "Results")
        ]
        tabs(canvas, cut_right(head, 152)[0].move(6, 0), pages, "figures", SMALL - 1)
        lanes = [
            (lane.title, colour, lane.record)
            for lane, colour in zip(race.lanes, canvas.theme.series, strict=False)
            if lane.record is not None
        ]
        if page == "Results":
            results_table(canvas, inset(rest, 0, 2), [(name, colour, each.solution) for name, colour, each in lanes])
        else:
            frontier_chart(canvas, inner, lanes, race.steps)
