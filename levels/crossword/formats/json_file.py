"""What the readers of JSON formats share: telling a file by its keys, and reading it into typed values."""

import re
from typing import TypeVar

import msgspec

from hintwise.levels.errors import LevelError
from hintwise.levels.json_text import parse_json
from hintwise.levels.source import Source

_SEARCHED = 2**21  # characters; a file with pictures in it may name its format late
_BEFORE = re.compile(r"(?:[^\n{\[]*+\n)?\s*+(?P<call>\w++\s*+\(\s*+)?(?=\{)")  # a title line, or "ipuz(" of JSONP

Shape = TypeVar("Shape")


def is_json_with(source: Source, *patterns: str) -> bool:
    """Whether the text is a JSON object in which each of these patterns is found."""
    if not _BEFORE.match(source.head):
        return False
    return all(re.search(pattern, source.text[:_SEARCHED], re.IGNORECASE) for pattern in patterns)


def json_object(source: Source) -> dict[str, object]:
    """The object that a file holds, with its keys in lower case. Raises LevelError."""
    text = source.text
    if before := _BEFORE.match(text, len(text) - len(text.lstrip())):
        # Blank it out, so that an error's line and column stay right.
        text = re.sub(r"\S", " ", text[: before.end()]) + text[before.end() :]
        if before["call"]:
            text = text.rstrip("; \t\n").removesuffix(")")
    file = parse_json(text)
    if not isinstance(file, dict):
        raise LevelError("is not a crossword, which would be a JSON object")
    return {key.strip().lower(): value for key, value in file.items()}


def as_shape(value: object, shape: type[Shape]) -> Shape:
    """A JSON value as a struct. The case of keys, quotes around numbers and keys that are null make no difference."""
    try:
        return msgspec.convert(_tidied(value), shape, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).replace("`", "").partition(" - at $.")
        cause = cause[0].lower() + cause[1:]
        raise LevelError(f"{place}: {cause}" if place else cause) from None


def _tidied(value: object) -> object:
    if isinstance(value, dict):
        return {key.strip().lower(): _tidied(inner) for key, inner in value.items() if inner is not None}
    return list(map(_tidied, value)) if isinstance(value, list) else value
