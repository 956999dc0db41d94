"""Saved games. Each is a level file with its moves, which any command can open too.

A save is named LEVEL-GAME-WRITER.json: a hash of its level, the game's id, and a token of the window that wrote it.
A window writes only to files that it named itself. When it resumes a saved game it writes a new file
first and removes the old one after, so two windows on one game end with two saves, not with one lost.

A solved game's name begins with "solved-", so that the games can be sorted into two lists with no file read.
Only the player deletes it: whatever is played after a win goes to another file.
"""

import hashlib
import os
import re
import secrets
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from hintwise.game.storage.disk import Disk
from hintwise.levels.json_text import has_too_many_values
from hintwise.levels.level import FORMAT, AnyLevel, Game
from hintwise.levels.limits import MAX_BYTES
from hintwise.levels.schema import decode_level
from hintwise.levels.writing import write_whole

_SOLVED = "solved-"
_GAME_ID = re.compile(r"-([0-9a-f]{16})-[0-9a-f]{8}\.json$")


@dataclass(frozen=True)
class Save:
    """A saved game, not yet checked against the rules."""

    level: AnyLevel
    path: Path
    modified_at: int  # the file's time of change, in nanoseconds
    size: int  # in bytes
    pack: tuple[AnyLevel, ...] = ()  # all that the file holds, if it is one of the player's own levels

    @property
    def is_solved(self) -> bool:
        """Whether the game was played to its end."""
        return self.path.name.startswith(_SOLVED)


def saves_folder(disk: Disk) -> Path:
    """Where the saves are."""
    return disk.folder / "saves"


def save_names(disk: Disk) -> list[str]:
    """The file names of all saves. There may be many thousands, so no file is looked at."""
    disk.flush()
    with suppress(OSError):
        return [name for name in os.listdir(saves_folder(disk)) if name.endswith(".json")]  # noqa: PTH208  (quicker)
    return []


def save_paths(disk: Disk, *, solved: bool | None = False, key: str = "") -> list[Path]:
    """The files with `key` in their names, newest first: the games in progress, the solved ones, or with None both."""
    names = (name for name in save_names(disk) if solved in (None, name.startswith(_SOLVED)) and key in name)
    folder = saves_folder(disk)
    return sorted((folder / name for name in names), key=_modified_at, reverse=True)


def read_save(disk: Disk, path: Path) -> Save | None:
    """The save in a file, or None if it cannot be read."""
    try:
        status = path.stat()
    except OSError:
        return None
    level = disk.read(path, partial(decode_level, folder=path.parent))
    return Save(level, path, status.st_mtime_ns, status.st_size) if level else None


def saved_games(disk: Disk, of: AnyLevel | None = None, *, solved: bool = False, puzzle: str = "") -> Iterator[Save]:
    """The games in progress or the solved ones, newest first: all, those on one level, or those of one puzzle."""
    for path in save_paths(disk, solved=solved, key=puzzle if of is None else _level_key(of)):
        if save := read_save(disk, path):
            yield save


def find_save(disk: Disk, id: str, *, solved: bool | None = None) -> Save | None:
    """The latest save of the game with this id."""
    paths = save_paths(disk, solved=solved, key=f"-{id}-")
    return read_save(disk, paths[0]) if paths else None


def game_id(name: str) -> str:
    """The id of the game in a file of this name, or "" if it is not named as a save is."""
    found = _GAME_ID.search(name)
    return found[1] if found else ""


def path_for(disk: Disk, game: AnyLevel, id: str, writer: str, *, solved: bool) -> Path:
    """Where a writer saves a game."""
    prefix = _SOLVED if solved else ""
    return saves_folder(disk) / f"{prefix}{_level_key(game)}-{id}-{writer}.json"


def linked(level: AnyLevel, previous: str, following: str) -> AnyLevel:
    """A game with the ids of the saves before and after it."""
    return level.changed(game=msgspec.structs.replace(level.game or Game(), previous=previous, next=following))


