"""Word lists, and their index by length, place and letter.

A set of words of one length is a bitset: bit i stands for the i-th best word of that length.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.crossword.alphabets import clean_words, is_turkish
from hintwise.solvers.crossword.grid import EMPTY, is_letter

USUAL_SCORE = 50  # of a word that comes without one


class WordList:
    """Words in any alphabet, each with a score; higher is better, and of equals the one listed first.

    Case does not matter, nor do spaces, hyphens, apostrophes and other punctuation.
    """

    def __init__(self, words: Iterable[str] | Mapping[str, float]) -> None:
        if isinstance(words, str):
            raise ValueError("words: must be a list of words, not one string")
        scores = list(words.values()) if isinstance(words, Mapping) else None
        self._table = score_table(list(words), scores)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and (self._has(word) or self._has(self._spelling(word)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def score(self, word: str) -> float:
        """How good a word is. Raises KeyError."""
        return self._scores[word if word in self._scores else self._spelling(word)]

    def matching(self, pattern: str) -> list[str]:
        """The words that fit a pattern such as "O.E.A", best first."""
        bucket = self._bucket(len(pattern))
        bitset = bucket.matching(self._capitals(pattern))
        return [bucket.words[index] for index in bucket.members(bitset)]

    @cached_property
    def has_dotted_i(self) -> bool:
        """Whether the words are Turkish, so that the capital of i is İ."""
        letters = "".join(self._scores)
        return "İ" in letters and is_turkish(letters)

    def _capitals(self, text: str) -> str:
        return (text.replace("i", "İ") if "i" in text and self.has_dotted_i else text).upper()

    def _spelling(self, word: str) -> str:
        """One word in capitals and without punctuation. Dots stay, so that a pattern never passes for a word."""
        capitals = unicodedata.normalize("NFC", self._capitals(word))
        return "".join(sign for sign in capitals if is_letter(sign) or sign == EMPTY)

    def _has(self, spelling: str) -> bool:
        return spelling in self._scores

    def _index(self, lengths: Iterable[int]) -> None:
        """Build the indexes of some lengths now, and not when they are first needed."""
        for length in lengths:
            _ = self._bucket(length).having

    def _bucket(self, length: int) -> WordBucket:
        """The index of the words of one length, made when first asked for."""
        if length not in self._buckets:
            words, scores, lengths = self._columns
            chosen = np.flatnonzero(lengths == length)
            chosen = chosen[np.argsort(-scores[chosen], kind="stable")]
            self._buckets[length] = WordBucket(length, words[chosen].tolist(), scores[chosen])
        return self._buckets[length]

    @cached_property
    def _scores(self) -> dict[str, float]:
        """Each word's score. A subclass may put off reading them until now."""
        return self._table

    @cached_property
    def _buckets(self) -> dict[int, WordBucket]:
        return {}

    @cached_property
    def _columns(self) -> tuple[NDArray[np.object_], NDArray[np.float64], NDArray[np.int64]]:
        """The words, their scores and their lengths, as arrays."""
        size = len(self._scores)
        return (
            np.fromiter(self._scores, object, size),
            np.fromiter(self._scores.values(), np.float64, size),
            np.fromiter(map(len, self._scores), np.int64, size),
        )


class WordBucket:
    """The words of one length, best first, with an index of them by place and letter."""

    def __init__(self, length: int, words: Sequence[str], scores: NDArray[np.float64] | None = None) -> None:
        self.length = length
        self.words = words
        self.scores = np.zeros(len(words)) if scores is None else scores
        self.all_words = (1 << len(words)) - 1
        self.codes = np.frombuffer("".join(words).encode("utf-32-le"), "<u4").reshape(len(words), length)

    @cached_property
    def having(self) -> list[dict[str, int]]:
        """For each place and letter, the words with that letter there."""
        places = []
        for column in np.ascontiguousarray(self.codes.T):
            codes = np.flatnonzero(np.bincount(column)).tolist()  # of the letters that occur in this place
            places.append({chr(code): as_bitset(column == code) for code in codes})
        return places

    @cached_property
    def histogram(self) -> NDArray[np.float64]:
        """Two rows: each score that occurs, and how many words have it."""
        return np.array(np.unique(self.scores, return_counts=True))

    def scoring(self, min_score: float) -> int:
        """The words with at least this score."""
        worse = int(self.scores[::-1].searchsorted(min_score))
        return self.all_words >> worse

    def matching(self, pattern: str) -> int:
        """The words that fit a pattern."""
        found = self.all_words
        for place, letter in enumerate(pattern):
            if letter != EMPTY:
                found &= self.having[place].get(letter, 0)
        return found

    def members(self, bitset: int) -> list[int]:
        """The indexes in `words` of the words of a bitset, best first."""
        packed = np.frombuffer(bitset.to_bytes(len(self.words) // 8 + 1, "little"), np.uint8)
        return np.flatnonzero(np.unpackbits(packed, bitorder="little")).tolist()


def score_table(words: list[str], scores: list[float] | None) -> dict[str, float]:
    """Each word as a grid holds it, with its score. One that is listed twice keeps the better score."""
    spellings = clean_words(words)
    if scores is None:
        table: dict[str, float] = dict.fromkeys(spellings, USUAL_SCORE)
    else:
        table = dict(zip(spellings, scores, strict=True))
        if len(table) < len(spellings):
            for word, score in zip(spellings, scores, strict=True):
                if score > table[word]:
                    table[word] = score
    table.pop("", None)
    return table


def as_bitset(flags: NDArray[np.bool_]) -> int:
    """The bitset of the words whose flags are set."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def lowest_bit(bitset: int) -> int:
    """The index of the first word in a bitset that is not empty."""
    return (bitset & -bitset).bit_length() - 1
