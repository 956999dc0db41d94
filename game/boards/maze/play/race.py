"""Rival agents, which walk the maze beside the player on one clock."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from pygame import FRect

from hintwise.game.boards.maze.drawing.painter import Painter
from hintwise.game.boards.maze.drawing.palette import Tint
from hintwise.game.boards.maze.jobs import WALKERS, RivalPath
from hintwise.game.boards.maze.play.trail import Trail
from hintwise.game.requests import Action, Choose, Request
from hintwise.game.ui.canvas import Canvas
from hintwise.game.ui.layout import Place, Point, columns
from hintwise.game.ui.motion import between
from hintwise.game.ui.theme import SMALL, TINY, TITLE, Colour, faded
from hintwise.solvers.answers import plural
from hintwise.solvers.maze.layout import Layout, Mask
from hintwise.solvers.search.catalog import Algorithm

STANDINGS_HEIGHT = 44
MAX_RIVALS = 3

_PACES = {"stroll": 2.5, "run": 6, "sprint": 30}  # the cost that a rival covers in a second
_COUNTDOWN = 3  # beats
_BEAT = 0.6  # seconds
_LANES = ((-0.24, -0.24), (-0.24, 0.24), (0.24, 0.24))  # each rival's offset from a square's middle
_RANKS = ("1st", "2nd", "3rd", "4th")


class Lineup:
    """The settings of the next race: its rivals and their pace."""

    def __init__(self, algorithms: Sequence[Algorithm]) -> None:
        self.names = list(WALKERS)
        self.pace = "stroll"
        self._algorithms = algorithms

    def offer(self, begin: Callable[[], Request]) -> Request:
        """A menu to change the lineup, and then to `begin`."""
        self._begin = begin
        return self._menu()

    def _menu(self) -> Request:
        rivals = ", ".join(algorithm.title for algorithm in self._algorithms if algorithm.name in self.names)
        pace = f"{_PACES[self.pace]:g} squares a second, and slower over terrain"
        return Choose(
            "Race to the goal",
            [
                Action("Start", self._begin, detail=f"Against {rivals}"),
                Action(f"Pace: {self.pace}", self._next_pace, detail=pace),
                Action("Rivals…", self._rivals_menu, detail=f"Up to {MAX_RIVALS} algorithms"),
            ],
        )

    def _next_pace(self) -> Request:
        paces = list(_PACES)
        self.pace = paces[(paces.index(self.pace) + 1) % len(paces)]
        return self._menu()

    def _rivals_menu(self) -> Request:
        switches = [
            Action(rival.title, partial(self._toggle, rival.name), on=rival.name in self.names, detail=rival.how)
            for rival in self._algorithms
        ]
        return Choose("Rivals", [Action("Done", self._menu), *switches])

    def _toggle(self, name: str) -> Request:
        """Add a rival, dropping the oldest if there are too many; or remove one that is not the last."""
        if name not in self.names:
            self.names = [*self.names, name][-MAX_RIVALS:]
        elif len(self.names) > 1:
            self.names.remove(name)
        return self._rivals_menu()


class RivalRace:
    """A race under way. A rival is told apart by its colour, its number and its corner of the square."""

    def __init__(self, layout: Layout, rivals: Sequence[RivalPath], pace: str, moves_before: int) -> None:
        self.rivals = rivals
        self.seconds = -_COUNTDOWN * _BEAT
        self._trails = [Trail(layout, rival.cells) for rival in rivals]
        self._pace = _PACES[pace]
        self._moves_before = moves_before
        self._player_time = math.inf

    @property
    def _covered(self) -> float:
        """The cost that a rival has covered by now."""
        return self.seconds * self._pace

    def update(self, seconds: float, has_finished: bool) -> bool:
        """Run the clock, and say whether anyone was still moving."""
        moving = self._covered <= max(rival.costs[-1] for rival in self.rivals)
        self.seconds += seconds
        self._player_time = min(self._player_time, self.seconds) if has_finished else math.inf
        for rival, trail in zip(self.rivals, self._trails, strict=True):
            reached = int(np.searchsorted(rival.costs, self._covered, side="right"))
            trail.show(max(0, reached - 1))
        return bool(moving)

    def places(self, calm: bool) -> list[Place]:
        """Where each rival is."""
        places = []
        for rival, trail in zip(self.rivals, self._trails, strict=True):
            now, then = trail.steps, min(trail.steps + 1, len(rival.cells) - 1)
            here, onto = (trail.layout.square(int(rival.cells[step])) for step in (now, then))
            share = (self._covered - rival.costs[now]) / max(rival.costs[then] - rival.costs[now], 1)
            places.append(between(here, onto, 0 if calm else max(0, share)))
        return places

    def tint(self, painter: Painter) -> None:
        """The trails, where squares are too small for dots."""
        if painter.has_room:
            return
        for number, trail in enumerate(self._trails):
            painter.tints[trail.headings[painter.window] > 0] = Tint.RIVAL + number

    def draw(self, painter: Painter, seen: Mask | None, calm: bool) -> None:
        """The trails and the rivals. In fog only those on seen squares show."""
        colours = painter.canvas.theme.series[1:]
        if painter.has_room:
            for trail, colour, lane in zip(self._trails, colours, _LANES, strict=False):
                walked = trail.headings[painter.window] > 0
                painter.dots(walked if seen is None else walked & seen[painter.window], 0.15, colour, lane)
        for number, ((row, col), lane) in enumerate(zip(self.places(calm), _LANES, strict=False)):
            if seen is None or seen[round(row), round(col)]:
                centre = painter.grid.centre((row + 0.8 * lane[0], col + 0.8 * lane[1]))
                _badge(painter.canvas, centre, max(7, painter.radius * 0.8), colours[number], str(number + 1))

    def draw_countdown(self, canvas: Canvas, area: FRect) -> None:
        """The number of beats until the start."""
        if self.seconds < 0:
            canvas.disc(area.center, 48, faded(canvas.theme.background, 0.9))
            beats = str(math.ceil(-self.seconds / _BEAT - 1e-9))
            canvas.text(beats, area.center, TITLE, canvas.theme.text, bold=True, align="center")

    def draw_standings(self, canvas: Canvas, area: FRect, moves: int) -> None:
        """A row with each runner's name, and its steps or its place."""
        theme = canvas.theme
        ends = [rival.costs[-1] / self._pace for rival in self.rivals]
        arrivals = [end if rival.arrives else math.inf for rival, end in zip(self.rivals, ends, strict=True)]
        times = [self._player_time, *arrivals]
        steps = [max(0, moves - self._moves_before), *(trail.steps for trail in self._trails)]
        names = ["You", *(rival.title for rival in self.rivals)]
        for number, place in enumerate(columns(area, len(names), 8)):
            is_rival = number > 0
            status, colour = plural(steps[number], "step"), theme.quiet
            if times[number] <= self.seconds:
                rank = sum(time < times[number] for time in times)
                status, colour = f"{_RANKS[rank]}, {status}", theme.done
            elif is_rival and ends[number - 1] <= self.seconds:
                status, colour = "gave up", theme.error
            canvas.box(place, theme.raised, 10)
            _badge(canvas, (place.left + 17, place.centery), 9, theme.series[number], str(number) if is_rival else "")
            left, width = place.left + 33, place.width - 36
            canvas.text(names[number], (left, place.centery - 8), SMALL - 1, theme.text, bold=True, width=width)
            canvas.text(status, (left, place.centery + 9), TINY, colour, width=width)


def _badge(canvas: Canvas, centre: Point, radius: float, colour: Colour, label: str) -> None:
    canvas.disc(centre, radius, colour)
    canvas.text(label, centre, radius * 1.35, canvas.theme.on_colour, bold=True, align="center")
