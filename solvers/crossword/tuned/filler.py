"""The tuned filler: lays a network out as the arrays of the kernel, and runs that in slices.

Import it only behind `Run.has`, as it brings in Numba.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from hintwise.solvers.answers import Square
from hintwise.solvers.budget import Run
from hintwise.solvers.crossword.grid import EMPTY, EntryGrid, Rows
from hintwise.solvers.crossword.network import Domains, Network
from hintwise.solvers.crossword.tuned import fill_kernel
from hintwise.solvers.crossword.tuned.lexicon import lexicon_for
from hintwise.solvers.crossword.words import WordList

FIRST_PATIENCE = 200  # failures before the first restart
UNCROSSED_WEIGHT = 0.1  # of a square in one entry, against 1 for a crossing
MANY_WORDS = 300  # an empty entry with more allows nearly every letter, so reading its words would rule out little
MANY_ENTRIES = 50  # in a smaller grid, putting that off saves nothing
MAX_WHEN_READ = 2_000  # an entry is not read before it is down to a part of this many
SLICE_NODES = 500  # between two looks at the budget


class TunedFiller:
    """One search, over domains that are not empty and that the lexicon can spell."""

    def __init__(self, network: Network, domains: Domains) -> None:
        self._network = network
        self._lexicon = lexicon_for(network)
        self._numbers: dict[Square, int] = defaultdict(itertools.count().__next__)  # numbered when first met
        self._state = self._initial_state(domains)

    @property
    def clashes(self) -> list[float]:
        """For each entry, how often the search failed there."""
        state = self._state
        return list(np.bincount(state.entry_of, state.weights[state.square_of]))

    def fill(self, run: Run) -> Rows | None:
        """A fill, or None if there is none."""
        if not any(self._slices(run, counting=False)):
            return None
        rows = [list(row) for row in self._network.rows]
        for (row, col), mask in zip(self._numbers, self._state.letters.tolist(), strict=True):
            rows[row][col] = self._lexicon.alphabet[mask.bit_length() - 1]
        return tuple(map("".join, rows))

    def count(self, run: Run) -> Iterator[int]:
        """How many fills there are, as a rising total."""
        return self._slices(run, counting=True)

    def _slices(self, run: Run, *, counting: bool) -> Iterator[int]:
        """Run the kernel to the end of its search, and yield after each slice how many fills it has found."""
        status = fill_kernel.PAUSED
        while status in (fill_kernel.PAUSED, fill_kernel.STACK_FULL):
            state = self._state
            status, spent = fill_kernel.advance(state, run.allowance(SLICE_NODES), counting)
            run.nodes += spent
            run.largest_frontier = max(run.largest_frontier, int(state.counters[fill_kernel.DEPTH]))
            if status == fill_kernel.STACK_FULL:
                self._state = state._replace(
                    blocks=np.tile(state.blocks, 2),
                    bits=np.tile(state.bits, 2),
                    word_trail=np.tile(state.word_trail, (2, 1)),
                )
            yield int(state.counters[fill_kernel.FOUND])

    def _initial_state(self, domains: Domains) -> fill_kernel.SearchState:
        network, lexicon, numbers = self._network, self._lexicon, self._numbers
        square_of = np.array([numbers[square] for entry in network.entries for square in entry.squares])
        slots = np.arange(len(square_of))
        slots_of = np.full((len(numbers), 2), -1)
        slots_of[:, 0] = np.unique(square_of, return_index=True)[1]
        is_second = slots_of[square_of, 0] != slots
        slots_of[square_of[is_second], 1] = slots[is_second]

        sparse = cache(lexicon.sparse)  # the empty entries of one length share a domain
        columns, blocks, bits = [], [], []
        slot = top = 0
        for bucket, pattern, domain in zip(network.buckets, network.patterns, domains, strict=True):
            words, at = sparse(bucket, domain), lexicon.offsets[bucket]
            blocks.append(words.blocks)
            bits.append(words.bits)
            size = len(words.blocks)
            when_read = _count_when_read(pattern, words.total, len(domains))
            columns.append((slot, bucket.length, at.row, at.spelling, at.width, top, size, words.total, when_read))
            slot += bucket.length
            top += size
        entries = np.array(columns, np.int64)

        counters = np.zeros(fill_kernel.FOUND + 1, np.int64)
        counters[fill_kernel.TOP] = top
        counters[fill_kernel.WAITING] = len(domains)
        counters[fill_kernel.PATIENCE] = FIRST_PATIENCE
        capacity = 12 * top  # it is doubled when the kernel runs short
        stack_blocks, stack_bits = np.empty(capacity, np.int32), np.empty(capacity, np.uint64)
        np.concatenate(blocks, out=stack_blocks[:top])
        np.concatenate(bits, out=stack_bits[:top])
        return fill_kernel.SearchState(
            having=lexicon.having,
            spellings=lexicon.spellings,
            lanes=lexicon.lanes,
            merits=lexicon.merits,
            repeats=bool(network.repeats),
            max_growth=top,
            entries=entries,
            entry_of=np.repeat(np.arange(len(domains)), entries[:, fill_kernel.LENGTH]),
            square_of=square_of,
            slots_of=slots_of,
            mirror_of=np.array(self._mirror(domains)),
            letters=np.full(len(numbers), (1 << len(lexicon.alphabet)) - 1, np.uint64),
            weights=np.where(slots_of[:, 1] >= 0, 1.0, UNCROSSED_WEIGHT),
            lost=np.zeros(len(slots), np.uint64),
            queue=np.arange(len(domains)),
            expected=entries[:, fill_kernel.COUNT].astype(np.float64),
            blocks=stack_blocks,
            bits=stack_bits,
            word_trail=np.empty((capacity, 5), np.int32),
            letter_trail=np.empty((len(numbers) * len(lexicon.alphabet), 2), np.uint64),
            choices=np.empty((len(numbers), 5), np.int64),
            letter_scores=np.empty((len(numbers), len(lexicon.alphabet))),
            seen=np.empty(entries[:, fill_kernel.WIDTH].max() + 3, np.uint64),
            tally=np.empty((2, len(lexicon.alphabet))),
            counters=counters,
        )

    def _mirror(self, domains: Domains) -> list[int]:
        """Each square's image in the diagonal, or all -1 unless the across entries mirror the down ones."""
        words = {entry.squares: domain for entry, domain in zip(self._network.entries, domains, strict=True)}
        for squares, domain in words.items():
            image = tuple((col, row) for row, col in squares)
            if words.get(image) != domain:
                return [-1] * len(self._numbers)
        return [self._numbers[col, row] for row, col in self._numbers]


def _count_when_read(pattern: str, words: int, entries: int) -> int:
    """What to tell the kernel that an entry had when its letters were last read. That decides the first reading."""
    if pattern.strip(EMPTY) or words <= MANY_WORDS or entries <= MANY_ENTRIES:
        return 2 * words  # so high that they are read at once
    return min(words, MAX_WHEN_READ)


def warm_up() -> None:
    """Compile the kernels, on a tiny grid."""
    rows = ("..",)
    network = Network(EntryGrid(rows).entries, rows, WordList(["AN", "AT"])._bucket, repeats=False)
    TunedFiller(network, network.domains).fill(Run())
