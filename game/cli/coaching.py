"""The commands that advise on a game: `hint` for its next move, and `review` to mark those that were played."""

import os
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from hintwise.game.cli import arguments, reports, terminal
from hintwise.game.cli.pool import share_out
from hintwise.game.review.marking import Marking, mark_game
from hintwise.game.session.wording import clock
from hintwise.levels import LevelError
from hintwise.levels.level import AnyLevel, Game
from hintwise.solvers.answers import Style, plural
from hintwise.solvers.budget import DEFAULT_SECONDS, Budget

_SUFFIXES = (".json", ".puz", ".ipuz")  # the formats that Hintwise writes a game in
_MAX_NAMED = 5
_KEYS = ("file", "title", *(field.name for field in fields(Marking)), "hints", "seconds")

Played = tuple[str, AnyLevel, Sequence[Hashable]]  # a file, a level in it, and the moves to mark


@dataclass(frozen=True)
class MarkedGame:
    """One row of the marks."""

    file: str
    title: str
    marking: Marking
    game: Game | None  # only a save has one

    def record(self) -> dict[str, object]:
        """The row for programs."""
        hints, seconds = (self.game.hints, self.game.seconds) if self.game else (None, None)
        return {"file": self.file, "title": self.title, **asdict(self.marking), "hints": hints, "seconds": seconds}

    def cells(self) -> tuple[str, ...]:
        """The row for people."""
        marking = self.marking
        figures = map(reports.cell, (marking.cost, marking.best, marking.first_mistake))
        counters = (str(self.game.hints), clock(self.game.seconds)) if self.game else ("", "")
        return self.file, self.title, marking.status.replace("_", " "), *figures, *counters


def hint(
    name: arguments.LevelName,
    style: Annotated[Style, typer.Option(help="The best move, or a step of the method that people use.")] = "fewest",
    entry: Annotated[str | None, typer.Option(metavar="NAME", help='One crossword entry, such as "20 across".')] = None,
    time_limit: arguments.TimeLimit = DEFAULT_SECONDS,
    flags: arguments.LevelFlags = arguments.NO_FLAGS,
    as_json: arguments.AsJson = False,
) -> None:
    """Say what H would say."""
    status = 0
    with terminal.progress_bars() as progress:
        for level in arguments.open_levels(name, flags):
            answer = level.hint(budget=Budget(seconds=time_limit, progress=progress), style=style, entry=entry)
            status = max(status, terminal.EXIT_STATUS[answer.status])
            if as_json:
                terminal.print_json(reports.hint_json(answer, style, is_about_entry=entry is not None))
            else:
                terminal.print_text(reports.hint_text(answer, by_stages=entry is not None))
    raise typer.Exit(status)


def review(
    names: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Saves, levels with moves, or folders of them.")
    ],
    style: Annotated[Style, typer.Option(help="With teach, following the method is no mistake.")] = "fewest",
    time_limit: arguments.TimeLimit = DEFAULT_SECONDS,
    flags: arguments.LevelFlags = arguments.NO_FLAGS,
    as_csv: arguments.AsCsv = False,
    as_json: arguments.AsJson = False,
) -> None:
    """Mark games: whether each is finished, its cost beside the best, and its first mistake."""
    arguments.check_one_format(as_csv=as_csv, as_json=as_json)
    flags.read_options()  # a bad flag is one error, and not one for each file
    files = [file for name in names for file in _files_of(name)]
    games: list[Played] = []
    status = 0
    for file in files:
        try:
            games += _games_in(file, flags)
        except LevelError as error:
            terminal.print_error(str(error))
            status = terminal.BAD_INPUT
    with terminal.progress_bars() as bars:
        marked = list(share_out(partial(_mark, style), games, Budget(seconds=time_limit, progress=bars), bars))
    if as_csv or as_json:
        reports.print_records(_KEYS, (each.record() for each in marked), as_json=as_json)
    elif marked:
        numeric = ("Cost", "Best", "First mistake", "Hints", "Time")
        terminal.print_table(("File", "Title", "Status", *numeric), (each.cells() for each in marked), numeric=numeric)
    raise typer.Exit(status)


def _files_of(name: str) -> Sequence[str]:
    """The games in a folder and in those within it. Any other name, and a folder with none, stands for itself."""
    if not os.path.isdir(name):  # noqa: PTH112  (Path's own tests raise on a name that is too long)
        return [name]
    files = list(_visible_files(name))
    others = [file for file in files if not file.lower().endswith(_SUFFIXES)]
    if others:
        named = ", ".join(others[:_MAX_NAMED])
        terminal.print_error(f"{name}: passed over {plural(len(others), 'file')} of other kinds, such as {named}")
    games = [file for file in files if file.lower().endswith(_SUFFIXES)]
    return games if games else [name]


def _visible_files(folder: str) -> Iterator[str]:
    """Every file under a folder, in the order of their names. A folder that cannot be listed is reported."""
    for parent, folders, files in os.walk(folder, onerror=lambda error: terminal.print_error(str(error))):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (str(Path(parent, name)) for name in sorted(files) if not name.startswith("."))


def _games_in(name: str, flags: arguments.LevelFlags) -> list[Played]:
    """Each level in a file. Raises LevelError."""
    if os.path.isdir(name):  # noqa: PTH112
        raise LevelError(f"{name}: holds no {' or '.join(_SUFFIXES)} file")
    found, place = arguments.find_unchecked(name, flags)
    # An illegal move is something to mark, so the levels are checked without their moves.
    levels = arguments.apply_flags([level.changed(moves=()) for level in found], flags, place)
    return [(name, level, played.moves) for level, played in zip(levels, found, strict=True)]


def _mark(style: Style, budget: Budget, played: Played) -> MarkedGame:
    file, level, moves = played
    return MarkedGame(file, level.title, mark_game(level.rules, moves, budget, style), level.game)
