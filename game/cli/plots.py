"""The bar charts of `compare --plot`. This is the only module that imports matplotlib."""

import io
import math
import warnings
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from hintwise.game.cli.terminal import one_line
from hintwise.game.session.wording import duration
from hintwise.solvers.answers import Solution, figure
from hintwise.solvers.search.comparison import Summary

_COLOURS = ("#3d6fd1", "#d9822b", "#2f9e77")
_ROOM_FOR_LABELS = 1.4  # the axis is this much longer than its longest bar
_LOG_SCALE_FROM = 20  # the longest bar, as a multiple of the shortest
_MAX_NAME = 48
_MAX_TITLE = 100


class Bar(NamedTuple):
    """One search's figure. With no value, only the label is drawn."""

    value: float | None
    label: str


class Panel(NamedTuple):
    """One measure, with a bar for each search."""

    axis_label: str
    bars: Sequence[Bar]
    may_be_logarithmic: bool = False

    @property
    def is_logarithmic(self) -> bool:
        """Whether it needs a log scale. Figures that are close would have a single tick on one."""
        values = [bar.value for bar in self.bars if bar.value]
        return self.may_be_logarithmic and bool(values) and max(values) >= _LOG_SCALE_FROM * min(values)


class BarChart(NamedTuple):
    """Panels side by side, which share their rows."""

    names: Sequence[str]
    panels: Sequence[Panel]


def solution_bars(solutions: Sequence[Solution[Hashable]]) -> BarChart:
    """The cost, nodes and time of each search on one level."""
    nodes = [Bar(each.nodes, figure(each.nodes)) for each in solutions]
    times = [Bar(1000 * each.seconds, duration(each.seconds)) for each in solutions]
    panels = (
        Panel("Cost (✓ proved cheapest)", [_cost_bar(each) for each in solutions]),
        Panel("Nodes expanded", nodes, may_be_logarithmic=True),
        Panel("Time in milliseconds", times, may_be_logarithmic=True),
    )
    return BarChart([_name(each) for each in solutions], panels)


def summary_bars(summaries: Sequence[Summary]) -> BarChart:
    """The means of each search over a pack."""
    panels = (
        Panel("Mean cost", [_mean_bar(each.mean_cost) for each in summaries]),
        Panel("Mean nodes expanded", [_mean_bar(each.mean_nodes) for each in summaries], True),
        Panel("Effective branching factor", [_mean_bar(each.branching_factor) for each in summaries]),
    )
    return BarChart([f"{_name(each)}\n{each.solved:,} of {each.levels:,} solved" for each in summaries], panels)


def encode_plot(title: str, chart: BarChart, suffix: str) -> bytes:
    """A chart in the format that an extension names."""
    data = io.BytesIO()
    # A title is the user's text: dollar signs in it are no formula, and the font may lack some of its letters.
    with matplotlib.rc_context({"text.parse_math": False, "pdf.fonttype": 42}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _figure(title, chart).savefig(data, format=suffix.lower().lstrip("."), dpi=160)
    return data.getvalue()


def _figure(title: str, chart: BarChart) -> Figure:
    page = Figure(figsize=(12, 1.4 + 0.42 * len(chart.names)), layout="constrained")
    page.suptitle(one_line(title)[:_MAX_TITLE], fontweight="bold")
    row = page.subplots(1, len(chart.panels), sharey=True, squeeze=False)[0]
    for axes, panel, colour in zip(row, chart.panels, _COLOURS, strict=True):
        _draw_panel(axes, panel, colour)
    row[0].set_yticks(range(len(chart.names)), chart.names)
    row[0].set_ylim(len(chart.names) - 0.4, -0.6)  # the first search at the top
    row[0].set_ylabel("Search")
    return page


def _draw_panel(axes: Axes, panel: Panel, colour: str) -> None:
    values = [bar.value for bar in panel.bars if bar.value]
    if panel.is_logarithmic:
        lowest = math.floor(math.log10(min(values) / 1.5))
        highest = math.log10(max(values))
        left, right = 10.0**lowest, 10 ** (lowest + (highest - lowest) * _ROOM_FOR_LABELS)
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(numticks=5))
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        left, right = 0, max(values, default=1) * _ROOM_FOR_LABELS
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    lengths = [bar.value - left if bar.value else 0 for bar in panel.bars]
    bars = axes.barh(range(len(lengths)), lengths, left=left, height=0.62, color=colour)
    axes.bar_label(bars, [bar.label for bar in panel.bars], padding=4, fontsize=9)
    axes.set_xlim(left, right)
    axes.set_xlabel(f"{panel.axis_label} (log scale)" if panel.is_logarithmic else panel.axis_label)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x", color="#e6e8ee")
    axes.set_axisbelow(True)


def _name(search: Solution[Hashable] | Summary) -> str:
    """A search's algorithm and heuristic. A long path keeps its end, where the function is named."""
    name = one_line(", ".join(filter(None, (search.algorithm, search.heuristic))))
    return name if len(name) <= _MAX_NAME else f"…{name[-_MAX_NAME:]}"


def _cost_bar(solution: Solution[Hashable]) -> Bar:
    if solution.cost is None:
        return Bar(None, solution.status)
    label = figure(solution.cost)
    return Bar(solution.cost, f"{label} ✓" if solution.optimal else label)


def _mean_bar(mean: float | None) -> Bar:
    return Bar(mean, "–" if mean is None else figure(mean))
