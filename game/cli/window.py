"""The commands that draw: play and export."""

from pathlib import Path
from typing import Annotated

import typer

from hintwise.game.boards.print_options import PLAIN_PAGE, Paper, PrintOptions
from hintwise.game.cli import arguments
from hintwise.game.cli.searcher import Searcher, checked_choices
from hintwise.game.cli.terminal import EXIT_STATUS, print_error, progress_bars
from hintwise.levels.errors import Doubt, LevelError, as_bad_input
from hintwise.levels.level import AnyLevel
from hintwise.levels.reading import find_source
from hintwise.levels.writing import check_suffix
from hintwise.solvers.budget import DEFAULT_SECONDS, Budget
from hintwise.solvers.search.own_code import OwnCode


def play(level: arguments.OptionalLevelName = None, flags: arguments.LevelFlags = arguments.NO_FLAGS) -> None:
    """Open the game."""
    levels, in_doubt = [], None
    try:
        levels = arguments.open_levels(level, flags) if level is not None else []
    except Doubt:
        if level is None or level == "-":  # standard input cannot be read again
            raise
        in_doubt = find_source(level, flags.read_options())
    from hintwise.game import app, opening

    if in_doubt:
        app.run(opening.open_source(in_doubt))
    else:
        app.run(opening.open_levels(levels) if levels else None)


def export(
    level: arguments.LevelName,
    out: Annotated[
        Path,
        typer.Option(metavar="FILE", help="A .gif for an animation, a .png for its last frame, or a .pdf to print."),
    ],
    search: Annotated[bool, typer.Option("--search", help="Show the search instead of the solution.")] = False,
    algorithm: arguments.AlgorithmName = "auto",
    heuristic: arguments.HeuristicName = None,
    time_limit: arguments.TimeLimit = DEFAULT_SECONDS,
    node_limit: arguments.NodeLimit = None,
    flags: arguments.LevelFlags = arguments.NO_FLAGS,
    pixels: Annotated[int, typer.Option(min=200, max=2000, help="The height of the picture.")] = 480,
    light: Annotated[bool, typer.Option("--light", help="Use the light theme.")] = False,
    on_picture: Annotated[
        bool, typer.Option("--on-picture", help="Draw a maze's path on the picture that it was read from.")
    ] = False,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of a .pdf.")] = "a4",
    answers: Annotated[bool, typer.Option("--answers", help="Add a page with a crossword's answers.")] = False,
    word_bank: Annotated[bool, typer.Option("--word-bank", help="List its answers in a box.")] = False,
) -> None:
    """Draw a solution, or the search for it, with no window; or write a crossword or a tour as a page to print."""
    check_suffix(out, [".gif", ".png", ".pdf"])
    with arguments.guarding(out):
        chosen, *others = arguments.open_levels(level, flags)
        if others:
            raise LevelError(f"{level}: holds {len(others) + 1} levels, and this command takes one")
    options = PrintOptions(paper, answers, word_bank)
    if out.suffix.lower() == ".pdf":
        if search or on_picture:
            raise LevelError("a .pdf holds a puzzle to solve, so it does not go with --search or --on-picture")
        _write_page(chosen, out, options)
        return
    if options != PLAIN_PAGE:
        raise LevelError("--paper, --answers and --word-bank go with a .pdf")
    if search and algorithm.lower() == "auto":
        algorithm = chosen.rules.searches.algorithms()[0].name
    choices = checked_choices([chosen], algorithm, heuristic)
    if on_picture and search:
        raise LevelError("--on-picture draws a solution, so it does not go with --search")
    from hintwise.game.boards.registry import descriptor_of
    from hintwise.game.pictures import LevelPainter, encode_picture

    draw_on_picture = descriptor_of(chosen).on_picture(chosen) if on_picture else None
    if on_picture and draw_on_picture is None:
        raise LevelError("--on-picture needs a maze that is read from a picture")
    painter = None if on_picture else LevelPainter(chosen, pixels, light=light)
    animated = out.suffix.lower() == ".gif"
    if choices[0] == "auto" and not (animated or descriptor_of(chosen).shows_route):
        time_limit = min(time_limit, 0.001)  # the first solution will do
    with progress_bars() as bars, Searcher(Budget(seconds=time_limit, nodes=node_limit, progress=bars)) as searcher:
        if search and painter:
            record = searcher.record(chosen, *choices)
            if record.solution.status == "unknown":
                print_error(record.solution.reason)
                if not len(record) and any(isinstance(choice, OwnCode) for choice in choices):
                    raise typer.Exit(EXIT_STATUS["unknown"])  # the code failed before there was anything to draw
            arguments.write_output(out, encode_picture(painter.search(record, animated=animated), out.suffix))
            return
        solution = searcher.solve(chosen, *choices)
    if solution.status != "solved":
        print_error(f"no solution to draw: {solution.reason}")
        raise typer.Exit(EXIT_STATUS[solution.status])
    if painter:
        arguments.write_output(out, encode_picture(painter.solution(solution.moves, animated=animated), out.suffix))
    elif draw_on_picture:
        arguments.write_output(out, encode_picture([draw_on_picture((*chosen.moves, *solution.moves))], out.suffix))


def _write_page(level: AnyLevel, out: Path, options: PrintOptions) -> None:
    from hintwise.game.boards.registry import descriptor_of

    make_page = descriptor_of(level).make_page
    if make_page is None:
        raise LevelError(f"{out}: only a crossword or a knight's tour can be written as a .pdf; use .png or .gif")
    with as_bad_input():
        pdf, warnings = next(make_page(level, Budget(), options))
    for warning in warnings:
        print_error(f"{out}: {warning}")
    arguments.write_output(out, pdf)
