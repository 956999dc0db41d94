"""What `check` finds out about each search and heuristic."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from multiprocessing.pool import ThreadPool

from hintwise.game.cli.pool import cores
from hintwise.game.cli.searcher import Searcher
from hintwise.game.cli.terminal import EXIT_STATUS
from hintwise.game.tasks import own_jobs
from hintwise.game.tasks.own_jobs import Choice
from hintwise.game.tasks.sandbox import Sandbox
from hintwise.game.tasks.task import Answer, Failure, Task
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Solution
from hintwise.solvers.budget import DEFAULT_SECONDS, Budget
from hintwise.solvers.rules import has_equal_prices
from hintwise.solvers.search.checking import (
    AnswerCheck,
    HeuristicCheck,
    check_answer,
    check_heuristic,
    textbook_answers,
)
from hintwise.solvers.search.diagnosis import diagnose
from hintwise.solvers.search.diagnosis.diagnose import Diagnosis
from hintwise.solvers.search.diagnosis.orders import CHEAPEST_KINDS
from hintwise.solvers.search.own_code import OwnCode, OwnParts

FAULT_FOUND = 1
_HEURISTIC_SECONDS = 60.0  # a proof looks at every position, which takes longer than one search
_BRIEF_SECONDS = 2.0  # for a search whose figures are only for interest: the textbook's, or one with a known fault

Pair = tuple[Choice | None, Choice | None]  # a search and a heuristic


class Judge:
    """What is known of one level. Whatever several checks need is worked out once."""

    def __init__(self, level: AnyLevel, limits: Budget) -> None:
        self.level = level
        self._limits = limits  # as the flags give them
        self._verdicts: dict[Choice, HeuristicCheck[Hashable]] = {}

    @cached_property
    def best(self) -> Solution[Hashable]:
        """Our own answer. A low limit on the search under test must not cost it its proof."""
        seconds = max(self._limits.seconds or 0, DEFAULT_SECONDS)
        return self.level.solve(budget=replace(self._limits, seconds=seconds, nodes=None))

    @cached_property
    def textbook(self) -> list[Solution[Hashable]]:
        """The answers to show beside a search's."""
        return textbook_answers(self.level.rules, self.level.moves, replace(self._limits, seconds=_BRIEF_SECONDS))

    def on_answer(self, search: Choice | None, answer: Solution[Hashable]) -> AnswerCheck:
        """Whether an answer is legal and cheapest, and whether the user's inference keeps a fill possible."""
        verdict = check_answer(answer, self.best)
        if not isinstance(search, OwnParts) or "infer" not in dict(search.parts) or self.best.status != "solved":
            return verdict
        limit = Budget(seconds=self._limits.seconds or DEFAULT_SECONDS)
        how = self._run(Task(own_jobs.inference, self.level, self.level.moves, self.best.moves, search, limit), limit)
        return replace(verdict, reason=how, fault="prunes-a-fill") if how and isinstance(how, str) else verdict

    def on_estimate(self, search: Choice | None, heuristic: Choice | None) -> HeuristicCheck[Hashable] | None:
        """Whether a heuristic is admissible and consistent. Warnsdorff's only breaks ties, and is not judged."""
        level, searches, limits = self.level, self.level.rules.searches, self._limits
        breaks_ties = isinstance(search, str) and searches.choose(search)[1] not in searches.estimate_names()
        if heuristic is None or breaks_ties:
            return None
        limit = Budget(seconds=limits.seconds or _HEURISTIC_SECONDS, nodes=limits.nodes)
        if heuristic in self._verdicts:
            return self._verdicts[heuristic]
        if isinstance(heuristic, str):
            outcome: HeuristicCheck[Hashable] | Failure
            outcome = check_heuristic(level.rules, level.moves, heuristic, replace(limits, seconds=limit.seconds))
        else:
            outcome = self._run(Task(own_jobs.check, level, level.moves, heuristic, limit), limit)
        self._verdicts[heuristic] = own_jobs.as_verdict(outcome)
        return self._verdicts[heuristic]

    def _run(self, task: Task[Answer], limit: Budget) -> Answer | Failure:
        with Sandbox[Answer]() as sandbox:
            return sandbox.run(task, limit.seconds, self._limits.progress)

    def promises_cheapest(self, kind: str | None) -> bool:
        """Whether a search of this kind, or of no stated kind, must find a cheapest way here."""
        rules = self.level.rules
        if kind == "bfs":
            return has_equal_prices(rules) or rules.problem().equal_prices
        return kind is None or kind in CHEAPEST_KINDS


