"""Compiles the kernels and builds the tables in the background, while the pure Python solvers answer."""

from datetime import date

from hintwise.game.tasks import jobs
from hintwise.game.tasks.process import BuildProgress
from hintwise.game.tasks.task import Failure, Task
from hintwise.game.tasks.worker import Worker
from hintwise.levels.level import AnyLevel

_LOADING = "loading"  # the worker's channel
_TRIES = 3  # at one build, in case the system kills its process


class BackgroundBuilder:
    """Has the worker load a level's kernels and tables, after a second process has built any that are missing."""

    def __init__(self, worker: Worker) -> None:
        self.builds = 0  # grows each time that better answers become possible
        self._worker = worker
        self._builder = Worker(worker.report)

    @property
    def progress(self) -> BuildProgress | None:
        """What is being built, and how far it has come."""
        return self._builder.progress or self._worker.progress

    @property
    def is_idle(self) -> bool:
        """Whether nothing is being built."""
        return self._builder.is_idle

    def warm_up(self) -> None:
        """Get ready for any level while the player chooses one. `prepare` ends this."""
        self._worker.submit_for_spare_time(_LOADING, Task(jobs.warm_up, None), on_answer=lambda is_ready: None)

    def make_dailies(self) -> None:
        """Have the second process make the coming daily levels, so that no hint waits for one."""
        self._builder.submit_for_spare_time("dailies", Task(jobs.make_dailies, None, date.today()), lambda day: None)

    def prepare(self, level: AnyLevel) -> None:
        """Get ready for this level."""
        channel = "build", level.puzzle, level.size
        build = Task(jobs.prepare, level, build=True)

        def build_if_missing(is_ready: bool) -> None:
            if not is_ready and not self._builder.is_busy(channel):
                start_build(_TRIES)

        def start_build(tries: int) -> None:
            def retry_if_failed(failure: Failure | None) -> None:
                if failure and tries > 1:
                    start_build(tries - 1)

            self._builder.submit(channel, build, load, retry_if_failed)

        def load(_: bool) -> None:
            # The worker finds it all in the cache, or builds its own if no cache can be written.
            self._worker.submit(channel, build, count_build)

        def count_build(_: bool) -> None:
            self.builds += 1

        self._worker.submit_for_spare_time(_LOADING, Task(jobs.prepare, level, build=False), build_if_missing)

    def poll(self) -> bool:
        """Keep the building going. Says whether anything changed."""
        has_news = self._builder.poll()
        if self._builder.is_idle:
            self._builder.close()
        return has_news

    def close(self) -> None:
        """Stop building. What was finished stays in the cache."""
        self._builder.close()
