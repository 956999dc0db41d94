"""The mistake in a lane's search: the graph that shows it, and the user's order beside a right one."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import FRect, Vector2

from hintwise.game.lab.lane import Lane
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import columns, cut_bottom, cut_right, cut_top, inset
from hintwise.game.ui.theme import BODY, LARGE, SMALL, TINY, Colour
from hintwise.game.ui.widgets import slider
from hintwise.solvers.search.diagnosis.diagnose import Diagnosis
from hintwise.solvers.search.diagnosis.graphs import Graph
from hintwise.solvers.search.diagnosis.orders import INFORMED_KINDS

_ARROW_LENGTH, _ARROW_WIDTH = 9, 4
_MAX_GRAPH = 170  # its radius


def draw_diagnosis(canvas: Canvas, area: FRect, lane: Lane, diagnosis: Diagnosis) -> None:
    """The verdict, and under it both searches at the lane's step."""
    theme, tight = canvas.theme, canvas.is_tight
    head, area = cut_top(area, 24, 4)
    title, colour = ("✓ No fault found", theme.done) if diagnosis.is_decided else ("Not decided", theme.quiet)
    if diagnosis.fault:
        title, colour = diagnosis.fault, theme.error
    canvas.text(title, head.midleft, LARGE, colour, bold=True)
    taken = canvas.paragraph(diagnosis.reason, cut_top(area, area.height / 3)[0], TINY if tight else BODY, theme.text)
    if diagnosis.graph is None:
        return
    strip, area = cut_bottom(cut_top(area, taken, 10)[1], 24, 6)
    label, track = cut_right(strip, 150)
    slider(canvas, track, "diagnosis", lane.step, diagnosis.parting, partial(setattr, lane, "step"))
    canvas.text("Up and Down step", label.midright, TINY, theme.quiet, align="right")
    has_parted = lane.step == diagnosis.parting and diagnosis.taken[: lane.step] != diagnosis.right[: lane.step]
    sides = ("Yours", diagnosis.taken, theme.error), ("A right one", diagnosis.right, theme.done)
    for place, (name, order, last) in zip(columns(area, 2, canvas.gap), sides, strict=True):
        canvas.box(place, theme.well, 10)
        caption, room = cut_top(inset(place, 10, 6), 24)
        so_far, colour = order[: lane.step], last if has_parted else theme.player
        canvas.text(f"{name}: {', '.join(so_far)}", caption.midleft, SMALL, colour, bold=True, width=caption.width)
        _draw_graph(canvas, room, diagnosis.graph, so_far, colour, shows_estimates=lane.kind in INFORMED_KINDS)


def _draw_graph(
    canvas: Canvas, area: FRect, graph: Graph, taken: Sequence[str], latest: Colour, *, shows_estimates: bool
) -> None:
    """States stand on a circle, so that no edge runs through one. The start is on the left, and a goal has a ring."""
    theme, size, centre = canvas.theme, 13 if canvas.is_tight else 19, Vector2(area.center)
    states = sorted(graph.estimates, key=lambda state: (state != graph.start, state))
    radius = min(area.width / 2 - size - 4, area.height / 2 - size - 16, _MAX_GRAPH)
    places = {state: centre + Vector2(-radius, 0).rotate(360 * n / len(states)) for n, state in enumerate(states)}
    for parent, child, cost in graph.edges:
        along = Vector2(1, 0).rotate_rad(math.atan2(*(places[child] - places[parent]).yx))
        aside = along.rotate(-90) * _ARROW_WIDTH  # which also parts the two edges between one pair of states
        tail, tip = places[parent] + along * size + aside, places[child] - along * (size + 4) + aside
        neck, middle = tip - along * _ARROW_LENGTH, tail.lerp(tip, 0.3)
        canvas.line([(tail.x, tail.y), (neck.x, neck.y)], theme.quiet, 1.5)
        canvas.polygon([(x, y) for x, y in (tip, neck + aside, neck - aside)], theme.quiet)
        canvas.disc((middle.x, middle.y), 7, theme.well)  # a cost stands on its own edge
        canvas.text(str(cost), (middle.x, middle.y), SMALL, theme.text, align="center")
    frontier = {child for state in taken for child in graph.children(state)}
    for state, (x, y) in places.items():
        fill = theme.tint(theme.player, 0.45) if state in taken else theme.raised
        is_latest = state in taken[-1:]
        canvas.disc((x, y), size, latest if is_latest else fill)
        if state in frontier and state not in taken:
            canvas.disc((x, y), size, theme.search, outline=2)
        if state in graph.goals:
            canvas.disc((x, y), size + 4, theme.done, outline=2)
        canvas.text(state, (x, y), SMALL, theme.on_colour if is_latest else theme.text, bold=True, align="center")
        if shows_estimates:
            level = y - size - 12 if y < centre.y - 1 else y + size + 12
            canvas.text(f"h {graph.estimates[state]}", (x, level), TINY, theme.quiet, align="center")
