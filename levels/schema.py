"""Format 1: levels and packs to and from plain JSON values."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from hintwise.levels.errors import LevelError, errors_at, suggestion
from hintwise.levels.json_text import convert, lower_keys
from hintwise.levels.level import FORMAT, AnyLevel, Level
from hintwise.levels.limits import MAX_LEVELS, check_count
from hintwise.levels.registry import LEVEL_TYPES, level_type
from hintwise.solvers.answers import Move
from hintwise.solvers.puzzle import Position

_PACK_KEYS = ("format", "title", "levels")
_FIRST_KEYS = ["puzzle", "id", "title", "about"]
_LAST_KEYS = ["moves", "game"]
_KEYS_OF_SQUARES = ("moves", "start", "goal", "holes", "circles", "outside")
_EXAMPLES = ([2, 1], [[2, 1], [0, 2]], [[2, 1, "A"], [0, 2, "B"]])  # an error shows the one that fits its key


class NewerFormat(LevelError):
    """A file that a later version of Hintwise wrote."""


def decode_pack(value: object, folder: Path) -> list[AnyLevel]:
    """The levels of a pack, or the one level, with their keys typed but their rules not yet checked."""
    if isinstance(value, dict):
        keys = _distinct_keys(value)
        if "levels" not in keys:
            return [decode_level(value, folder)]
        check_format(keys)
        _refuse_unknown(keys, _PACK_KEYS)
        value = keys["levels"]
    if not isinstance(value, list) or not value:
        raise LevelError("a pack needs a list of one level or more")
    check_count(len(value), MAX_LEVELS, "levels")
    levels = []
    for number, item in enumerate(value, 1):
        with errors_at(f"level {number}"):
            levels.append(decode_level(item, folder))
    return levels


def decode_level(value: object, folder: Path) -> AnyLevel:
    """One level. Keys may be in any case, and numbers in quotes."""
    if not isinstance(value, dict):
        raise LevelError('a level is an object, such as {"puzzle": "knight", "rows": 6, "cols": 6}')
    keys = {key: item for key, item in _distinct_keys(value).items() if item is not None}
    check_format(keys)
    puzzle = keys.pop("puzzle", None)
    if not isinstance(puzzle, str):
        raise LevelError(f'the key "puzzle" must be one of {", ".join(LEVEL_TYPES)}')
    chosen = level_type(puzzle)
    _refuse_unknown(keys, chosen.__struct_encode_fields__)
    keys = chosen.normalize_keys(keys)
    try:
        return convert(keys, chosen).located(folder)
    except LevelError as error:
        key = re.split(r"\W", str(error))[0]  # the message's first word
        raise LevelError(f"{error}{_example(chosen, key)}") from None


def decode_moves(level: Level[Position, Move], moves: Sequence[object]) -> tuple[Move, ...]:
    """JSON values as moves of this level's puzzle."""
    field = next(field for field in msgspec.structs.fields(level) if field.name == "moves")
    with errors_at("moves"):
        return tuple(convert(moves, field.type, strict=True))


def encode_level(level: AnyLevel) -> dict[str, object]:
    """A level as a JSON value, with the keys that say what it is first and the long ones last."""
    keys: dict[str, object] = msgspec.to_builtins(level)
    for key, default in zip(reversed(level.__struct_fields__), reversed(level.__struct_defaults__), strict=False):
        if getattr(level, key) == default:  # msgspec omits only the very object, and not one that was pickled
            keys.pop(key, None)
    if level.par is not None and level.par == int(level.par):
        keys["par"] = int(level.par)
    head = {key: keys.pop(key) for key in _FIRST_KEYS if key in keys}
    tail = {key: keys.pop(key) for key in _LAST_KEYS if key in keys}
    return {"format": FORMAT, **head, **keys, **tail}


def check_format(keys: dict[str, object]) -> None:
    """Refuse a document whose format number is not this version's."""
    found = str(keys.get("format", FORMAT)).strip().removesuffix(".0")[:20]
    if found.isdecimal() and int(found) > FORMAT:
        raise NewerFormat(f"format {found} needs a newer Hintwise; this one reads format {FORMAT}")
    if found != str(FORMAT):
        raise LevelError(f"format: must be {FORMAT}, not {found}")


def _distinct_keys(keys: dict[str, object]) -> dict[str, object]:
    lowered = lower_keys(keys)
    if len(lowered) < len(keys):
        raise LevelError("a key stands twice, in different cases")
    return lowered


def _refuse_unknown(keys: dict[str, object], known: Sequence[str]) -> None:
    for key in keys:
        if key not in known:
            raise LevelError(f'there is no key "{key[:40]}": {suggestion(key, known)}')


def _example(chosen: type[AnyLevel], key: str) -> str:
    """The end of a message about a key that holds squares or moves: how they are written."""
    types = {field.name: field.type for field in msgspec.structs.fields(chosen)}
    if key in _KEYS_OF_SQUARES and key in types:
        for example in _EXAMPLES:
            with suppress(msgspec.ValidationError):
                msgspec.convert(example, types[key])
                return f': write it like "{key}": {json.dumps(example)}'
    return ""
