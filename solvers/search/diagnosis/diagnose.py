"""Trying a search on every graph, naming its fault, and shrinking the graph that shows it."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from itertools import cycle, islice, zip_longest
from pathlib import Path

from hintwise.solvers.answers import plural
from hintwise.solvers.budget import Budget, Run
from hintwise.solvers.search.diagnosis import faults
from hintwise.solvers.search.diagnosis.graphs import Graph, graphs
from hintwise.solvers.search.diagnosis.orders import ASTAR_BY_MOVES, KINDS, best_way, follow, variants
from hintwise.solvers.search.diagnosis.trial import Trial
from hintwise.solvers.search.own_code import LAST_ERROR, CodeFailed, OutOfTime, imports_undone
from hintwise.solvers.search.problem import SearchFunction

Search = SearchFunction[str, str]
Fault = tuple[str, faults.Symptom, str]  # its name, how to see it, and a sentence to add

# One trial is enough to name these.
_PLAIN: list[Fault] = [
    ("expands-again", faults.expands_again, ""),
    ("time-limit", faults.never_ends, ""),
    ("error", faults.raises, ""),
    ("reversed-path", faults.is_reversed, ""),
    ("illegal", faults.is_illegal, ""),
]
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

    @property
    def parting(self) -> int:
        """The first step, from 1, at which the two differ, or else their last."""
        pairs = enumerate(zip_longest(self.taken, self.right), 1)
        return next((step for step, (taken, right) in pairs if taken != right), len(self.right))


def diagnose(load: Callable[[], Search], kind: str, budget: Budget) -> Diagnosis:
    """Test a search as one of KINDS. `load` gives it afresh, with nothing left of earlier calls. Raises CodeFailed."""
    with imports_undone(), _quiet():
        trials = _trials(load(), kind, Run(budget))
    found = _fault_in(trials, kind)
    if found is None:
        return Diagnosis(None, f"As {kind}, it is right on all {plural(len(trials), 'small graph')} that were tried.")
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


def _trials(search: Search, kind: str, run: Run) -> list[Trial]:
    """A trial on each graph, up to the first plain fault. A slow search gets fewer, as slowness is no fault."""
    trials = []
    for graph in graphs():
        trials.append(Trial(search, graph))
        if run.seconds > run.seconds_left / 2 or any(symptom(trials[-1], kind) for _, symptom, _ in _PLAIN):
            break
    return trials


def _fault_in(trials: list[Trial], kind: str) -> Fault | None:
    for fault in [*_PLAIN, *_other_order(trials, kind), *_SUBTLE]:
        if any(fault[1](trial, kind) for trial in trials):
            return fault
    return None


def _other_order(trials: list[Trial], kind: str) -> list[Fault]:
    """The fault of a search that does not follow its kind's priority. It is named for the order that it does follow."""
    for order in [KINDS[kind], *KINDS.values(), ASTAR_BY_MOVES]:
        if any(not any(faults.parting(trial, variant) for trial in trials) for variant in variants(order)):
            name = _LEFT_OUT.get(kind, {}).get(order, "wrong-order")
            advice = f"On every graph, you took the state with {order.takes}."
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
