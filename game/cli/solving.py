"""The commands that run solvers: solve, count and prepare."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from hintwise.game.cli import arguments, reports
from hintwise.game.cli.searcher import checked_choices, solve_all
from hintwise.game.cli.terminal import EXIT_STATUS, one_line, print_error, print_json, print_text, progress_bars
from hintwise.levels import LevelError, built_in, new
from hintwise.levels.errors import as_bad_input, errors_at
from hintwise.levels.level import AnyLevel, Kind, Size
from hintwise.levels.limits import MAX_BYTES
from hintwise.levels.reading import find_levels, with_options
from hintwise.levels.registry import FORMATS, LEVEL_TYPES, level_type
from hintwise.levels.source import ReadOptions, Source
from hintwise.levels.writing import check_suffix
from hintwise.solvers.answers import plural
from hintwise.solvers.budget import DEFAULT_SECONDS, Budget, Run
from hintwise.solvers.cache import cache_folder

Answer = TypeVar("Answer")

_SQUARE = re.compile(r"\d+|[A-Zx#._*-]")  # a tile's number, a letter, a wall or a blank
_SEPARATOR = re.compile(r"[\s,;]+")


def solve(
    name: arguments.OptionalLevelName = None,
    algorithm: arguments.AlgorithmName = "auto",
    heuristic: arguments.HeuristicName = None,
    choose: arguments.PartName = None,
    order: arguments.PartName = None,
    infer: arguments.PartName = None,
    time_limit: arguments.TimeLimit = DEFAULT_SECONDS,
    node_limit: arguments.NodeLimit = None,
    flags: arguments.LevelFlags = arguments.NO_FLAGS,
    steps: Annotated[bool, typer.Option("--steps", help="Print the board after each move.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the result: as JSON in a .json.")] = None,
    as_json: arguments.AsJson = False,
) -> None:
    """Solve a level from the position after its moves. With no LEVEL, asks for one."""
    if out:
        check_suffix(out, [".txt", ".json", ".jsonl"], or_plain=True)
    with arguments.guarding(out):
        if name is None:
            levels = arguments.apply_flags([_prompt_for_level(flags.read_options())], flags)
            if not as_json:
                algorithm, steps = _prompt_for_method(levels[0], algorithm, steps=steps)
        else:
            levels = arguments.open_levels(name, flags)
        choices = checked_choices(levels, algorithm, heuristic, (choose, order, infer))
    saves_json = as_json or (out is not None and out.suffix.lower() in (".json", ".jsonl"))
    saved: list[str] = []
    status = 0
    with progress_bars() as bars:
        budget = Budget(seconds=time_limit, nodes=node_limit, progress=bars)
        answers = solve_all([(level, [choices]) for level in levels], budget, bars)
        for number, (level, [solution]) in enumerate(zip(levels, answers, strict=True)):
            bars.close()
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
        arguments.write_output(out, "".join(f"{text}\n" for text in saved).encode())
    raise typer.Exit(status)


def count(
    name: arguments.LevelName,
    time_limit: arguments.TimeLimit = DEFAULT_SECONDS,
    flags: arguments.LevelFlags = arguments.NO_FLAGS,
    as_json: arguments.AsJson = False,
) -> None:
    """Count the solutions that go on from the level's moves."""
    status = 0
    with progress_bars() as progress:
        for level in arguments.open_levels(name, flags):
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
    name: arguments.OptionalLevelName = None,
    large: Annotated[bool, typer.Option("--large", help="Build the large optional tables too.")] = False,
    flags: arguments.LevelFlags = arguments.NO_FLAGS,
) -> None:
    """Build the solvers and tables for a level, or for every built-in one, ahead of their first use."""
    levels = built_in() if name is None else arguments.open_levels(name, flags)
    with progress_bars() as progress:
        run = Run(Budget(progress=progress))
        for level in levels:
            for prerequisite in level.rules.searches.prerequisites(large=large):
                if not run.has(prerequisite):
                    print_error("not all of it could be built: plainer solvers will stand in")
                    raise typer.Exit(EXIT_STATUS["unknown"])
    print_text(f"Ready, in {cache_folder()}")


# The questions that `solve` asks when it is given no level


class _InputEnded(LevelError):
    """Standard input has no more lines."""


