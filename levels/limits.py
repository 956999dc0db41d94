"""How large input of any format may be. A limit for one format alone is in its reader."""

from hintwise.levels.errors import LevelError

MAX_BYTES = 64 * 2**20
MAX_LEVELS = 100_000
MAX_NESTING = 32
MAX_VALUES = 5_000_000  # in one JSON text; a whole tour of the largest board has three million
MAX_TEXT_LENGTH = 10_000  # a title, a credit or a clue


def check_count(count: int, limit: int, things: str) -> None:
    """Refuse more of something than its limit allows."""
    if count > limit:
        raise LevelError(f"holds more than the limit of {limit:,} {things}")


def check_file_size(data: bytes, megabytes: int, kind: str) -> None:
    """Refuse a file that is over its format's limit."""
    if len(data) > megabytes * 2**20:
        raise LevelError(f"is larger than the limit of {megabytes} MB for {kind}")


def check_length(key: str, text: str, limit: int = MAX_TEXT_LENGTH) -> None:
    """Refuse a text that is over the limit."""
    if len(text) > limit:
        raise LevelError(f"{key}: is longer than the limit of {limit:,} characters")
