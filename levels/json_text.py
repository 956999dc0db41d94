"""JSON as text: parsing and typing with errors that say where, and a layout that shows a grid as a grid."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import TypeVar

import msgspec

from hintwise.levels.errors import LevelError
from hintwise.levels.limits import MAX_NESTING, MAX_VALUES

_WIDTH = 100
_TOO_DEEP = f"brackets are nested deeper than the limit of {MAX_NESTING}"
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")  # \ud800 to \udfff, which mean something only in pairs
_TRAILING_COMMA = re.compile(r",\s*[\]}]")
_PLAIN_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "array": "a list",
    "object": "an object",
    "bool": "true or false",
}

Shape = TypeVar("Shape")


def parse_json(text: str, *, limited: bool = True) -> object:
    """The value that `text` holds. `limited` refuses too many values. Raises LevelError."""
    if limited and has_too_many_values(text):
        raise LevelError(f"holds more than the limit of {MAX_VALUES:,} JSON values")
    try:
        value = json.loads(text, object_pairs_hook=_object, parse_float=_number, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        raise LevelError(_explain(error)) from None
    except RecursionError:
        raise LevelError(_TOO_DEEP) from None
    except LevelError:
        raise
    except ValueError:
        raise LevelError("a number has too many digits") from None
    _check_nesting(value)
    if _SURROGATE_ESCAPE.search(text):
        _refuse_half_characters(value)
    return value


def convert(value: object, shape: type[Shape], *, strict: bool = False) -> Shape:
    """A JSON value as a typed one. Unless it is strict, numbers may be in quotes. Raises LevelError."""
    try:
        return msgspec.convert(value, shape, strict=strict)
    except msgspec.ValidationError as error:
        raise LevelError(_reword(str(error))) from None


def lower_keys(keys: dict[str, object]) -> dict[str, object]:
    """An object with its keys in lower case."""
    return {key.strip().lower(): value for key, value in keys.items()}


def with_string_rows(keys: dict[str, object], *grid_keys: str) -> dict[str, object]:
    """`keys` with each of these grids as a list of strings, if it was one text or had a list for each row."""
    result = dict(keys)
    for key in grid_keys:
        grid = keys.get(key)
        if isinstance(grid, str) and "\n" in grid:
            result[key] = [row for row in grid.splitlines() if row]
        elif isinstance(grid, list):
            result[key] = ["".join(row) if _is_list_of_characters(row) else row for row in grid]
    return result


def format_json(value: object, indent: str = "", *, is_row: bool = False) -> str:
    """`value` as JSON, with a line for each key and for each row of a grid."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{_one_line(str(key))}: {format_json(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if is_row or not isinstance(value, list | tuple) or len(value) < 2:
        return _one_line(value)
    if isinstance(value[0], dict) or _is_grid(value):
        lines = [inner + format_json(item, inner, is_row=True) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return _one_line(value)


def has_too_many_values(text: str) -> bool:
    """Every key and value but the first follows one of four characters, and counting is far quicker than parsing."""
    return any(count > MAX_VALUES for count in accumulate(map(text.count, ",[{:")))


def _check_nesting(value: object) -> None:
    containers = [value]
    for _ in range(MAX_NESTING):
        containers = [item for outer in containers for item in _items(outer) if isinstance(item, list | dict)]
    if containers:
        raise LevelError(_TOO_DEEP)


def _items(value: object) -> Iterable[object]:
    if isinstance(value, list):
        return value
    return value.values() if isinstance(value, dict) else ()


def _is_list_of_characters(row: object) -> bool:
    return isinstance(row, list) and all(isinstance(item, str) and len(item) == 1 for item in row)


def _is_grid(rows: Sequence[object]) -> bool:
    """Whether these are rows of one length, too wide to read side by side. A long list of moves is no grid."""
    first = rows[0]
    if not isinstance(first, Sequence):
        return False
    if not all(isinstance(row, str | list | tuple) and len(row) == len(first) for row in rows):
        return False
    if isinstance(first, str):
        return True
    return len(first) > 3 and len(_one_line(rows)) > _WIDTH


def _one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A JSON object. A key may be repeated only with the same value."""
    found: dict[str, object] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise LevelError(f'the key "{key[:40]}" stands twice, with different values')
    return found


def _number(text: str) -> int | float:
    """A number with a point. Some programs write whole numbers so, and 3.0 becomes 3."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _refuse_constant(name: str) -> None:
    raise LevelError(f"{name} is not a number that JSON allows")


def _refuse_half_characters(value: object) -> None:
    try:
        _one_line(value).encode()
    except UnicodeEncodeError:
        raise LevelError("a \\u escape holds half a character") from None


def _explain(error: json.JSONDecodeError) -> str:
    """The place and the cause of a syntax error, the same in every version of Python."""
    text, place = error.doc, error.pos
    # Newer versions point at a trailing comma, and older ones at the bracket after it.
    comma = place if text.startswith(",", place) else len(text[:place].rstrip()) - 1
    if not text[place:].strip():
        cause = "the JSON ends too soon"
    elif _TRAILING_COMMA.match(text, max(comma, 0)):
        place, cause = comma, "JSON allows no comma before a closing bracket"
    elif text[place] in "'“”‘’":  # noqa: RUF001
        cause = 'JSON needs straight double quotes (")'
    else:
        message = error.msg.removesuffix(" at")
        cause = f"not valid JSON ({message[0].lower()}{message[1:]})"
    where = json.JSONDecodeError("", text, place)
    return f"line {where.lineno}, column {where.colno}: {cause}"


def _reword(message: str) -> str:
    """msgspec's "Expected `int`, got `str` - at `$.tiles[0]`", with the place first."""
    cause, _, place = message.partition(" - at `$.")
    cause = re.sub("Object missing required field `(.*)`", r'the key "\1" is missing', cause)
    cause = re.sub("Invalid enum value (.*)", r"\1 is not one of the choices", cause[:200])
    cause = cause[0].lower() + cause[1:]
    cause = re.sub("`(.*?)`", lambda quoted: _in_words(quoted[1]), cause)  # the types are in backticks
    return f"{place.rstrip('`')}: {cause}" if place else cause


def _in_words(types: str) -> str:
    names = types.removesuffix(" | null").split(" | ")
    return " or ".join(_PLAIN_TYPES.get(name, name) for name in names)
