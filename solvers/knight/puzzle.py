"""The knight's tour, and which solver answers each question about it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from hintwise.solvers.answers import Count, Evaluation, Hint, Mark, Solution, Square, plural
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.knight.chessboard import Path
from hintwise.solvers.knight.counting import count_tours, every_tour
from hintwise.solvers.knight.finishing import EXACT_KERNELS, finish, judge_moves
from hintwise.solvers.knight.hints import dead_end_hint, explain_no_tour, move_hint
from hintwise.solvers.knight.numbered.pencil import read_pencil
from hintwise.solvers.knight.numbered.teacher import NumberedTeacher
from hintwise.solvers.knight.rules import KnightRules
from hintwise.solvers.knight.teaching.teacher import KnightTeacher
from hintwise.solvers.knight.textbook import KnightSearches


class Knight(KnightRules):
    """Visit every square once. A position is the squares visited, in order, and a move is the next one.

    Without a `start`, the first move places the knight. If `closed`, the last square must attack the first.
    Each of `numbers` is [row, col, n], and makes that square the tour's n-th.
    """

    @property
    def searches(self) -> KnightSearches:
        return KnightSearches(self)

    @property
    def teacher(self) -> KnightTeacher | NumberedTeacher:
        return NumberedTeacher(self) if self.board.numbers else KnightTeacher(self)

    def with_marks(self, marks: Iterable[Mark]) -> Knight:
        marked = copy(self)
        marked.pencil = tuple(read_pencil(self.board, marks))
        return marked

    def tours(self, moves: Sequence[Square] = ()) -> Iterator[Path]:
        """Each tour that `count` counts, as all of its squares in order."""
        return every_tour(self.board, self.after(moves), Run(Budget(seconds=None)))

    def safe_moves(self, moves: Sequence[Square] = (), *, budget: Budget | None = None) -> dict[Square, bool]:
        """Whether a tour is left after each legal move. Those not decided within the budget are left out."""
        position = self.after(moves)
        return judge_moves(self.board, position, self.legal_moves(position), Run(budget))

    def evaluate(self, position: Path, budget: Budget | None = None) -> Evaluation:
        try:
            rest = finish(self.board, position, Run(budget))
        except OutOfBudget:
            return Evaluation(alive=None)
        return Evaluation(alive=False) if rest is None else Evaluation(alive=True, distance=len(rest))

    def _auto(self, position: Path, run: Run) -> Solution[Square]:
        rest = finish(self.board, position, run)
        name = "two-factor" if EXACT_KERNELS.is_loaded else "rotation"
        if self.board.numbers:
            name = "propagation"
        if rest is None:
            why = explain_no_tour(self.board, position, run)
            return Solution("impossible", optimal=None, reason=why.sentence, squares=why.squares, algorithm=name)
        kind = "closed tour" if self.board.closed else "tour"
        reason = f"A {kind} of {plural(len(self.board), 'square')}."
        return Solution("solved", rest, len(rest), optimal=None, reason=reason, algorithm=name)

    def _hint(self, position: Path, moves: Path, plan: Path, run: Run) -> Hint[Square]:
        if self.board.numbers:
            return self.teacher.hint(position, moves, plan, run)
        rest = plan if plan else finish(self.board, position, run)
        if rest is None:
            return dead_end_hint(self.board, position, len(self.start), run)
        return move_hint(self.board, position, rest)

    def _count(self, position: Path, run: Run) -> Count:
        return count_tours(self.board, position, run)
