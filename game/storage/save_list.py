"""A list of saved games or of the player's own levels, and renaming and deleting in it."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from hintwise.game.storage.disk import Disk, parse_stored
from hintwise.game.storage.own_levels import free_path
from hintwise.game.storage.saves import Save, read_save
from hintwise.levels import LevelError
from hintwise.levels.limits import check_length
from hintwise.levels.writing import write_whole


class SaveList:
    """The files that `find` lists. Each is read when asked for, so there may be many."""

    def __init__(
        self, disk: Disk, find: Callable[[Disk], list[Path]], read: Callable[[Disk, Path], Save | None] = read_save
    ) -> None:
        self.disk = disk
        self._find = find
        self._read_file = read
        self._paths: list[Path] = []
        self._read: dict[Path, Save] = {}
        self._deleted: list[tuple[Save, bytes]] = []  # with their files' content, kept until the window closes

    def __len__(self) -> int:
        return len(self._paths)

    @property
    def can_restore(self) -> bool:
        """Whether a deleted game can be brought back."""
        return bool(self._deleted)

    def refresh(self) -> None:
        """Look at the folder again."""
        self._paths = self._find(self.disk)
        self._read = {}

    def get(self, index: int) -> Save | None:
        """The save at this place, if it has been read."""
        return self._read.get(self._paths[index]) if index < len(self) else None

    def read(self, index: int) -> Save | None:
        """Read the save at this place. A file that cannot be read leaves the list."""
        while index < len(self) and self.get(index) is None:
            path = self._paths[index]
            if save := self._read_file(self.disk, path):
                self._read[path] = save
            else:
                del self._paths[index]
        return self.get(index)

    def rename(self, save: Save, title: str) -> None:
        """Change the title in a file, and nothing else. Raises LevelError."""
        check_length("title", title)
        keys = None
        with suppress(OSError, ValueError):
            keys = parse_stored(save.path.read_bytes())
        if not (isinstance(keys, dict) and keys.get("puzzle") == save.level.puzzle):
            raise LevelError(f"{save.path.name} is not a Hintwise level file. Make a copy, and rename that.")
        self._write_in_place(save, save.path, msgspec.json.encode(keys | {"title": title}) + b"\n")

    def delete(self, save: Save) -> None:
        """Delete a save. Raises LevelError."""
        try:
            data = save.path.read_bytes()
            save.path.unlink()
        except FileNotFoundError:
            self.refresh()
            raise LevelError("Another window has played on in that game, or deleted it.") from None
        except OSError as error:
            raise LevelError(f"It cannot be deleted: {error.strerror}.") from None
        self._deleted.append((save, data))
        self._paths.remove(save.path)

    def restore(self) -> int:
        """Bring back the game that was last deleted, and return its place. Raises LevelError."""
        save, data = self._deleted[-1]
        path = free_path(save.path.parent, save.level, save.path.suffix) if save.path.exists() else save.path
        self._write_in_place(save, path, data)
        self._deleted.pop()
        return self._paths.index(path)

    def _write_in_place(self, save: Save, path: Path, data: bytes) -> None:
        """Write a save's file so that it keeps its place in the list."""
        write_whole(path, data)
        with suppress(OSError):  # it is then only listed as newer than it is
            os.utime(path, ns=(save.modified_at, save.modified_at))
        self.refresh()
