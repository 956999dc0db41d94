"""The commands that make, list and convert levels."""

import inspect
import json
from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from pathlib import Path
from typing import Annotated

import typer

from hintwise.game.cli import arguments
from hintwise.game.cli.pool import share_out
from hintwise.game.cli.terminal import print_error, print_json, print_table, progress_bars
from hintwise.levels import LevelError, built_in, new, save
from hintwise.levels.level import DIFFICULTIES, AnyLevel, Kind, Option, Size
from hintwise.levels.limits import MAX_BYTES, MAX_LEVELS
from hintwise.levels.registry import LEVEL_TYPES, format_of_suffix, random_seed
from hintwise.levels.writing import check_can_hold, json_parts, losses, pack_parts, write_whole
from hintwise.solvers.budget import Budget

Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write here, in the extension's format.")]


def levels(as_json: arguments.AsJson = False) -> None:
    """List the built-in levels."""
    if as_json:
        for level in built_in():
            print_json(json.dumps({"id": level.id, "puzzle": level.puzzle, "title": level.title}))
    else:
        rows = [(level.id, level.title, "{}x{}".format(*level.size), level.about) for level in built_in()]
        print_table(("Id", "Title", "Size", "About"), rows)


def convert(level: arguments.LevelName, out: Out = None, flags: arguments.LevelFlags = arguments.NO_FLAGS) -> None:
    """Write any level or pack that Hintwise can read as format 1 JSON, or as .puz or .ipuz."""
    with arguments.guarding(out):
        found = arguments.open_levels(level, flags)
    _write(found, out)


def new_commands() -> typer.Typer:
    """`new`, with a command for each puzzle."""
    app = typer.Typer(help="Write a new random level as JSON.", subcommand_metavar="PUZZLE")

    @app.callback(invoke_without_command=True)
    def require_puzzle(context: typer.Context) -> None:
        if context.invoked_subcommand is None:
            raise LevelError(f"new needs a puzzle: choose from {', '.join(LEVEL_TYPES)}")

    for name, level_type in LEVEL_TYPES.items():
        kind = level_type.kind
        app.command(name, help=f"{kind.title}: {kind.tagline.lower()}.")(_new_command(level_type))
    return app


def _new_command(level_type: type[AnyLevel]) -> arguments.Command:
    """The command `new PUZZLE` for one type of level."""

    def make(
        size: Annotated[
            str | None,
            typer.Option(metavar="ROWSxCOLS", show_default="usually {}x{}".format(*level_type.kind.usual_size)),
        ] = None,
        seed: Annotated[
            int | None, typer.Option(metavar="NUMBER", min=0, help="The same seed gives the same level.")
        ] = None,
        difficulty: Annotated[
            str | None, typer.Option(metavar="NAME", help=f"One of {', '.join(DIFFICULTIES)}.")
        ] = None,
        count: Annotated[
            int | None,
            typer.Option(metavar="NUMBER", min=1, max=MAX_LEVELS, help="Write a pack of this many, from the seed on."),
        ] = None,
        out: Out = None,
        **options: object,
    ) -> None:
        if out:
            check_can_hold(out, [level_type])
        shape = level_type.kind.usual_size_for(options) if size is None else arguments.parse_size(size)
        if count is not None:
            _check_pack(level_type.kind, shape, count, out)
        first = random_seed() if seed is None else seed
        make_level = partial(new, level_type.name(), shape, seed=None, difficulty=difficulty, **options)
        seeds = range(first, first + (count or 1))
        pack = []
        with arguments.guarding(out), progress_bars() as bars:
            for level, assumptions in share_out(partial(_generate, make_level), seeds, Budget(), bars):
                pack.append(level)
                for sentence in assumptions:
                    print_error(sentence)
        _write(pack, out, as_pack=count is not None)

    # The puzzle's own options take the place of the last parameter, **options.
    *shared, _ = inspect.signature(make).parameters.values()
    arguments.set_parameters(make, [*shared, *map(_parameter, level_type.kind.options)])
    return make


def _generate(make: Callable[..., AnyLevel], _: Budget, seed: int) -> tuple[AnyLevel, tuple[str, ...]]:
    """A seed's level, and its assumptions, which do not travel with it from another process."""
    level = make(seed=seed)
    return level, level.assumptions


def _check_pack(kind: Kind, size: Size, count: int, out: Path | None) -> None:
    """Refuse a pack that could not be written or read back, before its levels are made."""
    if out and format_of_suffix(out.suffix.lower()):
        raise LevelError(f"{out}: a {out.suffix} file cannot hold a pack: use .json")
    if kind.max_squares_in_pack is not None and count * prod(size) > kind.max_squares_in_pack:
        raise LevelError(f"--count: the pack would be over the limit of {kind.max_squares_in_pack:,} squares")


def _parameter(option: Option) -> inspect.Parameter:
    """One of a puzzle's options as a flag."""
    is_text = isinstance(option.default, str)
    lists_choices = is_text and option.choices and not option.is_list
    choices = f" One of {', '.join(map(str, option.choices))}." if lists_choices else ""
    flag = typer.Option(option.default, metavar="NAME" if is_text else "NUMBER", help=option.help + choices)
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=flag, annotation=type(option.default))


def _write(levels: Sequence[AnyLevel], out: Path | None, *, as_pack: bool = False) -> None:
    parts = pack_parts(levels) if as_pack else json_parts(levels)
    if out:
        if as_pack:
            write_whole(out, map(str.encode, parts))
        else:
            save(levels, out)
            for sentence in losses(levels[0], out):
                print_error(sentence)
        size = out.stat().st_size
    else:
        size = 0
        for part in parts:
            print_json(part)
            size += len(part)
    if size > MAX_BYTES:
        print_error(f"the result is over the limit of {MAX_BYTES // 2**20} MB, so Hintwise cannot read it back")
