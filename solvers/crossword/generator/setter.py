"""Sets a whole puzzle: tries patterns until one is filled, and then picks the clues."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.chance import Chance
from hintwise.solvers.crossword.generator import lattices, newspaper
from hintwise.solvers.crossword.generator.newspaper import Size
from hintwise.solvers.crossword.generator.stems import roots, stems
from hintwise.solvers.crossword.grid import Entry, EntryGrid, Rows
from hintwise.solvers.crossword.network import Clash, Domains, Letters, Network
from hintwise.solvers.crossword.plain_filler import PlainFiller
from hintwise.solvers.crossword.words import WordList

Bank = Mapping[str, Sequence[str]]  # each answer, in capitals, with its clues: the easiest first

HARD_CLUES_IN_TEN = {"easy": 0, "medium": 4, "hard": 10}
MEMORABLE = 5  # from this length on, a player notices that an answer has come again
AWKWARDNESS = {"A": 0, "E": 0, "S": 0, "R": 1, "T": 1, "N": 1, "L": 1, "O": 1, "I": 1, "D": 2}  # any other letter: 4
LEAST_SHARE, SHARE_PER_POINT = 10, 60
LONG_ANSWER = 4  # from this length on, an answer is kept out of the other clues
NODES_PER_LATTICE, NODES_PER_NEWSPAPER = 200, 1500  # before a pattern is given up


class GeneratedCrossword(NamedTuple):
    """An empty grid, its answers, and each entry's clue."""

    grid: Rows
    solution: Rows
    clues: dict[Entry, str]


def new_lattice(size: Size, seed: int, difficulty: str, bank: Bank) -> GeneratedCrossword:
    """A lattice or a mini, with easy clues. The difficulty decides the pattern. Raises ValueError."""
    chance = Chance(seed)
    for pattern in lattices.patterns(size, chance, difficulty, Counter(map(len, bank))):
        if solution := _fill(pattern, chance.shuffled(bank), bank, NODES_PER_LATTICE):
            return GeneratedCrossword(pattern, solution, _clues(solution, bank, "easy", chance))
    raise _too_few_words(size)


def new_newspaper(size: Size, seed: int, difficulty: str, bank: Bank) -> GeneratedCrossword:
    """A grid in which every letter is in two answers. The difficulty decides only the clues. Raises ValueError."""
    chance, shares = Chance(seed), {answer: _share_of_grids(answer) for answer in bank}
    for pattern in newspaper.patterns(size, chance):
        offered = [answer for answer, share in shares.items() if chance.below(100) < share]
        if solution := _fill(pattern, chance.shuffled(offered), bank, NODES_PER_NEWSPAPER):
            return GeneratedCrossword(pattern, solution, _clues(solution, bank, difficulty, chance))
    raise _too_few_words(size)


class _UnrelatedAnswers(Network):
    """A network with one more constraint: no two answers share a root, as BAKE and BAKING do."""

    def __init__(self, pattern: Rows, words: WordList, roots_of: Callable[[str], frozenset[str]]) -> None:
        super().__init__(EntryGrid(pattern).entries, pattern, words._bucket, repeats=False)
        self._roots_of = roots_of

    def make_consistent(self, domains: Domains, letters: Letters, changed: Iterable[int]) -> Clash | None:
        if clash := super().make_consistent(domains, letters, changed):
            return clash
        entry_with: dict[str, int] = {}  # each root so far
        for entry, domain in enumerate(domains):
            if domain.bit_count() == 1:
                for root in self._roots_of(self.best_word(entry, domain)):
                    if entry_with.setdefault(root, entry) != entry:
                        return Clash(entry, entry_with[root])
        return None


def _fill(pattern: Rows, answers: Sequence[str], bank: Collection[str], max_nodes: int) -> Rows | None:
    """The pattern with unrelated answers, the earlier ones by preference. None if no fill is found in time."""
    words = {word.lower() for word in bank}
    network = _UnrelatedAnswers(pattern, WordList(answers), cache(lambda answer: roots(answer.lower(), words)))
    run = Run(Budget(seconds=None))
    if all(network.domains):
        with run.attempt(nodes=max_nodes):
            return PlainFiller(network, network.domains).fill(run)
    return None


def _clues(solution: Rows, bank: Bank, difficulty: str, chance: Chance) -> dict[Entry, str]:
    """A clue for each entry. One that gives another answer away is passed over, if there is a choice."""
    answers = {entry: entry.pattern(solution) for entry in EntryGrid(solution).entries}
    secrets = {answer.lower() for answer in answers.values() if len(answer) >= LONG_ANSWER}
    clues = {}
    for entry, answer in answers.items():
        is_hard = chance.below(10) < HARD_CLUES_IN_TEN[difficulty]
        choices = bank[answer][::-1] if is_hard else bank[answer]
        clues[entry] = next((clue for clue in choices if not _holds_any(clue, secrets)), choices[0])
    return clues


def _too_few_words(size: Size) -> ValueError:
    return ValueError(f"size: the clue bank has too few words to fill a {size[0]}×{size[1]} grid")


def _share_of_grids(answer: str) -> int:
    """In how many grids of a hundred an answer is on offer. One such as ARENA fits anywhere, and would be in many."""
    if len(answer) < MEMORABLE:
        return 100
    awkwardness = sum(AWKWARDNESS.get(letter, 4) for letter in answer)
    return min(100, LEAST_SHARE + SHARE_PER_POINT * awkwardness // len(answer))


def _holds_any(clue: str, words: set[str]) -> bool:
    return any(stems(word) & words for word in re.findall("[a-z]+", clue.lower()))
