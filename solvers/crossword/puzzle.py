"""The crossword, with its solvers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from hintwise.solvers.budget import Budget
from hintwise.solvers.crossword.grid import Entry, Rows, spelling, written
from hintwise.solvers.crossword.rules import Rules


class Candidate(NamedTuple):
    """A word that matches an entry's letters, and whether the grid can still be filled with it there."""

    word: str
    score: float
    verdict: Literal["fits", "fails", "unknown"]  # the first two are proved


class Crossword(Rules):
    """A crossword. A position is its rows of letters, and a move is (row, col, letter), where "" erases."""

    def candidates(
        self, position: Rows, entry: Entry, *, limit: int = 50, budget: Budget | None = None
    ) -> Iterator[Candidate]:
        """The best `limit` words that match an entry's letters, best first, each as soon as it is judged."""
        for word in self.words.matching(entry.pattern(position))[:limit]:
            yield Candidate(word, self.words.score(word), "unknown")

    def words_left(self, position: Rows, path: Sequence[tuple[int, str]] = ()) -> list[int]:
        """How many words match each entry, after a search has placed each (entry index, word) of `path`."""
        rows = written(position, spelling(position, ((self.entries[index], word) for index, word in path)))
        return [self.words._shelf(len(e.squares)).matching(e.pattern(rows)).bit_count() for e in self.entries]
