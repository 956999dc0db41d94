"""The commands that draw: play and export."""

from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from hintwise.game.cli.arguments import (
    AlgorithmName,
    HeuristicName,
    LevelName,
    NodeLimit,
    OptionalLevelName,
    Repeats,
    TimeLimit,
    Words,
    as_bad_input,
    only_level,
    open_levels,
)
from hintwise.game.cli.terminal import EXIT_STATUS, complain, progress_bars, say
from hintwise.levels.writing import check_writable
from hintwise.solvers.budget import DEFAULT_SECONDS, Budget


def default(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    if version:
        say(f"hintwise {metadata.version('hintwise')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play()


def play(level: OptionalLevelName = None, words: Words = None, repeats: Repeats = False) -> None:
    """Open the game."""
    levels = open_levels(level, words, repeats) if level is not None else []
    from hintwise.game.app import run

    run(levels)


def export(
    level: LevelName,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A .gif for a film, or a .png for its end.")],
    search: Annotated[bool, typer.Option("--search", help="Show the search instead of the solution.")] = False,
    algorithm: AlgorithmName = "auto",
    heuristic: HeuristicName = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
    node_limit: NodeLimit = None,
    words: Words = None,
    repeats: Repeats = False,
    pixels: Annotated[int, typer.Option(min=200, max=2000, help="The height of the picture.")] = 480,
    light: Annotated[bool, typer.Option("--light", help="Use the light theme.")] = False,
) -> None:
    """Draw a solution, or the search for it, with no window."""
    chosen = only_level(level, words, repeats)
    puzzle = chosen.rules
    if search and algorithm == "auto":
        algorithm = puzzle.algorithms()[0].name
    with as_bad_input():
        puzzle.choose(algorithm, heuristic)
    check_writable(out, inputs=[level, words], suffixes=[".gif", ".png"])
    from hintwise.game.pictures import Studio, save_picture
    from hintwise.solvers.search.record import record_search

    studio, film = Studio(chosen, pixels, light=light), out.suffix.lower() == ".gif"
    with progress_bars() as progress:
        budget = Budget(seconds=time_limit, nodes=node_limit, progress=progress)
        if search:
            record = record_search(puzzle, chosen.moves, algorithm, heuristic, budget)
            save_picture(studio.search(record, film=film), out)
            return
        solution = chosen.solve(algorithm=algorithm, heuristic=heuristic, budget=budget)
    if solution.status != "solved":
        complain(f"no solution to draw: {solution.reason}")
        raise typer.Exit(EXIT_STATUS[solution.status])
    save_picture(studio.solution(solution.moves, film=film), out)
