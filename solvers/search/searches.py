"""The searches that a puzzle offers: what they are, how one is chosen by name, and how it is run."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, Generic, Protocol, TypeVar

from hintwise.solvers.answers import Evaluation, Move, Solution
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.preparation import Prerequisite
from hintwise.solvers.rules import Rules, State, has_equal_prices
from hintwise.solvers.search.catalog import BFS, DIJKSTRA, Algorithm, usual_name
from hintwise.solvers.search.own_code import GAVE_UP, Parts, checked_heuristic, failures_located, given_problem
from hintwise.solvers.search.problem import Heuristic, Problem, RulesProblem, SearchFunction
from hintwise.solvers.search.running import collector_paused, measured, replayed
from hintwise.solvers.search.watching import WatchedProblem

Own = TypeVar("Own")  # the user's own heuristic: a function, or where to find one


class Searches(Generic[State, Move]):
    """Uninformed search, which suits any rules. A puzzle with more to offer overrides the first group of methods."""

    heuristics: ClassVar[Mapping[str, str]] = {}  # each name, with a sentence on what it measures
    has_parts = False  # whether `with_parts` is written

    def __init__(self, rules: Rules[State, Move]) -> None:
        self.rules = rules

    # What a puzzle offers

    def algorithms(self) -> Sequence[Algorithm]:
        """The textbook algorithms, the most instructive first."""
        return (BFS,) if has_equal_prices(self.rules) else (DIJKSTRA, BFS)

    def prerequisites(self, *, large: bool = False) -> Sequence[Prerequisite]:
        """What the tuned solver behind "auto" needs, in the order to build it. `large` adds opt-in tables."""
        return ()

    def problem(self, position: State) -> Problem[State, Move]:
        """A position as a problem whose states are positions. Override it to add an estimate."""
        problem = RulesProblem(self.rules, position)
        problem.equal_prices = has_equal_prices(self.rules)
        return problem

    def attributes(self) -> dict[str, object]:
        """What the user's code can read on its problem: some of those that `Problem` lists."""
        return {}

    def with_parts(self, parts: Parts) -> Algorithm:
        """A backtracking search with the user's parts in it. Raises ValueError."""
        raise ValueError("only a crossword's searches have parts to replace")

    def inference_fault(self, position: State, finished: State, parts: Parts, run: Run) -> str | None:
        """How the user's inference rules out a finished position, if it does. Raises OutOfBudget."""
        return None

    def named_estimate(self, name: str, run: Run) -> Callable[[State], float]:
        """One of A*'s heuristics as a function of a position. Raises OutOfBudget."""
        return self.problem(self.rules.start).estimate

    def search(self, position: State, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[Move]:
        """Give one of `algorithms()` the problem that it needs. Raises OutOfBudget."""
        return algorithm.search(self.problem(position), run)

    def mark(self, state: State, move: Move | None) -> Hashable:
        """What the Lab's record keeps of a node, for the board to draw. `move` is None at a root."""
        return move

    def numbered_marks(self) -> int:
        """If every mark is a number below some count, that count: a record then needs no table of them."""
        return 0

    # Choosing by name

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
        offered = self.estimate_names()
        if usual_name(name) not in offered:
            advice = f"choose from {', '.join(offered)}" if offered else "this puzzle has no built-in ones"
            raise ValueError(f"no heuristic {name!r} that estimates the cost: {advice}")
        return usual_name(name)

    def estimate_names(self) -> Sequence[str]:
        """The heuristics that estimate a cost, and are no mere tie-breaks: those that A* takes."""
        return next((algorithm.heuristics for algorithm in self.algorithms() if algorithm.name == "astar"), ())

    def own_problem(self, position: State) -> Problem[State, Move]:
        """The problem as the user's code gets it, with the puzzle's attributes."""
        problem = self.problem(position)
        vars(problem).update(self.attributes())
        return problem

    def estimator(self, position: State, heuristic: str | Callable[..., float], run: Run) -> Callable[[State], float]:
        """A heuristic as a function of a position. Raises ValueError for an unknown name, and OutOfBudget."""
        if callable(heuristic):
            return given_problem(checked_heuristic(heuristic), lambda: self.own_problem(position))
        return self.named_estimate(self.choose_estimate(heuristic), run)

    # Running

    def run_textbook(self, position: State, run: Run, algorithm: Algorithm, heuristic: Heuristic) -> Solution[Move]:
        """Run one of `algorithms()` until it answers or the budget ends."""
        estimate = given_problem(heuristic, lambda: self.own_problem(position)) if callable(heuristic) else heuristic
        with collector_paused():
            found = measured(lambda: self.search(position, run, algorithm, estimate), run)
        return replace(found, algorithm=algorithm.name, heuristic=_name_of(heuristic))

    def run_parts(self, position: State, run: Run, parts: Parts) -> Solution[Move]:
        """Run a backtracking search with the user's parts. They may pass over a solution, so it proves nothing."""
        algorithm = self.with_parts(parts)
        run.check_every = 1
        found = measured(lambda: self.search(position, run, algorithm, None), run)
        if found.status == "impossible":
            found = replace(found, status="unknown", reason=GAVE_UP, squares=())
        return replace(found, algorithm=algorithm.name)

    def run_own(
        self, position: State, run: Run, search: SearchFunction[State, Move], heuristic: Heuristic
    ) -> Solution[Move]:
        """Run the user's search. It proves nothing, so its moves are replayed and never called cheapest."""
        if isinstance(heuristic, str):
            heuristic = self.choose_estimate(heuristic)

        def solve() -> Solution[Move]:
            problem = self.problem(position)
            run.cap(problem.max_nodes)
            estimate = problem.estimate if heuristic is None else self.estimator(position, heuristic, run)
            watched = WatchedProblem(problem, run, estimate)
            vars(watched).update(self.attributes())
            with failures_located():
                answer = search(watched)
                if isinstance(answer, Iterator):
                    answer = list(answer)  # a generator's code runs only now
            if answer is None:
                return Solution("unknown", reason=GAVE_UP)
            with run.off_the_clock():
                return replayed(self.rules, position, answer)

        return replace(measured(solve, run), algorithm=_name_of(search), heuristic=_name_of(heuristic))


class Solvable(Protocol[State, Move]):
    """The part of a `Puzzle` that recording and checking a search use."""

    @property
    def searches(self) -> Searches[State, Move]: ...

    @property
    def solve(self) -> Callable[..., Solution[Move]]: ...

    def problem(self, moves: Sequence[Move] = ()) -> Problem[State, Move]: ...

    def evaluate(self, position: State, budget: Budget | None = None) -> Evaluation: ...


def _name_of(function: object) -> str:
    """The name to show for an algorithm or a heuristic. It is empty for None."""
    if function is None:
        return ""
    return getattr(function, "__name__", str(function))
