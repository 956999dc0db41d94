"""Levels to text and to files. A file is written whole or not at all."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hintwise.levels.errors import LevelError, errors_at
from hintwise.levels.json_text import format_json
from hintwise.levels.level import AnyLevel, Level
from hintwise.levels.registry import format_of_suffix
from hintwise.levels.schema import encode_level
from hintwise.solvers.files import replace_file

# Extensions that promise something other than plain text or a level in JSON, and the command that writes each.
_WRITTEN_BY = {
    ".puz": "convert",
    ".ipuz": "convert",
    ".gif": "export",
    ".png": "export",
    ".pdf": "export",
    ".svg": "compare --plot",
    ".csv": "compare --csv",
    ".jsonl": "solve",
}
_NEVER_WRITTEN = (
    *(".avif", ".bmp", ".eps", ".heic", ".ico", ".jpeg", ".jpg", ".mp4", ".ps", ".tif", ".tiff", ".webm", ".webp"),
    *(".doc", ".docx", ".htm", ".html", ".ods", ".odt", ".pptx", ".rtf", ".tex", ".tsv", ".xls", ".xlsx"),
    *(".7z", ".bz2", ".gz", ".ipynb", ".npy", ".pkl", ".py", ".tar", ".toml", ".xml", ".xz", ".zip"),
)


def to_json(levels: AnyLevel | Sequence[AnyLevel]) -> str:
    """A level, or a pack if there are several, as format 1 JSON."""
    return "".join(json_parts(_as_list(levels)))


def json_parts(levels: Sequence[AnyLevel]) -> Iterator[str]:
    """The text of `to_json`, a level at a time, because scenarios that share a map can come to gigabytes."""
    if len(levels) == 1:
        yield format_json(encode_level(levels[0])) + "\n"
    else:
        yield from pack_parts(levels)


def pack_parts(levels: Sequence[AnyLevel]) -> Iterator[str]:
    """The same as a list, even of one level."""
    yield "[\n"
    for number, level in enumerate(levels, 1):
        text = format_json(encode_level(level), indent="  ")
        comma = "," if number < len(levels) else ""
        yield f"  {text}{comma}\n"
    yield "]\n"


def save(levels: AnyLevel | Sequence[AnyLevel], path: str | os.PathLike[str]) -> None:
    """Write a level or pack in the format that the extension names, or else as JSON. Raises LevelError."""
    path, levels = Path(path), _as_list(levels)
    check_can_hold(path, [type(level) for level in levels])
    format = format_of_suffix(path.suffix.lower())
    with errors_at(str(path)):
        data = format.write(levels[0]) if format and format.write else map(str.encode, json_parts(levels))
    write_whole(path, data)


def losses(level: AnyLevel, path: Path) -> list[str]:
    """A sentence for each kind of thing in a saved level that the format of `path` has no place for."""
    format = format_of_suffix(path.suffix.lower())
    if format is None or format.lacks is None:
        return []
    return [f"{path}: the format has no place for {phrase}" for phrase in format.lacks(level)]


def write_whole(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Put `data` at `path`, so that a crash or a full disk leaves the old file. Raises LevelError."""
    parts = [data] if isinstance(data, bytes) else data
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with path.open("wb") as stream:
                stream.writelines(parts)
        else:
            replace_file(path.resolve(), parts)
    except OSError as error:
        raise LevelError(f"{path}: cannot be written: {(error.strerror or str(error)).lower()}") from None


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written, before any work is spent."""
    if os.path.isdir(path):  # noqa: PTH112  (Path's own tests raise on a name that is too long)
        raise LevelError(f"{path}: cannot be written: it is a folder")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise LevelError(f"{path}: cannot be written: there is no folder {path.parent}")


def check_can_hold(path: Path, level_types: Sequence[type[AnyLevel]]) -> None:
    """Refuse a name whose extension stands for a format that cannot hold one level of each of these types."""
    suffix = path.suffix.lower()
    format = format_of_suffix(suffix)
    if format is None or format.write is None:
        check_suffix(path, [".json"], or_plain=True)
    elif len(level_types) != 1:
        raise LevelError(f"{path}: a {suffix} file cannot hold {len(level_types)} levels: use .json")
    elif not issubclass(level_types[0], format.level_type):
        raise LevelError(f"{path}: a {suffix} file cannot hold a {level_types[0].name()} level: use .json")


def check_suffix(path: Path, suffixes: Sequence[str], *, or_plain: bool = False) -> None:
    """Refuse a name with none of these extensions. `or_plain` allows those that name no format, such as .txt."""
    suffix = path.suffix.lower()
    names_format = suffix in _WRITTEN_BY or suffix in _NEVER_WRITTEN or format_of_suffix(suffix) is not None
    if suffix in suffixes or (or_plain and not names_format):
        return
    advice = f"the name must end in {' or '.join(suffixes)}"
    if suffix in _WRITTEN_BY:
        advice += f". For a {suffix} file, use `hintwise {_WRITTEN_BY[suffix]}`"
    elif format_of_suffix(suffix):
        advice += f". Hintwise reads {suffix} files but does not write them"
    raise LevelError(f"{path}: {advice}")


def _as_list(levels: AnyLevel | Sequence[AnyLevel]) -> Sequence[AnyLevel]:
    return [levels] if isinstance(levels, Level) else levels
