"""Runs the searches that flags name: a built-in one in this process, and the user's own in a sandbox."""

import glob
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from hintwise.game.cli.pool import share_out
from hintwise.game.cli.terminal import ProgressBars
from hintwise.game.tasks import own_jobs
from hintwise.game.tasks.own_jobs import Choice
from hintwise.game.tasks.sandbox import Sandbox
from hintwise.game.tasks.task import Answer, Failure, Task
from hintwise.levels.errors import LevelError, as_bad_input
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Solution
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.own_code import ROLES, OwnCode, OwnParts, Parts, parse_choice
from hintwise.solvers.search.recording.record import Record, record_search

_MAX_SANDBOXES = 4

Plan = tuple[AnyLevel, Sequence[tuple[Choice, Choice | None]]]  # a level, and each algorithm and heuristic to run on it


def choice_of(text: str) -> Choice:
    """What a flag's value names. The user's own code is called what they typed. Raises LevelError."""
    with as_bad_input():
        choice = parse_choice(text)
    return replace(choice, label=text) if isinstance(choice, OwnCode) else choice


def expanded(texts: Sequence[str]) -> list[str]:
    """A flag's values in order, with each pattern such as class/*/search.py:astar replaced by what it matches."""
    found = set()
    for text in texts:
        file, _, name = text.rpartition(":")
        if glob.escape(file) == file or Path(file).is_file():
            found.add(text)
            continue
        matches = glob.glob(str(Path(file).expanduser()), recursive=True)  # noqa: PTH207  (it may be absolute)
        if not matches:
            raise LevelError(f"{file}: no file matches")
        found.update(f"{match}:{name}" for match in matches if Path(match).is_file())
    return sorted(found)


def _with_parts(search: Choice, texts: Sequence[str | None]) -> Choice:
    """A search with the parts that --choose, --order and --infer name, if they name any."""
    parts = []
    for role, text in zip(ROLES, texts, strict=False):
        if text is not None:
            part = choice_of(text)
            if not isinstance(part, OwnCode) or isinstance(search, OwnCode):
                raise LevelError(f"--{role} takes FILE.py:NAME, and a search such as --algorithm backtracking")
            parts.append((role, part))
    label = f"{search} with {', '.join(filter(None, texts))}"
    return OwnParts(parts[0][1].path, str(search), label, tuple(parts)) if parts else search


def checked_choices(
    levels: list[AnyLevel], algorithm: str, heuristic: str | None, parts: Sequence[str | None] = ()
) -> tuple[Choice, Choice | None]:
    """The algorithm and the heuristic that the flags name, once they suit every level. Raises LevelError."""
    search = _with_parts(choice_of(algorithm), parts)
    estimate = None if heuristic is None else choice_of(heuristic)
    with as_bad_input():
        for level in levels:
            if isinstance(search, OwnParts):
                level.rules.searches.with_parts(Parts(search.name, {}))
                level.rules.searches.choose(search.name, estimate)
            elif isinstance(search, str):
                level.rules.searches.choose(search, estimate)
            elif isinstance(estimate, str):
                level.rules.searches.choose_estimate(estimate)
    return search, estimate


class Searcher:
    """Runs searches, each within the same budget. It is a context manager, which ends its sandboxes."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.limit = Budget(seconds=budget.seconds, nodes=budget.nodes)  # the part that can be sent to a process
        self._sandboxes: dict[tuple[Choice, Choice | None], Sandbox[Any]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for sandbox in self._sandboxes.values():
            sandbox.close()

    def solve(self, level: AnyLevel, algorithm: Choice, heuristic: Choice | None) -> Solution[Hashable]:
        """The answer from the position after the level's moves."""
        if isinstance(algorithm, str) and not isinstance(heuristic, OwnCode):
            return level.solve(algorithm=algorithm, heuristic=heuristic, budget=self._budget)
        task = Task(own_jobs.solve, level, level.moves, algorithm, heuristic, self.limit)
        outcome = self.run(task, self.limit, algorithm, heuristic)
        return _unknown(outcome, algorithm, heuristic) if isinstance(outcome, Failure) else outcome

    def record(self, level: AnyLevel, algorithm: Choice, heuristic: Choice | None) -> Record:
        """The search from that position, step by step."""
        if isinstance(algorithm, str) and not isinstance(heuristic, OwnCode):
            return record_search(level.rules, level.moves, algorithm, heuristic, self._budget)
        task = Task(own_jobs.record, level, level.moves, algorithm, heuristic, self.limit)
        outcome = self.run(task, self.limit, algorithm, heuristic)
        return Record(_unknown(outcome, algorithm, heuristic)) if isinstance(outcome, Failure) else outcome

    def run(self, task: Task[Answer], limit: Budget, algorithm: Choice, heuristic: Choice | None) -> Answer | Failure:
        """Run a task in the search's own sandbox, so that it meets nothing that another has changed or left running."""
        pair = algorithm, heuristic
        if pair not in self._sandboxes:
            if len(self._sandboxes) == _MAX_SANDBOXES:
                _, newest = self._sandboxes.popitem()  # searches take turns, so this one is needed last
                newest.close()
            self._sandboxes[pair] = Sandbox()
        sandbox: Sandbox[Answer] = self._sandboxes[pair]
        return sandbox.run(task, limit.seconds, self._budget.progress)


def solve_all(plans: Sequence[Plan], budget: Budget, bars: ProgressBars) -> Iterator[list[Solution[Hashable]]]:
    """Each plan's answers. The user's code meets the levels one after another, in its one sandbox."""
    if not any(isinstance(choice, OwnCode) for _, pairs in plans for pair in pairs for choice in pair):
        yield from share_out(_solve_plan, plans, budget, bars)
        return
    with Searcher(budget) as searcher:
        for level, pairs in bars.track(plans):
            yield [searcher.solve(level, *pair) for pair in pairs]


def _solve_plan(budget: Budget, plan: Plan) -> list[Solution[Hashable]]:
    level, pairs = plan
    return [Searcher(budget).solve(level, *pair) for pair in pairs]


def _unknown(failure: Failure, algorithm: Choice, heuristic: Choice | None) -> Solution[Hashable]:
    return own_jobs.named(Solution("unknown", reason=failure.message), algorithm, heuristic)
