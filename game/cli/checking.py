"""The `check` command: is a heuristic admissible and consistent, and is a search's answer legal and cheapest?"""

from collections.abc import Hashable, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from itertools import product
from typing import Annotated

import msgspec
import typer

from hintwise.game.cli import reports
from hintwise.game.cli.arguments import (
    NO_FLAGS,
    AsJson,
    LevelFlags,
    LevelName,
    NodeLimit,
    OptionalTimeLimit,
    as_bad_input,
    open_levels,
)
from hintwise.game.cli.searcher import Searcher, checked_choices, choice_of
from hintwise.game.cli.terminal import EXIT_STATUS, print_json, print_paragraph, print_table, print_text, progress_bars
from hintwise.game.tasks import own_jobs
from hintwise.game.tasks.own_jobs import Choice
from hintwise.game.tasks.sandbox import Sandbox
from hintwise.game.tasks.task import Task
from hintwise.levels import LevelError
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Solution, figure
from hintwise.solvers.budget import DEFAULT_SECONDS, Budget
from hintwise.solvers.search.checking import (
    AnswerCheck,
    Counterexample,
    HeuristicCheck,
    check_answer,
    check_heuristic,
    textbook_answers,
)
from hintwise.solvers.search.own_code import OwnCode

_FAULT_FOUND = 1
_NOT_NAMED = (None,)
_HEURISTIC_SECONDS = 60.0  # a proof looks at every position, which takes longer than one search
_TEXTBOOK_SECONDS = 2.0


def check(
    name: LevelName,
    algorithm: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Check this search: FILE.py:NAME, or a built-in one. May be repeated."),
    ] = None,
    heuristic: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Check this heuristic, and lend it to each search. May be repeated."),
    ] = None,
    time_limit: OptionalTimeLimit = None,
    node_limit: NodeLimit = None,
    flags: LevelFlags = NO_FLAGS,
    as_json: AsJson = False,
) -> None:
    """Test a heuristic against true costs, a search's answer against the best, or both."""
    if not algorithm and not heuristic:
        raise LevelError("check needs --heuristic or --algorithm, such as --heuristic FILE.py:NAME")
    levels = open_levels(name, flags)
    searches = [choice_of(text) for text in sorted(set(algorithm or ()))]
    estimates = [choice_of(text) for text in sorted(set(heuristic or ()))]
    _check_choices(levels, algorithm or (), heuristic or ())
    pairs = list(product(searches or _NOT_NAMED, estimates or _NOT_NAMED))
    several = len(searches) + len(estimates) > 1
    status = 0
    with progress_bars() as progress:
        for_search = Budget(seconds=time_limit or DEFAULT_SECONDS, nodes=node_limit, progress=progress)
        for_heuristic = replace(for_search, seconds=time_limit or _HEURISTIC_SECONDS)
        with Searcher(for_search) as searcher:
            for level in levels:
                examiner = _Examiner(level, searcher, for_search, for_heuristic)
                statuses = [examiner.report(*pair, is_one_of_several=several, as_json=as_json) for pair in pairs]
                status = max(status, _FAULT_FOUND if _FAULT_FOUND in statuses else max(statuses))
    raise typer.Exit(status)


def _check_choices(levels: list[AnyLevel], algorithms: Sequence[str], heuristics: Sequence[str]) -> None:
    """Refuse a name that does not suit every level, before any work."""
    for algorithm, heuristic in product(algorithms, heuristics or _NOT_NAMED):
        checked_choices(levels, algorithm, heuristic)
    if not algorithms:
        for level, estimate in product(levels, map(choice_of, heuristics)):
            if isinstance(estimate, str):
                with as_bad_input():
                    level.rules.searches.choose_estimate(estimate)


