"""The one error that bad input raises."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches


class LevelError(ValueError):
    """Input that cannot be used. The message is one line that names the place and the cause."""


class Doubt(LevelError):
    """Input with two readings. The message names the flag that settles it, and the window asks instead."""

    def __init__(self, message: str, option: str = "", choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.option = option  # the field of ReadOptions that settles it
        self.choices = choices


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
