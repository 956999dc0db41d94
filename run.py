"""Install Hintwise into .venv beside this file, and run it. Needs nothing but Python 3.11 or newer.

python run.py [COMMAND ...]     the game, or any of hintwise's commands
python run.py test [...]        the tests
python run.py check             ruff, mypy and import-linter
python run.py bench [...]       the benchmarks, beside their peers
"""

import sys

if __name__ == "__main__" and not getattr(sys.flags, "safe_path", False):
    del sys.path[0]  # this folder, where a student's random.py would take the place of Python's

import compileall
import os
import subprocess
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
PYTHON = [str(PROGRAMS / "python"), "-P"]  # -P keeps the current folder off the path

# For each task, the extra that it needs, and what it runs in the project's folder.
TASKS = {
    "test": ("[dev]", [["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]]),
    "check": (
        "[dev]",
        [
            ["-m", "ruff", "check"],
            ["-m", "ruff", "format", "--check"],
            ["-m", "mypy"],
            ["-c", "from importlinter.cli import lint_imports; raise SystemExit(lint_imports())"],
        ],
    ),
    # These two peers pin libraries that their solvers do not use, and that would displace ours.
    "bench": (
        "[bench]",
        [["-m", "pip", "install", "-q", "--no-deps", "slidingpuzzle", "fifteen-puzzle-solvers"], ["benchmarks/run.py"]],
    ),
}


def checkout_state() -> str:
    """A text that changes whenever the project has to be linked again."""
    files = [path for folder in ("game", "levels", "solvers") for path in (ROOT / folder).rglob("*.*")]
    files = sorted(path for path in files if path.suffix != ".pyc")
    if any(path.is_symlink() for path in (ROOT / "build").rglob("*.py")):
        lines = [str(path) for path in files]
    else:  # Windows gets hard links, which keep the old content when git or an editor replaces a file
        lines = [f"{path} {path.stat().st_mtime_ns}" for path in files]
    return "\n".join([(ROOT / "pyproject.toml").read_text("utf-8"), *lines])


def stop(reason: str) -> None:
    """End with the status of a broken install. Status 1 would mean "impossible"."""
    print(reason, file=sys.stderr)
    sys.exit(70)


def install(extra: str) -> None:
    """Link the project into the environment, unless that was done for these same files."""
    receipt = ROOT / ".venv" / f"installed{extra}.txt"
    if receipt.exists() and receipt.read_text("utf-8") == checkout_state() and (ROOT / "build").exists():
        return
    print("Installing into .venv ...", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(ROOT / ".venv", with_pip=True, symlinks=os.name != "nt")
    # Strict mode makes a tree of links, which mypy and import-linter can follow.
    options = ["--quiet", "--disable-pip-version-check", "--config-settings", "editable_mode=strict"]
    if subprocess.call([*PYTHON, "-m", "pip", "install", *options, "--editable", f".{extra}"], cwd=ROOT):
        stop("Hintwise could not be installed: pip says why above.")
    # pip makes no bytecode for linked files, and where Python may not write it, every start would compile them all.
    compileall.compile_dir(ROOT / "build", quiet=2)
    receipt.write_text(checkout_state(), "utf-8")


def main(task: str = "play", *arguments: str) -> int:
    """Run a task or a command, and give its exit status."""
    extra, steps = TASKS.get(task, ("", []))
    install(extra)
    if not steps:
        return subprocess.call([*PYTHON, "-m", "hintwise.game", task, *arguments])
    *first, last = steps
    return max([subprocess.call([*PYTHON, *step], cwd=ROOT) for step in (*first, [*last, *arguments])])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is what an older Python meets first)
        stop("Hintwise needs Python 3.11 or newer.")
    try:
        sys.exit(main(*sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, subprocess.CalledProcessError) as error:
        stop(f"Hintwise could not be started: {error}")
