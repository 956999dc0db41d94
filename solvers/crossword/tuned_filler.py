"""The tuned filler: lays a network out as the arrays of the kernel, and runs that in slices.

Import it only behind `Run.has`, as it brings in Numba.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from hintwise.solvers.budget import Run
from hintwise.solvers.crossword import fill_kernel as k
from hintwise.solvers.crossword.grid import Grid, Rows, written
from hintwise.solvers.crossword.network import Domains, Network
from hintwise.solvers.crossword.words import Shelf, WordList, as_bitset

MOST_LETTERS = 64  # a square's letters are the bits of one number
MERIT_RANGE = 30.0  # how many of the worst words the best one is worth, when letters are weighed
FIRST_PATIENCE = 100  # failures before the first restart
SLICE = 500  # nodes
P = dict(grow=0.5, mode=0, strict=1, lone=0.1)


class Lexicon:
    """Shelves as the kernel reads them. Of a very large alphabet it holds only the commonest letters."""

    def __init__(self, shelves: tuple[Shelf, ...]) -> None:
        uses = np.bincount(np.concatenate([shelf.codes.ravel() for shelf in shelves]))
        commonest = np.argsort(-uses, kind="stable")[: min(MOST_LETTERS, np.count_nonzero(uses))]
        self.alphabet = "".join(map(chr, commonest))
        code_of = np.full(len(uses), MOST_LETTERS, np.uint8)
        code_of[commonest] = range(len(commonest))
        scores = np.unique(np.concatenate([shelf.scores for shelf in shelves]))

        self.spelt: dict[Shelf, int] = {}  # the words that have no other letters
        self.first_block: dict[Shelf, int] = {}
        self.row: dict[Shelf, int] = {}
        having, codes, merits = [], [], []
        blocks_before = rows_before = 0
        for shelf in shelves:
            size, blocks = len(shelf.words), -(-len(shelf.words) // 64)
            padded = np.full((64 * blocks, shelf.length), MOST_LETTERS, np.uint8)
            padded[:size] = code_of[shelf.codes]
            by_place = padded.reshape(blocks, 64, shelf.length).transpose(0, 2, 1).ravel()
            sets = [
                np.packbits(by_place == code, bitorder="little").view("<u8") for code in range(len(commonest))
            ]
            having.append(np.stack(sets, axis=1))
            codes.append(padded.ravel())
            ranks = np.searchsorted(scores, shelf.scores) / len(scores)
            merits.append(np.pad(MERIT_RANGE**ranks, (0, 64 * blocks - size)))
            self.spelt[shelf] = as_bitset((padded < MOST_LETTERS).all(axis=1))
            self.first_block[shelf], self.row[shelf] = (
                blocks_before,
                rows_before - blocks_before * shelf.length,
            )
            blocks_before, rows_before = blocks_before + blocks, rows_before + blocks * shelf.length
        self.having, self.codes, self.merits = map(np.concatenate, (having, codes, merits))


@lru_cache(maxsize=2)
def _lexicon(shelves: tuple[Shelf, ...]) -> Lexicon:
    return Lexicon(shelves)


def lexicon_for(network: Network) -> Lexicon:
    """The arrays of a network's words, which are kept for the next search of the same grid."""
    return _lexicon(tuple(sorted(set(network.shelves), key=lambda shelf: shelf.length)))


def can_fill(network: Network) -> bool:
    """Whether every word that the network might use is spelt with the letters that the kernel has room for."""
    spelt = lexicon_for(network).spelt
    return all(
        domain & spelt[shelf] == domain
        for shelf, domain in zip(network.shelves, network.domains, strict=True)
    )


