"""Getting each lane its record: a built-in search's from the worker, and the user's own from a sandbox."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from hintwise.game.lab.lane import Lane
from hintwise.game.lab.own_files import WatchedSource
from hintwise.game.tasks import lab_jobs, own_jobs
from hintwise.game.tasks.sandbox_pool import SandboxPool
from hintwise.game.tasks.task import Failure, Task
from hintwise.game.tasks.worker import Worker
from hintwise.levels.level import AnyLevel
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.checking import HeuristicCheck
from hintwise.solvers.search.own_code import OwnCode
from hintwise.solvers.search.recording.record import Record

PREVIEW_SECONDS = 0.2  # the user's code first gets only this long, so that an edit shows at once
_CHECK_LIMIT = Budget(seconds=30)
_CHECK = "check"  # the channel of the one check


class LaneRunner:
    """Runs lanes from one position, and checks their heuristics."""

    def __init__(
        self, level: AnyLevel, moves: tuple[Hashable, ...], worker: Worker, textbook: lab_jobs.Functions
    ) -> None:
        self.textbook = textbook
        self.checked: Lane | None = None  # whose heuristic is checked, now and after each save
        self._level = level
        self._moves = moves
        self._worker = worker
        self._sandboxes = SandboxPool(Task(lab_jobs.warm_up, level))

    def start(self, lane: Lane, limit: Budget) -> None:
        """Record a lane, in place of any run of it that is under way."""
        lane.failure = None
        if lane.code:
            lane.source = WatchedSource(lane.code.path)
            lane.verdict = None
            self._run_own(lane, replace(limit, seconds=PREVIEW_SECONDS), then=limit)
            if lane is self.checked:
                self.check(lane)
        else:
            heuristic = None if lane.heuristic is None else str(lane.heuristic)
            task = Task(lab_jobs.record, self._level, self._moves, lane.algorithm.name, heuristic, limit, self.textbook)
            self._worker.submit(lane, task, partial(setattr, lane, "record"), partial(setattr, lane, "failure"))

    def stop(self, lane: Lane) -> None:
        """Stop all that is being done for a lane. The user's code is run afresh when the lane is next started."""
        if lane.code and self.is_busy(lane):
            lane.record = None
        self._worker.cancel(lane)
        self._sandboxes.cancel(lane)
        if lane is self.checked:
            self.check(None)

    def check(self, lane: Lane | None) -> None:
        """Test a lane's heuristic against true costs, unless that is done. None stops the checking."""
        self.checked = lane
        self._sandboxes.cancel(_CHECK)
        if lane and lane.heuristic and lane.verdict is None:
            task = Task(own_jobs.check, self._level, self._moves, lane.heuristic, _CHECK_LIMIT)
            self._sandboxes.submit(_CHECK, task, _CHECK_LIMIT.seconds, partial(_keep_verdict, lane))

    def is_busy(self, lane: Lane) -> bool:
        """Whether a lane is being recorded."""
        return self._worker.is_busy(lane) or self._sandboxes.is_busy(lane)

    @property
    def has_own_task(self) -> bool:
        """Whether a sandbox is at work."""
        return not self._sandboxes.is_idle

    def poll(self, lanes: Sequence[Lane]) -> bool:
        """Take what the sandboxes have finished, and keep one ready for each lane's next save. Says if any had news."""
        return self._sandboxes.poll(spares=sum(1 for lane in lanes if lane.code))

    def close(self) -> None:
        """End the sandboxes' processes."""
        self._sandboxes.close()

    def _run_own(self, lane: Lane, limit: Budget, then: Budget | None = None) -> None:
        """Run the user's code. If time runs out and there is a limit for `then`, run it again under that."""

        def keep(outcome: Record | Failure) -> None:
            if isinstance(outcome, Failure):
                lane.record, lane.failure, lane.is_preview = None, outcome, False
                return
            lane.record = outcome
            lane.is_preview = then is not None and _ran_out_of_time(outcome)
            if then and lane.is_preview:
                self._run_own(lane, then)

        algorithm: OwnCode | str = lane.algorithm.name if isinstance(lane.algorithm, Algorithm) else lane.algorithm
        source = lane.source.passages if lane.source else []
        task = Task(own_jobs.record, self._level, self._moves, algorithm, lane.heuristic, limit, source)
        self._sandboxes.submit(lane, task, limit.seconds, keep)


def _ran_out_of_time(record: Record) -> bool:
    """Whether a preview ended for lack of time, as far as can be told: the code may have caught that error."""
    solution = record.solution
    return solution.status == "unknown" and (solution.seconds >= PREVIEW_SECONDS or "out of time" in solution.reason)


def _keep_verdict(lane: Lane, outcome: HeuristicCheck[Hashable] | Failure) -> None:
    lane.verdict = HeuristicCheck(None, None, outcome.message) if isinstance(outcome, Failure) else outcome
