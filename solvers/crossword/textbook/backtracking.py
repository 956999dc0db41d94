"""The textbook fillers: one backtracking search on a constraint network, as Russell and Norvig describe it.

The variables are the entries, and their values are words. The search has three parts: which variable to choose next,
in what order to try its values, and what to infer from each. `depth_first` does the backing up.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from hintwise.solvers.answers import Solution
from hintwise.solvers.budget import Run
from hintwise.solvers.crossword.grid import Rows
from hintwise.solvers.crossword.network import Domains, Network
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.problem import Problem
from hintwise.solvers.search.verdicts import run_depth_first
from hintwise.solvers.steps import Revision

Placement = tuple[int, str]  # the index of an entry, and its word


class Assignment(NamedTuple):
    """A partly filled grid."""

    unassigned: tuple[int, ...]  # the entries without a word, in the order of their numbers
    domains: Domains  # for each entry, the words that it may still hold
    revisions: list[Revision]  # what inference struck out after the latest word, for the Lab
    failed: bool = False  # inference showed that it cannot be completed

    def revise(self, network: Network, entry: int, cause: int, words: int) -> None:
        """Leave an entry only these words, because of another entry."""
        counts = self.domains[entry].bit_count(), words.bit_count()
        self.revisions.append(Revision(network.entries[entry].index, network.entries[cause].index, *counts))
        self.domains[entry] = words


# Which variable to choose next


def first_unassigned(network: Network, assignment: Assignment) -> int:
    """The entry with the lowest number."""
    return assignment.unassigned[0]


def minimum_remaining_values(network: Network, assignment: Assignment) -> int:
    """The entry with the fewest words left. Ties go to the lowest number."""
    return min(assignment.unassigned, key=lambda entry: assignment.domains[entry].bit_count())


# In what order to try its values. Each word is a bitset of one.


def best_score_first(network: Network, assignment: Assignment, entry: int) -> Iterator[int]:
    """The word list's own order."""
    rest = assignment.domains[entry]
    while rest:
        word = rest & -rest  # the lowest bit
        yield word
        rest ^= word


def least_constraining_value(network: Network, assignment: Assignment, entry: int) -> Iterator[int]:
    """First the word that leaves the most words to the crossing entries."""
    bucket, domains = network.buckets[entry], assignment.domains
    words_left = {  # for each crossed place in the entry, and each letter that might go there
        place: {letter: (domains[other] & words).bit_count() for letter, words in there.items()}
        for _, place, _, other, there in network.crossings[entry]
    }

    def total_left(index: int) -> int:
        word = bucket.words[index]
        return sum([counts.get(word[place], 0) for place, counts in words_left.items()])

    for index in sorted(bucket.members(domains[entry]), key=total_left, reverse=True):
        yield 1 << index


# What to infer once an entry has its word, or, with None, before the first. False means that no fill is left.


def no_inference(network: Network, assignment: Assignment, entry: int | None) -> bool:
    """Never look ahead: an entry with no word is noticed only when its turn comes."""
    refuse_clashes(network, assignment.domains, entry)
    return True


def forward_checking(network: Network, assignment: Assignment, entry: int | None) -> bool:
    """Fail as soon as any entry has no word left."""
    refuse_clashes(network, assignment.domains, entry)
    return all(assignment.domains)


def arc_consistency(network: Network, assignment: Assignment, entry: int | None) -> bool:
    """AC-3: revise the neighbours of each entry that has lost words, and fail as soon as one has none left."""
    domains = assignment.domains
    queue = set(assignment.unassigned) if entry is None else {entry}
    while queue and all(domains):
        changed = min(queue, key=lambda other: domains[other].bit_count())  # the smallest domain rules out most
        queue.remove(changed)
        for neighbour, supported in supports(network, domains, changed):
            revised = domains[neighbour] & supported
            if revised != domains[neighbour]:
                assignment.revise(network, neighbour, changed, revised)
                if not revised:
                    return False
                queue.add(neighbour)
    return all(domains)


