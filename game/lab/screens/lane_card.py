"""A lane on the screen: its menus, its board, and how its search stands."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from hintwise.game.boards.board import View
from hintwise.game.boards.search_view import SearchView
from hintwise.game.lab.lane import Lane
from hintwise.game.lab.narration import narrate
from hintwise.game.lab.race import Race
from hintwise.game.lab.screens import menus
from hintwise.game.requests import Action
from hintwise.game.tasks.task import Failure
from hintwise.game.ui.canvas import LINE_SPACING, Canvas
from hintwise.game.ui.controls import Hotspot
from hintwise.game.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from hintwise.game.ui.theme import BODY, SMALL, TINY
from hintwise.game.ui.widgets import button, card, slider
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import figure, plural
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.recording.record import Frame, Node

_NARROW = 300


@dataclass(frozen=True)
class LaneCard:
    """The lane at one place in the race, with the view that draws it."""

    race: Race
    index: int
    search_view: SearchView[AnyLevel]
    view: View[Hashable, Hashable]

    @property
    def lane(self) -> Lane:
        """The lane that is there now."""
        return self.race.lanes[self.index]

    @property
    def frame(self) -> Frame | None:
        """Its search at the time on the clock."""
        return self.race.frame(self.lane)

    def name(self, node: Node) -> str:
        """A node in a word or two."""
        return "start" if node.mark is None else self.search_view.name_mark(node.mark)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Fail the lane, and not the window, if the user's search expanded something that a block cannot draw."""
        try:
            yield
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
            if self.lane.code is None:
                raise
            self.lane.record = None
            self.lane.failure = Failure("The search expanded something that is not a state of this puzzle.")

    def menus(self, canvas: Canvas) -> list[tuple[Action, float]]:
        """The buttons for the algorithm and the heuristic, each with its width."""
        actions = [Action(f"{self.lane.algorithm_title} ▼", partial(menus.algorithms, self.race, self.index))]
        if self.lane.heuristic:
            actions.append(Action(f"{self.lane.heuristic} ▼", partial(menus.heuristics, self.race, self.index)))
        return [(action, canvas.measure(action.label, SMALL, bold=True) + 16) for action in actions]

    def draw(self, canvas: Canvas, rect: FRect, *, is_outlined: bool, stacks_menus: bool) -> None:
        """Draw the card."""
        colour = canvas.theme.series[self.index]
        canvas.controls.add(Hotspot(("lane", self.index), rect, partial(self.race.choose, self.index), focusable=False))
        card(canvas, rect, colour if is_outlined else None)
        inner = inset(rect, 8 if rect.width < _NARROW else 14, 8 if canvas.is_tight else 12)
        status, room = cut_bottom(self._draw_menus(canvas, inner, stacks_menus), 16, 6)
        room = self._draw_arc_slider(canvas, self._draw_error(canvas, room))
        if frame := self.frame:
            with self.guarded(), canvas.clipped(room.inflate(8, 8)):
                self.search_view.draw(canvas, room, self.view, frame)
        elif not self.lane.error:
            progress = None if self.lane.code else self.race.runner.worker.progress
            waiting = f"{progress.label}…" if progress else "Searching…"
            canvas.paragraph(waiting, centred(room, room.width, 60), SMALL, canvas.theme.quiet, align="center")
        canvas.disc((status.left + 5, status.centery), 5, colour)
        size, place = TINY if rect.width < _NARROW else SMALL - 1, (status.left + 16, status.centery)
        canvas.text(self._status(), place, size, canvas.theme.text, width=status.width - 16)

    def _draw_menus(self, canvas: Canvas, area: FRect, is_stacked: bool) -> FRect:
        """Draw the menus' buttons, and return the room that is left."""
        head, room = cut_top(area, 28, 6)
        if len(self.race.lanes) > 1:
            cross, head = cut_right(head, 24, 4)
            remove = Action("×", partial(self.race.set_lane, self.index, None))
            button(canvas, cross, remove, "plain", name=("remove", self.index))
        buttons = self.menus(canvas)
        if is_stacked:
            second, room = cut_top(room, 24, 6)
            places = [head, second]
        else:
            places = list(cut_left(head, min(buttons[0][1], head.width), 6))
        for number, (place, (action, width)) in enumerate(zip(places, buttons, strict=False)):
            name: Hashable = "menu", self.index, number
            button(canvas, cut_left(place, min(width, place.width))[0], action, name=name, size=SMALL)
        return room

    def _draw_error(self, canvas: Canvas, area: FRect) -> FRect:
        if not self.lane.error:
            return area
        theme, size = canvas.theme, TINY if area.width < _NARROW else SMALL
        lines = canvas.wrap(self.lane.error, area.width - 16, size)
        box, room = cut_bottom(area, min(len(lines) * size * LINE_SPACING + 13, 0.7 * area.height), 6)
        canvas.box(box, theme.tint(theme.error, 0.2), 8)
        canvas.paragraph(self.lane.error, inset(box, 8, 6), size, theme.text)
        return room

    def _draw_arc_slider(self, canvas: Canvas, area: FRect) -> FRect:
        race, record = self.race, self.lane.record
        if record is None or not record.revisions:
            return area
        strip, room = cut_bottom(area, 20, 2)
        if race.steps in record.revisions:
            longest = f"arc {race.arc_count:,} of {race.arc_count:,}"
            label, track = cut_right(strip, canvas.measure(longest, TINY) + 4)
            slider(canvas, track, ("arcs", self.index), race.arcs, race.arc_count, race.seek_arc)
            canvas.text(
                f"arc {race.arcs:,} of {race.arc_count:,}", label.midright, TINY, canvas.theme.quiet, align="right"
            )
        return room

    def _status(self) -> str:
        frame = self.frame
        if frame is None:
            return ""
        solution, nodes = frame.record.solution, plural(frame.steps, "node")
        if self.race.runner.is_busy(self.lane):
            return f"{nodes} · still running…" if self.lane.is_preview else "Saved. Running it again…"
        if frame.is_last:
            ending = f"cost {figure(solution.cost)}" if solution.cost is not None else solution.status
            tick = "✓ " if solution.status == "solved" else ""
            return f"{tick}{nodes} · {ending}"
        if frame.steps == len(frame.record):
            return f"{nodes} · record cut"
        if frame.record.hides_frontier:
            return nodes
        measure = "frontier" if frame.record.has_frontier else "depth"
        return f"{nodes} · {measure} {figure(frame.frontier_size)}"


def draw_lanes(canvas: Canvas, area: FRect, cards: Sequence[LaneCard]) -> None:
    """Lanes side by side. If one's heuristic must go under its algorithm, all make room, so that boards are level."""
    places = columns(area, len(cards), canvas.gap)
    widths = [[width for _, width in each.menus(canvas)] for each in cards]
    stacks_menus = any(len(pair) > 1 and sum(pair) > places[0].width - 54 for pair in widths)
    for each, place in zip(cards, places, strict=True):
        is_outlined = len(cards) > 1 and each.index == each.race.chosen
        each.draw(canvas, place, is_outlined=is_outlined, stacks_menus=stacks_menus)


def draw_narration(canvas: Canvas, rect: FRect, shown: LaneCard) -> None:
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
