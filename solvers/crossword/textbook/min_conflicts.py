"""Min-conflicts: local search for a fill, after Minton, Johnston, Philips and Laird (1992).

Every entry holds a word at all times, and crossing words may disagree. The search keeps no list of what it has
tried, so its failure proves nothing.
"""

from collections.abc import Iterator

import numpy as np

from hintwise.solvers.answers import Solution, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword.grid import Rows
from hintwise.solvers.crossword.network import Network
from hintwise.solvers.crossword.textbook.backtracking import Placement
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.steps import Step

MAX_TRIES = 500
REPAIRS_PER_ENTRY = 20  # in one try; a search that needs more is usually stuck in a local minimum


class Attempt:
    """A word for each entry that has one so far, as its index in the entry's bucket."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.chosen: dict[int, int] = {}
        self._options = [
            np.array(each.members(domain)) for each, domain in zip(network.buckets, network.domains, strict=True)
        ]

    def text(self, entry: int) -> str:
        """The word in an entry."""
        return self.network.buckets[entry].words[self.chosen[entry]]

    def conflicted(self) -> list[int]:
        """The entries whose word disagrees with a crossing word, or stands twice."""
        return [
            entry
            for entry, word in self.chosen.items()
            if word in self._taken(entry) or any(self.text(entry)[at] != letter for at, letter in self._crossed(entry))
        ]

    def least_conflicting(self, entry: int) -> list[int]:
        """The other words for an entry that would have the fewest conflicts."""
        options, codes = self._options[entry], self.network.buckets[entry].codes
        if entry in self.chosen and len(options) > 1:
            options = options[options != self.chosen[entry]]
        conflicts = np.isin(options, self._taken(entry)).astype(int)
        for place, letter in self._crossed(entry):
            conflicts += codes[options, place] != ord(letter)
        return list(options[conflicts == conflicts.min()].tolist())

    def _crossed(self, entry: int) -> Iterator[tuple[int, str]]:
        """Each place in an entry that another word crosses, with that word's letter."""
        for square, place, _, other, _ in self.network.crossings[entry]:
            if other in self.chosen:
                yield place, self.text(other)[self.network.entries[other].squares.index(square)]

    def _taken(self, entry: int) -> list[int]:
        return [self.chosen[rival] for rival in self.network.rivals(entry) if rival != entry and rival in self.chosen]


def min_conflicts(words: Attempt, chance: Chance) -> Iterator[int]:
    """One try: give every entry a word, then repair conflicts until there are none. Yields each entry changed."""
    entries = range(len(words.network.entries))
    words.chosen.clear()
    for entry in chance.shuffled(entries):
        words.chosen[entry] = chance.choice(words.least_conflicting(entry))
        yield entry
    for _ in range(REPAIRS_PER_ENTRY * len(entries)):
        conflicted = words.conflicted()
        if not conflicted:
            return
        entry = chance.choice(conflicted)
        words.chosen[entry] = chance.choice(words.least_conflicting(entry))
        yield entry


def run_min_conflicts(network: Network, key: Rows | None, run: Run) -> Solution[Placement]:
    """Try again and again, counting each word placed. With an answer key, no other fill will do."""
    if not all(network.domains):
        return Solution("impossible", optimal=None)  # an entry has no word, which is plain before any search
    words, chance = Attempt(network), Chance(0)  # a fixed seed, so that every student sees the same search

    def placement(entry: int) -> Placement:
        return network.entries[entry].index, words.text(entry)

    def report(depth: int, move: Placement | None) -> None:
        run.visit()
        if run.observer:
            conflicts = len(words.conflicted()) if move else 0
            run.observer(Step(None, depth, conflicts, depth, depth=depth, move=move))

    for _ in range(MAX_TRIES):
        report(0, None)
        for depth, entry in enumerate(min_conflicts(words, chance), 1):
            report(depth, placement(entry))
        is_wanted = key is None or all(words.text(at) == each.pattern(key) for at, each in enumerate(network.entries))
        if is_wanted and not words.conflicted():
            return Solution("solved", tuple(map(placement, range(len(network.entries)))), optimal=None)
    reason = f"Min-conflicts gave up after {plural(MAX_TRIES, 'try', 'tries')}. A fill may still exist."
    return Solution("unknown", optimal=None, reason=reason)


MIN_CONFLICTS = Algorithm(
    "min-conflicts",
    "Min-conflicts",
    run_min_conflicts,
    how="Fills every entry, then swaps words that disagree.",
    guarantee="It may find a fill, but giving up proves nothing.",
    rule="the fewest conflicts with the other words",
)
