"""Whether a position of a free fill can still be finished, with a cache of earlier answers."""

from collections import deque

from hintwise.solvers.budget import Run
from hintwise.solvers.crossword import filling
from hintwise.solvers.crossword.conflicts import Conflict
from hintwise.solvers.crossword.grid import Rows, Write
from hintwise.solvers.crossword.rules import CrosswordRules

MAX_REMEMBERED = 32  # fills, and as many dead ends


class FillChecker:
    """Decides which positions of one grid can be filled, and remembers its answers, which saves most searches.

    A fill serves every position whose letters it has. A dead end stays one whatever is added to it.
    """

    def __init__(self, rules: CrosswordRules) -> None:
        self._rules = rules
        self._fills: deque[tuple[frozenset[Write], Rows]] = deque(maxlen=MAX_REMEMBERED)
        self._dead_ends: deque[tuple[frozenset[Write], Conflict]] = deque(maxlen=MAX_REMEMBERED)

    def letters(self, rows: Rows) -> frozenset[Write]:
        """The letters in the entries, other than the given ones."""
        start, squares = self._rules.start, self._rules.grid.through
        return frozenset((row, col, rows[row][col]) for row, col in squares if rows[row][col] != start[row][col])

    def decide(self, rows: Rows, run: Run) -> Rows | Conflict:
        """A fill or a conflict. Raises OutOfBudget."""
        letters = self.letters(rows)
        for known, fill in self._fills:
            if letters <= known:
                return fill
        for known, conflict in self._dead_ends:
            if known <= letters:
                return conflict
        answer = filling.fill(self._rules, rows, run, good_words=False)
        if isinstance(answer, Conflict):
            self._dead_ends.appendleft((letters, answer))
        else:
            self._fills.appendleft((self.letters(answer), answer))
        return answer

    def probe(self, rows: Rows, run: Run) -> Rows | Conflict | None:
        """`decide` within a share of the time, so that one hard position does not take it all. None if undecided."""
        with run.attempt(seconds=run.seconds_left / 3):
            return self.decide(rows, run)
        return None
