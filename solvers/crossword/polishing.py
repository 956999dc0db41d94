"""Ridding a fill of its poor words, by large neighbourhood search (Shaw, 1998).

The entries around a poor word are emptied and filled again, with a better word there and no new poor word elsewhere.
Small neighbourhoods come first, as they are quick to fill or to rule out.
"""

from __future__ import annotations

from math import inf, nextafter
from typing import TYPE_CHECKING

from hintwise.solvers.budget import Run
from hintwise.solvers.crossword.grid import Rows
from hintwise.solvers.crossword.network import Domains, Network
from hintwise.solvers.crossword.plain_filler import PlainFiller
from hintwise.solvers.crossword.words import lowest_bit

if TYPE_CHECKING:
    from hintwise.solvers.crossword.tuned.filler import TunedFiller

GOOD_SCORE = 30  # a word under it is poor
# How many crossings away from a poor word the entries are emptied, and the nodes to spend on them.
NODES_FOR_REACH = {1: 500, 2: 3_000, 3: 15_000, 5: 60_000}
WHOLE_GRID_NODES = 400_000


class Polisher:
    """A fill that gets better. `rows` is the best so far."""

    def __init__(self, network: Network, rows: Rows, new_filler: type[PlainFiller | TunedFiller], run: Run) -> None:
        self._network = network
        self._new_filler = new_filler
        self._run = run
        self._entries = range(len(network.entries))
        self._keep(rows)

    def polish(self) -> None:
        """Go on until no poor word is left, or none could be bettered. Raises OutOfBudget."""
        if self._poor_entries():
            self._refill({entry: self._at_least(entry, GOOD_SCORE) for entry in self._entries}, WHOLE_GRID_NODES)
        for reach, nodes in NODES_FOR_REACH.items():
            stuck: set[int] = set()
            while poor := self._poor_entries() - stuck:
                worst = min(sorted(poor), key=self._score)
                if not self._refill(self._neighbourhood(worst, reach), nodes):
                    stuck.add(worst)

    def _keep(self, rows: Rows) -> None:
        self.rows = rows
        pairs = zip(self._network.entries, self._network.buckets, strict=True)
        self._words: Domains = [bucket.matching(entry.pattern(rows)) for entry, bucket in pairs]

    def _score(self, entry: int) -> float:
        return float(self._network.buckets[entry].scores[lowest_bit(self._words[entry])])

    def _poor_entries(self) -> set[int]:
        """The entries that hold a poor word, though a better one matches their given letters."""
        return {entry for entry in self._entries if self._score(entry) < GOOD_SCORE and self._better(entry)}

    def _better(self, entry: int) -> int:
        """The words that score more than an entry's own."""
        return self._network.domains[entry] & self._network.buckets[entry].scoring(nextafter(self._score(entry), inf))

    def _at_least(self, entry: int, score: float) -> int:
        """An entry's words with this score or more. If it has none, those that are as good as its own."""
        domain, bucket = self._network.domains[entry], self._network.buckets[entry]
        return domain & bucket.scoring(score) or domain & bucket.scoring(self._score(entry))

    def _neighbourhood(self, centre: int, reach: int) -> dict[int, int]:
        """The entries within so many crossings of a poor word, each with the words that it may change to."""
        near = {centre}
        for _ in range(reach):
            near |= {crossing.other for entry in near for crossing in self._network.crossings[entry]}
        domains = {entry: self._at_least(entry, min(GOOD_SCORE, self._score(entry))) for entry in near}
        return domains | {centre: self._better(centre)}

    def _refill(self, emptied: dict[int, int], nodes: int) -> bool:
        """Fill some entries again from these domains, and say whether that worked."""
        self._run.check()
        domains = [emptied.get(entry, word) for entry, word in enumerate(self._words)]
        with self._run.attempt(nodes=nodes, seconds=self._run.seconds_left / 2):
            if rows := self._new_filler(self._network, domains).fill(self._run):
                self._keep(rows)
                return True
        return False
