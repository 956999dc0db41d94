"""The crossword, with its solvers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal, NamedTuple

from hintwise.solvers.answers import Count, Evaluation, Hint, Solution, plural
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.crossword import filling
from hintwise.solvers.crossword.conflicts import Conflict
from hintwise.solvers.crossword.filling import FillChecker
from hintwise.solvers.crossword.grid import EMPTY, Entry, Rows, Write, spelling, written
from hintwise.solvers.crossword.hints import word_hints
from hintwise.solvers.crossword.hints.dead_ends import dead_end_hint
from hintwise.solvers.crossword.planning import plan_for
from hintwise.solvers.crossword.rules import CrosswordRules
from hintwise.solvers.crossword.searches import NO_KEY, CrosswordSearches, filled, no_fill, solved
from hintwise.solvers.crossword.teaching import FillTeacher

GUESS_NODES = 2000  # spent on making a guess agree with the rest of a grid that has no key

Verdict = Literal["fits", "fails", "unknown"]  # the first two are proved


class Candidate(NamedTuple):
    """A word that matches an entry's letters, and whether the grid can still be filled with it there."""

    word: str
    score: float
    verdict: Verdict


class Crossword(CrosswordRules):
    """A crossword. A position is its rows of letters, and a move is (row, col, letter), where "" erases.

    In a free fill the solvers keep the player's letters. With an answer key they write over wrong ones.
    """

    @cached_property
    def searches(self) -> CrosswordSearches:
        return CrosswordSearches(self)

    @property
    def teacher(self) -> FillTeacher | None:
        return None if self.clued else FillTeacher(self, self._checker)  # a clued hint already tells a little at a time

    def candidates(
        self, position: Rows, entry: Entry, words: list[str], budget: Budget | None = None
    ) -> Iterator[Candidate]:
        """Words that match an entry's letters, each as soon as it is judged.

        In a clued puzzle the word list proves nothing, so every verdict is "unknown".
        """
        run = Run(budget)
        for word in words:
            verdict: Verdict = "unknown"
            if not self.clued and run.seconds_left > 0:
                with run.attempt(seconds=run.seconds_left / min(len(words), 4)):
                    rows = written(position, spelling(position, [(entry, word)]))
                    answer = filling.fill(self, rows, run, good_words=False)
                    verdict = "fails" if isinstance(answer, Conflict) else "fits"
            with run.off_the_clock():
                yield Candidate(word, self.words.score(word), verdict)

    def evaluate(self, position: Rows, budget: Budget | None = None) -> Evaluation:
        if self.solution:
            pairs = zip("".join(position), "".join(self.key_for(position)), strict=True)
            return Evaluation(alive=True, distance=sum(letter != answer for letter, answer in pairs))
        if self.is_finished(position):
            return Evaluation(alive=True, distance=0)
        if self.clued:
            return Evaluation(alive=None)
        try:
            if isinstance(self._checker.decide(position, Run(budget)), Conflict):
                return Evaluation(alive=False)
        except OutOfBudget:
            return Evaluation(alive=None)
        return Evaluation(alive=True, distance=sum(position[row][col] == EMPTY for row, col in self.grid.through))

    def _auto(self, position: Rows, run: Run) -> Solution[Write]:
        if self.solution:
            with run.off_the_clock():
                moves = plan_for(self, position, self.key_for(position))
            solution = solved(moves, f"{plural(len(moves), 'letter')} from the answer key.")
            return replace(solution, algorithm="answer-key")
        answer = filling.best_fill(filling.network_of(self, position, run), run)
        if isinstance(answer, Conflict):
            return replace(no_fill(self, answer), algorithm="filler")
        moves = tuple((row, col, answer[row][col]) for row, col in self.grid.through if position[row][col] == EMPTY)
        return replace(filled(self, moves), algorithm="filler")

    def _hint(self, position: Rows, moves: tuple[Write, ...], plan: tuple[Write, ...], run: Run) -> Hint[Write]:
        if not plan:
            if self.clued and not self.solution:
                return self._guess(position, run)
            target = self.key_for(position) if self.solution else filling.fill(self, position, run)
            if isinstance(target, Conflict):
                return dead_end_hint(self, self._checker, moves, target, run)
            plan = plan_for(self, position, target)
        return word_hints.plan_hint(self, position, plan)

    def _count(self, position: Rows, run: Run) -> Count:
        if (keys := self.count_keys(position)) > 1:
            return Count(keys, complete=True, reason="The answer key allows more than one letter in some squares.")
        if self.solution:
            return Count(1, complete=True, reason="The answer key is the only solution.")
        count = filling.count(self, position, run)
        return replace(count, complete=False, reason=f"{count.reason} {NO_KEY}") if self.clued else count

    def _guess(self, position: Rows, run: Run) -> Hint[Write]:
        """The hint when there is no key: a word of a quick fill, or else the best word for the tightest entry."""
        with run.attempt(nodes=GUESS_NODES):
            fill = filling.fill(self, position, run)
            if not isinstance(fill, Conflict):
                return word_hints.plan_hint(self, position, plan_for(self, position, fill))
        if fewest := word_hints.fewest_words(self, position):
            return word_hints.word_hint(self, position, fewest.entry, self.words.matching(fewest.pattern)[0])
        detail = "There is no answer key, and no word in the list fits any unfinished entry."
        return Hint("unknown", "No word to offer", detail, optimal=None)

    @cached_property
    def _checker(self) -> FillChecker:
        return FillChecker(self)
