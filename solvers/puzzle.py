"""The base class of every puzzle. The game, the commands and the library use a puzzle only through it.

position    everything that decides what may be played next; an immutable value
move        what a player does to a position; a number, or a tuple of numbers and strings
plan        moves that finish the puzzle from a position
"""

from __future__ import annotations

import gc
import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar, Generic, TypeVar, get_args

from hintwise.solvers.answers import Count, Evaluation, Hint, MethodVerdict, Move, Solution, Style, plural, say_solved
from hintwise.solvers.budget import Budget, OutOfBudget, Run
from hintwise.solvers.comparison import Comparison
from hintwise.solvers.preparation import Prerequisite
from hintwise.solvers.search.catalog import BFS, DIJKSTRA, Algorithm, usual_name
from hintwise.solvers.search.own_code import GAVE_UP, WRONG_ANSWER, checked_heuristic, failures_located, plain_move
from hintwise.solvers.search.problem import SLACK, Problem, RulesProblem, SearchFunction
from hintwise.solvers.search.watching import WatchedProblem
from hintwise.solvers.steps import Observer

Position = TypeVar("Position")
Own = TypeVar("Own")  # the user's own algorithm or heuristic: a function, or where to find one
OwnSearch = TypeVar("OwnSearch")  # the same, for an algorithm that stands beside a heuristic
Heuristic = str | Callable[..., float] | None  # a built-in one's name, or a function of a position


class IllegalMove(ValueError):
    """A move that the rules forbid. The message is written to follow the move: "is not beside the blank"."""


