"""What every benchmark shares: its rows, its timer, and where public cases are found."""

import os
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Row(NamedTuple):
    """One line of the table. Each benchmark module has a function `rows()` that yields them."""

    task: str
    hintwise: str
    peers: str = ""  # each peer's name and figure, and the ratio


def timed(function: Callable[[], Result]) -> tuple[Result, float]:
    """What `function` returns, and the seconds that it took."""
    began = perf_counter()
    result = function()
    return result, perf_counter() - began


def duration(seconds: float) -> str:
    """A time to three figures."""
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def public_cases(name: str) -> Path | None:
    """A file or folder under $HINTWISE_CASES, if it is there. Other people's cases are not in this project."""
    folder = os.environ.get("HINTWISE_CASES")
    return Path(folder, name) if folder and Path(folder, name).exists() else None
