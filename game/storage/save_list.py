"""A list of saved games, and deleting from it."""

import os
from contextlib import suppress
from pathlib import Path

from hintwise.game.storage.disk import Disk
from hintwise.game.storage.saves import Save, read_save, save_paths
from hintwise.levels import LevelError
from hintwise.levels.writing import write_whole


class SaveList:
    """The games in progress or the solved ones, newest first. Each is read when asked for, so there may be many."""

    def __init__(self, disk: Disk, *, solved: bool = False) -> None:
        self.solved = solved
        self._disk = disk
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
        self._paths = save_paths(self._disk, solved=self.solved)
        self._read = {}

    def get(self, index: int) -> Save | None:
        """The save at this place, if it has been read."""
        return self._read.get(self._paths[index]) if index < len(self) else None

    def read(self, index: int) -> None:
        """Read the save at this place. A file that cannot be read leaves the list."""
        while index < len(self) and self.get(index) is None:
            path = self._paths[index]
            if save := read_save(self._disk, path):
                self._read[path] = save
            else:
                del self._paths[index]

    def delete(self, save: Save) -> None:
        """Delete a save. Raises LevelError."""
        try:
            data = save.path.read_bytes()
            save.path.unlink()
        except FileNotFoundError:
            self.refresh()
            raise LevelError("Another window has played on in that game, or deleted it.") from None
        except OSError as error:
            raise LevelError(f"The game cannot be deleted: {error.strerror}.") from None
        self._deleted.append((save, data))
        self._paths.remove(save.path)

    def restore(self) -> int:
        """Bring back the game that was last deleted, and return its place. Raises LevelError."""
        save, data = self._deleted[-1]
        write_whole(save.path, data)
        self._deleted.pop()
        with suppress(OSError):  # it is then only listed as newer than it is
            os.utime(save.path, ns=(save.modified_at, save.modified_at))
        self._paths = save_paths(self._disk, solved=self.solved)
        return self._paths.index(save.path)
