"""The worker's jobs for the crossword's board and editor."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hintwise.game.boards.print_options import PrintOptions
from hintwise.game.tasks.jobs import USUAL_SECONDS
from hintwise.levels.crossword.criss_cross import criss_cross
from hintwise.levels.crossword.level import CrosswordLevel
from hintwise.levels.registry import random_seed
from hintwise.solvers.answers import Hint
from hintwise.solvers.budget import Budget
from hintwise.solvers.crossword import Crossword, WordList
from hintwise.solvers.crossword.grid import EMPTY, Entry, Rows, Write
from hintwise.solvers.crossword.network import Network
from hintwise.solvers.crossword.puzzle import Candidate

MAX_CANDIDATES = 60
JUDGING_SECONDS = 4
_MAX_LETTERS = 64


class Listing(NamedTuple):
    """The words that match an entry's letters."""

    total: int
    best: tuple[Candidate, ...]
    letters: str  # the commonest letters of the whole list, for the letter pad


def hint_about(level: CrosswordLevel, budget: Budget, moves: tuple[Write, ...], entry: str) -> Iterator[Hint[Write]]:
    """The hint about the entry of this name."""
    yield level.changed(moves=moves).hint(budget=replace(budget, seconds=USUAL_SECONDS), entry=entry)


def make_page(level: CrosswordLevel, budget: Budget, options: PrintOptions) -> Iterator[tuple[bytes, list[str]]]:
    """The empty grid and its clues as a PDF, and what to know before printing it."""
    from hintwise.game.boards.crossword.page import CrosswordPage  # slow to load, and seldom needed

    page = CrosswordPage(level, options)
    yield page.as_pdf(), page.warnings


def lay_out(
    _: None, budget: Budget, text: str, name: str, ignore_accents: bool, unlike: list[Rows]
) -> Iterator[tuple[CrosswordLevel | None, list[str]]]:
    """A new criss-cross of the words in a text, with the notes on it; or None, and what is wrong with them."""
    largest = CrosswordLevel.kind.largest_in_window
    try:
        made = criss_cross(text, largest, random_seed(), budget, ignore_accents=ignore_accents, unlike=unlike)
        yield CrosswordLevel.of_criss_cross(made, name), made.notes
    except ValueError as error:
        yield None, [str(error)]


def list_words(level: CrosswordLevel, budget: Budget, position: Rows, entry_index: int) -> Iterator[Listing]:
    """The best words for an entry at once, and then again with each word's verdict."""
    rules = level.crossword
    entry, words = rules.entries[entry_index], rules.words
    matching = words.matching(entry.pattern(position))
    if len(matching) > MAX_CANDIDATES:  # or the list might hold only words that a crossing rules out
        matching = list(dict.fromkeys(_crossable(rules, position, entry)[:MAX_CANDIDATES] + matching))
    best = {word: Candidate(word, words.score(word), "unknown") for word in matching[:MAX_CANDIDATES]}
    total, letters = len(matching), _commonest_letters(words)
    yield Listing(total, tuple(best.values()), letters)
    for candidate in rules.candidates(position, entry, list(best), replace(budget, seconds=JUDGING_SECONDS)):
        if budget.cancelled and budget.cancelled():
            return
        best[candidate.word] = candidate
        yield Listing(total, tuple(best.values()), letters)


def _crossable(rules: Crossword, position: Rows, entry: Entry) -> list[str]:
    """The words for an entry that leave some word to each entry that crosses it, best first."""
    crossing = dict.fromkeys(other for square in entry.squares for other in rules.grid.through[square])
    others = [other for other in crossing if other != entry and EMPTY in other.pattern(position)]
    network = Network([entry, *others], position, rules.words._bucket, rules.repeats)
    domain, bucket = network.domains[0], network.buckets[0]
    for _, _, here, other, there in network.crossings[0]:
        domain &= sum(words for letter, words in here.items() if network.domains[other] & there.get(letter, 0))
    return [bucket.words[index] for index in bucket.members(domain)]


@lru_cache(maxsize=1)
def _commonest_letters(words: WordList) -> str:
    text = "".join(words)
    letters = set(text)
    if len(letters) > _MAX_LETTERS:
        letters = {letter for letter, _ in Counter(text).most_common(_MAX_LETTERS)}
    return "".join(sorted(letters))
