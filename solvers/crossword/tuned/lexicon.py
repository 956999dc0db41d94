"""A word list as the arrays that the kernel reads. Their layout is described with the kernel."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hintwise.solvers.crossword.network import Network
from hintwise.solvers.crossword.words import WordBucket, as_bitset

MAX_LETTERS = 64  # a square's letters are the bits of one number
MERIT_RANGE = 1e5  # how many of the worst words the best one is worth, when letters are weighed


class BucketOffsets(NamedTuple):
    """Where a bucket is in the arrays. `row` and `spelling` are shifted back to where block 0 would be."""

    first_block: int
    row: int
    spelling: int
    width: int  # of one word's spelling


class SparseWords(NamedTuple):
    """A set of words as the kernel keeps it: the numbers of its blocks that are not empty, and their bits."""

    blocks: NDArray[np.int32]
    bits: NDArray[np.uint64]
    total: int  # of words


class Lexicon:
    """Buckets of words, none empty, laid end to end. A very large alphabet is cut to its commonest letters."""

    def __init__(self, buckets: tuple[WordBucket, ...]) -> None:
        uses = np.bincount(np.concatenate([bucket.codes.ravel() for bucket in buckets]))
        commonest = np.argsort(-uses, kind="stable")[: min(MAX_LETTERS, np.count_nonzero(uses))]
        self.alphabet = "".join(map(chr, commonest))
        self.lanes = 2 if len(commonest) <= 32 else 1
        letter_of = np.full(len(uses), MAX_LETTERS, np.uint8)
        letter_of[commonest] = range(len(commonest))
        scores = np.unique(np.concatenate([bucket.scores for bucket in buckets]))

        self.offsets: dict[WordBucket, BucketOffsets] = {}
        self._spellable: dict[WordBucket, int] = {}  # the words that have no letters but those of `alphabet`
        having, spellings, merits = [], [], []
        block = row = spelling = 0
        for bucket in buckets:
            padding = (0, -len(bucket.words) % 64)  # up to a whole block
            letters = np.pad(letter_of[bucket.codes], (padding, (0, 0)), constant_values=MAX_LETTERS)
            having.append(self._bitsets(letters))
            spellings.append(self._spellings(letters))
            ranks = np.searchsorted(scores, bucket.scores) / len(scores)  # from 0 for the worst score, up to 1
            merits.append(np.pad(MERIT_RANGE**ranks, padding))
            width = len(spellings[-1]) // len(letters)
            self.offsets[bucket] = BucketOffsets(
                block, row - block * bucket.length, spelling - 64 * block * width, width
            )
            self._spellable[bucket] = as_bitset(np.ascontiguousarray(letters.T).max(axis=0) < MAX_LETTERS)
            block += len(letters) // 64
            row += len(having[-1])
            spelling += len(spellings[-1])
        spellings.append(np.zeros(3, np.uint64))  # the kernel reads four numbers at a time
        self.having = np.concatenate(having)
        self.spellings = np.concatenate(spellings)
        self.merits = np.concatenate(merits)

    def can_spell(self, network: Network) -> bool:
        """Whether the alphabet has the letters of every word that the network might use."""
        if len(self.alphabet) < MAX_LETTERS:
            return True
        pairs = zip(network.buckets, network.domains, strict=True)
        return all(domain & self._spellable[bucket] == domain for bucket, domain in pairs)

    def sparse(self, bucket: WordBucket, bitset: int) -> SparseWords:
        """Some words of a bucket, without the empty blocks."""
        dense = np.frombuffer(bitset.to_bytes(8 * (bitset.bit_length() // 64 + 1), "little"), "<u8")
        used = dense.nonzero()[0]
        return SparseWords((used + self.offsets[bucket].first_block).astype(np.int32), dense[used], bitset.bit_count())

    def _bitsets(self, letters: NDArray[np.uint8]) -> NDArray[np.uint64]:
        """A bucket's part of `having`."""
        by_place = letters.reshape(-1, 64, letters.shape[1]).transpose(0, 2, 1).ravel()
        columns = [np.packbits(by_place == letter, bitorder="little") for letter in range(len(self.alphabet))]
        return np.stack([column.view(np.uint64) for column in columns], axis=1)

    def _spellings(self, letters: NDArray[np.uint8]) -> NDArray[np.uint64]:
        """A bucket's part of `spellings`."""
        padded = np.pad(letters, ((0, 0), (0, -letters.shape[1] % self.lanes)))
        lane_type = np.uint32 if self.lanes == 2 else np.uint64
        lanes: NDArray[np.unsignedinteger] = np.left_shift(1, padded, dtype=lane_type, casting="unsafe")
        return lanes.ravel().view(np.uint64)


_lexicon = lru_cache(maxsize=2)(Lexicon)


def lexicon_for(network: Network) -> Lexicon:
    """The lexicon of the words that are short enough for a grid. It is cached for other grids of that size."""
    longest = max(len(network.rows), len(network.rows[0]))
    buckets = [network.bucket(length) for length in range(2, longest + 1)]
    return _lexicon(tuple(bucket for bucket in buckets if bucket.words))
