"""The order in which to write a known fill, as a person would: each word makes its crossings easier."""

from collections.abc import Sequence

from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import EMPTY, Entry, Rows, Write
from hintwise.solvers.crossword.rules import CrosswordRules

GUESSES_PER_SQUARE = 8  # an answer that the word list lacks is ranked as if each empty square had so many choices


def plan_for(rules: CrosswordRules, rows: Rows, target: Rows) -> tuple[Write, ...]:
    """The moves from `rows` to `target`, word by word: mistakes first, then the entry with the fewest words."""
    progress = [_Progress(rules, entry, rows, target) for entry in rules.entries]
    ranks = {each: each.rank() for each in progress if each.missing}
    plan: list[Write] = []
    while ranks:
        first = min(ranks, key=ranks.__getitem__)
        del ranks[first]
        for square, place in first.missing.items():
            plan.append((*square, first.word[place]))
            for entry in rules.grid.through[square]:
                crossing = progress[entry.index]
                if crossing is not first:
                    crossing.write(square)
                    ranks[crossing] = crossing.rank()
                    if not crossing.missing:
                        del ranks[crossing]
    return (*plan, *moves_outside_entries(rules, rows))


def in_order(rules: CrosswordRules, entries: Sequence[Entry], rows: Rows, target: Rows) -> list[Entry]:
    """Those of `entries` that lack their word, with the one that a plan would write first at the front."""
    progress = {entry: _Progress(rules, entry, rows, target) for entry in entries}
    unfinished = [entry for entry in entries if progress[entry].missing]
    return sorted(unfinished, key=lambda entry: progress[entry].rank())


def moves_outside_entries(rules: CrosswordRules, rows: Rows) -> tuple[Write, ...]:
    """The moves that an answer key asks for on squares that are in no entry."""
    return tuple(
        (row, col, answer)
        for row, line in enumerate(rules.key_for(rows))
        for col, answer in enumerate(line)
        if rows[row][col] != answer and (row, col) not in rules.grid.through
    )


class _Progress:
    """How far one entry is from its word, as the plan is written."""

    def __init__(self, rules: CrosswordRules, entry: Entry, rows: Rows, target: Rows) -> None:
        pattern = entry.pattern(rows)
        self.word = entry.pattern(target)
        # The squares that lack their letter, each with its place in the word.
        self.missing = {square: at for at, square in enumerate(entry.squares) if pattern[at] != self.word[at]}
        self._letters = list(pattern)
        self._empty = pattern.count(EMPTY)
        self._index = entry.index
        self._is_clued = rules.clued
        self._bucket = rules.words._bucket(len(pattern)) if self.missing and self.word in rules.words else None
        self._words = self._bucket.matching(pattern) if self._bucket else 0

    def write(self, square: Square) -> None:
        """Put the right letter on a square that lacks it."""
        place = self.missing.pop(square)
        was_empty = self._letters[place] == EMPTY
        letter = self._letters[place] = self.word[place]
        if was_empty:
            self._empty -= 1
        if self._bucket and was_empty:
            self._words &= self._bucket.having[place].get(letter, 0)
        elif self._bucket:
            self._words = self._bucket.matching("".join(self._letters))

    def rank(self) -> tuple[bool, bool, int, int]:
        """How soon to write the entry. The lowest comes first, and False is lower than True."""
        has_no_mistake = len(self.missing) == self._empty
        has_no_letter = self._is_clued and self._empty == len(self.word)  # crossing letters help with a clue
        words = self._words.bit_count() if self._bucket else GUESSES_PER_SQUARE**self._empty
        return has_no_mistake, has_no_letter, words, self._index
