"""The base class of every puzzle. The game, the commands and the library use a puzzle only through it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar, get_args

from hintwise.solvers import notebook
from hintwise.solvers.answers import Count, Evaluation, Hint, Mark, Move, Solution, Style, plural
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.rules import IllegalMove, Rules, has_equal_prices, move_prices
from hintwise.solvers.search.comparison import Comparison, as_compared, pairings
from hintwise.solvers.search.own_code import Parts
from hintwise.solvers.search.problem import SLACK, Heuristic, Problem, SearchFunction
from hintwise.solvers.search.running import measured
from hintwise.solvers.search.searches import Searches
from hintwise.solvers.steps import Observer
from hintwise.solvers.teacher import Teacher

Position = TypeVar("Position")


class Puzzle(Rules[Position, Move]):
    """The rules of one level, and the questions that can be asked about it.

    Breadth-first search solves any puzzle that has its `Rules`. To do better, give it other `searches` or a `teacher`,
    or override the methods under "Solvers".
    """

    @property
    def searches(self) -> Searches[Position, Move]:
        """The algorithms and heuristics on offer."""
        return Searches(self)

    @property
    def teacher(self) -> Teacher[Position, Move] | None:
        """What gives the teaching hints, if people have a method for this puzzle."""
        return None

    def with_marks(self, marks: Iterable[Mark]) -> Puzzle[Position, Move]:
        """The same puzzle, for hints that take account of what the player has noted on its squares."""
        return self

    def problem(self, moves: Sequence[Move] = ()) -> Problem[Position, Move]:
        """The puzzle after `moves`, as a problem for a search of your own. Its states are positions."""
        return self.searches.own_problem(self.after(moves))

    def solve(
        self,
        moves: Sequence[Move] = (),
        *,
        algorithm: str | SearchFunction[Position, Move] | Parts = "auto",
        heuristic: Heuristic = None,
        budget: Budget | None = None,
        observer: Observer | None = None,
    ) -> Solution[Move]:
        """Find a way to finish after `moves`. Every algorithm but "auto" reports its steps to `observer`."""
        searches, position, run = self.searches, self.after(moves), Run(budget, observer)
        if isinstance(algorithm, Parts):
            return searches.run_parts(position, run, algorithm)
        if not isinstance(algorithm, str):
            return searches.run_own(position, run, algorithm, heuristic)
        chosen, heuristic = searches.choose(algorithm, heuristic)
        if chosen is not None:
            return searches.run_textbook(position, run, chosen, heuristic)
        found = measured(lambda: self._auto(position, run), run)
        return replace(found, algorithm=found.algorithm or "auto")

    def hint(
        self,
        moves: Sequence[Move] = (),
        *,
        budget: Budget | None = None,
        plan: Sequence[Move] = (),
        style: Style = "fewest",
    ) -> Hint[Move]:
        """What to do after `moves`. A `plan` that finishes from here is kept, unless a better one is found."""
        if style not in get_args(Style):
            raise ValueError(f"no style {style!r}: choose from {', '.join(get_args(Style))}")
        position = self.after(moves)
        if self.is_finished(position):
            return Hint("finished", "Solved", "There is nothing left to do.", optimal=True)
        # A hint offers its plan as the proof that the puzzle can be finished, so none is taken on trust.
        plan = tuple(plan) if self._finishes(position, plan) else ()
        teacher, run = self.teacher, Run(budget)
        try:
            if style == "teach" and teacher and (step := teacher.hint(position, tuple(moves), plan, run)):
                return step
            return self._hint(position, tuple(moves), plan, run)
        except OutOfBudget as stop:
            return Hint("unknown", "No answer yet", f"{stop} That proves nothing either way.")

    def count(self, moves: Sequence[Move] = (), *, budget: Budget | None = None) -> Count:
        """Count the solutions that go on from `moves`."""
        position, run = self.after(moves), Run(budget)
        try:
            count = self._count(position, run)
        except OutOfBudget as stop:
            count = Count(0, complete=False, reason=str(stop))
        return replace(count, seconds=run.seconds)

    def compare(
        self,
        moves: Sequence[Move] = (),
        *,
        algorithms: Sequence[str | SearchFunction[Position, Move]] = (),
        heuristics: Sequence[Heuristic] = (),
        budget: Budget | None = None,
    ) -> Iterator[Solution[Move]]:
        """Solve with each algorithm (by default all), once with each of `heuristics` that it takes."""
        pairs = pairings(self.searches, algorithms, heuristics)
        return Comparison(
            as_compared(self.solve(moves, algorithm=algorithm, heuristic=heuristic, budget=budget), algorithm)
            for algorithm, heuristic in pairs
        )

    def evaluate(self, position: Position, budget: Budget | None = None) -> Evaluation:
        """What can be proved about a position within the budget."""
        if self.is_finished(position):
            return Evaluation(alive=True, distance=0)
        run = Run(budget)
        solution = measured(lambda: self._auto(position, run), run)
        if solution.status == "impossible":
            return Evaluation(alive=False)
        if solution.status == "unknown":
            return Evaluation(alive=None)
        return Evaluation(alive=True, distance=None if solution.optimal is False else solution.cost)

    def _repr_html_(self) -> str:
        return notebook.board(type(self).__name__, notebook.labels(self.text(self.start)))

    # Solvers. Each may raise OutOfBudget.

    def _auto(self, position: Position, run: Run) -> Solution[Move]:
        """The best solver that is ready."""
        algorithm = self.searches.algorithms()[0]
        return self.searches.run_textbook(position, run, algorithm, next(iter(algorithm.heuristics), None))

    def _hint(self, position: Position, moves: tuple[Move, ...], plan: tuple[Move, ...], run: Run) -> Hint[Move]:
        """The hint for an unfinished position, which `moves` led to. The plan is empty, or finishes."""
        solution = self._auto(position, run)
        if solution.status == "impossible":
            return Hint("impossible", "This cannot be solved", solution.reason, squares=solution.squares)
        if solution.status == "solved":
            cost = sum(move_prices(self, position, solution.moves))
            if not plan or cost < sum(move_prices(self, position, plan)) - SLACK:
                plan = solution.moves
        if not plan:
            raise OutOfBudget(solution.reason)
        length = plural(len(plan), "move")
        if not solution.optimal:
            detail = f"{length} will do."
        elif has_equal_prices(self):
            detail = f"{length} left, the fewest possible."
        else:
            detail = f"{length} left, by the cheapest way."
        return Hint("move", self.describe(position, plan[0]), detail, plan[:1], plan, solution.optimal)

    def _count(self, position: Position, run: Run) -> Count:
        """Count solutions."""
        return Count(0, complete=False, reason="This puzzle does not count its solutions.")

    def _finishes(self, position: Position, plan: Sequence[Move]) -> bool:
        try:
            return bool(plan) and self.is_finished(self.after(plan, position))
        except IllegalMove:
            return False
