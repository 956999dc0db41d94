"""The user's own parts of the backtracking search. They see names and words, where ours see numbers and bitsets."""

import reprlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hintwise.solvers.budget import Run
from hintwise.solvers.crossword.grid import EMPTY, Rows
from hintwise.solvers.crossword.network import Network
from hintwise.solvers.crossword.textbook.backtracking import Assignment, Filler, assigned, refuse_clashes
from hintwise.solvers.crossword.words import WordBucket
from hintwise.solvers.search.own_code import CodeFailed, Parts, failures_located

Part = Callable[..., Any]


class Domain(Sequence[str]):
    """An entry's words at one moment, best first. A loop over them may prune."""

    def __init__(self, bucket: WordBucket, bitset: int) -> None:
        self._bucket = bucket
        self._bitset = bitset

    def __len__(self) -> int:
        return self._bitset.bit_count()

    def __iter__(self) -> Iterator[str]:
        return map(self._bucket.words.__getitem__, self._bucket.members(self._bitset))

    def __getitem__(self, index: Any) -> Any:
        return list(self)[index]

    def __contains__(self, word: object) -> bool:
        return bool(self._bitset & _bit(self._bucket, word))

    def __repr__(self) -> str:
        return repr(list(self))


class Csp:
    """What a part is told of the crossword. An entry is its name, such as "1 Across"."""

    def __init__(self, network: Network, state: Assignment) -> None:
        self._network = network
        self.bitsets = state.domains.copy()
        self.variables = [entry.name for entry in network.entries]
        self.indexes = {name: index for index, name in enumerate(self.variables)}
        self.domains = dict(zip(self.variables, map(Domain, network.buckets, self.bitsets), strict=True))
        placed = (index for index in self.indexes.values() if index not in state.unassigned)
        self.assignment = {self.variables[index]: network.best_word(index, self.bitsets[index]) for index in placed}

    def neighbors(self, entry: str) -> list[str]:
        """The entries that cross this one."""
        return [self.variables[crossing.other] for crossing in self._network.crossings[self.indexes[entry]]]

    def overlap(self, a: str, b: str) -> tuple[int, int] | None:
        """The place in `a` and the place in `b` where they cross, if they do."""
        for crossing in self._network.crossings[self.indexes[a]]:
            if crossing.other == self.indexes[b]:
                return crossing.place, self._network.entries[crossing.other].squares.index(crossing.square)
        return None

    def prune(self, entry: str, word: str) -> None:
        """Strike out a word, until the search backs up."""
        index = self.indexes[entry]
        bucket = self._network.buckets[index]
        self.bitsets[index] &= ~_bit(bucket, word)
        self.domains[entry] = Domain(bucket, self.bitsets[index])


def with_parts(filler: Filler, parts: Parts) -> Filler:
    """A filler with the user's parts in place of its own. They raise CodeFailed."""
    adapters: dict[str, Part] = {"choose": _choose, "order": _order, "infer": _infer}
    own: dict[str, Any] = {role: partial(adapters[role], part) for role, part in parts.functions.items()}
    return replace(filler, **own)


def _choose(choose: Part, network: Network, state: Assignment) -> int:
    csp = Csp(network, state)
    with failures_located():
        name = choose(csp, csp.assignment)
    if not isinstance(name, str) or csp.indexes.get(name) not in state.unassigned:
        raise CodeFailed(f"choose gave {reprlib.repr(name)}, which is not an entry without a word.")
    return csp.indexes[name]


def _order(order: Part, network: Network, state: Assignment, entry: int) -> Iterator[int]:
    csp = Csp(network, state)
    with failures_located():
        words = list(order(csp, csp.assignment, csp.variables[entry]))
    return filter(None, (state.domains[entry] & _bit(network.buckets[entry], word) for word in words))


def _infer(infer: Part, network: Network, state: Assignment, entry: int | None) -> bool:
    """The clashes are refused only afterwards, or the user's inference would find its first work done."""
    if entry is None:
        return True
    csp = Csp(network, state)
    with failures_located():
        is_alive = infer(csp, csp.assignment, csp.variables[entry]) not in (False,)  # None is no dead end
    for other in state.unassigned:
        if csp.bitsets[other] != state.domains[other]:
            state.revise(network, other, entry, csp.bitsets[other])
    refuse_clashes(network, state.domains, entry)
    return is_alive


def needed_word(infer: Part, network: Network, fill: Rows, run: Run) -> str | None:
    """How an inference rules out a fill, if it does as the fill's words are placed. Each entry goes first in turn."""
    words = [entry.pattern(fill) for entry in network.entries]
    bits = list(map(_bit, network.buckets, words))
    entries = tuple(range(len(words)))
    for first in entries:
        state, placed = Assignment(entries, network.domains, []), []
        for entry in entries[first:] + entries[:first]:
            run.check()
            state = assigned(state, entry, bits[entry])
            placed.append(f"{network.entries[entry].name} is {words[entry]}")
            is_alive = _infer(infer, network, state, entry)
            lost = [other for other in state.unassigned if not state.domains[other] & bits[other]]
            if lost or not is_alive:
                did = f"strikes {words[lost[0]]} out of {network.entries[lost[0]].name}" if lost else "gives False"
                return f"When {', '.join(placed)}, infer {did}. But this fill is still possible: {' '.join(fill)}."
    return None


def _bit(bucket: WordBucket, word: object) -> int:
    """A word as a bitset of one, or 0 if it is none of the bucket's."""
    is_word = isinstance(word, str) and len(word) == bucket.length and EMPTY not in word
    return bucket.matching(str(word)) if is_word else 0
