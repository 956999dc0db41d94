"""Word lists in files: JSON, lines of text, or a hunspell dictionary."""

import os
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from math import inf
from pathlib import Path
from typing import cast

import msgspec

from hintwise.levels.crossword.word_lists import hunspell
from hintwise.levels.crossword.word_lists.word_lines import MAX_SCORE, Listed, parse_score, read_lines
from hintwise.levels.errors import LevelError, errors_at
from hintwise.levels.json_text import lower_keys, parse_json
from hintwise.levels.limits import check_count
from hintwise.levels.source import NO_OPTIONS, ReadOptions, Source
from hintwise.solvers.crossword import WordList
from hintwise.solvers.crossword.words import score_table

BUILT_IN = ("english",)
MAX_WORDS = 3_000_000

_FOLDER = Path(__file__).parents[2] / "words"
_MAX_KEYS_AROUND_WORDS = 9  # an object with more is itself the list


class ClueBank(msgspec.Struct, frozen=True, dict=True):
    """The answers that new puzzles are made from, each with an easy clue and perhaps a hard one."""

    credit: str
    everyday: dict[str, tuple[str, ...]]  # common words of the English list
    others: dict[str, tuple[str, ...]]  # names, phrases and rarer words, which a newspaper's grid needs

    @cached_property
    def clues(self) -> dict[str, tuple[str, ...]]:
        """All the answers."""
        return self.everyday | self.others


class WordFile(WordList):
    """A word list that was read from a file."""

    def __init__(self, scores: dict[str, float], assumptions: Sequence[str]) -> None:
        self._table = scores
        self.assumptions = tuple(assumptions)


def load_words(name: str | os.PathLike[str], options: ReadOptions = NO_OPTIONS) -> WordList:
    """A built-in word list or a file of words, which is read again only if it changes. Raises LevelError."""
    if is_built_in(name):
        return _built_in(str(name).strip().lower())
    path = Path(name)
    with errors_at(os.fspath(name)[-200:]):
        try:
            status = path.stat()
        except (OSError, ValueError):
            raise LevelError(f"is neither a file nor a built-in word list ({', '.join(BUILT_IN)})") from None
        return _load(path.absolute(), options, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=2)
def joined(*lists: WordList) -> WordList:
    """The words of all the lists. Of two scores the later counts."""
    if len(lists) == 1:
        return lists[0]
    scores = {word: score for words in lists for word, score in words._scores.items()}
    return WordFile(scores, [each for words in lists if isinstance(words, WordFile) for each in words.assumptions])


@lru_cache(maxsize=2)
def narrowed(words: WordList, rejected: tuple[str, ...], min_score: float | None) -> WordList:
    """A list without the rejected words, and without those under a score."""
    if not rejected and min_score is None:
        return words
    unwanted, least = set(map(words._spelling, rejected)), -inf if min_score is None else min_score
    kept = {word: score for word, score in words._scores.items() if score >= least and word not in unwanted}
    return WordFile(kept, ())


def word_source(path: Path, options: ReadOptions = NO_OPTIONS) -> Source:
    """The content of a file of words. Raises LevelError."""
    return hunspell.with_own_encoding(Source.of_file(path, options))


def is_built_in(name: object) -> bool:
    """Whether this names a list that comes with Hintwise."""
    return isinstance(name, str) and name.strip().lower() in BUILT_IN


@cache
def clue_bank() -> ClueBank:
    """The built-in clues."""
    return msgspec.json.decode((_FOLDER / "clues.json").read_bytes(), type=ClueBank)


class _BuiltIn(WordList):
    """A list that is parsed only when a solver needs it. The window looks words up in the lines of its file.

    That file has a line `"WORD": score` for each word, as a grid holds it and in alphabetical order.
    """

    has_dotted_i = False

    def __init__(self, data: bytes) -> None:
        self._data = data

    @cached_property
    def _scores(self) -> dict[str, float]:
        return cast("dict[str, float]", msgspec.json.decode(self._data)["words"])

    @cached_property
    def _lines(self) -> list[bytes]:
        return self._data.splitlines()[3:]  # from the first word to the closing braces, which sort after all words

    def _has(self, spelling: str) -> bool:
        if "_scores" in vars(self):  # it has been parsed
            return super()._has(spelling)
        wanted = f'"{spelling}"'.encode("ascii", "replace")
        return self._lines[bisect_left(self._lines, wanted)].startswith(wanted)


@cache
def _built_in(name: str) -> WordList:
    return _BuiltIn((_FOLDER / f"{name}.json").read_bytes())


@lru_cache(maxsize=4)
def _load(path: Path, options: ReadOptions, _modified: int, _size: int) -> WordList:
    """The words in a file. Its time and size are arguments so that a changed file misses the cache."""
    source = word_source(path, options)
    words, scores, assumed = _listed(source)
    check_count(len(words), MAX_WORDS, "words")
    table = score_table(words, scores)
    if not table:
        raise LevelError("holds no words")
    return WordFile(table, [*map(str, source.doubts), *filter(None, [assumed])])


def _listed(source: Source) -> Listed:
    if source.suffix == ".json" or source.head.startswith(("[", "{")):
        return _from_json(source.text)
    check_count(source.text.count("\n") // 2, MAX_WORDS, "words")  # a quick estimate, which allows for double spacing
    return hunspell.read(source) if hunspell.recognises(source) else read_lines(source)


def _from_json(text: str) -> Listed:
    try:
        value: object = msgspec.json.decode(text)
    except (ValueError, RecursionError):
        value = parse_json(text)  # slower, and says where the mistake is
    if isinstance(value, dict) and len(value) <= _MAX_KEYS_AROUND_WORDS:
        keys = lower_keys(value)
        if isinstance(keys.get("puzzle"), str):
            raise LevelError("is a level, not a word list")
        if isinstance(keys.get("words"), list | dict):
            value = keys["words"]
    try:
        words = msgspec.convert(value, list[str] | dict[str, float], strict=False)
    except msgspec.ValidationError:
        raise LevelError(_json_error(value)) from None
    if isinstance(words, list):
        return Listed(words)
    if not all(abs(score) <= MAX_SCORE for score in set(words.values())):
        raise LevelError(_json_error(value))
    return Listed(list(words), list(words.values()))


def _json_error(value: object) -> str:
    if isinstance(value, dict):
        for word, score in value.items():
            if not isinstance(score, list | dict) and (score == "" or parse_score(str(score)) is None):
                return f'the score of "{word[:40]}" is not a number'
    return "a word list is a list of words, or an object from word to score"
