"""The `compare` command: several searches side by side, on each level or summed up over a pack."""

from collections.abc import Hashable, Sequence
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Annotated

import typer

from hintwise.game.cli import arguments, reports
from hintwise.game.cli.searcher import choice_of, solve_all
from hintwise.game.cli.terminal import EXIT_STATUS, print_json, print_paragraph, print_table, print_text, progress_bars
from hintwise.game.session.wording import duration, shortest
from hintwise.levels.errors import LevelError, as_bad_input
from hintwise.levels.level import AnyLevel
from hintwise.levels.writing import check_suffix
from hintwise.solvers.answers import Solution, figure, plural
from hintwise.solvers.budget import Budget
from hintwise.solvers.search.comparison import Summary, as_compared, pairings, summarise

Solutions = Sequence[Solution[Hashable]]

_CSV_KEYS = ("algorithm", "heuristic", "status", "cost", "optimal", "nodes", "largest_frontier", "seconds")
_PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def compare(
    name: arguments.LevelName,
    algorithm: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this one, or FILE.py:NAME. May be repeated.")
    ] = None,
    heuristic: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Try this one, or FILE.py:NAME. May be repeated.")
    ] = None,
    time_limit: arguments.TimeLimit = 2.0,
    node_limit: arguments.NodeLimit = None,
    flags: arguments.LevelFlags = arguments.NO_FLAGS,
    summary: Annotated[bool, typer.Option("--summary", help="Give the means over a pack's levels.")] = False,
    as_csv: arguments.AsCsv = False,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a chart: a .png, .svg or .pdf.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each algorithm.")] = False,
) -> None:
    """Run every algorithm on a level, and show what each found and spent."""
    arguments.check_one_format(as_csv=as_csv, as_json=as_json)
    if plot:
        check_suffix(plot, _PLOT_SUFFIXES)
    with arguments.guarding(plot):
        levels = arguments.open_levels(name, flags)
    if plot and len(levels) > 1 and not summary:
        raise LevelError(f"--plot draws one level, and {name} holds {len(levels)}: add --summary")
    algorithms = [choice_of(text) for text in algorithm or ()]
    heuristics = [choice_of(text) for text in heuristic or ()]
    with as_bad_input():
        plans = [(level, pairings(level.rules.searches, algorithms, heuristics)) for level in levels]

    results: list[tuple[AnyLevel, Solutions]] = []
    with progress_bars() as bars:
        answers = solve_all(plans, Budget(seconds=time_limit, nodes=node_limit, progress=bars), bars)
        for (level, pairs), found in zip(plans, answers, strict=True):
            solutions = [as_compared(solution, search) for solution, (search, _) in zip(found, pairs, strict=True)]
            if not (summary or as_csv):
                bars.close()
                _print_level(level, solutions, as_json=as_json)
            results.append((level, [replace(each, moves=()) for each in solutions]))  # a pack's moves can be many

    summaries = summarise(solutions for _, solutions in results)
    title = f"{Path(name).name}: {plural(len(levels), 'level')}" if len(levels) > 1 else reports.heading(levels[0])
    if summary and (as_csv or as_json):
        reports.print_records([field.name for field in fields(Summary)], map(asdict, summaries), as_json=as_json)
    elif summary:
        _print_summaries(title, summaries)
    elif as_csv:
        records = (reports.record(level, each, _CSV_KEYS) for level, solutions in results for each in solutions)
        reports.print_records(("title", *_CSV_KEYS), records)
    if plot:
        from hintwise.game.cli import plots  # matplotlib takes most of a second to load

        chart = plots.summary_bars(summaries) if summary else plots.solution_bars(solutions)
        arguments.write_output(plot, plots.encode_plot(title, chart, plot.suffix))
    raise typer.Exit(max(min(EXIT_STATUS[each.status] for each in solutions) for _, solutions in results))


def _print_level(level: AnyLevel, solutions: Solutions, *, as_json: bool) -> None:
    if as_json:
        for solution in solutions:
            print_json(reports.solution_json(level, solution, "heuristic", "largest_frontier", "generated"))
        return
    # A reason is too long for a column, so each "unknown" points to a note under the table.
    reasons = list(dict.fromkeys(solution.reason for solution in solutions if solution.status == "unknown"))
    print_text(reports.heading(level))
    headings = ("Algorithm", "Heuristic", "Result", "Cost", "Shortest", "Nodes", "Largest frontier", "Time")
    rows = [_solution_row(solution, solutions, reasons) for solution in solutions]
    print_table(headings, rows, numeric=("Cost", "Nodes", "Largest frontier", "Time"))
    for number, reason in enumerate(reasons, 1):
        print_paragraph(f"({number}) {reason}")


def _solution_row(solution: Solution[Hashable], rivals: Solutions, reasons: Sequence[str]) -> Sequence[str]:
    is_unknown = solution.status == "unknown"
    return (
        solution.algorithm,
        solution.heuristic,
        f"unknown ({reasons.index(solution.reason) + 1})" if is_unknown else solution.status,
        reports.cell(solution.cost),
        shortest(solution, rivals),
        figure(solution.nodes),
        reports.cell(solution.largest_frontier),
        duration(solution.seconds),
    )


def _print_summaries(title: str, summaries: Sequence[Summary]) -> None:
    print_text(title)
    numeric = ("Solved", "Mean cost", "Mean nodes", "Mean generated", "Branching factor")
    print_table(("Algorithm", "Heuristic", *numeric), map(_summary_row, summaries), numeric=numeric)
    if any(each.solved < each.levels for each in summaries):
        print_paragraph("A row's means are of the levels that it solved. Leave out --summary to see why it missed any.")


def _summary_row(summary: Summary) -> Sequence[str]:
    means = summary.mean_cost, summary.mean_nodes, summary.mean_generated, summary.branching_factor
    solved = f"{summary.solved:,} of {summary.levels:,}"
    return summary.algorithm, summary.heuristic, solved, *map(reports.cell, means)
