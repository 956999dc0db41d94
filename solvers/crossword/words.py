"""Word lists, and their index by length, place and letter.

A set of words of one length is a bitset: bit i stands for the i-th best word of that length.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.crossword.grid import EMPTY, is_letter

USUAL_SCORE = 50  # of a word that comes without one


class WordList:
    """Words in any alphabet, each with a score; higher is better, and of equals the one listed first.

    Case does not matter, nor do spaces, hyphens, apostrophes and other punctuation.
    """

    def __init__(self, words: Iterable[str] | Mapping[str, float]) -> None:
        if isinstance(words, str):
            raise ValueError("words: must be a list of words, not one string")
        spellings = _as_in_grid(list(words))
        if isinstance(words, Mapping):
            self._scores: dict[str, float] = dict(zip(spellings, words.values(), strict=True))
            if len(self._scores) < len(spellings):  # a word spelt in two ways keeps its better score
                for word, score in zip(spellings, words.values(), strict=True):
                    if score > self._scores[word]:
                        self._scores[word] = score
        else:
            self._scores = dict.fromkeys(spellings, USUAL_SCORE)
        self._scores.pop("", None)
        self._shelves: dict[int, Shelf] = {}

    def __contains__(self, word: object) -> bool:
        return word in self._scores or (isinstance(word, str) and _plain(word) in self._scores)

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def score(self, word: str) -> float:
        """How good a word is. Raises KeyError."""
        return self._scores[word if word in self._scores else _plain(word)]

    def matching(self, pattern: str) -> list[str]:
        """The words that fit a pattern such as "O.E.A", best first."""
        shelf = self._shelf(len(pattern))
        return [shelf.words[index] for index in shelf.members(shelf.matching(pattern.upper()))]

    def _index(self, lengths: Iterable[int]) -> None:
        """Make now the indexes that would be made when first needed."""
        for length in lengths:
            _ = self._shelf(length).having

    def _shelf(self, length: int) -> Shelf:
        """The index of the words of one length, made when first asked for."""
        if length not in self._shelves:
            words, scores, lengths = self._columns
            chosen = np.flatnonzero(lengths == length)
            chosen = chosen[np.argsort(-scores[chosen], kind="stable")]
            self._shelves[length] = Shelf(length, words[chosen].tolist(), scores[chosen])
        return self._shelves[length]

    @cached_property
    def _columns(self) -> tuple[NDArray[np.object_], NDArray[np.float64], NDArray[np.int64]]:
        size = len(self._scores)
        return (
            np.fromiter(self._scores, object, size),
            np.fromiter(self._scores.values(), np.float64, size),
            np.fromiter(map(len, self._scores), np.int64, size),
        )


class Shelf:
    """The words of one length, best first."""

    def __init__(self, length: int, words: Sequence[str], scores: NDArray[np.float64] | None = None) -> None:
        self.length = length
        self.words = words
        self.scores = np.zeros(len(words)) if scores is None else scores
        self.everything = (1 << len(words)) - 1
        self.codes = np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(len(words), length)

    @cached_property
    def having(self) -> list[dict[str, int]]:
        """For each place and letter, the words with that letter there."""
        return [
            {chr(code): as_bitset(column == code) for code in np.flatnonzero(np.bincount(column)).tolist()}
            for column in np.ascontiguousarray(self.codes.T)
        ]

    def matching(self, pattern: str) -> int:
        """The words that fit a pattern."""
        found = self.everything
        for place, letter in enumerate(pattern):
            if letter != EMPTY:
                found &= self.having[place].get(letter, 0)
        return found

    def members(self, bitset: int) -> list[int]:
        """The places in `words` of the words of a bitset, best first."""
        packed = np.frombuffer(bitset.to_bytes(len(self.words) // 8 + 1, "little"), np.uint8)
        return np.flatnonzero(np.unpackbits(packed, bitorder="little")).tolist()


def as_bitset(flags: NDArray[np.bool_]) -> int:
    """The bitset of the words whose flags are set."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _plain(word: str) -> str:
    """One word as a grid holds it, but for the dots of empty squares: a pattern is not a word."""
    capitals = unicodedata.normalize("NFC", word.upper())
    return "".join(sign for sign in capitals if is_letter(sign) or sign == EMPTY)


def _as_in_grid(words: list[str]) -> list[str]:
    """Words in capitals and without punctuation. They are treated as one text, which is many times quicker."""
    text = "\n".join(words)
    if text.count("\n") >= len(words):
        text = "\n".join([word.replace("\n", "") for word in words])
    text = unicodedata.normalize("NFC", text.upper())
    dropped = {ord(sign): None for sign in set(text) if sign != "\n" and not is_letter(sign)}
    return (text.translate(dropped) if dropped else text).split("\n") if words else []
