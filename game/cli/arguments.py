"""The arguments that several commands share, the levels that they name, and the file that a command writes."""

import inspect
import math
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from hintwise.game.cli.terminal import print_error
from hintwise.game.tasks.reads import FILES_READ, watch_reads
from hintwise.levels import LevelError
from hintwise.levels.errors import errors_at
from hintwise.levels.level import AnyLevel, Size
from hintwise.levels.reading import checked, decode, find_levels, place_of
from hintwise.levels.source import ReadOptions, Source, read_bounded
from hintwise.levels.writing import check_writable, write_whole

_SIZE = re.compile(r"(?P<rows>\d{1,9})\s*(?:[x×*, ]\s*(?P<cols>\d{1,9}))?")  # "4x5", "4 5" or "4"

Command = Callable[..., None]
_STANDARD_INPUT = 0  # its file descriptor


def _positive(value: float | None) -> float | None:
    if value is not None and (math.isnan(value) or value <= 0):
        raise typer.BadParameter("must be above 0")
    return value


def _finite(value: float | None) -> float | None:
    if value is not None and not math.isfinite(value):
        raise typer.BadParameter("must be a number")
    return value


_LEVEL = typer.Argument(
    metavar="LEVEL", help="A built-in id, a file, a typed position, or - for standard input.", show_default=False
)
LevelName = Annotated[str, _LEVEL]
OptionalLevelName = Annotated[str | None, _LEVEL]
AsJson = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each level.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print the table as CSV.")]
AlgorithmName = Annotated[
    str, typer.Option(metavar="NAME", help="auto, a textbook algorithm (`compare` lists them), or FILE.py:NAME.")
]
HeuristicName = Annotated[
    str | None, typer.Option(metavar="NAME", help="An estimate or a tie-break: a built-in one, or FILE.py:NAME.")
]
PartName = Annotated[
    str | None, typer.Option(metavar="FILE.py:NAME", help="Replace this part of a crossword's backtracking search.")
]
_TIME_LIMIT = typer.Option(metavar="SECONDS", callback=_positive, help="For each search; inf for none.")
TimeLimit = Annotated[float, _TIME_LIMIT]
OptionalTimeLimit = Annotated[float | None, _TIME_LIMIT]
WordLists = Annotated[
    list[str] | None, typer.Option(metavar="FILE", help="A crossword's word list, or english. Several add up.")
]
MinScore = Annotated[
    float | None, typer.Option(metavar="SCORE", callback=_finite, help="Leave out the words under this score.")
]
NodeLimit = Annotated[int | None, typer.Option(metavar="NODES", callback=_positive, help="For each search.")]


@dataclass(frozen=True)
class LevelFlags:
    """The flags of every command that takes LEVEL. A field here is a flag on all of them."""

    puzzle: Annotated[
        str | None, typer.Option(metavar="NAME", help="Read the file as sliding, maze, knight or crossword.")
    ] = None
    wall: Annotated[
        str | None, typer.Option(metavar="SIGNS", help="The signs that are wall in a text maze: X, 0 or -1,#.")
    ] = None
    start: Annotated[
        str | None, typer.Option(metavar="SQUARE", help="ROW,COL from 0,0, a maze's sign, or a knight's a1.")
    ] = None
    goal: Annotated[
        str | None,
        typer.Option("--goal", metavar="GOAL", help="Sliding: blank-first, spiral or tiles. Maze: ROW,COL or a sign."),
    ] = None
    words: WordLists = None
    min_score: MinScore = None
    repeats: Annotated[bool, typer.Option("--repeats", help="Let a word appear twice in a crossword.")] = False
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The code page of files that are not Unicode: cp1252 by default.")
    ] = None

    def read_options(self) -> ReadOptions:
        """The flags that the readers are handed. Raises LevelError."""
        likely_puzzle = "crossword" if self.words else None
        return ReadOptions(self.encoding, self.puzzle, self.start, self.goal, self.wall, likely_puzzle)


NO_FLAGS = LevelFlags()