def refuse_clashes(network: Network, domains: Domains, entry: int | None) -> None:
    """Strike out the words that repeat an entry's word, or cross it wrongly."""
    if entry is None:
        return
    word = domains[entry]
    for rival in network.rivals(entry):
        domains[rival] &= ~word
    domains[entry] = word
    text = network.best_word(entry, word)
    for _, place, _, other, there in network.crossings[entry]:
        domains[other] &= there.get(text[place], 0)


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


@dataclass(frozen=True)
class Filler:
    """Backtracking, with its three parts."""

    choose: Callable[[Network, Assignment], int]
    order: Callable[[Network, Assignment, int], Iterable[int]]
    infer: Callable[[Network, Assignment, int | None], bool]

    def __call__(self, network: Network, key: Rows | None, run: Run) -> Solution[Placement]:
        """Search within a budget."""
        if self.order is least_constraining_value:
            run.check_every = 1  # each node sorts a long list of words
        if observer := run.observer:
            run.observer = lambda step: observer(step._replace(revisions=step.state.revisions))
        return run_depth_first(FillProblem(network, key, self), run)


class FillProblem(Problem[Assignment, Placement]):
    """The tree of assignments that one filler searches. With an answer key, no other fill is a goal."""

    def __init__(self, network: Network, key: Rows | None, filler: Filler) -> None:
        self.network = network
        self.key = key
        self.filler = filler
        by_number = sorted(range(len(network.entries)), key=lambda entry: network.entries[entry].number)
        self.start = self._inferred(Assignment(tuple(by_number), network.domains.copy(), []), None)

    def successors(self, state: Assignment) -> Iterator[tuple[Placement, Assignment, float]]:
        if state.failed or not state.unassigned:
            return
        network = self.network
        entry = self.filler.choose(network, state)
        if not state.domains[entry]:
            return
        for word in self.filler.order(network, state, entry):
            placement = network.entries[entry].index, network.best_word(entry, word)
            yield placement, self._inferred(assigned(state, entry, word), entry), 1

    def is_goal(self, state: Assignment) -> bool:
        if state.unassigned or state.failed:
            return False
        if self.key is None:
            return True
        filled = self.network.filled(state.domains)
        return all(entry.pattern(filled) == entry.pattern(self.key) for entry in self.network.entries)

    def estimate(self, state: Assignment) -> float:
        return len(state.unassigned)

    def _inferred(self, state: Assignment, entry: int | None) -> Assignment:
        if self.filler.infer(self.network, state, entry):
            return state
        return Assignment(state.unassigned, state.domains, state.revisions, failed=True)


def assigned(before: Assignment, entry: int, word: int) -> Assignment:
    """The assignment with a word in one more entry, and nothing inferred yet."""
    domains = before.domains.copy()
    domains[entry] = word
    place = before.unassigned.index(entry)
    return Assignment(before.unassigned[:place] + before.unassigned[place + 1 :], domains, [])


_complete = partial(Algorithm, guarantee="Finds a fill or proves there is none, given time.")
ALGORITHMS = (
    _complete(
        "mrv",
        "Fewest words first",
        Filler(minimum_remaining_values, best_score_first, forward_checking),
        how="Always fills the entry that has the fewest words left.",
        rule="the best score left in the entry with the fewest words",
    ),
    _complete(
        "forward-checking",
        "Forward checking",
        Filler(first_unassigned, best_score_first, forward_checking),
        how="Fills in order; backs up once any entry has no word left.",
        rule="the best score left in the next entry by number",
    ),
    _complete(
        "backtracking",
        "Backtracking",
        Filler(first_unassigned, best_score_first, no_inference),
        how="Fills in order; backs up only when the next entry is stuck.",
        rule="the best score left in the next entry by number",
    ),
    _complete(
        "mrv-lcv",
        "Fewest words, most room",
        Filler(minimum_remaining_values, least_constraining_value, forward_checking),
        how="The tightest entry, and the word that rules out least.",
        rule="the most crossing words, in the entry with the fewest words",
    ),
    _complete(
        "arc-consistency",
        "Arc consistency",
        Filler(minimum_remaining_values, best_score_first, arc_consistency),
        how="Strikes out words that no crossing allows, before each guess.",
        rule="the best score left in the entry with the fewest words",
    ),
)
