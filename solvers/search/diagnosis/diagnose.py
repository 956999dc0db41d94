"""Trying a search on every graph, naming its fault, and shrinking the graph that shows it."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, replace
from itertools import cycle, groupby, islice, zip_longest
from pathlib import Path
from typing import Any

from hintwise.solvers.answers import plural
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.search.diagnosis import faults
from hintwise.solvers.search.diagnosis.graphs import Graph, drawn, graphs
from hintwise.solvers.search.diagnosis.orders import ASTAR_BY_MOVES, KINDS, best_way, follow, variants
from hintwise.solvers.search.diagnosis.trial import Trial
from hintwise.solvers.search.own_code import LAST_ERROR, CodeFailed, OutOfTime, imports_undone
from hintwise.solvers.search.problem import SearchFunction
from hintwise.solvers.search.searches import Solvable

Search = SearchFunction[str, str]
Fault = tuple[str, faults.Symptom, str]  # its name, how to see it, and a sentence to add

# One trial is enough to name these, and only "expands-again" depends on what was expanded.
_NO_WAY: list[Fault] = [
    ("time-limit", faults.never_ends, ""),
    ("error", faults.raises, ""),
    ("reversed-path", faults.is_reversed, ""),
    ("illegal", faults.is_illegal, ""),
]
_PLAIN: list[Fault] = [("expands-again", faults.expands_again, ""), *_NO_WAY]
_IN_THE_ANSWER: list[Fault] = [*_NO_WAY, ("wrong-order", faults.is_not_best, "")]
# These are named only once the order is known to be right, since a wrong order can look like any of them.
_SUBTLE: list[Fault] = [
    ("goal-test-on-push", faults.stops_early, ""),
    ("closed-on-push", faults.keeps_first_way, ""),
    ("wrong-order", faults.is_out_of_order, ""),
    ("wrong-order", faults.is_not_best, "Change a state's parent when you find a better way to it, and only then."),
]
# For each kind: the orders that leave out something that it needs.
_LEFT_OUT = {
    "dijkstra": dict.fromkeys([KINDS["bfs"], KINDS["greedy"], ASTAR_BY_MOVES], "ignores-cost"),
    "astar": dict.fromkeys([KINDS["bfs"], KINDS["greedy"], ASTAR_BY_MOVES], "ignores-cost")
    | {KINDS["dijkstra"]: "ignores-estimate"},
    "greedy": dict.fromkeys([KINDS["bfs"], KINDS["dfs"], KINDS["dijkstra"]], "ignores-estimate"),
}
_FRONTIERS = {"bfs": "Use a queue: first in, first out.", "dfs": "Use a stack: last in, first out."}
SECONDS = 5.0  # the usual time limit; a right search needs a small part of it
_FRESH_STARTS = 12  # a search that breaks ties at random may get one right by luck


@dataclass(frozen=True)
class Diagnosis:
    """A search's fault, if one was found, with the smallest graph that shows it."""

    fault: str | None
    reason: str
    graph: Graph | None = None
    taken: Sequence[str] = ()  # the states that the search expanded there, and its goal
    right: Sequence[str] = ()  # the same for a right search, which breaks ties as this one did
    is_decided: bool = True  # false for a search that cannot run on a graph

    @property
    def verdict(self) -> str:
        """The outcome in a word or three."""
        return self.fault or ("no fault found" if self.is_decided else "not decided")

    @property
    def parting(self) -> int:
        """The first step, from 1, at which the two differ, or else their last."""
        pairs = enumerate(zip_longest(self.taken, self.right), 1)
        return next((step for step, (taken, right) in pairs if taken != right), len(self.right))


def diagnose(
    load: Callable[[], Search], kind: str, budget: Budget, puzzles: Sequence[Solvable[Any, Any]] = ()
) -> Diagnosis:
    """Test a search as one of KINDS. `load` gives it afresh, with nothing left of earlier calls. Raises CodeFailed.

    One that raises on the simplest graph, and yet solves one of the small `puzzles`, is written for that puzzle.
    """
    run, doubt = Run(budget), ""
    with _quiet():
        trials = _trials(load, _PLAIN, kind, run)
        found, failure = _fault_in(trials, kind), trials[0].failure
        if failure and not isinstance(failure, OutOfTime) and any(_solves(load, each) for each in puzzles):
            reason = "It solves a puzzle, but relies on that puzzle, so it cannot be judged on graphs of letters."
            return Diagnosis(None, f"{reason} There it stops at {failure}", is_decided=False)
        if found and found not in _NO_WAY and _looks_ahead(load):
            trials = _trials(load, _NO_WAY, kind, run)
            found = _first_shown(_IN_THE_ANSWER, trials, kind)
            doubt = " That is its answers alone: it asks for successors ahead of their turn, which hides its order."
    if found is None:
        tried = plural(len(trials), "small graph")
        return Diagnosis(None, f"As {kind}, it is right on all {tried} that were tried.{doubt}")
    name, symptom, advice = found
    failed = [trial for trial in trials if symptom(trial, kind)]
    trial = min(failed, key=lambda each: len(each.graph.edges))
    if isinstance(trial.failure, OutOfTime):
        return _told(name, symptom(trial, kind), trial, kind)
    with _quiet():
        fresh = (_afresh(load, each.graph) for each in islice(cycle([trial, *failed]), _FRESH_STARTS))
        if len(trials) > 1 and not any(_fault_in([each], kind) for each in fresh):
            reason = (
                f"Your search is right here if this is its first call, but not after others. {symptom(trial, kind)} "
                "Something outlives a call: a global, or a default argument such as seen=set()."
            )
            return _told("keeps-state", reason, trial, kind)
        trial = _shrunk(load, trial, symptom, kind)
    _afresh(load, trial.graph)  # this once, it may print, and stop at a breakpoint
    return _told(name, f"{symptom(trial, kind)} {advice}", trial, kind)


