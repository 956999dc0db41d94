"""The `check` command: is a heuristic admissible and consistent, and is a search's answer legal and cheapest?"""

from collections.abc import Hashable, Sequence
from dataclasses import asdict, replace
from typing import Annotated

import msgspec
import typer

from hintwise.game.cli import reports
from hintwise.game.cli.arguments import (
    NO_FLAGS,
    AsJson,
    HeuristicName,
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
from hintwise.game.tasks.task import Failure, Task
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
_HEURISTIC_SECONDS = 60.0  # a proof looks at every position, which takes longer than one search
_TEXTBOOK_SECONDS = 2.0


def check(
    name: LevelName,
    algorithm: Annotated[
        str | None, typer.Option(metavar="NAME", help="Check this search's answer: FILE.py:NAME, or a built-in one.")
    ] = None,
    heuristic: HeuristicName = None,
    time_limit: OptionalTimeLimit = None,
    node_limit: NodeLimit = None,
    flags: LevelFlags = NO_FLAGS,
    as_json: AsJson = False,
) -> None:
    """Test a heuristic against true costs, or a search's answer against the best."""
    levels = open_levels(name, flags)
    with progress_bars() as progress:
        if algorithm is not None:
            budget = Budget(seconds=time_limit or DEFAULT_SECONDS, nodes=node_limit, progress=progress)
            statuses = _check_answers(levels, *checked_choices(levels, algorithm, heuristic), budget, as_json=as_json)
        elif heuristic is not None:
            budget = Budget(seconds=time_limit or _HEURISTIC_SECONDS, nodes=node_limit, progress=progress)
            statuses = _check_estimates(levels, choice_of(heuristic), budget, as_json=as_json)
        else:
            raise LevelError("check needs --heuristic or --algorithm, such as --heuristic FILE.py:NAME")
    raise typer.Exit(max(statuses))


def _status(*verdicts: bool | None) -> int:
    if False in verdicts:
        return _FAULT_FOUND
    return EXIT_STATUS["unknown"] if None in verdicts else 0


def _in_words(verdict: bool | None) -> str:
    if verdict is None:
        return "not decided"
    return "yes" if verdict else "no"


# A heuristic


def _check_estimates(levels: Sequence[AnyLevel], heuristic: Choice, budget: Budget, *, as_json: bool) -> list[int]:
    """Print the verdict on each level, and give the exit status of each."""
    if isinstance(heuristic, str):
        with as_bad_input():
            for level in levels:
                level.rules.searches.choose_estimate(heuristic)
    statuses = []
    for level in levels:
        if isinstance(heuristic, OwnCode):
            verdict = _check_own_estimate(level, heuristic, budget)
        else:
            verdict = check_heuristic(level.rules, level.moves, heuristic, budget)
        if as_json:
            print_json(_estimate_json(level, heuristic, verdict))
        else:
            _print_estimate(level, verdict)
        statuses.append(_status(verdict.admissible, verdict.consistent))
    return statuses


def _check_own_estimate(level: AnyLevel, heuristic: OwnCode, budget: Budget) -> HeuristicCheck[Hashable]:
    task = Task(own_jobs.check, level, level.moves, heuristic, Budget(seconds=budget.seconds, nodes=budget.nodes))
    with Sandbox[HeuristicCheck[Hashable]]() as sandbox:
        outcome = sandbox.run(task, budget.seconds, budget.progress)
    return HeuristicCheck(None, None, outcome.message) if isinstance(outcome, Failure) else outcome


def _estimate_json(level: AnyLevel, heuristic: Choice, verdict: HeuristicCheck[Hashable]) -> str:
    example = None
    if verdict.counterexample:
        example = msgspec.to_builtins(verdict.counterexample, order="deterministic")  # a set becomes a sorted list
        if verdict.counterexample.next is None:
            del example["next"], example["next_estimate"]
    verdicts = {"admissible": verdict.admissible, "consistent": verdict.consistent, "reason": verdict.reason}
    return reports.json_line({"title": level.title, "heuristic": str(heuristic), **verdicts, "counterexample": example})


def _print_estimate(level: AnyLevel, verdict: HeuristicCheck[Hashable]) -> None:
    print_text(reports.heading(level))
    print_text(f"Admissible: {_in_words(verdict.admissible)}. Consistent: {_in_words(verdict.consistent)}.")
    print_paragraph(verdict.reason)
    if verdict.counterexample:
        _print_counterexample(level, verdict.counterexample)


def _print_counterexample(level: AnyLevel, example: Counterexample[Hashable]) -> None:
    print_text(f"\nIt says {figure(example.estimate)} here:\n{level.rules.text(example.position)}")
    if example.next is not None and example.next_estimate is not None:
        print_text(f"\nAnd {figure(example.next_estimate)} one move later:\n{level.rules.text(example.next)}")


# A search


def _check_answers(
    levels: Sequence[AnyLevel], algorithm: Choice, heuristic: Choice | None, budget: Budget, *, as_json: bool
) -> list[int]:
    """Print the verdict on each level, and give the exit status of each."""
    statuses = []
    # The limits are for the search under test: a low one must not cost the judge its proof.
    for_judge = replace(budget, seconds=max(budget.seconds or 0, DEFAULT_SECONDS), nodes=None)
    for_textbook = replace(budget, seconds=_TEXTBOOK_SECONDS)
    with Searcher(budget) as searcher:
        for level in levels:
            answer = searcher.solve(level, algorithm, heuristic)
            verdict = check_answer(answer, best=level.solve(budget=for_judge))
            textbook = textbook_answers(level.rules, level.moves, for_textbook)
            if as_json:
                print_json(_answer_json(level, answer, verdict, textbook))
            else:
                _print_answer(level, answer, verdict, textbook)
            statuses.append(_status(verdict.legal, verdict.cheapest))
    return statuses


def _answer_json(
    level: AnyLevel, answer: Solution[Hashable], verdict: AnswerCheck, textbook: Sequence[Solution[Hashable]]
) -> str:
    def figures(solution: Solution[Hashable]) -> dict[str, object]:
        return {key: getattr(solution, key) for key in ("algorithm", "status", "cost", "nodes")}

    beside = [figures(each) for each in textbook]
    return reports.json_line({"title": level.title, **asdict(verdict), **figures(answer), "textbook": beside})


def _print_answer(
    level: AnyLevel, answer: Solution[Hashable], verdict: AnswerCheck, textbook: Sequence[Solution[Hashable]]
) -> None:
    print_text(reports.heading(level))
    print_text(f"Legal: {_in_words(verdict.legal)}. Cheapest: {_in_words(verdict.cheapest)}.")
    print_paragraph(verdict.reason)
    print_text()
    named = [(answer.algorithm, answer), *((f"textbook {each.algorithm}", each) for each in textbook)]
    rows = [(name, each.status, reports.cell(each.cost), figure(each.nodes)) for name, each in named]
    print_table(("Search", "Result", "Cost", "Nodes"), rows, numeric=("Cost", "Nodes"))
