"""The facts that a crossword's hint is worded from, and that the board draws. See also `conflicts`."""

from dataclasses import dataclass

from hintwise.solvers.answers import Square
from hintwise.solvers.crossword.grid import Entry


@dataclass(frozen=True)
class WordsLeft:
    """How many words of the list match an entry's letters."""

    entry: Entry
    pattern: str
    count: int


@dataclass(frozen=True)
class CrossingCheck:
    """What another entry allows on the empty square where it crosses the hinted one."""

    other: Entry
    square: Square
    letters: str  # those that some word of each entry puts there, in order
    kept: int  # how many of the hinted entry's words put one of them there


@dataclass(frozen=True)
class Answer:
    """An entry's word. In a free fill it leaves a fill. In a clued puzzle with no answer key it is a guess."""

    entry: Entry
    word: str
    is_guess: bool


@dataclass(frozen=True)
class Letter:
    """One square's letter: from the answer key, or with no key a guess from the list."""

    square: Square
    letter: str
    is_guess: bool


@dataclass(frozen=True)
class WrongLetter:
    """A letter that differs from the answer key, and how many others do."""

    square: Square
    letter: str
    others: int


@dataclass(frozen=True)
class WrongInEntry(WrongLetter):
    """The same, where only the others in the hinted entry are counted."""


@dataclass(frozen=True)
class EntryIsRight:
    """Every letter of an entry agrees with the answer key."""

    entry: Entry


@dataclass(frozen=True)
class EasiestCrossing:
    """Of the entries that would give the hinted one a letter, that with the fewest empty or wrong squares."""

    other: Entry
    square: Square
    empty: int
    wrong: int


@dataclass(frozen=True)
class AnotherClue:
    """A clue for an entry's answer that is not the setter's."""

    entry: Entry
    clue: str
