"""The keys of a level that a foreign format has no place for.

Both .puz and .ipuz let a program add a section of its own, which others skip. Whatever would not read
back the same goes there. The letters played never do, because another program may change them.
"""

import msgspec

from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.errors import LevelError

_KEYS = tuple(key for key in CrosswordLevel.__struct_fields__ if key not in ("format", "moves", "game"))


def leftovers(level: CrosswordLevel, read_back: CrosswordLevel) -> dict[str, object]:
    """The keys of `level` that were lost on the way to a file and back."""
    lost = [key for key in _KEYS if getattr(level, key) != getattr(read_back, key)]
    return {key: msgspec.to_builtins(getattr(level, key)) for key in lost}


def restored(level: CrosswordLevel, keys: object) -> CrosswordLevel:
    """The level with its leftovers put back. Raises LevelError."""
    if not isinstance(keys, dict) or not keys.keys() <= set(_KEYS):
        raise LevelError("the section that Hintwise added is damaged, or from a newer version")
    try:
        whole = msgspec.convert(msgspec.to_builtins(level) | keys, CrosswordLevel)
    except msgspec.ValidationError:
        raise LevelError("the section that Hintwise added is damaged") from None
    return whole.changed(moves=tuple(move for move in whole.moves if whole.crossword.is_open(move[:2])))