class TunedFiller:
    """One search, over domains that are not empty and that the lexicon can spell."""

    def __init__(self, network: Network, domains: Domains) -> None:
        self._network = network
        self._lexicon = lexicon_for(network)
        self._squares = list(dict.fromkeys(square for entry in network.entries for square in entry.squares))
        self._search = self._laid_out(domains)

    @property
    def clashes(self) -> list[float]:
        """For each entry, how often the search failed there."""
        search = self._search
        return list(np.bincount(search.entry_of, search.weights[search.square_of]))

    def fill(self, run: Run) -> Rows | None:
        """A fill, or None if there is none."""
        if not any(self._slices(run, counting=False)):
            return None
        letters = [self._lexicon.alphabet[mask.bit_length() - 1] for mask in self._search.letters.tolist()]
        return written(
            self._network.rows, [(*at, letter) for at, letter in zip(self._squares, letters, strict=True)]
        )

    def count(self, run: Run) -> Iterator[int]:
        """How many fills there are, as a rising total."""
        return self._slices(run, counting=True)

    def _slices(self, run: Run, *, counting: bool) -> Iterator[int]:
        """Run the kernel to the end of its search, and yield after each slice how many fills it has found."""
        state = k.PAUSED
        while state in (k.PAUSED, k.CRAMPED):
            search = self._search
            state, spent = k.advance(search, run.allowance(SLICE), counting)
            run.nodes += spent
            run.largest_frontier = max(run.largest_frontier, int(search.meters[k.DEPTH]))
            if state == k.CRAMPED:
                stacks = {name: getattr(search, name) for name in ("blocks", "bits", "word_trail")}
                self._search = search._replace(**{name: np.concatenate([a, a]) for name, a in stacks.items()})
            yield int(search.meters[k.FOUND])

    def _laid_out(self, domains: Domains) -> k.Search:
        network, lexicon = self._network, self._lexicon
        number = {square: index for index, square in enumerate(self._squares)}
        square_of = np.array([number[square] for entry in network.entries for square in entry.squares])
        slots_of = np.full((len(number), 2), -1)
        for slot, square in enumerate(square_of.tolist()):
            slots_of[square, int(slots_of[square, 0] >= 0)] = slot

        entries = np.zeros((len(domains), 7), np.int64)
        blocks, bits = [], []
        first = top = 0
        for entry, (shelf, domain) in enumerate(zip(network.shelves, domains, strict=True)):
            dense = np.frombuffer(domain.to_bytes(8 * (domain.bit_length() // 64 + 1), "little"), "<u8")
            used = dense.nonzero()[0]
            blocks.append(used + lexicon.first_block[shelf])
            bits.append(dense[used])
            entries[entry] = first, shelf.length, lexicon.row[shelf], top, len(used), domain.bit_count(), 2
            first, top = first + shelf.length, top + len(used)

        meters = np.zeros(9, np.int64)
        meters[[k.TOP, k.ROOM, k.WAITING, k.PATIENCE]] = top, top, len(domains), FIRST_PATIENCE
        capacity = 4 * top
        tally = np.zeros((4, MOST_LETTERS))
        tally[3, :4] = P["grow"], not network.repeats, P["mode"], P["strict"]
        return k.Search(
            having=lexicon.having,
            codes=lexicon.codes,
            merits=lexicon.merits,
            entries=entries,
            square_of=square_of,
            slots_of=slots_of,
            entry_of=np.repeat(np.arange(len(domains)), entries[:, k.LENGTH]),
            lost=np.zeros(first, np.uint64),
            letters=np.full(len(number), (1 << len(lexicon.alphabet)) - 1, np.uint64),
            weights=np.where(slots_of[:, 1] >= 0, 1.0, P["lone"]),
            blocks=np.resize(np.concatenate(blocks).astype(np.int32), capacity),
            bits=np.resize(np.concatenate(bits), capacity),
            queue=np.arange(len(domains)),
            word_trail=np.empty((capacity, 4), np.int32),
            letter_trail=np.empty((len(number) * len(lexicon.alphabet), 2), np.uint64),
            choices=np.empty((len(number), 5), np.int64),
            tally=tally,
            found=np.empty(entries[:, k.LENGTH].max(), np.uint64),
            meters=meters,
        )


def warm_up() -> None:
    """Compile the kernels, on a tiny grid."""
    rows = ("..",)
    network = Network(Grid(rows).entries, rows, WordList(["AN", "AT"])._shelf, repeats=False)
    TunedFiller(network, network.domains).fill(Run())
