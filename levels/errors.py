"""The one error that bad input raises, and its special case: input that could mean several things."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple


class LevelError(ValueError):
    """Input that cannot be used. The message is one line that names the place and the cause."""


class Choice(NamedTuple):
    """One answer to a doubt: the value that its option would have, and how a menu shows it."""

    value: str
    label: str
    detail: str


@dataclass(eq=False)
class Doubt(LevelError):
    """Something that a file leaves open. The message names the flag that settles it, and the window asks instead.

    A reader that has a good guess goes by it, and gives the doubt back with `level.assuming`. Any other raises it.
    """

    message: str
    option: str = ""  # the field of ReadOptions that each choice is a value for
    question: str = ""
    choices: Sequence[Choice] = ()
    likeliest: object = None  # in place of choices: a reading that the puzzle's own screen lets the player mend

    def __post_init__(self) -> None:
        super().__init__(self.message)


@contextmanager
def as_bad_input() -> Iterator[None]:
    """Turn a ValueError, by which a solver or a generator refuses what it is asked, into a LevelError."""
    try:
        yield
    except ValueError as error:
        raise LevelError(str(error)) from None


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Put `place` before the message of any LevelError from the block."""
    try:
        yield
    except LevelError as error:
        error.args = (f"{place}: {error}" if place else str(error),)
        raise


def suggestion(word: str, known: Iterable[str], *, otherwise: str = "") -> str:
    """The end of a message about an unknown name: the name that was likely meant, `otherwise`, or all the names."""
    names = list(known)
    if close := get_close_matches(word[:100].lower(), names, n=1):
        return f'did you mean "{close[0]}"?'
    return otherwise if otherwise else f"choose from {', '.join(names)}"
