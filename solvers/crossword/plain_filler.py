"""A complete filler in plain Python, for small grids, for the generator, and until the kernel is compiled.

It keeps the entries arc consistent, takes the entry with the fewest words per failure that it has caused (dom/wdeg:
Boussemart, Hemery, Lecoutre and Sais, 2004), and restarts when it is stuck, after more failures each time.
Only whole numbers and their quotients decide, so it does the same on every platform.
"""

from collections.abc import Iterator
from math import inf, prod

from hintwise.solvers.budget import Run
from hintwise.solvers.crossword.grid import Rows
from hintwise.solvers.crossword.network import Domains, Letters, Network
from hintwise.solvers.crossword.words import lowest_bit

FIRST_PATIENCE = 30  # clashes before the first restart
WORDS_TO_COMPARE = 12  # the least constraining word is chosen from this many of an entry's best


class PlainFiller:
    """One search. `clashes` counts, for each entry, how often it was where the search failed."""

    def __init__(self, network: Network, domains: Domains) -> None:
        self._network = network
        self._domains = domains
        self.clashes = [1] * len(domains)

    def fill(self, run: Run) -> Rows | None:
        """A fill, or None if there is none."""
        found = next(self._fills(run, FIRST_PATIENCE), None)
        return None if found is None else self._network.filled(found)

    def count(self, run: Run) -> Iterator[int]:
        """How many fills there are, as a rising total."""
        return (total for total, _ in enumerate(self._fills(run, inf), 1))

    def _fills(self, run: Run, patience: float) -> Iterator[Domains]:
        """Each fill, as domains of one word. The search restarts after `patience` clashes."""
        network = self._network
        domains, letters = list(self._domains), network.letters()
        changed = list(range(len(domains)))
        choices: list[tuple[Domains, Letters, int, int]] = []  # the state before each, its entry and its word
        failures = 0
        while True:
            run.check()  # a node of a large grid takes milliseconds
            run.visit(len(choices))
            clash = network.make_consistent(domains, letters, changed)
            if clash:
                failures += 1
                self.clashes[clash.entry] += 1
                self.clashes[clash.other] += 1
            elif (entry := self._most_constrained_entry(domains)) is not None:
                word = self._least_constraining_word(entry, domains)
                choices.append((domains.copy(), letters.copy(), entry, word))
                domains[entry] = word
                changed = [entry]
                continue
            else:
                yield domains
            if not choices:
                return
            if failures >= patience and len(choices) > 1:
                domains, letters, _, _ = choices[0]
                choices, changed = [], []
                failures = 0
                patience *= 1.5
            else:
                domains, letters, entry, word = choices.pop()
                domains[entry] &= ~word
                changed = [entry]

    def _most_constrained_entry(self, domains: Domains) -> int | None:
        """The entry with the fewest words per clash, among those that have more than one word."""
        sizes = [domain.bit_count() for domain in domains]
        unsettled = [entry for entry, size in enumerate(sizes) if size > 1]
        return min(unsettled, key=lambda entry: sizes[entry] / self.clashes[entry], default=None)

    def _least_constraining_word(self, entry: int, domains: Domains) -> int:
        """Of an entry's best-scored words, the one that leaves most to the crossing entries, as a bitset."""
        bucket = self._network.buckets[entry]
        best: list[int] = []
        rest = domains[entry]
        while rest and len(best) < WORDS_TO_COMPARE:
            index = lowest_bit(rest)
            if best and bucket.scores[index] < bucket.scores[best[0]]:
                break
            best.append(index)
            rest &= rest - 1
        crossings = [(place, domains[other], there) for _, place, _, other, there in self._network.crossings[entry]]

        def room(index: int) -> int:
            word = bucket.words[index]
            return prod([(domain & there[word[place]]).bit_count() for place, domain, there in crossings])

        return 1 << max(best, key=room)
