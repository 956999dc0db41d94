"""The user's own algorithms and heuristics: finding them in a file, and saying where they went wrong.

Nothing here protects against an endless loop or a memory hog. `game/tasks/sandbox.py` does, with a process.
"""

import inspect
import math
import operator
import os
import reprlib
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache, wraps
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from hintwise.solvers.budget import OutOfBudget

Argument = TypeVar("Argument")

GAVE_UP = "The search found no way, which does not prove that there is none."
WRONG_ANSWER = "The search's answer"  # how each reason begins that finds fault with the moves
ROLES = ("choose", "order", "infer")  # the parts of a backtracking search
BACKWARDS = f"{WRONG_ANSWER} has the right moves, but backwards."
LAST_ERROR: deque[BaseException] = deque(maxlen=1)  # of the user's code, for a sandbox to print

_MODULE = "own_code"  # not the file's name, which may be that of a module in use, such as queue.py
_MAX_MESSAGE = 300


class CodeFailed(OutOfBudget):
    """The user's code gave no usable answer. Like the end of a budget, that stops the search and proves nothing."""


class OutOfTime(CodeFailed):
    """The user's code was interrupted at its time limit."""


@dataclass(frozen=True)
class OwnCode:
    """A function in a file that the user has named. The file is not run until `load`."""

    path: Path
    name: str
    label: str = field(default="", compare=False)  # what to call it, where two files may have one name

    def __str__(self) -> str:
        return self.label or f"{self.path.name}:{self.name}"

    def load(self, module: ModuleType | None = None) -> Any:
        """Run the file as it is now, unless its module is given, and give the function. Raises CodeFailed."""
        functions = {name: each for name, each in vars(module or _run(self.path)).items() if callable(each)}
        if self.name not in functions:
            own = [name for name, value in functions.items() if getattr(value, "__module__", "") == _MODULE]
            raise CodeFailed(f"{self.path.name} has no function {self.name}. It has: {', '.join(own) or 'none'}.")
        return functions[self.name]


class Parts(NamedTuple):
    """A built-in backtracking search, and the functions that replace some of its ROLES."""

    algorithm: str
    functions: dict[str, Callable[..., Any]]


@dataclass(frozen=True)
class OwnParts(OwnCode):
    """Where to find `Parts`. The name is the built-in search's, and the path is the first part's."""

    parts: tuple[tuple[str, OwnCode], ...] = ()  # each with its role

    def load(self, module: ModuleType | None = None) -> Parts:
        """Run each file once, so that its parts can share what they learn."""
        run_once = cache(_run)
        return Parts(self.name, {role: code.load(run_once(code.path)) for role, code in self.parts})


def _run(path: Path) -> ModuleType:
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # so that it can import the files beside it
    sys.dont_write_bytecode = True  # a cached file hides a second edit within the same second
    with failures_located():
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def parse_choice(text: str) -> OwnCode | str:
    """The function that FILE.py:NAME stands for. Any other text is a built-in name. Raises ValueError."""
    if text.lower().endswith(".py"):
        raise ValueError(f"{text}: name a function too, as in {text}:NAME")
    file, _, name = text.rpartition(":")
    if not file.lower().endswith(".py"):
        return text
    if not name.isidentifier():
        raise ValueError(f"{text}: the colon must be followed by a function's name")
    path = Path(file).expanduser().absolute()
    if not path.is_file():
        raise ValueError(f"{file}: no such file")
    return OwnCode(path, name)


@contextmanager
def imports_undone() -> Iterator[None]:
    """Forget the user's modules that a block imports. Libraries stay, as many cannot be imported twice."""
    known, search_path = set(sys.modules), sys.path.copy()
    try:
        yield
    finally:
        own = [name for name in set(sys.modules) - known if _is_users_module(name)]
        for name in own:
            del sys.modules[name]
        sys.path[:] = search_path


def _is_users_module(name: str) -> bool:
    """Whether a module was loaded from a file, and is not part of Python, Hintwise or an installed library."""
    package = name.partition(".")[0]
    spec = getattr(sys.modules.get(package), "__spec__", None)
    if spec is None or package == "hintwise":
        return False
    places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
    return any(not _holds_libraries(Path(place).parent) for place in places)


@cache
def _holds_libraries(folder: Path) -> bool:
    """Whether a folder is Python's own, or one that packages were installed in."""
    is_pythons = folder.is_relative_to(Path(os.__file__).parent) or folder == Path(sys.base_prefix, "DLLs")
    return is_pythons or any(folder.glob("*.dist-info"))


@contextmanager
def failures_located() -> Iterator[None]:
    """Turn whatever the user's code raises in a block into CodeFailed, with the file and the line."""
    try:
        yield
    except OutOfBudget:
        raise
    except (Exception, SystemExit) as error:
        raise _failure(error) from error


def given_problem(heuristic: Callable[..., float], problem: Callable[[], object]) -> Callable[[Argument], float]:
    """A heuristic as a function of the state alone. A second argument with a default is left so, unless `problem`."""
    with suppress(ValueError, IndexError):  # a built-in function may have no signature
        second = list(inspect.signature(heuristic).parameters.values())[1]
        is_needed = second.default is second.empty or second.name == "problem"
        if is_needed and second.kind <= second.POSITIONAL_OR_KEYWORD:
            seen = problem()
            return lambda state: heuristic(state, seen)
    return heuristic


def checked_heuristic(heuristic: Callable[..., object]) -> Callable[..., float]:
    """The same heuristic, but it raises CodeFailed if it fails or gives no number."""

    @wraps(heuristic)
    def estimate(position: object, *problem: object) -> float:
        try:
            value = heuristic(position, *problem)
            if isinstance(value, int | float | Real) and not math.isnan(value):
                return float(value)
        except OutOfBudget:
            raise
        except (Exception, SystemExit) as error:
            raise _failure(error) from error
        raise CodeFailed(f"The heuristic gave {reprlib.repr(value)}, not a number, for {reprlib.repr(position)}.")

    return estimate


def plain_move(move: Any) -> Any:
    """A move as the rules write it, whether it came as a list or held NumPy's numbers. Raises TypeError."""
    if isinstance(move, list | tuple):
        return tuple(map(plain_move, move))
    return str(move) if isinstance(move, str) else int(operator.index(move))


def _failure(error: BaseException) -> CodeFailed:
    """An exception as a sentence, at the last line that ran in the folder where the user's code began."""
    LAST_ERROR.append(error)
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places, message = [(error.filename, error.lineno)], error.msg
    what = f"{type(error).__name__}: {message[:_MAX_MESSAGE]}" if message else type(error).__name__
    own = [(file, line) for file, line in places if not _is_ours(file)]
    if not own:
        return CodeFailed(what)
    folder = Path(own[0][0]).parent
    file, line = [(file, line) for file, line in own if Path(file).parent == folder][-1]
    return CodeFailed(f"{Path(file).name}, line {line}: {what}")


def own_traceback(error: BaseException) -> str:
    """An exception's traceback, without Hintwise's frames."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not _is_ours(frame.filename)]
    return "".join(report.format(chain=False))


def _is_ours(file: str) -> bool:
    """Whether a file is one of the solvers', or the one that `failures_located` works through."""
    return Path(file).is_relative_to(Path(__file__).parents[1]) or file == contextmanager.__code__.co_filename
