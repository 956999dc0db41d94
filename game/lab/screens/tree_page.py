"""The search tree around the latest node. A click on a node goes to the step that takes it."""

from functools import partial
from itertools import pairwise

from pygame import FRect

from hintwise.game.lab.race import Race
from hintwise.game.lab.screens.lane_card import LaneCard
from hintwise.game.lab.search_tree import depths_to_show, lay_out
from hintwise.game.requests import Notice
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.controls import Hotspot
from hintwise.game.ui.layout import Point, clamp, cut_bottom
from hintwise.game.ui.theme import TINY, Colour, Theme, mix
from hintwise.solvers.answers import figure, plural
from hintwise.solvers.search.recording.record import NEVER, Frame, Node, Record

_ROW_HEIGHT, _NODE_HEIGHT = 36, 18
_NARROWEST_NODE, _WIDEST_NODE = 20, 84
_TEXT_SIZE = TINY - 1


def go_to(race: Race, node: Node) -> Notice | None:
    """Set the clock to the step that takes a node, whether that is past or still to come."""
    step = int(node.record.taken[node.index])
    if step == NEVER:
        return Notice("No step of this search takes that node.")
    race.seek(step)
    return None


def scores(node: Node) -> tuple[str, str, str]:
    """g, h and f. A depth-first search may never estimate its root."""
    if node.record.parent[node.index] < 0 and not (node.record.has_frontier or node.estimate):
        return figure(node.cost), "–", "–"
    return figure(node.cost), figure(node.estimate), figure(node.priority)


def draw_tree(canvas: Canvas, area: FRect, shown: LaneCard, frame: Frame, latest: Node) -> None:
    """The path to the latest node, and as much around it as there is room for."""
    theme, record = canvas.theme, frame.record
    legend, area = cut_bottom(area, 16, 4)
    rows = max(2, int(area.height // _ROW_HEIGHT))
    depths = depths_to_show(frame, latest, rows - 1 if record.has_frontier else rows)
    path = [latest.ancestry[depth] for depth in depths]
    longest = max(canvas.measure(shown.name(Node(record, index)), _TEXT_SIZE) for index in path[1:] or path)
    width = clamp(longest + 10, _NARROWEST_NODE, _WIDEST_NODE)
    places = lay_out(frame, path, rows, max(1, int(area.width // (width + 4))))

    columns = max(place.column for place in places.values()) + 1
    spacing = min(area.width / columns, width + 36)
    left = area.centerx - spacing * (columns - 1) / 2
    centres = {
        index: (left + place.column * spacing, area.top + (place.row + 0.5) * _ROW_HEIGHT - 4)
        for index, place in places.items()
    }
    for index, centre in centres.items():
        if index not in path:
            canvas.curve([centres[record.parent[index]], centre], mix(theme.line, theme.quiet, 0.4), 1)
    _draw_path(canvas, [centres[index] for index in path], depths, area.top, width)

    hovered = None
    for index, centre in centres.items():
        node, name = Node(record, index), shown.name(Node(record, index))
        rect = FRect(0, 0, max(width, min(spacing - 4, canvas.measure(name, _TEXT_SIZE) + 10)), _NODE_HEIGHT)
        if index == path[0]:  # it has its row to itself
            rect.width = max(width, canvas.measure(name, _TEXT_SIZE) + 10)
        rect.center = centre
        canvas.controls.add(Hotspot(("node", index), rect, partial(go_to, shown.race, node), focusable=False))
        fill, ink = _colours(theme, frame, index, index in path)
        canvas.box(rect, fill, 6)
        canvas.text(name, centre, _TEXT_SIZE, ink, align="center", width=rect.width - 2)
        if hidden := places[index].hidden:
            canvas.text(f"+{hidden:,}", (rect.centerx + 3, rect.bottom + 6), _TEXT_SIZE - 1, theme.quiet)
        if canvas.controls.is_hovered(("node", index)):
            canvas.box(rect.inflate(4, 4), theme.text, 8, outline=1.5)
            hovered = node
    if hovered:
        canvas.text(_figures(shown.name(hovered), hovered), legend.midleft, TINY, theme.text, width=legend.width)
    else:
        _draw_legend(canvas, legend, record)


def _draw_path(canvas: Canvas, centres: list[Point], depths: list[int], top: float, node_width: float) -> None:
    """The line through the path's nodes. Where it stands for several moves, it says how many."""
    theme = canvas.theme
    x, y = centres[0]
    canvas.curve([(x, top - 2), *centres] if depths[0] else centres, theme.player, 2)
    if depths[0]:
        canvas.text(f"depth {depths[0]:,}", (x + node_width / 2 + 8, y), _TEXT_SIZE - 1, theme.quiet)
    for (above, below), (first, last) in zip(pairwise(centres), pairwise(depths), strict=True):
        if last - first > 1:
            text = plural(last - first, "move")
            label = FRect(0, 0, canvas.measure(text, _TEXT_SIZE - 1) + 6, 11)
            label.center = (above[0] + below[0]) / 2, (above[1] + below[1]) / 2
            canvas.box(label, theme.panel, 3)
            canvas.text(text, label.center, _TEXT_SIZE - 1, theme.player, align="center")


def _colours(theme: Theme, frame: Frame, node: int, is_on_path: bool) -> tuple[Colour, Colour]:
    """A node's fill, and the colour of its name."""
    taken = frame.record.taken[node]
    if taken == frame.steps:
        return theme.player, theme.on_colour
    if frame.record.ended[node] > frame.steps:
        return theme.tint(theme.search, 0.4), theme.text
    if is_on_path or (taken < frame.steps and frame.record.has_frontier):
        return theme.tint(theme.player), theme.text
    return theme.raised, theme.quiet


def _draw_legend(canvas: Canvas, rect: FRect, record: Record) -> None:
    theme, left = canvas.theme, rect.left
    keys = [("on the path", theme.tint(theme.player)), ("given up", theme.raised)]
    if record.has_frontier:
        # Only a built-in search is known to drop a node when it finds a cheaper way to the same state.
        dropped = "costlier way" if record.hides_frontier else "replaced"
        waiting = "seen" if record.hides_frontier else "waiting"
        keys = [("expanded", keys[0][1]), (waiting, theme.tint(theme.search, 0.4)), (dropped, theme.raised)]
    for name, colour in (("now", theme.player), *keys):
        canvas.box(FRect(left, rect.centery - 5, 10, 10), colour, 3)
        left += canvas.text(name, (left + 14, rect.centery), _TEXT_SIZE, theme.quiet) + 24


def _figures(name: str, node: Node) -> str:
    step = int(node.record.taken[node.index])
    taken = "never taken" if step == NEVER else f"click for step {step:,}"
    return "{}: g {}, h {}, f {}; {}".format(name, *scores(node), taken)
