"""The next hint, worked out while the player thinks, so that H can answer on the next frame."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Generic

from hintwise.game.tasks.jobs import USUAL_SECONDS
from hintwise.game.tasks.task import Task
from hintwise.game.tasks.worker import Worker
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Hint, Move
from hintwise.solvers.budget import Budget

_CHANNEL = "think ahead"
_PAUSE_SECONDS = 0.04  # a held key repeats sooner, and the hints for the positions that it passes are not wanted


class ThinkAhead(Generic[Move]):
    """Asks the solver, in its spare time, what H would ask. Nothing is shown or counted until H takes the answer."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._situation: object = None
        self._seconds_to_wait: float | None = None  # until the question is asked
        self._task: Task[Hint[Move]] | None = None
        self._hint: Hint[Move] | None = None

    @property
    def is_about_to_ask(self) -> bool:
        """Whether it is waiting to see if the player pauses."""
        return self._seconds_to_wait is not None

    def update(self, seconds: float, situation: object, question: Callable[[], Task[Hint[Move]]]) -> None:
        """Ask the question once the player has paused. `situation` is any value that changes when the question does."""
        if situation != self._situation:
            is_first = self._situation is None
            self.stop()
            self._situation = situation
            self._seconds_to_wait = 0 if is_first else _PAUSE_SECONDS
        elif self._seconds_to_wait is not None:
            self._seconds_to_wait -= seconds
        if self._seconds_to_wait is not None and self._seconds_to_wait <= 0:
            self._ask(question())

    def take(self, task: Task[Hint[Move]]) -> Hint[Move] | None:
        """The answer to this very task, if it is ready. Any work on it stops."""
        hint = self._hint if task == self._task else None
        self.stop()
        return hint

    def stop(self) -> None:
        """Stop the work, and forget its answer."""
        self._worker.cancel(_CHANNEL)
        self._situation = self._seconds_to_wait = self._task = self._hint = None

    def _ask(self, task: Task[Hint[Move]]) -> None:
        self._seconds_to_wait = None
        self._task = task
        self._worker.submit_for_spare_time(_CHANNEL, Task(_first_hint, task.level, task.job, task.args), self._keep)

    def _keep(self, hint: Hint[Move]) -> None:
        self._hint = hint


def _first_hint(
    level: AnyLevel | None, budget: Budget, job: Callable[..., Iterator[Hint[Move]]], args: tuple[object, ...]
) -> Iterator[Hint[Move]]:
    """A job's first hint, if it is found in the usual time. Nobody has asked for it yet, so no more is spent."""
    hint = next(job(level, replace(budget, seconds=USUAL_SECONDS), *args))
    if hint.status != "unknown":
        yield hint
