"""A crossword as a constraint network, which every filler starts from.

The variables are the entries. The domain of each is a bitset of the words that it may still hold.
Entries that cross must agree on the letter there, and no two may hold one word unless repeats are allowed.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import Entry, Rows, spelling, written
from hintwise.solvers.crossword.words import WordBucket, lowest_bit

Domains = list[int]
Letters = dict[Square, list[str]]  # the letters that are still possible where two entries cross


class Crossing(NamedTuple):
    """Where an entry shares a square with another."""

    square: Square
    place: int  # in this entry
    here: dict[str, int]  # for each letter, this entry's words that put it on the square
    other: int
    there: dict[str, int]  # the same for the other entry


class Clash(NamedTuple):
    """A failure of arc consistency: the words of `entry` leave `other` with none."""

    entry: int
    other: int


class Network:
    """The variables, domains and constraints of a position. An entry is known by its index in `entries`."""

    def __init__(
        self, entries: Sequence[Entry], rows: Rows, bucket: Callable[[int], WordBucket], repeats: bool
    ) -> None:
        self.entries = entries
        self.rows = rows
        self.repeats = repeats
        self.bucket = bucket  # gives the words of any length
        self.buckets = [bucket(len(entry.squares)) for entry in entries]
        self.patterns = [entry.pattern(rows) for entry in entries]
        self.domains = [words.matching(pattern) for words, pattern in zip(self.buckets, self.patterns, strict=True)]
        self.by_length: dict[int, list[int]] = {}  # the entries of each length
        for index, entry in enumerate(entries):
            self.by_length.setdefault(len(entry.squares), []).append(index)

    @cached_property
    def crossings(self) -> list[list[Crossing]]:
        """For each entry, where it crosses others."""
        crossings: list[list[Crossing]] = [[] for _ in self.entries]
        first_on: dict[Square, tuple[int, int, dict[str, int]]] = {}  # the first entry met on each square
        for index, entry in enumerate(self.entries):
            for place, square in enumerate(entry.squares):
                here = self.buckets[index].having[place]
                if square not in first_on:
                    first_on[square] = index, place, here
                    continue
                other, other_place, there = first_on[square]
                crossings[index].append(Crossing(square, place, here, other, there))
                crossings[other].append(Crossing(square, other_place, there, index, here))
        return crossings

    def rivals(self, entry: int) -> Sequence[int]:
        """The entries that compete for the same words, this one among them."""
        return () if self.repeats else self.by_length[self.buckets[entry].length]

    def best_word(self, entry: int, domain: int) -> str:
        """The best-scored word of a domain."""
        return self.buckets[entry].words[lowest_bit(domain)]

    def filled(self, domains: Domains) -> Rows:
        """The rows once each entry holds the one word of its domain."""
        words = [self.best_word(entry, domain) for entry, domain in enumerate(domains)]
        moves = spelling(self.rows, zip(self.entries, words, strict=True))
        return written(self.rows, moves)

    def letters(self) -> Letters:
        """Every letter that a word could put on each crossing."""
        return {square: list(here | there) for crossings in self.crossings for square, _, here, _, there in crossings}

    def make_consistent(self, domains: Domains, letters: Letters, changed: Iterable[int]) -> Clash | None:
        """Arc consistency: strike out, in place, each word with a letter that its crossing entry cannot have.

        Goes on until nothing changes, or an entry has no word left. No domain may be empty to begin with.
        """
        waiting = {entry: domains[entry].bit_count() for entry in changed}
        while waiting:
            entry = min(waiting, key=waiting.__getitem__)  # the narrowest first, as it strikes out most
            is_settled = waiting.pop(entry) == 1
            domain = domains[entry]
            cuts = []  # each an entry, and the words that it may keep
            for square, _, here, other, there in self.crossings[entry]:
                kept = [letter for letter in letters[square] if domain & here.get(letter, 0)]
                if len(kept) < len(letters[square]):
                    letters[square] = kept
                    # No word has two letters in one place, so the sum of these bitsets is their union.
                    cuts.append((other, sum([there.get(letter, 0) for letter in kept])))
            if is_settled:
                rivals = self.rivals(entry)
                cuts += [(other, ~domain) for other in rivals if other != entry and domains[other] & domain]
            for other, allowed in cuts:
                narrowed = domains[other] & allowed
                if not narrowed:
                    return Clash(entry, other)
                if narrowed != domains[other]:
                    domains[other] = narrowed
                    waiting[other] = narrowed.bit_count()
        return None
