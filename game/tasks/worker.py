"""The queue of tasks that run away from the frame loop."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from time import perf_counter
from typing import Any

from hintwise.game.tasks.process import Answered, BuildProgress, Ended, Lost, Message, WorkerProcess
from hintwise.game.tasks.task import Answer, Failure, Task

_SECONDS_TO_STOP = 4.0  # for a cancelled task, before its process is killed


class _Priority(IntEnum):
    """A task interrupts one of a lower priority, which begins again afterwards."""

    LOW = 0
    USUAL = 1
    URGENT = 2


@dataclass(frozen=True)
class _Submission:
    """A queued task, with its callbacks."""

    channel: Hashable
    task: Task[object]
    on_answer: Callable[[Any], None]  # `submit` has checked that it takes the task's answers
    on_end: Callable[[Failure | None], None] | None
    priority: _Priority


class Worker:
    """Runs one task at a time. A channel holds one task, so a new question drops the answer to the old one.

    Every failure goes to `report`, whether or not the task's sender listens for its end.
    """

    def __init__(self, report: Callable[[Failure], None]) -> None:
        self.report = report
        self.progress: BuildProgress | None = None
        self._waiting: list[_Submission] = []
        self._running: _Submission | None = None
        self._cancelled_at: float | None = None  # while the process is still stopping a cancelled task
        self._process: WorkerProcess | None = None

    def submit(
        self,
        channel: Hashable,
        task: Task[Answer],
        on_answer: Callable[[Answer], None],
        on_end: Callable[[Failure | None], None] | None = None,
        *,
        urgent: bool = False,
    ) -> None:
        """Queue a task. `poll` calls back with each answer, and at the end with the failure or None.

        An urgent task goes first, and a task that it interrupts begins again afterwards.
        """
        self._queue(_Submission(channel, task, on_answer, on_end, _Priority.URGENT if urgent else _Priority.USUAL))

    def submit_for_spare_time(self, channel: Hashable, task: Task[Answer], on_answer: Callable[[Answer], None]) -> None:
        """Queue a task that nobody is waiting for. It gives way to every other."""
        self._queue(_Submission(channel, task, on_answer, None, _Priority.LOW))

    def open(self) -> WorkerProcess:
        """Start the process, if it is not running. That takes a moment, so it can be done ahead of the first task."""
        if self._process is None:
            self._process = WorkerProcess()
        return self._process

    def cancel(self, channel: Hashable) -> None:
        """Stop a channel's task. Its callbacks are not called again."""
        self._waiting = [submission for submission in self._waiting if submission.channel != channel]
        if self._process and self._running and self._running.channel == channel:
            self._running = None
            self._cancelled_at = perf_counter()
            self._process.cancel()

    def is_busy(self, channel: Hashable) -> bool:
        """Whether a channel's task is waiting or running."""
        if self._running and self._running.channel == channel:
            return True
        return any(submission.channel == channel for submission in self._waiting)

    @property
    def is_idle(self) -> bool:
        """Whether nothing is waiting or running, not even a cancelled task."""
        return self._is_free and not self._waiting

    def poll(self) -> bool:
        """Deliver what has arrived and start the next task. Says whether anything changed."""
        has_news = False
        while self._process and not self._process.inbox.empty():
            self._deliver(self._process.inbox.get())
            has_news = True
        if self._cancelled_at is not None and perf_counter() - self._cancelled_at > _SECONDS_TO_STOP:
            self.close()
        if self._waiting and self._is_free:
            self._running = self._waiting.pop(0)
            self.open().start(self._running.task)
        return has_news

    def close(self) -> None:
        """End the process. A later task starts another."""
        if self._process:
            self._process.close()
        self._process = None
        self._become_free()

    @property
    def _is_free(self) -> bool:
        return self._running is None and self._cancelled_at is None

    def _queue(self, submission: _Submission) -> None:
        self.cancel(submission.channel)
        running = self._running
        if running and running.priority < submission.priority:
            self.cancel(running.channel)
            self._waiting.insert(0, running)
        # Usual tasks take turns. Of the others, the latest is about what the player is doing now.
        place = len(self._waiting) if submission.priority is _Priority.USUAL else 0
        self._waiting.insert(place, submission)
        self._waiting.sort(key=lambda each: -each.priority)

    def _become_free(self) -> None:
        self._running = self._cancelled_at = self.progress = None

    def _deliver(self, message: Message) -> None:
        running = self._running
        match message:
            case BuildProgress():
                self.progress = message
            case Answered(answer) if running:
                running.on_answer(answer)
            case Ended(failure):
                self._become_free()
                self._announce_end(running, failure)
            case Lost(failure):
                self.close()
                self._announce_end(running, failure)

    def _announce_end(self, submission: _Submission | None, failure: Failure | None) -> None:
        if submission is None:
            return
        if failure:
            self.report(failure)
        if submission.on_end:
            submission.on_end(failure)
