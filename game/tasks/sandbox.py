"""A process for the user's own code, so that an endless loop, a crash or a memory hog costs only that run.

It guards against mistakes, not malice: the code can do all that the user can. The jobs are in `own_jobs.py`.
"""

import math
import time
from typing import Generic, Self

from hintwise.game.tasks.process import Answered, BuildProgress, Ended, FileRead, Lost, WorkerProcess
from hintwise.game.tasks.process_tree import descendants, holds_more_than
from hintwise.game.tasks.reads import FILES_READ
from hintwise.game.tasks.task import Answer, Failure, Task
from hintwise.solvers.preparation import Progress, silent

MAX_BYTES = 2 * 2**30
GRACE_SECONDS = 4.0  # on top of a task's time limit: to start Python, and to load kernels and tables
_SECONDS_BETWEEN_POLLS = 0.002
_SECONDS_BETWEEN_MEMORY_CHECKS = 0.1  # each lists all of the system's processes


class Sandbox(Generic[Answer]):
    """Runs one task at a time, and kills it if it overruns its time or memory. The processes that it starts count too.

    The process starts at once, and runs any `warm_up` task with no time limit. So a sandbox that is made ahead of need
    answers sooner. Close it when it is no longer wanted.
    """

    def __init__(self, warm_up: Task[object] | None = None) -> None:
        self._process: WorkerProcess | None = WorkerProcess(reports_reads=True)
        self._seconds = self._deadline = self._next_memory_check = math.inf
        self._answer: Answer | None = None
        self._killed_for: Failure | None = None
        self._is_warming_up = warm_up is not None
        if warm_up:
            self._process.start(warm_up)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self, task: Task[Answer], seconds: float | None) -> None:
        """Begin a task that means to stop within `seconds`. The last one must have ended, but for a warm-up."""
        if self._process is None:
            self._process = WorkerProcess(reports_reads=True)
        self._seconds = math.inf if seconds is None else seconds
        self._answer = self._killed_for = None
        self._restart_clock()
        self._next_memory_check = time.perf_counter() + _SECONDS_BETWEEN_MEMORY_CHECKS
        self._process.start(task)

    def poll(self, progress: Progress = silent) -> Answer | Failure | None:
        """Once the task has ended, its last answer or why there is none. Until then None. It never waits."""
        while self._process and not self._process.inbox.empty():
            match self._process.inbox.get():
                case BuildProgress(label, fraction):
                    if label:  # a debugger's prompt has none
                        progress(label, fraction)
                    self._restart_clock()
                    if fraction < 1:
                        self._deadline = math.inf
                case FileRead(path):
                    FILES_READ.add(path)
                case Answered(answer):
                    self._answer = answer
                case Ended() if self._is_warming_up:
                    self._is_warming_up = False
                    self._answer = None
                    self._restart_clock()
                case Ended(failure) if not self._killed_for:
                    self._deadline = self._next_memory_check = math.inf
                    if descendants(self._process.pid):
                        self.close()  # nothing that a task has started may outlive it
                    return failure if failure else self._answer
                case Lost():
                    self.close()
                    return self._killed_for or Failure("The code ended its process, and gave no answer.")
        self._enforce_limits()
        return None

    def run(self, task: Task[Answer], seconds: float | None, progress: Progress = silent) -> Answer | Failure:
        """Start a task, and wait for its end."""
        self.start(task, seconds)
        while (outcome := self.poll(progress)) is None:
            time.sleep(_SECONDS_BETWEEN_POLLS)
        return outcome

    def close(self) -> None:
        """End the process, and any task in it. A later task starts another."""
        if self._process:
            self._process.close()
        self._process = None
        self._is_warming_up = False

    def _restart_clock(self) -> None:
        self._deadline = time.perf_counter() + self._seconds + GRACE_SECONDS

    def _enforce_limits(self) -> None:
        if self._process is None or self._killed_for:
            return
        now = time.perf_counter()
        if now > self._deadline and not self._is_warming_up:
            self._killed_for = Failure("The code ran out of time, and was stopped.")
        elif now > self._next_memory_check:
            self._next_memory_check = now + _SECONDS_BETWEEN_MEMORY_CHECKS
            if holds_more_than(self._process.pid, MAX_BYTES):
                self._killed_for = Failure(f"The code took over {MAX_BYTES // 2**20:,} MB of memory, and was stopped.")
        if self._killed_for:
            self._process.kill()
