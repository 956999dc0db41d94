"""The searches that a crossword offers, and their results as the player's moves."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache

from hintwise.solvers.answers import Solution, plural
from hintwise.solvers.budget import Run
from hintwise.solvers.crossword import filling
from hintwise.solvers.crossword.conflicts import Conflict, obvious_conflict
from hintwise.solvers.crossword.grid import Entry, Rows, Write, spelling, written
from hintwise.solvers.crossword.network import Network
from hintwise.solvers.crossword.planning import moves_outside_entries
from hintwise.solvers.crossword.rules import CrosswordRules
from hintwise.solvers.crossword.textbook.backtracking import ALGORITHMS, Assignment, Filler, Placement
from hintwise.solvers.crossword.textbook.letter_problem import LetterProblem
from hintwise.solvers.crossword.textbook.min_conflicts import MIN_CONFLICTS
from hintwise.solvers.crossword.textbook.own_parts import needed_word, with_parts
from hintwise.solvers.crossword.words import WordBucket
from hintwise.solvers.preparation import Prerequisite
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.own_code import Parts
from hintwise.solvers.search.problem import Heuristic, Problem
from hintwise.solvers.search.searches import Searches

NO_KEY = "There is no answer key, and the puzzle's answers may not be in the word list."


class CrosswordSearches(Searches[Rows, Write]):
    """The textbook fillers."""

    rules: CrosswordRules
    has_parts = True

    def algorithms(self) -> Sequence[Algorithm]:
        return *ALGORITHMS, MIN_CONFLICTS

    def with_parts(self, parts: Parts) -> Algorithm:
        algorithm, _ = self.choose(parts.algorithm)
        if algorithm is None or not isinstance(algorithm.search, Filler):
            names = ", ".join(each.name for each in ALGORITHMS)
            raise ValueError(f"{parts.algorithm} has no parts to replace: choose from {names}")
        return replace(algorithm, search=with_parts(algorithm.search, parts))

    def inference_fault(self, position: Rows, finished: Rows, parts: Parts, run: Run) -> str | None:
        return needed_word(parts.functions["infer"], self._search_network(position, run), finished, run)

    def attributes(self) -> dict[str, object]:
        rows, cols = self.rules.grid.size
        return {"rows": rows, "cols": cols}

    def prerequisites(self, *, large: bool = False) -> Sequence[Prerequisite]:
        return () if self.rules.solution else (filling.KERNELS,)

    def mark(self, state: Rows | Assignment | None, move: Write | Placement | None) -> Hashable:
        """An entry's index and its word. For a single letter, that is the word so far."""
        if state is None or isinstance(state, Assignment) or move is None:
            return move
        entries = self.rules.grid.through.get((move[0], int(move[1])))
        return (entries[0].index, entries[0].pattern(state)) if entries else None

    def problem(self, position: Rows) -> Problem[Rows, Write]:
        return LetterProblem(self.rules, position, self._search_network(position, Run()))

    def search(self, position: Rows, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[Write]:
        network = self._search_network(position, run)
        found = algorithm.search(network, self.rules.key_for(position) or None, run)
        if found.status == "unknown":
            return Solution("unknown", optimal=None, reason=found.reason)
        if found.status == "impossible":
            exhausted = Conflict((), f"A complete search of {plural(run.nodes, 'node')} found no fill.")
            return no_fill(self.rules, obvious_conflict(network) or exhausted)
        moves = spelling(position, ((self.rules.entries[index], word) for index, word in found.moves))
        if self.rules.solution:
            moves += moves_outside_entries(self.rules, position)
            return solved(moves, "The search found the place of each word of the answer key.")
        return filled(self.rules, moves)

    def words_left(self, position: Rows, path: Sequence[Placement] = ()) -> list[int]:
        """How many words match each entry, once a textbook search has placed each (entry index, word) of `path`."""
        rows = self._without_mistakes(position)
        rows = written(rows, spelling(rows, ((self.rules.entries[index], word) for index, word in path)))
        bucket = self._answers(position).__getitem__ if self.rules.solution else self.rules.words._bucket
        return [bucket(len(entry.squares)).matching(entry.pattern(rows)).bit_count() for entry in self.rules.entries]

    def _search_network(self, position: Rows, run: Run) -> Network:
        """With an answer key, a search is given the answers and must place them, as in a fill-in puzzle."""
        if self.rules.solution:
            rows = self._without_mistakes(position)
            return Network(self.rules.entries, rows, self._answers(position).__getitem__, repeats=True)
        return filling.network_of(self.rules, position, run)

    def _without_mistakes(self, position: Rows) -> Rows:
        return written(position, [(row, col, "") for row, col in self.rules.wrong_squares(position)])

    def _answers(self, position: Rows) -> dict[int, WordBucket]:
        return _words_by_length(self.rules.entries, self.rules.key_for(position))


@lru_cache(maxsize=4)
def _words_by_length(entries: tuple[Entry, ...], key: Rows) -> dict[int, WordBucket]:
    """The words of an answer key, in an order that does not give their places away."""
    words = sorted({entry.pattern(key) for entry in entries})
    lengths = {len(word) for word in words}
    return {length: WordBucket(length, [word for word in words if len(word) == length]) for length in lengths}


def solved(moves: tuple[Write, ...], reason: str) -> Solution[Write]:
    """The answer when these moves finish the grid."""
    return Solution("solved", moves, len(moves), optimal=None, reason=reason)


def filled(rules: CrosswordRules, moves: tuple[Write, ...]) -> Solution[Write]:
    """The answer when a fill is found."""
    reason = f"Filled from the word list with {plural(len(moves), 'letter')}."
    return solved(moves, f"{reason} {NO_KEY}" if rules.clued else reason)


def no_fill(rules: CrosswordRules, conflict: Conflict) -> Solution[Write]:
    """The answer when the word list gives no fill, which proves nothing about a clued puzzle."""
    if rules.clued:
        return Solution("unknown", optimal=None, reason=f"{conflict.reason} {NO_KEY}")
    return Solution("impossible", optimal=None, reason=conflict.reason, squares=conflict.squares)
