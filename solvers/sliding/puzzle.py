"""The sliding-tile puzzle, as the game and the library see it."""

from collections import Counter
from functools import cached_property

from hintwise.solvers.answers import Count, Evaluation, Hint, Solution, plural
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.sliding import hints
from hintwise.solvers.sliding.rules import Moves, SlidingRules, Tiles
from hintwise.solvers.sliding.searches import SlidingSearches
from hintwise.solvers.sliding.teaching.teacher import SlidingTeacher
from hintwise.solvers.sliding.tuned.solver import MAX_PROVED, Solver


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
            moves, _prover = self._solver.try_to_prove(position, Run(budget), may_give_up=True)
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
        """Count the shortest solutions. There are endlessly many longer ones, since any move can be taken back."""
        if proof := hints.parity_proof(self, position):
            return Count(0, complete=True, reason=proof.reason)
        shape, prover = self.shape, self._solver.best_prover(run)
        shortest = () if position == shape.goal else prover.shortest(position, MAX_PROVED, run)
        if shortest is None:
            raise OutOfBudget("This position is too far from the goal for any solution to be proved shortest.")
        # Search towards the goal a layer at a time, counting the shortest paths into each position.
        ways = Counter({position: 1})
        for moves_left in reversed(range(len(shortest))):
            reached: Counter[Tiles] = Counter()
            for tiles, number in ways.items():
                for tile in shape.movable(tiles):
                    reached[shape.slide(tiles, tile)] += number
            ways = Counter()
            for tiles, number in reached.items():
                if tiles == shape.goal or (moves_left > 0 and prover.within(tiles, moves_left, run)):
                    ways[tiles] = number
        reason = f"Only the shortest solutions are counted: each has {plural(len(shortest), 'move')}."
        return Count(ways[shape.goal], complete=True, reason=reason)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self.shape)
