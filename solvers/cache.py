"""The folder that holds compiled kernels and tables. Nothing in it is needed, and nothing in it is taken on trust.

Each file ends with a checksum. A damaged one counts as missing, and one that cannot be written is not kept.
Its name holds a fingerprint of the source that made it, so that no version loads what another has built.
"""

import hashlib
import os
import re
import time
import zlib
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from hintwise.solvers.files import replace_file

_CHECKSUM_BYTES = 4
_DAY = 24 * 60 * 60
_IMPORT = re.compile(r"^ *from (\S+) import (\([^)]*|.*)", re.MULTILINE)  # parsing would take ten times as long


def cache_folder() -> Path:
    """Where kernels and tables are kept. All of it can be deleted."""
    home = os.environ.get("HINTWISE_HOME")
    if home:
        return Path(home, "cache")
    import platformdirs  # here, as a short command may need no cache

    return platformdirs.user_cache_path("hintwise", appauthor=False)


def read_cached(path: Path) -> memoryview | None:
    """What `write_cached` stored, or None if the file is missing, unreadable or damaged."""
    with suppress(OSError, MemoryError):
        if path.is_file():
            stored = np.fromfile(path, np.uint8).data  # NumPy asks for large pages, which make a table faster to probe
            content, checksum = stored[:-_CHECKSUM_BYTES], stored[-_CHECKSUM_BYTES:]
            if content and checksum == _checksum(content):
                return content
            path.unlink()  # or a large one would be read again for every search
    return None


def write_cached(path: Path, content: bytes | memoryview) -> None:
    """Store a file whole, or not at all if the disk is full or read-only."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, [content, _checksum(content)])


def delete_outdated(folder: Path, pattern: str) -> None:
    """Delete what other versions stored. Today's files stay, or two versions in use would undo each other's work."""
    with suppress(OSError):
        for path in folder.glob(pattern):
            if time.time() - path.stat().st_mtime > _DAY:
                path.unlink()


@cache
def fingerprint(module: str) -> str:
    """A short name for the source of a module, and of all of ours that it imports, however indirectly."""
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in sources:
            sources[name], imported = _source_and_imports(name)
            waiting += imported
    return hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()[:12]


@cache
def _source_and_imports(module: str) -> tuple[str, list[str]]:
    """A module's text, and the modules of its own project that it imports. It is read, and not run."""
    spec = find_spec(module)
    source = Path(spec.origin).read_text("utf-8") if spec and spec.origin else ""
    project = module.partition(".")[0]
    imported = []
    for origin, names in _IMPORT.findall(source):
        if origin.startswith(f"{project}."):
            imported += [_home_of(origin, name) for name in re.findall(r"\w+", names)]
    return source, imported


def _home_of(origin: str, name: str) -> str:
    """The module that `from origin import name` takes code from: `name` may be a module itself."""
    spec = find_spec(origin)
    is_package = spec is not None and spec.submodule_search_locations is not None
    return f"{origin}.{name}" if is_package and find_spec(f"{origin}.{name}") else origin


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES, "little")
