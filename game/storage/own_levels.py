"""The player's own levels: what the editor saves, and whatever else they put in the folder."""

import os
import re
from contextlib import suppress
from pathlib import Path

from hintwise.game.storage.disk import Disk
from hintwise.game.storage.saves import Save
from hintwise.levels import LevelError, save
from hintwise.levels.level import AnyLevel
from hintwise.levels.reading import find_levels


def own_paths(disk: Disk) -> list[Path]:
    """The files in the folder, by name."""
    with suppress(OSError):
        return sorted(filter(Path.is_file, (disk.folder / "levels").glob("[!.]*.*")))
    return []


def read_own(disk: Disk, path: Path) -> Save | None:
    """The levels in one of them, not yet checked. A faulty file is reported and left alone."""
    try:
        levels = tuple(level.changed(title=level.title or path.stem) for level in find_levels(path))
        status = path.stat()
    except (LevelError, OSError) as error:
        disk.tell(str(error).replace(str(path), path.name))
        return None
    return Save(levels[0], path, status.st_mtime_ns, status.st_size, levels)


def save_own_level(disk: Disk, level: AnyLevel, over: Path | None = None) -> Path:
    """Save a level under a name that no other file has, or `over` its own earlier version. Raises LevelError."""
    folder = disk.folder / "levels"
    with suppress(OSError):  # `save` says what is wrong with the folder
        folder.mkdir(parents=True, exist_ok=True)
    path = over or free_path(folder, level)
    save(level, path)
    return path


def free_path(folder: Path, level: AnyLevel, suffix: str = ".json") -> Path:
    """A file in `folder` that is named for the level, and does not exist yet."""
    words = re.findall(r"\w+", level.title.lower())
    stem = "-".join(words)[:48] if words else level.puzzle
    path, number = folder / f"{stem}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def typed_path(folder: Path, typed: str) -> Path:
    """The path that the player typed or pasted, perhaps in quotes or with a ~. A bare name is in `folder`."""
    return folder / os.path.expanduser(typed.strip("\"'"))  # noqa: PTH111  (never raises)
