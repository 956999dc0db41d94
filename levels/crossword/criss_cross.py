"""From a teacher's words and clues to the keys of a criss-cross level."""

import re
from collections.abc import Collection
from typing import NamedTuple

from hintwise.levels.crossword.word_lists.clued_words import CluedWord, read_clued_words
from hintwise.levels.errors import LevelError
from hintwise.levels.limits import check_count
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.crossword.alphabets import clean_words, without_accents
from hintwise.solvers.crossword.generator.criss_cross import CrissCrossSearch, Size
from hintwise.solvers.crossword.grid import Entry, EntryGrid, Rows

MAX_WORDS = 300

_ASIDE = re.compile(r"(?<=\S) +\(.*\)")  # as in "cat (noun)"


class CrissCross(NamedTuple):
    """The answers in their grid, each entry's clue, and what the teacher should be told."""

    title: str
    solution: Rows
    clues: dict[Entry, str]
    notes: list[str]


def criss_cross(
    text: str, largest: Size, seed: int, budget: Budget, *, ignore_accents: bool, unlike: Collection[Rows] = ()
) -> CrissCross:
    """Lay out the words of a text, if possible in a grid that is not one of `unlike`. Raises ValueError."""
    title, words, notes = read_clued_words(text)
    clue_of = _clues_by_answer(words, largest, ignore_accents)
    found = CrissCrossSearch(list(clue_of), largest, seed).layouts(Run(budget))
    solution = next(found)
    if solution in unlike:
        solution = next((other for other in found if other not in unlike), solution)
    grid = EntryGrid(solution)
    clues = {entry: clue_of[entry.pattern(solution)] for entry in grid.entries}
    if apart := [entry.pattern(solution) for entry in _entries_apart(grid)]:
        notes.append(f"no way was found to join {', '.join(apart)} to the rest")
    if unclued := [answer for answer, clue in clue_of.items() if not clue]:
        notes.append(f"there is no clue for {', '.join(unclued)}")
    return CrissCross(title, solution, clues, notes)


def _clues_by_answer(words: list[CluedWord], largest: Size, ignore_accents: bool) -> dict[str, str]:
    """Each clue under its word as the grid holds it. Raises LevelError for a word that cannot be used."""
    check_count(len(words), MAX_WORDS, "words")
    answers = clean_words([_ASIDE.sub("", word) for _, word, _ in words])
    if ignore_accents:
        answers = list(map(without_accents, answers))
    clues: dict[str, str] = {}
    for (line, word, clue), answer in zip(words, answers, strict=True):
        if not answer:
            raise LevelError(f'line {line}: "{(clue or word)[:40]}" has no answer')
        if len(answer) == 1:
            raise LevelError(f"line {line}: {answer} has only one letter")
        if len(answer) > max(largest):
            size = "{}×{}".format(*largest)
            raise LevelError(f"line {line}: {answer[:40]} has {len(answer)} letters, and does not fit {size}")
        if answer in clues:
            first, _, _ = words[answers.index(answer)]
            raise LevelError(f"line {line}: {answer} stands twice, as it is also on line {first}")
        clues[answer] = clue
    return clues


def _entries_apart(grid: EntryGrid) -> list[Entry]:
    """The entries that are not joined to the largest piece of the grid."""
    piece_of = {entry: {entry.index} for entry in grid.entries}
    for entries in grid.through.values():
        joined = piece_of[entries[0]] | piece_of[entries[-1]]
        piece_of |= {grid.entries[index]: joined for index in joined}
    largest = max(piece_of.values(), key=len)
    return [entry for entry in grid.entries if entry.index not in largest]
