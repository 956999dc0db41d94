"""The textbook fillers: backtracking search on a constraint network, as Russell and Norvig describe it.

The variables are the entries, and their values are words. A filler is three choices: which variable to assign next,
in what order to try its values, and what to infer from each. `depth_first` does the backing up.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from hintwise.solvers.answers import Solution
from hintwise.solvers.budget import Run
from hintwise.solvers.crossword.grid import Rows
from hintwise.solvers.crossword.network import Domains, Network
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.problem import Problem
from hintwise.solvers.search.verdicts import run_depth_first
from hintwise.solvers.steps import Observer, Revision, Step

Placement = tuple[int, str]  # the index of an entry, and its word


class Assignment(NamedTuple):
    """A partly filled grid."""

    unassigned: tuple[int, ...]  # the entries without a word, in the order of their numbers
    domains: Domains  # for each entry, the words that agree with those placed
    failed: bool  # inference showed that it cannot be completed


# Which variable to assign next


def first_unassigned(assignment: Assignment) -> int:
    """The entry with the lowest number."""
    return assignment.unassigned[0]


def minimum_remaining_values(assignment: Assignment) -> int:
    """The entry with the fewest words left. Ties go to the lowest number."""
    return min(assignment.unassigned, key=lambda entry: assignment.domains[entry].bit_count())


# In what order to try its values. Each word is a bitset of one.


def best_score_first(network: Network, domains: Domains, entry: int) -> Iterator[int]:
    """The word list's own order."""
    rest = domains[entry]
    while rest:
        word = rest & -rest  # the lowest bit
        yield word
        rest ^= word


def least_constraining_value(network: Network, domains: Domains, entry: int) -> Iterator[int]:
    """First the word that leaves the most words to the crossing entries."""
    bucket = network.buckets[entry]
    words_left = {  # for each crossed place in the entry, and each letter that might go there
        place: {letter: (domains[other] & words).bit_count() for letter, words in there.items()}
        for _, place, _, other, there in network.crossings[entry]
    }

    def total_left(index: int) -> int:
        word = bucket.words[index]
        return sum([counts.get(word[place], 0) for place, counts in words_left.items()])

    for index in sorted(bucket.members(domains[entry]), key=total_left, reverse=True):
        yield 1 << index


# What to infer once the domains of the `changed` entries have shrunk. False means that no fill is left.


def no_inference(network: Network, domains: Domains, changed: Iterable[int]) -> bool:
    """Never look ahead: an entry with no word is noticed only when its turn comes."""
    return True


def forward_checking(network: Network, domains: Domains, changed: Iterable[int]) -> bool:
    """Fail as soon as any entry has no word left."""
    return all(domains)


def arc_consistency(network: Network, domains: Domains, changed: Iterable[int]) -> bool:
    """Spread the changes over the whole grid, and fail as soon as any entry has no word left."""
    return all(domains) and all(domains[neighbour] for neighbour, _ in ac3(network, domains, changed))


