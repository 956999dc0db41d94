"""Safe reading and writing in the data folder.

Writing happens on a thread, and is tried again until it works. A damaged file is set aside, never
overwritten, and one of a newer format is left alone.
"""

import os
import secrets
import threading
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import platformdirs

from hintwise.levels.json_text import parse_json
from hintwise.levels.schema import NewerFormat
from hintwise.levels.source import Source

Content = TypeVar("Content")

_RETRY_SECONDS = 2.0
_LOG_BYTES = 1_000_000


def data_folder() -> Path:
    """Where the player's files are kept."""
    home = os.environ.get("HINTWISE_HOME")
    return Path(home, "data") if home else platformdirs.user_data_path("hintwise", appauthor=False)


def parse_stored(data: bytes) -> object:
    """The JSON in one of the game's own files. No limit on size applies, so whatever was written can be read."""
    return parse_json(Source(data).text, limited=False)


class Disk:
    """Reads and writes in one folder, and collects what the player should be told of it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.messages: deque[str] = deque()
        self._told: set[str] = set()
        self._writes: dict[Hashable, Callable[[], None]] = {}
        self._writing = threading.Lock()
        self._wake = threading.Event()
        self._is_closed = False
        threading.Thread(target=self._work, daemon=True).start()

    def read(self, path: Path, decode: Callable[[object], Content]) -> Content | None:
        """The decoded content of a JSON file, or None. If the file is then still there, it must be left alone."""
        try:
            data = path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            self.tell(f"{path.name} cannot be read: {_cause(error)}.")
            return None
        try:
            return decode(parse_stored(data))
        except NewerFormat:
            self.tell(f"{path.name} is from a newer Hintwise, so it is left as it is.")
        except ValueError:
            self._set_aside(path)
        return None

    def later(self, name: Hashable, write: Callable[[], None]) -> None:
        """Have a write done soon, in place of any of the same name that still waits."""
        self._writes[name] = write
        self._wake.set()

    def flush(self) -> bool:
        """Do the waiting writes now, and say whether all worked."""
        with self._writing:
            for name in list(self._writes):
                write = self._writes.pop(name)
                try:
                    self.folder.mkdir(parents=True, exist_ok=True)
                    write()
                except (OSError, ValueError) as error:
                    self._writes.setdefault(name, write)
                    self.tell(f"Cannot save in {self.folder}: {_cause(error)}. Hintwise will keep trying.")
            return not self._writes

    def close(self) -> bool:
        """Write what waits, for the last time."""
        self._is_closed = True
        self._wake.set()
        return self.flush()

    def tell(self, message: str) -> None:
        """Pass a message to the player, once."""
        if message not in self._told:
            self._told.add(message)
            self.messages.append(message)

    def log(self, failure: str) -> None:
        """Add a failure to errors.log, soon."""
        entry = f"{datetime.now():%Y-%m-%d %H:%M:%S} {failure}"

        def append() -> None:
            from logging import handlers, makeLogRecord  # slow to import, and not needed for the first frame

            path = self.folder / "errors.log"
            log = handlers.RotatingFileHandler(path, "a", _LOG_BYTES, backupCount=1, encoding="utf-8", errors="replace")
            with closing(log):
                log.emit(makeLogRecord({"msg": entry}))

        self.later(append, append)

    def _work(self) -> None:
        while not self._is_closed:
            self._wake.clear()
            has_written_all = self.flush()
            self._wake.wait(None if has_written_all else _RETRY_SECONDS)

    def _set_aside(self, path: Path) -> None:
        aside = path.with_name(f"{path.name}.damaged-{secrets.token_hex(3)}")
        try:
            path.rename(aside)
        except OSError:
            self.tell(f"{path.name} is damaged, and is left as it is.")
        else:
            self.tell(f"{path.name} was damaged. It is kept as {aside.name}.")


def _cause(error: Exception) -> str:
    """What went wrong, without the path."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror.lower()
    return str(error).rpartition(": ")[2].lower()
