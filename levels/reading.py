"""Loading levels: from a built-in id, a file or typed text, in any format."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from math import prod
from pathlib import Path

from hintwise.levels.campaign import built_in, find_built_in
from hintwise.levels.errors import LevelError, errors_at, suggestion
from hintwise.levels.format import AnyFormat
from hintwise.levels.json_text import parse_json
from hintwise.levels.level import AnyLevel
from hintwise.levels.limits import MAX_LEVELS, check_count
from hintwise.levels.registry import FORMATS, LEVEL_TYPES, format_of_suffix, level_type
from hintwise.levels.schema import decode_pack
from hintwise.levels.source import NO_OPTIONS, ReadOptions, Source

# A line with no bracket in it, and then an object that begins with a key of a level or a pack.
_TITLED_JSON = re.compile(r'(?P<title>[^\n{\[]++)\n(?=[\s\[]*+\{\s*+"(?i:format|puzzle|title|levels)")')
_PUZZLE_KEY = re.compile(r'"puzzle"\s*+:\s*+"', re.IGNORECASE)  # other formats have it as an answer or a grid
_FILE_NAME = re.compile(r"[^\W\d_]{2}|^[./\\]*$")  # two letters in a row, or only dots and slashes


def load(name: str | os.PathLike[str], **options: str | None) -> AnyLevel:
    """The level with this built-in id, in this file, or in this text. Raises LevelError.

    The options are `puzzle`, `wall`, `start`, `goal` and `encoding`, as text, and mean what the flags do.
    """
    levels = load_all(name, **options)
    if len(levels) > 1:
        raise LevelError(f"{name}: holds {len(levels)} levels, so open it with load_all")
    return levels[0]


def load_all(name: str | os.PathLike[str], **options: str | None) -> list[AnyLevel]:
    """Like `load`, for a pack: every level in it, in order."""
    chosen = ReadOptions(**options)
    levels = find_levels(name, chosen)
    if chosen.encoding:
        levels = [level.with_encoding(chosen.encoding) for level in levels]
    return checked(levels, place_of(name))


def find_levels(name: str | os.PathLike[str], options: ReadOptions = NO_OPTIONS) -> Sequence[AnyLevel]:
    """The levels that `name` stands for, not yet checked."""
    text = os.fspath(name)
    if not text.strip():
        raise LevelError("the level's name is empty: give a built-in id, a file or a position")
    with errors_at(place_of(name)):
        if source := find_source(name, options):
            return decode(source)
    if level := find_built_in(text):
        return with_options([level], options)
    ids = [level.id for level in built_in()]
    advice = suggestion(text, ids, otherwise="`hintwise levels` lists the built-in ones")
    raise LevelError(f"{text[:200]}: no such file or built-in level: {advice}")


def find_source(name: str | os.PathLike[str], options: ReadOptions) -> Source | None:
    """The file of this name, or the name itself if it is a typed level. Raises LevelError."""
    text = os.fspath(name)
    if _is_file(name):
        return Source.of_file(Path(text), options)
    is_typed = find_built_in(text) is None and _is_typed_level(text, options)
    return Source.of_text(text, options) if is_typed else None


def _is_file(name: str | os.PathLike[str]) -> bool:
    return not isinstance(name, str) or os.path.exists(name)  # noqa: PTH110  (Path.exists raises on a long text)


def place_of(name: str | os.PathLike[str]) -> str:
    """How errors name this input: a path in full, and a typed level not at all."""
    return os.fspath(name) if _is_file(name) else ""


def read(source: Source) -> list[AnyLevel]:
    """The checked levels in a source."""
    with errors_at(source.name):
        return checked(decode(source))


def checked(levels: Sequence[AnyLevel], place: str = "") -> list[AnyLevel]:
    """The same levels, once each is known to be valid. Raises LevelError."""
    is_pack = len(levels) > 1
    with errors_at(place):
        if is_pack:
            _check_pack_size(levels)
        for number, level in enumerate(levels, 1):
            with errors_at(f"level {number}" if is_pack else ""):
                level.checked()
    return list(levels)


def decode(source: Source) -> Sequence[AnyLevel]:
    """The levels in a source of any known format, each with the reader's assumptions, and not yet checked."""
    try:
        format = _format_of(source)
        levels = _read_unclaimed(source) if format is None else format.read(source)
    except LevelError as error:
        for doubt in source.doubts:  # a wrong guess may be the cause
            error.args = (f"{error} ({doubt})",)
        raise
    levels = [level.assuming(*source.doubts) for level in levels]
    if format is not None and format.takes_signs:
        return with_options(levels, ReadOptions(puzzle=source.options.puzzle))
    return with_options(levels, source.options)