class _Examiner:
    """Checks searches and heuristics on one level. What several of them need is worked out once."""

    def __init__(self, level: AnyLevel, searcher: Searcher, for_search: Budget, for_heuristic: Budget) -> None:
        self._level = level
        self._searcher = searcher
        self._for_search = for_search
        self._for_heuristic = for_heuristic
        self._verdicts: dict[Choice, HeuristicCheck[Hashable]] = {}

    def report(
        self, algorithm: Choice | None, heuristic: Choice | None, *, is_one_of_several: bool, as_json: bool
    ) -> int:
        """Print the verdict on a search, a heuristic or the two together, and give its exit status."""
        level = self._level
        keys: dict[str, object] = {"title": level.title}
        reasons, verdicts = [], []
        if not as_json:
            print_text(reports.heading(level))
        if algorithm is not None:
            answer = self._searcher.solve(level, algorithm, heuristic)
            on_answer = check_answer(answer, self._best)
            keys |= _answer_keys(answer, on_answer, self._textbook)
            reasons.append(on_answer.reason)
            verdicts += [on_answer.legal, on_answer.cheapest]
            if not as_json:
                _print_answer(answer, on_answer, self._textbook)
        if heuristic is not None and _takes_estimate(level, algorithm):
            on_estimate = self._verdict_on(heuristic)
            keys |= _estimate_keys(heuristic, on_estimate)
            reasons.append(on_estimate.reason if algorithm is None else f"The heuristic: {on_estimate.reason}")
            verdicts += [on_estimate.admissible, on_estimate.consistent]
            if not as_json:
                if is_one_of_several:
                    print_text(f"\nHeuristic {heuristic}")
                _print_estimate(level, on_estimate)
        if as_json:
            print_json(reports.json_line(keys | {"reason": " ".join(reasons)}))
        elif is_one_of_several:
            print_text()
        return _status(*verdicts)

    @cached_property
    def _best(self) -> Solution[Hashable]:
        # The limits are for the search under test: a low one must not cost the judge its proof.
        seconds = max(self._for_search.seconds or 0, DEFAULT_SECONDS)
        return self._level.solve(budget=replace(self._for_search, seconds=seconds, nodes=None))

    @cached_property
    def _textbook(self) -> list[Solution[Hashable]]:
        budget = replace(self._for_search, seconds=_TEXTBOOK_SECONDS)
        return textbook_answers(self._level.rules, self._level.moves, budget)

    def _verdict_on(self, heuristic: Choice) -> HeuristicCheck[Hashable]:
        if heuristic not in self._verdicts:
            self._verdicts[heuristic] = _check_estimate(self._level, heuristic, self._for_heuristic)
        return self._verdicts[heuristic]


def _status(*verdicts: bool | None) -> int:
    if False in verdicts:
        return _FAULT_FOUND
    return EXIT_STATUS["unknown"] if None in verdicts else 0


def _in_words(verdict: bool | None) -> str:
    if verdict is None:
        return "not decided"
    return "yes" if verdict else "no"


# A heuristic


def _takes_estimate(level: AnyLevel, algorithm: Choice | None) -> bool:
    """Whether a search's heuristic estimates the cost. Warnsdorff's only breaks ties, so it cannot be too high."""
    if not isinstance(algorithm, str):
        return True
    _, usual = level.rules.searches.choose(algorithm, None)
    try:
        level.rules.searches.choose_estimate(str(usual))
    except ValueError:
        return False
    return True


def _check_estimate(level: AnyLevel, heuristic: Choice, budget: Budget) -> HeuristicCheck[Hashable]:
    if not isinstance(heuristic, OwnCode):
        return check_heuristic(level.rules, level.moves, heuristic, budget)
    task = Task(own_jobs.check, level, level.moves, heuristic, Budget(seconds=budget.seconds, nodes=budget.nodes))
    with Sandbox[HeuristicCheck[Hashable]]() as sandbox:
        return own_jobs.as_verdict(sandbox.run(task, budget.seconds, budget.progress))


def _estimate_keys(heuristic: Choice, verdict: HeuristicCheck[Hashable]) -> dict[str, object]:
    example = None
    if verdict.counterexample:
        example = msgspec.to_builtins(verdict.counterexample, order="deterministic")  # a set becomes a sorted list
        if verdict.counterexample.next is None:
            del example["next"], example["next_estimate"]
    verdicts = {"admissible": verdict.admissible, "consistent": verdict.consistent, "reason": verdict.reason}
    return {"heuristic": str(heuristic), **verdicts, "counterexample": example}


def _print_estimate(level: AnyLevel, verdict: HeuristicCheck[Hashable]) -> None:
    print_text(f"Admissible: {_in_words(verdict.admissible)}. Consistent: {_in_words(verdict.consistent)}.")
    print_paragraph(verdict.reason)
    if verdict.counterexample:
        _print_counterexample(level, verdict.counterexample)


def _print_counterexample(level: AnyLevel, example: Counterexample[Hashable]) -> None:
    print_text(f"\nIt says {figure(example.estimate)} here:\n{level.rules.text(example.position)}")
    if example.next is not None and example.next_estimate is not None:
        print_text(f"\nAnd {figure(example.next_estimate)} one move later:\n{level.rules.text(example.next)}")


# A search


def _answer_keys(
    answer: Solution[Hashable], verdict: AnswerCheck, textbook: Sequence[Solution[Hashable]]
) -> dict[str, object]:
    def figures(solution: Solution[Hashable]) -> dict[str, object]:
        return {key: getattr(solution, key) for key in ("algorithm", "status", "cost", "nodes")}

    beside = [figures(each) for each in textbook]
    return {**asdict(verdict), **figures(answer), "textbook": beside}


def _print_answer(answer: Solution[Hashable], verdict: AnswerCheck, textbook: Sequence[Solution[Hashable]]) -> None:
    print_text(f"Legal: {_in_words(verdict.legal)}. Cheapest: {_in_words(verdict.cheapest)}.")
    print_paragraph(verdict.reason)
    print_text()
    named = [(answer.algorithm, answer), *((f"textbook {each.algorithm}", each) for each in textbook)]
    rows = [(name, each.status, reports.cell(each.cost), figure(each.nodes)) for name, each in named]
    print_table(("Search", "Result", "Cost", "Nodes"), rows, numeric=("Cost", "Nodes"))
