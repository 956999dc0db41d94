"""The `hintwise` command. Only `play` and the commands that draw import pygame."""

import io
import os
import sys

import typer

from hintwise.game.cli import files, solving, window
from hintwise.game.cli.terminal import BAD_INPUT, complain
from hintwise.levels import LevelError


def main() -> None:
    """Run the command line."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        commands()(prog_name="hintwise")
    except LevelError as fault:
        complain(str(fault))
        sys.exit(BAD_INPUT)
    except MemoryError:
        complain("out of memory: give a lower --node-limit, or a smaller level")
        sys.exit(3)
    except KeyboardInterrupt:
        sys.exit(130)


def commands() -> typer.Typer:
    """All commands, for the puzzles that are registered by now."""
    app = typer.Typer(
        help="Four puzzles, with hints that work from any position and say why. With no command, opens the game.",
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(window.default)
    for command in (window.play, solving.solve, solving.hint, solving.compare, solving.count):
        app.command()(command)
    for other in (files.levels, files.convert, window.export, solving.prepare):
        app.command()(other)
    app.add_typer(files.new_commands(), name="new")
    return app
