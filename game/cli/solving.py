"""The commands that run solvers: hint, solve, count and prepare."""

from pathlib import Path
from typing import Annotated

import typer

from hintwise.game.cli import reports
from hintwise.game.cli.arguments import (
    NO_FLAGS,
    AlgorithmName,
    AsJson,
    HeuristicName,
    LevelFlags,
    LevelName,
    NodeLimit,
    OptionalLevelName,
    TimeLimit,
    apply_flags,
    check_not_read,
    guard_output,
    open_levels,
    write_output,
)
from hintwise.game.cli.prompt import prompt_for_level, prompt_for_method
from hintwise.game.cli.searcher import Searcher, checked_choices
from hintwise.game.cli.terminal import (
    EXIT_STATUS,
    one_line,
    print_error,
    print_json,
    print_text,
    progress_bars,
)
from hintwise.levels import built_in
from hintwise.levels.writing import check_suffix
from hintwise.solvers.answers import Style, plural
from hintwise.solvers.budget import DEFAULT_SECONDS, Budget, Run
from hintwise.solvers.cache import cache_folder


def hint(
    name: LevelName,
    style: Annotated[Style, typer.Option(help="The best move, or a step of the method that people use.")] = "fewest",
    entry: Annotated[str | None, typer.Option(metavar="NAME", help='One crossword entry, such as "20 across".')] = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
    flags: LevelFlags = NO_FLAGS,
    as_json: AsJson = False,
) -> None:
    """Say what H would say."""
    status = 0
    with progress_bars() as progress:
        for level in open_levels(name, flags):
            answer = level.hint(budget=Budget(seconds=time_limit, progress=progress), style=style, entry=entry)
            status = max(status, EXIT_STATUS[answer.status])
            if as_json:
                print_json(reports.hint_json(answer, style, is_about_entry=entry is not None))
            else:
                print_text(reports.hint_text(answer, by_stages=entry is not None))
    raise typer.Exit(status)


def solve(
    name: OptionalLevelName = None,
    algorithm: AlgorithmName = "auto",
    heuristic: HeuristicName = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
    node_limit: NodeLimit = None,
    flags: LevelFlags = NO_FLAGS,
    steps: Annotated[bool, typer.Option("--steps", help="Print the board after each move.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the result: as JSON in a .json.")] = None,
    as_json: AsJson = False,
) -> None:
    """Solve a level from the position after its moves. With no LEVEL, asks for one."""
    if out:
        check_suffix(out, [".txt", ".json", ".jsonl"], or_plain=True)
        guard_output(out)
    if name is None:
        answer = prompt_for_level(flags.read_options())
        levels = apply_flags([answer], flags)
        if not as_json:
            algorithm, steps = prompt_for_method(levels[0], algorithm, steps=steps)
    else:
        levels = open_levels(name, flags)
    choices = checked_choices(levels, algorithm, heuristic)
    if out:
        check_not_read(out)
    saves_json = as_json or (out is not None and out.suffix.lower() in (".json", ".jsonl"))
    saved: list[str] = []
    status = 0
    with progress_bars() as bars, Searcher(Budget(seconds=time_limit, nodes=node_limit, progress=bars)) as searcher:
        for number, level in enumerate(levels):
            solution = searcher.solve(level, *choices)
            status = max(status, EXIT_STATUS[solution.status])
            line = reports.solution_json(level, solution) if saves_json else ""
            if out and saves_json:
                saved.append(line)
            if as_json:
                print_json(line)
                continue
            if number > 0:
                print_text()
            for paragraph in reports.solution_text(level, solution, steps=steps):
                print_text(paragraph)
                if out and not saves_json:
                    saved.append(paragraph)
    if out:
        write_output(out, "".join(f"{text}\n" for text in saved).encode())
    raise typer.Exit(status)


def count(
    name: LevelName,
    time_limit: TimeLimit = DEFAULT_SECONDS,
    flags: LevelFlags = NO_FLAGS,
    as_json: AsJson = False,
) -> None:
    """Count the solutions that go on from the level's moves."""
    status = 0
    with progress_bars() as progress:
        for level in open_levels(name, flags):
            found = level.rules.count(level.moves, budget=Budget(seconds=time_limit, progress=progress))
            if not found.complete:
                status = max(status, EXIT_STATUS["unknown"])
            elif found.count == 0:
                status = max(status, EXIT_STATUS["impossible"])
            if as_json:
                print_json(reports.count_json(level, found))
            else:
                number = plural(found.count, "solution")
                if not found.complete:
                    number = f"At least {number}"
                print_text(one_line(f"{number}. {found.reason}"))
    raise typer.Exit(status)


def prepare(
    name: OptionalLevelName = None,
    large: Annotated[bool, typer.Option("--large", help="Build the large optional tables too.")] = False,
    flags: LevelFlags = NO_FLAGS,
) -> None:
    """Build the solvers and tables for a level, or for every built-in one, ahead of their first use."""
    levels = built_in() if name is None else open_levels(name, flags)
    with progress_bars() as progress:
        run = Run(Budget(progress=progress))
        for level in levels:
            for prerequisite in level.rules.searches.prerequisites(large=large):
                if not run.has(prerequisite):
                    print_error("not all of it could be built: plainer solvers will stand in")
                    raise typer.Exit(EXIT_STATUS["unknown"])
    print_text(f"Ready, in {cache_folder()}")
