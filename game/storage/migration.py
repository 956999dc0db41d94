"""Saves of the first release, which kept earlier and later games inside one game's undo and redo lists.

Each game gets a save of its own, under an id that depends only on the old file. The old file is moved to
`old-saves/` last of all. So a migration that is cut short is simply done again, and makes no game twice.
"""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from hintwise.game.storage import saves
from hintwise.game.storage.disk import Disk, parse_stored
from hintwise.levels import LevelError
from hintwise.levels.level import AnyLevel, Change, Game
from hintwise.levels.schema import decode_level
from hintwise.levels.writing import write_whole

_WRITER = "00000000"
_MILLISECOND = 1_000_000  # in nanoseconds


def migrate_saves(disk: Disk) -> None:
    """Migrate every save that needs it. One that cannot be migrated now stays, and still opens."""
    _recover_large_saves(disk)
    names = saves.save_names(disk)
    done = set(map(saves.game_id, names))
    archive = disk.folder / "old-saves"
    for name in names:
        if not saves.game_id(name) and (save := saves.read_save(disk, saves.saves_folder(disk) / name)):
            with suppress(OSError, LevelError):
                _write_games(disk, save, done)
                archive.mkdir(exist_ok=True)
                save.path.replace(archive / name)
    _recover_solved_games(disk, archive, done)


def split_games(level: AnyLevel, folder: Path) -> tuple[list[AnyLevel], int]:
    """The games that a save holds, in order of play, and the index of its own. Raises LevelError."""
    game = level.game or Game()
    undo, earlier = _split_steps(game.undo)
    redo, later = _split_steps(game.redo)
    before = [_embedded_game(change, folder, undo=steps) for change, steps in reversed(earlier)]
    after = [_embedded_game(change, folder, redo=steps) for change, steps in later]
    own = level.changed(game=msgspec.structs.replace(game, undo=undo, redo=redo))
    return [*before, own, *after], len(before)


def _changes_game(change: Change) -> bool:
    """A level alone is the same game with another word list, and counters alone are a restart."""
    return change.level is not None and change.counters is not None


def _split_steps(steps: Sequence[Change]) -> tuple[tuple[Change, ...], list[tuple[Change, tuple[Change, ...]]]]:
    """The save's own steps in an undo or redo list; then each change of game, nearest first, with that game's steps."""
    cuts = [index for index, change in enumerate(steps) if _changes_game(change)]
    starts = [0, *(cut + 1 for cut in cuts)]
    others = [(steps[cut], tuple(steps[start:cut])) for start, cut in zip(starts, cuts, strict=False)]
    return tuple(steps[starts[-1] :]), others[::-1]


def _embedded_game(
    change: Change, folder: Path, undo: tuple[Change, ...] = (), redo: tuple[Change, ...] = ()
) -> AnyLevel:
    assert change.level is not None and change.counters is not None
    level = decode_level({**change.level, "moves": change.moves}, folder)
    return level.changed(game=Game(*change.counters, undo=undo, redo=redo))


def _write_games(disk: Disk, save: saves.Save, done: set[str], *, only_solved: bool = False) -> None:
    """Write the games of an old save whose ids are not among `done`, and add them to it."""
    games, own = split_games(save.level, save.path.parent)
    seed = os.fsencode(save.path.name) + msgspec.json.encode(save.level)
    ids = [hashlib.sha256(b"%d %b" % (index, seed)).hexdigest()[:16] for index in range(len(games))]
    for index, (previous, id, following) in enumerate(zip(["", *ids], ids, [*ids[1:], ""], strict=False)):
        solved = is_solved(games[index])
        if id in done or (only_solved and not solved):
            continue
        game = saves.linked(games[index], previous, following if index >= own else "")
        path = saves.path_for(disk, game, id, _WRITER, solved=solved)
        write_whole(path, saves.encode_save(game))
        played_at = save.modified_at - abs(index - own) * _MILLISECOND  # so that the save's own game is the latest
        os.utime(path, ns=(played_at, played_at))
        done.add(id)


def is_solved(game: AnyLevel) -> bool:
    """Whether a saved game is over."""
    try:
        return game.rules.is_finished(game.rules.after(game.moves))
    except ValueError:  # its word list may only be out of reach
        return False


def _recover_solved_games(disk: Disk, archive: Path, done: set[str]) -> None:
    """Bring back the solved games that the second release left in `archive`: once, as the player may delete them."""
    marker = archive / ".recovered"
    with suppress(OSError, LevelError):
        if archive.is_dir() and not marker.exists():
            for path in list(archive.glob("*.json")):
                if save := saves.read_save(disk, path):
                    _write_games(disk, save, done, only_solved=True)
            marker.touch()


def _recover_large_saves(disk: Disk) -> None:
    """Bring back the saves that were set aside as damaged, and were only large."""
    with suppress(OSError):
        for path in list(saves.saves_folder(disk).glob("*.json.damaged-*")):
            with suppress(OSError, ValueError):
                decode_level(parse_stored(path.read_bytes()), path.parent)
                path.rename(path.with_name(f"{path.name}.json"))
