"""Word lists in files: JSON, one word a line, or WORD;SCORE."""

import os
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from hintwise.levels.errors import LevelError, inside
from hintwise.levels.json_text import parse_json
from hintwise.levels.source import Source
from hintwise.solvers.crossword import WordList
from hintwise.solvers.crossword.words import USUAL_SCORE

BUILT_IN = ("english",)
MOST_WORDS = 3_000_000

_FOLDER = Path(__file__).parents[1] / "words"
_MOST_SCORE = 1e12
_HEADINGS = ("word", "words")

Words = list[str] | dict[str, float]


class ClueBank(msgspec.Struct, frozen=True):
    """The words that new puzzles are made from, each with its clue."""

    credit: str
    clues: dict[str, str]


def load_words(name: str | os.PathLike[str]) -> WordList:
    """A built-in word list or a file of words, which is read again only if it changes. Raises LevelError."""
    path = _FOLDER / f"{str(name).strip().lower()}.json" if is_built_in(name) else Path(name)
    with inside(os.fspath(name)[-200:]):
        try:
            status = path.stat()
        except (OSError, ValueError):
            raise LevelError(f"is neither a file nor a built-in word list ({', '.join(BUILT_IN)})") from None
        return _load(path.absolute(), status.st_mtime_ns, status.st_size)


def is_built_in(name: object) -> bool:
    """Whether this names a list that comes with Hintwise."""
    return isinstance(name, str) and name.strip().lower() in BUILT_IN


@cache
def clue_bank() -> ClueBank:
    """The built-in clues."""
    return msgspec.json.decode((_FOLDER / "clues.json").read_bytes(), type=ClueBank)


@lru_cache(maxsize=4)
def _load(path: Path, _modified: int, _size: int) -> WordList:
    source = Source.of_file(path)
    is_json = source.suffix == ".json" or re.match(r"\s*[\[{]", source.text)
    words = _from_json(source.text) if is_json else _from_lines(source.text)
    if len(words) > MOST_WORDS:
        raise LevelError(f"has more than the limit of {MOST_WORDS:,} words")
    if not (found := WordList(words)):
        raise LevelError("holds no words")
    return found


def _from_json(text: str) -> Words:
    try:
        value: Any = msgspec.json.decode(text)
    except (ValueError, RecursionError):
        value = parse_json(text)  # slower, and says where the fault is
    if isinstance(value, dict) and len(value) < 10:
        keys = {key.strip().lower(): item for key, item in value.items()}
        if "puzzle" in keys and isinstance(keys["puzzle"], str):
            raise LevelError("is a level, not a word list")
        if isinstance(keys.get("words"), list | dict):
            value = keys["words"]
    try:
        words: Words = msgspec.convert(value, Words, strict=False)
    except msgspec.ValidationError:
        raise LevelError("a word list is a list of words, or an object from word to score") from None
    if isinstance(words, dict) and not all(abs(score) <= _MOST_SCORE for score in words.values()):
        raise LevelError("a score is not a number of a usable size")
    return words


def _from_lines(text: str) -> Words:
    if text.count("\n") > 2 * MOST_WORDS:
        raise LevelError(f"has more than the limit of {MOST_WORDS:,} words")
    if "#" in text or text.startswith("sep="):  # comments, and Excel's first line
        text = re.sub(r"(?m)^(#|sep=).*", "", text)
    separator = _separator(text)
    lines = text.replace('"', "").split("\n")
    if separator is None:
        words = [line for line in lines if line and not line.isspace()]
        return words[1:] if words and words[0].strip().lower() in _HEADINGS and len(words) > 1 else words
    scores: dict[str, float] = {}
    for number, line in enumerate(lines, 1):
        word, _, rest = line.partition(separator)
        column = rest.partition(separator)[0]
        score = _score(column)
        if score is None and (scores or not _is_heading(column)):
            raise LevelError(f'line {number}: the score "{rest[:20].strip()}" is not a number')
        is_title = not scores and not rest.strip(separator) and " " in word.strip()
        if score is not None and word.strip() and not is_title:
            scores[word] = max(score, scores.get(word, score))
    return scores


def _separator(text: str) -> str | None:
    """What parts a word from its score, if any word has one. A comma may also stand inside a phrase."""
    if ";" in text or "\t" in text:
        return ";" if ";" in text else "\t"
    return "," if re.search(r', *"?-?\d', text) else None


def _score(text: str) -> float | None:
    """A word's score, or None for a column's heading or a fault."""
    try:
        score = float(text)
    except ValueError:
        if not text.strip():
            return USUAL_SCORE
        return float(text.replace(",", ".")) if re.fullmatch(r" *-?\d{1,9},\d{1,2} *", text) else None
    return score if abs(score) <= _MOST_SCORE else None


def _is_heading(text: str) -> bool:
    return text.replace(" ", "").replace("_", "").isalpha() and text.strip().lower() not in ("nan", "inf")
