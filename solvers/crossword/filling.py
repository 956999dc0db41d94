"""Filling a grid, or counting its fills, with the best filler that is ready."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

import numpy as np

from hintwise.solvers.answers import Count, plural
from hintwise.solvers.budget import OutOfBudget, Run
from hintwise.solvers.crossword.conflicts import Conflict, obvious_conflict
from hintwise.solvers.crossword.grid import EMPTY, Rows, Write
from hintwise.solvers.crossword.network import Domains, Network
from hintwise.solvers.crossword.plain_filler import PlainFiller
from hintwise.solvers.crossword.polishing import Polisher
from hintwise.solvers.crossword.rules import CrosswordRules
from hintwise.solvers.crossword.tuned.lexicon import lexicon_for
from hintwise.solvers.preparation import Kernels

if TYPE_CHECKING:
    from hintwise.solvers.crossword.tuned.filler import TunedFiller

KERNELS = Kernels("hintwise.solvers.crossword.tuned.filler", "Compiling the crossword filler")
MIN_WAYS_FOR_KERNEL = 10_000  # with fewer ways to pick the words, plain Python is done before Numba has loaded
# Before the whole list, the best eighth of its words is tried, and so on, each for so many nodes per entry.
NODES_FOR_SHARE = {0.125: 2, 0.33: 80, 0.5: 30}
MAX_ENTRIES_FOR_BEST = 50  # the first share hardly ever fills a grid with more, and trying it doubles the search
SPARE_NODES = 100  # more for each share, whatever the size of the grid
MAX_REMEMBERED = 32  # fills, and as many dead ends


def network_of(rules: CrosswordRules, rows: Rows, run: Run) -> Network:
    """A position's network. The setter's own entries are left out, and so are a clued puzzle's full ones."""
    if rules.clued:
        entries = [entry for entry in rules.entries if EMPTY in entry.pattern(rows)]
    else:
        entries = [entry for entry in rules.entries if entry not in rules.own_entries]
    with run.off_the_clock():
        rules.words._index({len(entry.squares) for entry in entries})
    return Network(entries, rows, rules.words._bucket, rules.repeats)


def fill(rules: CrosswordRules, position: Rows, run: Run, *, good_words: bool = True) -> Rows | Conflict:
    """A fill that keeps every letter, or why there is none. `good_words` favours high scores. Raises OutOfBudget."""
    return _first_fill(network_of(rules, position, run), run, good_words)


def best_fill(network: Network, run: Run) -> Rows | Conflict:
    """Like `fill`, but it goes on until no poor word is left, none can be bettered, or the budget ends."""
    rows = _first_fill(network, run, good_words=True)
    if isinstance(rows, Conflict) or not network.entries:
        return rows
    polisher = Polisher(network, rows, _filler_for(network, run), run)
    with run.attempt():
        polisher.polish()
    return polisher.rows


def _first_fill(network: Network, run: Run, good_words: bool) -> Rows | Conflict:
    if not network.entries:
        return network.rows
    if conflict := obvious_conflict(network):
        return conflict
    new_filler = _filler_for(network, run)
    if good_words:
        # A search takes the best word for the entry in hand, but the crossings get whatever is left. So the
        # poor words are first kept out altogether.
        for domains, nodes in _best_word_domains(network):
            with run.attempt(nodes=SPARE_NODES + nodes * len(domains), seconds=run.seconds_left / 4):
                if rows := new_filler(network, domains).fill(run):
                    return rows
    filler = new_filler(network, network.domains)
    if rows := filler.fill(run):
        return rows
    worst = network.entries[int(np.argmax(filler.clashes))]
    return Conflict((worst,), f"Every way to fill the rest fails, most often at {worst.name}.")


def count(rules: CrosswordRules, position: Rows, run: Run) -> Count:
    """How many fills there are, or how many were found within the budget."""
    network = network_of(rules, position, run)
    total = 0
    if not obvious_conflict(network):
        new_filler = _filler_for(network, run)
        try:
            for so_far in new_filler(network, network.domains).count(run):
                total = so_far
        except OutOfBudget as stop:
            return Count(total, complete=False, reason=str(stop))
    return Count(total, complete=True, reason=f"The word list gives {plural(total, 'fill')}.")


class FillChecker:
    """Decides which positions of one grid can be filled, and remembers its answers, which saves most searches.

    A fill serves every position whose letters it has. A dead end stays one whatever is added to it.
    """

    def __init__(self, rules: CrosswordRules) -> None:
        self._rules = rules
        self._fills: deque[tuple[frozenset[Write], Rows]] = deque(maxlen=MAX_REMEMBERED)
        self._dead_ends: deque[tuple[frozenset[Write], Conflict]] = deque(maxlen=MAX_REMEMBERED)

    def letters(self, rows: Rows) -> frozenset[Write]:
        """The letters in the entries, other than the given ones."""
        start, squares = self._rules.start, self._rules.grid.through
        return frozenset((row, col, rows[row][col]) for row, col in squares if rows[row][col] != start[row][col])

    def decide(self, rows: Rows, run: Run) -> Rows | Conflict:
        """A fill or a conflict. Raises OutOfBudget."""
        letters = self.letters(rows)
        for known, filled in self._fills:
            if letters <= known:
                return filled
        for known, conflict in self._dead_ends:
            if known <= letters:
                return conflict
        answer = fill(self._rules, rows, run, good_words=False)
        if isinstance(answer, Conflict):
            self._dead_ends.appendleft((letters, answer))
        else:
            self._fills.appendleft((self.letters(answer), answer))
        return answer

    def probe(self, rows: Rows, run: Run) -> Rows | Conflict | None:
        """`decide` within a share of the time, so that one hard position does not take it all. None if undecided."""
        with run.attempt(seconds=run.seconds_left / 3):
            return self.decide(rows, run)
        return None


def _filler_for(network: Network, run: Run) -> type[PlainFiller | TunedFiller]:
    """The class of filler that suits a network."""
    ways_so_far = accumulate((domain.bit_count() for domain in network.domains), mul)
    if all(ways < MIN_WAYS_FOR_KERNEL for ways in ways_so_far) or not run.has(KERNELS):
        return PlainFiller
    from hintwise.solvers.crossword.tuned.filler import TunedFiller

    with run.off_the_clock():  # this may build the kernel's index of the word list
        return TunedFiller if lexicon_for(network).can_spell(network) else PlainFiller


def _best_word_domains(network: Network) -> Iterator[tuple[Domains, int]]:
    """The domains cut down to their best words, for each share in turn, with the nodes per entry to spend."""
    shares = list(NODES_FOR_SHARE)
    if len(network.entries) > MAX_ENTRIES_FOR_BEST:
        del shares[0]
    buckets = set(network.buckets)
    histogram = np.concatenate([bucket.histogram for bucket in buckets], axis=1)
    scores, counts = histogram[:, histogram[0].argsort()]
    share_up_to = counts.cumsum() / counts.sum()  # `np.quantile` would take a tenth of an easy fill's time
    min_scores = scores[share_up_to.searchsorted([1 - share for share in shares])]
    nodes_for_score = {score: NODES_FOR_SHARE[share] for score, share in zip(min_scores, shares, strict=True)}
    for min_score, nodes in nodes_for_score.items():
        if min_score > scores[0]:
            good = {bucket: bucket.scoring(min_score) for bucket in buckets}
            domains = []
            for bucket, domain in zip(network.buckets, network.domains, strict=True):
                narrowed = domain & good[bucket]
                domains.append(narrowed if narrowed else domain)  # an entry with no good word keeps them all
            yield domains, nodes
