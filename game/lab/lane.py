"""One search in the Lab: its algorithm and heuristic, and its recorded steps."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from hintwise.game.lab.own_files import WatchedSource
from hintwise.game.tasks.task import Failure
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.checking import HeuristicCheck
from hintwise.solvers.search.diagnosis.diagnose import Diagnosis
from hintwise.solvers.search.own_code import OwnCode, OwnParts
from hintwise.solvers.search.recording.record import Frame, Record


@dataclass(eq=False)
class Lane:
    """A built-in algorithm or the user's own, with its heuristic if it takes one."""

    algorithm: Algorithm | OwnCode
    heuristic: str | OwnCode | None = None
    record: Record | None = None  # None until the first is made
    failure: Failure | None = None  # why there is no record
    is_preview: bool = False  # the record is of a short first run, and the full one is under way
    source: WatchedSource | None = None  # of the user's code, as it was last run
    verdict: HeuristicCheck[Hashable] | None = None  # on the heuristic
    kind: str = ""  # what the user's search is checked as, such as "bfs"
    diagnosis: Diagnosis | None = None
    step: int = 0  # of the diagnosis, that is shown
    _frame: Frame | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        if self.heuristic is None and isinstance(self.algorithm, Algorithm) and self.algorithm.heuristics:
            self.heuristic = self.algorithm.heuristics[0]

    @property
    def code(self) -> OwnCode | None:
        """The user's function that it runs, as the search or as the heuristic."""
        return next((each for each in (self.algorithm, self.heuristic) if isinstance(each, OwnCode)), None)

    @property
    def own_search(self) -> OwnCode | None:
        """The user's function, if it is a whole search."""
        is_whole = isinstance(self.algorithm, OwnCode) and not isinstance(self.algorithm, OwnParts)
        return self.code if is_whole else None

    @property
    def algorithm_title(self) -> str:
        """What the algorithm is called."""
        return self.algorithm.title if isinstance(self.algorithm, Algorithm) else str(self.algorithm)

    @property
    def title(self) -> str:
        """The algorithm and its heuristic."""
        return f"{self.algorithm_title}, {self.heuristic}" if self.heuristic else self.algorithm_title

    @property
    def error(self) -> str:
        """Why the user's code gave no answer, or why there is no record. Empty if all is well so far."""
        if self.failure:
            return self.failure.message
        if self.code and self.record is not None and not self.is_preview and self.record.solution.status == "unknown":
            return self.record.solution.reason
        return ""

    def frame(self, steps: int, arcs: int | None = None) -> Frame | None:
        """The search after this many steps. The last frame is cached, with what it has computed."""
        if self.record is None:
            return None
        wanted = Frame(self.record, steps, arcs) if steps <= len(self.record) else self.record.frame(steps)
        if self._frame != wanted:
            self._frame = wanted
        return self._frame