def _prompt_for_level(options: ReadOptions) -> AnyLevel:
    """Ask for the puzzle, the size and the position."""
    if options.puzzle is None:
        chosen = _ask(f"Puzzle ({', '.join(LEVEL_TYPES)})", "sliding", level_type)
    else:
        chosen = level_type(options.puzzle)
    kind = chosen.kind
    size = _ask("Size", "{}x{}".format(*kind.usual_size), lambda text: _size(kind, text))
    question = f"Position ({kind.how_to_type}), or a file"
    level = _ask(question, "random", lambda text: _level(chosen, size, text, options))
    return with_options([level], options)[0]


def _prompt_for_method(level: AnyLevel, algorithm: str, *, steps: bool) -> tuple[str, bool]:
    """Ask for the algorithm and whether to print the steps, where the flags left them as they are by default."""

    def known(name: str) -> str:
        checked_choices([level], name, None)
        return name

    names = ", ".join(each.name for each in level.rules.searches.algorithms())
    with suppress(_InputEnded):  # a script may give just the level
        if algorithm == "auto":
            algorithm = _ask(f"Algorithm (auto, {names})", "auto", known)
        if not steps:
            steps = _ask("Print the board after each move (yes, no)", "no", _is_yes)
    return algorithm, steps


def _is_yes(text: str) -> bool:
    if text.lower() not in ("y", "yes", "n", "no"):
        raise LevelError("answer yes or no")
    return text.lower().startswith("y")


def _size(kind: Kind, text: str) -> Size:
    """The size that was typed. One that no position fits is refused, as the next question would have no answer."""
    size = arguments.parse_size(text)
    longest = max(*kind.largest, *kind.largest_in_window)
    if min(size) < 2 or max(size) > longest:
        raise LevelError(f"size: a side must be from 2 to {longest}")
    return size


def _level(chosen: type[AnyLevel], size: Size, text: str, options: ReadOptions) -> AnyLevel:
    """The level that the answer stands for: a random one, a file, or a typed position."""
    if text.lower() == "random":
        return new(chosen.name(), size)
    rows, cols = size
    if os.path.exists(text):  # noqa: PTH110  (Path.exists raises on a long text)
        level = _find_one(chosen, text, options)
    else:
        if _is_row(text, cols):
            other_rows = [_read_line(f"Row {row}: ") for row in range(2, rows + 1)]
            text = "|".join([text, *other_rows])
        with as_bad_input():
            level = _typed_level(chosen, size, text, options)
    if options.encoding:
        level = level.with_encoding(options.encoding)
    return level.checked()


def _typed_level(chosen: type[AnyLevel], size: Size, text: str, options: ReadOptions) -> AnyLevel:
    """A level in the puzzle's own notation, as rows with | between them, or in any format."""
    if level := chosen.typed(size, text):
        return level
    lines = text.replace("|", "\n")
    if "|" in text:
        for format in FORMATS:
            if format.level_type is chosen and format.read_rows:
                from_rows: AnyLevel = format.read_rows(Source.of_text(lines, replace(options, puzzle=chosen.name())))[0]
                return from_rows
    return _find_one(chosen, lines, options)


def _find_one(chosen: type[AnyLevel], name: str, options: ReadOptions) -> AnyLevel:
    levels = find_levels(name, replace(options, puzzle=chosen.name()))
    if len(levels) > 1:
        raise LevelError(f"that holds {len(levels)} levels: give a pack as LEVEL")
    return levels[0]


def _is_row(text: str, cols: int) -> bool:
    """Whether this is the first row of a board that is being typed or pasted line by line."""
    words = _SEPARATOR.split(text)
    squares = words if len(words) > 1 else list(text)
    return len(squares) == cols and all(map(_SQUARE.fullmatch, squares))


def _ask(question: str, default: str, parse: Callable[[str], Answer]) -> Answer:
    """Ask until the answer is valid. A script cannot try again, so its first bad answer is an error."""
    while True:
        text = _read_line(f"{question} [{default}]: ")
        try:
            return parse(text or default)
        except LevelError as error:
            if not sys.stdin.isatty():
                raise
            print_error(str(error))


def _read_line(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    line = b""
    try:
        line = sys.stdin.buffer.readline(MAX_BYTES)
    finally:
        if not (line and sys.stdin.isatty()):  # no Enter was echoed
            print(file=sys.stderr)
    if not line:
        raise _InputEnded("the input ended before the level was complete: give a LEVEL, or - to pipe one in")
    with errors_at("standard input"):
        return Source(line).text.strip()
