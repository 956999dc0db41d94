"""The commands that draw: play and export."""

from pathlib import Path
from typing import Annotated

import typer

from hintwise.game.cli.arguments import (
    NO_FLAGS,
    AlgorithmName,
    HeuristicName,
    LevelFlags,
    LevelName,
    NodeLimit,
    OptionalLevelName,
    TimeLimit,
    open_levels,
    open_one_level,
)
from hintwise.game.cli.output import check_not_read, guard_output, write_output
from hintwise.game.cli.searcher import Searcher, checked_choices
from hintwise.game.cli.terminal import EXIT_STATUS, print_error, progress_bars
from hintwise.levels import LevelError
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.level import AnyLevel
from hintwise.levels.maze.level import MazeLevel
from hintwise.levels.maze.tracing import Tracing
from hintwise.levels.writing import check_suffix
from hintwise.solvers.budget import DEFAULT_SECONDS, Budget
from hintwise.solvers.search.own_code import OwnCode


def play(level: OptionalLevelName = None, flags: LevelFlags = NO_FLAGS) -> None:
    """Open the game."""
    levels = open_levels(level, flags) if level is not None else []
    from hintwise.game.app import run

    run(levels)


def export(
    level: LevelName,
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", help="A .gif for an animation, a .png for its last frame, or a .pdf to print a crossword."
        ),
    ],
    search: Annotated[bool, typer.Option("--search", help="Show the search instead of the solution.")] = False,
    algorithm: AlgorithmName = "auto",
    heuristic: HeuristicName = None,
    time_limit: TimeLimit = DEFAULT_SECONDS,
    node_limit: NodeLimit = None,
    flags: LevelFlags = NO_FLAGS,
    pixels: Annotated[int, typer.Option(min=200, max=2000, help="The height of the picture.")] = 480,
    light: Annotated[bool, typer.Option("--light", help="Use the light theme.")] = False,
    on_picture: Annotated[
        bool, typer.Option("--on-picture", help="Draw a maze's path on the picture that it was read from.")
    ] = False,
) -> None:
    """Draw a solution, or the search for it, with no window; or write a crossword as a page to print."""
    check_suffix(out, [".gif", ".png", ".pdf"])
    guard_output(out)
    chosen = open_one_level(level, flags)
    check_not_read(out)
    if out.suffix.lower() == ".pdf":
        if search or on_picture:
            raise LevelError("a .pdf holds a puzzle to solve, so it does not go with --search or --on-picture")
        _write_page(chosen, out)
        return
    puzzle = chosen.rules
    if search and algorithm.lower() == "auto":
        algorithm = puzzle.algorithms()[0].name
    choices = checked_choices([chosen], algorithm, heuristic)
    tracing = _tracing_to_draw_on(chosen, search=search) if on_picture else None
    from hintwise.game.pictures import LevelPainter, encode_picture

    painter = LevelPainter(chosen, pixels, light=light) if tracing is None else None
    animated = out.suffix.lower() == ".gif"
    with progress_bars() as bars, Searcher(Budget(seconds=time_limit, nodes=node_limit, progress=bars)) as searcher:
        if search and painter:
            record = searcher.record(chosen, *choices)
            if record.solution.status == "unknown":
                print_error(record.solution.reason)
                if not len(record) and any(isinstance(choice, OwnCode) for choice in choices):
                    raise typer.Exit(EXIT_STATUS["unknown"])  # the code failed before there was anything to draw
            write_output(out, encode_picture(painter.search(record, animated=animated), out.suffix))
            return
        solution = searcher.solve(chosen, *choices)
    if solution.status != "solved":
        print_error(f"no solution to draw: {solution.reason}")
        raise typer.Exit(EXIT_STATUS[solution.status])
    if painter:
        write_output(out, encode_picture(painter.solution(solution.moves, animated=animated), out.suffix))
    elif tracing:
        solved = chosen.changed(moves=(*chosen.moves, *solution.moves))
        write_output(out, encode_picture([tracing.with_path([puzzle.start, *solved.moves])], out.suffix))


def _write_page(level: AnyLevel, out: Path) -> None:
    if not isinstance(level, CrosswordLevel):
        raise LevelError(f"{out}: only a crossword can be written as a .pdf; use .png or .gif")
    from hintwise.game.crossword_page import CrosswordPage

    page = CrosswordPage(level)
    write_output(out, page.as_pdf())
    if page.missing_signs:
        print_error(f"{out}: the font lacks these characters, so they are not printed: {page.missing_signs[:40]}")


def _tracing_to_draw_on(level: AnyLevel, *, search: bool) -> Tracing:
    if search:
        raise LevelError("--on-picture draws a solution, so it does not go with --search")
    if not isinstance(level, MazeLevel) or level.tracing is None:
        raise LevelError("--on-picture needs a maze that is read from a picture")
    return level.tracing