def _trials(load: Callable[[], Search], last: list[Fault], kind: str, run: Run) -> list[Trial]:
    """A trial on each graph, up to one with a `last` fault. A slow search gets fewer, as slowness is no fault."""
    trials = []
    with imports_undone():
        search = load()
        for graph in graphs():
            trials.append(Trial(search, graph))
            if run.seconds > run.seconds_left / 2 or _first_shown(last, trials[-1:], kind):
                break
    return trials


def _solves(load: Callable[[], Search], puzzle: Solvable[Any, Any]) -> bool:
    with imports_undone():
        return puzzle.solve(algorithm=load(), budget=Budget(nodes=1000)).status == "solved"


def _looks_ahead(load: Callable[[], Search]) -> bool:
    """Whether a search asks for the successors of states that it is not expanding, as a tie-break may.

    It then comes back to one of two dead ends without starting again, or asks about two goals and goes past neither.
    """
    dead_ends = "".join(state for state, _ in groupby(_afresh(load, drawn("SA1 SB1")).problem.calls))
    two_goals = _afresh(load, replace(drawn("SA1 SB1 AC1 BC1"), goals=("A", "B"))).problem.calls
    return "ABA" in dead_ends or "BAB" in dead_ends or set(two_goals) == {"S", "A", "B"}


def _fault_in(trials: list[Trial], kind: str) -> Fault | None:
    return _first_shown([*_PLAIN, *_other_order(trials, kind), *_SUBTLE], trials, kind)


def _first_shown(suspects: list[Fault], trials: list[Trial], kind: str) -> Fault | None:
    return next((fault for fault in suspects if any(fault[1](trial, kind) for trial in trials)), None)


def _other_order(trials: list[Trial], kind: str) -> list[Fault]:
    """The fault of a search that does not follow its kind's priority. It is named for the order that it does follow."""
    for order in [KINDS[kind], *KINDS.values(), ASTAR_BY_MOVES]:
        if any(not any(faults.parting(trial, variant) for trial in trials) for variant in variants(order)):
            name = _LEFT_OUT.get(kind, {}).get(order, "wrong-order")
            advice = f"On every graph, you took the state with {order.takes}. {_FRONTIERS.get(kind, '')}"
            return [] if order is KINDS[kind] else [(name, faults.is_out_of_order, advice)]
    return [("wrong-order", faults.is_out_of_order, "")]


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide what the code prints in a block, and pass its breakpoints."""
    hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
    try:
        with Path(os.devnull).open("w", encoding="utf-8") as null, redirect_stdout(null), redirect_stderr(null):
            yield
    finally:
        sys.breakpointhook = hook


def _afresh(load: Callable[[], Search], graph: Graph) -> Trial:
    LAST_ERROR.clear()
    with imports_undone():
        return Trial(load(), graph)


def _shrunk(load: Callable[[], Search], trial: Trial, symptom: faults.Symptom, kind: str) -> Trial:
    """Take edges away, for as long as the same fault shows and a way to the goal is left."""
    for edge in trial.graph.edges * 2:  # one that was needed at first may not be once others have gone
        graph = trial.graph.without(edge)
        if 0 < len(graph.edges) < len(trial.graph.edges) and (best_way(graph) or not best_way(trial.graph)):
            with suppress(CodeFailed):  # the time may run out while the file loads
                smaller = _afresh(load, graph)
                if not isinstance(smaller.failure, OutOfTime) and symptom(smaller, kind):
                    trial = smaller
    return trial


def _told(fault: str, reason: str | None, trial: Trial, kind: str) -> Diagnosis:
    right = [way.state for way in follow(trial.graph, KINDS[kind], trial.taken)]
    taken = trial.taken[: 2 * len(trial.graph.estimates)]  # an endless search has made its point by then
    return Diagnosis(fault, str(reason).strip(), trial.graph, taken, right)