class Puzzle(ABC, Generic[Position, Move]):
    """The rules of one level, and its solvers.

    A new puzzle sets `start` and writes the five abstract methods. Breadth-first search then
    solves it, and each method under "Solvers" can be overridden to do better.
    """

    start: Position
    heuristics: ClassVar[Mapping[str, str]] = {}  # each name, with a sentence on what it measures

    # Rules

    @abstractmethod
    def legal_moves(self, position: Position) -> Iterable[Move]:
        """The moves that may be played, in a fixed order."""

    @abstractmethod
    def play(self, position: Position, move: Move) -> Position:
        """The position after `move`. Raises IllegalMove."""

    @abstractmethod
    def is_finished(self, position: Position) -> bool:
        """Whether the puzzle is solved."""

    @abstractmethod
    def describe(self, position: Position, move: Move) -> str:
        """A few words for a move in a list of steps: "10 down"."""

    @abstractmethod
    def text(self, position: Position) -> str:
        """The board in plain text."""

    def cells(self, position: Position) -> Sequence[Sequence[str]]:
        """The board as rows of labels, for a notebook: the words of `text`, or with no spaces its characters."""
        text = self.text(position)
        return [line.split() if " " in text else line for line in text.splitlines()]

    def price(self, position: Position, move: Move) -> float:
        """What a move adds to the cost of a solution. It is never negative."""
        return 1

    def after(self, moves: Sequence[Move], position: Position | None = None) -> Position:
        """The position after `moves`, played from `position` or the start. Raises IllegalMove."""
        position = self.start if position is None else position
        for number, move in enumerate(moves, 1):
            try:
                position = self.play(position, move)
            except IllegalMove as error:
                raise numbered(error, number, move) from None
        return position

    def prices(self, position: Position, moves: Sequence[Move]) -> Iterator[float]:
        """`price` for each move of a sequence."""
        for move in moves:
            yield self.price(position, move)
            position = self.play(position, move)

    def describe_all(self, position: Position, moves: Sequence[Move]) -> Iterable[str]:
        """`describe` for each move of a sequence."""
        for move in moves:
            yield self.describe(position, move)
            position = self.play(position, move)

    # Questions

    def problem(self, moves: Sequence[Move] = ()) -> Problem[Position, Move]:
        """The puzzle after `moves`, as a problem for a search of your own. Its states are positions."""
        return self._problem(self.after(moves))

    def solve(
        self,
        moves: Sequence[Move] = (),
        *,
        algorithm: str | SearchFunction[Position, Move] = "auto",
        heuristic: Heuristic = None,
        budget: Budget | None = None,
        observer: Observer | None = None,
    ) -> Solution[Move]:
        """Find a way to finish after `moves`. Every algorithm but "auto" reports its steps to `observer`."""
        if isinstance(algorithm, str):
            chosen, heuristic = self.choose(algorithm, heuristic)
            return self._solve(self.after(moves), Run(budget, observer), chosen, heuristic)
        if isinstance(heuristic, str):
            heuristic = self.choose_estimate(heuristic)
        position, run = self.after(moves), Run(budget, observer)
        found = _measured(lambda: self._search_with(algorithm, heuristic, position, run), run)
        return replace(found, algorithm=_name_of(algorithm), heuristic=_name_of(heuristic))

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
        advise = self._teach if style == "teach" else self._hint
        try:
            return advise(position, tuple(moves), plan, Run(budget))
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
        pairs = self.pairings(algorithms, heuristics)
        return Comparison(
            as_compared(self.solve(moves, algorithm=algorithm, heuristic=heuristic, budget=budget), algorithm)
            for algorithm, heuristic in pairs
        )

    def evaluate(self, position: Position, budget: Budget | None = None) -> Evaluation:
        """What can be proved about a position within the budget."""
        if self.is_finished(position):
            return Evaluation(alive=True, distance=0)
        solution = self._solve(position, Run(budget))
        if solution.status == "impossible":
            return Evaluation(alive=False)
        if solution.status == "unknown":
            return Evaluation(alive=None)
        return Evaluation(alive=True, distance=None if solution.optimal is False else solution.cost)

    def judge_by_method(self, position: Position, move: Move) -> MethodVerdict | None:
        """Whether a legal move serves the aim that a teaching hint would name. None if no method applies."""
        return None

    def reaches_aim(self, start: Position, hint: Hint[Move], position: Position) -> bool:
        """Whether `position` meets the aim of the teaching hint for `start`. Override it to accept other ways there."""
        return position == self.after(hint.step, start)

    def completes_technique(self, start: Position, hint: Hint[Move], position: Position) -> bool:
        """Whether a lesson that began with this hint is done. Override it for a technique that takes several hints."""
        return self.reaches_aim(start, hint, position)

    def method_cost(self) -> float | None:
        """What following the teaching hints from the start costs, where stars should allow for that."""
        return None

    def choose(self, name: str, heuristic: str | Own | None = None) -> tuple[Algorithm | None, str | Own | None]:
        """Look up an algorithm (None for "auto") and check its heuristic, or give its default. Raises ValueError."""
        known = {algorithm.name: algorithm for algorithm in self.algorithms()}
        if usual_name(name) not in ("auto", *known):
            raise ValueError(f"no algorithm {name!r} for this puzzle: choose from auto, {', '.join(known)}")
        algorithm = known.get(usual_name(name))
        offered = algorithm.heuristics if algorithm else ()
        if heuristic is None:
            return algorithm, next(iter(offered), None)
        if not offered:
            takers = ", ".join(other.name for other in known.values() if other.heuristics)
            advice = f": these do: {takers}" if takers else ""
            raise ValueError(f"{name} takes no heuristic{advice}")
        if not isinstance(heuristic, str):
            return algorithm, heuristic
        if usual_name(heuristic) not in offered:
            raise ValueError(f"no heuristic {heuristic!r} for {name}: choose from {', '.join(offered)}")
        return algorithm, usual_name(heuristic)

    def choose_estimate(self, name: str) -> str:
        """Look up a built-in heuristic, to check it or to lend it to someone else's search. Raises ValueError."""
        offered = self._estimate_names()
        if usual_name(name) not in offered:
            advice = f"choose from {', '.join(offered)}" if offered else "this puzzle has no built-in ones"
            raise ValueError(f"no heuristic {name!r} that estimates the cost: {advice}")
        return usual_name(name)

    def pairings(
        self, algorithms: Sequence[str | OwnSearch], heuristics: Sequence[str | Own | None]
    ) -> list[tuple[str | OwnSearch, str | Own | None]]:
        """The searches of a comparison: each algorithm with each heuristic that it takes. Raises ValueError."""
        algorithms = algorithms or [*(algorithm.name for algorithm in self.algorithms()), "auto"]
        pairs = [(each, heuristic) for each in algorithms for heuristic in self._heuristics_taken(each, heuristics)]
        taken = [heuristic for _, heuristic in pairs]
        for heuristic in heuristics:
            if heuristic is not None and heuristic not in taken and not callable(heuristic):
                raise ValueError(f"none of these algorithms takes the heuristic {str(heuristic)!r}")
        return pairs

    def estimator(self, heuristic: str | Callable[..., float], run: Run) -> Callable[[Position], float]:
        """A heuristic as a function of a position. Raises ValueError for an unknown name, and OutOfBudget."""
        if callable(heuristic):
            return checked_heuristic(heuristic)
        return self._named_estimate(self.choose_estimate(heuristic), run)

    # Solvers. Each may raise OutOfBudget.

    def algorithms(self) -> Sequence[Algorithm]:
        """The textbook algorithms on offer, the most instructive first."""
        return (BFS,) if self.has_equal_prices else (DIJKSTRA, BFS)

    def prerequisites(self, *, large: bool = False) -> Sequence[Prerequisite]:
        """What the tuned solver needs, in the order to build it. `large` adds opt-in tables."""
        return ()

    def mark(self, state: Position, move: Move | None) -> Hashable:
        """What the Lab's record keeps of a node, for the board to draw. `move` is None at a root."""
        return move

    def numbered_marks(self) -> int:
        """If every mark is a number below some count, that count: a record then needs no table of them."""
        return 0

    def _problem(self, position: Position) -> Problem[Position, Move]:
        """What `problem` gives. Override it to add an estimate."""
        problem = RulesProblem(self, position)
        problem.equal_prices = self.has_equal_prices
        return problem

    def _named_estimate(self, name: str, run: Run) -> Callable[[Position], float]:
        """One of A*'s heuristics as a function of a position. Override it if there is more than `_problem`'s."""
        return self._problem(self.start).estimate

    def _search(self, position: Position, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[Move]:
        """Run one of `algorithms()`."""
        return algorithm.search(self._problem(position), run)

    def _auto(self, position: Position, run: Run) -> Solution[Move]:
        """The best solver that is ready."""
        algorithm, heuristic = self.choose(self.algorithms()[0].name)
        return self._solve(position, run, algorithm, heuristic)

    def _hint(self, position: Position, moves: tuple[Move, ...], plan: tuple[Move, ...], run: Run) -> Hint[Move]:
        """The hint for an unfinished position, which `moves` led to. The plan is empty, or finishes."""
        solution = self._auto(position, run)
        if solution.status == "impossible":
            return Hint("impossible", "This cannot be solved", solution.reason, squares=solution.squares)
        if solution.status == "solved":
            is_cheaper = self._cost(position, solution.moves) < self._cost(position, plan) - SLACK
            if is_cheaper or not plan:
                plan = solution.moves
        if not plan:
            raise OutOfBudget(solution.reason)
        length = plural(len(plan), "move")
        if not solution.optimal:
            detail = f"{length} will do."
        elif self.has_equal_prices:
            detail = f"{length} left, the fewest possible."
        else:
            detail = f"{length} left, by the cheapest way."
        return Hint("move", self.describe(position, plan[0]), detail, plan[:1], plan, solution.optimal)

    def _teach(self, position: Position, moves: tuple[Move, ...], plan: tuple[Move, ...], run: Run) -> Hint[Move]:
        """The teaching hint: one step of a method, with its aim as a nudge. Without a method, the usual hint."""
        return self._hint(position, moves, plan, run)

    def _count(self, position: Position, run: Run) -> Count:
        """Count solutions."""
        return Count(0, complete=False, reason="This puzzle does not count its solutions.")

    # Helpers

    @property
    def has_equal_prices(self) -> bool:
        """Whether all moves are known to cost the same, which is so only while `price` is not overridden."""
        return getattr(self.price, "__func__", None) is Puzzle.price

    def _cost(self, position: Position, moves: Sequence[Move]) -> float:
        return sum(self.prices(position, moves))

    def _estimate_names(self) -> Sequence[str]:
        """The heuristics that estimate a cost, and are no mere tie-breaks: those that A* takes."""
        return next((algorithm.heuristics for algorithm in self.algorithms() if algorithm.name == "astar"), ())

    def _heuristics_taken(self, algorithm: object, heuristics: Sequence[str | Own | None]) -> list[str | Own | None]:
        """Those of `heuristics` that an algorithm takes. If there are none, just None, which means its default."""
        names = self._estimate_names()
        if isinstance(algorithm, str):
            chosen, _ = self.choose(algorithm)
            if chosen is None or not chosen.heuristics:
                return [None]
            names = chosen.heuristics
        taken = [each for each in heuristics if not isinstance(each, str) or usual_name(each) in names]
        return taken if taken else [None]

    def _finishes(self, position: Position, plan: Sequence[Move]) -> bool:
        try:
            return bool(plan) and self.is_finished(self.after(plan, position))
        except IllegalMove:
            return False

    def _solve(
        self, position: Position, run: Run, algorithm: Algorithm | None = None, heuristic: Heuristic = None
    ) -> Solution[Move]:
        """Run a textbook algorithm, or with none the best solver, until it answers or the budget ends."""
        if algorithm is None:
            found = _measured(lambda: self._auto(position, run), run)
            return replace(found, algorithm=found.algorithm or "auto")
        with _collector_paused():
            found = _measured(lambda: self._search(position, run, algorithm, heuristic), run)
        return replace(found, algorithm=algorithm.name, heuristic=_name_of(heuristic))

    def _search_with(
        self, search: SearchFunction[Position, Move], heuristic: Heuristic, position: Position, run: Run
    ) -> Solution[Move]:
        """Run someone else's search. It proves nothing, so its moves are replayed and never called cheapest."""
        problem = self._problem(position)
        run.cap(problem.max_nodes)
        estimate = problem.estimate if heuristic is None else self.estimator(heuristic, run)
        with failures_located():
            answer = search(WatchedProblem(problem, run, estimate))
            if isinstance(answer, Iterator):
                answer = list(answer)  # a generator's code runs only now
        if answer is None:
            return Solution("unknown", reason=GAVE_UP)
        with run.off_the_clock():
            return self._replay(answer, position)

    def _replay(self, answer: Iterable[Move], position: Position) -> Solution[Move]:
        """The solution that someone else's answer amounts to under the rules. The answer may be anything at all."""
        try:
            moves = tuple(map(plain_move, answer))
            end = self.after(moves, position)
        except IllegalMove as error:
            return Solution("unknown", reason=f"{WRONG_ANSWER} breaks the rules: {error}.")
        except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
            return Solution("unknown", reason=f"{WRONG_ANSWER}, {reprlib.repr(answer)}, is not a list of moves.")
        if not self.is_finished(end):
            return Solution("unknown", reason=f"{WRONG_ANSWER} falls short: its moves do not finish the puzzle.")
        cost = self._cost(position, moves)
        return Solution("solved", moves, cost, reason=f"{say_solved(len(moves), cost)}.")


def as_compared(solution: Solution[Move], algorithm: object) -> Solution[Move]:
    """In a comparison "auto" keeps that name, or it could be mistaken for the algorithm that it is a tuned form of."""
    return replace(solution, algorithm=usual_name(algorithm)) if isinstance(algorithm, str) else solution


def numbered(error: IllegalMove, number: int, move: object) -> IllegalMove:
    """The same error, saying which move of a list caused it."""
    written = list(move) if isinstance(move, tuple) else move
    return IllegalMove(f"move {number}, {written}, {error}")


def _measured(solve: Callable[[], Solution[Move]], run: Run) -> Solution[Move]:
    """A solver's answer, or "unknown" if the budget ends first, with the nodes and time that it used."""
    try:
        found = solve()
    except OutOfBudget as stop:
        found = Solution("unknown", reason=str(stop))
    bound = run.lower_bound if found.lower_bound is None else found.lower_bound
    return replace(
        found,
        lower_bound=found.cost if found.optimal else bound,
        reason=found.reason or _verdict(found),
        nodes=run.nodes,
        generated=run.generated,
        largest_frontier=run.largest_frontier or None,
        seconds=run.seconds,
    )


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause Python's search for reference cycles. Nodes form none, and scanning them takes a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _verdict(solution: Solution[Move]) -> str:
    solved = say_solved(len(solution.moves), solution.cost)
    if solution.optimal is None:
        return f"{solved}."
    if solution.optimal:
        return f"{solved}, and no way is better."
    return f"{solved}; a better way may exist."


def _name_of(function: object) -> str:
    """The name to show for an algorithm or a heuristic. It is empty for None."""
    if function is None:
        return ""
    return getattr(function, "__name__", str(function))