def with_level_flags(command: Command) -> Command:
    """The command as Typer needs it: with a parameter for each field of LevelFlags, in place of `flags`."""
    own = [parameter for parameter in inspect.signature(command).parameters.values() if parameter.name != "flags"]
    shared = inspect.signature(LevelFlags).parameters

    @wraps(command)
    def run(**values: Any) -> None:
        flags = LevelFlags(**{name: values.pop(name) for name in shared})
        command(flags=flags, **values)

    set_parameters(run, [*own, *shared.values()])
    return run


def set_parameters(command: Command, parameters: Sequence[inspect.Parameter]) -> None:
    """Replace a function's signature, which is where Typer reads a command's flags from."""
    vars(command)["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}


def open_levels(name: str, flags: LevelFlags) -> list[AnyLevel]:
    """The levels that LEVEL names, ready to use."""
    levels, place = find_unchecked(name, flags)
    return apply_flags(levels, flags, place)


def find_unchecked(name: str, flags: LevelFlags) -> tuple[Sequence[AnyLevel], str]:
    """The levels that LEVEL names, as they were read, and what errors call their source."""
    options = flags.read_options()
    if name != "-":
        return find_levels(name, options), place_of(name)
    with errors_at("standard input"):
        return decode(Source(read_bounded(sys.stdin.buffer), options=options)), "standard input"


def apply_flags(levels: Sequence[AnyLevel], flags: LevelFlags, place: str = "") -> list[AnyLevel]:
    """Put the flags into the levels' keys, check the levels, and print what was assumed in reading them."""
    if flags.words:
        if not all(flags.words):
            raise LevelError("--words is empty")
        taker = next((level for level in levels if hasattr(level, "words")), levels[0])
        for key, value in taker.words_keys(flags.words, flags.read_options()).items():
            levels = _with_key(levels, key, value)
    if flags.min_score is not None:
        levels = _with_key(levels, "min_score", flags.min_score)
    if flags.repeats:
        levels = _with_key(levels, "repeats", True)
    if flags.encoding is not None:
        levels = [level.with_encoding(flags.encoding) for level in levels]
    levels = checked(levels, place)
    assumptions = [sentence for level in levels for sentence in level.assumptions]
    for sentence in dict.fromkeys(assumptions):  # each once, though a whole pack shares it
        print_error(sentence)
    return levels


def _with_key(levels: Sequence[AnyLevel], key: str, value: object) -> list[AnyLevel]:
    """The levels with a flag's value, in those that have a key of its name."""
    if not any(hasattr(level, key) for level in levels):
        raise LevelError(f"--{key.replace('_', '-')} does not apply to {levels[0].puzzle} levels")
    change = {key: value}
    return [level.changed(**change).located(Path.cwd()) if hasattr(level, key) else level for level in levels]


def check_one_format(*, as_csv: bool, as_json: bool) -> None:
    """Refuse two formats at once."""
    if as_csv and as_json:
        raise LevelError("--csv and --json both print to standard output: choose one")


def parse_size(text: str) -> Size:
    """ROWSxCOLS, or one number for a square."""
    found = _SIZE.fullmatch(text.strip().lower())
    if not found:
        raise LevelError(f'size: "{text[:40]}" is not ROWSxCOLS, such as 4x5')
    rows = int(found["rows"])
    cols = int(found["cols"]) if found["cols"] else rows
    return rows, cols


# The file that --out or --plot names may not be one that the command read.


@contextmanager
def guarding(path: Path | None) -> Iterator[None]:
    """Read a command's input in a block. Refuse an output that cannot be written, or that the block has read."""
    if path:
        check_writable(path)
        FILES_READ.clear()
        watch_reads(FILES_READ.add)
    yield
    if path:
        _check_not_read(path)


def _check_not_read(path: Path) -> None:
    """Refuse a file that has been read so far, under any of its names."""
    if not os.path.isfile(path):  # noqa: PTH113  (a terminal or a pipe loses nothing)
        return
    inputs: Sequence[int | str] = (_STANDARD_INPUT, *FILES_READ)
    for file in inputs:
        with suppress(OSError):
            if os.path.samefile(file, path):  # noqa: PTH121  (Path's own takes no descriptor)
                raise LevelError(f"{path}: is this command's input, which the result would replace")


def write_output(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Write the result. The check is made again, since the user's code reads its files as it runs."""
    _check_not_read(path)
    write_whole(path, data)
