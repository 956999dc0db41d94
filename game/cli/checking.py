"""The `check` command: what is a search's mistake, is its answer cheapest, and is a heuristic admissible?"""

import os
from collections.abc import Hashable, Sequence
from dataclasses import asdict
from itertools import product
from typing import Annotated

import msgspec
import typer

from hintwise.game.cli import arguments, reports
from hintwise.game.cli.examiner import FAULT_FOUND, Pair, Report, examine
from hintwise.game.cli.searcher import checked_choices, choice_of, expanded
from hintwise.game.cli.terminal import print_json, print_paragraph, print_table, print_text, progress_bars
from hintwise.levels.errors import LevelError, as_bad_input
from hintwise.levels.level import AnyLevel
from hintwise.solvers.answers import Solution, figure
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.catalog import usual_name
from hintwise.solvers.search.checking import HeuristicCheck
from hintwise.solvers.search.diagnosis.diagnose import Diagnosis
from hintwise.solvers.search.diagnosis.orders import INFORMED_KINDS, KINDS
from hintwise.solvers.search.own_code import OwnCode, OwnParts

_CSV_KEYS = ("algorithm", "title", "fault", "reason", "legal", "cheapest", "cost", "best", "nodes")


def check(
    name: arguments.OptionalLevelName = None,
    algorithm: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Check this search: FILE.py:NAME, a pattern, or ours. May be repeated."),
    ] = None,
    kind: Annotated[
        str | None, typer.Option("--as", metavar="KIND", help=f"Name its mistake, as one of {', '.join(KINDS)}.")
    ] = None,
    heuristic: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Check this heuristic, and lend it to each search. May be repeated."),
    ] = None,
    choose: arguments.PartName = None,
    order: arguments.PartName = None,
    infer: arguments.PartName = None,
    time_limit: arguments.OptionalTimeLimit = None,
    node_limit: arguments.NodeLimit = None,
    flags: arguments.LevelFlags = arguments.NO_FLAGS,
    as_csv: arguments.AsCsv = False,
    as_json: arguments.AsJson = False,
) -> None:
    """Name a search's mistake, test its answer against the best, or test a heuristic against true costs."""
    arguments.check_one_format(as_csv=as_csv, as_json=as_json)
    if not algorithm and (not heuristic or kind or choose or order or infer):
        raise LevelError("check needs --algorithm, or --heuristic alone, such as --heuristic FILE.py:NAME")
    if name is None and (heuristic or kind is None):
        raise LevelError("check needs a LEVEL, unless it has only --algorithm and --as")
    levels = [] if name is None else arguments.open_levels(name, flags)
    pairs = _pairs(levels, expanded(algorithm or ()), expanded(heuristic or ()), (choose, order, infer))
    kind = None if kind is None else _checked_kind(kind, pairs)
    if len(pairs) > 1:
        os.environ["PYTHONBREAKPOINT"] = "0"  # one that was left in a submission would hold up the class
    columns = (*_CSV_KEYS, "heuristic") if heuristic else _CSV_KEYS
    statuses, rows = [], []
    with progress_bars() as progress:
        for report in examine(pairs, levels, kind, Budget(seconds=time_limit, nodes=node_limit, progress=progress)):
            statuses.append(report.status)
            if as_csv:
                rows.append(_keys(report))
            elif as_json:
                beside = {"textbook": list(map(_figures, report.textbook))} if report.answer else {}
                print_json(reports.json_line(_keys(report) | beside))
            else:
                _print_report(report, is_one_of_several=len(pairs) > 1 or bool(algorithm and heuristic))
    if as_csv:
        reports.print_records(columns, rows)
    raise typer.Exit(FAULT_FOUND if FAULT_FOUND in statuses else max(statuses))


def _pairs(
    levels: list[AnyLevel], searches: list[str], heuristics: list[str], parts: Sequence[str | None]
) -> list[Pair]:
    """Each search with each heuristic. A name that does not suit every level is refused before any work."""
    if searches:
        lent: Sequence[str | None] = heuristics if heuristics else (None,)
        return [checked_choices(levels, *texts, parts) for texts in product(searches, lent)]
    estimates = list(map(choice_of, heuristics))
    for level, estimate in product(levels, estimates):
        if isinstance(estimate, str):
            with as_bad_input():
                level.rules.searches.choose_estimate(estimate)
    return [(None, estimate) for estimate in estimates]


