"""The `hintwise` command. It starts on the standard library alone, so that it can report a broken install."""

import gc
import io
import os
import sys
import traceback

from hintwise.game.cli.terminal import print_version

INTERRUPTED = 130
INTERNAL_FAILURE = 70  # Python's own status for an uncaught error is 1, which here means "impossible"


def main() -> None:
    """Run the command line."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ["PYTHONSAFEPATH"] = "1"  # or our other processes would run a random.py that lies in the current folder
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the shell, or started with no console
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        try:
            _report(error)
        finally:  # standard error may be closed, or on a full disk
            sys.exit(INTERNAL_FAILURE)


def _run() -> None:
    if sys.argv[1:] == ["--version"]:  # it needs none of the imports, which are most of a short command's time
        print_version()
        sys.exit(0)
    # Imports make many objects and free none, so looking for garbage among them, now or at exit, is time lost.
    gc.disable()  # until the command is about to run
    from hintwise.game.cli.commands import run_command

    try:
        run_command()
    finally:
        gc.enable()


def _report(error: Exception) -> None:
    """Say what went wrong inside the program, and what to do about it."""
    is_missing_part = isinstance(error, ImportError) or str(error).startswith("module ")
    if is_missing_part and "'pygame" in str(error):
        # The two share their files. Removing pygame alone takes those away, while pip believes that pygame-ce is whole.
        pip = f'"{sys.executable}" -m pip'
        advice = (
            "the game needs pygame-ce, which is missing or was damaged by plain pygame. Run these two commands:\n"
            f"  {pip} uninstall -y pygame pygame-ce\n"
            f"  {pip} install pygame-ce"
        )
    elif isinstance(error, ImportError):
        advice = f"a library cannot be loaded, so install Hintwise again, in a new environment: {error}"
    else:
        traceback.print_exception(error)
        advice = "this is a fault in Hintwise, and says nothing about the level"
    print(f"hintwise: {advice}", file=sys.stderr)
