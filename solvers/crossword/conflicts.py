"""Reasons why a grid has no fill that are short enough to tell a player."""

from collections import Counter
from dataclasses import dataclass

from hintwise.solvers.answers import Square, plural
from hintwise.solvers.crossword.grid import EMPTY, Entry, shown
from hintwise.solvers.crossword.network import Network


@dataclass(frozen=True)
class Conflict:
    """Why there is no fill, and the entries to blame."""

    entries: tuple[Entry, ...]
    reason: str  # a sentence

    @property
    def squares(self) -> tuple[Square, ...]:
        """The squares of its entries."""
        return tuple(dict.fromkeys(square for entry in self.entries for square in entry.squares))


def obvious_conflict(network: Network) -> Conflict | None:
    """A conflict that a player can see without a search. None proves nothing."""
    checks = [_entry_without_words, _crossing_without_letters]
    if not network.repeats:
        checks = [_entry_without_words, _repeated_word, _crossing_without_letters, _too_few_words]
    for check in checks:
        if conflict := check(network):
            return conflict
    return None


def _entry_without_words(network: Network) -> Conflict | None:
    stuck = tuple(entry for entry, domain in zip(network.entries, network.domains, strict=True) if not domain)
    if not stuck:
        return None
    name, pattern = stuck[0].name, stuck[0].pattern(network.rows)
    if EMPTY not in pattern:
        return Conflict(stuck, f"{pattern}, at {name}, is not in the word list.")
    if not pattern.strip(EMPTY):
        return Conflict(stuck, f"{name} has {len(pattern)} letters, and no word in the list does.")
    return Conflict(stuck, f"No word in the list fits {shown(pattern)} at {name}.")


def _repeated_word(network: Network) -> Conflict | None:
    for word, times in Counter(network.patterns).items():
        if times > 1 and EMPTY not in word:
            twins = tuple(entry for entry in network.entries if entry.pattern(network.rows) == word)
            return Conflict(twins, f"{word} appears twice, at {twins[0].name} and {twins[1].name}.")
    return None


def _crossing_without_letters(network: Network) -> Conflict | None:
    entries, domains = network.entries, network.domains
    is_empty = not any(pattern.strip(EMPTY) for pattern in network.patterns)
    if is_empty and network.entries and _has_letter_everywhere(network):
        return None
    for entry, crossings in enumerate(network.crossings):
        for _, _, here, other, there in crossings:
            if other < entry:
                continue  # seen already from the other entry
            letters = (letter for letter, words in here.items() if domains[entry] & words)
            if not any(domains[other] & there.get(letter, 0) for letter in letters):
                pair = entries[entry], entries[other]
                return Conflict(pair, f"No words for {pair[0].name} and {pair[1].name} agree where they cross.")
    return None


def _has_letter_everywhere(network: Network) -> bool:
    """Whether some letter occurs at every place of every length, so that any two empty entries can cross."""
    places = [letters for bucket in set(network.buckets) for letters in bucket.having]
    return any(all(letter in letters for letters in places) for letter in places[0])


def _too_few_words(network: Network) -> Conflict | None:
    for length, entries in network.by_length.items():
        stock = len(network.bucket(length).words)
        if len(entries) > stock:
            reason = f"{len(entries):,} entries have {length} letters, and the list has {plural(stock, 'such word')}."
            return Conflict(tuple(network.entries[entry] for entry in entries), reason)
    return None
