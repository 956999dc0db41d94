"""The Lab's state: searches that are replayed side by side, one expanded node to a step."""

from __future__ import annotations

from collections.abc import Hashable

from hintwise.game.lab.lane import Lane
from hintwise.game.lab.lane_runner import LaneRunner
from hintwise.game.session.pace import Pace
from hintwise.game.tasks.jobs import Functions
from hintwise.game.tasks.worker import Worker
from hintwise.levels.level import AnyLevel
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.own_code import OwnCode
from hintwise.solvers.search.recording.record import NEVER, Frame, Record

MAX_LANES = 4
LIMITS = (
    Budget(nodes=1_000, seconds=2),
    Budget(nodes=10_000, seconds=2),
    Budget(nodes=100_000, seconds=2),
    Budget(seconds=15),  # a search that keeps its nodes still stops before memory runs short
)
_RATES = (1, 3, 10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000)  # steps a second
_MAX_RUN_SECONDS = 30
_ARCS_A_SECOND, _MAX_ARC_SECONDS = 4, 6  # the pace of a step's arcs, unless they would take longer than this


class Race:
    """The lanes, and the clock that says which step they show."""

    def __init__(
        self,
        level: AnyLevel,
        moves: tuple[Hashable, ...],
        worker: Worker,
        textbook: Functions,
        lanes: list[Lane] | None = None,
    ) -> None:
        self.level = level
        self.moves = moves
        self.limit = LIMITS[2]
        self.is_running = False
        self.shows_why = False
        self.pace = Pace(_RATES, 3)
        self.runner = LaneRunner(level, moves, worker, textbook)
        self.lanes = lanes or [Lane(algorithm) for algorithm in level.rules.searches.algorithms()[:2]]
        self._chosen = 0
        self._steps = 0  # NEVER keeps the clock at the end, wherever an edit puts that
        self._arcs: float | None = None  # how far the clock is through the step's arcs; None when all are done

    @property
    def chosen(self) -> int:
        """The index of the lane that is explained."""
        return min(self._chosen, len(self.lanes) - 1)

    @property
    def is_alone(self) -> bool:
        """Whether only the chosen lane is in view, beside its reasons or its check."""
        return self.shows_why or self.runner.checked is not None

    @property
    def length(self) -> int:
        """The steps of the longest record in view."""
        return max(map(len, self._records_in_view), default=0)

    @property
    def steps(self) -> int:
        """The time on the clock."""
        return min(self._steps, self.length)

    @property
    def _records_in_view(self) -> list[Record]:
        lanes = [self.lanes[self.chosen]] if self.is_alone else self.lanes
        return [lane.record for lane in lanes if lane.record]

    @property
    def is_ready(self) -> bool:
        """Whether every lane has its whole record."""
        return not any(map(self.runner.is_busy, self.lanes))

    @property
    def is_over(self) -> bool:
        """Whether the clock has reached the end of every lane."""
        return self.is_ready and self.steps >= self.length and self._arcs is None

    @property
    def awaits_own_code(self) -> bool:
        """Whether the user's code is running or being saved, so that `poll` will soon have news."""
        return self.runner.has_own_task or any(lane.source.is_changing for lane in self.lanes if lane.source)

    @property
    def arc_count(self) -> int:
        """How many arcs the present step revises."""
        return max((len(record.revisions.get(self.steps, ())) for record in self._records_in_view), default=0)

    @property
    def arcs(self) -> int:
        """How many of them are done."""
        return self.arc_count if self._arcs is None else min(int(self._arcs), self.arc_count)

    def frame(self, lane: Lane) -> Frame | None:
        """A lane's search at the time on the clock."""
        return lane.frame(self.steps, None if self._arcs is None else self.arcs)

    def can_check(self, lane: Lane) -> bool:
        """Whether a lane has the user's search, or a heuristic that estimates the cost and is no mere tie-break."""
        if isinstance(lane.heuristic, str):
            return lane.heuristic in self.level.rules.searches.estimate_names()
        return bool(lane.heuristic or lane.own_search)

    # The lanes

    def moved_to(self, level: AnyLevel, moves: tuple[Hashable, ...]) -> Race:
        """A race from another position, of those lanes that its level offers."""
        offered = {algorithm.name: algorithm for algorithm in level.rules.searches.algorithms()}
        lanes = []
        for lane in self.lanes:
            if isinstance(lane.algorithm, OwnCode):
                lanes.append(Lane(lane.algorithm))
            elif algorithm := offered.get(lane.algorithm.name):
                is_offered = lane.code or lane.heuristic in algorithm.heuristics
                lanes.append(Lane(algorithm, lane.heuristic if is_offered else None))
        race = Race(level, moves, self.runner.worker, self.runner.textbook, lanes)
        race.limit, race.shows_why = self.limit, self.shows_why
        return race

    def choose(self, index: int) -> None:
        """Explain this lane. After the last comes the first."""
        self._chosen = index % len(self.lanes)
        if self.runner.checked is not self.lanes[self._chosen]:
            self.runner.check(None)

    def resume(self) -> None:
        """Record each lane that lacks its record."""
        for lane in self.lanes:
            if lane.record is None and not self.runner.is_busy(lane) and not (lane.code and lane.failure):
                self.runner.start(lane, self.limit)

    def suspend(self) -> None:
        """Stop the clock and every search."""
        self.is_running = False
        for lane in self.lanes:
            self.runner.stop(lane)
        self.runner.close()

    def set_lane(self, index: int, lane: Lane | None) -> None:
        """Replace a lane, or add one after the last, and choose it. None removes the lane."""
        for old in self.lanes[index : index + 1]:
            self.runner.stop(old)
        self.lanes[index : index + 1] = [lane] if lane else []
        self.choose(index if lane else 0)
        self.seek(0)
        self.resume()

    def set_limit(self, limit: Budget) -> None:
        """Run every lane again under another limit."""
        self.suspend()
        self.limit = limit
        self.lanes = [Lane(lane.algorithm, lane.heuristic) for lane in self.lanes]
        self.seek(0)
        self.resume()

    def poll(self) -> bool:
        """Run the user's code again if it was saved, and take its records. Says whether anything changed.

        After a save the clock jumps to the end, unless it is running or paused in mid-search.
        """
        saved = [lane for lane in self.lanes if lane.source and lane.source.was_saved()]
        for lane in saved:
            if not self.is_running and self.steps in (0, self.length):
                self._steps, self._arcs = NEVER, None
            self.runner.start(lane, self.limit)
        return self.runner.poll(self.lanes) or bool(saved)

    # The clock

    def toggle(self) -> None:
        """Run or pause. After the end, run from the beginning."""
        self._steps = 0 if self.is_over else self.steps
        self.is_running = not self.is_running

    def seek(self, steps: int) -> None:
        """Pause at this time."""
        self._steps = max(0, min(steps, self.length))
        self.is_running = False
        self._arcs = None

    def seek_arc(self, arcs: int) -> None:
        """Pause within the present step, with this many of its arcs done."""
        self.seek(self.steps)
        if self.arc_count and arcs < self.arc_count:
            self._arcs = max(0, arcs)

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether the clock moved. It waits until every lane has something to show."""
        if not self.is_running or any(lane.record is None and self.runner.is_busy(lane) for lane in self.lanes):
            return False
        before = self.steps, self.arcs
        if self._arcs is None:
            self._take_steps(seconds)
        else:
            self._arcs += seconds * max(_ARCS_A_SECOND, self.arc_count / _MAX_ARC_SECONDS)
            if self._arcs >= self.arc_count + 1:
                self._arcs = None
        self.is_running = not self.is_over
        return (self.steps, self.arcs) != before or not self.is_running

    def _take_steps(self, seconds: float) -> None:
        """Arcs are shown one by one before the first guess, and at the slowest speed in every step."""
        self.pace.fit(self.length, _MAX_RUN_SECONDS)
        before = self.steps
        target = min(before + self.pace.steps_in(seconds), self.length)
        if target > before and (before == 0 or self.pace.rate == _RATES[0]):
            self._steps = before + 1
            if self.arc_count:
                self._arcs = 0
                return
        self._steps = target
