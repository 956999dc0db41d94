"""Runs and records each lane's search: a built-in one in the worker, and the user's own in a sandbox."""

import threading
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hintwise.game.lab.lane import Lane
from hintwise.game.lab.own_files import WatchedSource
from hintwise.game.tasks import jobs, own_jobs
from hintwise.game.tasks.sandbox import Sandbox
from hintwise.game.tasks.task import Answer, Failure, Task
from hintwise.game.tasks.worker import Worker
from hintwise.levels.level import AnyLevel
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.diagnosis import diagnose
from hintwise.solvers.search.own_code import OwnCode
from hintwise.solvers.search.recording.record import Record

PREVIEW_SECONDS = 0.2  # the user's code first gets only this long, so that an edit shows at once
_CHECK_LIMIT = Budget(seconds=30)


class LaneRunner:
    """Runs lanes from one position, and checks them. Each run of the user's code gets a new sandbox."""

    def __init__(self, level: AnyLevel, moves: tuple[Hashable, ...], worker: Worker, textbook: jobs.Functions) -> None:
        self.textbook = textbook
        self.worker = worker
        self.checked: Lane | None = None  # whose search or heuristic is checked, now and after each save
        self._level = level
        self._moves = moves
        self._spares: list[Sandbox[Any]] = []  # started ahead of need
        self._runs: dict[Lane, Sandbox[Record]] = {}
        self._full_limits: dict[Lane, Budget] = {}  # of the lanes whose run is a preview
        self._checker: Sandbox[Any] | None = None

    def start(self, lane: Lane, limit: Budget) -> None:
        """Record a lane, in place of any run of it that is under way."""
        lane.failure = None
        if lane.code:
            lane.source = WatchedSource(lane.code.path)
            lane.verdict = lane.diagnosis = None
            self._full_limits[lane] = limit
            self._run_own(lane, replace(limit, seconds=PREVIEW_SECONDS))
            if lane is self.checked:
                self.check(lane)
        else:
            heuristic = None if lane.heuristic is None else str(lane.heuristic)
            task = Task(jobs.record, self._level, self._moves, lane.algorithm.name, heuristic, limit, self.textbook)
            self.worker.submit(lane, task, partial(setattr, lane, "record"), partial(setattr, lane, "failure"))

    def stop(self, lane: Lane) -> None:
        """Stop all that is being done for a lane. The user's code is run afresh when the lane is next started."""
        self.worker.cancel(lane)
        if lane in self._runs:
            lane.record = None
            _discard(self._runs.pop(lane))
            self._full_limits.pop(lane, None)
        if lane is self.checked:
            self.check(None)

    def check(self, lane: Lane | None) -> None:
        """Diagnose the user's search, or test a lane's heuristic, unless that is done. None stops the checking."""
        self.checked = lane
        _discard(self._checker)
        self._checker = None
        if lane and lane.own_search and lane.diagnosis is None:
            limit = Budget(seconds=diagnose.SECONDS)
            diagnosis = Task(own_jobs.diagnosis, None, lane.own_search, lane.kind, limit)
            self._checker = self._start_sandbox(diagnosis, limit)
        elif lane and lane.heuristic and lane.verdict is None:
            task = Task(own_jobs.check, self._level, self._moves, lane.heuristic, _CHECK_LIMIT)
            self._checker = self._start_sandbox(task, _CHECK_LIMIT)

    def is_busy(self, lane: Lane) -> bool:
        """Whether a lane is being recorded."""
        return self.worker.is_busy(lane) or lane in self._runs

    @property
    def has_own_task(self) -> bool:
        """Whether a sandbox is at work."""
        return bool(self._runs or self._checker)

    def poll(self, lanes: Sequence[Lane]) -> bool:
        """Take what the sandboxes have finished, and say if there was any. Each lane's next save gets a spare one."""
        has_news = False
        for lane, sandbox in list(self._runs.items()):
            if (record := sandbox.poll()) is not None:
                self._keep_record(lane, record)
                has_news = True
        if self.checked and self._checker and (verdict := self._checker.poll()):
            if self.checked.own_search:
                self.checked.diagnosis = own_jobs.as_diagnosis(verdict)
                self.checked.step = self.checked.diagnosis.parting
            else:
                self.checked.verdict = own_jobs.as_verdict(verdict)
            self.check(self.checked)  # which ends the sandbox
            has_news = True
        if len(self._spares) < sum(1 for lane in lanes if lane.code):
            self._spares.append(self._new_sandbox())
        return has_news

    def close(self) -> None:
        """End the spare sandboxes. `stop` ends the others."""
        while self._spares:
            _discard(self._spares.pop())

    def _run_own(self, lane: Lane, limit: Budget) -> None:
        algorithm: OwnCode | str = lane.algorithm.name if isinstance(lane.algorithm, Algorithm) else lane.algorithm
        source = lane.source.passages if lane.source else []
        task = Task(own_jobs.record, self._level, self._moves, algorithm, lane.heuristic, limit, source)
        _discard(self._runs.get(lane))
        self._runs[lane] = self._start_sandbox(task, limit)

    def _keep_record(self, lane: Lane, outcome: Record | Failure) -> None:
        """Give a lane the outcome of its run. A preview that ran out of time is followed by the full run."""
        _discard(self._runs.pop(lane))
        full_limit = self._full_limits.pop(lane, None)
        lane.is_preview = False
        if isinstance(outcome, Failure):
            lane.record, lane.failure = None, outcome
            return
        lane.record = outcome
        if full_limit and _ran_out_of_time(outcome):
            lane.is_preview = True
            self._run_own(lane, full_limit)

    def _new_sandbox(self) -> Sandbox[Any]:
        return Sandbox(warm_up=Task(own_jobs.warm_up, self._level))

    def _start_sandbox(self, task: Task[Answer], limit: Budget) -> Sandbox[Answer]:
        sandbox = self._spares.pop(0) if self._spares else self._new_sandbox()
        sandbox.start(task, limit.seconds)
        return sandbox


def _discard(sandbox: Sandbox[Any] | None) -> None:
    """Close a sandbox on a thread, since a process that holds much memory is slow to end."""
    if sandbox:
        threading.Thread(target=sandbox.close).start()


def _ran_out_of_time(record: Record) -> bool:
    """Whether a preview ended for lack of time, as far as can be told: the code may have caught that error."""
    solution = record.solution
    return solution.status == "unknown" and (solution.seconds >= PREVIEW_SECONDS or "out of time" in solution.reason)
