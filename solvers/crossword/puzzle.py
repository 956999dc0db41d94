"""The crossword, with its solvers."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import Literal, NamedTuple

from hintwise.solvers.answers import Count, Evaluation, Hint, MethodVerdict, Solution, plural
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.crossword import filling, hints, teaching, textbook
from hintwise.solvers.crossword.conflicts import Conflict, FailedSearch, obvious_conflict
from hintwise.solvers.crossword.dead_ends import dead_end_hint
from hintwise.solvers.crossword.facts import FewestWords
from hintwise.solvers.crossword.fill_checker import FillChecker
from hintwise.solvers.crossword.grid import EMPTY, Entry, Rows, Write, capital, spelling, written
from hintwise.solvers.crossword.min_conflicts import MIN_CONFLICTS
from hintwise.solvers.crossword.network import Network
from hintwise.solvers.crossword.planning import moves_outside_entries, plan_for
from hintwise.solvers.crossword.problem import LetterProblem
from hintwise.solvers.crossword.rules import CrosswordRules
from hintwise.solvers.crossword.words import WordBucket
from hintwise.solvers.preparation import Prerequisite
from hintwise.solvers.puzzle import Heuristic
from hintwise.solvers.search.catalog import Algorithm
from hintwise.solvers.search.problem import Problem

NO_KEY = "There is no answer key, and the puzzle's answers may not be in the word list."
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

    def candidates(
        self, position: Rows, entry: Entry, *, limit: int = 50, budget: Budget | None = None
    ) -> Iterator[Candidate]:
        """The best `limit` words that match an entry's letters, best first, each as soon as it is judged.

        In a clued puzzle the word list proves nothing, so every verdict is "unknown".
        """
        words = self.words.matching(entry.pattern(position))[:limit]
        run = Run(budget)
        for word in words:
            verdict: Verdict = "unknown"
            if not self.clued and run.seconds_left > 0:
                with run.attempt(seconds=run.seconds_left / min(len(words), 4)):
                    rows = written(position, spelling(position, [(entry, word)]))
                    answer = self._fill(rows, run, good_words=False)
                    verdict = "fails" if isinstance(answer, Conflict) else "fits"
            with run.off_the_clock():
                yield Candidate(word, self.words.score(word), verdict)

    def words_left(self, position: Rows, path: Sequence[textbook.Placement] = ()) -> list[int]:
        """How many words match each entry, once a textbook search has placed each (entry index, word) of `path`."""
        rows = self._without_mistakes(position)
        rows = written(rows, spelling(rows, ((self.entries[index], word) for index, word in path)))
        bucket = self._answers(position).__getitem__ if self.solution else self.words._bucket
        return [bucket(len(entry.squares)).matching(entry.pattern(rows)).bit_count() for entry in self.entries]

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

    def judge_by_method(self, position: Rows, move: Write) -> MethodVerdict | None:
        row, col, letter = move
        return None if self.clued else teaching.judge(self, position, (row, col, capital(letter)))

    def reaches_aim(self, start: Rows, hint: Hint[Write], position: Rows) -> bool:
        """In a free fill, any word will do that keeps the grid fillable, in any entry that has as few."""
        if self.clued:
            return super().reaches_aim(start, hint, position)
        [fewest] = hint.facts_of(FewestWords)
        unfinished = [entry for entry in self.entries if EMPTY in entry.pattern(start)]
        as_few = [entry for entry in unfinished if hints.words_left(self, entry, start).count == fewest.count]
        return any(EMPTY not in entry.pattern(position) for entry in as_few) and self.evaluate(position).alive is True

    def algorithms(self) -> Sequence[Algorithm]:
        return *textbook.ALGORITHMS, MIN_CONFLICTS

    def prerequisites(self, *, large: bool = False) -> Sequence[Prerequisite]:
        return () if self.solution else (filling.KERNELS,)

    def mark(self, state: Rows | textbook.Assignment | None, move: Write | textbook.Placement | None) -> Hashable:
        """An entry's index and its word. For a single letter, that is the word so far."""
        if state is None or isinstance(state, textbook.Assignment) or move is None:
            return move
        entries = self.grid.through.get((move[0], int(move[1])))
        return (entries[0].index, entries[0].pattern(state)) if entries else None

    def _problem(self, position: Rows) -> Problem[Rows, Write]:
        return LetterProblem(self, position, self._search_network(position, Run()))

    def _search_network(self, position: Rows, run: Run) -> Network:
        """With an answer key, a search is given the answers and must place them, as in a fill-in puzzle."""
        if self.solution:
            answers = self._answers(position)
            return Network(self.entries, self._without_mistakes(position), answers.__getitem__, repeats=True)
        return self._network(position, run)

    def _search(self, position: Rows, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[Write]:
        network = self._search_network(position, run)
        found = algorithm.search(network, self.key_for(position) or None, run)
        if found.status == "unknown":
            return Solution("unknown", optimal=None, reason=found.reason)
        if found.status == "impossible":
            return self._no_fill(obvious_conflict(network) or FailedSearch((), run.nodes))
        moves = spelling(position, ((self.entries[index], word) for index, word in found.moves))
        if self.solution:
            moves += moves_outside_entries(self, position)
            return _solved(moves, "The search found the place of each word of the answer key.")
        return self._filled(moves)

    def _auto(self, position: Rows, run: Run) -> Solution[Write]:
        if self.solution:
            with run.off_the_clock():
                moves = plan_for(self, position, self.key_for(position))
            solution = _solved(moves, f"{plural(len(moves), 'letter')} from the answer key.")
            return replace(solution, algorithm="answer-key")
        answer = self._fill(position, run)
        if isinstance(answer, Conflict):
            return replace(self._no_fill(answer), algorithm="filler")
        moves = tuple((row, col, answer[row][col]) for row, col in self.grid.through if position[row][col] == EMPTY)
        return replace(self._filled(moves), algorithm="filler")

    def _hint(self, position: Rows, moves: tuple[Write, ...], plan: tuple[Write, ...], run: Run) -> Hint[Write]:
        if plan:
            return hints.plan_hint(self, position, plan)
        target: Rows | Conflict | None
        if self.solution:
            target = self.key_for(position)
        elif self.clued:
            target = self._guess(position, run)
        else:
            target = self._fill(position, run)
        if target is None:
            return self._one_word_guess(position)
        if isinstance(target, Conflict):
            return dead_end_hint(self, self._checker, moves, target, run)
        return hints.plan_hint(self, position, plan_for(self, position, target))

    def _teach(self, position: Rows, moves: tuple[Write, ...], plan: tuple[Write, ...], run: Run) -> Hint[Write]:
        if self.clued:
            return self._hint(position, moves, plan, run)  # it already tells a little at a time
        keeps_letters = all(position[row][col] == EMPTY for row, col, _ in plan)
        fill = self.after(plan, position) if plan and keeps_letters else self._fill(position, run)
        if isinstance(fill, Conflict):
            return dead_end_hint(self, self._checker, moves, fill, run)
        return teaching.teach(self, position, fill)

    def _count(self, position: Rows, run: Run) -> Count:
        if (keys := self.count_keys(position)) > 1:
            return Count(keys, complete=True, reason="The answer key allows more than one letter in some squares.")
        if self.solution:
            return Count(1, complete=True, reason="The answer key is the only solution.")
        count = filling.count(self._network(position, run), run)
        return replace(count, complete=False, reason=f"{count.reason} {NO_KEY}") if self.clued else count

    def _fill(self, position: Rows, run: Run, *, good_words: bool = True) -> Rows | Conflict:
        return filling.fill(self._network(position, run), run, good_words=good_words)

    def _network(self, position: Rows, run: Run) -> Network:
        # The full entries of a clued puzzle are kept, whether or not the list has them.
        entries = [entry for entry in self.entries if not self.clued or EMPTY in entry.pattern(position)]
        with run.off_the_clock():
            self.words._index({len(entry.squares) for entry in entries})
        return Network(entries, position, self.words._bucket, self.repeats)

    def _guess(self, position: Rows, run: Run) -> Rows | None:
        """A fill of a puzzle that has no key, if one is quickly found."""
        with run.attempt(nodes=GUESS_NODES):
            answer = self._fill(position, run)
            return None if isinstance(answer, Conflict) else answer
        return None

    def _one_word_guess(self, position: Rows) -> Hint[Write]:
        """The best word for the entry with the fewest, whatever it does to the others."""
        entry = hints.most_constrained_entry(self, position)
        if not entry:
            detail = "There is no answer key, and no word in the list fits any unfinished entry."
            return Hint("unknown", "No word to offer", detail, optimal=None)
        best_word = self.words.matching(entry.pattern(position))[0]
        return hints.word_hint(self, position, entry, best_word)

    def _filled(self, moves: tuple[Write, ...]) -> Solution[Write]:
        reason = f"Filled from the word list with {plural(len(moves), 'letter')}."
        return _solved(moves, f"{reason} {NO_KEY}" if self.clued else reason)

    def _no_fill(self, conflict: Conflict) -> Solution[Write]:
        if self.clued:
            return Solution("unknown", optimal=None, reason=f"{conflict.reason} {NO_KEY}")
        return Solution("impossible", optimal=None, reason=conflict.reason, squares=conflict.squares)

    def _without_mistakes(self, position: Rows) -> Rows:
        return written(position, [(row, col, "") for row, col in self.wrong_squares(position)])

    def _answers(self, position: Rows) -> dict[int, WordBucket]:
        return _words_by_length(self.entries, self.key_for(position))

    @cached_property
    def _checker(self) -> FillChecker:
        return FillChecker(self, partial(self._fill, good_words=False))


@lru_cache(maxsize=4)
def _words_by_length(entries: tuple[Entry, ...], key: Rows) -> dict[int, WordBucket]:
    """The words of an answer key, in an order that does not give their places away."""
    words = sorted({entry.pattern(key) for entry in entries})
    lengths = {len(word) for word in words}
    return {length: WordBucket(length, [word for word in words if len(word) == length]) for length in lengths}


def _solved(moves: tuple[Write, ...], reason: str) -> Solution[Write]:
    return Solution("solved", moves, len(moves), optimal=None, reason=reason)