def encode_save(game: AnyLevel) -> bytes:
    """A game as a file. If that is past the limits of a level file, its farthest undo and redo steps are left out."""
    while True:
        # Straight from the encoder, as laying out a large game would hold up the frames.
        after_first_brace = msgspec.json.encode(game)[1:]
        data = b'{"format":%d,%b\n' % (FORMAT, after_first_brace)
        fits = len(data) <= MAX_BYTES and not has_too_many_values(data.decode())
        if fits or game.game is None or not (game.game.undo or game.game.redo):
            return data
        undo, redo = (steps[(len(steps) + 1) // 2 :] for steps in (game.game.undo, game.game.redo))
        game = game.changed(game=msgspec.structs.replace(game.game, undo=undo, redo=redo))


class SaveFile:
    """Where one open game is saved: a file while it is in progress, and one for each time that it is solved."""

    def __init__(self, disk: Disk, resumed: Save | None = None) -> None:
        self._disk = disk
        self._writer = secrets.token_hex(4)
        resumed_id = game_id(resumed.path.name) if resumed else ""
        self.id = resumed_id or secrets.token_hex(8)
        self._in_progress: Save | None = None
        self._last_win: Save | None = None
        self._unwritten_wins: deque[AnyLevel] = deque()  # a later write takes the place of any other, but not of these
        if resumed and resumed.is_solved:
            self._last_win = resumed
        elif resumed:
            self._in_progress = resumed
            self._last_win = find_save(disk, self.id, solved=True)

    @property
    def size(self) -> int:
        """The bytes in the file of the game in progress."""
        return self._in_progress.size if self._in_progress else 0

    def write(self, game: AnyLevel, *, solved: bool = False) -> None:
        """Save the game soon."""
        if solved:
            self._unwritten_wins.append(game)
        self._disk.later(self, partial(self._catch_up, None if solved else game))

    def _catch_up(self, in_progress: AnyLevel | None) -> None:
        """Write the wins, and then the game if it goes on. A file is removed only after its successor is written."""
        while self._unwritten_wins:
            self._write_win(self._unwritten_wins[0])
            self._unwritten_wins.popleft()
        old = self._in_progress
        new = None if in_progress is None else self._write(in_progress, self._writer, solved=False)
        if old and (new is None or new.path != old.path):
            _remove(old)
        self._in_progress = new

    def _write_win(self, game: AnyLevel) -> None:
        old = self._last_win
        self._last_win = self._write(game, secrets.token_hex(4), solved=True)
        if old and _is_same_win(old.level, game):
            _remove(old)

    def _write(self, game: AnyLevel, writer: str, *, solved: bool) -> Save:
        path, data = path_for(self._disk, game, self.id, writer, solved=solved), encode_save(game)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, data)
        return Save(game, path, _modified_at(path), len(data))


def _is_same_win(first: AnyLevel, second: AnyLevel) -> bool:
    """Whether the player has only come back to a win, as by undo and redo, and has not had another go."""
    return first.moves == second.moves and _restarts(first) == _restarts(second)


def _restarts(level: AnyLevel) -> int:
    return sum(change.counters is not None for change in (level.game or Game()).undo)


def _remove(save: Save) -> None:
    if _modified_at(save.path) == save.modified_at:  # if not, another window is playing it
        save.path.unlink(missing_ok=True)


def puzzle_key(level: AnyLevel) -> str:
    """What a level shares with its copies, whatever they are called."""
    return _level_key(level.changed(id="", title="", credit="", par=None))


def _level_key(level: AnyLevel) -> str:
    """The start of the names of all saves on this level. Its `about` line may be reworded."""
    bare = msgspec.json.encode(level.changed(moves=(), game=None, about=""))
    return f"{level.puzzle}-{hashlib.sha256(bare).hexdigest()[:12]}"


def _modified_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
