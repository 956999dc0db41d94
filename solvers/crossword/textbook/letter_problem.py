"""A crossword as a problem in the player's own moves: states are positions, and a move writes one letter."""

from hintwise.solvers.crossword.grid import BLOCK, EMPTY, Rows, Write, written
from hintwise.solvers.crossword.network import Network
from hintwise.solvers.crossword.planning import moves_outside_entries
from hintwise.solvers.crossword.rules import CrosswordRules
from hintwise.solvers.search.problem import Problem


class LetterProblem(Problem[Rows, Write]):
    """Fill the first gap of the entry with the fewest words left, with each letter that one of those words has there.

    The rules allow any letter in any square, which no search could get through. This leaves out no fill.
    """

    def __init__(self, rules: CrosswordRules, start: Rows, network: Network) -> None:
        self.start = start
        self._rules = rules
        self._network = network
        self._mistakes = {(row, col, start[row][col]) for row, col in rules.wrong_squares(start)}
        squares = ((row, col) for row, line in enumerate(start) for col, sign in enumerate(line) if sign != BLOCK)
        self._outside_entries = [square for square in squares if square not in rules.grid.through]

    def is_goal(self, state: Rows) -> bool:
        return self._rules.is_finished(state)

    def estimate(self, state: Rows) -> float:
        rows = self._without_mistakes(state)
        gaps = "".join(rows).count(EMPTY)
        for row, col in self._outside_entries:
            if rows[row][col] == EMPTY:
                gaps -= 1
        return gaps

    def successors(self, state: Rows) -> list[tuple[Write, Rows, float]]:
        return [(move, written(state, [move]), 1) for move in self._moves(state) if move not in self._mistakes]

    def _moves(self, state: Rows) -> list[Write]:
        network, rows = self._network, self._without_mistakes(state)
        patterns = [entry.pattern(rows) for entry in network.entries]
        domains = [bucket.matching(pattern) for bucket, pattern in zip(network.buckets, patterns, strict=True)]
        if not all(domains):
            return []
        unfilled = [entry for entry, pattern in enumerate(patterns) if EMPTY in pattern]
        if not unfilled:
            return list(moves_outside_entries(self._rules, state)[:1])
        entry = min(unfilled, key=lambda entry: domains[entry].bit_count())
        place = patterns[entry].index(EMPTY)
        row, col = network.entries[entry].squares[place]
        words_with = network.buckets[entry].having[place]
        return [(row, col, letter) for letter, words in words_with.items() if words & domains[entry]]

    def _without_mistakes(self, state: Rows) -> Rows:
        """The rows without those of the player's wrong letters that are still there."""
        if not self._mistakes:
            return state
        return written(state, [(row, col, "") for row, col, letter in self._mistakes if state[row][col] == letter])
