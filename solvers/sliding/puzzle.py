"""The sliding-tile puzzle, as the game and the library see it."""

from __future__ import annotations

from functools import cached_property

from hintwise.solvers.answers import Count, Evaluation, Hint, Solution
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.sliding import hints
from hintwise.solvers.sliding.counting import count_shortest
from hintwise.solvers.sliding.rules import Moves, SlidingRules, Tiles
from hintwise.solvers.sliding.searches import SlidingSearches
from hintwise.solvers.sliding.teaching.teacher import SlidingTeacher
from hintwise.solvers.sliding.tuned.solver import Solver


class Sliding(SlidingRules):
    """Rows of tiles with 0 for the blank, to be slid into `goal`: by default in order, with the blank last.

    A position is a flat tuple of the tiles, row by row. A move is the tile that slides into the blank.
    """

    @property
    def searches(self) -> SlidingSearches:
        return SlidingSearches(self)

    @property
    def teacher(self) -> SlidingTeacher:
        return SlidingTeacher(self)

    def evaluate(self, position: Tiles, budget: Budget | None = None) -> Evaluation:
        if self.is_finished(position):
            return Evaluation(alive=True, distance=0)
        if not self.shape.is_solvable(position):
            return Evaluation(alive=False)
        moves = self._solver.proved.get(position)
        if moves is None:
            moves, _prover = self._solver.try_to_prove(position, Run(budget))
        return Evaluation(alive=True, distance=len(moves) if moves else None)

    def _auto(self, position: Tiles, run: Run) -> Solution[int]:
        if proof := hints.parity_proof(self, position):
            return proof
        return self._solver.solve(position, run)

    def _hint(self, position: Tiles, moves: Moves, plan: Moves, run: Run) -> Hint[int]:
        if not self.shape.is_solvable(position):
            return hints.impossible_hint(self.shape, position, is_goal_assumed=self.is_goal_assumed)
        return hints.advise(self.shape, self._solver, position, plan, run)

    def _count(self, position: Tiles, run: Run) -> Count:
        if proof := hints.parity_proof(self, position):
            return Count(0, complete=True, reason=proof.reason)
        return count_shortest(self.shape, self._solver.best_prover(run), position, run)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self.shape)
