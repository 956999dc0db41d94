"""The list of commands. Only `play` and those that draw import pygame."""

import errno
import gc
import inspect
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from hintwise.game.cli.arguments import with_level_flags
from hintwise.game.cli.terminal import BAD_INPUT, EXIT_STATUS, exit_for_lost_output, print_error, print_version
from hintwise.levels import LevelError

# Each command, in the order of the help, and the module that holds it.
_MODULES = {
    "play": "window",
    "solve": "solving",
    "hint": "coaching",
    "compare": "comparing",
    "check": "checking",
    "review": "coaching",
    "count": "solving",
    "convert": "files",
    "export": "window",
    "prepare": "solving",
    "words": "words",
    "levels": "files",
    "new": "files",
}


def run_command() -> None:
    """Run the command that the arguments name, and exit with its status."""
    try:
        commands(*sys.argv[1:2])(prog_name="hintwise")
    except LevelError as error:
        print_error(str(error))
        sys.exit(BAD_INPUT)
    except MemoryError:
        print_error("out of memory: give a lower --node-limit, or a smaller level")
        sys.exit(EXIT_STATUS["unknown"])
    except OSError as error:
        if os.name == "nt" and error.errno == errno.EINVAL and error.filename is None:
            exit_for_lost_output(error)  # Typer printed into a closed pipe
        raise
    except SystemExit as ending:
        # Typer turns these two failures into status 1, which here means "impossible".
        cause = ending.__context__
        if ending.code == 1 and isinstance(cause, BrokenPipeError):
            exit_for_lost_output(cause)
        if ending.code == 1 and isinstance(cause, typer.Abort):
            raise cause.__cause__ or cause from None
        raise


def commands(wanted: str = "") -> typer.Typer:
    """All commands, for the puzzles that are registered by now. If `wanted` names one, only that is loaded."""
    app = typer.Typer(
        help="Four puzzles, with hints that work from any position and say why. With no command, opens the game.",
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={
            "help_option_names": ["-h", "--help"],
            "token_normalize_func": str.lower,
            "max_content_width": 100,
        },
    )
    app.callback(invoke_without_command=True)(_default)
    for name in [wanted] if wanted in _MODULES else _MODULES:
        module = import_module(f"hintwise.game.cli.{_MODULES[name]}")
        if name == "new":
            app.add_typer(module.new_commands(), name=name)
            continue
        command = getattr(module, name)
        takes_level = "flags" in inspect.signature(command).parameters
        # Without short_help, the list of commands cuts each description short.
        app.command(short_help=command.__doc__)(with_level_flags(command) if takes_level else command)
    return app


def _default(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Print the version, or open the game if no command was given."""
    if not gc.isenabled():  # all is imported by now
        gc.freeze()
        gc.enable()
    if version:
        print_version()
        raise typer.Exit
    if context.invoked_subcommand is None:
        from hintwise.game.cli.window import play

        play()
