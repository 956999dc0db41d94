"""The card under the lanes that compares them: a chart of their frontiers, or a table of their results."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from hintwise.game.lab.race import Race
from hintwise.game.requests import Action
from hintwise.game.session.wording import duration, shortest
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import clamp, cut_bottom, cut_left, cut_right, cut_top, inset, rows
from hintwise.game.ui.theme import SMALL, TINY, Colour
from hintwise.game.ui.widgets import card, tabs
from hintwise.solvers.answers import Move, Solution, figure
from hintwise.solvers.search.recording.record import Record

_POINTS = 160  # on a line of the frontier chart
_NAME_HEIGHT = 14
_TICK_SIZE = TINY - 1


class ComparisonCard:
    """A chart of the frontiers, or a table of results."""

    def __init__(self) -> None:
        self._chosen_page = ""  # until the player chooses, the results are shown once the race is over

    def draw(self, canvas: Canvas, rect: FRect, race: Race) -> None:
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


def frontier_chart(canvas: Canvas, rect: FRect, lanes: Sequence[tuple[str, Colour, Record]], steps: int) -> None:
    """A line chart of the size of each search's frontier, or path, up to this step. Each line is named at its end."""
    theme = canvas.theme
    hides_any = any(record.hides_frontier for _, _, record in lanes)
    lanes = [(name, colour, record) for name, colour, record in lanes if not record.hides_frontier]
    name_width = 8 + max((canvas.measure(name, TINY) for name, _, _ in lanes), default=0)
    names, plot = cut_right(rect, min(rect.width / 3, name_width))
    y_title, plot = cut_top(plot, 30, 4)
    x_axis, plot = cut_bottom(plot, 20)
    series = [(name, colour, _sampled(record, steps)) for name, colour, record in lanes if steps and len(record)]
    top = max((size for _, _, points in series for _, size in points), default=0) or 1
    _, plot = cut_left(plot, max(24, canvas.measure(figure(top), _TICK_SIZE) + 8))
    measures = {"nodes waiting" if record.has_frontier else "length of path" for _, _, record in lanes if len(record)}
    measure = ", or ".join(sorted(measures, reverse=True)).capitalize()
    if hides_any:
        measure = f"Built-in lanes: {measure.lower()}" if measure else "Your code's frontier cannot be seen"
    canvas.text(measure, y_title.midleft, TINY, theme.quiet, width=rect.width - 150)
    canvas.text("steps", (names.right, x_axis.centery), _TICK_SIZE, theme.quiet, align="right")
    _draw_axes(canvas, plot, max(steps, 1), top)
    series.sort(key=lambda line: line[2][-1][1], reverse=True)  # by where they end, from the top
    name_y = plot.top - _NAME_HEIGHT
    for rank, (name, colour, points) in enumerate(series):
        places = [(plot.left + plot.width * x / steps, plot.bottom - plot.height * y / top) for x, y in points]
        canvas.curve(places, colour)
        canvas.disc(places[-1], 3, colour)
        # A name is level with its line, unless the names above or below it need the room.
        lowest = plot.bottom - _NAME_HEIGHT * (len(series) - 1 - rank)
        name_y = clamp(places[-1][1], name_y + _NAME_HEIGHT, lowest)
        canvas.text(name, (names.left + 8, name_y), TINY, colour, width=names.width - 8)


def _draw_axes(canvas: Canvas, plot: FRect, right: int, top: int) -> None:
    """Two axes from 0 to these values, with numbered ticks."""
    theme = canvas.theme
    for value in _ticks(top, plot.height / 16):
        level = plot.bottom - plot.height * value / top
        canvas.line([(plot.left - 3, level), (plot.right, level)], theme.line, 1)
        canvas.text(figure(value), (plot.left - 6, level), _TICK_SIZE, theme.quiet, align="right")
    for value in _ticks(right, plot.width / 56):
        across = plot.left + plot.width * value / right
        canvas.line([(across, plot.bottom), (across, plot.bottom + 3)], theme.quiet, 1)
        canvas.text(figure(value), (across, plot.bottom + 10), _TICK_SIZE, theme.quiet, align="center")
    canvas.line([plot.topleft, plot.bottomleft, plot.bottomright], theme.quiet, 1)


def _ticks(most: int, room: float) -> range:
    """Round numbers from 0 to `most`, with about `room` gaps between them at most."""
    spacings = (digit * 10**power for power in range(len(str(most))) for digit in (1, 2, 5))
    spacing = next((each for each in spacings if most // each <= room and each <= most), most)
    return range(0, most + 1, spacing)


def _sampled(record: Record, steps: int) -> list[tuple[int, int]]:
    """The size of the frontier at evenly spaced steps."""
    last = min(steps, len(record)) - 1
    indexes = sorted({round(point * last / _POINTS) for point in range(_POINTS + 1)})
    return [(index + 1, record.frontier[index]) for index in indexes]


def results_table(canvas: Canvas, rect: FRect, results: Sequence[tuple[str, Colour, Solution[Move]]]) -> None:
    """A table of searches: the cost of each one's solution, and the nodes and time that it took."""
    theme = canvas.theme
    size = TINY if rect.width < 520 else SMALL
    frontier = "Max frontier" if size == SMALL else "Frontier"  # a narrow table needs the room for its names
    lines = [("", theme.quiet, ("Cost", "Shortest", "Nodes", frontier, "Time"))]
    rivals = [found for _, _, found in results]
    for name, colour, found in results:
        cost = found.status if found.cost is None else figure(found.cost)
        largest = "–" if found.largest_frontier is None else figure(found.largest_frontier)
        spent = figure(found.nodes), largest, duration(found.seconds)
        lines.append((name, colour, (cost, shortest(found, rivals), *spent)))
    table = zip(*(cells for _, _, cells in lines), strict=True)
    padding = max(10, rect.width / 12 - 20)
    widths = [max(canvas.measure(cell, size) for cell in column) + padding for column in table]
    area, _ = cut_top(rect, min(rect.height, 24 * len(lines)))
    for line, (name, colour, cells) in zip(rows(area, len(lines)), lines, strict=True):
        right = line.right
        for cell, width in zip(cells[::-1], widths[::-1], strict=True):
            canvas.text(cell, (right, line.centery), size, theme.text if name else theme.quiet, align="right")
            right -= width
        canvas.text(name, line.midleft, size, colour, bold=True, width=right - line.left)
