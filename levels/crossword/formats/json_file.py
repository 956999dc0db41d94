"""What the readers of JSON formats share: telling a file by its keys, and tidying it."""

import re
from collections.abc import Sequence

import msgspec

from hintwise.levels.errors import LevelError
from hintwise.levels.json_text import lower_keys, parse_json
from hintwise.levels.source import Source

_SEARCHED = 2**21  # characters; a file with pictures in it may name its format late
_BEFORE = re.compile(r"(?:[^\n{\[]*+\n)?\s*+(?P<call>\w++\s*+\(\s*+)?(?=\{)")  # a title line, or "ipuz(" of JSONP


class Size(msgspec.Struct):
    """A grid's size, as the newspapers write it."""

    rows: int
    cols: int


def is_json_with(patterns: Sequence[str], source: Source) -> bool:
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
    return lower_keys(file)


def tidied(value: object) -> object:
    """A JSON value with all its keys in lower case, and without those that are null."""
    if isinstance(value, dict):
        return {key.strip().lower(): tidied(inner) for key, inner in value.items() if inner is not None}
    return list(map(tidied, value)) if isinstance(value, list) else value