def _checked_kind(kind: str, pairs: list[Pair]) -> str:
    if usual_name(kind) not in KINDS:
        raise LevelError(f"--as {kind}: choose from {', '.join(KINDS)}")
    if not all(isinstance(search, OwnCode) and not isinstance(search, OwnParts) for search, _ in pairs):
        raise LevelError("--as is for a search of your own: --algorithm FILE.py:NAME")
    return usual_name(kind)


# For programs


def _keys(report: Report) -> dict[str, object]:
    diagnosis, answer, on_estimate = report.diagnosis, report.answer, report.on_estimate
    keys: dict[str, object] = {"title": report.judge.level.title} if report.judge else {}
    reasons = []
    if diagnosis:
        keys |= {"algorithm": str(report.search), "graph": asdict(diagnosis.graph) if diagnosis.graph else None}
        reasons.append(diagnosis.reason)
    if report.judge and answer and report.on_answer:
        keys |= {**asdict(report.on_answer), **_figures(answer), "best": report.judge.best.cost}
        if not (diagnosis and diagnosis.fault):
            reasons.append(report.on_answer.reason)
    if diagnosis and not report.fault:  # `legal` tells a pass from a search that could not be judged
        if diagnosis.is_decided:
            keys.setdefault("legal", True)
        else:
            keys |= {"legal": None, "cheapest": None}
    if on_estimate:
        example = msgspec.to_builtins(on_estimate.counterexample, order="deterministic")  # a set becomes a sorted list
        if example and example["next"] is None:
            del example["next"], example["next_estimate"]
        verdicts = {"admissible": on_estimate.admissible, "consistent": on_estimate.consistent}
        keys |= {"heuristic": str(report.heuristic), **verdicts, "counterexample": example}
        reasons.append(f"The heuristic: {on_estimate.reason}" if report.search else on_estimate.reason)
    return keys | {"fault": report.fault, "reason": " ".join(reasons)}


def _figures(solution: Solution[Hashable]) -> dict[str, object]:
    return {key: getattr(solution, key) for key in ("algorithm", "status", "cost", "nodes")}


# For people


def _print_report(report: Report, *, is_one_of_several: bool) -> None:
    judge, answer, verdict = report.judge, report.answer, report.on_answer
    if report.diagnosis:
        print_text(f"{report.search}, as {report.kind}: {report.diagnosis.verdict}")
        _print_diagnosis(report.diagnosis, shows_estimates=report.kind in INFORMED_KINDS)
    if judge:
        print_text(("\n" if report.diagnosis else "") + reports.heading(judge.level))
    if judge and answer and verdict:
        fault = f" Fault: {verdict.fault}." if verdict.legal and verdict.fault else ""
        print_text(f"Legal: {_in_words(verdict.legal)}. Cheapest: {_in_words(verdict.cheapest)}.{fault}")
        print_paragraph(verdict.reason)
        print_text()
        beside = ((f"textbook {each.algorithm}", each) for each in report.textbook)
        named = [(answer.algorithm, answer), *beside]
        rows = [(name, each.status, reports.cell(each.cost), figure(each.nodes)) for name, each in named]
        print_table(("Search", "Result", "Cost", "Nodes"), rows, numeric=("Cost", "Nodes"))
    if judge and report.on_estimate:
        if is_one_of_several:
            print_text(f"\nHeuristic {report.heuristic}")
        _print_estimate(judge.level, report.on_estimate)
    if is_one_of_several:
        print_text()


def _print_diagnosis(diagnosis: Diagnosis, *, shows_estimates: bool) -> None:
    print_paragraph(diagnosis.reason)
    if graph := diagnosis.graph:
        edges = ", ".join(f"{parent} → {child} costs {cost}" for parent, child, cost in graph.edges)
        print_paragraph(f"The graph: {edges}. The goal is {' or '.join(graph.goals)}.")
        if shows_estimates:
            print_paragraph("Estimates: " + ", ".join(f"{state} {h}" for state, h in graph.estimates.items()))


def _print_estimate(level: AnyLevel, verdict: HeuristicCheck[Hashable]) -> None:
    print_text(f"Admissible: {_in_words(verdict.admissible)}. Consistent: {_in_words(verdict.consistent)}.")
    print_paragraph(verdict.reason)
    if example := verdict.counterexample:
        print_text(f"\nIt says {figure(example.estimate)} here:\n{level.rules.text(example.position)}")
        if example.next is not None and example.next_estimate is not None:
            print_text(f"\nAnd {figure(example.next_estimate)} one move later:\n{level.rules.text(example.next)}")


def _in_words(verdict: bool | None) -> str:
    if verdict is None:
        return "not decided"
    return "yes" if verdict else "no"