def ac3(network: Network, domains: Domains, changed: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Revise the neighbours of each entry that has lost words. Yields each arc that strikes some out."""
    queue = set(changed)
    while queue:
        entry = min(queue, key=lambda entry: domains[entry].bit_count())  # the smallest domain rules out most
        queue.remove(entry)
        for neighbour, supported in supports(network, domains, entry):
            revised = domains[neighbour] & supported
            if revised != domains[neighbour]:
                domains[neighbour] = revised
                queue.add(neighbour)
                yield neighbour, entry


def supports(network: Network, domains: Domains, entry: int) -> Iterator[tuple[int, int]]:
    """Each neighbour of `entry`, with those of its words that agree with some word of `entry`."""
    domain = domains[entry]
    for _, _, here, neighbour, there in network.crossings[entry]:
        # No word has two letters in one place, so the sum of these bitsets is their union.
        yield neighbour, sum([there.get(letter, 0) for letter, words in here.items() if domain & words])
    if domain.bit_count() == 1:
        for rival in network.rivals(entry):
            if rival != entry and domains[rival] & domain:
                yield rival, ~domain


class FillProblem(Problem[Assignment, Placement]):
    """The tree of assignments that one filler searches. With an answer key, no other fill is a goal."""

    def __init__(
        self,
        network: Network,
        key: Rows | None,
        select_variable: Callable[[Assignment], int],
        order_values: Callable[[Network, Domains, int], Iterable[int]],
        inference: Callable[[Network, Domains, Iterable[int]], bool],
    ) -> None:
        self.network = network
        self.key = key
        self.select_variable = select_variable
        self.order_values = order_values
        self.inference = inference
        by_number = sorted(range(len(network.entries)), key=lambda entry: network.entries[entry].number)
        domains = network.domains.copy()
        failed = not inference(network, domains, by_number)  # before the first word, every entry counts as changed
        self.start = Assignment(tuple(by_number), domains, failed)

    def successors(self, state: Assignment) -> Iterator[tuple[Placement, Assignment, float]]:
        if state.failed or not state.unassigned:
            return
        network = self.network
        entry = self.select_variable(state)
        if not state.domains[entry]:
            return
        unassigned = tuple([other for other in state.unassigned if other != entry])
        for word in self.order_values(network, state.domains, entry):
            text = network.best_word(entry, word)
            domains = self._assign(state.domains, entry, word, text)
            changed = (other for other in unassigned if domains[other] != state.domains[other])
            failed = not self.inference(network, domains, changed)
            yield (network.entries[entry].index, text), Assignment(unassigned, domains, failed), 1

    def is_goal(self, state: Assignment) -> bool:
        if state.unassigned:
            return False
        if self.key is None:
            return True
        filled = self.network.filled(state.domains)
        return all(entry.pattern(filled) == entry.pattern(self.key) for entry in self.network.entries)

    def estimate(self, state: Assignment) -> float:
        return len(state.unassigned)

    def _assign(self, before: Domains, entry: int, word: int, text: str) -> Domains:
        """The domains with `word` in `entry`, and without the words that repeat it or cross it wrongly."""
        domains = before.copy()
        for rival in self.network.rivals(entry):
            domains[rival] &= ~word
        domains[entry] = word
        for _, place, _, other, there in self.network.crossings[entry]:
            domains[other] &= there.get(text[place], 0)
        return domains


class _WatchedArcs:
    """Arc consistency for a search that has an observer: each step is passed on with the arcs that it revised."""

    def __init__(self, network: Network, observer: Observer) -> None:
        self._network = network
        self._observer = observer
        self._path: list[Domains] = []  # of each node from the root to the latest
        self._assigned: Domains = []  # the newest node's, with its word placed and nothing inferred yet
        self._revisions: list[Revision] = []

    def infer(self, network: Network, domains: Domains, changed: Iterable[int]) -> bool:
        """`arc_consistency`, noting each revision."""
        self._assigned, self._revisions = domains.copy(), []
        if not all(domains):
            return False
        before = domains.copy()
        for entry, neighbour in ac3(network, domains, changed):
            self._revisions.append(self._revision(entry, self._network.entries[neighbour].index, before, domains))
            before[entry] = domains[entry]
            if not domains[entry]:
                return False
        return True

    def report(self, step: Step) -> None:
        """Pass a step on. The first arcs that it revised are those from its own word."""
        del self._path[step.depth :]
        direct = []
        if isinstance(step.move, tuple):
            placed, before = step.move[0], self._path[-1]
            for index, entry in enumerate(self._network.entries):
                if entry.index != placed and before[index] != self._assigned[index]:
                    direct.append(self._revision(index, placed, before, self._assigned))
        self._path.append(step.state.domains)
        self._observer(step._replace(revisions=direct + self._revisions))

    def _revision(self, entry: int, cause: int, before: Domains, after: Domains) -> Revision:
        return Revision(self._network.entries[entry].index, cause, before[entry].bit_count(), after[entry].bit_count())


def _filler(
    select_variable: Callable[[Assignment], int],
    order_values: Callable[[Network, Domains, int], Iterable[int]],
    inference: Callable[[Network, Domains, Iterable[int]], bool],
) -> Callable[[Network, Rows | None, Run], Solution[Placement]]:
    """Backtracking with these three choices, within a budget."""

    def search(network: Network, key: Rows | None, run: Run) -> Solution[Placement]:
        if order_values is least_constraining_value:
            run.check_every = 1  # each node sorts a long list of words
        infer = inference
        if inference is arc_consistency and run.observer:
            watched = _WatchedArcs(network, run.observer)
            infer, run.observer = watched.infer, watched.report
        return run_depth_first(FillProblem(network, key, select_variable, order_values, infer), run)

    return search


_complete = partial(Algorithm, guarantee="Finds a fill or proves there is none, given time.")
ALGORITHMS = (
    _complete(
        "mrv",
        "Fewest words first",
        _filler(minimum_remaining_values, best_score_first, forward_checking),
        how="Always fills the entry that has the fewest words left.",
        rule="the best score left in the entry with the fewest words",
    ),
    _complete(
        "forward-checking",
        "Forward checking",
        _filler(first_unassigned, best_score_first, forward_checking),
        how="Fills in order; backs up once any entry has no word left.",
        rule="the best score left in the next entry by number",
    ),
    _complete(
        "backtracking",
        "Backtracking",
        _filler(first_unassigned, best_score_first, no_inference),
        how="Fills in order; backs up only when the next entry is stuck.",
        rule="the best score left in the next entry by number",
    ),
    _complete(
        "mrv-lcv",
        "Fewest words, most room",
        _filler(minimum_remaining_values, least_constraining_value, forward_checking),
        how="The tightest entry, and the word that rules out least.",
        rule="the most crossing words, in the entry with the fewest words",
    ),
    _complete(
        "arc-consistency",
        "Arc consistency",
        _filler(minimum_remaining_values, best_score_first, arc_consistency),
        how="Strikes out words that no crossing allows, before each guess.",
        rule="the best score left in the entry with the fewest words",
    ),
)