def with_options(levels: Sequence[AnyLevel], options: ReadOptions) -> Sequence[AnyLevel]:
    """The levels with the start and the goal that the user named, once they are known to be of the right puzzle."""
    if options.puzzle is not None:
        wanted = level_type(options.puzzle)
        for level in levels:
            if not isinstance(level, wanted):
                raise LevelError(f"holds a {level.puzzle} level, but --puzzle says {wanted.name()}")
    if options.wall is not None:
        raise LevelError("--wall applies only to a maze that is a grid of signs in a text")
    if options.start is None and options.goal is None:
        return levels
    check_count(len(levels), MAX_LEVELS, "levels")
    return [_with_ends(level, options) for level in levels]


def _with_ends(level: AnyLevel, options: ReadOptions) -> AnyLevel:
    if options.start is not None:
        with errors_at("--start"):
            level = level.with_start(options.start)
    if options.goal is not None:
        with errors_at("--goal"):
            level = level.with_goal(options.goal)
    return level.changed(id="", par=None)  # it is another puzzle now, so the old one's record and par do not hold


def is_outside_format(source: Source) -> bool:
    """Whether some reader takes this source for its own, by its extension or its content."""
    return any(source.suffix in format.suffixes or format.claims(source) for format in FORMATS)


def _format_of(source: Source) -> AnyFormat | None:
    """The outside format of a source: by its extension, by its content, or else by the puzzle that the user named."""
    if named := format_of_suffix(source.suffix):
        return named
    if _json_title(source):
        return None
    puzzle = source.options.wanted_puzzle
    formats = FORMATS if puzzle is None else [each for each in FORMATS if each.level_type is level_type(puzzle)]
    if claimed := next((format for format in formats if format.claims(source)), None):
        return claimed
    if puzzle is None or not source.head or source.is_json or source.suffix == ".json":
        return None
    return next((replace(format, read=format.read_rows) for format in formats if format.read_rows), None)


def _read_unclaimed(source: Source) -> Sequence[AnyLevel]:
    """The levels of Hintwise's own JSON. Any other text is refused."""
    if title := _json_title(source):
        levels = _json_levels(source.text.replace(title, "", 1), source.folder)
        return [level if level.title else level.changed(title=title.strip()) for level in levels]
    if not source.head:
        raise LevelError("is empty")
    if source.is_json or source.suffix == ".json":
        return _json_levels(source.text, source.folder)
    puzzle = source.options.puzzle
    first_line = source.head.partition("\n")[0][:40].rstrip()
    number = source.text.count("\n", 0, source.text.index(first_line)) + 1
    wanted = "level" if puzzle is None else f"{puzzle} level"
    raise LevelError(f'holds no {wanted} that Hintwise knows: line {number} is "{first_line}"')


def _check_pack_size(levels: Sequence[AnyLevel]) -> None:
    check_count(len(levels), MAX_LEVELS, "levels")
    for name, each_type in LEVEL_TYPES.items():
        limit = each_type.kind.max_squares_in_pack
        if limit is not None:
            squares = sum(prod(level.size) for level in levels if type(level) is each_type)
            check_count(squares, limit, f"{name} squares")


def _json_levels(text: str, folder: Path) -> Sequence[AnyLevel]:
    check_count(text.count('"puzzle"'), MAX_LEVELS, "levels")  # an estimate, as parsing a million takes seconds
    return decode_pack(parse_json(text), folder)


def _json_title(source: Source) -> str:
    """The line of words above some JSON, as in a message or a forum post, or else ""."""
    try:
        found = _TITLED_JSON.match(source.head)
    except LevelError:  # it is not text
        return ""
    return found["title"] if found and _PUZZLE_KEY.search(source.text) else ""


def _is_typed_level(text: str, options: ReadOptions) -> bool:
    source = Source.of_text(text, options)
    if source.is_json or any(format.may_be_link and format.claims(source) for format in FORMATS):
        return True
    if "\n" not in text and _FILE_NAME.search(text):
        return False  # "missing.json" would pass for a grid
    return options.wanted_puzzle is not None or is_outside_format(source)
