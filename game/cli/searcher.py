"""Runs the searches that flags name: a built-in one in this process, and the user's own in a sandbox."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Self

from hintwise.game.cli.arguments import as_bad_input
from hintwise.game.tasks import own_jobs
from hintwise.game.tasks.own_jobs import Choice
from hintwise.game.tasks.sandbox import Sandbox
from hintwise.game.tasks.task import Failure, Task
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Solution
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.own_code import OwnCode, parse_choice
from hintwise.solvers.search.recording.record import Record, record_search

_MAX_SANDBOXES = 4


def choice_of(text: str) -> Choice:
    """What a flag's value names. The user's own code is called what they typed. Raises LevelError."""
    with as_bad_input():
        choice = parse_choice(text)
    return replace(choice, label=text) if isinstance(choice, OwnCode) else choice


def checked_choices(levels: list[AnyLevel], algorithm: str, heuristic: str | None) -> tuple[Choice, Choice | None]:
    """The algorithm and the heuristic that two flags name, once they suit every level. Raises LevelError."""
    search = choice_of(algorithm)
    estimate = None if heuristic is None else choice_of(heuristic)
    with as_bad_input():
        for level in levels:
            if isinstance(search, str):
                level.rules.searches.choose(search, estimate)
            elif isinstance(estimate, str):
                level.rules.searches.choose_estimate(estimate)
    return search, estimate


class Searcher:
    """Runs searches, each within the same budget. It is a context manager, which ends its sandboxes."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._limit = Budget(seconds=budget.seconds, nodes=budget.nodes)  # the part that can be sent to a process
        self._sandboxes: dict[tuple[Choice, Choice | None], Sandbox[Solution[Hashable]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for sandbox in self._sandboxes.values():
            sandbox.close()

    def solve(self, level: AnyLevel, algorithm: Choice, heuristic: Choice | None) -> Solution[Hashable]:
        """The answer from the position after the level's moves."""
        if isinstance(algorithm, str) and not isinstance(heuristic, OwnCode):
            return level.solve(algorithm=algorithm, heuristic=heuristic, budget=self._budget)
        task = Task(own_jobs.solve, level, level.moves, algorithm, heuristic, self._limit)
        outcome = self._sandbox_for(algorithm, heuristic).run(task, self._limit.seconds, self._budget.progress)
        return _unknown(outcome, algorithm, heuristic) if isinstance(outcome, Failure) else outcome

    def record(self, level: AnyLevel, algorithm: Choice, heuristic: Choice | None) -> Record:
        """The search from that position, step by step."""
        if isinstance(algorithm, str) and not isinstance(heuristic, OwnCode):
            return record_search(level.rules, level.moves, algorithm, heuristic, self._budget)
        task = Task(own_jobs.record, level, level.moves, algorithm, heuristic, self._limit)
        with Sandbox[Record]() as sandbox:
            outcome = sandbox.run(task, self._limit.seconds, self._budget.progress)
        return Record(_unknown(outcome, algorithm, heuristic)) if isinstance(outcome, Failure) else outcome

    def _sandbox_for(self, algorithm: Choice, heuristic: Choice | None) -> Sandbox[Solution[Hashable]]:
        """Each search has a process to itself, so that none meets what another has changed or left running."""
        pair = algorithm, heuristic
        if pair not in self._sandboxes:
            if len(self._sandboxes) == _MAX_SANDBOXES:
                _, newest = self._sandboxes.popitem()  # searches take turns, so this one is needed last
                newest.close()
            self._sandboxes[pair] = Sandbox()
        return self._sandboxes[pair]


def _unknown(failure: Failure, algorithm: Choice, heuristic: Choice | None) -> Solution[Hashable]:
    return own_jobs.named(Solution("unknown", reason=failure.message), algorithm, heuristic)