@dataclass
class Report:
    """The findings on a search, a heuristic or the two together: on small graphs, on one level, or both."""

    search: Choice | None
    heuristic: Choice | None
    kind: str | None
    diagnosis: Diagnosis | None
    judge: Judge | None = None
    answer: Solution[Hashable] | None = None

    @cached_property
    def on_answer(self) -> AnswerCheck | None:
        """The verdict on the search's answer to the level."""
        return self.judge.on_answer(self.search, self.answer) if self.judge and self.answer else None

    @cached_property
    def on_estimate(self) -> HeuristicCheck[Hashable] | None:
        """The verdict on the heuristic."""
        return self.judge.on_estimate(self.search, self.heuristic) if self.judge else None

    @property
    def textbook(self) -> list[Solution[Hashable]]:
        """The textbook's answers. They count other nodes than a search with parts does."""
        return self.judge.textbook if self.judge and not isinstance(self.search, OwnParts) else []

    @property
    def fault(self) -> str | None:
        """The first thing that is wrong, in a word."""
        if self.diagnosis and self.diagnosis.fault:
            return self.diagnosis.fault
        fault = self.on_answer.fault if self.on_answer else None
        if fault and not (self.diagnosis and fault == "time-limit"):  # it ends on small graphs, so the level is large
            return fault
        return self.on_estimate.fault if self.on_estimate else None

    @property
    def status(self) -> int:
        """The exit status. Without a kind, code that fails has only left the level undecided."""
        verdicts: list[bool | None] = [None] if self.diagnosis and not self.diagnosis.is_decided else []
        if self.judge and self.on_answer:
            verdicts.append(self.on_answer.legal)
            if self.judge.promises_cheapest(self.kind):
                verdicts.append(self.on_answer.cheapest)
        if self.on_estimate:
            verdicts += [self.on_estimate.admissible, self.on_estimate.consistent]
        if False in verdicts or (self.fault and (self.kind or self.fault not in ("error", "time-limit"))):
            return FAULT_FOUND
        return EXIT_STATUS["unknown"] if None in verdicts else 0


def examine(pairs: Sequence[Pair], levels: Sequence[AnyLevel], kind: str | None, limits: Budget) -> Iterator[Report]:
    """A report on each pair and level, in that order. Several of the user's searches run side by side."""
    judges = [Judge(level, limits) for level in levels]

    def run(pair: Pair) -> Iterable[Report]:
        search, heuristic = pair
        with Searcher(replace(limits, seconds=limits.seconds or DEFAULT_SECONDS)) as searcher:
            diagnosis = None
            if kind and isinstance(search, OwnCode):
                limit = Budget(seconds=limits.seconds or diagnose.SECONDS)
                task = Task(own_jobs.diagnosis, None, search, kind, limit)
                diagnosis = own_jobs.as_diagnosis(searcher.run(task, limit, search, heuristic))
                if diagnosis.fault:
                    searcher.limit = replace(searcher.limit, seconds=limits.seconds or _BRIEF_SECONDS)
            if not judges:
                yield Report(search, heuristic, kind, diagnosis)
            for judge in judges:
                answer = searcher.solve(judge.level, search, heuristic) if search else None
                yield Report(search, heuristic, kind, diagnosis, judge, answer)

    if len(pairs) == 1 or not all(isinstance(search, OwnCode) for search, _ in pairs):
        for pair in pairs:
            yield from run(pair)
        return
    with ThreadPool(cores()) as pool:  # each thread only waits for its sandbox
        for reports in pool.imap(lambda pair: list(run(pair)), pairs):
            yield from reports
