"""Running any solver: measuring what it used, and replaying the answer of one that is not trusted."""

import gc
import reprlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from hintwise.solvers.answers import Move, Solution, say_solved
from hintwise.solvers.budget import OutOfBudget, Run
from hintwise.solvers.rules import IllegalMove, Rules, State, move_prices
from hintwise.solvers.search.own_code import BACKWARDS, WRONG_ANSWER, plain_move


def measured(solve: Callable[[], Solution[Move]], run: Run) -> Solution[Move]:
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
def collector_paused() -> Iterator[None]:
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


def replayed(rules: Rules[State, Move], position: State, answer: Iterable[Move]) -> Solution[Move]:
    """The solution that someone else's answer amounts to under the rules. The answer may be anything at all."""
    try:
        moves = tuple(map(plain_move, answer))
        end = rules.after(moves, position)
    except IllegalMove as error:
        with suppress(ValueError, TypeError):
            if rules.is_finished(rules.after(moves[::-1], position)):
                return Solution("unknown", reason=BACKWARDS)
        return Solution("unknown", reason=f"{WRONG_ANSWER} breaks the rules: {error}.")
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError):
        return Solution("unknown", reason=f"{WRONG_ANSWER}, {reprlib.repr(answer)}, is not a list of moves.")
    if not rules.is_finished(end):
        return Solution("unknown", reason=f"{WRONG_ANSWER} falls short: its moves do not finish the puzzle.")
    cost = sum(move_prices(rules, position, moves))
    return Solution("solved", moves, cost, reason=f"{say_solved(len(moves), cost)}.")
